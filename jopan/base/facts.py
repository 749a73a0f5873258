"""What a script can depend on besides the content of files. This imports nothing slow."""

import datetime
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from jopan.base.files import digest

# A fact's name starts with its kind. The first three go on with a name, or a path from the root.
VARIABLE = "$"  # Of the environment.
DATE = "@"  # When a file or folder was changed.
FOLDER = "/"  # The sizes and dates of its files, which may be too large to digest.
TODAY = "today"
NETWORK = "network"
_THIS_COMMAND = os.urandom(16).hex()  # An answer from the network holds for no other.


def look_up(root: Path, names: Iterable[str]) -> dict[str, str]:
    """Return a digest of each fact, and never its value: a variable may hold a password."""
    return {name: digest(repr(_value(root, name))) for name in sorted(names)}


def hold(root: Path, facts: Mapping[str, str]) -> bool:
    return not facts or look_up(root, facts) == facts


def _value(root: Path, name: str) -> object:
    kind, subject = name[0], name[1:]
    if kind == VARIABLE:
        return os.environ.get(subject)
    if kind == DATE:
        return _status(root / subject)
    if kind == FOLDER:
        return _entries(root / subject)
    return datetime.date.today() if name == TODAY else _THIS_COMMAND


def _status(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def _entries(folder: Path) -> list[object]:
    try:
        paths = sorted(path for path in folder.iterdir() if path.name[0] != ".")
        return [(path.name, None if path.is_dir() else _status(path)) for path in paths]
    except OSError:
        return []
