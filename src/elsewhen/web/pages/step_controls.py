"""A builder's step as controls. A newcomer is choosing here, so every option shows what it means."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from starlette.datastructures import ImmutableMultiDict

from elsewhen.table import AnyPlay, Option, Parameter, Refusal, Step, form_field
from elsewhen.web.pages.drafts import Raw, offered
from elsewhen.web.render.controls import Control, control, typed

MOST_SHORTCUTS = 12
A_SCREENFUL = 600
"""About as many letters of options as a phone shows at once."""


class Branch(Struct):
    """An option of some `Levels`, with those that hang under it."""

    key: str
    option: Option
    level: int
    under: list["Branch"] = []

    @property
    def descendants(self) -> list["Branch"]:
        return [each for branch in self.under for each in (branch, *branch.descendants)]


class StepControl(Struct):
    control: Control
    folded: bool
    branches: list[Branch] | None = None
    open: bool = False
    """Whether the player may add branches of their own."""


def questions(step: type[Step], play: AnyPlay, raw: Raw, *, seen: bool) -> list[StepControl]:
    """At a step that has been `seen`, what was left empty stays so, unless the game would fill it in."""
    return [
        _question(each, play, raw.get(name, "" if seen and not each.field.sheet else offered(each, play)))
        for name, each in step.parameters().items()
    ]


def sent(step: type[Step], play: AnyPlay, form: ImmutableMultiDict[str, Any]) -> Raw:
    """What a step's controls hold, with whatever waits in a box for adding one's own."""
    raw = typed(step, form)
    for name, parameter in step.parameters().items():
        own, kind = form.get(f"_own.{name}"), form_field(parameter, None).kind
        if kind in ("choices", "numbers") and name in form:
            # An empty list is an answer. Leaving it out would bring back what the game suggests.
            raw.setdefault(name, [])
        if kind == "levels" and isinstance(own, str) and own.strip():
            has = raw.get(name)
            added = parameter.read(own if own.strip(" )")[-1:].isdigit() else {own: 1}, play)
            raw[name] = (has if isinstance(has, dict) else {}) | {key: str(level) for key, level in added.items()}
    return raw


def _question(parameter: Parameter, play: AnyPlay, raw: Any) -> StepControl:
    field = form_field(parameter, play, raw)
    made = control(field)
    folded = field.folded and (not raw or raw == parameter.write(parameter.default, play))
    made.blank = parameter.blank
    if field.kind == "levels":
        made.widget, made.high = "levels", field.high
        levels = _levels(parameter, play, raw)
        own = {key: Option(key) for key in levels if field.open and key not in made.options}
        return StepControl(made, folded, _branches(own | dict(made.options), levels), field.open)
    if made.widget == "menu":
        made.widget = "chips"
    elif made.widget == "line":
        made.options = dict([*made.options.items()][:MOST_SHORTCUTS])
    if made.widget in ("chips", "ticks") and sum(len(each.detail) for each in made.options.values()) > A_SCREENFUL:
        # What was rolled must be seen without a search for it.
        chosen = made.value if made.widget == "ticks" else [made.value]
        made.options = dict(sorted(made.options.items(), key=lambda item: item[0] not in chosen))
    return StepControl(made, folded)


def _levels(parameter: Parameter, play: AnyPlay, raw: Any) -> Mapping[str, Any]:
    """As they were typed, if they cannot be read, so that one slip does not clear the rest."""
    try:
        return dict(parameter.read(raw, play))
    except Refusal:
        return raw if isinstance(raw, dict) else {}


def _branches(options: Mapping[str, Option], levels: Mapping[str, int]) -> list[Branch]:
    roots: list[Branch] = []
    path: list[Branch] = []
    for key, option in options.items():
        del path[option.depth :]
        branch = Branch(key, option, levels.get(key, 0))
        (path[-1].under if path else roots).append(branch)
        path.append(branch)
    return roots
