from pathlib import Path

import pytest

WHIP = 'game = "continuum"\n[weapons.whip]\nname = "Whip"\nbonus = 4\n'


@pytest.mark.parametrize("game", ["continuum", "shifter", "specter", "lantern"])
def test_a_copy_of_the_starter_pack_passes_its_check(cli, game):
    cli(f"pack copy {game}")
    assert cli(f"pack check {game}.toml")["game"] == game
    assert "--force" in cli.refusal(f"pack copy {game}")


def test_what_is_taken_out_of_a_copy_is_gone(cli):
    cli("pack copy continuum ours.toml")
    before = cli("pack check ours.toml")["sections"]["armour"]
    Path("ours.toml").write_text(Path("ours.toml").read_text("utf-8").replace("[armour.", "[armour.our-", 1), "utf-8")
    assert cli("pack check ours.toml")["sections"]["armour"] == before


def test_a_sheet_is_read_by_the_pack_given(cli):
    Path("ours.toml").write_text(WHIP, "utf-16")
    Path("ada.txt").write_text("Name: Ada\nTraits: Chess (3)\nWeapons: Whip")
    assert cli("sheet check ada.txt --pack ours.toml")["character"]["weapons"][0]["bonus"] == 4


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("just words", "line 1"),
        ('name = "Ours"', 'game = "continuum"'),
        ('game = "chess"', "'chess'"),
        (WHIP.replace("bonus", "bonsu"), "did you mean bonus?"),
        ('game = "shifter"\n[skills.combat]\nparent = "sniper"', "cycle"),
    ],
)
def test_a_broken_pack_is_refused_with_the_cause(cli, text, says):
    Path("ours.toml").write_text(text)
    said = cli.refusal("pack check ours.toml")
    assert "ours.toml" in said
    assert says in said


def test_a_campaign_can_take_up_a_pack(cli):
    Path("ours.toml").write_text(WHIP)
    attack = "continuum attack -c Thursday --attack 1 --defence 1 --weapon whip --dice 5,2"
    cli("new Thursday --game continuum")
    assert "whip" in cli.refusal(attack)
    cli("pack use ours.toml")
    assert cli(attack)["facts"]["damage"] == 5 - 2 + 4


def test_a_thing_is_made_and_changed_field_by_field(cli):
    cli("new Void --game specter")
    cli("pack set qualities Nimble points=2 effect.grant.gold=1 effect.verbs=move effect.verbs=prowl")
    assert cli("pack set quality nimble effect.grant.gold=2 --try")["lines"] == ["g2 on MOVE and PROWL."]
    assert cli("pack set qualities Nimble effect.verbs= --try")["lines"] == ["g1 on any verb."]
    assert "comes twice" in cli.refusal("pack set qualities Nimble points=1 points=2")
    assert cli("pack show qualities")["rows"][-1] == {"name": "Nimble", "id": "nimble", "status": "made"}
    cli("undo")
    assert "not made" in cli.refusal("pack save ours.toml")
