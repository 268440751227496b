"""Each human's recent actions, and which of them can still be followed up."""

from elsewhen.games.specter.rules.world import Play, Reached, RecentAction

ACTIONS_KEPT = 8


def remember(play: Play, reached: Reached | None = None, *, pulse: bool = False) -> str:
    """Record an action, and return its id. Secret ones are counted apart, so that they push out no open one."""
    key, earlier = play.new_id(), play.world.actions_of(play.actor_id)
    play.world.moments[key] = RecentAction(
        who=play.actor_id,
        number=max((action.number for action in earlier.values()), default=0) + (not play.secret),
        reached=reached,
        pulse=pulse,
        evening=play.state.evening,
        known_to="all" if not play.secret else "gm" if play.gm else "player",
    )
    for old in [old for old, action in earlier.items() if action.secret == play.secret][ACTIONS_KEPT - 1 :]:
        del play.world.moments[old]
    return key


def current(play: Play, *, rolls: bool = False) -> dict[str, RecentAction]:
    """The acting human's latest action this evening, or latest roll, by its id.

    If that was secret, the latest open one follows it: a button that vanished would give the secret away.
    """
    tonight = [
        (key, action)
        for key, action in play.world.actions_of(play.who or "").items()
        if action.evening in (None, play.state.evening) and (action.reached or not rolls)
    ]
    return dict(tonight[:1] + [(key, action) for key, action in tonight if not action.secret][:1])


def latest(play: Play, *, rolls: bool = False) -> str:
    """The id of the latest action that whoever asks knows of, or nothing."""
    return next((key for key, action in current(play, rolls=rolls).items() if play.gm or action.known_to != "gm"), "")
