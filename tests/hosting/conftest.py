import pytest

from elsewhen.table import find_game
from tests.databases import database, postgres  # noqa: F401


@pytest.fixture
def table(campaigns):
    return campaigns.start_demo(find_game("lantern"))


@pytest.fixture
def manual(pytestconfig):
    return (pytestconfig.rootpath / "docs" / "hosting.md").read_text("utf-8")
