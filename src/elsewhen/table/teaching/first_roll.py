"""What is said at each step of a player's first roll."""

import tomllib
from functools import cache

from elsewhen.engine.actions import Roll
from elsewhen.engine.game import AnyGame

USUAL = {
    "sheet": "Your rolls are the outlined buttons on your sheet. Tap one: nothing happens until you confirm it.",
    "odds": "These odds are exact, and follow whatever you change. “Why this chance?” shows what helps and hinders.",
    "button": "That is all. Tap the button, and the whole table sees what comes up.",
    "question": "The roll waits for your choice. Beside each answer is the chance of success that it leaves you.",
    "result": "The log shows the working, and the GM says what comes of it.",
}


@cache
def first_roll_steps(game: AnyGame) -> dict[str, str]:
    """By step: those of `USUAL`, a roll's command for the top of its form, and `command.parameter` for a field.

    The table `first-roll` of a game's `reference.toml` adds steps and rewords them.
    """
    steps = dict(USUAL)
    for roll in (action for action in game.actions if issubclass(action, Roll)):
        steps[roll.command()] = roll.summary()
        if target := roll.parameters().get(roll.target_number or ""):
            steps[f"{roll.command()}.{target.name}"] = f"{target.field.help.rstrip('.')}. Ask the GM."
    own: dict[str, str] = tomllib.loads(game.file("reference.toml")).get("first-roll", {})
    return steps | own
