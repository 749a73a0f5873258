"""Finds what did not fit its place, and restyles it for another layout. Lengths are in pixels."""

from collections.abc import Iterator
from typing import Any

from weasyprint.formatting_structure import boxes

from jopan.outputs.print.weasy.blocks import blocks_on, content_bottom

TALL_ROW = 0.5  # Of a column. A taller row is divided, rather than leave a hole before it.
SLACK = 0.5  # By which a table may be too wide.
TABLE_FILL = 0.99  # Of its room, for a table that is scaled down.
LEAST_STEP = 0.97  # An opening that ran over shrinks at least to this.
FIRST_STEP = 0.7  # The power of the needed factor by which it shrinks at first.
_SCALE = "data-scale"


class Fitter:
    def __init__(self, height: float) -> None:
        self.height = height

    def adjust(self, forms: list[Any]) -> bool:
        """Say whether anything on these page boxes was restyled."""
        tables: dict[Any, tuple[Any, float]] = {}
        openings: dict[Any, list[Any]] = {}
        first_parts: dict[Any, Any] = {}
        changed = False
        for form in forms:
            for table, room in _tables(form):
                if table.border_width() > room + SLACK:
                    tables[table.element] = table, TABLE_FILL * room / table.border_width()
                first_parts.setdefault(table.element, table)
                changed |= self._release_tall_rows(table)
            for block in blocks_on(form):
                if block.element.get("data-fit"):
                    openings.setdefault(block.element, []).append(block)
        for table, factor in tables.values():
            _scale(table, factor)
        changed = changed or bool(tables) or any([*map(_restore_header, first_parts.values())])
        shrunk = [self._keep_on_one_side(parts) for parts in openings.values()]
        return changed or any(shrunk)

    def _release_tall_rows(self, table: Any) -> bool:
        tall = [
            row.element
            for group in table.children
            for row in group.children
            if row.height > TALL_ROW * self.height and row.style["break_inside"] == "avoid"
        ]
        for element in tall:
            element.set("style", "break-inside: auto !important")
        return bool(tall)

    def _keep_on_one_side(self, parts: list[Any]) -> bool:
        """Shrink an opening that ran over, unless that would take it below its `data-fit`."""
        first = parts[0]
        if len(parts) == 1:
            return False
        factor = min(LEAST_STEP, self.height / sum(map(content_bottom, parts)))
        least = float(first.element.get("data-fit")) / _scale_of(first.element)
        if factor < least:
            return False
        # Smaller type also takes fewer lines, so the first step is a cautious one.
        _scale(first, factor if _SCALE in first.element.attrib else factor**FIRST_STEP)
        return True


def shrunk_tables(html: Any) -> list[tuple[str, float]]:
    """Return the source of each table that was scaled down, and how far."""
    return [(e.get("data-at", ""), _scale_of(e)) for e in html.iterfind(f".//table[@{_SCALE}]")]


def _scale_of(element: Any) -> float:
    return float(element.get(_SCALE, 1))


def _scale(box: Any, factor: float) -> None:
    box.element.set(_SCALE, str(_scale_of(box.element) * factor))
    box.element.set("style", f"font-size: {box.style['font_size'] * factor}px")


def _restore_header(table: Any) -> bool:
    """Make ordinary rows of a header that WeasyPrint left out because it is too tall to repeat."""
    head = table.element.find("thead")
    if head is None or any(group.element is head for group in table.children):
        return False
    head.tag = "tbody"
    return True


def _tables(parent: Any) -> Iterator[tuple[Any, float]]:
    """Yield each table with the width of its container."""
    for box in parent.children:
        if box.is_table_wrapper:
            if box.element_tag == "table" and box.margin_width() > 0:
                yield box.get_wrapped_table(), parent.width
        elif isinstance(box, boxes.BlockBox):
            yield from _tables(box)
