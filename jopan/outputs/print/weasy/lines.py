"""Stands in for WeasyPrint's inline layout: sets each paragraph, and gives back line boxes.

WeasyPrint still styles the text, lays out the blocks around it, breaks columns, and draws the
backgrounds, borders and links of inline boxes.
"""

from collections.abc import Iterator
from math import inf
from typing import Any

from weasyprint.layout.percent import percentage

from jopan.outputs.print.lines.breaking import OBJECT, Line, MeasuredText, break_lines, narrowest
from jopan.outputs.print.lines.inserts import Insert
from jopan.outputs.print.lines.painting import SetLine
from jopan.outputs.print.weasy.line_box import LineBox
from jopan.outputs.print.weasy.reading import Reading

LONGEST_WORD = 14  # In em. A table would rather cut a longer word, such as a URL, than grow.
SPARE_WIDTH = 0.01  # In pixels, so that rounding never wraps a line in a box made to fit it.
OFF_THE_PAGE = 1e6  # In pixels. WeasyPrint leaves a line this far down for the next column.
FRAME_HEIGHT, FRAME_ABOVE = 1.1, 0.9  # In em: an inline box, and its part above the baseline.


class LineSetter:
    def __init__(
        self, table: list[Insert], height: float, language: str, whole_words: bool
    ) -> None:
        self.table, self.height = table, height
        self.language, self.whole_words = language, whole_words

    def _read(self, context: Any, box: Any, block: Any) -> Reading:
        """Read a paragraph once, though column breaks and tables have it laid out many times."""
        name = "reading" if block else "measure"
        reading = getattr(box, name, None)
        if reading is None or (block and reading.width != block.width):
            table = self._table(box)
            reading = Reading(context, box, block, table, self.height, language=self.language)
            reading.paragraph.text.whole_words = self.whole_words
            setattr(box, name, reading)
        return reading

    def _table(self, box: Any) -> list[Insert]:
        """A paragraph that is kept from an earlier unit has that unit's characters."""
        table: list[Insert] = vars(box).setdefault("inserts", self.table)
        return table

    def line_widths(
        self, context: Any, box: Any, outer: bool, is_line_start: bool, minimum: bool, **_: Any
    ) -> Iterator[float]:
        """Replaces preferred.inline_line_widths."""
        text = self._read(context, box, None).paragraph.text
        indent = max(0, box.style["text_indent"].value)
        if minimum and box.style["white_space"] not in ("pre", "nowrap"):
            if OBJECT in text.chars:
                text = Reading(
                    context, box, None, self._table(box), self.height, least=True
                ).paragraph.text
            yield narrowest(text, LONGEST_WORD * text.em) + indent
        else:
            lines = break_lines(text, 0, inf, 0, False, False)
            yield (
                max((text.width(line.start, line.end) for line in lines), default=0)
                + indent
                + SPARE_WIDTH
            )

    def line_boxes(
        self, context: Any, box: Any, y: float, bottom_space: float, skip: Any, block: Any, *_: Any
    ) -> Iterator[tuple[Any, Any]]:
        """Replaces inline.iter_line_boxes. A place to resume at is {character or row: None}."""
        reading = self._read(context, box, block)
        start = next(iter(skip)) if skip else 0
        make = self._display_lines if reading.paragraph.display else self._text_lines
        cut_at = getattr(box, "cut_at", None)  # The line that the planner starts a column with.
        for line_box, following in make(reading, box, block, start):
            line_box.translate(block.content_box_x(), y)
            y += OFF_THE_PAGE if following == cut_at and following else line_box.height
            yield line_box, None if following is None else {following: None}

    def _display_lines(
        self, reading: Reading, box: Any, block: Any, start: int
    ) -> Iterator[tuple[Any, int | None]]:
        rows = reading.rows = reading.rows or reading.paragraph.set_display(block.width)
        for index, (line, above, below) in enumerate(rows[start:], start):
            frames = [_frame(frame, 0, 0, above) for _, _, frame, _ in reading.frames if index == 0]
            yield (
                LineBox(box, line, 0, above, below, frames),
                index + 1 if index + 1 < len(rows) else None,
            )

    def _text_lines(
        self, reading: Reading, box: Any, block: Any, start: int
    ) -> Iterator[tuple[Any, int | None]]:
        paragraph, style = reading.paragraph, box.style
        text, align = paragraph.text, style["text_align_all"]
        first_indent = percentage(style["text_indent"], style, block.width)
        if text.chars.startswith(OBJECT):  # A picture may be as wide as the column.
            first_indent = min(first_indent, max(0, block.width - text.edges[1]))
        if reading.lines is None:
            reading.lines = _broken(text, style, 0, block.width, first_indent)
        lines = reading.lines
        if start and start not in lines:  # It began in a column of another width.
            lines = _broken(text, style, start, block.width, 0)
        if not lines:  # Nothing but anchors.
            frames = [_frame(frame, 0, 0, 0) for _, _, frame, _ in reading.frames]
            yield LineBox(box, SetLine([]), 0, 0, 0, frames), None
        while start and (line := lines.get(start)) and text.is_blank(line):
            if line.next not in lines:
                break
            start = line.next  # Divided code goes on with its next statement.
        while line := lines.get(start):
            indent = first_indent if start == 0 else 0
            if line not in reading.set_lines:
                reading.set_lines[line] = paragraph.set_line(line, block.width - indent)
            result, above, below, objects = reading.set_lines[line]
            slack = max(0, block.width - indent - result.width)
            left = indent + slack * {"center": 0.5, "right": 1, "end": 1}.get(align, 0)
            last = line.next not in lines
            children = []
            for begin, end, frame, rise in reading.frames:
                if (begin < line.next or last) and (end > line.start or begin >= start):
                    x0, x1 = (
                        paragraph.x(line, min(max(at, line.start), line.end)) for at in (begin, end)
                    )
                    children.append(
                        _frame(
                            frame,
                            left + x0,
                            x1 - x0,
                            above - rise,
                            begin >= start,
                            end <= line.next,
                        )
                    )
            for item, x, rise in objects:
                children.append(placed := item.box.deepcopy())
                placed.translate(
                    left + x - placed.position_x, above - rise - item.above - placed.position_y
                )
            line_box = LineBox(box, result, left, above, below, children, text.is_blank(line))
            yield line_box, None if last else line.next
            start = line.next


def _broken(
    text: MeasuredText, style: Any, start: int, width: float, indent: float
) -> dict[int, Line]:
    justify = style["text_align_all"] == "justify" and text.collapses
    wrap = style["white_space"] not in ("pre", "nowrap")
    lines = break_lines(text, start, width, indent, justify, wrap)
    return dict(zip([start, *(line.next for line in lines)], lines))


def _frame(
    box: Any, x: float, width: float, baseline: float, opens: bool = True, closes: bool = True
) -> Any:
    """Return the empty shell of an inline box, for its background, link, anchor or footnote."""
    frame = box.copy_with_children([])
    frame.remove_decoration(start=not opens, end=not closes)
    frame.footnote = box.footnote if opens else None
    size = box.style["font_size"]
    frame.height, frame.width, frame.margin_top, frame.margin_bottom = FRAME_HEIGHT * size, 0, 0, 0
    frame.width = max(0, width - frame.margin_width())
    frame.position_x = x
    frame.position_y = baseline - FRAME_ABOVE * size - frame.padding_top - frame.border_top_width
    return frame
