"""Commands made from actions: an option for each parameter, and the options that every action shares."""

import re
from collections.abc import Iterator
from functools import partial

from elsewhen.chance.live import Script
from elsewhen.discord import playing, suggestions
from elsewhen.discord.commands import LONGEST_TEXT, MOST_OPTIONS, Command, Option, Values
from elsewhen.discord.visits import Reply, Visit
from elsewhen.engine import Action, Flag, Levels, Many, Number, Pick, Roll, Study, Text
from elsewhen.engine.forms import Parameter
from elsewhen.engine.game import AnyGame
from elsewhen.refusal import Refusal, listing, quote
from elsewhen.table.actions.talk import Draw, Whisper
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.standalone import StandaloneTable

WHO = Option("who", "The character who acts; your own by default", suggest=suggestions.actors)
TYPED = Option("dice_or_cards", "Use what fell on your own table, such as 6 3 2 or KS 10H")
ODDS = Option("odds", "Give the odds, and roll nothing", "flag")
SECRET = Option("secret", "Keep all of it between you and the GM", "flag")
HIDDEN = Option("hidden", "GM: keep what can be secret from the players", "flag")
CALL = Option("call", "GM: call on who, or on the whole party, to make this roll; say what for", longest=200)
MORE = "more_options"


def command(action: type[Action], game: AnyGame | None = None) -> Command:
    """Past Discord's count of options, the seldom needed ones share the last."""
    shared, parameters = [*_shared(action, game)], [*action.parameters().values()]
    if len(parameters) + len(shared) > MOST_OPTIONS:
        ranked, room = sorted(parameters, key=lambda each: each.field.folded), MOST_OPTIONS - len(shared) - 1
        parameters, flags = ranked[:room], listing((each.flag for each in ranked[room:]), "and")
        shared.append(Option(MORE, f"As name=value; name=value: {flags}"))
    options = [_option(game, action, parameter) for parameter in parameters]
    return Command(action.command(), action.summary(), partial(_run, action, game), [*options, *shared])


def script(typed: str | None) -> Script:
    """Cards are told from dice by their letters and suits."""
    if typed and re.search(r"[^\d\s,+−-]", typed):
        return Script.parse(cards=typed)
    return Script.parse(dice=typed)


def _run(action: type[Action], game: AnyGame | None, visit: Visit, values: Values) -> Reply:
    given = {name: values[name] for name in action.parameters() if name in values}
    order = ActionRequest(
        action.command(),
        _pairs(values.get(MORE, ""), ";") | given,
        who=values.get("who"),
        script=script(values.get(TYPED.key)),
        wait=True,
        secret=values.get("secret", False),
        hidden=values.get("hidden", False),
        call="call" in values,
        about=values.get("call", ""),
        id=visit.id,
    )
    weighing = values.get("odds") or issubclass(action, Study)
    if weighing and (order.call or TYPED.key in values):
        raise Refusal("Odds roll nothing, so they go with no call and no dice; leave out one or the other.")
    if visit.table is None and game and issubclass(action, Roll | Study):
        if order.who or order.hidden:
            raise Refusal("This channel has no campaign; leave out --who and --hidden, or use /campaign start.")
        loose = StandaloneTable(game, rulings := _pairs(values.get("rule", ""), ","))
        return playing.weigh_loose(loose, rulings, order) if weighing else playing.act_loose(visit, loose, order)
    campaign = visit.seated.campaign
    if game and game.name != campaign.game:
        raise Refusal(f"This channel plays {campaign.name}; use /{campaign.game}, or go to another channel.")
    if "rule" in values and game and issubclass(action, Roll | Study):
        raise Refusal("A campaign has its own rulings; the GM changes them with /gm rule.")
    return playing.weigh(visit, order) if weighing else playing.act(visit, order)


def _pairs(text: str, between: str) -> dict[str, str]:
    pairs = {}
    for pair in filter(str.strip, text.split(between)):
        name, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"{quote(pair.strip())} needs a name and a value, as in name=value.")
        pairs[name.strip()] = value.strip()
    return pairs


def _shared(action: type[Action], game: AnyGame | None) -> Iterator[Option]:
    if action.role != "gm" or issubclass(action, Study):
        yield WHO
    if issubclass(action, Roll):
        yield from (ODDS, CALL)
    if not issubclass(action, Study | Whisper):
        yield from (TYPED, SECRET) if game or action is Draw else (SECRET,)
    if any(each.field.secret for each in action.parameters().values()):
        yield HIDDEN
    if game and issubclass(action, Roll | Study) and game.rulings.parameters():
        yield Option("rule", "With no campaign, switch rulings: name=value", suggest=partial(suggestions.rulings, game))


def _option(game: AnyGame | None, action: type[Action], parameter: Parameter) -> Option:
    field = parameter.field
    # A call can give a roll what it needs, or leave it to the player.
    required = parameter.required and not field.sheet and not issubclass(action, Roll)
    option = partial(Option, parameter.name, required=required)
    match field:
        case Flag():
            return option(field.help, "flag")
        case Text():
            return option(field.help, longest=field.most)
        case Number() if not field.names:
            return option(field.help, "number", bounds=(field.low, field.high))
        case Pick() if not (field.open or callable(field.among)) and game:
            choices = suggestions.matching("", field.options(StandaloneTable(game).play))
            if len(choices) <= MOST_OPTIONS // 2 and all(0 < len(key) <= LONGEST_TEXT for key in choices):
                return option(field.help, choices=choices)
    help = f"{field.help}; commas between several" if isinstance(field, Many | Levels) else field.help
    return option(help, suggest=partial(suggestions.for_parameter, game, action, parameter))
