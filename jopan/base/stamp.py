"""Remembers what an output was built from, so that a build with nothing to do ends at once.

This module imports nothing slow: it runs before the engine is loaded.
"""

from functools import cache
from pathlib import Path

import msgspec

from jopan.base import facts
from jopan.base.cache import Cache
from jopan.base.diagnostics import Diagnostic
from jopan.base.files import THEME, digest, engine_digest, path_digest


class Stamp(msgspec.Struct):
    files: dict[str, str]  # The digest of each input and output.
    warnings: list[Diagnostic]
    facts: dict[str, str] = {}


def _key(goal: str) -> str:
    return digest("stamp", goal, engine_digest("**/*.py", "**/*.js"), _theme_digest())


@cache
def _theme_digest() -> str:
    files = (p for name in ("templates", "styles") for p in sorted((THEME / name).rglob("*.*")))
    return digest(*map(path_digest, files))


def current(root: Path, goal: str) -> Stamp | None:
    """Return the last build's stamp if none of its inputs or outputs has changed since."""
    stamp = Cache(root).get(_key(goal), Stamp)
    if not (stamp and facts.hold(root, stamp.facts)):
        return None
    if all(path_digest(root / file) == was for file, was in stamp.files.items()):
        return stamp
    return None


def has_edited_code(root: Path, goal: str) -> bool:
    """Say whether a Python file that the last build read has changed since."""
    stamp = Cache(root).get(_key(goal), Stamp)
    files = stamp.files.items() if stamp else ()
    return any(file.endswith(".py") and path_digest(root / file) != was for file, was in files)


def exists(root: Path, goal: str) -> bool:
    """Say whether this engine has ever reached a goal here."""
    return (Cache(root).folder / _key(goal)).exists()


def record(cache: Cache, goal: str, stamp: Stamp) -> None:
    cache.put(_key(goal), stamp)
