"""The notebook as each character knows it. Bill is Awakened, Imre stays himself, and Tam changes with the timeline."""

import io
from pathlib import Path

import msgspec
import pytest
from PIL import Image

from elsewhen.games.continuum import GAME
from elsewhen.table import ActionRequest, Forbidden, Refusal, plain_text
from elsewhen.table.sheets import read_sheet
from tests.games.continuum.conftest import CAST
from tests.games.continuum.playing import panels, words
from tests.sessions import playing, watching

OLD = "The world as it was"
STREET = f"""Wet Street.

> [!timeline] {OLD}
> Trams run to the [[Depot]].

> [!timeline] The canals
> Barges moor at the [[Lock]]. ![[barge.png]]
"""
AS_IT_WAS = "Wet Street.\n\nTrams run to the [[Depot]].\n"
AS_IT_IS = "Wet Street.\n\nBarges moor at the [[Lock]]. ![[barge.png]]\n"
REMEMBERED = f"Wet Street.\n\n> [!memory] {OLD}\n> Trams run to the [[Depot]].\n"
BOTH = REMEMBERED + "\nBarges moor at the [[Lock]]. ![[barge.png]]\n"


class City:
    def __init__(self, campaigns, name="City", street=STREET):
        self.gm = campaigns.create(name, "continuum")
        for who in ("Bill", "Imre", "Tam"):
            self.gm.add(read_sheet(f"PC Name: {who}\n{CAST[who]}".encode(), "sheet.txt").character, who)
        self.ids = {sheet.name: who for who, sheet in self.gm.view().play.party.items()}
        picture = io.BytesIO()
        Image.new("RGB", (4, 4)).save(picture, "PNG")
        self.barge = self.gm.pages.add_picture(picture.getvalue(), "barge.png", request="barge").id
        self.pages = {}
        for title, text in {"Street": street, "Depot": "", "Lock": "", "Guide": "![[Street]]"}.items():
            self.pages[title] = self.gm.pages.create(title, text, request=title).id
            self.gm.pages.share(self.pages[title], request=f"share {title}")

    def __call__(self, action, secret=False, **values):
        return self.gm.act(ActionRequest(action, values, secret=secret))

    def __getitem__(self, name):
        return playing(self.gm, self.ids[name])

    def street(self, *names):
        return [self[name].pages.read(self.pages["Street"]).text for name in names]


@pytest.fixture
def city(campaigns):
    city = City(campaigns)
    city("shift", name="The canals", secret=True)
    return city


def everything(session):
    view, pages = session.view(), session.pages
    read = [pages.read(page.id) for page in pages.all()]
    seen = [session.log(), view.surroundings(), view.sheets(), repr(panels(session)), read, view.timelines]
    return msgspec.json.encode([*seen, [pages.search(word) for word in ("barges", "trams", "canals")]])


def test_a_shift_gives_each_character_the_world_as_they_know_it_and_undo_puts_it_back(city):
    assert city.street("Bill", "Imre", "Tam") == [AS_IT_WAS] * 3
    city("shift", name="The canals")
    assert city.street("Bill", "Imre", "Tam") == [REMEMBERED, REMEMBERED, AS_IT_IS]
    city.gm.undo()
    assert city.street("Bill", "Imre", "Tam") == [AS_IT_WAS] * 3


def test_an_awakened_learns_the_timeline_in_a_week_and_the_others_when_the_gm_says(city):
    city("shift", name="The canals")
    city("rest", days=6)
    assert city.street("Bill") == [REMEMBERED]
    city("rest", days=1)
    assert city.street("Bill", "Imre") == [BOTH, REMEMBERED]
    city("orient", target="Imre")
    assert city.street("Imre") == [BOTH]


def test_links_embeds_pictures_and_search_follow_a_shift(city):
    def known(name):
        pages = city[name].pages
        try:
            picture = bool(pages.picture(city.barge).content)
        except Refusal:
            picture = False
        return (
            pages.read(city.pages["Street"]).links,
            [title for title in ("Depot", "Lock") if pages.read(city.pages[title]).backlinks],
            [word for word in ("Trams", "Barges") if word in plain_text(pages.read(city.pages["Guide"]).tree)],
            [word for word in ("trams", "barges") if pages.search(word, only_pages=True)],
            picture,
        )

    old, new = (["Depot"], ["Depot"], ["Trams"], ["trams"], False), (["Lock"], ["Lock"], ["Barges"], ["barges"], True)
    assert (known("Tam"), known("Bill")) == (old, old)
    city("shift", name="The canals")
    assert (known("Tam"), known("Bill")) == (new, old)


def test_what_was_never_learnt_is_not_remembered_and_what_was_is_known_on_return(city):
    city("shift", name="The canals")
    city("shift", name="Airships")
    assert city.street("Bill", "Tam") == [REMEMBERED, "Wet Street.\n"]
    city("shift", name=OLD)
    assert city.street("Bill", "Imre", "Tam") == [AS_IT_WAS] * 3


def test_someone_who_awakens_remembers_only_from_then_on(city):
    city("shift", name="The canals")
    city("awaken", target="Tam")
    assert city.street("Tam") == [AS_IT_IS]
    assert [each.name for each in city["Tam"].view().play.world.timelines.values()] == ["The canals"]
    city("shift", name="Airships")
    (text,) = city.street("Tam")
    assert "[!memory] The canals" in text
    assert "Trams" not in text


def test_someone_who_is_not_awakened_cannot_tell_a_shift_from_none(campaigns):
    """Where the street was always as it now is, Tam is sent the same bytes."""
    seen = []
    for shifts in (True, False):
        city = City(campaigns, f"City {shifts}", STREET if shifts else AS_IT_IS)
        tam, start = city["Tam"], city.gm.log(most=1)[0].id
        if shifts:
            city("shift", name="The canals", text="Water everywhere")
            city.gm.pages.reveal(city.pages["Street"], 1, base=None)
            city("orient", target="Imre")
        for action, values in (("begin", {}), ("rest", {"days": 7}), ("grant", {"target": "Tam", "blip": "Rain"})):
            city.gm.act(ActionRequest(action, values, id=action))
        log = [(entry.action, words(entry)) for entry in tam.log(after=start)]
        shown = [log, tam.view().surroundings(), repr(panels(tam)), city.street("Tam"), tam.pages.search("canals")]
        seen.append(msgspec.json.encode(shown))
    assert seen[0] == seen[1]


def test_a_prepared_timeline_and_its_previews_show_nowhere(campaigns):
    city = City(campaigns)
    before = [everything(city[name]) for name in ("Bill", "Tam")]
    city("shift", name="The canals", secret=True)
    city.gm.pages.create_for_timeline("canals")
    city.gm.seen_as("Tam", after="The canals").view().surroundings()
    assert [everything(city[name]) for name in ("Bill", "Tam")] == before


def test_a_preview_is_what_the_shift_then_gives(city):
    def world(session):
        return session.pages.read(city.pages["Street"]).text, session.view().surroundings()

    previews = [world(city.gm.seen_as(name, after="canals")) for name in ("Bill", "Tam")]
    with pytest.raises(Forbidden):
        city["Bill"].seen_as("Tam", after="canals")
    city("shift", name="The canals")
    assert [world(city[name]) for name in ("Bill", "Tam")] == previews
    with pytest.raises(Refusal, match="No timeline is prepared"):
        city.gm.seen_as("Tam", after="canals")


def test_a_revealed_passage_reaches_only_those_who_have_to_learn_it(city):
    with pytest.raises(Refusal, match="would change nothing"):
        city.gm.pages.reveal(city.pages["Street"], 1, base=None)
    city("shift", name="The canals")
    city.gm.pages.reveal(city.pages["Street"], 1, base=None)
    assert city.street("Bill") == [BOTH]
    assert ["Barges" in words(city[name].log(most=1)[0]) for name in ("Bill", "Tam")] == [True, False]
    city("shift", name="Airships")
    assert "[!memory] The canals" in city.street("Bill")[0]
    assert city.street("Tam") == ["Wet Street.\n"]
    assert city["Tam"].pages.read(city.pages["Lock"]).backlinks == []


def test_a_page_shared_with_a_timeline_is_gone_or_remembered_after_it(city):
    pages = city.gm.pages
    sister = pages.create("Nell", "Tam's sister.\n\nShe owes him a fiver.").id
    pages.share(sister, [pages.timeline_audience(OLD)])
    assert city["Tam"].pages.read(sister).text == "Tam's sister.\n\nShe owes him a fiver."
    city("shift", name="The canals")
    tam, bill = city["Tam"].pages, city["Bill"].pages
    assert (tam.lookup("Nell"), tam.search("fiver"), tam.complete("Nel")) == (None, [], [])
    assert bill.read(sister).text.startswith(f"> [!memory] {OLD}\n> \n> Tam's sister.")
    assert [each.title for each in bill.search("fiver")] == [each.label for each in bill.complete("Nel")] == ["Nell"]


def test_a_player_reads_as_the_character_whom_they_are_playing(city):
    player = city["Tam"]
    city.gm.people.give(city.ids["Bill"], player.viewer.player)
    city("shift", name="The canals")
    texts = []
    for name in ("Tam", "Bill"):
        player.joining.switch(city.ids[name])
        texts.append(player.pages.read(city.pages["Street"]).text)
    assert texts == [AS_IT_IS, REMEMBERED]


def test_a_channel_and_a_handout_have_only_what_every_character_knows(city):
    from pypdf import PdfReader

    def printed(pdf):
        return [
            word
            for word in ("Trams", "Barges")
            for page in PdfReader(io.BytesIO(pdf)).pages
            if word in page.extract_text()
        ]

    street = city.pages["Street"]
    city("shift", name="The canals")
    assert watching(city.gm).pages.read(street).text == "Wet Street.\n"
    assert "shift" not in [entry.action for entry in watching(city.gm).log()]
    assert {*printed(city["Bill"].pages.book())} == {"Trams"}
    city("orient", target="Bill")
    city("orient", target="Imre")
    assert watching(city.gm).pages.read(street).text == AS_IT_IS
    assert printed(city.gm.pages.handout(street)) == ["Barges"]


def test_a_passage_of_no_timeline_is_hidden_and_flagged(campaigns):
    city = City(campaigns, street=STREET.replace("timeline] The canals", "timeline|revealed] The cannals"))
    assert city.street("Bill") == [AS_IT_WAS]
    (problem,) = city.gm.pages.read(city.pages["Street"]).problems
    assert "no timeline “The cannals”" in problem.replace("'", "“", 1).replace("'", "”", 1)
    listed = [(each.name, each.standing, [page.title for page in each.pages]) for each in city.gm.pages.timelines()]
    assert listed == [(OLD, "present", ["Street"]), ("The cannals", None, ["Street"])]


def test_the_terminal_previews_and_shifts(group):
    Path("street.md").write_text(STREET, "utf-8")
    group("shift --name 'The canals' --secret")
    group.cli("pages write Street --file street.md")
    group.cli("pages share Street")
    assert group.cli("pages show Street --as Tam")["text"] == AS_IT_WAS
    assert group.cli("pages show Street --as Tam --after canals")["text"] == AS_IT_IS
    group("shift --name 'The canals'")
    assert [group.cli(f"pages show Street --as {name}")["text"] for name in ("Tam", "Bill")] == [AS_IT_IS, REMEMBERED]


def test_the_demos_timelines_which_hold_only_names_are_remembered(campaigns):
    gm = campaigns.start_demo(GAME)
    known = [(each.standing, each.learnt) for each in gm.seen_as("Dilys").view().timelines.values()]
    assert known == [("memory", True), ("present", False)]


def test_a_sister_who_was_never_born_is_remembered_only_by_the_awakened(city):
    def story(name):
        play = city[name].view().play
        known = {each.name: each.remembered for each in (*play.state.people.values(), *play.state.things.values())}
        return known, [weapon.name for weapon in play[city.ids["Tam"]].weapons]

    city("person", name="Nell", timelines=OLD)
    city("enter", person="Nell")
    city("thing", name="Nell's knife", holder="Tam", like="knife", timelines=OLD)
    city("thing", name="A barge pole", holder="Tam", timelines="The canals")
    before = {"Nell": False, "Nell's knife": False}, ["Nell's knife"]
    assert story("Tam") == story("Bill") == before
    log, preview = city["Tam"].log(), city.gm.seen_as("Tam", after="canals").view().play.state
    city("shift", name="The canals")
    assert city["Tam"].view().play.state == preview
    assert story("Tam") == ({"A barge pole": False}, [])
    assert story("Bill") == ({"Nell": True, "Nell's knife": True, "A barge pole": False}, [])
    assert (city["Tam"].log(), b"Nell" in msgspec.json.encode(city["Tam"].view().sheets())) == (log, False)
    city.gm.undo()
    assert story("Tam") == story("Bill") == before
