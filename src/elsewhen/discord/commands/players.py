"""`/players` and `/link`: the people at the table, their devices, and requests to be let in."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from elsewhen.discord import autocomplete
from elsewhen.discord.autocomplete import matching
from elsewhen.discord.context import CommandContext, Reply
from elsewhen.discord.render.messages import Message, MessageButton, cut, escaped, fingerprint, paginate
from elsewhen.discord.slash import CommandGroup, CommandOption, SlashCommand, Values
from elsewhen.table import AccessKey, DoFirst, Player, Refusal, Role, describe_player, find, link_path

MOST_REQUESTS = 10
STATUSES = {"asking": "The GM has not answered your request yet.", "declined": "The GM has turned your request down."}


def asked(context: CommandContext, wish: str) -> list[Message]:
    """The bot cannot write to the GM in private, so a request is announced in the channel."""
    text = escaped(cut(f"{context.user.name} asks the GM {wish}.", 400))
    announcement = Message(text, [MessageButton("GM: answer", ("requests",), "primary")], public=True)
    return [Message("The GM has to agree. `/waiting` shows the answer."), announcement]


def request_messages(context: CommandContext) -> list[Message]:
    """For the GM, each request with its buttons. For someone who has asked, what has become of that."""
    session = context.session
    messages = [Message(STATUSES[session.key.status])] if session.key and session.key.status in STATUSES else []
    for request in session.people.requests()[:MOST_REQUESTS]:
        settle, text = ("settle", request.id, fingerprint(request.text)), request.text
        buttons = [MessageButton("Let in", (*settle, "yes"), "primary"), MessageButton("Turn away", (*settle, "no"))]
        if request.as_player:
            text += f" They would be let in as {request.as_player}, and read that player's whispers."
            buttons.append(MessageButton("Let in, and sign out the other devices", (*settle, "alone")))
        messages.append(Message(escaped(text), buttons))
    return messages


def show_requests(context: CommandContext, typed: Values) -> Reply:
    return request_messages(context) or [Message("No request waits for you.")]


def settle_request(context: CommandContext, typed: Values, key: str, wording: str, answer: str) -> Reply:
    """A device can ask again for something else, so the button also holds a digest of what was asked."""
    if not any(each.id == key and fingerprint(each.text) == wording for each in context.session.people.requests()):
        raise Refusal("That request has been answered, or has changed.")
    return (_decline if answer == "no" else _approve)(context, {"request": key, "alone": answer == "alone"})


def ask_to_return(context: CommandContext, typed: Values) -> Reply:
    if context.channels.ask_to_return(context.user):
        return asked(context, "to be let back in")
    return [Message("You have asked already, or are back at the table.")]


def _list(context: CommandContext, values: Values) -> Reply:
    view, devices, lines = context.view, context.session.people.devices(), []
    for player in view.players:
        lines.append(f"**{escaped(cut(describe_player(player, view), 1000))}**")
        lines += [f"\N{EM SPACE}{escaped(_device(key))}" for key in devices.get(player.id, ())]
    if view.free_characters:
        lines.append(escaped(cut(f"Free to take: {', '.join(view.free_characters.values())}", 1000)))
    return [*paginate(lines), *request_messages(context)]


def _sign_in(context: CommandContext, values: Values) -> Reply:
    session = context.channels.sign_in(context.user, values["link"])
    return [Message(f"You are signed in as **{escaped(session.viewer.name)}**.")]


def _watch(context: CommandContext, values: Values) -> Reply:
    context.channels.ask_to_watch(context.user)
    return asked(context, "for a place as a watcher")


def _link(context: CommandContext, values: Values) -> Reply:
    player = _named_or_own(context, values)
    if context.base_url is None:
        raise Refusal("This bot has no page to link to; its host can run elsewhen serve and set ELSEWHEN_BASE_URL.")
    link = context.base_url + link_path(context.session.people.link(player))
    return [Message(f"<{link}>\nWhoever has this link is that player, so keep it private.")]


def _rename(context: CommandContext, values: Values) -> Reply:
    return _about(context, context.session.people.rename(_named_or_own(context, values), values["name"]))


def _give(lend: bool, context: CommandContext, values: Values) -> Reply:
    return _about(context, context.session.people.give(values["character"], values["player"], lend=lend))


def _end_loan(context: CommandContext, values: Values) -> Reply:
    context.session.people.end_loan(values["character"])
    return [Message("The loan is over.")]


def _role(context: CommandContext, values: Values) -> Reply:
    return _about(context, context.session.people.set_role(values["player"], values["role"]))


def _sign_out(context: CommandContext, values: Values) -> Reply:
    context.session.people.sign_out(find(values["device"], _devices(context), "device"))
    return [Message("That device is signed out.")]


def _send_away(context: CommandContext, values: Values) -> Reply:
    name = escaped(context.session.people.send_away(values["player"]).name)
    return [Message(f"**{name}** is sent away. They can still read this channel until you remove them from it.")]


def _approve(context: CommandContext, values: Values) -> Reply:
    request = find(values["request"], _requests(context), "request")
    return _about(context, context.session.people.approve(request, alone=values.get("alone", False)))


def _decline(context: CommandContext, values: Values) -> Reply:
    context.session.people.decline(find(values["request"], _requests(context), "request"))
    return [Message("The request is turned down.")]


def _named_or_own(context: CommandContext, values: Values) -> str:
    player: str = values.get("player", context.session.viewer.player)
    if not player:
        raise Refusal("You have no place at this table yet.", None, DoFirst("take-character"))
    return player


def _about(context: CommandContext, player: Player) -> Reply:
    return [Message(escaped(cut(f"{describe_player(player, context.session.view())}.", 1000)))]


def _device(key: AccessKey) -> str:
    return f"{key.label or 'Link'} {key.created[:10]} ({key.id[:8]})"


def _devices(context: CommandContext) -> dict[str, str]:
    names, devices = {each.id: each.name for each in context.view.players}, context.session.people.devices()
    return {key.id: f"{cut(names[player], 40)}: {_device(key)}" for player, keys in devices.items() for key in keys}


def _requests(context: CommandContext) -> dict[str, str]:
    return {request.id: request.text for request in context.session.people.requests()}


def commands() -> Iterator[SlashCommand | CommandGroup]:
    whose = CommandOption("player", "GM: for someone else", suggest=autocomplete.people)
    yield SlashCommand("link", "Get your private link to this table's page", _link, [whose])
    yield CommandGroup("players", "The people at this table", [*_subcommands(whose)])


def _subcommands(whose: CommandOption) -> Iterator[SlashCommand]:
    needed = partial(CommandOption, required=True)
    player = needed("player", "A person at the table", suggest=autocomplete.people)
    character = needed("character", "One of the party", suggest=autocomplete.party)
    device = needed("device", "The device", suggest=lambda context, _, typed: matching(typed, _devices(context)))
    request = needed("request", "Who asks", suggest=lambda context, _, typed: matching(typed, _requests(context)))
    role = needed("role", "What they become", choices={role: role for role in get_args(Role)})
    alone = CommandOption("alone", "Sign out that player's other devices", "flag")
    yield SlashCommand("list", "Show who plays what, with your devices; the GM sees everyone's", _list)
    yield SlashCommand("sign-in", "Be the same player as on the page", _sign_in, [needed("link", "Your private link")])
    yield SlashCommand("watch", "Ask the GM for a place with no character", _watch)
    yield SlashCommand("rename", "Change your name at the table", _rename, [needed("name", "The new name"), whose])
    yield SlashCommand("sign-out", "Sign out one of your devices; the GM can anyone's", _sign_out, [device])
    yield SlashCommand("give", "GM: make a character a player's own", partial(_give, False), [character, player])
    yield SlashCommand("lend", "GM: lend a character until the evening ends", partial(_give, True), [character, player])
    yield SlashCommand("end-loan", "GM: take a lent character back", _end_loan, [character])
    yield SlashCommand("role", "GM: make someone a second GM, a player or a watcher", _role, [player, role])
    yield SlashCommand("send-away", "GM: sign out all of someone's devices", _send_away, [player])
    yield SlashCommand("approve", "GM: let in someone who asks", _approve, [request, alone])
    yield SlashCommand("decline", "GM: turn down someone who asks", _decline, [request])
