import pytest

from elsewhen.engine.game import find_game
from elsewhen.table.demo import start_demo
from tests.databases import database, postgres  # noqa: F401


@pytest.fixture
def table(campaigns):
    return start_demo(campaigns, find_game("lantern"))


@pytest.fixture
def manual(pytestconfig):
    return (pytestconfig.rootpath / "docs" / "hosting.md").read_text("utf-8")
