"""The client: it registers the commands, and takes each interaction to a thread and its reply back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

import aiohttp
import discord
from discord import InteractionType
from discord.app_commands import Choice

from elsewhen.discord.autocomplete import DETAIL
from elsewhen.discord.buttons import HANDLERS
from elsewhen.discord.client.relay import Relay
from elsewhen.discord.client.responder import Responder
from elsewhen.discord.commands.menu import menu
from elsewhen.discord.context import CommandContext, Reply, WorkerJob
from elsewhen.discord.render.entries import entry_messages
from elsewhen.discord.render.messages import Attachment, Message, MessageButton, Modal, cut, length
from elsewhen.discord.render.refusals import refusal_message
from elsewhen.discord.slash import LONGEST_TEXT, MOST_OPTIONS, SUBCOMMAND, CommandOption, by_path
from elsewhen.table import (
    MOST_BYTES,
    Campaigns,
    Channels,
    ChatUser,
    Outbox,
    Refusal,
    WorkerPool,
    find_game,
    game_names,
    quote,
)

SUGGESTING = 2.4
"""Seconds for autocomplete, which cannot be deferred."""
GRACE = 5
"""Seconds that work in hand gets when the bot stops."""
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
WORKING = Message("Working on it…", [MessageButton("Stop", ("stop",))])
OUT_OF_DATE = "That is from another release of the bot; reload Discord, and give the command afresh."

T = TypeVar("T")

log = logging.getLogger(__name__)


class Bot(discord.Client):
    def __init__(
        self, campaigns: Campaigns, base_url: str | None = None, connector: aiohttp.BaseConnector | None = None
    ) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None, connector=connector)
        self._channels, self._base_url = Channels(campaigns), base_url
        self._relay, self._workers = Relay(self, campaigns), WorkerPool()
        self._menu = [*menu(map(find_game, game_names()))]
        self._commands = by_path(self._menu)
        self._held = ExitStack()
        self._finishing: asyncio.Task[None] | None = None
        self._busy: set[asyncio.Task[Any] | None] = set()
        self._jobs: dict[int, asyncio.Future[Any]] = {}
        """By user, the job that a worker is doing for them."""

    async def setup_hook(self) -> None:
        assert self.application_id
        # The commands come from the games' forms, and discord.py's own tree would want a function for each.
        payloads: list[Any] = [item.payload() for item in self._menu]
        await self.http.bulk_upsert_global_commands(self.application_id, payloads)
        loop, campaigns, wake = asyncio.get_running_loop(), self._channels.campaigns, self._relay.wake
        self._held.enter_context(campaigns.watching(lambda campaign: loop.call_soon_threadsafe(wake, campaign)))
        self._relay.wake(None)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(str(self.application_id), permissions=PERMISSIONS)

    async def settled(self) -> None:
        """Wait until every interaction has its reply, and every channel its entries."""
        while tasks := {*filter(None, self._busy), *self._relay.tasks.values()}:
            await asyncio.wait(tasks)

    async def close(self) -> None:
        """discord.py may call this from several tasks at once."""
        self._finishing = self._finishing or asyncio.create_task(self._finish())
        await self._finishing
        await super().close()

    async def _finish(self) -> None:
        for running in self._jobs.values():
            running.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(self.settled(), GRACE)
        self._held.close()
        for task in self._relay.tasks.values():
            task.cancel()
        await asyncio.to_thread(self._workers.close)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await asyncio.to_thread(self._channels.forget, server=str(guild.id))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self._busy.add(asyncio.current_task())
        try:
            await (self._suggest if interaction.type is InteractionType.autocomplete else self._respond)(interaction)
        except discord.HTTPException as error:
            log.warning("Discord did not take the reply to interaction %s: %s", interaction.id, error)
        finally:
            self._busy.remove(asyncio.current_task())

    async def _respond(self, interaction: discord.Interaction) -> None:
        responder = Responder(interaction)
        reply = await responder.in_time(_or_refusal(self._reply(interaction)))
        if isinstance(reply, WorkerJob):
            reply = await responder.in_time(_or_refusal(self._work(interaction.user.id, reply)), WORKING)
        await responder.send(reply)

    async def _reply(self, interaction: discord.Interaction) -> Reply:
        return await asyncio.to_thread(_with_whispers, self._context(interaction), await self._parse(interaction))

    async def _parse(self, interaction: discord.Interaction) -> Callable[[CommandContext], Reply]:
        data: Any = interaction.data
        if interaction.type is InteractionType.application_command:
            path, given = _path(data)
            if (command := self._commands.get(path)) is None:
                raise Refusal(OUT_OF_DATE)
            values = _values(command.options, given)
            for option in command.options:
                if option.kind == "file" and option.key in values:
                    values[option.key] = await self._download(data["resolved"]["attachments"][values[option.key]])
            return lambda context: command.run(context, values)
        name, *arguments = data["custom_id"].split(":")
        if name == "stop":
            if running := self._jobs.get(interaction.user.id):
                running.cancel()
            return lambda context: []
        if name not in HANDLERS:
            raise Refusal(OUT_OF_DATE)
        boxes = (label["component"] for label in data.get("components", ()))
        typed = {box["custom_id"]: box.get("value") or "" for box in boxes}
        return lambda context: HANDLERS[name](context, typed, *arguments)

    async def _download(self, attachment: Mapping[str, Any]) -> Attachment:
        if attachment["size"] > MOST_BYTES:
            raise Refusal(f"{quote(attachment['filename'])} is too large; keep it to {MOST_BYTES // 2**20} MB.")
        return Attachment(attachment["filename"], await self.http.get_from_cdn(attachment["url"]))

    async def _work(self, user: int, job: WorkerJob) -> list[Message]:
        if user in self._jobs:
            raise Refusal("The bot is still working on your last request; wait for it, or stop it.")
        running = self._jobs[user] = asyncio.ensure_future(job.work(self._workers))
        await asyncio.wait([running])
        del self._jobs[user]
        return [Message("Stopped.")] if running.cancelled() else [*job.show(running.result())]

    async def _suggest(self, interaction: discord.Interaction) -> None:
        path, given = _path(interaction.data)
        options = self._commands[path].options if path in self._commands else ()
        focused = next(each for each in given if each.get("focused"))
        suggest = next((option.suggest for option in options if option.name == focused["name"]), None)
        labels: Mapping[str, str] = {}
        with suppress(Refusal, TimeoutError):
            if suggest:
                found = asyncio.to_thread(
                    suggest, self._context(interaction), _values(options, given), focused["value"]
                )
                labels = await asyncio.wait_for(found, SUGGESTING)
        fitting = [(value, label) for value, label in labels.items() if 0 < length(value) <= LONGEST_TEXT]
        choices = [Choice(name=cut(label, LONGEST_TEXT), value=value) for value, label in fitting[:MOST_OPTIONS]]
        await interaction.response.autocomplete(choices)

    def _context(self, interaction: discord.Interaction) -> CommandContext:
        data: Any = interaction.data
        own, server = interaction.app_permissions, interaction.guild_id
        writes = own.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else own.send_messages
        user = ChatUser(
            server=str(server) if server else None,
            channel=str(interaction.channel_id),
            person=str(interaction.user.id),
            name=interaction.user.display_name,
            moderator=interaction.permissions.manage_channels,
        )
        return CommandContext(
            channels=self._channels,
            user=user,
            id=str(interaction.id),
            base_url=self._base_url,
            pressed=f"{interaction.message.id}/{data['custom_id']}" if interaction.message else "",
            may_post=own.view_channel and writes and own.embed_links,
        )


async def _or_refusal(work: Awaitable[T]) -> T | list[Message]:
    try:
        return await work
    except Refusal as refusal:
        return [refusal_message(refusal)]
    except Exception:
        log.exception("A command or a press failed")
        return [Message("Something went wrong in the bot; its host can find the cause in the log.", tone="bad")]


def _with_whispers(context: CommandContext, run: Callable[[CommandContext], Reply]) -> Reply:
    """The bot can speak in private only in reply, so whispers and secret rolls follow their hearer's next one."""
    reply = run(context)
    if isinstance(reply, Modal | WorkerJob):
        return reply
    try:
        session = context.channels.session(context.user)
        unread = Outbox(context.channels.campaigns).unread(session, context.user.person) if session else []
    except Refusal:
        # What was asked for has been done, and must not be reported as failed.
        return reply
    return [*reply, *(message for entry in unread for message in entry_messages(entry))]


def _path(data: Any) -> tuple[tuple[str, ...], list[Any]]:
    """A command's names, and the options that were given."""
    options = data.get("options", [])
    if options and options[0]["type"] == SUBCOMMAND:
        return (data["name"], options[0]["name"]), options[0].get("options", [])
    return (data["name"],), options


def _values(options: Sequence[CommandOption], given: list[Any]) -> dict[str, Any]:
    """Discord sends a suggestion's label in place of its value once the command has been edited or recalled."""
    known = {option.name: option for option in options}
    if any(each["name"] not in known for each in given):
        raise Refusal(OUT_OF_DATE)
    pairs = ((known[each["name"]], each["value"]) for each in given)
    return {option.key: str(value).partition(DETAIL)[0] if option.suggest else value for option, value in pairs}
