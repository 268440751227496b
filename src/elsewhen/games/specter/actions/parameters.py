"""The options that several actions share."""

from elsewhen.engine import Option
from elsewhen.games.specter.rules.verbs import MEANINGS
from elsewhen.games.specter.rules.world import Play

VERB_OPTIONS = {str(verb): Option(verb.upper(), meaning) for verb, meaning in MEANINGS.items()}


def party(play: Play) -> dict[str, str]:
    return {who: human.name for who, human in play.party.items()}


def opponents(play: Play) -> dict[str, Option]:
    return {who: Option(each.name, play.condition(who)) for who, each in play.on_stage.items() if who not in play.party}


def snags(play: Play) -> dict[str, Option]:
    """The acting human's Snags, or with nobody acting, everyone's."""
    return {
        key: Option(str(snag), f"{play[snag.who].name}, Block {snag.block}")
        for key, snag in play.world.snags.items()
        if play.who in (None, snag.who)
    }
