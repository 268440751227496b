"""Links as the page shows them, and opening the server to the phones that will scan them."""

import segno
from markupsafe import Markup

from elsewhen.table import Refusal, link_path
from elsewhen.web.auth import Caller
from elsewhen.web.server.site import Denied, Site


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
    site.scheduler.on_loop(site.open_lan())
    site.remember_lan(True)
