"""Discord's documented limits, written out apart from the bot's own figures."""

import re

SUBCOMMAND, TEXT, INTEGER, BOOLEAN, ATTACHMENT = 1, 3, 4, 5, 11


def size(text):
    return len(text.encode("utf-16-le")) // 2


def check_commands(commands):
    assert len(commands) <= 100
    _check_names(commands)
    for command in commands:
        assert _characters(command) <= 8000, command["name"]
        _check_options(command)


def _characters(node):
    inside = node.get("options", []) + node.get("choices", [])
    return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(map(_characters, inside))


def _check_names(nodes):
    assert len({node["name"] for node in nodes}) == len(nodes), [node["name"] for node in nodes]
    for node in nodes:
        assert re.fullmatch(r"[-_\w]{1,32}", node["name"]) and node["name"] == node["name"].lower(), node
        assert 1 <= size(node["description"]) <= 100, node


def _check_options(command):
    options = command.get("options", [])
    assert len(options) <= 25, command["name"]
    _check_names(options)
    assert len({option["type"] == SUBCOMMAND for option in options}) <= 1
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True), command["name"]
    for option in options:
        assert not (option.get("choices") and option.get("autocomplete"))
        assert 1 <= option.get("max_length", 1) <= 6000
        check_choices(option.get("choices", []))
        _check_options(option)


def check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 1 <= size(choice["name"]) <= 100 and 1 <= size(choice["value"]) <= 100, choice


def check_message(message):
    embeds, rows = message.get("embeds") or [], message.get("components") or []
    assert message.get("content") or embeds, "an empty message"
    assert size(message.get("content") or "") <= 2000
    assert len(embeds) <= 10 and sum(size(embed["description"]) for embed in embeds) <= 6000
    assert all(1 <= size(embed["description"]) <= 4096 for embed in embeds)
    assert len(message.get("nonce", "")) <= 25
    assert len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows)
    buttons = [button for row in rows for button in row["components"]]
    assert len({button["custom_id"] for button in buttons}) == len(buttons)
    for button in buttons:
        assert 1 <= size(button["label"]) <= 80 and 1 <= size(button["custom_id"]) <= 100, button


def check_modal(modal):
    assert 1 <= size(modal["title"]) <= 45 and 1 <= size(modal["custom_id"]) <= 100
    assert 1 <= len(modal["components"]) <= 5
    for label in modal["components"]:
        box = label["component"]
        assert 1 <= size(label["label"]) <= 45 and size(label.get("description", "")) <= 100
        assert size(box["custom_id"]) <= 100 and size(box.get("value", "")) <= 4000


def check_option(declared, value):
    """What Discord's own client will not let a person send."""
    assert type(value) is {TEXT: str, INTEGER: int, BOOLEAN: bool, ATTACHMENT: tuple}[declared["type"]], declared
    assert value in [choice["value"] for choice in declared.get("choices", [{"value": value}])]
    if declared["type"] == INTEGER:
        assert declared.get("min_value", value) <= value <= declared.get("max_value", value)
    if declared["type"] == TEXT:
        assert len(value) <= declared.get("max_length", 6000)
