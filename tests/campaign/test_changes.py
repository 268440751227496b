"""Differences between states, and taking them back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.json import encode

from elsewhen.campaign.changes import Conflict, applied, between

KEYS = st.sampled_from("abcde")
VALUES = st.recursive(
    st.integers(0, 2), lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8
)


def backwards(changes):
    return [change.reversed() for change in reversed(changes)]


@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_changes_lead_there_and_back_with_every_key_in_its_place(old, new):
    old, new = {"world": old}, {"world": new}
    changes = [*between(old, new)]
    assert encode(applied(old, changes)) == encode(new)
    assert encode(applied(new, backwards(changes))) == encode(old)


@pytest.mark.parametrize(
    ("before", "after", "now", "undone"),
    [("a", "ab", "abc", "ac"), ("abc", "ac", "acd", "abcd"), ("abcd", "d", "de", "abcde"), ("", "a", "aa", "a")],
)
def test_an_item_of_a_list_is_taken_back_without_the_later_ones(before, after, now, undone):
    changes = [*between({"list": [*before]}, {"list": [*after]})]
    assert applied({"list": [*now]}, backwards(changes)) == {"list": [*undone]}


def test_an_item_that_has_changed_since_is_a_conflict():
    with pytest.raises(Conflict):
        applied({"list": ["a", "B"]}, backwards([*between({"list": ["a"]}, {"list": ["a", "b"]})]))
