"""Filling and emptying the Sinks: hurt, Rest, and coming back."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Give, Number, Refusal, Who
from elsewhen.games.specter.actions.evening import time_passes
from elsewhen.games.specter.rules import sinks
from elsewhen.games.specter.rules.lasting import end_effects, warn_of_ending
from elsewhen.games.specter.rules.recent import remember
from elsewhen.games.specter.rules.world import HOUR, Period, Play, duration, require_human

BETWEEN_RESTS = 12 * HOUR


def accepts_overflow(play: Play, drain: int = 0, harm: int = 0) -> bool:
    """Ask before a human knocks themselves out by their own choice."""
    warning = sinks.overflow_warning(play, drain, harm)
    if not warning or play.confirm(f"{warning} Go ahead?"):
        return True
    play.say(f"{warning} They hold back.", "overflow")
    return False


def wait_for_rest(play: Play) -> int:
    """The minutes until a human can Rest again."""
    last = play.world.rests.get(play.actor_id)
    return max(0, last.end + BETWEEN_RESTS - play.state.clock) if last else 0


class Hurt(engine.Action):
    """Deal Harm or Drain, or with a number below zero, take some away. Overflow follows by itself."""

    role = "gm"
    example = "--target Ilse --harm 2"

    target: Annotated[str, Who("Who suffers it")]
    harm: Annotated[int, Number("What the body suffers", -100, 100)] = 0
    drain: Annotated[int, Number("What the Spark spends", -100, 100)] = 0

    def stale(self, play: Play) -> bool:
        """There is no point in another blow to an opponent who is down, or to the dead."""
        return play.condition(self.target) in ("down", "dead")

    def perform(self, play: Play) -> None:
        play = play.acting(self.target)
        if not (self.harm or self.drain):
            raise Refusal("There is nothing to deal.", "harm", Give(("harm", "drain")))
        amounts = (("Harm", self.harm), ("Drain", self.drain))
        dealt = " and ".join(f"{'takes' if n > 0 else 'sheds'} {abs(n)} {sink}" for sink, n in amounts if n)
        play.say(f"{play.actor.name} {dealt}.", "sinks", to="all")
        sinks.take(play, self.drain, self.harm)


class Rest(engine.Action):
    """Rest for 1d8 × 5 minutes and remove 1 Harm, once in 12 hours. Rests taken in a row are taken together."""

    example = "--who Ilse"
    gm_dice = ("Drain", "Hours")  # Thrown for others who wake or fall while the clock moves.

    anyway: Annotated[bool, Flag("Allow it within 12 hours of the last", gm=True, folded=True)] = False

    def perform(self, play: Play) -> None:
        require_human(play)
        sinks.require_awake(play)
        name, now = play.actor.name, play.state.clock
        if (wait := wait_for_rest(play)) and not self.anyway:
            overrule = Give("anyway", to="allow it now") if play.gm else "ask the GM to allow it now"
            raise Refusal(f"{name} can Rest again in {duration(wait)}.", None, "move the clock", overrule)
        warn_of_ending(play, "Resting", "rest", "harm-or-rest")
        minutes = 5 * play.chance.roll(8, "Rest")
        others = (rest for who, rest in play.world.rests.items() if who != play.who and not wait)
        start = next((rest.start for rest in others if rest.end == now), now)
        play.world.rests[play.actor_id] = Period(start=start, end=start + minutes)
        play.say(f"{name} Rests for {minutes} minutes{', with the others' * (start < now)}.", "rest")
        sinks.change(play, "harm", -1)
        end_effects(play, "rest", "harm-or-rest")
        remember(play)
        if (more := start + minutes - now) > 0:
            play.state.clock += more
            time_passes(play, more)


class Revive(engine.Action):
    """Wake someone early, with what their overflow costs. For the Bottomed Out, Specter empties both Sinks."""

    role = "gm"
    example = "--target Ilse"

    target: Annotated[str, Who("Who comes back")]

    def perform(self, play: Play) -> None:
        play = play.acting(self.target)
        human = play.actor
        if human.status == "awake":
            raise Refusal(f"{human.name} is awake; only the unconscious, the Bottomed Out and the dead can be revived.")
        if sleep := play.world.sleeps.get(play.actor_id):
            sinks.wake(play, min(sleep.end, play.state.clock))
            return
        by_specter = human.status in ("bottomed-out", "dead")
        play.verdict(f"Specter brings {human.name} back." if by_specter else f"{human.name} is up.", "good", to="all")
        human.status = "awake"
        sinks.take(play, -human.drain, -human.harm)
