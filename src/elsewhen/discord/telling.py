"""Entries, questions and odds as messages. Each is given only what its readers may see."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from elsewhen.campaign.records import Entry, Prompt
from elsewhen.discord.messages import (
    MOST_BUTTONS,
    MOST_TEXT,
    Button,
    Message,
    Style,
    cut,
    escaped,
    length,
    pages,
    pieces,
)
from elsewhen.engine.actions import Findings
from elsewhen.engine.probability import Odds
from elsewhen.notation import Expression
from elsewhen.report import Cards, Dice, FollowUp, Part, Prospect, Speech, Verdict, percent
from elsewhen.table.actions.calls import CallFor
from elsewhen.table.log.history import marks

MOST_FACES = 120
MOST_ROWS = 24
BAR_WIDTH = 16
STYLES: Mapping[type, str] = {Verdict: "**{}**", Speech: "> {}", Prospect: "*{}*"}
ANSWERS_TO_A_CALL: Sequence[tuple[str, str, Style]] = (
    ("Roll", "take", "primary"),
    ("Odds", "weigh", "secondary"),
    ("Decline", "decline", "secondary"),
)
LOOSE = "loose"


def entry_messages(entry: Entry, *, public: bool = False, more: Sequence[Button] = ()) -> list[Message]:
    tones = [part.tone for part in entry.parts if isinstance(part, Verdict)]
    return pages(entry_lines(entry), [*_buttons(entry), *more], tones[-1] if tones else "plain", public=public)


def channel_messages(entry: Entry) -> list[Message]:
    """Every roll leads to the presser's own view of it, so that the button's being there betrays nothing."""
    rolled = entry.action != CallFor.command() and (entry.heading or entry.holds_secret)
    return entry_messages(entry, public=True, more=[Button("My view", ("show", entry.id))] if rolled else [])


def entry_lines(entry: Entry) -> list[str]:
    notes = f" *({', '.join(marks(entry))})*" if marks(entry) else ""
    number = f"\\#{entry.number} " if entry.number else ""
    return [*filter(None, [f"{number}{_title(entry)}{notes}".strip()]), *report(entry.parts)]


def _buttons(entry: Entry) -> list[Button]:
    if entry.action == CallFor.command():
        return [Button(label, ("called", verb, entry.id), style) for label, verb, style in ANSWERS_TO_A_CALL]
    offers = {fingerprint(part): part for part in entry.parts if isinstance(part, FollowUp) and not entry.undone}
    return [Button(offer.label, ("take", "offer", entry.id, key), "primary") for key, offer in offers.items()]


def fingerprint(*things: object) -> str:
    """A short name for what will not fit in a button, the same for every viewer and after a restart."""
    return sha256(repr(things).encode()).hexdigest()[:12]


def waiting_message(prompt: Prompt, owner: str) -> Message:
    """For the channel: what has happened so far, and a way to the question, which only its owner may read."""
    name = cut(owner, 60)
    lines = [_title(prompt), *report(prompt.parts), f"*Waiting for {escaped(name)}.*"]
    return pages(lines, [Button(f"Answer for {name}", ("ask", prompt.id), "primary")], public=True)[-1]


def question_message(prompt: Prompt, *, public: bool = False, loose: bool = False, may_drop: bool = False) -> Message:
    lines = [_title(prompt), *report(prompt.parts), *pieces(prompt.question.text, "**{}**")]
    asked, answers = (LOOSE if loose else "table", prompt.id, prompt.turn), prompt.question.answers
    buttons = [
        Button(_answer(prompt, answer), ("answer", *asked, at), "secondary" if at else "primary")
        for at, answer in enumerate(answers)
    ]
    if prompt.wants != "choose":
        buttons = [
            Button(f"Type the {prompt.wants}", ("type_in", *asked), "primary"),
            Button("Leave it to chance", ("answer", *asked)),
        ]
    elif len(buttons) >= MOST_BUTTONS:
        buttons[MOST_BUTTONS - 2 :] = [Button("Another…", ("type_in", *asked))]
        lines += pieces("Or: " + ", ".join([*answers.values()][MOST_BUTTONS - 2 :]))
    buttons += [Button("Drop it", ("drop", prompt.id), "danger")] if may_drop else []
    return pages(lines, buttons, public=public)[-1]


def odds_lines(heading: str, odds: Odds) -> list[str]:
    lines = [f"**{escaped(heading)}**"]
    lines += _bars({outcome.replace("-", " ").capitalize(): chance for outcome, chance in odds.odds.items()})
    lines += [] if odds.chance is None else [f"**{Prospect(odds.chance)}**"]
    means = ", ".join(f"{name} {round(mean, 2):g}" for name, mean in odds.means.items() if round(mean, 2))
    return [*lines, *pieces(means and f"On average: {means}", "*{}*")]


def findings_lines(findings: Findings) -> list[str]:
    lines = [piece for line in findings.lines for piece in pieces(line)]
    lines += _bars({findings.labels.get(key, key): chance for key, chance in findings.odds.items()})
    rows = [
        ["" if c is None else percent(c) if isinstance(c, float) else str(c) for c in row] for row in findings.table
    ]
    return [*lines, *_columns(rows)]


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Each row is code, so that the columns line up. Nothing is escaped there, and only a backtick could end it."""
    cells = [[cut(cell.replace("`", "'"), 40) for cell in row[:MOST_ROWS]] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=False)]
    for row in cells:
        yield f"`{'  '.join(cell.ljust(width) for cell, width in zip(row, widths, strict=False))}`"


def distribution_lines(expression: Expression, at_least: int | None) -> list[str]:
    """The likely totals, in as many rows as a phone shows at once."""
    totals = expression.odds()
    chances = totals.chances
    likeliest = max(chances.values())
    likely = [total for total, chance in chances.items() if len(chances) <= MOST_ROWS or chance >= likeliest / 500]
    step, rows = (likely[-1] - likely[0]) // MOST_ROWS + 1, {}
    if len(likely) <= MOST_ROWS:
        rows = {str(total): chances[total] for total in likely}
    for low in () if rows else range(likely[0], likely[-1] + 1, step):
        label = f"{low} to {low + step - 1}" if step > 1 else str(low)
        rows[label] = totals.at_least(low) - totals.at_least(low + step)
    lines = [
        f"**Odds of {escaped(cut(expression.text, 200))}**",
        *_bars(rows, max(rows.values())),
        f"Mean: {totals.mean:.2f}",
    ]
    return lines + ([] if at_least is None else [f"**At least {at_least}: {percent(totals.at_least(at_least))}**"])


def _bars(chances: Mapping[str, float], full: float = 1) -> Iterator[str]:
    for label, chance in chances.items():
        bar = "█" * round(BAR_WIDTH * chance / full)
        yield f"`{bar:░<{BAR_WIDTH}} {percent(chance):>6}` {escaped(cut(label, 200))}"


def _answer(prompt: Prompt, answer: str) -> str:
    chance = f" · {percent(prompt.chances[answer])}" if answer in prompt.chances else ""
    return cut(prompt.question.answers[answer], 70) + chance


def _title(told: Entry | Prompt) -> str:
    name = f"**{escaped(cut(told.name, 200))}**" if told.name else ""
    return " · ".join(filter(None, (name, escaped(cut(told.heading, 200)))))


def report(parts: Sequence[Part]) -> list[str]:
    """A roll that would not fit one message keeps its first lines, and always its verdicts."""
    shown = [part for part in parts if not isinstance(part, FollowUp)]
    lines = [line for part in shown for line in _lines(part)]
    room = MOST_TEXT - 1000
    if sum(map(length, lines)) + len(lines) <= room or not any(isinstance(part, Dice | Cards) for part in shown):
        return lines
    verdicts = [line for part in shown if isinstance(part, Verdict) for line in _lines(part)]
    room, kept = room - sum(map(length, verdicts)), []
    for line in (line for part in shown if not isinstance(part, Verdict) for line in pieces(cut(_text(part), 300))):
        if (room := room - length(line) - 1) < 0:
            break
        kept.append(line)
    return [*kept, "*Shortened to fit.*", *verdicts]


def _lines(part: Part) -> Iterator[str]:
    return pieces(_text(part), STYLES.get(type(part), "{}"))


def _text(part: Part) -> str:
    if isinstance(part, Dice) and len(part.faces + part.extra) > MOST_FACES:
        first = " ".join(map(str, (part.faces + part.extra)[:20]))
        return f"{part.name}: {first} and {len(part.faces + part.extra) - 20:,} more = {part.total}"
    return str(part)
