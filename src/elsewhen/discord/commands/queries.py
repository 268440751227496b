"""Commands that only look, and answer in private: sheets, the party, the log, what waits, and the rules."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from elsewhen.discord import autocomplete, turns
from elsewhen.discord.autocomplete import matching
from elsewhen.discord.commands.players import request_messages
from elsewhen.discord.context import CommandContext, Reply
from elsewhen.discord.render.entries import call_messages, entry_lines
from elsewhen.discord.render.messages import Message, MessageButton, cut, escaped, fingerprint, paginate, text_lines
from elsewhen.discord.slash import CommandOption, SlashCommand, Values
from elsewhen.table import (
    AnyGame,
    AnyPlay,
    Button,
    Give,
    Panel,
    Refusal,
    View,
    carried_panel,
    find,
    find_game,
    stage_panels,
    time_of,
)

LOG_LINES = 10
MOST_WAITING = 10
INDENT = "\N{EM SPACE}"


def readable_sheets(view: View) -> dict[str, str]:
    cast = view.play.state.characters
    return {who: member.sheet.name for who, member in cast.items() if view.viewer.gm or not member.veiled}


def whose_sheet(context: CommandContext, values: Values) -> str:
    if not (name := values.get("character", context.view.viewer.character)):
        raise Refusal("You are playing no character.", "character", Give("character"))
    return find(name, readable_sheets(context.view), "sheet for", partly=True)


CHARACTER = CommandOption(
    "character",
    "Whose; your own by default",
    suggest=lambda context, _, typed: matching(typed, readable_sheets(context.view)),
)


def sheet_buttons(panels: Iterable[Panel]) -> dict[str, Button]:
    buttons = (item for panel in panels for item in panel.items if isinstance(item, Button))
    return {fingerprint(b.action.command(), sorted(b.values.items()), b.who): b for b in buttons}


def _sheet_panels(context: CommandContext, values: Values) -> list[Panel]:
    play, who = context.view.play, whose_sheet(context, values)
    return [*play.game.sheet_panels(play.acting(who)), carried_panel(play, who)]


def _world_panels(context: CommandContext, values: Values) -> list[Panel]:
    play = context.view.play
    return [*(panel for panel in stage_panels(play) if panel.items), *play.game.world_panels(play)]


def _parts(
    panels: Callable[[CommandContext, Values], list[Panel]], context: CommandContext, values: Values, typed: str
) -> dict[str, str]:
    return matching(typed, {panel.title: panel.title for panel in panels(context, values)})


def _unfolded(panels: list[Panel], part: str | None) -> tuple[list[Panel], list[str]]:
    """The panel that is asked for, or else those that are not folded away, with a line that names the rest."""
    if part:
        title = find(part, {panel.title: panel.title for panel in panels}, "part called", partly=True)
        return [panel for panel in panels if panel.title == title], []
    rest = cut(", ".join(panel.title for panel in panels if panel.folded), 500)
    hint = ["", f"*Give* `part:` *for {escaped(rest)}*"] if rest else []
    return [panel for panel in panels if not panel.folded], hint


def _sheet(context: CommandContext, values: Values) -> Reply:
    who, view = whose_sheet(context, values), context.view
    panels, rest = _unfolded(_sheet_panels(context, values), values.get("part"))
    buttons = [
        MessageButton(f"{button.label} {button.detail}", ("form", "", "sheet", fingerprint(who), key))
        for key, button in sheet_buttons(panels if view.viewer.speaks_for(who) else ()).items()
    ]
    return paginate([_glance(view.play, who), *_panels(panels), *rest], buttons)


def _party(context: CommandContext, values: Values) -> Reply:
    play, state = context.view.play, context.view.play.state
    evening = f"evening {state.evening}" if state.playing else "between evenings"
    lines = [f"**{escaped(context.session.campaign.name)}** · {evening} · {time_of(state.clock)}"]
    for heading, cast in (("Party", [*play.party]), ("Opponents", [w for w in play.on_stage if w not in play.party])):
        lines += ["", f"__{heading}__", *(_glance(play, who) for who in cast)] if cast and "part" not in values else []
    panels, rest = _unfolded(_world_panels(context, values), values.get("part"))
    return paginate([*lines, *_panels(panels), *rest])


def _log(context: CommandContext, values: Values) -> Reply:
    entries = context.session.log(most=values.get("last", LOG_LINES))
    return paginate([line for entry in entries for line in (*entry_lines(entry), "")] or ["The log is empty."])


def _waiting(context: CommandContext, values: Values) -> Reply:
    view, viewer = context.view, context.view.viewer
    asked = [prompt for prompt in view.prompts if viewer.speaks_for(prompt.owner)][:MOST_WAITING]
    questions = [message for prompt in asked for message in turns.in_private(viewer, prompt)]
    waiting = [*questions, *call_messages(view.calls, gm=viewer.gm), *request_messages(context)]
    return waiting or [Message("No question, call or request waits.")]


def _game(context: CommandContext, values: Values) -> AnyGame:
    if "game" not in values and context.session_if_bound is None:
        raise Refusal("This channel has no campaign.", "game", Give("game"))
    return find_game(values["game"]) if "game" in values else context.session.game


def _topics(context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, {section.id: section.title for section in _game(context, values).reference()})


def _rules(context: CommandContext, values: Values) -> Reply:
    game = _game(context, values)
    sections, topics = {section.id: section for section in game.reference()}, _topics(context, values, "")
    if "topic" not in values:
        return paginate(
            [
                *text_lines(game.title, "**{}**"),
                *text_lines(f"{game.blurb}\n{game.credit}\n\n{', '.join(topics.values())}"),
            ]
        )
    section = sections[find(values["topic"], topics, "topic", partly=True)]
    reading = section.reading and f"Our reading: {section.reading}"
    return paginate([*text_lines(section.title, "**{}**"), *text_lines(section.text), *text_lines(reading, "> {}")])


def _glance(play: AnyPlay, who: str) -> str:
    numbers = play.game.glance(play.acting(who)) if play.gm or not play.veiled(who) else ()
    told = (escaped(cut(str(each), 200)) for each in (play.condition(who), *numbers) if each)
    return " · ".join([f"**{escaped(cut(play[who].name, 200))}**", *told])


def _panels(panels: Iterable[Panel]) -> Iterator[str]:
    for panel in panels:
        if items := [item for item in panel.items if not isinstance(item, Button) or item.detail or item.text]:
            yield from ("", *text_lines(panel.title, "__{}__"))
            yield from (line for item in items for line in text_lines(INDENT * getattr(item, "depth", 0) + str(item)))


def commands() -> list[SlashCommand]:
    game = CommandOption("game", "The game; this channel's by default", suggest=autocomplete.games)
    topic = CommandOption("topic", "What to look up", suggest=_topics)
    of_sheet = CommandOption("part", "One part of the sheet", suggest=partial(_parts, _sheet_panels))
    of_world = CommandOption("part", "One part of the world", suggest=partial(_parts, _world_panels))
    last = CommandOption("last", "How many entries", "number", bounds=(1, 50))
    return [
        SlashCommand("sheet", "Show a character's sheet, with buttons for their rolls", _sheet, [CHARACTER, of_sheet]),
        SlashCommand("party", "Show how the party, the opponents and the world stand", _party, [of_world]),
        SlashCommand("log", "Show the latest entries, with all that you may see of them", _log, [last]),
        SlashCommand("waiting", "Show the questions, calls and whispers that wait for you", _waiting),
        SlashCommand("rules", "Look up a rule", _rules, [game, topic]),
    ]
