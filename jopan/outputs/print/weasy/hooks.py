"""The table of WeasyPrint's internals that we replace."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import weasyprint
from weasyprint import css, document, draw, layout, stacking
from weasyprint.css import computed_values, units
from weasyprint.draw import text as text_drawing
from weasyprint.formatting_structure import boxes, build
from weasyprint.layout import LayoutContext, background, block, page, preferred, table
from weasyprint.text import line_break

from jopan.base.swapping import swapped
from jopan.outputs.print.weasy import shortcuts as quick
from jopan.outputs.print.weasy.columns import ColumnFiller
from jopan.outputs.print.weasy.flow import FlowStep
from jopan.outputs.print.weasy.footnotes import update_footnote_area
from jopan.outputs.print.weasy.lines import LineSetter
from jopan.outputs.print.weasy.memory import LayoutMemory
from jopan.outputs.print.weasy.reading import character_ratio, strut
from jopan.outputs.print.weasy.recorder import Recorder
from jopan.outputs.print.weasy.styles import FilledStyle
from jopan.outputs.print.weasy.svg_text import draw_svg_text, measure_svg_text


class Hook(NamedTuple):
    owner: Any  # The module or class where WeasyPrint looks the name up.
    name: str
    parameters: str  # Of the original. A test compares them with the installed WeasyPrint's.
    replacement: Callable[..., Any]


def _wrapping(owner: Any, name: str, parameters: str, wrapper: Callable[..., Any]) -> Hook:
    """Return a hook that is given the original as its first argument."""
    return Hook(owner, name, parameters, partial(wrapper, getattr(owner, name)))


def shortcuts(memory: LayoutMemory) -> list[Hook]:
    """Return the hooks that change nothing but the time that layout takes."""
    return [
        Hook(
            css,
            "ComputedStyle",
            "parent_style, cascaded, pseudo_type, root_style, base_url, font_config, "
            "initial_page_sizes",
            FilledStyle,
        ),
        Hook(
            css,
            "StyleFor",
            "html, sheets, presentational_hints, font_config, target_collector",
            memory.style_for,
        ),
        _wrapping(
            document,
            "build_formatting_structure",
            "element_tree, style_for, get_image_from_uri, base_url, target_collector, "
            "counter_style, footnotes",
            memory.build,
        ),
        _wrapping(
            build,
            "element_to_box",
            "element, style_for, get_image_from_uri, base_url, target_collector, counter_style, "
            "footnotes, state=None",
            memory.element_to_box,
        ),
        *(
            Hook(module, "resolve_percentages", "box, containing_block", quick.resolve_percentages)
            for module in (block, table)
        ),
        Hook(boxes.Box, "is_in_normal_flow", "self", quick.is_in_normal_flow),
        Hook(boxes.Box, "descendants", "self, placeholders=False", quick.descendants),
        Hook(boxes.ParentBox, "page_values", "self", quick.page_values),
        _wrapping(
            background,
            "layout_box_backgrounds",
            "page, box, get_image_from_uri, layout_children=True, style=None",
            quick.backgrounds,
        ),
        _wrapping(layout, "make_margin_boxes", "context, page, state", quick.margin_boxes),
        _wrapping(
            stacking,
            "_dispatch",
            "box, page, child_contexts, blocks, floats, blocks_and_cells",
            quick.dispatch,
        ),
        _wrapping(draw, "draw_border", "stream, box", quick.draw_border),
        _wrapping(draw, "draw_outline", "stream, box", quick.draw_outline),
    ]


def hooks(
    setter: LineSetter, filler: ColumnFiller, recorder: Recorder, memory: LayoutMemory
) -> list[Hook]:
    """Return the table. No hook may be in place, since some wrap their originals."""
    update = LayoutContext._update_footnote_area
    return [
        *shortcuts(memory),
        # styles/print-base.css has the few defaults that a book needs.
        Hook(weasyprint.HTML, "_ua_stylesheets", "self, forms=False", lambda self, forms=False: []),
        # Lines are measured and set by us, without Pango.
        Hook(
            block,
            "iter_line_boxes",
            "context, box, position_y, bottom_space, skip_stack, containing_block, "
            "absolute_boxes, fixed_boxes, first_letter_style, first_line_style",
            setter.line_boxes,
        ),
        Hook(
            preferred,
            "inline_line_widths",
            "context, box, outer, is_line_start, minimum, skip_stack=None, first_line=False",
            setter.line_widths,
        ),
        Hook(preferred, "trailing_whitespace_size", "context, box", lambda context, box: 0),
        Hook(units, "character_ratio", "style, unit", character_ratio),
        Hook(units, "strut", "style", strut),
        Hook(computed_values, "strut", "style", strut),
        Hook(
            line_break,
            "split_first_line",
            "text, style, context, max_width, justification_spacing, "
            "is_line_start=True, minimum=False",
            measure_svg_text,
        ),
        Hook(
            text_drawing,
            "draw_first_line",
            "stream, textbox, text_overflow, block_ellipsis, matrix",
            partial(draw_svg_text, recorder.painter),
        ),
        # Columns make room for floats, and keep their footnotes.
        _wrapping(
            page,
            "make_page",
            "context, root_box, page_type, resume_at, page_number, page_state",
            filler.make_page,
        ),
        _wrapping(block, "_in_flow_layout", ", ".join(FlowStep._fields), filler.in_flow_layout),
        Hook(
            LayoutContext,
            "_update_footnote_area",
            "self",
            lambda self: update_footnote_area(update, self),
        ),
        # What is drawn is recorded.
        _wrapping(document, "draw_page", "page, stream", recorder.draw_page),
        _wrapping(
            draw,
            "draw_inline_level",
            "stream, page, box, offset_x=0, text_overflow='clip', block_ellipsis='none'",
            recorder.draw_inline,
        ),
        _wrapping(draw, "draw_replacedbox", "stream, box", recorder.draw_image),
    ]


@contextlib.contextmanager
def hooked(table: list[Hook]) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for hook in table:
            stack.enter_context(swapped(hook.owner, hook.name, hook.replacement))
        yield
