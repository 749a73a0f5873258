"""Blocks in a place that holds only inlines, such as a table's cell."""

from collections.abc import Iterable

from msgspec.structs import replace

from jopan.model import nodes as n
from jopan.model.tree import children
from jopan.read.markdown.around import as_tag, in_place_of, within


def as_inlines(blocks: Iterable[n.Node]) -> n.Inlines:
    """Put each block on a line of its own, with its label and its conditions."""
    lines = ((block, _line(block)) for block in blocks)
    parts = ((n.Break(block.at), *_kept(block, line)) for block, line in lines if line)
    return tuple(node for part in parts for node in part)[1:]


def _kept(block: n.Node, line: n.Inlines) -> n.Inlines:
    if not isinstance(block, n.Element):
        return line
    conditions = block.conditions + (block.scope if isinstance(block, n.Heading) else ())
    if isinstance(block, n.Box) and block.kind == "sol":
        conditions += (n.SOLUTION,)
    if not conditions and not block.anchor and block.authored == n.Authored():
        return line
    span = n.Span(block.at, line, anchor=block.anchor, conditions=conditions)
    return (within(span, (*block.authored.within, as_tag(block.authored, block.at))),)


def _line(block: n.Node) -> n.Inlines:
    at = block.at
    match block:
        case n.Code() | n.Printout():
            return as_inlines(n.CodeSpan(at, line) for line in block.text.split("\n"))
        case n.Lab():
            return _line(n.Code(at, block.code)) if block.shows_code else ()
        case n.Equation():
            return (n.Math(at, rf"\displaystyle {block.tex}"),)
        case n.Figure():
            image = n.Image(at, block.address, block.alt, block.width, block.height)
            image = replace(image, description=block.description, tooltip=block.tooltip)
            return (image, n.Break(at), *block.caption) if block.caption else (image,)
        case n.List():
            return as_inlines(_item(block, number) for number in range(len(block.items)))
    if isinstance(block, n.Inline):
        return (block,)
    held = children(block)
    own = tuple(node for node in held if isinstance(node, n.Inline))
    others = [node for node in held if not isinstance(node, n.Inline)]
    return as_inlines([n.Paragraph(at, own), *others]) if others else own


def _item(items: n.List, number: int) -> n.Paragraph:
    item = items.items[number]
    marker = item.marker or ("•" if items.start is None else f"{items.start + number}.")
    content = (n.Text(item.at, f"{marker} "), *as_inlines(item.blocks))
    return in_place_of(item, n.Paragraph(item.at, content))
