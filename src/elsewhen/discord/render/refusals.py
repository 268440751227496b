"""Refusals in Discord's terms."""

from collections.abc import Sequence

from elsewhen.discord.render.messages import Message, MessageButton, cut, escaped
from elsewhen.table import LockedOut, Refusal, Wording


class DiscordWording(Wording):
    tasks = {
        "start-campaign": "a GM can begin one with `/campaign start`",
        "take-character": "take a character first, with `/character claim`, `upload` or `random`",
        "change-rulings": "switch it with `/gm rule`",
    }

    def text(self, text: str) -> str:
        """Only the first line: any others point at a column, which needs a terminal's even spacing."""
        return escaped(cut(text.partition("\n")[0], 600))

    def parameter(self, name: str, *, positional: bool = False) -> str:
        return f"`{name.replace('_', '-')}:`"


def refusal_message(refusal: Refusal, buttons: Sequence[MessageButton] = ()) -> Message:
    if isinstance(refusal, LockedOut):
        buttons = [MessageButton("Ask the GM", ("ask_to_return",))]
    return Message(DiscordWording().sentence(refusal), buttons, "bad")
