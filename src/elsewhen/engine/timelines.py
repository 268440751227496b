"""Timelines: versions of the world, of which different characters may know different ones."""

from collections.abc import Collection, Mapping
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.engine.actions import Action
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import fold

Standing: TypeAlias = Literal["present", "parallel", "memory", "collapsed", "prepared"]
"""A `present` timeline is the only true one, and a `parallel` one is true beside others. A `memory` was replaced, and
a `collapsed` one destroyed. A `prepared` one is the GM's secret."""


class KnownTimeline(Struct, frozen=True):
    """A timeline as somebody knows it. A game's `timelines` hook returns these."""

    name: str
    standing: Standing
    learnt: bool = True
    """If not, they read only those of its passages that the GM reveals."""
    arrival: Action | None = None
    """For a prepared timeline, the action that brings it about. A preview performs it on a draft of the state."""


Timelines: TypeAlias = Mapping[str, KnownTimeline]
"""By folded name."""


def all_timelines(truth: AnyPlay) -> Timelines:
    """Every timeline as it really stands, for the GM."""
    return _ask(truth, None)


def known_timelines(truth: AnyPlay, who: str | None) -> Timelines:
    """What a character of the party knows. For anyone else, such as a watcher, what the whole party has in common."""
    if who in truth.party:
        return _ask(truth, who)
    each_knows = [_ask(truth, each) for each in truth.party]
    return {
        key: replace(timeline, learnt=all(known[key].learnt for known in each_knows))
        for key, timeline in all_timelines(truth).items()
        if timeline.standing != "prepared"
        and (each_knows or timeline.standing != "memory")
        and all(key in known for known in each_knows)
    }


def existence(names: Collection[str], known: Timelines) -> Literal["real", "remembered"] | None:
    """How someone knows a person or a thing that exists only in the named timelines, or with no names in all."""
    standings = {known[key].standing for key in map(fold, names) if key in known}
    if not names or standings & {"present", "parallel"}:
        return "real"
    return "remembered" if standings & {"memory", "collapsed"} else None


def _ask(truth: AnyPlay, who: str | None) -> Timelines:
    return {fold(timeline.name): timeline for timeline in truth.game.timelines(truth.acting(who))}
