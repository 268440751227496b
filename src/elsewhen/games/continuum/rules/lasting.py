"""Spells that last: their terms, what the players are told of them, and their daily upkeep."""

from collections.abc import Callable

from msgspec.structs import replace

from elsewhen.games.continuum.rules.paying import payer_name
from elsewhen.games.continuum.rules.world import KeptSpell, Play


def price(play: Play, spell: KeptSpell) -> str:
    return "permanent" if spell.permanent else f"{spell.upkeep} Health a day from {payer_name(play, spell.payer)}"


def terms(play: Play, spell: KeptSpell) -> str:
    """What a lasting spell costs, and what else it does."""
    return price(play, spell) + (f"; side effect: {spell.side_effect}" if spell.side_effect else "")


def tell(play: Play, spell: KeptSpell, words: Callable[[KeptSpell], str]) -> None:
    """Say something of a spell as the players know it, and tell the GM the truth where that differs."""
    told = "" if spell.secret or not play.state.on_stage(spell.caster) else words(spell.known or spell)
    if told:
        play.say(told, "lasting-spells", about=spell.caster)
    if words(spell) != told:
        play.say(f"In secret: {words(spell)}", "lasting-spells", to="gm")


def change(play: Play, spell: KeptSpell, **given: str | int) -> None:
    """Set some of a spell's fields. The players learn only of those that change, and of none if it is in secret."""
    changes = {name: value for name, value in given.items() if value != getattr(spell, name)}
    known = replace(spell.known or spell, **({} if play.secret else changes))
    for name, value in changes.items():
        setattr(spell, name, value)
    unknown = spell.secret and not spell.own_secret
    spell.known = None if unknown or known == replace(spell, known=None) else known
    tell(play, spell, lambda spell: f"{spell.name}: {terms(play, spell)}.")


def pay_upkeep(play: Play, spell: KeptSpell) -> bool:
    """Pay for a day and return true, unless that would kill the payer: nobody is there to be warned."""
    if store := play.world.stores.get(spell.payer):
        if paid := store.left >= spell.upkeep:
            store.spent += spell.upkeep
    elif paid := spell.payer in play.state.characters and play[spell.payer].left("magic") > spell.upkeep:
        play[spell.payer].damage.magic += spell.upkeep
    return paid
