"""Coming to the table, coming back, and being sent away."""

# ruff: noqa: F811

import pytest
from lantern import GAME, Lamplighter
from playwright.sync_api import expect

from elsewhen.table.sheets import read_sheet, write_sheet
from tests.web.scripts import events, lamps, parsed, post, refusal, server, submit, use, words  # noqa: F401

WICK = Lamplighter(name="Wick", nerve=2, oil=1)


def take(script, who):
    [button] = parsed(script.get("characters")).xpath("//button[@value=$who]", who=who)
    return submit(script, next(button.iterancestors("form")), press=button.text)


def playing(script):
    """The character that the table's screen is for, if it opens."""
    reply = script.get("", follow_redirects=False)
    return parsed(reply).findtext(".//title").partition(" · ")[0] if reply.is_success else None


def name_of(served, who):
    return served.table.view().play[who].name


def link_in(reply):
    return parsed(reply).xpath("//input[@readonly]/@value | //a[contains(@href, '/join/')]/@href")[0]


def test_a_guest_takes_a_character_and_coming_back_changes_nothing(server, lamps, client):
    phone, who = client(lamps.players_link), lamps.party[1]
    assert playing(phone) is None
    assert take(phone, who).json() == take(phone, who).json()
    before = lamps.table.export(), lamps.table.people.devices()
    server.stop()
    server.start()
    assert phone.get(lamps.players_link).url == phone.base_url
    assert playing(phone) == name_of(lamps, who)
    table = server.campaigns.open(lamps.table.campaign.id)
    assert (table.export(), table.people.devices()) == before


@pytest.mark.parametrize("format", ["txt", "rtf", "json", "pasted"])
def test_a_guest_brings_a_sheet_and_can_take_it_away_again(lamps, client, format):
    phone, document = client(lamps.players_link), write_sheet(GAME, WICK, format.replace("pasted", "md"))
    upload = {"files": {"file": (document.filename, document.content)}}
    brought = {"text": document.content.decode().replace("\n", "\r\n")} if format == "pasted" else upload
    assert submit(phone, parsed(use(phone, "characters/new", "/check", **brought)).forms[0]).status_code == 200
    assert playing(phone) == "Wick"
    assert read_sheet(phone.get(f"characters/{lamps.party[-1]}/sheet.txt").content, "wick.txt").character == WICK


def test_a_sheet_sent_twice_joins_once_and_a_namesake_is_asked_for_another_name(lamps, client):
    phone, other, text = client(lamps.players_link), client(lamps.players_link), "Name: Wick\nNerve: 2\nOil: 1"
    assert [post(phone, "characters", text=text, _id="same").status_code for _ in range(2)] == [200, 200]
    assert refusal(post(other, "characters", text=text, _id="same"))[1] == "name"
    post(other, "characters", text=text, name="Taper")
    assert (playing(phone), playing(other), len(lamps.party)) == ("Wick", "Taper", 6)


def test_only_the_gm_accepts_a_sheet_that_breaks_the_rules_or_adds_an_opponent(lamps, client):
    phone, gm, text = client(lamps.players_link), client(lamps.gm_link), "Name: Wick\nNerve: 9\nOil: 1"
    assert refusal(use(phone, "characters/new", "/check"))[1] == "file"
    assert refusal(use(phone, "characters/new", "/check", {"file": ("a.png", b"\x89PNG\r\n\x1a\n\0")}))[1] == "file"
    assert "Nerve is 9" in words(post(phone, "characters", text=text, accept="yes", opponent="yes"))
    assert len(lamps.table.view().play.state.characters) == 4
    post(gm, "characters", text=text, accept="yes")
    submit(gm, parsed(use(gm, "characters/new", "/check", text=text)).forms[0], opponent="yes", name="Shade")
    *_, wick, shade = lamps.table.view().play.state.characters
    assert (lamps.party[-1], name_of(lamps, shade)) == (wick, "Shade")
    take(phone, wick)
    assert phone.get(f"characters/{wick}/sheet.pdf").content.startswith(b"%PDF")
    assert phone.get(f"characters/{shade}/sheet.json").text == phone.get("characters/nobody/sheet.json").text


def test_a_new_phone_waits_until_the_gm_lets_it_in(lamps, client, visitor):
    who, name = lamps.party[0], name_of(lamps, lamps.party[0])
    take(client(lamps.players_link), who)
    gm, phone = visitor(lamps.gm_link, phone=False), visitor(lamps.players_link)
    phone.locator(f"button[value='{who}']").click()
    code = phone.get_by_role("status").locator("b").text_content()
    expect(gm.locator("[data-region=calls]")).to_contain_text(code)
    gm.get_by_role("button", name="Let them in").click()
    expect(phone).to_have_title(f"{name} · {lamps.table.campaign.name}")
    expect(gm.locator("[data-region=calls]")).not_to_contain_text(code)


def test_someone_who_asks_can_do_nothing_and_can_be_turned_away(lamps, client):
    gm, first, second = client(lamps.gm_link), client(lamps.players_link), client(lamps.players_link)
    for phone in (first, second):
        take(phone, lamps.party[0])
    assert second.get("seat").json() == {"waiting": True}
    assert post(second, "actions/say", text="Hello").status_code == second.get("log").status_code == 403
    [refuse] = parsed(gm.get("")).xpath("//form[contains(@action, '/seats/requests/')][not(.//*[@value='yes'])]")
    submit(gm, refuse)
    assert second.get("seat").json() == {"waiting": False}
    assert "The GM turned down your request" in words(second.get(""))
    assert (playing(first), playing(second)) == (name_of(lamps, lamps.party[0]), None)


def test_someone_who_is_sent_away_hears_no_more_and_a_new_link_keeps_them_out(lamps, client):
    gm, rude, kind = client(lamps.gm_link), client(lamps.players_link), client(lamps.players_link)
    take(rude, lamps.party[0])
    take(kind, lamps.party[1])
    with rude.stream("GET", "events") as stream:
        use(gm, "players", "/send-away")
        post(gm, "actions/say", text="At last")
        assert "At last" not in str([*events(stream)])
    assert post(rude, "actions/say", text="Hello").status_code == 403
    new = link_in(use(gm, "seats", "/seats/invitation"))
    assert (rude.get(lamps.players_link).status_code, rude.get("characters").status_code) == (404, 403)
    assert playing(kind) == name_of(lamps, lamps.party[1])
    take(newcomer := client(new), lamps.party[0])
    assert newcomer.get("seat").json() == {"waiting": True}


def test_a_private_link_seats_its_holder(lamps, client):
    link = link_in(post(client(lamps.gm_link), "seats/link", character=lamps.party[0]))
    assert playing(client(link)) == name_of(lamps, lamps.party[0])


def test_replacing_the_gms_link_shuts_out_every_browser_but_ones_own(lamps, client):
    gm, other = client(lamps.gm_link), client(lamps.gm_link)
    new = link_in(post(gm, "seats/link", alone="yes"))
    assert [each.get("settings").status_code for each in (gm, other, client(new))] == [200, 403, 200]


def test_replacing_the_hosts_link_shuts_out_the_earlier_ones(server, lamps, client):
    host, other, table = client(server.host_link), client(server.host_link), f"gm/{lamps.table.campaign.id}/"
    shown = use(host, "", "/host/link").json()["go"]
    new = link_in(host.get(shown))
    assert link_in(host.get(shown)) == new
    assert [each.get(table).status_code for each in (host, other, client(new))] == [200, 403, 200]
