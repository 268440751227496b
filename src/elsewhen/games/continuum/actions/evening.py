"""Time passing, and the beginning and end of an evening."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Annotated

import msgspec

from elsewhen import engine
from elsewhen.engine import Give, Number, Pick, Refusal, listing
from elsewhen.games.continuum.actions.growth import award
from elsewhen.games.continuum.actions.timelines import aftermath
from elsewhen.games.continuum.rules import lasting, mechanics, memory, rounds, wounds
from elsewhen.games.continuum.rules.world import DAY, HOUR, KeptSpell, Play, side_of


def time_passes(play: Play, minutes: int, pace: mechanics.DailyPace | None = None) -> None:
    """Healing comes on the clock's hours and days, so many short waits heal as much as one long one."""
    now, then = play.state.clock, play.state.clock - minutes
    living = {who: member.sheet for who, member in play.state.characters.items() if member.sheet.condition() != "dead"}
    before = {who: (copy(sheet.damage), sheet.condition()) for who, sheet in living.items()}
    for sheet in living.values():
        wounds.heal_for_hours(sheet, now // HOUR - then // HOUR)
    _days_pass(
        play, now // DAY - then // DAY, {who: pace or side_of(play, who).pace.get(who, "rest") for who in living}
    )
    for who, (damage, condition) in before.items():
        pairs = {kind: (getattr(damage, kind), getattr(living[who].damage, kind)) for kind in damage.__struct_fields__}
        if changes := [f"{kind.title()} {old} → {new}" for kind, (old, new) in pairs.items() if old != new]:
            line = f"{living[who].name}: {', '.join(changes)}."
            play.say(line, "healing", about=who, to="table" if play.state.on_stage(who) else "gm")
        wounds.tell_condition(play, who, condition)
    timeline = play.world.timelines[play.world.present]
    if timeline.learners and then < timeline.learnt <= now:
        learnt = f"{listing(timeline.learners, 'and')} can find their way around {timeline.name} now."
        play.say(learnt, "timelines", to=memory.audience(play))
    if minutes and not play.world.battle:
        rounds.reset_fight(play)
    if minutes >= HOUR or not play.world.battle:
        wounds.close_hits(play)


def _days_pass(play: Play, days: int, paces: Mapping[str, mechanics.DailyPace]) -> None:
    """Heal and pay upkeep day by day. It stops at a day that changes nothing, as later ones would be the same."""

    def snapshot() -> bytes:
        return msgspec.json.encode(([play[who].damage for who in paces], play.world.stores, play.world.spells))

    for day in range(days):
        yesterday = snapshot()
        for who, pace in paces.items():
            wounds.heal_for_a_day(play[who], pace)
        _midnight(play, day)
        if snapshot() == yesterday:
            break
    for spell in play.world.spells.values():
        _tell_upkeep(play, spell, days)


def _midnight(play: Play, days_paid: int) -> None:
    for store in play.world.stores.values():
        if store.refills:
            store.spent = 0
    for key, spell in sorted(play.world.spells.items()):
        if spell.upkeep and not lasting.pay_upkeep(play, spell):
            del side_of(play, spell.caster).spells[key]
            _tell_upkeep(play, spell, days_paid)
            lasting.tell(play, spell, lambda spell: f"{spell.name} lapses: its upkeep cannot be paid.")


def _tell_upkeep(play: Play, spell: KeptSpell, days: int) -> None:
    if days and not spell.permanent:
        span = f"{days} day{'s' * (days > 1)}"
        lasting.tell(play, spell, lambda spell: f"Upkeep of {spell.name} for {span}: {lasting.price(play, spell)}.")


class Rest(engine.Action):
    """Let hours or days go by. Wounds heal, Foci refill and upkeep falls due."""

    role = "gm"
    example = "--days 2 --pace exertion"

    days: Annotated[int, Number("Days")] = 0
    hours: Annotated[int, Number("Hours")] = 0
    pace: Annotated[mechanics.DailyPace | None, Pick("How everyone spends them, if not each at their own pace")] = None

    @classmethod
    def title(cls) -> str:
        return "Let time pass"

    def perform(self, play: Play) -> None:
        spans = [f"{n} {unit}{'s' * (n > 1)}" for unit, n in (("day", self.days), ("hour", self.hours)) if n]
        if not spans:
            raise Refusal("No time was given.", "days", Give(("days", "hours")))
        minutes = self.days * DAY + self.hours * HOUR
        play.state.clock += minutes
        play.say(f"Time passes: {' and '.join(spans)}.", "healing")
        time_passes(play, minutes, self.pace)


def evening_begins(play: Play) -> None:
    timeline = play.world.timelines[play.world.present]
    standing = " ".join([f"Timeline: {timeline.name}.", *aftermath(timeline, play)])
    play.say(standing, "timelines", to=memory.audience(play))
    if play.world.battle:
        play.say(f"A battle is in round {play.world.battle.round}.", "initiative")
    for spell in play.world.spells.values():
        if not spell.permanent:
            lasting.tell(play, spell, lambda spell: f"Kept up: {spell.name}, {lasting.terms(play, spell)}.")
    for prepared in play.world.prepared.values():
        play.say(f"Prepared timeline: {prepared.name}.", "timelines", to="gm")
    for nasty in play.world.owed.values():
        play.say(f"Something nasty is owed to {nasty}.", "fate", to="gm")


def evening_ends(play: Play, present: Sequence[str]) -> None:
    for who in present:
        award(play, who, experience=1, reason="turning up")


def leaves(play: Play, who: str) -> None:
    side, battle = side_of(play, who), play.world.battle
    for by_character in (side.stances, side.cover, side.shot_at, side.served, side.soaked, side.pace, side.free):
        by_character.pop(who, None)
    side.hits = {key: hit for key, hit in side.hits.items() if hit.who != who}
    side.spells = {key: spell for key, spell in side.spells.items() if spell.caster != who}
    if battle:
        battle.initiative.pop(who, None)
        battle.acted.pop(who, None)
