"""Bringing a character's sheet to the table, and downloading one."""

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import MOST_BYTES, Option, Refusal, read_sheet, write_sheet
from elsewhen.web.auth import MOST_UPLOAD, Visit, at_table
from elsewhen.web.render.controls import Control
from elsewhen.web.replies import download
from elsewhen.web.routes.joining import welcome


@at_table("guest")
def sheet_form(visit: Visit) -> Response:
    places = {key: Option(scene.name) for key, scene in visit.view.play.state.scenes.items()}
    for_the_gm = [
        Control(name="opponent", label="An opponent", help="The sheet stays on your side", widget="switch"),
        Control(name="scene", label="Waiting in a scene", widget="menu", options=places, blank="None"),
        Control(name="accept", label="Accept it even if it breaks the rules", widget="switch"),
    ]
    return visit.page("bring.html", most=MOST_BYTES, controls=for_the_gm if visit.viewer.gm else [])


@at_table("guest")
def bring(visit: Visit) -> Response:
    visit.count("uploads and downloads")
    files, play, pasted = visit.files("file"), visit.view.play, visit.text("text")
    if not (files or pasted.strip()):
        raise Refusal("Choose a file, or paste the sheet's text.", "file")
    name, content = next(iter(files.items()), ("The pasted text", pasted.encode(errors="replace")))
    try:
        sheet = read_sheet(content, name, play.game, play.pack, play.rulings)
    except Refusal as refusal:
        raise refusal.about(field="file" if files else "text") from None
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
    document = write_sheet(play.game, play[who], ending, play.pack, paper=paper)
    return download(document.content, document.filename, document.media_type)


ROUTES = [
    Route("/characters", bring, methods=["POST"], max_body_size=MOST_UPLOAD),
    Route("/characters/new", sheet_form),
    Route("/characters/{character:path}/sheet.{format}", take),
]
