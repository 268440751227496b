"""The parts of the table's screen that change by themselves, each rendered from one viewer's View."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from markupsafe import Markup
from msgspec import Struct

from elsewhen.campaign.records import Entry
from elsewhen.engine.actions import Roll
from elsewhen.engine.panels import Button, Fact, Meter, Panel
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import Refusal
from elsewhen.report import FollowUp
from elsewhen.table.access.keys import Pass
from elsewhen.table.access.views import View
from elsewhen.table.actions.calls import terms
from elsewhen.table.turns.request import ActionRequest, Viewer
from elsewhen.table.turns.resolve import find_action
from elsewhen.web.rendering import macro


class Drawn:
    """What was drawn last in each of some places. Most changes leave most panels as they were."""

    def __init__(self) -> None:
        self._last: dict[Hashable, tuple[tuple[Any, ...], str]] = {}

    def draw(self, place: Hashable, macro: Callable[..., str], *arguments: Any) -> str:
        if place not in self._last or self._last[place][0] != arguments:
            self._last[place] = arguments, macro(*arguments)
        return self._last[place][1]


class Screen(Struct, frozen=True):
    """Whose screen it is, and what it shows."""

    viewer: Viewer
    base: str
    sheet: str = ""
    """The character whose sheet is open, if not the viewer's own."""

    def form(self, action: str, values: Mapping[str, str] = {}, **more: str | None) -> str:
        """The address of an action's form, with some values filled in."""
        query = urlencode({**values, **{name: value for name, value in more.items() if value}})
        return f"{self.base}/actions/{action}?{query}".rstrip("?")


class Portrait(Struct, frozen=True):
    """A character at a glance, as far as one viewer may know."""

    who: str
    name: str
    condition: str
    vitals: tuple[Meter | Fact, ...] | None
    """There are none of someone whose sheet is kept from this viewer."""
    opponent: bool
    veiled: bool
    on_stage: bool


def portraits(play: AnyPlay) -> dict[str, Portrait]:
    return {
        who: Portrait(
            who,
            member.sheet.name,
            play.condition(who),
            tuple(play.game.glance(play.acting(who))) if play.gm or not member.veiled else None,
            member.opponent,
            member.veiled,
            play.state.on_stage(who),
        )
        for who, member in play.state.characters.items()
    }


def entries(screen: Screen, told: Iterable[Entry], drawn: Drawn | None = None) -> list[str]:
    """Screens that share `drawn` share the HTML of an entry that they only look on at."""
    drawn, viewer, onlookers = drawn or Drawn(), screen.viewer, Screen(Viewer(), screen.base)

    def html(entry: Entry) -> str:
        concerned = viewer.speaks_for(entry.by) or any(isinstance(part, FollowUp) for part in entry.parts)
        shown = screen if concerned else onlookers
        return drawn.draw((entry.id, shown), macro("log.html", "entry"), entry, shown)

    return [*map(html, told)]


def questions(screen: Screen, view: View) -> dict[str, str]:
    """What play waits for. It is cheap, and goes out with the log."""
    prompts = view.prompts
    return {"questions": macro("log.html", "questions")(prompts, screen) if prompts else Markup()}


def surroundings(screen: Screen, view: View, roster: Sequence[Pass], drawn: Drawn | None = None) -> dict[str, str]:
    """Everything else. It runs the game's panels, and puts the odds on their rolls."""
    play, drawn = view.play, drawn or Drawn()
    shown = screen.sheet if screen.sheet in play.state.characters else play.who or next(iter(play.party), None)
    asking = [held for held in roster if held.role == "asking" and held.character in play.party] if play.gm else []
    seated = {held.character for held in roster if held.role == "player"}
    state, game, faces = play.state, play.game, portraits(play)
    panels = game.sheet_panels(play.acting(shown)) if shown and faces[shown].vitals is not None else ()
    notes, scenes = [*state.notes.items()], [*state.scenes.items()]
    cast = [(member.scene, who, member.sheet.name) for who, member in state.characters.items() if member.scene]

    def region(name: str, *arguments: object) -> str:
        return drawn.draw(name, macro("regions.html", name), *arguments)

    return {
        "status": macro("regions.html", "status")(view.campaign, state),
        "calls": macro("regions.html", "calls")(_calls(view), asking, play, screen),
        "sheet": region("sheet", shown and faces[shown], _panels(panels, screen, view, shown, drawn), screen),
        "party": region("party", [each for each in faces.values() if each.on_stage], seated, game, screen),
        "world": _panels(game.world_panels(play), screen, view, None, drawn),
        "story": region("story", state.playing, notes, scenes, cast, bool(play.pack.tables), game, screen),
    }


def _panels(panels: Iterable[Panel], screen: Screen, view: View, who: str | None, drawn: Drawn) -> Markup:
    """Each panel with its items' chances. A folded one's are left to the form, since most are never looked at."""
    usable = who is None or screen.viewer.speaks_for(who)

    def of(item: object) -> float | None:
        if usable and isinstance(item, Button) and issubclass(item.action, Roll):
            return chance(view, ActionRequest(item.action.command(), item.values, item.who or who, id=""))
        return None

    def html(at: int, panel: Panel) -> str:
        chances = [None if panel.folded else of(item) for item in panel.items]
        return drawn.draw((who, at), macro("panels.html", "panel"), panel, chances, view.play.game, screen, who, usable)

    return Markup().join(html(at, panel) for at, panel in enumerate(panels) if panel.items)


def chance(view: View, order: ActionRequest) -> float | None:
    """The chance of success, if the order is whole, has something to beat, and holds no secret."""
    try:
        odds = view.odds(order, quick=True)
    except Refusal:
        return None
    return odds.chance if odds else None


def _calls(view: View) -> list[dict[str, object]]:
    """Those that are open, less any whose roll is under way."""
    play, rolling = view.play, {prompt.who for prompt in view.prompts}
    return [
        {
            "id": key,
            "call": call,
            "title": find_action(play.game, call.action).title(),
            "terms": terms(call, call.values, play),
            "chance": chance(view, ActionRequest(call.action, who=call.who, accept=key)),
        }
        for key, call in play.state.calls.items()
        if call.who not in rolling
    ]
