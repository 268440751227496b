"""A shift at the table: prepared and previewed on the GM's screen, and seen on two phones as it happens."""

import pytest
from playwright.sync_api import expect

from elsewhen.table import ActionRequest
from tests.web.notebook.test_in_a_browser import editing, follow, press, reading

CANALS, AIRSHIPS = "The one with the canals", "Airships"


@pytest.fixture
def city(server):
    """Dilys has learnt the canals, and Tam is not awakened."""
    city = server.demo("continuum")
    for action, values in (("orient", {"target": "Dilys"}), ("awaken", {"target": "Tam", "sleep": "yes"})):
        city.table.act(ActionRequest(action, values))
    city.table.act(ActionRequest("prepare-timeline", {"name": AIRSHIPS}))
    pages = city.table.pages
    pages.share(pages.create("Wet Street", f"It rains.\n\n> [!timeline] {CANALS}\n> Barges moor outside.\n").id)
    pages.share(pages.create("Nell", "Tam's sister.").id, [pages.timeline_audience(CANALS)])
    return city


def test_a_gm_writes_previews_and_shifts_and_each_phone_follows(city, visitor, check_axe):
    gm = visitor(city.gm_link, phone=False)
    dilys, tam = (visitor(city.link_for(who)) for who in ("dilys-pym", "tam-okonkwo"))
    awake, asleep = reading(dilys, "Wet Street"), reading(tam, "Wet Street")
    editing(gm, "Wet Street").press("Control+End")
    press(gm, AIRSHIPS)
    gm.keyboard.type("A mast stands on the roof.")
    gm.get_by_label("Preview as").select_option("tam-okonkwo")
    gm.get_by_label("When").select_option(AIRSHIPS)
    expect(gm.get_by_role("region", name="Preview").locator(".page-text")).to_have_text(
        "It rains. A mast stands on the roof."
    )
    press(gm, "Save")
    expect(gm.locator(".side-by-side > .callout-timeline .tag")).to_have_text(["now", "unseen"])
    follow(gm, "Who reads what")
    follow(gm, f"After {AIRSHIPS}")
    expect(gm.get_by_role("region", name="Tam Okonkwo")).to_contain_text("A mast")
    expect(gm.get_by_role("region", name="Dilys Pym")).to_contain_text("Barges")
    check_axe(gm)
    expect(asleep.locator(".page-text")).to_have_text("It rains. Barges moor outside.")

    press(gm, "Shift now")
    expect(asleep.locator(".page-text")).to_have_text("It rains. A mast stands on the roof.")
    expect(awake.locator(".callout-memory")).to_contain_text("Barges moor outside.")
    expect(awake).not_to_contain_text("A mast")
    check_axe(dilys)
    follow(tam, "Notebook")
    expect(tam.locator("#folders")).not_to_contain_text("Nell")
    assert [word for word in (AIRSHIPS, "Barges", "shifts:") if word in tam.content()] == []
    expect(gm.get_by_role("heading", name="Who knows what now")).to_be_visible()
    follow(gm, "Timelines")
    expect(gm.locator(".timeline-list .tag")).to_have_text(["past", "past", "now"])
    check_axe(gm)

    city.table.undo()
    expect(tam.locator("#folders")).to_contain_text("Nell")
    expect(awake.locator(".callout-memory")).to_have_count(0)


def test_only_the_gm_gets_the_timelines_and_their_previews(city, client):
    player = client(city.link_for("dilys-pym"))
    replies = [player.get(f"notebook/timelines{path}") for path in ("", f"/compare?after={AIRSHIPS}")]
    replies.append(player.post("notebook/timelines", data={"timeline": AIRSHIPS}))
    assert [reply.status_code for reply in replies] == [403] * 3
    assert AIRSHIPS not in player.get("notebook/new").text + player.get("notebook").text
