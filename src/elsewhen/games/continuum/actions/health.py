"""Damage by hand, soaking, and taking time to heal."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Number, Pick, Refusal, Who
from elsewhen.games.continuum.rules import mechanics, wounds
from elsewhen.games.continuum.rules.mechanics import MOST_SOAKED
from elsewhen.games.continuum.rules.world import Play, Wound, side_of


def strike(play: Play, who: str, kind: Wound, points: int) -> None:
    """Deal damage at once, and leave the one hit a way to soak it."""
    key = wounds.suffer(play, who, kind, points)
    hit = side_of(play, who).hits.get(key)
    if hit and (most := wounds.can_soak(play, hit)):
        play.offer(f"{play[who].name} can soak up to {most} with experience", Soak, who, {"hit": key})


def _hits(play: Play) -> dict[str, str]:
    hits = wounds.open_hits(play, play.who) if play.who else {}
    return {key: f"{hit.points} {hit.kind.title()}" for key, hit in hits.items()}


class Soak(engine.Action):
    """Spend experience to shrug off damage that was just taken, point for point and 6 at most in a battle."""

    example = "--who Odile --points 3"
    while_down = True

    points: Annotated[int | None, Number("How much, if not all that can be", 1, MOST_SOAKED)] = None
    hit: Annotated[str | None, Pick("Which hit, if not the latest", _hits)] = None

    def stale(self, play: Play) -> bool:
        hit = play.world.party.hits.get(self.hit or "") or play.world.opponents.hits.get(self.hit or "")
        return not (hit and wounds.can_soak(play, hit))

    def perform(self, play: Play) -> None:
        who, sheet, side = play.actor_id, play.actor, side_of(play, play.actor_id)
        hits, soaked = wounds.open_hits(play, who), side.soaked.get(who, 0)
        key = self.hit or next(iter(hits), "")
        if not sheet.experience:
            raise Refusal(f"{sheet.name} has no experience to soak damage with.")
        if soaked >= MOST_SOAKED:
            raise Refusal(f"{sheet.name} has soaked {MOST_SOAKED} in this battle, which is the most.")
        if key not in hits or not (most := wounds.can_soak(play, hits[key])):
            raise Refusal(f"{sheet.name} has no fresh hit to soak; what a spell costs cannot be soaked.")
        if (points := self.points or most) > most:
            raise Refusal(f"{sheet.name} cannot soak {points} of that hit; give {most} at most.", "points")
        play.say(f"{sheet.name} soaks {points}.", "soaking", to="all")
        play.say(f"Experience {sheet.experience} → {sheet.experience - points}.", about=who)
        sheet.experience -= points
        side.soaked[who] = soaked + points
        wounds.change_damage(play, who, hits[key].kind, -points)
        hits[key].points -= points
        if not hits[key].points:
            del side.hits[key]


class _ByHand(engine.Action):
    role = "gm"

    target: Annotated[str, Who("Whose damage changes")]
    points: Annotated[int, Number("By how much", 1)]
    kind: Annotated[Wound, Pick("The kind of damage")] = "hard"


class Hurt(_ByHand):
    """Deal damage that no attack was rolled for: a fall, a fire, a round in the sun."""

    example = "--target Bill --points 4 --kind soft"

    def perform(self, play: Play) -> None:
        play.say(f"{play[self.target].name} takes {self.points} {self.kind.title()}.", "damage", to="all")
        strike(play, self.target, self.kind, self.points)


class Heal(_ByHand):
    """Take damage away at once, as a surgeon or a spell might."""

    example = "--target Bill --points 4"

    def perform(self, play: Play) -> None:
        if not getattr(play[self.target].damage, self.kind):
            raise Refusal(f"{play[self.target].name} has no {self.kind.title()} damage; give another kind.", "kind")
        wounds.change_damage(play, self.target, self.kind, -self.points)


class Pace(engine.Action):
    """Say how the days are being spent, which decides how much heals on each. It holds until changed."""

    example = "exertion --who Bill"
    while_down = True

    pace: Annotated[mechanics.DailyPace, Pick("How hard they are pushing themselves", positional=True)]

    @classmethod
    def title(cls) -> str:
        return "Change pace"

    def perform(self, play: Play) -> None:
        side_of(play, play.actor_id).pace[play.actor_id] = self.pace
        doing = {"rest": "is resting", "exertion": "is working hard", "reckless": "is being reckless"}[self.pace]
        healed = mechanics.daily_healing(play.actor.heals, self.pace)
        play.say(f"{play.actor.name} {doing}, and heals {healed} a day.", "healing", about=play.who)
