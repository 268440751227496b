"""The flags that mean the same everywhere, and what they turn into."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from elsewhen.table import AnyPlay, Refusal, Script, quote

if TYPE_CHECKING:
    from elsewhen.table import Campaigns, Session, Sheet

FILE = click.Path(path_type=Path)

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object, and ask nothing.")
campaign = click.option("-c", "--campaign", metavar="NAME", help="The campaign; the current one by default.")
who = click.option("--who", metavar="CHARACTER", help="Act as a character of a campaign, with their sheet's numbers.")
viewer = click.option("--as", "viewer", metavar="NAME", help="Show what a player, or a character's player, would see.")
after = click.option("--after", metavar="TIMELINE", help="With --as: once this prepared timeline has come about.")
dice = click.option("--dice", multiple=True, metavar="6,3,2", help="Use these physical dice.")
cards = click.option("--cards", multiple=True, metavar="KS,10H", help="Use these physical cards.")
choose = click.option("--choose", multiple=True, metavar="A,B", help="Answers to the questions, in order.")
seed = click.option("--seed", type=int, metavar="N", help="Make it repeatable.")
secret = click.option("--secret", is_flag=True, help="Keep all of it from the players.")
rule = click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Switch a ruling; repeatable.")
pack = click.option("--pack", "packs", multiple=True, type=FILE, help="Lay a pack over the starter pack; repeatable.")
base_url = click.option("--base-url", envvar="ELSEWHEN_BASE_URL", metavar="URL", help="Where players reach the page.")
force = click.option("--force", is_flag=True, help="Overwrite the file if it is there.")


def examples(*lines: str) -> str:
    """An epilog for `--help`."""
    return f"\b\nExample{'s' * (len(lines) > 1)}:\n" + "\n".join(f"  elsewhen {line}".rstrip() for line in lines)


def may_ask(as_json: bool) -> bool:
    return not as_json and sys.stdin is not None and sys.stdin.isatty()


def script(
    dice: Sequence[str] = (), cards: Sequence[str] = (), choose: Sequence[str] = (), seed: int | None = None
) -> Script:
    return Script.parse(",".join(dice) if dice else None, ",".join(cards) if cards else None, ",".join(choose), seed)


def pairs(texts: Iterable[str], example: str = "ties=defender") -> dict[str, str]:
    """The names and values of a flag such as `--rule`."""
    for text in texts:
        if "=" not in text:
            raise Refusal(f"{quote(text)} needs a name and a value, as in {example}.")
    return dict(text.split("=", 1) for text in texts)


def read_file(path: Path, most: int | None = None) -> bytes:
    """A file's bytes. One more than `most` are read, so that the reader can refuse a large file quickly."""
    try:
        with path.open("rb") as file:
            return file.read(None if most is None else most + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read ({error.strerror}); check the file's name.") from None


def write_file(path: Path, content: bytes, *, force: bool, ask: bool = False) -> None:
    """Write a whole file or none, and overwrite one only if the user says so."""
    try:
        if path.exists() and not force and not (ask and click.confirm(f"Overwrite {path}?")):
            raise Refusal(f"{path} is there already; give another name, or --force to overwrite it.")
        with click.open_file(path, "wb", atomic=not path.exists() or path.is_file()) as file:
            file.write(content)
    except OSError as error:
        raise Refusal(f"{path} cannot be written ({error.strerror}); give another place.") from None


def pack_files(paths: Iterable[Path]) -> dict[str, str]:
    from elsewhen.table import MOST_BYTES, read_packs

    return read_packs({path.name: read_file(path, MOST_BYTES) for path in paths})


def sheet(path: Path, play: AnyPlay) -> "Sheet":
    """A sheet's file, read and checked by a table's pack and rulings."""
    from elsewhen.table import MOST_BYTES, read_sheet

    return read_sheet(read_file(path, MOST_BYTES), path.name, play.game, play.pack, play.rulings)


def campaigns() -> "Campaigns":
    """The database, open until the command ends."""
    from elsewhen.table import Campaigns

    opened = Campaigns()
    click.get_current_context().call_on_close(opened.close)
    return opened


def session(campaign: str | None, viewer: str | None = None, after: str | None = None) -> "Session":
    """The GM's session, or with `--as`, a player's."""
    if after is not None and viewer is None:
        raise click.UsageError("--after previews a player's view, so give --as too.")
    opened = campaigns().open(campaign)
    return opened if viewer is None else opened.seen_as(viewer, after=after)


def origin(url: str) -> str:
    """The value of `--base-url`, checked, and spelt as a browser spells an origin."""
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.path.strip("/") or parts.query):
            usual = parts.port == (443 if parts.scheme == "https" else 80)
            return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"
    raise Refusal(f"{quote(url)} will not do for --base-url; give an address with no path, as in https://play.example.")
