"""Entries of version 0.1 about notes and scenes can still be undone, now that those are pages."""

import json
from pathlib import Path

import pytest

from elsewhen.refusal import Refusal

NOTE = {"title": "Mayor", "text": "*Dead* since [[Tuesday]]\n\n\n# really", "secret": True}
SCENE = {"name": "Docks", "text": "Fog.", "notes": "Bait.\n\n> 100%%", "revealed": False}
CHANGES = [
    ("note", [{"path": ["notes", "n"], "new": NOTE | {"text": "Alive"}}]),
    ("note", [{"path": ["notes", "n", "text"], "old": "Alive", "new": NOTE["text"]}]),
    ("reveal", [{"path": ["notes", "n", "secret"], "old": True, "new": False}]),
    ("scene", [{"path": ["scenes", "s"], "new": SCENE}]),
    ("discard", [{"path": ["scenes", "s"], "old": SCENE}]),
]


@pytest.fixture
def gm(campaigns):
    export = json.loads((Path(__file__).parent / "fixtures/0.1.0/continuum.json").read_bytes())
    for at, (action, changes) in enumerate(CHANGES):
        told = {"id": f"e{at}", "by": "gm", "name": "GM", "action": action, "changes": changes}
        export["entries"].append(told | {"number": len(export["entries"]) + 1})
    export["state"]["notes"]["n"] = NOTE | {"secret": False}
    return campaigns.import_(json.dumps(export).encode())


def test_each_entry_is_undone_and_redone_as_it_was_before(gm):
    def now():
        found = gm.pages.notes_and_scenes()
        return found["notes"].get("n"), found["scenes"].get("s")

    shared = NOTE | {"secret": False}
    steps = [(shared, None), (shared, SCENE), (shared, None), (NOTE, None), (NOTE | {"text": "Alive"}, None)]
    for step in steps:
        assert now() == step
        gm.undo()
    assert now() == (None, None)
    for step in reversed(steps):
        gm.redo()
        assert now() == step


def test_an_edit_is_undone_past_a_later_reveal_but_a_note_is_not_unmade(gm):
    with pytest.raises(Refusal, match="Mayor"):
        gm.undo("e0")
    gm.undo("e1")
    assert gm.pages.notes_and_scenes()["notes"]["n"] == {"title": "Mayor", "text": "Alive", "secret": False}
