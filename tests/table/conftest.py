import pytest
from lantern import Lamplighter

from elsewhen.engine.game import find_game
from tests.databases import database, postgres  # noqa: F401
from tests.sessions import playing


@pytest.fixture
def gm(campaigns):
    """A campaign of the example game, with Wren (Nerve 1) and Moth (Nerve 2), as the GM."""
    table = campaigns.create("Lamps", "lantern")
    table.add(Lamplighter(name="Wren", nerve=1), "wren")
    table.add(Lamplighter(name="Moth", nerve=2), "moth")
    return table


@pytest.fixture
def wren(gm):
    return playing(gm, "Wren")


@pytest.fixture
def moth(gm):
    return playing(gm, "Moth")


@pytest.fixture
def shifter(campaigns):
    """Shifter's demo, which has opponents, hidden scenes and secret notes."""
    return campaigns.start_demo(find_game("shifter"))


@pytest.fixture
def pim(shifter):
    return playing(shifter, "pim")
