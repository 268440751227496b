"""The parts of the table's screen that change by themselves, each rendered from one viewer's View."""

from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import urlencode

from msgspec import Struct

from elsewhen.campaign.records import Entry
from elsewhen.engine.actions import Roll
from elsewhen.engine.panels import Button, Panel
from elsewhen.refusal import Refusal
from elsewhen.table.common.calls import terms
from elsewhen.table.intent import find_action
from elsewhen.table.orders import Order, Viewer
from elsewhen.table.seats import Pass
from elsewhen.table.view import View
from elsewhen.web.rendering import macro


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


def entries(screen: Screen, told: Iterable[Entry]) -> list[str]:
    return [macro("log.html", "entry")(each, screen) for each in told]


def questions(screen: Screen, view: View) -> dict[str, str]:
    """What play waits for. It is cheap, and goes out with the log."""
    return {"questions": macro("log.html", "questions")(view.prompts, screen)}


def surroundings(screen: Screen, view: View, roster: Sequence[Pass]) -> dict[str, str]:
    """Everything else. It runs the game's panels, and puts the odds on their rolls."""
    play = view.play
    shown = screen.sheet if screen.sheet in play.state.characters else play.who or next(iter(play.party), None)
    asking = [held for held in roster if held.role == "asking" and held.character in play.party] if play.gm else []
    seated = {held.character for held in roster if held.role == "player"}
    world = _with_chances(play.game.world_panels(play), view, None)
    return {
        "status": macro("regions.html", "status")(view.campaign, play.state),
        "calls": macro("regions.html", "calls")(_calls(view), asking, play, screen),
        "sheet": _sheet(screen, view, shown),
        "party": macro("regions.html", "party")(play, seated, screen),
        "world": macro("panels.html", "panels")(world, play.game, screen, None, True),
        "story": macro("regions.html", "story")(play, screen),
    }


def _sheet(screen: Screen, view: View, who: str | None) -> str:
    play, usable = view.play, screen.viewer.speaks_for(who)
    panels = play.game.sheet_panels(play.acting(who)) if who and (play.gm or not play.veiled(who)) else ()
    drawn = _with_chances(panels, view if usable else None, who)
    return macro("regions.html", "sheet")(play, who, drawn, screen, usable)


def _with_chances(
    panels: Iterable[Panel], view: View | None, who: str | None
) -> list[tuple[Panel, list[float | None]]]:
    """Each panel with its items' chances. A folded one's are left to the form, since most are never looked at."""

    def of(item: object) -> float | None:
        if view and isinstance(item, Button) and issubclass(item.action, Roll):
            return chance(view, Order(item.action.command(), item.values, item.who or who))
        return None

    return [(panel, [None if panel.folded else of(item) for item in panel.items]) for panel in panels if panel.items]


def chance(view: View, order: Order) -> float | None:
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
            "chance": chance(view, Order(call.action, who=call.who, accept=key)),
        }
        for key, call in play.state.calls.items()
        if call.who not in rolling
    ]
