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
SKIPPED = (qn("w:pPr"), qn("w:del"), qn("w:moveFrom"))
UNSEEN = ("w:strike", "w:dstrike", "w:vanish")
OFF = ("0", "false", "off")
MOST_STYLES = 10
"""How far a style's bases are followed. A damaged file can have them go round in a circle."""


def to_text(source: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            if (size := sum(member.file_size for member in archive.infolist())) > MOST_UNPACKED:
                raise Refusal(f"It unpacks to {size / 1e6:.1f} MB, and a sheet may unpack to 50 MB at most.")
        document = docx.Document(io.BytesIO(source))
        body, styles = document.element.body, document.styles.element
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
    return "\n".join(_WordText(styles).blocks([] if body is None else body))


class _WordText:
    """Walks the XML itself, since python-docx skips tracked insertions, text boxes and content controls."""

    def __init__(self, styles: Any) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in styles}

    def blocks(self, parent: Any) -> Iterator[str]:
        """Paragraphs and table rows. A text box comes before the paragraph that it is anchored in."""
        line: list[str] = []
        for child in filter(_is_content, parent):
            if child.tag == qn("w:p"):
                boxes: list[str] = []
                line += [_bullet(child), *self._runs(child, _value(child, "w:pPr", "w:pStyle"), boxes)]
                yield from boxes
                if _find(child, "w:pPr", "w:rPr", "w:del") is None:  # deleting its end joins it to the next
                    yield "".join(line)
                    line.clear()
            elif child.tag == qn("w:tr"):
                cells = child.iterchildren(qn("w:tc"), qn("w:sdt"))
                yield "\t".join("\v".join(self.blocks([cell])).strip().replace("\n", "\v") for cell in cells)
            else:
                yield from self.blocks(child)
        yield from filter(None, ["".join(line)])

    def _runs(self, parent: Any, style: str | None, boxes: list[str]) -> Iterator[str]:
        for child in filter(_is_content, parent):
            if child.tag == qn("w:t"):
                yield child.text or ""
            elif child.tag in SIGNS:
                yield SIGNS[child.tag]
            elif child.tag == qn("w:txbxContent"):
                boxes += self.blocks(child)
            elif child.tag != qn("w:r") or not self._is_unseen(child, style):
                yield from self._runs(child, style, boxes)

    def _is_unseen(self, run: Any, paragraph_style: str | None) -> bool:
        """Whether a run is struck out or hidden: by its own format, or else by the nearest style that says."""
        formats = [run, *self._inherited(_value(run, "w:rPr", "w:rStyle")), *self._inherited(paragraph_style)]
        for name in UNSEEN:
            marks = [mark for each in formats if (mark := _find(each, "w:rPr", name)) is not None]
            if marks and marks[0].get(qn("w:val")) not in OFF:
                return True
        return False

    def _inherited(self, name: str | None) -> Iterator[Any]:
        for _ in range(MOST_STYLES):
            if name is None or (style := self._styles.get(name)) is None:
                return
            yield style
            name = _value(style, "w:basedOn")


def _is_content(element: Any) -> bool:
    """False for formatting, deletions, a second copy kept for older programs, and an unfilled control's prompt."""
    if element.tag == qn("w:sdt") and (unfilled := _find(element, "w:sdtPr", "w:showingPlcHdr")) is not None:
        return unfilled.get(qn("w:val")) in OFF
    return element.tag not in SKIPPED and not str(element.tag).endswith("}Fallback")


def _bullet(paragraph: Any) -> str:
    """Only a list's inner levels get one, to show that they belong to the item above."""
    return "" if _value(paragraph, "w:pPr", "w:numPr", "w:ilvl") in (None, "0") else "    - "


def _find(element: Any, *path: str) -> Any:
    return element.find("/".join(map(qn, path)))


def _value(element: Any, *path: str) -> str | None:
    found = _find(element, *path)
    return None if found is None else found.get(qn("w:val"))
