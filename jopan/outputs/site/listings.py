"""Which of the author's files go out with the site: those that `publish` lists."""

# Every save goes through hundreds of files, and Paths would take most of the time.
# ruff: noqa: PTH110, PTH112, PTH113, PTH114, PTH118, PTH202, PTH208

import os
import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase, translate
from functools import cache
from pathlib import Path, PurePosixPath

from jopan.base.diagnostics import Report, suggest
from jopan.base.files import digest
from jopan.base.schema import Located
from jopan.base.sources import Sources, is_notes_folder, nfc
from jopan.model.book import Book
from jopan.model.pictures import Picture
from jopan.model.spelling import spelled_files
from jopan.outputs.site.addresses import unique_slug

LARGEST_BYTES = 20_000_000
_TEXT_DATA = frozenset((".csv", ".tsv", ".txt", ".dat", ".data", ".json", ".jsonl", ".arff"))
_NOTES = frozenset((".md", ".markdown", ".qmd", ".rmd", ".ipynb"))
# Editors' backups, compiled Python, and the copies of the notes that other tools render.
_LEFTOVERS = ("*~", "#*#", "*.bak", "*.pyc", "_book", "_site", "_build", "_freeze", "*-packages")
_LEFTOVER = re.compile("|".join(map(translate, _LEFTOVERS)))


def published_files(sources: Sources, book: Book, report: Report) -> list[str]:
    """Return the files that `publish` lists, without any that the edition withholds."""
    finder, files = _Finder(sources, book), set()
    for entry in book.config.publish:
        path = posixpath.join(posixpath.dirname(book.file), entry.replace("\\", "/"))
        parts = PurePosixPath(posixpath.normpath(path)).parts
        if not entry.strip() or ".." in parts or Path(*parts).anchor:
            hint = "give a path from book.yaml to a file or folder inside it"
            report.error(book.file, entry.line, f'publish: "{entry}" is not in the book', hint)
            continue
        found = list(finder.matches("", parts))
        if not found:
            message = f'publish: "{entry}" matches no file'
            report.warning(book.file, entry.line, message, finder.hint(entry, parts))
        for file in sorted(set(found) - book.withheld_files):
            if fault := finder.fault(file):
                report.warning(book.file, entry.line, f"publish: {file} is left out: {fault}")
            else:
                files.add(file)
    return sorted(files - _named_in_private(sources, book, files))


def _named_in_private(sources: Sources, book: Book, files: set[str]) -> set[str]:
    """Return the files that only withheld code or text names, itself or through modules.

    A run tells exactly, but a saved notebook or another edition's chapter has had none.
    """

    def name_of(file: str) -> str:
        return nfc(posixpath.basename(file))

    def spelled_in(file: str) -> set[str]:
        if not sources.digest(file) or not (path := sources.root / file).is_file():
            return set()
        with path.open("rb") as stream:
            return spelled_files(nfc(stream.read(LARGEST_BYTES).decode(errors="replace")))

    def with_imports(names: set[str]) -> set[str]:
        waiting = set(filter(is_code, files)) if names else set()
        while reached := {file for file in waiting if name_of(file) in names}:
            waiting -= reached
            names = names.union(*map(spelled_in, reached))
        return names

    unread = (
        file
        for file in book.withheld_files
        if is_code(file) or (_is_notes(file) and file not in sources.texts)
    )
    if not (private := with_imports(set(book.withheld_names).union(*map(spelled_in, unread)))):
        return set()
    private -= with_imports(set(book.needed_names))
    return {file for file in files if name_of(file) in private}


def _is_notes(file: str) -> bool:
    return _suffix(file) in _NOTES


def _suffix(file: str) -> str:
    return posixpath.splitext(file)[1].lower()


class _Finder:
    """Files and folders are named by their paths from the root, which is itself ""."""

    def __init__(self, sources: Sources, book: Book) -> None:
        self.sources, self.book = sources, book
        self.root = os.path.join(sources.root, "")
        self.texts = {file for file in sources.texts if not is_code(file)}
        self.chapter_folders = {posixpath.dirname(chapter.file) for chapter in book.body}
        self._real_folder = cache(lambda name: os.path.join(os.path.realpath(self.root + name), ""))
        self.outputs = (self._real_folder("out"), self._real_folder("out/html"))

    def matches(self, place: str, parts: tuple[str, ...]) -> Iterator[str]:
        """Yield the files that the parts of a pattern select at a place."""
        if not os.path.isdir(self.root + place):
            if parts in ((), ("**",)):
                yield place
            return
        part, *rest = parts or ("**",)
        if part == "**" and rest:
            yield from self.matches(place, tuple(rest))
        for name in self._names(place, part):
            inner = f"{place}/{name}" if place else name
            if nfc(name) == part:
                yield from self.matches(inner, tuple(rest))
            elif fnmatchcase(nfc(name), part) and self._rides_along(inner):
                yield from self.matches(inner, parts if part == "**" else tuple(rest))

    def _names(self, folder: str, wanted: str) -> list[str]:
        names = sorted(os.listdir(self.root + folder))
        if wanted not in map(nfc, names):  # Otherwise no new file here could change the site.
            self.sources.digest(folder or ".")
        return names

    def _rides_along(self, file: str) -> bool:
        """Say whether a folder or a glob takes this in, though the author did not name it."""
        path, (folder, _, name) = self.root + file, file.rpartition("/")
        if not is_notes_folder(name) or _LEFTOVER.match(name):
            return False
        if os.path.isdir(path):
            is_foreign = os.path.islink(path) or os.path.exists(f"{path}/pyvenv.cfg")
            return not is_foreign and os.path.join(os.path.normpath(path), "") not in self.outputs
        # Beside the chapters lie those that are not listed yet, and those of other editions.
        is_notes = folder in self.chapter_folders and _is_notes(name)
        return not is_notes and file not in self.texts

    def fault(self, file: str) -> str:
        """Say why a file that is listed cannot go out, if it cannot."""
        folder, _, name = file.rpartition("/")
        if os.path.islink(path := self._real_folder(folder) + name):
            path = os.path.realpath(path)
        if (path + os.sep).startswith(self.outputs):
            return "it is an output"
        if not path.startswith(self.root):
            return "it leads outside the book"
        target = path.removeprefix(self.root).replace(os.sep, "/")
        if target in self.book.withheld_files:
            return "it is a link to a withheld file"
        if target in self.texts:
            return "it is a source of the book's text"
        if target != file:
            way = [target, *map(str, PurePosixPath(target).parents[:-1])]
            if not all(map(self._rides_along, way)):
                return f"it is a link to {target}"
        if not os.path.isfile(path):
            return "it is not a file"
        if os.path.getsize(path) > LARGEST_BYTES:
            return f"it is larger than {LARGEST_BYTES / 1e6:g} MB"
        return ""

    def hint(self, entry: Located, parts: tuple[str, ...]) -> str:
        folder = self.sources.root.joinpath(*parts[:-1])
        if self.book.file.count("/") and os.path.lexists(self.sources.root / entry):
            return f'paths start at book.yaml: did you mean "../{entry}"?'
        return suggest("".join(parts[-1:]), (path.name for path in folder.glob("*")))


def files_behind(picture: Picture, published: frozenset[str]) -> tuple[str, ...]:
    """Return what is published of a picture's script, and of the modules and data that it read."""
    if not picture.drawn or not is_code(picture.source):
        return ()
    return tuple(file for file in (picture.source, *sorted(picture.reads)) if file in published)


def is_code(file: str) -> bool:
    return _suffix(file) == ".py"


def as_text(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def is_text(file: str) -> bool:
    return is_code(file) or _suffix(file) in _TEXT_DATA


@cache
def listing_slug(file: str) -> str:
    """Name the page that shows a file. The digest keeps apart names that differ in case only."""
    return f"code/{unique_slug(PurePosixPath(file).name, set())}-{digest(file)[:6]}"
