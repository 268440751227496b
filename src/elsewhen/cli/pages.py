"""The notebook: pages, pictures, vaults and PDFs."""

import sys
from pathlib import Path
from tempfile import TemporaryFile

import click

from elsewhen.cli import options
from elsewhen.cli.options import examples
from elsewhen.cli.output import print_json, say
from elsewhen.table import PAGE_BYTES, Entry, Refusal, Session, decode_page, fold

_to = click.option("--to", multiple=True, metavar="CHARACTER", help="That character's player only; repeatable.")
_paper = click.option("--paper", default="a4", metavar="a4|letter", help="The size of the paper.")


@click.group(epilog=examples("pages list", "pages import canals.zip"))
def pages() -> None:
    """Read, write, share, import and print the notebook's pages."""


def _done(sentence: str, as_json: bool, **facts: object) -> None:
    print_json({**facts, "text": sentence}) if as_json else say(sentence)


def _players(session: Session, characters: tuple[str, ...]) -> set[str]:
    return {session.seen_as(name).viewer.player for name in characters}


def _changed(entry: Entry | None, as_json: bool) -> None:
    _done("\n".join(map(str, entry.parts)) if entry else "It is so already.", as_json, entry=entry and entry.id)


@pages.command("list", epilog=examples("pages list --as Wren"))
@options.campaign
@options.viewer
@options.after
@options.as_json
def list_(campaign: str | None, viewer: str | None, after: str | None, as_json: bool) -> None:
    """List the pages."""
    listed = options.session(campaign, viewer, after).pages.all()
    if as_json:
        print_json({"pages": [{"id": p.id, "title": p.title, "folder": p.folder, "kind": p.kind} for p in listed]})
    else:
        say("\n".join(page.path for page in listed) or "There are no pages yet.")


@pages.command(epilog=examples("pages show People/Agnes --as Wren"))
@click.argument("title")
@options.campaign
@options.viewer
@options.after
@options.as_json
def show(title: str, campaign: str | None, viewer: str | None, after: str | None, as_json: bool) -> None:
    """Print a page's Markdown, and what links to it."""
    notebook = options.session(campaign, viewer, after).pages
    page = notebook.read(notebook.find(title).id)
    backlinks = [each.title for each in page.backlinks]
    if as_json:
        links = {"links": page.links, "missing": page.missing, "backlinks": backlinks}
        about = {"title": page.info.title, "folder": page.info.folder}
        print_json({**about, "text": page.text, **links, "problems": page.problems})
        return
    say(page.info.path, bold=True)
    say(page.text.rstrip())
    for label, titles in (("Missing", page.missing), ("Linked from", backlinks), ("Note", page.problems)):
        if titles:
            say(f"{label}: {', '.join(titles)}", dim=True)


@pages.command(epilog=examples("pages search ferry --everywhere"))
@click.argument("words", nargs=-1, required=True)
@click.option("--everywhere", is_flag=True, help="Search the log, the sheets and the rules too.")
@options.campaign
@options.viewer
@options.after
@options.as_json
def search(
    words: tuple[str, ...], everywhere: bool, campaign: str | None, viewer: str | None, after: str | None, as_json: bool
) -> None:
    """Find the pages that hold all of some words, whatever their case and accents."""
    found = options.session(campaign, viewer, after).pages.search(" ".join(words), only_pages=not everywhere)
    if as_json:
        print_json({"found": [{"title": each.title, "excerpt": each.excerpt, "kind": each.kind} for each in found]})
        return
    for each in found:
        say(each.title + ("" if each.kind == "page" else f" ({each.kind})"), bold=True)
        say(f"  {each.excerpt}")
    if not found:
        say("Nothing was found.")


@pages.command(epilog=examples("pages write People/Agnes --file agnes.md"))
@click.argument("title")
@click.option("--file", required=True, type=options.FILE, help="The page's Markdown.")
@options.campaign
@options.as_json
def write(title: str, file: Path, campaign: str | None, as_json: bool) -> None:
    """Write a page, or replace its text. A new page is the GM's alone."""
    content = options.read_file(file, PAGE_BYTES)
    try:
        text, notes = decode_page(content)
    except Refusal as refusal:
        raise Refusal(f"{file.name}: {refusal}") from None
    notebook = options.session(campaign).pages
    page = notebook.lookup(title)
    if page and page.editable and fold(title) in (fold(page.title), fold(page.path)):
        page = notebook.write(page.id, text, base=None)
    else:
        page = notebook.create(title, text)
    notes = [*notes, *notebook.read(page.id).problems]
    _done("\n".join([*notes, f"Wrote {page.path}."]), as_json, id=page.id, title=page.title, folder=page.folder)


@pages.command(epilog=examples("pages share Agnes", "pages share Agnes --to Wren"))
@click.argument("title")
@_to
@click.option("--timeline", multiple=True, metavar="NAME", help="Whoever knows that timeline or variant; repeatable.")
@click.option("--stop", is_flag=True, help="Make it the GM's alone again.")
@options.campaign
@options.as_json
def share(
    title: str, to: tuple[str, ...], timeline: tuple[str, ...], stop: bool, campaign: str | None, as_json: bool
) -> None:
    """Let everyone, or only some players, read a page. Its secrets stay hidden."""
    if stop and (to or timeline):
        raise click.UsageError("Give --stop without --to or --timeline.")
    session = options.session(campaign)
    page = session.pages.find(title)
    added = {*_players(session, to), *map(session.pages.timeline_audience, timeline)}
    chosen = {*(page.audience or ()), *added} if added else None
    _changed(session.pages.share(page.id, () if stop else chosen), as_json)


@pages.command(epilog=examples("pages timelines"))
@options.campaign
@options.as_json
def timelines(campaign: str | None, as_json: bool) -> None:
    """List the timelines, who knows each, and the pages that depend on it."""
    listed = options.session(campaign).pages.timelines()
    if as_json:
        keys = ("name", "standing", "known_by", "unlearnt_by")
        rows = [{key: getattr(t, key) for key in keys} | {"pages": [page.path for page in t.pages]} for t in listed]
        print_json({"timelines": rows})
        return
    for each in listed:
        say(f"{each.name} ({each.standing or 'no such timeline'})", bold=True)
        paths = [page.path for page in each.pages]
        for label, names in (("Known by", each.known_by), ("Not learnt by", each.unlearnt_by), ("Pages", paths)):
            if names:
                say(f"  {label}: {', '.join(names)}")
    if not listed:
        say("This campaign has no timelines.")


@pages.command(epilog=examples("pages reveal Agnes 2 --to Wren"))
@click.argument("title")
@click.argument("passage", type=click.IntRange(1))
@_to
@options.campaign
@options.as_json
def reveal(title: str, passage: int, to: tuple[str, ...], campaign: str | None, as_json: bool) -> None:
    """Reveal one of a page's secret passages, counting from 1."""
    session = options.session(campaign)
    page, chosen = session.pages.find(title), _players(session, to) or None
    _changed(session.pages.reveal(page.id, passage - 1, chosen, base=page.revision), as_json)


@pages.command(epilog=examples('pages rename Agnes "People/Agnes Crake"'))
@click.argument("title")
@click.argument("new_title")
@options.campaign
@options.as_json
def rename(title: str, new_title: str, campaign: str | None, as_json: bool) -> None:
    """Rename or move a page, and keep the links to it."""
    notebook = options.session(campaign).pages
    page = notebook.rename(notebook.find(title).id, new_title, folder="" if "/" in new_title else None)
    _done(f"It is now {page.path}.", as_json, id=page.id, title=page.title, folder=page.folder)


@pages.command(epilog=examples("pages delete Agnes"))
@click.argument("title")
@options.campaign
@options.as_json
def delete(title: str, campaign: str | None, as_json: bool) -> None:
    """Delete a page or a picture. This can be undone."""
    notebook = options.session(campaign).pages
    _changed(notebook.delete(notebook.find(title).id), as_json)


@pages.command("import", epilog=examples("pages import ~/Vaults/Canals", "pages import canals.zip"))
@click.argument("vault", metavar="FOLDER|ZIP", type=options.FILE)
@options.campaign
@options.as_json
def import_(vault: Path, campaign: str | None, as_json: bool) -> None:
    """Import an Obsidian vault. Importing it again updates the pages. This can be undone."""
    notebook = options.session(campaign).pages
    with click.progressbar(length=100, label="Importing", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        report = notebook.import_vault(vault, progress=lambda done, steps: bar.update(100 * done // steps - bar.pos))
    lines = [*(f"Left out {path}: {why}" for path, why in report.left_out), *(": ".join(note) for note in report.notes)]
    counts = {"added": report.added, "updated": report.updated, "unchanged": report.unchanged}
    left_out = [{"file": path, "reason": why} for path, why in report.left_out]
    _done("\n".join([*lines, str(report)]), as_json, **counts, left_out=left_out)


@pages.command(epilog=examples("pages export ~/Vaults/Canals"))
@click.argument("folder", type=options.FILE)
@options.campaign
@options.as_json
def export(folder: Path, campaign: str | None, as_json: bool) -> None:
    """Write the notebook, secrets included, as an Obsidian vault: a folder, or a zip if the name ends so."""
    notebook = options.session(campaign).pages
    if folder.suffix.lower() == ".zip":
        with TemporaryFile() as file:
            count = notebook.export_vault(file)
            file.seek(0)
            options.write_file(folder, file.read(), force=True)
    else:
        count = notebook.export_vault(folder)
    _done(f"Wrote {count:,} file{'s' * (count != 1)} to {folder}.", as_json, files=count)


@pages.command(epilog=examples("pages recap --star 12 --star 19"))
@click.option("--star", multiple=True, metavar="ENTRY", help="Star a log entry, and draft again; repeatable.")
@click.option("--afresh", is_flag=True, help="Draft it again, in place of what is there.")
@options.campaign
@options.as_json
def recap(star: tuple[str, ...], afresh: bool, campaign: str | None, as_json: bool) -> None:
    """Draft the latest evening's recap as a page. It is read out when the next evening begins."""
    notebook = options.session(campaign).pages
    for entry in star:
        notebook.star(entry)
    page = notebook.read(notebook.recap(afresh=afresh or bool(star)).id)
    if not as_json:
        say(page.info.path, bold=True)
    _done(page.text, as_json, title=page.info.title, folder=page.info.folder)


@pages.command(epilog=examples('pages handout "The wire" wire.pdf --style telegram'))
@click.argument("title")
@click.argument("file", type=options.FILE)
@click.option("--style", metavar="letter|telegram|newspaper|dossier", help="How it looks.")
@_paper
@options.campaign
@options.force
@options.as_json
def handout(
    title: str, file: Path, style: str | None, paper: str, campaign: str | None, force: bool, as_json: bool
) -> None:
    """Print a page as a PDF, without its secrets."""
    notebook = options.session(campaign).pages
    content = notebook.handout(notebook.find(title).id, style, paper)
    options.write_file(file, content, force=force, ask=options.may_ask(as_json))
    _done(f"Wrote {file}.", as_json, file=str(file))


@pages.command(epilog=examples("pages book chronicle.pdf", "pages book mine.pdf --secrets"))
@click.argument("file", type=options.FILE)
@click.option("--secrets", is_flag=True, help="Print the GM's copy, and not only what everyone knows.")
@click.option("--folder", metavar="FOLDER", help="Print only this folder.")
@_paper
@options.campaign
@options.force
@options.as_json
def book(
    file: Path, secrets: bool, folder: str | None, paper: str, campaign: str | None, force: bool, as_json: bool
) -> None:
    """Print the campaign as a PDF book: its evenings, and then its pages."""
    notebook = options.session(campaign).pages
    content = (notebook if secrets else notebook.for_everyone()).book(folder, paper)
    options.write_file(file, content, force=force, ask=options.may_ask(as_json))
    _done(f"Wrote {file}.", as_json, file=str(file))
