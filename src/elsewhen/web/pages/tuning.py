"""The lab's page for a game's own rolls, and the game's printable page of odds."""

import re
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.engine.fields import Flag, Number, Pick, Text, Who
from elsewhen.table import (
    ActionRequest,
    AnyPlay,
    Findings,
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
from elsewhen.web.pages import reckonings
from elsewhen.web.pages.places import ALONE, anywhere, game_page, play_of, reckoning
from elsewhen.web.pages.reading import rulings
from elsewhen.web.render.controls import Control, control, typed
from elsewhen.web.replies import while_wanted

USUAL_VALUES = 12
"""How many values a table takes of a parameter, when it is not told which."""


def _rolls(play: AnyPlay) -> dict[str, type[Roll[Any]]]:
    rolls = (action for action in play.game.actions if issubclass(action, Roll))
    return {roll.command(): roll for roll in rolls if play.gm or roll.role != "gm"}


def _subject(caller: Caller) -> tuple[type[Roll[Any]], AnyPlay]:
    """The roll that is asked about, and whose it is."""
    play = play_of(caller)
    rolls = _rolls(play)
    roll = rolls[find(caller.text("roll") or next(iter(rolls), ""), {name: name for name in rolls}, "roll")]
    return roll, play.acting(Who("").read(caller.text("who"), play)) if play.gm and caller.text("who") else play


def _parameters(roll: type[Roll[Any]], play: AnyPlay) -> list[Parameter]:
    """Those that this viewer can set, and that can bear on the odds."""
    return [
        each
        for each in roll.parameters().values()
        if (play.who or not each.field.campaign)
        and (play.gm or not each.field.gm)
        and (each.required or not isinstance(each.field, Text))
    ]


def _usual_values(parameter: Parameter, roll: type[Roll[Any]], play: AnyPlay) -> str:
    """What a table would vary a parameter over, or nothing if it makes no axis."""
    for table in play.game.odds_tables:
        if table.roll is roll and parameter.name in table.axes:
            return str(table.axes[parameter.name])
    match field := parameter.field:
        case Number(names=names) if len(names) > 2:
            return ", ".join(names)
        case Number():
            low = max(field.low, -USUAL_VALUES // 2)
            return f"{low}..{min(field.high, low + USUAL_VALUES - 1)}"
        case Flag():
            return "no, yes"
        case Pick():
            labels = (key if "," in option.label else option.label for key, option in field.options(play).items())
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
        if type(first.field) is Pick and not first.default:
            values[first.name] = next(iter(first.field.options(play)), "")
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
    everyone = Who("").options(play) if play.gm else {}
    who = Control(name="who", label="For", widget="menu", value=play.who or "", options=everyone, blank="Nobody")
    axes = _axes(roll, play)
    known = [*axes, "", ""]
    asked = {"ask": "odds", "down": known[0], "across": known[1], "aim": "60%"} | dict(caller.query)
    context = {"rolls": _rolls(play), "roll": roll, "who": who, "shown": shown, "folded": folded, "axes": axes}
    return game_page(caller, "tuning.html", asked=asked, games=[*map(find_game, game_names())], **context)


def _inquiry(caller: Caller, roll: type[Roll[Any]], play: AnyPlay) -> reckonings.Inquiry:
    order = ActionRequest(roll.command(), typed(roll, caller.query), who=play.who, from_form=True)
    if caller.text("ask") == "aim":
        return reckonings.Inquiry(roll, order, wanted=caller.text("aim"))
    if caller.text("ask") != "table":
        return reckonings.Inquiry(roll, order)
    if caller.text("down") == caller.text("across"):
        raise Refusal("The rows and the columns vary the same thing; pick another for the columns.", "across")
    usual = {name: option.detail for name, option in _axes(roll, play).items()}
    varied = {caller.text(way): caller.text(f"{way}-values").strip() for way in ("down", "across") if caller.text(way)}
    return reckonings.Inquiry(roll, order, {name: values or usual.get(name, "") for name, values in varied.items()})


@reckoning
async def answer(caller: Caller) -> Response:
    roll, play = _subject(caller)
    inquiry, workers = _inquiry(caller, roll, play), caller.site.odds_workers
    if isinstance(caller, Visit):
        work = workers.on_view(caller.view, reckonings.answer, inquiry)
    else:
        work = workers.run(reckonings.answer_alone, play.game.name, inquiry)
    found = await while_wanted(caller.request, work)
    return caller.page(
        "tuning-answer.html", roll=roll, **{"findings" if isinstance(found, Findings) else "odds": found}
    )


@reckoning
async def printable(caller: Caller) -> Response:
    play = play_of(caller)
    switched = [each for each in rulings(play) if each.value != each.usual]
    raw = tuple((each.parameter.name, each.value) for each in switched)
    found = await while_wanted(caller.request, caller.site.odds_workers.run(reckonings.printed, play.game.name, raw))
    return game_page(
        caller, "odds-print.html", tables=[*zip(play.game.odds_tables, found, strict=True)], switched=switched
    )


def _routes(root: str) -> list[Route]:
    return [
        Route(f"{root}/odds/rolls", page),
        Route(f"{root}/odds/rolls/answer", answer),
        Route(f"{root}/odds/print", printable),
    ]


TABLE_ROUTES, SITE_ROUTES = _routes(""), _routes(ALONE)
