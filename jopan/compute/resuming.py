"""Keeps what `compute` returned, so that an edit to a drawing need not run it again.

A drawing is given the unpacked copy of a plain result even when `compute` has just run. So it
cannot tell a kept result from a fresh one.
"""

import random
import sys
from collections.abc import Mapping
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from jopan.base.files import path_digest
from jopan.compute.drawings import call_compute
from jopan.compute.edits import is_harmless
from jopan.compute.new_modules import new_modules
from jopan.compute.packing import is_mutable, pack, unpack
from jopan.compute.state import State
from jopan.compute.tracking import Tracker, is_library
from jopan.model.results import Computed


class Resumer:
    def __init__(self, tracker: Tracker, kept: Computed | None) -> None:
        self.tracker, self.kept = tracker, kept

    def result(self, script: dict[str, Any]) -> Mapping[Any, Any]:
        """Return what the script's `compute` returns, running it only if need be."""
        if "compute" not in script:
            return {}
        with self.tracker.unwatched():
            kept = self.kept if self.kept and self._holds(self.kept) else None
        if not kept:
            return self._compute(script)
        self.tracker.replay(kept)
        result: Mapping[Any, Any]
        result, python_state, numpy_state = unpack(kept.packed, self._variables(script))
        random.setstate(python_state)
        np.random.set_state(numpy_state)
        return result

    def _holds(self, kept: Computed) -> bool:
        root = self.tracker.root
        data = {file: was for file, was in kept.reads.items() if file not in kept.code}
        if any(path_digest(root / file) != was for file, was in (data | kept.writes).items()):
            return False
        now = self.tracker.code()
        return kept.code.keys() <= now.keys() and is_harmless(kept.code, now, (), self.tracker.file)

    def _compute(self, script: dict[str, Any]) -> Mapping[Any, Any]:
        before = State(self._own_modules())
        result = call_compute(script)
        after, variables = State(self._own_modules()), self._variables(script)
        try:
            left = (result, random.getstate(), np.random.get_state())
            packed, copied = pack(left, variables)
            copy: Mapping[Any, Any] = unpack(packed, variables)[0]
        except Exception:  # Not plain, or a library cannot rebuild it: no fault of the script.
            return result
        if copied & after.contents.keys():  # A drawing may reach the same part by another way.
            return result
        if after.is_as(before):
            self.tracker.keep(packed)
        return copy

    def _own_modules(self) -> list[ModuleType]:
        new = [sys.modules.get(name) for name in new_modules()]
        files = ((module, getattr(module, "__dict__", {}).get("__file__")) for module in new)
        root = self.tracker.root
        return [module for module, file in files if module and file and not is_library(file, root)]

    def _variables(self, script: dict[str, Any]) -> dict[str, Any]:
        """Return what a result may hold by name: no edit can change it and leave `compute` be."""
        variables = {
            f"{module.__name__}.{name}": value
            for module in self._own_modules()
            for name, value in vars(module).items()
            if isinstance(value, type | FunctionType)
            and (value.__module__, value.__qualname__) == (module.__name__, name)
        }
        compute = script["compute"]
        if getattr(compute, "__globals__", None) is script:
            named = compute.__code__.co_names
            variables |= {name: script[name] for name in named if is_mutable(script.get(name))}
        return variables
