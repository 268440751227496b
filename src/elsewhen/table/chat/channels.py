"""A chat channel as a table: which campaign it is bound to, and which player each chat user is."""

from msgspec import Struct

from elsewhen.campaign.db import channels as stored
from elsewhen.campaign.db import keys
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Campaign, Entry
from elsewhen.engine.game import find_game
from elsewhen.engine.state import Character
from elsewhen.refusal import DoFirst, Forbidden, Refusal, find, quote
from elsewhen.table.access.gate import Gate, LockedOut, Newcomer
from elsewhen.table.access.links import key_id, key_in, new_key
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.session import Session
from elsewhen.table.viewer import ANYONE, Viewer

MOST_PER_SERVER = 100
SERVERS = "discord:"
"""How the owner of a campaign begins when it is a Discord server."""
DEVICE = "Discord"


class ChatUser(Struct, frozen=True, kw_only=True):
    """A person in a channel, by Discord's ids. Direct messages have no server."""

    server: str | None
    channel: str
    person: str
    name: str = ""
    moderator: bool = False

    @property
    def owner(self) -> str:
        if self.server is None:
            raise Refusal("A campaign needs a channel in a server; here you can roll and ask for odds.")
        return SERVERS + self.server


class Channels:
    def __init__(self, campaigns: Campaigns) -> None:
        self.campaigns, self._storage = campaigns, campaigns._storage
        self._database = self._storage.store.database

    def session(self, user: ChatUser) -> Session | None:
        """This person's session at the channel's campaign. Someone who has not joined watches.

        Someone who was sent away or signed out gets `LockedOut`, and so not even what a watcher would.
        """
        session = self._session(user)
        if session and session.viewer.role == "outsider":
            raise LockedOut
        return session

    def bound(self, user: ChatUser) -> Session:
        return _required(self.session(user))

    def start(self, user: ChatUser, name: str, game: str, *, demo: bool = False, adventure: bool = False) -> Session:
        """A new campaign that belongs to the server, with this person as its GM."""
        if len(self.campaigns.all(user.owner)) >= MOST_PER_SERVER:
            raise Refusal(f"This server has {MOST_PER_SERVER} campaigns, which is the most; resume one of them.")
        if taken := self.session(user):
            raise _taken(taken.campaign)
        if demo and adventure:
            raise Refusal("Choose the demo or the adventure, not both.", "adventure")
        if adventure:
            return self._bind(user, self.campaigns.start_adventure(find_game(game), name, user.owner))
        if demo:
            return self._bind(user, self.campaigns.start_demo(find_game(game), name, user.owner))
        return self._bind(user, self.campaigns.create(name, game, owner=user.owner))

    def bind(self, user: ChatUser, link: str) -> Session:
        """A campaign whose GM's link or code this person holds. One that belongs to another server stays there."""
        session, owner = self.campaigns.enter(key_in(link)), user.owner
        theirs = (session and session.campaign.owner) or ""
        if session is None or not session.viewer.gm or (theirs.startswith(SERVERS) and theirs != owner):
            raise Refusal("That opens no campaign here; give a GM's link, or a code from the bot's host.")
        return self._bind(user, session)

    def own_campaigns(self, user: ChatUser) -> dict[str, str]:
        """The names of the server's campaigns that this person runs, by id."""
        return {key: session.campaign.name for key, session in self._run_by(user).items()}

    def resume(self, user: ChatUser, name: str) -> Session:
        return self._bind(user, self._run_by(user)[find(name, self.own_campaigns(user), "campaign of yours called")])

    def unbind(self, user: ChatUser) -> Campaign:
        """Players keep their places for when the campaign is bound again."""
        session = _required(self._session(user))
        if not (session.viewer.gm or user.moderator):
            raise Forbidden("Only the GM, or someone who manages this channel, can unbind it.")
        self.forget(channel=user.channel)
        return session.campaign

    def forget(self, **gone: str) -> None:
        """Unbind a `channel`, or all those of a `server`."""
        with self._database.transaction(write=True) as connection:
            stored.unbind(connection, **gone)

    def claim(self, user: ChatUser, character: str, link: str | None = None) -> bool:
        """As `Joining.claim`. With the private `link` of the character's player, they sign in as that player first."""
        if link:
            view = self._holder_of(user, link).view()
            if view.find_character(character) not in view.viewer.characters:
                raise Refusal(f"That is not the private link of {quote(character)}'s player.", "link")
        session = self.sign_in(user, link) if link else self.bound(user)
        playing = session.joining.claim(character, user.name)
        self._remember(user, session)
        return playing

    def ask_to_watch(self, user: ChatUser) -> None:
        session = self.bound(user)
        session.joining.ask_to_watch(user.name)
        self._remember(user, session)

    def ask_to_return(self, user: ChatUser) -> bool:
        """Whether this made a new request. Only someone who is locked out, and has not asked yet, can."""
        session = _required(self._session(user))
        before = session.key
        session.joining.ask_to_return()
        return session.key != before

    def sign_in(self, user: ChatUser, link: str) -> Session:
        """Be the same person here as on the page, which their private link proves."""
        theirs = self._holder_of(user, link)
        if theirs.viewer.player != _required(self._session(user)).viewer.player:
            self._put_member(user, theirs.campaign, key_id(theirs.people.link(label=DEVICE)))
        return self.bound(user)

    def add(
        self, user: ChatUser, character: Character, request: str, *, opponent: bool = False, waived: bool = False
    ) -> Entry:
        """As `Session.add`."""
        session = self.bound(user)
        entry = session.add(character, request, opponent=opponent, waived=waived, player_name=user.name)
        self._remember(user, session)
        return entry

    def _session(self, user: ChatUser) -> Session | None:
        with self._database.transaction() as connection:
            if (bound := stored.binding(connection, channel=user.channel)) is None:
                return None
            member = stored.member(connection, bound.campaign, user.person)
            transaction = CampaignTransaction(connection, bound.campaign)
        key, roster = member.key if member else None, transaction.roster
        if key and key.player:
            viewer = (
                Viewer.of(roster.everyone[key.player], roster) if key.status == "active" else Viewer(role="outsider")
            )
            return Session(Gate(self._storage, transaction.campaign, viewer, key))
        newcomer = Newcomer(key.id if key else key_id(new_key()), DEVICE)
        return Session(Gate(self._storage, transaction.campaign, ANYONE, key, newcomer))

    def _holder_of(self, user: ChatUser, link: str) -> Session:
        campaign, theirs = _required(self._session(user)).campaign, self.campaigns.enter(key_in(link))
        if theirs is None or theirs.campaign.id != campaign.id or not theirs.viewer.player:
            raise Refusal("That is not a private link to this channel's campaign.", "link")
        return theirs

    def _run_by(self, user: ChatUser) -> dict[str, Session]:
        sessions = {}
        with self._database.transaction() as connection:
            for campaign in self.campaigns.all(user.owner):
                member = stored.member(connection, campaign.id, user.person)
                if member and member.key.status == "active" and member.key.player:
                    roster = CampaignTransaction(connection, campaign.id).roster
                    viewer = Viewer.of(roster.everyone[member.key.player], roster)
                    sessions[campaign.id] = Session(Gate(self._storage, campaign, viewer, member.key))
        return {key: session for key, session in sessions.items() if session.viewer.gm}

    def _bind(self, user: ChatUser, session: Session) -> Session:
        """The channel gets what happens from now on."""
        campaign = session.campaign
        with self._database.transaction(write=True) as connection:
            bound = stored.binding(connection, channel=user.channel)
            if bound is None:
                last = CampaignTransaction(connection, campaign.id).last_number
                new = stored.Binding(
                    campaign=campaign.id, server=str(user.server), channel=user.channel, last_posted=last
                )
                stored.bind(connection, new)
            elif bound.campaign != campaign.id:
                raise _taken(CampaignTransaction(connection, bound.campaign).campaign)
        if not _required(self._session(user)).viewer.gm:
            self._put_member(user, campaign, key_id(session.people.link(label=DEVICE)))
        self._storage.store.announce(campaign.id)
        return session

    def _remember(self, user: ChatUser, session: Session) -> None:
        if session._gate.newcomer and session.key:
            self._put_member(user, session.campaign, session.key.id)

    def _put_member(self, user: ChatUser, campaign: Campaign, key: str) -> None:
        """A chat user is one device, so the key that they had before is deleted."""
        with self._storage.store.writing(campaign.id) as transaction:
            connection = transaction.connection
            if (before := stored.member(connection, campaign.id, user.person)) and before.key.id != key:
                keys.delete(connection, id=before.key.id)
            stored.put_member(connection, campaign.id, user.person, key, transaction.last_number)


def _required(session: Session | None) -> Session:
    if session is None:
        raise Refusal("This needs a campaign, and this channel has none.", None, DoFirst("start-campaign"))
    return session


def _taken(campaign: Campaign) -> Refusal:
    return Refusal(f"This channel plays {campaign.name} already; use another channel, or unbind this one first.")
