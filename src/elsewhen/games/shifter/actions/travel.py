"""Travel between variants, and host bodies."""

from typing import Annotated

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Findings, Flag, Give, Given, Many, Option, Pick, Refusal, Text, Who, listing, quote
from elsewhen.games.shifter.actions.parameters import JOURNEY_DIFFICULTY, SHIFTING_MODIFIER, located, variants
from elsewhen.games.shifter.actions.studies import team_odds
from elsewhen.games.shifter.rules import tasks, team
from elsewhen.games.shifter.rules.matrix import NEXUS
from elsewhen.games.shifter.rules.stakes import stakes_in_turn, stakes_of
from elsewhen.games.shifter.rules.team import existing, must_exist, names
from elsewhen.games.shifter.rules.tree import TRANSIT
from elsewhen.games.shifter.rules.world import Play, Terms
from elsewhen.report import percent

HOSTS = "hosts"
TRAVELLERS = Many(Who("Who goes, if not the whole team", located), label="Travellers", folded=True)


def _destinations(play: Play) -> dict[str, Option]:
    def remark(key: str) -> str:
        if key == play.world.at:
            return ", the team is here"
        if key == NEXUS:
            return ", home, for free"
        return ", forward in time" * (play.world.variants[key].year > play.world.here.year)

    return {key: replace(option, detail=option.detail + remark(key)) for key, option in variants(play).items()}


class Travel(engine.Foreseeable):
    """Move the team sideways or back in time, with a Shifting Task for each traveller. Going home is free.

    Those who do not go stay where they are, and a journey to the team's own variant has them rejoin it.
    """

    example = '"Long Carthage" --difficulty 2'
    role = "gm"

    variant: Annotated[str, Pick("Where to", _destinations, positional=True)]
    difficulty: Annotated[int, JOURNEY_DIFFICULTY] = 0
    modifier: Annotated[int, SHIFTING_MODIFIER] = 0
    traveller: Annotated[tuple[str, ...], TRAVELLERS] = ()
    forward: Annotated[bool, Flag("Overrule the ban on going forward in time", folded=True)] = False

    def perform(self, play: Play) -> None:
        there, travellers = play.world.variants[self.variant], self._travellers(play)
        if self.variant == NEXUS:
            team.go_home(play, travellers)
            return
        heading, transits = self._journey(play, travellers)
        staying = [who for who in team.away(play) if who not in (*travellers, *team.in_variant(play, self.variant))]
        if staying and not self.traveller:
            play.warn(f"The team is split, so this moves {names(play, travellers)}, and not {names(play, staying)}.")
        if not self._accepts_risk(play, transits):
            return
        play.say(heading)
        losses = {who: _transit(play.acting(who), terms) for who, terms in transits.items()}
        there.known |= not play.secret
        arrived = [who for who in travellers if not play[who].deleted]
        if not arrived:
            play.verdict("Nobody arrives.", "bad", "travel")
            return
        team.move(play, arrived, self.variant)
        play.verdict(f"Now in {there.name}: {names(play, arrived)}.", "good", "travel")
        if there.notes:
            play.say(there.notes)
        for who in arrived:
            tasks.remember(play.acting(who), transits[who], losses[who])
        if not play.secret:
            offer_hosts(play, arrived)

    def study(self, play: Play) -> Findings:
        travellers = self._travellers(play)
        if self.variant == NEXUS:
            return team_odds(play, {}, "Going home is free.")
        heading, transits = self._journey(play, travellers)
        return team_odds(play, transits, heading)

    def _journey(self, play: Play, travellers: list[str]) -> tuple[str, dict[str, Terms]]:
        """Where it leads, in words, and each traveller's Task."""
        there = play.world.variants[self.variant]
        if there.destroyed:
            raise Refusal(f"{quote(there.name)} has been destroyed; pick another variant, or strengthen it.", "variant")
        leave = ", forward in time by leave of the GM" * self._goes_forward(play, travellers)
        transits = {
            who: tasks.shifting_terms(play.acting(who), TRANSIT, self.difficulty, self.modifier) for who in travellers
        }
        return f"To {there.name}, {there.date}{leave}.", transits

    def _travellers(self, play: Play) -> list[str]:
        world = play.world
        if not existing(play):
            raise Refusal("There is nobody to travel; add a character first.", "traveller")
        everyone = [*existing(play)] if self.variant in (NEXUS, world.at) else team.in_variant(play, world.at)
        asked = dict.fromkeys(self.traveller or everyone or existing(play))
        if travellers := [who for who in asked if world.whereabouts.of(who) != self.variant]:
            return travellers
        subject = team.are(play, asked) if self.traveller else "The team is"
        raise Refusal(
            f"{subject} in {quote(world.variants[self.variant].name)} already; pick another variant.", "variant"
        )

    def _goes_forward(self, play: Play, travellers: list[str]) -> bool:
        world, there = play.world, play.world.variants[self.variant]
        earliest = min((world.variants[world.whereabouts.of(who)] for who in travellers), key=lambda each: each.year)
        if there.year > earliest.year and not self.forward:
            raise Refusal(
                f"{quote(there.name)} ({there.date}) lies forward of {earliest.name} ({earliest.date}), and travel "
                "goes only sideways or back.",
                "variant",
                "go home first",
                Give("forward", to="overrule this"),
            )
        return there.year > earliest.year

    def _accepts_risk(self, play: Play, transits: dict[str, Terms]) -> bool:
        chances = {who: float(stakes.deletion) for who, stakes in stakes_in_turn(play, transits).items()}
        endangered = listing((f"{play[who].name} ({percent(p)})" for who, p in chances.items() if p), "and")
        if not endangered or play.confirm(f"This move could delete {endangered}. Go?", "Shift", owner="gm"):
            return True
        play.say(f"Not confirmed, so nobody moves. It could delete {endangered}.", "travel", to="gm")
        return False


def _transit(play: Play, terms: Terms) -> int:
    """Draw and settle one traveller's Shifting Task, and return what it cost."""
    unscathed = float(stakes_of(play, terms).unscathed)
    play.say(f"{play.actor.name} shifts. Chance of losing nothing: {percent(unscathed)}")
    result = tasks.shifting_in_turn(play, terms)(play.chance)
    tasks.announce(play, terms, result)
    tasks.judge_shifting(play, result, in_passing=True)
    team.set_stability(play, result.stability)
    return result.loss


class Home(engine.Action):
    """Bring the team home to Nexus, which is free."""

    role = "gm"

    traveller: Annotated[tuple[str, ...], TRAVELLERS] = ()

    def perform(self, play: Play) -> None:
        Travel(variant=NEXUS, traveller=self.traveller).perform(play)


def offer_hosts(play: Play, arrived: list[str]) -> None:
    for who in arrived:
        if team.can_have_host(play.acting(who)):
            play.offer(f"A host body for {play[who].name}", Host, who, {"variant": play.world.announced.of(who)})


def _own_variant(play: Play) -> dict[str, str]:
    place = play.world.announced.of(play.who or "")
    return {place: play.world.variants[place].name}


class Host(engine.Action):
    """Say whose body you are borrowing, or take whoever is nearest."""

    example = '"A bishop with gout" --who Pim'
    button = "Take a host body"

    body: Annotated[str, Text("Who they are; with nothing given, one is rolled for you", positional=True)] = ""
    variant: Annotated[str | None, Pick("The variant that you are in", _own_variant, folded=True)] = None

    @classmethod
    def narrow(cls, given: Given, play: Play) -> dict[str, list[str]]:
        """The variant only ties a button to its journey."""
        return {"variant": []}

    def stale(self, play: Play) -> bool:
        return play.who in play.world.hosts or not team.can_have_host(play)

    def perform(self, play: Play) -> None:
        must_exist(play)
        if not team.can_have_host(play):
            raise Refusal(f"{play.actor.name} is not out with the team, so needs no host.")
        body = play.world.hosts[play.actor_id] = self.body or self._nearest(play)
        play.say(f"{play.actor.name}'s host: {body}", "travel")

    def _nearest(self, play: Play) -> str:
        if HOSTS not in play.pack.tables:
            raise Refusal("This pack has no table of hosts; describe the body.", "body")
        bodies = play.pack.tables[HOSTS].rows
        free = [body for body in bodies if body not in play.world.hosts.values()] or bodies
        return free[play.chance.roll(len(free), "Host") - 1]
