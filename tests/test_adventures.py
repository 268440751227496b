"""Each game's adventure: it starts whole, its buttons work, its printed chances are true and its secrets are kept."""

import re
from collections import Counter
from itertools import pairwise
from math import prod

import pytest
from msgspec.structs import replace

from elsewhen.table import Refusal, call_request, find_game
from elsewhen.table.demo import demo_state
from elsewhen.table.requests.request import ActionRequest

OPENING_PAGES = {
    "shifter": {"Your assignment"},
    "continuum": {"Carrow House", "Flat 93", "Nadia Rusk"},
    "specter": {"What Specter said"},
}
"""All that a player can read at the start."""
SPOILERS = {
    "shifter": ["Corliss", "Sleet", "Hanne", "pensioners", "Rule 31"],
    "continuum": ["Lisle", "Freeholder", "Callum", "Four corners", "bread bin", "seventeen names"],
    "specter": ["Aumery", "Procession", "eggs", "Outrunner"],
}

every_game = pytest.mark.parametrize("game", OPENING_PAGES)


@pytest.fixture
def gm(campaigns, game):
    return campaigns.start_adventure(find_game(game))


def pages_of(session):
    return [session.pages.read(page.id) for page in session.pages.all()]


def buttons(page, style):
    return [node.text for node in page.tree.walk() if node.kind == "button" and node.style == style]


def words(page):
    return " ".join(node.text for node in page.tree.walk() if node.kind == "text")


def players(gm):
    return [gm.seen_as(sheet.name) for sheet in gm.view().play.party.values()]


@every_game
def test_the_vault_imports_with_nothing_left_out_and_nothing_to_check(campaigns, game):
    found = find_game(game)
    title, state = demo_state(found, "adventure.toml")
    report = campaigns.start(title, found, state, found.content()).pages.import_vault(found.adventure)
    assert (report.notes, report.left_out) == ([], [])
    assert report.added == sum(path.is_file() for path in found.adventure.rglob("*"))


@every_game
def test_an_adventure_is_long_illustrated_and_linked_with_a_legal_party(gm):
    pages, play = pages_of(gm), gm.view().play
    assert {page.info.title: page.missing + page.problems for page in pages if page.missing or page.problems} == {}
    assert [page.info.title for page in pages if not page.backlinks] == ["Start here"]
    assert sum(len(re.findall(r"[^\W\d][\w'-]*", words(page))) for page in pages) >= 6000
    assert any(node.kind == "picture" for page in pages for node in page.tree.walk())
    assert "Elsewhen's own" in gm.pages.read(gm.pages.find("Start here").id).text
    assert len(play.party) == 4
    problems = [each for sheet in play.party.values() for each in gm.game.check(sheet, play.pack, play.rulings)]
    assert [each for each in problems if each.severity == "error"] == []


@every_game
def test_every_call_can_be_made_and_rolled_and_every_table_drawn(gm):
    pages = pages_of(gm)
    calls = [text for page in pages for text in buttons(page, "call")]
    tables = [(page.info.id, text) for page in pages for text in buttons(page, "table")]
    assert len(calls) >= 20
    assert len(tables) >= 4
    for text in calls:
        gm.act(call_request(text))
        called = gm.view().calls[0]
        left_open = called.call.action == "check" and "trait" not in called.call.values
        rolled = gm.act(replace(called.request, values={"trait": "familiar"} if left_open else {}))
        assert rolled.outcome, text
        gm.undo()
        gm.undo()
    for page, table in tables:
        assert gm.pages.draw(page, table).parts


@every_game
def test_the_chances_printed_beside_calls_are_those_that_the_game_works_out(gm, game):
    view = gm.view()
    printed = [each for page in pages_of(gm) for each in re.findall(r"`call: ([^`]+)` \(([^)]+%)\)", page.text)]
    assert len(printed) >= 20
    for text, claims in printed:
        call = call_request(f"{text} --clutch 0" if game == "specter" else text)
        chances = {view.play[who].name.split()[0]: chance for who, chance in view.chances_at_call(call).items()}
        for subject, percent in re.findall(r"(\w[\w ]*) (\d+)%", claims):
            if subject.endswith(" dice"):
                chance = view.chance(replace(call, call=False, values={**call.values, "pool": subject.split()[0]}))
            else:
                chance = min(chances.values()) if subject == "lowest" else chances[subject]
            assert abs(100 * chance - int(percent)) < 1, f"{text}: {subject}"


def printed_table(gm, heading):
    """The percentages of the first table after a heading in the GM's advice, by each row's label."""
    text = gm.pages.read(gm.pages.find("Running it").id).text.partition(f"## {heading}\n")[2]
    rows = re.search(r"(?:^\|.*\n)+", text, re.MULTILINE)[0].splitlines()[2:]
    return {row.split("|")[1].strip(): [int(n) for n in re.findall(r"(\d+)%", row)] for row in rows}


def percentages(chances):
    return pytest.approx([100 * chance for chance in chances], abs=1)


@pytest.mark.parametrize("game", ["continuum"])
def test_continuums_advice_on_difficulties_and_fights_agrees_with_the_odds(gm):
    view, fights = gm.view(), printed_table(gm, "Fights")
    for dice, printed in printed_table(gm, "Difficulties").items():
        rolls = (ActionRequest("check", {"pool": dice, "difficulty": each}) for each in (5, 10, 15, 20))
        assert printed == percentages(map(view.chance, rolls))
    for row, opponents in zip(fights, ("bailiff 1", "bailiff 2", "managing-agent 1, bailiff 2"), strict=True):
        found = view.study(ActionRequest("simulate", {"opponents": opponents}))
        dies = {name: dead for name, _, dead in found.table}
        assert fights[row] == percentages([found.odds["party"], dies["Anselm Dray"], dies["Wen Calloway"]])


@pytest.mark.parametrize("game", ["shifter"])
def test_shifters_advice_on_difficulties_and_brawls_agrees_with_the_odds(gm):
    view = gm.view()
    for level, printed in zip((4, 3, 2, 1), printed_table(gm, "Difficulties").values(), strict=True):
        rolls = (ActionRequest("task", {"level": level, "difficulty": 3, "speciality": two}) for two in ("no", "yes"))
        assert printed == percentages(map(view.chance, rolls))
    # Sleet's level is 4. Two successes before two failures are the best of three.
    blow = view.chance(ActionRequest("task", {"skill": "brawling", "difficulty": 4}, "Dunmore"))
    assert blow**2 * (3 - 2 * blow) > 0.99


@pytest.mark.parametrize("game", ["shifter"])
def test_shifters_advice_on_what_shifting_costs_agrees_with_the_odds(gm):
    text = gm.pages.read(gm.pages.find("Running it").id).text.partition("## What Shifting costs\n")[2]
    headings, _, costs = (row.split("|")[2:-1] for row in re.findall(r"^\|.*", text, re.MULTILINE)[:3])
    printed = {each: int(cost) for cell, cost in zip(headings, costs, strict=True) for each in re.findall(r"\d", cell)}
    assert len(printed) == 5
    for difficulty, cost in printed.items():
        prices = gm.view().odds(ActionRequest("shift", {"skill": "hosting", "difficulty": difficulty}, "Osk")).prices
        assert prices[cost] >= 2 / 3
        assert sum(chance for price, chance in prices.items() if price > cost) < 1 / 47
    journeys, focusing, pay = 2 * printed["0"] + printed["2"], 6 * printed["1"], 2 * 10
    assert f"journeys cost about {journeys} " in text
    assert f"the vote with about {100 - journeys - focusing + pay}." in text


@pytest.mark.parametrize("game", ["specter"])
def test_specters_advice_on_its_fight_agrees_with_the_odds(gm):
    values = {"verb": "coax", "block": "d6", "context": "alien", "clutch": 0}
    tries = [gm.view().chance(ActionRequest("act", values, who)) for who in ("Eio", "Varre")] * 3
    # It takes two successes in three rounds, so they fail with none or with exactly one.
    too_few = prod(1 - each for each in tries) * (1 + sum(each / (1 - each) for each in tries))
    text = gm.pages.read(gm.pages.find("The first to arrive").id).text
    assert f"calm it in time {round(100 * (1 - too_few))} times in 100" in text

    # A blow deals one Harm for each Threshold that it exceeds, and five break it.
    dealt = Counter({0: 1.0})
    for who, verb in [("Rhee", "fight"), ("Yun", "shoot")] * 3:
        blow = values | {"verb": verb, "risky": "yes"}
        over = [gm.view().chance(ActionRequest("act", blow | {"difficulty": each}, who)) for each in (3, 5, 7, 9)]
        before, dealt = dealt, Counter()
        for harm, (this, more) in enumerate(pairwise([1, *over, 0])):
            dealt.update({total + harm: chance * (this - more) for total, chance in before.items()})
    broken = sum(chance for total, chance in dealt.items() if total >= 5)
    assert f"break it in time {round(100 * broken)} times in 100" in text, broken


@every_game
def test_an_adventure_has_secrets_people_handouts_and_counters_and_tables_to_add_more(gm):
    play = gm.view().play
    assert sum(passage.kind == "secret" for page in pages_of(gm) for passage in page.passages) >= 30
    assert len(play.state.people) >= 6
    assert len(gm.pages.all("handout")) >= 4
    assert len(play.state.counters) >= 4
    rows = {name: set(play.pack.tables[name].rows) for name in ("person-names", "wants", "manners", "places")}
    assert min(map(len, rows.values())) >= 30
    assert rows["person-names"].isdisjoint(person.name for person in play.state.people.values())


@every_game
def test_a_player_begins_with_the_opening_pages_and_no_secret(gm, game):
    told = " ".join(page.text for page in pages_of(gm))
    for player in players(gm):
        pages = pages_of(player)
        assert {page.info.title for page in pages} == OPENING_PAGES[game]
        assert [page.missing for page in pages if page.missing] == []
        assert player.pages.all("picture") == []
        for spoiler in SPOILERS[game]:
            assert spoiler in told
            assert spoiler not in repr(player.view().play.state) + " ".join(page.text for page in pages)
            assert [found for found in player.pages.search(spoiler) if found.kind != "rule"] == []


@every_game
def test_a_scene_opens_with_the_gms_summary_and_players_get_only_what_is_read_aloud(gm):
    player = players(gm)[0]
    for scene in gm.pages.all("scene"):
        assert "> [!secret] GM: at a glance" in gm.pages.read(scene.id).text.split("---\n")[2].splitlines()[0]
        gm.act(ActionRequest("reveal", {"what": scene.title}))
        read = player.pages.read(scene.id)
        assert len(words(read).split()) >= 30, scene.title
        assert not re.search(r"GM:|call:|\[\[", read.text), scene.title


@pytest.mark.parametrize("game", ["continuum"])
def test_the_shift_rewrites_the_pages_of_someone_who_is_not_awakened(gm):
    def flat(name):
        pages = gm.seen_as(name).pages
        return pages.read(pages.find("Flat 93").id).text

    def knows_nadia(name):
        player = gm.seen_as(name)
        people = [person.name for person in player.view().play.state.people.values()]
        return "Nadia Rusk" in people, player.pages.lookup("Nadia Rusk") is not None

    assert "with Nadia Rusk" in flat("Joss Whitlow")
    assert knows_nadia("Joss Whitlow") == (True, True)
    gm.act(ActionRequest("shift", {"prepared": "Four corners"}))
    assert "with Callum Rusk" in flat("Joss Whitlow")
    assert "Nadia" not in " ".join(page.text for page in pages_of(gm.seen_as("Joss Whitlow")))
    assert knows_nadia("Joss Whitlow") == (False, False)
    assert "with Nadia Rusk" in flat("Wen Calloway")
    assert "Callum" not in flat("Wen Calloway")
    assert knows_nadia("Wen Calloway") == (True, True)


def test_a_call_on_a_character_by_name_has_their_chance(campaigns):
    view = campaigns.start_demo(find_game("shifter")).view()
    chances = view.chances_at_call(call_request("task --skill sniper --difficulty 4 --who Brisket"))
    # He has level 4 and draws two cards, so he fails only if both are among the eight red court cards and aces.
    assert chances == {"brisket": pytest.approx(1 - 8 / 52 * 7 / 51)}


def test_the_terminal_starts_the_demo_or_the_adventure_but_not_both(cli):
    assert "not both" in cli.refusal("new Trial --game specter --demo --adventure")
    assert "its own rulings" in cli.refusal("new Trial --game specter --adventure --rule foul=fails")


def test_a_game_without_an_adventure_says_so_and_starts_nothing(campaigns):
    with pytest.raises(Refusal, match="Lantern has no adventure"):
        campaigns.start_adventure(find_game("lantern"))
    assert campaigns.all() == []


def test_an_adventure_is_named_by_its_title_however_often_it_is_started(campaigns):
    names = [campaigns.start_adventure(find_game("specter")).campaign.name for _ in range(2)]
    assert names == ["What Follows", "What Follows 2"]
