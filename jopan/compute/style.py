"""The house style of figures, and figures made at their printed size.

Readers get this module: see standalone.py.
"""

import warnings
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from jopan import plot
from jopan.compute import mathtext

DEFAULT_HEIGHT = 62  # mm

STYLE: dict[str, Any] = {
    "font.family": [mathtext.HOUSE_FONT, "Noto Serif KR", "Noto Sans Math", "DejaVu Sans"],
    "font.size": 8,
    "mathtext.fontset": "cm",
    "text.color": plot.INK,
    "text.hinting": "no_hinting",
    "axes.prop_cycle": mpl.cycler(color=plot.SERIES),
    "axes.edgecolor": plot.INK,
    "axes.labelcolor": plot.INK,
    "axes.labelpad": 3,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 8,
    "axes.titlelocation": "left",
    "axes.titlepad": 5,
    "axes.axisbelow": True,
    "grid.color": plot.LIGHT,
    "grid.linewidth": 0.4,
    "lines.linewidth": 1.3,
    "lines.markersize": 3.5,
    "lines.markeredgewidth": 0.7,
    "patch.linewidth": 0.6,
    "hatch.linewidth": 0.5,
    "scatter.edgecolors": "none",
    "image.cmap": "cividis",
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "legend.handlelength": 1.8,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "figure.dpi": 72,  # As in PDF and SVG, so that math in labels is parsed once.
    "figure.titlesize": 8,
    "figure.labelsize": 8,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.025,
    "figure.constrained_layout.w_pad": 0.03,
    "savefig.dpi": 300,  # For images and rasterized artists.
    "agg.path.chunksize": 1000,  # A jagged line of many points is rasterized much sooner.
    "svg.hashsalt": "jopan",
}
for _axis in ("xtick", "ytick"):
    STYLE |= {
        f"{_axis}.color": plot.INK,
        f"{_axis}.labelsize": 7.5,
        f"{_axis}.major.size": 2.5,
        f"{_axis}.major.width": 0.6,
        f"{_axis}.major.pad": 2,
        f"{_axis}.minor.size": 1.4,
        f"{_axis}.minor.width": 0.4,
    }


@cache
def _register_fonts(fonts: tuple[Path, ...]) -> None:
    manager = font_manager.fontManager
    # Keep only matplotlib's own fonts: a system font of the same name would change the output.
    manager.ttflist = [f for f in manager.ttflist if f.fname.startswith(mpl.get_data_path())]
    for path in fonts:
        manager.addfont(path)


def set_style(fonts: tuple[Path, ...]) -> None:
    """Put the house style in place of any matplotlibrc."""
    _register_fonts(fonts)
    mathtext.install()
    with warnings.catch_warnings(action="ignore"):
        mpl.rcdefaults()
    mpl.rcParams.update(STYLE)


def set_width(width: float) -> None:
    """Make figures `width` mm wide by default."""
    mpl.rcParams["figure.figsize"] = (width / plot.MM_PER_INCH, DEFAULT_HEIGHT / plot.MM_PER_INCH)


def new_figure(width: float, height: float) -> Figure:
    """Return an empty figure of this size in mm."""
    fig = Figure(figsize=(width / plot.MM_PER_INCH, height / plot.MM_PER_INCH))
    FigureCanvasAgg(fig)
    return fig
