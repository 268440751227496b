"""How often one person may do each kind of thing."""

from collections.abc import Iterator
from itertools import count
from threading import Lock

from cachetools import TTLCache

RATES = {
    "actions": (300, "minute"),
    "odds": (600, "minute"),
    "searches and previews": (600, "minute"),
    "reports of attendance": (120, "minute"),
    "uploads and downloads": (30, "minute"),
    "tries to join": (300, "minute"),
    "new campaigns": (10, "hour"),
}
"""Each worker counts for itself: by seat, or by address for someone who has none."""
MOST_COUNTED = 100_000

_SECONDS = {"minute": 60, "hour": 3600}


class Rates:
    """Someone's minute or hour begins with the first time that they do the thing."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._counts: dict[str, TTLCache[tuple[str, str], Iterator[int]]] = {
            period: TTLCache(MOST_COUNTED, seconds) for period, seconds in _SECONDS.items()
        }

    def allows(self, what: str, whose: str) -> bool:
        """Count one more."""
        most, period = RATES[what]
        with self._lock:
            return next(self._counts[period].setdefault((what, whose), count(1))) <= most
