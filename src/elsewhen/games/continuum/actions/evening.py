"""Time passing, and the beginning and end of an evening."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Annotated

import msgspec

from elsewhen import engine
from elsewhen.engine import Give, Number, Pick, Refusal, listing
from elsewhen.games.continuum.actions.growth import award
from elsewhen.games.continuum.actions.magic import terms
from elsewhen.games.continuum.actions.timelines import aftermath
from elsewhen.games.continuum.rules import mechanics, rounds, wounds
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
            _tell(play, who, f"{living[who].name}: {', '.join(changes)}.", "healing")
        wounds.tell_condition(play, who, condition)
    timeline = play.world.timelines[play.world.present]
    if timeline.learners and then < timeline.learnt <= now:
        play.say(f"{listing(timeline.learners, 'and')} can find their way around {timeline.name} now.", "timelines")
    if minutes and not play.world.battle:
        rounds.reset_fight(play)
    if minutes >= HOUR or not play.world.battle:
        wounds.close_hits(play)


def _tell(play: Play, who: str, text: str, rule: str) -> None:
    play.say(text, rule, about=who, to="table" if play.state.on_stage(who) else "gm")


def _days_pass(play: Play, days: int, paces: Mapping[str, mechanics.DailyPace]) -> None:
    """Heal and pay upkeep day by day. It stops at a day that changes nothing, as later ones would be the same."""

    def standing() -> bytes:
        return msgspec.json.encode(([play[who].damage for who in paces], play.world.stores, play.world.spells))

    for _ in range(days):
        yesterday = standing()
        for who, pace in paces.items():
            wounds.heal_for_a_day(play[who], pace)
        _midnight(play)
        if standing() == yesterday:
            return


def _midnight(play: Play) -> None:
    for store in play.world.stores.values():
        if store.refills:
            store.spent = 0
    for key, spell in sorted(play.world.spells.items()):
        if spell.upkeep and not _kept_up(play, spell):
            del side_of(play, spell.caster).spells[key]
            _tell(play, spell.caster, f"{spell.name} lapses: its upkeep cannot be paid.", "lasting-spells")


def _kept_up(play: Play, spell: KeptSpell) -> bool:
    """Pay for a day, unless that would kill the payer: nobody is there to be warned."""
    if store := play.world.stores.get(spell.payer):
        if paid := store.left >= spell.upkeep:
            store.spent += spell.upkeep
    elif paid := spell.payer in play.state.characters and play[spell.payer].left("magic") > spell.upkeep:
        play[spell.payer].damage.magic += spell.upkeep
    return paid


class Rest(engine.Action):
    """Let hours or days go by. Wounds heal, Foci refill and upkeep falls due."""

    role = "gm"
    example = "--days 2 --pace exertion"

    days: Annotated[int, Number("Days")] = 0
    hours: Annotated[int, Number("Hours")] = 0
    pace: Annotated[mechanics.DailyPace | None, Pick("How everyone spends them, if not each at their own pace")] = None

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
    play.say(" ".join([f"Timeline: {timeline.name}.", *aftermath(timeline, play.state.clock)]), "timelines")
    if play.world.battle:
        play.say(f"A battle is in round {play.world.battle.round}.", "initiative")
    for spell in play.world.spells.values():
        if not spell.permanent:
            _tell(play, spell.caster, f"Kept up: {spell.name}, {terms(play, spell)}.", "lasting-spells")
    for nasty in play.world.owed.values():
        play.say(f"Something nasty is owed to {nasty}.", "fate", to="gm")


def evening_ends(play: Play, present: Sequence[str]) -> None:
    for who in present:
        award(play, who, experience=1, reason="turning up")


def leaves(play: Play, who: str) -> None:
    side, battle = side_of(play, who), play.world.battle
    for by_character in (side.stances, side.cover, side.served, side.soaked, side.pace, side.free):
        by_character.pop(who, None)
    side.hits = {key: hit for key, hit in side.hits.items() if hit.who != who}
    side.spells = {key: spell for key, spell in side.spells.items() if spell.caster != who}
    if battle:
        battle.initiative.pop(who, None)
        battle.acted.pop(who, None)
