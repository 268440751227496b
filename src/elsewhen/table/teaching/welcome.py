"""What a player reads on joining: who they are, where they are and what they want, in a screenful."""

from collections.abc import Iterable
from textwrap import shorten

from msgspec import Struct

from elsewhen.engine.teaching import sentences
from elsewhen.notebook.plain import plain_text
from elsewhen.refusal import DoFirst, Refusal
from elsewhen.table.access.views import View
from elsewhen.table.pages.results import PageInfo
from elsewhen.table.session import Session

ROOM = {"who": 250, "where": 270, "wants": 220}
"""Characters for each part. Together with the headings and buttons, they fill a phone 360 pixels wide."""
MOST_NOTES = 2
SKETCH_ROOM = 150
"""Characters for each of those whom a newcomer chooses between."""


class Welcome(Struct, frozen=True):
    name: str
    premise: str
    who: str
    scene: str
    """The name of the present scene, if there is one."""
    where: str
    wants: str
    notes: list[PageInfo]
    """The first notes that the player may read, such as a briefing."""


def welcome(session: Session) -> Welcome:
    play = session.view().play
    if play.who is None:
        raise Refusal("You have no character just now.", None, DoFirst("take-character"))
    told, pages = play.game.introduce(play), session.pages.all("scene", "note")
    readable = {page.id for page in pages}
    scenes = [key for key in play.state.scenes if key in readable]
    present = play.state.scene if play.state.scene in scenes else next(reversed(scenes), None)
    scenery = sentences(plain_text(session.pages.read(present).tree)) if present else []
    return Welcome(
        name=play.actor.name,
        premise=play.game.blurb,
        who=_fitted(told.who or map(str, play.game.glance(play)), ROOM["who"]),
        scene=play.state.scenes[present].name if present else "",
        where=_fitted((*told.where[:1], *scenery, *told.where[1:]), ROOM["where"]),
        wants=_fitted(told.wants, ROOM["wants"]),
        notes=[page for page in pages if page.kind == "note"][:MOST_NOTES],
    )


def sketches(view: View) -> dict[str, str]:
    """A sentence or two about each character that is free to take, by id."""
    play = view.play
    return {who: _fitted(play.game.introduce(play.acting(who)).who, SKETCH_ROOM) for who in view.free_characters}


def _fitted(texts: Iterable[str], room: int) -> str:
    """As many whole sentences as fit. A first sentence that is too long is cut."""
    first, *rest = [each for text in texts for each in sentences(text)] or [""]
    fitted = shorten(first, room, placeholder="…")
    for sentence in rest:
        if len(fitted) + len(sentence) >= room:
            break
        fitted += f" {sentence}"
    return fitted
