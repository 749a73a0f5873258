"""Finds the files outside the book that a job may read unseen, by the paths that it makes."""

import contextlib
import itertools
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from pathlib import Path, PurePath
from typing import Any

from jopan.base.sources import walk_notes
from jopan.base.swapping import swapped

MOST_FOLDERS = 1000  # Below one that a job names.
_MAKE_PATHS = ("join", "abspath", "realpath", "dirname", "expanduser", "expandvars")
_PROGRAMS = (".py", ".sh", ".r", ".jl", ".js")
_QUOTED = "'[^']*'" + '|"[^"]*"'
_WORD = re.compile(rf"""{_QUOTED}|[^\s"'<>|;&=()]+""")
_PLACEHOLDER = re.compile(r"[{%*].*", re.DOTALL)


@contextlib.contextmanager
def watching_paths(note: Callable[[str, str], None]) -> Iterator[None]:
    """Note each path that becomes text, with the file whose code asked for it."""

    def watched(make: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(make)
        def make_and_note(*args: Any, **options: Any) -> Any:
            if isinstance(path := make(*args, **options), str):
                note(path, sys._getframe(1).f_code.co_filename)
            return path

        return make_and_note

    with contextlib.ExitStack() as stack:
        for owner, name in ((PurePath, "__str__"), *((os.path, name) for name in _MAKE_PATHS)):
            stack.enter_context(swapped(owner, name, watched(getattr(owner, name))))
        yield


def named_by(command: Iterable[Any]) -> Iterator[str]:
    """Yield what may be paths in a command, whose parts may be lines for a shell."""
    for part in map(os.fsdecode, command):
        words = [word.strip("\"'") for word in _WORD.findall(part)]
        yield from (part, *map(os.path.expanduser, words))
        if "git" in words:  # It finds its own folder, and notes each commit or checkout there.
            here = Path.cwd()
            yield from (str(folder / ".git/logs/HEAD") for folder in (here, *here.parents))


def quoted_in(text: str) -> list[str]:
    """Return what may be paths in a query, such as `select * from '/data/a.parquet'`."""
    return [quoted[1:-1] for quoted in re.findall(_QUOTED, text)]


def text_of_program(file: str) -> str:
    """Return the text of a script that another process may run, or else nothing."""
    with contextlib.suppress(OSError):
        if file.lower().endswith(_PROGRAMS):
            return Path(file).read_text("utf-8", "replace")
    return ""


def folder_in(text: str) -> str:
    """Return the folder of a path that code may go on with, such as `/data/run_{}.h5`."""
    if os.path.isdir(text):  # noqa: PTH112 - Never raises.
        return text
    return "" if os.path.lexists(text) else os.path.dirname(_PLACEHOLDER.sub("", text))  # noqa: PTH120


def folders_under(folder: Path, root: Path, by_author: bool) -> list[Path]:
    """Return the folders whose files count, if a job has named this one."""
    if folder == Path(tempfile.gettempdir()):  # It never stops changing.
        return []
    if root.is_relative_to(folder) or Path.home().is_relative_to(folder):  # Most is unrelated.
        return [folder] if by_author else []
    if not by_author and any(part[0] == "." for part in folder.parts):  # A library's own.
        return []
    return [folder / inner for inner, _ in itertools.islice(walk_notes(folder), MOST_FOLDERS)]
