"""Saving reaches into Matplotlib, and must give what Matplotlib gives unaided."""

import io
import re

import matplotlib as mpl
import numpy as np
import pikepdf
import pytest
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import RendererPdf
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.patheffects import withStroke

from jopan.compute import both_formats
from jopan.compute.isolation import FONTS
from jopan.compute.saving import save, write
from jopan.compute.style import new_figure, set_style


@pytest.fixture(autouse=True)
def house_style():
    with mpl.rc_context():
        set_style(FONTS)
        yield


def figure():
    fig = new_figure(200, 120)
    (a, b, c), (d, e, f) = fig.subplots(2, 3, width_ratios=(1, 2, 1))
    a.plot([1e6, 1e6 + 9], label=r"$\hat\beta$ 가")
    a.legend()
    b.sharex(a)
    b.twinx().semilogy([1, 900])
    fig.colorbar(c.imshow(np.eye(3)), label="$x^2$")
    d.clabel(d.contour(np.arange(9).reshape(3, 3)))
    d.secondary_xaxis("top", (np.exp2, np.log1p))
    e.plot(np.array(["2024-01-01", "2024-03-01"], "M8[D]"), [0, 1])
    e.text(0, 0, "기운 글", rotation=45, transform_rotates_text=True, transform=e.transAxes)
    f.bar_label(f.bar(["가", "나\n다"], [1, 2]))
    f.set_title("A long title that has to wrap at the edge of the figure", wrap=True)
    f.tick_params(labelrotation=30, top=True)
    f.grid()
    e.spines["bottom"].set_position(("data", 0.5))
    return fig


@pytest.mark.parametrize("settings", [{}, {"text.hinting": "default", "figure.dpi": 100}])
def test_shortcuts_change_no_byte(settings):
    mpl.rcParams.update(settings)
    assert save(figure()) == save.__wrapped__(figure())


def test_the_svg_is_matplotlibs_own_to_within_a_point():
    fig = new_figure(120, 60)
    left, right = fig.add_subplot(121), fig.add_subplot(122, projection="3d")
    left.imshow(np.eye(3))
    left.pcolormesh(np.eye(2), shading="gouraud")
    left.pcolormesh(np.eye(2))
    left.bar([1], [1], hatch="/")
    left.plot([0, 1], "o", rasterized=True)
    left.text(0, 1, "테두리", path_effects=[withStroke(linewidth=2)])
    left.set_ylabel(r"$\frac{\hat\beta_1}{가}$")
    right.scatter([0, 1], [0, 1], [0, 1])
    ours = save(fig).svg.decode()
    write(fig, own := io.BytesIO(), format="svg", facecolor="none", metadata=both_formats.UNDATED)
    parts = [re.split(r"(-?\d+(?:\.\d+)?)", svg) for svg in (ours, own.getvalue().decode())]
    assert parts[0][::2] == parts[1][::2]
    assert np.allclose(*(np.array(each[1::2], float) for each in parts), rtol=0.01, atol=1)


@pytest.mark.parametrize("size", [7, 8, 8.5, 11])
def test_a_formula_in_the_pdf_stands_on_its_baseline_and_is_centred(size):
    fig = new_figure(60, 30)
    fig.set_layout_engine(None)
    fig.text(0.1, 0.5, r"$x \frac{1}{111}$", size=size, va="baseline")
    with pikepdf.open(io.BytesIO(save(fig).pdf)) as pdf:
        steps = pikepdf.parse_content_stream(pdf.pages[0], "Td")
        x, top, *below = np.cumsum([[*map(float, step.operands)] for step in steps], axis=0)
    assert x[1] == pytest.approx(0, abs=0.01)
    assert top[0] == pytest.approx(below[1][0], abs=0.01)


def test_each_method_that_a_format_has_of_its_own_is_passed_on():
    public = [name for name in vars(RendererBase) if not name.startswith("_")]
    for name in public:
        base = getattr(RendererBase, name)
        if any(getattr(each, name) is not base for each in (RendererPdf, RendererSVG)):
            assert name in vars(both_formats._Both)
