"""Digests of files and atomic writes."""

import glob
import hashlib
import os
import stat
import sys
import time
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

CONFIG_FILES = ("content/book.yaml", "book.yaml")
PACKAGE = Path(__file__).parents[1]
# A wheel carries the default theme inside the package; a checkout has it at the top.
THEME = PACKAGE / "default" if (PACKAGE / "default").is_dir() else PACKAGE.parent
# A file this young may change again without a new date: some disks tell time in steps of 2 s.
SETTLED_SECONDS = 2
_hashed: dict[str, tuple[tuple[int, ...], str]] = {}  # By path: a file's status, and its digest.
Content = bytes | Callable[[], bytes]  # A large file may be made only as it is written.


def bytes_of(content: Content) -> bytes:
    return content() if callable(content) else content


def digest(*parts: bytes | str) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hasher.update(b"%d:" % len(data))
        hasher.update(data)
    return hasher.hexdigest()[:32]


def path_digest(path: Path | str) -> str:
    """Return the digest of a file's bytes or of a folder's names, or "" if it cannot be read.

    A pipe or a device, which may never end, has none.
    """
    try:
        status = os.stat(path)  # noqa: PTH116 - Thousands of Paths would cost more than this.
        if stat.S_ISDIR(status.st_mode):
            return _folder_digest(Path(path))
        if not stat.S_ISREG(status.st_mode):
            return ""
        version = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        known_version, found = _hashed.get(name := os.fspath(path), ((), ""))
        if version != known_version:
            is_settled = time.time() - max(status.st_mtime, status.st_ctime) > SETTLED_SECONDS
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                found = hashlib.file_digest(file, "sha256").hexdigest()[:32]
            _hashed[name] = (version if is_settled else (), found)
        return found
    except (OSError, ValueError):
        return ""


def _folder_digest(path: Path) -> str:
    names = set(os.listdir(path)) - {"__pycache__"}  # noqa: PTH208
    if any((path / name).is_file() for name in CONFIG_FILES):
        names -= {"out", ".cache"}  # A build must not outdate itself.
    return digest(*sorted(names))


def data_digest(data: bytes) -> str:
    """Return the digest of a file that holds these bytes."""
    return hashlib.sha256(data).hexdigest()[:32]


@cache
def engine_digest(*patterns: str) -> str:
    """Identify part of the engine and the installed libraries, so that a change drops results."""
    sources = ["assets/stamp"]
    for pattern in patterns:
        found = glob.glob(pattern, root_dir=PACKAGE, recursive=True)  # noqa: PTH207
        if not found:  # The key would miss every change to it.
            raise LookupError(f"no source of the engine matches {pattern}")
        sources += sorted(name.replace(os.sep, "/") for name in found)
    return digest(sys.version, *_libraries(), *map(_engine_source, sources))


@cache
def _libraries() -> list[str]:
    folders = (entry for entry in sys.path if entry.endswith("-packages") and Path(entry).is_dir())
    names = (name for folder in folders for name in os.listdir(folder))  # noqa: PTH208
    return sorted(name for name in names if name.endswith(".dist-info"))


@cache
def _engine_source(name: str) -> bytes:
    with open(f"{PACKAGE}/{name}", "rb", buffering=0) as file:  # noqa: PTH123 - Paths are slow.
        return file.read()


def write_atomically(path: Path, data: bytes) -> None:
    write_all_atomically({path: data})


def write_all_atomically(files: Mapping[Path, Content]) -> None:
    """Replace files so that a reader, or a crash, finds either the old bytes or the new.

    None is replaced until all are written, so a full disk leaves them in step.
    """
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.tmp") for path in files}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(bytes_of(files[path]))
        for path, draft in drafts.items():
            draft.replace(path)
    except BaseException:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
        raise
