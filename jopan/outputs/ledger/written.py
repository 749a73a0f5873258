"""Tells which files of an output need writing."""

import os
from collections.abc import Mapping
from pathlib import Path

from jopan.base.files import Content, bytes_of


class Written:
    """What an output's files held when they were last written, so they need not be read again."""

    def __init__(self) -> None:
        self._files: dict[str, tuple[Content, object]] = {}  # With the status of each.

    def differing(self, root: Path, files: Mapping[str, Content]) -> list[str]:
        before, self._files = self._files, {}
        for file, content in files.items():
            now = (content, _status(f"{root}/{file}"))
            if now[1] and (now == before.get(file) or holds(root / file, content)):
                self._files[file] = now
        return [file for file in files if file not in self._files]

    def note(self, root: Path, files: Mapping[str, Content]) -> None:
        """Note that those that differed have been written."""
        for file in files.keys() - self._files.keys():
            self._files[file] = (files[file], _status(f"{root}/{file}"))


def _status(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)  # noqa: PTH116 - Thousands of Paths would cost more than this.
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def holds(path: Path, content: Content) -> bool:
    try:
        size, data = path.stat().st_size, bytes_of(content)
        return size == len(data) and path.read_bytes() == data
    except OSError:
        return False
