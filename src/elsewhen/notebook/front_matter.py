"""The YAML between two lines of dashes at the top of a page. It is read for a few keys, and otherwise kept as typed."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

import yaml
from msgspec import Struct

MOST_CHARACTERS = 20_000
MOST_DEPTH = 20
MOST_NAMES = 100
OWN_PREFIX = "elsewhen-"
"""What Elsewhen's own keys begin with, so that they clash with no key of somebody's vault."""
HANDOUT_STYLES = ("plain", "letter", "telegram", "newspaper", "dossier")
"""The values of `elsewhen-style`."""

_OPENING = re.compile(r"[\s\ufeff]*+---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---+|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_UNCLOSED = re.compile(r"[\w -]+:(?:.+\n?|\n)(?:.+\n?)*")


Item: TypeAlias = str | dict[str, str]
"""One item of a key's list: a word, or keys of its own. A list inside those is joined with commas."""
Value: TypeAlias = str | list[str] | list[dict[str, str]] | None


class Properties(Struct, frozen=True):
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    own: dict[str, tuple[str, ...]] = {}
    """Elsewhen's own keys, without their prefix."""
    items: dict[str, tuple[Item, ...]] = {}
    """The same keys, for those whose items have keys of their own."""
    problem: str = ""
    """Why the front matter could not be read, if it could not."""

    def first(self, key: str) -> str:
        return next(iter(self.own.get(key, ())), "")


def split(text: str) -> tuple[str, str]:
    """The front matter with its dashes, and the body. Keys whose closing dashes are missing run to a blank line."""
    if opening := _OPENING.match(text):
        end = _CLOSING.search(text, opening.end()) or _UNCLOSED.match(text, opening.end())
        if end:
            return text[: end.end()], text[end.end() :]
    return "", text


def read(text: str) -> Properties:
    """What a page's front matter says. Broken front matter says nothing, and gives a `problem`."""
    source = _CLOSING.sub("", split(text)[0].lstrip("\ufeff"))
    # One character past the limit is enough to be refused, and keeps the cache small.
    return _properties(source[: MOST_CHARACTERS + 1]) if source.strip() else Properties()


@lru_cache(256)
def _properties(source: str) -> Properties:
    try:
        _check_size(source)
        # The base loader makes only strings, lists and dicts, so an alias of `No` or `1984` stays a word.
        loaded = yaml.load(source, yaml.BaseLoader)
    except yaml.YAMLError as error:
        return Properties(problem=f"Its front matter cannot be read: {getattr(error, 'problem', None) or error}.")
    if not isinstance(loaded, dict):
        return Properties(problem="Its front matter is not a list of keys and values." if loaded else "")
    keys = {key.casefold(): value for key, value in loaded.items()}
    tags = [tag.lstrip("#") for each in _words(keys.get("tags", keys.get("tag"))) for tag in re.split(r"[,\s]+", each)]
    aliases = keys.get("aliases", keys.get("alias"))
    own = {key.removeprefix(OWN_PREFIX): value for key, value in keys.items() if key.startswith(OWN_PREFIX)}
    return Properties(
        aliases=_words(aliases.split(",") if isinstance(aliases, str) else aliases),
        tags=_words(tags),
        own={key: _words(value) for key, value in own.items()},
        items={key: _items(value) for key, value in own.items()},
    )


def with_own_keys(text: str, keys: Mapping[str, Value]) -> str:
    """The page with some of Elsewhen's keys set, or removed where the value is None. Other lines stay as they are."""
    head, body = split(text)
    for key in keys:
        head = re.sub(rf"(?im)^{OWN_PREFIX}{key}[ \t]*:.*\n(?:\n*(?:[ \t]|- ).*\n)*", "", head)
    lines = "".join(_written(OWN_PREFIX + key, value) for key, value in keys.items() if value is not None)
    if not head.strip("- \t\n"):
        head = ""
    if opening := _OPENING.match(head):
        return head[: opening.end()] + lines + head[opening.end() :] + body
    return f"---\n{lines}---\n{body}" if lines else body


def _written(key: str, value: Value) -> str:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return yaml.safe_dump({key: value}, allow_unicode=True, sort_keys=False, width=MOST_CHARACTERS)
    return f"{key}: {value if isinstance(value, str) and value.isalpha() else json.dumps(value, ensure_ascii=False)}\n"


def _items(value: object) -> tuple[Item, ...]:
    def joined(inner: object) -> str:
        return ", ".join(map(joined, inner)) if isinstance(inner, list) else str(inner)

    items = (item for item in (value if isinstance(value, list) else [value]) if item)
    return tuple({k: joined(v) for k, v in item.items()} if isinstance(item, dict) else joined(item) for item in items)


def _check_size(source: str) -> None:
    if len(source) > MOST_CHARACTERS:
        raise yaml.YAMLError(f"it has over {MOST_CHARACTERS:,} characters")
    depth = 0
    for event in yaml.parse(source, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent):
            raise yaml.YAMLError("it repeats a value with *, which is not allowed")
        if depth > MOST_DEPTH:
            raise yaml.YAMLError(f"it is nested over {MOST_DEPTH} deep")


def _words(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    words = (" ".join(item.split()) for item in items if isinstance(item, str))
    return tuple(dict.fromkeys(word for word in words if word and word.isprintable()))[:MOST_NAMES]
