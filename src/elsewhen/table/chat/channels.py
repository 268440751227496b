"""A chat channel as a table: which campaign it may be bound to, and who sits where."""

from msgspec import Struct

from elsewhen.campaign.db import channels as stored
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Campaign, Entry
from elsewhen.engine.game import find_game
from elsewhen.engine.state import Character
from elsewhen.refusal import Refusal, find, quote
from elsewhen.table.access.keys import Seats, key_in, new_key, pass_id, viewer_of
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.demo import start_demo
from elsewhen.table.table import Table
from elsewhen.table.turns.request import THE_GM, Viewer

MOST_PER_SERVER = 100
SERVERS = "discord:"
"""How the owner of a campaign begins when it is a Discord server."""


class Place(Struct, frozen=True, kw_only=True):
    """A person in a channel, by Discord's ids. Direct messages have no server."""

    server: str | None
    channel: str
    person: str
    moderator: bool = False

    @property
    def owner(self) -> str:
        if self.server is None:
            raise Refusal("A campaign needs a channel in a server; here you can roll and ask for odds.")
        return SERVERS + self.server


class Channels:
    def __init__(self, campaigns: Campaigns) -> None:
        self.campaigns, self.seats, self._database = campaigns, Seats(campaigns), campaigns.store.database

    def table(self, place: Place) -> Table | None:
        """The channel's campaign, for this person's seat. With none, they watch."""
        with self._database.transaction() as connection:
            if (bound := stored.binding(connection, channel=place.channel)) is None:
                return None
            sitter = stored.sitter(connection, bound.campaign, place.person)
            campaign = CampaignTransaction(connection, bound.campaign).campaign
        return Table(self.campaigns, campaign, viewer_of(sitter.held) if sitter else Viewer())

    def bound(self, place: Place) -> Table:
        if (table := self.table(place)) is None:
            raise Refusal("This needs a campaign, and this channel has none; a GM can begin with /campaign start.")
        return table

    def start(self, place: Place, name: str, game: str, *, demo: bool = False) -> Table:
        """A new campaign that belongs to the server, with this person as its GM."""
        if len(self.campaigns.all(place.owner)) >= MOST_PER_SERVER:
            raise Refusal(f"This server has {MOST_PER_SERVER} campaigns, which is the most; resume one of them.")
        if taken := self.table(place):
            raise _taken(taken.campaign)
        if demo:
            return self._bind(place, start_demo(self.campaigns, find_game(game), name, place.owner))
        return self._bind(place, self.campaigns.create(name, game, owner=place.owner))

    def bind(self, place: Place, link: str) -> Table:
        """A campaign whose GM's link or code this person holds. One that belongs to another server stays there."""
        held, owner = self.seats.holding(key_in(link)), place.owner
        table = self.campaigns.table(held.campaign) if held and held.campaign and held.role == "gm" else None
        if table is None or ((table.campaign.owner or "").startswith(SERVERS) and table.campaign.owner != owner):
            raise Refusal("That opens no campaign here; give a GM's link, or a code from elsewhen discord code.")
        return self._bind(place, table)

    def own_campaigns(self, place: Place) -> dict[str, str]:
        """The names of the server's campaigns that this person runs, by id."""
        campaigns = self.campaigns.all(place.owner)
        with self._database.transaction() as connection:
            sitters = [stored.sitter(connection, campaign.id, place.person) for campaign in campaigns]
        return {
            c.id: c.name for c, sitter in zip(campaigns, sitters, strict=True) if sitter and sitter.held.role == "gm"
        }

    def resume(self, place: Place, name: str) -> Table:
        return self._bind(
            place, self.campaigns.table(find(name, self.own_campaigns(place), "campaign of yours called"))
        )

    def unbind(self, place: Place) -> Campaign:
        """Seats are kept for when the campaign is bound again."""
        table = self.bound(place)
        if not (table.viewer.gm or place.moderator):
            raise Refusal("Only the GM, or someone who manages this channel, can unbind it.")
        self.forget(channel=place.channel)
        return table.campaign

    def forget(self, **gone: str) -> None:
        """Unbind a `channel`, or all those of a `server`."""
        with self._database.transaction(write=True) as connection:
            stored.unbind(connection, **gone)

    def unclaimed(self, table: Table) -> dict[str, str]:
        played = {viewer_of(held).character for held in self.seats.roster(table.campaign.id)}
        return {who: sheet.name for who, sheet in table.view().play.party.items() if who not in played}

    def claim(self, place: Place, character: str, link: str | None = None) -> str:
        """Play one of the party, whose name is returned. Someone who plays them on the page proves it by `link`."""
        table = self.bound(place)
        if table.viewer.gm:
            raise Refusal("The GM acts for anyone with --who, and needs no character.")
        campaign, wanted = table.campaign.id, table.player_of(character)
        who = str(wanted.character)
        if wanted != table.viewer:
            held = self.seats.holding(key_in(link)) if link else None
            if link and not (held and held.campaign == campaign and viewer_of(held) == wanted):
                raise Refusal(f"That is not the private link of {quote(character)}'s player.")
            seat = pass_id(self.seats.key(campaign, wanted)) if link else self.seats.claim(campaign, who, new_key()).id
            self._sit(campaign, place, seat)
            if table.viewer.character:
                self.seats.free(campaign, table.viewer.character)
        return str(table.view().play[who].name)

    def join(self, place: Place, character: Character, request: str, **where: object) -> Entry:
        """Bring a character in. A player then plays them; the GM's are left for others to claim."""
        table = self.bound(place)
        if (played := table.viewer.character) in (party := table.view().play.party):
            raise Refusal(f"You play {party[str(played)].name} already; give them up first with /character release.")
        entry = table.add(character, request, **where)
        if not table.viewer.gm:
            self.claim(place, entry.made[0])
        return entry

    def release(self, place: Place, character: str | None = None) -> str:
        """Free a seat on every device: one's own, or for the GM, anyone's. The character's name is returned."""
        table = self.bound(place)
        if not (name := character or table.viewer.character):
            raise Refusal("You play nobody here; a GM says whose seat with --character.")
        who = str(table.player_of(name).character)
        if not table.viewer.speaks_for(who):
            raise Refusal("Only the GM can free someone else's seat.")
        self.seats.free(table.campaign.id, who)
        return str(table.view().play[who].name)

    def _bind(self, place: Place, table: Table) -> Table:
        """The channel gets what happens from now on."""
        campaign = table.campaign.id
        with self._database.transaction(write=True) as connection:
            bound, last = (
                stored.binding(connection, channel=place.channel),
                CampaignTransaction(connection, campaign).last_number,
            )
            if bound is None:
                new = stored.Binding(
                    campaign=campaign, server=str(place.server), channel=place.channel, last_posted=last
                )
                stored.bind(connection, new)
            elif bound.campaign != campaign:
                raise _taken(CampaignTransaction(connection, bound.campaign).campaign)
        if not self.bound(place).viewer.gm:
            self._sit(campaign, place, pass_id(self.seats.key(campaign, THE_GM)))
        self.campaigns.store.announce(campaign)
        return table

    def _sit(self, campaign: str, place: Place, held: str) -> None:
        with self._database.transaction(write=True) as connection:
            stored.sit(connection, campaign, place.person, held, CampaignTransaction(connection, campaign).last_number)


def _taken(campaign: Campaign) -> Refusal:
    return Refusal(f"This channel plays {campaign.name} already; use another channel, or /campaign unbind first.")
