"""Character sheets as documents: one neutral description, to and from text, Markdown, RTF, JSON and PDF.

These are the names with which a game describes its sheet. Each format is a module that is imported when it is needed.
"""

from elsewhen.documents.fields import Derived, Flag, Heading, Items, Number, Text, Value, content_by
from elsewhen.documents.forms import Form, Row, Say, Stray, at_commas, means_nothing, one_of, whole_number
from elsewhen.documents.layout import Layout
from elsewhen.documents.look import Look, Palette
from elsewhen.documents.problem import Problem
from elsewhen.documents.quoting import plain

__all__ = [
    "Derived",
    "Flag",
    "Form",
    "Heading",
    "Items",
    "Layout",
    "Look",
    "Number",
    "Palette",
    "Problem",
    "Row",
    "Say",
    "Stray",
    "Text",
    "Value",
    "at_commas",
    "content_by",
    "means_nothing",
    "one_of",
    "plain",
    "whole_number",
]
