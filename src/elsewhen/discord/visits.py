"""One command or press: who makes it, where, and what can come back."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from msgspec import Struct

from elsewhen.discord.messages import Form, Message
from elsewhen.refusal import Refusal
from elsewhen.table.access.views import View
from elsewhen.table.chat.channels import Channels, Place
from elsewhen.table.chat.guests import GuestRoller
from elsewhen.table.odds.workers import OddsWorkers
from elsewhen.table.table import Table


class Visit(Struct, frozen=True, kw_only=True, dict=True):
    channels: Channels
    place: Place
    id: str
    base_url: str | None = None
    pressed: str = ""
    """The message and the button, which are the same for both halves of a double tap."""
    may_post: bool = True
    """Whether the bot may post in the channel of its own accord."""

    @cached_property
    def table(self) -> Table | None:
        """The channel's campaign, as this person may use it."""
        return self.channels.table(self.place)

    @property
    def bound(self) -> Table:
        return self.table or self.channels.bound(self.place)

    @property
    def passer(self) -> GuestRoller:
        return GuestRoller(self.channels.campaigns, self.place.person)

    @property
    def seated(self) -> Table:
        if not self.bound.viewer.id:
            raise Refusal("Take a character first, with /character claim, /character upload or /character random.")
        return self.bound

    @cached_property
    def view(self) -> View:
        return self.bound.view()


class Costly(Struct, frozen=True):
    """Odds to be worked out in another process, and how to show them."""

    work: Callable[[OddsWorkers], Awaitable[Any]]
    show: Callable[[Any], Sequence[Message]]


Reply: TypeAlias = Sequence[Message] | Form | Costly
