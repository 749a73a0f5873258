"""Quicker ways to what WeasyPrint would find for itself. A test lays out with and without them.

Most boxes are lines, or blocks that draw nothing, and WeasyPrint asks each about all of CSS.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import percent
from weasyprint.layout.absolute import AbsolutePlaceholder

from jopan.outputs.print.weasy.line_box import LineBox
from jopan.outputs.print.weasy.styles import SIDES, Shared

_is_in_normal_flow = boxes.Box.is_in_normal_flow
_USED = (
    *(
        name.format(side)
        for name in ("margin_{}", "padding_{}", "border_{}_width")
        for side in SIDES
    ),
    *(bound + axis for bound in ("", "min_", "max_") for axis in ("width", "height")),
)


def resolve_percentages(box: Any, containing_block: Any) -> None:
    """Give a box the margins, padding and size of the last one with its style and room."""
    style = box.style
    # Collapsed borders depend on the neighbours.
    if not isinstance(style, Shared) or box.style["border_collapse"] == "collapse":
        percent.resolve_percentages(box, containing_block)
        return
    room = containing_block
    if isinstance(room, boxes.Box):
        room = room.width, room.height
    if used := style.used.get(room):
        box.__dict__.update(used)
    else:
        percent.resolve_percentages(box, containing_block)
        style.used[room] = {name: getattr(box, name) for name in _USED}


def is_in_normal_flow(box: Any) -> Any:
    style = box.style
    return (style["position"] == "static" and style["float"] == "none") or _is_in_normal_flow(box)


def descendants(box: Any, placeholders: bool = False) -> Iterator[Any]:
    """WeasyPrint's generator passes each box up through one for each of its ancestors."""
    stack = [box]
    while stack:
        box = stack.pop()
        if type(box) is AbsolutePlaceholder:
            if not placeholders:
                yield box
                continue
            box = box._box
        yield box
        if box.children:
            stack += box.children[::-1]


def page_values(box: Any) -> tuple[str, str]:
    """Look at the first and the last child in the flow, and not at all the others."""
    own = box.style["page"]
    first = next(filter(_names_page, box.children), None)
    if first is None or isinstance(first, boxes.LineBox):
        return own, own
    last = next(filter(_names_page, reversed(box.children)))
    start, end = first.page_values()
    return start or own, (end if last is first else last.page_values()[1]) or own


def _names_page(box: Any) -> Any:
    return box.is_in_normal_flow() or box.is_floated()


def _is_bare(box: Any) -> bool:
    return isinstance(box.style, Shared) and box.style.is_bare


def backgrounds(
    original: Callable[..., Any],
    page: Any,
    box: Any,
    get_image: Any,
    layout_children: bool = True,
    style: Any = None,
) -> None:
    """Wraps layout_box_backgrounds. A cell's corners clip the background of its row."""
    if not _is_bare(box) or isinstance(box, boxes.TableCellBox):
        original(page, box, get_image, layout_children, style)
        return
    box.background = None
    for child in box.all_children():
        if type(child) is not LineBox or child.children:
            backgrounds(original, page, child, get_image)


def dispatch(original: Callable[..., Any], box: Any, *rest: Any) -> Any:
    """Wraps stacking._dispatch, which copies every box into a stacking context."""
    return box if type(box) is LineBox and not box.children else original(box, *rest)


def draw_border(original: Callable[..., Any], stream: Any, box: Any) -> None:
    if not _is_bare(box):
        original(stream, box)


def draw_outline(original: Callable[..., Any], stream: Any, box: Any) -> None:
    if box.style["outline_width"]:
        original(stream, box)  # And those of all that it holds.
        return
    for child in box.children:
        if isinstance(child, boxes.Box):
            draw_outline(original, stream, child)


def margin_boxes(
    original: Callable[..., Any], context: Any, page: Any, state: Any
) -> Iterable[Any]:
    """Wraps make_margin_boxes, which measures sixteen boxes a form before it finds them empty."""
    sheets = (sheet for sheet, _, _ in context.style_for._sheets)
    selectors = (each for sheet in sheets for _, listed, _ in sheet.page_rules for each in listed)
    names = (name for _, name, _ in selectors if name)
    if any(name.startswith(tuple(f"@{side}" for side in SIDES)) for name in names):
        return list(original(context, page, state))
    return ()
