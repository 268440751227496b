"""From an request to a whole action: who may give what, and what calls and sheets fill in."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from elsewhen.engine.actions import Action, Roll
from elsewhen.engine.fields import Field, Levels, Many, Pick, Who
from elsewhen.engine.game import AnyGame
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import Refusal, find, unknown
from elsewhen.table.actions import COMMON
from elsewhen.table.actions.calls import CallFor
from elsewhen.table.turns.request import ActionRequest, Viewer


class ResolvedAction(Struct, frozen=True):
    action: Action
    who: str | None = None
    hidden: tuple[str, ...] = ()
    call: str | None = None
    """The call that it accepts."""

    def names(self, *, rolled: bool = False) -> Iterator[str]:
        """The ids of everything that it names, or once it is `rolled`, of what the dice have not given away."""
        yield from filter(None, (self.who, self.call))
        for name, field in _fields(type(self.action), rolled).items():
            if (value := getattr(self.action, name)) and isinstance(field, Pick | Many | Levels):
                yield from map(str, [value] if isinstance(field, Pick) else value)

    def cast(self, play: AnyPlay, *, rolled: bool = False) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for name in self.names(rolled=rolled) if name in play.state.characters))

    def holds_secret(self, play: AnyPlay, *, rolled: bool = False) -> bool:
        hidden = any(name in _fields(type(self.action), rolled) for name in self.hidden)
        return hidden or any(map(play.veiled, self.cast(play, rolled=rolled)))


@cache
def _fields(action: type[Action], rolled: bool) -> dict[str, Field]:
    fields = {name: parameter.field for name, parameter in action.parameters().items()}
    return {name: field for name, field in fields.items() if not (rolled and field.secret == "until-rolled")}


@cache
def actions(game: AnyGame) -> Mapping[str, type[Action]]:
    """Everything that can be done in a campaign of a game, by command."""
    return {action.command(): action for action in (*game.actions, *COMMON)}


def find_action(game: AnyGame, name: str) -> type[Action]:
    known = actions(game)
    return known.get(name) or known[find(name, {command: command for command in known}, "action")]


def intend(request: ActionRequest, viewer: Viewer, play: AnyPlay, seen: AnyPlay) -> ResolvedAction:
    """`play` is the whole truth. Names are looked up in `seen`, the viewer's own, so that refusals betray nothing."""
    kind = find_action(play.game, request.action)
    if not viewer.gm:
        _check_player(kind, request, viewer)
    who = _actor(kind, request, viewer, seen)
    given = kind.read(request.values, seen.acting(who))
    hidden = tuple(name for name, each in kind.parameters().items() if each.field.secret) if request.hidden else ()
    if request.hidden and not hidden:
        raise Refusal(f"{kind.title()} has nothing to hide; use --secret to keep all of it from the players.")
    if request.call and request.rulings:
        raise Refusal("A call follows the campaign's rulings; leave out --rule, or switch it with elsewhen rule.")
    if request.call:
        return ResolvedAction(CallFor.making(kind, given, hidden, who, request.about, play))
    for name in () if viewer.gm else given:
        if kind.parameters()[name].field.gm:
            raise Refusal(f"Only the GM can set {kind.parameters()[name].label}; leave it out.", name)
    accepted = _accepted(kind, given, who, request.accept, play)
    if accepted:
        call = play.state.calls[accepted]
        own = {name: value for name, value in given.items() if viewer.gm or name not in (*call.values, *call.hidden)}
        given, hidden = call.values | own, hidden or call.hidden
    return ResolvedAction(kind.fill(given, play.acting(who)), who, hidden, accepted)


def _check_player(kind: type[Action], request: ActionRequest, viewer: Viewer) -> None:
    if viewer.character is None:
        raise Refusal("Take a character first.")
    if kind.role == "gm":
        raise Refusal(f"Only the GM can use {kind.command()}.")
    if request.hidden or request.call or request.rulings or request.script.seed is not None:
        raise Refusal("Only the GM can hide a number, call for a roll, switch a ruling or give a seed.")


def _actor(kind: type[Action], request: ActionRequest, viewer: Viewer, seen: AnyPlay) -> str | None:
    who = request.who or viewer.character
    try:
        if request.who and request.who not in seen.state.characters:
            who = Who("").read(request.who, seen)
    except Refusal as refusal:
        raise Refusal(f"Who: {refusal}", "who") from None
    if who and who not in seen.state.characters:
        raise unknown(who, (), "character")
    if who and not viewer.speaks_for(who):
        raise Refusal(f"Only the GM or their own player can act for {seen[who].name}.", "who")
    if who is None and kind.role == "character" and not issubclass(kind, Roll):
        raise Refusal(f"{kind.title()} needs a character; say who with --who.", "who")
    return who


def _accepted(
    kind: type[Action], given: Mapping[str, Any], who: str | None, wanted: str | None, play: AnyPlay
) -> str | None:
    """Rolling accepts the latest call for this action, unless the roller has picked something else than it asks."""
    picks = [name for name in given if isinstance(kind.parameters()[name].field, Pick)]
    fitting = [
        key
        for key, call in play.state.calls.items()
        if (call.who, call.action) == (who, kind.command())
        and (key == wanted or all(n in call.hidden or call.values.get(n, given[n]) == given[n] for n in picks))
    ]
    if wanted and wanted not in fitting:
        raise Refusal("That call is no longer open.")
    return wanted or next(reversed(fitting), None)
