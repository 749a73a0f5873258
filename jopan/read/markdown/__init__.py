"""Markdown source to a document tree. Nothing here reads a file or the book's configuration."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from jopan.base.diagnostics import Diagnostic, Position, Report
from jopan.model.nodes import (
    Blocks,
    Code,
    CodeSpan,
    Document,
    Include,
    Inlines,
    Lab,
    Math,
    Node,
    Paragraph,
    Value,
)
from jopan.model.tree import rewrite
from jopan.read.dialects import bookdown, jekyll
from jopan.read.markdown import cells, lowering
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.block import read_blocks
from jopan.read.markdown.block.link_definition import report_unused_links
from jopan.read.markdown.block.raw import RawBlock
from jopan.read.markdown.conditions import flags, truth
from jopan.read.markdown.footnotes import place_footnotes
from jopan.read.markdown.front_matter import split_front_matter
from jopan.read.markdown.inline import read_inlines
from jopan.read.markdown.inline.citation import nocite_blocks
from jopan.read.markdown.nesting import limit_nesting
from jopan.read.markdown.source import Source
from jopan.read.markdown.structure import build_blocks
from jopan.read.markdown.whitespace import normalize
from jopan.read.myst.state import NOT_MYST, MystState, Settings
from jopan.read.myst.vocabulary import MYSTNB_SWITCHES, is_myst


def parse(
    text: str,
    file: str,
    box_kinds: Collection[str],
    first_line: int = 1,
    meta: Iterable[tuple[str, bool]] = (),
    myst: Settings = NOT_MYST,
) -> tuple[Document, list[Diagnostic]]:
    """Return a document and all its faults.

    The text is NFC with "\\n" line ends, and starts at `first_line` of its file. `meta` is that of
    the file which includes it.
    """
    source = Source(file, first_line, box_kinds, myst=MystState.of(myst))
    front_matter, body = read_front_matter(text, source, meta)
    return build_document(read_raw(body, source), front_matter, source), source.finish()


def parse_settings(text: str, file: str, report: Report) -> tuple[tuple[str, bool], ...]:
    """Return the keys of a YAML file that are true or false, as if they were front matter."""
    source = Source(file, -1, report=report)  # Two lines go before it, to make it front matter.
    return tuple(flags(split_front_matter(f"---\nid: _\n{text}\n---", source)[0]).items())


def read_front_matter(
    text: str, source: Source, meta: Iterable[tuple[str, bool]]
) -> tuple[Attributes, str]:
    front_matter, body = split_front_matter(text, source)
    source.cell_defaults = cells.defaults(dict(meta)) | cells.defaults(flags(front_matter))
    front_matter.acted_on(*source.myst.take_front_matter(front_matter.pairs))
    for key, switch in MYSTNB_SWITCHES.items():
        if truth(front_matter.get(f"mystnb.{key}")):
            source.cell_defaults[switch] = False
            front_matter.acted_on("mystnb")
    return front_matter, body


def read_raw(text: str, source: Source) -> list[RawBlock]:
    if bookdown.needs_respelling(source.file, text):
        text = bookdown.as_quarto(text)
    source.myst.is_on = source.myst.is_on or is_myst(text)
    source.math_is_inline = source.math_is_inline or jekyll.writes_math_inline(text)
    text, lines = jekyll.without_logic(text)
    for line in lines:
        message = "jopan does not run Liquid's loops and conditions, so this is left out"
        source.report.ignored(source.at(line), "Liquid", message, "write it as Markdown")
    return read_blocks(normalize(jekyll.without_liquid(text)), source)


def build_document(raw: list[RawBlock], front_matter: Attributes, source: Source) -> Document:
    blocks = build_blocks(raw, source)
    if macros := tuple(Math(source.at(0), tex) for tex in source.myst.definitions):
        blocks = (Paragraph(source.at(0), macros), *blocks)
    blocks = limit_nesting(blocks, source)
    blocks = place_footnotes(blocks, source)
    report_unused_links(source)
    blocks += nocite_blocks(front_matter, source)
    styles = source.styles
    return replace(
        lowering.document(source.at(0), front_matter, blocks),
        sheets=tuple(styles.sheets),
        sheet_files=tuple(styles.files),
        is_styled=styles.is_styled,
    )


def read_result(text: str, at: Position, source: Source) -> Blocks:
    """Parse Markdown that a cell wrote. It has no lines of its own, so faults are at the cell."""
    document, faults = parse(text, at.file, source.box_kinds, at.line)
    source.report.extend(replace(fault, line=at.line) for fault in faults)
    source.styles.sheets += document.sheets
    source.styles.is_styled |= document.is_styled
    return rewrite(document.blocks, (Node,), lambda node: _inert(replace(node, at=at)))


def _inert(node: Node) -> Node:
    """What a cell wrote is never run in its turn, and reads no other text."""
    if isinstance(node, Include):
        return Code(node.at, f"{{{{< include {node.path} >}}}}")
    if isinstance(node, Value) and node.code:
        return CodeSpan(node.at, node.code)
    return replace(node, runs=False) if isinstance(node, Lab) else node


def parse_inline(text: str, at: Position) -> tuple[Inlines, list[Diagnostic]]:
    """Return the inlines of a short text, such as a title, and its faults."""
    source = Source(at.file, at.line)
    inlines = read_inlines(text, at, source)
    inlines = limit_nesting(inlines, source)
    inlines = place_footnotes(inlines, source)
    return inlines, source.finish()
