"""The Shifters in play: who is on the team, what their Specialities cover, and their Stability."""

from elsewhen.engine import Refusal, listing
from elsewhen.games.shifter.rules.character import FULL_STABILITY
from elsewhen.games.shifter.rules.tree import SHIFTING
from elsewhen.games.shifter.rules.world import NEXUS, Play
from elsewhen.report import Audience


def existing(play: Play) -> dict[str, str]:
    """The names of the party's Shifters who have not been deleted, by id."""
    return {who: shifter.name for who, shifter in play.party.items() if not shifter.deleted}


def outing(play: Play) -> list[str]:
    """Those who went on the latest outing, or are still on it."""
    return [who for who in existing(play) if who not in play.world.left_behind]


def team(play: Play) -> list[str]:
    return [*existing(play)] if play.world.at == NEXUS else outing(play)


def names(play: Play, shifters: list[str]) -> str:
    return listing((play[who].name for who in shifters), "and")


def must_exist(play: Play) -> None:
    if play.actor.deleted:
        raise Refusal(f"{play.actor.name} has been deleted; the GM can undo that, or set their Stability.", "who")


def link_holder(play: Play) -> str | None:
    return play.world.link if play.world.link in existing(play) else None


def awaits_approval(play: Play) -> bool:
    """Whether the actor has a custom Speciality that the GM has not agreed to as it stands."""
    custom = bool(play.actor.subfamilies) and play.who in play.party
    return custom and play.world.approved.get(play.actor_id) != play.actor.covered(play.pack)


def covered(play: Play) -> set[str]:
    """Where the actor's Speciality counts. Until a custom one is approved, that is Shifting at most."""
    nodes = set(play.actor.covered(play.pack))
    return nodes & {SHIFTING} if awaits_approval(play) else nodes


def covers(play: Play, skill: str | None) -> bool:
    return not covered(play).isdisjoint(play.pack.tree.lineage(skill))


def shifting_skill(play: Play, skill: str) -> str:
    """A Shifting skill that the rules call for, or the whole family where a pack's tree lacks it."""
    return skill if skill in play.pack.skills else SHIFTING


def set_stability(play: Play, stability: int) -> None:
    """Change the actor's Stability within its bounds, and say so. At 0 they are deleted."""
    shifter, before = play.actor, play.actor.stability
    shifter.stability = min(max(stability, 0), FULL_STABILITY)
    if shifter.stability == before:
        return
    to: Audience = "gm" if play.veiled(play.actor_id) else "table"
    play.say(f"{shifter.name}: Stability {before} → {shifter.stability}.", "stability", to=to)
    if shifter.deleted:
        to = "all" if play.state.on_stage(play.actor_id) else "gm"
        play.say(f"{shifter.name} is deleted, and never was.", "stability", to=to)
        drop_effects(play, play.actor_id)


def drop_effects(play: Play, who: str) -> None:
    """End the host, Focus and link of a Shifter who is no longer there."""
    play.world.hosts.pop(who, None)
    play.world.focus.pop(who, None)
    if play.world.link == who:
        end_link(play)


def end_link(play: Play) -> None:
    if play.world.link:
        play.world.link = None
        play.say("The telepathic link ends.", "link", to="all")


def arrive(play: Play, variant: str) -> None:
    """Move the team. Its link and its hosts stay behind."""
    end_link(play)
    play.world.at = variant
    play.world.here.known = True
    play.world.hosts.clear()


def go_home(play: Play) -> None:
    arrive(play, NEXUS)
    play.say(f"The team is back at {play.world.here.name}, in its own bodies.", "travel")
