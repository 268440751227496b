import pytest
from lantern import GAME

from elsewhen.engine import Refusal, packs

BASE = """
game = "lantern"
source = "Ours"
tables.owls = { name = "Owls", rows = ["Barn"] }
tables.fogs = { name = "Fogs", rows = ["Thick"] }
"""


def tables(text):
    content = GAME.content({"base.toml": BASE, "mine.toml": f'game = "lantern"\nname = "Mine"\n{text}'})
    loaded = packs.load(GAME.pack, content, "").tables
    return {key: (table.name, table.rows[0], table.source) for key, table in loaded.items()}


def test_a_pack_adds_things_and_changes_only_the_keys_that_it_gives():
    assert tables('tables.owls.rows = ["Tawny"]\ntables.cats = { name = "Cats", rows = ["Tabby"] }') == {
        "owls": ("Owls", "Tawny", "Ours"),
        "fogs": ("Fogs", "Thick", "Ours"),
        "cats": ("Cats", "Tabby", "Mine"),
    }


@pytest.mark.parametrize(
    ("text", "left"), [("replace = true", []), ('replace = ["tables"]', []), ('remove = ["tables.owls"]', ["fogs"])]
)
def test_a_pack_can_replace_or_remove(text, left):
    assert [*tables(text)] == left


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("tables = [", "mine.toml is not a pack"),
        ("x = " + "[" * 5000, "mine.toml is not a pack"),
        ("format = 2", "newer Elsewhen"),
        ("[tabels.a]", "did you mean tables?"),
        ('tables.owls.rowz = ["a"]', "[tables.owls]: There is no key 'rowz' (did you mean rows?)"),
        ("tables.owls.rows = []", "[tables.owls]"),
        ('remove = ["tables.cats"]', "'tables.cats', which is not there"),
        ('replace = ["tabels"]', "did you mean tables?"),
    ],
)
def test_a_broken_pack_is_refused_with_the_cause_and_the_place(text, says):
    with pytest.raises(Refusal) as refusal:
        tables(text)
    assert says in str(refusal.value)


def test_a_pack_for_another_game_is_refused():
    with pytest.raises(Refusal, match="a pack for 'specter'"):
        GAME.content({"theirs.toml": 'game = "specter"'})
