"""Has one pass over a figure write its SVG along with its PDF.

So the artists are placed, measured and rasterized once, and the screen shows what the page does.
"""

import contextlib
import io
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from matplotlib.backend_bases import RendererBase
from matplotlib.backends import backend_pdf
from matplotlib.backends.backend_pdf import RendererPdf
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.mathtext import MathTextParser
from matplotlib.textpath import TextToPath

from jopan.base.swapping import swapped


@contextlib.contextmanager
def also_as_svg(target: io.BytesIO) -> Iterator[None]:
    """Write to `target` the figure that is saved as a PDF meanwhile."""
    with swapped(backend_pdf, "RendererPdf", lambda *page: _Both(target, RendererPdf(*page))):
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
        undated = {"Date": None, "Creator": None}
        self.svg: Any = RendererSVG(
            self.width, self.height, self.markup, image_dpi=pdf.image_dpi, metadata=undated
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
    """Scales a formula as the PDF has it, where Matplotlib would parse it again at 100 pt."""

    def get_glyphs_mathtext(self, prop: Any, s: str, *args: Any, **options: Any) -> Any:
        formula: Any = MathTextParser("path").parse(s, self.DPI, prop)
        scale = self.FONT_SCALE / prop.get_size_in_points()
        glyphs = [
            (font, size * scale, code, index, x * scale, y * scale)
            for font, size, code, index, x, y in formula.glyphs
        ]
        rects = [[length * scale for length in rect] for rect in formula.rects]
        scaled = formula._replace(glyphs=glyphs, rects=rects)
        self.mathtext_parser: Any = SimpleNamespace(parse=lambda *_: scaled)
        return super().get_glyphs_mathtext(prop, s, *args, **options)
