"""People on Discord are the same players as on the page."""

import pytest

from elsewhen.table import key_in
from tests.discord.conftest import SITE, lamplighter, link_of


@pytest.fixture
def cy(service):
    return service.person(4)


def test_a_user_is_a_player_under_their_display_name_with_any_number_of_characters(table, gm, ann):
    assert "You play **Moth**" in ann("/character upload", sheet=lamplighter("Moth")).said
    assert "user2 plays Wren and Moth" in gm("/players list").said
    assert "Moth fills" in ann("/lantern refill").shown
    assert [*ann.suggestions("/character switch", "character")] == ["Wren", "Moth"]
    assert "not one of your characters" in ann("/character switch", character="Tallow").said
    ann("/character switch", character="Wren")
    assert "Wren fills" in ann("/lantern refill").shown


def test_a_player_outlives_their_character_and_keeps_their_whispers(table, gm, ann):
    gm("/whisper", text="You were followed", to="Wren")
    gm("/gm remove", character="Wren")
    assert "You play **Ash**" in ann("/character random", name="Ash").said
    assert "You were followed" in ann("/log").said


def test_someone_who_has_not_joined_can_roll_dice_but_not_act(table, cy):
    assert "/character claim" in cy("/lantern venture").said and "/character claim" in cy("/link").said
    assert "Total: 3" in cy("/roll", expression="3").shown


def test_a_private_link_works_in_both_directions(campaigns, table, ann, cy):
    link = link_of(ann)
    assert link.startswith(SITE) and campaigns.enter(key_in(link)).viewer.name == "user2"
    assert "not a private link" in cy("/players sign-in", link=table.people.invitation()).said
    assert "not the private link" in cy("/character claim", character="Tallow", link=link).said
    assert "You play **Wren**" in cy("/character claim", character="wren", link=link).said
    assert "signed in as **user3**" in cy("/players sign-in", link=table.people.link("user3")).said
    assert "Tallow fills" in cy("/lantern refill").shown


def test_the_gm_lends_gives_and_frees_characters(table, gm, ann, bob, cy):
    assert "Only the GM" in ann("/players lend", character="Tallow", player="user2").said
    assert "Tallow (on loan)" in gm("/players lend", character="Tallow", player="user2").said
    assert "Tallow fills" in ann("/lantern refill", who="Tallow").shown
    gm("/players end-loan", character="Tallow")
    assert "user3 plays Tallow and Wren" in gm("/players give", character="Wren", player="user3").said
    assert "Only the GM" in ann("/character release", character="Wren").said
    bob("/character release", character="Wren")
    assert "You play **Wren**" in cy("/character claim", character="Wren").said


def test_a_watcher_is_let_in_and_can_be_made_a_second_gm(table, gm, cy):
    cy("/players watch")
    [request] = gm.suggestions("/players approve", "request").values()
    assert "user4 watches" in gm("/players approve", request=request).said
    assert "Only the GM" in cy("/players role", player="user4", role="gm").said
    gm("/players role", player="user4", role="gm")
    assert "Wren fills" in cy("/lantern refill", who="Wren").shown


def test_someone_who_is_sent_away_gets_nothing_until_the_gm_lets_them_back(table, gm, ann):
    [call] = gm("/lantern venture", call="the cellar").public
    gm("/whisper", text="You were followed", to="Wren")
    gm("/players send-away", player="user2")
    tried = [ann(line) for line in ("/sheet", "/party", "/log", "/notes", "/waiting", "/link", "/players list")]
    tried += [ann("/page", title="x"), ann("/character random"), ann("/character claim", character="Wren")]
    tried += [ann("/shifter task", level=1), ann("/roll", expression="d6"), ann.press(call, "Odds")]
    assert {(each.said, each.shown) for each in tried} == {
        ("You are no longer at this table. You can ask the GM to let you back in.", "")
    }
    assert ann.suggestions("/sheet", "character") == {}
    [announcement] = ann.press(tried[0].private[0], "Ask the GM").public
    assert not ann.press(tried[0].private[0], "Ask the GM").public
    gm.press(gm.press(announcement, "GM: answer").private[0], "Let in")
    assert "Wren" in ann("/sheet").said


def test_a_reserved_character_needs_the_gm_and_the_asker_learns_the_answer(table, gm, bob, cy):
    gm("/players send-away", player="user2")
    [announcement] = cy("/character claim", character="Wren").public
    assert announcement.text == "user4 asks the GM to play Wren."
    assert "not answered" in cy("/waiting").said and "No request" in bob.press(announcement, "GM").said
    [request] = gm("/waiting").private
    gm.press(request, "Turn away")
    assert "turned your request down" in cy("/waiting").said
    cy("/character claim", character="Tallow")
    assert "has changed" in gm.press(request, "Let in").said
    cy("/character claim", character="Wren")
    assert "user4 plays Wren" in gm.press(gm("/waiting").private[0], "Let in").said
    assert "Wren fills" in cy("/lantern refill").shown


def test_a_device_is_signed_out_by_its_player_or_the_gm(table, gm, ann, bob):
    [device] = ann.suggestions("/players sign-out", "device").values()
    assert len(gm.suggestions("/players sign-out", "device")) == 3
    assert "There is no device" in bob("/players sign-out", device=device).said
    gm("/players sign-out", device=device)
    assert "no longer at this table" in ann("/sheet").said
    ann("/players sign-in", link=gm("/link", player="user2").said.splitlines()[0].strip("<>"))
    assert "Wren" in ann("/sheet").said
