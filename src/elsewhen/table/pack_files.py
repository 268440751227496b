"""Packs as the files that people edit: reading them, and copying out a starter pack."""

import re
from collections.abc import Mapping

from elsewhen.documents.files import text_of
from elsewhen.engine import packs
from elsewhen.engine.game import AnyGame, find_game, game_names
from elsewhen.refusal import Refusal, listing


def read_packs(files: Mapping[str, bytes]) -> dict[str, str]:
    """The text of each pack by its file's name, as `Session.use_packs` and `StandaloneTable` take it."""
    texts = {}
    for name, content in files.items():
        try:
            texts[name] = text_of(content, name)[0]
        except Refusal as refusal:
            raise refusal.about(name) from None
    return texts


def game_of_packs(texts: Mapping[str, str]) -> AnyGame:
    """The game that the first of some packs says it is for."""
    where, text = next(iter(texts.items()))
    name = packs.parse(text, where).get("game")
    if not isinstance(name, str):
        games = listing(f'game = "{game}"' for game in game_names())
        raise Refusal(f"{where} does not say which game it is a pack for; start it with {games}.")
    try:
        return find_game(name)
    except Refusal as refusal:
        raise refusal.about(where) from None


def copy_starter_pack(game: AnyGame) -> bytes:
    """A file to edit. It replaces the starter pack, so that whatever is deleted from it leaves the game."""
    starter = game.file("pack.toml") or f'game = "{game.name}"\n'
    replacing = r"\g<0>\nreplace = true  # what is not in this file is not in the game"
    return re.sub(r"(?m)^game = .*", replacing, starter, count=1).encode()
