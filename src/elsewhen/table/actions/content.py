"""Changing a campaign's content, without breaking a sheet that is in use."""

from collections import Counter
from typing import Any

from elsewhen.engine import Action, Refusal, packs
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import listing
from elsewhen.table.actions.overrides import can_be_shown, ids_in, references


class EditContent(Action):
    """Switch to other content, which the caller stores along with the entry."""

    role = "gm"
    before: dict[str, Any]
    after: dict[str, Any]
    """The fields of the state that say what the content is, as the caller found them and as they are to be."""
    content: dict[str, Any]
    said: str

    def perform(self, play: AnyPlay) -> None:
        if any(getattr(play.state, name) != value for name, value in self.before.items()):
            raise Refusal("The campaign's content was changed at the same moment; try again.")
        require_sheets_fit(play, packs.load(play.game.pack, self.content, "The campaign's content"))
        for name, value in self.after.items():
            setattr(play.state, name, value)
        play.say(self.said, to="gm")


class UsePacks(EditContent):
    """The same, when it is the packs that change."""


def require_sheets_fit(play: AnyPlay, pack: Any) -> None:
    """Refuse a pack that lacks what a sheet refers to, or under which a player's sheet breaks a rule that it kept."""
    changed = play.game.play(play.state, lambda: pack)
    for who, member in play.state.characters.items():
        sheet, kept = member.sheet, references(changed, who)
        for field, names in references(play, who).items():
            if lost := [names[key] for key in ids_in(getattr(sheet, field)) if key in names.keys() - kept[field]]:
                raise Refusal(f"{sheet.name} uses {listing(lost, 'and')}, which would go; change the sheet first.")
        if not member.opponent and (broken := _newly_broken(play, changed, who)):
            raise Refusal(f"That would break {sheet.name}'s sheet, so change the sheet first. {broken}")
    if not can_be_shown(changed) and can_be_shown(play):
        raise Refusal("Something that is in play depends on the content as it is; end or change that first.")


def _newly_broken(before: AnyPlay, after: AnyPlay, who: str) -> str:
    """Errors are matched by their place, since one that a sheet had already can come back with other numbers in it."""
    old, new = (
        [each for each in play.game.check(play[who], play.pack, play.rulings) if each.severity == "error"]
        for play in (before, after)
    )
    more = Counter(each.place for each in new) - Counter(each.place for each in old)
    return " ".join(each.message for each in new if each.place in more and each not in old)
