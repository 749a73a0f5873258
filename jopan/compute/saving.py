"""Saves a figure for print and screen, and inspects its labels on the way."""

import io
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from jopan.base.limits import SMALLEST_FIGURE_TEXT
from jopan.base.sources import printable
from jopan.base.swapping import swapped
from jopan.compute.both_formats import also_as_svg
from jopan.compute.density import rasterize_dense_data
from jopan.compute.pdf_fonts import borrowing_fonts
from jopan.compute.shortcuts import without_repeats
from jopan.model.results import Drawing

SLACK = 1.0  # In pt. A text's box has some air around its ink.


class Label(NamedTuple):
    text: str
    size: float
    bounds: Bbox
    upright: bool


@without_repeats()
def save(fig: Figure) -> Drawing:
    pdf, svg = io.BytesIO(), io.BytesIO()
    labels: list[Label] = []
    draw = Text.draw

    def draw_and_record(text: Text, renderer: Any) -> None:
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            bounds = Text.get_window_extent(text, renderer)
            upright = text.get_rotation() % 90 == 0
            labels.append(Label(printable(text.get_text()), text.get_fontsize(), bounds, upright))

    with also_as_svg(svg):
        if engine := fig.get_layout_engine():  # savefig would draw the figure once more for it.
            engine.execute(fig)
        rasterize_dense_data(fig)
        with swapped(Text, "draw", draw_and_record), borrowing_fonts():
            write(fig, pdf, format="pdf", metadata={"CreationDate": None}, facecolor="none")
    width, height = (float(inches) * 72 for inches in fig.get_size_inches())
    faults = list(dict.fromkeys(_faults(labels, width, height)))
    return Drawing(pdf.getvalue(), svg.getvalue(), width, height, faults)


def write(fig: Figure, file: Any, **options: Any) -> None:
    """Save a figure as it is laid out. savefig would give it the default engine again."""
    with rc_context({"figure.constrained_layout.use": False, "figure.autolayout": False}):
        fig.set_layout_engine(None)  # Any engine, even "none", costs a dry run in savefig.
        fig.savefig(file, **options)


def _faults(labels: list[Label], width: float, height: float) -> Iterator[str]:
    for text, size, bounds, upright in labels:
        left, bottom, right, top = bounds.extents
        if size < SMALLEST_FIGURE_TEXT:
            yield f'figure text "{text}" is {size:g} pt, under {SMALLEST_FIGURE_TEXT} pt'
        if upright and min(left, bottom, width - right, height - top) < -SLACK:
            yield f'figure text "{text}" is cut off at the edge'
    boxes = sorted((label.bounds.extents.tolist(), label.text) for label in labels if label.upright)
    for index, (a, text) in enumerate(boxes):
        for b, other in itertools.islice(boxes, index + 1, None):
            if b[0] > a[2] - SLACK:
                break
            if min(a[3], b[3]) - max(a[1], b[1]) > 2 * SLACK and (a, text) != (b, other):
                yield f'figure texts "{text}" and "{other}" overlap'
