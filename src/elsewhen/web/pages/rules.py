"""The installed games, and each one's rules with the rulings in force."""

from msgspec import Struct
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.table import AnyPlay, Parameter, Section, find_game, game_names, search_rules
from elsewhen.web.auth import Caller, at_door
from elsewhen.web.pages.endpoints import ALONE, anywhere, game_page, play_of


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


@anywhere("guest")
def search(caller: Caller) -> Response:
    """The words that match in each passage, by its id."""
    caller.count("odds")
    play = play_of(caller)
    text = " ".join(f"{each.parameter.label} {each.value} {each.parameter.field.help}" for each in rulings(play))
    sections = [*play.game.reference(), Section(id="rulings-in-force", title="Rulings in force", text=text)]
    return JSONResponse({"found": {each.section.id: each.words for each in search_rules(sections, caller.text("q"))}})


TABLE_ROUTES = [Route("/rules", rules), Route("/rules/search", search)]
SITE_ROUTES = [Route("/games", games), Route(f"{ALONE}/rules", rules), Route(f"{ALONE}/rules/search", search)]
