"""People, casts, things and counters in a vault's front matter."""

import io

import pytest
from PIL import Image

from elsewhen.engine.game import find_game
from tests.sessions import playing
from tests.table.test_scenes import carried, do, heard, weapons

VAULT = {
    "People/Agnes Crake.md": """---
aliases: [Agnes]
elsewhen-kind: person
elsewhen-people:
  name: The lodger
  true-name: Agnes Crake
  want: To get her son back
  fights-as: proofreader
  portrait: agnes.png
---
She has the attic.
""",
    "People/Mr Pell.md": "---\nelsewhen-people: Mr Pell\n---\n",
    "Scenes/The attic.md": """---
elsewhen-kind: scene
elsewhen-cast:
  - Mr Pell
  - {person: Agnes Crake, when: The trunk is opened}
elsewhen-opponents:
  - {opponent: proofreader, count: 2}

elsewhen-things:
  - {name: The carving knife, like: knife, holder: The lodger}
elsewhen-counters:
  - {name: Smoke, size: 4, every: 10m, scene: The attic, shown: true}
elsewhen-deadlines:
  - {name: Dawn, after: 6h, then: The house is gone.}
---
Dust, and one clean trunk.
""",
}


def written(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(content, newline="")
    return folder


def exported(gm, folder):
    gm.pages.export_vault(folder)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.md")}


def new_table(campaigns, name):
    gm = campaigns.create(name, "continuum")
    gm.add(find_game("continuum").character(name="Bill"), "bill")
    return gm


@pytest.fixture
def vault(tmp_path):
    folder, picture = written(tmp_path / "in", VAULT), io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    (folder / "agnes.png").write_bytes(picture.getvalue())
    return folder


@pytest.fixture
def gm(campaigns, vault):
    gm = new_table(campaigns, "House")
    assert gm.pages.import_vault(vault).notes == []
    return gm


def test_an_imported_scene_plays_as_it_was_declared(gm):
    bill = playing(gm, "Bill")
    do(gm, "reveal", what="The attic")
    assert heard(bill).endswith("Enter Mr Pell, Proofreader 1 and Proofreader 2.")
    assert bill.pages.portraits() == {}
    do(gm, "enter", person="Agnes Crake")
    assert (heard(bill), len(bill.pages.portraits())) == ("Enter The lodger.", 1)
    do(gm, "give", thing="The carving knife", to="Bill")
    assert weapons(gm, "Bill") == [("The carving knife", "+2")]
    assert "Smoke falls due." in do(gm, "clock", minutes=40)
    assert "The house is gone." in do(gm, "clock", hours=6)


def test_a_page_does_not_give_away_a_true_name(gm):
    bill = playing(gm, "Bill")
    lodger = next(key for key, each in gm.view().play.state.people.items() if each.true_name)
    gm.pages.share(page := gm.pages.linked()[lodger])
    do(gm, "enter", person="The lodger")
    assert lodger not in bill.pages.linked()
    do(gm, "unmask", person="The lodger")
    gm.pages.rename(page, "Mrs Crake")
    assert bill.pages.linked()[lodger] == page


def test_undoing_an_import_takes_away_what_it_declared(gm):
    gm.undo()
    state = gm.view().play.state
    assert (state.people, state.things, state.counters, len(state.characters)) == ({}, {}, {}, 1)


def test_declarations_that_are_still_true_export_as_they_came(gm, tmp_path):
    assert exported(gm, tmp_path / "out") == VAULT


def test_importing_an_edited_page_doubles_nothing_and_takes_nothing_back(gm, vault):
    do(gm, "give", thing="The carving knife", to="Bill")
    written(vault, {path: text.replace("size: 4", "size: 8") + "More." for path, text in VAULT.items()})
    gm.pages.import_vault(vault)
    state = gm.view().play.state
    assert (len(state.people), len(state.characters), [each.size for each in state.counters.values()]) == (2, 3, [8, 1])
    assert carried(gm) == {"The carving knife": "Bill"}


def test_what_was_changed_or_made_at_the_table_is_written_back(gm, campaigns, tmp_path):
    do(gm, "person", name="The lodger", manner="Says: 'no' # often")
    do(gm, "person", name="A/B", want="1984")
    do(gm, "cue", person="A/B", scene="The attic", when="Later")
    do(gm, "tick", counter="Smoke")
    do(gm, "forget", what="Dawn")
    files = exported(gm, tmp_path / "out")
    assert "aliases: [Agnes]\n" in files["People/Agnes Crake.md"]
    other = new_table(campaigns, "Other")
    assert other.pages.import_vault(tmp_path / "out").notes == []
    state = other.view().play.state
    assert {each.name: (each.want, each.manner, [*each.cues.values()]) for each in state.people.values()} == {
        "The lodger": ("To get her son back", "Says: 'no' # often", ["The trunk is opened"]),
        "Mr Pell": ("", "", [""]),
        "A/B": ("1984", "", ["Later"]),
    }
    assert [(each.name, each.ticks) for each in state.counters.values()] == [("Smoke", 1)]
    assert len(other.pages.portraits()) == 1


def test_an_opponent_with_a_cue_is_written_back_with_their_numbers(gm, campaigns, tmp_path):
    do(gm, "cue", person="Proofreader 2", scene="The attic", when="A shout")
    exported(gm, tmp_path / "out")
    other = new_table(campaigns, "Other")
    other.pages.import_vault(tmp_path / "out")
    do(other, "fight", person="Proofreader 2")
    assert [sheet["name"] for sheet in other.view().sheets()] == ["Bill", "Proofreader", "Proofreader 2"]


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("people: {name: Ann, wnat: Out}", "did you mean want?"),
        ("people: {name: Ann, fights-as: dragon}", "no such choice as 'dragon'"),
        ("people: {name: Ann, want: Peace, at any price}", "no key 'at-any-price'"),
        ("people: Bill", "One of the party is called 'Bill'"),
        ("deadlines: Dusk", "give after"),
        ("cast: [Nobody]", "no such choice as 'Nobody'"),
        ("opponents: [proofreader]", "Only a scene has"),
    ],
)
def test_a_declaration_that_cannot_be_made_is_reported_and_kept(campaigns, tmp_path, keys, problem):
    gm, files = new_table(campaigns, "House"), {"Odd.md": f"---\nelsewhen-{keys}\n---\nText.\n"}
    ((path, note),) = gm.pages.import_vault(written(tmp_path / "in", files)).notes
    assert (path, problem in note, gm.view().play.state.people) == ("Odd.md", True, {})
    assert exported(gm, tmp_path / "out") == files
