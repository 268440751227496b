"""Remembering what a screen was drawn from. Most changes leave most of it as it was."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from elsewhen.table import View

T = TypeVar("T")

_REGIONS = object()


class RenderCache:
    """The last result for each place. It is given again only for equal arguments, so it tells nobody anything new."""

    def __init__(self) -> None:
        self._drawn: dict[Hashable, tuple[tuple[Any, ...], Any]] = {}
        self._regions: dict[str, tuple[Any, ...]] = {}
        self._followed: dict[Hashable, tuple[tuple[Any, ...], Any, dict[Any, object]]] = {}

    def draw(self, place: Hashable, macro: Callable[..., T], *arguments: Any) -> T:
        last = self._drawn.get(place)
        if last is None or last[0] != arguments:
            last = self._drawn[place] = arguments, macro(*arguments)
        drawn: T = last[1]
        return drawn

    def region(self, name: str, macro: Callable[..., str], *arguments: Any) -> dict[str, str]:
        """A region by its name, or nothing if it is as it was. Its HTML is not kept, since the pages have it."""
        if self._regions.get(name) == arguments:
            return {}
        self._regions[name] = arguments
        return {name: macro(*arguments)}

    def forget_regions(self) -> None:
        """Have them all drawn again, for a page that may not have them."""
        self._regions.clear()
        self._followed.pop(_REGIONS, None)

    def regions(self, view: View, work: Callable[..., dict[str, str]], *arguments: Any) -> dict[str, str]:
        """`follow` for the work that draws a screen's regions. If it need not run again, none has changed."""
        found: dict[str, str] = {}
        self.follow(_REGIONS, view, lambda *given: found.update(work(*given)), *arguments)
        return found

    def follow(self, place: Hashable, view: View, work: Callable[..., T], *arguments: Any) -> T:
        """`work(view, *arguments)`. It also runs again for another viewer, or once the state that it read changes."""
        last, given = self._followed.get(place), (view.viewer, *arguments)
        if last is None or last[0] != given or not view.matches(last[2]):
            last = self._followed[place] = given, *view.trace(lambda traced: work(traced, *arguments))
        found: T = last[1]
        return found
