import pytest

from elsewhen.campaign.db.store import Store
from tests.databases import database, postgres  # noqa: F401


@pytest.fixture
def stores(database):  # noqa: F811
    """Opens the database as often as it is called. Stores share nothing else, so each stands for a process."""
    opened = []

    def another(place=database):
        opened.append(Store(place))
        return opened[-1]

    yield another
    for store in opened:
        store.database.close()


@pytest.fixture
def store(stores):
    return stores()


@pytest.fixture
def campaign(store):
    with store.creating("Thursday", "lantern") as transaction:
        transaction.state = {"count": 0}
    return transaction.campaign
