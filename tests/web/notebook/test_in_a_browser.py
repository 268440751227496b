"""Preparing and playing from the notebook, by tapping and typing."""

import re

import icepool
import pytest
from playwright.sync_api import expect

from elsewhen.table import ActionRequest
from tests.web.notebook.samples import SCENE, as_upload, png, zipped


@pytest.fixture
def lamps(server):
    return server.demo("lantern")


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).click()


def follow(page, name):
    press(page, name, "link")


def reading(page, title):
    press(page, "Notebook")
    page.locator("#folders").get_by_role("link", name=title).click()
    expect(page.locator("#leaf .page-title")).to_have_text(title)
    return page.locator("#leaf")


def editing(page, title):
    reading(page, title)
    follow(page, "Edit")
    expect(text := page.get_by_label("Text of the page")).to_be_focused()
    return text


def text_of(lamps, title):
    return lamps.table.pages.read(lamps.table.pages.find(title).id).text


def test_a_gm_writes_with_the_toolbar_and_previews_as_a_player(lamps, visitor, check_axe):
    lamps.table.pages.create("People/Agnes Crake")
    gm = visitor(lamps.gm_link, phone=False)
    press(gm, "Notebook")
    expect(gm.locator("#folders").get_by_text("People")).to_be_visible()
    check_axe(gm)
    follow(gm, "New page")
    expect(gm.get_by_label("Title")).to_be_focused()
    gm.keyboard.type("Places/Docks\nAsk [[cra")
    expect(gm.get_by_role("option", name="Agnes Crake", selected=True)).to_be_visible()
    check_axe(gm)
    gm.keyboard.type("\n or [[The pilot]].")
    press(gm, "Secret")
    gm.keyboard.type("She lies.\nTwice.\n\nWait ")
    press(gm, "Dice")
    gm.keyboard.type("3d6")
    gm.keyboard.press("End")
    gm.locator(".tools [type=file]").set_input_files(as_upload("map.png", png()))
    preview = gm.get_by_role("region", name="Preview")
    expect(preview.get_by_role("img", name="map.png")).to_be_visible()
    expect(preview).to_contain_text("Twice.")
    gm.get_by_label("Preview as").select_option(lamps.party[0])
    expect(preview).not_to_contain_text("Twice.")
    expect(preview).to_contain_text("Wait")
    press(gm, "Save")
    follow(gm, re.compile("The pilot"))
    expect(gm.get_by_label("Title")).to_have_value("The pilot")
    press(gm, "Save")
    expect(gm.locator(".backlinks")).to_contain_text("Docks")
    assert text_of(lamps, "Places/Docks").strip().split("\n\n") == [
        "Ask [[Agnes Crake]] or [[The pilot]].",
        "> [!secret]\n> She lies.\n> Twice.",
        "Wait `dice: 3d6`",
        "![[map.png]]",
    ]


def test_a_draft_outlives_escape_rolls_a_reload_a_lost_network_and_a_crossed_edit(lamps, visitor, check_axe):
    page = lamps.table.pages.create("Docks", "Fog.")
    gm = visitor(lamps.gm_link)
    text = editing(gm, "Docks")
    gm.keyboard.press("Control+End")
    gm.keyboard.type(" Mine")
    gm.keyboard.press("Escape")
    lamps.table.act(ActionRequest("roll", {"expression": "2d6"}))
    expect(gm.locator("#latest")).to_be_visible()
    gm.keyboard.type(" too.")
    lamps.table.pages.write(page.id, "Fog. Theirs.", base=None)
    gm.reload()
    expect(text).to_have_value("Fog. Mine too.")
    gm.context.set_offline(True)
    press(gm, "Save")
    expect(gm.get_by_text("Your draft is kept")).to_be_visible()
    gm.context.set_offline(False)
    follow(gm, "Close")
    follow(gm, "Go on writing")
    press(gm, "Save")
    expect(gm.locator(".crossed del")).to_have_text("Fog. Theirs.")
    expect(text).to_have_value("Fog. Mine too.")
    check_axe(gm)
    assert text_of(lamps, "Docks") == "Fog. Theirs."
    press(gm, "Save")
    expect(gm.locator("#leaf .page-text")).to_have_text("Fog. Mine too.")
    expect(gm.get_by_text("Go on writing")).to_be_hidden()


def test_a_revealed_passage_appears_in_place_for_those_chosen(lamps, visitor, check_axe):
    pages = lamps.table.pages
    pages.share(pages.create("Docks", SCENE + "\nMore fog.\n" * 60).id)
    gm, first, second = map(visitor, (lamps.gm_link, *map(lamps.link_for, lamps.party[:2])))
    _, theirs, others = (reading(each, "Docks") for each in (gm, first, second))
    check_axe(gm)
    first.get_by_role("button", name="Roll 2d6").focus()
    press(gm, "To some: The bait")
    gm.get_by_role("checkbox", name=lamps.table.view().play[lamps.party[0]].name).check()
    check_axe(gm)
    press(gm, "Reveal to those ticked")
    expect(theirs).to_contain_text("is a trap")
    expect(first.get_by_role("button", name="Roll 2d6")).to_be_focused()
    press(gm, "Draw from Weather")
    expect(second.locator("#latest")).to_contain_text("Sleet")
    assert "trap" not in second.content()
    press(gm, "Reveal to everyone: The bait")
    expect(others).to_contain_text("is a trap")
    press(gm, "Hide again: The bait")
    expect(others).not_to_contain_text("is a trap")
    press(first, "Roll 2d6")
    expect(gm.locator("#latest")).to_contain_text("2d6")
    assert "lying" not in first.content()


def test_a_call_goes_into_the_page_from_its_form_and_is_made_with_one_tap(server, visitor):
    served = server.demo("continuum")
    served.table.pages.create("Wall")
    gm, player = visitor(served.gm_link, phone=False), visitor(served.link_for(served.party[0]))
    editing(gm, "Wall")
    press(gm, "Call")
    dialog = gm.locator("#dialog")
    dialog.get_by_role("radio", name=re.compile("^Familiar")).check()
    dialog.get_by_label("Difficulty", exact=True).fill("12")
    dialog.get_by_label("What for").fill("Over the pilot's wall")
    press(gm, re.compile("Put it in the page"))
    expect(gm.get_by_label("Text of the page")).to_have_value(re.compile("`call: check .*12"))
    assert served.table.view().calls == []
    press(gm, "Save")
    expect(gm.locator(".page-bar")).to_be_visible()
    call = gm.get_by_role("button", name=re.compile("Call: Over the pilot's wall"))
    # Only one character has a player. Something familiar is rolled with two dice.
    expect(call.locator(".chances b")).to_have_text([f"{float((2 @ icepool.d6.explode()).probability('>=', 12)):.1%}"])
    call.click()
    expect(player.get_by_role("heading", name="Over the pilot's wall")).to_be_visible()


def test_a_handout_fills_the_chosen_phone_and_stays_in_its_notebook(lamps, visitor, check_axe):
    lamps.table.pages.create("Wire", "Come at once\n\n%% Forged %%")
    gm, player = visitor(lamps.gm_link), visitor(lamps.link_for(lamps.party[0]))
    reading(gm, "Wire")
    gm.locator("#leaf").get_by_text("More").click()
    press(gm, "Rename, move or restyle")
    gm.get_by_role("radio", name="Telegram").check()
    gm.get_by_label("Title").fill("Telegram")
    check_axe(gm)
    press(gm, "Save")
    press(gm, "Show")
    press(gm, "Show to everyone")
    expect(player.locator("#shown [data-look=telegram] .page-text")).to_have_text("Come at once")
    check_axe(player)
    press(player, "Close")
    reading(player, "Telegram").get_by_text("More").click()
    with player.expect_download(timeout=60_000) as saving:
        follow(player, "PDF, A4")
    assert saving.value.suggested_filename == "Telegram.pdf"
    assert saving.value.path().read_bytes().startswith(b"%PDF")


def test_an_old_text_is_restored_and_a_deleted_page_comes_back(lamps, visitor, check_axe):
    pages = lamps.table.pages
    pages.write(pages.create("Docks", "First.").id, "Second.", base=None)
    gm = visitor(lamps.gm_link)
    leaf = reading(gm, "Docks")
    leaf.get_by_text("More").click()
    follow(gm, "History")
    expect(leaf.locator("ins")).to_have_text("Second.")
    check_axe(gm)
    follow(gm, re.compile("wrote it"))
    press(gm, "Restore this text")
    expect(leaf.locator(".page-text")).to_have_text("First.")
    leaf.get_by_text("More").click()
    press(gm, "Delete")
    expect(gm.locator("#folders")).not_to_contain_text("Docks")
    leaf.get_by_role("button", name="Undo").click()
    expect(leaf.locator(".page-text")).to_have_text("First.")


def test_a_player_keeps_a_journal_adds_a_portrait_and_searches(lamps, visitor, check_axe):
    player, friend = (visitor(lamps.link_for(who)) for who in lamps.party[:2])
    player.get_by_label("Add a portrait").set_input_files(as_upload("me.png", png()))
    press(friend, "Table")
    expect(friend.locator(".member img.face")).to_have_js_property("naturalWidth", 60)
    press(player, "Notebook")
    follow(player, re.compile("Write in your journal"))
    expect(player.get_by_label("Title")).to_be_focused()
    player.keyboard.type("Monday\nI distrust the café. #doubts")
    press(player, "Save")
    expect(player.get_by_text("Only you and the GM see this")).to_be_visible()
    press(friend, "Search")
    friend.keyboard.type("cafe")
    expect(friend.locator("#found")).to_contain_text("Nothing in")
    press(player, "Share")
    press(player, "Share with everyone")
    expect(friend.locator("#latest")).to_contain_text("Shared Monday")
    friend.keyboard.type(" distrust")
    expect(friend.locator("#found")).to_contain_text("I distrust the café.")
    check_axe(friend)
    friend.keyboard.press("Enter")
    friend.locator("#leaf .page-text").get_by_role("link", name="#doubts").click()
    expect(friend.locator("#leaf .results")).to_contain_text("Monday")


def test_a_starred_entry_is_in_the_recap_that_the_gm_edits(lamps, visitor):
    lamps.table.act(ActionRequest("roll", {"expression": "77d1"}))
    gm = visitor(lamps.gm_link, phone=False)
    star = gm.get_by_role("button", name="Star for the recap").first
    star.click()
    expect(star).to_have_attribute("aria-pressed", "true")
    press(gm, "Notebook")
    press(gm, "Draft the recap")
    follow(gm, "Edit")
    expect(gm.get_by_label("Text of the page")).to_have_value(re.compile("77"))


def test_a_vault_comes_in_as_a_folder_or_a_zip_and_can_be_undone(lamps, visitor, check_axe, tmp_path):
    files = {"People/Agnès.md": b"![[map.png]]", "map.png": png(), "song.mp3": b"la", ".trash/Old.md": b"Old"}
    for path, content in files.items():
        (file := tmp_path / "Vault" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    gm = visitor(lamps.gm_link, phone=False)
    press(gm, "Notebook")
    follow(gm, re.compile("Import or export"))
    gm.get_by_label("Choose a folder").set_input_files(tmp_path / "Vault")
    expect(report := gm.locator("[data-report]")).to_contain_text("2 added, 1 left out")
    expect(report).to_contain_text("song.mp3")
    expect(gm.locator("#folders")).to_contain_text("Agnès")
    check_axe(gm)
    gm.get_by_label("Choose a zip").set_input_files(as_upload("broken.zip", b"no"))
    expect(report).to_contain_text("broken.zip")
    gm.get_by_label("Choose a zip").set_input_files(as_upload("v.zip", zipped(files | {"New.md": b"New"})))
    expect(report).to_contain_text("1 added, 2 unchanged")
    press(gm, "Undo the import")
    expect(gm.locator("#folders").get_by_role("link", name="New")).to_have_count(0)
    assert lamps.table.pages.lookup("Agnès")


def test_the_editors_script_is_not_loaded_for_reading(lamps, visitor):
    lamps.table.pages.create("Docks", SCENE)
    gm, asked = visitor(), []
    gm.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    gm.goto(lamps.gm_link)
    reading(gm, "Docks")
    assert "notebook.js" in asked
    assert not {"editor.js", "typing.js", "completion.js", "vault.js"} & {*asked}


def test_what_is_put_into_the_middle_of_a_secret_leaves_all_of_it_secret(lamps, visitor):
    page = lamps.table.pages.create("Docks", "Fog.\n\n> [!secret]\n> First\n> Last")
    lamps.table.pages.share(page.id)
    gm = visitor(lamps.gm_link, phone=False, permissions=["clipboard-read", "clipboard-write"])
    text = editing(gm, "Docks")
    gm.evaluate("navigator.clipboard.writeText('Pasted\\n\\nPasted too')")
    for key in ("ArrowUp", "End", "Enter", "Enter", "Control+v"):
        gm.keyboard.press(key)
    press(gm, "Random table")
    gm.keyboard.type("Sleet")
    gm.evaluate(
        "bytes => navigator.clipboard.write([new ClipboardItem({'image/png': new Blob([new Uint8Array(bytes)], "
        "{type: 'image/png'})})])",
        [*png()],
    )
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("ArrowDown")
    gm.keyboard.press("Control+v")
    expect(text).to_have_value(re.compile(r"Pasted too.*> > - Sleet.*!\[\[image.png]].*Last", re.DOTALL))
    gm.keyboard.press("Control+s")
    expect(gm.get_by_text("Saved.")).to_be_visible()
    assert lamps.table.seen_as(lamps.party[0]).pages.read(page.id).text.strip() == "Fog."


def test_the_draft_of_a_page_that_was_deleted_becomes_a_new_page(lamps, visitor):
    page = lamps.table.pages.create("Docks")
    gm = visitor(lamps.gm_link)
    editing(gm, "Docks").press_sequentially("Worth keeping")
    lamps.table.pages.delete(page.id)
    gm.reload()
    follow(gm, "Open your draft as a new page")
    expect(gm.get_by_label("Text of the page")).to_have_value("Worth keeping")
    press(gm, "Save")
    expect(gm.locator("#leaf .page-text")).to_have_text("Worth keeping")


def test_an_address_cannot_put_another_route_into_the_notebook(lamps, visitor):
    gm = visitor(lamps.gm_link)
    asked = []
    gm.on("request", lambda request: asked.append(request.url))
    gm.goto(f"{gm.url}#notebook/../chronicle.md")
    expect(gm.get_by_role("link", name="Print the book")).to_be_visible()
    assert [url for url in asked if url.endswith("/chronicle.md")] == []


def test_a_player_rewrites_their_own_background(server, visitor):
    served = server.demo("continuum")
    player = visitor(served.link_for(served.party[0]))
    press(player, "Edit background")
    player.locator("#dialog textarea").fill("Raised by trams.")
    press(player, "Save")
    expect(player.locator("#pane-sheet")).to_contain_text("Raised by trams.")
    assert served.table.view().play[served.party[0]].background == "Raised by trams."
