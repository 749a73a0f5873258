"""Spares Matplotlib work that it would repeat for each pass over a figure. No byte changes."""

import contextlib
import copy
from collections.abc import Callable, Hashable, Iterator
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib._mathtext import Output
from matplotlib.axis import Axis, XAxis, YAxis
from matplotlib.font_manager import FontManager, FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.mathtext import MathTextParser
from matplotlib.spines import Spine
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox, BboxBase

from jopan.base.swapping import swapped

Key = Callable[..., Hashable]  # Given a call's arguments: all that its result depends on, or None.
Swap = contextlib.AbstractContextManager[None]
_TICK_PARTS = ("tick1line", "tick2line", "gridline", "label1", "label2")


@contextlib.contextmanager
def without_repeats() -> Iterator[None]:
    """Use it while one finished figure is laid out and saved, when no setting can change."""
    with (
        _remembering(FontManager, "_find_fonts_by_props", _font_key),
        _parsing_once(),
        _remembering(Text, "_get_layout", _label_key),
        _until_moved(Axis, "_update_ticks", _place),
        _until_moved(Axis, "_get_ticklabel_bboxes", _tick_labels_place),
        _until_moved(Spine, "get_window_extent", _spine_place),
        _copying_ticks(),
        swapped(BboxBase, "union", staticmethod(_union)),
    ):
        yield


def _remembering(owner: type, name: str, key_of: Key) -> Swap:
    method, known = getattr(owner, name), {}

    def remembered(*args: Any, **options: Any) -> Any:
        if options or (key := key_of(*args)) is None:
            return method(*args, **options)
        if key not in known:
            known[key] = method(*args)
        return known[key]

    return swapped(owner, name, remembered)


def _font_key(manager: FontManager, font: Any, *options: Any) -> Hashable:
    # A font can change, so the key is its hash, by which Matplotlib compares fonts too.
    return (manager, hash(font), options) if isinstance(font, FontProperties) else None


def _parsing_once() -> Swap:
    """Matplotlib parses a formula for each renderer: as pixels for the layout, then as vectors."""
    parse, to_raster = vars(MathTextParser)["_parse_cached"], Output.to_raster
    known: dict[Hashable, Any] = {}

    def parse_once(parser: Any, *formula: Hashable) -> Any:
        def keep_vectors(output: Output, **options: Any) -> Any:
            known["vector", formula] = output.to_vector()
            return to_raster(output, **options)

        key = parser._output_type, formula
        if key not in known:
            with swapped(Output, "to_raster", keep_vectors):
                known[key] = parse(parser, *formula)
        return known[key]

    return swapped(MathTextParser, "_parse_cached", parse_once)


def _label_key(text: Any, renderer: Any) -> Hashable:
    if type(text) not in (Text, Annotation) or text.get_wrap():
        return None
    words = text.get_text()
    # The layout's renderer and the PDF's agree on plain text, unless the first is to hint it.
    if "$" not in words and rcParams["text.hinting"] == "no_hinting":
        renderer = None
    return text, renderer, words, text.get_rotation(), text.figure.dpi, _look(text)


def _look(text: Any) -> Hashable:
    return hash(text.get_fontproperties()), text.get_ha(), text.get_va(), text.get_rotation_mode()


def _until_moved(owner: type, name: str, place_of: Key) -> Swap:
    """Keep a part's last result. An older one would not do, since a call also moves ticks."""
    method = vars(owner)[name]
    last: dict[Any, tuple[Hashable, Any]] = {}

    def again_if_moved(part: Any, *args: Any, **options: Any) -> Any:
        place = place_of(part, *args, **options)
        if place is None or part not in last or last[part][0] != place:
            last[part] = place, method(part, *args, **options)
        return last[part][1]

    return swapped(owner, name, again_if_moved)


def _place(axis: Any) -> Hashable:
    leader = axis.major.locator.axis  # The ticks of a shared axis depend on the size of another.
    if type(axis) not in (XAxis, YAxis) or type(leader) is not type(axis):
        return None
    boxes = axis.axes.viewLim, axis.axes.bbox, leader.axes.bbox
    return tuple(box.get_points().tobytes() for box in boxes)


def _tick_labels_place(axis: Any, ticks: list[Any], renderer: Any) -> Hashable:
    return (place, renderer, *ticks) if (place := _place(axis)) else None


def _spine_place(spine: Any, renderer: Any = None) -> Hashable:
    return _place(spine.axis) if spine.axis else None


@contextlib.contextmanager
def _copying_ticks() -> Iterator[None]:
    """Make an axis's further ticks as copies of a new one: each is five artists to set up."""
    get_tick, set_marker = vars(Axis)["_get_tick"], vars(MarkerStyle)["_set_marker"]
    models: dict[Hashable, Any] = {}

    def copied_tick(axis: Axis, major: bool) -> Any:
        if type(axis) not in (XAxis, YAxis):
            return get_tick(axis, major)
        if (axis, major) not in models:
            models[axis, major] = get_tick(axis, major)
        tick = copy.copy(models[axis, major])
        for part in _TICK_PARTS:
            setattr(tick, part, copy.copy(getattr(tick, part)))
        return tick

    def share_marker(style: MarkerStyle, marker: Any) -> None:
        # A plain shape is only ever replaced, so it needs no deep copy.
        if type(marker) is MarkerStyle and marker.get_user_transform() is None:
            vars(style).update(vars(marker))
        else:
            set_marker(style, marker)

    with swapped(Axis, "_get_tick", copied_tick), swapped(MarkerStyle, "_set_marker", share_marker):
        yield


def _union(boxes: list[Any]) -> Bbox:
    """Matplotlib's has four reductions for each box."""
    corners = np.concatenate([box.get_points() for box in boxes])
    return Bbox(np.array([corners.min(axis=0), corners.max(axis=0)]))
