"""How two versions of a page differ, line by line."""

from difflib import unified_diff
from itertools import islice

MOST_LINES = 2000
"""Comparing can take quadratic time, so longer pages are only shown whole."""

_KINDS = {"+": "added", "-": "removed", " ": "kept", "@": "gap"}


def differences(old: str, new: str) -> list[tuple[str, str]]:
    """The changed lines with their neighbours, each as `added`, `removed`, `kept` or `gap`, and its text."""
    before, after = old.splitlines(), new.splitlines()
    if max(len(before), len(after)) > MOST_LINES:
        return []
    # The first three lines of a diff are its heading.
    return [(_KINDS[line[0]], line[1:]) for line in islice(unified_diff(before, after, n=1), 3, None)]
