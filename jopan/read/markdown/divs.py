"""What a div's classes and label make of it: a box, a group of parts, or only its blocks."""

from typing import Literal

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.model.nodes import (
    SOLUTION,
    Block,
    Blocks,
    Box,
    Div,
    Group,
    Heading,
    Inlines,
    Paragraph,
    Span,
    Text,
)
from jopan.model.plain import plain_text
from jopan.read.dialects import quarto
from jopan.read.markdown.around import as_tag, can_be_styled, within
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.conditions import (
    SOLUTION_NAMES,
    conditions_of,
    is_condition,
    is_solution,
    is_solution_title,
    may_be_private,
    with_lecture,
    withheld,
)
from jopan.read.markdown.lists import with_last_answer, with_line_numbers
from jopan.read.markdown.lowering import columns_of, is_wide, lectures_of
from jopan.read.markdown.source import Source

_GROUPS: dict[str, Literal["figure", "table", "listing"]] = {
    "fig": "figure",
    "tbl": "table",
    "lst": "listing",
}


def div_title(typed: Attributes) -> str:
    """Return the title, as Markdown. `name` is Quarto's other way to title a theorem."""
    return typed.get("title", typed.get("name"))


def is_title(first: Heading, typed: Attributes) -> bool:
    """Whether the heading that starts a div is its title."""
    if first.scope or first.conditions or _only_withholds(first.at, typed):
        return False
    if "layout-ncol" in typed.pairs or not quarto.UNTITLED_DIVS.isdisjoint(typed.classes):
        return False
    return first.level > 1 or any(name.startswith("callout-") for name in typed.classes)


def div(at: Position, typed: Attributes, title: Inlines, blocks: Blocks, source: Source) -> Blocks:
    """Return what stands for a div. One that only states conditions dissolves into its blocks."""
    own_kinds = [
        name for name in typed.classes if name in ("notes", "draft") or may_be_private(name)
    ]
    if set(own_kinds).intersection(source.box_kinds):  # book.yaml has given it another meaning.
        return (_container(at, typed, title, blocks, source),)
    conditions = conditions_of(at, typed)
    if title or not _only_withholds(at, typed):
        others = tuple(name for name in typed.classes if not _is_only_condition(name))
        whole = _container(at, replace(typed, classes=others), title, blocks, source)
        blocks = (with_lecture(whole, typed),)
    elif "style" in typed.pairs:
        tag = as_tag(typed.authored, at)
        blocks = tuple(within(block, (tag,)) for block in blocks)
    return tuple(withheld(block, conditions) for block in blocks)


def _is_only_condition(name: str) -> bool:
    return is_condition(name) and name.lower() not in SOLUTION_NAMES


def _only_withholds(at: Position, typed: Attributes) -> bool:
    is_plain = not (typed.anchor or "lecture" in typed.pairs) and all(
        map(_is_only_condition, typed.classes)
    )
    return is_plain and bool(conditions_of(at, typed) or typed.classes)


def as_title(paragraph: Paragraph) -> Inlines:
    """Return a paragraph's text for a title or a caption, under the same conditions and tags."""
    tags = paragraph.authored.within
    if not paragraph.conditions and not any(map(can_be_styled, tags)):
        return paragraph.content
    return (within(Span(paragraph.at, paragraph.content, conditions=paragraph.conditions), tags),)


def _container(
    at: Position, typed: Attributes, title: Inlines, blocks: Blocks, source: Source
) -> Box | Group | Div:
    prefix = typed.anchor.partition("-")[0]
    if kind := _box_kind(typed, source):
        lectures = lectures_of(typed) or ()
        if kind == "sol":
            blocks = with_last_answer(blocks)
        elif kind == "alg":
            blocks = with_line_numbers(blocks)
        box = Box(at, kind, title, blocks, lectures, anchor=typed.anchor, authored=typed.authored)
        if typed.anchor and typed.has("unnumbered"):
            box = replace(box, numbered=False)
        if kind == "sol":
            box = replace(box, exercise=typed.get("exercise"))
        is_aside = kind == "details" or kind.startswith("callout-")
        if is_aside and is_solution_title(plain_text(title)):
            return withheld(box, (SOLUTION,))
        return box
    if prefix in _GROUPS:
        return _group(at, typed, title, blocks)
    # None of these kinds is there, but a misspelt one gets its hint from them.
    typed.acted_on(*(f".{kind}" for kind in source.box_kinds))
    typed.acted_on(*quarto.STACKED)
    if "panel-tabset" in typed.classes:
        blocks = tuple(map(_as_tab, blocks))
    columns = columns_of(typed, len(blocks))
    plain = Div(at, title, blocks, columns=columns, anchor=typed.anchor, authored=typed.authored)
    if typed.has("page-ranges"):
        return replace(plain, aid="page-ranges")
    if typed.has("print-instructions"):
        return replace(plain, aid="print-instructions")
    return plain


def _as_tab(block: Block) -> Block:
    if isinstance(block, Heading) and is_solution_title(plain_text(block.title)):
        return replace(block, scope=(*block.scope, SOLUTION))
    return block


def _box_kind(typed: Attributes, source: Source) -> str:
    """A solution that is dressed as another box is a solution, unless book.yaml has named it."""
    names = (*typed.classes, typed.anchor.partition("-")[0])
    found = {n: n if n in source.box_kinds else quarto.BOX_KINDS.get(n, "") for n in names}
    kinds = {name: kind for name, kind in found.items() if kind}
    if is_solution(typed):
        typed.acted_on(*(f".{name}" for name in kinds))
        return next((kind for kind in kinds.values() if kind in SOLUTION_NAMES), "sol")
    for name, kind in kinds.items():
        typed.acted_on(f".{name}")
        return kind
    return ""


def _caption_among(blocks: Blocks) -> list[Paragraph]:
    """Return the last paragraph, unless it is conditional and a plain one stands before it.

    Conditional ones alone are all the caption, which may differ from edition to edition.
    """
    conditional: list[Paragraph] = []
    for block in reversed(blocks[1:]):
        if isinstance(block, Paragraph) and not block.conditions:
            return [block]
        if isinstance(block, Paragraph):
            conditional.insert(0, block)
        elif not block.conditions:
            break
    return conditional


def _group(at: Position, typed: Attributes, title: Inlines, blocks: Blocks) -> Group:
    """As in Quarto, the last paragraph of a figure or table of several parts is its caption."""
    typed.acted_on(*quarto.STACKED)
    if title:  # It is set above the parts, as a plain div's is.
        blocks = (Paragraph(title[0].at, title, is_title=True), *blocks)
    captions = _caption_among(blocks)
    caption = tuple(node for each in captions for node in (Text(each.at, " "), *as_title(each)))[1:]
    taken = set(map(id, captions))
    blocks = tuple(block for block in blocks if id(block) not in taken)
    return Group(
        at,
        _GROUPS[typed.anchor.partition("-")[0]],
        caption,
        blocks,
        wide=is_wide(typed),
        columns=columns_of(typed, len(blocks)),
        anchor=typed.anchor,
        authored=typed.authored,
    )
