"""Corporate paperwork: manila, teal ink and a red stamp by day, and a green terminal by night."""

from elsewhen.documents import Look, Palette

LOOK = Look(
    heading_font="Chakra Petch",
    text_font="Barlow",
    label_font="Space Mono",
    light=Palette(
        paper="#e9dfc5",
        card="#fcf9ef",
        ink="#18211f",
        faint="#4a534e",
        line="#bfb496",
        accent="#09574f",
        on_accent="#ffffff",
        second="#a82218",
    ),
    dark=Palette(
        paper="#09110f",
        card="#131e1c",
        ink="#e2efe8",
        faint="#9db5ac",
        line="#2f4741",
        accent="#62e3bd",
        on_accent="#04211c",
        second="#ffa184",
    ),
)
