"""Commands made from actions: a flag for each parameter, and the flags that every action shares."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from elsewhen.cli import options, output
from elsewhen.cli.asking import show_report
from elsewhen.table import (
    COMMON,
    Action,
    ActionForm,
    ActionRequest,
    AnyGame,
    Findings,
    FormField,
    Refusal,
    StandaloneTable,
    command_form,
    form_field,
    listing,
    unknown,
)

if TYPE_CHECKING:
    from elsewhen.table import Session

COMMON_COMMANDS = {action.command(): action for action in COMMON}

odds = click.option("--odds", is_flag=True, help="Show the chances instead of rolling.")
why = click.option("--why", is_flag=True, help="Show the chances, what helps and hinders, and what would change them.")
vary = click.option("--vary", multiple=True, metavar="NAME=1..6", help="A table of chances over a parameter, or two.")
aim = click.option("--aim", metavar="60%", help="Find the target number that comes nearest to this chance.")
hidden = click.option("--hidden", is_flag=True, help="In a campaign, keep what can be secret from the players.")
call = click.option("--call", is_flag=True, help="Call on --who, or on the whole party, to make this roll.")
about = click.option("--about", metavar="TEXT", help="What the call is for.")
attempt = click.option("--attempt", metavar="TEXT", help="Say what is being tried, for the log and the recap.")
wait = click.option("--wait", is_flag=True, help="In a campaign, leave a question open instead of answering it.")


class GameGroup(click.Group):
    def __init__(self, game: AnyGame) -> None:
        fields = (form_field(each, None) for each in game.rulings.parameters().values())
        rulings = [f"  {each.flag}={each.value}: {_help(each)}" for each in fields]
        first = game.actions[0]
        epilog = ["\b\nRulings, with their defaults:\n" + "\n".join(rulings)] if rulings else []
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
        self._form = form = command_form(action)
        arguments = (f"{field.name.upper()}: {_help(field)}" for field in form.fields if field.positional)
        super().__init__(
            form.action,
            params=[*map(_parameter, form.fields)],
            help="\n\n".join([form.help, *arguments]),
            short_help=form.summary,
            epilog=options.examples(f"{game.name if game else ''} {form.action} {form.example}".strip()),
        )
        for option in _shared(form, of_game=game is not None):
            option(self)

    def invoke(self, ctx: click.Context) -> None:
        flags, form = ctx.params, self._form
        given = {field.name: flags[field.name] for field in form.fields if flags[field.name] not in (None, ())}
        script = options.script(**{name: flags[name] for name in ("dice", "cards", "choose", "seed") if name in flags})
        asking = options.may_ask(flags["as_json"]) and not flags.get("wait")
        table = self._table(flags, given)
        request = ActionRequest(
            form.action,
            given,
            who=flags.get("who"),
            script=script,
            wait=asking or bool(flags.get("wait")),
            # A warning would use up an answer that --choose gave for one of the action's own questions.
            warnings=asking and not script.answers,
            rulings={} if isinstance(table, StandaloneTable) else options.pairs(flags.get("rules", ())),
            about=flags.get("about") or "",
            attempt=(flags["attempt"] or "") if "attempt" in form.options else "",
            secret=bool(flags.get("secret")),
            hidden=bool(flags.get("hidden")),
            call=bool(flags.get("call")),
        )
        if form.kind == "study" or (form.has_findings and flags["odds"]):
            _refuse_dice(flags)
            _show_findings(table.study(request), self._action, flags["as_json"])
        elif form.kind == "roll" and (flags["odds"] or flags["why"] or flags["vary"] or flags["aim"]):
            _show_odds(self._action, table, request, flags)
        else:
            show_report(table.act(request), table.answer if asking else None, flags["as_json"])

    def _table(self, flags: Mapping[str, Any], given: Mapping[str, Any]) -> "Session | StandaloneTable":
        """No campaign is opened for a roll that needs none. A study can name sheets' files instead of characters."""
        form = self._form
        characters = [given[f.name] for f in form.fields if f.character and f.kind == "choice" and f.name in given]
        files = characters if form.kind == "study" and any(map(_is_file, characters)) else []
        needs_campaign = characters or any(f.campaign and (f.name in given or f.value) for f in form.fields)
        wants_campaign = any(flags.get(name) for name in ("campaign", "who", "call", "wait"))
        if self._game and form.kind != "action" and (files or not needs_campaign) and not wants_campaign:
            packs = options.pack_files(flags["packs"]) if flags["packs"] else None
            table = StandaloneTable(self._game, options.pairs(flags["rules"]), packs)
            for file in files:
                table.seat(file, options.sheet(Path(file), table.play).character)
            return table
        if flags.get("packs"):
            raise Refusal("A campaign has its own packs; change them with elsewhen pack use.")
        session = options.session(flags["campaign"])
        if self._game and self._game.name != session.campaign.game:
            name, game = session.campaign.name, session.campaign.game
            raise Refusal(f"{name} is a campaign of {game}; use elsewhen {game}, or name another campaign with -c.")
        return session


def _is_file(name: str) -> bool:
    return Path(name).suffix[1:].isalpha() or "/" in name


def _refuse_dice(flags: Mapping[str, Any]) -> None:
    if clash := [f"--{name}" for name in ("dice", "cards", "choose", "call") if flags.get(name)]:
        raise Refusal(f"--odds rolls nothing, so it cannot use {listing(clash, 'and')}; leave out one or the other.")


def _show_odds(roll: Any, table: "Session | StandaloneTable", request: ActionRequest, flags: Mapping[str, Any]) -> None:
    _refuse_dice(flags)
    if flags["vary"] or flags["aim"]:
        from elsewhen.table import aim, sweep

        axes = options.pairs(flags["vary"], "difficulty=1..6")
        findings = sweep(roll, table.odds, request, axes) if axes else aim(roll, table.odds, request, flags["aim"])
        _show_findings(findings, roll, flags["as_json"])
        return
    found = table.odds(request)
    assert found, "nothing is withheld from the GM"
    reasons = table.reasons(request) or [] if flags["why"] else []
    if flags["as_json"]:
        output.print_json(output.odds_json(found) | ({"reasons": reasons} if flags["why"] else {}))
    else:
        output.show_odds(found, roll)
        output.show_reasons(reasons)


def _show_findings(findings: Findings, action: type[Action], as_json: bool) -> None:
    output.print_json(findings) if as_json else output.show_odds(findings, action)


def _shared(form: ActionForm, *, of_game: bool) -> Iterator[Any]:
    if form.kind == "roll":
        yield from (odds, why, vary, aim)
    elif form.kind == "study":
        yield click.option("--odds", is_flag=True, hidden=True)
    elif form.has_findings:
        yield odds
    if "dice" in form.options and of_game:
        yield from (options.dice, options.cards, options.choose, options.seed, wait)
    elif "dice" in form.options:
        yield from (options.dice, options.choose, options.seed)
    if form.kind != "action":
        yield from (options.rule, options.pack)
    yield options.campaign
    flags = {
        "who": options.who,
        "hidden": hidden,
        "call": call,
        "about": about,
        "attempt": attempt,
        "secret": options.secret,
    }
    yield from (flag for name, flag in flags.items() if name in form.options)
    yield options.as_json


def _parameter(field: FormField) -> click.Parameter:
    """Values stay text here. The table reads them, so that every front end refuses alike."""
    name, flag = field.name, f"--{field.flag}"
    if field.positional:
        return click.Argument([name], required=False, metavar=name.upper() if field.required else None)
    if field.kind == "flag":
        both = f"{flag}/--no-{field.flag}" if field.value or field.from_sheet else flag
        return click.Option([both, name], is_flag=True, default=None, help=_help(field))
    return click.Option(
        [flag, name],
        multiple=field.several,
        metavar=_metavar(field),
        help=_help(field),
        shell_complete=lambda ctx, option, start: [word for word in _words(field) if word.startswith(start)],
    )


def _metavar(field: FormField) -> str:
    match field.kind:
        case "number" | "numbers":
            return "N|NAME" if field.choices else "N"
        case "choice" | "choices":
            return "CHARACTER" if field.character else "NAME"
    return '"NAME N"' if field.kind == "levels" else "TEXT"


def _words(field: FormField) -> list[str]:
    """The values that are known without a campaign."""
    if field.kind in ("number", "numbers"):
        return [option.label.lower().replace(" ", "-") for option in field.choices.values()]
    return [] if field.kind == "levels" else [*field.choices]


def _help(field: FormField) -> str:
    words = f" ({', '.join(_words(field))})" if _words(field) else ""
    return f"{field.help.rstrip('.')}{words}{'; repeatable' if field.several else ''}."
