"""Bringing a character's sheet to the table, sending one to the GM to accept, and downloading one."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.table import MOST_BYTES, AnyPlay, Character, Option, Refusal, Sheet, check_sheet, read_sheet, write_sheet
from elsewhen.web.auth import MOST_UPLOAD, Caller, Visit, arrive, at_table
from elsewhen.web.render.controls import Control
from elsewhen.web.replies import download, go, while_wanted
from elsewhen.web.routes.joining import own_name, welcome


@at_table("guest")
def sheet_form(visit: Visit) -> Response:
    # A newcomer gets their key before they send anything, so that a second try comes from the same person.
    return visit.with_seat(visit.page("bring.html", most=MOST_BYTES, sent=visit.session.sheet_requests.own()))


@at_table("guest")
def check(visit: Visit) -> Response:
    """What was read and what was not. Its form holds the character, so the file is not needed again."""
    if len(sources := _sources(visit)) > 1:
        return visit.page("sheet-review.html")
    return _review(visit, _read(visit, sources), sources["file"][0] if "file" in sources else "the pasted text")


def _review(visit: Visit, sheet: Sheet, source: str = "the sheet") -> Response:
    scenes = {key: Option(each.name, secret=not each.revealed) for key, each in visit.view.play.state.scenes.items()}
    for_the_gm = [
        Control(name="opponent", label="An opponent", help="The sheet stays on your side", widget="switch"),
        Control(name="scene", label="Waiting in a scene", widget="menu", options=scenes, blank="None"),
    ]
    return visit.page(
        "sheet-review.html",
        sheet=sheet,
        source=source,
        as_json=write_sheet(sheet.game, sheet.character, "json", sheet.pack).content.decode(),
        own_name=own_name(visit),
        controls=for_the_gm if visit.viewer.gm else [],
    )


@at_table("guest")
def bring(visit: Visit) -> Response:
    sheet, gm = _read(visit, _sources(visit)), visit.viewer.gm
    place = {"opponent": visit.text("opponent") == "yes", "scene": visit.text("scene") or None} if gm else {}
    if not (sheet.valid or any(place.values()) or (gm and visit.text("accept") == "yes")):
        return _review(visit, sheet)
    reply = welcome(visit, sheet.character, **place | ({"waived": not sheet.valid} if gm else {}))
    visit.session.sheet_requests.withdraw()
    return reply


@at_table("guest")
def send_to_gm(visit: Visit) -> Response:
    visit.session.sheet_requests.send(_read(visit, _sources(visit)).character, own_name(visit))
    return visit.with_seat(go(visit.request, f"{visit.base}/characters/new"))


@at_table("guest")
def own_request(visit: Visit) -> Response:
    """Where someone who sent a sheet should go, once the GM has decided."""
    sent = visit.session.sheet_requests.own()
    if sent is None:
        return JSONResponse({"go": f"{visit.base}/"})
    return JSONResponse({"go": f"{visit.base}/characters/new" if sent.declined else None})


@at_table("guest")
def withdraw(visit: Visit) -> Response:
    visit.count()
    visit.session.sheet_requests.withdraw()
    return go(visit.request, f"{visit.base}/characters/new")


@at_table()
def read_request(visit: Visit) -> Response:
    sent, character = visit.session.sheet_requests.read(visit.request.path_params["asking"])
    play = visit.view.play
    return visit.page("sheet-request.html", sent=sent, sheet=check_sheet(play.game, character, play.pack, play.rulings))


@at_table()
def settle_request(visit: Visit) -> Response:
    visit.count()
    requests = visit.session.sheet_requests
    (requests.accept if visit.text("approve") == "yes" else requests.decline)(visit.request.path_params["asking"])
    return go(visit.request, f"{visit.base}/")


def _sources(visit: Visit) -> dict[str, tuple[str, bytes]]:
    """The file and the pasted text, each with a name, by field. `source` says which to take if both were sent."""
    found = dict(zip(["file"], visit.files("file").items(), strict=False))
    if visit.text("text").strip():
        found["text"] = "The pasted text", visit.text("text").encode(errors="replace")
    return {field: each for field, each in found.items() if visit.text("source") in ("", field)}


def _read(visit: Visit, sources: dict[str, tuple[str, bytes]]) -> Sheet:
    visit.count("uploads and downloads")
    if len(sources) != 1:
        raise Refusal(f"Choose a file, or paste the sheet's text{', but not both' if sources else ''}.", "file")
    play, [(field, (name, content))] = visit.view.play, sources.items()
    try:
        sheet = read_sheet(content, name, play.game, play.pack, play.rulings)
    except Refusal as refusal:
        raise refusal.about(field=field) from None
    sheet.character.name = visit.name() or sheet.character.name
    return sheet


async def take(request: Request) -> Response:
    visit = await arrive(request)
    visit.count("uploads and downloads")
    play, who = visit.view.play, request.path_params["character"]
    if who not in play.state.characters or (play.veiled(who) and not play.gm):
        raise Refusal("There is no such sheet for you to take; pick one of the party.")
    return await sheet_download(visit, play, play[who], request.path_params["format"])


async def sheet_download(caller: Caller, play: AnyPlay, character: Character | None, format: str) -> Response:
    paper = caller.text("paper") or "a4"
    work = caller.site.worker_pool.write_sheet(play.game, character, format, play.pack, paper=paper)
    document = await while_wanted(caller.request, work)
    return download(document.content, document.filename, document.media_type)


ROUTES = [
    Route("/characters", bring, methods=["POST"], max_body_size=MOST_UPLOAD),
    Route("/characters/new", sheet_form),
    Route("/characters/check", check, methods=["POST"], max_body_size=MOST_UPLOAD),
    Route("/characters/sent", own_request),
    Route("/characters/sent", send_to_gm, methods=["POST"], max_body_size=MOST_UPLOAD),
    Route("/characters/sent/withdraw", withdraw, methods=["POST"]),
    Route("/characters/sent/{asking}", read_request),
    Route("/characters/sent/{asking}", settle_request, methods=["POST"]),
    Route("/characters/{character:path}/sheet.{format}", take),
]
