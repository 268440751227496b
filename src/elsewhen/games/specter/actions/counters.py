"""Boosts and Clutches as counters."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Give, Many, Number, Refusal, Who
from elsewhen.games.specter.actions.parameters import party
from elsewhen.games.specter.actions.recovery import Hurt
from elsewhen.games.specter.rules.arrow import Step, step_above
from elsewhen.games.specter.rules.lasting import spend
from elsewhen.games.specter.rules.world import Play, Reached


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

    target: Annotated[tuple[str, ...], Many(Who("Who gets them; everyone if nobody is named", party))] = ()
    boost: Annotated[int, Number("Boosts ↑", 0, 10, label="Boosts")] = 0
    clutch: Annotated[int, Number("Clutches ↻", 0, 10, label="Clutches")] = 0

    def perform(self, play: Play) -> None:
        if not (self.boost or self.clutch):
            raise Refusal("There is nothing to award.", "boost", Give(("boost", "clutch")))
        for each in chosen(play, self.target):
            spend(each, -self.boost, -self.clutch)


class Raise(engine.Action):
    """Spend a Boost to raise the success just rolled by one step, up to IV."""

    example = "--who Ilse"

    def perform(self, play: Play) -> None:
        human, reached = play.actor, play.world.reached(play.actor_id) or Reached()
        if not (reached.success and reached.step):
            raise Refusal(f"{human.name}'s last action was no success; a Boost can only raise one that was.")
        above = step_above(reached.step)
        if above is None:
            raise Refusal(f"{human.name} is at step {reached.step} already, and a Boost goes no higher than IV.")
        if not (reached.boosts or human.boosts):
            raise Refusal(f"{human.name} has no Boost; the GM can award one.")
        play.verdict(f"↑ {human.name} raises step {reached.step} to {above}.", "good", "boost")
        if achieved := play.pack.achieved(above):
            play.say(achieved, "arrow")
        reached.step = above
        if reached.boosts:
            reached.boosts -= 1
        else:
            spend(play, boosts=1)
        if reached.struck and reached.struck in play.on_stage:
            play.offer(
                f"1 more Harm to {play[reached.struck].name}", Hurt, None, {"target": reached.struck, "harm": "1"}
            )
        offer_raise(play)


def raisable(play: Play) -> Step | None:
    """The step to which a human has a Boost to raise their last action."""
    reached = play.world.reached(play.actor_id)
    if reached and reached.success and reached.step and (reached.boosts or play.actor.boosts):
        return step_above(reached.step)
    return None


def offer_raise(play: Play) -> None:
    if step := raisable(play):
        play.offer(f"↑ Raise it to step {step}", Raise, play.who)
