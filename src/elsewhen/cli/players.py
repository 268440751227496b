"""`elsewhen players`: the people in a campaign, with their characters and devices."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, TypeAlias, get_args

import click
from msgspec.structs import asdict

from elsewhen.cli import options
from elsewhen.cli.options import examples
from elsewhen.cli.output import print_json, say
from elsewhen.table import Player, Refusal, Role, Session, describe_player, find, link_path

ID_LENGTH = 8
"""How much of a device's or a request's id is shown, and has to be typed."""
ROLES = click.Choice(get_args(Role), case_sensitive=False)

Reply: TypeAlias = Mapping[str, Any]
"""What `--json` prints. Otherwise its `text` is printed."""

alone = click.option("--alone", is_flag=True, help="Sign out that player's other devices.")


@click.group(invoke_without_command=True, epilog=examples("players", "players add Ada", "players lend Wren Ada"))
@options.campaign
@options.as_json
@click.pass_context
def players(ctx: click.Context, campaign: str | None, as_json: bool) -> None:
    """List the people in a campaign with their devices, or change who plays what."""
    if not ctx.invoked_subcommand:
        _print(_overview(options.session(campaign)), as_json)


def subcommand(example: str) -> Callable[[Callable[..., Reply]], click.Command]:
    """Its function gets the GM's session. `-c` and `--json` can stand before or after its name."""

    def register(function: Callable[..., Reply]) -> click.Command:
        @wraps(function)
        def run(campaign: str | None, as_json: bool, **given: Any) -> None:
            outer = click.get_current_context().parent
            before = outer.params if outer else {}
            _print(function(options.session(campaign or before["campaign"]), **given), as_json or before["as_json"])

        return options.as_json(options.campaign(players.command(epilog=examples(f"players {example}"))(run)))

    return register


@subcommand("add Ada --role watcher")
@click.argument("name")
@click.option("--role", type=ROLES, default="player", help="A player by default.")
def add(session: Session, name: str, role: Role) -> Reply:
    """Add a person, who gets in with a private link."""
    player = session.people.add(name, role)
    return _about(session, player, f"Added {player.name}. Make their private link with elsewhen players link.")


@subcommand('rename Ada "Ada L."')
@click.argument("player")
@click.argument("name")
def rename(session: Session, player: str, name: str) -> Reply:
    """Give a person another name."""
    return _about(session, session.people.rename(player, name))


@subcommand("link Ada --base-url https://play.example")
@click.argument("player")
@alone
@options.base_url
def link(session: Session, player: str, alone: bool, base_url: str | None) -> Reply:
    """Make a private link for a person. Whoever has it plays as them."""
    address = options.origin(base_url) if base_url else ""
    return _link(address, session.people.link(player, alone=alone))


@subcommand("invite --afresh")
@click.option("--afresh", is_flag=True, help="Make a new one, and stop the old one from working.")
@options.base_url
def invite(session: Session, afresh: bool, base_url: str | None) -> Reply:
    """Show the players' link, with which newcomers choose a character."""
    address = options.origin(base_url) if base_url else ""
    return _link(address, session.people.invitation(afresh=afresh))


@subcommand("give Wren Ada")
@click.argument("character")
@click.argument("player")
def give(session: Session, character: str, player: str) -> Reply:
    """Make a character a player's own."""
    return _about(session, session.people.give(character, player))


@subcommand("lend Wren Ada")
@click.argument("character")
@click.argument("player")
def lend(session: Session, character: str, player: str) -> Reply:
    """Lend a character to a player until the evening ends."""
    return _about(session, session.people.give(character, player, lend=True))


@subcommand("end-loan Wren")
@click.argument("character")
def end_loan(session: Session, character: str) -> Reply:
    """Take a lent character back before the evening ends."""
    session.people.end_loan(character)
    return {"text": "The loan is over."}


@subcommand("free Wren")
@click.argument("character")
def free(session: Session, character: str) -> Reply:
    """Take a character from their player, so that anyone can play them."""
    return {"text": f"Anyone can take {session.people.release(character)} now."}


@subcommand("role Ada gm")
@click.argument("player")
@click.argument("role", type=ROLES)
def role(session: Session, player: str, role: Role) -> Reply:
    """Make a person a second GM, a player or a watcher."""
    return _about(session, session.people.set_role(player, role))


@subcommand("sign-out 3f2a9c1e")
@click.argument("device")
def sign_out(session: Session, device: str) -> Reply:
    """Sign out a device, by its id in the list of players."""
    devices = (key.id for keys in session.people.devices().values() for key in keys)
    session.people.sign_out(_whole_id(device, devices, "device"))
    return {"text": "That device is signed out."}


@subcommand("send-away Ada")
@click.argument("player")
def send_away(session: Session, player: str) -> Reply:
    """Sign out all of a person's devices. Their characters can then be taken only with your approval."""
    gone = session.people.send_away(player)
    return _about(session, gone, f"{gone.name} is sent away, and sees nothing more.")


@subcommand("approve 3f2a9c1e --alone")
@click.argument("request", required=False)
@alone
def approve(session: Session, request: str | None, alone: bool) -> Reply:
    """Let in someone who asks. If several do, give the id from the list of players."""
    return _about(session, session.people.approve(_request(session, request), alone=alone))


@subcommand("decline 3f2a9c1e")
@click.argument("request", required=False)
def decline(session: Session, request: str | None) -> Reply:
    """Turn down someone who asks. If several do, give the id from the list of players."""
    session.people.decline(_request(session, request))
    return {"text": "The request is turned down."}


def _overview(session: Session) -> Reply:
    view, devices, requests = session.view(), session.people.devices(), session.people.requests()
    people, lines = [], []
    for player in view.players:
        own = [{"id": key.id, "label": key.label, "created": key.created} for key in devices.get(player.id, ())]
        people.append(asdict(player) | {"devices": own})
        lines.append(describe_player(player, view))
        lines += [f"  {key['id'][:ID_LENGTH]}  {key['label'] or 'Link'}  {key['created'][:10]}".rstrip() for key in own]
    if view.free_characters:
        lines.append(f"Free to take: {', '.join(view.free_characters.values())}")
    lines += [f"Request {request.id[:ID_LENGTH]}: {request.text}" for request in requests]
    return {"players": people, "free": view.free_characters, "requests": requests, "text": "\n".join(lines)}


def _about(session: Session, player: Player, text: str = "") -> Reply:
    return {"player": asdict(player), "text": text or f"{describe_player(player, session.view())}."}


def _link(address: str, key: str) -> Reply:
    link = address + link_path(key)
    return {"key": key, "link": link, "text": link if address else f"Put this after the table's address: {link}"}


def _request(session: Session, typed: str | None) -> str:
    waiting = [request.id for request in session.people.requests()]
    if not waiting:
        raise Refusal("Nobody is waiting to be let in.")
    if typed is None and len(waiting) > 1:
        raise Refusal(f"{len(waiting)} people are waiting; give the id that elsewhen players shows for one.")
    return waiting[0] if typed is None else _whole_id(typed, waiting, "request")


def _whole_id(typed: str, ids: Iterable[str], what: str) -> str:
    return find(typed, {key: key[:ID_LENGTH] for key in ids}, what)


def _print(reply: Reply, as_json: bool) -> None:
    print_json(reply) if as_json else say(reply["text"])
