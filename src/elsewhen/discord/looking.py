"""Commands that only look, and answer in private: sheets, the party, the log, what waits, and the rules."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from elsewhen import engine
from elsewhen.discord import playing, telling
from elsewhen.discord.commands import Command, Option, Values
from elsewhen.discord.messages import Button, Message, cut, escaped, pages, pieces
from elsewhen.discord.suggestions import matching
from elsewhen.discord.visits import Reply, Visit
from elsewhen.engine.game import AnyGame, find_game, game_names
from elsewhen.engine.panels import Panel
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import Refusal, find
from elsewhen.table.actions.calls import describe
from elsewhen.table.actions.evening import time_of
from elsewhen.table.chat import outbox as news

LOG_LINES = 10
MOST_WAITING = 10
INDENT = "\N{EM SPACE}"


def open_sheets(play: AnyPlay) -> dict[str, str]:
    return {who: member.sheet.name for who, member in play.state.characters.items() if play.gm or not member.veiled}


def whose_sheet(visit: Visit, values: Values) -> str:
    if not (name := values.get("character", visit.bound.viewer.character)):
        raise Refusal("Say whose sheet with --character.")
    return find(name, open_sheets(visit.view.play), "sheet for", partly=True)


CHARACTER = Option(
    "character",
    "Whose; your own by default",
    suggest=lambda visit, _, typed: matching(typed, open_sheets(visit.view.play)),
)


def sheet_buttons(panels: Iterable[Panel]) -> dict[str, engine.Button]:
    buttons = (item for panel in panels for item in panel.items if isinstance(item, engine.Button))
    return {telling.fingerprint(b.action.command(), sorted(b.values.items()), b.who): b for b in buttons}


def call_messages(play: AnyPlay, keys: Iterable[str]) -> list[Message]:
    calls = {key: play.state.calls[key] for key in [*keys][:MOST_WAITING]}
    return [
        pages(
            pieces(f"The GM calls on {play[call.who].name} for {describe(call, play)}"),
            [Button(label, (verb, "call", key), style) for label, verb, style in telling.ANSWERS_TO_A_CALL],
        )[-1]
        for key, call in calls.items()
    ]


def unread(visit: Visit) -> list[Message]:
    """Whispers and secret rolls. The bot can speak in private only in reply, so they ride on the hearer's next one."""
    table = visit.channels.table(visit.place)
    entries = news.unread(table, visit.place.person) if table else []
    return [message for entry in entries for message in telling.entry_messages(entry)]


def _sheet_panels(visit: Visit, values: Values) -> list[Panel]:
    play = visit.view.play
    return [*play.game.sheet_panels(play.acting(whose_sheet(visit, values)))]


def _world_panels(visit: Visit, values: Values) -> list[Panel]:
    return [*visit.view.play.game.world_panels(visit.view.play)]


def _parts(panels: Callable[[Visit, Values], list[Panel]], visit: Visit, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, {panel.title: panel.title for panel in panels(visit, values)})


def _unfolded(panels: list[Panel], part: str | None) -> tuple[list[Panel], list[str]]:
    """The panel that is asked for, or else those that are not folded away, with a line that names the rest."""
    if part:
        title = find(part, {panel.title: panel.title for panel in panels}, "part called", partly=True)
        return [panel for panel in panels if panel.title == title], []
    rest = cut(", ".join(panel.title for panel in panels if panel.folded), 500)
    return [panel for panel in panels if not panel.folded], [
        "",
        f"*Give* `part:` *for {escaped(rest)}*",
    ] if rest else []


def _sheet(visit: Visit, values: Values) -> Reply:
    who, view = whose_sheet(visit, values), visit.view
    panels, rest = _unfolded(_sheet_panels(visit, values), values.get("part"))
    buttons = [
        Button(f"{button.label} {button.detail}", ("form", "", "sheet", telling.fingerprint(who), key))
        for key, button in sheet_buttons(panels if view.viewer.speaks_for(who) else ()).items()
    ]
    return pages([_glance(view.play, who), *_panels(panels), *rest], buttons)


def _party(visit: Visit, values: Values) -> Reply:
    play, state = visit.view.play, visit.view.play.state
    evening = f"evening {state.evening}" if state.playing else "between evenings"
    lines = [f"**{escaped(visit.bound.campaign.name)}** · {evening} · {time_of(state.clock)}"]
    for heading, cast in (("Party", [*play.party]), ("Opponents", [w for w in play.on_stage if w not in play.party])):
        lines += ["", f"__{heading}__", *(_glance(play, who) for who in cast)] if cast and "part" not in values else []
    panels, rest = _unfolded(_world_panels(visit, values), values.get("part"))
    return pages([*lines, *_panels(panels), *rest])


def _notes(visit: Visit, values: Values) -> Reply:
    state = visit.view.play.state
    lines: list[str] = []
    for scene in state.scenes.values():
        lines += pieces(f"Scene: {scene.name}{'' if scene.revealed else ' (hidden)'}", "**{}**")
        lines += [*pieces(scene.text), *pieces(scene.notes, "> {}"), ""]
    for note in state.notes.values():
        lines += [*pieces(f"{note.title}{' (secret)' if note.secret else ''}", "**{}**"), *pieces(note.text), ""]
    return pages(lines or ["There are no scenes or notes yet."])


def _log(visit: Visit, values: Values) -> Reply:
    entries = visit.bound.log(most=values.get("last", LOG_LINES))
    return pages([line for entry in entries for line in (*telling.entry_lines(entry), "")] or ["The log is empty."])


def _waiting(visit: Visit, values: Values) -> Reply:
    viewer, view = visit.seated.viewer, visit.view
    asked = [prompt for prompt in view.prompts if viewer.speaks_for(prompt.owner)][:MOST_WAITING]
    questions = [message for prompt in asked for message in playing.in_private(viewer, prompt)]
    return [*questions, *call_messages(view.play, view.play.state.calls)] or [Message("No question or call waits.")]


def _game(visit: Visit, values: Values) -> AnyGame:
    if "game" not in values and visit.table is None:
        raise Refusal("Say which game with --game.")
    return find_game(values["game"]) if "game" in values else visit.bound.game


def _topics(visit: Visit, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, {section.id: section.title for section in _game(visit, values).reference()})


def _rules(visit: Visit, values: Values) -> Reply:
    game = _game(visit, values)
    sections, topics = {section.id: section for section in game.reference()}, _topics(visit, values, "")
    if "topic" not in values:
        return pages(
            [*pieces(game.title, "**{}**"), *pieces(f"{game.blurb}\n{game.credit}\n\n{', '.join(topics.values())}")]
        )
    section = sections[find(values["topic"], topics, "topic", partly=True)]
    reading = section.reading and f"Our reading: {section.reading}"
    return pages([*pieces(section.title, "**{}**"), *pieces(section.text), *pieces(reading, "> {}")])


def _glance(play: AnyPlay, who: str) -> str:
    numbers = play.game.glance(play.acting(who)) if play.gm or not play.veiled(who) else ()
    told = (escaped(cut(str(each), 200)) for each in (play.condition(who), *numbers) if each)
    return " · ".join([f"**{escaped(cut(play[who].name, 200))}**", *told])


def _panels(panels: Iterable[Panel]) -> Iterator[str]:
    for panel in panels:
        if items := [item for item in panel.items if not isinstance(item, engine.Button) or item.detail or item.text]:
            yield from ("", *pieces(panel.title, "__{}__"))
            yield from (line for item in items for line in pieces(INDENT * getattr(item, "depth", 0) + str(item)))


def commands() -> list[Command]:
    game = Option("game", "The game; this channel's by default", suggest=games)
    topic = Option("topic", "What to look up", suggest=_topics)
    of_sheet = Option("part", "One part of the sheet", suggest=partial(_parts, _sheet_panels))
    of_world = Option("part", "One part of the world", suggest=partial(_parts, _world_panels))
    last = Option("last", "How many entries", "number", bounds=(1, 50))
    return [
        Command("sheet", "Show a character's sheet, with buttons for their rolls", _sheet, [CHARACTER, of_sheet]),
        Command("party", "Show how the party, the opponents and the world stand", _party, [of_world]),
        Command("notes", "Show the scenes and notes that you may read", _notes),
        Command("log", "Show the latest entries, with all that you may see of them", _log, [last]),
        Command("waiting", "Show the questions, calls and whispers that wait for you", _waiting),
        Command("rules", "Look up a rule", _rules, [game, topic]),
    ]


def games(visit: Visit, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, {name: name.title() for name in game_names()})
