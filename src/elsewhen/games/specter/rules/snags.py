"""The list of Snags, and what the players know of it."""

from itertools import count

from msgspec.structs import replace

from elsewhen.games.specter.rules.world import OpenSnag, Play


def add_snag(play: Play, cause: str) -> str:
    """Until the GM describes it, a Snag goes by its cause, numbered so that it can be told from others."""
    key, taken = play.new_id(), {snag.cause for snag in play.world.snags.values()}
    cause = f"{cause}, in secret" if play.secret else cause
    cause = next(name for n in count(1) if (name := f"{cause} ({n})" if n > 1 else cause) not in taken)
    play.world.snags[key] = OpenSnag(who=play.actor_id, cause=cause, secret=play.secret)
    return key


def standing(play: Play) -> dict[str, OpenSnag]:
    """The Snags that can still become Blocks."""
    return {key: snag for key, snag in play.world.snags.items() if not snag.struck_off}


def conceal(snag: OpenSnag) -> None:
    """Keep the players' version of a Snag as it is, before a secret change."""
    if not snag.secret:
        snag.known, snag.secret = replace(snag), True


def strike_off(play: Play, key: str, how: str) -> None:
    """Take a Snag off the list. The players read no more of it than they knew."""
    snag = play.world.snags[key]
    known = snag.public()
    if play.secret and known:
        conceal(snag)
        snag.struck_off = True
    else:
        del play.world.snags[key]
    if known:
        play.say(f"{how}: {known}.", "snags", to="all")
    if snag.secret and str(snag) != str(known):
        play.say(f"{how}: {snag} (secret).", "snags", to="gm")
