"""Autocomplete, from what the person who is typing may see. It only suggests: the table reads whatever arrives."""

from collections.abc import Iterable, Mapping

from elsewhen.discord.context import CommandContext
from elsewhen.discord.slash import Values
from elsewhen.table import (
    Action,
    ActionRequest,
    AnyGame,
    FormField,
    Option,
    StandaloneTable,
    action_form,
    fold,
    form_field,
    game_names,
)

DETAIL = " · "
"""What separates a suggestion's label from what is said about it."""


def matching(typed: str, options: Mapping[str, str] | Mapping[str, Option]) -> dict[str, str]:
    """The options whose label holds what is typed, those that begin with it first."""
    whole = {key: each if isinstance(each, Option) else Option(each) for key, each in options.items()}
    places = {key: fold(option.label).find(fold(typed)) for key, option in whole.items()}
    found = sorted((key for key in whole if places[key] >= 0), key=lambda key: places[key] > 0)
    return {key: _described(whole[key]) for key in found}


def for_field(
    game: AnyGame | None, action: type[Action], name: str, context: CommandContext, values: Values, typed: str
) -> dict[str, str]:
    field = _field(game, action, name, context, values)
    if field is None:
        return {}
    if field.several:
        return _continued(typed, (each.label for each in field.choices.values()), " 1" * (field.kind == "levels"))
    if field.kind == "number":
        return matching(typed, {each.label: Option(each.label, key) for key, each in field.choices.items()})
    return matching(typed, field.choices)


def actors(context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    """The characters that this person can act for."""
    cast, viewer = context.view.play.state.characters, context.view.viewer
    return matching(typed, {who: member.sheet.name for who, member in cast.items() if viewer.speaks_for(who)})


def party(context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, {who: character.name for who, character in context.view.play.party.items()})


def people(context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, {player.id: player.name for player in context.view.players})


def games(context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, {name: name.title() for name in game_names()})


def rulings(game: AnyGame, context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    fields = (form_field(each, StandaloneTable(game).play) for each in game.rulings.parameters().values())
    return _continued(typed, (f"{each.flag}={choice}" for each in fields for choice in each.choices or [each.text]))


def _described(option: Option) -> str:
    return DETAIL.join(filter(None, (option.label, "secret" * option.secret, option.detail)))


def _continued(typed: str, items: Iterable[str], ending: str = "") -> dict[str, str]:
    """A list with commas, with each way to complete its last item."""
    before, comma, last = typed.rpartition(",")
    lines = (f"{before}{comma} {item}{ending}".strip() for item in matching(last, {each: each for each in items}))
    return {line: line for line in lines}


def _field(
    game: AnyGame | None, action: type[Action], name: str, context: CommandContext, values: Values
) -> FormField | None:
    """The field as this person's form would have it, given the other options."""
    if context.session_if_bound is None:
        return form_field(action.parameters()[name], StandaloneTable(game).play) if game else None
    view = context.view
    if game and game is not view.play.game:
        return None
    others = {key: value for key, value in values.items() if key != name and key in action.parameters()}
    who = view.find_character(values["who"]) if values.get("who") else None
    form = action_form(view, ActionRequest(action.command(), others, who, call="call" in values))
    return next((field for field in form.fields if field.name == name), None)
