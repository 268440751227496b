import io
import json
import pickle
import zipfile

import pypdf
import pytest
from msgspec.structs import replace
from PIL import Image

from elsewhen.chance.live import Script
from elsewhen.notebook.html import to_html
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest, EditConflict, call_markdown, call_request


class Party:
    """A Continuum campaign with the sessions of its GM, two players and a watcher."""

    def __init__(self, campaigns, owner=None):
        self.campaigns = campaigns
        self.gm = campaigns.create(f"Canals {len(campaigns.all())}", "continuum", owner=owner)
        made = [self.gm.add(self.gm.game.character(name=name), name).made[0] for name in ("Ann", "Bob")]
        people = [*map(self.gm.people.player_for, made), self.gm.people.add("Wat", "watcher")]
        self.ann, self.bob, self.watcher = (campaigns.enter(self.gm.people.link(each.id)) for each in people)
        self.ann_character, self.ann_id, self.bob_id = made[0], people[0].id, people[1].id

    def another(self, owner=None):
        return Party(self.campaigns, owner)

    def act(self, action, who=None, **values):
        return self.gm.act(ActionRequest(action, values, who=who))

    def imported(self, content):
        return self.campaigns.import_(content, f"Copy {len(self.campaigns.all())}")


@pytest.fixture
def party(campaigns):
    return Party(campaigns)


def png(colour="red"):
    Image.new("RGB", (8, 4), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def titles(found):
    return [each.title for each in found]


def test_a_new_page_is_the_gms_alone_until_it_is_shared(party):
    page = party.gm.pages.create("People/Agnes", "She lies. %%about Hal%%")
    assert party.ann.pages.all() == []
    with pytest.raises(Refusal, match="not in the notebook"):
        party.ann.pages.read(page.id)
    party.gm.pages.share(page.id, [party.ann_id])
    assert party.ann.pages.read(party.ann.pages.find("agnes").id).text == "She lies."
    assert (party.bob.pages.all(), party.watcher.pages.all()) == ([], [])
    assert party.gm.seen_as("Ann").pages.read(page.id) == party.ann.pages.read(page.id)


def test_campaigns_that_differ_only_in_secrets_look_the_same_to_a_player(party):
    def seen(party, secret):
        pages = party.gm.pages
        quay = pages.create("Quay", f"Fog and [[Lair]] ![[Lair]].\n\n> [!secret]\n> {secret}", request="quay")
        inn = pages.create("Inn", "Fog, fog. [[Quay]]", request="inn")
        for page in (quay, inn):
            pages.share(page.id, request=f"share {page.id}")
        if secret:
            pages.create("Lair", "---\naliases: [Quay]\n---\nfog villain [[Inn]]")
            pages.share(pages.create("For Bob", "fog villain [[Inn]]").id, [party.bob_id])
            pages.write(quay.id, pages.read(quay.id).text + "\n> more", base=None)
            pages.add_picture(png(), "lair.png")
        mine = party.ann.pages
        journal = mine.create("Lair", "![[lair.png]] [[For Bob]]", request="journal")
        reads = [mine.read(page.id) for page in (quay, inn, journal)]
        found = [mine.search(words) for words in ("fog", "villain", "lair")]
        return mine.all(), mine.all("picture"), reads, found, mine.complete(""), party.ann.log()

    assert seen(party, "fog fog fog villain [[Inn]]") == seen(party.another(), "")


def test_links_backlinks_and_missing_pages_follow_the_reader(party):
    pages = party.gm.pages
    agnes = pages.create("People/Agnes", "---\naliases: [The Spider]\n---\n[[Nowhere]] [[Ann]]")
    quay = pages.create("Quay", "[[the spider]]\n\n> [!secret]\n> [[Inn]]")
    inn = pages.create("Inn")
    for page in (agnes, quay, inn):
        pages.share(page.id)
    read = party.ann.pages.read(agnes.id)
    assert (read.links, read.missing, titles(read.backlinks)) == (["Ann"], ["Nowhere"], ["Quay"])
    pages.reveal(quay.id, 0, [party.ann_id], base=quay.revision)
    backlinks = [titles(who.pages.read(inn.id).backlinks) for who in (party.gm, party.ann, party.bob)]
    assert backlinks == [["Quay"], ["Quay"], []]


def test_a_passage_is_revealed_to_some_and_undo_hides_it_again(party):
    page = party.gm.pages.create("Quay", "Fog.\n\n> [!secret] Key\n> Under the mat. %%No.%%")
    party.gm.pages.share(page.id)
    party.gm.pages.reveal(page.id, 0, [party.ann_id], base=page.revision)
    assert [str(part) for part in party.ann.log()[-1].parts] == ["Revealed in Quay:", "“Key\nUnder the mat.”"]
    assert [titles(who.pages.search("mat", only_pages=True)) for who in (party.ann, party.bob)] == [["Quay"], []]
    with pytest.raises(EditConflict):
        party.gm.pages.reveal(page.id, 0, base=page.revision)
    party.gm.undo()
    assert party.ann.pages.read(page.id).text == "Fog.\n"


def test_search_is_blind_to_case_and_accents_and_takes_any_text(party):
    pages = party.gm.pages
    pages.create("Once", "At the CAFÉ Zoë waits. 東京の港")
    pages.create("Twice", "cafe\u0301, café")
    pages.create("Café", "Shut.")
    assert titles(pages.search("cafe", only_pages=True)) == ["Café", "Twice", "Once"]
    assert [each.excerpt for each in pages.search("ZOE caf", only_pages=True)] == ["At the CAFÉ Zoë waits. 東京の港"]
    assert titles(pages.search("東京", only_pages=True)) == ["Once"]
    for query in ('"', "a' OR 1=1 --", "NEAR(x y) *", "x:* & !y", "\0\ud800", "%", "ｚ" * 5000):
        assert pages.search(query, only_pages=True) == []


def test_one_search_covers_the_log_sheets_and_rules(party):
    party.act("say", text="A stunt on the zeppelin")
    party.act("whisper", text="The zeppelin is mined", to="Bob")
    assert [each.excerpt for each in party.ann.pages.search("zeppelin")] == ["“A stunt on the zeppelin”"]
    assert len(party.bob.pages.search("zeppelin")) == 2
    assert {each.kind for each in party.ann.pages.search("stunt")} == {"entry", "rule"}
    assert ("sheet", "Bob") in [(each.kind, each.title) for each in party.ann.pages.search("bob")]


def test_an_edit_from_an_old_revision_loses_nothing(party):
    pages = party.gm.pages
    first = pages.create("Quay", "one")
    pages.share(first.id)
    pages.write(first.id, "two", base=first.revision)
    with pytest.raises(EditConflict) as conflict:
        pages.write(first.id, "three", base=first.revision)
    assert conflict.value.text == "two"
    pages.write(first.id, "two and three", base=conflict.value.revision)
    history = pages.revisions(first.id)
    assert [pages.text_at(first.id, each.id) for each in history] == ["two and three", "two", "one", "one"]
    assert [each.changed for each in history] == [["text"], ["text"], ["audience"], []]


def test_a_title_in_use_is_refused_and_a_retry_makes_one_page(party):
    assert party.gm.pages.create("Quay", request="a") == party.gm.pages.create("Quay", request="a")
    with pytest.raises(Refusal, match="already"):
        party.gm.pages.create("QUAY")


def test_renaming_keeps_links_and_is_undone_whole(party):
    pages = party.gm.pages
    agnes = pages.create("People/Agnes", "---\naliases: [Aggie]\n---\n")
    quay = pages.create("Quay", "[[agnes|her]] [[People/Agnes]] [[Aggie]] `[[Agnes]]`")
    guess = party.ann.pages.create("Diary", "[[Agnes]]")
    pages.rename(agnes.id, "The Traitor", folder="Foes")
    assert pages.read(quay.id).text == "[[The Traitor|her]] [[Foes/The Traitor]] [[Aggie]] `[[Agnes]]`"
    assert pages.read(guess.id).text == "[[Agnes]]"
    party.gm.undo()
    assert (pages.read(quay.id).text[:13], pages.find("Aggie").path) == ("[[agnes|her]]", "People/Agnes")


def test_undo_turns_round_one_change_unless_a_later_one_built_on_it(party):
    pages = party.gm.pages
    page = pages.create("Quay", "one")
    created, shared = party.gm.log()[-1], pages.share(page.id)
    pages.write(page.id, "two", base=None)
    party.gm.undo(shared.id)
    assert (party.ann.pages.all(), pages.read(page.id).text) == ([], "two")
    with pytest.raises(Refusal, match="Quay"):
        party.gm.undo(created.id)
    party.gm.undo(pages.delete(page.id).id)
    assert titles(pages.search("two", only_pages=True)) == ["Quay"]


def test_a_journal_is_changed_only_by_its_player(party):
    journal = party.ann.pages.create("Diary", "Bob snores.")
    assert (journal.kind, party.bob.pages.all(), titles(party.gm.pages.all())) == ("journal", [], ["Diary"])
    party.ann.pages.share(journal.id)
    for other in (party.bob, party.gm):
        with pytest.raises(Refusal, match="Only the player who wrote it"):
            other.pages.write(journal.id, "No.", base=None)
    forbidden = [
        lambda pages: pages.delete(journal.id),
        lambda pages: pages.revisions(journal.id),
        lambda pages: pages.show(journal.id),
        lambda pages: pages.export_vault(io.BytesIO()),
        lambda pages: pages.import_vault(io.BytesIO()),
        lambda pages: pages.set_portrait(party.ann_character, png(), "a.png"),
        lambda pages: pages.recap(),
        lambda pages: pages.star("1"),
    ]
    for deed in forbidden:
        with pytest.raises(Refusal, match="Only"):
            deed(party.bob.pages)
    with pytest.raises(Refusal):
        party.watcher.pages.create("Mine")


def test_a_picture_is_seen_only_through_text_that_the_player_may_read(party):
    pages = party.gm.pages
    shown, hidden = pages.add_picture(png(), "map.png"), pages.add_picture(png("blue"), "map.png")
    page = pages.create("Quay", f"![[{shown.title}]]\n\n> [!secret]\n> ![[{hidden.title}]]")
    pages.share(page.id)
    journal = party.ann.pages.create("Diary", f"![[{hidden.title}]]")
    assert party.ann.pages.picture(shown.id).media_type == "image/webp"
    assert "<img" not in to_html(party.ann.pages.read(journal.id).tree)
    with pytest.raises(Refusal, match="not in the notebook"):
        party.ann.pages.picture(hidden.id)
    pages.show(hidden.id, [party.ann_id])
    assert (party.ann.log()[-1].action, party.ann.log()[-1].pages) == ("show-page", (hidden.id,))
    assert (titles(party.ann.pages.all("picture")), party.bob.pages.all("picture")) == (["map 2.png"], [])


def test_a_portrait_is_seen_by_all_and_replaces_the_one_before(party):
    party.ann.pages.set_portrait(party.ann_character, png(), "a.png")
    portrait = party.ann.pages.set_portrait(party.ann_character, png("blue"), "b.png")
    digest = party.bob.pages.picture(portrait.id).digest
    assert party.bob.pages.portraits() == {party.ann_character: (portrait.id, digest)}
    assert Image.open(io.BytesIO(party.bob.pages.picture(portrait.id, full=True).content)).getpixel((0, 0)) == (
        0,
        0,
        255,
    )


def test_a_draw_is_as_secret_as_its_table(party):
    page = party.gm.pages.create("Road", "> [!table] Meetings\n> - nobody\n> - `dice: d6` wolves")
    entry = party.gm.pages.draw(page.id, "Meetings", script=Script(dice=(2, 5)))
    assert (str(entry.parts[-1]), entry.audience) == ("5 wolves", ())
    party.gm.pages.share(page.id)
    assert party.ann.pages.draw(page.id, "Meetings").audience is None


VAULT = {
    "People/Agnes.md": b"\xef\xbb\xbf---\r\ntags: [a\r\n---\r\n[[Notes]] ![[map.png]]\r\n",
    "People/Notes.md": "Zoë".encode("utf-16"),
    "Places/Notes.md": b"",
    "Open.md": b"---\nelsewhen-audience: everyone\nelsewhen-kind: scene\n---\nFog",
}


def vault(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def test_a_vault_comes_in_once_and_goes_out_unchanged(party, tmp_path):
    pages, steps = party.gm.pages, []
    files = VAULT | {"map.png": png(), "fake.png": b"text", "a.svg": b"<svg/>"}
    report = pages.import_vault(vault(files), progress=lambda *step: steps.append(step))
    assert (report.added, [path for path, _ in report.left_out]) == (5, ["a.svg", "fake.png"])
    assert (steps[-1][0] == steps[-1][1], [path for path, _ in report.notes]) == (True, ["People/Agnes.md"])
    assert titles(party.ann.pages.all()) == ["Open"]
    assert titles(pages.read(pages.find("People/Notes").id).backlinks) == ["Agnes"]
    with pytest.raises(Refusal, match="People/Notes or Places/Notes"):
        pages.find("notes")
    pages.create("What? Now", "x")
    pages.export_vault(tmp_path / "out")
    assert {name: (tmp_path / "out" / name).read_bytes() for name in VAULT} == VAULT
    again = [pages.import_vault(source) for source in (vault(files), tmp_path / "out")]
    assert [(each.added, each.updated, each.entry) for each in again] == [(0, 0, None)] * 2
    assert pages.import_vault(vault({"OPEN.md": b"Rain"})).updated == 1
    assert party.ann.pages.read(pages.find("Open").id).text == "Rain"


def test_an_exported_page_never_claims_more_readers_than_it_has(party):
    party.gm.pages.import_vault(vault(VAULT))
    party.gm.pages.share(party.gm.pages.find("Open").id, [party.bob_id])
    party.gm.pages.export_vault(file := io.BytesIO())
    other = party.another()
    other.gm.pages.import_vault(file)
    assert (other.ann.pages.all(), titles(other.bob.pages.all("scene"))) == ([], ["Open"])


def test_an_import_is_all_or_nothing_and_can_be_undone(party):
    def interrupt(done, steps):
        if done == steps:
            raise Refusal("Stopped.")

    with pytest.raises(Refusal, match="Stopped"):
        party.gm.pages.import_vault(vault(VAULT), progress=interrupt)
    assert party.gm.pages.all() == []
    party.gm.pages.import_vault(vault(VAULT))
    party.gm.undo()
    assert (party.gm.pages.all(), party.gm.view().play.state.scenes) == ([], {})
    party.gm.redo()
    assert len(party.gm.pages.all()) == 4


def test_a_visitors_notebook_holds_less(party):
    visitor = party.another(owner="visitor")
    with pytest.raises(Refusal, match="501 pages"):
        visitor.gm.pages.import_vault(vault({f"{number}.md": b"" for number in range(501)}))


def test_an_export_holds_pages_pictures_and_their_history(party):
    party.gm.pages.import_vault(vault(VAULT | {"map.png": png()}))
    page = party.gm.pages.find("Open")
    party.gm.pages.write(page.id, "Rain", base=None)
    copy = party.imported(exported := party.gm.export())
    assert json.loads(copy.export())["notebook"] == json.loads(exported)["notebook"]
    copy.undo()
    assert titles(copy.pages.search("fog", only_pages=True)) == ["Open"]
    assert copy.pages.picture(copy.pages.find("map.png").id) == party.gm.pages.picture(
        party.gm.pages.find("map.png").id
    )
    broken = json.loads(exported)
    broken["notebook"]["texts"].popitem()
    with pytest.raises(Refusal, match="is missing"):
        party.imported(json.dumps(broken).encode())


def test_a_note_is_a_page_that_reads_as_it_was_typed(party):
    text = "*Not* [[markup]] 100%%\n\n\n# here\n  > [!secret]"
    party.act("note", subject="A/B", text=text)
    assert party.ann.pages.notes_and_scenes()["notes"] == {}
    party.act("reveal", what="a/b")
    assert [*party.ann.pages.notes_and_scenes()["notes"].values()] == [{"title": "A/B", "text": text, "secret": False}]
    assert party.ann.pages.read(party.ann.pages.find("A/B").id).missing == []
    party.act("discard", what="A/B")
    assert party.gm.pages.all() == []


def test_preparing_a_revealed_scene_again_neither_publishes_nor_destroys(party):
    party.act("scene", name="Docks", text="Fog.", notes="Bait.")
    party.act("reveal", what="Docks")
    assert [str(part) for part in party.ann.log()[-1].parts] == ["Scene: Docks", "“Fog.”"]
    before = party.ann.pages.notes_and_scenes(), party.ann.log()
    party.act("scene", name="docks", text="An ambush.")
    assert (party.ann.pages.notes_and_scenes(), party.ann.log()) == before
    (scene,) = party.gm.pages.notes_and_scenes()["scenes"].values()
    assert (scene["text"][:4], "An ambush." in scene["text"], scene["notes"]) == ("Fog.", True, "Bait.")


def test_a_scenes_page_and_its_opponents_go_together(party):
    page = party.gm.pages.create("Docks", kind="scene")
    party.act("summon", opponent=next(iter(party.gm.view().play.bestiary)), scene="Docks")
    party.gm.pages.rename(page.id, "Quay")
    with pytest.raises(Refusal, match="Opponents belong"):
        party.gm.pages.delete(page.id)
    party.act("discard", what="Quay")
    party.gm.undo()
    assert (party.gm.view().play.state.scenes[page.id].name, titles(party.gm.pages.all())) == ("Quay", ["Quay"])


def test_the_recap_is_drafted_without_secrets_and_read_as_the_gm_left_it(party):
    party.act("begin")
    party.act("scene", name="Docks", text="Fog.", notes="Bait.")
    party.act("reveal", what="Docks")
    party.act("say", who="Ann", text="Who *is* there?")
    party.act("whisper", text="A traitor", to="Bob")
    party.gm.pages.star(party.act("clock", hours="1").id)
    party.act("end")
    recap = party.gm.pages.read(party.gm.pages.recap().id)
    assert recap.text.startswith("## Docks\n\nFog.\n\n**Ann:** “Who \\*is\\* there?”\n\nIt is now day 1, 01:00.\n")
    party.gm.pages.write(recap.info.id, "It was *foggy*. %%And mined.%%", base=recap.info.revision)
    assert party.ann.pages.all("recap") == []
    party.act("begin")
    assert [str(part) for part in party.ann.log()[-1].parts[:3]] == ["Evening 2.", "Last time:", "“It was foggy.”"]


def test_the_book_prints_secrets_only_for_the_gm_and_a_handout_for_nobody(party):
    def words(content):
        return " ".join(page.extract_text() for page in pypdf.PdfReader(io.BytesIO(content)).pages)

    pages = party.gm.pages
    party.act("say", text="Ahoy")
    picture = pages.add_picture(png(), "map.png")
    pages.share(pages.create("Quay", f"Fog ![[{picture.title}]] %%mined%%").id)
    lair = pages.create("Lair", "Damp %%mined%%")
    printed = [words(each) for each in (pages.book(), pages.for_everyone().book(), pages.handout(lair.id, "letter"))]
    assert [[word for word in ("Ahoy", "Fog", "Damp", "mined") if word in each] for each in printed] == [
        ["Ahoy", "Fog", "Damp", "mined"],
        ["Ahoy", "Fog"],
        ["Damp"],
    ]


def test_a_call_in_a_page_makes_the_call_that_was_put_there(party):
    call = ActionRequest("check", {"difficulty": "-3 `x`"}, "Ann", hidden=True, call=True, about="It's -- dark")
    page = party.gm.pages.read(party.gm.pages.create("Quay", call_markdown(call)).id)
    (button,) = (node for node in page.tree.walk() if node.kind == "button")
    again = call_request(button.text)
    assert replace(again, id=call.id) == replace(call, values={"difficulty": "-3 'x'"}, from_form=True)
    assert party.gm.seen_as("Ann").pages.preview(page.text).text == ""


def test_an_evening_begins_with_the_calls_that_are_still_open(party):
    party.gm.act(call_request("check --difficulty 9 --who Ann"))
    party.gm.act(call_request("check --difficulty 12 --who Bob --secret"))
    party.act("begin")
    open_calls = [str(part) for part in party.ann.log()[-1].parts if "Not yet answered" in str(part)]
    assert ["Ann" in line for line in open_calls] == [True]


def test_a_player_rewrites_their_own_background_and_nobody_elses(party):
    party.ann.act(ActionRequest("describe", {"part": "Background", "text": "Born at sea."}))
    assert party.gm.view().play[party.ann_character].background == "Born at sea."
    with pytest.raises(Refusal, match="their own player"):
        party.bob.act(ActionRequest("describe", {"part": "Background", "text": "No."}, who="Ann"))


def test_pictures_that_two_players_name_alike_are_kept_apart(party):
    for player in (party.ann, party.bob):
        picture = player.pages.add_picture(png(), "a.png")
        player.pages.share(player.pages.create("Diary", "![[elsewhere/a.png]]").id)
    with pytest.raises(Refusal, match="not in the notebook"):
        party.watcher.pages.picture(picture.id)


def test_a_tag_counts_only_where_the_reader_can_see_it(party):
    texts = {"A": "#Clue/big", "B": "---\ntags: clue\n---\nA clue", "C": "clue %% #clue %%", "D": "#clues"}
    for title, text in texts.items():
        party.gm.pages.share(party.gm.pages.create(title, text).id)
    assert [titles(who.pages.tagged("#clue")) for who in (party.gm, party.ann)] == [["A", "B", "C"], ["A"]]


def test_a_handouts_style_is_kept_in_its_front_matter_and_its_job_can_be_sent_away(party):
    pages = party.gm.pages
    page = pages.set_style(pages.create("Wire", "Come at once").id, "telegram")
    content = pickle.loads(pickle.dumps(pages.handout_job(page.id)))()
    assert "COME AT ONCE" in pypdf.PdfReader(io.BytesIO(content)).pages[0].extract_text()
    assert pages.read(pages.set_style(page.id, "plain").id).text == "Come at once"


def test_a_starred_plain_roll_is_recapped_with_its_roller_and_dice(party):
    party.gm.pages.star(party.gm.act(ActionRequest("roll", {"expression": "2d6"}, script=Script(dice=(3, 4)))).id)
    assert party.gm.pages.read(party.gm.pages.recap().id).text.startswith("**GM:** 2d6: 3 4 = 7.")
