"""The GM's own edits as a pack's file, which can be laid over the starter pack."""

from typing import Any

import tomli_w

from elsewhen.engine import packs
from elsewhen.engine.game import AnyGame
from elsewhen.engine.packs import Raw
from elsewhen.refusal import Refusal
from elsewhen.table.access.layers import Layers


def write_pack(game: AnyGame, layers: Layers, name: str) -> bytes:
    """If the edits need something from the campaign's other packs, those are written into the file as well."""
    if not (own := layers.own(game)):
        raise Refusal("You have not made or changed anything yet, so there is no pack to save.")
    try:
        return _file_for(game, packs.edited(game.content(), own), name)
    except Refusal:
        return _file_for(game, layers.whole(game), name)


def _file_for(game: AnyGame, content: Raw, name: str) -> bytes:
    """A pack that turns the starter pack into some content. It is read back, and refused if that shows a fault."""
    starter, removed, sections = game.content(), [], {}
    for section in packs.sections(game.pack):
        old, new = starter.get(section, {}), content.get(section, {})
        # A pack's thing changes only the keys that it gives, so one that has lost a key is taken out first.
        removed += [f"{section}.{key}" for key in old if key not in new or old[key].keys() - new[key].keys()]
        if changed := {key: _without_none(thing) for key, thing in new.items() if thing != old.get(key)}:
            sections[section] = changed
    heading = {"game": game.name, "format": packs.FORMAT, "name": name} | ({"remove": removed} if removed else {})
    text = tomli_w.dumps(heading | sections)
    game.content({name: text})
    return text.encode()


def _without_none(value: Any) -> Any:
    """TOML has no word for nothing."""
    if isinstance(value, dict):
        return {key: _without_none(each) for key, each in value.items() if each is not None}
    return [*map(_without_none, value)] if isinstance(value, list) else value
