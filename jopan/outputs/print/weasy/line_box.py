"""WeasyPrint's box for a line that we have set. A unit has thousands, so it holds little."""

from typing import Any

from weasyprint.formatting_structure import boxes

from jopan.outputs.print.lines.painting import SetLine


class LineBox(boxes.LineBox):  # type: ignore[misc]
    """Its children are only the frames and pictures that WeasyPrint draws in it."""

    margin_top = margin_right = margin_bottom = margin_left = 0
    padding_top = padding_right = padding_bottom = padding_left = 0
    border_top_width = border_right_width = border_bottom_width = border_left_width = 0
    background = None

    def __init__(
        self,
        paragraph: Any,
        line: SetLine,
        left: float,
        above: float,
        below: float,
        children: list[Any],
        is_blank: bool = False,
    ) -> None:
        """Make a line at the origin."""
        self.element, self.element_tag = paragraph.element, paragraph.element_tag
        self.style, self.children = paragraph.style, children
        self.line, self.is_blank = line, is_blank
        self.position_x, self.position_y, self.baseline_y = left, 0.0, above
        self.width, self.height, self.baseline = line.width, above + below, above

    def translate(self, dx: float = 0, dy: float = 0, ignore_floats: bool = False) -> None:
        self.position_x += dx
        self.position_y += dy
        self.baseline_y += dy
        for child in self.children:
            if not (ignore_floats and child.is_floated()):
                child.translate(dx, dy, ignore_floats)

    def is_in_normal_flow(self) -> bool:
        return True
