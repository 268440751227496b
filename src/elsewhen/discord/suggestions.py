"""Autocomplete, from what the person who is typing may see. It only suggests: the table reads whatever arrives."""

from collections.abc import Mapping

from elsewhen.discord.commands import Values
from elsewhen.discord.visits import Visit
from elsewhen.engine import Action, Levels, Many, Number, Option, Pick, Who
from elsewhen.engine.forms import Parameter
from elsewhen.engine.game import AnyGame
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import fold
from elsewhen.table.standalone import StandaloneTable

DETAIL = " · "


def matching(typed: str, options: Mapping[str, str] | Mapping[str, Option]) -> dict[str, str]:
    """The options whose label holds what is typed, those that begin with it first."""
    whole = {key: each if isinstance(each, Option) else Option(each) for key, each in options.items()}
    places = {key: fold(option.label).find(fold(typed)) for key, option in whole.items()}
    found = sorted((key for key in whole if places[key] >= 0), key=lambda key: places[key] > 0)
    return {key: DETAIL.join(filter(None, (whole[key].label, whole[key].detail))) for key in found}


def for_parameter(
    game: AnyGame | None, action: type[Action], parameter: Parameter, visit: Visit, values: Values, typed: str
) -> dict[str, str]:
    field, play = parameter.field, _play(game, visit, values)
    if play is None or (not play.gm and (field.gm or action.role == "gm")):
        return {}
    if isinstance(field, Number):
        return matching(typed, {name: Option(name, str(number)) for name, number in field.names.items()})
    if isinstance(field, Pick):
        return matching(typed, field.options(play))
    if isinstance(field, Many | Levels) and isinstance(field.each, Pick):
        before, comma, last = typed.rpartition(",")
        labels = {option.label: option.label for option in field.each.options(play).values()}
        level = " 1" if isinstance(field, Levels) else ""
        lines = (f"{before}{comma} {label}{level}".strip() for label in matching(last, labels))
        return {line: line for line in lines}
    return {}


def actors(visit: Visit, values: Values, typed: str) -> dict[str, str]:
    """The characters that this person can act for."""
    everyone = Who("").options(visit.view.play)
    return matching(typed, {who: option for who, option in everyone.items() if visit.view.viewer.speaks_for(who)})


def rulings(game: AnyGame, visit: Visit, values: Values, typed: str) -> dict[str, str]:
    before, comma, last = typed.rpartition(",")
    switches = []
    for each in game.rulings.parameters().values():
        choices = each.field.options(StandaloneTable(game).play) if isinstance(each.field, Pick) else [each.default]
        switches += [f"{each.flag}={choice}" for choice in choices]
    lines = (f"{before}{comma} {switch}".strip() for switch in matching(last, {each: each for each in switches}))
    return {line: line for line in lines}


def _play(game: AnyGame | None, visit: Visit, values: Values) -> AnyPlay | None:
    if visit.table is None:
        return StandaloneTable(game).play if game else None
    play = visit.view.play
    if game and game is not play.game:
        return None
    return play.acting(Who("").read(values["who"], play)) if play.gm and values.get("who") else play
