from random import Random

import pytest

from elsewhen.engine.game import find_game, game_names
from elsewhen.table import Refusal, step_fields
from elsewhen.web.pages.drafts import LAST_LOOK, Draft


def draft_of(name, carried="", at=""):
    game = find_game(name)
    return Draft(game.play(game.new_state()), carried, at)


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("seed", range(5))
def test_rolling_the_rest_gives_a_legal_character_that_the_page_can_carry(game, seed):
    draft = draft_of(game)
    draft.roll_the_rest(Random(seed))
    assert draft.at == LAST_LOOK
    assert [problem for problem in draft.builder.problems if problem.severity == "error"] == []
    assert draft_of(game, draft.carried, LAST_LOOK).builder.character == draft.builder.character


def test_rolling_a_step_keeps_the_players_words_and_not_its_own():
    draft = draft_of("continuum")
    draft.saved.typed["concept"] = {"name": "Odile"}
    summaries = set()
    for seed in range(4):
        draft.roll(Random(seed))
        assert draft.raw["name"] == "Odile"
        summaries.add(draft.raw["about"])
    assert len(summaries) > 1


def test_rolling_the_rest_keeps_what_was_chosen():
    draft = draft_of("continuum")
    draft.answer({"name": "Odile", "archetype": "mage"})
    draft.saved.typed["traits"] = {"normal": {"Juggling": "5", "Chess": "5", "Haggling": "5"}}
    draft.roll_the_rest(Random(1))
    made = draft.builder.character
    assert (draft.at, made.name, made.archetype) == (LAST_LOOK, "Odile", "mage")
    assert [trait.name for trait in made.traits] == ["Juggling", "Chess", "Haggling"]


def test_moving_on_stops_at_an_answer_that_a_change_has_spoilt():
    draft = draft_of("specter")
    draft.saved.typed["heritage"] = {"heritage": "hyperion"}
    draft.roll_the_rest(Random(1))
    other = next(key for key, each in draft.builder.play.pack.contracts.items() if each.heritage != "hyperion")
    draft.saved.typed["contract"] = {"contract": other}
    draft.go(LAST_LOOK)
    assert (draft.at, draft.fault.field) == ("contract", "contract")
    draft.roll_the_rest(Random(2))
    assert draft.at == LAST_LOOK


@pytest.mark.parametrize("carried", ["{", "[]", '{"typed": {"concept": 3}}', "\ud800"])
def test_answers_that_cannot_be_read_are_refused(carried):
    with pytest.raises(Refusal, match="start again"):
        draft_of("continuum", carried)


@pytest.mark.parametrize("game", game_names())
def test_rolling_the_rest_keeps_a_first_option_that_was_tapped(game):
    for seed in range(6):
        draft = draft_of(game)
        fields = step_fields(draft.builder.step, draft.builder.play, {})
        picks = {each.name: each.value or next(iter(each.choices)) for each in fields if each.kind == "choice"}
        first = draft.at
        draft.enter(picks, touched=picks)
        draft.roll_the_rest(Random(seed))
        assert picks.items() <= draft.saved.typed[first].items()
