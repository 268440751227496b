"""Installed fonts, cut down to the Latin alphabet for the page. Other scripts are left to the reader's own fonts."""

from functools import cache
from io import BytesIO

import fontpkg
from fontpkg import FontFile

LETTERS = (range(0x20, 0x180), range(0x218, 0x21C), range(0x2010, 0x203B), range(0x2212, 0x2213))
FACES = ((400, "normal"), (600, "normal"), (400, "italic"))
"""A browser fetches only the faces that a page uses. It takes the semibold for bold, and slants it if it has to."""


@cache
def font_files(family: str) -> dict[str, FontFile]:
    """A family's faces, by the names under which they are served. A new version has new names."""
    found = fontpkg.family(family)
    faces = [
        fontpkg.select_file(found, weight, style, nearest=True) for weight, style in FACES if style in found.styles
    ]
    return {f"{found.slug}-{found.version}-{face.weight or 'any'}-{face.style}.woff2": face for face in faces}


def font_rules(family: str, folder: str) -> str:
    """The family's `@font-face` rules. Text shows in a fallback font until a file has arrived."""
    letters = ", ".join(f"U+{span[0]:X}-{span[-1]:X}" for span in LETTERS)
    return "".join(
        f'@font-face {{ font-family: "{family}"; font-style: {face.style}; '
        f"font-weight: {face.weight or f'{face.wght_min} {face.wght_max}'}; "
        f'src: url("{folder}/{name}"); unicode-range: {letters}; font-display: swap; }}\n'
        for name, face in font_files(family).items()
    )


@cache
def woff2(face: FontFile) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont

    # Every name stays, since the licence is among them.
    options = subset.Options(hinting=False, layout_features=["kern", "liga", "lnum", "tnum"], name_IDs=["*"])
    options.drop_tables += ["meta"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[letter for span in LETTERS for letter in span])
    with TTFont(face.path) as font:
        subsetter.subset(font)
        font.flavor = "woff2"
        font.save(file := BytesIO())
    return file.getvalue()
