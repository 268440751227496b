"""A person at the table, in one line of text."""

from elsewhen.campaign.roster import Player
from elsewhen.refusal import listing
from elsewhen.table.access.views import View


def describe_player(player: Player, view: View) -> str:
    """Such as `Ada plays Wren and Ash (on loan)`."""
    if player.role != "player":
        return f"{player.name} {'runs the game' if player.role == 'gm' else 'watches'}"
    party = view.play.party
    names = [party[who].name for who in player.characters if who in party]
    names += [f"{party[who].name} (on loan)" for who in player.borrowed if who in party]
    return f"{player.name} plays {listing(names, 'and') or 'nobody yet'}"
