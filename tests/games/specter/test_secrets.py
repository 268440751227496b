"""Two campaigns that differ only in a secret give a player the same bytes."""

import msgspec
import pytest

from elsewhen.chance.live import Script
from elsewhen.games.specter import GAME
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest

HIDDEN_CALL = {"call": True, "hidden": True}


def all_that_ada_sees(e):
    view = e.player.view()
    panels = [
        [*GAME.sheet_panels(view.play.acting(who)), *GAME.glance(view.play.acting(who))] for who in view.play.on_stage
    ]
    seen = [e.player.log(), view.prompts, view.sheets(), view.surroundings(), panels, [*GAME.world_panels(view.play)]]
    return msgspec.json.encode(seen, enc_hook=repr)


def test_nothing_before_the_roll_betrays_a_hidden_block(evening):
    def play(name, block):
        e = evening(name)
        e.ada_does("act", verb="link", means=-1, block=block, order=HIDDEN_CALL)
        assert e.player.odds(ActionRequest("act")) is None
        with pytest.raises(Refusal) as refusal:
            e.do("act", by=e.player.viewer, boost_block=2)
        asked = e.do("act", by=e.player.viewer, boost_block=1, order={"wait": True})
        assert list(asked.question.answers) == ["stand", "exceed"]
        at_the_question = all_that_ada_sees(e)
        e.player.drop(asked.id)
        assert e.do("act", by=e.player.viewer, boost_block=1).holds_secret
        return str(refusal.value), at_the_question, all_that_ada_sees(e)

    assert play("A", None) == play("B", "2") == play("C", "d10, d10, d8, d6")


def test_a_hidden_block_is_public_once_rolled(evening):
    e = evening()
    e.ada_does("act", verb="link", block="d8", order=HIDDEN_CALL)
    asked = e.do("act", "5,3", by=e.player.viewer, order={"wait": True})
    assert "Block d8: 3" in map(str, asked.parts)
    assert asked.chances["stand"] == 0


def test_an_opponents_numbers_stay_secret(evening):
    def play(name, **numbers):
        e = evening(name)
        e.do("opponent", name="Tick", **numbers)
        e.do("summon", opponent="Tick")
        e.do("hurt", target="Tick", harm=1)
        e.ada_does("act", verb="fight", target="Tick", order={"call": True})
        assert e.player.odds(ActionRequest("act")) is None
        return all_that_ada_sees(e)

    assert play("A", block="d6", dots=2, harm=1) == play("B", block="d10, 2", dots=9, drain=3, context="alien")


def test_a_secret_roll_leaves_no_mark_of_how_it_went(evening):
    def play(name, dice):
        e = evening(name)
        e.ada_does("act", dice, "exploit", verb="detect", goal="Find the keeper", order={"secret": True})
        return all_that_ada_sees(e)

    assert play("A", "2,1") == play("B", "2,8")


def test_against_an_opponent_a_clutch_shows_its_chances_once_the_block_is_thrown(evening):
    e = evening()
    e.do("summon", opponent="customs-drone")
    e.ada_does("act", "5,1", verb="coax", target="Customs Drone", order={"wait": True})
    [asked] = e.player.view().prompts
    assert asked.chances["stand"] == 1


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("snag", {"which": "Ice", "text": "A spy", "block": "d10"}),
        ("snag", {"target": "Ada", "text": "A spy"}),
        ("unsnag", {"which": "Ice"}),
        ("realise", {"shadow": "Echo"}),
        ("shadow", {"who": "Ada", "name": "A spy"}),
        ("act", {"who": "Ada", "verb": "link", "snag": "Ice", "dice": 6}),
        ("act", {"who": "Ada", "verb": "link", "dice": 1}),
    ],
)
def test_what_is_done_in_secret_shows_neither_now_nor_later(evening, action, values):
    def play(name, *, secret):
        e = evening(name, heritage="asterian", drain=1)
        e.do("snag", target="Ada", text="Ice")
        e.ada_does("shadow", name="Echo")
        e.ada_does("act", 6, verb="run", goal="Get in")
        e.do(action, order={"secret": True}, **values) if secret else e.do("note", subject="Nothing", text="Nothing")
        seen = [all_that_ada_sees(e), e.buttons(e.player)]
        e.ada_does("act", 6, verb="move")
        e.do("begin")
        return *seen, all_that_ada_sees(e)

    assert play("A", secret=True) == play("B", secret=False)


def test_a_secret_snag_blocks_a_roll_without_being_named(evening):
    e = evening(clutches=0)
    e.do("snag", target="Ada", text="A spy", order={"secret": True})
    e.ada_does("act", verb="move", snag="A spy", order={"call": True})
    assert e.player.odds(ActionRequest("act")) is None
    assert e.do("act", 6, by=e.player.viewer).facts["block"] == 2
    assert (e.world.snags, b"A spy" in all_that_ada_sees(e)) == ({}, False)


def test_the_gm_divulges_each_secret(evening):
    e = evening(heritage="asterian")
    e.do("snag", target="Ada", text="Ice")
    e.do("snag", target="Ada", text="Fog")
    e.ada_does("shadow", name="Echo")
    for action, values in [("snag", {"which": "Ice", "text": "A spy"}), ("unsnag", {"which": "Fog"})]:
        e.do(action, order={"secret": True}, **values)
    e.do("realise", shadow="Echo", order={"secret": True})
    for secret in ("A spy", "Fog", "Echo"):
        e.do("divulge", which=secret)
    known = e.player.view().play.world
    assert [str(snag) for snag in known.snags.values()] == ["A spy"]
    assert [each.fades for each in known.offspring.values()] == [None]


def test_a_shadow_copy_realised_in_secret_does_not_fade(evening):
    e = evening(heritage="asterian")
    e.ada_does("shadow", name="Echo")
    e.do("realise", shadow="Echo", order={"secret": True})
    assert "does not fade" in str(e.do("clock", years=100).parts)
    assert [each.fades for each in e.player.view().play.world.offspring.values()] == [None]


def test_advice_on_ten_clutches_waits_until_a_hidden_block_is_rolled(evening):
    e = evening()
    e.ada_does("act", verb="link", means=-1, clutch=10, block="d8", order=HIDDEN_CALL)
    assert e.player.view().chance(ActionRequest("act")) is None
    futile = e.do("act", by=e.player.viewer, order={"wait": True})
    assert (list(futile.question.answers), futile.chances, futile.details) == (["stand", "exceed"], {}, {})
    rolled = e.player.answer(futile.id, Script(answers=("exceed",), dice=(2, 8)))
    assert list(rolled.chances) == ["stand", "exploit", "advance"]
