"""Preparing a timeline, shifting to it, and who stays themselves."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec.structs import asdict

from elsewhen import engine
from elsewhen.engine import Flag, Give, Given, KnownTimeline, Number, Option, Pick, Refusal, Text, Who, fold, listing
from elsewhen.games.continuum.rules import memory
from elsewhen.games.continuum.rules.world import DAY, DAYS_TO_LEARN, Play, PreparedTimeline, Timeline

DAYS_HELP = "Days until an Awakened has learnt it"


def known_timelines(play: Play) -> Iterator[KnownTimeline]:
    """The engine's `timelines` hook."""
    if play.who:
        yield from memory.remembered(play, play.who)
        return
    world = play.world
    lived = sorted(world.timelines.values(), key=lambda timeline: timeline.number)
    yield from (KnownTimeline(timeline.name, "memory") for timeline in lived[:-1])
    yield KnownTimeline(lived[-1].name, "present")
    for key, prepared in world.prepared.items():
        if fold(prepared.name) != fold(lived[-1].name):
            yield KnownTimeline(prepared.name, "prepared", arrival=Shift(prepared=key))


def prepared_timelines(play: Play) -> dict[str, Option]:
    return {key: Option(each.name, each.text, secret=True) for key, each in play.world.prepared.items()}


def _prepare(play: Play, key: str, timeline: PreparedTimeline) -> None:
    before, play.world.prepared[key] = play.world.prepared.get(key, timeline), timeline
    play.say(f"Prepared the timeline {timeline.name}. {timeline.text}".strip(), "timelines", to="gm")
    if fold(before.name) != fold(timeline.name):
        play.say(f"Whatever still names {before.name} stays hidden until you give it the new name.", to="gm")


class PrepareTimeline(engine.Edit):
    """Write a timeline that the players know nothing of until you shift to it."""

    example = "--name 'The Long Armistice' --text 'The war paused in 1916'"

    name: Annotated[str, Text("What to call it")]
    text: Annotated[str, Text("What is different, which the awakened read at the shift", long=True)] = ""
    days: Annotated[int, Number(DAYS_HELP, folded=True)] = DAYS_TO_LEARN

    @classmethod
    def existing(cls, play: Play) -> dict[str, dict[str, Any]]:
        return {key: asdict(timeline) for key, timeline in play.world.prepared.items()}

    def perform(self, play: Play) -> None:
        _prepare(play, self.editing or play.new_id(), PreparedTimeline(name=self.name, text=self.text, days=self.days))


class DiscardTimeline(engine.Action):
    """Throw away a timeline that was prepared and never used."""

    role = "gm"
    example = "--prepared 'The Long Armistice'"

    prepared: Annotated[str, Pick("The prepared timeline", prepared_timelines)]

    def perform(self, play: Play) -> None:
        play.say(f"Discarded the timeline {play.world.prepared.pop(self.prepared).name}.", to="gm")


class Shift(engine.Action):
    """Shift the timeline: the awakened stay themselves and are told. Everyone else changes with it, unawares."""

    role = "gm"
    example = "--name 'The Long Armistice' --text 'The war paused in 1916, and nobody has dared to cough'"

    prepared: Annotated[str | None, Pick("A timeline that you have prepared", prepared_timelines)] = None
    name: Annotated[str, Text("What to call it; with none, one is drawn from the table of timelines")] = ""
    text: Annotated[str, Text("What is different", long=True)] = ""
    days: Annotated[int | None, Number(f"{DAYS_HELP}, if not {DAYS_TO_LEARN}", folded=True)] = None

    @classmethod
    def narrow(cls, given: Given, play: Play) -> dict[str, tuple[()]]:
        """A prepared timeline has its name and text already."""
        return {"name": (), "text": (), "days": ()} if given.get("prepared") else {}

    def listeners(self, play: Play) -> list[str] | None:
        """Those who change with the timeline get no sign of it."""
        awakened = [who for who, sheet in play.party.items() if sheet.stays_themselves]
        return None if len(awakened) == len(play.party) else awakened

    def perform(self, play: Play) -> None:
        """In secret, the new timeline is only prepared."""
        if key := self.prepared or self._prepared_of_that_name(play):
            base = play.world.prepared[key]
        else:
            key, base = play.new_id(), PreparedTimeline(name=self.name) if self.name else _drawn(play)
        days = base.days if self.days is None else self.days
        timeline = PreparedTimeline(name=self.name or base.name, text=self.text or base.text, days=days)
        if play.secret:
            _prepare(play, key, timeline)
        else:
            play.world.prepared.pop(key, None)
            _make_present(play, key, timeline)

    def _prepared_of_that_name(self, play: Play) -> str | None:
        for key, timeline in play.world.prepared.items():
            if fold(timeline.name) == fold(self.name):
                effect = (
                    "changes it"
                    if play.secret
                    else "shifts to it, and the players will read its text if they are awakened"
                )
                play.warn(f"{timeline.name} is a timeline that you have prepared. This {effect}.")
                return key
        return None


def _make_present(play: Play, key: str, new: PreparedTimeline) -> None:
    """Who stays themselves, and when they learn it, are settled now and not when the timeline was prepared."""
    living = [sheet for sheet in play.party.values() if sheet.condition() != "dead"]
    learnt = play.state.clock + new.days * DAY
    timeline = play.world.timelines[key] = Timeline(
        name=new.name,
        text=new.text,
        number=play.world.timelines[play.world.present].number + 1,
        began=play.state.clock,
        stayed=[sheet.name for sheet in living if sheet.stays_themselves],
        changed=[sheet.name for sheet in living if not sheet.stays_themselves],
        learners=[sheet.name for sheet in living if sheet.stays_themselves and sheet.archetype == "awakened"],
        learnt=learnt,
        witnesses={
            who: learnt if sheet.archetype == "awakened" else None
            for who, sheet in play.party.items()
            if sheet.stays_themselves
        },
    )
    play.verdict(f"The timeline shifts: {new.name}.", rule="timelines")
    for line in filter(None, (new.text, *aftermath(timeline, play))):
        play.say(line)
    if stay := [sheet.name for who, sheet in play.on_stage.items() if who not in play.party and sheet.stays_themselves]:
        play.say(f"Opponents who stay themselves: {listing(stay, 'and')}.", to="gm")


def _drawn(play: Play) -> PreparedTimeline:
    """An open draw does not skip prepared timelines, since the size of its die would give them away."""
    table = play.pack.tables.get("timelines")
    if table is None:
        raise Refusal("This campaign's packs have no table of timelines.", "name", Give("name"))
    taken = {timeline.name for timeline in play.world.timelines.values()}
    taken |= {timeline.name for timeline in play.world.prepared.values() if play.secret}
    rows = [row for row in table.rows if row.partition(": ")[0] not in taken] or table.rows
    name, _, text = rows[play.chance.roll(len(rows), "Timeline") - 1].partition(": ")
    if table.source:
        play.say(f"From the table of timelines ({table.source}).")
    return PreparedTimeline(name=name, text=text)


def aftermath(timeline: Timeline, play: Play) -> list[str]:
    """Who came through a shift, and who is still learning the result."""
    day, learnt = timeline.learnt // DAY + 1, play.state.has_reached(timeline.learnt)
    learning = "Knowing both histories" if learnt else f"Will know the new history by day {day}"
    groups = {"Still themselves": timeline.stayed, "Changed with it": timeline.changed, learning: timeline.learners}
    return [f"{what}: {listing(names, 'and')}." for what, names in groups.items() if names]


def _strangers(play: Play) -> dict[str, str]:
    return {who: play[who].name for who in memory.strangers(play)}


class Orient(engine.Action):
    """Let someone who stayed themselves learn the present timeline now, so that they read its passages."""

    role = "gm"
    example = "--target Imre"

    target: Annotated[str, Who("Who has learnt it", _strangers)]

    def listeners(self, play: Play) -> list[str]:
        return [self.target]

    def perform(self, play: Play) -> None:
        timeline, name = play.world.timelines[play.world.present], play[self.target].name
        timeline.witnesses = timeline.witnesses_among(play.party) | {self.target: play.state.clock}
        timeline.learners = [learner for learner in timeline.learners if learner != name]
        play.say(f"{name} can find their way around {timeline.name} now.", "timelines")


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
