"""Looking after a campaign: its name, rulings and packs, its export and chronicle, and keeping a demo."""

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import MOST_BYTES, ActionRequest, Option, Refusal, fold, form_field, read_packs
from elsewhen.web.auth import MOST_UPLOAD, Visit, at_table
from elsewhen.web.render.controls import control, typed
from elsewhen.web.replies import beside, download, go


@at_table()
def settings(visit: Visit) -> Response:
    visit.session.require_gm("change the campaign's settings")
    play = visit.view.play
    now = [(each, getattr(play.rulings, name)) for name, each in play.rulings.parameters().items()]
    rulings = [control(form_field(each, play, each.write(value, play))) for each, value in now]
    for ruling in rulings:  # A ruling's options are named as they are typed after --rule, such as fewer-dice.
        ruling.options = {
            key: Option(each.label.replace("-", " ").capitalize()) for key, each in ruling.options.items()
        }
    demo = visit.site.is_demo(visit.campaigns)
    return visit.page("settings.html", rulings=rulings, demo=demo, only_demos=visit.site.settings.demo, most=MOST_BYTES)


@at_table()
def rulings(visit: Visit) -> Response:
    """Each ruling that changes is an entry of its own, once all of them are known to be sound."""
    visit.count()
    visit.session.require_gm("change the rulings")
    play = visit.view.play
    raw = typed(play.game.rulings, visit.form)
    wanted = play.game.ruled(raw, play.rulings)
    for name, value in raw.items():
        if getattr(wanted, name) != getattr(play.rulings, name):
            visit.session.act(ActionRequest("rule", {"ruling": name, "value": value}))
    return go(visit.request, f"{visit.base}/")


@at_table()
def packs(visit: Visit) -> Response:
    visit.count("uploads and downloads")
    visit.session.require_gm("change the packs")
    afresh = visit.text("afresh") == "yes"
    with beside("packs"):
        files = read_packs(visit.files("packs"))
        if not (files or afresh):
            raise Refusal("Choose a pack's file.")
        visit.session.use_packs(files, visit.text("_id"), afresh=afresh)
    return go(visit.request, f"{visit.base}/")


@at_table()
def rename(visit: Visit) -> Response:
    visit.count()
    with beside("name"):
        visit.session.rename(visit.text("name"))
    return go(visit.request, f"{visit.base}/")


@at_table()
def archive(visit: Visit) -> Response:
    visit.count()
    visit.session.archive(visit.text("archived") != "no")
    return go(visit.request, f"{visit.base}/")


@at_table()
def export(visit: Visit) -> Response:
    visit.count("uploads and downloads")
    return download(visit.session.export(), f"{fold(visit.session.campaign.name)}.json", "application/json")


@at_table()
def chronicle(visit: Visit) -> Response:
    visit.count("uploads and downloads")
    text = visit.session.chronicle()
    return download(text.encode(), f"{fold(visit.session.campaign.name)}.md", "text/markdown; charset=utf-8")


@at_table()
def keep(visit: Visit) -> Response:
    """Move a demo among the real campaigns. Its id and keys stay, so every open page and every link follows it."""
    visit.count("uploads and downloads" if visit.is_host else "new campaigns")
    visit.session.require_gm("keep a demo")
    if not visit.site.is_demo(visit.campaigns):
        raise Refusal("This is a real campaign already.")
    with beside("name"):
        kept = visit.site.keep(visit.session, visit.name())
    reply = go(visit.request, f"{visit.base}/")
    if visit.session.key and visit.session.key.kind == "device":
        return reply
    # The host's key to a server of demos goes when that stops.
    return visit.remember(reply, "gm", kept.people.link(label=visit.device), visit.base)


ROUTES = [
    Route("/settings", settings),
    Route("/rulings", rulings, methods=["POST"]),
    Route("/packs", packs, methods=["POST"], max_body_size=MOST_UPLOAD),
    Route("/name", rename, methods=["POST"]),
    Route("/archive", archive, methods=["POST"]),
    Route("/keep", keep, methods=["POST"]),
    Route("/export.json", export),
    Route("/chronicle.md", chronicle),
]
