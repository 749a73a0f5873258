"""What passes between the parser's steps, and never reaches the finished tree."""

from jopan.model.nodes import (
    Around,
    Blocks,
    Code,
    Conditions,
    Div,
    Equation,
    Figure,
    Heading,
    Include,
    Inline,
    Inlines,
    Node,
    PageBreak,
    Rule,
    Table,
)
from jopan.read.markdown.attributes import Attributes

FENCE = ":::"


class LoneTag(Node, frozen=True):
    """An HTML tag such as `<details>`, whose partner may be paragraphs away. Alone, it is text."""

    text: str
    name: str
    anchor: str
    conditions: Conditions = ()
    box: str = ""  # The kind of box that a LaTeX environment is,
    title: Inlines = ()  # and its title.
    start: str = ""  # Of an `<ol>`.
    around: Around | None = None  # Of an HTML tag.


class Opener(Node, frozen=True):
    """A `:::` line that opens a div, or a LoneTag that has found its partner."""

    name: str  # FENCE, or the tag's.
    attributes: Attributes
    title: Inlines | None = None
    conditions: Conditions = ()  # A tag's.
    is_paired: bool = True  # A tag that withholds opens even without a partner.
    around: Around | None = None


class Closer(Node, frozen=True):
    pass


class NoteDefinition(Node, frozen=True):
    """`[^name]: …`"""

    name: str
    blocks: Blocks


class NextLabel(Node, frozen=True):
    """MyST's `(name)=`, for the next block."""

    name: str


class Entries(Node, frozen=True):
    """Terms that enter the index at the next paragraph."""

    terms: Inlines


class Generated(Node, frozen=True):
    """Where another tool would put a list that the book has elsewhere, such as its contents."""


class BoxEnd(Node, frozen=True):
    """One end of a box, such as MyST's `{solution-start}`."""

    name: str
    opener: Opener | None  # None at its end.
    blocks: Blocks


Mark = NextLabel | Entries | Generated | BoxEnd

# What may be typed inside a paragraph, and splits it.
Splitter = (
    Code | Div | Heading | Rule | Equation | Figure | Table | Include | PageBreak | Opener | Closer
)
Scanned = Inline | LoneTag | Splitter


class ScannedParagraph(Node, frozen=True):
    """A paragraph before it is split."""

    parts: list[Scanned]
    tight: bool
