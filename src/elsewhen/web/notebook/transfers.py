"""Files in and out: PDFs, and the notebook as an Obsidian vault."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Annotated

import msgspec
from starlette.datastructures import FormData
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from elsewhen.table import (
    PAGE_ENDINGS,
    PICTURE_ENDINGS,
    VAULT_BYTES,
    ImportReport,
    Refusal,
    VaultFile,
    capacity_of,
    quote,
)
from elsewhen.web.auth import Visit, arrive, at_table, site_of
from elsewhen.web.notebook.addresses import page_id
from elsewhen.web.render.templates import macro
from elsewhen.web.replies import attachment, download, while_wanted, worded
from elsewhen.web.server.site import Denied

LISTING_BYTES = 16 * 2**20
"""The list of a folder's files."""
PROGRESS_SECONDS = 0.2
CHUNK_BYTES = 2**16

_Listing = list[tuple[str, Annotated[int, msgspec.Meta(ge=0, le=VAULT_BYTES)]]]


async def _pdf(visit: Visit, prepare: Callable[[], tuple[str, Callable[[], bytes]]]) -> Response:
    """`prepare` reads the pages, and gives a name and the job that makes the PDF in another process."""
    visit.count("uploads and downloads")
    name, job = await visit.site.scheduler.run(prepare)
    return download(
        await while_wanted(visit.request, visit.site.worker_pool.run(job)), f"{name}.pdf", "application/pdf"
    )


async def handout(request: Request) -> Response:
    visit = await arrive(request)
    pages, page, paper = visit.session.pages, page_id(visit), visit.text("paper") or "a4"
    return await _pdf(visit, lambda: (pages.info(page).title, pages.handout_job(page, None, paper)))


async def book(request: Request) -> Response:
    """It has all that the viewer may read, or with `public`, only what everyone may."""
    visit = await arrive(request)
    pages, folder, paper = visit.session.pages, visit.text("folder") or None, visit.text("paper") or "a4"
    name, public = visit.session.campaign.name, visit.text("public")
    return await _pdf(visit, lambda: (name, (pages.for_everyone() if public else pages).book_job(folder, paper)))


@at_table()
def book_form(visit: Visit) -> Response:
    folders = dict.fromkeys(each.folder.partition("/")[0] for each in visit.session.pages.all() if each.folder)
    return visit.bare_page("notebook/book.html", folders=folders)


@at_table()
def export(visit: Visit) -> Response:
    visit.count("uploads and downloads")

    def chunks() -> Iterator[bytes]:
        with TemporaryFile() as file:
            visit.session.pages.export_vault(file)
            file.seek(0)
            yield b""
            yield from iter(partial(file.read, CHUNK_BYTES), b"")

    next(zipped := chunks())  # A refusal has to come before the reply begins.
    return StreamingResponse(
        zipped, headers=attachment(f"{visit.session.campaign.name}.zip"), media_type="application/zip"
    )


@at_table()
def vault_form(visit: Visit) -> Response:
    return visit.bare_page(
        "notebook/vault.html", endings=PAGE_ENDINGS + PICTURE_ENDINGS, most=capacity_of(visit.session.campaign).bytes
    )


async def import_vault(request: Request) -> Response:
    """The body is a zip. With `folder`, it is a line of JSON with each file's path and size, and then their bytes.

    The reply is a stream of events: how far it has come, and last the report or a refusal.
    """
    visit = await site_of(request).scheduler.run(lambda: Visit(request, FormData(), "seat"))
    visit.count("uploads and downloads")
    await visit.site.scheduler.run(partial(visit.session.require_gm, "import pages"))
    return StreamingResponse(_importing(visit, await _received(visit)), media_type="text/event-stream")


async def _received(visit: Visit) -> IO[bytes]:
    """The request's body, in a temporary file for the caller to close."""
    most = capacity_of(visit.session.campaign).bytes
    with ExitStack() as unless_whole:
        upload = unless_whole.enter_context(TemporaryFile())
        try:
            async for chunk in visit.request.stream():
                if upload.tell() + len(chunk) > most:
                    name = quote(visit.text("name") or "The vault")
                    raise Denied(f"{name} is over {most // 2**20} MB, the most that this notebook holds.", 413)
                upload.write(chunk)
        except ClientDisconnect:
            raise Denied("Only a part of that arrived; send it again.", 400) from None
        unless_whole.pop_all()
    return upload


async def _importing(visit: Visit, upload: IO[bytes]) -> AsyncIterator[bytes]:
    steps = [0, 1]

    def progress(done: int, total: int) -> None:
        steps[:] = done, total

    def work() -> ImportReport:
        with upload:
            upload.seek(0)
            source = _files_of_folder(upload) if visit.text("folder") else upload
            return visit.session.pages.import_vault(source, visit.text("name"), progress=progress)

    working = asyncio.ensure_future(asyncio.to_thread(work))
    while not (await asyncio.wait([working], timeout=PROGRESS_SECONDS))[0]:
        yield _event(done=steps[0], steps=steps[1])
    try:
        yield _event(report=str(macro("notebook/lists.html", "imported")(working.result(), visit.base)))
    except Refusal as refusal:
        yield _event(message=worded(refusal))


def _event(**news: object) -> bytes:
    return b"data: %s\n\n" % msgspec.json.encode(news)


def _files_of_folder(upload: IO[bytes]) -> list[VaultFile]:
    """A form with a part for each file would be held in memory, up to a megabyte for each."""
    try:
        listing = msgspec.json.decode(upload.readline(LISTING_BYTES), type=_Listing)
    except (msgspec.DecodeError, UnicodeError):
        raise Refusal("The list of the folder's files cannot be read; choose the folder again.") from None

    def part(start: int, size: int) -> IO[bytes]:
        upload.seek(start)
        return io.BytesIO(upload.read(size))

    files, start = [], upload.tell()
    for path, size in listing:
        files.append(VaultFile(path, size, partial(part, start, size)))
        start += size
    if start != upload.seek(0, io.SEEK_END):
        raise Refusal("The folder changed while it was being sent; choose it again.")
    return files


ROUTES = [
    Route("/notebook/pages/{page}/pdf", handout),
    Route("/notebook/book", book_form),
    Route("/notebook/book.pdf", book),
    Route("/notebook/vault", vault_form),
    Route("/notebook/vault", import_vault, methods=["POST"], max_body_size=VAULT_BYTES),
    Route("/notebook/vault.zip", export),
]
