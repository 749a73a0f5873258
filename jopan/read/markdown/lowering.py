"""What classes, attributes, cell options and front matter mean.

Each function makes the node for what was typed, with that meaning in its fields. No later stage
looks at a class or an attribute. What is never asked for with `has` or `get` is reported.
"""

import re

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.model.lectures import lecture_numbers
from jopan.model.lengths import parse_length
from jopan.model.nodes import (
    Address,
    Block,
    Blocks,
    Code,
    Document,
    Figure,
    Group,
    Heading,
    Image,
    Inlines,
    Lab,
    Link,
    Row,
    Span,
    SpanRole,
    Table,
    Term,
)
from jopan.read.dialects import quarto
from jopan.read.markdown import alternatives
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.cells import cell_conditions, shown
from jopan.read.markdown.conditions import (
    flags,
    guarded,
    of_front_matter,
    public_part,
    truth,
    withheld,
)

_COUNTS = ("1", "2", "3", "4", "5", "6")  # Of blocks in a row.


def document(at: Position, front_matter: Attributes, blocks: Blocks) -> Document:
    return Document(
        at,
        blocks,
        title=front_matter.get("title"),
        en=public_part(front_matter.get("en")).strip(),
        lectures=lectures_of(front_matter),
        reading=front_matter.get("reading"),
        conditions=of_front_matter(at, front_matter),
        meta=tuple(flags(front_matter).items()),
    )


def heading(at: Position, typed: Attributes, level: int, title: Inlines) -> Heading:
    node = Heading(
        at,
        level,
        title,
        en=public_part(typed.get("en")).strip(),
        numbered=not typed.has("unnumbered"),
        lectures=lectures_of(typed),
        slides=typed.get("slides"),
        reading=typed.get("reading"),
        anchor=typed.anchor,
        authored=typed.authored,
    )
    if len(title) == 1 and isinstance(title[0], Span):  # Then nothing is left to head the section.
        node = replace(node, scope=title[0].conditions)
    return guarded(node, typed)


def lectures_of(typed: Attributes) -> tuple[str, ...] | None:
    lectures = lecture_numbers(typed.get("lecture"))
    return lectures if "lecture" in typed.pairs else None


# Inlines, pictures and tables


def span(at: Position, typed: Attributes, content: Inlines) -> Span | Term:
    if typed.has("term"):
        names = (name.strip() for name in re.split("[,;，、]", typed.get("also")))
        term = Term(
            at,
            content,
            public_part(typed.get("en")).strip(),
            typed.get("abbr"),
            also=tuple(filter(None, names)),
            is_main=typed.has("main"),
            anchor=typed.anchor,
            authored=typed.authored,
        )
        return guarded(term, typed)
    roles: tuple[SpanRole, ...] = ("tag", "mark", "underline", "kbd")
    role: SpanRole = next((name for name in roles if typed.has(name)), "")
    return guarded(Span(at, content, role, anchor=typed.anchor, authored=typed.authored), typed)


def link(at: Position, typed: Attributes, content: Inlines, address: Address, title: str) -> Link:
    tooltip = public_part(title or typed.get("title"))
    return guarded(
        Link(at, content, address, tooltip, anchor=typed.anchor, authored=typed.authored), typed
    )


def figure(
    at: Position, typed: Attributes, caption: Inlines, address: Address, width: str
) -> Figure:
    alt, description = alternatives.of_attribute(at, typed.get("fig-alt", typed.get("alt")))
    node = Figure(
        at,
        address,
        alt=alt,
        description=description,
        tooltip=public_part(typed.get("title")),
        width=width or _length(typed, "width"),
        height=_height(typed, address),
        wide=is_wide(typed),
        caption=caption,
        anchor=typed.anchor,
        authored=typed.authored,
    )
    return guarded(node, typed)


def image(at: Position, typed: Attributes, caption: Inlines, address: Address, width: str) -> Image:
    words = alternatives.of_caption(caption)
    if "alt" in typed.pairs:
        words = alternatives.of_attribute(at, typed.get("alt"))
    own = alternatives.of_attribute(at, typed.get("fig-alt"))
    # A remote image becomes a link, whose text is what the author put in the brackets.
    first, second = (words, own) if address.remote else (own, words)
    alt, description = first if any(first) else second
    node = Image(
        at,
        address,
        alt=alt,
        description=description,
        tooltip=public_part(typed.get("title")),
        width=width or _length(typed, "width"),
        height=_height(typed, address),
        wide=is_wide(typed),
        anchor=typed.anchor,
        authored=typed.authored,
    )
    return guarded(node, typed)


def table(
    at: Position, typed: Attributes, caption: Inlines, rows: tuple[Row, ...], name: str, digits: str
) -> Table:
    """`name` and `digits` are those of `{{< table name digits=3 >}}`."""
    node = Table(
        at,
        caption,
        rows,
        wide=is_wide(typed),
        source=name,
        decimals=digits or (typed.get("digits") if name else ""),
        anchor=typed.anchor,
        authored=typed.authored,
    )
    return guarded(node, typed)


def _length(typed: Attributes, key: str) -> str:
    """What is no length is not acted on, and so is reported."""
    text = typed.pairs.get(key, "")
    return typed.get(key) if text == "auto" or parse_length(text) else ""


def _height(typed: Attributes, address: Address) -> str:
    is_script = address.text.partition("#")[0].endswith(".py")  # It sets its own.
    return "" if is_script else _length(typed, "height")


def is_wide(typed: Attributes) -> bool:
    return typed.has("column-page")


# Code and cells. A cell's options are among its attributes.


def code(at: Position, typed: Attributes, text: str, language: str, info: str = "") -> Code:
    language = language or typed.get("lang")
    typed.acted_on(f".{language}")
    return guarded(
        Code(at, text, language, info, anchor=typed.anchor, authored=typed.authored), typed
    )


def lab(at: Position, typed: Attributes, body: quarto.CellBody, caption: Inlines) -> Lab:
    label, shows = cell_label(typed), shown(typed)
    alt, description = alternatives.of_attribute(at, typed.get("fig-alt"))
    node = Lab(
        at,
        body.code,
        code_line=at.line + 1 + body.option_lines,
        runs=truth(typed.get("eval")) is not False,
        may_fail=bool(truth(typed.get("error"))),
        shows_code=shows.code,
        shows_results=shows.results,
        label=label if label.startswith(quarto.FLOAT_LABELS) else "",
        caption=caption,
        columns=columns_of(typed),
        prints_markdown="asis" in (typed.get("output"), typed.pairs.get("results")),
        alt=alt,
        description=description,
        makes_table="tbl-cap" in typed.pairs or label.startswith("tbl-"),
        lectures=lectures_of(typed) or (),
        anchor=typed.anchor,
        authored=typed.authored,
    )
    typed.acted_on("warning", "message", "results")  # A lab shows no warnings or messages.
    typed.acted_on(*quarto.OF_THE_EDITOR)
    return withheld(guarded(node, typed), cell_conditions(at, typed))


def columns_of(typed: Attributes, parts: int = 0) -> int:
    """`layout-nrow` counts only where the number of `parts` is known."""
    if typed.pairs.get("layout-ncol", "") in _COUNTS:
        return int(typed.get("layout-ncol"))
    if parts and typed.pairs.get("layout-nrow", "") in _COUNTS:
        return min(-(-parts // int(typed.get("layout-nrow"))), len(_COUNTS))
    return 1


def listing(typed: Attributes, caption: Inlines, code: Code | Lab) -> Block:
    """Return code with its number and caption, if it has either."""
    label = typed.get("lst-label") or (code.anchor if code.anchor.startswith("lst-") else "")
    if not (label or caption) or (isinstance(code, Lab) and not code.shows_code):
        return code
    held = (replace(code, anchor=""),)
    return Group(code.at, "listing", caption, held, anchor=label, conditions=code.conditions)


def cell_label(typed: Attributes) -> str:
    return typed.get("label")


def cell_caption(typed: Attributes) -> str:
    """Return the caption, as Markdown."""
    return typed.get("fig-cap") or typed.get("tbl-cap")
