"""The guided builder on a terminal: any game's steps, one at a time."""

import shutil
import textwrap
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

import questionary
from questionary import Choice

from elsewhen.cli.output import say
from elsewhen.table import (
    Answers,
    AnyPlay,
    Builder,
    Character,
    FormField,
    Option,
    Refusal,
    Rulings,
    Sheet,
    SheetCompletion,
    Step,
    printable,
    step_fields,
)

Raw = dict[str, Any]
Tally = Callable[[Any], str]
"""Says where the budget would stand with this answer."""
Check = Callable[[Raw], object]
"""Refuses answers that cannot be read."""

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
    completion, draft = SheetCompletion(read, rulings), Raw()
    if not completion.step:
        return read
    _say(f"The sheet leaves something open. {completion.step.summary()}")
    if not questionary.confirm("Settle it now?").unsafe_ask():
        return read
    while True:
        _ask_step(completion.step, completion.play, draft)
        try:
            return completion.answer(draft)
        except Refusal as refusal:
            _say(str(refusal), "red")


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

    for field in step_fields(step, play, draft):
        so_far = partial(count, field.name) if tally and step.budget(play) else None
        draft[field.name] = _ask(field, lambda raw: step.read(raw, play), so_far)


def _ask(field: FormField, check: Check, tally: Tally | None) -> Any:
    help, known = field.help.rstrip(".?"), field.value
    question = f"{help}:" if field.label.lower() in help.lower() else f"{field.label} ({help[:1].lower()}{help[1:]}):"
    match field.kind:
        case "flag":
            return "yes" if questionary.confirm(question, bool(known)).unsafe_ask() else "no"
        case "choice" if field.choices:
            more = {OWN_WORDS: Option("Something else…")} if field.open else {}
            more |= {NOTHING: Option(field.blank)} if field.blank else {}
            first = NOTHING if field.blank else next(iter(field.choices))
            picked = _select(question, {**more, **field.choices}, known or first)
            if picked == NOTHING:
                return ""
            return _type(field, check, question, "") if picked == OWN_WORDS else picked
        case "levels":
            return _gather(question, field, dict(known or {}), field.high, tally)
        case "choices" if tally or field.open:
            return [*_gather(question, field, dict.fromkeys(known or (), 1), 1, tally and (lambda got: tally([*got])))]
        case "choices" if field.choices:
            boxes = [Choice(printable(o.label), key, checked=key in (known or ())) for key, o in field.choices.items()]
            return questionary.checkbox(question, boxes, instruction="(space marks, enter goes on)").unsafe_ask() or " "
    return _type(field, check, question, field.text)


def _type(field: FormField, check: Check, question: str, known: str) -> str:
    def fault(text: str) -> bool | str:
        try:
            check({field.name: text.strip()})
        except Refusal as refusal:
            return printable(str(refusal))
        return bool(text.strip()) or not field.required or "This one is needed."

    answer: str = questionary.text(question, printable(known), validate=fault).unsafe_ask()
    return answer


def _gather(question: str, field: FormField, got: dict[str, int], high: int, tally: Tally | None) -> Raw:
    """Picks things one by one, each with a level unless `high` is 1, under a running budget."""
    offered, key = dict(field.choices), None
    while True:
        options = {own: Option(own) for own in got if own not in offered} | offered
        marked = {
            each: Option(f"{option.label}  [{got[each] if high > 1 else 'x'}]", option.detail, option.depth)
            if each in got
            else option
            for each, option in options.items()
        }
        chosen = ", ".join(options[each].label + (f" {level}" if high > 1 else "") for each, level in got.items())
        ends = {DONE: Option("Done")} | ({OWN_WORDS: Option("Something else…")} if field.open else {})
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

    return int(questionary.text(f"{printable(label)} (0 drops it):", validate=fault, erase_when_done=True).unsafe_ask())


def _select(question: str, options: Mapping[str, Option], known: str | None, *, erase: bool = False) -> str:
    width = shutil.get_terminal_size().columns - 4
    choices = [_choice(key, option, width) for key, option in options.items()]
    long = len(choices) > MANY_OPTIONS
    picked: str = questionary.select(
        textwrap.fill(printable(question), width, subsequent_indent="  "),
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
    title, detail = "  " * option.depth + printable(option.label), printable(option.detail)
    if len(beside := f"{title:<28} {detail}".rstrip()) <= width:
        return Choice(beside if detail else title, key)
    return Choice(title, key, description=textwrap.fill(detail, width - 14, subsequent_indent="  "))


def _menu(question: str, ways: Mapping[str, str]) -> str:
    return _select(question, {key: Option(label) for key, label in ways.items()}, None, erase=True)


def _say(text: str, colour: str | None = None) -> None:
    for line in text.splitlines():
        say(
            textwrap.fill(line, shutil.get_terminal_size().columns - 1, initial_indent="  ", subsequent_indent="  "),
            fg=colour,
        )
