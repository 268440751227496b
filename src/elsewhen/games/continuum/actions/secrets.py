"""Telling the players of something that was done in secret."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Option, Pick
from elsewhen.games.continuum.actions.magic import describe_store
from elsewhen.games.continuum.rules import lasting
from elsewhen.games.continuum.rules.world import Play


def secrets(play: Play) -> dict[str, Option]:
    world = play.world
    named = {key: (store.name, "store of Health") for key, store in world.stores.items() if store.secret}
    named |= {key: (blip.text, f"{blip.name}'s blip") for key, blip in world.blips.items() if blip.secret}
    named |= {
        key: (spell.name, "lasting spell" if spell.secret else "changes to a lasting spell")
        for key, spell in world.spells.items()
        if (spell.secret or spell.known) and play.state.on_stage(spell.caster)
    }
    return {key: Option(name, kind, secret=True) for key, (name, kind) in named.items()}


class Unveil(engine.Action):
    """Tell the players of a store of Health, a lasting spell, a side effect or a blip that has been secret."""

    role = "gm"
    example = "'The stopped clock'"

    what: Annotated[str, Pick("The secret", secrets, positional=True)]

    def perform(self, play: Play) -> None:
        if store := play.world.stores.get(self.what):
            store.secret = False
            play.say(describe_store(store), "paying", to="all")
        elif blip := play.world.blips.get(self.what):
            blip.secret = False
            play.say(f"A blip of {blip.name}'s: {blip.text}", "fate", to="all")
        else:
            spell = play.world.spells[self.what]
            spell.secret, spell.known = False, None
            cast = f"{spell.name}, cast by {play[spell.caster].name}"
            play.say(f"{cast}: {lasting.terms(play, spell)}.", "lasting-spells", to="all")
