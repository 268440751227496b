import json
from contextlib import closing

import pytest

from elsewhen.campaign import export
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.chance.live import Script
from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal, Unavailable
from elsewhen.table import ActionRequest
from elsewhen.table.campaigns import Campaigns
from tests.databases import on_postgresql, on_sqlite

GONE = object()
DEEP = json.loads("[" * 60 + "]" * 60)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Five entries: the evening's start, a roll, its undo, some words and new packs. One question waits."""
    with closing(Campaigns(str(tmp_path_factory.mktemp("export") / "campaigns.db"))) as campaigns:
        table = campaigns.start_demo(find_game("lantern"), "Søren's 🎲")
        table.act(ActionRequest("venture", who="Wren", script=Script(dice=(1, 2), answers=("burn",))))
        table.undo()
        table.act(ActionRequest("say", {"text": "Ça va? 龍"}))
        table.use_packs({"more.toml": 'game = "lantern"\n[tables.weather]\nname = "Weather"\nrows = ["Fog", "Rain"]'})
        table.act(ActionRequest("venture", who="Wren", wait=True))
        return table.export()


def edited(exported, path, value):
    """`*` is the first key there."""
    holder = whole = json.loads(exported)
    for step in path.split("."):
        parent, key = holder, int(step) if step.isdecimal() else next(iter(holder)) if step == "*" else step
        holder = parent.get(key) if isinstance(parent, dict) else parent[key]
    if value is GONE:
        del parent[key]
    else:
        parent[key] = value(whole) if callable(value) else value
    return json.dumps(whole | {"game": "not-installed"} if path != "game" else whole).encode()


@on_postgresql
def test_a_campaign_moves_from_sqlite_to_postgresql_and_back_unchanged(exported, campaigns, tmp_path):
    on_the_server = campaigns.import_(exported).export()
    with closing(Campaigns(str(tmp_path / "back.db"))) as back:
        assert back.import_(on_the_server).export() == on_the_server == exported


@on_sqlite
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_an_export_that_an_editor_saved_again_is_the_same(exported, encoding):
    text = json.dumps(json.loads(exported), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert export.read(text.encode(encoding)) == export.read(exported)


@on_sqlite
def test_an_export_with_its_keys_sorted_still_finds_its_packs(exported, campaigns):
    table = campaigns.import_(json.dumps(json.loads(exported), sort_keys=True).encode())
    assert "weather" in table.view().play.pack.tables
    table.undo()
    assert "weather" not in table.view().play.pack.tables
    assert campaigns.import_(table.export(), "Again").log() == table.log()


@on_sqlite
@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("format", "other", "$.format"),
        ("version", 99, "a newer Elsewhen"),
        ("game", "a\0b", "is not a game's name"),
        ("packs", {}, "its pack '"),
        ("state.characters", [], "$.characters"),
        ("state.characters.wren.sheet.name", 3, "$.characters[...].sheet.name"),
        ("state.characters.wren.opponent", GONE, "`opponent`"),
        ("state.characters.wren.scene", "docks", "'Wren' is in the scene 'docks', which is missing"),
        ("state.calls", {"a": {"who": "nobody", "action": "venture"}}, "from 'nobody', who is missing"),
        ("state.world.deep", DEEP, "nested more than 50 deep"),
        ("entries.1", GONE, "entry 2 is missing"),
        ("entries.1.id", lambda whole: whole["entries"][0]["id"], "as an earlier entry does"),
        ("entries.1.id", "a" * 5000, "entry 2 cannot have the id"),
        ("entries.1.parts", [{"kind": "cards", "label": "Task", "cards": ["KX"]}], "a card that no deck has"),
        ("entries.1.changes.0.path", [], "entry 2 has an empty change"),
        ("entries.1.changes.0.new", DEEP, "entry 2 is nested"),
        ("entries.2.reverses", "nothing", "entry 3 undoes 'nothing'"),
        ("entries.4.changes.0.old", "lost", "entry 5 uses the pack 'lost'"),
        ("prompts.*.id", "other", "the question 'other' is filed under"),
        ("prompts.*.wants", "tea", "wants 'tea'"),
    ],
)
def test_an_export_that_does_not_hang_together_is_refused_even_without_its_game(exported, path, value, says):
    with pytest.raises(Refusal) as refusal:
        export.read(edited(exported, path, value))
    assert says in str(refusal.value)


@on_sqlite
def test_what_is_no_export_is_refused(exported):
    in_latin = exported.decode().encode("cp1252", "replace")
    cases = {b"": "truncated", exported[:-9]: "truncated", b"[]": "Expected `object`", in_latin: "saved as UTF-8"}
    for content, says in (cases | {b'{"a":' * 10**5: "not a whole Elsewhen export"}).items():
        with pytest.raises(Refusal, match=says):
            export.read(content)


@on_sqlite
def test_a_campaign_whose_game_is_not_installed_is_imported_and_read(exported, campaigns):
    table = campaigns.import_(edited(exported, "name", "Orphan"))
    assert [entry.action for entry in table.log()] == ["begin", "venture", "undo", "say", "use-packs"]
    assert "Wren" in [sheet["name"] for sheet in table.view().sheets()]


def test_an_import_that_fails_at_the_end_leaves_nothing(exported, campaigns, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(
            CampaignTransaction,
            "save",
            lambda transaction: transaction.connection.exec_driver_sql("SELECT * FROM nowhere"),
        )
        campaigns.import_(exported)
    assert campaigns.all() == []
    assert campaigns.import_(exported).export() == exported
