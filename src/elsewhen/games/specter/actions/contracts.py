"""Using a Contract, a Quality or an Upgrade, and the Stardive that charges a Power."""

from collections.abc import Collection, Mapping
from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Given, Many, Option, Pick, Refusal, Who, listing
from elsewhen.games.specter.actions.blossom import offer_blossom
from elsewhen.games.specter.actions.counters import chosen
from elsewhen.games.specter.actions.invocation import Invocation, form_for
from elsewhen.games.specter.actions.parameters import party
from elsewhen.games.specter.rules import recent
from elsewhen.games.specter.rules.pack import Contract
from elsewhen.games.specter.rules.world import Play


def abilities(play: Play) -> dict[str, Option]:
    owned = play.pack.abilities_of(play.actor) if play.who else {}
    return {key: Option(each.name, each.words) for key, each in owned.items() if not each.effect.passive}


def powers(play: Play) -> dict[str, Option]:
    owned = play.pack.contracts_of(play.actor) if play.who else {}
    return {key: Option(each.name, each.power_words) for key, each in owned.items()}


class Use(Invocation):
    """Use a Contract's ability, or a Quality or Upgrade that has a cost. It then applies itself, and ends on time."""

    example = '--who Ilse "Empyrean Turbine" --verb link'

    ability: Annotated[str, Pick("The Contract, Quality or Upgrade", abilities, positional=True)]

    @classmethod
    def narrow(cls, given: Given, play: Play) -> Mapping[str, Collection[str]]:
        ability = play.pack.abilities_of(play.actor).get(given.get("ability", "")) if play.who else None
        return form_for(ability.effect) if ability else {}

    def perform(self, play: Play) -> None:
        source = play.pack.abilities_of(play.actor)[self.ability]
        if self.invoke(play, self.ability, source, source.name, source.effect) and isinstance(source, Contract):
            offer_blossom(play, recent.remember(play, pulse=True))


class Power(Invocation):
    """Spend the charge from a Stardive on a Contract's Power."""

    example = '--who Ilse "Empyrean Turbine" --verb link'

    contract: Annotated[str, Pick("Whose Power it is", powers, positional=True)]

    @classmethod
    def title(cls) -> str:
        return "Use a Power"

    @classmethod
    def narrow(cls, given: Given, play: Play) -> Mapping[str, Collection[str]]:
        contract = play.pack.contracts.get(given.get("contract", ""))
        return form_for(contract.power) if contract else {}

    def perform(self, play: Play) -> None:
        human, contract = play.actor, play.pack.contracts[self.contract]
        if not human.charged:
            raise Refusal(f"{human.name} is not charged; a Power needs a Stardive first.")
        if self.invoke(play, self.contract, contract, f"{contract.name} (Power)", contract.power):
            human.charged = False
            play.say(f"{human.name}'s charge is spent.", "stardive")
            offer_blossom(play, recent.remember(play, pulse=True))


class Stardive(engine.Action):
    """Say that a Stardive has happened. It charges each diver for one Power."""

    role = "gm"
    example = "--target Ilse"

    target: Annotated[tuple[str, ...], Many(Who("Who dived; everyone if nobody is named", party), label="Divers")] = ()

    def perform(self, play: Play) -> None:
        divers = [each.actor for each in chosen(play, self.target)]
        for human in divers:
            human.charged = True
        play.verdict(f"A Stardive charges {listing((human.name for human in divers), 'and')}.", "good", "stardive")
