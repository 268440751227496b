"""A character and their numbers, in sentences for a new player."""

from collections.abc import Iterator

from elsewhen.engine import Fact, Introduction, listing, split_wants
from elsewhen.games.continuum.rules import mechanics, paying
from elsewhen.games.continuum.rules.character import COMBAT_ROLES, Archetype
from elsewhen.games.continuum.rules.world import Play
from elsewhen.games.continuum.sheet.choices import ARCHETYPES
from elsewhen.games.continuum.ui.panels import usual_chances

NATURES: dict[Archetype | None, tuple[str, str]] = {
    "awakened": ("You are Awakened, and notice when the past changes.", "To learn who keeps changing the world."),
    "focus": ("You are a Focus: spells can burn your Health.", "To choose for yourself who uses your power."),
    "mage": ("You are a Mage, whose spells cost Health.", "Enough power for your spells, without dying of them."),
    "other": ("You are an Other, something unnatural.", "A place in a world that was not made for you."),
    "refuge": ("You are a Refuge, left over from a lost timeline.", "To learn what became of your own world."),
    "servant": ("You are a Servant, with power from a pact.", "To keep your power, and put off its price."),
    None: ("", "To stay yourself while the world changes."),
}
"""What each archetype is, and what it might want when the sheet does not say."""


def introduce(play: Play) -> Introduction:
    sheet, timeline = play.actor, play.world.timelines[play.world.present]
    (nature, usual_want), (background, wants) = NATURES[sheet.archetype], split_wants(sheet.background)
    best = max(sheet.traits, key=lambda trait: trait.dice, default=None)
    return Introduction(
        who=[sheet.summary, nature, f"Your best trait is {best.name}." if best else "", sheet.description, *background],
        where=[timeline.text],
        wants=wants or [usual_want, "That is only a start: tell the table what else you are after."],
    )


def figures(play: Play) -> Iterator[Fact]:
    yield from _dice(play)
    yield from _body(play)
    sheet = play.actor
    for term in ("Fate", "blip"):
        yield Fact(term, f"You have {sheet.fate} Fate left.")
    for term in ("experience", "soak"):
        yield Fact(term, f"You have {sheet.experience} experience.")
    if sheet.archetype:
        archetype = ARCHETYPES[sheet.archetype]
        yield Fact("archetype", f"{archetype.label}. {archetype.detail}")
        yield Fact(archetype.label, "This is your archetype.")
    if foci := [f"{play[who].name} ({play[who].left('magic')} Health left)" for who in paying.foci(play, sheet)]:
        yield from (Fact(term, f"Bound to you: {listing(foci, 'and')}.") for term in ("Focus", "spell"))
    if sheet.mage:
        yield Fact("Mage", f"You are bound to {sheet.mage}.")
    if sheet.pact:
        yield Fact("pact", sheet.pact)
    yield Fact("timeline", f"You are in “{play.world.timelines[play.world.present].name}”.")
    yield Fact("timeline", "You stay yourself in a shift." if sheet.stays_themselves else "A shift would change you.")


def _dice(play: Play) -> Iterator[Fact]:
    sheet = play.actor
    traits = listing((f"{trait.name} {trait.dice}d6" for trait in sheet.traits), "and")
    yield Fact("trait", f"Your traits: {traits or 'none'}.")
    for dice in sorted({max(1, trait.dice) for trait in sheet.traits}, reverse=True):
        yield Fact("Difficulty", f"On {dice}d6: {usual_chances(play.rulings, dice)}")
    yield from (Fact(trait.name, f"Your trait, rolled on {trait.dice}d6. {trait.notes}") for trait in sheet.traits)
    flaws = listing((flaw.name + f" (−{flaw.dice}d6)" * bool(flaw.dice) for flaw in sheet.flaws), "and")
    yield Fact("flaw", f"Yours: {flaws or 'none'}.")
    for role in COMBAT_ROLES:
        use = sheet.use(role)
        yield Fact(role, f"You roll {use.dice}d6" + (f", from {use.trait.name}." if use.trait else "."))
    magic = sheet.best_for("magic").dice
    yield Fact("spell", f"You cast on {magic}d6." if magic else "You have no trait for magic.")
    yield Fact("Resistance", f"You roll {sheet.resistance_dice}d6.")


def _body(play: Play) -> Iterator[Fact]:
    sheet = play.actor
    lethal = f"{sheet.left('hard')} more Hard or Magic damage would kill you."
    soft = f"{sheet.left('soft')} more Soft damage would knock you out."
    yield Fact("Health", f"Your Health is {sheet.health}. {lethal} {soft}")
    yield Fact("Soft damage", soft)
    yield from (Fact(term, lethal) for term in ("Hard damage", "Magic damage"))
    yield Fact("Heal Rate", f"You heal {mechanics.daily_healing(sheet.heals, 'rest')} on a day of rest.")
    yield Fact("armour", f"Yours is {sheet.armour_points}, of which {sheet.worn_armour} is worn.")
    weapons = listing((f"{weapon.name} ({weapon.rating})" for weapon in sheet.weapons), "and")
    yield Fact("margin", f"Your weapons: {weapons or 'bare hands'}.")
