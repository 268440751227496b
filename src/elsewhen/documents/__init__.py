"""Character sheets as documents: one neutral description, to and from text, Markdown, RTF, JSON and PDF.

These are the names with which a game describes its sheet. Each format is a module that is imported when it is needed.
"""

from elsewhen.documents.fields import Derived, Flag, Heading, Items, Number, Text, Value
from elsewhen.documents.forms import Form
from elsewhen.documents.layout import Layout
from elsewhen.documents.problem import Problem

__all__ = ["Derived", "Flag", "Form", "Heading", "Items", "Layout", "Number", "Problem", "Text", "Value"]
