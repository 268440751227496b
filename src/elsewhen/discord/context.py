"""What a command or a button's handler is given, and what it can return."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from msgspec import Struct

from elsewhen.discord.render.messages import Message, Modal
from elsewhen.table import Channels, ChatUser, GuestRoller, Session, View, WorkerPool


class CommandContext(Struct, frozen=True, kw_only=True, dict=True):
    channels: Channels
    user: ChatUser
    id: str
    base_url: str | None = None
    pressed: str = ""
    """The ids of the message and the button, which are the same for both halves of a double tap."""
    may_post: bool = True
    """Whether the bot may post in the channel, other than in reply."""

    @cached_property
    def session_if_bound(self) -> Session | None:
        return self.channels.session(self.user)

    @property
    def session(self) -> Session:
        """This person's session at the channel's campaign. It refuses if there is no campaign."""
        return self.session_if_bound or self.channels.bound(self.user)

    @property
    def guest(self) -> GuestRoller:
        return GuestRoller(self.channels.campaigns, self.user.person)

    @cached_property
    def view(self) -> View:
        return self.session.view()


class WorkerJob(Struct, frozen=True):
    """Slow work to do in another process, and how to show its result."""

    work: Callable[[WorkerPool], Awaitable[Any]]
    show: Callable[[Any], Sequence[Message]]


Reply: TypeAlias = Sequence[Message] | Modal | WorkerJob
