"""The GM's calls for a roll, and the ways to close one without rolling."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec

from elsewhen.engine import Action, Give, Pick, Refusal, Roll, Text, Who
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.probability import likeliest
from elsewhen.engine.state import Call
from elsewhen.refusal import listing


def _roll_of(call: Call, play: AnyPlay) -> type[Roll[Any]]:
    roll: type[Roll[Any]] = next(kind for kind in play.game.actions if kind.command() == call.action)
    return roll


def title(call: Call, play: AnyPlay) -> str:
    """A game's first roll serves for anything, so a call for it goes by the skill, trait or verb that it names."""
    roll = _roll_of(call, play)
    general = roll is next(kind for kind in play.game.actions if issubclass(kind, Roll))
    choice = next((each for each in roll.parameters().values() if type(each.field) is Pick), None)
    if general and choice and call.values.get(choice.name) and choice.name not in call.hidden:
        return choice.write(call.values[choice.name], play.acting(call.who))
    return roll.title()


def terms(call: Call, names: Iterable[str], play: AnyPlay) -> str:
    """Some of a call's values in words."""
    parameters, play = _roll_of(call, play).parameters(), play.acting(call.who)
    known = [(parameters[name], call.values[name]) for name in names if name in call.values]
    return ", ".join(term(each.label, value, each.write(value, play)) for each, value in known)


def term(label: str, value: object, text: str) -> str:
    """One value as a call is read out: `Difficulty 5`, or for a flag, `Risky`."""
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {text}"


def describe(call: Call, play: AnyPlay) -> str:
    """A call as the player knows it."""
    shown = terms(call, (name for name in call.values if name not in call.hidden), play)
    details = "; ".join(filter(None, (shown, "part of it is hidden" if call.hidden else "")))
    roll = _roll_of(call, play).title()
    if call.about:
        return f"“{call.about}” ({roll}: {details})" if details else f"“{call.about}” ({roll})"
    return f"{roll} ({details})" if details else roll


def _open_calls(play: AnyPlay) -> dict[str, str]:
    calls = {key: call for key, call in play.state.calls.items() if play.who in (None, call.who)}
    return {key: f"{play[call.who].name}: {describe(call, play)}" for key, call in calls.items()}


class CallFor(Action):
    """What a request becomes when the GM gives it as a call."""

    role = "gm"
    calls: list[Call]

    @classmethod
    def command(cls) -> str:
        return "call"

    @classmethod
    def making(
        cls,
        kind: type[Action],
        given: Mapping[str, Any],
        hidden: tuple[str, ...],
        called: Sequence[str],
        about: str,
        play: AnyPlay,
    ) -> "CallFor":
        if not issubclass(kind, Roll):
            raise Refusal(f"{kind.title()} is not a roll, so it cannot be called for.")
        if not called:
            raise Refusal("Nobody in the party can answer a call.", "who", Give("who"))
        if own := [each for name, each in kind.parameters().items() if each.field.own and given.get(name)]:
            raise Refusal(f"{own[0].label} is the roller's own choice; leave it out of the call.", own[0].name)
        settled = {name: value for name, value in given.items() if not kind.parameters()[name].field.own}
        values, about = msgspec.to_builtins(settled), Text("").read(about)
        for named in (*called, *values.values()):
            if isinstance(named, str) and named in play.state.characters and not play.state.on_stage(named):
                raise Refusal(f"{play[named].name} is in a hidden scene; reveal it first.")
        return cls(
            calls=[Call(who=c, action=kind.command(), values=values, hidden=hidden, about=about) for c in called]
        )

    def perform(self, play: AnyPlay) -> None:
        for call in self.calls:
            play.state.calls[play.new_id()] = call
        names = listing((play[call.who].name for call in self.calls), "and")
        play.say(f"The GM calls on {names} for {describe(call, play)}")
        if hidden := terms(call, call.hidden, play):
            play.say(f"Hidden: {hidden}", to="gm")


class Decline(Action):
    """Back out of the GM's call or offer, at no cost."""

    example = "--who Wren"
    while_down = True
    offer: Annotated[str | None, Pick("The call to turn down; the latest by default", _open_calls)] = None

    def perform(self, play: AnyPlay) -> None:
        key = self.offer or next(reversed(_open_calls(play)), None)
        if key is None:
            raise Refusal(f"{play.actor.name} has no open call to decline.")
        play.say(f"{play.actor.name} backs out of {describe(play.state.calls.pop(key), play)}")


class Withdraw(Action):
    """Take back a call or an offer."""

    role = "gm"

    offer: Annotated[str | None, Pick("The call to take back; the latest by default", _open_calls)] = None

    def perform(self, play: AnyPlay) -> None:
        key = self.offer or next(reversed(play.state.calls), None)
        if key is None:
            raise Refusal("There is no open call to withdraw.")
        call = play.state.calls.pop(key)
        play.say(f"The GM withdraws the call on {play[call.who].name} for {describe(call, play)}")


class Wave(Action):
    """Wave a roll through as a success or a failure. A roll that was called for has its usual effects and costs."""

    button = "Wave through"
    example = "Wren --result failure"
    role = "gm"

    character: Annotated[str, Who("Whose roll it is", positional=True)]
    offer: Annotated[
        str | None, Pick("The call that it settles; their latest by default", _open_calls, label="Call")
    ] = None
    result: Annotated[Literal["success", "failure"], Pick("How it turns out")] = "success"
    deed: Annotated[str, Text("What was tried")] = ""

    def perform(self, play: AnyPlay) -> None:
        theirs = _open_calls(play.acting(self.character))
        if self.offer and self.offer not in theirs:
            raise Refusal(f"That call is not {play[self.character].name}'s.", "offer")
        key = self.offer or next(reversed(theirs), None)
        call = play.state.calls.pop(key) if key else None
        deed = self.deed or (describe(call, play) if call else "")
        success = self.result == "success"
        said = f"{play[self.character].name} {'succeeds' if success else 'fails'} without a roll"
        play.verdict(f"{said}: {deed}" if deed else f"{said}.", "good" if success else "bad", to="all")
        if call:
            _apply_waved(call, play, success=success)


def _apply_waved(call: Call, play: AnyPlay, *, success: bool) -> None:
    veiled = (name for name, who in call.values.items() if who in [*play.state.characters] and play.veiled(who))
    play.hidden = frozenset([*call.hidden, *veiled])
    play = play.acting(call.who)
    try:
        roll = _roll_of(call, play).fill(call.values, play)
        result, ready = likeliest(roll, roll.mechanic(play), success=success), roll.prepare(play)
    except Refusal as refusal:
        play.say(f"Nothing is changed on the sheets. {refusal.message}", to="gm")
        return
    if ready:
        roll.wave(play, result, success=success)
