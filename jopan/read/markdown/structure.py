"""Build nodes from raw blocks, and parse the inline Markdown that they hold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jopan.base.diagnostics import Position
from jopan.model.nodes import (
    Blocks,
    Cell,
    Defined,
    Definition,
    Definitions,
    Inlines,
    Item,
    List,
    Paragraph,
    Quote,
    Row,
    Rule,
    Table,
)
from jopan.read.dialects import github
from jopan.read.markdown import divs, lowering
from jopan.read.markdown.around import parts_within, within
from jopan.read.markdown.attributes import Attributes, take_own_attributes
from jopan.read.markdown.block.raw import (
    Branch,
    Built,
    FenceLine,
    RawBlock,
    RawDirective,
    RawLine,
    RawLines,
    RawTable,
)
from jopan.read.markdown.cell_blocks import cell_blocks
from jopan.read.markdown.code import RawCell, read_code
from jopan.read.markdown.conditions import is_condition, may_be_private
from jopan.read.markdown.inline import read_inlines, scan_paragraph
from jopan.read.markdown.inline.html import report_tag
from jopan.read.markdown.lists import lettered
from jopan.read.markdown.nesting import limit_nesting
from jopan.read.markdown.paragraphs import Sibling, drop_repeated_captions, split_paragraphs
from jopan.read.markdown.pending import FENCE, Closer, NoteDefinition, Opener, ScannedParagraph
from jopan.read.markdown.raw_blocks import raw_block, with_twins_apart
from jopan.read.markdown.source import Source
from jopan.read.markdown.wrappers import nest_wrappers, pair_tags
from jopan.read.myst.marks import apply_gates, apply_marks

_LINE_LABEL = re.compile(r"\{#(line-[\w:.-]+)\}\Z")


def build_blocks(raw_blocks: Sequence[RawBlock], source: Source) -> Blocks:
    """Return the blocks of a document, or of a quotation, an item or a note."""
    groups = with_twins_apart(raw_blocks, [_colored(raw, source) for raw in raw_blocks])
    built = [block for group in groups for block in group]
    return _arranged(list(apply_gates(built, source)), source)


def _arranged(scanned: Sequence[Sibling | ScannedParagraph], source: Source) -> Blocks:
    for tag in pair_tags(scanned):
        report_tag(source, tag)
    blocks = split_paragraphs(scanned)
    blocks = apply_marks(drop_repeated_captions(blocks))
    return nest_wrappers(blocks, source)


def _colored(raw: RawBlock, source: Source) -> Sequence[Sibling | ScannedParagraph]:
    """Build a block, under any `\\color` that an earlier one has left on."""
    tag, blocks = source.styles.switched, _built(raw, source)
    if not tag:
        return blocks
    return [
        ScannedParagraph(block.at, parts_within(block.parts, tag), block.tight)
        if isinstance(block, ScannedParagraph)
        else within(block, (tag,))
        for block in blocks
    ]


def _built(raw: RawBlock, source: Source) -> Sequence[Sibling | ScannedParagraph]:
    match raw:
        case Built():
            return raw.blocks
        case Branch():
            return _branch(raw, source)
        case FenceLine():
            title = read_inlines(raw.title, raw.at, source) if raw.title else None
            return [Opener(raw.at, FENCE, raw.attributes, title)]
        case RawDirective():
            from jopan.read.myst import directives  # They read their bodies with this module.

            return directives.lower(raw, source)
        case Closer():
            return [raw]
        case RawTable():
            return [_table(raw, source)]
        case RawLines():
            lines = tuple(_line(line, source) for line in raw.lines)
            return [List(lines[0].at, lines, is_lines=True)]


def _branch(branch: Branch, source: Source) -> Sequence[Sibling | ScannedParagraph]:
    at, token = branch.at, branch.token
    match token.type:
        case "paragraph_open":
            return [ScannedParagraph(at, scan_paragraph(branch.text, at, source), token.hidden)]
        case "heading_open":
            text, typed = take_own_attributes(branch.text)
            typed = source.watch(typed, at, "on a heading")
            return [lowering.heading(at, typed, int(token.tag[1]), read_inlines(text, at, source))]
        case "bullet_list_open":
            return [List(at, _items(branch, source))]
        case "ordered_list_open":
            start = int(token.attrs.get("start", 1))
            return [List(at, _items(branch, source, start if token.markup == ")" else None), start)]
        case "lettered_open":
            return [lettered(_item(branch, source, token.markup))]
        case "blockquote_open":
            return _quote(branch, source)
        case "dl_open":
            return [Definitions(at, tuple(_entries(branch, source)))]
        case "fence" if (raw := raw_block(token, at, source, build_blocks)) is not None:
            return raw
        case "fence" | "code_block":
            code = read_code(token, at, source)
            return cell_blocks(code, source) if isinstance(code, RawCell) else [code]
        case "footnote_reference_open":
            blocks = limit_nesting(build_blocks(branch.children, source), source)
            source.notes.append(note := NoteDefinition(at, token.meta["label"], blocks))
            return [note]
        case "hr":
            return [Rule(at)]
    raise AssertionError(f"no node for markdown-it's {token.type}")


def _items(branch: Branch, source: Source, start: int | None = None) -> tuple[Item, ...]:
    """With a `start`, they are marked `1)`."""
    return tuple(
        _item(item, source, "" if start is None else f"{start + index})")
        for index, item in enumerate(branch.branches)
    )


def _item(item: Branch, source: Source, marker: str) -> Item:
    done, anchor, held = None, "", item.children
    if first := item.first_paragraph:
        done, text = github.split_task(first.text)
        text, anchor = _take_line_label(text)
        if text != first.text:
            held = [replace(first, text=text), *held[1:]]
    return Item(item.at, build_blocks(held, source), done, marker, anchor=anchor)


def _line(line: RawLine, source: Source) -> Item:
    text, anchor = _take_line_label(line.text)
    content = read_inlines(text or "&nbsp;", line.at, source)
    return Item(line.at, (Paragraph(line.at, content, True),), depth=line.depth, anchor=anchor)


def _take_line_label(text: str) -> tuple[str, str]:
    found = _LINE_LABEL.search(text) if text.endswith("}") else None
    return (text[: found.start()].rstrip(), found[1]) if found else (text, "")


def _quote(quote: Branch, source: Source) -> Blocks:
    first = quote.first_paragraph
    alert = github.read_alert(first.text, _withholds) if first else None
    if not first or not alert:
        return (Quote(quote.at, build_blocks(quote.children, source)),)
    title = read_inlines(alert.title, first.at, source)
    below = Position(first.at.file, first.at.line + alert.typed.count("\n"))
    rest = replace(first, at=below, text=first.text.removeprefix(alert.typed))
    blocks = build_blocks([rest, *quote.children[1:]], source)
    return divs.div(quote.at, Attributes(classes=(alert.kind,)), title, blocks, source)


def _withholds(alert_name: str) -> bool:
    is_note = alert_name == "notes"
    return may_be_private(alert_name) or (is_condition(alert_name) and not is_note)


def _entries(definitions: Branch, source: Source) -> Iterator[Defined | Definition]:
    for entry in definitions.branches:
        if entry.token.type == "dt_open":
            yield Defined(entry.at, read_inlines(entry.text, entry.at, source))
        else:
            yield Definition(entry.at, build_blocks(entry.children, source))


def _table(table: RawTable, source: Source) -> Table:
    caption: Inlines = ()
    for at, text in table.captions:
        caption += read_inlines(text, at, source)
    rows = []
    for index, row in enumerate(table.rows):
        cells = [
            Cell(
                row.at,
                read_inlines(text, row.at, source),
                table.aligns.get(column, ""),
                *table.extents.get((index, column), (1, 1)),
            )
            for column, text in enumerate(row.cells)
        ]
        rows.append(Row(row.at, tuple(cells), row.head))
    typed = source.watch(table.attributes, table.at, "on a table")
    return lowering.table(table.at, typed, caption, tuple(rows), table.name, table.digits)
