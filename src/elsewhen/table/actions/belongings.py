"""Who has what. A sheet's own `gear`, such as its weapons, counts as things, and follows them from hand to hand."""

from collections.abc import Iterator
from typing import Any

import msgspec

from elsewhen.engine.limits import MOST_ITEMS
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import gear_name
from elsewhen.engine.story import Thing
from elsewhen.refusal import fold
from elsewhen.table.actions.elements import exists, new_element_id


def all_things(play: AnyPlay) -> dict[str, Thing]:
    """The campaign's things, and the gear on sheets that has never changed hands, under ids that are not stored."""
    return play.state.things | dict(_unlisted(play))


def _unlisted(play: AnyPlay) -> Iterator[tuple[str, Thing]]:
    listed = [(each.written_on, each.field, fold(each.name)) for each in play.state.things.values() if each.written_on]
    for who, member in play.state.characters.items():
        for field in member.sheet.gear:
            for name in map(gear_name, getattr(member.sheet, field)):
                if (who, field, fold(name)) in listed:
                    listed.remove((who, field, fold(name)))
                else:
                    thing = Thing(name=name, holder=who, secret=member.veiled, field=field, written_on=who)
                    yield f"{who}:{fold(name)}", thing


def stored(play: AnyPlay, key: str) -> Thing:
    """One of `all_things`, which from now on the state keeps."""
    return play.state.things.get(key) or keep(play, all_things(play)[key])


def keep(play: AnyPlay, thing: Thing) -> Thing:
    play.state.things[new_element_id(play, play.state.things, "things")] = thing
    return thing


def stock(play: AnyPlay) -> dict[str, Any]:
    """The pack's gear that has numbers, by its folded name."""
    return {fold(entry.name): entry for entry in play.game.equipment(play.pack)}


def make_like(play: AnyPlay, thing: Thing, kind: str | None) -> None:
    """Give a thing the numbers of some `stock`, or none, and with that its list on a sheet if the game has one."""
    entry = stock(play).get(kind or "", "")
    play.state.take_off_sheet(thing)
    thing.field = next((field for field, each in play.game.character.gear.items() if isinstance(entry, each)), "")
    thing.numbers = msgspec.to_builtins(entry) if entry else None
    thing.like = fold(entry.name) if entry else ""


def settle_things(play: AnyPlay) -> None:
    """After any action, make sheets and things agree.

    What a game's own action took off a sheet has been dropped, as has whatever its holder left the campaign with.
    """
    state = play.state
    for thing in state.things.values():
        if (thing.written_on and state.entry_of(thing) is None) or not state.name_of(thing.holder):
            thing.holder = None if thing.written_on in (None, thing.holder) else thing.holder
            state.take_off_sheet(thing)
        member = state.characters.get(thing.holder or "")
        on_sheet = member and thing.field in member.sheet.gear and exists(play, thing)
        wanted = thing.holder if member and on_sheet and (member.veiled or not thing.secret) else None
        if thing.written_on != wanted:
            state.take_off_sheet(thing)
            if wanted and len(getattr(play[wanted], thing.field)) < MOST_ITEMS:
                entry = thing.numbers | {"name": thing.name} if thing.numbers else thing.name
                getattr(play[wanted], thing.field).append(msgspec.convert(entry, play[wanted].gear[thing.field]))
                thing.written_on = wanted
