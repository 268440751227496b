"""Fate: blips, and the nasty things that they may bring."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Pick, Refusal, Text, Who
from elsewhen.games.continuum.rules import mechanics, world
from elsewhen.games.continuum.rules.mechanics import FateResult
from elsewhen.games.continuum.rules.world import Blip, Play


def _must_have_fate(play: Play) -> None:
    if play.actor.fate < 1:
        raise Refusal(f"{play.actor.name} has no Fate points left; the GM can award more.")


def _spend_fate(play: Play, blip: str | None) -> None:
    """The point goes whether or not there is a blip to record."""
    sheet, blips = play.actor, play.world.blips
    play.say(f"{sheet.name}: Fate {sheet.fate} → {sheet.fate - 1}.", "fate", about=play.who)
    sheet.fate -= 1
    if blip is not None:
        number = max((blip.number for blip in blips.values() if not blip.secret), default=0) + 1
        text = blip or "A small coincidence"
        blips[play.new_id()] = Blip(
            timeline=play.world.present, name=sheet.name, text=text, number=number, secret=play.secret
        )


class Fate(engine.Roll[FateResult]):
    """Spend a Fate point on a small coincidence, a blip: your d6 against the GM's."""

    example = "--blip 'The door was left unlocked'"
    outcomes = {"blip": "good", "nothing": "bad"}
    successes = ("blip",)
    gm_dice = ("GM",)

    blip: Annotated[str, Text("The coincidence that you want")] = ""

    @classmethod
    def at_stake(cls, play: Play) -> str:
        return f"A Fate point of your {play.actor.fate}, win or lose. If you roll a 1, something nasty may follow."

    def mechanic(self, play: Play) -> engine.Mechanic[FateResult]:
        return engine.bind(mechanics.fate, play.rulings)

    def heading(self, play: Play) -> str:
        return f"Fate: {self.blip}" if self.blip else "Fate"

    def prepare(self, play: Play) -> bool:
        _must_have_fate(play)
        return True

    def tell(self, play: Play, result: FateResult) -> None:
        if result.outcome == "blip":
            play.verdict("A blip. It was always so.", "mixed" if result.nasty else "good", "fate", to="all")
        else:
            play.verdict("Nothing. The timeline holds.", "bad", "fate", to="all")
        if result.nasty:
            play.say("A 1: Fate owes them something nasty, when the GM chooses.", "fate", to="all")

    def apply(self, play: Play, result: FateResult) -> None:
        _spend_fate(play, self.blip if result.outcome == "blip" else None)
        if result.nasty:
            key = play.new_id()
            play.world.owed[key] = world.NastyOwed(name=play.actor.name, text=self.blip)
            play.offer(f"Bring {play.actor.name}'s bad luck now", Nasty, None, {"owed": key})


class Grant(engine.Action):
    """Let a blip happen without a roll. The Fate point is still spent."""

    role = "gm"
    example = "--target Bill --blip 'The keys are in the ignition'"

    target: Annotated[str, Who("Whose Fate point it is")]
    blip: Annotated[str, Text("The coincidence")]

    @classmethod
    def title(cls) -> str:
        return "Grant a blip"

    def perform(self, play: Play) -> None:
        _must_have_fate(play.acting(self.target))
        if condition := play.condition(self.target):
            play.warn(f"{play[self.target].name} is {condition}, and will spend a Fate point.")
        play.verdict(f"A blip: {self.blip}", "good", "fate", to="all")
        _spend_fate(play.acting(self.target), self.blip)


def _owed(play: Play) -> dict[str, str]:
    return {key: str(nasty) for key, nasty in play.world.owed.items()}


class Nasty(engine.Action):
    """Bring on something nasty that Fate owes, and strike it from the list."""

    role = "gm"
    example = "--owed Bill --what 'The door locks behind him'"

    owed: Annotated[str, Pick("Which debt", _owed)]
    what: Annotated[str, Text("What happens; with nothing, the debt is quietly dropped")] = ""

    @classmethod
    def title(cls) -> str:
        return "Bring something nasty"

    def perform(self, play: Play) -> None:
        nasty = play.world.owed.pop(self.owed)
        if self.what:
            play.verdict(f"Fate catches up with {nasty.name}: {self.what}", "bad", "fate")
        else:
            play.say(f"Fate lets {nasty.name} off.", to="gm")
