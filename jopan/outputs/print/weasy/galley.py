"""Lays out a unit's running text as one endless column, and measures it for the planner.

A block that then lands whole in a column is only moved there. Lengths here are in pixels.
"""

import copy
from bisect import bisect_left, bisect_right
from collections import defaultdict
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace
from weasyprint.formatting_structure import boxes, build
from weasyprint.layout import block as layout
from weasyprint.layout.percent import resolve_percentages

from jopan.model.geometry import PX
from jopan.outputs.print.sides.galley import ColumnBreak, Float, Galley, Path
from jopan.outputs.print.weasy.blocks import bottom_of, give, is_heading, lead_under_float
from jopan.outputs.print.weasy.cutting import ANYWHERE, path_of
from jopan.outputs.print.weasy.flow import LaidBlock, margin, reopen

MENTION_REACH = 4  # In columns of text. A mention further from a float does not draw it.
STEP = 20  # Between the breaks that are supposed in what only WeasyPrint can divide.
SLIVER = 75  # A smaller part of a box or table looks like a leftover.
# Demerits, on the scale of sides/choices.py.
IN_PARAGRAPH, IN_FRAME, IN_TABLE, IN_WORD, LEAVES_SLIVER = 0.5, 3, 10, 10, 10


class _Inside(NamedTuple):
    """What the enclosing boxes mean for a break."""

    closing: float = 0  # Their padding and rules, which end the column,
    opening: float = 0  # and with any header start the next.
    penalty: float = 0
    top: float = -inf  # Of the innermost frame.
    bottom: float = inf


def measure_text(
    context: Any, root: Any, page_type: Any, first: int, floats: dict[str, list[Float]]
) -> tuple[Galley, dict[int, LaidBlock]]:
    """Measure the children of <body> from `first` on, and tell the floats their places.

    Also return the blocks that can be moved into a column, by their index in <body>.
    """
    context = copy.copy(context)
    # Notes are measured apart, and stay due for the columns.
    context.footnotes, context.unlayout_footnote = [], lambda note: None
    context.page_bottom, context.current_page, context.forced_break = 0, 1, True
    width, height = context.style_for(page_type)["size"]
    body = _placed(root.children[0], _placed(root, (width, height)))
    measurer = _Measurer(context, body, context.style_for(page_type, "@footnote"), floats)
    context.create_block_formatting_context()
    for index in range(first, len(body.children)):
        measurer.add(index)
    if context.excluded_shapes:  # With CSS floats, a block's layout depends on its neighbours.
        measurer.blocks.clear()
    context.finish_block_formatting_context()
    return measurer.finish(MENTION_REACH * height), measurer.blocks


def _placed(box: Any, parent: Any) -> Any:
    """Return a copy of a block with its width and left edge, to lay out its children in."""
    box = box.copy()
    resolve_percentages(box, parent)
    layout.block_level_width(box, parent)
    box.position_x = 0 if isinstance(parent, tuple) else parent.content_box_x()
    return box


class _Measurer:
    def __init__(
        self, context: Any, body: Any, note_style: Any, floats: dict[str, list[Float]]
    ) -> None:
        self.context, self.body, self.note_style, self.forms = context, body, note_style, floats
        self.breaks: list[ColumnBreak] = []
        self.floats: list[Float] = []
        self.blocks: dict[int, LaidBlock] = {}
        self._links: dict[str, list[int]] = defaultdict(list)  # The places of those to each anchor.
        self._counted: dict[str, list[int]] = defaultdict(list)  # Those of unfloated numbers.
        self._headings: list[int] = []
        self._sections: list[int] = []
        self._previous: Any = None  # The last block, and its bottom edge and margins.
        self._bottom = 0.0
        self._margins: list[float] = []
        self._markers: list[int] = []  # Those since that block, by index in <body>.
        self._notes = self._note_rule = self._give = 0.0

    def add(self, index: int) -> None:
        child = self.body.children[index]
        if not child.is_in_normal_flow():
            return
        if child.element.get("data-marker"):
            self._markers.append(index)
            return
        notes, laid = self._notes, self._first_layout(child)
        box = laid.box
        gap = 0 if laid.is_empty else layout.collapse_margin([*self._margins, laid.above])
        box.translate(dy=self._bottom + gap - box.border_box_y())
        self._add_gap(index, child, gap)
        if laid.is_empty:  # Such as a page break, which would leave a column with nothing in it.
            self.breaks[-1].penalty = 0 if self.breaks[-1].forced else inf
        if is_heading(child):
            self._headings.append(len(self.breaks) - 1)
            if "level-2" in child.element.get("class", "").split():
                self._sections.append(len(self.breaks) - 1)
        self._walk(box, (index,), _Inside())
        if notes == self._notes and not laid.resume_at and not laid.is_empty:
            self.blocks[index] = laid
        while laid.resume_at:  # It has a forced break inside.
            path, end = (index, *path_of(laid.resume_at)), bottom_of(laid.box)
            self.breaks.append(replace(self._break(path, end, end, 0), forced=True))
            reopen(child)
            laid = self._lay_out(child, laid.resume_at)
            laid.box.translate(dy=end - laid.box.border_box_y())
            self._walk(laid.box, (index,), _Inside())
        self._previous = child
        if not laid.is_empty:
            self._bottom, self._margins = bottom_of(laid.box), laid.below

    def finish(self, reach: float) -> Galley:
        self._add_gap(len(self.body.children), None, 0)
        last = len(self.breaks) - 1
        for item in self.floats:
            at = self.breaks[item.marker].start
            places = (place for anchor in item.anchors for place in self._links.get(anchor, ()))
            near = (place for place in places if abs(self.breaks[place].start - at) < reach * PX)
            item.mention = min(near, default=item.marker)
            counted = self._counted[item.counter]
            index = bisect_left(counted, item.marker)
            item.follows = counted[index - 1] if index else -1
            item.precedes = counted[index] if index < len(counted) else inf
            item.section = _around(self._sections, item.marker, last)
            item.passage = _around(self._headings, item.marker, last)
        return Galley(self.breaks, self.floats, self._note_rule * PX)

    def _first_layout(self, child: Any) -> LaidBlock:
        """Lay out a block from its start, unless memory.py has kept it with that layout."""
        if not hasattr(child, "layouts"):
            return self._lay_out(child, None)
        key = self.body.content_box_x(), self.body.width, self.body.height
        if key not in child.layouts:
            laid = self._lay_out(child, None)
            child.layouts[key] = laid.copy()
            return laid
        kept: LaidBlock = child.layouts[key]
        return kept.copy()

    def _lay_out(self, child: Any, skip: Any) -> LaidBlock:
        child.position_x, child.position_y = self.body.content_box_x(), 0
        positioned: list[Any] = []
        box, resume_at, next_page, below, is_empty, _ = layout.block_level_layout(
            self.context, child, -inf, skip, self.body, True, positioned, positioned
        )
        below = [*below, box.margin_bottom]
        return LaidBlock(box, box.border_box_y(), below, positioned, next_page, resume_at, is_empty)

    def _break(self, path: Path, end: float, start: float, penalty: float) -> ColumnBreak:
        return ColumnBreak(path, end * PX, start * PX, penalty, self._notes * PX, self._give * PX)

    def _add_gap(self, index: int, child: Any, gap: float) -> None:
        """Add the breaks in the gap before a block: one before each marker in it, and its own."""
        previous, children = self._previous, self.body.children
        keeps = previous is not None and is_heading(previous)
        own_give = 0 if keeps else give(gap)
        common = self._break((), self._bottom, self._bottom + gap, 0)
        common.own_give = own_give * PX
        common.lead = 0 if child is None else lead_under_float(child) * PX
        upper, leans_on = previous, None
        for at in [*self._markers, index]:
            lower = child if at == index else children[at]
            here = replace(common, path=(at,), leans_on=leans_on, in_sentence=_continues(lower))
            if upper is not None and lower is not None:
                between = layout.block_level_page_break(upper, lower)
                if layout.force_page_break(between, self.context) or layout.block_level_page_name(
                    upper, lower
                ):
                    here.forced = True
                elif layout.avoid_page_break(between, self.context):
                    here.penalty = inf
            self.breaks.append(here)
            if at != index:
                self._add_floats(lower, gap)
                if keeps and leans_on is None:
                    leans_on = len(self.floats) - 1
            upper = lower
        self._markers = []
        self._give += own_give

    def _add_floats(self, marker: Any, gap: float) -> None:
        above = layout.collapse_margin([*self._margins, margin(marker, "top")])
        air = above + max(margin(marker, "bottom") - gap, 0)
        for item in self.forms.get(marker.element.get("data-marker"), ()):
            item.marker, item.air = len(self.breaks) - 1, air * PX
            self.floats.append(item)

    def _walk(self, box: Any, path: Path, inside: _Inside) -> None:
        """Add the breaks inside a laid-out box, and note its links and footnotes."""
        if layout.avoid_page_break(box.style["break_inside"], self.context):
            self._scan(box)
            return
        stacks = isinstance(box, boxes.BlockBox | boxes.TableBox | boxes.TableRowGroupBox)
        if not stacks or box.style["column_count"] != "auto":
            self._scan(box)
            if not box.is_monolithic():
                for y in range(int(box.position_y) + STEP, int(bottom_of(box)) - STEP, STEP):
                    self._add_inner((*path, ANYWHERE), y, y, inside)
            return
        self._note_counter(box)
        inside, upper = _within(box, inside), None
        children = [child for child in box.children if child.is_in_normal_flow()]
        if children and isinstance(children[0], boxes.LineBox):
            self._walk_lines(children, path, inside)
            return
        for child in children:
            if _repeats(child):
                self._scan(child)
                continue
            here = (*path, child.index)
            if upper is not None and not layout.avoid_page_break(
                layout.block_level_page_break(upper, child), self.context
            ):
                self._add_inner(
                    here, bottom_of(upper) + _reserve(upper), child.border_box_y(), inside
                )
                self.breaks[-1].in_sentence = _continues(child)
            self._walk(child, here, inside)
            upper = child
        self._note_counter(box)  # It may end in a later column than it starts.

    def _walk_lines(self, lines: list[Any], path: Path, inside: _Inside) -> None:
        style = lines[0].style
        allowed = range(style["orphans"], len(lines) - style["widows"] + 1)
        for index, line in enumerate(lines):
            upper, following = lines[index - 1], index
            while not upper.is_blank and following in allowed and lines[following].is_blank:
                following += 1  # Blank lines of code vanish at a break.
            if following in allowed and not upper.is_blank:
                penalty = IN_WORD if upper.line.is_hyphenated else IN_PARAGRAPH
                self._add_inner(
                    (*path, 0, *upper.resume_at),
                    line.position_y,
                    lines[following].position_y,
                    inside,
                    penalty,
                )
            if line.children:  # Most lines hold nothing but their text.
                self._scan(line)

    def _add_inner(
        self, path: Path, end: float, start: float, inside: _Inside, own: float = 0
    ) -> None:
        penalty = inside.penalty + own
        if min(end - inside.top, inside.bottom - start) < SLIVER:
            penalty += LEAVES_SLIVER
        self.breaks.append(self._break(path, end + inside.closing, start - inside.opening, penalty))

    def _scan(self, box: Any) -> None:
        for each in box.descendants():
            self._note_counter(each)
            if each.link and each.link[1][0] == "internal":  # ("url", (kind, target))
                self._links[each.link[1][1]].append(len(self.breaks) - 1)
            if each.footnote:
                self._add_note(each.footnote)

    def _note_counter(self, box: Any) -> None:
        if box.element is not None and (counter := box.element.get("data-counter")):
            self._counted[counter].append(len(self.breaks) - 1)

    def _add_note(self, note: Any) -> None:
        area = boxes.FootnoteAreaBox(self.body, self.note_style)
        area.children = [note]
        area = self._lay_out(build.create_anonymous_boxes(area.deepcopy()), None).box
        self._notes += area.height
        self._note_rule = area.margin_height() - area.height


def _continues(block: Any) -> bool:
    return block is not None and "continued" in block.element.get("class", "").split()


def _repeats(box: Any) -> bool:
    return isinstance(box, boxes.TableRowGroupBox) and bool(box.is_header or box.is_footer)


def _reserve(box: Any) -> float:
    """Return the room that WeasyPrint wants left below a box at the foot of a column."""
    if not isinstance(box, boxes.BlockBox | boxes.TableBox):
        return 0
    kept = box.margin_bottom if box.style["box_decoration_break"] == "clone" else 0
    return float(max(box.padding_bottom + box.border_bottom_width, kept))


def _within(box: Any, outer: _Inside) -> _Inside:
    closing, opening, penalty, top, bottom = outer
    if isinstance(box, boxes.TableRowGroupBox):
        return outer
    if box.style["box_decoration_break"] == "clone":
        closing += box.padding_bottom + box.border_bottom_width + _reserve(box)
        opening += box.padding_top + box.border_top_width
    if isinstance(box, boxes.TableBox):
        opening += sum(group.height for group in box.children if _repeats(group))
        penalty, top, bottom = penalty + IN_TABLE, box.border_box_y(), bottom_of(box)
    elif box.border_left_width or box.border_top_width or box.style["background_color"].alpha:
        penalty, top, bottom = penalty + IN_FRAME, box.border_box_y(), bottom_of(box)
    return _Inside(closing, opening, penalty, top, bottom)


def _around(headings: list[int], place: int, last: int) -> range:
    index = bisect_right(headings, place)
    return range(
        headings[index - 1] if index else 0, headings[index] if index < len(headings) else last
    )
