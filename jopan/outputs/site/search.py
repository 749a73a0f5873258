"""The text that the search box looks through: terms, headings, formulas and blocks of prose."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from jopan.base.files import digest
from jopan.math.typeset import request
from jopan.model import nodes as n
from jopan.model.plain import own_text
from jopan.model.tree import children, flatten
from jopan.outputs.site.writer import SiteWriter

# The blocks that resolving may leave without an anchor, and that a result can lead to.
_ADDRESSABLE = (
    n.Paragraph | n.List | n.Quote | n.Definitions | n.Div | n.PageBreak
    | n.Code | n.Figure | n.Table | n.Lab | n.Equation
)  # fmt: skip
_MADE = "at--"  # Starts an anchor that is made here, and has no label.
# What an anchor is made from.
_WORDED = frozenset((n.Text, n.Math, n.Equation, n.CodeSpan, n.Code, n.Lab))
_NAMED = n.Box | n.Figure | n.Table | n.Group

# A term, a note or something numbered inside a block. Its own entry follows that of the block.
Aside = n.Element


class SearchEntry(Struct, array_like=True):
    kind: str  # "term", "heading" or "text".
    anchor: str
    title: str  # A term, a heading, or the name of a box, figure, table or equation.
    text: str  # For a term or heading, its other names.
    label: str = ""  # What a reference calls it, if it has a number: "2.1절", "식 (2.5)".
    is_main: bool = False  # Of a word's senses, the one marked `.main` is listed first.


def with_anchors(key: str, blocks: Sequence[n.Block | n.Image]) -> list[n.Block | n.Image]:
    """Give each block an anchor for results to lead to. It outlasts edits to the other blocks."""
    taken: set[str] = set()
    anchored = []
    for block in blocks:
        if not block.anchor and isinstance(block, _ADDRESSABLE):
            texts = [own_text(node) for node in flatten([block]) if type(node) in _WORDED]
            anchor = f"{_MADE}{digest(key, ''.join(texts))[:10]}"
            block = replace(block, anchor=f"{anchor}-{len(taken)}" if anchor in taken else anchor)
            taken.add(block.anchor)
        anchored.append(block)
    return anchored


def label_of(writer: SiteWriter, anchor: str) -> str:
    target = writer.book.targets.get(anchor)
    return writer.book.numbered(target.word, target.number) if target and target.number else ""


def names_of(writer: SiteWriter, anchor: str) -> tuple[str, ...] | None:
    """Return a term's other names, or None if this use does not define it."""
    term = writer.addresses.terms.get(anchor)
    if term is None:
        return None
    return tuple(name for name in (term.en, term.abbr, *term.also) if name not in ("", term.text))


def entries(writer: SiteWriter, nodes: Sequence[n.Element]) -> Iterator[SearchEntry]:
    for node in nodes:
        if writer.shows(node):
            asides: list[Aside] = []
            yield from _own_entries(writer, node, asides)
            yield from entries(writer, asides)


def _own_entries(writer: SiteWriter, node: n.Element, asides: list[Aside]) -> Iterator[SearchEntry]:
    label = "" if node.anchor.startswith(_MADE) else writer.ask(label_of, node.anchor)
    match node:
        case n.Term():
            if (names := writer.ask(names_of, node.anchor)) is not None:
                title = read(writer, node.content, [])
                yield SearchEntry("term", node.anchor, title, ", ".join(names), "", node.is_main)
        case n.Footnote():
            yield SearchEntry("text", node.anchor, "", read(writer, node.blocks, asides))
        case n.Heading():
            title = read(writer, [node], asides, whole=node)
            yield SearchEntry("heading", node.anchor, title, node.en, label)
        case n.Equation() if _anchors(node):  # Each numbered row has an entry.
            text = read(writer, [node], asides, whole=node)
            labels = {anchor: writer.ask(label_of, anchor) for anchor in _anchors(node)}
            for anchor in [anchor for anchor, label in labels.items() if label] or labels:
                yield SearchEntry("text", anchor, labels[anchor], text, labels[anchor])
        case _:
            text = read(writer, [node], asides, whole=node)
            if node.anchor and (text or label):
                name = label or (node.name if isinstance(node, _NAMED) else "")
                yield SearchEntry("text", node.anchor, name, text, label)


def _anchors(node: n.Element) -> tuple[str, ...]:
    rows = node.row_anchors if isinstance(node, n.Equation) else ()
    return (node.anchor, *rows) if node.anchor else rows


def read(
    writer: SiteWriter, nodes: Iterable[n.Node], asides: list[Aside], whole: n.Element | None = None
) -> str:
    """Return what readers see as one line, and add the asides met, but for `whole`, to `asides`."""
    parts: list[str] = []

    def visit(nodes: Iterable[n.Node]) -> None:
        for node in nodes:
            match node:
                case n.Text():
                    parts.append(node.text)
                case n.Math():
                    parts.append(writer.formulas[request(node)].text)
                case n.Element() if writer.output not in node.outputs:
                    pass
                case n.Paragraph() | n.Cell():
                    parts.append(" ")
                    visit(node.content)
                    parts.append(" ")
                case n.Span() | n.CrossReference() | n.Styled() | n.Link():
                    visit(node.content)
                case n.CodeSpan():
                    parts.append(node.text)
                case n.Term():
                    asides.append(node)
                    visit(node.content)
                    if writer.output in node.gloss_outputs:
                        parts.append(node.gloss)
                case n.Footnote():
                    asides.append(node)
                case n.Image() | n.PageRange():
                    pass
                case n.Equation() | n.Box() | n.Figure() | n.Table() | n.Group() if (
                    node is not whole and any(writer.ask(label_of, at) for at in _anchors(node))
                ):
                    asides.append(node)
                    parts.append(" ")
                case n.Equation():
                    parts.append(f" {writer.formulas[request(node)].text} ")
                case n.Figure():  # Its alternative text is not seen.
                    parts.append(" ")
                    visit(node.caption)
                    parts.append(" ")
                case n.Lab(shows_code=False):  # Its own text is not seen.
                    parts.append(" ")
                    visit(children(node))
                case _:
                    parts.append(f" {own_text(node)} ")
                    visit(children(node))
                    parts.append(" ")

    visit(nodes)
    return " ".join("".join(parts).split())
