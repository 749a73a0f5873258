"""What paired tags such as `<ul>` and `<h3>` make of the blocks between them."""

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.model import nodes as n
from jopan.read.markdown import divs, lowering
from jopan.read.markdown.around import in_place_of
from jopan.read.markdown.attributes import Attributes

LISTS = ("ul", "ol", "dl")
ITEMS = ("li", "dt", "dd")  # Each ends at the next one, or with its list.
HEADINGS = tuple(f"h{level}" for level in range(1, 7))
NAMES = (*LISTS, *ITEMS, *HEADINGS, "blockquote")


def html_block(at: Position, name: str, typed: Attributes, blocks: n.Blocks) -> n.Blocks:
    """An item comes back as a list of its own, which the tag around it joins to the others."""
    first = blocks[0] if blocks else None
    if name in HEADINGS and isinstance(first, n.Paragraph):
        return (lowering.heading(at, typed, int(name[1]), divs.as_title(first)), *blocks[1:])
    if name == "dt" and isinstance(first, n.Paragraph):
        return (n.Definitions(at, (n.Defined(at, divs.as_title(first)),)), *blocks[1:])
    if name in ("li", "dd") and isinstance(first, n.Paragraph):
        blocks = (replace(first, tight=True), *blocks[1:])
    match name:
        case "blockquote":
            return (n.Quote(at, blocks, anchor=typed.anchor),)
        case "li":
            return (n.List(at, (n.Item(at, blocks, anchor=typed.anchor),)),)
        case "dd":
            return (n.Definitions(at, (n.Definition(at, blocks),)),)
        case "dl" if all(isinstance(block, n.Definitions) for block in blocks):
            return (n.Definitions(at, tuple(e for b in blocks for e in _members(b))),)
        case "ul" | "ol" if blocks:
            items = tuple(item for block in blocks for item in _items(block))
            start = typed.pairs.get("start", "")
            number = int(start) if start.isdecimal() and len(start) < 10 else 1
            return (n.List(at, items, number if name == "ol" else None, anchor=typed.anchor),)
    return blocks


def _members(block: n.Block) -> list[n.Defined | n.Definition]:
    assert isinstance(block, n.Definitions)
    return [in_place_of(block, entry) for entry in block.entries]


def _items(block: n.Block) -> list[n.Item]:
    if isinstance(block, n.List):
        return [in_place_of(block, item) for item in block.items]
    return [n.Item(block.at, (block,))]
