"""The parts of the table's screen that change by themselves, each rendered from one viewer's View."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import partial
from urllib.parse import urlencode

from markupsafe import Markup
from msgspec import Struct

from elsewhen.table import (
    AnyPlay,
    Button,
    Entry,
    Fact,
    FollowUp,
    JoinRequest,
    Meter,
    Panel,
    Presence,
    View,
    Viewer,
    call_choices,
    carried_by,
    may_reverse,
    own_words,
    stage_of,
)
from elsewhen.web.render.cache import RenderCache
from elsewhen.web.render.templates import blank_form, macro

_ONLOOKER = Viewer()


class Screen(Struct, frozen=True, cache_hash=True):
    """Whose screen it is, and what it shows."""

    viewer: Viewer
    base: str
    sheet: str = ""
    """The character whose sheet is open, if not the viewer's own."""
    pages: tuple[str, ...] = ()
    """The regions that hold a page of the notebook."""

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
    picture: str
    """The address of their picture, if they have one."""


def portraits(play: AnyPlay, pictures: Mapping[str, str] = {}) -> dict[str, Portrait]:
    return {
        who: Portrait(
            who,
            member.sheet.name,
            play.condition(who),
            tuple(play.game.glance(play.acting(who))) if play.gm or not member.veiled else None,
            member.opponent,
            member.veiled,
            play.state.on_stage(who),
            pictures.get(who, ""),
        )
        for who, member in play.state.characters.items()
    }


def entries(screen: Screen, told: Iterable[Entry]) -> list[str]:
    return [entry(screen, each, RenderCache()) for each in told]


def entry(screen: Screen, seen: Entry, drawn: RenderCache) -> str:
    """An entry that has no buttons for a viewer looks the same to all of them, and is drawn once for each `drawn`.

    It is `seen` as this viewer may read it, and a drawing is shared only between those whose copies are equal.
    """
    viewer = screen.viewer
    offered = [part for part in seen.parts if isinstance(part, FollowUp) and viewer.speaks_for(part.who)]
    shown = screen if offered or viewer.gm or may_reverse(seen, viewer) else Screen(_ONLOOKER, screen.base)
    return drawn.draw((seen.id, shown), macro("log.html", "entry"), seen, shown)


def pending(screen: Screen, view: View, *, reachable: bool) -> dict[str, str]:
    """What goes out with the log: the status line, open questions, and the ids of the follow-ups that are open."""
    prompts = view.prompts
    offers = (key for key, part in view.follow_ups.items() if screen.viewer.speaks_for(part.who))
    return {
        "status": macro("regions.html", "status")(view.campaign, view.play.state, screen, reachable),
        "questions": macro("log.html", "questions")(prompts, screen) if prompts else "",
        "offers": " ".join(offers),
    }


def attendance(others: Sequence[Presence]) -> dict[str, str]:
    """For the GM."""
    return {"attendance": macro("attendance.html", "others")(others)}


def surroundings(
    screen: Screen,
    view: View,
    requests: Sequence[JoinRequest],
    rolling: Container[str | None],
    drawn: RenderCache,
    *,
    pictures: Mapping[str, str],
    links: Mapping[str, str],
) -> dict[str, str]:
    """Everything else but the notebook's part, without the regions that are as they were last `drawn`.

    It runs the game's panels, and puts the odds on their rolls. Calls on those who are `rolling` are left out.
    """
    play = view.play
    first = None if screen.viewer.role == "player" else next(iter(play.party), None)
    shown = screen.sheet if screen.sheet in play.state.characters else play.who or first
    players = {who: each.name for each in view.players for who in each.characters}
    players |= {who: f"lent to {each.name}" for each in view.players for who in each.borrowed}
    state, game = play.state, play.game
    faces = drawn.follow("faces", view, lambda now, known: portraits(now.play, known), pictures)
    saved = {key: each["name"] for key, each in state.bestiary.items()}
    own = [faces[who] for who in screen.viewer.characters]
    texts = drawn.draw("texts", lambda _: own_words(play), game)
    called = (each for each in view.calls if each.call.who not in rolling)
    calls = [(each, view.chance_label(each.request), [] if play.gm else call_choices(view, each)) for each in called]
    on_stage = [each for each in faces.values() if each.on_stage]
    panels = _panels(screen, view, shown, drawn) if shown and faces[shown].vitals is not None else []
    if shown:
        carried = drawn.follow("things", view, lambda now, who: carried_by(now.play, who), shown)
        panels = [*panels, drawn.draw("carried", macro("stage.html", "carried"), carried, shown, links, screen)]

    def region(name: str, *arguments: object) -> dict[str, str]:
        return drawn.region(name, macro("regions.html", name), *arguments)

    return {
        **region("calls", calls, requests, screen),
        **drawn.region("sheet", _sheet, shown and faces[shown], panels, own, texts, screen),
        **region("lead", bool(play.party), bool(players), game, screen),
        **_stage(screen, play, links, pictures, drawn),
        **region("party", on_stage, players, saved, game, screen),
        **drawn.region("world", Markup().join, _panels(screen, view, None, drawn)),
    }


def _sheet(portrait: Portrait | None, panels: list[str], *rest: object) -> str:
    return macro("regions.html", "sheet")(portrait, Markup().join(panels), *rest)


def _stage(
    screen: Screen, play: AnyPlay, links: Mapping[str, str], pictures: Mapping[str, str], drawn: RenderCache
) -> dict[str, str]:
    stage = stage_of(play)
    if not screen.viewer.gm:
        return drawn.region("stage", macro("stage.html", "for_a_player"), stage, links, pictures, screen)
    party = {who: sheet.name for who, sheet in play.party.items()}
    names = [each.thing.name for each in stage.things if not each.gone]
    can_fight = bool(play.game.opponent)
    return drawn.region(
        "stage", macro("stage.html", "for_the_gm"), stage, party, names, links, pictures, can_fight, screen
    )


def _panels(screen: Screen, view: View, who: str | None, drawn: RenderCache) -> list[str]:
    """A character's panels, or the world's. The chances read more of the state than the panels, such as its calls."""
    panels = drawn.follow(("panels", bool(who)), view, _panels_of, who)
    return drawn.follow(("html", bool(who)), view, partial(_with_chances, drawn), panels, who, screen)


def _panels_of(view: View, who: str | None) -> list[Panel]:
    play = view.play
    return [*(play.game.sheet_panels(play.acting(who)) if who else play.game.world_panels(play))]


def _with_chances(drawn: RenderCache, view: View, panels: list[Panel], who: str | None, screen: Screen) -> list[str]:
    """A folded panel's chances are left to the form, since most are never looked at."""
    usable = screen.viewer.may_act and (who is None or screen.viewer.speaks_for(who))

    def of(item: object) -> str | None:
        if usable and isinstance(item, Button) and blank_form(item.action).kind == "roll":
            return view.chance_label(view.button_request(item.action.command(), item.values, item.who or who))
        return None

    def html(at: int, panel: Panel) -> str:
        chances = [None if panel.folded else of(item) for item in panel.items]
        return drawn.draw((who, at), macro("panels.html", "panel"), panel, chances, view.play.game, screen, who, usable)

    return [html(at, panel) for at, panel in enumerate(panels) if panel.items]
