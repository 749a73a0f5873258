"""Takes stock of what `compute` could leave behind for a drawing, other than its result."""

import gc
import io
import locale
import os
import random
import sys
import threading
import warnings
import zlib
from collections.abc import Iterable
from pathlib import PurePath
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib._pylab_helpers import Gcf
from matplotlib.font_manager import fontManager

from jopan.compute.unseen import opaque_packages

# With more than this in variables, looking would take longer than it is likely to save.
MOST_OBJECTS, MOST_CELLS = 200_000, 5_000_000
_FIXED = (str, bytes, int, float, complex, type(None), CodeType, PurePath, np.generic, np.dtype)
_FILE: Any = io.IOBase.__base__  # Not abstract, so a check need not visit every subclass.
_NOT_VARIABLES = ("__builtins__", "__loader__", "__spec__", "__warningregistry__")
# The native types of these modules keep no state that the garbage collector cannot see.
_OPEN_MODULES = {
    *("builtins", "types", "typing", "functools", "operator", "collections", "_collections"),
    *("_abc", "re", "datetime", "decimal", "numpy"),
}


class _Hidden(Exception):
    pass


class State:
    """All that can be reached from the author's modules, and the settings of the libraries."""

    def __init__(self, modules: list[ModuleType]) -> None:
        self._own = {module.__name__ for module in modules}
        self._held: list[Any] = []  # So that no other object takes one of their ids.
        self.contents: dict[int, Any] = {}  # By id.
        self.is_whole = True  # Nothing in it, such as an iterator, hides what it holds.
        self._settings = _settings()
        waiting: list[Any] = list(modules)
        while waiting:
            item = waiting.pop()
            if id(item) in self.contents or issubclass(type(item), _FIXED):
                continue
            try:
                parts, hidden = self._look_into(item)
            except Exception:  # It hides its state, or is the author's and fails when looked at.
                parts, hidden, self.is_whole = [], None, False
            self.contents[id(item)] = ([id(part) for part in parts], hidden)
            self._held += (item, parts)
            waiting += parts
            if len(self.contents) > MOST_OBJECTS:
                self.is_whole = False
                break

    def is_as(self, before: "State") -> bool:
        same = self.contents == before.contents and self._settings == before._settings
        return same and self.is_whole

    def _look_into(self, item: Any) -> tuple[list[Any], Any]:
        """Return the objects that one holds, and a summary of the rest of it."""
        match item:
            case ModuleType() if item.__name__ in self._own:
                return _variables(item), None
            case ModuleType():  # A library's parts load when they are first used.
                self._held.append(variables := _variables(item, skipped=ModuleType))
                return [], [id(each) for each in variables]
            case type() if item.__module__ in self._own:
                return [*_variables(item), *item.__bases__], None
            case type():
                return [], None
            case FunctionType():
                return [item.__closure__, item.__defaults__, item.__kwdefaults__, vars(item)], None
            case np.ndarray() | pd.DataFrame() | pd.Series() if item.size > MOST_CELLS:
                raise _Hidden
            case np.ndarray() if item.dtype == object:
                return list(item.flat), item.shape
            case np.ndarray():
                mask = np.ma.getmask(item) if type(item) is not np.ndarray else np.False_
                owner = [item.base] if isinstance(item.base, np.ndarray) else []
                return owner, (item.shape, _checksum(item), _checksum(mask))
            case pd.DataFrame():
                return [], [_summary(item.index), *(_summary(column) for _, column in item.items())]
            case pd.Series():
                return [], [_summary(item.index), _summary(item)]
            case pd.Index():
                return [], _summary(item)
            case np.random.Generator():
                spawned = getattr(item.bit_generator.seed_seq, "n_children_spawned", 0)
                return [], (repr(item.bit_generator.state), spawned)
            case random.Random() if type(item) is random.Random:
                return [], item.getstate()
            case _ if isinstance(item, _FILE) and item.closed:
                return [], None
            case dict():  # The collector passes over keys that are strings.
                return [*dict.keys(item), *gc.get_referents(item)], None
        if _is_closed_type(type(item)):
            raise _Hidden
        return gc.get_referents(item), None


def _variables(owner: Any, skipped: Any = ()) -> list[Any]:
    return [
        part
        for name, value in list(vars(owner).items())
        if name not in _NOT_VARIABLES and not issubclass(type(value), skipped)
        for part in (name, value)
    ]


def _is_closed_type(kind: type) -> bool:
    if hasattr(kind, "__next__") or issubclass(kind, bytearray | memoryview):
        return True
    native = (b for b in kind.__mro__ if isinstance(vars(b).get("__new__"), BuiltinFunctionType))
    return any(base.__module__ not in _OPEN_MODULES for base in native)


def _checksum(array: Any) -> int:
    return zlib.crc32(np.asarray(array).tobytes())


def _summary(column: Any) -> Iterable[Any]:
    values = np.asarray(column)
    content = repr(values.tolist()).encode() if values.dtype == object else values.tobytes()
    return repr(column.name), repr(column.dtype), zlib.crc32(content)


def _settings() -> str:
    filters = [each for each in warnings.filters if each[2].__module__ == "builtins"]
    return repr(
        [
            (
                dict.items(mpl.rcParams),
                list(mpl.colormaps),
                len(fontManager.ttflist),
                list(Gcf.figs),
            ),
            (np.get_printoptions(), np.geterr(), vars(pd.options), opaque_packages()),
            _changed_in_sklearn(),
            (os.getcwd(), os.environ, sys.path, filters),  # noqa: PTH109
            (locale.setlocale(locale.LC_ALL), threading.active_count()),
        ]
    )


def _changed_in_sklearn() -> dict[str, Any]:
    """Only what differs from the default, since `compute` may be the first to import it."""
    if not (config := sys.modules.get("sklearn._config")):
        return {}
    return {
        key: now for key, now in config.get_config().items() if now != config._global_config[key]
    }
