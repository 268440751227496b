"""Coming to the table: taking a character, asking for one who is played already, or bringing a sheet."""

from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from elsewhen.engine.fields import Option
from elsewhen.engine.state import Character
from elsewhen.refusal import Refusal
from elsewhen.table import sheets
from elsewhen.table.access.keys import new_key
from elsewhen.table.actions.characters import scenes
from elsewhen.table.turns.request import Viewer
from elsewhen.web.controls import Control
from elsewhen.web.regions import portraits
from elsewhen.web.replies import download, go
from elsewhen.web.visit import MOST_UPLOAD, Visit, at_table


@at_table("guest")
def characters(visit: Visit) -> Response:
    if visit.viewer.gm:
        return RedirectResponse(f"{visit.base}/", 303)
    taken = {held.character for held in visit.seats.roster(visit.table.campaign.id) if held.role == "player"}
    asking = visit.held if visit.held and visit.held.role == "asking" else None
    page = visit.page("characters.html", taken=taken, asking=asking, portraits=portraits(visit.view.play))
    # The key comes before the choice, so that a double tap claims once. One that was withdrawn is never used again.
    return page if visit.held or visit.through else visit.remember(page, "seat", new_key(), visit.base)


@at_table("guest")
def seat(visit: Visit) -> Response:
    """Whether someone who asked is still waiting."""
    return JSONResponse({"waiting": bool(visit.held and visit.held.role == "asking")})


@at_table("guest")
def claim(visit: Visit) -> Response:
    visit.changing("tries to join")
    if visit.viewer.gm:
        raise Refusal("The GM can act for every character already.")
    return _seat(visit, visit.text("character"))


def _seat(visit: Visit, character: str) -> Response:
    key = visit.request.cookies.get("seat") or new_key()
    visit.seats.claim(visit.table.campaign.id, character, key, or_ask=True)
    return visit.remember(go(visit.request, f"{visit.base}/"), "seat", key, visit.base)


def welcome(visit: Visit, character: Character, **place: object) -> Response:
    """Add a character and go to the table. Anyone but the GM takes their seat."""
    visit.changing()
    # It is done as a guest, who a retry no longer is, and their key keeps one's request from being taken for another's.
    table = visit.table if visit.viewer.gm else visit.table.seen_by(Viewer())
    request = visit.text("_id") and f"{visit.text('_id')}/{visit.request.cookies.get('seat')}"
    made = table.add(character, request, **place).made[0]
    return go(visit.request, f"{visit.base}/?sheet={made}") if visit.viewer.gm else _seat(visit, made)


@at_table("guest")
def sheet_form(visit: Visit) -> Response:
    places = {key: Option(name) for key, name in scenes(visit.view.play).items()}
    for_the_gm = [
        Control(name="opponent", label="An opponent", help="The sheet stays on your side", widget="switch"),
        Control(name="scene", label="Waiting in a scene", widget="menu", options=places, blank="None"),
        Control(name="accept", label="Accept it even if it breaks the rules", widget="switch"),
    ]
    return visit.page("bring.html", most=sheets.MOST_BYTES, controls=for_the_gm if visit.viewer.gm else [])


@at_table("guest")
def bring(visit: Visit) -> Response:
    visit.changing("uploads and downloads")
    files, play, pasted = visit.files("file"), visit.view.play, visit.text("text")
    if not (files or pasted.strip()):
        raise Refusal("Choose a file, or paste the sheet's text.", "file")
    name, content = next(iter(files.items()), ("The pasted text", pasted.encode(errors="replace")))
    try:
        sheet = sheets.read_sheet(content, name, play.game, play.pack, play.rulings)
    except Refusal as refusal:
        raise Refusal(str(refusal), "file" if files else "text") from None
    sheet.character.name = visit.name() or sheet.character.name
    place = {"opponent": visit.text("opponent") == "yes", "scene": visit.text("scene") or None} if play.gm else {}
    if not (sheet.valid or any(place.values()) or (play.gm and visit.text("accept") == "yes")):
        return visit.page("problems.html", sheet=sheet)
    return welcome(visit, sheet.character, **place | ({"waived": not sheet.valid} if play.gm else {}))


@at_table()
def take(visit: Visit) -> Response:
    visit.count("uploads and downloads")
    play, who = visit.view.play, visit.request.path_params["character"]
    if who not in play.state.characters or (play.veiled(who) and not play.gm):
        raise Refusal("There is no such sheet for you to take; pick one of the party.")
    ending, paper = visit.request.path_params["format"], visit.text("paper") or "a4"
    document = sheets.write_sheet(play.game, play[who], ending, play.pack, paper=paper)
    return download(document.content, document.filename, document.media_type)


ROUTES = [
    Route("/characters", characters),
    Route("/characters", bring, methods=["POST"], max_body_size=MOST_UPLOAD),
    Route("/characters/new", sheet_form),
    Route("/characters/{character:path}/sheet.{format}", take),
    Route("/seat", seat),
    Route("/seat", claim, methods=["POST"]),
]
