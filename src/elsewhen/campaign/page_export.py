"""The notebook's part of a campaign's export: every revision, and the texts and files that they point at."""

from collections.abc import Iterator

from msgspec.structs import replace

from elsewhen.campaign.changes import Stored
from elsewhen.campaign.db.pages import PageTables
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import UNCOUNTED, ExportedNotebook, Page, capacity_of, content_digest
from elsewhen.notebook.filtering import PAGE_CHARACTERS, storable
from elsewhen.refusal import quote


def exported(transaction: CampaignTransaction) -> ExportedNotebook:
    tables = PageTables(transaction.connection, transaction.campaign.id)
    revisions = tables.revisions()
    texts = {page.text for page in revisions} - {""}
    files = {digest for page in revisions for digest in page.digests} - texts
    return ExportedNotebook(
        revisions,
        texts={digest: tables.content(digest).decode() for digest in sorted(texts)},
        files={digest: tables.content(digest) for digest in sorted(files)},
    )


def restore(notebook: ExportedNotebook, transaction: CampaignTransaction) -> None:
    capacity, latest = capacity_of(transaction.campaign), {page.id: page for page in notebook.revisions}
    size = sum(map(len, notebook.texts.values())) + sum(map(len, notebook.files.values()))
    capacity.check(sum(not page.deleted and page.kind not in UNCOUNTED for page in latest.values()), size)
    tables = PageTables(transaction.connection, transaction.campaign.id)
    with tables.batching():
        # A text that was mended by hand in the export has another digest now.
        digests = {key: tables.keep(storable(text).encode()) for key, text in notebook.texts.items()}
        for content in notebook.files.values():
            tables.keep(content)
        for page in notebook.revisions:
            if page.text and digests[page.text] != page.text:
                page = replace(page, text=digests[page.text], original="")
            tables.record(page)
            latest[page.id] = page
        for page in latest.values():
            tables.publish(page)


def faults(notebook: ExportedNotebook, state: Stored) -> Iterator[str]:
    if any(content_digest(content) != digest for digest, content in notebook.files.items()):
        yield "one of its pictures or imported files is damaged"
    if any(len(text) > PAGE_CHARACTERS for text in notebook.texts.values()):
        yield f"one of its pages has over {PAGE_CHARACTERS:,} characters"
    latest: dict[str, Page] = {}
    stored = {*notebook.texts, *notebook.files}
    for page in notebook.revisions:
        if not stored.issuperset(page.digests) or (page.text and page.text not in notebook.texts):
            yield f"the content of {quote(page.title)} is missing"
        if not page.revision or page.previous != (latest[page.id].revision if page.id in latest else ""):
            yield f"a revision of {quote(page.title)} is missing"
        if (page.kind == "picture") != bool(page.picture):
            yield f"{quote(page.title)} is neither a page nor a picture"
        latest[page.id] = page
    scenes = {page.id for page in latest.values() if page.kind == "scene" and not page.deleted}
    for scene in scenes ^ state["scenes"].keys():
        yield f"the scene {quote(scene)} and its page do not match"
