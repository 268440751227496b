"""Showing an action's report on a terminal, and asking its questions one by one."""

from typing import Protocol

import click

from elsewhen.cli.output import complain, print_json, report_json, say, show_parts, title
from elsewhen.table import Entry, Part, Prompt, Refusal, Script, find, percent, printable, read_words


class Answerer(Protocol):
    def __call__(self, prompt: Prompt, reply: Script, /, *, said: str = "") -> Entry | Prompt: ...


def show_report(report: Entry | Prompt, answer: Answerer | None, as_json: bool) -> None:
    """Show what happened. With a way to `answer`, ask each question and go on."""
    if as_json:
        print_json(report_json(report))
        return
    if title(report):
        say(title(report), bold=True)
    shown: tuple[Part, ...] = ()
    while True:
        show_parts(part for at, part in enumerate(report.parts) if shown[at : at + 1] != (part,))
        if isinstance(report, Entry):
            return
        show_question(report)
        if answer is None:
            say("It waits for elsewhen answer.", dim=True)
            return
        shown, report = report.parts, _ask(report, answer)


def show_question(prompt: Prompt) -> None:
    say(prompt.question.text, bold=True)
    if prompt.question.stakes:
        say(prompt.question.stakes, dim=True)
    answers = prompt.question.answers
    width, label_width = max(map(len, answers), default=0), max(map(len, answers.values()), default=0)
    for number, (answer, label) in enumerate(answers.items(), 1):
        chance = f"{percent(prompt.chances[answer]):>6}" if answer in prompt.chances else ""
        detail = prompt.details.get(answer, "")
        say(f"  {number} {answer:<{width}}  {label:<{label_width}}  {chance}  {detail}".rstrip())


def _ask(prompt: Prompt, answer: Answerer) -> Entry | Prompt:
    while True:
        try:
            if prompt.wants == "choose":
                choice, said = _choice(prompt)
                break
            typed = click.prompt(f"Type the {prompt.wants}, or Enter to leave it to chance", "", show_default=False)
            reply = Script.parse(dice=typed) if prompt.wants == "dice" else Script.parse(cards=typed)
            return answer(prompt, reply if typed else Script())
        except Refusal as refusal:
            complain(str(refusal))
    return answer(prompt, prompt.spare.then(Script(answers=(choice,))), said=said)


def _choice(prompt: Prompt) -> tuple[str, str]:
    """The answer, and any words after a colon that describe it."""
    answers = [*prompt.question.answers]
    line = click.prompt("Which", printable(prompt.question.default)).strip()
    typed, _, said = (line, "", "") if line in answers else line.partition(":")
    typed = typed.strip().lower()
    meant = [each for number, each in enumerate(answers, 1) if typed == str(number) or each.startswith(typed)]
    choice = meant[0] if len(meant) == 1 else find(typed, dict(zip(answers, answers, strict=True)), "answer")
    return choice, read_words(said, "say")
