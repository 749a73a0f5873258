"""A picture's alternative text. It is a plain string, unless a part of it may be withheld."""

from typing import NamedTuple

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import Authored, Element, Footnote, Inline, Inlines, Math, Span, Text
from jopan.model.plain import own_text, plain_text
from jopan.model.tree import children
from jopan.read.markdown.attributes import read_attributes
from jopan.read.markdown.conditions import conditions_of, public_part
from jopan.read.markdown.verbatim import without_comments

_SPAN = regex(r"\[([^\[\]]*+)\](?=\{)")


class Alternative(NamedTuple):
    """The fields of a `Pictured`. At most one of them is set."""

    alt: str = ""
    description: Inlines = ()


def of_attribute(at: Position, typed: str) -> Alternative:
    text, done = without_comments(typed), 0
    parts: list[Inline] = []
    for found in _SPAN.finditer(text):
        read = read_attributes(text, found.end(), len(text))
        if read and found.start() >= done:
            conditions, words = conditions_of(at, read[0]), (Text(at, found[1]),)
            span = Span(at, words, authored=read[0].authored, conditions=conditions)
            parts += [Text(at, public_part(text[done : found.start()])), span]
            done = read[1]
    if not parts:
        return Alternative(public_part(typed).strip())
    return Alternative("", (*parts, Text(at, public_part(text[done:]))))


def of_caption(caption: Inlines) -> Alternative:
    words = _words(caption)
    if any(not isinstance(node, Text) for node in words):
        return Alternative("", words)
    return Alternative(" ".join(plain_text(words).split()))


def _words(nodes: tuple) -> Inlines:
    """Return only text and math, inside the spans that a condition or a style may withhold."""
    words: list[Inline] = []
    for node in (node for node in nodes if not isinstance(node, Footnote)):
        own: Inlines = (Text(node.at, own_text(node)), *_words(children(node)))
        if isinstance(node, Math) and "\\" in node.tex:  # It may have a phantom.
            own = (node,)
        elif isinstance(node, Element) and (node.conditions or node.authored != Authored()):
            own = (Span(node.at, own, authored=node.authored, conditions=node.conditions),)
        words += own
    return tuple(words)
