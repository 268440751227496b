"""Posting each bound campaign's log in its channel: in order, once, and only what a watcher may see.

Entries made on Discord take this way too. The cursor is stored after each post. If the bot dies between the two,
the post's nonce lets Discord drop the repeat, for some minutes.
"""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord
from msgspec.structs import replace

from elsewhen.discord import telling
from elsewhen.discord.messages import Message
from elsewhen.discord.replies import drawn
from elsewhen.refusal import Unavailable
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.chat.channels import Channels
from elsewhen.table.chat.outbox import Binding, News, news, note_posted

RETRY_SECONDS = 5
UNKNOWN_CHANNEL = 10003

log = logging.getLogger(__name__)


class Relay:
    def __init__(self, client: discord.Client, campaigns: Campaigns) -> None:
        self._client, self._campaigns = client, campaigns
        self._stale: set[str | None] = set()
        self.tasks: dict[str | None, asyncio.Task[None]] = {}
        """One at most for each campaign, which is what keeps its entries in order."""

    def wake(self, campaign: str | None) -> None:
        """A campaign has changed, or with `None`, any may have."""
        self._stale.add(campaign)
        if campaign not in self.tasks:
            self.tasks[campaign] = asyncio.create_task(self._follow(campaign))

    async def _follow(self, campaign: str | None) -> None:
        try:
            while campaign in self._stale:
                self._stale.remove(campaign)
                try:
                    await self._catch_up(campaign)
                except (Unavailable, discord.DiscordServerError, aiohttp.ClientError, OSError) as error:
                    log.warning("Posting for campaign %s has to wait: %s", campaign, error)
                    self._stale.add(campaign)
                    await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("Posting for campaign %s has stopped until its next entry", campaign)
        finally:
            del self.tasks[campaign]

    async def _catch_up(self, campaign: str | None) -> None:
        if campaign is None:
            for each in await asyncio.to_thread(self._campaigns.all):
                self.wake(each.id)
        elif fresh := await asyncio.to_thread(news, self._campaigns, campaign):
            try:
                await self._tell(fresh)
            except discord.Forbidden:
                log.warning("The bot may not post in channel %s; its entries wait.", fresh.binding.channel)
            except discord.NotFound as error:
                if error.code != UNKNOWN_CHANNEL:
                    raise
                await asyncio.to_thread(Channels(self._campaigns).forget, channel=fresh.binding.channel)

    async def _tell(self, fresh: News) -> None:
        now = fresh.binding
        channel = self._client.get_partial_messageable(int(now.channel))
        for number, entry in fresh.entries.items():
            for page, message in enumerate(telling.channel_messages(entry)):
                await _post(channel, message, entry.id, page)
            now = await self._note(now, last_posted=number)
        now = await self._note(now, last_posted=fresh.last)
        if fresh.more:
            self._stale.add(now.campaign)
            return
        for key in now.notices.keys() - fresh.prompts.keys():
            with suppress(discord.NotFound):
                await channel.get_partial_message(now.notices[key][0]).delete()
            now = await self._note(now, notices={other: now.notices[other] for other in now.notices if other != key})
        for key, (prompt, owner) in fresh.prompts.items():
            notice, turn = now.notices.get(key, (None, prompt.turn))
            if notice is None:
                notice = await _post(channel, telling.waiting_message(prompt, owner), key, "waiting", prompt.turn)
            elif turn != prompt.turn:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(notice).edit(**drawn(telling.waiting_message(prompt, owner)))
            now = await self._note(now, notices=now.notices | {key: (notice, prompt.turn)})

    async def _note(self, before: Binding, **progress: object) -> Binding:
        if (now := replace(before, **progress)) != before:
            await asyncio.to_thread(note_posted, self._campaigns, now)
        return now


async def _post(channel: discord.PartialMessageable, message: Message, *identity: object) -> int:
    try:
        return (await channel.send(**drawn(message), nonce=telling.fingerprint(channel.id, *identity))).id
    except discord.HTTPException as error:
        if error.status != 400:
            raise
        # Discord will never take it, as when a server's word filter objects. It must not hold up the rest.
        log.warning("Discord refused a message for channel %s: %s", channel.id, error.text)
        return 0
