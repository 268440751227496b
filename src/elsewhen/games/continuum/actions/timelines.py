"""Changing the world: a little by Fate, or wholly by a shift."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Give, Number, Pick, Refusal, Text, Who, listing
from elsewhen.games.continuum.rules import mechanics, world
from elsewhen.games.continuum.rules.mechanics import FateResult
from elsewhen.games.continuum.rules.world import DAY, Blip, Play, Timeline


def _must_have_fate(play: Play) -> None:
    if play.actor.fate < 1:
        raise Refusal(f"{play.actor.name} has no Fate points left; the GM can award more.")


def _spend_fate(play: Play, blip: str | None) -> None:
    """The point goes whether or not there is a blip to record."""
    sheet, blips = play.actor, play.world.blips
    play.say(f"{sheet.name}: Fate {sheet.fate} → {sheet.fate - 1}.", "fate", about=play.who)
    sheet.fate -= 1
    if blip is not None and not play.secret:
        number = max((blip.number for blip in blips.values()), default=0) + 1
        text = blip or "A small coincidence"
        blips[play.new_id()] = Blip(timeline=play.world.present, name=sheet.name, text=text, number=number)


class Fate(engine.Roll[FateResult]):
    """Spend a Fate point on a small coincidence, a blip: your d6 against the GM's."""

    example = "--blip 'The door was left unlocked'"
    outcomes = {"blip": "good", "nothing": "bad"}
    successes = ("blip",)

    blip: Annotated[str, Text("The coincidence that you want")] = ""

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
            play.offer("Bring it now", Nasty, None, {"owed": key})


class Grant(engine.Action):
    """Let a blip happen without a roll. The Fate point is still spent."""

    role = "gm"
    example = "--target Bill --blip 'The keys are in the ignition'"

    target: Annotated[str, Who("Whose Fate point it is")]
    blip: Annotated[str, Text("The coincidence")]

    def perform(self, play: Play) -> None:
        _must_have_fate(play.acting(self.target))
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

    def perform(self, play: Play) -> None:
        nasty = play.world.owed.pop(self.owed)
        if self.what:
            play.verdict(f"Fate catches up with {nasty.name}: {self.what}", "bad", "fate")
        else:
            play.say(f"Fate lets {nasty.name} off.", to="gm")


class Shift(engine.Action):
    """Shift the timeline. The awakened stay themselves, and everyone else has always lived in the new one."""

    role = "gm"
    example = "--name 'The Long Armistice' --text 'The war paused in 1916, and nobody has dared to cough'"

    name: Annotated[str, Text("What to call it; with none, one is drawn from the table of timelines")] = ""
    text: Annotated[str, Text("What is different", long=True)] = ""
    days: Annotated[int, Number("Days until an Awakened has learnt it", folded=True)] = 7

    def perform(self, play: Play) -> None:
        name, text = (self.name, self.text) if self.name else self._drawn(play)
        living = [sheet for sheet in play.party.values() if sheet.condition() != "dead"]
        timeline = play.world.timelines[play.new_id()] = Timeline(
            name=name,
            text=text,
            number=play.world.timelines[play.world.present].number + 1,
            began=play.state.clock,
            stayed=[sheet.name for sheet in living if sheet.stays_themselves],
            changed=[sheet.name for sheet in living if not sheet.stays_themselves],
            learners=[sheet.name for sheet in living if sheet.stays_themselves and sheet.archetype == "awakened"],
            learnt=play.state.clock + self.days * DAY,
        )
        play.verdict(f"The timeline shifts: {name}.", rule="timelines")
        for line in (text, *aftermath(timeline, play.state.clock)):
            if line:
                play.say(line)
        if stay := [
            sheet.name for who, sheet in play.on_stage.items() if who not in play.party and sheet.stays_themselves
        ]:
            play.say(f"Opponents who stay themselves: {listing(stay, 'and')}.", to="gm")

    def _drawn(self, play: Play) -> tuple[str, str]:
        table = play.pack.tables.get("timelines")
        if table is None:
            raise Refusal("This campaign's packs have no table of timelines.", "name", Give("name"))
        seen = {timeline.name for timeline in play.world.timelines.values()}
        rows = [row for row in table.rows if row.partition(": ")[0] not in seen] or table.rows
        name, _, text = rows[play.chance.roll(len(rows), "Timeline") - 1].partition(": ")
        if table.source:
            play.say(f"From the table of timelines ({table.source}).")
        return name, self.text or text


def aftermath(timeline: Timeline, clock: int) -> list[str]:
    """Who came through a shift, and who is still learning the result."""
    day = timeline.learnt // DAY + 1
    learning = f"Will have learnt it on day {day}" if clock < timeline.learnt else "At home in it"
    groups = {"Still themselves": timeline.stayed, "Changed with it": timeline.changed, learning: timeline.learners}
    return [f"{what}: {listing(names, 'and')}." for what, names in groups.items() if names]


class Awaken(engine.Action):
    """Awaken someone, so that they stay themselves when the timeline shifts."""

    role = "gm"
    example = "--target Tam"

    target: Annotated[str, Who("Who")]
    sleep: Annotated[bool, Flag("Take their awakening away instead", folded=True)] = False

    def perform(self, play: Play) -> None:
        sheet = play[self.target]
        if sheet.stays_themselves != self.sleep:
            raise Refusal(f"{sheet.name} is {'not awakened' if self.sleep else 'awakened already'}; pick another.")
        sheet.awakened = not self.sleep
        play.say(f"{sheet.name} {'is awakened no more' if self.sleep else 'awakens'}.", "timelines", about=self.target)
