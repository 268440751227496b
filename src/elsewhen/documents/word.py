"""The text of a Word document."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn

from elsewhen.refusal import Refusal

MOST_UNPACKED = 50_000_000
SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
UNSAID = (qn("w:pPr"), qn("w:del"), qn("w:moveFrom"))


def to_text(source: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            if (size := sum(member.file_size for member in archive.infolist())) > MOST_UNPACKED:
                raise Refusal(f"It unpacks to {size / 1e6:.1f} MB, and a sheet may unpack to 50 MB at most.")
        body = docx.Document(io.BytesIO(source)).element.body
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        ValueError,
        SyntaxError,
        RuntimeError,
        AttributeError,
    ):
        raise Refusal("It is no Word document, or a damaged one; save the sheet as .docx, .rtf or .txt.") from None
    return "\n".join(_blocks(body))


def _blocks(parent: Any) -> Iterator[str]:
    """Paragraphs and table rows. This walks the XML, since python-docx skips tracked insertions and form fields."""
    for child in parent:
        if child.tag == qn("w:p"):
            yield _bullet(child) + "".join(_runs(child))
        elif child.tag == qn("w:tr"):
            cells = child.iterchildren(qn("w:tc"), qn("w:sdt"))
            yield "\t".join("\n".join(_blocks(cell)).strip().replace("\n", "\v") for cell in cells)
        else:
            yield from _blocks(child)


def _runs(parent: Any) -> Iterator[str]:
    for child in parent:
        if child.tag == qn("w:t"):
            yield child.text or ""
        elif child.tag in SIGNS:
            yield SIGNS[child.tag]
        elif child.tag == qn("w:txbxContent"):
            yield "\n".join(["", *_blocks(child), ""])
        elif child.tag not in UNSAID and not str(child.tag).endswith("}Fallback") and not _is_struck(child):
            yield from _runs(child)


def _is_struck(run: Any) -> bool:
    marks = (run.find(f"{qn('w:rPr')}/{qn(mark)}") for mark in ("w:strike", "w:dstrike"))
    return any(mark is not None and mark.get(qn("w:val")) not in ("0", "false", "off") for mark in marks)


def _bullet(paragraph: Any) -> str:
    """Only a list's inner levels get one, to show that they belong to the item above."""
    level = paragraph.find("/".join(map(qn, ("w:pPr", "w:numPr", "w:ilvl"))))
    return "" if level is None or level.get(qn("w:val")) == "0" else "    - "
