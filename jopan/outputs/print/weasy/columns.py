"""Has WeasyPrint fill each column as the planner chose, and finishes it.

A unit's <body> holds its running heads, then its floats, and then the text, with an empty marker
where each float belongs. WeasyPrint makes a page of each head, float and column, in that order, so
the floats' heights are known when the text is measured. Each such page becomes a form.

The planner counts in pt and WeasyPrint in pixels: pixels * PX are pt.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from jopan.model.geometry import PX
from jopan.outputs.print.sides.floats import Frame, Placement, Planner
from jopan.outputs.print.sides.galley import ColumnBreak, Float, Galley, Path
from jopan.outputs.print.weasy.blocks import (
    blocks_on,
    bottom_of,
    content_bottom,
    feather,
    lead_under_float,
    trim,
)
from jopan.outputs.print.weasy.cutting import cut_at, path_of
from jopan.outputs.print.weasy.flow import FlowResult, FlowStep, LaidBlock, pixels, reopen
from jopan.outputs.print.weasy.footnotes import hold_footnotes
from jopan.outputs.print.weasy.galley import measure_text

_NO_TEXT = Galley([ColumnBreak((), 0, 0, 0, 0, 0)], [])


@dataclass
class _Column:
    """The column that is being filled."""

    frame: Frame
    end: Path  # Where it is planned to end, or () if anywhere.
    start: dict[int, Any] | None = None  # Where its text starts, as WeasyPrint's `resume_at`.


class RestyledError(Exception):
    """Ends an attempt before its text is measured, since another must follow anyway."""


class ColumnFiller:
    def __init__(
        self, columns: int, height: float, restyles: Callable[[list[Any]], bool] | None = None
    ) -> None:
        """`restyles` is shown the forms before the first column."""
        self._restyles, self._before_text = restyles, list[Any]()
        self.columns, self.height = columns, height
        self.planner = Planner(_NO_TEXT, columns, height, 0)  # Until the first column.
        self.heads: dict[str, int] = {}  # The forms of the "verso" and "recto" running heads,
        self.section_heads: dict[str, int] = {}  # and of each section's, by its anchor.
        self.whole_sides: list[int] = []  # Forms that fill a side, such as a title page.
        self.cut_short: set[int] = set()  # Columns that a forced break ends.
        self._floats: dict[str, list[Float]] = {}  # A table taller than a side has several.
        self._laid: dict[int, LaidBlock] = {}
        self._column: _Column | None = None  # None while any other form is laid out.

    # Each form.

    def make_page(
        self, original: Callable[..., Any], context: Any, root_box: Any, page_type: Any, *rest: Any
    ) -> Any:
        """Wraps page.make_page. The name of the CSS page says what the form is."""
        kind, form = page_type.name, page_type.index
        if kind not in ("head", "float", "wide-float", "wide"):
            return self._make_column(original, context, root_box, page_type, *rest)
        self._column = None
        page_box, resume_at, next_page = original(context, root_box, page_type, *rest)
        self._before_text.append(page_box)
        if kind == "wide":
            self.whole_sides.append(form)
        elif kind == "head":
            self._add_head(blocks_on(page_box)[0].element.get("data-head"), form)
        else:
            self._measure_float(form, blocks_on(page_box)[0], wide=kind == "wide-float")
        return page_box, resume_at, next_page

    def _add_head(self, name: str | None, form: int) -> None:
        """The unit's own heads come first, so a section may have the label `verso` too."""
        if name in ("verso", "recto") and name not in self.heads:
            self.heads[name] = form
        elif name is not None:
            self.section_heads[name] = form

    def _measure_float(self, form: int, block: Any, wide: bool) -> None:
        height = min(self.height, content_bottom(block) * PX)
        element = block.element
        parts = self._floats.setdefault(element.get("data-float"), [])
        anchors = tuple(each.get("id") for each in element.iter() if each.get("id"))
        numbered = "unnumbered" not in element.get("class", "").split()
        counter = next(filter(None, (each.get("data-counter") for each in element.iter())), "")
        parts.append(Float(form, height, wide, () if parts else anchors, numbered, counter))

    def _make_column(
        self,
        original: Callable[..., Any],
        context: Any,
        root_box: Any,
        page_type: Any,
        start: Any,
        *rest: Any,
    ) -> Any:
        if not self.planner.column and not page_type.blank:
            if self._restyles and self._restyles(self._before_text):
                raise RestyledError
            first = next(iter(_in_body(start)), 0)
            galley, self._laid = measure_text(context, root_box, page_type, first, self._floats)
            self.planner = Planner(galley, self.columns, self.height, len(self.whole_sides))
        frame = self.planner.open_column(unplanned=page_type.blank)
        self._column = column = _Column(frame, frame.end.path if frame.end else ())
        context.style_for(page_type).update(  # Columns share this style, and each sets both.
            padding_top=pixels(frame.above / PX), padding_bottom=pixels(frame.below / PX)
        )
        with cut_at(root_box.children[0], column.end):
            page_box, resume_at, next_page = original(context, root_box, page_type, start, *rest)
        reached = _in_body(resume_at) if resume_at else None
        if frame.end and reached == column.end and not frame.end.forced:
            next_page = {"break": "any", "page": None}  # The cut was ours.
        self._close_column(page_type.index, context, blocks_on(page_box), reached, next_page)
        return page_box, resume_at, next_page

    def _close_column(
        self, form: int, context: Any, blocks: list[Any], reached: Path | None, next_page: Any
    ) -> None:
        planner = self.planner
        if blocks and reached and blocks[-1].index == reached[0]:
            trim(blocks[-1])
        if reached and next_page["break"] != "any":
            self.cut_short.add(planner.column)
        feather(blocks, context.page_bottom, bool(reached) and planner.column not in self.cut_short)

        text_ends = max(map(bottom_of, blocks), default=0) * PX
        if len(context.current_page_footnotes) > 0:  # Held notes are falsy, even if there are some.
            text_ends = self.height
        tops = [block.content_box_y() * PX for block in blocks if block.element.get("data-marker")]
        planner.placements.append(Placement(form, planner.column, 0))
        planner.close_column(reached, tops, text_ends)

    # Each child of <body>.

    def in_flow_layout(
        self, original: Callable[..., Any], context: Any, box: Any, *rest: Any
    ) -> Any:
        """Wraps block._in_flow_layout."""
        step, column = FlowStep(context, box, *rest), self._column
        if box.element_tag != "body":
            if not step.new_children and (step.index or step.skip_stack):  # It tops a column.
                step = step.restyled(margin_top=pixels(0))
            return original(*step)
        hold_footnotes(context)
        key = step.child.element.get("data-marker")
        if not column:
            return step.pass_over() if key else step.fill_form(original)
        if column.end == (step.index,):
            return step.end_column()

        frame = column.frame
        if frame.squeeze:
            step = step._replace(bottom_space=step.bottom_space - frame.squeeze / PX)
        column.start = column.start or {step.index: step.skip_stack}
        if key:
            item = next((item for item in self._floats.get(key, ()) if item in frame.inline), None)
            if not item:
                return step.pass_over()
            step = step.restyled(height=pixels(item.height / PX))
        laid = self._laid.pop(step.index, None)  # A second layout may disturb the first.
        lead = lead_under_float(step.child) if frame.above else 0
        if laid and not step.new_children:
            laid = laid._replace(above=lead)
        if laid and column.end[:1] != (step.index,) and (result := step.place(laid)):
            return result
        reopen(step.child)
        if not step.new_children:
            step = step.restyled(margin_top=pixels(lead))
        if not (frame.above or frame.below):
            return original(*step)
        # WeasyPrint lets the first block of an empty column overflow, and it would cover a float.
        result = FlowResult(*original(*step._replace(page_is_empty=False)))
        return step.empty_column(column.start) if result.abort else result


def _in_body(resume_at: Any) -> Path:
    return path_of(resume_at)[1:]
