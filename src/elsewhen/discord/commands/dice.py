"""Free rolls and their odds, and undo."""

from functools import partial

from elsewhen.discord import turns
from elsewhen.discord.autocomplete import matching
from elsewhen.discord.commands.actions import SECRET, WHO
from elsewhen.discord.context import CommandContext, Reply, WorkerJob
from elsewhen.discord.render.entries import part_lines
from elsewhen.discord.render.messages import paginate
from elsewhen.discord.render.odds import dice_odds_lines
from elsewhen.discord.slash import CommandOption, SlashCommand, Values
from elsewhen.table import ActionRequest, Live, Script, gist, may_reverse, parse

EXPRESSION = CommandOption("expression", "Dice, such as 2d6+1, 4d6kh3 or 6x4d6kh3", required=True)
UNDO_REACH = 50


def _roll(context: CommandContext, values: Values) -> Reply:
    """Someone who has not joined still gets their dice, outside the log."""
    script, secret = Script.parse(dice=values.get("dice")), values.get("secret", False)
    if "who" in values or (context.session_if_bound and context.session.viewer.may_act):
        given = {"expression": values["expression"]}
        return turns.act(context, ActionRequest("roll", given, values.get("who"), script, secret=secret, id=context.id))
    live = Live(script)
    rolled = parse(values["expression"]).roll(live)
    live.finish()
    lines = [*part_lines(rolled.parts), *(["*(typed in)*"] if live.typed else [])]
    return paginate(lines, public=not secret)


def _odds(context: CommandContext, values: Values) -> Reply:
    job = partial(dice_odds_lines, values["expression"], values.get("at_least"))
    return WorkerJob(lambda workers: workers.run(job), partial(paginate, public=not values.get("secret")))


def _undo(context: CommandContext, values: Values) -> Reply:
    return turns.unless_posted(context, context.session.undo(values.get("entry"), context.id))


def _redo(context: CommandContext, values: Values) -> Reply:
    return turns.unless_posted(context, context.session.redo(values.get("entry"), context.id))


def _entries(undone: bool, context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    own = (e for e in reversed(context.session.log(most=UNDO_REACH)) if may_reverse(e, context.session.viewer))
    return matching(typed, {entry.id: f"{entry.name}: {gist(entry)}" for entry in own if entry.undone == undone})


def commands() -> list[SlashCommand]:
    dice, at_least = (
        CommandOption("dice", "Use your own dice, such as 6 3 2"),
        CommandOption("at_least", "A total to reach", "number"),
    )
    quietly = CommandOption("secret", "Show them to you alone", "flag")
    standing, undone = (
        CommandOption("entry", "Which; the latest by default", suggest=partial(_entries, u)) for u in (False, True)
    )
    return [
        SlashCommand("roll", "Roll any dice, such as 4d6kh3", _roll, [EXPRESSION, dice, SECRET, WHO]),
        SlashCommand("odds", "Give the exact odds of any dice", _odds, [EXPRESSION, at_least, quietly]),
        SlashCommand("undo", "Undo an entry of the log", _undo, [standing]),
        SlashCommand("redo", "Bring back an entry that was undone", _redo, [undone]),
    ]
