import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.documents.awkward import TEXT
from tests.documents.toy import LAYOUT, WRITERS, Hero, Wounds, read

HEROES = st.builds(
    Hero,
    name=TEXT,
    unplaced=st.lists(TEXT, max_size=1),
    grit=st.integers(-9, 99),
    lucky=st.booleans(),
    gear=st.lists(TEXT, max_size=2),
    notes=TEXT,
    motto=TEXT,
    debts=st.dictionaries(TEXT, st.integers(0, 9), max_size=1),
)
ADA = Hero("Ada", grit=3, wounds=Wounds(1, 2), gear=["Rope", "Lamp"], notes="Born at sea.\n\nGrit: plenty.")


@given(HEROES)
def test_any_text_in_any_field_comes_back_equal(hero):
    for ending, write in WRITERS.items():
        assert read(write(LAYOUT, hero), f"hero.{ending}")[0] == hero


def test_a_text_sheet_looks_typed_and_quotes_only_what_would_mislead():
    assert WRITERS["txt"](LAYOUT, ADA).decode() == (
        "Grit\n\nName: Ada\nGrit: 3\nLucky: no\nNerve: 6\n\nDamage\nSoft: 1\nHard: 2\n\nGear:\nRope\nLamp\n\n"
        "Notes: Born at sea.\n\n‹Grit: plenty.›\n"
    )


def test_braces_and_backslashes_stand_in_a_text_sheet_as_they_are():
    name = r"{\b Bo} #1 $x \\ \n"
    assert f"Name: {name}\n" in WRITERS["txt"](LAYOUT, Hero(name)).decode()


@pytest.mark.parametrize("ending", WRITERS)
def test_an_edit_changes_only_what_was_edited(ending):
    edited = WRITERS[ending](LAYOUT, ADA).replace(b"Lamp", b"Flask").replace(b"plenty", b"none")
    hero, problems = read(edited, f"ada.{ending}")
    assert hero == Hero("Ada", [], 3, False, Wounds(1, 2), ["Rope", "Flask"], "Born at sea.\n\nGrit: none.")
    assert problems == []


@pytest.mark.parametrize("ending", WRITERS)
def test_a_blank_sheet_reads_as_nobody(ending):
    assert read(WRITERS[ending](LAYOUT, None), f"blank.{ending}") == (Hero(""), [])
