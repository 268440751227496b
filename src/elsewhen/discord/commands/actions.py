"""Commands made from actions: an option for each parameter, and the options that every action shares."""

import re
from collections.abc import Iterator
from functools import partial

from elsewhen.discord import autocomplete, turns
from elsewhen.discord.context import CommandContext, Reply
from elsewhen.discord.slash import LONGEST_TEXT, MOST_OPTIONS, CommandOption, SlashCommand, Values
from elsewhen.table import (
    Action,
    ActionForm,
    ActionRequest,
    AnyGame,
    DoFirst,
    FormField,
    LeaveOut,
    Refusal,
    Script,
    StandaloneTable,
    command_form,
    listing,
    quote,
)

WHO = CommandOption("who", "Who acts; your character by default", suggest=autocomplete.actors)
TYPED = CommandOption("dice_or_cards", "Use your own, such as 6 3 2 or KS 10H")
ODDS = CommandOption("odds", "Give the odds, and roll nothing", "flag")
SECRET = CommandOption("secret", "Only you and the GM see it", "flag")
HIDDEN = CommandOption("hidden", "GM: keep what can be secret from the players", "flag")
CALL = CommandOption("call", "GM: call on who, or on the whole party, to make this roll; say what for", longest=200)
ATTEMPT = CommandOption("attempt", "What you try", longest=200)
MORE = "more_options"


def command(action: type[Action], game: AnyGame | None = None) -> SlashCommand:
    """Past Discord's count of options, the seldom needed ones share the last."""
    form = command_form(action)
    shared, fields = [*_shared(form, game)], form.fields
    if len(fields) + len(shared) > MOST_OPTIONS:
        shared, last = [each for each in shared if each != ATTEMPT], [ATTEMPT.key] * (ATTEMPT in shared)
        ranked, room = sorted(fields, key=lambda each: each.folded), MOST_OPTIONS - len(shared) - 1
        fields, flags = ranked[:room], listing([*last, *(each.flag for each in ranked[room:])], "and")
        shared.append(CommandOption(MORE, f"As name=value; name=value: {flags}"))
    options = [_option(game, action, form, field) for field in fields]
    return SlashCommand(form.action, form.summary, partial(_run, form, game), [*options, *shared])


def _script(typed: str | None) -> Script:
    """Cards are told from dice by their letters and suits."""
    if typed and re.search(r"[^\d\s,+−-]", typed):
        return Script.parse(cards=typed)
    return Script.parse(dice=typed)


def _run(form: ActionForm, game: AnyGame | None, context: CommandContext, values: Values) -> Reply:
    given = {field.name: values[field.name] for field in form.fields if field.name in values}
    more = _pairs(values.get(MORE, ""), ";")
    attempt = values.get(ATTEMPT.key, more.pop(ATTEMPT.key, "")) if ATTEMPT.key in form.options else ""
    request = ActionRequest(
        form.action,
        more | given,
        who=values.get("who"),
        script=_script(values.get(TYPED.key)),
        wait=True,
        secret=values.get("secret", False),
        hidden=values.get("hidden", False),
        call="call" in values,
        about=values.get("call", ""),
        attempt=attempt,
        id=context.id,
    )
    only_odds, needs_no_campaign = form.kind == "study" or values.get("odds"), game and form.kind != "action"
    if only_odds and (request.call or TYPED.key in values):
        raise Refusal("Odds roll nothing, so they go with no call and no dice; leave out one or the other.")
    if game and needs_no_campaign and context.session_if_bound is None:
        if unusable := [LeaveOut(name) for name in ("who", "hidden") if values.get(name)]:
            raise Refusal("This channel has no campaign.", None, unusable[0], DoFirst("start-campaign"))
        table = StandaloneTable(game, rulings := _pairs(values.get("rule", ""), ","))
        if only_odds:
            return turns.guest_odds(table, rulings, request)
        return turns.guest_messages(context.guest.act(table, request))
    campaign = context.session.campaign
    if game and game.name != campaign.game:
        raise Refusal(f"This channel plays {campaign.name}; use /{campaign.game}, or go to another channel.")
    if "rule" in values and needs_no_campaign:
        raise Refusal("A campaign has its own rulings.", None, LeaveOut("rule"), DoFirst("change-rulings"))
    return turns.odds(context, request) if only_odds else turns.act(context, request)


def _pairs(text: str, between: str) -> dict[str, str]:
    pairs = {}
    for pair in filter(str.strip, text.split(between)):
        name, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"{quote(pair.strip())} needs a name and a value, as in name=value.")
        pairs[name.strip()] = value.strip()
    return pairs


def _shared(form: ActionForm, game: AnyGame | None) -> Iterator[CommandOption]:
    options = [("who", WHO), ("call", ODDS), ("call", CALL), ("dice", TYPED), ("secret", SECRET), ("hidden", HIDDEN)]
    options.append(("attempt", ATTEMPT))
    yield from (option for name, option in options if name in form.options)
    if form.kind == "action" and form.has_findings:
        yield ODDS
    if game and form.kind != "action" and game.rulings.parameters():
        help = "With no campaign, switch rulings: name=value"
        yield CommandOption("rule", help, suggest=partial(autocomplete.rulings, game))


def _option(game: AnyGame | None, action: type[Action], form: ActionForm, field: FormField) -> CommandOption:
    # A call can give a roll what it needs, and an edit keeps the values that are left out.
    given_otherwise = field.from_sheet or form.kind == "roll" or "editing" in action.parameters()
    required = field.required and not given_otherwise
    option = partial(CommandOption, field.name, required=required)
    match field.kind:
        case "flag":
            return option(field.help, "flag")
        case "text" | "long-text":
            return option(field.help, longest=field.high)
        case "number" if not field.choices:
            return option(field.help, "number", bounds=(field.low, field.high))
        case "choice" if game and not (field.open or field.varying):
            choices = autocomplete.matching("", field.choices)
            if len(choices) <= MOST_OPTIONS // 2 and all(0 < len(key) <= LONGEST_TEXT for key in choices):
                return option(field.help, choices=choices)
    help = f"{field.help}; commas between several" if field.several else field.help
    return option(help, suggest=partial(autocomplete.for_field, game, action, field.name))
