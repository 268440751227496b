import pytest

from elsewhen.chance.live import Script
from elsewhen.games.shifter import GAME
from elsewhen.refusal import fold
from elsewhen.table import ActionRequest
from tests.sessions import playing


class Geneva:
    """The demo campaign, run from the terminal. Everyone has Shifting 2 and Stability 100."""

    def __init__(self, cli, table):
        self.cli, self.table = cli, table

    def __call__(self, line):
        return self.cli(f"shifter {line} -c Geneva")

    def common(self, line):
        return self.cli(f"{line} -c Geneva")

    def refusal(self, line):
        return self.cli.refusal(f"shifter {line} -c Geneva")

    def act(self, action, who=None, cards=None, how=None, **values):
        """Through the GM's session. `how` holds the request's other fields."""
        return self.table.act(ActionRequest(action, values, who, Script.parse(cards=cards), **how or {}))

    def seat(self, who):
        return playing(self.table, who)

    def __getitem__(self, who):
        return next(each for each in self.table.view().play.party.values() if fold(each.name) == who)

    @property
    def world(self):
        return self.table.view().play.world

    @property
    def stabilities(self):
        """Of Brisket, Ottoline, Pim and Kettle. Pim is from Long Carthage, and the others from Nexus."""
        return [self[who].stability for who in ("brisket", "ottoline-vex", "pim", "kettle")]


@pytest.fixture
def geneva(cli, campaigns):
    return Geneva(cli, campaigns.start_demo(GAME, "Geneva"))
