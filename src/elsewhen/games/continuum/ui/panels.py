"""The live sheet."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from elsewhen import engine
from elsewhen.engine import Button, Fact, Item, Meter, Panel
from elsewhen.games.continuum.actions import (
    attacks,
    battles,
    fate,
    gear,
    growth,
    health,
    magic,
    senses,
    stances,
    upkeep,
)
from elsewhen.games.continuum.actions.rolls import NO_TRAIT, Check
from elsewhen.games.continuum.actions.spells import Spell
from elsewhen.games.continuum.rules import lasting, mechanics, paying, rounds, wounds
from elsewhen.games.continuum.rules.character import ROLES, Trait
from elsewhen.games.continuum.rules.fighting import OTHER, Fighter, FightRole, describe
from elsewhen.games.continuum.rules.rulings import Rulings
from elsewhen.games.continuum.rules.world import BattleState, Play, side_of
from elsewhen.games.continuum.sheet.choices import ARCHETYPES

UNTRAINED_LABELS = {"familiar": "Something familiar", "unfamiliar": "Anything else"}


def glance(play: Play) -> Iterator[Meter | Fact]:
    sheet, damage = play.actor, play.actor.damage
    lethal = ", ".join(f"{n} {kind}" for kind, n in (("Hard", damage.hard), ("Magic", damage.magic)) if n)
    yield Meter("Health", sheet.left("hard"), sheet.health, detail=lethal)
    if damage.soft:
        yield Meter("Soft damage", min(damage.soft, sheet.health), sheet.health, harmful=True)
    if sheet.fate or play.who in play.party:
        yield Meter("Fate", sheet.fate, max(5, sheet.fate))
    if sheet.archetype and play.who in play.party:
        yield Fact("Archetype", ARCHETYPES[sheet.archetype].label)
    if sheet.experience:
        yield Fact("Experience", str(sheet.experience))


def sheet_panels(play: Play) -> Iterator[Panel]:
    sheet, up = play.actor, not play.actor.condition()
    foes = [who for who in play.on_stage if (who in play.party) != (play.who in play.party) and not play.condition(who)]
    fight = Panel("Fight", [*_fight(play, foes if up else [])], folded=not foes, rule="attacks")
    hits = wounds.open_hits(play, play.actor_id).items()
    soaks = [
        Button(f"Soak the hit of {hit.points} {hit.kind.title()}", health.Soak, {"hit": key}, f"{most} experience")
        for key, hit in hits
        if (most := wounds.can_soak(play, hit))
    ]
    traits = Panel("Traits", [*_traits(play)], rule="rolling")
    magical = Panel("Magic", [*_magic(play, up)], rule="spells")
    panels = [
        Panel("Just hit", soaks, rule="soaking"),
        *([fight] if play.world.battle else []),
        *((magical, traits) if sheet.best_for("magic").dice else (traits, magical)),
        *([] if play.world.battle else [fight]),
        Panel("Growing", [*_growing(play)], folded=True, rule="raising"),
        Panel(f"About {sheet.name}", [*_about(play)], folded=True, rule="archetypes"),
    ]
    return (panel for panel in panels if panel.items)


def _traits(play: Play) -> Iterator[Item]:
    sheet = play.actor
    if sheet.condition() and not play.gm:
        yield from (Fact(trait.name, f"{trait.dice}d6") for trait in sheet.traits)
        return
    pools = [(trait.name, trait.name, max(1, trait.dice)) for trait in sheet.traits]
    pools += [(label, key, NO_TRAIT[key]) for key, label in UNTRAINED_LABELS.items()]
    for label, key, dice in pools:
        yield Button(label, Check, {"trait": key}, f"{dice}d6", usual_chances(play.rulings, dice))
    if sheet.fate > 0:
        yield Button("Spend Fate", fate.Fate, detail=f"{sheet.fate} left", text="Name a small coincidence")
    for flaw in sheet.flaws:
        yield Fact(
            f"Flaw: {flaw.name}" + (f" −{flaw.dice}" if flaw.dice else ""), flaw.notes, play.pack.source_of(flaw)
        )
    if sheet.traits and not any(trait.marked for trait in sheet.traits):
        yield Button("Mark what each trait is good for", growth.Mark)


@lru_cache(256)
def usual_chances(rulings: Rulings, dice: int) -> str:
    """Against the three Difficulties that most rolls meet, in whole percents so as to fit one line of a phone."""
    chances = []
    for name, difficulty in islice(mechanics.DIFFICULTIES.items(), 3):
        check = Check(pool=min(max(1, dice), mechanics.MOST_DICE), difficulty=difficulty)
        if odds := engine.glance(
            check, engine.bind(mechanics.check, rulings, mechanics.Hand(check.pool, ""), difficulty)
        ):
            whole = round(100 * (odds.chance or 0))
            chances.append(f"{name} {'<1' if whole < 1 else '>99' if whole > 99 else whole}%")
    return " · ".join(chances)


def _marks(trait: Trait) -> str:
    kind = "" if trait.kind == "normal" else trait.kind.title()
    roles = [*trait.roles, *(f"{role} {dice}d6" for role, dice in trait.fewer.items())]
    return " · ".join(filter(None, (kind, f"Good for {', '.join(roles)}" if roles else "", trait.notes)))


def _fight(play: Play, foes: list[str]) -> Iterator[Item]:
    who, sheet, battle = play.actor_id, play.actor, play.world.battle
    fighter = rounds.upcoming(play, who, who)
    dice = f"{fighter.attack_dice(fighter.weapon)}d6"
    if battle:
        yield Fact(f"Round {battle.round}", _whose_turn(play, battle))
    if magic_dice := sheet.best_for("magic").dice:
        payer = next(iter(paying.foci(play, sheet)), who)
        for foe in foes:
            values = {"target": foe, "payer": payer, "difficulty": "5"} | (
                {"hostile": "yes"} if foe in play.party else {}
            )
            text = f"Difficulty 5, paid by {play[payer].name}"
            yield Button(f"Spell at {play[foe].name}", Spell, values, f"{magic_dice}d6", text)
    for foe in foes:
        yield Button(f"Attack {play[foe].name}", attacks.Attack, {"target": foe}, dice)
    if not foes and not sheet.condition():
        yield Button("Attack", attacks.Attack, detail=dice)
    if battle and who in rounds.waiting(play, battle):
        yield Button("Pass the turn", battles.Pass)
    yield from _swaps(Fighter(sheet, fighter.stance))
    yield Button("Change stance", stances.Stance, text=f"Now {describe(fighter)}")
    if sheet.armour_points:
        yield Fact("Armour", gear.describe_armour(sheet))
    if cover := side_of(play, who).cover.get(who):
        yield Fact("Cover", f"{cover}d6 against guns")


def _whose_turn(play: Play, battle: BattleState) -> str:
    waiting = rounds.waiting(play, battle)
    if waiting[:1] == [play.who]:
        return "Your turn."
    then = " You are next." * (waiting[1:2] == [play.who])
    return f"{play[waiting[0]].name} acts now.{then}" if waiting else "Everyone has acted."


def _swaps(fighter: Fighter) -> Iterator[Button]:
    """A trait that cannot serve both sides at once, offered to the side that it is not serving."""
    verbs: dict[FightRole, str] = {"attack": "Attack", "defence": "Defend"}
    for side, verb in verbs.items():
        trait = fighter.use(OTHER[side]).trait
        fits = trait and (trait.dice_for(side) or not trait.marked) and trait.dice > fighter.use(side).dice
        if trait and fits and not fighter.sheet.serves_both(trait):
            label = f"{verb} with {trait.name} instead"
            yield Button(label, stances.Stance, {side: trait.name}, f"{fighter.use(side, trait.name).dice}d6")


def _magic(play: Play, up: bool) -> Iterator[Item]:
    who, sheet = play.actor_id, play.actor
    if up and (dice := sheet.best_for("magic").dice):
        foci = paying.foci(play, sheet)
        for payer in (*foci, *play.world.stores, who):
            source = paying.payers(play)[payer]
            label = "Cast with your own Health" if payer == who else f"Cast from {source.label}"
            text = f"Difficulty 5. {source.detail}" + " (secret)" * source.secret
            yield Button(label, Spell, {"payer": payer, "difficulty": "5"}, f"{dice}d6", text)
        for focus in foci:
            if paying.can_yield(play, focus):
                label = f"Way of Pleasure or Pain with {play[focus].name}"
                yield Button(label, magic.Way, {"focus": focus}, f"+{play[focus].health // 2}", "Only if they consent")
    if up and sheet.archetype == "mage":
        yield Button("Use the Sight", senses.Sight, text="The GM tells you alone what you see")
    if up and sheet.archetype == "focus":
        yield Button("Track power", senses.Track, text="The GM tells you alone where it leads")
    if sheet.archetype == "focus":
        yield Fact("Bound to", sheet.mage) if sheet.mage else Button("Bind to a Mage", magic.Bind)
    if free_health := paying.free_health(play, who):
        yield Fact("Free Health", str(free_health))
    for key, spell in play.world.spells.items():
        if who in (spell.caster, spell.payer):
            yield Button(f"End: {spell.name}", upkeep.Release, {"spell": key}, text=lasting.terms(play, spell))


def _growing(play: Play) -> Iterator[Item]:
    sheet = play.actor
    prices = {trait.name: mechanics.price_of_next_die(trait.dice) for trait in sheet.traits}
    yield Fact("Experience", f"{sheet.experience}. A trait's next die costs 6 for each die that it will then have.")
    for name, price in prices.items():
        if price <= sheet.experience:
            yield Button(f"Raise {name}", growth.Raise, {"trait": name}, f"{price} experience")
    if (price := mechanics.price_of_next_die(0)) <= sheet.experience:
        yield Button("Learn a new trait", growth.Learn, detail=f"{price} experience")
    if sheet.traits:
        marks = {role: [trait.name for trait in sheet.traits if role in trait.roles] for role in ROLES}
        yield Button(
            "Mark what traits are good for", growth.Mark, {role: ", ".join(names) for role, names in marks.items()}
        )


def _about(play: Play) -> Iterator[Item]:
    sheet, pace = play.actor, side_of(play, play.actor_id).pace.get(play.actor_id, "rest")
    if sheet.archetype:
        yield Fact(ARCHETYPES[sheet.archetype].label, ARCHETYPES[sheet.archetype].detail)
    facts = {
        "Summary": sheet.summary,
        "Description": sheet.description,
        "Pact": sheet.pact,
        "In a shift": "Stays themselves" if sheet.stays_themselves else "Changes with the timeline",
        "Initiative": f"{sheet.use('initiative').dice}d6",
        "Resistance": f"{sheet.resistance_dice}d6",
        "Heal Rate": str(sheet.heals),
        "Weapons": ", ".join(f"{weapon.name} ({weapon.rating})" for weapon in sheet.weapons),
        "Possessions": sheet.possessions,
        "Background": sheet.background,
    }
    yield from (Fact(label, text) for label, text in facts.items() if text)
    for trait in filter(_marks, sheet.traits):
        yield Fact(trait.name, _marks(trait), play.pack.source_of(trait))
    yield Button(
        "Change pace", health.Pace, {"pace": pace}, pace, f"Heals {mechanics.daily_healing(sheet.heals, pace)} a day"
    )
    yield Button("Pick up a weapon", gear.Arm)
    if sheet.weapons:
        yield Button("Drop a weapon", gear.Disarm)
    yield Button("Change armour", gear.Wear)
