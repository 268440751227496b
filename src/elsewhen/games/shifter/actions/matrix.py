"""Harming and strengthening variants, and what that does to those who depend on them."""

from typing import Annotated, ClassVar

from elsewhen import engine
from elsewhen.engine import Flag, LeaveOut, Many, Number, Pick, Refusal, Who, quote
from elsewhen.games.shifter.actions.parameters import variants
from elsewhen.games.shifter.rules.matrix import NEXUS, Trend
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY
from elsewhen.games.shifter.rules.team import existing, go_home, in_variant, set_stability
from elsewhen.games.shifter.rules.world import Play, audience
from elsewhen.report import Tone


def _own_past(play: Play, who: str) -> list[str]:
    home = next((key for key, variant in play.world.variants.items() if variant.is_home_of(play[who])), None)
    return play.world.ancestry(home)


class _ChangeOfStability(engine.Action):
    """A change to a variant, which the GM confirms after seeing what it does to whom."""

    role = "gm"
    tone: ClassVar[Tone]
    trend: ClassVar[Trend]

    variant: Annotated[str, Pick("The variant", variants, positional=True)]
    amount: Annotated[int, Number("How much Stability is at stake for each Shifter", 0, FULL_STABILITY)]
    by: Annotated[tuple[str, ...], Many(Who("Who did it", existing))] = ()

    def natives(self, play: Play) -> dict[str, str]:
        variant = play.world.variants[self.variant]
        return {who: "home" for who in play.state.characters if variant.is_home_of(play[who]) and not play[who].deleted}

    def carry_out(self, play: Play, verb: str, done: str, reasons: dict[str, str], change: int) -> bool:
        variant = play.world.variants[self.variant]
        effects = []
        for who, reason in reasons.items():
            before = play[who].stability
            after = min(max(before + change, 0), FULL_STABILITY)
            effects.append(f"{play[who].name} ({reason}) {before} → {after}{'' if after else ', DELETED'}")
        preview = f"{'; '.join(effects) or 'Nobody is affected'}."
        if not play.confirm(f"{verb} {variant.name}? {preview}", verb, owner="gm"):
            play.say(f"Not confirmed, so {variant.name} stays as it is. It would be: {preview}", to="gm")
            return False
        play.verdict(f"{variant.name} is {done}.", self.tone, "upheaval", to=audience(variant))
        if play.rulings.tracks_entropy and done != "destroyed":
            variant.trend = self.trend
            play.say(f"It has {variant.vitality}.", "entropy", to=audience(variant))
        for who in reasons:
            set_stability(play.acting(who), play[who].stability + change)
        return True


class Destabilise(_ChangeOfStability):
    """Damage or destroy a variant. You see who loses Stability, and who is deleted, before you confirm."""

    example = "Nexus --amount 10 --choose yes"
    tone = "bad"
    trend = "falling"

    destroy: Annotated[bool, Flag("It ceases to exist")] = False
    own_past: Annotated[
        tuple[str, ...], Many(Who("Who damaged their own past, where the map does not show it", existing), folded=True)
    ] = ()

    def perform(self, play: Play) -> None:
        variant = play.world.variants[self.variant]
        if variant.destroyed:
            raise Refusal(f"{quote(variant.name)} has been destroyed already; pick another variant.", "variant")
        if self.destroy and self.variant == NEXUS:
            raise Refusal("Nexus is always there.", "destroy", LeaveOut("destroy"))
        # Reading: someone who is hit for several reasons loses the amount once.
        reasons = {who: "damaged a natural timeline" for who in self.by if variant.natural}
        meddlers = [who for who in self.by if self.variant in _own_past(play, who)]
        reasons |= dict.fromkeys([*meddlers, *self.own_past], "own past") | self.natives(play)
        verb, done = ("Destroy", "destroyed") if self.destroy else ("Destabilise", "destabilised")
        if self.carry_out(play, verb, done, reasons, -self.amount) and self.destroy:
            variant.destroyed = True
            if stranded := in_variant(play, self.variant):
                go_home(play, stranded)


class Strengthen(_ChangeOfStability):
    """Shore up a variant. Its natives, and those who did it, get Stability back."""

    example = "Nexus --amount 10 --choose yes"
    tone = "good"
    trend = "rising"

    def perform(self, play: Play) -> None:
        reasons = dict.fromkeys(self.by, "strengthened it") | self.natives(play)
        variant = play.world.variants[self.variant]
        verb, done = ("Restore", "restored") if variant.destroyed else ("Strengthen", "strengthened")
        if self.carry_out(play, verb, done, reasons, self.amount):
            variant.destroyed = False
