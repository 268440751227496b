"""Bringing a sheet, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.databases import on_sqlite

pytestmark = on_sqlite
LEGAL, ILLEGAL = "Name: Wick\nNerve: 2\nOil: 1\n", "Name: Wick\nNerve: 9\nOil: 1\n"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def bringing(visitor, demo):
    page = visitor(demo.players_link)
    page.get_by_role("link", name="Bring a sheet").click()
    return page


def read(page, text):
    page.get_by_label("Or paste its text").fill(text)
    press(page, "Read the sheet")


def players(demo):
    view = demo.table.view()
    return {each.name: view.play[each.playing].name for each in view.players if each.playing}


def test_what_was_read_and_what_was_not_is_shown_before_anyone_is_seated(server, visitor, check_axe):
    demo = server.demo("continuum")
    page = bringing(visitor, demo)
    read(page, "Name: Odile\nHealth: 20\nTraits:\nBoxing 3\nWepons:\nKnife\n")
    expect(page.locator("#review .problems")).to_contain_text("Wepons")
    expect(page.locator("#review .sheet-lines")).to_contain_text("Boxing")
    check_axe(page)
    assert players(demo) == {}
    page.get_by_label("Or paste its text").press("x")
    expect(page.locator("#review")).to_be_empty()


def test_a_file_that_was_mended_on_disk_is_asked_for_again_and_then_works(server, visitor, tmp_path):
    demo, file = server.demo("lantern"), tmp_path / "wick.txt"
    page = bringing(visitor, demo)
    file.write_text(ILLEGAL)
    page.get_by_label("A file").set_input_files(file)
    press(page, "Read the sheet")
    expect(page.locator("#review")).to_contain_text("Nerve is 9")
    file.write_text(f"{LEGAL}\n")
    page.wait_for_timeout(1100)
    file.touch()
    press(page, "Read the sheet")
    expect(page.locator("[data-field=file]")).to_contain_text("wick.txt has changed since you chose it")
    page.get_by_label("A file").set_input_files(file)
    page.get_by_role("button", name="Read the sheet").press("Enter")
    page.get_by_label("Your own name").fill("Ann")
    press(page, "Bring them in")
    page.wait_for_url(f"**/play/{demo.table.campaign.id}/")
    assert players(demo) == {"Ann": "Wick"}


def test_with_both_a_file_and_pasted_text_the_person_says_which(server, visitor):
    page = bringing(visitor, server.demo("lantern"))
    page.get_by_label("A file").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": LEGAL.encode()})
    read(page, LEGAL.replace("Wick", "Taper"))
    press(page, "Read the pasted text")
    expect(page.locator("#review h2")).to_have_text("Taper")


@pytest.mark.parametrize("accepted", [True, False])
def test_a_sheet_goes_to_the_gm_and_the_sender_learns_what_became_of_it(server, visitor, check_axe, accepted):
    demo = server.demo("lantern")
    gm, page = visitor(demo.gm_link, phone=False), bringing(visitor, demo)
    read(page, ILLEGAL)
    page.get_by_label("Your own name").fill("Ann")
    press(page, "Send it to the GM")
    expect(page.get_by_role("heading", name="Wick is waiting for the GM")).to_be_visible()
    gm.get_by_role("link", name="Read the sheet").click()
    expect(gm.locator(".problems")).to_contain_text("Nerve is 9")
    check_axe(gm)
    press(gm, "Accept it" if accepted else "Turn it down")
    if accepted:
        page.wait_for_url(f"**/play/{demo.table.campaign.id}/")
    else:
        expect(page.get_by_role("heading", name="The GM turned down Wick")).to_be_visible()
        expect(page.get_by_label("Or paste its text")).to_have_value(ILLEGAL)
    assert players(demo) == ({"Ann": "Wick"} if accepted else {})
