"""A typeset formula, as print draws it.

Lengths are in em of the formula's font size. The origin is a box's left end on the baseline,
and y grows upward.
"""

import msgspec


class Glyph(msgspec.Struct, array_like=True, gc=False):
    face: str  # A name that jopan.base.fonts.face accepts.
    glyph: int
    text: str  # What search and copying find.
    x: float
    y: float
    size: float
    color: str = ""  # "#rrggbb", or "" for the colour of the surrounding text.
    row: float | None = None  # In an alignment or matrix, the baseline of its innermost row.


class Shape(msgspec.Struct, array_like=True, gc=False):
    """A rule, root, brace or background."""

    # PDF path operators. They fill with the current colour unless they set one, and name no
    # resources.
    operators: str
    bottom: float
    height: float | None  # None if it is not known.
    row: float | None = None  # As for a glyph.


class MathBox(msgspec.Struct, array_like=True, gc=False):
    """A run of a formula that no line break divides."""

    width: float  # Includes `space`.
    height: float
    depth: float
    glyphs: list[Glyph] = []  # In reading order.
    shapes: list[Shape] = []  # Drawn under the glyphs.
    space: float = 0  # Trailing space, as after a relation; a line that ends here drops it.
    newline: bool = False  # A forced break (`\\`) follows.

    @property
    def text(self) -> str:
        return "".join([glyph.text for glyph in self.glyphs])

    @property
    def paths(self) -> str:
        return "\n".join(shape.operators for shape in self.shapes)


class EquationTag(msgspec.Struct, array_like=True, gc=False):
    """An equation number."""

    text: str  # Such as "(2.1)".
    y: float  # Its baseline above the formula's.
    box: MathBox


class Formula(msgspec.Struct, array_like=True, gc=False):
    boxes: list[MathBox] = []  # Side by side; a line may break between two.
    tags: list[EquationTag] = []  # From the top row down.
    fallback: str = ""  # KaTeX's HTML, when the tree has a node that the layout does not know.
    error: str = ""  # Why the TeX cannot be typeset; then nothing else is set.
    missing: str = ""  # Characters that no bundled font has.
    text: str = ""  # How it reads as one line, without its numbers.

    @property
    def size(self) -> tuple[float, float, float] | None:
        """Return its width, height and depth on one line."""
        if self.error or self.fallback:
            return None
        height = max((box.height for box in self.boxes), default=0)
        depth = max((box.depth for box in self.boxes), default=0)
        return sum(box.width for box in self.boxes), height, depth
