"""The HTML classes by which the styles know a node."""

from jopan.model.nodes import (
    Box,
    Cell,
    Definitions,
    Div,
    Element,
    Group,
    Heading,
    Item,
    List,
    PageBreak,
    Paragraph,
    Pictured,
    Row,
    Span,
    Table,
    Term,
)
from jopan.outputs.html.names import box_class, html_class

_WIDE = "column-page"
_SHORT_MARKER = 3  # Characters, as in "(a)".


def classes_of(node: Element) -> list[str]:
    """Return the engine's classes and then the author's, which never pass for the engine's."""
    names = [name for name, holds in _flags(node).items() if holds and name]
    return names + [html_class(name) for name in node.authored.classes if name not in names]


def _flags(node: Element) -> dict[str, bool]:
    """Return each class that a node of this type can have, and whether this one has it."""
    match node:
        case Paragraph():
            own = {"div-title": node.is_title, "solution-page": node.is_pointer}
            return {"tight": node.tight, "continued": node.continued, **own}
        case Cell():
            return {"number": node.numeric}
        case Span():
            return {node.role: True}
        case Row():
            return {"head": node.head, node.lecture_kind: True, "planned": node.planned}
        case Term():
            return {"term": True}
        case Item():
            return {"task": node.done is not None, "done": bool(node.done)}
        case List():
            is_marked = any(item.marker for item in node.items)
            is_wide = any(len(item.marker) > _SHORT_MARKER for item in node.items)
            return {"lines": node.is_lines, "lettered": is_marked, "wide-markers": is_wide}
        case Box():
            return {box_class(node.kind): True, "sol": node.kind in ("sol", "gathered")}
        case Heading():
            return {"unnumbered": not node.numbered}
        case Pictured():
            return {"wiki": node.address.anywhere, _WIDE: node.wide}
        case Table():
            return {node.listing: True, "listing": bool(node.listing), _WIDE: node.wide}
        case Group():
            return {_WIDE: node.wide}
        case Div():
            return {node.aid: True, "works": node.is_bibliography}
        case Definitions():
            return {"references": node.is_bibliography}
        case PageBreak():
            return {"page-break": True}
    return {}
