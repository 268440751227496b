"""Log entries, questions and calls as messages."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from elsewhen.discord.render.messages import (
    MOST_BUTTONS,
    MOST_TEXT,
    Message,
    MessageButton,
    Style,
    cut,
    escaped,
    length,
    paginate,
    text_lines,
)
from elsewhen.table import (
    Cards,
    Dice,
    Entry,
    FollowUp,
    OpenCall,
    Part,
    Prompt,
    Prospect,
    Speech,
    Verdict,
    View,
    marks,
    percent,
)

MOST_FACES = 120
MOST_CALLS = 10
STYLES: Mapping[type, str] = {Verdict: "**{}**", Speech: "> {}", Prospect: "*{}*"}
GUEST = "loose"
"""In a button's id, this marks a question that belongs to no campaign."""


def entry_messages(entry: Entry, *, public: bool = False, more: Sequence[MessageButton] = ()) -> list[Message]:
    tones = [part.tone for part in entry.parts if isinstance(part, Verdict)]
    return paginate(entry_lines(entry), [*_buttons(entry), *more], tones[-1] if tones else "plain", public=public)


def channel_messages(entry: Entry) -> list[Message]:
    """Every roll gets a "My view" button, so that having one does not show that the roll holds a secret."""
    rolled = entry.action != "call" and (entry.heading or entry.holds_secret)
    return entry_messages(entry, public=True, more=[MessageButton("My view", ("show", entry.id))] if rolled else [])


def entry_lines(entry: Entry) -> list[str]:
    notes = f" *({', '.join(marks(entry))})*" if marks(entry) else ""
    number = f"\\#{entry.number} " if entry.number else ""
    return [*filter(None, [f"{number}{_title(entry)}{notes}".strip()]), *part_lines(entry.parts)]


def _buttons(entry: Entry) -> list[MessageButton]:
    if entry.action == "call":
        return [
            MessageButton(label, ("called", handler, entry.id), style)
            for label, handler, style in _call_buttons("Decline or withdraw")
        ]
    offers = {follow_up_key(part): part for part in entry.parts if isinstance(part, FollowUp) and not entry.undone}
    return [MessageButton(offer.label, ("take", "offer", entry.id, key), "primary") for key, offer in offers.items()]


def follow_up_key(part: FollowUp) -> str:
    """Its id. One from release 0.1 has none, and its posted button holds this digest of its fields."""
    fields = ", ".join(f"{name}={getattr(part, name)!r}" for name in ("label", "action", "who", "values", "to"))
    return part.id or sha256(f"(FollowUp({fields}),)".encode()).hexdigest()[:12]


def call_messages(calls: Sequence[OpenCall], *, gm: bool) -> list[Message]:
    buttons = _call_buttons("Withdraw" if gm else "Decline")
    return [
        paginate(
            text_lines(f"The GM calls on {call.name} for {call.description}"),
            [MessageButton(label, (handler, "call", call.id), style) for label, handler, style in buttons],
        )[-1]
        for call in calls[:MOST_CALLS]
    ]


def _call_buttons(closing: str) -> list[tuple[str, str, Style]]:
    return [("Roll", "take", "primary"), ("Odds", "weigh", "secondary"), (closing, "decline", "secondary")]


def waiting_message(prompt: Prompt, view: View) -> Message:
    """For the channel: what has happened so far, and a way to the question, which only its owner may read."""
    names = {f"player:{each.id}": each.name for each in view.players}
    names |= {who: member.sheet.name for who, member in view.play.state.characters.items()}
    name = cut(names.get(prompt.owner, "the GM"), 60)
    lines = [_title(prompt), *part_lines(prompt.parts), f"*Waiting for {escaped(name)}.*"]
    return paginate(lines, [MessageButton(f"Answer for {name}", ("ask", prompt.id), "primary")], public=True)[-1]


def question_message(prompt: Prompt, *, public: bool = False, guest: bool = False, may_drop: bool = False) -> Message:
    lines = [_title(prompt), *part_lines(prompt.parts), *text_lines(prompt.question.text, "**{}**")]
    lines += text_lines(prompt.question.stakes, "*{}*")
    for answer, detail in prompt.details.items():
        lines += text_lines(detail and f"{prompt.question.answers[answer]}: {detail}")
    asked, answers = (GUEST if guest else "table", prompt.id, prompt.turn), prompt.question.answers
    buttons = [
        MessageButton(_answer(prompt, answer), ("answer", *asked, at), "secondary" if at else "primary")
        for at, answer in enumerate(answers)
    ]
    if prompt.wants != "choose":
        buttons = [
            MessageButton(f"Type the {prompt.wants}", ("type_in", *asked), "primary"),
            MessageButton("Leave it to chance", ("answer", *asked)),
        ]
    elif len(buttons) >= MOST_BUTTONS:
        buttons[MOST_BUTTONS - 2 :] = [MessageButton("Another…", ("type_in", *asked))]
        lines += text_lines("Or: " + ", ".join([*answers.values()][MOST_BUTTONS - 2 :]))
    elif prompt.thrown and not guest and len(buttons) < MOST_BUTTONS - 1:
        buttons.append(MessageButton("Answer and describe it…", ("describe", *asked)))
    buttons += [MessageButton("Drop it", ("drop", prompt.id), "danger")] if may_drop else []
    return paginate(lines, buttons, public=public)[-1]


def _answer(prompt: Prompt, answer: str) -> str:
    chance = f" · {percent(prompt.chances[answer])}" if answer in prompt.chances else ""
    return cut(prompt.question.answers[answer], 70) + chance


def _title(report: Entry | Prompt) -> str:
    name = f"**{escaped(cut(report.name, 200))}**" if report.name else ""
    return " · ".join(filter(None, (name, escaped(cut(report.heading, 200)))))


def part_lines(parts: Sequence[Part]) -> list[str]:
    """A roll that would not fit one message keeps its first lines, and always its verdicts."""
    shown = [part for part in parts if not isinstance(part, FollowUp)]
    lines = [line for part in shown for line in _lines(part)]
    room = MOST_TEXT - 1000
    if sum(map(length, lines)) + len(lines) <= room or not any(isinstance(part, Dice | Cards) for part in shown):
        return lines
    verdicts = [line for part in shown if isinstance(part, Verdict) for line in _lines(part)]
    room, kept = room - sum(map(length, verdicts)), []
    for line in (line for part in shown if not isinstance(part, Verdict) for line in text_lines(cut(_text(part), 300))):
        if (room := room - length(line) - 1) < 0:
            break
        kept.append(line)
    return [*kept, "*Shortened to fit.*", *verdicts]


def _lines(part: Part) -> Iterator[str]:
    return text_lines(_text(part), STYLES.get(type(part), "{}"))


def _text(part: Part) -> str:
    if isinstance(part, Dice) and len(part.faces + part.extra) > MOST_FACES:
        first = " ".join(map(str, (part.faces + part.extra)[:20]))
        return f"{part.name}: {first} and {len(part.faces + part.extra) - 20:,} more = {part.total}"
    return str(part)
