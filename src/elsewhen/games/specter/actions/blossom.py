"""Blossom: the pulse that the Spark sends out when it is used."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Number, Option, Pick, Refusal, listing
from elsewhen.games.specter.actions.recovery import accepts_overflow
from elsewhen.games.specter.rules import recent, sinks
from elsewhen.games.specter.rules.lasting import lasting_until, warn_of_ending
from elsewhen.games.specter.rules.world import Play

MOST_TRADED = 3


def pulses(play: Play) -> dict[str, Option]:
    """The use of the Spark that the acting human can still Blossom on."""
    ending = listing(lasting_until(play, "harm-or-rest").values(), "and") if play.who else ""
    detail = ending and f"Taking Harm ends {ending}"
    return {
        key: Option(f"The Spark's last use{', in secret' * action.secret}", detail, secret=action.secret)
        for key, action in recent.current(play).items()
        if action.pulse
    }


def may_blossom(play: Play, pulse: str | None) -> bool:
    return pulse in pulses(play) and play.actor.drain > 0 and not play.actor.condition()


def offer_blossom(play: Play, pulse: str) -> None:
    """The Spark has been used. Both halves of the rule are follow-ups, so that nobody waits."""
    play.offer("Blossom: roll for what notices", Notice, None)
    if may_blossom(play, pulse):
        play.offer("Blossom: turn Drain into Harm", Blossom, play.who, {"pulse": pulse})


class Blossom(engine.Action):
    """Having just used the Spark, turn up to 3 Drain into Harm."""

    example = "--who Ilse --harm 2"

    harm: Annotated[int, Number("The Harm to take, and the Drain to remove", 1, MOST_TRADED)] = 1
    pulse: Annotated[str | None, Pick("The use of the Spark that it follows", pulses, folded=True)] = None

    def stale(self, play: Play) -> bool:
        return not may_blossom(play, self.pulse)

    def perform(self, play: Play) -> None:
        sinks.require_awake(play)
        human, pulse = play.actor, self.pulse or recent.latest(play)
        if pulse not in pulses(play):
            raise Refusal(f"{human.name} has no pulse to ride; Blossom once after a Spark verb, an ability or a Power.")
        if self.harm > human.drain:
            raise Refusal(f"{human.name} has {human.drain} Drain, not {self.harm}; trade no more than that.", "harm")
        warn_of_ending(play, "Taking Harm", "harm-or-rest")
        if accepts_overflow(play, harm=self.harm):
            play.world.moments[pulse].pulse = False
            play.say(f"{human.name} Blossoms.", "blossom")
            sinks.take(play, drain=-self.harm, harm=self.harm)


class Notice(engine.Action):
    """Roll for what notices a Blossom. Only the GM reads the answer."""

    role = "gm"
    example = "--dice 7"

    @classmethod
    def title(cls) -> str:
        return "Roll for what notices"

    def perform(self, play: Play) -> None:
        table = play.pack.tables.get("blossom")
        if table is None:
            raise Refusal("The pack has no [tables.blossom]; add one, or decide for yourself what notices.")
        play.say("The pulse goes out, and the GM rolls for what notices.", "blossom")
        play.say(f"{table.rows[play.chance.roll(len(table.rows), 'Blossom') - 1]} ({table.source})", to="gm")
