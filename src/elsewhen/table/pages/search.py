"""One search over pages, the log, sheets and rules. Results, their order and their excerpts come from visible text."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice

from elsewhen.campaign.db.search import LogIndex
from elsewhen.campaign.db.store import Store
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import Page
from elsewhen.campaign.records import Entry
from elsewhen.engine.game import Section, find_game, game_names
from elsewhen.notebook import front_matter
from elsewhen.notebook.indexing import searchable
from elsewhen.notebook.links import PageLink, name_key
from elsewhen.notebook.renaming import link_to
from elsewhen.notebook.words import excerpt, hits, terms_of, words_of
from elsewhen.refusal import Unavailable
from elsewhen.report import FollowUp, text
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.access.views import View
from elsewhen.table.log.entries import PAGE_EDITS
from elsewhen.table.pages.results import Completion, SearchResult
from elsewhen.table.pages.visible import VisiblePages, target_of
from elsewhen.table.rule_search import search_rules
from elsewhen.table.viewer import Viewer

MOST_PAGES = 50
MOST_RANKED = 100
MOST_OTHERS = 10
"""Of each of entries, sheets and sections of the rules."""
MOST_COMPLETIONS = 20
_BATCH = 2000
_QUIET = {*PAGE_EDITS, "note", "undo", "redo"}


def in_pages(visible: VisiblePages, terms: list[str]) -> list[SearchResult]:
    """Titles that match come first, then the pages that use the words most.

    The database's own ranking is not used, because it weighs a word by how common it is in hidden pages too.
    """
    rows, found = [], []
    for page_id, row in visible.matching(terms):
        if row is not None:
            rows.append(row)
        elif hits(
            terms, (seen := searchable((page := visible.get(page_id)).title, visible.read(target_of(page)))).words
        ):
            found.append((page, seen))
        if len(rows) + len(found) >= MOST_RANKED:
            break
    found += visible.tables.searched(rows)
    found.sort(key=lambda each: (not hits(terms, words_of(each[0].title)), -hits(terms, each[1].words), each[0].path))
    return [SearchResult("page", page.id, page.title, excerpt(seen.text, terms)) for page, seen in found[:MOST_PAGES]]


def with_tag(visible: VisiblePages, tag: str) -> Iterator[Page]:
    """The index finds the pages that have the tag's words, and only those are parsed."""
    wanted = name_key(tag.removeprefix("#"))
    terms = terms_of(wanted)
    candidates = [*visible.matching(terms)] if terms else []
    for page in (visible.get(page_id) for page_id, _ in candidates):
        source = visible.tables.text(page)
        may_have_it = f"#{wanted}" in name_key(source) or wanted in name_key(front_matter.split(source)[0])
        if may_have_it and any(f"{name_key(each)}/".startswith(f"{wanted}/") for each in visible.tags(page, source)):
            yield page


def index_log(store: Store, campaign: str) -> None:
    """Index the entries that came since the last search. A database that cannot be written is searched as it is."""
    with store.reading(campaign) as transaction:
        behind = transaction.last_number - LogIndex(transaction.connection, campaign).last_number()
    with suppress(Unavailable):
        for _ in range(0, behind, _BATCH):
            with store.database.transaction(write=True) as connection:
                index = LogIndex(connection, campaign)
                entries = islice(CampaignTransaction(connection, campaign).after(index.last_number()), _BATCH)
                index.add((entry.number, words_of(f"{entry.name} {_said(entry)}")) for entry in entries)


def in_log(transaction: CampaignTransaction, viewer: Viewer, terms: list[str]) -> list[SearchResult]:
    entries = map(transaction.entry, LogIndex(transaction.connection, transaction.campaign.id).numbers(terms))
    # An entry that only notes a change to a page would repeat that page in the results.
    seen = (seen_entry(entry, viewer) for entry in entries if entry and not entry.undone and entry.action not in _QUIET)
    return _matching((SearchResult("entry", each.id, each.name, _said(each)) for each in seen if each), terms)


def in_game(view: View, terms: list[str]) -> list[SearchResult]:
    """Sheets and rules are few and are not in the database, so they are searched word by word."""
    sheets = (
        SearchResult("sheet", sheet["id"], sheet["name"], ", ".join(_strings(sheet | {"id": 0})))
        for sheet in view.sheets()
    )
    rules = [
        SearchResult("rule", rule.id, rule.title, excerpt(f"{rule.text} {rule.reading}", words))
        for rule, words in search_rules(_rules(view.campaign.game), " ".join(terms))[:MOST_OTHERS]
    ]
    return _matching(sheets, terms) + rules


@cache
def _rules(game: str) -> list[Section]:
    return find_game(game).reference() if game in game_names() else []


def completions(visible: VisiblePages, typed: str) -> list[Completion]:
    """Pages, pictures and characters whose names hold what was typed, those that begin with it first."""
    wanted, pages = words_of(typed).split(), visible.all()
    namesakes: dict[str, int] = {}
    for page in pages:
        namesakes[name_key(page.title)] = namesakes.get(name_key(page.title), 0) + 1
    names = [(page.path if namesakes[name_key(page.title)] > 1 else page.title, str(page.kind)) for page in pages]
    names += [(name, "character") for name in visible.characters.values() if name_key(name) not in namesakes]
    fitting = [(name, kind) for name, kind in names if not wanted or hits(wanted, words_of(name))]
    fitting.sort(key=lambda each: (not name_key(each[0]).startswith(name_key(typed)), name_key(each[0])))
    return [
        Completion(name, kind, "!" * PageLink(name).is_picture + link_to(name))
        for name, kind in fitting[:MOST_COMPLETIONS]
    ]


def _matching(whole: Iterable[SearchResult], terms: list[str]) -> list[SearchResult]:
    """Of results that hold their whole text, the first few that match, with that text cut to an excerpt."""
    found = (each for each in whole if hits(terms, words_of(f"{each.title} {each.excerpt}")))
    return [
        SearchResult(each.kind, each.id, each.title, excerpt(each.excerpt, terms))
        for each in islice(found, MOST_OTHERS)
    ]


def _said(entry: Entry) -> str:
    return f"{entry.heading}\n{text(part for part in entry.parts if not isinstance(part, FollowUp))}".strip()


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str) and value:
        yield value
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from (
                [f"{key} {each}"] if isinstance(key, str) and type(each) is int and key != "id" else _strings(each)
            )
