"""What a campaign's content holds, section by section, and the form for one thing in it."""

import re
from typing import Literal, TypeAlias

from msgspec import Struct

from elsewhen.engine import packs
from elsewhen.engine.content_fields import content_part
from elsewhen.engine.content_parts import ContentPart
from elsewhen.engine.game import AnyGame
from elsewhen.engine.packs import Raw
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import find
from elsewhen.table.access.layers import Layers
from elsewhen.table.forms.fields import FormField, form_field

ContentStatus: TypeAlias = Literal["pack", "made", "changed", "removed"]
"""`pack` is a thing as the packs have it, and the others are what the GM did."""


class ContentItem(Struct, frozen=True):
    id: str
    name: str
    text: str
    status: ContentStatus


class ContentSection(Struct, frozen=True):
    name: str
    noun: str
    """What one of its things is called."""
    help: str
    items: list[ContentItem]

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def own(self) -> list[ContentItem]:
        return [item for item in self.items if item.status != "pack"]

    def item(self, name: str) -> ContentItem:
        """By its id or its name."""
        key = find(name, {item.id: item.name for item in self.items}, f"{self.noun} called")
        return next(item for item in self.items if item.id == key)


class FieldGroup(Struct, frozen=True):
    label: str
    help: str
    fields: list[FormField]
    groups: list["FieldGroup"]
    empty: bool
    """Whether nothing is filled in, so that a form can tuck it away."""
    fixed: list[str]
    """The labels of values that only a pack's file can change."""

    def every_field(self) -> list[FormField]:
        return [*self.fields, *(field for group in self.groups for field in group.every_field())]


class ContentForm(Struct, frozen=True):
    section: ContentSection
    item: ContentItem | None
    """What is being changed, unless the thing is new."""
    body: FieldGroup


def catalogue(game: AnyGame, layers: Layers) -> dict[str, ContentSection]:
    """The game's own sections, and then the tables that every game has."""
    own, whole, sections = layers.own(game), layers.whole(game), {}
    for name, kind in sorted(packs.sections(game.pack).items(), key=lambda pair: pair[0] == "tables"):
        packed, items = layers.packs.get(name, {}), []
        for key, thing in (packed | whole.get(name, {})).items():
            place = f"{name}.{key}"
            edited: ContentStatus = "removed" if own.get(place) is None else "changed" if key in packed else "made"
            status = edited if place in own else "pack"
            items.append(ContentItem(key, thing.get("name", key), thing.get("text", ""), status))
        noun = re.split(r"(?<=[a-z])(?=[A-Z])", kind.__name__)[-1].lower()
        sections[name] = ContentSection(name, noun, " ".join((kind.__doc__ or "").split("\n\n")[0].split()), items)
    return sections


def part_for(game: AnyGame, section: str, present: Raw) -> ContentPart:
    part = content_part(packs.sections(game.pack)[section], present)
    # An opponent's type is its action too, and `editing` belongs to the action alone.
    part.fields.pop("editing", None)
    return part


def field_group(part: ContentPart, play: AnyPlay) -> FieldGroup:
    fields = [form_field(parameter, play) for parameter in part.parameters]
    for field in fields:
        # Whether a choice may be left empty goes by its type, and not by the value that it has now.
        field.blank = "None" if field.name in part.optional else None
        field.folded |= field.name == "source"
    groups = [field_group(child, play) for child in part.children]
    return FieldGroup(part.label, part.help, fields, groups, not any(part.present.values()), part.fixed)
