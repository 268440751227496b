"""Looking after a campaign: its name, rulings and packs, its export and chronicle, and keeping a demo."""

from contextlib import closing

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.documents.files import MOST_BYTES, text_of
from elsewhen.refusal import Refusal, fold
from elsewhen.table.access.keys import Seats
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.log.history import chronicle
from elsewhen.table.turns.request import THE_GM, ActionRequest
from elsewhen.web.controls import controls, typed
from elsewhen.web.replies import beside, download, go
from elsewhen.web.visit import MOST_UPLOAD, Visit, at_table, home_of


@at_table("gm")
def settings(visit: Visit) -> Response:
    play = visit.view.play
    now = {name: each.write(getattr(play.rulings, name), play) for name, each in play.rulings.parameters().items()}
    demo = visit.site.is_demo(visit.table.campaigns)
    return visit.page("settings.html", rulings=controls(play.game.rulings, play, now), demo=demo, most=MOST_BYTES)


@at_table("gm")
def rulings(visit: Visit) -> Response:
    """Each ruling that changes is an entry of its own, once all of them are known to be sound."""
    visit.changing()
    play = visit.view.play
    raw = typed(play.game.rulings, visit.form)
    wanted = play.game.ruled(raw, play.rulings)
    for name, value in raw.items():
        if getattr(wanted, name) != getattr(play.rulings, name):
            visit.table.act(ActionRequest("rule", {"ruling": name, "value": value}))
    return go(visit.request, f"{visit.base}/")


@at_table("gm")
def packs(visit: Visit) -> Response:
    visit.changing("uploads and downloads")
    afresh = visit.text("afresh") == "yes"
    with beside("packs"):
        files = {name: text_of(content, name)[0] for name, content in visit.files("packs").items()}
        if not (files or afresh):
            raise Refusal("Choose a pack's file.")
        visit.table.use_packs(files, visit.text("_id"), afresh=afresh)
    return go(visit.request, f"{visit.base}/")


@at_table("gm")
def rename(visit: Visit) -> Response:
    visit.changing()
    visit.table.campaigns.rename(visit.table.campaign, visit.name() or "")
    return go(visit.request, f"{visit.base}/")


@at_table("gm")
def archive(visit: Visit) -> Response:
    visit.changing()
    visit.table.campaigns.archive(visit.table.campaign, visit.text("archived") != "no")
    return go(visit.request, f"{visit.base}/")


@at_table("gm")
def export(visit: Visit) -> Response:
    visit.count("uploads and downloads")
    return download(visit.table.export(), f"{fold(visit.table.campaign.name)}.json", "application/json")


@at_table()
def story(visit: Visit) -> Response:
    visit.count("uploads and downloads")
    text = chronicle(visit.table.campaign, visit.table.log())
    return download(text.encode(), f"{fold(visit.table.campaign.name)}.md", "text/markdown; charset=utf-8")


@at_table("gm")
def keep(visit: Visit) -> Response:
    """Copy a demo, as it stands, among the real campaigns."""
    visit.changing("uploads and downloads" if visit.is_host else "new campaigns")
    site, name = visit.site, visit.name()
    if not site.is_demo(visit.table.campaigns):
        raise Refusal("This is a real campaign already.")
    exported = visit.table.export()
    if site.settings.demo:
        with closing(Campaigns(site.settings.database)) as real:
            real.make_current(kept := real.import_(exported, name).campaign)
        return JSONResponse({"notice": f"Kept as {kept.name}. To play on in it, stop the demo and run elsewhen serve."})
    kept = site.campaigns.import_(exported, name).campaign
    key = Seats(site.campaigns).key(kept.id, THE_GM)
    return visit.remember(go(visit.request, home_of(kept)), "gm", key, home_of(kept).rstrip("/"))


ROUTES = [
    Route("/settings", settings),
    Route("/rulings", rulings, methods=["POST"]),
    Route("/packs", packs, methods=["POST"], max_body_size=MOST_UPLOAD),
    Route("/name", rename, methods=["POST"]),
    Route("/archive", archive, methods=["POST"]),
    Route("/keep", keep, methods=["POST"]),
    Route("/export.json", export),
    Route("/chronicle.md", story),
]
