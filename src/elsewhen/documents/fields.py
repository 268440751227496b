"""The kinds of field on a sheet."""

from msgspec import Struct


class Field(Struct, frozen=True):
    label: str


class Heading(Field, frozen=True):
    """A line that groups the fields below it."""


class Text(Field, frozen=True):
    key: str
    long: bool = False


class Number(Field, frozen=True):
    key: str


class Items(Field, frozen=True):
    key: str
