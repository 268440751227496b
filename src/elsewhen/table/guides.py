"""A game's one-page guides, for its GM and for its players. Each is a Markdown file that begins with its title."""

from msgspec import Struct

from elsewhen.engine.game import AnyGame, find_game
from elsewhen.notebook import tree
from elsewhen.notebook.filtering import Reader
from elsewhen.notebook.plain import plain_text
from elsewhen.refusal import Refusal, find


class Guide(Struct, frozen=True):
    game: str
    reader: str
    title: str
    page: tree.Node
    credit: str

    @property
    def text(self) -> str:
        return f"{self.title}\n\n{plain_text(self.page)}\n\n{self.credit}"

    def pdf(self, paper: str = "a4") -> bytes:
        from elsewhen.notebook import pdf  # It loads Typst.

        game = find_game(self.game)
        kicker = f"{game.title} on one page, for {game.guides[self.reader]}"
        return pdf.guide(kicker, self.title, self.page, self.credit, game.stationery, paper)


def read_guide(game: AnyGame, reader: str) -> Guide:
    if not game.guides:
        raise Refusal(f"{game.title} comes with no guides.")
    reader = find(reader, {name: name for name in game.guides}, "guide")
    title, _, text = game.file(f"guide-{reader}.md").partition("\n")
    credit = f"{game.credit} This guide is unofficial, and follows Elsewhen's readings where the game is silent."
    return Guide(game.name, reader, title.lstrip("# "), tree.read(text, Reader()), credit)
