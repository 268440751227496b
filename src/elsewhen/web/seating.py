"""The GM's side of the seats: the players' link and its QR code, approvals, private links, and sending away."""

import segno
from anyio import from_thread
from markupsafe import Markup
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.refusal import Refusal
from elsewhen.table.access.keys import link_path
from elsewhen.table.turns.request import THE_GM
from elsewhen.web.site import Denied, Site
from elsewhen.web.visit import Caller, Visit, at_table


def link_to(site: Site, key: str) -> dict[str, object]:
    """What the macro `link` shows."""
    first, *others = (address + link_path(key) for address in site.addresses())
    code = segno.make(first, error="m").svg_inline(border=3, omitsize=True, light="#fff", title="The link as a QR code")
    return {"url": first, "others": others, "code": Markup(code)}


def let_phones_join(caller: Caller) -> None:
    site = caller.site
    if site.settings.visitors and not caller.is_host:
        raise Denied("Only the host can open this server to the network.")
    # Behind a proxy, it would open a way around the proxy.
    if site.open_lan is None or site.settings.base_url:
        raise Refusal("This server listens where it was told to; start it again with --lan to let phones join.")
    from_thread.run(site.open_lan)


def _seats(visit: Visit, *, afresh: bool = False, private: tuple[str, str] | None = None) -> Response:
    campaign, site = visit.table.campaign.id, visit.site
    return visit.page(
        "seats.html",
        invitation=link_to(site, visit.seats.invitation(campaign, afresh=afresh)),
        private=private and {"whose": private[0], "link": link_to(site, private[1])},
        seated={held.character for held in visit.seats.roster(campaign) if held.role == "player"},
        reachable=site.lan or bool(site.settings.base_url),
    )


@at_table("gm")
def seats(visit: Visit) -> Response:
    return _seats(visit)


@at_table("gm")
def lan(visit: Visit) -> Response:
    visit.changing()
    let_phones_join(visit)
    return _seats(visit)


@at_table("gm")
def new_invitation(visit: Visit) -> Response:
    visit.changing()
    return _seats(visit, afresh=True)


@at_table("gm")
def private_link(visit: Visit) -> Response:
    """A link to a character's seat, or with none, to the GM's. With `alone`, it replaces the seat's other keys."""
    visit.changing()
    campaign, character = visit.table.campaign.id, visit.text("character")
    viewer = visit.table.player_of(character) if character else THE_GM
    key = visit.seats.key(campaign, viewer, alone=visit.text("alone") == "yes")
    page = _seats(visit, private=(visit.view.play[viewer.character].name if viewer.character else "the GM", key))
    return visit.remember(page, "gm", key, visit.base) if viewer.gm and visit.held else page


@at_table("gm")
def free(visit: Visit) -> Response:
    visit.changing()
    visit.seats.free(visit.table.campaign.id, visit.table.player_of(visit.text("character")).id)
    return _seats(visit)


@at_table("gm")
def settle(visit: Visit) -> Response:
    """Let in someone who asks for a character, or turn them away."""
    visit.changing()
    decide = visit.seats.approve if visit.text("approve") == "yes" else visit.seats.withdraw
    decide(visit.table.campaign.id, visit.request.path_params["asking"])
    return JSONResponse({})


ROUTES = [
    Route("/seats", seats),
    Route("/seats/invitation", new_invitation, methods=["POST"]),
    Route("/seats/link", private_link, methods=["POST"]),
    Route("/seats/free", free, methods=["POST"]),
    Route("/seats/requests/{asking}", settle, methods=["POST"]),
    Route("/lan", lan, methods=["POST"]),
]
