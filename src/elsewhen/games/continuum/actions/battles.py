"""Beginning a battle, moving it on and ending it."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Many, Refusal, Who, listing, quote
from elsewhen.games.continuum.rules import mechanics, rounds, world, wounds
from elsewhen.games.continuum.rules.world import Play


def _on_stage(play: Play) -> dict[str, str]:
    return {who: sheet.name for who, sheet in play.on_stage.items()}


class Battle(engine.Action):
    """Roll initiative and begin a battle. During one, bring in those who have just arrived."""

    role = "gm"
    example = "--fighter Bill --fighter Mrrow"

    fighter: Annotated[
        tuple[str, ...], Many(Who("Who fights, if not everyone who is up", _on_stage), label="Fighters")
    ] = ()

    @classmethod
    def title(cls) -> str:
        return "Roll initiative"

    def perform(self, play: Play) -> None:
        battle = play.world.battle or world.BattleState()
        ready = self.fighter or [who for who, sheet in play.on_stage.items() if not sheet.condition()]
        fighters = dict.fromkeys([*battle.initiative, *ready])
        if len(fighters) < 2:
            raise Refusal("A battle takes two; name more fighters, summon an opponent or reveal a scene.", "fighter")
        if len(fighters) == len(battle.initiative):
            raise Refusal("They are in this battle already; end it first to roll initiative afresh.")
        pools = {who: mechanics.plain_pool(play[who].use("initiative").dice, play[who].name) for who in fighters}
        battle.initiative = mechanics.initiative(play.chance, pools, battle.initiative)
        if not play.world.battle:
            rounds.reset_fight(play)
            play.world.battle = battle
        _tell_order(play, battle)


def _tell_order(play: Play, battle: world.BattleState) -> None:
    totals = [(play[who].name, battle.initiative[who]) for who in battle.order]
    play.verdict(f"{totals[0][0]} has the initiative.", rule="initiative", to="all")
    order = ", then ".join(f"{name} ({first})" for name, (first, *_) in totals)
    play.say(f"Round {battle.round}: {order}.", to="all")
    if ties := [f"{name} ({', '.join(map(str, again))})" for name, (_, *again) in totals if again]:
        play.say(f"Rolled again to break a tie: {listing(ties, 'and')}.", to="all")


def _current_battle(play: Play) -> world.BattleState:
    if not play.world.battle:
        raise Refusal("There is no battle going on; the GM begins one by rolling initiative.")
    return play.world.battle


class Pass(engine.Action):
    """Spend a turn on something other than an attack or a spell."""

    example = "--who Bill"

    def perform(self, play: Play) -> None:
        if play.actor_id not in _current_battle(play).initiative:
            raise Refusal(f"{quote(play.actor.name)} is not in this battle; the GM can bring them in.")
        rounds.warn_of_second_turn(play, play.actor_id)
        rounds.begin_turn(play, play.actor_id)
        play.say(f"{play.actor.name}'s turn is over.", to="all")
        rounds.end_turn(play, play.actor_id)


class NextRound(engine.Action):
    """Begin the next round without waiting for those who have yet to act."""

    role = "gm"

    def perform(self, play: Play) -> None:
        rounds.next_round(play, _current_battle(play))


class EndBattle(engine.Action):
    """Stop taking turns. Wounds stay, and those taken so far can no longer be soaked."""

    button = "End the battle"
    role = "gm"

    def perform(self, play: Play) -> None:
        battle = _current_battle(play)
        play.say(f"The battle ends in round {battle.round}.", to="all")
        if down := [f"{play[who].name} ({state})" for who in battle.order if (state := play[who].condition())]:
            play.say(f"Down: {listing(down, 'and')}.", to="all")
        play.world.battle = None
        rounds.reset_fight(play)
        wounds.close_hits(play)
