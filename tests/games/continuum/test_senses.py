"""Sight and tracking, and a player's own secret spell."""

import pytest

from elsewhen.engine import Refusal
from elsewhen.table import Script
from tests.games.continuum.playing import DILYS, IMRE, TAM, button, known, send, words, world
from tests.sessions import playing, watching


@pytest.mark.parametrize(
    ("who", "label", "other"), [(IMRE, "Use the Sight", TAM), (TAM, "Track power", IMRE)], ids=["Mage", "Focus"]
)
def test_a_sense_is_asked_and_answered_in_private(table, who, label, other):
    send(table, "spell", IMRE, "2,2,2,2,2", difficulty=2, target="Imre", effect="Gills", secret=True)
    for prompt in table.view().prompts:
        table.answer(prompt, Script(answers=("yes",)))
    player, before = playing(table, who), known(table, other)
    asked = send(player, button(player, label).action.command())
    assert "Spells at work: Gills (Imre Voss)." in words(table.entry(asked.id))
    (offer,) = (each for each in table.view().follow_ups.values() if each.label.startswith("Answer"))
    send(table, offer.action, follow_up=offer.id, text="Cold iron", **offer.values)
    assert "Cold iron" in known(table, who)
    assert "Gills" not in known(table, who)
    assert known(table, other) == before
    assert {"sight", "track", "impression"}.isdisjoint(entry.action for entry in watching(table).log())
    assert offer.id not in table.view().follow_ups


def test_only_a_mage_has_the_sight_and_only_a_focus_tracks(table):
    for action, who in (("sight", TAM), ("track", IMRE), ("sight", DILYS)):
        with pytest.raises(Refusal, match="and so has no"):
            send(playing(table, who), action)


def test_the_gm_is_reminded_who_would_sense_a_spell(table):
    own = send(playing(table, IMRE), "spell", difficulty=1)
    assert "Would sense this spell: Tam Okonkwo (tracking)." in words(table.entry(own.id))
    assert "sense" not in words(own)
    assert "sense" not in words(send(table, "spell", IMRE, difficulty=1, payer="Tam"))


def test_a_player_sees_and_can_end_their_own_secret_spell(table):
    imre = playing(table, IMRE)
    send(imre, "spell", None, "2,2,2,2,2", difficulty=1, target="Imre", effect="Gills", secret=True)
    send(table, "upkeep", spell="Gills", side_effect="Fishy", secret=True)
    assert "Fishy" not in known(table, IMRE)
    assert "Gills" not in known(table, TAM)
    assert world(watching(table)).spells == {}
    send(imre, "release", **button(imre, "End: Gills").values)
    assert world(table).spells == {}
