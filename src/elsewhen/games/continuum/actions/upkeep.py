"""Changing and ending a spell that lasts."""

from typing import Annotated, Any

from elsewhen import engine
from elsewhen.engine import Give, LeaveOut, Number, Option, Pick, Refusal, Text, quote
from elsewhen.games.continuum.rules import lasting, paying
from elsewhen.games.continuum.rules.world import Play, side_of


def _spells(play: Play) -> dict[str, Option]:
    return {
        key: Option(spell.name, play[spell.caster].name, secret=spell.secret)
        for key, spell in play.world.spells.items()
    }


def _own_spells(play: Play) -> dict[str, Option]:
    spells = play.world.spells
    return {key: option for key, option in _spells(play).items() if play.who in (spells[key].caster, spells[key].payer)}


def _set_terms(play: Play, key: str, **terms: str | int | None) -> None:
    spell = play.world.spells[key]
    if spell.permanent and terms["upkeep"]:
        raise Refusal(f"{quote(spell.name)} is permanent and has been paid for.", "health", LeaveOut("health"))
    lasting.change(play, spell, **{name: value for name, value in terms.items() if value is not None})


class Upkeep(engine.Action):
    """Name the side effect of a lasting spell, and set what it costs each day and who pays."""

    role = "gm"
    example = "--spell 'Borrowed face' --health 2 --side-effect 'Dogs know'"

    spell: Annotated[str, Pick("The spell", _spells)]
    side_effect: Annotated[str, Text("What else it does")] = ""
    health: Annotated[int | None, Number("Health a day, if that changes")] = None
    payer: Annotated[str | None, Pick("Who pays from now on", paying.payers, folded=True)] = None

    @classmethod
    def title(cls) -> str:
        return "Set the upkeep"

    def stale(self, play: Play) -> bool:
        return bool(play.world.spells[self.spell].side_effect)

    def perform(self, play: Play) -> None:
        _set_terms(play, self.spell, side_effect=self.side_effect or None, upkeep=self.health, payer=self.payer)


class EditSpell(engine.Edit):
    """Rename a lasting spell, or change or clear its terms."""

    example = "--editing 'Borrowed face' --name 'Stolen face'"

    name: Annotated[str, Text("What the spell is called")]
    side_effect: Annotated[str, Text("What else it does")] = ""
    health: Annotated[int, Number("Health a day")] = 0
    payer: Annotated[str | None, Pick("Who pays", paying.payers)] = None

    @classmethod
    def existing(cls, play: Play) -> dict[str, dict[str, Any]]:
        return {
            key: {"name": spell.name, "side_effect": spell.side_effect, "health": spell.upkeep, "payer": spell.payer}
            for key, spell in play.world.spells.items()
        }

    def perform(self, play: Play) -> None:
        if not self.editing:
            raise Refusal(f"There is no lasting spell {quote(self.name)}.", "name", Give("editing"), "cast it first")
        terms = {"name": self.name, "side_effect": self.side_effect, "payer": self.payer}
        _set_terms(play, self.editing, upkeep=self.health, **terms)


class Release(engine.Action):
    """Let a lasting spell end. Health that was given for good does not come back."""

    example = "--who Imre --spell 'Borrowed face'"

    spell: Annotated[str, Pick("The spell", _own_spells)]

    def perform(self, play: Play) -> None:
        spell = side_of(play, play.world.spells[self.spell].caster).spells.pop(self.spell)
        lasting.tell(play, spell, lambda spell: f"{spell.name} ends.")
