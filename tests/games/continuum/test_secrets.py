"""What is done in secret stays from the players until the GM tells them."""

import pytest

from elsewhen.engine import Refusal
from elsewhen.table import Entry
from tests.games.continuum.playing import IMRE, answer, button, known, send, words, world
from tests.sessions import playing


@pytest.fixture
def gills(table):
    send(table, "spell", IMRE, "2,2,2,2,2", difficulty=2, target="Imre", effect="Gills")
    return table


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("shift", {"name": "Zeppelins", "text": "Up"}),
        ("shift", {}),
        ("prepare-timeline", {"name": "Zeppelins"}),
        ("store", {"name": "Well", "health": 9}),
        ("upkeep", {"spell": "Gills", "side_effect": "Fishy", "health": 3, "payer": "Tam"}),
        ("edit-spell", {"editing": "Gills", "name": "Fins"}),
    ],
)
def test_a_secret_action_leaves_a_players_view_as_it_was(gills, action, values):
    before = known(gills)
    assert isinstance(send(gills, action, secret=True, **values), Entry)
    assert known(gills) == before


def test_a_secret_spell_paid_from_a_secret_store_shows_nowhere_until_unveiled(table):
    send(table, "store", name="Well", health=9, secret=True)
    before = known(table, IMRE)
    cast = {"difficulty": 2, "helpful": "yes", "effect": "Gills", "payer": "Well", "secret": True}
    answer(table, send(table, "spell", IMRE, "", **cast), next(reversed(world(table).stores)), dice="2,2,2,2,2")
    assert known(table, IMRE) == before
    assert "Upkeep of Gills for 2 days" in words(send(table, "rest", days=2))
    send(table, "end")
    send(table, "begin")
    assert [word for word in ("Gills", 'Well"', "Well:") if word in known(table, IMRE)] == []
    send(table, "unveil", what="Gills")
    assert "Gills, cast by Imre Voss: 1 Health a day from an unnamed source" in known(table)
    assert "Well holds 5 Health" in words(send(table, "unveil", what="Well"))


def test_an_open_change_to_a_spell_does_not_tell_its_secret_side_effect(gills):
    send(gills, "upkeep", spell="Gills", side_effect="Fishy", secret=True)
    send(gills, "edit-spell", editing="Gills", name="Gills", side_effect="Fishy", health=2)
    send(gills, "end")
    send(gills, "begin")
    assert "2 Health a day" in known(gills)
    assert "Fishy" not in known(gills)
    send(gills, "unveil", **button(gills, "Unveil Gills").values)
    assert "side effect: Fishy" in known(gills)


def test_a_secret_blip_warns_of_the_fate_point_and_is_kept_for_the_gm(table):
    asked = send(table, "grant", target="Tam", blip="Hail", secret=True)
    assert "Tam Okonkwo" in asked.question.text
    answer(table, asked, "yes")
    assert "Hail" not in known(table)
    send(table, "unveil", what="Hail")
    assert [blip.text for blip in world(playing(table, IMRE)).blips.values()] == ["Hail"]


def test_editing_a_secret_store_keeps_it_secret_and_as_full_as_it_was(table):
    send(table, "store", name="Well", health=9, spent=4, secret=True)
    before = known(table)
    send(table, "store", name="Spring", **button(table, "Edit Well").values)
    assert known(table) == before
    assert [(store.name, store.left) for store in world(table).stores.values()][1:] == [("Spring", 5)]


def test_a_prepared_timeline_keeps_its_id_and_is_learnt_a_week_after_the_shift(table):
    send(table, "shift", name="Zeppelins", text="Up", secret=True)
    (key,) = world(table).prepared
    send(table, "rest", days=3)
    send(table, "shift", **button(table, "Shift to Zeppelins").values)
    now = world(table).timelines[key]
    assert (world(table).present, world(table).prepared) == (key, {})
    assert (now.text, now.began, now.learnt) == ("Up", 3 * 1440, 10 * 1440)
    table.undo()
    assert (world(table).present, [*world(table).prepared]) == ("canals", [key])


def test_typing_a_prepared_timelines_name_warns_before_it_is_published(table):
    send(table, "prepare-timeline", name="Zeppelins", text="Up")
    assert "the players will read" in send(table, "shift", name="zeppelins").question.text
    assert "eppelins" not in known(table)


def test_a_prepared_timeline_can_be_renamed_cleared_and_discarded(table):
    send(table, "prepare-timeline", name="Zeppelins", text="Up")
    with pytest.raises(Refusal, match="in use"):
        send(table, "prepare-timeline", name="Zeppelins")
    send(table, "prepare-timeline", name="Balloons", text="", **button(table, "Edit Zeppelins").values)
    assert [(each.name, each.text) for each in world(table).prepared.values()] == [("Balloons", "")]
    send(table, "discard-timeline", prepared="Balloons")
    assert world(table).prepared == {}
