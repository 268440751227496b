"""Answering an interaction in time, and never in public by mistake."""

import asyncio
import time
from collections.abc import Coroutine, Sequence
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ui

from elsewhen.discord.render.messages import Message, Modal, cut

T = TypeVar("T")

PATIENCE = 1.2
"""Seconds to wait for a reply before deferring it. Discord allows three, the way there and back included."""
COLOURS = {"good": 0x2E8B57, "mixed": 0xD9A521, "bad": 0xC0392B, "plain": None}


def custom_id(press: Sequence[str | int]) -> str:
    return ":".join(map(str, press))


def payload(message: Message) -> dict[str, Any]:
    """A message as discord.py takes it. The view is stopped so that discord.py does not keep it in memory."""
    view = ui.View()
    for button in message.buttons:
        style = discord.ButtonStyle[button.style]
        view.add_item(ui.Button(label=cut(button.label, 80), custom_id=custom_id(button.press), style=style))
    view.stop()
    embed = discord.Embed(description=message.text, colour=COLOURS[message.tone])
    return {"embed": embed, "view": view, "allowed_mentions": discord.AllowedMentions.none()}


def files_of(message: Message) -> list[discord.File]:
    return [discord.File(BytesIO(message.file.content), message.file.name)] if message.file else []


class Responder:
    """Discord settles who sees a reply when it is deferred. So a slow one is always deferred in private, and what
    turns out to be public follows as a message of its own."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._response = interaction, interaction.response
        self._deadline = time.monotonic() + PATIENCE
        self._blank = False
        """Whether a private reply stands empty, to be filled or taken away."""

    async def in_time(self, work: Coroutine[Any, Any, T], meanwhile: Message | None = None) -> T:
        """Wait for some work, and defer the reply if that takes too long."""
        task = asyncio.create_task(work)
        await asyncio.wait([task], timeout=self._deadline - time.monotonic())
        if not task.done():
            await self._defer()
            if meanwhile:
                await self._fill(meanwhile)
        return await task

    async def _defer(self) -> None:
        if not self._response.is_done():
            await self._response.defer(ephemeral=True)
            self._blank = self._interaction.message is None

    async def _fill(self, stopgap: Message) -> None:
        if self._blank:
            await self._interaction.edit_original_response(**payload(stopgap))

    async def send(self, reply: Sequence[Message] | Modal) -> None:
        if isinstance(reply, Modal):
            late = self._response.is_done()
            await (self._say(Message("That took too long to open; press it again.")) if late else self._open(reply))
            return
        if not reply:
            await self._defer()
        if reply and reply[0].public:
            # Until the private reply has been filled, Discord would put the next message in its place.
            await self._fill(Message("Done."))
        for message in reply:
            await self._say(message)
        if self._blank:
            await self._interaction.delete_original_response()

    async def _say(self, message: Message) -> None:
        interaction = self._interaction
        if message.file and len(message.file.content) > interaction.filesize_limit:
            message = Message("That file is too large for Discord; get it from the page, with `/link`.", tone="bad")
        parts, files = payload(message), files_of(message)
        replaces = message.replaces and interaction.message and interaction.message.flags.ephemeral != message.public
        if not self._response.is_done():
            if replaces:
                await self._response.edit_message(**parts)
            else:
                await self._response.send_message(**parts, files=files, ephemeral=not message.public)
        elif replaces or (self._blank and not message.public):
            await interaction.edit_original_response(**parts, attachments=files)
            self._blank = False
        else:
            await interaction.followup.send(**parts, files=files, ephemeral=not message.public)

    async def _open(self, form: Modal) -> None:
        modal = ui.Modal(title=cut(form.title, 45), custom_id=custom_id(form.press))
        for box in form.boxes:
            style = discord.TextStyle.long if box.long else discord.TextStyle.short
            field: ui.TextInput[ui.Modal] = ui.TextInput(
                custom_id=box.name, default=box.value or None, style=style, required=False
            )
            modal.add_item(ui.Label(text=cut(box.label, 45), description=cut(box.hint, 100) or None, component=field))
        modal.stop()
        await self._response.send_modal(modal)
