"""The fields of a character builder's step, and the step that completes a typed sheet."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from msgspec.structs import replace

from elsewhen.engine.fields import Text
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Member, Rulings
from elsewhen.engine.steps import Step
from elsewhen.table.forms.fields import FormField, form_field
from elsewhen.table.sheets import Sheet, check_sheet


def read_name(typed: str) -> str:
    """A character's name that was given outside a form, checked as a form would check it."""
    return Text("Name").read(typed)


def step_fields(step: type[Step], play: AnyPlay, draft: Mapping[str, Any]) -> list[FormField]:
    """Each holds what `draft` has for it if that still fits, or else what the character has, or else its default."""
    fields = []
    for name, parameter in step.parameters().items():
        present = parameter.field.sheet(play, {}) if parameter.field.sheet else None
        value = form_field(parameter, play, draft[name]).value if draft.get(name) else None
        value = next((each for each in (value, present) if each is not None), parameter.default)
        text = parameter.write(value, play)
        fields.append(replace(form_field(parameter, play), value=value, text=text, blank=parameter.blank))
    return fields


class SheetCompletion:
    """Settles what a typed sheet left unsaid, with a step of the builder. `step` is `None` if nothing is unsaid."""

    def __init__(self, sheet: Sheet, rulings: Rulings) -> None:
        game, state = sheet.game, sheet.game.new_state(rulings)
        wanted = game.sheet(sheet.pack).unsaid(sheet.character)
        state.characters["draft"] = Member(sheet=deepcopy(sheet.character))
        self.step = next((step for step in game.steps if step.command() == wanted), None)
        self.play: AnyPlay = game.play(state, lambda: sheet.pack).acting("draft")
        self._sheet, self._rulings = sheet, rulings

    def answer(self, raw: Mapping[str, Any]) -> Sheet:
        """The completed sheet, checked again. Notes on how the old one was typed are kept."""
        step, play, old = self.step, self.play, self._sheet
        assert step, "something is unsaid"
        step.fill(step.read(raw, play), play).apply(play)
        about_rules = {problem.message for problem in old.game.check(old.character, old.pack, self._rulings)}
        about_typing = [problem for problem in old.problems if problem.message not in about_rules]
        checked = check_sheet(old.game, play.actor, old.pack, self._rulings)
        return replace(checked, problems=[*checked.problems, *about_typing])
