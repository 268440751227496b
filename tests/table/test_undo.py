import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from lantern import Lamplighter

from elsewhen.chance.live import Script
from elsewhen.engine import Button, Study
from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest
from elsewhen.table.campaigns import Campaigns
from tests.databases import on_sqlite
from tests.sessions import snapshot


def burn(table, who):
    return table.act(ActionRequest("venture", who=who, script=Script(dice=(1, 1), answers=("burn",))))


def oils(table):
    return [sheet["oil"] for sheet in table.view().sheets()]


def test_an_earlier_entry_can_be_undone_and_redone_without_touching_later_ones(gm):
    first, _ = burn(gm, "Wren"), burn(gm, "Moth")
    gm.undo(str(first.number))
    assert oils(gm) == [3, 2]
    assert [(entry.action, entry.undone) for entry in gm.log()[2:]] == [
        ("venture", True),
        ("venture", False),
        ("undo", False),
    ]
    gm.redo()
    assert oils(gm) == [2, 2]


def test_undo_and_redo_walk_back_and_forth(gm):
    seen = [oils(gm)]
    for step in (*[lambda: burn(gm, "Wren")] * 2, gm.undo, gm.undo, gm.redo, gm.redo):
        step()
        seen.append(oils(gm))
    assert [wren for wren, _ in seen] == [3, 2, 1, 2, 3, 2, 1]
    with pytest.raises(Refusal, match="nothing to redo"):
        gm.redo()


def test_a_later_change_to_the_same_field_is_named_and_nothing_changes(gm):
    first, second = burn(gm, "Wren"), burn(gm, "Wren")
    before = gm.export()
    with pytest.raises(Refusal, match=f"#{second.number} .Venture"):
        gm.undo(first.id)
    assert gm.export() == before


def test_a_character_who_has_acted_cannot_be_unmade(gm):
    added = gm.add(Lamplighter(name="Ash"))
    said = gm.act(ActionRequest("say", {"text": "Hello"}, "Ash"))
    with pytest.raises(Refusal, match="Hello"):
        gm.undo(added.id)
    gm.undo(said.id)
    gm.undo(added.id)
    with pytest.raises(Refusal, match="what it built on"):
        gm.redo(said.id)


def test_opponents_cannot_be_brought_back_into_a_scene_that_is_gone(shifter):
    summoned = shifter.act(ActionRequest("summon", {"opponent": "soldier", "scene": "Room 31"}))
    shifter.undo()
    shifter.act(ActionRequest("discard", {"what": "Room 31"}))
    with pytest.raises(Refusal, match="what it built on"):
        shifter.redo(summoned.id)


def test_a_player_can_take_back_their_own_bookkeeping_and_no_roll(gm, wren, moth):
    roll = burn(wren, None)
    refill = wren.act(ActionRequest("refill"))
    for table, entry in ((moth, refill), (wren, roll)):
        with pytest.raises(Refusal, match="Only the GM"):
            table.undo(entry.id)
    wren.undo()
    assert oils(gm) == [2, 3]


def test_an_undo_that_comes_twice_is_done_once(gm):
    burn(gm, "Wren")
    assert gm.undo(request="tap") == gm.undo(request="tap")
    assert len(gm.view().sheets()) == 2


class Evening(RuleBasedStateMachine):
    """Presses the buttons of a demo at random, and keeps its own stack of the states that undo must bring back."""

    @initialize(game=st.sampled_from(["shifter", "continuum", "specter"]))
    def start(self, game):
        self.folder = tempfile.TemporaryDirectory()
        self.campaigns = Campaigns(str(Path(self.folder.name, "evening.db")))
        self.table, self.past, self.imports = self.campaigns.start_demo(find_game(game)), [], 0

    def teardown(self):
        if hasattr(self, "table"):
            while self.past:
                self.undo(redo=False)
            self.campaigns.close()
            self.folder.cleanup()

    def do(self, order):
        before = snapshot(self.table).stored
        with suppress(Refusal):
            self.table.act(order)
            self.past.append(before)
            return
        assert snapshot(self.table).stored == before

    @rule(random=st.randoms(use_true_random=True))
    def press_some_buttons(self, random):
        for _ in range(4):
            play = self.table.view().play
            who = random.choice([None, *play.on_stage])
            panels = play.game.sheet_panels(play.acting(who)) if who else play.game.world_panels(play)
            items = [item for panel in panels for item in panel.items]
            if buttons := [item for item in items if isinstance(item, Button) and not issubclass(item.action, Study)]:
                button, script = random.choice(buttons), Script(seed=random.randrange(1000))
                self.do(ActionRequest(button.action.command(), button.values, button.who or who, script))

    @rule(action=st.sampled_from(["end", "begin", "clock", "reveal", "remove"]), pick=st.integers(0, 9))
    def keep_the_table(self, action, pick):
        state = self.table.view().play.state
        scenes, cast = [*state.scenes], [*state.characters]
        values = {
            "clock": {"hours": 1 + 5 * pick},
            "reveal": {"what": scenes[pick % len(scenes)]},
            "remove": {"character": cast[pick % len(cast)] if cast else ""},
        }
        self.do(ActionRequest(action, values.get(action, {})))

    @rule(redo=st.booleans())
    def undo(self, redo):
        if self.past:
            after = snapshot(self.table).stored
            self.table.undo()
            assert snapshot(self.table).stored == self.past[-1]
            if redo:
                self.table.redo()
                assert snapshot(self.table).stored == after
            else:
                self.past.pop()

    @rule()
    def export_and_import(self):
        self.imports += 1
        exported = self.table.export()
        self.table = self.campaigns.import_(exported, f"Copy {self.imports}")
        assert msgspec.json.decode(self.table.export()) == msgspec.json.decode(exported) | {
            "name": f"Copy {self.imports}"
        }


@on_sqlite
def test_undo_restores_the_state_exactly_and_export_then_import_changes_nothing(many):
    run_state_machine_as_test(Evening, settings=settings(max_examples=2 + many // 100, stateful_step_count=12))
