"""The lab's page for a game's own rolls, and the game's printable page of odds."""

import re
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import (
    ActionRequest,
    AnyPlay,
    Findings,
    Odds,
    Option,
    Parameter,
    Refusal,
    Roll,
    find,
    find_game,
    form_field,
    game_names,
)
from elsewhen.web.auth import Caller, Visit
from elsewhen.web.pages import odds_jobs
from elsewhen.web.pages.endpoints import ALONE, anywhere, awaiting, game_page, play_of, shared_address
from elsewhen.web.pages.rules import rulings
from elsewhen.web.render.controls import Control, control, typed
from elsewhen.web.replies import while_wanted

USUAL_VALUES = 12
"""How many values a table takes of a parameter, when it is not told which."""


def _rolls(play: AnyPlay) -> dict[str, type[Roll[Any]]]:
    rolls = (action for action in play.game.actions if issubclass(action, Roll))
    return {roll.command(): roll for roll in rolls if play.gm or roll.role != "gm"}


def _names(play: AnyPlay) -> dict[str, str]:
    return {who: play[who].name for who in play.state.characters}


def _subject(caller: Caller) -> tuple[type[Roll[Any]], AnyPlay]:
    """The roll that is asked about, and whose it is."""
    play = play_of(caller)
    rolls, who = _rolls(play), caller.text("who")
    roll = rolls[find(caller.text("roll") or next(iter(rolls), ""), {name: name for name in rolls}, "roll")]
    return roll, play.acting(find(who, _names(play), "character", partly=True)) if play.gm and who else play


def _parameters(roll: type[Roll[Any]], play: AnyPlay) -> list[Parameter]:
    """Those that this viewer can set, and that can bear on the odds."""
    return [
        each
        for each in roll.parameters().values()
        if (play.who or not each.field.campaign)
        and (play.gm or not each.field.gm)
        and (each.required or form_field(each, None).kind not in ("text", "long-text"))
    ]


def _usual_values(parameter: Parameter, roll: type[Roll[Any]], play: AnyPlay) -> str:
    """What a table would vary a parameter over, or nothing if it makes no axis."""
    for table in play.game.odds_tables:
        if table.roll is roll and parameter.name in table.axes:
            return str(table.axes[parameter.name])
    field = form_field(parameter, play)
    match field.kind:
        case "number" if len(field.choices) > 2:
            return ", ".join(option.label for option in field.choices.values())
        case "number":
            low = max(field.low, -USUAL_VALUES // 2)
            return f"{low}..{min(field.high, low + USUAL_VALUES - 1)}"
        case "flag":
            return "no, yes"
        case "choice":
            labels = (key if "," in option.label else option.label for key, option in field.choices.items())
            return ", ".join([*labels][:USUAL_VALUES])
    return ""


def _axes(roll: type[Roll[Any]], play: AnyPlay) -> dict[str, Option]:
    """The parameters that can be varied, each with its usual values, the likeliest first."""
    printed = [] if play.who else [name for table in play.game.odds_tables if table.roll is roll for name in table.axes]
    parameters = sorted(
        _parameters(roll, play),
        key=lambda each: (each.name != roll.target_number, each.name not in printed, each.field.folded),
    )
    return {each.name: Option(each.label, usual) for each in parameters if (usual := _usual_values(each, roll, play))}


def _first_values(roll: type[Roll[Any]], play: AnyPlay) -> dict[str, str]:
    """Enough for a new form to have an answer: the roll's example, and for a character, the first thing to roll."""
    example = {flag.replace("-", "_"): value for flag, value in re.findall(r"--(\S+) (-?\w\S*)", roll.example)}
    needed = (each for each in roll.parameters().values() if each.required or each.name == roll.target_number)
    values = {each.name: example.get(each.name, "") for each in needed if not (play.who and each.field.sheet)}
    for first in [*roll.parameters().values()][:1] if play.who else ():
        field = form_field(first, play)
        if field.kind == "choice" and not (field.character or first.default):
            values[first.name] = next(iter(field.choices), "")
    return values


def _controls(caller: Caller, roll: type[Roll[Any]], play: AnyPlay) -> tuple[list[Control], list[Control]]:
    """Those in view, and those folded away."""
    given = ({} if "ask" in caller.query else _first_values(roll, play)) | typed(roll, caller.query)
    shown: list[Control] = []
    folded: list[Control] = []
    for each in _parameters(roll, play):
        made = control(form_field(each, play, given.get(each.name)))
        tucked = each.field.folded or (play.who and each.field.sheet and each.field.gm)
        if made.widget not in ("chips", "menu", "ticks") or made.options:
            (folded if tucked and each.name != roll.target_number else shown).append(made)
    return shown, folded


@anywhere("seat")
def page(caller: Caller) -> Response:
    roll, play = _subject(caller)
    shown, folded = _controls(caller, roll, play)
    everyone = {who: Option(name, secret=not play.state.on_stage(who)) for who, name in _names(play).items() if play.gm}
    who = Control(name="who", label="For", widget="menu", value=play.who or "", options=everyone, blank="Nobody")
    axes = _axes(roll, play)
    known = [*axes, "", ""]
    asked = {"ask": "odds", "down": known[0], "across": known[1], "aim": "60%"} | dict(caller.query)
    context: dict[str, Any] = {
        "rolls": _rolls(play),
        "roll": roll,
        "who": who,
        "shown": shown,
        "folded": folded,
        "axes": axes,
    }
    context["address"] = shared_address(caller)
    return game_page(caller, "roll-lab.html", asked=asked, games=[*map(find_game, game_names())], **context)


def _question(caller: Caller, roll: type[Roll[Any]], play: AnyPlay) -> odds_jobs.OddsQuestion:
    request = ActionRequest(roll.command(), typed(roll, caller.query), who=play.who, from_form=True)
    if caller.text("ask") == "aim":
        return odds_jobs.OddsQuestion(roll, request, wanted=caller.text("aim"))
    if caller.text("ask") != "table":
        return odds_jobs.OddsQuestion(roll, request)
    if caller.text("down") == caller.text("across"):
        raise Refusal("The rows and the columns vary the same thing; pick another for the columns.", "across")
    usual = {name: option.detail for name, option in _axes(roll, play).items()}
    varied = {caller.text(way): caller.text(f"{way}-values").strip() for way in ("down", "across") if caller.text(way)}
    return odds_jobs.OddsQuestion(
        roll, request, {name: values or usual.get(name, "") for name, values in varied.items()}
    )


async def _worked_out(caller: Caller, question: odds_jobs.OddsQuestion) -> Odds | Findings:
    workers = caller.site.worker_pool
    if isinstance(caller, Visit):
        return await while_wanted(caller.request, workers.on_view(caller.view, odds_jobs.answer, question))
    return await while_wanted(caller.request, workers.run(odds_jobs.answer_alone, play_of(caller).game.name, question))


@awaiting("odds")
async def answer(caller: Caller) -> Response:
    roll, play = _subject(caller)
    found = await _worked_out(caller, _question(caller, roll, play))
    return caller.page(
        "roll-lab-answer.html", roll=roll, **{"findings" if isinstance(found, Findings) else "odds": found}
    )


def _heading(question: odds_jobs.OddsQuestion, play: AnyPlay) -> str:
    """The roll and whose it is, with the values that stay the same throughout its table."""
    parameters = question.roll.parameters()
    fixed = (
        (form_field(parameters[name], play, raw), parameters[name].default)
        for name, raw in question.request.values.items()
        if name not in (question.axes or ())
    )
    terms = [f"{field.label} {field.text}" for field, default in fixed if field.text and field.value != default]
    return ", ".join([question.roll.title() + (f" for {play.actor.name}" if play.who else ""), *terms])


@awaiting("odds")
async def printable(caller: Caller) -> Response:
    """The game's own tables, after the one that the query asks for, if it does."""
    play, tables = play_of(caller), []
    if caller.text("ask") == "table":
        roll, acting = _subject(caller)
        question = _question(caller, roll, acting)
        tables.append((_heading(question, acting), await _worked_out(caller, question)))
    switched = [each for each in rulings(play) if each.value != each.usual]
    raw = tuple((each.parameter.name, each.value) for each in switched)
    found = await while_wanted(caller.request, caller.site.worker_pool.run(odds_jobs.printed, play.game.name, raw))
    tables += zip((table.title for table in play.game.odds_tables), found, strict=True)
    return game_page(caller, "odds-print.html", tables=tables, switched=switched)


def _routes(root: str) -> list[Route]:
    return [
        Route(f"{root}/odds/rolls", page),
        Route(f"{root}/odds/rolls/answer", answer),
        Route(f"{root}/odds/print", printable),
    ]


TABLE_ROUTES, SITE_ROUTES = _routes(""), _routes(ALONE)
