"""Names the arguments and results of WeasyPrint's _in_flow_layout, which places one child.

The fields have WeasyPrint's own names. Lengths are in pixels.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from weasyprint.css.properties import Dimension
from weasyprint.layout.absolute import AbsolutePlaceholder
from weasyprint.layout.block import collapse_margin, remove_placeholders

EPSILON = 1e-6


def pixels(length: float) -> Any:
    return Dimension(length, "px")


def margin(box: Any, side: str) -> float:
    """Return a margin of a box that is not yet laid out."""
    return float(getattr(box.style[f"margin_{side}"], "value", 0))  # It may be "auto".


def reopen(block: Any) -> None:
    """Ready a block for another layout. One that divided it has left some of its corners square."""
    for box in block.descendants():
        box.remove_decoration_sides = set()


class LaidBlock(NamedTuple):
    box: Any
    above: float  # Its top margin, collapsed with those of its first children.
    below: list[float]  # Its bottom margin, and those of its last children.
    positioned: list[Any]  # Boxes in it that WeasyPrint lays out last, such as list markers.
    next_page: Any
    resume_at: Any
    is_empty: bool

    def copy(self) -> "LaidBlock":
        """Return one whose boxes can be moved and drawn without changing this one's."""
        copies: dict[Any, Any] = {}
        box = _copied(self.box, copies)
        positioned = [copies[each] for each in self.positioned]
        return self._replace(box=box, positioned=positioned)


def _copied(box: Any, placeholders: dict[Any, Any]) -> Any:
    copy = box.copy()
    if type(box) is AbsolutePlaceholder:
        placeholders[box] = copy
    else:
        copy.children = [_copied(child, placeholders) for child in box.children]
    return copy


class FlowResult(NamedTuple):
    abort: bool  # The parent gives up, and moves whole to the next column.
    stop: bool  # The column ends here.
    resume_at: Any
    position_y: float
    adjoining_margins: list[float]
    next_page: Any
    new_children: list[Any]
    max_lines: Any


class FlowStep(NamedTuple):
    context: Any
    box: Any  # The parent.
    index: int  # type: ignore[assignment]  # The child's, in the parent. It hides tuple.index.
    child: Any
    new_children: list[Any]  # Those placed before it in this column.
    page_is_empty: bool
    absolute_boxes: list[Any]
    fixed_boxes: list[Any]
    adjoining_margins: list[float]
    bottom_space: float
    position_y: float
    skip_stack: Any  # Where to go on inside the child, if it began in an earlier column.
    first_letter_style: Any
    first_line_style: Any
    discard: bool
    next_page: Any
    max_lines: Any

    @property
    def room(self) -> float:
        """The height that is left in the column."""
        return float(self.context.page_bottom - self.bottom_space - self.position_y)

    def restyled(self, **properties: Any) -> "FlowStep":
        child = self.child.copy()
        child.style = child.style.copy()  # WeasyPrint shares one among like elements.
        child.style.update(properties)
        return self._replace(child=child)

    def pass_over(self) -> FlowResult:
        """Leave the child out, and go on with the next."""
        return FlowResult(
            abort=False,
            stop=False,
            resume_at=None,
            position_y=self.position_y,
            adjoining_margins=self.adjoining_margins,
            next_page=self.next_page,
            new_children=self.new_children,
            max_lines=self.max_lines,
        )

    def place(self, laid: LaidBlock) -> FlowResult | None:
        """Move the child here as it was laid out before, if it fits."""
        box = laid.box
        gap = collapse_margin([*self.adjoining_margins, laid.above])
        if gap + box.border_height() > self.room + EPSILON:
            return None
        box.translate(dy=self.position_y + gap - box.border_box_y())
        return self._add(laid, self.position_y + gap + box.border_height())

    def _add(self, laid: LaidBlock, bottom: float) -> FlowResult:
        laid.box.index = self.index
        self.new_children.append(laid.box)
        self.absolute_boxes.extend(laid.positioned)
        return FlowResult(
            abort=False,
            stop=False,
            resume_at=None,
            position_y=bottom,
            adjoining_margins=list(laid.below),
            next_page=laid.next_page,
            new_children=self.new_children,
            max_lines=self.max_lines,
        )

    def fill_form(self, lay_out: Callable[..., Any]) -> Any:
        """Lay out a child of a head, a float or a whole side, or copy a layout that was kept."""
        context, child, margins = self.context, self.child, self.adjoining_margins
        layouts = getattr(child, "layouts", None)
        if layouts is None or self.new_children or self.skip_stack:
            reopen(child)
            return lay_out(*self)
        place = child.position_x, self.position_y, self.room, self.box.width, self.box.height
        key = *place, *margins, self.page_is_empty, context.current_page > 1, context.forced_break
        if key in layouts:
            kept, margins[:], bottom = layouts[key]  # The parent collapses its own with them.
            return self._add(kept.copy(), bottom)
        reopen(child)
        earlier = len(self.absolute_boxes)
        result = FlowResult(*lay_out(*self))
        if not (result.abort or result.stop or result.adjoining_margins is margins):
            box, positioned = result.new_children[0], self.absolute_boxes[earlier:]
            below = list(result.adjoining_margins)
            laid = LaidBlock(box, 0, below, positioned, result.next_page, None, False)
            layouts[key] = laid.copy(), list(margins), result.position_y
        return result

    def end_column(self) -> FlowResult:
        """End the column before the child."""
        return self.pass_over()._replace(stop=True, resume_at={self.index: None})

    def empty_column(self, resume_at: Any) -> FlowResult:
        """Take back all that the column holds, and end it."""
        remove_placeholders(self.context, self.new_children, self.absolute_boxes, self.fixed_boxes)
        return FlowResult(
            abort=False,
            stop=True,
            resume_at=resume_at,
            position_y=self.box.position_y,
            adjoining_margins=[],
            next_page=self.next_page,
            new_children=[],
            max_lines=None,
        )
