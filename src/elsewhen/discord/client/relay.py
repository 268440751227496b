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

from elsewhen.discord.client.responder import files_of, payload
from elsewhen.discord.render.entries import channel_messages, waiting_message
from elsewhen.discord.render.messages import Message, fingerprint
from elsewhen.discord.render.pages import page_messages
from elsewhen.table import Binding, Campaigns, Channels, Entry, Outbox, Refusal, Session, Unavailable, Unposted, View

RETRY_SECONDS = 5
UNKNOWN_CHANNEL = 10003
ARCHIVED_THREAD = 50083
MOST_RETRACTABLE = 100
"""For this many of the latest messages the id is stored, so that they can be deleted if their entry is retracted."""

log = logging.getLogger(__name__)


class Relay:
    def __init__(self, client: discord.Client, campaigns: Campaigns) -> None:
        self._client, self._campaigns = client, campaigns
        self._outbox = Outbox(campaigns)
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
        elif unposted := await asyncio.to_thread(self._outbox.unposted, campaign):
            try:
                await self._post_all(unposted)
            except discord.Forbidden:
                log.warning("The bot may not post in channel %s; its entries wait.", unposted.binding.channel)
            except discord.NotFound as error:
                if error.code != UNKNOWN_CHANNEL:
                    raise
                await asyncio.to_thread(Channels(self._campaigns).forget, channel=unposted.binding.channel)
            except discord.HTTPException as error:
                if error.code != ARCHIVED_THREAD:
                    raise
                await self._reopen_thread(unposted.binding)

    async def _reopen_thread(self, binding: Binding) -> None:
        """A quiet thread is archived. A new message would reopen it, but an edit or a deletion is refused."""
        await self._client.http.edit_channel(binding.channel, archived=False)
        self._stale.add(binding.campaign)

    async def _post_all(self, unposted: Unposted) -> None:
        binding, changes = unposted.binding, unposted.changes
        channel = self._client.get_partial_messageable(int(binding.channel))
        for cursor, entry in changes.entries.items():
            posts = [*binding.posts]
            for at, message in enumerate(await asyncio.to_thread(_messages, entry, unposted.reader)):
                if posted := await _post(channel, message, entry.id, at):
                    posts.append((entry.id, posted))
            binding = await self._save(binding, last_posted=cursor, posts=posts[-MOST_RETRACTABLE:])
        for posted in (posted for entry_id, posted in binding.posts if entry_id in changes.retracted):
            await _delete(channel, posted)
        binding = await self._save(binding, last_posted=changes.cursor)
        if changes.more:
            self._stale.add(binding.campaign)
        else:
            await self._update_notices(channel, binding, changes.view)

    async def _update_notices(self, channel: discord.PartialMessageable, binding: Binding, view: View) -> None:
        """Keep one message in the channel for each question that waits."""
        prompts = {prompt.id: prompt for prompt in view.prompts}
        for key in binding.notices.keys() - prompts.keys():
            await _delete(channel, binding.notices[key][0])
            binding = await self._save(binding, notices={k: v for k, v in binding.notices.items() if k != key})
        for key, prompt in prompts.items():
            notice, turn = binding.notices.get(key, (None, prompt.turn))
            if notice is None:
                notice = await _post(channel, waiting_message(prompt, view), key, "waiting", prompt.turn)
            elif turn != prompt.turn:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(notice).edit(**payload(waiting_message(prompt, view)))
            binding = await self._save(binding, notices=binding.notices | {key: (notice, prompt.turn)})

    async def _save(self, before: Binding, **progress: object) -> Binding:
        if (after := replace(before, **progress)) != before:
            await asyncio.to_thread(self._outbox.note_posted, after)
        return after


def _messages(entry: Entry, reader: Session) -> list[Message]:
    """A page that the GM shows to everyone follows its entry, unless it has been hidden or deleted since."""
    messages = channel_messages(entry)
    for page in entry.pages if entry.action == "show-page" and not entry.undone else ():
        try:
            messages += page_messages(reader, page)
        except Unavailable:
            raise
        except Refusal:
            continue
    return messages


async def _delete(channel: discord.PartialMessageable, message: int) -> None:
    with suppress(discord.NotFound):
        await channel.get_partial_message(message).delete()


async def _post(channel: discord.PartialMessageable, message: Message, *identity: object) -> int:
    try:
        nonce = fingerprint(channel.id, *identity)
        return (await channel.send(**payload(message), files=files_of(message), nonce=nonce)).id
    except discord.HTTPException as error:
        if error.status not in ((400, 403, 413) if message.file else (400,)):
            raise
        # Discord will never take it, as with a filtered word or a forbidden file. It must not hold up the rest.
        log.warning("Discord refused a message for channel %s: %s", channel.id, error.text)
        return 0
