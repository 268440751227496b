"""The checks that Elsewhen runs on its own games, for the authors of others.

```python
@pytest.mark.parametrize("check", elsewhen.testing.CHECKS)
def test_my_game(check):
    check(GAME)
```
"""

from collections.abc import Callable

from elsewhen.engine.game import AnyGame
from elsewhen.testing.checks import (
    buttons_work_and_can_be_undone,
    commands_are_described,
    content_is_whole,
    hidden_numbers_stay_hidden,
    odds_agree_with_rolling,
    rolled_characters_are_legal_and_survive_their_sheets,
)
from elsewhen.testing.properties import (
    a_waiting_roll_can_always_be_finished,
    undoing_everything_restores_the_campaign,
    what_is_done_in_secret_does_not_show,
)

__all__ = ["CHECKS"]

CHECKS: tuple[Callable[[AnyGame], None], ...] = (
    commands_are_described,
    odds_agree_with_rolling,
    content_is_whole,
    rolled_characters_are_legal_and_survive_their_sheets,
    buttons_work_and_can_be_undone,
    hidden_numbers_stay_hidden,
    what_is_done_in_secret_does_not_show,
    undoing_everything_restores_the_campaign,
    a_waiting_roll_can_always_be_finished,
)
"""Each takes a `Game` that is installed, and raises `AssertionError` at a fault."""
