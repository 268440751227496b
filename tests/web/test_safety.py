"""Links, seats, other sites, limits and bad input."""

# ruff: noqa: F811

import logging
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import ifaddr
from lantern import Lamplighter
from playwright.sync_api import expect

from elsewhen.refusal import Unavailable
from elsewhen.table import ActionRequest, Session, key_in
from elsewhen.table.actions import actions
from elsewhen.web.auth import Caller
from elsewhen.web.routes import home
from elsewhen.web.server import network, site
from elsewhen.web.server.rates import RATES
from tests.web.harness import Host
from tests.web.scripts import AS_THE_PAGE, lamps, parsed, post, refusal, routes, server, use, words  # noqa: F401

OPEN_TO_GUESTS = (
    "/characters",
    "/characters/new",
    "/characters/check",
    "/characters/sent",
    "/characters/sent/withdraw",
    "/seat",
    "/seat/watch",
    "/",
    "/rules",
    "/guides/{reader}",
    "/rules/search",
    "/terms",
    "/terms/explanation",
    "/build",
    "/build/budget",
    "/build/sheet",
)
FOR_THE_GM = (
    "/seats/invitation",
    "/seats/free",
    "/characters/sent/{asking}",
    "/seats/requests",
    "/lan",
    "/settings",
    "/rulings",
    "/packs",
    "/name",
    "/archive",
    "/keep",
    "/export.json",
    "/television",
)
MARKUP = "\"'><img src=x onerror=alert(1)></textarea></title><script>alert(2)</script>{{7*7}}"


def filled(path, served, **bad):
    good = {"action": "say", "character": served.party[0], "format": "txt", "game": "lantern", "change": "give"} | bad
    return re.sub(r"{(\w+)}", lambda name: quote(good.get(name[1], "none"), safe=""), path)


def let_in(script, served, base, tried):
    """The routes that do not turn someone away."""
    ways = {way: script.request(way[0], f"{served.url}{base}{filled(way[1], served)}") for way in tried}
    return {path for (_, path), reply in ways.items() if reply.status_code != 403}


def test_a_link_holds_144_random_bits_and_one_wrong_letter_opens_nothing(server, lamps, client):
    links = [server.host_link, lamps.gm_link, lamps.players_link, *map(lamps.link_for, lamps.party * 5)]
    keys = [*map(key_in, links)]
    assert all(re.fullmatch(r"[\w-]{24}", key) for key in keys)
    assert all(len(set(letters)) > 8 for letters in zip(*keys, strict=True))
    stranger = client(server.url)
    for link in links[:4]:
        reply = stranger.get(link[:-1] + "AB"[link.endswith("A")], headers=AS_THE_PAGE)
        assert "ask the GM for a new one" in refusal(reply, 404)[0]
    assert not stranger.cookies


def test_a_key_moves_into_a_cookie_that_no_script_or_other_campaign_gets(lamps, client):
    reply = client(lamps.url).get(lamps.gm_link, follow_redirects=False)
    base = f"/gm/{lamps.table.campaign.id}"
    assert (reply.headers["location"], reply.headers["referrer-policy"]) == (f"{base}/", "no-referrer")
    assert {"HttpOnly", "SameSite=lax", f"Path={base}"} <= {*reply.headers["set-cookie"].split("; ")}


def test_keys_stay_out_of_the_log(server, lamps, client, caplog):
    caplog.set_level(logging.INFO, "elsewhen")
    gm, key = client(lamps.gm_link), key_in(lamps.gm_link)
    for mistyped in (f"/join/{key}/", f"/join/{key[:-1]}", f"/Join/{key}", f"/{key}", f"/?key={key}", "/a%0Ab"):
        gm.get(server.url + mistyped)
    logged = [each.getMessage() for each in caplog.records if each.name.startswith(("elsewhen", "uvicorn"))]
    assert logged[0].startswith("GET /join/KEY 303")
    assert [line for line in logged if key[:12] in line or "\n" in line] == []


def test_a_browser_tells_a_key_to_no_later_request(lamps, visitor):
    for link, status in ((lamps.gm_link, 200), (lamps.gm_link + "x", 404)):
        page, requests = visitor(), []
        page.on("request", lambda request, requests=requests: requests.append(request))
        assert page.goto(link).status == status
        later = [(each.url, each.headers.get("referer", "")) for each in requests[1:]]
        assert later
        assert [each for each in later if key_in(lamps.gm_link) in str(each) or lamps.url not in each[0]] == []


def test_every_route_is_checked_against_the_seat(server, lamps, client):
    campaign = lamps.table.campaign.id
    other = server.demo("lantern", "The next table")
    guest, player, stranger = client(lamps.players_link), client(lamps.link_for(lamps.party[0])), client(server.url)
    theirs = {"gm": other.gm_link, "seat": other.link_for(other.party[0]), "invitation": other.players_link}
    for cookie, link in theirs.items():
        stranger.cookies.set(cookie, key_in(link))
    for cookie in ("gm", f"host-{server.port}"):
        player.cookies.set(cookie, key_in(lamps.link_for(lamps.party[0])))
    every, before = routes(server, "play"), lamps.table.export()
    for script, base, tried in (
        (stranger, f"/play/{campaign}", every),
        (stranger, f"/gm/{campaign}", every[:1]),
        (player, f"/gm/{campaign}", every),
        (player, f"/gm/{campaign}/as/{lamps.party[1]}", every[:1]),
        (player, f"/play/{campaign}", [way for way in every if way[1].startswith(FOR_THE_GM) or way[1] == "/seats"]),
    ):
        assert let_in(script, lamps, base, tried) == set()
    assert let_in(guest, lamps, f"/play/{campaign}", every) == {*OPEN_TO_GUESTS}
    assert lamps.table.export() == before


def test_a_player_does_only_what_their_own_character_may(lamps, client):
    me, other = lamps.party[:2]
    player, asked = client(lamps.link_for(me)), lamps.table.act(ActionRequest("venture", {}, other, wait=True))
    said = lamps.table.act(ActionRequest("say", {"text": "Hello"}, other))
    before = lamps.table.export()
    for command, action in actions(lamps.table.game).items():
        if action.role == "gm":
            assert "Only the GM" in refusal(post(player, f"actions/{command}"), 403)[0]
    for route, values in (
        ("actions/say", {"text": "I yield", "who": other}),
        ("actions/venture", {"nerve": "3"}),
        ("actions/venture", {"hidden": "yes"}),
        ("actions/venture", {"call": "yes"}),
        (f"questions/{asked.id}", {"answer": "burn"}),
        (f"questions/{asked.id}/drop", {}),
        ("undo", {"entry": said.id}),
    ):
        reply = post(player, route, **values)
        assert reply.status_code in (403, 422)
        assert re.search("GM|someone else", reply.json()["message"])
    assert lamps.table.export() == before


def test_the_gm_only_looks_through_a_players_eyes(lamps, client):
    gm, eyes = client(lamps.gm_link), f"as/{lamps.party[0]}"
    assert "Back to the GM's screen" in words(gm.get(f"{eyes}/"))
    assert "only looking" in refusal(post(gm, f"{eyes}/actions/say", text="Hello"), 403)[0]


def test_only_the_host_lists_and_creates_campaigns(server, lamps, client):
    name, before = lamps.table.campaign.name, server.campaigns.all()
    assert name in words(client(server.host_link).get("/"))
    for link in (server.url, lamps.players_link, lamps.gm_link):
        script = client(link)
        script.cookies.set("visitor", "a" * 24)
        assert name not in script.get(f"{server.url}/").text
        for route in ("campaigns", "campaigns/import", "demos", "lan", "host/link"):
            assert "Only the host" in refusal(post(script, f"{server.url}/{route}", game="lantern"), 403)[0]
    assert server.campaigns.all() == before


def test_other_sites_and_other_names_are_refused(server, lamps, client):
    gm, before = client(lamps.gm_link), lamps.table.log()
    for headers in (
        {"origin": "https://other.example"},
        {"origin": "null"},
        {"origin": f"http://127.0.0.1:{server.port + 1}"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ):
        reply = gm.post("actions/say", data={"text": "Hello"}, headers=headers)
        assert (reply.status_code, "access-control-allow-origin" in reply.headers) == (403, False)
    for name in ("other.example", f"other.example:{server.port}", "localhost.other.example", "203.0.113.9", ""):
        assert gm.get("", headers={"host": name}).status_code == 400
    assert lamps.table.log() == before
    assert gm.get("", headers={"host": f"localhost:{server.port}", "sec-fetch-site": "cross-site"}).is_success
    assert gm.post("actions/say", data={"text": "Hello"}, headers={"origin": server.url}).is_success


def test_a_public_address_has_secure_cookies_and_no_way_around_its_proxy(database, tmp_path, client):
    with Host(database, tmp_path, base_url="https://play.example") as hosted:
        served, script = hosted.demo("lantern"), client(hosted.url)
        assert "Secure" in script.get(served.gm_link, follow_redirects=False).headers["set-cookie"]
        script.headers.update({"host": "play.example", "origin": "https://play.example"})
        script.headers["cookie"] = f"gm={key_in(served.gm_link)}"
        assert 'value="https://play.example/join/' in script.get(f"gm/{served.table.campaign.id}/seats").text
        assert "listens where it was told" in refusal(post(script, f"gm/{served.table.campaign.id}/lan"))[0]


def test_every_reply_has_a_strict_policy(server, lamps, client):
    gm = client(lamps.gm_link)
    replies = [gm.get(url) for url in ("", "export.json", "nowhere", f"{server.url}/static/icon.svg")]
    for reply in (*replies, gm.get("", headers={"host": "other.example"})):
        policy = dict(each.split(" ", 1) for each in reply.headers["content-security-policy"].split("; "))
        assert {*policy.values()} == {"'none'", "'self'"}
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert reply.headers["x-content-type-options"] == "nosniff"


def test_names_notes_and_chat_stay_text(server, visitor):
    served = server.demo("lantern", MARKUP)
    who = served.table.add(Lamplighter(name=MARKUP)).made[0]
    gm, player = visitor(served.gm_link, phone=False), visitor(served.link_for(who), phone=False)
    for action, values in (
        ("note", {"subject": MARKUP, "text": MARKUP, "shared": "yes"}),
        ("scene", {"name": MARKUP, "text": MARKUP, "notes": MARKUP}),
    ):
        served.table.act(ActionRequest(action, values))
    served.table.act(ActionRequest("venture", call=True, about=MARKUP))
    player.get_by_label("Say something").fill(MARKUP)
    player.keyboard.press("Enter")
    for page in (gm, player):
        expect(page.locator("#log .speech").first).to_have_text(MARKUP)
        expect(page.locator("[data-region=calls]")).to_contain_text(MARKUP)
        assert MARKUP in page.title()
        assert page.locator("img[src=x], script:not([src])").count() == 0
    base = gm.url
    for url in (f"{base}settings", f"{base}players", f"{base}luck", f"{base}actions/whisper", server.host_link):
        gm.goto(url)
        assert MARKUP in gm.locator("body").text_content()
        assert gm.locator("img[src=x], script:not([src])").count() == 0


def test_past_a_limit_the_message_is_beside_the_field_and_the_text_is_kept(lamps, visitor, monkeypatch):
    monkeypatch.setitem(RATES, "actions", (2, "minute"))
    page = visitor(lamps.link_for(lamps.party[0]), phone=False)
    box, talk = page.get_by_label("Say something"), page.locator("form.talk")

    def say(text):
        box.fill(text)
        box.press("Enter")

    say("x" * 10_001)
    expect(talk.locator("[data-field=text] .refusal")).to_contain_text("keep it to 10,000 characters")
    expect(box).to_have_value("x" * 10_001)
    say("One")
    expect(box).to_have_value("")
    say("Two")
    expect(talk.locator(".refusal")).to_contain_text("over 2 actions in one minute")
    expect(box).to_have_value("Two")
    page.goto(f"{page.url}characters/new")
    page.get_by_label("A file").set_input_files({"name": "a.txt", "mimeType": "text/plain", "buffer": b"x" * 5_300_000})
    page.get_by_role("button", name="Read the sheet").click()
    expect(page.locator("[data-field=file] .refusal")).to_contain_text("5 MB")


def test_the_server_holds_to_its_limits_of_size(lamps, client):
    gm, before, large = client(lamps.gm_link), lamps.table.export(), "x" * (5 * 2**20 + 1)
    for reply, field, limit in (
        (post(gm, "name", name="x" * 201), "name", "200 characters"),
        (post(gm, "characters", text="Name: Wick\nNerve: 1\nOil: 3", name="x" * 201), "name", "200 characters"),
        (post(gm, "characters", {"file": ("a.txt", large)}), "file", "5 MB"),
        (post(gm, "characters", {"text": (None, large)}), "text", "5 MB"),
        (post(gm, "packs", {"packs": ("a.toml", large)}), "packs", "5 MB"),
    ):
        assert refusal(reply)[1] == field
        assert limit in refusal(reply)[0]
    assert "too large" in refusal(post(gm, "actions/say", text="x" * 2**20), 413)[0]
    assert "too large" in refusal(post(gm, "characters", {"file": ("a.txt", large * 2)}), 413)[0]
    unmeasured = {"content": iter([b"text=", large.encode()]), "headers": AS_THE_PAGE | FORM}
    assert "too large" in refusal(gm.post("actions/say", **unmeasured), 413)[0]
    assert lamps.table.export() == before


def test_a_rate_holds_up_only_the_seat_that_passes_it(lamps, client, monkeypatch):
    monkeypatch.setitem(RATES, "actions", (3, "minute"))
    hasty, same_seat, calm = (client(lamps.link_for(lamps.party[at])) for at in (0, 0, 1))
    statuses = [post(each, "actions/say", text="Hi").status_code for each in (*[hasty] * 4, same_seat, calm)]
    assert statuses == [200, 200, 200, 429, 429, 200]


def test_the_lan_address_comes_from_the_interfaces_and_no_host_is_contacted(monkeypatch):
    for name in ("socket", "getaddrinfo", "gethostbyname", "gethostbyaddr"):
        monkeypatch.delattr(socket, name)
    assert "127.0.0.1" in network.own_addresses()
    named = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.7",
        "en1": "169.254.3.3",
        "wlan0": "192.168.1.5",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["192.168.1.5", "10.0.0.7", "172.17.0.1"]


def test_phones_are_let_in_without_a_restart(database, tmp_path, client, monkeypatch):
    """A second loopback address stands in for the Wi-Fi's."""
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("w", "w", [ifaddr.IP("127.0.0.2", 8, "w")])])
    with Host(database, tmp_path) as own:
        gm = client(own.demo("lantern").gm_link)
        assert "Closed to phones" in words(gm.get(""))
        assert "on no network" in refusal(use(gm, "seats", "/lan"))[0]
        for module in (network, site):
            monkeypatch.setattr(module, "lan_addresses", lambda: ["127.0.0.2"])
        shown = parsed(use(gm, "seats", "/lan"))
        [link] = shown.xpath("//input[@readonly]/@value")
        assert link.startswith(f"http://127.0.0.2:{own.port}/join/")
        assert shown.xpath("//*[@class='code']/svg")
        assert "Who will you be?" in words(client(link).get(""))
        assert "Open to phones" in words(gm.get(""))
        assert own.campaigns.setting(site.LAN_SETTING)


def test_visitors_get_campaigns_of_their_own_within_quotas(database, tmp_path, client, monkeypatch):
    monkeypatch.setattr(home, "MOST_FOR_ALL_VISITORS", 7)
    with Host(database, tmp_path, visitors=True) as hosted, ThreadPoolExecutor(8) as together:
        one, other = client(hosted.url), client(hosted.url)
        replies = [*together.map(lambda n: post(one, "campaigns", game="lantern", name=f"Mine {n}"), range(8))]
        assert sorted(reply.status_code for reply in replies) == [200] * 5 + [403] * 3
        assert "A visitor can have 5 campaigns" in refusal(post(one, "demos", game="lantern"), 403)[0]
        mine = next(reply.json()["go"] for reply in replies if reply.is_success)
        assert (one.get(mine).status_code, other.get(mine).status_code) == (200, 403)
        assert "Mine" not in other.get("").text
        assert "Only the host" in refusal(post(one, f"{mine}lan"), 403)[0]
        message, field = refusal(post(other, "campaigns/import", {"file": ("a.json", b" " * 10 * 2**20)}), 413)
        assert ("10 MB" in message, field) == (True, "file")
        assert [post(other, "demos", game="lantern").status_code for _ in range(2)] == [200, 200]
        assert "no room" in refusal(post(other, "demos", game="lantern"), 403)[0]
        monkeypatch.setattr(home, "MOST_FOR_ALL_VISITORS", 1000)
        fresh_cookies = [post(client(hosted.url), "campaigns", game="lantern").status_code for _ in range(4)]
        assert fresh_cookies == [200, 200, 200, 429]
        assert post(client(hosted.host_link), "campaigns", game="lantern").is_success


def test_a_tap_is_sent_again_under_its_id_while_the_database_is_away(lamps, visitor, monkeypatch):
    act, tries = Session.act, []

    def saved_but_unanswered(table, order):
        tries.append(order.id)
        told = act(table, order)
        if len(tries) == 1:
            raise Unavailable("The database is away; try again.")
        return told

    monkeypatch.setattr(Session, "act", saved_but_unanswered)
    gm = visitor(lamps.gm_link, phone=False)
    gm.get_by_label("Say something").fill("Once")
    with gm.expect_response(lambda response: response.url.endswith("/say") and response.ok):
        gm.keyboard.press("Enter")
    assert tries == [tries[0]] * 2
    assert [entry.action for entry in lamps.table.log()] == ["begin", "say"]


BAD = ("\0", "-" + "9" * 5000, "²/../%zz\r\n\u202e💥", '{"a": [1]}')
GOOD = {"game": "lantern", "text": "Name: Wick\nNerve: 1\nOil: 3", "roll": "venture", "e": "d4"}
FORM = {"content-type": "application/x-www-form-urlencoded"}
BROKEN_BODIES = (
    (FORM, b"\xff=%ff%00&&=&name=%ed%a0%80"),
    ({"content-type": "multipart/form-data"}, b"x"),
    ({"content-type": "multipart/form-data; boundary=b"}, b"not a part"),
    (
        {"content-type": "multipart/form-data; boundary=b; charset=utf-7"},
        b'--b\r\nContent-Disposition: form-data; name="game"\r\n\r\n+2AA-\r\n'
        b'--b\r\nContent-Disposition: form-data; name="text"; filename="\xff"\r\n\r\n\xff\r\n--b--',
    ),
)


def test_bad_input_on_any_route_gets_a_plain_refusal(server, lamps, client, monkeypatch):
    """Each route is watched for the fields that it reads, and then given something bad in each of them."""
    read, text = set(), Caller.text
    monkeypatch.setattr(Caller, "text", lambda caller, name: read.add(name) or text(caller, name))
    monkeypatch.setattr(site.Site, "count", lambda *_: None)
    host, faults, campaign = client(server.host_link), [], lamps.table.campaign.id
    guest = client(lamps.players_link)

    def send(script, method, path, **content):
        content["headers"] = AS_THE_PAGE | content.get("headers", {})
        with script.stream(method, server.url + path, **content) as reply:
            if reply.is_server_error or (reply.is_error and not (reply.read() and reply.json()["message"])):
                faults.append((method, path[:80], str(content)[:200]))

    everywhere = [
        *((guest, method, f"/play/{campaign}{path}") for method, path in routes(server, "play") if path == "/seat"),
        *((host, method, f"/gm/{campaign}{path}") for method, path in routes(server, "gm") if path != "/archive"),
        *((host, method, path) for method, path in routes(server)),
        (host, "GET", "/gm/{campaign}/"),
        (host, "GET", f"/gm/{campaign}/as/{{through}}/"),
        (host, "GET", "/static/{file}"),
    ]
    for script, method, path in everywhere:
        if path.endswith(("/lan", "/print", "/host/stop", "/host/discord")):
            continue
        read.clear()
        how = "data" if method == "POST" else "params"
        send(script, method, filled(path, lamps), **{how: GOOD})
        for name in sorted(read | ({"after", "has", "sheet"} if path.endswith("/events") else set())):
            for bad in BAD:
                send(script, method, filled(path, lamps), **{how: GOOD | {name: bad}})
        for name in re.findall(r"{(\w+)}", path):
            for bad in BAD:
                send(script, method, filled(path, lamps, **{name: bad}))
        for headers, body in BROKEN_BODIES if method == "POST" else ():
            send(script, method, filled(path, lamps), headers=headers, content=body)
    send(host, "DELETE", "/")
    assert faults == []
    assert host.get(f"gm/{campaign}/").is_success
