"""What each release stored must open whole, and play on. scripts/make-fixtures writes a release's folder."""

import json
import re
import shutil
from pathlib import Path

import pytest

from elsewhen.campaign.changes import plain
from elsewhen.campaign.records import Entry
from elsewhen.chance.live import Script
from elsewhen.engine.game import find_game
from elsewhen.engine.packs import load
from elsewhen.table import ActionRequest, Channels, ChatUser
from elsewhen.table.sheets import read_sheet
from tests.databases import on_sqlite
from tests.sessions import snapshot

FIXTURES = Path(__file__).parent / "fixtures"
EXPORTS = [release / f"{game}.json" for release in FIXTURES.iterdir() for game in ("continuum", "shifter", "specter")]

each_export = pytest.mark.parametrize("file", EXPORTS, ids=lambda file: f"{file.parent.name}-{file.stem}")
each_notebook = pytest.mark.parametrize(
    "file",
    [file for file in EXPORTS if file.parent.name != "0.1.0"],
    ids=lambda file: f"{file.parent.name}-{file.stem}",
)


def assert_kept(stored, now, path="export"):
    """A later release may add fields, and may lose or change none."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_kept(value, now[key], f"{path}.{key}")
    elif isinstance(stored, list):
        # A step is a struct stored as a list, so a field that it gains makes it longer.
        now = now[: len(stored)] if re.search(r"steps\[\d+\]$", path) else now
        for at, pair in enumerate(zip(stored, now, strict=True)):
            assert_kept(*pair, f"{path}[{at}]")
    else:
        assert now == stored, path


def assert_whole_and_playable(table, file):
    stored, play = json.loads(file.read_bytes()), table.view().play
    if stored.pop("version") == 1:
        # Notes, and the text of scenes, are pages now.
        as_pages = {"notes": stored["state"].pop("notes"), "scenes": stored["state"]["scenes"]}
        assert table.pages.notes_and_scenes() == as_pages
        stored["state"]["scenes"] = {key: each | {"text": "", "notes": ""} for key, each in as_pages["scenes"].items()}
    assert_kept(stored, json.loads(table.export()))
    assert_kept(stored["state"], plain(play.state), "state")
    assert all([*play.game.sheet_panels(play.acting(who))] for who in play.party)

    table.undo()
    assert snapshot(table).stored["clock"] == stored["state"]["clock"] - 8 * 60
    (question,) = table.view().prompts
    assert isinstance(table.answer(question, Script(seed=1), wait=False), Entry)
    assert table.act(ActionRequest("end")).number == len(stored["entries"]) + 3


@each_export
def test_a_stored_export_opens_whole(file, campaigns):
    assert_whole_and_playable(campaigns.import_(file.read_bytes()), file)


@on_sqlite
@each_export
def test_a_stored_database_opens_whole_with_its_keys(file, database, request):
    shutil.copy(file.with_name("campaigns.db"), database)
    campaigns = request.getfixturevalue("campaigns")
    assert_whole_and_playable(campaigns.enter(f"key-to-{file.stem}"), file)


@on_sqlite
@each_export
def test_stored_sheets_open_whole_with_their_stored_pack(file):
    folder = file.with_suffix("")
    stored = json.loads((folder / "sheet.json").read_bytes())["character"]
    game = find_game(file.stem)
    pack = load(game.pack, game.content({"pack.toml": (folder / "pack.toml").read_text("utf-8")}), "")
    for ending in ("txt", "md", "rtf", "json"):
        sheet = read_sheet((folder / f"sheet.{ending}").read_bytes(), f"sheet.{ending}", game, pack)
        assert_kept(stored, plain(sheet.character))
        assert sheet.valid


@on_sqlite
@each_notebook
def test_a_stored_database_keeps_what_is_in_no_export(file, database, request):
    shutil.copy(file.with_name("campaigns.db"), database)
    ada = Channels(request.getfixturevalue("campaigns")).bound(ChatUser(server="1", channel=file.stem, person="3"))
    assert len(ada.viewer.characters) == 2
    assert ada.attendance.last_read() == ada.log()[0].id
    assert ada.sheet_requests.own().name == "Ada"
    assert "Quay" in [found.title for found in ada.pages.search("fog")]
    assert "Quay" not in [found.title for found in ada.pages.search("mat")]


@each_notebook
def test_a_stored_vault_brings_its_pages_secrets_and_stage(file, campaigns):
    table = campaigns.create("Again", file.stem)
    assert table.pages.import_vault(file.with_suffix("") / "vault.zip").left_out == []
    quay, state = table.pages.read(table.pages.find("Places/Quay").id), table.view().play.state
    assert (quay.info.audience, quay.missing) == (None, [])
    assert "Under the mat." in quay.text
    assert "Osk" in [person.true_name for person in state.people.values()]
    assert "A brass key" in [thing.name for thing in state.things.values()]
    assert {"Suspicion", "High water"} <= {counter.name for counter in state.counters.values()}
