"""Every installed game passes the checks that are offered to other games' authors, and the checks can fail."""

from itertools import islice

import lantern
import pytest
from msgspec.structs import replace

from elsewhen import testing
from elsewhen.campaign.changes import Change
from elsewhen.engine import Panel
from elsewhen.engine.game import find_game
from elsewhen.testing.random_play import RandomPlay


@pytest.fixture
def fewer_samples_when_quick(pytestconfig, monkeypatch):
    if pytestconfig.getoption("quick"):
        actions = RandomPlay.actions
        monkeypatch.setattr(RandomPlay, "actions", lambda play, rounds: islice(actions(play, 1), 20))
        monkeypatch.setattr(testing.checks, "ROLLS", 300)
        monkeypatch.setattr(testing.checks, "CHARACTERS", 4)


@pytest.mark.usefixtures("fewer_samples_when_quick")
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


def test_a_panel_that_draws_on_something_outside_the_state_is_caught(monkeypatch):
    ventures = []
    monkeypatch.setattr(lantern.Venture, "apply", lambda self, play, result: ventures.append(result))
    monkeypatch.setattr(lantern, "Panel", lambda title, items: Panel(f"{len(ventures)} ventures", items))
    with pytest.raises(AssertionError, match="a secret venture shows"):
        testing.what_is_done_in_secret_does_not_show(lantern.GAME)


def test_an_undo_that_loses_the_order_is_caught(monkeypatch):
    monkeypatch.setattr(Change, "reversed", lambda self: Change(self.path, self.new, self.old))
    with pytest.raises(AssertionError, match="leaves something changed"):
        testing.undoing_everything_restores_the_campaign(lantern.GAME)


def test_a_roll_that_asks_for_ever_is_caught(monkeypatch):
    monkeypatch.setattr(
        lantern.Venture, "apply", lambda self, play, result: [play.confirm("Sure?") for _ in range(999)]
    )
    with pytest.raises(AssertionError, match="never stops asking"):
        testing.a_waiting_roll_can_always_be_finished(lantern.GAME)
