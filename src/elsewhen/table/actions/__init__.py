"""The actions that every campaign has, whatever its game."""

from collections.abc import Mapping
from functools import cache

from elsewhen.engine.actions import Action
from elsewhen.engine.game import AnyGame
from elsewhen.refusal import find
from elsewhen.table.actions.calls import Decline, Wave, Withdraw
from elsewhen.table.actions.characters import Remove, Summon
from elsewhen.table.actions.counters import SetCounter, SetDeadline, Tick
from elsewhen.table.actions.describing import Describe
from elsewhen.table.actions.disclosure import Disclose, Retract
from elsewhen.table.actions.elements import Forget
from elsewhen.table.actions.entrances import Cue, EndScene, Enter, Exit
from elsewhen.table.actions.evening import Begin, Clock, End
from elsewhen.table.actions.making_up import MakeUp
from elsewhen.table.actions.overrides import Rule, Set
from elsewhen.table.actions.people import EditPerson, Fight, Speak, Unmask
from elsewhen.table.actions.preparation import Discard, PrepareScene, Reveal, WriteNote
from elsewhen.table.actions.talk import DrawRow, FreeRoll, Narrate, Say, Whisper
from elsewhen.table.actions.things import EditThing, GiveThing, PutDown, Steal

COMMON: tuple[type[Action], ...] = (
    *(Say, Whisper, FreeRoll, DrawRow, Decline, Withdraw, Wave, Describe),
    *(PrepareScene, WriteNote, Summon, Reveal, Disclose, Retract, Discard, Remove),
    *(Begin, End, Clock, Set, Rule),
    Narrate,
    *(EditPerson, MakeUp, Cue, Enter, Exit, Speak, Unmask, Fight, EndScene),
    *(EditThing, GiveThing, PutDown, Steal, SetCounter, SetDeadline, Tick, Forget),
)


@cache
def actions(game: AnyGame) -> Mapping[str, type[Action]]:
    """Everything that can be done in a campaign of a game, by command. Its own action hides a common one."""
    own = {action.command(): action for action in game.actions}
    return own | {action.command(): action for action in COMMON if action.command() not in own}


def find_action(game: AnyGame, name: str) -> type[Action]:
    known = actions(game)
    return known.get(name) or known[find(name, {command: command for command in known}, "action")]
