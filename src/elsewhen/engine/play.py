"""What an action works with: a draft of the campaign's state, the acting character, and its report."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import count
from typing import Any, Generic, TypeAlias
from zlib import crc32

import msgspec

from elsewhen.chance import Question
from elsewhen.chance.live import Live, Script
from elsewhen.engine.forms import Form
from elsewhen.engine.packs import P
from elsewhen.engine.state import C, Member, R, State, W
from elsewhen.refusal import Give, Refusal
from elsewhen.report import Audience, FollowUp, Line, Tone, Verdict


class Cancelled(Exception):
    """The person answered no to a warning. Nothing is changed or logged."""


class Play(Generic[C, W, P, R]):
    """A draft of the campaign's state, with who is acting and a report in the making.

    An action changes the draft in place. The table compares it with the state before, and logs the difference.
    Panels and options get a `Play` over a viewer's `View` instead, from which the secrets are already gone.
    """

    def __init__(
        self,
        game: Any,
        state: State[C, W, R],
        pack: Callable[[], P],
        *,
        who: str | None = None,
        gm: bool = True,
        chance: Live | None = None,
        entry: str = "",
        conditions: Mapping[str, str] = {},
    ) -> None:
        self.game, self.state, self._pack, self._conditions = game, state, pack, conditions
        self.who = who
        """The id of the acting character, if there is one."""
        self.gm = gm
        """Whether it is the GM who asks."""
        self.hidden: frozenset[str] = frozenset()
        """The parameters of this action that are hidden from the players."""
        self.secret = False
        """Whether the whole action is kept from the table."""
        self.warnings = False
        """Whether a person is there to be asked by `warn`."""
        self.facts: dict[str, Any] = {}
        """What scripts should get from the action. A roll's result adds its own."""
        self.chance = chance or Live(Script())
        self._entry = entry
        self._began: Play[C, W, P, R] | None = None
        self._ids = (f"{crc32(f'{entry}/{n}'.encode()):08x}" for n in count())

    def acting(self, who: str | None) -> "Play[C, W, P, R]":
        """The same draft and report, with another character acting."""
        play = object.__new__(type(self))
        play.__dict__ = {**self.__dict__, "who": who}
        return play

    @cached_property
    def pack(self) -> P:
        return self._pack()

    @property
    def began(self) -> "Play[C, W, P, R]":
        """The state that a roll's mechanic was made from. It differs only if things changed while it waited."""
        return self._began.acting(self.who) if self._began else self

    @began.setter
    def began(self, play: "Play[C, W, P, R]") -> None:
        self._began = play

    @property
    def world(self) -> W:
        return self.state.world

    @property
    def rulings(self) -> R:
        return self.state.rulings

    @property
    def actor_id(self) -> str:
        if self.who is None:
            raise Refusal("This needs a character.", "who", Give("who"))
        return self.who

    @property
    def actor(self) -> C:
        return self[self.actor_id]

    def __getitem__(self, who: str) -> C:
        if who not in self.state.characters:
            raise Refusal("That character is no longer in the campaign; pick another.")
        return self.state.characters[who].sheet

    @property
    def party(self) -> dict[str, C]:
        """The players' characters, by id."""
        return {who: member.sheet for who, member in self.state.characters.items() if not member.opponent}

    @property
    def on_stage(self) -> dict[str, C]:
        """The party, and the opponents that are not waiting for a hidden scene or for their cue."""
        return {who: member.sheet for who, member in self.state.characters.items() if self.state.on_stage(who)}

    def veiled(self, who: str) -> bool:
        """Whether a character's sheet is kept from the players."""
        return self.state.characters[who].veiled

    def condition(self, who: str) -> str:
        """What anyone can see of a character, even one whose sheet is secret."""
        return self._conditions.get(who) or self[who].condition()

    @property
    def bestiary(self) -> dict[str, Any]:
        """The pack's opponents, and those that the GM has saved, by id."""
        kind: Any = self.game.opponent
        saved = msgspec.convert(self.state.bestiary, dict[str, kind]) if kind else {}
        return getattr(self.pack, "opponents", {}) | saved

    def add_opponent(self, sheet: C) -> str:
        """Put a sheet in play on the GM's side, and return its id."""
        self.state.characters[who := self.new_id()] = Member(sheet=sheet, opponent=True)
        return who

    def new_id(self) -> str:
        """An id for something that this action makes. It says nothing about how many came before."""
        return next(self._ids)

    def say(self, text: str, rule: str | None = None, *, to: Audience = "table", about: str | None = None) -> None:
        """Add a line to the report. One that gives numbers `about` a veiled character goes to the GM alone."""
        self.chance.parts.append(Line(text, rule, to="gm" if about and self.veiled(about) else to))

    def verdict(self, text: str, tone: Tone = "plain", rule: str | None = None, *, to: Audience = "table") -> None:
        self.chance.parts.append(Verdict(text, tone, rule, to=to))

    def offer(self, label: str, action: type[Form], who: str | None, values: Mapping[str, str] = {}) -> None:
        """Add an optional follow-up for a character's player, or with no `who`, for the GM.

        Its button works once. It goes when `values` name something that is gone, or the action says it is `stale`.
        """
        to: Audience = "all" if who and not self.state.characters[who].opponent else "gm"
        key = f"{crc32(repr((self._entry, label, who, dict(values))).encode()):08x}"
        self.chance.parts.append(FollowUp(label, action.command(), who, dict(values), key, to=to))

    def confirm(self, warning: str, go_on: str = "Go ahead", owner: str | None = None) -> bool:
        """Ask before something grave. The answers are `no`, the default, and `yes`."""
        return self.chance.choose(Question(warning, {"no": "No", "yes": go_on}, owner)) == "yes"

    def warn(self, warning: str, go_on: str = "Go ahead") -> None:
        """Before any dice, point out a consequence that may be unwanted. After a no, the action never happened.

        A script is not asked: the action goes ahead, and uses up none of its answers.
        """
        if self.warnings and not self.confirm(warning, go_on, None if self.who and not self.gm else "gm"):
            raise Cancelled


AnyPlay: TypeAlias = Play[Any, Any, Any, Any]
