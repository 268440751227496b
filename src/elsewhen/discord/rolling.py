"""Free rolls and their odds, and undo."""

from functools import partial

from elsewhen.chance.live import Live, Script
from elsewhen.discord import playing, telling
from elsewhen.discord.actions import SECRET, WHO
from elsewhen.discord.commands import Command, Option, Values
from elsewhen.discord.messages import pages
from elsewhen.discord.suggestions import matching
from elsewhen.discord.visits import Costly, Reply, Visit
from elsewhen.notation import parse
from elsewhen.table.actions.talk import Roll
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.turns.undo import gist

EXPRESSION = Option("expression", "Dice, such as 2d6+1 or 4d6kh3", required=True)
UNDO_REACH = 50


def _roll(visit: Visit, values: Values) -> Reply:
    """Someone with no seat still gets their dice, outside the log."""
    script, secret = Script.parse(dice=values.get("dice")), values.get("secret", False)
    if "who" in values or (visit.table and visit.table.viewer.id):
        given = {"expression": values["expression"]}
        order = ActionRequest(Roll.command(), given, values.get("who"), script, wait=True, secret=secret, id=visit.id)
        return playing.act(visit, order)
    live = Live(script)
    rolled = parse(values["expression"]).roll(live)
    live.finish()
    lines = [*telling.report(rolled.parts), *(["*(typed in)*"] if live.typed else [])]
    return pages(lines, public=not secret)


def _odds(visit: Visit, values: Values) -> Reply:
    expression = parse(values["expression"])
    job = partial(telling.distribution_lines, expression, values.get("at_least"))
    return Costly(lambda reckoner: reckoner.run(job), partial(pages, public=not values.get("secret")))


def _undo(visit: Visit, values: Values) -> Reply:
    return playing.beyond_the_channel(visit, visit.seated.undo(values.get("entry"), visit.id))


def _redo(visit: Visit, values: Values) -> Reply:
    return playing.beyond_the_channel(visit, visit.seated.redo(values.get("entry"), visit.id))


def _entries(undone: bool, visit: Visit, values: Values, typed: str) -> dict[str, str]:
    table = visit.seated
    own = (entry for entry in reversed(table.log(most=UNDO_REACH)) if table.viewer.speaks_for(entry.by))
    return matching(typed, {e.id: f"{e.name}: {gist(e)}" for e in own if e.undone == undone and not e.reverses})


def commands() -> list[Command]:
    dice, at_least = (
        Option("dice", "Use your own dice, such as 6 3 2"),
        Option("at_least", "A total to reach", "number"),
    )
    quietly = Option("secret", "Show them to you alone", "flag")
    standing, undone = (
        Option("entry", "Which; the latest by default", suggest=partial(_entries, u)) for u in (False, True)
    )
    return [
        Command("roll", Roll.summary(), _roll, [EXPRESSION, dice, SECRET, WHO]),
        Command("odds", "Give the exact odds of any dice", _odds, [EXPRESSION, at_least, quietly]),
        Command("undo", "Undo an entry of the log", _undo, [standing]),
        Command("redo", "Bring back an entry that was undone", _redo, [undone]),
    ]
