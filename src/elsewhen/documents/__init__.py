"""Character sheets as documents: one neutral description, to and from text, Markdown, RTF, JSON and PDF."""

from elsewhen.documents.fields import Heading, Items, Number, Text
from elsewhen.documents.layout import Layout
from elsewhen.documents.problem import Problem

__all__ = ["Heading", "Items", "Layout", "Number", "Problem", "Text"]
