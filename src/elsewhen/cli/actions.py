"""Commands made from actions: a flag for each parameter, and the flags that every action shares."""

from collections.abc import Iterator, Mapping
from inspect import cleandoc
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from elsewhen.cli import options, output
from elsewhen.cli.asking import see_through
from elsewhen.engine.actions import Action, Findings, Roll, Study
from elsewhen.engine.fields import Field, Flag, Levels, Many, Number, Pick, Who
from elsewhen.engine.forms import Parameter
from elsewhen.engine.game import AnyGame
from elsewhen.refusal import Refusal, listing, unknown
from elsewhen.table.actions import COMMON
from elsewhen.table.actions.evening import Clock, End
from elsewhen.table.actions.overrides import Set
from elsewhen.table.actions.talk import Draw
from elsewhen.table.standalone import StandaloneTable
from elsewhen.table.turns.request import ActionRequest

if TYPE_CHECKING:
    from elsewhen.table import Session as Table

COMMON_COMMANDS = {action.command(): action for action in COMMON}

odds = click.option("--odds", is_flag=True, help="Show the chances instead of rolling.")
vary = click.option("--vary", multiple=True, metavar="NAME=1..6", help="A table of chances over a parameter, or two.")
aim = click.option("--aim", metavar="60%", help="Find the target number that comes nearest to this chance.")
hidden = click.option("--hidden", is_flag=True, help="In a campaign, keep what can be secret from the players.")
call = click.option("--call", is_flag=True, help="Call on --who, or on the whole party, to make this roll.")
about = click.option("--about", metavar="TEXT", help="What the call is for.")
wait = click.option("--wait", is_flag=True, help="In a campaign, leave a question open instead of answering it.")


class GameGroup(click.Group):
    def __init__(self, game: AnyGame) -> None:
        rulings = (f"  {each.flag}={each.default}: {_help(each)}" for each in game.rulings.parameters().values())
        first = game.actions[0]
        epilog = ["\b\nRulings, with their defaults:\n" + "\n".join(rulings)] if game.rulings.parameters() else []
        epilog.append(options.examples(f"{game.name} {first.command()} {first.example}"))
        super().__init__(game.name, help=f"{game.blurb}\n\n{game.credit}", epilog="\n\n".join(epilog))
        self._game, self._actions = game, {action.command(): action for action in game.actions}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._actions]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._actions and not ctx.resilient_parsing:
            raise unknown(cmd_name, self._actions, f"{self._game.title} command")
        return ActionCommand(self._actions[cmd_name], self._game) if cmd_name in self._actions else None


class ActionCommand(click.Command):
    def __init__(self, action: type[Action], game: AnyGame | None = None) -> None:
        self._action, self._game = action, game
        arguments = [each for each in action.parameters().values() if each.field.positional]
        help = [cleandoc(action.__doc__ or action.summary()), *(f"{a.name.upper()}: {_help(a)}" for a in arguments)]
        super().__init__(
            action.command(),
            params=[*map(_parameter, action.parameters().values())],
            help="\n\n".join(help),
            short_help=action.summary(),
            epilog=options.examples(f"{game.name if game else ''} {action.command()} {action.example}".strip()),
        )
        for option in _shared(action):
            option(self)

    def invoke(self, ctx: click.Context) -> None:
        flags = ctx.params
        given = {name: flags[name] for name in self._action.parameters() if flags[name] not in (None, ())}
        script = options.script(**{name: flags[name] for name in ("dice", "cards", "choose", "seed") if name in flags})
        asking = options.may_ask(flags["as_json"]) and not flags.get("wait")
        table = self._table(flags, given)
        order = ActionRequest(
            self._action.command(),
            given,
            who=flags.get("who"),
            script=script,
            wait=asking or bool(flags.get("wait")),
            rulings={} if isinstance(table, StandaloneTable) else options.pairs(flags.get("rules", ())),
            about=flags.get("about") or "",
            secret=bool(flags.get("secret")),
            hidden=bool(flags.get("hidden")),
            call=bool(flags.get("call")),
        )
        if issubclass(self._action, Study):
            _show_findings(table.study(order), flags["as_json"])
        elif issubclass(self._action, Roll) and (flags["odds"] or flags["vary"] or flags["aim"]):
            _show_odds(self._action, table, order, flags)
        else:
            see_through(table.act(order), table.answer if asking else None, flags["as_json"])

    def _table(self, flags: Mapping[str, Any], given: Mapping[str, Any]) -> "Table | StandaloneTable":
        """No campaign is opened for a roll that needs none."""
        parameters = self._action.parameters()
        named = [value for name, value in given.items() if isinstance(parameters[name].field, Who)]
        bound = any(each.field.campaign and (name in given or each.default) for name, each in parameters.items())
        files = named if issubclass(self._action, Study) and any(map(_is_file, named)) else []
        lasting = any(flags.get(name) for name in ("campaign", "who", "call", "wait"))
        alone = files or not (named or bound)
        if self._game and issubclass(self._action, Roll | Study) and alone and not lasting:
            rulings = options.pairs(flags["rules"])
            packs = options.pack_files(flags["packs"]) if flags["packs"] else None
            table = StandaloneTable(self._game, rulings, packs)
            for file in files:
                table.seat(file, options.sheet(Path(file), table.play).character)
            return table
        if flags.get("packs"):
            raise Refusal("A campaign has its own packs; change them with elsewhen pack use.")
        opened = options.table(flags["campaign"])
        if self._game and self._game.name != opened.campaign.game:
            name, game = opened.campaign.name, opened.campaign.game
            raise Refusal(f"{name} is a campaign of {game}; use elsewhen {game}, or name another campaign with -c.")
        return opened


def _is_file(name: str) -> bool:
    return Path(name).suffix[1:].isalpha() or "/" in name


def _show_odds(
    roll: type[Roll[Any]], table: "Table | StandaloneTable", order: ActionRequest, flags: Mapping[str, Any]
) -> None:
    if clash := [f"--{name}" for name in ("dice", "cards", "choose", "call") if flags[name]]:
        raise Refusal(f"--odds rolls nothing, so it cannot use {listing(clash, 'and')}; leave out one or the other.")
    if flags["vary"] or flags["aim"]:
        from elsewhen.table.odds import sweeps as tuning

        axes = options.pairs(flags["vary"], "difficulty=1..6")
        found = (
            tuning.sweep(roll, table.odds, order, axes) if axes else tuning.aim(roll, table.odds, order, flags["aim"])
        )
        _show_findings(found, flags["as_json"])
        return
    found_odds = table.odds(order)
    assert found_odds, "nothing is withheld from the GM"
    if flags["as_json"]:
        output.print_json(output.odds_json(found_odds))
    else:
        output.show_odds(found_odds, roll.outcomes)


def _show_findings(findings: Findings, as_json: bool) -> None:
    (output.print_json if as_json else output.show_findings)(findings)


def _shared(action: type[Action]) -> Iterator[Any]:
    if issubclass(action, Roll):
        yield from (odds, vary, aim)
    elif issubclass(action, Study):
        yield click.option("--odds", is_flag=True, hidden=True)
    if not issubclass(action, Study) and action not in COMMON:
        yield from (options.dice, options.cards, options.choose, options.seed, wait)
    elif action in (Draw, Clock, End):
        yield from (options.dice, options.choose, options.seed)
    if issubclass(action, Roll | Study):
        yield from (options.rule, options.pack)
    yield options.campaign
    if action.role != "gm" or issubclass(action, Study | Set):
        yield options.who
    if any(each.field.secret for each in action.parameters().values()):
        yield hidden
    if issubclass(action, Roll):
        yield from (call, about)
    if not issubclass(action, Study):
        yield options.secret
    yield options.as_json


def _parameter(parameter: Parameter) -> click.Parameter:
    """Values stay text here. The table reads them, so that every front end refuses alike."""
    field, name, flag = parameter.field, parameter.name, f"--{parameter.flag}"
    if field.positional:
        return click.Argument([name], required=False, metavar=name.upper() if parameter.required else None)
    if isinstance(field, Flag):
        both = f"{flag}/--no-{parameter.flag}" if parameter.default or field.sheet else flag
        return click.Option([both, name], is_flag=True, default=None, help=_help(parameter))
    return click.Option(
        [flag, name],
        multiple=isinstance(field, Many | Levels),
        metavar=_metavar(field),
        help=_help(parameter),
        shell_complete=lambda ctx, option, start: [word for word in _words(field) if word.startswith(start)],
    )


def _metavar(field: Field) -> str:
    match field:
        case Many():
            return _metavar(field.each)
        case Number():
            return "N|NAME" if field.names else "N"
        case Levels():
            return '"NAME N"'
        case Who():
            return "CHARACTER"
    return "NAME" if isinstance(field, Pick) else "TEXT"


def _words(field: Field) -> list[str]:
    """The values that are known without a campaign."""
    if isinstance(field, Many):
        return _words(field.each)
    if isinstance(field, Number):
        return [name.lower().replace(" ", "-") for name in field.names]
    return [*field.among] if isinstance(field, Pick) and not callable(field.among) else []


def _help(parameter: Parameter) -> str:
    field = parameter.field
    words = f" ({', '.join(_words(field))})" if _words(field) else ""
    return f"{field.help.rstrip('.')}{words}{'; repeatable' if isinstance(field, Many | Levels) else ''}."
