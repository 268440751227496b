"""The character sheet: building, checking, reading and writing it."""
