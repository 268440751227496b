"""Solo adventures: each game's own under every outcome, and what a gamebook does and does not let its reader do."""

import re
import tomllib
from functools import partial
from zlib import crc32

import pytest
from msgspec.structs import replace

from elsewhen.chance.live import Script
from elsewhen.notebook import front_matter
from elsewhen.table import ActionRequest, Forbidden, Refusal, find_action, find_game
from elsewhen.table.demo import demo_state
from elsewhen.table.pages.calls import call_request
from elsewhen.table.pages.choices import choices_in
from elsewhen.table.solo import narrator

GAMES = ("shifter", "continuum", "specter")
every_game = pytest.mark.parametrize("game", GAMES)


def texts_of(game):
    return {path.stem: path.read_text("utf-8") for path in find_game(game).solo.glob("*.md")}


class Reader:
    """A lone player whose dice and cards can be scripted, by the command that throws them."""

    def __init__(self, session, monkeypatch):
        self.session, self.book, self.scripts, self.seed = session, session.gamebook, {}, 0
        monkeypatch.setattr(narrator, "call_request", self._scripted)

    def _scripted(self, command):
        thrown = (script for words, script in self.scripts.items() if words in command)
        return replace(call_request(command), script=next(thrown, Script(seed=crc32(command.encode(), self.seed))))

    @property
    def title(self):
        return self.book.open().page.info.title

    @property
    def sheet(self):
        return self.session.view().play.actor

    def choose(self, words="", then=None, **thrown):
        page = self.book.open()
        choice = next(each for each in page.choices if words in each.say)
        written = choices_in(texts_of(self.session.game.name).get(page.page.info.title, ""))
        if thrown:
            self.scripts = {written[choice.number].call: Script.parse(**thrown)}
        if then:
            self.scripts[written[choice.number].then] = Script.parse(then)
        self.book.choose(choice.number, page.step)
        self.scripts = {}
        return self.title


@pytest.fixture
def reader(campaigns, game, monkeypatch):
    return Reader(campaigns.enter(campaigns.solo_seat(find_game(game))[1]), monkeypatch)


@every_game
def test_a_solo_adventure_is_short_ours_and_whole_with_a_legal_character(campaigns, game):
    found, texts = find_game(game), texts_of(game)
    title, state = demo_state(found, "solo.toml")
    gm = campaigns.start(title, found, state, found.content())
    report = gm.pages.import_vault(found.solo)
    assert (report.notes, report.left_out) == ([], [])
    assert [problem for page in gm.pages.all() for problem in gm.pages.read(page.id).problems] == []
    assert 10 <= len(texts) <= 16
    assert 1200 <= sum(len(re.findall(r"[\w']+", front_matter.split(text)[1])) for text in texts.values()) <= 1850
    assert sum(not choices_in(text) for text in texts.values()) >= 3
    assert f"{title} is Elsewhen's own" in gm.pages.read(gm.pages.find("Start").id).text
    play = gm.view().play
    (sheet,) = play.party.values()
    assert [each for each in found.check(sheet, play.pack, play.rulings) if each.severity == "error"] == []


@every_game
def test_no_name_in_a_solo_adventure_is_used_by_any_other(game):
    names = {
        "shifter": "Gudgeon Ferrule Clive Pobjoy Tepid Gasworks",
        "continuum": "Bryn Kessler Cass Commissionaire Inkerman Cordwainer",
        "specter": "Iveth Proprietor",
    }[game].split()
    own = " ".join([*texts_of(game).values(), find_game(game).file("solo.toml")])
    files = (path for each in GAMES for path in find_game(each).folder.rglob("*") if path.suffix in (".md", ".toml"))
    others = " ".join(
        p.read_text("utf-8") for p in files if not (game in p.parts and "solo" in (p.stem, p.parent.name))
    )
    assert [name for name in names if name not in own or re.search(rf"\b{name}\b", others)] == []
    assert tomllib.loads(find_game(game).file("solo.toml"))["name"] not in others


@every_game
def test_under_every_outcome_of_every_choice_an_ending_can_still_be_reached(game):
    found = find_game(game)
    book = {title: choices_in(text) for title, text in texts_of(game).items()}
    remembered = {title for choices in book.values() for each in choices for title in (each.after, each.before)}

    def onward(title, read):
        for choice in book[title]:
            if (not choice.after or choice.after in read) and choice.before not in read:
                kind = choice.call and find_action(found, call_request(choice.call).action)
                outcomes = [o for o, tone in getattr(kind, "outcomes", {}).items() if tone != "plain"]
                assert set(choice.pages) <= {*outcomes, "success", "failure", "won", "down", "to"}, title
                assert "deleted" not in outcomes or "down" in choice.pages, title
                results = [(o, "success" if o in kind.successes else "failure") for o in outcomes] or [()]
                for each in (*results, *([key] for key in ("won", "down") if key in choice.pages)):
                    page = choice.destination(*each) or title
                    yield page, read | ({page} & remembered)

    first = next(title for title, text in texts_of(game).items() if "aliases: [Start]" in text)
    waiting, ways = [(first, frozenset())], {}
    while waiting:
        if (place := waiting.pop()) not in ways:
            ways[place] = {*onward(*place)}
            waiting += ways[place]
    can_end = {place for place in ways if not book[place[0]]}
    while more := {place for place in ways if ways[place] & can_end} - can_end:
        can_end |= more
    assert can_end == set(ways)
    assert {title for title, _ in ways} == set(book)


@every_game
def test_playing_takes_every_choice_and_opens_every_page_and_none_before_its_time(reader, game):
    """Each play-through has its own seeds, and prefers the choices that have been taken least."""
    texts, taken, opened, book = texts_of(game), {}, set(), reader.book
    every_choice = {(title, n) for title, text in texts.items() for n in range(len(choices_in(text)))}
    start = reader.session.view().play.state

    def still_to_do(title, choice):
        leads_to = set(choices_in(texts[title])[choice.number].pages.values())
        ahead = [taken.get(each, 0) for each in every_choice if each[0] in leads_to]
        return (
            bool(taken.get((title, choice.number))),
            not leads_to - opened,
            all(ahead),
            hash((reader.seed, choice.number)),
        )

    while opened != set(texts) or set(taken) != every_choice:
        assert reader.seed < 500, (set(texts) - opened, every_choice - set(taken))
        path = []
        while not (page := book.open()).ended:
            path.append(title := page.page.info.title)
            assert {each.title for each in page.read} == set(path)
            reader.seed += 1
            if page.question:
                answers = [*page.question.question.answers]
                book.answer(answers[reader.seed % len(answers)], page.question.turn, page.step)
                continue
            choice = min((each for each in page.choices if not each.refusal), key=partial(still_to_do, title))
            assert page.stayed or choice.chance is None or choice.chance > 0.15
            taken[title, choice.number] = taken.get((title, choice.number), 0) + 1
            book.choose(choice.number, page.step)
        opened |= {*path, page.page.info.title}
        book.go_back(page.step, to_the_start=True)
        assert reader.session.view().play.state == start


@every_game
def test_no_later_page_can_be_read_searched_or_guessed_from_the_first(reader, campaigns):
    page, player = reader.book.open(), reader.session
    later = [each for each in campaigns.open(player.campaign.id).pages.all() if each.id != page.page.info.id]
    assert [each.id for each in player.pages.all()] == [page.page.info.id]
    known = repr((page.page.text, page.choices, player.log(), player.view().surroundings()))
    for each in later:
        assert each.id not in known
        assert player.pages.lookup(each.title) is None
        assert each.id not in [found.id for found in player.pages.search(each.title)]
        with pytest.raises(Refusal, match="not in the notebook"):
            reader.book.open(each.id)
    assert "elsewhen-" not in known


@pytest.mark.parametrize("game", ["shifter"])
def test_shifting_and_lashing_cost_stability_until_the_shifter_is_deleted(reader):
    # A skill of 2 reaches Difficulty 2 unless one of the eight red pictures and aces is drawn.
    assert [each.chance for each in reader.book.open().choices] == pytest.approx([44 / 52, 8 / 52])
    assert reader.choose("Pick the lock", cards="JH") == "The storekeeper"
    assert reader.choose(cards="2H 3H") == "Economy"
    assert reader.choose(cards="AH AD") == "The dairy"
    assert reader.sheet.stability == 45 - 5 - 30
    assert reader.choose(cards="2H 3H") == "A poor start"
    assert reader.choose("Lash", cards="2H 3H 4H 5H") == "A poor start"
    assert reader.sheet.stability == 10
    assert reader.choose("Lash", cards="KH KD") == "Deleted"
    assert reader.book.open().ended


@pytest.mark.parametrize("game", ["continuum"])
def test_the_opponent_hits_back_by_itself_and_the_shift_rewrites_the_first_page(reader):
    assert "glue company" not in reader.book.open().page.text
    reader.choose()
    assert reader.choose("Just run", dice="6 1 1 2") == "A yellow sleeve"
    assert reader.choose("Spend Fate", dice="2 3") == "The wall"
    assert reader.choose() == "The Commissionaire"
    assert reader.choose("fists", dice="1 2 2 2 5 5 5", then="5 5 5 5 3 3 3 3") == "The Commissionaire"
    assert (reader.sheet.fate, reader.sheet.damage.hard, reader.sheet.damage.soft) == (4, 3, 8)
    assert reader.choose("hammer", dice="5 5 5 5 2 3 5") == "Gold braid"
    assert reader.sheet.damage.soft == 8
    assert [reader.choose(), reader.choose()] == ["The letterbox", "The shop"]
    rewritten = reader.book.open()
    assert "glue company" in rewritten.page.text
    assert "[!memory] Fog on the bypass" in rewritten.page.text
    assert [each.say for each in rewritten.choices] == ["Ring the bell for service."]


@pytest.mark.parametrize("game", ["specter"])
def test_a_clutch_is_the_readers_to_answer_and_every_snag_comes_due(reader):
    reader.choose(dice="4")
    reader.choose()
    assert reader.choose("cable", dice="4 6") == "The gap"
    page = reader.book.open()
    reader.book.answer("keep", page.question.turn, page.step)
    assert (reader.title, reader.sheet.harm) == ("Holed", 2)
    reader.choose()
    assert reader.choose("Spend the Boost", dice="1") == "The militia"
    reader.choose()
    assert reader.choose(dice="5") == "The sum"
    page = reader.book.open()
    assert (page.choices, page.question.chances["advance"]) == ([], 1)
    reader.session.answer(page.question, Script.parse("2", answers="exploit"))
    reader.book.carry_on()
    assert (reader.title, reader.sheet.drain, reader.sheet.clutches) == ("Sunblind", 2, 0)
    reader.choose()
    *_, plain, boosted = reader.book.open().choices
    assert "They are afraid of you, Trouble from a Clutch at DETECT" in plain.terms
    assert "has no Boosts" in boosted.refusal
    with pytest.raises(Refusal, match="has no Boosts"):
        reader.choose("with a Boost")


@pytest.mark.parametrize("game", ["shifter"])
def test_a_second_tap_does_nothing_and_undo_takes_back_the_page_with_its_costs(reader, campaigns):
    reader.choose("hatch", cards="2H")
    reader.book.choose(0, "")
    again = campaigns.enter(campaigns.solo_seat(find_game("shifter"))[1]).gamebook.open()
    assert (again.page.info.title, reader.sheet.stability, len(campaigns.all())) == ("The storekeeper", 40, 1)
    reader.choose(cards="2H 3H")
    step = reader.book.open().step
    reader.book.go_back(step)
    reader.book.go_back(step)
    assert reader.title == "The storekeeper"
    reader.book.go_back(again.step)
    assert ([each.title for each in reader.session.pages.all()], reader.sheet.stability) == (["Probation"], 45)


BOOK = {
    "Door": "---\nelsewhen-choices:\n  - {say: Knock, to: '[[Hall]]'}\n  - {say: Leave, to: Road}\n---\nA door.",
    "Hall": "---\nelsewhen-on-arrival: [award --stability -10]\n---\nA hall.",
}


@pytest.fixture
def own_book(campaigns):
    """A GM's own gamebook in an ordinary campaign, and the player of its only character."""
    gm = campaigns.create("Ours", "shifter")
    gm.add(gm.game.character(name="Wren"))
    for title, text in BOOK.items():
        gm.pages.create(title, text)
    return gm, campaigns.enter(gm.people.link(gm.people.player_for("Wren").id))


def test_a_gm_begins_their_own_gamebook_by_showing_a_page_with_choices(own_book):
    gm, player = own_book
    door = gm.pages.find("Door").id
    assert gm.pages.read(door).problems == ["A choice names 'Road', which is no page."]
    gm.pages.share(door)
    with pytest.raises(Forbidden, match="not a solo adventure"):
        player.gamebook.choose(0, "")
    gm.pages.show(door)
    with pytest.raises(Refusal, match="not one of this page's choices"):
        player.gamebook.choose(2, "")
    player.gamebook.choose(0, "")
    page = player.gamebook.open()
    assert (page.page.text, page.ended, page.view.play.actor.stability) == ("A hall.", True, 90)
    said = gm.act(ActionRequest("say", {"text": "Well done."}))
    player.gamebook.go_back(page.step)
    assert (player.view().play.actor.stability, gm.entry(said.id).undone) == (100, False)


def test_a_player_cannot_supply_a_missing_page_to_run_the_gms_commands(own_book):
    gm, player = own_book
    gm.pages.show(gm.pages.find("Door").id)
    player.pages.create("Road", "---\nelsewhen-on-arrival: [award --privileges 9]\n---\nMine.")
    with pytest.raises(Refusal, match="no such page"):
        player.gamebook.choose(1, "")
    page = player.gamebook.open()
    assert (page.unfinished, page.view.play.actor.privileges) == (True, 0)
    with pytest.raises(Forbidden):
        player.act(ActionRequest("award", {"privileges": "9"}))
    gm.pages.create("Road", "A road.")
    player.gamebook.carry_on()
    assert player.gamebook.open().page.text == "A road."


def test_nobody_plays_alone_at_a_table_of_several_or_for_someone_else(own_book, campaigns):
    gm, player = own_book
    gm.pages.show(gm.pages.find("Door").id)
    watcher = campaigns.enter(gm.people.link(gm.people.add("Ash", "watcher").id))
    with pytest.raises(Forbidden, match="Only the player of Wren"):
        watcher.gamebook.choose(0, "")
    gm.add(gm.game.character(name="Pim"))
    for deed in (player.gamebook.open, player.gamebook.carry_on, partial(player.gamebook.go_back, "")):
        with pytest.raises(Forbidden, match="not a solo adventure"):
            deed()


def test_the_terminal_names_the_games_that_have_a_solo_adventure(cli):
    assert "continuum, shifter or specter" in cli.refusal("demo --solo")
    assert "continuum, shifter or specter" in cli.refusal("demo lantern --solo")
