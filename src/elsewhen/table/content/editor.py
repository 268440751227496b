"""The GM's side of a campaign's content. Each change is one entry in the log, which can be undone."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.records import Entry
from elsewhen.engine import packs
from elsewhen.engine.packs import Raw
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.studies import Findings
from elsewhen.refusal import Refusal, find, fold, quote
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.layers import OPPONENTS, Layers
from elsewhen.table.actions.content import EditContent, UsePacks, require_sheets_fit
from elsewhen.table.content.catalogue import ContentForm, ContentItem, ContentSection, catalogue, field_group, part_for
from elsewhen.table.content.pack_writing import write_pack
from elsewhen.table.requests.request import entry_id
from elsewhen.table.turns.runner import TurnRunner

MOST_EDITS = 1000


class ContentDraft(Struct, frozen=True):
    """A thing as it was typed into its form. Values that are not given stay as they are, and a blank one is emptied."""

    section: str
    editing: str | None
    """The id or name of the thing to change, unless it is new."""
    values: Mapping[str, Any]


class _Present(Struct, frozen=True):
    """The content as it is now, with a copy of the state that may be played with."""

    layers: Layers
    play: AnyPlay

    def section(self, name: str) -> ContentSection:
        sections = catalogue(self.play.game, self.layers)
        return sections[find(name, {key: each.noun for key, each in sections.items()}, "kind of content called")]

    def thing(self, section: ContentSection, item: ContentItem | None) -> Raw:
        content = self.layers.packs if item and item.status == "removed" else self.layers.whole(self.play.game)
        return content[section.name][item.id] if item else {}

    def without_edit(self, section: str, key: str) -> Layers:
        edits = {place: each for place, each in self.layers.edits.items() if place != f"{section}.{key}"}
        bestiary = {saved: each for saved, each in self.layers.bestiary.items() if (section, saved) != (OPPONENTS, key)}
        return Layers(self.layers.packs, edits, bestiary)

    def drafted(self, draft: ContentDraft) -> tuple[Layers, ContentSection, str, str]:
        """The content with a draft saved in it, and the thing's section, id and name."""
        game, layers, section = self.play.game, self.layers, self.section(draft.section)
        item = section.item(draft.editing) if draft.editing else None
        part = part_for(game, section.name, self.thing(section, item))
        names = {each.name: each.name for each in part.every_parameter()}
        thing = part.read({find(name, names, "field"): raw for name, raw in draft.values.items()}, self.play) or {}
        name = thing.get("name", "")
        others = (fold(each.name) for each in section.items if each != item and each.status != "removed")
        if fold(name) in others and not (item and item.name == name):
            raise Refusal(f"The name {quote(name)} is in use; give another, or change the one that has it.", "name")
        key = item.id if item else self._free_id(name or section.noun)
        if section.name == OPPONENTS and game.opponent:
            layers = replace(self.without_edit(OPPONENTS, key), bestiary=layers.bestiary | {key: thing})
        else:
            layers = replace(layers, edits=layers.edits | {f"{section.name}.{key}": thing})
        if problems := layers.new_problems(game, self.layers):
            place = f"[{section.name}.{key}]"
            raise Refusal("\n".join(name + each[len(place) :] if each.startswith(place) else each for each in problems))
        return layers, section, key, name

    def _free_id(self, name: str) -> str:
        """Ids are kept apart across sections too, since a game may look in several at once."""
        taken = {item.id for section in catalogue(self.play.game, self.layers).values() for item in section.items}
        return next(key for n in count(1) if (key := fold(name) + f"-{n}" * (n > 1)) not in taken)


class ContentEditor:
    """Get one from `Session.content`. All of it is for the GM alone."""

    def __init__(self, gate: Gate, runner: TurnRunner) -> None:
        self._gate, self._runner = gate, runner

    def sections(self) -> list[ContentSection]:
        now = self._present()
        return [*catalogue(now.play.game, now.layers).values()]

    def form(self, section: str, editing: str | None = None) -> ContentForm:
        now = self._present()
        found = now.section(section)
        item = found.item(editing) if editing else None
        part = part_for(now.play.game, found.name, now.thing(found, item))
        return ContentForm(found, item, field_group(part, now.play))

    def try_out(self, draft: ContentDraft) -> Findings:
        """What a thing would do in play. Nothing is stored, and what `save` would refuse is refused."""
        now = self._present()
        game, (layers, section, key, name) = now.play.game, now.drafted(draft)
        require_sheets_fit(now.play, pack := layers.typed(game))
        play = game.play(replace(now.play.state, bestiary={}), lambda: pack)
        if isinstance(table := getattr(pack, section.name)[key], packs.Table):
            rolled = play.chance.roll(len(table.rows), name)
            return Findings(lines=[f"{rolled} of {len(table.rows)}: {table.rows[rolled - 1]}"])
        return game.try_content(play, section.name, key) or Findings(lines=[f"{name} is ready to save."])

    def save(self, draft: ContentDraft, request: str | None = None) -> Entry:
        def saved(now: _Present) -> tuple[Layers, str]:
            layers, section, _, name = now.drafted(draft)
            if len(layers.edits) > max(MOST_EDITS, len(now.layers.edits)):
                raise Refusal(f"A campaign holds {MOST_EDITS:,} edits at most; save them as a pack, and use that.")
            return layers, f"{'Changed' if draft.editing else 'Made'} the {section.noun} {name}."

        return self._change(saved, request)

    def remove(self, section: str, name: str, request: str | None = None) -> Entry:
        """Take a thing out of the game. One from a pack can be brought back with `restore`."""

        def removed(now: _Present) -> tuple[Layers, str]:
            found = now.section(section)
            item = found.item(name)
            if item.status == "removed":
                raise Refusal(f"{item.name} has been removed already.")
            layers = now.without_edit(found.name, item.id)
            if item.status != "made":
                layers = replace(layers, edits=now.layers.edits | {f"{found.name}.{item.id}": None})
            return layers, f"Removed the {found.noun} {item.name}."

        return self._change(removed, request)

    def restore(self, section: str, name: str, request: str | None = None) -> Entry:
        """Put a thing that was changed or removed back as its pack has it."""

        def restored(now: _Present) -> tuple[Layers, str]:
            found = now.section(section)
            item = found.item(name)
            if item.status not in ("changed", "removed"):
                raise Refusal(f"No pack has another version of {item.name} to go back to.")
            return now.without_edit(found.name, item.id), f"The {found.noun} {item.name} is as its pack has it again."

        return self._change(restored, request)

    def use_packs(self, files: Mapping[str, str], request: str | None = None, *, afresh: bool = False) -> Entry:
        """Lay packs over the campaign's packs, or `afresh` over today's starter pack. The edits stay on top."""

        def packed(now: _Present) -> tuple[Layers, str]:
            content = now.play.game.content(files, None if afresh else now.layers.packs)
            kept = ", with your own edits over it" if now.layers.edits else ""
            said = f"The campaign's content now follows {', '.join(files) or 'the starter pack'}{kept}."
            return replace(now.layers, packs=content), said

        return self._change(packed, request, UsePacks)

    def as_pack(self) -> bytes:
        """The GM's own edits, as a pack's file."""
        now = self._present()
        return write_pack(now.play.game, now.layers, self._gate.campaign.name)

    def _present(self) -> _Present:
        with self._gate.reading() as transaction:
            self._gate.require_gm("see or change the campaign's content")
            return _Present(Layers.of(transaction.state, transaction), self._gate.storage.snapshot(transaction).draft())

    def _change(
        self, plan: Callable[[_Present], tuple[Layers, str]], request: str | None, kind: type[EditContent] = EditContent
    ) -> Entry:
        now = self._present()
        with self._gate.reading() as transaction:
            if request and (done := transaction.entry(entry_id(self._gate.viewer.id, request))):
                return done
        layers, said = plan(now)
        if problems := layers.new_problems(now.play.game, now.layers):
            raise Refusal("Other content would then be broken, so change that first. " + "\n".join(problems))
        before = {name: getattr(now.play.state, name) for name in layers.state}
        action = kind(before=before, after=layers.state, content=layers.merged, said=said)
        return self._runner.perform(action, request, saved=lambda transaction, _: transaction.keep(layers.rows))
