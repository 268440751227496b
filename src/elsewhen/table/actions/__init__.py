"""The actions that every campaign has, whatever its game."""

from elsewhen.engine.actions import Action
from elsewhen.table.actions.calls import Decline, Wave
from elsewhen.table.actions.characters import Remove, Summon
from elsewhen.table.actions.evening import Begin, Clock, End
from elsewhen.table.actions.overrides import Rule, Set
from elsewhen.table.actions.preparation import Discard, Disclose, Note, Reveal, Scene
from elsewhen.table.actions.talk import Draw, Roll, Say, Whisper

COMMON: tuple[type[Action], ...] = (
    *(Say, Whisper, Roll, Draw, Decline, Wave),
    *(Scene, Note, Summon, Reveal, Disclose, Discard, Remove),
    *(Begin, End, Clock, Set, Rule),
)
