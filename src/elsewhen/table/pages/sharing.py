"""Sharing a page, showing it, and revealing a passage. The log entry goes to those who gain something by it."""

from collections.abc import Collection

from msgspec.structs import replace

from elsewhen.campaign.changes import plain
from elsewhen.campaign.pages import Page
from elsewhen.campaign.records import GM
from elsewhen.engine.state import Bookmark
from elsewhen.notebook import tree
from elsewhen.notebook.filtering import Reader, passage_text, passages_of, with_revealed
from elsewhen.notebook.plain import plain_text
from elsewhen.refusal import Forbidden, Refusal, quote
from elsewhen.report import Speech
from elsewhen.table.pages.choices import choices_in
from elsewhen.table.pages.editing import PageEditor
from elsewhen.table.pages.timelines import learners

LONGEST_QUOTATION = 2000

Players = Collection[str] | None
"""The ids of some players, or None for everyone."""


def share_page(edit: PageEditor, page_id: str, to: Players) -> None:
    page = edit.own(page_id)
    _check_known(edit.visible.audiences, to, page)
    audience = None if to is None else tuple(sorted(set(to) - {page.owner}))
    if audience == page.audience:
        return
    edit.change.save(replace(page, audience=audience))
    added = _added(page.audience, audience)
    if added == ():
        edit.change.say(f"Stopped sharing {page.title} with {'some' if audience else 'all'} players.")
    else:
        edit.change.tell(added and [each for each in added if each in edit.visible.readers], page)
        edit.change.say(f"Shared {page.title}.")


def show_page(edit: PageEditor, page_id: str, to: Players) -> None:
    if not edit.viewer.gm:
        raise Forbidden("Only the GM can show something on other screens; share the page instead.")
    page = edit.visible.get(page_id)
    _check_known(edit.visible.readers, to, page)
    if to is not None and not to:
        raise Refusal("Choose whom to show it to.", "to")
    if (audience := _joined(page.audience, to)) != page.audience:
        edit.change.save(replace(edit.own(page_id), audience=audience))
    edit.change.tell(to, page)
    edit.change.say(f"Showed {page.title}.")
    _open_gamebook(edit, page)


def _open_gamebook(edit: PageEditor, page: Page) -> None:
    """Showing a page with choices to a party of one lets that player go on from it alone."""
    transaction = edit.change.transaction
    party = [member for member in transaction.state["characters"].values() if not member["opponent"]]
    if len(party) == 1 and page.owner == GM and not page.picture and choices_in(edit.tables.text(page)):
        transaction.state = transaction.state | {"bookmark": plain(Bookmark(page=page.id))}


def reveal_passage(edit: PageEditor, page_id: str, number: int, to: Players, base: str | None) -> None:
    page = edit.own(page_id)
    _check_known(edit.visible.readers, to, page)
    edit.check_base(page, base)
    text = edit.tables.text(page)
    passage = next((each for each in passages_of(text) if each.number == number), None)
    was = passage.revealed if passage else False
    before = None if was is True else was or ()
    after = _joined(before, to) if to is None or to else ()
    revealed = with_revealed(text, number, True if after is None else after)
    if after == before:
        return
    edit.change.save(edit.change.with_text(page, revealed))
    if after == ():
        edit.change.say(f"Hid a passage of {page.title} again.")
        return
    told = _added(before, after)
    if passage and passage.kind == "timeline":
        told = _learners_among(edit, told, passage.title)
    can_open = _joined(page.audience, told) == page.audience
    edit.change.tell(told, page if can_open else None)
    words = plain_text(tree.read(passage_text(text, number), Reader()))
    words = words if len(words) <= LONGEST_QUOTATION else words[:LONGEST_QUOTATION] + "…"
    edit.change.say(f"Revealed in {page.title}:" if can_open else "Revealed:", Speech(words))


def _learners_among(edit: PageEditor, players: Players, timeline: str) -> tuple[str, ...] | None:
    """Only they are told of a timeline's passage. The others read it already, or must not know of that timeline."""
    learning = learners(edit.change.transaction, timeline)
    told = tuple(player for player in learning if learning[player] and (players is None or player in players))
    if not told:
        raise Refusal(
            f"None of them is in {quote(timeline)} without having learnt it, so revealing this would change nothing.",
            "to",
        )
    return None if players is None and all(learning.values()) else told


def _check_known(known: Collection[str], to: Players, page: Page) -> None:
    for player in set(to or ()) - {*known, *(page.audience or ())}:
        raise Refusal(f"There is no player {quote(player)}.", "to")


def _joined(some: Players, more: Players) -> tuple[str, ...] | None:
    return None if some is None or more is None else tuple(sorted({*some, *more}))


def _added(before: Players, after: Players) -> tuple[str, ...] | None:
    if before is None:
        return ()
    return None if after is None else tuple(sorted(set(after) - set(before)))
