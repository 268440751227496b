"""A Task at the table: the deck that it is drawn from, how it is announced, and what it leaves behind."""

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.chance import DECK, Card
from elsewhen.games.shifter.rules import mechanics
from elsewhen.games.shifter.rules.cards import Hand, face
from elsewhen.games.shifter.rules.mechanics import Drawn, Performed, Shifted
from elsewhen.games.shifter.rules.team import covers, end_link, shifting_skill
from elsewhen.games.shifter.rules.world import Knower, Moment, Play, Terms
from elsewhen.report import Audience, Tone

MOMENTS_KEPT = 8
DIFFICULTY_NAMES = {number: name for name, number in mechanics.DIFFICULTIES.items()}


def cards_left(play: Play) -> tuple[Card, ...]:
    return tuple(card for card in DECK if card not in play.world.discards) if play.rulings.deck == "running" else DECK


def discards_drawn_cards(play: Play) -> bool:
    """Cards drawn in secret go back even into a running deck, or the deck would show what they were."""
    return play.rulings.deck == "running" and not play.secret


def hand(play: Play, terms: Terms) -> Hand:
    return Hand(
        speciality=terms.speciality,
        choose=play.rulings.speciality_card == "choose",
        left=cards_left(play),
        running=play.rulings.deck == "running",
        label="Shifting" if terms.kind == "shifting" else "Task",
    )


def focus(play: Play) -> int:
    """The bonus that waits for the actor's next Task."""
    held = play.world.focus.get(play.who or "")
    return held.bonus if held else 0


def shifting_terms(play: Play, skill: str, difficulty: int | None, modifier: int = 0) -> Terms:
    """A Shifting Task straight from the actor's sheet."""
    tree, skill = play.pack.tree, shifting_skill(play, skill)
    return Terms(
        kind="shifting",
        skill=tree.name(skill),
        level=tree.level(play.actor.skills, skill),
        difficulty=difficulty,
        modifier=modifier,
        focus=focus(play),
        speciality=covers(play, skill),
    )


def shifting_in_turn(play: Play, terms: Terms) -> engine.Mechanic[Shifted]:
    """The actor's Shifting Task among several in one report, so its cards bear their name."""
    named = replace(hand(play, terms), owner=play.who, label=play.actor.name)
    return engine.bind(mechanics.shifting_task, named, terms.total, play.actor.stability)


def announce(play: Play, terms: Terms, result: Drawn) -> None:
    """Show the working, and discard the cards from a running deck, even when no character drew them."""
    sums = [f"{terms.skill or 'Level'} {terms.level}"]
    sums += [f"{name} {n:+}" for name, n in terms.adjustments.items() if n]
    working = f"{', '.join(sums)}, {face(Card(result.card))} = {result.level}"
    play.say(working, "tasks", to=_audience_of_level(play))
    if discards_drawn_cards(play):
        if hand(play, terms).reshuffles:
            play.world.discards.clear()
            play.say("Too few cards were left, so the deck was shuffled first.", "deck", to="all")
        play.world.discards |= dict.fromkeys(result.cards, True)


def judge_task(play: Play, terms: Terms, result: Performed, *, hidden: bool) -> None:
    call = f"{result.colour.title()} {result.level}: {result.performance}."
    if hidden or terms.difficulty is None:
        play.verdict(call, "plain", "performance", to=_audience_of_level(play))
    else:
        play.say(call, "performance", to=_audience_of_level(play))
    if (difficulty := terms.difficulty) is not None:
        needed = f"{DIFFICULTY_NAMES[difficulty]} ({difficulty})" if difficulty in DIFFICULTY_NAMES else difficulty
        tone: Tone = "good" if result.outcome == "success" else "bad"
        play.verdict(f"{result.outcome.title()} against {needed}.", tone, "performance", to="gm" if hidden else "table")


def judge_shifting(play: Play, result: Shifted, *, in_passing: bool = False) -> None:
    """A Shifting Task made `in_passing` leaves the verdict to what it was made for."""
    left = "" if play.who else f", leaving {result.stability}"
    tone: Tone
    if not result.stability:
        cost, tone = f"a loss of {result.loss} leaves no Stability. Deleted.", "bad"
    elif result.loss:
        cost, tone = f"it works, and costs {result.loss} Stability{left}.", "mixed"
    else:
        cost, tone = "it works, and costs no Stability.", "good"
    call = f"{result.colour.title()} {result.level}: {cost}"
    if in_passing and result.stability:
        play.say(call, "shifting", to=_audience_of_level(play))
    else:
        play.verdict(call, tone, "shifting", to=_audience_of_level(play))


def remember(play: Play, terms: Terms, loss: int = 0, *, hidden: bool = False, lashes: int = 0) -> str:
    """Keep the actor's Task for Lashing, and return its id. Any but a second try uses up their Focus."""
    world, who, key = play.world, play.actor_id, play.new_id()
    if not lashes:
        world.focus.pop(who, None)
    known_to: Knower = "table" if not play.secret else "gm" if play.gm else "player"
    earlier = world.moments_of(who)
    world.moments[key] = Moment(
        who=who,
        number=world.moments[earlier[-1]].number + 1 if earlier else 1,
        variant=world.announced.of(who),
        terms=terms,
        hidden=hidden,
        loss=loss,
        lashes=lashes,
        opponent=who not in play.party,
        known_to=known_to,
    )
    for old in [each for each in earlier if world.moments[each].known_to == known_to][: 1 - MOMENTS_KEPT]:
        del world.moments[old]
    return key


def settle_link(play: Play, *, success: bool) -> None:
    if success:
        play.world.link = play.actor_id
        play.say(f"{play.actor.name} holds the link: the team can talk in silence.", "link")
    elif play.world.link == play.actor_id:
        end_link(play)


def _audience_of_level(play: Play) -> Audience:
    """A player always learns the level, unless it would give away an opponent's sheet."""
    return "table" if play.who and play.veiled(play.who) else "all"
