"""All the campaigns in one database."""

import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from sqlalchemy import Connection, select

from elsewhen.campaign.db.backend import Access
from elsewhen.campaign.db.database import Database
from elsewhen.campaign.db.quota import require_room
from elsewhen.campaign.db.schema import campaigns, settings
from elsewhen.campaign.db.transaction import CampaignTransaction, campaign_of
from elsewhen.campaign.db.watch import Wake, Watch
from elsewhen.campaign.records import Campaign
from elsewhen.refusal import Refusal, fold, quote

_HEADINGS = select(*(campaigns.c[name] for name in Campaign.__struct_fields__))


class Store:
    def __init__(self, place: str | None = None) -> None:
        self.database = Database(place)
        self._watch = Watch(self.database)

    def campaigns(self, owner: str | None = None) -> list[Campaign]:
        """Those of one owner, or every one."""
        query = _HEADINGS if owner is None else _HEADINGS.where(campaigns.c.owner == owner)
        with self.database.transaction() as connection:
            rows = connection.execute(query).all()
        # Sorted here, since each database collates in its own way.
        return sorted(map(campaign_of, rows), key=lambda campaign: (fold(campaign.name), campaign.id))

    def campaign(self, key: str) -> Campaign | None:
        with self.database.transaction() as connection:
            row = connection.execute(_HEADINGS.where(campaigns.c.id == key)).first() if key.isprintable() else None
        return None if row is None else campaign_of(row)

    @contextmanager
    def creating(self, name: str, game: str, owner: str | None = None, id: str = "") -> Iterator[CampaignTransaction]:
        """An empty campaign to fill, which exists only if that goes well."""
        row = {"id": id or secrets.token_hex(8), "game": game, "owner": owner or "", "archived": False}
        with self.database.transaction(write=True) as connection:
            empty = {"revision": 0, "last_number": 0, "state": "{}", "prompts": "{}"}
            connection.execute(campaigns.insert(), row | empty | _free_name(connection, name, owner))
            yield (transaction := CampaignTransaction(connection, str(row["id"])))
            transaction.save()
            require_room(transaction)

    @contextmanager
    def reading(self, campaign: str) -> Iterator[CampaignTransaction]:
        """A campaign as it is at one moment, whatever is written meanwhile."""
        with self.database.transaction() as connection:
            yield CampaignTransaction(connection, campaign)

    def writing(self, campaign: str) -> AbstractContextManager[CampaignTransaction]:
        """Lock a campaign, and save what is done to it."""
        return self._revising(campaign, "write rows")

    def rename(self, campaign: Campaign, name: str) -> None:
        with self._revising(campaign.id, "write") as transaction:
            named = _free_name(transaction.connection, name, campaign.owner, campaign.id)
            transaction.connection.execute(campaigns.update().where(campaigns.c.id == campaign.id), named)

    def archive(self, campaign: Campaign, archived: bool) -> None:
        with self.writing(campaign.id) as transaction:
            transaction.connection.execute(
                campaigns.update().where(campaigns.c.id == campaign.id), {"archived": archived}
            )

    def setting(self, key: str) -> str | None:
        with self.database.transaction() as connection:
            value: str | None = connection.scalar(select(settings.c.value).where(settings.c.key == key))
        return value

    def set_setting(self, key: str, value: str | None) -> None:
        with self.database.transaction(write=True) as connection:
            connection.execute(settings.delete().where(settings.c.key == key))
            if value is not None:
                connection.execute(settings.insert(), {"key": key, "value": value})

    def announce(self, campaign: str) -> None:
        """Wake whoever watches, in any process, after something else about a campaign has been committed.

        It does not fail, since what it announces has happened.
        """
        with suppress(Refusal), self.writing(campaign):
            pass

    def watching(self, wake: Wake) -> AbstractContextManager[None]:
        """Call `wake`, from any thread, with a campaign that has changed, or with `None` when any may have."""
        return self._watch.watching(wake)

    def latest_revision(self, campaign: str) -> int | None:
        """The latest that the watchers have been woken for, or 0. It costs no reading, and is `None` if none watch."""
        return self._watch.latest(campaign)

    @contextmanager
    def _revising(self, campaign: str, access: Access) -> Iterator[CampaignTransaction]:
        with self.database.begin(access) as connection:
            yield (transaction := CampaignTransaction(connection, campaign, lock=True))
            transaction.save()
            if transaction.grew:
                require_room(transaction)
            self.database.backend.publish(connection, campaign, transaction.revision)
        self._watch.tell(campaign, transaction.revision)


def _free_name(connection: Connection, name: str, owner: str | None, keeper: str = "") -> dict[str, str]:
    same = (campaigns.c.folded_name == fold(name), campaigns.c.owner == (owner or ""), campaigns.c.id != keeper)
    if connection.scalar(select(campaigns.c.id).where(*same)):
        raise Refusal(f"There is a campaign called {quote(name)} already; give another name.", "name")
    return {"name": name, "folded_name": fold(name)}
