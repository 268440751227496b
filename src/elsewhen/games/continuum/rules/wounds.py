"""Taking damage, and healing it."""

from elsewhen.games.continuum.rules.character import Character
from elsewhen.games.continuum.rules.mechanics import MOST_SOAKED, DailyPace, daily_healing
from elsewhen.games.continuum.rules.world import Hit, Play, Wound, side_of


def change_damage(play: Play, who: str, kind: Wound, points: int) -> None:
    """Add damage, or take it away, and say how they stand."""
    sheet = play[who]
    was, before = sheet.condition(), getattr(sheet.damage, kind)
    after = max(0, before + points)
    setattr(sheet.damage, kind, after)
    both = kind != "soft" and sheet.damage.lethal > after
    together = f" ({sheet.damage.lethal} Hard and Magic together)" if both else ""
    change = f"{sheet.name}: {kind.title()} {before} → {after} of {sheet.health}{together}."
    play.say(change, "damage", to="all", about=who)
    tell_condition(play, who, was)


def tell_condition(play: Play, who: str, was: str) -> None:
    name, now = play[who].name, play[who].condition()
    if now != was:
        recovery = "comes round" if was == "unconscious" else "is alive after all"
        text = f"{name} is {now}." if now else f"{name} {recovery}."
        play.say(text, "damage", to="all" if play.state.on_stage(who) else "gm")


def suffer(play: Play, who: str, kind: Wound, points: int) -> str:
    """Take damage that may be soaked afterwards, and return the id of the hit."""
    change_damage(play, who, kind, points)
    hits, key = side_of(play, who).hits, play.new_id()
    if play[who].experience:
        number = max((hit.number for hit in hits.values()), default=0) + 1
        hits[key] = Hit(who=who, kind=kind, points=points, number=number)
    return key


def open_hits(play: Play, who: str) -> dict[str, Hit]:
    """The hits that someone could still soak, the latest first."""
    hits = ((key, hit) for key, hit in side_of(play, who).hits.items() if hit.who == who)
    return dict(sorted(hits, key=lambda pair: -pair[1].number))


def can_soak(play: Play, hit: Hit) -> int:
    sheet, soaked = play[hit.who], side_of(play, hit.who).soaked.get(hit.who, 0)
    return max(0, min(hit.points, getattr(sheet.damage, hit.kind), sheet.experience, MOST_SOAKED - soaked))


def close_hits(play: Play) -> None:
    play.world.party.hits.clear()
    play.world.opponents.hits.clear()


def heal_for_hours(sheet: Character, hours: int) -> None:
    sheet.damage.soft = max(0, sheet.damage.soft - hours * sheet.heals)


def heal_for_a_day(sheet: Character, pace: DailyPace) -> None:
    """Hard damage has first call on the day's allowance. A Focus's Magic damage clears whatever the day was like."""
    damage, allowance = sheet.damage, daily_healing(sheet.heals, pace)
    mended = min(damage.hard, allowance)
    damage.hard -= mended
    damage.magic = 0 if sheet.archetype == "focus" else max(0, damage.magic - (allowance - mended))
