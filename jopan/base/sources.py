"""Reads the author's files, keeps them inside the book's root and remembers what was read."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from jopan.base.files import data_digest, path_digest
from jopan.base.hints import Hints
from jopan.base.limits import TEXT_BYTES

LONGEST_NAME = 1000  # In characters, with its folders.
MOST_FOLDERS = 100
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class SourceError(Exception):
    def __init__(self, message: str, hint: str = "", line: int = 0) -> None:
        super().__init__(message)
        self.message, self.hint, self.line = message, hint, line


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def printable(text: str) -> str:
    """Return text as NFC, without a terminal's colours or other control characters."""
    if _CONTROL.search(text):
        text = _CONTROL.sub(lambda found: " " if found[0] in "\v\f" else "", _COLOUR.sub("", text))
    return nfc(text)


def plain_lines(text: str) -> str:
    return printable(text.replace("\r\n", "\n").replace("\r", "\n"))


def as_on_screen(printed: str) -> str:
    """Return what a program printed as a terminal leaves it: a progress bar in its last state."""
    lines = printed.replace("\b", "\r").split("\n")
    return printable("\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)).rstrip()


def title_of(name: str) -> str:
    """Return the name of a file or folder without the identifier that Notion adds."""
    return re.sub(r" [0-9a-f]{32}$", "", nfc(name))


def is_notes_folder(name: str) -> bool:
    return not name.startswith(".") and name not in ("out", "node_modules", "venv", "__pycache__")


def walk_notes(root: Path) -> Iterator[tuple[str, list[str]]]:
    """Yield each folder that may hold notes, by its path from the root, with its files' names."""
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(filter(is_notes_folder, folders))
        yield Path(folder).relative_to(root).as_posix(), names


@contextmanager
def _reading(file: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SourceError(f'cannot read "{file}": {error.strerror}') from error


@dataclass
class Reads:
    """What some reading learnt of the disk."""

    digests: dict[str, str] = field(default_factory=dict)
    found: set[str] = field(default_factory=set)
    texts: set[str] = field(default_factory=set)
    searched: bool = False  # It looked through folders, where any new file might matter.


class Sources:
    """Files are named by their path from the root, with forward slashes."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._top = os.path.join(self.root, "")  # noqa: PTH118 - With a final slash.
        self.digests: dict[str, str] = {}  # Everything that the build depends on; "" if absent.
        self.facts: dict[str, str] = {}  # What else its scripts depend on: see facts.py.
        # Digests of those scripts' results, which stand in for the facts in the record under out/.
        self.results: dict[str, str] = {}
        self.texts: set[str] = set()  # The files that were read as text, as chapters are.
        self._real_folders: dict[str, str] = {}
        self._listings: dict[Path, dict[str, str]] = {}
        self._suggest = Hints()
        self._reads = Reads()

    @contextmanager
    def recording(self) -> Iterator[Reads]:
        """Note what is read meanwhile. Recordings do not nest."""
        self._reads = Reads()
        try:
            yield self._reads
        finally:
            self._reads = Reads()

    def repeat(self, reads: Reads) -> bool:
        """Say whether the same reading would go as it did. If so, this build depends on it too."""
        unread = map(self._path, reads.found - reads.digests.keys())
        if reads.searched or not all(os.path.isfile(p) and self._inside(p) for p in unread):  # noqa: PTH113
            return False
        if any(self.digest(file) != was for file, was in reads.digests.items()):
            return False
        self.texts |= reads.texts
        return True

    def digest(self, file: str) -> str:
        if file not in self.digests:
            self.digests[file] = path_digest(self._path(file))
        self._reads.digests.setdefault(file, self.digests[file])
        return self.digests[file]

    def _path(self, file: str) -> str:
        """A build asks for thousands, and a Path takes longer to make than the file to read."""
        return os.path.join(self._top, file.replace("/", os.sep))  # noqa: PTH118

    def count_as_text(self, file: str) -> None:
        self.texts.add(file)
        self._reads.texts.add(file)

    def exists(self, file: str) -> bool:
        return bool(self.digest(file))

    def find(self, name: str, beside: str, anywhere: bool = False) -> str:
        """Return the file that `name` means in the file `beside`.

        With `anywhere`, as in a wiki link, a name that is not there may be in any folder.
        """
        wanted = name.replace("\\", "/")
        if "\0" in wanted or len(wanted) > LONGEST_NAME or wanted.count("/") > MOST_FOLDERS:
            raise SourceError(f'"{name[:60]}" is not a file name')
        folder = self.root / beside if beside.endswith("/") else (self.root / beside).parent
        if wanted.startswith("/") and not Path(wanted).is_relative_to(self.root):  # As on GitHub.
            folder, wanted = self.root, wanted.lstrip("/")
        path = self._stored(Path(os.path.normpath(folder / wanted)))
        if not self._inside(path):
            raise SourceError(f'"{name}" is outside the book', "copy it into the book's folder")
        file = path.relative_to(self.root).as_posix()
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for an overlong name.
            self._reads.found.add(file)
            return file
        self._reads.searched = True
        self.digest(file)
        same_name = self._all_files.get(nfc(path.name), []) if anywhere else []
        same_name = [each for each in same_name if nfc(each).endswith(f"/{wanted}")] or same_name
        if len(same_name) == 1:
            return self.find(same_name[0], "./")
        if same_name:
            raise SourceError(f'"{name}" could be any of {", ".join(same_name)}', "give its folder")
        if name.startswith("/") or re.match(r"[A-Za-z]:|~/", wanted):
            raise SourceError(f'cannot find "{name}" in the book', "copy it into the book's folder")
        elsewhere = "".join(f"there is {f}" for f in self._all_files.get(nfc(path.name), [])[:1])
        hint = elsewhere or self._suggest(path.name, self._names(path.parent))
        raise SourceError(f'cannot find "{name}"', hint)

    def _inside(self, path: Path | str) -> bool:
        folder, name = os.path.split(path)
        try:
            if folder not in self._real_folders:  # Path.resolve raises for a loop of links.
                self._real_folders[folder] = os.path.realpath(folder)
            real = os.path.join(self._real_folders[folder], name)  # noqa: PTH118
            if name == ".." or os.path.islink(path):  # noqa: PTH114 - Never raises.
                real = os.path.realpath(path)
            os.fsencode(real)
        except UnicodeEncodeError as error:
            message = f'this locale has no spelling for "{name}"'
            raise SourceError(message, "set PYTHONUTF8=1") from error
        return all(f"{place}{os.sep}".startswith(self._top) for place in (path, real))

    def _stored(self, path: Path) -> Path:
        """Return the path as the disk spells it: macOS stores Hangul names decomposed."""
        if os.path.lexists(path) or not path.parent.is_relative_to(self.root):
            return path
        parent = self._stored(path.parent)
        return parent / self._names(parent).get(nfc(path.name), path.name)

    def _names(self, folder: Path) -> dict[str, str]:
        self._reads.searched = True
        if folder not in self._listings:
            try:
                self._listings[folder] = {nfc(path.name): path.name for path in folder.iterdir()}
            except (OSError, UnicodeEncodeError):
                self._listings[folder] = {}
        return self._listings[folder]

    @cached_property
    def _all_files(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for folder, names in walk_notes(self.root):
            for name in names:
                found.setdefault(nfc(name), []).append(Path(folder, name).as_posix())
        return found

    def check_size(self, file: str, limit: int) -> None:
        path = self._path(file)
        if not self._inside(path):
            raise SourceError(f'"{file}" leads outside the book', "copy it into the book's folder")
        with _reading(file):
            status = os.stat(path)  # noqa: PTH116
        if not stat.S_ISREG(status.st_mode):
            raise SourceError(f'"{file}" is not a file')
        if status.st_size > limit:
            raise SourceError(f'"{file}" is larger than the limit of {limit / 1e6:g} MB')

    def read_bytes(self, file: str, limit: int) -> bytes:
        self.check_size(file, limit)
        self.digest(file)  # First, so that an edit during the build is seen by the next.
        with _reading(file), open(self._path(file), "rb", buffering=0) as opened:  # noqa: PTH123
            data = opened.read()
        self._reads.digests[file] = data_digest(data)  # It may have been saved since.
        return data

    def read_text(self, file: str, limit: int = TEXT_BYTES) -> str:
        return plain_lines(self.read_as_saved(file, limit))

    def read_as_saved(self, file: str, limit: int) -> str:
        """Return a text as it is saved, with any line ends and control characters."""
        data = self.read_bytes(file, limit)
        self.count_as_text(file)
        hint = "save it as UTF-8"
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise SourceError(f'"{file}" is not UTF-8', hint, line) from error
        if "\0" in text:
            raise SourceError(f'"{file}" is not UTF-8 text', hint, 1)
        return text
