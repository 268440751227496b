"""The guided builder on a terminal: any game's steps, one at a time."""

import shutil
import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from random import Random
from typing import Any

import questionary
from msgspec.structs import replace
from questionary import Choice

from elsewhen.cli.output import say
from elsewhen.engine.building import Answers, Builder
from elsewhen.engine.fields import Flag, Levels, Many, Option, Pick
from elsewhen.engine.forms import Parameter
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Character, Member, Rulings
from elsewhen.engine.steps import Step
from elsewhen.refusal import Refusal
from elsewhen.table.sheets import Sheet, check_sheet

Raw = dict[str, Any]
Tally = Callable[[Any], str]
"""Says where the budget would stand with this answer."""

OWN_WORDS, NOTHING, DONE = "\0own", "\0nothing", "\0done"
MANY_OPTIONS = 12


def build(start: Callable[[Answers], Builder], random: Random, name: str = "") -> Character:
    """Asks until the character is whole. `start` makes a builder from the answers so far."""
    answers: dict[str, Raw] = {}
    drafts: dict[str, Raw] = {}
    while True:
        builder = start(answers)
        if step := builder.step:
            _introduce(step, builder)
            draft = drafts.setdefault(step.command(), {"name": name} if name and "name" in step.parameters() else {})
            choice = _take_step(step, lambda: start(answers), draft, random, name)
        else:
            say()
            choice = _menu(f"{builder.character.name} is ready.", {"save": "Save the sheet", "back": "Go back"})
        if choice in ("save", "rest"):
            character = builder.finish(random)
            character.name = character.name if answers else name or character.name
            return character
        if choice == "back":
            answers.popitem()
        elif step:
            answers[step.command()] = draft
            for line in start(answers).advice:
                _say(line)


def complete(read: Sheet, rulings: Rulings) -> Sheet:
    """Offers the step that settles what a typed sheet left unsaid, if its game has one."""
    game = read.game
    wanted = game.sheet(read.pack).unsaid(read.character)
    step = next((step for step in game.steps if step.command() == wanted), None)
    if not step:
        return read
    _say(f"The sheet leaves something open. {step.summary()}")
    if not questionary.confirm("Settle it now?").unsafe_ask():
        return read
    state = game.new_state(rulings)
    state.characters["draft"] = Member(sheet=deepcopy(read.character))
    play, draft = game.play(state, lambda: read.pack).acting("draft"), dict[str, Any]()
    while True:
        _ask_step(step, play, draft)
        try:
            step.fill(step.read(draft, play), play).apply(play)
            break
        except Refusal as refusal:
            _say(str(refusal), "red")
    # What was said of the old sheet's rules gives way to the new; what was said of its typing stays.
    ruled = {problem.message for problem in game.check(read.character, read.pack, rulings)}
    checked = check_sheet(game, play.actor, read.pack, rulings)
    return replace(checked, problems=[*checked.problems, *(old for old in read.problems if old.message not in ruled)])


def _introduce(step: type[Step], builder: Builder) -> None:
    budget = step.budget(builder.play)
    say(f"\n{len(builder.done) + 1}. {step.title()}" + (f"  ({budget})" if budget else ""), bold=True)
    _say(" ".join((step.__doc__ or "").split()))


def _take_step(step: type[Step], fresh: Callable[[], Builder], draft: Raw, random: Random, name: str) -> str:
    """Fills in `draft` until it is a legal answer, unless the player would rather go `back` or roll the `rest`."""
    play = fresh().play
    ways = {"ask": "Choose for myself", "roll": "Roll this for me", "rest": "Roll all the rest"}
    back = {"back": "Go back"} if fresh().done else {}
    menu = ways | back
    while (choice := _menu("How?", menu)) not in ("back", "rest"):
        try:
            if choice == "roll":
                draft |= fresh().roll(random) | ({"name": name} if name and "name" in step.parameters() else {})
                for key, parameter in step.parameters().items():
                    _say(f"{parameter.label}: {draft[key]}" if draft[key] else "")
                menu = {"keep": "Keep it", "roll": "Roll again", "ask": "Change it"} | back
                continue
            if choice == "ask":
                _ask_step(step, play, draft, lambda raw: _tally(step, fresh(), raw))
            fresh().answer(draft)
        except Refusal as refusal:
            _say(str(refusal), "red")
            menu = ways | back
        else:
            break
    return choice


def _tally(step: type[Step], builder: Builder, raw: Raw) -> str:
    budget = step.budget(builder.play)
    try:
        builder.answer(raw)
    except Refusal as refusal:
        return str(refusal) if any(raw.values()) else str(budget)
    return str(step.budget(builder.play))


def _ask_step(step: type[Step], play: AnyPlay, draft: Raw, tally: Callable[[Raw], str] | None = None) -> None:
    """Asks for each of a step's parameters, offering what `draft` holds and putting the answers there."""

    def count(key: str, value: Any) -> str:
        return tally(draft | {key: value}) if tally else ""

    for key, parameter in step.parameters().items():
        known = parameter.field.sheet(play, {}) if parameter.field.sheet else None
        with suppress(Refusal):  # going back may have taken the old answer off the menu
            known = parameter.read(draft[key], play) if draft.get(key) else known
        so_far = partial(count, key) if tally and step.budget(play) else None
        draft[key] = _ask(parameter, play, parameter.default if known is None else known, so_far)


def _ask(parameter: Parameter, play: AnyPlay, known: Any, tally: Tally | None) -> Any:
    field, help = parameter.field, parameter.field.help.rstrip(".?")
    question = (
        f"{help}:" if parameter.label.lower() in help.lower() else f"{parameter.label} ({help[:1].lower()}{help[1:]}):"
    )
    match field:
        case Flag():
            return "yes" if questionary.confirm(question, bool(known)).unsafe_ask() else "no"
        case Pick() if options := field.options(play):
            own = {OWN_WORDS: Option("Something else…")} if field.open else {}
            own |= {} if parameter.required or parameter.default else {NOTHING: Option("None")}
            picked = _select(question, own | options, known or (NOTHING if NOTHING in own else next(iter(options))))
            if picked == NOTHING:
                return ""
            return _type(parameter, play, question, "") if picked == OWN_WORDS else picked
        case Levels():
            return _gather(question, field.each, play, dict(known or {}), field.high, tally)
        case Many(each=Pick() as pick) if tally or pick.open:
            return [
                *_gather(question, pick, play, dict.fromkeys(known or (), 1), 1, tally and (lambda got: tally([*got])))
            ]
        case Many(each=Pick() as pick) if options := pick.options(play):
            choices = [Choice(each.label, key, checked=key in (known or ())) for key, each in options.items()]
            return (
                questionary.checkbox(question, choices, instruction="(space marks, enter goes on)").unsafe_ask() or " "
            )
    return _type(parameter, play, question, parameter.write(known, play))


def _type(parameter: Parameter, play: AnyPlay, question: str, known: str) -> str:
    def fault(text: str) -> bool | str:
        try:
            if text.strip():
                parameter.read(text, play)
        except Refusal as refusal:
            return str(refusal)
        return bool(text.strip()) or not parameter.required or "This one is needed."

    answer: str = questionary.text(question, known, validate=fault).unsafe_ask()
    return answer


def _gather(question: str, pick: Pick, play: AnyPlay, got: dict[str, int], high: int, tally: Tally | None) -> Raw:
    """Picks things one by one, each with a level unless `high` is 1, under a running budget."""
    offered, key = pick.options(play), None
    while True:
        options = {own: Option(own) for own in got if own not in offered} | offered
        marked = {
            each: Option(f"{option.label}  [{got[each] if high > 1 else 'x'}]", option.detail, option.depth)
            if each in got
            else option
            for each, option in options.items()
        }
        chosen = ", ".join(options[each].label + (f" {level}" if high > 1 else "") for each, level in got.items())
        ends = {DONE: Option("Done")} | ({OWN_WORDS: Option("Something else…")} if pick.open else {})
        key = _select(
            f"{question} {chosen or 'none yet'}. {tally(got) if tally else ''}", ends | marked, None, erase=True
        )
        if key == DONE:
            _say(f"{question} {chosen or 'none'}")
            return got
        if key == OWN_WORDS and not (key := questionary.text("Its name:", erase_when_done=True).unsafe_ask().strip()):
            continue
        got[key] = _level(options.get(key, Option(key)).label, high) if high > 1 else int(key not in got)
        got = {each: level for each, level in got.items() if level}


def _level(label: str, high: int) -> int:
    def fault(text: str) -> bool | str:
        return (text.strip().isdecimal() and int(text[:9]) <= high) or f"Give a number from 0 to {high}."

    return int(questionary.text(f"{label} (0 drops it):", validate=fault, erase_when_done=True).unsafe_ask())


def _select(question: str, options: Mapping[str, Option], known: str | None, *, erase: bool = False) -> str:
    width = shutil.get_terminal_size().columns - 4
    choices = [_choice(key, option, width) for key, option in options.items()]
    long = len(choices) > MANY_OPTIONS
    picked: str = questionary.select(
        textwrap.fill(question, width, subsequent_indent="  "),
        choices,
        known if known in options else None,
        instruction="(type to search)" if long else " ",
        use_search_filter=long,
        use_jk_keys=False,
        erase_when_done=erase,
    ).unsafe_ask()
    return picked


def _choice(key: str, option: Option, width: int) -> Choice:
    """What is said of an option stands beside it if there is room, and otherwise under the list."""
    title = "  " * option.depth + option.label
    if len(beside := f"{title:<28} {option.detail}".rstrip()) <= width:
        return Choice(beside if option.detail else title, key)
    return Choice(title, key, description=textwrap.fill(option.detail, width - 14, subsequent_indent="  "))


def _menu(question: str, ways: Mapping[str, str]) -> str:
    return _select(question, {key: Option(label) for key, label in ways.items()}, None, erase=True)


def _say(text: str, colour: str | None = None) -> None:
    for line in text.splitlines():
        say(
            textwrap.fill(line, shutil.get_terminal_size().columns - 1, initial_indent="  ", subsequent_indent="  "),
            fg=colour,
        )
