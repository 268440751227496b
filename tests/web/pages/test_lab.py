import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from elsewhen.engine.game import game_names
from elsewhen.table.requests.request import ActionRequest


def test_the_lab_redraws_as_one_types_and_its_link_restores_it(server, visitor, check_axe):
    page = visitor(f"{server.url}/odds?e=d4")
    page.get_by_label("Dice", exact=True).fill("2d6")
    page.get_by_label("Compare with", exact=True).fill("d12 # <i>one</i> die")
    page.get_by_role("radio", name="At least").check()
    ten = page.get_by_role("row", name="≥ 10")
    expect(ten).to_have_text(re.compile(r"16\.7%\s*25%"))
    check_axe(page)
    again = visitor(page.url)
    expect(again.get_by_role("columnheader")).to_have_text(["At least", "2d6", "<i>one</i> die"])
    with again.expect_download() as download:
        again.get_by_role("link", name="Download CSV").click()
    rows = [*csv.reader(Path(download.value.path()).read_text("utf-8-sig").splitlines())]
    assert [float(cell) for cell in rows[10]] == pytest.approx([10, 6 / 36, 3 / 12])


def test_a_refusal_stands_beside_its_expression_and_the_others_are_drawn(server, visitor):
    page = visitor(f"{server.url}/odds?e=5d10>7&e=d2&e=10000d1000000kh5000")
    expect(page.locator("#e0-note")).to_contain_text("5d10cs>7")
    expect(page.locator("#e1-note")).to_contain_text("Read as")
    expect(page.locator("#e2")).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("cell")).to_have_text(["50%", "50%"])


def test_a_table_plays_on_while_a_costly_expression_is_worked_out(server, visitor, client):
    demo = server.demo("lantern")
    gm, page = client(demo.gm_link), visitor(f"{server.url}/odds?e=")
    with page.expect_request(re.compile("chart.*e=d2500")):
        page.get_by_label("Dice", exact=True).fill("d2500*d2500")
    for _ in range(3):
        gm.post(f"{server.url}/gm/{demo.table.campaign.id}/actions/roll", data={"expression": "d6"}).raise_for_status()
    assert [entry.action for entry in demo.table.log(most=3)] == ["roll"] * 3
    assert page.locator("#answer").get_attribute("aria-busy") == "true"
    page.get_by_label("Dice", exact=True).fill("d2")
    expect(page.get_by_role("cell")).to_have_text(["50%", "50%"])


def test_a_games_roll_gives_its_odds_a_table_and_the_number_for_a_wanted_chance(server, visitor, check_axe):
    page = visitor(f"{server.url}/games/continuum/odds/rolls?roll=check&pool=1&difficulty=4")
    expect(page.locator(".score")).to_have_text("50% to succeed")
    page.get_by_role("radio", name="Find the Difficulty").check()
    page.get_by_label("The chance of success that you want").fill("33%")
    expect(page.locator("#glimpse")).to_contain_text("Difficulty 5 comes nearest")
    page.get_by_role("radio", name="A table").check()
    page.get_by_label("Rows: values").fill("3..4")
    page.get_by_label("Columns: values").fill("1")
    expect(page.locator("#answer tbody td")).to_have_text(["66.7%", "50%"])
    check_axe(page)


def test_a_player_gets_their_own_odds_but_none_that_hang_on_a_secret(server, client):
    demo = server.demo("continuum")
    thug = demo.table.act(ActionRequest("summon", {"opponent": "thug"})).made[0]
    who, character = next(iter(demo.table.view().play.party.items()))
    gm, base = client(demo.gm_link), f"{server.url}/gm/{demo.table.campaign.id}"
    own = {"roll": "check", "difficulty": 10, "trait": character.traits[0].name}
    asked = f"odds/rolls/answer?roll=attack&target={thug}&who={who}"
    assert "to succeed" in gm.get(f"{base}/{asked}").text
    assert "to succeed" in gm.get(f"{base}/as/{who}/odds/rolls/answer", params=own).text
    for question in ("", "&ask=table&down=stunts&down-values=0..1"):
        seen = gm.get(f"{base}/as/{who}/{asked}{question}").text
        assert "keeps hidden" in seen
        assert "%" not in seen


def test_each_games_odds_print_on_one_sheet(server, visitor):
    page = visitor(phone=False)
    for game in game_names():
        page.goto(f"{server.url}/games/{game}/odds/print")
        expect(page.get_by_role("cell").last).to_contain_text("%")
        assert [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")] == [1, 1]


def test_the_chance_of_at_least_any_total_can_be_read(server, visitor):
    page = visitor(f"{server.url}/odds?e=d100&e=d6!")
    page.get_by_label("The chance of at least").fill("9")
    # A 6 and then 3 or more: 1/6 * 4/6.
    expect(page.locator("#least-note")).to_have_text("d100: 92% · d6!: 11.1%")
    page.get_by_label("The chance of at least").fill("nine")
    expect(page.locator("[data-field=least]")).to_contain_text("give a whole number")


def test_the_link_to_a_chart_has_the_address_that_players_use(server, visitor, monkeypatch):
    monkeypatch.setattr(server.site, "lan", True)
    monkeypatch.setattr(server.site, "addresses", lambda: ["http://192.0.2.7:8000"])
    link = visitor(f"{server.url}/odds?e=d8").get_by_role("link", name="Link to this")
    expect(link).to_have_attribute("href", re.compile(r"^http://192\.0\.2\.7:8000/odds\?.*e=d8"))


def test_the_page_to_print_begins_with_the_table_that_was_just_made(server, visitor):
    page = visitor(f"{server.url}/games/continuum/odds/rolls?roll=check&pool=1&difficulty=4")
    page.get_by_role("radio", name="A table").check()
    page.get_by_label("Rows: values").fill("3..4")
    page.get_by_label("Columns", exact=True).select_option("Just one")
    page.get_by_role("link", name="A page to print").click()
    own = page.locator(".tables section").first
    expect(own.get_by_role("cell")).to_have_text(["66.7%", "50%"])
    expect(own.get_by_role("heading")).to_have_text(re.compile(r"^Check, \w+ 1$"))
