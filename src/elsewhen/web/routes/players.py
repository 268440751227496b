"""The people at a table: the players' link, requests to join, and each person's characters, devices and role."""

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.table import Refusal, Role
from elsewhen.web.auth import Visit, at_table
from elsewhen.web.routes.links import let_phones_join, link_to

ROLES: dict[Role, str] = {"player": "Player", "watcher": "Watcher", "gm": "GM"}


def _invitation(visit: Visit, *, afresh: bool = False) -> Response:
    key = visit.session.people.invitation(afresh=afresh)
    return visit.page("invitation.html", link=link_to(visit.site, key), site=visit.site, host=visit.is_host)


@at_table()
def invitation(visit: Visit) -> Response:
    return _invitation(visit)


@at_table()
def new_invitation(visit: Visit) -> Response:
    visit.count()
    return _invitation(visit, afresh=True)


@at_table()
def lan(visit: Visit) -> Response:
    visit.count()
    visit.session.require_gm("let phones join")
    let_phones_join(visit)
    return _invitation(visit)


def _players(visit: Visit, opened: str = "") -> Response:
    """The GM gets everyone, and anyone else only themselves. `opened` is the person whose details are unfolded."""
    devices, key = visit.session.people.devices(), visit.session.key
    everyone, party = visit.view.players, visit.view.play.party
    owned = {who for each in everyone for who in each.characters}
    return visit.page(
        "players.html",
        everyone=everyone,
        borrowers={who: each.name for each in everyone for who in each.borrowed},
        free={who: each.name for who, each in party.items() if who not in owned},
        devices=devices,
        requests=visit.session.people.requests(),
        this_device=key and key.id,
        roles=ROLES,
        opened=opened or visit.text("opened"),
    )


@at_table()
def players(visit: Visit) -> Response:
    return _players(visit)


@at_table()
def change(visit: Visit) -> Response:
    """One change from the Players screen, which is then drawn again."""
    visit.count()
    people, player, character = visit.session.people, visit.text("player"), visit.text("character")
    match visit.request.path_params["change"]:
        case "rename":
            people.rename(player, visit.text("name"))
        case "role":
            people.set_role(player, _role(visit.text("role")))
        case "give":
            people.give(character, player, lend=visit.text("lend") == "yes")
        case "end-loan":
            people.end_loan(character)
        case "release":
            people.release(character)
        case "sign-out":
            people.sign_out(visit.text("device"))
        case "send-away":
            people.send_away(player)
        case _:
            raise Refusal("There is no such change to a player.")
    return _players(visit, player)


def _role(typed: str) -> Role:
    for role in ROLES:
        if role == typed:
            return role
    raise Refusal("There is no such role; use player, watcher or gm.", "role")


@at_table()
def private_link(visit: Visit) -> Response:
    """A link for a person, for a character's player, or else for oneself. With `alone`, it signs their devices out."""
    visit.count()
    people, character, alone = visit.session.people, visit.text("character"), visit.text("alone") == "yes"
    player = people.player_for(character).id if character else visit.text("player") or visit.viewer.player
    key = people.link(player, alone=alone)
    name = next((each.name for each in visit.view.players if each.id == player), player)
    page = visit.page("private-link.html", link=link_to(visit.site, key), name=name, player=player, alone=alone)
    if alone and player == visit.viewer.player:
        # This device was signed out with the rest, and carries on under a key of its own.
        own = visit.campaigns.enter(key)
        assert own, "the key has just been made"
        visit.remember(page, visit.cookie, own.people.link(label=visit.device), visit.base)
    return page


@at_table()
def send_away(visit: Visit) -> Response:
    """Send away whoever plays a character."""
    visit.count()
    people = visit.session.people
    people.send_away(people.player_for(visit.text("character")).id)
    return _players(visit)


@at_table()
def settle(visit: Visit) -> Response:
    """Let in someone who has asked, or turn them away."""
    visit.count()
    people, request = visit.session.people, visit.request.path_params["asking"]
    if visit.text("approve") == "yes":
        people.approve(request, alone=visit.text("alone") == "yes")
    else:
        people.decline(request)
    return JSONResponse({})


ROUTES = [
    Route("/players", players),
    Route("/players/{change}", change, methods=["POST"]),
    Route("/seats", invitation),
    Route("/seats/invitation", new_invitation, methods=["POST"]),
    Route("/seats/link", private_link, methods=["POST"]),
    Route("/seats/free", send_away, methods=["POST"]),
    Route("/seats/requests/{asking}", settle, methods=["POST"]),
    Route("/lan", lan, methods=["POST"]),
]
