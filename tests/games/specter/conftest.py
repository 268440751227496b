import pytest

from elsewhen.chance.live import Script
from elsewhen.games.specter import GAME
from elsewhen.games.specter.rules.character import Character
from elsewhen.table import ActionRequest
from tests.sessions import playing, resolved, snapshot


class Evening:
    """A campaign with two plain humans, Ada and Ben, played through the table as the GM or as a player."""

    def __init__(self, campaigns, name, rulings, sheet):
        self.table = campaigns.start(name, GAME, GAME.new_state(GAME.ruled(rulings)), GAME.content())
        self.ada = self.table.add(Character(name="Ada", **sheet), "ada").made[0]
        self.ben = self.table.add(Character(name="Ben"), "ben").made[0]
        self.player = playing(self.table, self.ada)
        self._orders = 0

    def do(self, action, dice=None, choose=None, *, who=None, by=None, order=(), **values):
        self._orders += 1
        script = Script.parse(dice=None if dice is None else str(dice), answers=choose)
        given = ActionRequest(action, values, who=who, script=script, id=str(self._orders), **dict(order))
        return (playing(self.table, by.character) if by else self.table).act(given)

    def ada_does(self, action, dice=None, choose=None, **values):
        return self.do(action, dice, choose, who="Ada", **values)

    def ada_taps(self, action, dice=None, **values):
        """As Ada's player does on the page, where a warning is asked."""
        return self.do(action, dice, by=self.player.viewer, order={"wait": True, "warnings": True}, **values)

    def buttons(self, session=None):
        """The labels of the follow-ups that are still open."""
        return [part.label for part in (session or self.table).view().follow_ups.values()]

    def die(self, verb, **values):
        """The die that Ada would roll."""
        return self.plan(verb, **values).die

    def plan(self, verb, who="Ada", **values):
        return resolved(self.table, ActionRequest("act", {"verb": verb, **values}, who=who)).action

    @property
    def play(self):
        return snapshot(self.table).truth

    @property
    def sheet(self):
        return self.play[self.ada]

    @property
    def sinks(self):
        return self.sheet.drain, self.sheet.harm

    @property
    def world(self):
        return self.play.world

    @staticmethod
    def offers(entry):
        return {part.action: part for part in entry.parts if hasattr(part, "action")}


@pytest.fixture
def evening(campaigns):
    def begin(campaign="Test", rulings=(), **sheet):
        return Evening(campaigns, campaign, dict(rulings), sheet)

    return begin
