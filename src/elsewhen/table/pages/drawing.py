"""Drawing a line from a random table on a page."""

from msgspec.structs import replace

from elsewhen.chance.live import Live, Script
from elsewhen.notation import parse
from elsewhen.notebook import random_tables
from elsewhen.refusal import Forbidden, Refusal
from elsewhen.table.pages.editing import PageEditor
from elsewhen.table.pages.visible import VisiblePages, target_of
from elsewhen.table.viewer import ANYONE

LONGEST_LINE = 10_000


def draw_line(edit: PageEditor, page: str, table: str, secret: bool | None, script: Script) -> None:
    if script.seed is not None and not edit.viewer.gm:
        raise Forbidden("Only the GM can give a seed.")
    chance = Live(script)
    line = random_tables.draw(
        table,
        target_of(edit.visible.get(page)),
        edit.visible,
        pick=lambda lines: chance.roll(lines, "Line") - 1,
        roll=lambda expression: parse(expression).roll(chance).total,
    )
    chance.finish()
    if not (secret or (secret is None and not _is_public(edit.visible, page, table))):
        edit.change.tell(None)
    heading = table.strip("[]").rpartition("#")[2][:200]
    edit.change.entry = replace(edit.change.entry, heading=heading, typed=chance.typed, seeded=script.seed is not None)
    edit.change.say(*chance.parts, line[:LONGEST_LINE])


def _is_public(visible: VisiblePages, page: str, table: str) -> bool:
    everyone = VisiblePages(visible.transaction, ANYONE)
    try:
        random_tables.find_table(table, target_of(everyone.get(page)), everyone)
    except Refusal:
        return False
    return True
