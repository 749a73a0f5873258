"""Draws set lines as PDF operators. Lengths are in CSS pixels, and y grows downward."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import msgspec

from jopan.base import fonts
from jopan.math.formula import MathBox
from jopan.outputs.print.lines.inserts import Display, FormulaPart, Slot
from jopan.outputs.print.lines.shaping import Glyphs, Shaper, tokens_of, with_actual_text

RULES_IN_EM = 20  # An underline or a strike is a twentieth of an em thick.
_GLYPH_TEXT = re.compile(r"/Span<</ActualText<\w*>>>BDC(<\w*>Tj) EMC")


class Pen(NamedTuple):
    """The type that a run of text is set in."""

    shaper: Shaper
    size: float
    color: str  # Three operands of rg.
    letter_space: float
    word_space: float
    above: float  # What its line height takes on each side of the baseline.
    below: float
    rules: tuple[float, ...]  # Heights of underlines and strikes, in em.
    box: Any = None  # WeasyPrint's box whose style this is. It tells which tag the text has.


class Run(msgspec.Struct, gc=False):
    content: str | MathBox | Slot
    pen: Pen
    x: float
    rise: float
    width: float
    scale: float = 1  # A formula's size.
    insert: FormulaPart | Display | None = None  # What a formula's box belongs to.


@dataclass(slots=True)
class SetLine:
    runs: list[Run]
    word_space: float = 0  # Added by justification.
    letter_space: float = 0
    ratio: float = 0
    width: float = 0
    shrink: float = 1  # The scale of a formula that was too wide.
    hollow: bool = False  # Whether an image or another box stands inside it.
    ends_word: bool = False  # Whether its break has swallowed a space or a newline.
    is_hyphenated: bool = False  # Whether its last run is a hyphen that is no part of the text.
    ink: tuple[float, float, float, float] = (0, 0, 0, 0)  # Left, right, above and below.
    drawn: list[tuple[str, str]] | None = None  # Each run's operators before and after its place.


@dataclass
class Painter:
    """Keeps account of the glyphs drawn, for the font subsets."""

    _texts: dict[int, tuple[Shaper, list[str]]] = field(default_factory=dict)
    _boxes: dict[int, MathBox] = field(default_factory=dict)
    _box_operators: dict[int, str] = field(default_factory=dict)

    def runs(self, line: SetLine, left: float, baseline: float) -> list[str]:
        """Return the operators of each run. They leave the colour changed."""
        if line.drawn is None:  # A line that outlasts an edit is only placed again.
            line.drawn = list(self._unplaced(line))
        placed = []
        for run, (before, after) in zip(line.runs, line.drawn):
            content, pen = run.content, run.pen
            x, y = left + run.x, baseline - run.rise
            if isinstance(content, str):
                self._note(pen.shaper, content)
            elif isinstance(content, MathBox):
                self._boxes[id(content)] = content
            operators = f"{before}{x:.2f} {y:.2f}{after}" if after else before
            for height in pen.rules:
                top, thickness = y - height * pen.size, pen.size / RULES_IN_EM
                rule = f"{x:.2f} {top:.2f} {run.width:.2f} {thickness:.2f} re f"
                operators = f"{operators}\n{rule}" if operators else rule
            placed.append(operators)
        return placed

    def _unplaced(self, line: SetLine) -> Iterator[tuple[str, str]]:
        color = ""
        for run in line.runs:
            content, pen = run.content, run.pen
            start = "" if pen.color == color else f"{(color := pen.color)} rg\n"
            if isinstance(content, str):
                letters = pen.letter_space + line.letter_space
                space = (pen.word_space + line.word_space) / pen.size
                shown = pen.shaper.show(content, pen.size, space)
                yield f"{start}BT 1 0 0 -1 ", f" Tm {letters:.3f} Tc {shown} ET"
            elif isinstance(content, MathBox):
                if id(content) not in self._box_operators:
                    self._box_operators[id(content)] = _box_operators(content)
                size, drawn = run.scale / 1000, self._box_operators[id(content)]
                yield f"{start}q {size:.6f} 0 0 {-size:.6f} ", f" cm {drawn} Q"
            else:
                yield start.rstrip(), ""

    def spaces(self, pen: Pen, x: float, y: float, width: float = 0) -> str:
        """Draw a space or, given a width, one at each end of it."""
        self._note(pen.shaper, " ")
        shown = pen.shaper.spaces(pen.size, width)
        return f"BT 1 0 0 -1 {x:.2f} {y:.2f} Tm 0 Tc {shown} ET"

    def copying_as(
        self,
        text: str,
        lone_spaces: tuple[str, str],
        runs: list[Run],
        drawn: str,
        origin: tuple[float, float],
    ) -> str:
        """Make the operators that draw a formula's runs copy as one line of `text`.

        Readers put that text where the first and the last glyph are, which may be in a numerator
        or a subscript. So spaces on the baseline stand before and after them. PDFium then
        loses a lone space on either side, which is therefore repeated in the text.
        """
        if _reads_as_drawn(text, runs):
            return drawn
        (left, y), first, last = origin, runs[0], runs[-1]
        width = max(last.x + last.width - first.x, first.pen.size / 2)
        rise = 0 if isinstance(first.insert, Display) else first.rise
        ends = self.spaces(first.pen, left + first.x, y - rise, width)
        drawn = _GLYPH_TEXT.sub(r"\1", drawn)  # Readers know no ActualText within another.
        return with_actual_text(f" {ends}\n{drawn}\n{ends}", text.join(lone_spaces) or " ")

    def text(self, shaper: Shaper, text: str, size: float, word_space: float = 0) -> str:
        self._note(shaper, text)
        return shaper.show(text, size, word_space)

    def _note(self, shaper: Shaper, text: str) -> None:
        if id(shaper) not in self._texts:
            self._texts[id(shaper)] = shaper, []
        self._texts[id(shaper)][1].append(text)

    def glyphs(self) -> Glyphs:
        glyphs: Glyphs = {}
        for box in self._boxes.values():
            for item in box.glyphs:
                known = glyphs.setdefault(item.face, {})
                if _stands_for(item.face, item.glyph, item.text):
                    known[item.glyph] = item.text
                else:
                    known.setdefault(item.glyph, "" if item.text else "\u0338")
        for shaper, texts in self._texts.values():
            tokens = set(tokens_of(" ".join(texts)))
            if not any(" " in text for text in texts):
                tokens.discard(" ")
            for token in sorted(tokens):
                for face, glyph, text in shaper[token].glyphs:
                    known = glyphs.setdefault(face, {})
                    known[glyph] = known.get(glyph) or text
        return glyphs

    def missing(self) -> set[str]:
        """Return the characters drawn that no font has."""
        return {
            char
            for shaper, texts in self._texts.values()
            for char in shaper.missing
            if any(char in text for text in texts)
        }


def _box_operators(box: MathBox) -> str:
    """Return operators that draw a formula's box in thousandths of an em."""
    parts = [f"q 1000 0 0 1000 0 0 cm {box.paths} Q"] if box.shapes else []
    parts.append("BT 0 Tc")
    font, x, y = "", 0, 0
    for glyph in box.glyphs:
        wanted, shown = _glyph_operators(glyph.face, glyph.size, glyph.glyph, glyph.text)
        if wanted != font:
            parts.append(font := wanted)
        to_x, to_y = round(1000 * glyph.x), round(1000 * glyph.y)
        if glyph.color:
            color = " ".join(f"{c / 255:.3f}" for c in bytes.fromhex(glyph.color[1:]))
            parts.append(f"ET q {color} rg BT {to_x} {to_y} Td{shown} ET Q BT")
            x = y = 0
        else:
            parts.append(f"{to_x - x} {to_y - y} Td{shown}")
            x, y = to_x, to_y
    return " ".join([*parts, "ET"])


@cache
def _glyph_operators(face: str, size: float, glyph: int, text: str) -> tuple[str, str]:
    """Return the operator that chooses a glyph's font, and those that show it."""
    shown = f"<{glyph:04x}>Tj"
    if not _stands_for(face, glyph, text):  # The same "=" is drawn for = and, under a slash, for ≠.
        shown = with_actual_text(shown, text)
    return f"/{face} {1000 * size:.0f} Tf", shown


def _reads_as_drawn(text: str, runs: list[Run]) -> bool:
    boxes = [run.content for run in runs if isinstance(run.content, MathBox)]
    on_baseline = all(glyph.y == 0 for box in boxes for glyph in box.glyphs)
    return on_baseline and len(boxes) == len(runs) and text == "".join(box.text for box in boxes)


@cache
def _stands_for(face: str, glyph: int, text: str) -> bool:
    return len(text) == 1 and fonts.face(face).glyph(text) == glyph
