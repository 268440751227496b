"""The options that several actions share."""

from elsewhen.engine import Option
from elsewhen.games.specter.rules.snags import standing
from elsewhen.games.specter.rules.world import Play


def party(play: Play) -> dict[str, str]:
    return {who: human.name for who, human in play.party.items()}


def opponents(play: Play) -> dict[str, Option]:
    return {who: Option(each.name, play.condition(who)) for who, each in play.on_stage.items() if who not in play.party}


def called_snags(play: Play) -> set[str]:
    """The Snags that the GM's open calls put in the acting human's way. They may be somebody else's."""
    return {key for call in play.state.calls.values() if call.who == play.who for key in call.values.get("snag", ())}


def snags(play: Play) -> dict[str, Option]:
    """The acting human's Snags and those that a call puts in their way, or with nobody acting, everyone's."""
    return {
        key: Option(str(snag), f"{play[snag.who].name}, Block {snag.block}", secret=snag.secret)
        for key, snag in standing(play).items()
        if play.who in (None, snag.who) or key in called_snags(play)
    }
