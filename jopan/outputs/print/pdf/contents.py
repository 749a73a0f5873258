"""What one side draws, once its folios are known."""

import zlib
from typing import NamedTuple

from jopan.base.files import digest
from jopan.model.geometry import Geometry
from jopan.outputs.print.pdf.fingerprints import Fingerprint, page_entry
from jopan.outputs.print.pdf.folios import Glyph, LinkArea, Number, draw_slot
from jopan.outputs.print.pdf.forms import Forms
from jopan.outputs.print.pdf.saving import QUICK
from jopan.outputs.print.pdf.writing import flate_stream, stream
from jopan.outputs.print.sides.model import Mark, Rect, Side
from jopan.outputs.print.tags.marking import opening, with_slots
from jopan.outputs.print.tags.objects import text_string

LINK_KINDS = ("link", "url")


class DrawnSide(NamedTuple):
    streams: list[bytes]
    fingerprint: bytes  # The page's entry.
    pictures: list[str]
    glyphs: set[Glyph]  # Of its page numbers.
    # For each link, and then each page number: its tag, and its annotation with %d for its key in
    # the parent tree and %b for where it leads.
    links: list[tuple[int, bytes]]


def draw_side(
    side: Side, painted: list[str], left: float, numbers: list[list[Number]], forms: Forms
) -> DrawnSide:
    """`left` is the side's margin, and `numbers` are those of each blank."""
    geometry = forms.book.config.geometry
    origin = f"q 1 0 0 1 {left:.3f} {geometry.bottom:.3f} cm\n"
    parts, pictures, named = [], set(), list(painted)
    for mark in (mark for mark in side.marks if mark.kind == "picture"):
        pictures.add(name := forms.picture_name(mark))
        matrix = _fitting(forms.pictures[name].bounds, mark)
        parts.append(f"{opening(mark.tag)} q {matrix} cm /{name} Do Q EMC")
        named.append(forms.pictures[name].digest)

    areas = [LinkArea(m.rect, m.tag, m.text or m.name) for m in side.marks if m.kind in LINK_KINDS]
    glyphs: set[Glyph] = set()
    drawn = [draw_slot(blank, shown, glyphs) for blank, shown in zip(side.blanks, numbers)]
    slots: dict[int, str] = {}
    for blank, slot in zip(side.blanks, drawn):
        areas += slot.areas
        if blank.mcids:
            slots.setdefault(blank.mcids[0], slot.tagged)
        else:
            parts.append(slot.tagged)

    operators = side.operators
    if slots:
        operators = zlib.compress(with_slots(zlib.decompress(operators), slots), QUICK)
    ending = zlib.compress("\n".join([*parts, "Q"]).encode(), QUICK)
    content = digest(side.digest, repr(geometry), *named)
    return DrawnSide(
        [stream(origin.encode()), flate_stream(operators), flate_stream(ending)],
        page_entry(Fingerprint(content, digest(*(slot.plain for slot in drawn)))),
        sorted(pictures),
        glyphs,
        [(area.tag, _annotation(area, left, geometry)) for area in areas],
    )


def _annotation(area: LinkArea, x: float, geometry: Geometry) -> bytes:
    (left, bottom, right, top), y = area.rect, geometry.bottom
    return (
        b"<</Type/Annot/Subtype/Link/Border[0 0 0]/Rect[%.1f %.1f %.1f %.1f]"
        b"/StructParent %%d/Contents%b%%b>>"
    ) % (left + x, bottom + y, right + x, top + y, text_string(area.text).encode())


def _fitting(bounds: Rect, mark: Mark) -> str:
    """Return the matrix that puts a picture's bounds on its mark."""
    left, bottom, right, top = mark.rect
    x0, y0, x1, y1 = bounds
    across, up = (right - left) / (x1 - x0), (top - bottom) / (y1 - y0)
    x, y = left - x0 * across, bottom - y0 * up
    return f"{across:.5f} 0 0 {up:.5f} {x:.3f} {y:.3f}"
