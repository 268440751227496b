"""The actions that every campaign has, whatever its game."""

from elsewhen.engine.actions import Action
from elsewhen.table.common.calls import Decline, Wave
from elsewhen.table.common.characters import Remove, Summon
from elsewhen.table.common.evening import Begin, Clock, End
from elsewhen.table.common.overrides import Rule, Set
from elsewhen.table.common.preparation import Discard, Disclose, Note, Reveal, Scene
from elsewhen.table.common.talk import Draw, Roll, Say, Whisper

COMMON: tuple[type[Action], ...] = (
    *(Say, Whisper, Roll, Draw, Decline, Wave),
    *(Scene, Note, Summon, Reveal, Disclose, Discard, Remove),
    *(Begin, End, Clock, Set, Rule),
)
