"""A Task at the table: the deck that it is drawn from, how it is announced, and what it leaves behind."""

from elsewhen import engine
from elsewhen.chance import DECK, Card
from elsewhen.games.shifter.rules import mechanics
from elsewhen.games.shifter.rules.mechanics import Drawn, Hand, Performed, Shifted
from elsewhen.games.shifter.rules.team import covers, end_link, set_stability, shifting_skill
from elsewhen.games.shifter.rules.world import Moment, Play, Terms
from elsewhen.report import Audience, Tone

MOMENTS_KEPT = 8
DIFFICULTY_NAMES = {number: name for name, number in mechanics.DIFFICULTIES.items()}


def cards_left(play: Play) -> tuple[Card, ...]:
    return tuple(card for card in DECK if card not in play.world.discards) if play.rulings.deck == "running" else DECK


def hand(play: Play, terms: Terms, owner: str | None = None) -> Hand:
    choose = play.rulings.speciality_card == "choose"
    return Hand(speciality=terms.speciality, choose=choose, left=cards_left(play), owner=owner)


def focus(play: Play) -> int:
    """The bonus that waits for the actor's next Task."""
    held = play.world.focus.get(play.who or "")
    return held.bonus if held else 0


def shifting_terms(play: Play, skill: str, modifier: int) -> Terms:
    """A Shifting Task straight from the actor's sheet."""
    tree, skill = play.pack.tree, shifting_skill(play, skill)
    return Terms(
        kind="shifting",
        skill=tree.name(skill),
        level=tree.level(play.actor.skills, skill),
        modifier=modifier,
        focus=focus(play),
        speciality=covers(play, skill),
    )


def shifting_task(play: Play, terms: Terms, owner: str | None = None) -> engine.Mechanic[Shifted]:
    return engine.bind(mechanics.shifting_task, hand(play, terms, owner), terms.total, play.actor.stability)


def announce(play: Play, terms: Terms, result: Drawn) -> None:
    """Show the working, and discard the cards from a running deck, even when no character drew them."""
    sums = [f"{terms.skill or 'Level'} {terms.level}"]
    sums += [f"{name} {n:+}" for name, n in (("modifier", terms.modifier), ("Focus", terms.focus)) if n]
    working = f"{', '.join(sums)}, {mechanics.face(Card(result.card))} = {result.level}"
    play.say(working, "tasks", to=_audience_of_level(play))
    # Cards drawn in secret go back, or the deck would show what they were.
    if play.rulings.deck == "running" and not play.secret:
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
    if result.outcome == "deleted":
        cost, tone = f"a loss of {result.loss} leaves no Stability. Deleted.", "bad"
    elif result.loss:
        cost, tone = f"it works, and costs {result.loss} Stability{left}.", "mixed"
    else:
        cost, tone = "it works, and costs no Stability.", "good"
    call = f"{result.colour.title()} {result.level}: {cost}"
    if in_passing and result.outcome == "success":
        play.say(call, "shifting")
    else:
        play.verdict(call, tone, "shifting")


def remember(play: Play, terms: Terms, result: Drawn) -> None:
    """Use up the actor's Focus, and keep the Task for Lashing."""
    play.world.focus.pop(play.actor_id, None)
    if play.secret or play.actor.deleted:
        return
    moments, earlier = play.world.moments, play.world.moments_of(play.actor_id)
    moments[play.new_id()] = Moment(
        who=play.actor_id,
        number=moments[earlier[-1]].number + 1 if earlier else 1,
        variant=play.world.at,
        terms=terms,
        hidden=bool(play.hidden),
        loss=result.loss if isinstance(result, Shifted) else 0,
        opponent=play.who not in play.party,
    )
    for key in earlier[: 1 - MOMENTS_KEPT]:
        del moments[key]


def settle_link(play: Play, result: Performed) -> None:
    if result.outcome == "success":
        play.world.link = play.actor_id
        play.say(f"{play.actor.name} holds the link: the team can talk in silence.", "link")
    elif play.world.link == play.actor_id:
        end_link(play)


def stake_stability(play: Play, terms: Terms, *, in_passing: bool = False) -> Shifted:
    """Draw and settle a Shifting Task in the course of some other action."""
    result = shifting_task(play, terms, owner=play.who)(play.chance)
    announce(play, terms, result)
    judge_shifting(play, result, in_passing=in_passing)
    set_stability(play, result.stability)
    return result


def draw_again(play: Play, moment: Moment) -> None:
    """Take back the last Task, with any Stability that it cost, and draw it on the same terms."""
    terms = moment.terms
    moment.lashes += 1
    play.say(f"The moment comes round again: {terms.skill or 'the last Task'}.", "lashing")
    if terms.kind == "shifting":
        set_stability(play, play.actor.stability + moment.loss)
        moment.loss = stake_stability(play, terms).loss
        return
    result = mechanics.task(play.chance, hand(play, terms), terms.total, terms.difficulty)
    announce(play, terms, result)
    judge_task(play, terms, result, hidden=moment.hidden)
    if terms.kind == "link":
        settle_link(play, result)


def _audience_of_level(play: Play) -> Audience:
    """A player always learns the level, unless it would give away an opponent's sheet."""
    return "table" if play.who and play.veiled(play.who) else "all"
