"""A game's colours and fonts, which its page and its PDFs share."""

from pathlib import Path

from msgspec import Struct


class Palette(Struct, frozen=True, kw_only=True):
    """Colours as `#rrggbb`. All but `line` are used for text, and need a contrast of 4.5 with what is behind them."""

    paper: str
    """The background."""
    card: str
    """What lies on the background."""
    ink: str
    faint: str
    line: str
    accent: str
    on_accent: str
    second: str
    """A second accent, for ornaments."""


LIGHT = Palette(
    paper="#f2f0f5",
    card="#fefdff",
    ink="#1e1b29",
    faint="#5a566b",
    line="#d2cedd",
    accent="#4b3fb5",
    on_accent="#ffffff",
    second="#96470f",
)
DARK = Palette(
    paper="#111017",
    card="#1c1a25",
    ink="#ebe8f4",
    faint="#aaa5bd",
    line="#39354a",
    accent="#b3a9ff",
    on_accent="#151032",
    second="#f0b978",
)


class Look(Struct, frozen=True, kw_only=True):
    """Each font is the family of a `fontpkg-*` package that the game depends on, or "" for the reader's own."""

    light: Palette = LIGHT
    """For the page by day, and for print."""
    dark: Palette = DARK
    heading_font: str = ""
    text_font: str = ""
    label_font: str = ""
    """For captions, tags and figures."""

    @property
    def fonts(self) -> list[str]:
        return [*dict.fromkeys(filter(None, (self.heading_font, self.text_font, self.label_font)))]

    def font_folders(self) -> list[Path]:
        """Where the fonts' files are installed."""
        import fontpkg

        return [fontpkg.family(font).files[0].path.parent for font in self.fonts]
