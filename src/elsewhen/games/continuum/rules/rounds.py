"""Turns and rounds. They follow the play: whoever attacks or casts has had their turn."""

from elsewhen.engine import listing
from elsewhen.games.continuum.rules.fighting import Fighter, FightRole
from elsewhen.games.continuum.rules.world import BattleState, Play, side_of


def waiting(play: Play, battle: BattleState) -> list[str]:
    """Those who are on their feet and have not had this round's turn, in order."""
    due = (who for who in battle.order if who in play.state.characters and battle.acted.get(who) != battle.round)
    return [who for who in due if not play.condition(who)]


def warn_of_second_turn(play: Play, who: str) -> None:
    """It goes by the state that a roll began in, so that nothing new is asked once the dice are out."""
    began, battle = play.began, play.began.world.battle
    if battle and battle.acted.get(who) == battle.round and (skipped := waiting(began, battle)):
        names = listing((began[each].name for each in skipped), "and")
        again = f"{play[who].name} has acted in round {battle.round}. Acting again begins round {battle.round + 1}"
        play.warn(f"{again}, and {names} will lose a turn.", "Begin the next round")


def begin_turn(play: Play, who: str) -> None:
    """Someone who acts for a second time has begun the next round."""
    battle = play.world.battle
    if battle and battle.acted.get(who) == battle.round:
        next_round(play, battle)


def end_turn(play: Play, who: str) -> None:
    battle = play.world.battle
    if not battle or who not in battle.initiative:
        return
    battle.acted[who] = battle.round
    if not waiting(play, battle):
        next_round(play, battle)
    if ahead := waiting(play, battle):
        play.say(f"Next: {play[ahead[0]].name}.", "initiative", to="all")


def next_round(play: Play, battle: BattleState) -> None:
    battle.round += 1
    play.world.party.served.clear()
    play.world.opponents.served.clear()
    play.say(f"Round {battle.round}.", "initiative", to="all")


def upcoming(play: Play, who: str, actor: str) -> Fighter:
    """Someone as they will stand once `actor` has begun a turn, which may be in a new round."""
    fighter, battle = Fighter.of(play, who), play.world.battle
    if battle and battle.acted.get(actor) == battle.round:
        fighter.served = {}
    return fighter


def serve(play: Play, who: str, side: FightRole) -> None:
    """Commit a trait that is no combat trait to one side for the rest of the round."""
    trait = Fighter.of(play, who).use(side).trait
    if play.world.battle and who in play.world.battle.initiative and trait and not play[who].serves_both(trait):
        side_of(play, who).served.setdefault(who, {})[trait.name] = side


def reset_fight(play: Play) -> None:
    """Soaking starts afresh, and nobody is behind cover any more."""
    for side in (play.world.party, play.world.opponents):
        for passing in (side.served, side.soaked, side.cover, side.shot_at):
            passing.clear()
