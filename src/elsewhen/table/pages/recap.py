"""The story of an evening: drafted from the log, edited by the GM as a page, and read out when the next one begins."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from elsewhen.campaign.db.pages import PageTables
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import Page
from elsewhen.campaign.records import Entry
from elsewhen.notebook import tree
from elsewhen.notebook.escaping import escape
from elsewhen.notebook.plain import plain_text
from elsewhen.report import Line, Speech, Verdict
from elsewhen.table.access.secrecy import seen_entry, seen_prompt
from elsewhen.table.access.snapshot import Snapshot
from elsewhen.table.log.entries import gist
from elsewhen.table.log.recap import RECAP_REACH, last_time, scene_opened_by
from elsewhen.table.log.story import has_story, retold, with_narration
from elsewhen.table.pages.changes import NotebookChange
from elsewhen.table.pages.visible import VisiblePages
from elsewhen.table.viewer import ANYONE, Viewer

FOLDER = "Recaps"
MOST_LINES = 200
_STORY_ACTIONS = ("say", "speak", "reveal", "reveal-passage", "show-page", "end")


def subject_of(evening: int) -> str:
    return f"evening-{evening}"


def page_of(tables: PageTables, evening: int) -> Page | None:
    return next((page for page in tables.all(kinds=["recap"]) if page.subject == subject_of(evening)), None)


def latest_evening(transaction: CampaignTransaction) -> list[Entry]:
    entries = []
    for entry in islice(transaction.before(), RECAP_REACH):
        if entry.action == "begin" and not entry.undone:
            break
        entries.append(entry)
    return entries[::-1]


def story(entries: Iterable[Entry], viewer: Viewer) -> str:
    """Markdown with a heading for each scene, what was said and revealed, and the results that are starred or narrated.

    If nothing is starred, each scene's last result stands in.
    """
    standing = [each for each in entries if not each.undone and not each.reverses]
    known = with_narration(filter(None, (seen_entry(each, viewer) for each in standing)))
    starred = {each.id for each in standing if each.starred} & {each.id for each in known}
    blocks: list[str] = []
    last_result = None
    for seen in known:
        if seen.action == "reveal":
            last_result = None
        if seen.id in starred or seen.action in _STORY_ACTIONS or has_story(seen):
            blocks += _told(seen)
        elif not starred and any(isinstance(part, Verdict) for part in seen.parts):
            if last_result is not None:
                del blocks[last_result]
            last_result = len(blocks)
            blocks += _told(seen)
    return "\n\n".join(blocks[-MOST_LINES:])


def draft(transaction: CampaignTransaction, snapshot: Snapshot) -> str:
    """The latest evening as everyone knows it, and what the game says is still open."""
    play = snapshot.draft()
    play.game.evening_begins(play)
    said = (*play.chance.parts, *_still_waiting(transaction))
    threads = "\n".join(f"- {_one_line(part.text)}" for part in said if isinstance(part, Line) and part.to != "gm")
    blocks = (story(latest_evening(transaction), ANYONE), threads and f"## Still open\n\n{threads}")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _still_waiting(transaction: CampaignTransaction) -> Iterator[Line]:
    """The open calls and the unfinished rolls. Those that not everyone knows of are for the GM."""
    calls = transaction.state["calls"]
    making = (each for each in islice(transaction.before(), RECAP_REACH if calls else 0) if calls.keys() & each.made)
    for entry in reversed([*making]):
        seen = seen_entry(entry, ANYONE)
        yield Line(f"Not yet answered: {gist(seen or entry)}", to="table" if seen else "gm")
    for prompt in transaction.prompts.values():
        known = seen_prompt(prompt, ANYONE)
        yield Line(f"{prompt.name} has not finished: {prompt.heading or prompt.action}.", to="table" if known else "gm")


def read_out(change: NotebookChange) -> None:
    """Begin an evening with the last one's recap page, which is now shared, or else with a few lines from the log."""
    page = page_of(change.tables, change.transaction.state["evening"] - 1)
    words = page and plain_text(tree.read(change.tables.text(page), VisiblePages(change.transaction, ANYONE).as_player))
    if page and page.audience is not None:
        change.save(replace(page, audience=None))
    recap = (Line("Last time:"), Speech(words)) if words else last_time(change.transaction)
    change.entry = replace(change.entry, parts=(*change.entry.parts[:1], *recap, *change.entry.parts[1:]))
    change.say(*_still_waiting(change.transaction))


def _told(entry: Entry) -> Iterator[str]:
    speeches = [escape(part.text) for part in entry.parts if isinstance(part, Speech)]
    if scene := scene_opened_by(entry):
        yield "## " + _one_line(scene)
        yield from speeches
    elif entry.action in ("end", "reveal-passage") or (entry.action == "say" and not entry.who):
        yield from speeches
    elif entry.action in ("say", "speak"):
        yield f"**{_one_line(entry.name)}:** “{' '.join(speeches)}”"
    else:
        dice = f"{entry.thrown[0]}. " if entry.action == "roll" and entry.thrown else ""
        yield (f"**{_one_line(entry.name)}:** " if entry.who or dice else "") + _one_line(dice + retold(entry))


def _one_line(text: str) -> str:
    return escape(" ".join(text.split()))
