"""A busy server spares new objects a collection, and still frees all its garbage within the hour."""

import gc
import weakref
from itertools import islice

import pytest

from elsewhen.chance.pushing import PushTable
from elsewhen.table import ActionRequest
from elsewhen.web.server import interpreter
from tests.web.scripts import post


@pytest.fixture(autouse=True)
def only_when_asked():
    gc.collect()
    gc.disable()
    yield
    gc.unfreeze()
    gc.enable()


def garbage():
    def circle():
        pass

    circle.itself = circle
    return weakref.ref(circle)


@pytest.mark.parametrize(("costly", "spared"), [(3600, False), (0, True)])
def test_garbage_outlives_a_second_only_after_a_costly_collection_that_found_none(monkeypatch, costly, spared):
    monkeypatch.setattr(interpreter, "COSTLY", costly)
    seconds = interpreter.collections()
    gc.collect()
    next(seconds)
    left = garbage()
    assert len([*islice(seconds, 20)]) == 20
    assert bool(left()) == spared
    assert len([*seconds]) == interpreter.ALL_GARBAGE - 21
    assert left() is None


def test_a_request_is_freed_without_a_collection(server, client):
    gm = client(server.demo("lantern").gm_link)

    def requests_in_memory():
        return sum(type(each).__name__ == "RequestResponseCycle" for each in gc.get_objects())

    before = requests_in_memory()
    for _ in range(20):
        assert post(gm, "actions/say", text="Hello").status_code == 200
    assert requests_in_memory() - before < 5


def test_the_tables_of_best_play_are_freed_without_a_collection(server):
    def tables_in_memory():
        return sum(type(each) is PushTable for each in gc.get_objects())

    table, before = server.demo("specter").table, tables_in_memory()
    assert table.view().odds(ActionRequest("act", {"die": "d8", "difficulty": 11, "block": "d6", "clutch": 2}))
    assert tables_in_memory() == before
