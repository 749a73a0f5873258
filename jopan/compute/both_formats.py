"""Has one pass over a figure write its SVG along with its PDF.

So the artists are placed, measured and rasterized once.
"""

import contextlib
import io
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from matplotlib import _mathtext
from matplotlib._mathtext import Output, VectorParse
from matplotlib.backend_bases import RendererBase
from matplotlib.backends import backend_pdf
from matplotlib.backends.backend_pdf import RendererPdf
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.mathtext import MathTextParser
from matplotlib.textpath import TextToPath

from jopan.base.swapping import swapped

UNDATED = {"Date": None, "Creator": None}
vars(_mathtext)["round"] = round  # So that it can be swapped there alone.


@contextlib.contextmanager
def also_as_svg(target: io.BytesIO) -> Iterator[None]:
    """Write to `target` the figure that is laid out and saved as a PDF meanwhile."""
    to_vector = Output.to_vector

    def on_its_baseline(output: Output) -> VectorParse:
        formula = to_vector(output)
        return _placed(formula, drop=formula.height - formula.depth - output.box.height)

    with (
        swapped(backend_pdf, "RendererPdf", lambda *page: _Both(target, RendererPdf(*page))),
        # Matplotlib would round a formula's baseline and centring to whole points.
        swapped(Output, "to_vector", on_its_baseline),
        swapped(_mathtext, "round", float),
    ):
        yield


def _to_both(name: str) -> Callable[..., None]:
    def method(self: "_Both", *args: Any, **options: Any) -> None:
        getattr(self.svg, name)(*args, **options)
        getattr(self.pdf, name)(*args, **options)

    return method


def _to_pdf(name: str) -> Callable[..., Any]:
    return lambda self, *args, **options: getattr(self.pdf, name)(*args, **options)


class _Both(RendererBase):
    """Answers as the PDF's renderer, and draws with both."""

    def __init__(self, target: io.BytesIO, pdf: Any) -> None:
        super().__init__()
        self.target, self.pdf, self.markup = target, pdf, io.StringIO()
        self.width, self.height = pdf.get_canvas_width_height()
        self.svg: Any = RendererSVG(
            self.width, self.height, self.markup, image_dpi=pdf.image_dpi, metadata=UNDATED
        )
        self.svg._text2path = _Outlines()

    open_group = _to_both("open_group")
    close_group = _to_both("close_group")
    draw_path = _to_both("draw_path")
    draw_markers = _to_both("draw_markers")
    draw_path_collection = _to_both("draw_path_collection")
    draw_gouraud_triangles = _to_both("draw_gouraud_triangles")
    draw_image = _to_both("draw_image")

    new_gc = _to_pdf("new_gc")
    flipy = _to_pdf("flipy")
    get_canvas_width_height = _to_pdf("get_canvas_width_height")
    get_image_magnification = _to_pdf("get_image_magnification")
    get_text_width_height_descent = _to_pdf("get_text_width_height_descent")
    option_image_nocomposite = _to_pdf("option_image_nocomposite")
    option_scale_image = _to_pdf("option_scale_image")

    # Text alone comes in the renderer's own coordinates, and an SVG's run downwards.
    def draw_text(self, gc: Any, x: float, y: float, *args: Any, **options: Any) -> None:
        self.svg.draw_text(gc, x, self.height - y, *args, **options)
        self.pdf.draw_text(gc, x, y, *args, **options)

    def draw_tex(self, gc: Any, x: float, y: float, *args: Any, **options: Any) -> None:
        self.svg.draw_tex(gc, x, self.height - y, *args, **options)
        self.pdf.draw_tex(gc, x, y, *args, **options)

    def finalize(self) -> None:
        """Not called on a renderer that Matplotlib made only to measure with."""
        self.svg.finalize()
        self.pdf.finalize()
        self.target.write(self.markup.getvalue().encode())


class _Outlines(TextToPath):
    """Enlarges the PDF's formula, where Matplotlib would parse it again at 100 pt."""

    def get_glyphs_mathtext(self, prop: Any, s: str, *args: Any, **options: Any) -> Any:
        formula: Any = MathTextParser("path").parse(s, self.DPI, prop)
        enlarged = _placed(formula, scale=self.FONT_SCALE / prop.get_size_in_points())
        self.mathtext_parser: Any = SimpleNamespace(parse=lambda *_: enlarged)
        return super().get_glyphs_mathtext(prop, s, *args, **options)


def _placed(formula: VectorParse, drop: float = 0, scale: float = 1) -> VectorParse:
    glyphs = [
        (font, size * scale, code, index, x * scale, (y - drop) * scale)
        for font, size, code, index, x, y in formula.glyphs
    ]
    rects = [
        (x * scale, (y - drop) * scale, width * scale, height * scale)
        for x, y, width, height in formula.rects
    ]
    return formula._replace(glyphs=glyphs, rects=rects)
