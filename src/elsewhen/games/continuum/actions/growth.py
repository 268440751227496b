"""Experience, and changes to traits and flaws."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Given, Many, Number, Option, Pick, Refusal, Text, Who, find, fold, quote
from elsewhen.games.continuum.actions import parameters
from elsewhen.games.continuum.rules import mechanics
from elsewhen.games.continuum.rules.character import COMBAT_ROLES, MOST_FLAW_DICE, Flaw, Kind, Role, Trait
from elsewhen.games.continuum.rules.mechanics import MOST_DICE
from elsewhen.games.continuum.rules.world import Play
from elsewhen.games.continuum.sheet.marks import Marking, must_stay_bland, updating_derived_lines


def award(play: Play, who: str, experience: int = 0, fate: int = 0, reason: str = "") -> None:
    sheet = play[who]
    gains = {"experience": (sheet.experience, experience), "Fate": (sheet.fate, fate)}
    changes = ", ".join(f"{what} {had} → {had + gain}" for what, (had, gain) in gains.items() if gain)
    sheet.experience, sheet.fate = sheet.experience + experience, sheet.fate + fate
    play.say(f"{sheet.name}: {changes}{f', for {reason}' if reason else ''}.", "experience", about=who)


class Award(engine.Action):
    """Give experience, for a clever idea or a finished plot, or give Fate points."""

    role = "gm"
    example = "--target Bill --reason 'a very clever idea'"

    target: Annotated[tuple[str, ...], Many(Who("Who gets it, if not the whole party"), label="To")] = ()
    experience: Annotated[int | None, Number("Experience: 1, unless only Fate is given")] = None
    fate: Annotated[int, Number("Fate points")] = 0
    reason: Annotated[str, Text("What it is for")] = ""

    def perform(self, play: Play) -> None:
        experience = int(not self.fate) if self.experience is None else self.experience
        if not (experience or self.fate) or not (self.target or play.party):
            raise Refusal("That gives nothing to anyone; give experience or Fate to a character.", "experience")
        for who in dict.fromkeys(self.target or play.party):
            award(play, who, experience, self.fate, self.reason)


def _must_afford(play: Play, trait: Trait) -> int:
    price, sheet = mechanics.price_of_next_die(trait.dice), play.actor
    if trait.dice >= MOST_DICE:
        raise Refusal(f"{quote(trait.name)} has {MOST_DICE} dice, the most that can be rolled; raise another.", "trait")
    if sheet.experience < price:
        die = f"Die {trait.dice + 1} of {quote(trait.name)}"
        raise Refusal(f"{die} costs {price} experience, and {sheet.name} has {sheet.experience}.", "trait")
    return price


def _buy_a_die(play: Play, trait: Trait) -> None:
    sheet, price = play.actor, _must_afford(play, trait)
    play.verdict(f"{trait.name} {trait.dice} → {trait.dice + 1} dice.", "good", "raising")
    play.say(f"Experience {sheet.experience} → {sheet.experience - price}.")
    health, healing = trait.dice_for("health"), trait.dice_for("healing")
    # Even a line that differs from what the traits give rises with the trait that it comes from.
    lines = {role: use.dice for role in COMBAT_ROLES if (use := sheet.use(role)).trait is trait and sheet.written(role)}
    heal_rate = sheet.heal_rate
    with updating_derived_lines(play):
        sheet.experience, trait.dice, trait.raised = sheet.experience - price, trait.dice + 1, trait.raised + 1
        for role, dice in lines.items():
            setattr(sheet, f"{role}_dice", dice + (trait.fewer.get(role, trait.dice) >= trait.dice))
        if heal_rate is not None:
            sheet.heal_rate = heal_rate + trait.dice_for("healing") - healing
    if gain := mechanics.health_roll(play.chance, trait.dice_for("health") - health):
        play.say(f"Health {sheet.health} → {sheet.health + gain}.", "health")
        sheet.health += gain


def _priced_traits(play: Play) -> dict[str, Option]:
    return {
        trait.name: Option(
            trait.name, f"to {trait.dice + 1}d6 for {mechanics.price_of_next_die(trait.dice)} experience"
        )
        for trait in (play.actor.traits if play.who else ())
    }


class Raise(engine.Action):
    """Spend experience on one more die for a trait: 6 for each die that it will then have."""

    example = "--who Bill --trait Investigate"

    trait: Annotated[str, Pick("The trait", _priced_traits)]

    def perform(self, play: Play) -> None:
        _buy_a_die(play, parameters.trait_named(play, self.trait))


class Learn(engine.Action):
    """Spend 6 experience on a new trait of one die. An exceptional one needs the GM's leave."""

    example = "--who Bill --trait Boxing --good-for combat --good-for health"

    trait: Annotated[str, Text("Its name")]
    kind: Annotated[Kind, Pick("Its kind, which does not change the price")] = "normal"
    good_for: Annotated[tuple[Role, ...], Many(Pick("What it is good for"))] = ()
    notes: Annotated[str, Text("What it covers", folded=True)] = ""

    def perform(self, play: Play) -> None:
        sheet, trait = play.actor, Trait(name=self.trait, kind=self.kind, roles=self.good_for, notes=self.notes)
        if sheet.trait(self.trait):
            raise Refusal(f"{sheet.name} has {quote(self.trait)} already; raise it instead.", "trait")
        must_stay_bland(trait)
        _must_afford(play, trait)
        leave = f"May {sheet.name} learn the exceptional trait {self.trait}?"
        if self.kind == "exceptional" and not play.confirm(leave, "Allow it", "gm"):
            play.say(f"{self.trait} needs the GM's leave, so nothing is spent.", "raising")
            return
        sheet.traits.append(trait)
        _buy_a_die(play, trait)


class Mark(engine.Action, Marking):
    """Say what each trait is good for. The combat dice and the Heal Rate follow."""

    example = "--who Mrrow --initiative Reflexes --attack Agile --defence Agile"
    while_down = True

    @classmethod
    def narrow(cls, given: Given, play: Play) -> dict[str, list[str]]:
        return cls.fitting(play.actor) if play.who else {}

    def perform(self, play: Play) -> None:
        chosen = {role: [name for name in getattr(self, role) if play.actor.trait(name)] for role in self.parameters()}
        marked = "; ".join(f"{role}: {', '.join(names)}" for role, names in chosen.items() if names)
        play.say(f"{play.actor.name}'s traits are good for {marked or 'nothing in particular'}.", "roles")
        with updating_derived_lines(play):
            self.mark(play.actor)


class RollHealth(engine.Action):
    """Roll a character's starting Health afresh, from the traits that are marked for it."""

    role = "gm"
    example = "--target Bill"

    target: Annotated[str, Who("Whose")]

    def perform(self, play: Play) -> None:
        sheet = play[self.target]
        health = mechanics.starting_health(
            play.rulings, mechanics.health_roll(play.chance, sheet.all_dice_for("health"))
        )
        play.say(f"{sheet.name}: Health {sheet.health} → {health}.", "health", about=self.target)
        sheet.health = health


class _TraitRuling(engine.Action):
    """The GM's say over one of a character's traits."""

    role = "gm"

    target: Annotated[str, Who("Whose trait it is")]
    trait: Annotated[str, Text("The trait")]


class Count(_TraitRuling):
    """Let a trait count in a role, but for fewer dice than it has."""

    example = "--target Bruce --trait 'Evil Knievel' --good-for defence --worth 3"

    good_for: Annotated[Role, Pick("The role")]
    worth: Annotated[int, Number("The dice that it counts for there", 0, MOST_DICE)]

    @classmethod
    def title(cls) -> str:
        return "Let a trait count"

    def perform(self, play: Play) -> None:
        play = play.acting(self.target)
        trait = parameters.trait_named(play, self.trait)
        roles = COMBAT_ROLES if self.good_for in ("combat", "martial") else (self.good_for,)
        if self.worth > trait.dice:
            raise Refusal(f"{quote(trait.name)} has {trait.dice} dice, not {self.worth}; give no more.", "worth")
        play.say(f"{trait.name} counts {self.worth}d6 for {self.good_for}.", "roles", about=self.target)
        with updating_derived_lines(play):
            trait.fewer |= dict.fromkeys(roles, self.worth)
            if self.good_for in ("combat", "martial") and self.good_for not in trait.roles:
                trait.roles = (*trait.roles, self.good_for)


class Veto(_TraitRuling):
    """Strike a trait from a sheet, with another of the same dice and kind in its place if you name one."""

    example = "--target Bruce --trait 'Good At Everything' --instead 'Pub Quiz'"

    instead: Annotated[str, Text("What takes its place")] = ""

    def perform(self, play: Play) -> None:
        play = play.acting(self.target)
        sheet, trait = play.actor, parameters.trait_named(play, self.trait)
        if sheet.trait(self.instead):
            raise Refusal(f"{sheet.name} has {quote(self.instead)} already; name something new.", "instead")
        replacement = [Trait(name=self.instead, dice=trait.dice, kind=trait.kind, raised=trait.raised)]
        play.say(f"{trait.name} is vetoed{f', in favour of {self.instead}' if self.instead else ''}.", "traits")
        with updating_derived_lines(play):
            at = sheet.traits.index(trait)
            sheet.traits[at : at + 1] = replacement if self.instead else []


class ReplaceFlaw(engine.Action):
    """A flaw cannot be bought off, but the story can turn it into another."""

    role = "gm"
    example = "--target Bill --flaw Temper --instead 'Quotes his therapist'"

    target: Annotated[str, Who("Whose flaw it is")]
    flaw: Annotated[str, Text("The flaw that goes")]
    instead: Annotated[str, Text("The flaw that takes its place")]
    worth: Annotated[int | None, Number("Its dice, if not the same", 1, MOST_FLAW_DICE)] = None

    def perform(self, play: Play) -> None:
        sheet = play[self.target]
        names = {str(at): flaw.name for at, flaw in enumerate(sheet.flaws)}
        at = int(find(self.flaw, names, f"flaw of {sheet.name}'s called"))
        old = sheet.flaws[at]
        if any(fold(flaw.name) == fold(self.instead) for flaw in sheet.flaws if flaw is not old):
            raise Refusal(f"{sheet.name} has {quote(self.instead)} already; name something new.", "instead")
        new = sheet.flaws[at] = Flaw(name=self.instead, dice=self.worth or old.dice)
        play.say(f"{sheet.name}: {old.name} gives way to {new.name} ({new.dice}).", "flaws", about=self.target)
