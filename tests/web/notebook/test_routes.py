"""The notebook's routes, without a browser."""

# ruff: noqa: F811

import io
import json
import zipfile

import pytest
from pypdf import PdfReader

from elsewhen.campaign.pages import Capacity
from elsewhen.table import PICTURE_BYTES, ActionRequest
from elsewhen.web.server.rates import RATES
from tests.web.notebook.samples import SCENE, png, zipped
from tests.web.scripts import AS_THE_PAGE, events, lamps, parsed, post, refusal, server, words  # noqa: F401

MARKUP = "<img src=x onerror=alert(1)>\"'{{ 7*7 }}"


@pytest.fixture
def gm(lamps, client):
    return client(lamps.gm_link)


@pytest.fixture
def player(lamps, client):
    return client(lamps.link_for(lamps.party[0]))


def imported(script, content, **query):
    """The last event of an import."""
    reply = script.post("notebook/vault", params=query, content=content, headers=AS_THE_PAGE)
    return json.loads(reply.raise_for_status().text.splitlines()[-2].removeprefix("data: "))


def test_text_stays_text_in_every_view(lamps, gm):
    text = f"{MARKUP} [[{MARKUP}]] `dice: {MARKUP}` `call: {MARKUP}` [a](javascript:alert(1))\n\n> [!secret] {MARKUP}"
    page = lamps.table.pages.create(f"{MARKUP}/{MARKUP}", f"---\ntags: ['<img>']\n---\n</textarea></pre>{text}")
    views = ("", "/shown", "/edit", "/history", "/details", "/share")
    replies = [gm.get(f"notebook/pages/{page.id}{view}") for view in views]
    replies += [gm.get(f"notebook/{view}", params={"q": "onerror"}) for view in ("contents", "search", "completions")]
    replies += [gm.get("notebook/new", params={"title": MARKUP}), post(gm, "notebook/preview", text=text)]
    for reply in replies:
        assert "onerror" in reply.text
        assert parsed(reply).xpath("//img | //@onerror | //a[starts-with(@href, 'javascript')]") == []


def test_a_save_whose_reply_was_lost_makes_one_page_with_the_latest_text(lamps, gm):
    for text in ("One", "One, two"):
        post(gm, "notebook/pages", title="Count", text=text, _id="same").raise_for_status()
    assert lamps.table.pages.read(lamps.table.pages.find("Count").id).text == "One, two"


def test_a_page_of_the_greatest_length_is_saved_and_a_longer_one_is_refused(gm):
    def save(title, text):
        return gm.post("notebook/pages", data={"title": title}, files={"text": (None, text)}, headers=AS_THE_PAGE)

    assert save("Full", "🎲" * 500_000).status_code == 200
    assert "500,000" in refusal(save("Over", "a" * 500_001))[0]


def test_a_player_cannot_change_or_reveal_what_is_the_gms(lamps, player):
    pages = lamps.table.pages
    page = pages.create("Docks", SCENE)
    pages.share(page.id)
    before, sent = (
        lamps.table.export(),
        {"audience": "everyone", "passage": "0", "base": page.revision, "title": "Mine"},
    )
    for deed in ("", "/details", "/delete", "/share", "/show", "/reveal", "/restore"):
        refusal(post(player, f"notebook/pages/{page.id}{deed}", **sent), 403)
    for route in ("star", "recap", "vault"):
        refusal(post(player, f"notebook/{route}"), 403)
    refusal(post(player, "notebook/preview", **{"as": lamps.party[1]}), 403)
    refusal(post(player, "notebook/portraits", {"picture": ("a.png", png())}, who=lamps.party[1]), 403)
    assert player.get("notebook/vault.zip").status_code == 403
    assert lamps.table.export() == before


def test_a_reveal_from_a_stale_page_reveals_nothing(lamps, gm):
    pages = lamps.table.pages
    page = pages.create("Docks", SCENE)
    pages.write(page.id, f"> [!secret] Worse\n> The killer\n\n{SCENE}", base=None)
    reply = post(gm, f"notebook/pages/{page.id}/reveal", audience="everyone", passage="0", base=page.revision)
    assert "nothing was revealed" in refusal(reply)[0]
    assert not any(passage.revealed for passage in pages.read(page.id).passages)


def test_an_open_page_is_taken_from_a_player_when_it_stops_being_shared(lamps, player):
    pages = lamps.table.pages
    page = pages.create("Docks", SCENE)
    pages.share(page.id)
    with player.stream("GET", "events", params={"has": f"page-{page.id}:"}) as stream:
        versions = (
            each["regions"][f"page-{page.id}"][1] for each in events(stream) if f"page-{page.id}" in each["regions"]
        )
        assert "Fog" in next(versions)
        pages.share(page.id, ())
        assert "not in the notebook" in next(versions)


def test_a_picture_is_kept_by_the_browser_only_while_it_may_be_seen(lamps, player):
    pages = lamps.table.pages
    picture = pages.add_picture(png(), "map.png")
    pages.share(picture.id)
    again = {"if-none-match": player.get(url := f"notebook/pictures/{picture.id}").headers["etag"]}
    assert player.get(url, headers=again).status_code == 304
    pages.share(picture.id, ())
    assert player.get(url, headers=again).status_code == 422


def test_a_file_that_is_no_picture_is_refused_by_name_and_a_huge_one_unread(gm):
    assert "map.svg" in refusal(post(gm, "notebook/pictures", {"picture": ("map.svg", b"<svg/>")}))[0]
    assert "big.png" in refusal(post(gm, "notebook/pictures", {"picture": ("big.png", bytes(PICTURE_BYTES + 1))}))[0]


def test_a_zip_comes_in_and_goes_out_unchanged(gm):
    files = {"People/Agnes.md": b"Hello\r\n", "Docks.md": SCENE.encode()}
    report = imported(gm, zipped(files | {"song.mp3": b"la"}), name="vault.zip")["report"]
    assert "2 added, 1 left out" in report
    assert "song.mp3" in report
    with zipfile.ZipFile(io.BytesIO(gm.get("notebook/vault.zip").content)) as exported:
        assert {name: exported.read(name) for name in files} == files


@pytest.mark.parametrize(
    ("content", "folder", "reason"),
    [
        (b"not a zip", "", "mine"),
        (zipped({"../outside.md": "x"}), "", "outside.md"),
        (b'[["v/../../outside.md", 1]]\nx', "yes", "outside.md"),
        (b'[["v/a.md", 5]]\nx', "yes", "changed while"),
        (b'[["v/a.md", -1]]\n', "yes", "cannot be read"),
    ],
)
def test_a_bad_vault_is_refused_whole(lamps, gm, content, folder, reason):
    before = lamps.table.export()
    assert reason in imported(gm, content, name="mine", folder=folder)["message"]
    assert lamps.table.export() == before


def test_searches_are_counted(gm, monkeypatch):
    monkeypatch.setitem(RATES, "searches and previews", (2, "minute"))
    assert [gm.get("notebook/search", params={"q": "fog"}).status_code for _ in range(3)] == [200, 200, 429]


def test_the_book_has_secrets_only_when_the_gm_asks_for_them(lamps, gm, player):
    page = lamps.table.pages.create("Docks", SCENE)
    lamps.table.pages.share(page.id)

    def printed(script, route, **query):
        reply = script.get(f"notebook/{route}", params=query).raise_for_status()
        return " ".join(each.extract_text() for each in PdfReader(io.BytesIO(reply.content)).pages)

    assert "trap" in printed(gm, "book.pdf")
    for text in (
        printed(gm, "book.pdf", public="yes"),
        printed(player, "book.pdf"),
        printed(gm, f"pages/{page.id}/pdf"),
    ):
        assert "Fog" in text
        assert "trap" not in text
        assert "lying" not in text


def test_a_call_that_cannot_be_made_says_why_on_the_page(lamps, gm):
    page = lamps.table.pages.create("Docks", "`call: venture --who Nobody`")
    assert "Nobody" in parsed(gm.get(f"notebook/pages/{page.id}")).find_class("mistake")[0].text


def test_a_call_on_a_page_names_a_flag_without_a_yes(server, client):
    served = server.demo("specter")
    page = served.table.pages.create("Docks", "`call: act --difficulty 5 --risky`")
    said = parsed(client(served.gm_link).get(f"notebook/pages/{page.id}")).xpath("//button//small")[0].text
    assert sorted(said.split(" · ")) == ["Difficulty 5", "Risky"]


def test_folders_of_any_depth_are_listed(lamps, gm):
    lamps.table.pages.create("a/" * 400 + "Deep")
    assert "Deep" in words(gm.get("notebook/contents"))


def test_a_scene_is_deleted_with_its_opponents(lamps, gm):
    lamps.table.act(ActionRequest("scene", {"name": "Ambush"}))
    before = {*lamps.table.view().play.state.characters}
    lamps.table.add(lamps.table.view().play[lamps.party[0]], opponent=True, scene=lamps.table.pages.find("Ambush").id)
    reply = post(gm, f"notebook/pages/{lamps.table.pages.find('Ambush').id}/delete")
    assert "Discarded Ambush" in words(gm.get(reply.json()["go"].removeprefix("#")))
    assert {*lamps.table.view().play.state.characters} == before


def test_a_vault_that_is_larger_than_the_notebook_is_refused_by_name(gm, monkeypatch):
    monkeypatch.setattr("elsewhen.web.notebook.transfers.capacity_of", lambda _: Capacity(5, 2**20))
    reply = gm.post("notebook/vault?name=huge.zip", content=bytes(2**20 + 1), headers=AS_THE_PAGE)
    assert "huge.zip" in refusal(reply, 413)[0]
