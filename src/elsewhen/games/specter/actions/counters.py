"""Boosts and Clutches as counters."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Give, Many, Number, Option, Pick, Refusal, Who
from elsewhen.games.specter.actions.parameters import party
from elsewhen.games.specter.actions.recovery import Hurt
from elsewhen.games.specter.rules import recent
from elsewhen.games.specter.rules.arrow import Step, step_above
from elsewhen.games.specter.rules.lasting import spend
from elsewhen.games.specter.rules.world import Play, Reached, audience


def chosen(play: Play, named: tuple[str, ...]) -> list[Play]:
    """Those who are named, or else all the party who are alive."""
    living = [who for who, human in play.party.items() if human.status != "dead"]
    if humans := dict.fromkeys(named or living):
        return [play.acting(who) for who in humans]
    raise Refusal("There is nobody in the party; add a character first.")


class Award(engine.Action):
    """Give Boosts and Clutches."""

    role = "gm"
    example = "--target Ilse --boost 1 --clutch 1"

    target: Annotated[tuple[str, ...], Many(Who("Who gets them; everyone if nobody is named", party), label="For")] = ()
    boost: Annotated[int, Number("Each ↑ makes a die one size larger", 0, 10, label="Boosts")] = 0
    clutch: Annotated[int, Number("Each ↻ buys another die after a roll", 0, 10, label="Clutches")] = 0

    def perform(self, play: Play) -> None:
        if not (self.boost or self.clutch):
            raise Refusal("There is nothing to award.", "boost", Give(("boost", "clutch")))
        for each in chosen(play, self.target):
            spend(each, -self.boost, -self.clutch)


def successes(play: Play) -> dict[str, Option]:
    """The success that the acting human can still raise. Its id holds its step, so a button raises it only once."""
    return {
        _success_id(key, action.reached): Option(
            f"The {'secret ' * action.secret}success at step {action.reached.step}",
            f"Rolled on a {action.reached.die}",
            secret=action.secret,
        )
        for key, action in recent.current(play, rolls=True).items()
        if action.reached and action.reached.success
    }


def _success_id(key: str, reached: Reached) -> str:
    return f"{key}/{reached.step}"


def raising(play: Play, key: str) -> tuple[Step, dict[str, str]] | None:
    """If a roll can be raised with a Boost in hand: the step that it would reach, and the values that name it."""
    action = recent.current(play, rolls=True).get(key)
    reached = action.reached if action else None
    if reached and reached.success and reached.step and (reached.boosts or play.actor.boosts):
        above = step_above(reached.step)
        return (above, {"success": _success_id(key, reached)}) if above else None
    return None


def offer_raise(play: Play, key: str) -> None:
    if raised := raising(play, key):
        play.offer(f"↑ Raise it to step {raised[0]}", Raise, play.who, raised[1])


class Raise(engine.Action):
    """Spend a Boost to raise the success just rolled by one step, up to IV."""

    example = "--who Ilse"

    success: Annotated[str | None, Pick("The success to raise", successes)] = None

    def _key(self, play: Play) -> str:
        return self.success.partition("/")[0] if self.success else recent.latest(play, rolls=True)

    def stale(self, play: Play) -> bool:
        return self.success not in successes(play) or not raising(play, self._key(play)) or bool(play.actor.condition())

    def perform(self, play: Play) -> None:
        human, key = play.actor, self._key(play)
        action = play.world.moments.get(key)
        if not (action and (reached := action.reached) and reached.success and reached.step):
            raise Refusal(
                f"{human.name}'s last action this evening was no success; a Boost can only raise one that was."
            )
        above = step_above(reached.step)
        if above is None:
            raise Refusal(f"{human.name} is at step {reached.step} already, and a Boost goes no higher than IV.")
        if not (reached.boosts or human.boosts):
            raise Refusal(f"{human.name} has no Boost; the GM can award one.")
        to = audience(play, action.secret)
        play.verdict(f"↑ {human.name} raises step {reached.step} to {above}.", "good", "boost", to=to)
        if achieved := play.pack.achieved(above):
            play.say(achieved, "arrow", to=to)
        reached.step = above
        if reached.boosts:
            reached.boosts -= 1
        else:
            spend(play, boosts=1)
        if reached.struck and reached.struck in play.on_stage:
            blow = {"target": reached.struck, "harm": "1"}
            play.offer(f"1 more Harm to {play[reached.struck].name}", Hurt, None, blow)
        if to == "table":
            offer_raise(play, key)
