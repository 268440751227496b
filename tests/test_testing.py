"""Every installed game passes the checks that are offered to other games' authors, and the checks can fail."""

import lantern
import pytest
from msgspec.structs import replace

from elsewhen import testing
from elsewhen.engine.game import find_game


@pytest.mark.parametrize("check", testing.CHECKS)
@pytest.mark.parametrize("game", ["shifter", "continuum", "specter", "lantern"])
def test_a_game_passes(game, check):
    check(find_game(game))


def test_a_verdict_that_tells_everyone_a_hidden_number_is_caught(monkeypatch):
    monkeypatch.setattr(lantern.Venture, "tell", lambda self, play, result: play.verdict(result.outcome, to="all"))
    with pytest.raises(AssertionError, match="gives its hidden dark away"):
        testing.hidden_numbers_stay_hidden(lantern.GAME)


def test_a_builder_that_rolls_illegal_characters_is_caught(monkeypatch):
    monkeypatch.setattr(lantern.Calling, "apply", lambda self, play: setattr(play.actor, "nerve", 9))
    with pytest.raises(AssertionError):
        testing.rolled_characters_are_legal_and_survive_their_sheets(lantern.GAME)


def test_an_action_named_like_a_common_one_is_caught():
    class Clock(lantern.Refill):
        """Winds a clock."""

    with pytest.raises(AssertionError, match="share a name"):
        testing.commands_are_described(replace(lantern.GAME, actions=[Clock]))
