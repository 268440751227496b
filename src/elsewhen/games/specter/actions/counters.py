"""Boosts and Clutches as counters."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Many, Number, Refusal, Who
from elsewhen.games.specter.arrow import step_above
from elsewhen.games.specter.world import Play, Reached


def party(play: Play) -> dict[str, str]:
    return {who: human.name for who, human in play.party.items()}


def chosen(play: Play, named: tuple[str, ...]) -> list[Play]:
    """Those who are named, or else whoever is acting, or else all the party who are alive."""
    living = [who for who, human in play.party.items() if human.status != "dead"]
    if humans := dict.fromkeys(named or ([play.who] if play.who else living)):
        return [play.acting(who) for who in humans]
    raise Refusal("There is nobody in the party; add a character first.")


def spend(play: Play, boosts: int = 0, clutches: int = 0) -> None:
    """Take counters away, or below zero, give them. The GM may lend a roll more than a human holds."""
    human = play.actor
    before = {"Boosts": human.boosts, "Clutches": human.clutches}
    human.boosts, human.clutches = max(0, human.boosts - boosts), max(0, human.clutches - clutches)
    after = {"Boosts": human.boosts, "Clutches": human.clutches}
    if changes := [f"{name} {before[name]} → {after[name]}" for name in before if before[name] != after[name]]:
        play.say(f"{human.name}: {', '.join(changes)}.", to="all", about=play.who)


class Award(engine.Action):
    """Give Boosts and Clutches."""

    role = "gm"
    example = "--target Ilse --boost 1 --clutch 1"

    target: Annotated[tuple[str, ...], Many(Who("Who gets them; everyone if nobody is named", party))] = ()
    boost: Annotated[int, Number("Boosts ↑", 0, 10, label="Boosts")] = 0
    clutch: Annotated[int, Number("Clutches ↻", 0, 10, label="Clutches")] = 0

    def perform(self, play: Play) -> None:
        if not (self.boost or self.clutch):
            raise Refusal("There is nothing to award; give --boost or --clutch.", "boost")
        for each in chosen(play, self.target):
            spend(each, -self.boost, -self.clutch)


class Raise(engine.Action):
    """Spend a Boost to raise the success just rolled by one step, up to IV."""

    example = "--who Ilse"

    def perform(self, play: Play) -> None:
        human, reached = play.actor, play.world.reached.get(play.actor_id, Reached())
        if not (reached.success and reached.step):
            raise Refusal(f"{human.name}'s last action was no success; a Boost can only raise one that was.")
        above = step_above(reached.step)
        if above is None:
            raise Refusal(f"{human.name} is at step {reached.step} already, and a Boost goes no higher than IV.")
        if not (reached.boosts or human.boosts):
            raise Refusal(f"{human.name} has no Boost; the GM can award one.")
        play.verdict(f"↑ {human.name} raises step {reached.step} to {above}.", "good", "boost")
        if above in play.pack.steps:
            play.say(play.pack.steps[above].text, "arrow")
        reached.step = above
        if reached.boosts:
            reached.boosts -= 1
        else:
            spend(play, boosts=1)
        if (further := step_above(above)) and (reached.boosts or human.boosts):
            play.offer(f"↑ Raise it to step {further}", Raise, play.who)
