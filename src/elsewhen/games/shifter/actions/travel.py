"""The team in the field: travel, host bodies and the telepathic link."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Give, Many, Option, Pick, Refusal, Text, Who, listing, quote
from elsewhen.games.shifter.actions.parameters import SHIFTING_MODIFIER
from elsewhen.games.shifter.rules import tasks
from elsewhen.games.shifter.rules.stakes import stakes_of
from elsewhen.games.shifter.rules.team import arrive, end_link, existing, go_home, link_holder, must_exist, names, team
from elsewhen.games.shifter.rules.tree import TRANSIT
from elsewhen.games.shifter.rules.world import NEXUS, Play, Terms
from elsewhen.report import Speech, percent

HOSTS = "hosts"


def _lies_forward(play: Play, variant: str) -> bool:
    return play.world.variants[variant].year > play.world.here.year


def _destinations(play: Play) -> dict[str, Option]:
    def remark(key: str) -> list[str]:
        if key == play.world.at:
            return ["the team is here"]
        return ["home, for free"] if key == NEXUS else ["forward in time"] * _lies_forward(play, key)

    variants = play.world.variants.items()
    return {key: Option(variant.name, ", ".join([*variant.traits, *remark(key)])) for key, variant in variants}


class Travel(engine.Action):
    """Move the team sideways or back in time, with a Shifting Task for each traveller. Going home is free.

    For each traveller's odds beforehand, use risk with the same modifier.
    """

    example = '"Long Carthage" --modifier -2'
    role = "gm"

    variant: Annotated[str, Pick("Where to", _destinations, positional=True)]
    modifier: Annotated[int, SHIFTING_MODIFIER] = 0
    traveller: Annotated[tuple[str, ...], Many(Who("Who goes, if not the whole team", existing), folded=True)] = ()
    forward: Annotated[bool, Flag("Overrule the ban on going forward in time", folded=True)] = False

    def perform(self, play: Play) -> None:
        world, there = play.world, play.world.variants[self.variant]
        if self.variant == world.at:
            raise Refusal(f"The team is in {quote(there.name)} already; pick another variant.", "variant")
        if self.variant == NEXUS:
            go_home(play)
            return
        transits = {
            who: tasks.shifting_terms(play.acting(who), TRANSIT, self.modifier) for who in self._travellers(play)
        }
        if not self._accepts_risk(play, transits):
            return
        leave = ", forward in time by leave of the GM" * _lies_forward(play, self.variant)
        play.say(f"To {there.name}, {there.date}{leave}.")
        results = {}
        for who, terms in transits.items():
            unscathed = percent(stakes_of(play.acting(who), terms).unscathed)
            play.say(f"{play[who].name} shifts. Chance of losing nothing: {unscathed}")
            results[who] = tasks.stake_stability(play.acting(who), terms, in_passing=True)
        there.known = True
        arrived = [who for who in transits if not play[who].deleted]
        if not arrived:
            play.verdict("Nobody arrives.", "bad", "travel")
            return
        arrive(play, self.variant)
        world.left_behind = [who for who in existing(play) if who not in arrived]
        play.verdict(f"Now in {there.name}: {names(play, arrived)}.", "good", "travel")
        if there.notes:
            play.say(there.notes)
        for who in arrived:
            tasks.remember(play.acting(who), transits[who], results[who])
            play.offer(f"A host body for {play[who].name}", Host, who)

    def _travellers(self, play: Play) -> list[str]:
        here, there = play.world.here, play.world.variants[self.variant]
        if there.destroyed:
            raise Refusal(f"{quote(there.name)} has been destroyed; pick another variant, or strengthen it.", "variant")
        if _lies_forward(play, self.variant) and not self.forward:
            raise Refusal(
                f"{quote(there.name)} ({there.date}) lies forward of {here.name} ({here.date}), and travel goes only "
                "sideways or back.",
                "variant",
                "go home first",
                Give("forward", to="overrule this"),
            )
        travellers = [*dict.fromkeys(self.traveller or team(play))]
        if not travellers:
            raise Refusal("There is nobody to travel; add a character first.", "traveller")
        return travellers

    def _accepts_risk(self, play: Play, transits: dict[str, Terms]) -> bool:
        chances = {who: stakes_of(play.acting(who), terms).deletion for who, terms in transits.items()}
        endangered = listing((f"{play[who].name} ({percent(p)})" for who, p in chances.items() if p), "and")
        if not endangered or play.confirm(f"This move could delete {endangered}. Go?", "Shift", owner="gm"):
            return True
        play.say(f"Not confirmed, so nobody moves. It could delete {endangered}.", "travel", to="gm")
        return False


class Home(engine.Action):
    """Bring the team home to Nexus, which is free."""

    role = "gm"

    def perform(self, play: Play) -> None:
        Travel(variant=NEXUS).perform(play)


class Host(engine.Action):
    """Say whose body you are borrowing, or take whoever is nearest."""

    example = '"A bishop with gout" --who Pim'

    body: Annotated[str, Text("The host; leave it out to roll for one", positional=True)] = ""

    def perform(self, play: Play) -> None:
        must_exist(play)
        if play.world.at == NEXUS or play.who not in team(play):
            raise Refusal(f"{play.actor.name} is not out with the team, so needs no host.")
        body = play.world.hosts[play.actor_id] = self.body or self._nearest(play)
        play.say(f"{play.actor.name}'s host: {body}", "travel")

    def _nearest(self, play: Play) -> str:
        if HOSTS not in play.pack.tables:
            raise Refusal("This pack has no table of hosts; describe the body.", "body")
        bodies = play.pack.tables[HOSTS].rows
        free = [body for body in bodies if body not in play.world.hosts.values()] or bodies
        return free[play.chance.roll(len(free), "Host") - 1]


class Think(engine.Action):
    """Say something to the team in silence, over the telepathic link."""

    example = '"The bishop is one of theirs." --who Pim'

    words: Annotated[str, Text("What you think at them", long=True, positional=True)]

    def perform(self, play: Play) -> None:
        must_exist(play)
        if not link_holder(play) or play.who not in team(play):
            raise Refusal(f"{play.actor.name} is in no telepathic link; one of the team must link first.")
        play.say("Over the link:", "link")
        play.chance.parts.append(Speech(self.words))


class Unlink(engine.Action):
    """Drop the telepathic link."""

    example = "--who Pim"
    role = "anyone"

    def perform(self, play: Play) -> None:
        holder = link_holder(play)
        if holder is None:
            raise Refusal("There is no telepathic link to drop.")
        if not play.gm and play.who != holder:
            raise Refusal(f"{play[holder].name} holds the link; ask them or the GM to drop it.")
        end_link(play)
