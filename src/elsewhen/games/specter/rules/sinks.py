"""Harm and Drain: taking them, overflowing, and waking afterwards."""

from typing import Literal, TypeAlias

from elsewhen.engine import Refusal
from elsewhen.games.specter.rules.character import Character
from elsewhen.games.specter.rules.lasting import end_effects
from elsewhen.games.specter.rules.rulings import Rulings
from elsewhen.games.specter.rules.world import HOUR, Period, Play, duration, is_human

Sink: TypeAlias = Literal["drain", "harm"]

SINKS: tuple[Sink, ...] = ("drain", "harm")
"""When both overflow at once, they are settled in this order, which is the kinder."""


def level(human: Character, sink: Sink) -> int:
    return human.drain if sink == "drain" else human.harm


def holds(human: Character, sink: Sink, rulings: Rulings) -> int:
    """The most that a Sink takes without overflowing. The `overflow` ruling does not apply to opponents."""
    if rulings.overflow == "ten" and not human.threat:
        return 10
    return human.drain_dots if sink == "drain" else human.harm_dots


def overflowing(human: Character, rulings: Rulings, drain: int = 0, harm: int = 0) -> Sink | None:
    """The Sink that has passed its dots, or would with this much more."""
    more = {"drain": drain, "harm": harm}
    return next((sink for sink in SINKS if level(human, sink) + more[sink] > holds(human, sink, rulings)), None)


def require_awake(play: Play) -> None:
    """Refuse a GM's script, which cannot be asked whether it means it. The table asks a GM, and refuses a player."""
    if (condition := play.began.actor.condition()) and play.gm and not play.warnings:
        waiting = "move the clock until they wake, or " if play.actor_id in play.world.sleeps else ""
        raise Refusal(f"{play.actor.name} is {condition}; {waiting}revive them.")


def overflow_warning(play: Play, drain: int = 0, harm: int = 0) -> str:
    """What to tell a human whom this much more would knock out, or nothing."""
    sink = overflowing(play.actor, play.rulings, drain, harm)
    if sink is None or play.actor.condition():
        return ""
    after, most = level(play.actor, sink) + (drain if sink == "drain" else harm), holds(play.actor, sink, play.rulings)
    return f"{sink.title()} would overflow, at {after} of {most}, and leave {play.actor.name} unconscious."


def change(play: Play, sink: Sink, by: int) -> None:
    """Move one Sink and say so. Taking Harm ends what lasts until Harm."""
    human, before = play.actor, level(play.actor, sink)
    after = max(0, before + by)
    if after != before:
        setattr(human, sink, after)
        most = holds(human, sink, play.rulings)
        play.say(f"{human.name}: {sink.title()} {before} → {after} of {most}.", "sinks", about=play.who)
    if sink == "harm" and by > 0:
        end_effects(play, "harm-or-rest")


def take(play: Play, drain: int = 0, harm: int = 0) -> None:
    """Add to the Sinks, or with a number below zero, remove."""
    change(play, "drain", drain)
    change(play, "harm", harm)
    settle(play, play.state.clock)


def settle(play: Play, now: int) -> None:
    """Someone awake whose Sink has overflowed falls unconscious. An opponent stays down."""
    human = play.actor
    sink = overflowing(human, play.rulings)
    if sink is None or human.status != "awake":
        return
    human.status = "drained" if sink == "drain" else "harmed"
    if not is_human(play):
        play.verdict(f"{human.name} goes down.", "good", "overflow", to="all")
        return
    minutes = HOUR * (play.chance.roll(6, "Hours") if sink == "drain" else 1)
    play.world.sleeps[play.actor_id] = Period(start=now, end=now + minutes)
    play.verdict(f"{human.name}'s {sink.title()} overflows.", "bad", "overflow")
    play.say(f"{human.name} is unconscious for {duration(minutes)}.", "overflow")


def wake(play: Play, now: int) -> None:
    """The Sink that overflowed empties, and spills into the other."""
    human, sleep = play.actor, play.world.sleeps.pop(play.actor_id)
    drained, human.status = human.status == "drained", "awake"
    play.say(f"{human.name} comes round after {duration(now - sleep.start)}.", "overflow")
    if drained:
        change(play, "drain", -human.drain)
        change(play, "harm", (now - sleep.start) // HOUR)
    else:
        change(play, "harm", -human.harm)
        change(play, "drain", play.chance.roll(8, "Drain"))
        if overflowing(human, play.rulings):
            human.status = "bottomed-out"
            play.verdict(f"{human.name} Bottoms Out. Only Specter can bring them back.", "bad", "overflow")
    settle(play, now)
