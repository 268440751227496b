"""From a request to a whole action: who may give what, and what calls, sheets and present values fill in."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from elsewhen.campaign.roster import Roster
from elsewhen.engine.actions import Action, Roll
from elsewhen.engine.edits import Edit
from elsewhen.engine.fields import Field, Levels, Many, Pick, Who
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Call
from elsewhen.engine.studies import Foreseeable
from elsewhen.refusal import DoFirst, Forbidden, Give, LeaveOut, Refusal, find, quote, unknown
from elsewhen.table.actions import find_action
from elsewhen.table.actions.calls import CallFor
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.viewer import Viewer

_NO_PLAYERS = Roster()


class ResolvedAction(Struct, frozen=True):
    """An action with all its values. It can hold secrets, so no front end gets it."""

    action: Action
    who: str | None = None
    hidden: tuple[str, ...] = ()
    call: str | None = None
    """The call that it accepts."""

    @property
    def roll(self) -> Roll[Any]:
        if not isinstance(self.action, Roll):
            raise Refusal(f"{self.action.title()} is not a roll, so it has no odds.")
        return self.action

    @property
    def study(self) -> Foreseeable:
        if not isinstance(self.action, Foreseeable):
            raise Refusal(f"{self.action.title()} is not a study.")
        return self.action

    def names(self, *, rolled: bool = False) -> list[str]:
        """The ids of everything that it names, or once it is `rolled`, of what the dice have not given away."""
        names = [*filter(None, (self.who, self.call))]
        for name, several in _naming(type(self.action), rolled):
            if value := getattr(self.action, name):
                names += map(str, value if several else [value])
        return names

    def cast(self, play: AnyPlay, *, rolled: bool = False) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for name in self.names(rolled=rolled) if name in play.state.characters))

    def holds_secret(self, play: AnyPlay, *, rolled: bool = False) -> bool:
        hidden, members = not _fields(type(self.action), rolled).keys().isdisjoint(self.hidden), play.state.characters
        veiled = any(name in members and members[name].veiled for name in self.names(rolled=rolled))
        return hidden or veiled or self.action.holds_secret(play.acting(self.who))


@cache
def _fields(action: type[Action], rolled: bool) -> dict[str, Field]:
    fields = {name: parameter.field for name, parameter in action.parameters().items()}
    return {name: field for name, field in fields.items() if not (rolled and field.secret == "until-rolled")}


@cache
def _naming(action: type[Action], rolled: bool) -> list[tuple[str, bool]]:
    """Those of its `_fields` that name things, each with whether it can name several."""
    fields = _fields(action, rolled).items()
    return [(name, not isinstance(field, Pick)) for name, field in fields if isinstance(field, Pick | Many | Levels)]


def resolve(
    request: ActionRequest,
    viewer: Viewer,
    truth: AnyPlay,
    seen: AnyPlay,
    offered: Mapping[str, Any] = {},
    roster: Roster = _NO_PLAYERS,
) -> ResolvedAction:
    """Names are looked up in `seen`, the state as the viewer knows it, so that refusals betray nothing.

    Values that a follow-up `offered` are looked up in the `truth`, since they can name the viewer's own secret roll.
    """
    kind = find_action(truth.game, request.action)
    require_allowed(kind, viewer)
    if not viewer.gm and (request.hidden or request.call or request.rulings or request.script.seed is not None):
        raise Refusal("Only the GM can hide a number, call for a roll, switch a ruling or give a seed.")
    who = _actor(kind, request, viewer, seen)
    seen, truth = seen.acting(who), truth.acting(who)
    as_offered = {name: value for name, value in offered.items() if request.values.get(name) == value}
    typed = {name: value for name, value in request.values.items() if name not in as_offered}
    given = kind.read(typed, seen) | (kind.read(as_offered, truth) if as_offered else {})
    requested, kind = kind, kind.redirect(given, seen)
    hidden = tuple(name for name, each in kind.parameters().items() if each.field.secret) if request.hidden else ()
    if request.hidden and not hidden:
        raise Refusal(
            f"{kind.title()} has nothing to hide.", None, Give("secret", to="keep all of it from the players")
        )
    if request.call:
        return ResolvedAction(_call(kind, request, given, hidden, truth, roster))
    for name in () if viewer.gm else given:
        if kind.parameters()[name].field.gm:
            raise Refusal(f"Only the GM can set {kind.parameters()[name].label}; leave it out.", name)
    if issubclass(kind, Edit):
        given = _edited(kind, request, given, seen)
    # A call stays answerable when the roller's own choice turns it into another action.
    called = requested if request.accept in _calls_for(requested, truth) else kind
    if accepted := _accepted(called, request, given, truth):
        call = truth.state.calls[accepted]
        own = {name: value for name, value in given.items() if viewer.gm or name not in (*call.values, *call.hidden)}
        given, hidden = call.values | own, hidden or call.hidden
        kind = kind.redirect(given, truth)
    return ResolvedAction(kind.fill(given, truth), who, hidden, accepted)


def require_allowed(kind: type[Action], viewer: Viewer) -> None:
    if viewer.role == "watcher" and viewer.player:
        raise Forbidden("You are here to watch; ask the GM to make you a player.")
    if not viewer.may_act:
        raise Forbidden("You play nobody here.", None, DoFirst("take-character"))
    if kind.role == "gm" and not viewer.gm:
        raise Forbidden(f"Only the GM can use {kind.command()}.")


def call_named_by(kind: type[Action], values: Mapping[str, Any], play: AnyPlay) -> str | None:
    """The open call that names all that a button picks, such as its skill."""
    if not play.state.calls:
        return None
    try:
        given = kind.read(values, play)
    except Refusal:
        return None
    kind = kind.redirect(given, play)
    picked, calls = _picks(kind, given), _calls_for(kind, play).items()
    if not picked and _picks(kind, kind.parameters()):
        return None
    return next((key for key, call in reversed(calls) if picked.items() <= _picks(kind, call.values).items()), None)


def _calls_for(kind: type[Action], play: AnyPlay) -> dict[str, Call]:
    return {
        key: call for key, call in play.state.calls.items() if (call.who, call.action) == (play.who, kind.command())
    }


def _picks(kind: type[Action], values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if isinstance(kind.parameters()[name].field, Pick)}


def _actor(kind: type[Action], request: ActionRequest, viewer: Viewer, seen: AnyPlay) -> str | None:
    who = request.who or viewer.character
    try:
        if request.who and request.who not in seen.state.characters:
            who = Who("").read(request.who, seen)
    except Refusal as refusal:
        raise refusal.about("Who", "who") from None
    if who and who not in seen.state.characters:
        raise unknown(who, (), "character")
    if who and not viewer.speaks_for(who):
        raise Refusal(f"Only the GM or their own player can act for {seen[who].name}.", "who")
    if who is None and kind.role == "character" and not (viewer.gm and issubclass(kind, Roll)):
        how = Give("who") if viewer.gm else DoFirst("take-character")
        raise Refusal(f"{kind.title()} needs a character.", "who", how)
    return who


def _call(
    kind: type[Action],
    request: ActionRequest,
    given: dict[str, Any],
    hidden: tuple[str, ...],
    play: AnyPlay,
    roster: Roster,
) -> CallFor:
    if request.rulings:
        raise Refusal("A call follows the campaign's rulings.", None, LeaveOut("rule"), DoFirst("change-rulings"))
    if request.from_form:
        # A form sends its defaults too. Of those, only the number to beat binds the roller.
        binding = {
            name for name, each in kind.parameters().items() if each.field.sheet or given.get(name) != each.default
        }
        binding.add(getattr(kind, "target_number", ""))
        given = {name: value for name, value in given.items() if name in binding}
    hidden += tuple(name for name, value in given.items() if name not in hidden and _is_secret(kind, name, value, play))
    return CallFor.making(kind, given, hidden, called_on(request, play, roster), request.about, play)


def called_on(request: ActionRequest, play: AnyPlay, roster: Roster) -> list[str]:
    """Whom a call is for. On a page, "Everyone" leaves out spare characters, who would never answer."""
    if play.who:
        return [play.who]
    able = [who for who in play.party if not play.condition(who)]
    return (roster.played(able) if request.from_form else []) or able


def _is_secret(kind: type[Action], name: str, value: Any, play: AnyPlay) -> bool:
    """Whether a value picks something, other than a character, that the players do not know of."""
    field = kind.parameters()[name].field
    pick = field.each if isinstance(field, Many | Levels) else field
    if not isinstance(pick, Pick) or isinstance(pick, Who):
        return False
    picked = [value] if field is pick else value
    return any(option.secret and key in picked for key, option in pick.options(play).items())


def _accepted(kind: type[Action], request: ActionRequest, given: Mapping[str, Any], play: AnyPlay) -> str | None:
    calls = _calls_for(kind, play)
    if request.accept and request.accept not in calls:
        raise Refusal("That call is no longer open.")
    if request.accept or request.from_form:
        return request.accept
    picked = _picks(kind, given).items()
    fitting = (
        k
        for k, call in reversed(calls.items())
        if all(n in call.hidden or call.values.get(n, v) == v for n, v in picked)
    )
    return next(fitting, None)


def _edited(kind: type[Edit], request: ActionRequest, given: dict[str, Any], play: AnyPlay) -> dict[str, Any]:
    """The given values over the present ones of the thing that is changed, if one is."""
    existing = kind.existing(play)
    names = {key: str(values[kind.named_by]) for key, values in existing.items()}
    name = given.get(kind.named_by, "")
    namesake = next((key for key in names if name and kind.name_key(name) in (kind.name_key(names[key]), key)), None)
    key = find(given["editing"], names, "such thing to change as") if "editing" in given else None
    keeps_name = key and kind.name_key(name) == kind.name_key(names[key])
    if namesake not in (None, key) and not keeps_name and (key or request.from_form):
        raise Refusal(f"The name {quote(name)} is in use; give another, or edit the one that has it.", kind.named_by)
    if key is None and namesake is None:
        return given
    cleared = {
        typed.replace("-", "_") for typed, raw in request.values.items() if isinstance(raw, str) and not raw.strip()
    }
    present = {} if key is None and kind.replaces else existing[key or namesake or ""]
    kept = {name: value for name, value in present.items() if name not in cleared}
    # A name that only finds the thing does not respell it.
    spelling = {kind.named_by: present[kind.named_by]} if key is None and present else {}
    return kept | given | spelling | {"editing": key or namesake}
