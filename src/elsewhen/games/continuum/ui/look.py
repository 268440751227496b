"""Yesterday's newspaper by day, and a street under sodium lamps by night. The other timeline shows through in blue."""

from elsewhen.documents import Look, Palette

LOOK = Look(
    heading_font="DM Serif Display",
    text_font="Spectral",
    label_font="Barlow",
    light=Palette(
        paper="#efe9df",
        card="#fffdf8",
        ink="#201b1a",
        faint="#5b524c",
        line="#cfc4b4",
        accent="#8c3712",
        on_accent="#ffffff",
        second="#175d80",
    ),
    dark=Palette(
        paper="#121117",
        card="#1d1b22",
        ink="#f2e9dc",
        faint="#b5aa9e",
        line="#433d45",
        accent="#f7b45e",
        on_accent="#241504",
        second="#84cbe8",
    ),
)
