"""Turns a plot's data into an image where vectors would be huge or wrong. Text and axes stay."""

import warnings

from matplotlib.artist import Artist
from matplotlib.collections import Collection, QuadMesh, TriMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path

MOST_MARKS = 10_000  # In a figure. As SVG, that is about 1 MB.
_FEW_MARKS = 100  # An artist with fewer, such as a fitted line, is worth keeping sharp.
_VERTICES_IN_A_MARK = 4  # As many bytes.


def rasterize_dense_data(fig: Figure) -> None:
    """Call it once the figure is laid out."""
    for axes in fig.axes:
        for artist in filter(_is_shaded, axes.collections):
            artist.set_rasterized(True)
    marks = {
        artist: _marks(artist)
        for axes in fig.axes
        for artist in (*axes.collections, *axes.lines)
        if artist.get_visible() and not artist.get_rasterized()
    }
    if sum(marks.values()) <= MOST_MARKS:
        return
    light = sum(count for count in marks.values() if count < _FEW_MARKS)
    for artist, count in marks.items():
        if count >= _FEW_MARKS or light > MOST_MARKS:
            with warnings.catch_warnings(action="ignore"):  # A 3D scatter warns, and then obeys.
                artist.set_rasterized(True)


def _is_shaded(artist: Artist) -> bool:
    """Browsers lack the filter that Matplotlib's SVG blends a triangle's colours with."""
    return isinstance(artist, TriMesh) or getattr(artist, "_shading", "") == "gouraud"


def _marks(artist: Artist) -> float:
    if isinstance(artist, QuadMesh):
        rows, columns, _ = artist.get_coordinates().shape
        return float(rows * columns)
    if isinstance(artist, Collection):
        paths = artist.get_paths()
        vertices = sum(map(len, paths))
        return max(len(artist.get_offsets()), len(paths), vertices / _VERTICES_IN_A_MARK)
    assert isinstance(artist, Line2D)
    path: Path = artist.get_path()
    if artist.get_marker() not in ("None", "none", "", " ", None):
        every = artist.get_markevery()
        return len(path) / (every if isinstance(every, int) else 1)
    if path.should_simplify:  # A smooth curve is saved with few vertices, however many it has.
        path = artist.get_transform().transform_path(path).cleaned(remove_nans=True, simplify=True)
    return len(path) / _VERTICES_IN_A_MARK
