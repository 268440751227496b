"""Who remembers which timelines, and who has learnt the present one."""

from collections.abc import Iterator

from elsewhen.engine import KnownTimeline, fold
from elsewhen.games.continuum.rules.world import Play
from elsewhen.report import Audience


def remembered(play: Play, who: str) -> Iterator[KnownTimeline]:
    """The timelines that a character has lived in as themselves, oldest first.

    Someone who changed with a shift has always lived in its timeline, and so has nothing to learn. Someone who returns
    to a timeline that they had learnt knows it at once.
    """
    world, learnt = play.world, set()
    lived = [world.timelines[key] for key in world.lived_by(who, play[who]) or [world.present]]
    for timeline, later in zip(lived, [*lived[1:], None], strict=True):
        day = 0 if timeline is lived[0] else timeline.witnesses_among(play.party)[who]
        if day is not None and (day <= later.began if later else play.state.has_reached(day)):
            learnt.add(fold(timeline.name))
        yield KnownTimeline(timeline.name, "memory" if later else "present", fold(timeline.name) in learnt)


def strangers(play: Play) -> list[str]:
    """The characters who came through the last shift, and have not learnt its timeline."""
    return [who for who in play.party if not [*remembered(play, who)][-1].learnt]


def audience(play: Play) -> Audience:
    """Who may read a line about the present timeline: the GM alone, if it would give a shift away to anyone."""
    shifts = min(2, len(play.world.timelines))
    aware = all(len(play.world.lived_by(who, sheet)) >= shifts for who, sheet in play.party.items())
    return "table" if aware else "gm"
