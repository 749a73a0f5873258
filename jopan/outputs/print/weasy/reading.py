"""Reads WeasyPrint's inline boxes and their styles into a StyledParagraph."""

from math import inf
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import inline, preferred
from weasyprint.layout.percent import percentage

from jopan.outputs.print.lines.breaking import Line
from jopan.outputs.print.lines.hyphenation import hyphen_points
from jopan.outputs.print.lines.inserts import Insert
from jopan.outputs.print.lines.painting import Pen
from jopan.outputs.print.lines.paragraph import InlineObject, StyledParagraph
from jopan.outputs.print.lines.shaping import choose_faces, shaper
from jopan.outputs.print.weasy.shortcuts import resolve_percentages
from jopan.outputs.print.weasy.styles import SIDES

MIDDLE = 0.35  # In em above the baseline: the middle of Hangul, and so of a line.
LEAST_PICTURE = 3  # In em. A picture in a table shrinks with its cell.
NORMAL_LINE_HEIGHT = 1.4
_RULES = {"underline": -0.17, "line-through": 0.33, "overline": 0.95}  # Heights, in em.


def _line_height(style: Any) -> float:
    height, size = style["line_height"], style["font_size"]
    if isinstance(height, float | int):
        return float(height * size)
    return float(
        NORMAL_LINE_HEIGHT * size if height == "normal" else percentage(height, style, size)
    )


def strut(style: Any) -> tuple[float, float]:
    height = _line_height(style)
    return height, height / 2 + MIDDLE * style["font_size"]


def character_ratio(style: Any, unit: str) -> float:
    """Return the size in em of a unit such as `ex` or `ch`, as CSS defines it without a font."""
    return 1 if unit == "ic" else 0.5


def _pen(box: Any) -> Pen:
    style = box.style
    if not hasattr(style, "pen"):  # Like elements share a style.
        style.pen = _styled_pen(style)
    return Pen._make((*style.pen[:-1], box))


def _styled_pen(style: Any) -> Pen:
    faces = choose_faces(
        tuple(style["font_family"]), style["font_weight"], style["font_style"] != "normal"
    )
    letters, decoration = style["letter_spacing"], style["text_decoration_line"]
    height, above = strut(style)
    is_preformatted = style["white_space"] in ("pre", "pre-wrap")
    return Pen(
        shaper(faces, "tabular-nums" in style["font_variant_numeric"], is_preformatted),
        max(style["font_size"], 1e-3),
        "{:.3f} {:.3f} {:.3f}".format(*style["color"].to("srgb").coordinates),
        0 if letters == "normal" else letters,
        style["word_spacing"],
        above,
        height - above,
        ()
        if decoration == "none"
        else tuple(y for name, y in _RULES.items() if name in decoration),
    )


class Reading:
    """A line box's inline content as a StyledParagraph. Without a block, it is only measured."""

    def __init__(
        self,
        context: Any,
        box: Any,
        block: Any,
        table: list[Insert],
        height: float,
        least: bool = False,
        language: str = "",
    ) -> None:
        self.context, self.block, self.least = context, block, least
        self.language = language
        self.hyphenates = block is not None and box.style["text_align_all"] == "justify"
        self.width = block.width if block else inf
        # The box will hold this reading, so its pen has a copy: a cycle would be slow to free.
        self.paragraph = StyledParagraph(_pen(box.copy()), table, max(1, self.width), height)
        self.frames: list[tuple[int, int, Any, float]] = []  # Inline boxes that WeasyPrint needs.
        self.lines: dict[int, Line] | None = None  # By where each starts.
        self.set_lines: dict[Line, Any] = {}
        self.rows: list[Any] | None = None  # Of a display.
        self.read(box, self.paragraph.pen, 0)
        self.paragraph.finish(box.style["white_space"] in ("normal", "nowrap", "pre-line"))
        del self.context, self.block  # It may outlast the unit.

    def read(self, parent: Any, pen: Pen, rise: float) -> None:
        paragraph = self.paragraph
        for child in parent.children:
            if isinstance(child, boxes.TextBox):
                if child.text and parent.style["visibility"] == "visible":
                    self._add_text(child.text, parent.style["hyphens"], pen, rise)
                continue
            style = child.style
            align = style["vertical_align"]
            raised = rise + (align if isinstance(align, int | float) else 0)
            if not isinstance(child, boxes.InlineBox):
                paragraph.add_object(self.object(child), pen, raised)
                continue
            if style["position"] == "relative" and style["top"] != "auto":
                raised -= style["top"].value
            resolve_percentages(child, self.block or (0, 0))
            for side in SIDES:
                if getattr(child, f"margin_{side}") == "auto":
                    setattr(child, f"margin_{side}", 0)
            start = len(paragraph.widths)
            self.read(child, _pen(child), raised)
            left = child.margin_left + child.border_left_width + child.padding_left
            right = child.margin_right + child.border_right_width + child.padding_right
            # Unlike in CSS, min-width holds for inline boxes: an inline-block costs far more.
            filler = (
                max(0, child.min_width - sum(paragraph.widths[start:])) if child.min_width else 0
            )
            right += filler
            if left or right:
                paragraph.add_padding(start, left, right)
            drawn = (
                child.border_left_width
                or child.border_bottom_width
                or style["background_color"].alpha
            )
            if drawn or child.link or child.footnote or style["anchor"]:
                self.frames.append((start, len(paragraph.widths), child, raised))

    def _add_text(self, text: str, hyphens: str, pen: Pen, rise: float) -> None:
        start = len(self.paragraph.widths)
        self.paragraph.add_text(text, pen, rise)
        if self.hyphenates and hyphens != "none":
            for point in hyphen_points(text, self.language if hyphens == "auto" else ""):
                self.paragraph.allow_hyphen(start + point, pen)

    def object(self, box: Any) -> InlineObject:
        if self.block is None:
            width = preferred.max_content_width(self.context, box)
            if self.least and isinstance(box, boxes.ReplacedBox):
                width = min(width, LEAST_PICTURE * box.style["font_size"])
            return InlineObject(box, width, 0, 0)
        box.position_x = box.position_y = 0
        resolve_percentages(box, self.block)
        atomic = isinstance(box, boxes.ReplacedBox | boxes.InlineBlockBox)
        lay_out = inline.atomic_box if atomic else inline.inline_block_box_layout
        box = lay_out(self.context, box, 0, None, self.block, [], [])
        width = 0 if box.is_absolutely_positioned() else box.margin_width()
        return InlineObject(box, width, box.baseline, box.margin_height() - box.baseline)
