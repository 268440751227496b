"""Keys, seats, other sites, limits and secrets, as a script with a cookie jar meets them."""

import json
import logging
import re

import httpx
import pytest

from elsewhen.refusal import Unavailable
from elsewhen.table.orders import Order
from elsewhen.table.table import Table
from elsewhen.web import network
from tests.web.harness import Host

JSON = {"accept": "application/json"}


@pytest.fixture
def served(server):
    return server.demo("lantern")


@pytest.fixture
def player(served, client):
    return client(served.link_for(served.party[0]))


def test_a_key_leaves_the_address_and_stays_out_of_the_log(served, client, caplog):
    script, key = client(served.url), served.gm_link.rpartition("/")[2]
    with caplog.at_level(logging.INFO, "elsewhen.web"):
        page = script.get(served.gm_link)
    [link] = page.history
    assert key not in str(page.url) + page.text + "".join(r.message for r in caplog.records if r.name == "elsewhen.web")
    assert "GET /join/KEY 303" in caplog.text
    assert link.headers["referrer-policy"] == "no-referrer"
    assert {"HttpOnly", "SameSite=lax"} <= {*link.headers["set-cookie"].split("; ")}
    assert "default-src 'none'" in page.headers["content-security-policy"]


@pytest.mark.parametrize(
    "headers",
    [{"origin": "http://other.example"}, {"origin": "null"}, {"sec-fetch-site": "cross-site"}, {"host": "x.example"}],
)
def test_another_site_cannot_act(served, player, headers):
    assert player.post("actions/say", data={"text": "Hello"}, headers=headers).status_code in (400, 403)
    assert served.table.log()[-1].action == "begin"


def test_a_player_can_do_nothing_of_the_gms_or_of_another_player(served, player):
    before, campaign = served.table.export(), served.table.campaign.id
    for path in ("actions/clock", "seats/link", "seats/invitation", "seats/free", "lan", "name", "archive", "rulings"):
        assert player.post(path, data={"hours": "1", "name": "Mine"}).status_code == 403, path
    for path in ("export.json", "seats", "settings", f"{served.url}/gm/{campaign}/"):
        assert player.get(path).status_code == 403, path
    assert player.post("actions/venture", data={"who": served.party[1]}).status_code == 422
    assert player.post("actions/venture", data={"nerve": "3"}, headers=JSON).json()["field"] == "nerve"
    assert served.table.export() == before


def test_only_the_host_lists_or_starts_campaigns(server, served, client):
    gm, host = client(served.gm_link), client(server.host_link)
    other = server.demo("lantern", "Another table").table.campaign
    assert other.name not in gm.get(server.url).text
    assert gm.get(f"{server.url}/gm/{other.id}/").status_code == 403
    for path in ("campaigns", "demos", "campaigns/import"):
        assert gm.post(f"{server.url}/{path}", data={"game": "lantern"}).status_code == 403
    assert other.name in host.get(server.url).text
    exported = {"file": ("table.json", gm.get("export.json").content)}
    assert "Copy" in host.post("campaigns/import", data={"name": "Copy"}, files=exported).text


def test_a_visitor_has_five_campaigns_that_no_other_visitor_sees(database, tmp_path, client):
    with Host(database, tmp_path, visitors=True) as server:
        one, other = client(server.url), client(server.url)
        made = [one.post("campaigns", data={"game": "lantern"}) for _ in range(6)]
        assert [each.status_code for each in made] == [200] * 5 + [403]
        assert "Our Lantern campaign" not in other.get("").text
        assert other.get(made[0].url).status_code == 403


def test_a_replaced_link_shuts_out_guests_and_unseats_nobody(served, client, player):
    guest = client(served.players_link)
    client(served.gm_link).post("seats/invitation")
    assert guest.post("seat", data={"character": served.party[1]}).status_code == 403
    assert guest.get(served.players_link).status_code == 404
    assert player.get("").status_code == 200


def test_looking_through_a_players_eyes_shows_no_secret_and_changes_nothing(served, client):
    served.table.act(Order("note", {"subject": "Mayor", "text": "Dead since Tuesday"}))
    gm, eyes = client(served.gm_link), f"as/{served.party[0]}/"
    assert "Tuesday" in gm.get("").text
    assert "Tuesday" not in gm.get(eyes).raise_for_status().text
    assert gm.post(f"{eyes}actions/say", data={"text": "Hello"}).status_code == 403


def test_words_stay_text(served, player):
    player.post("actions/say", data={"text": "<img src=x>{{ 6 * 7 }}"})
    assert "&lt;img src=x&gt;{{ 6 * 7 }}" in player.get("").text


def test_past_a_limit_of_size_or_rate_nothing_is_done(served, player, server):
    long = player.post("actions/say", data={"text": "a" * 10_001}, headers=JSON).json()
    assert (long["field"], "10,000" in long["message"]) == ("text", True)
    assert player.post("actions/say", data={"text": "a" * 2**20}).status_code == 413
    for _ in range(299):
        server.site.count("actions", f"{served.table.campaign.id}/{served.party[0]}")
    assert player.post("actions/say", data={"text": "One more"}).status_code == 429
    assert served.table.log()[-1].action == "begin"


def test_a_broken_sheet_shows_its_problems_and_only_the_gm_can_accept_it(served, client):
    sheet = {"text": "Name: Soot\nNerve: 9\nOil: 1", "accept": "yes"}
    guest, before = client(served.players_link), len(served.party)
    assert "Nerve is 9" in guest.post("characters", data=sheet).text
    assert len(served.party) == before
    client(served.gm_link).post("characters", data=sheet).raise_for_status()
    assert len(served.party) == before + 1
    seated = guest.post("characters", files={"file": ("ash.txt", b"Name: Ash\r\nNerve: 2\r\nOil: 1")})
    assert "<title>Ash" in seated.text
    assert guest.get(f"characters/{served.party[-1]}/sheet.pdf").content.startswith(b"%PDF")


def test_phones_can_be_let_in_without_a_restart(server, served, client, monkeypatch):
    for module in ("network", "site"):
        monkeypatch.setattr(f"elsewhen.web.{module}.lan_addresses", lambda: ["127.0.0.2"])
    monkeypatch.setattr("elsewhen.web.guards.own_addresses", lambda: {"127.0.0.2": "wifi"})
    link = served.players_link.replace(network.THIS_COMPUTER, "127.0.0.2")
    with pytest.raises(httpx.ConnectError):
        client(link)
    shown = client(served.gm_link).post("lan").text
    assert link in shown and "QR code" in shown
    assert "Who will you be?" in client(link).get("").text


@pytest.mark.parametrize("game", ["shifter", "continuum", "specter"])
def test_a_secret_sends_a_player_not_one_byte(game, server, client):
    served = server.demo(game)
    table, player = served.table, client(served.link_for(served.party[0]))
    page = player.get("")
    assert page.num_bytes_downloaded < 30_000
    has = [":".join(pair) for pair in re.findall(r'data-region="(\w+)" data-version="(\w+)"', page.text)]
    with player.stream("GET", "events", params={"after": table.log()[-1].id, "has": has}) as stream:
        table.act(Order("note", {"subject": "Mayor", "text": "Dead since Tuesday"}))
        table.act(Order("scene", {"name": "Ambush"}))
        table.act(Order("summon", {"opponent": next(iter(table.view().play.bestiary)), "scene": "Ambush"}))
        table.act(Order("roll", {"expression": "2d6"}, secret=True))
        table.act(Order("whisper", {"text": "Psst", "to": served.party[1]}))
        assert player.get("").content == page.content
        said = table.act(Order("say", {"text": "Aloud"}))
        first = json.loads(next(line for line in stream.iter_lines() if line.startswith("data: "))[6:])
    assert ([*first["entries"]], first["regions"]) == ([said.id], {})


def test_a_tap_is_sent_again_under_its_id_while_the_database_is_away(served, visitor, monkeypatch):
    act, tries = Table.act, []

    def saved_but_unanswered(table, order):
        tries.append(order.id)
        told = act(table, order)
        if len(tries) == 1:
            raise Unavailable("The database is away; try again.")
        return told

    monkeypatch.setattr(Table, "act", saved_but_unanswered)
    gm = visitor(served.gm_link, phone=False)
    gm.get_by_label("Say something").fill("Once")
    with gm.expect_response(lambda response: response.url.endswith("/say") and response.ok):
        gm.keyboard.press("Enter")
    assert tries == [tries[0]] * 2
    assert [entry.action for entry in served.table.log()] == ["begin", "say"]
