"""Chat channels: the campaign that each is bound to, its members' access keys, and questions with no campaign."""

from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import Connection, select

from elsewhen.campaign.db import keys
from elsewhen.campaign.db.schema import channel_seats, channels, loose_questions
from elsewhen.campaign.db.transaction import encode
from elsewhen.campaign.records import Prompt

MOST_QUESTIONS = 20

Notices: TypeAlias = dict[str, tuple[int, int]]
"""For each waiting question that is posted in a channel, the message's id and the question's turn."""
Posts: TypeAlias = list[tuple[str, int]]
"""The latest messages that were posted for log entries, each as the entry's id and its own."""


class Binding(Struct, frozen=True, kw_only=True):
    campaign: str
    server: str
    channel: str
    last_posted: int
    """The number of the last entry that has been posted, or skipped as private."""
    notices: Notices = {}
    posts: Posts = []


class ChannelMember(Struct, frozen=True):
    key: keys.AccessKey
    last_read: int
    """The number of the last entry that has been searched for whispers to them."""


def binding(connection: Connection, **matching: str) -> Binding | None:
    if (row := connection.execute(select(channels).filter_by(**matching)).first()) is None:
        return None
    notices, posts = msgspec.json.decode(row.notices, type=Notices), msgspec.json.decode(row.posts, type=Posts)
    return replace(Binding(**row._asdict()), notices=notices, posts=posts)


def bind(connection: Connection, new: Binding) -> None:
    """A campaign has one channel, so this takes it from any other."""
    unbind(connection, campaign=new.campaign)
    connection.execute(channels.insert(), asdict(new) | _progress(new))


def unbind(connection: Connection, **matching: str) -> None:
    connection.execute(channels.delete().filter_by(**matching))


def note_posted(connection: Connection, now: Binding) -> None:
    row = channels.update().filter_by(campaign=now.campaign, channel=now.channel)
    connection.execute(row, _progress(now))


def _progress(bound: Binding) -> dict[str, object]:
    return {"last_posted": bound.last_posted, "notices": encode(bound.notices), "posts": encode(bound.posts)}


def member(connection: Connection, campaign: str, person: str) -> ChannelMember | None:
    """A chat user's place in a campaign, if they have a key to it."""
    row = connection.execute(select(channel_seats).filter_by(campaign=campaign, person=person)).first()
    key = keys.one(connection, row.held) if row else None
    return ChannelMember(key, row.last_read) if row and key else None


def put_member(connection: Connection, campaign: str, person: str, key: str, last_read: int) -> None:
    seat = {"campaign": campaign, "person": person}
    connection.execute(channel_seats.delete().filter_by(**seat))
    connection.execute(channel_seats.insert(), seat | {"held": key, "last_read": last_read})


def note_read(connection: Connection, campaign: str, person: str, last_read: int) -> None:
    connection.execute(channel_seats.update().filter_by(campaign=campaign, person=person), {"last_read": last_read})


class GuestQuestion(Struct, frozen=True):
    person: str
    game: str
    prompt: Prompt


def question(connection: Connection, key: str) -> GuestQuestion | None:
    row = connection.execute(select(loose_questions).filter_by(id=key)).first()
    return GuestQuestion(row.person, row.game, msgspec.json.decode(row.prompt, type=Prompt)) if row else None


def keep_question(connection: Connection, asked: GuestQuestion, now: str) -> None:
    """A person's oldest questions make way for their newest."""
    own = select(loose_questions.c.id).filter_by(person=asked.person).order_by(loose_questions.c.asked.desc())
    for key in (asked.prompt.id, *connection.scalars(own).all()[MOST_QUESTIONS - 1 :]):
        forget_question(connection, key)
    row = {"id": asked.prompt.id, "person": asked.person, "game": asked.game, "prompt": encode(asked.prompt)}
    connection.execute(loose_questions.insert(), row | {"asked": now})


def forget_question(connection: Connection, key: str) -> None:
    connection.execute(loose_questions.delete().filter_by(id=key))
