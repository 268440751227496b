"""Spending Privileges, and keeping track of possessions."""

from typing import Annotated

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


def _priced(play: Play, ware: str, price: int, kind: Kind | None) -> Ware:
    known = wares(play).get(ware, Ware(name=ware, price=price))
    return Ware(name=known.name, text=known.text, source="Priced by the GM", price=price, kind=kind or known.kind)


class Price(engine.Action):
    """Put something on sale for Privileges, or change its price."""

    example = '"A week in Atlantis" --price 3 --kind time-off'
    role = "gm"

    ware: Annotated[str, Pick("What is for sale", _on_sale, open=True, positional=True)]
    price: Annotated[int, Number("In Privileges", 0, MOST_AWARDED)]
    kind: Annotated[Kind | None, Pick("What sort of thing it is")] = None

    def perform(self, play: Play) -> None:
        key = self.ware if self.ware in wares(play) else fold(self.ware)
        ware = play.world.wares[key] = _priced(play, self.ware, self.price, self.kind)
        play.say(f"On sale: {ware.name}, for {ware.price}.", "pay")


class Buy(engine.Action):
    """Spend Privileges on time off, a possession or temporal real estate."""

    example = '"A long weekend" --who Pim'

    ware: Annotated[str, Pick("What to buy", _on_sale, open=True, positional=True)]
    price: Annotated[int | None, Number("The GM's price for it", 0, MOST_AWARDED, gm=True)] = None
    kind: Annotated[Kind | None, Pick("What sort of thing it is", gm=True)] = None

    def perform(self, play: Play) -> None:
        must_exist(play)
        shifter, listed = play.actor, wares(play).get(self.ware)
        if self.price is not None:
            ware = _priced(play, self.ware, self.price, self.kind)
        elif listed:
            ware = _priced(play, self.ware, listed.price, self.kind)
        else:
            on_sale = (each.name for each in wares(play).values())
            unpriced = unknown(self.ware, on_sale, "price for")
            raise Refusal(
                unpriced.message, "ware", *unpriced.hints, Give("price") if play.gm else "ask the GM for a price"
            )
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
