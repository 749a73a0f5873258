"""A paragraph as runs of type, and each of its lines set to a width. Lengths are in CSS pixels."""

import itertools
from array import array
from bisect import bisect_right
from typing import Any, NamedTuple

import msgspec

from jopan.outputs.print.lines import inserts
from jopan.outputs.print.lines.breaking import AT_HYPHEN, OBJECT, Line, MeasuredText
from jopan.outputs.print.lines.equations import fit_equation, place_mark, right_of
from jopan.outputs.print.lines.inserts import MATH_SCALE, Display, FormulaPart, Insert, Pad, Slot
from jopan.outputs.print.lines.math_rows import PlacedBox, extent_of
from jopan.outputs.print.lines.painting import Pen, Run, SetLine

MATH_AIR = 0.14  # In em: the least space between a formula and the edge of its line.
OBJECT_AIR = 1e-9  # In pixels: rounding never puts an image outside its line.
TALLEST = 0.85  # Of a column, for a formula: a heading or a box's title may stand above it.
LEAST_LEADER = 0.8  # In em: the room that a slot keeps for its dots.
INK_ABOVE, INK_BELOW = 0.78, 0.12  # In em: how far Hangul reaches from the baseline.


class Segment(msgspec.Struct, gc=False):
    start: int
    end: int
    pen: Pen
    rise: float
    insert: Any = None  # An Insert, an InlineObject, or None for text.


class InlineObject(NamedTuple):
    """Something that WeasyPrint lays out and draws, such as an image."""

    box: Any
    width: float
    above: float
    below: float


class StyledParagraph:
    def __init__(self, pen: Pen, table: list[Insert], limit: float, height: float) -> None:
        """`limit` is the width of a line, and `height` that of a column."""
        self.pen, self.table, self.limit, self.tallest = pen, table, limit, TALLEST * height
        self.segments: list[Segment] = []
        self.widths: list[float] = []
        self.leads: dict[int, float] = {}  # Padding before a character.
        self.display: Segment | None = None
        self._chars: list[str] = []
        self._joints: dict[int, tuple[int, float]] = {}

    def add_text(self, text: str, pen: Pen, rise: float) -> None:
        for index, part in enumerate(inserts.PATTERN.split(text)):
            if index % 2 and ord(part) - inserts.FIRST < len(self.table):
                self._add_insert(part, self.table[ord(part) - inserts.FIRST], pen, rise)
            elif part:
                size, letter, space = pen.size, pen.letter_space, pen.word_space
                widths = [advance * size + letter for advance in pen.shaper.advances(part)]
                if space:
                    widths = [w + space if char == " " else w for w, char in zip(widths, part)]
                self._add(part, widths, pen, rise)

    def allow_hyphen(self, at: int, pen: Pen) -> None:
        self._joints[at] = (AT_HYPHEN, -pen.shaper.width("-") * pen.size - pen.letter_space)

    def add_object(self, item: InlineObject, pen: Pen, rise: float) -> None:
        self._add(OBJECT, [item.width], pen, rise, item)

    def add_padding(self, start: int, left: float, right: float) -> None:
        if start < len(self.widths):
            self.leads[start] = self.leads.get(start, 0) + left
            self.widths[start] += left
            self.widths[-1] += right

    def _add(
        self, chars: str, widths: list[float], pen: Pen, rise: float, insert: Any = None
    ) -> None:
        start = len(self.widths)
        self.segments.append(Segment(start, start + len(chars), pen, rise, insert))
        self._chars.append(chars)
        self.widths += widths

    def _add_insert(self, char: str, insert: Insert, pen: Pen, rise: float) -> None:
        if isinstance(insert, FormulaPart):
            scale = self._scale(insert, pen)
            self._add(char, [insert.box.width * scale], pen, rise, insert)
            if insert.box.newline:
                self.add_text("\n", pen, rise)
            elif insert.penalty is not None:
                self._joints[len(self.widths)] = (insert.penalty, insert.box.space * scale)
        elif isinstance(insert, Display):
            width = sum(box.width for box in insert.formula.boxes) * pen.size * MATH_SCALE
            self._add(char, [min(width, self.limit)], pen, rise, insert)
            self.display = self.segments[-1]
        elif isinstance(insert, Pad):
            width = pen.shaper.width(insert.widest) - pen.shaper.width(insert.own)
            self._add(char, [max(0, width) * pen.size], pen, rise, insert)
        else:
            width = pen.shaper.width(insert.sample)
            if insert.align == "leader":
                width += LEAST_LEADER
            self._add(char, [width * pen.size], pen, rise, insert)

    def _scale(self, part: FormulaPart, pen: Pen) -> float:
        """Return a formula's font size: smaller, if it cannot break and no column holds it."""
        box = part.box
        fitting = self.limit / max(box.width, 1e-6), self.tallest / max(box.height + box.depth, 1)
        return min(pen.size * MATH_SCALE, *fitting)

    def finish(self, collapses: bool) -> None:
        # As objects, a unit's widths would cost more to sweep away than all else in it.
        edges = array("d", list(itertools.accumulate(self.widths, initial=0.0)))
        self.widths.clear()
        self.text = MeasuredText(
            "".join(self._chars), edges, self.pen.size, self._joints, collapses
        )
        self._ends = [segment.end for segment in self.segments]

    def x(self, line: Line, at: int) -> float:
        """Return where a character starts, from the start of its line."""
        return self._x(line, at, *self.text.give(line.ratio))

    def _x(self, line: Line, at: int, space: float, letter: float) -> float:
        text, start = self.text, line.start
        x = text.edges[at] - text.edges[start]
        if line.ratio:
            x += space * text.chars.count(" ", start, at) + letter * (at - start)
        return x

    def set_line(
        self, line: Line, room: float
    ) -> tuple[SetLine, float, float, list[tuple[InlineObject, float, float]]]:
        """Return a line, its extent above and below the baseline, and its objects' places."""
        space, letter = self.text.give(line.ratio)
        result = SetLine([], space, letter, line.ratio)
        above, below = self.pen.above, self.pen.below
        high = low = 0.0
        objects = []
        x = 0.0
        for index in range(bisect_right(self._ends, line.start), len(self.segments)):
            segment = self.segments[index]
            if segment.start >= line.end:
                break
            pen, rise, insert = segment.pen, segment.rise, segment.insert
            start, end = max(segment.start, line.start), min(segment.end, line.end)
            left, x = x + self.leads.get(start, 0), self._x(line, end, space, letter)
            up, down = INK_ABOVE * pen.size, INK_BELOW * pen.size
            needs_above = needs_below = 0.0  # Text asks for no more than its line height.
            if insert is None:
                result.runs.append(Run(self.text.chars[start:end], pen, left, rise, x - left))
                if end == line.end and self.text.is_hyphen(end):
                    result.runs.append(Run("-", pen, x, rise, -self._joints[end][1]))
                    result.is_hyphenated = True
            elif isinstance(insert, FormulaPart):
                scale = self._scale(insert, pen)
                result.shrink = min(result.shrink, scale / pen.size / MATH_SCALE)
                result.runs.append(Run(insert.box, pen, left, rise, x - left, scale, insert))
                up, down = insert.box.height * scale, insert.box.depth * scale
                needs_above, needs_below = up + MATH_AIR * scale, down + MATH_AIR * scale
            elif isinstance(insert, Slot):
                width = room - left if insert.align == "leader" else x - left
                result.runs.append(Run(insert, pen, left, rise, width))
            elif isinstance(insert, InlineObject):
                objects.append((insert, left, rise))
                up, down = insert.above, insert.below
                needs_above, needs_below = up + OBJECT_AIR, down + OBJECT_AIR
            above = max(above, rise + max(pen.above, needs_above))
            below = max(below, max(pen.below, needs_below) - rise)
            high, low = max(high, up + rise), max(low, down - rise)
        dropped = self._joints[line.end][1] if line.end in self._joints else 0
        result.hollow = bool(objects)
        result.ends_word = self.text.chars[line.end : line.next].isspace()
        result.width = x - dropped - result.letter_space
        if runs := result.runs:
            result.ink = (runs[0].x, min(result.width, runs[-1].x + runs[-1].width), high, low)
        return result, above, below, objects

    def set_display(self, width: float) -> list[tuple[SetLine, float, float]]:
        assert self.display
        pen, display, lines = self.display.pen, self.display.insert, []
        em = pen.size * MATH_SCALE
        rows = fit_equation(display.formula, width / em, self.tallest / em)
        for row in rows:
            runs = [
                Run(box, pen, x * em, y * em, box.width * scale * em, scale * em, display)
                for box, x, y, scale in row
            ]
            high, low = (length * em for length in extent_of(row))
            left = min((run.x for run in runs), default=0)
            right = right_of(row) * em
            air = MATH_AIR * em
            line = SetLine(
                runs, width=width, shrink=row[0].scale if row else 1, ink=(left, right, high, low)
            )
            lines.append((line, max(pen.above, high + air), max(pen.below, low + air)))
        if (mark := self.segments[-1]).insert is None and rows:
            self._add_mark(mark, lines, rows[-1], width)
        return lines

    def _add_mark(
        self,
        mark: Segment,
        lines: list[tuple[SetLine, float, float]],
        last_row: list[PlacedBox],
        width: float,
    ) -> None:
        """Set the text that CSS puts after a display, such as a proof's □, beside it or below."""
        assert self.display
        em, size = self.display.pen.size * MATH_SCALE, self.text.width(mark.start, mark.end)
        place = place_mark(self.display.insert.formula, last_row, width / em, size / em)
        x, y = (place[0] * em, place[1] * em) if place else (width - size, 0.0)
        if not place:
            high = INK_ABOVE * mark.pen.size
            below = SetLine([], width=width, ink=(x, x, high, 0))
            lines.append((below, high, INK_BELOW * mark.pen.size))
        line = lines[-1][0]
        line.runs.append(Run(self.text.chars[mark.start : mark.end], mark.pen, x, y, size))
        line.ink = (line.ink[0], max(line.ink[1], x + size), *line.ink[2:])
