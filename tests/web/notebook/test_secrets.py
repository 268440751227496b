"""Notebooks that differ only in what a player may not read send that player the same bytes, on every route."""

import io
from itertools import count

from pypdf import PdfReader

from elsewhen.table import ActionRequest
from tests.web.harness import Host
from tests.web.notebook.samples import png
from tests.web.scripts import events, fix_the_dice, post, routes


def docks(n):
    return f"""---
motive: hush {n}
---
Fog. [[Hush]] ![[Hush]] ![[open.png]] #harbour `dice: 1d6` `call: venture --nerve {n} --hidden`

> [!secret] Hush {n}
> {"hush fog " * n} [[Agnes]] ![[hush.png]] #hush
> > [!table] Hush
> > - Hush {n}

> [!secret] Later
> The tide turns.

%% hush {n} %%
"""


def sent_to_a_player(server, client, monkeypatch, n):
    """The second notebook has hidden pages, pictures and entries that the first does not have at all."""
    ids, sent = count(), {}
    monkeypatch.setattr("secrets.token_hex", lambda _: f"{next(ids):016x}")
    server.campaigns._storage.now = lambda: "2001-02-03T04:05:06+00:00"
    fix_the_dice(monkeypatch)
    served = server.demo("lantern")
    table, pages = served.table, served.table.pages
    player, friend = (client(served.link_for(who)) for who in served.party[:2])
    ids = count(10**3)
    page, agnes, picture = pages.create("Docks", docks(n)), pages.create("Agnes"), pages.add_picture(png(), "open.png")
    pages.share(page.id), pages.share(agnes.id)
    hidden = "0123456789abcdef"
    if n == 2:
        hidden = pages.create("Hush/Hush", "Hush fog [[Agnes]] #harbour #hush", request="a").id
        pages.create("Scenes/Hush", "Hush", kind="scene", request="b")
        pages.add_picture(png("red"), "hush.png", request="c")
        post(friend, "notebook/pages", title="Hush", text="Fog [[Docks]]", _id="d").raise_for_status()
    ids = count(10**6)

    def keep(what, reply):
        assert not reply.is_server_error
        headers = {name: value for name, value in reply.headers.items() if name not in ("date", "set-cookie")}
        is_pdf = reply.content.startswith(b"%PDF")
        sent[what] = (
            (reply.status_code, pdf_text(reply.content)) if is_pdf else (reply.status_code, headers, reply.content)
        )

    watched = {"after": table.log()[0].id, "has": [f"page-{page.id}:", f"shown-{agnes.id}:"]}
    with player.stream("GET", "events", params=watched) as stream:
        news = events(stream)
        sent["catching up"] = [next(news), next(news)]
        if n == 2:
            pages.write(page.id, docks(3), base=None, request="e")
            pages.write(hidden, "Hush [[Docks]] [[Agnes]] #harbour", base=None, request="f")
        revealed = pages.reveal(page.id, 1, base=None, request="g")
        sent["live"] = sorted([next(news), next(news)], key=str)
        assert "The tide turns." in str(sent["live"])
        table.act(ActionRequest("say", {"text": "Done"}, id="h"))
        sent["nothing more"] = next(news)

    keep("the table", player.get(""))
    values = {"tag": "harbour", "title": "Hush", "text": "[[Hush]] ![[Hush]] ![[hush.png]] ![[Docks]]", "table": "Hush"}
    values |= {"audience": "everyone", "passage": "0", "revision": "x", "base": "x"}
    for method, path in routes(server, "play"):
        targets = {"shared": page.id, "linked": agnes.id, "picture": picture.id, "hidden": hidden}
        for name, target in (targets if "{page}" in path else {"": ""}).items() if "/notebook" in path else ():
            url = path.format(page=target, entry=revealed.id, action="venture")[1:]
            if method == "POST":
                keep((method, path, name), post(player, url, **values, page=hidden, _id=path))
            for word in ("fog", "hush") if method == "GET" else ():
                query = values | {"q": word, "tag": "harbour" if word == "fog" else "hush"}
                keep((method, path, name, word), player.get(url, params=query))
    return sent


def pdf_text(content):
    return [page.extract_text() for page in PdfReader(io.BytesIO(content)).pages]


def test_a_player_is_sent_the_same_whatever_is_hidden(tmp_path, client, monkeypatch):
    found = []
    for n in (1, 2):
        with Host(str(tmp_path / f"{n}.db"), tmp_path) as server:
            found.append(sent_to_a_player(server, client, monkeypatch, n))
    assert b"Fog" in found[0]["GET", "/notebook/pages/{page}", "shared", "fog"][2]
    assert [(what, each, found[1][what]) for what, each in found[0].items() if each != found[1][what]] == []
