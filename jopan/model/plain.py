"""Nodes as bare words: for a bookmark, a search, or a title that is repeated elsewhere."""

from collections.abc import Iterable, Mapping

from jopan.model.nodes import (
    Break,
    Code,
    CodeSpan,
    Equation,
    Footnote,
    Image,
    Inlines,
    Lab,
    Math,
    Node,
    Printout,
    Reference,
    Text,
)
from jopan.model.tree import LEAVES, NODE_TYPES, children

_WORDLESS = set(NODE_TYPES) - LEAVES - {Lab, Image}  # Only their children have text.


def own_text(node: Node) -> str:
    """Return the characters that a node itself holds, without its children's."""
    if type(node) in _WORDLESS:
        return ""
    match node:
        case Text() | CodeSpan() | Code() | Printout():
            return node.text
        case Math() | Equation():
            return node.tex
        case Lab():
            return node.code
        case Reference():
            return node.typed
        case Image():
            return node.alt
        case Break():
            return " "
    return ""


def _without_notes(nodes: Iterable[Node]) -> list[Node]:
    found = []
    for node in nodes:
        if type(node) in LEAVES:
            found.append(node)
        elif type(node) is not Footnote:
            found += (node, *_without_notes(children(node)))
    return found


def plain_text(nodes: Iterable[Node], math: Mapping[str, str] | None = None) -> str:
    """Return the text without its footnotes. `math` reads TeX as Unicode."""
    texts = []
    for node in _without_notes(nodes):
        if type(node) is Text:
            texts.append(node.text)
        elif math and type(node) is Math:
            texts.append(math.get(node.tex, node.tex))
        else:
            texts.append(own_text(node))
    return "".join(texts).replace("\u00a0", " ").strip()


def title_leaves(title: Inlines) -> Inlines:
    """Return the words and formulas, without their styles, links or footnotes."""
    return tuple([n for n in _without_notes(title) if isinstance(n, (Text, Math, CodeSpan))])
