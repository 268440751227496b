from pathlib import Path

import pytest
from msgspec.structs import replace

from elsewhen.engine.state import Member
from elsewhen.table import LockedOut, find_game, new_key, read_sheet


@pytest.fixture
def lamps(cli):
    cli("new Lamps --game lantern")
    for name in ("Wren", "Ash"):
        Path("sheet.txt").write_text(f"Name: {name}\nNerve: 2\nOil: 3\n")
        cli("add sheet.txt")
    cli("players add Ada")
    cli("players give Wren Ada")
    return cli


def newcomer(cli, campaigns, character, name):
    key = new_key()
    campaigns.enter_as_newcomer(cli("players invite")["key"], key, "Phone").joining.claim(character, name)
    return key


def test_characters_are_given_lent_and_freed(lamps):
    assert lamps.text("players").splitlines() == ["GM runs the game", "Ada plays Wren", "Free to take: Ash"]
    assert lamps.text("players lend Ash Ada") == "Ada plays Wren and Ash (on loan).\n"
    lamps("players end-loan Ash")
    lamps("players free Wren")
    assert lamps.text("players rename Ada Bea") == "Bea plays nobody yet.\n"
    assert [*lamps("players")["free"].values()] == ["Wren", "Ash"]


def test_a_private_link_works_until_its_device_is_signed_out(lamps, campaigns):
    made = lamps("players link Ada --base-url https://Play.example:443/")
    assert made["link"] == f"https://play.example/join/{made['key']}"
    assert campaigns.enter(made["key"]).viewer.name == "Ada"
    device = lamps.text("players").splitlines()[2].split()[0]
    lamps(f"players sign-out {device}")
    with pytest.raises(LockedOut):
        campaigns.enter(made["key"]).view()
    assert "no device" in lamps.refusal(f"players sign-out {device}")


def test_a_bad_base_url_makes_no_link(lamps):
    assert "--base-url" in lamps.refusal("players link Ada --base-url play.example")
    assert lamps("players")["players"][1]["devices"] == []


def test_a_second_gm_is_named_and_sent_away(lamps, campaigns):
    key = lamps("players link Ada")["key"]
    assert lamps("players role Ada gm")["player"]["role"] == "gm"
    assert campaigns.enter(key).viewer.gm
    lamps("players send-away Ada")
    assert campaigns.enter(key).viewer.role == "outsider"
    assert "first GM" in lamps.refusal("players send-away GM")


def test_requests_are_listed_approved_and_declined(lamps, campaigns):
    assert "Nobody is waiting" in lamps.refusal("players approve")
    keys = {name: newcomer(lamps, campaigns, "Wren", name) for name in ("Ada", "Eve")}
    assert "2 people are waiting" in lamps.refusal("players approve")
    eve = next(each for each in lamps("players")["requests"] if each["text"] == "Eve (Phone) asks to play Wren.")
    lamps(f"players decline {eve['id'][:8]}")
    lamps("players approve")
    assert [campaigns.enter(key).viewer.role for key in keys.values()] == ["player", "guest"]


def test_the_campaign_can_be_named_before_or_after_the_subcommand(lamps):
    lamps("new Fog --game lantern")
    lamps("players -c Lamps add Bea")
    lamps("players add Cy -c Lamps")
    assert [each["name"] for each in lamps("players -c Lamps")["players"]] == ["GM", "Ada", "Bea", "Cy"]


def test_as_takes_a_player_or_a_character(lamps):
    lamps("whisper psst --to Wren")
    assert ["psst" in lamps.text(f"log --as {name}") for name in ("Ada", "Wren", "Ash")] == [True, True, False]


@pytest.mark.parametrize("command", ["show", "show Wren", "log", "log --markdown", "players", "take Wren out.txt"])
def test_a_stored_name_cannot_reverse_the_terminals_text(cli, campaigns, command):
    game = find_game("lantern")
    state = game.new_state(game.rulings())
    wren = read_sheet(b"Name: Wren\nNerve: 2\nOil: 3\n").character
    state.characters["w"] = Member(sheet=replace(wren, name="Wren \u202eevil\x1b[2J"))
    campaigns.make_current(campaigns.start("Old", game, state, game.content()).campaign)
    cli("say hello --who w")
    shown = cli.text(command)
    assert "evil" in shown and not {"\u202e", "\x1b"} & set(shown)
