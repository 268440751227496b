"""The likely ways to answer a call that leaves the trait, skill or verb to the player."""

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.engine.panels import Button
from elsewhen.table.access.views import OpenCall, View

MOST_CHOICES = 10


class CallChoice(Struct, frozen=True):
    button: Button
    chance: str | None


def call_choices(view: View, called: OpenCall) -> list[CallChoice]:
    """The buttons of the character's own sheet that make the roll, and pick only what the call leaves open.

    A sheet has its likeliest rolls in sight, so its folded panels count only if the others have no such button.
    """
    call, play = called.call, view.play.acting(called.call.who)
    settled = {name.replace("_", "-") for name in (*call.values, *call.hidden)}
    buttons: dict[bool, dict[object, Button]] = {False: {}, True: {}}
    for panel in play.game.sheet_panels(play):
        for item in panel.items:
            if isinstance(item, Button) and item.action.command() == call.action and item.who in (None, call.who):
                picked = {name.replace("_", "-") for name in item.values}
                if picked and not picked & settled:
                    buttons[panel.folded].setdefault(frozenset(item.values.items()), item)
    likely = [*(buttons[False] or buttons[True]).values()][:MOST_CHOICES]
    return [CallChoice(button, view.chance_label(replace(called.request, values=button.values))) for button in likely]
