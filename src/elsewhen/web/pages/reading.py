"""Pages to read: the installed games, and each one's rules with the rulings in force."""

from msgspec import Struct
from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import AnyPlay, Parameter, find_game, game_names
from elsewhen.web.auth import Caller, at_door
from elsewhen.web.pages.places import ALONE, anywhere, game_page, play_of


class Ruling(Struct, frozen=True):
    parameter: Parameter
    value: str
    usual: str


def rulings(play: AnyPlay) -> list[Ruling]:
    return [
        Ruling(each, each.write(getattr(play.rulings, name), play), each.write(each.default, play))
        for name, each in play.rulings.parameters().items()
    ]


@at_door
def games(caller: Caller) -> Response:
    return caller.page("games.html", games=[*map(find_game, game_names())])


@anywhere("guest")
def rules(caller: Caller) -> Response:
    play = play_of(caller)
    return game_page(caller, "rules.html", sections=play.game.reference(), rulings=rulings(play))


TABLE_ROUTES = [Route("/rules", rules)]
SITE_ROUTES = [Route("/games", games), Route(f"{ALONE}/rules", rules)]
