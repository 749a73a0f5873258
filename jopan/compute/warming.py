"""Does once, in a worker, what each of its copies would otherwise do again.

None of it changes a result: a job gives the same bytes in a process that has done none of it.
"""

import contextlib
import io
import mmap
import warnings
from collections.abc import Iterator, Mapping
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import font_manager

from jopan.base.swapping import swapped
from jopan.compute.isolation import LAB_FIGURE_WIDTH, set_style_once
from jopan.compute.packing import pack, unpack
from jopan.compute.publish import publish
from jopan.compute.saving import save
from jopan.compute.state import State
from jopan.compute.style import DEFAULT_HEIGHT, new_figure

_compiled: dict[str, tuple[bytes, CodeType]] = {}  # Authors' modules, by path.
_source_to_code = SourceFileLoader.source_to_code


def warm_up() -> None:
    """Take a small result and figure along the way that a script's go."""
    set_style_once()
    table = pd.read_csv(io.StringIO("name,x\n가,0.5"))
    result = {"table": table, "column": table["x"], "array": np.arange(2.0), "sum": np.float64(1)}
    script = ModuleType("script")
    vars(script).update(result, parts=[(), {}, set(), np, warm_up, _Mapped])
    State([script])
    publish(unpack(pack(result, {})[0], {}))
    with _keeping_fonts():
        fig = new_figure(LAB_FIGURE_WIDTH, DEFAULT_HEIGHT)
        ax = fig.subplots()
        ax.plot([0, 1], "o--", label="가 1")
        ax.scatter([0], [1])
        ax.contour(np.eye(2))
        ax.annotate("가", (0, 0), (1, 1), arrowprops={"arrowstyle": "->"})
        ax.legend()
        ax.set_xlabel(r"가 $\hat\beta_1^2 = \frac{\sum x}{\mathrm{d}(\mathbf{y})}$")
        save(fig)


class _Mapped(mmap.mmap):
    """A file whose position is each process's own, and that is read without system calls."""

    name: str


def _mapped(path: str, mode: str) -> _Mapped:
    with open(path, mode) as file:  # noqa: PTH123 - A Path would call io.open, which is this.
        mapped = _Mapped(file.fileno(), 0, access=mmap.ACCESS_COPY)
    mapped.name = path
    return mapped


@contextlib.contextmanager
def _keeping_fonts() -> Iterator[None]:
    """Keep for good the fonts that are opened meanwhile.

    Matplotlib closes its fonts in a fork, where an open file would share its position.
    """
    get_font, kept = font_manager._get_font, {}

    def keep(paths: Any, **options: Any) -> Any:
        if (key := (paths, *options.values())) not in kept:
            with swapped(io, "open", _mapped):
                kept[key] = get_font.__wrapped__(paths, **options)
        return kept[key]

    def kept_or_new(paths: Any, **options: Any) -> Any:
        return kept.get((paths, *options.values())) or get_font(paths, **options)

    with swapped(font_manager, "_get_font", keep):
        yield
    font_manager._get_font = kept_or_new


def compile_ahead(modules: Mapping[Path, bytes]) -> None:
    """Compile modules that one job has imported, since the next is likely to import them too."""
    SourceFileLoader.source_to_code = _compiled_or_new  # type: ignore[assignment]
    for path, source in modules.items():
        if not _compiled_as(str(path), source):
            # One with a fault or a warning is left for each job to compile, and to be told.
            with contextlib.suppress(Exception), warnings.catch_warnings(action="error"):
                _compiled[str(path)] = source, compile(source, path, "exec", dont_inherit=True)


def _compiled_as(path: str, source: bytes) -> CodeType | None:
    was, code = _compiled.get(path, (None, None))
    return code if was == source else None


def _compiled_or_new(loader: Any, source: Any, path: Any, *args: Any, **options: Any) -> CodeType:
    return _compiled_as(path, source) or _source_to_code(loader, source, path, *args, **options)
