"""Spending Privileges, and keeping track of possessions."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Give, Number, Option, Pick, Refusal, Text, fold, quote, unknown
from elsewhen.games.shifter.actions.missions import MOST_AWARDED
from elsewhen.games.shifter.rules.pack import Kind, Ware
from elsewhen.games.shifter.rules.team import must_exist
from elsewhen.games.shifter.rules.world import Play


def wares(play: Play) -> dict[str, Ware]:
    return play.pack.wares | play.world.wares


def _on_sale(play: Play) -> dict[str, Option]:
    return {key: Option(ware.name, f"{ware.price}, {ware.source}") for key, ware in wares(play).items()}


def _owned(play: Play) -> list[str]:
    return [*play.actor.possessions, *play.actor.real_estate] if play.who else []


class Price(engine.Edit):
    """Put something on sale for Privileges, or change its price."""

    example = '"A week in Atlantis" --price 3 --kind time-off'
    named_by = "ware"

    ware: Annotated[str, Text("What is for sale", positional=True)]
    price: Annotated[int, Number("In Privileges", 0, MOST_AWARDED)]
    kind: Annotated[Kind, Pick("What sort of thing it is")] = "possession"

    @classmethod
    def existing(cls, play: Play) -> Mapping[str, Mapping[str, Any]]:
        return {key: {"ware": each.name, "price": each.price, "kind": each.kind} for key, each in wares(play).items()}

    def perform(self, play: Play) -> None:
        on_sale = wares(play)
        key = self.editing or (play.new_id() if fold(self.ware) in on_sale else fold(self.ware))
        text = on_sale[key].text if key in on_sale else ""
        play.world.wares[key] = Ware(
            name=self.ware, text=text, source="Priced by the GM", price=self.price, kind=self.kind
        )
        play.say(f"On sale: {self.ware}, for {self.price}.", "pay")


class Buy(engine.Action):
    """Spend Privileges on time off, a possession or temporal real estate."""

    example = '"A long weekend" --who Pim'

    ware: Annotated[str, Pick("What to buy", _on_sale, open=True, positional=True)]
    price: Annotated[int | None, Number("The GM's price for it", 0, MOST_AWARDED, gm=True)] = None
    kind: Annotated[Kind | None, Pick("What sort of thing it is", gm=True)] = None

    def perform(self, play: Play) -> None:
        must_exist(play)
        shifter, listed = play.actor, wares(play).get(self.ware)
        if listed is None and self.price is None:
            on_sale = (each.name for each in wares(play).values())
            unpriced = unknown(self.ware, on_sale, "price for")
            raise Refusal(
                unpriced.message, "ware", *unpriced.hints, Give("price") if play.gm else "ask the GM for a price"
            )
        ware = listed or Ware(name=self.ware, price=0)
        ware = replace(ware, price=ware.price if self.price is None else self.price, kind=self.kind or ware.kind)
        if ware.price > shifter.privileges:
            raise Refusal(
                f"{quote(ware.name)} costs {ware.price}, and {shifter.name}'s Privileges are {shifter.privileges}; "
                "pick something cheaper, or go on a mission.",
                "ware",
            )
        paid = f"Privileges {shifter.privileges} → {shifter.privileges - ware.price}"
        shifter.privileges -= ware.price
        if ware.kind == "possession":
            shifter.possessions.append(ware.name)
        elif ware.kind == "real-estate":
            shifter.real_estate.append(ware.name)
        play.say(f"{shifter.name} buys: {ware.name} ({ware.kind.replace('-', ' ')}). {paid}.", "pay", about=play.who)


class Keep(engine.Action):
    """Add something to your possessions."""

    example = '"A receipt for the Colossus" --who Pim'

    thing: Annotated[str, Text("What it is", positional=True)]

    def perform(self, play: Play) -> None:
        play.actor.possessions.append(self.thing)
        play.say(f"{play.actor.name} keeps: {self.thing}", about=play.who)


class Lose(engine.Action):
    """Part with a possession or some temporal real estate."""

    example = '"A receipt for the Colossus" --who Pim'

    thing: Annotated[str, Pick("What to part with", _owned, positional=True)]

    def perform(self, play: Play) -> None:
        shifter = play.actor
        (shifter.possessions if self.thing in shifter.possessions else shifter.real_estate).remove(self.thing)
        play.say(f"{shifter.name} parts with: {self.thing}", about=play.who)
