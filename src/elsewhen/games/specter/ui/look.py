"""Starlight: a cold violet dark, and one teal Spark."""

from elsewhen.documents import Look, Palette

LOOK = Look(
    heading_font="Jost",
    text_font="Jost",
    label_font="Jost",
    light=Palette(
        paper="#e9eaf8",
        card="#fbfbff",
        ink="#15173a",
        faint="#4b5079",
        line="#c2c5e3",
        accent="#4d31a8",
        on_accent="#ffffff",
        second="#07645f",
    ),
    dark=Palette(
        paper="#070818",
        card="#12142c",
        ink="#e9eafc",
        faint="#a5aad4",
        line="#30346a",
        accent="#c6b2ff",
        on_accent="#140a2e",
        second="#6fe8d8",
    ),
)
