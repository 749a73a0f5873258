"""The document tree: one frozen type for each element.

Readers fill the fields that the author typed. Resolving returns new nodes with the rest, which are
marked "Resolved" below, and leaves no `Value`, `Reference` or `Include`. A stage that must treat
every type ends its `match` on `Inline` or `Block` with `assert_never`, so that mypy names a
forgotten one.
"""

import re
from typing import Literal

import msgspec

from jopan.base.diagnostics import Position

Output = Literal["pdf", "html"]
Outputs = frozenset[Output]
OUTPUTS: Outputs = frozenset(("pdf", "html"))
NOWHERE = Position("")  # Of what the engine made for no line in particular.

Inlines = tuple["Inline", ...]
Blocks = tuple["Block", ...]

_REMOTE = re.compile(r"(https?:)?//", re.IGNORECASE)
_URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//")


class Record(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Compact in the cache, and free of cycles, so the garbage collector need not see it."""


class Around(Record, frozen=True):
    """An HTML tag such as `<span class="a">`, which has left only its content."""

    name: str
    attributes: tuple[tuple[str, str], ...] = ()
    line: int = 0  # With `offset`, it tells the tag from others like it.
    offset: int = 0


class Authored(Record, frozen=True):
    """The classes and attributes as typed, for the author's own styles and templates.

    What they mean to the engine is in a node's other fields: only readers look in here.
    """

    classes: tuple[str, ...] = ()
    attributes: tuple[tuple[str, str], ...] = ()
    within: tuple[Around, ...] = ()  # The outermost first.


class Clause(Record, frozen=True):
    """`when-profile="instructor"` or, without `wanted`, `unless-profile="instructor"`."""

    about: Literal["format", "profile", "meta"]
    name: str  # An Output or "" for any other format; an edition; a key such as "params.answers".
    wanted: bool = True


class Condition(Record, frozen=True):
    """A reason to withhold a node. Readers state it, and only the gate decides.

    "visible" and "hidden" say what the node is when all the clauses hold, as none always do.
    "blanked" is never shown, and in a sentence leaves a blank.
    "unknown" is a condition that could not be read. "private" is a class such as `.instructor`,
    which is as good as unknown unless the book's theme gives it a meaning. "lecture" holds back
    a node that has no `lectures` of its own until one of those `typed` is out.
    """

    kind: Literal[
        "visible", "hidden", "blanked", "solution", "draft", "unknown", "private", "lecture"
    ]
    clauses: tuple[Clause, ...] = ()
    at: Position = NOWHERE
    typed: str = ""  # Of the last three kinds.


Conditions = tuple[Condition, ...]
HIDDEN, SOLUTION, DRAFT = Condition("hidden"), Condition("solution"), Condition("draft")
BLANKED = Condition("blanked")


class Address(Record, frozen=True):
    """A path or a URL."""

    text: str  # A picture's path is decoded; a link's is as typed, perhaps with percent escapes.
    beside: str  # The file that a path starts from.
    anywhere: bool = False  # As in a wiki link, the name may be in any folder.

    @property
    def is_url(self) -> bool:
        return bool(_URL.match(self.text))

    @property
    def remote(self) -> str:
        """The whole URL if this is on the web, or else ""."""
        if not _REMOTE.match(self.text):
            return ""
        return f"https:{self.text}" if self.text.startswith("//") else self.text


class Node(Record, frozen=True, tag=True):
    at: Position


class Element(Node, frozen=True, kw_only=True):
    """A node that an author can label, style, or withhold."""

    anchor: str = ""  # The author's label. Resolving makes one up where links need it.
    authored: Authored = Authored()
    conditions: Conditions = ()  # It is shown only if each of them allows it.
    outputs: Outputs = OUTPUTS  # Resolved: those that show it.
    is_solution: bool = False  # Resolved: `solutions: none` would withhold it.


class Pictured(Element, frozen=True):
    address: Address  # Of an image file or a script. It is empty for a lab's plot.
    alt: str = ""
    width: str = ""  # A percentage or a length; without a unit, pixels.
    height: str = ""  # Likewise. With both, the picture fits within them.
    wide: bool = False  # It spans the page.
    description: Inlines = ()  # In place of `alt`, if that has spans, which may be withheld.
    tooltip: str = ""
    picture: str = ""  # Resolved: a key of Book.pictures, unless it is remote or was not drawn.


# Inlines


class Text(Node, frozen=True):
    text: str
    spoken: str = ""  # Resolved: what a particle after this computed text must agree with.


class CodeSpan(Node, frozen=True):
    text: str


class Macro(Record, frozen=True):
    name: str  # With its backslash.
    body: str
    at: Position
    arguments: int = 0
    default: str | None = None  # Of the first argument, if that is optional.
    definer: str = ""  # Such as "newcommand" or "let".


class Math(Node, frozen=True):
    tex: str
    spoken: str = ""  # As for Text.
    macros: tuple[Macro, ...] = ()  # Resolved: those of chapters that were expanded in it.
    cites: tuple[str, ...] = ()  # Resolved: the labels whose numbers it shows.


class Break(Node, frozen=True):
    pass


class Styled(Node, frozen=True):
    content: Inlines


class Emphasis(Styled, frozen=True):
    pass


class Strong(Styled, frozen=True):
    pass


class Strikeout(Styled, frozen=True):
    pass


class Subscript(Styled, frozen=True):
    pass


class Superscript(Styled, frozen=True):
    pass


# "planned" is a reference to a chapter that is not written yet. "citation" is a pair of brackets
# with keys in it, and its content starts and ends with them. "asked" leads back from a solution.
SpanRole = Literal["", "tag", "mark", "underline", "kbd", "small", "planned", "citation", "asked"]


class Span(Element, frozen=True):
    content: Inlines
    role: SpanRole = ""
    spoken: str = ""  # As for Text.


class Term(Element, frozen=True):
    content: Inlines
    en: str = ""
    abbr: str = ""
    also: tuple[str, ...] = ()  # Its other names.
    is_main: bool = False  # The author has marked this use as the one that defines it.
    entry: str = ""  # Its name in the index, if that is not its content, which may then be empty.
    gloss: str = ""  # Resolved: "(residual)", at the term's first use in a chapter.
    gloss_outputs: Outputs = OUTPUTS  # Resolved: the outputs in which this use is the first.


class Link(Element, frozen=True):
    """Once resolved, it leads out of the book. One without content is named by its target."""

    content: Inlines
    address: Address
    tooltip: str = ""


class Image(Pictured, frozen=True):
    """A picture inside a line of text."""


class Footnote(Element, frozen=True):
    """A note, in the place that cites it."""

    blocks: Blocks
    name: str = ""  # Of `[^name]`.
    number: str = ""  # Resolved.


class Value(Node, frozen=True):
    """`{{< value name format >}}`. It resolves to Text or Math."""

    name: str
    format: str = ""
    code: str = ""  # In place of a name: an expression, which runs in its turn among the labs.


class Key(Record, frozen=True):
    """A label or a citation key. They look alike, and resolving tells them apart."""

    name: str
    bare: bool = False  # `-@fig-a`: the number without its word.
    panel: str = ""  # The b of `@fig-a(b)`.
    locator: str = ""  # The 3.1절 of `[@isl, 3.1절]`.
    at: Position = NOWHERE  # A list of keys may run over several lines.
    tail: str = ""  # The 는 of `@a는`, which may be the rest of a citation key or only text.


CiteForm = Literal["cite", "citet", "citeauthor", "citeyear", "nocite"]  # As in LaTeX.


class Reference(Node, frozen=True):
    """`@a`, `[@a; @b]`, `\\ref{a}` or `\\cite{a}`. It resolves to a Span of CrossReferences.

    The form "label" is MyST's, in which the case of a label does not matter.
    """

    typed: str
    keys: tuple[Key, ...]
    form: Literal["plain", "bracketed", "ref", "eqref", "label", CiteForm] = "plain"
    is_range: bool = False


class CrossReference(Node, frozen=True):
    """Resolved: a link inside the book."""

    content: Inlines
    target: str  # A key of Book.targets.
    tooltip: str = ""


class PageRange(Node, frozen=True):
    """Resolved: a chapter's pages, or the page of an anchor, which only print knows."""

    slug: str  # Or the anchor.
    show: Literal["range", "count", "page"]
    word: str = ""  # It goes before a page.


# Blocks


class Paragraph(Element, frozen=True):
    content: Inlines
    tight: bool = False  # In a tight list.
    continued: bool = False  # It goes on after an equation.
    is_title: bool = False  # Of the group that it starts.
    is_pointer: bool = False  # Resolved: it says where a solution has gone.


class Heading(Element, frozen=True):
    level: int  # As typed. In a Chapter, 2 opens a section and 3 and 4 are below it.
    title: Inlines
    en: str = ""
    numbered: bool = True
    lectures: tuple[str, ...] | None = None  # None leaves them to the chapter.
    slides: str = ""
    reading: str = ""
    scope: Conditions = ()  # These hold for its section too, down to the next heading as high.
    number: str = ""  # Resolved.
    source: str = ""  # Resolved: "L03 s15–s24 · ISL 3.1.1".


class Item(Element, frozen=True):
    blocks: Blocks
    done: bool | None = None  # None unless it is a task.
    marker: str = ""  # "(a)" or "①", in place of the list's own bullet or number.
    depth: int = 0  # How many steps a line is indented.


class List(Element, frozen=True):
    items: tuple[Item, ...]
    start: int | None = None  # None for bullets.
    is_lines: bool = False  # Each item is a line of verse or, with numbers, of pseudocode.


class Quote(Element, frozen=True):
    blocks: Blocks


class Rule(Element, frozen=True):
    pass


class PageBreak(Element, frozen=True):
    pass


class Code(Element, frozen=True):
    """Its position is that of the fence."""

    text: str
    language: str = ""
    info: str = ""  # What follows the language.
    is_excerpt: bool = False  # It is only a part of the file that it was included from.


class Lab(Element, frozen=True):
    """A code block that runs."""

    code: str
    code_line: int  # Of its first line of code, below the fence and the options.
    runs: bool = True
    may_fail: bool = False  # An exception is its output.
    shows_code: bool = True
    shows_results: bool = True
    label: str = ""  # "fig-…" or "tbl-…", for what it makes.
    caption: Inlines = ()  # Resolving moves it to the figure or table.
    captions: tuple[Span, ...] = ()  # One for each plot. Under a `caption`, those are its panels.
    columns: int = 1  # Of its plots.
    width: str = ""  # Of each picture that was saved with it.
    prints_markdown: bool = False
    alt: str = ""
    description: Inlines = ()  # As for Pictured.
    makes_table: bool = False
    decimals: str = ""  # As for Table.
    lectures: tuple[str, ...] = ()  # Without any, it belongs to those of its section.
    language: str = "python"  # Only Python runs.
    results: Blocks = ()  # Those that were saved with it, or else resolved from its run.


class Printout(Element, frozen=True):
    """What a lab printed."""

    text: str


class Equation(Element, frozen=True):
    tex: str  # Without delimiters, but with any `\begin{…}`. Resolved, its numbers are `\tag`s.
    row_anchors: tuple[str, ...] = ()  # Resolved: the labels of its rows.
    lines_above: int = 0  # Between its position and its TeX.
    macros: tuple[Macro, ...] = ()  # As for Math.
    cites: tuple[str, ...] = ()  # As for Math.


class Figure(Pictured, frozen=True):
    caption: Inlines = ()
    name: str = ""  # Resolved: "그림 2.1", or "(a)" in a Group, if it has a label.


class Digits(Record, frozen=True):
    """A number cut at its decimal point: "−12" and ".50%"."""

    whole: str
    fraction: str


class Cell(Element, frozen=True):
    content: Inlines
    align: Literal["", "left", "center", "right"] = ""
    colspan: int = 1
    rowspan: int = 1
    numeric: bool = False  # Resolved: its column holds only numbers.
    digits: Digits | None = None  # Resolved: its own number,
    widest: Digits | None = None  # and the widest parts in its column, to align the points.


class Row(Element, frozen=True):
    cells: tuple[Cell, ...]
    head: bool = False
    lecture_kind: str = ""  # In the course plan.
    planned: bool = False  # There too: the lecture is not in the book.


Listing = Literal["", "plan", "notation", "datasets", "ranges"]


class Table(Element, frozen=True):
    caption: Inlines = ()
    rows: tuple[Row, ...] = ()
    wide: bool = False
    source: str = ""  # The name of the DataFrame that resolving makes its rows from.
    decimals: str = ""  # `digits=` as typed.
    listing: Listing = ""  # Which of the engine's own tables it is.
    name: str = ""  # Resolved, as for Figure.


class Group(Element, frozen=True):
    """A figure or table of several parts, or code with a caption."""

    of: Literal["figure", "table", "listing"]
    caption: Inlines
    blocks: Blocks
    wide: bool = False
    columns: int = 1  # Its blocks stand side by side, so many in a row.
    name: str = ""  # Resolved.


class Box(Element, frozen=True):
    kind: str  # "def", "sol", "callout-note", or one that book.yaml adds.
    title: Inlines
    blocks: Blocks
    lectures: tuple[str, ...] = ()  # As for Lab.
    numbered: bool = True  # If it has a label.
    name: str = ""  # Resolved: "정의 2.1", or "정의" without a label.
    exercise: str = (
        ""  # The anchor of the exercise that this solution answers, if typed or resolved.
    )
    solution: str = ""  # Resolved: the anchor of this exercise's solution.


class Div(Element, frozen=True):
    """A fenced div that is no box."""

    title: Inlines
    blocks: Blocks
    aid: Literal["", "page-ranges", "print-instructions"] = ""  # What resolving adds to it.
    columns: int = 1  # As for Group.
    is_bibliography: bool = False  # Resolved: it lists works that have no label.
    space: str = ""  # A length, which print leaves empty.


class Defined(Element, frozen=True):
    content: Inlines


class Definition(Element, frozen=True):
    blocks: Blocks


class Definitions(Element, frozen=True):
    entries: tuple[Defined | Definition, ...]
    is_bibliography: bool = False


class Excerpt(Record, frozen=True):
    """Which part of a file to include, and as what."""

    is_code: bool = False
    language: str = ""
    lines: str = ""  # "1,3,5-10"
    start_at: str = ""  # Each of these four is some text of a line.
    start_after: str = ""
    end_at: str = ""
    end_before: str = ""
    definition: str = ""  # The name of a Python function or class.


class Include(Element, frozen=True):
    """It stands only in a Document. A Chapter has the file's blocks in its place."""

    path: str
    excerpt: Excerpt | None = None


class Document(Node, frozen=True):
    """One file, with what its front matter says."""

    blocks: Blocks
    title: str = ""  # As Markdown.
    en: str = ""
    lectures: tuple[str, ...] | None = None
    reading: str = ""
    conditions: Conditions = ()
    meta: tuple[tuple[str, bool], ...] = ()  # Its keys that are true or false, for `when-meta`.
    sheets: tuple[str, ...] = ()  # Its `<style>`s,
    sheet_files: tuple[str, ...] = ()  # and the paths of those that it names.
    is_styled: bool = False  # Whether any element has a style of its own.


Inline = (
    Text
    | CodeSpan
    | Math
    | Break
    | Emphasis
    | Strong
    | Strikeout
    | Subscript
    | Superscript
    | Span
    | Term
    | Link
    | Image
    | Footnote
    | Value
    | Reference
    | CrossReference
    | PageRange
)
Block = (
    Paragraph
    | Heading
    | List
    | Quote
    | Rule
    | PageBreak
    | Code
    | Lab
    | Printout
    | Equation
    | Figure
    | Table
    | Group
    | Box
    | Div
    | Definitions
    | Include
)
Member = Item | Row | Cell | Defined | Definition  # Each stands only inside its own kind of block.
