"""Which of the author's files go out with the site: those that `publish` lists."""

# Every save goes through hundreds of files, and Paths would take most of the time.
# ruff: noqa: PTH110, PTH112, PTH113, PTH114, PTH118, PTH202, PTH208

import os
import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase, translate
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from jopan.base.diagnostics import Position, Report, suggest
from jopan.base.files import digest
from jopan.base.schema import Located
from jopan.base.sources import Sources, is_notes_folder, nfc
from jopan.model.book import Book
from jopan.model.pictures import Picture
from jopan.model.spelling import computes_paths, spelled_files
from jopan.outputs.site.addresses import unique_slug

LARGEST_BYTES = 20_000_000
_TEXT_DATA = frozenset((".csv", ".tsv", ".txt", ".dat", ".data", ".json", ".jsonl", ".arff"))
_NOTES = frozenset((".md", ".markdown", ".qmd", ".rmd", ".ipynb"))
# Editors' backups, compiled Python, and the copies of the notes that other tools render.
_LEFTOVERS = ("*~", "#*#", "*.bak", "*.pyc", "_book", "_site", "_build", "_freeze", "*-packages")
_LEFTOVER = re.compile("|".join(map(translate, _LEFTOVERS)))


def published_files(sources: Sources, book: Book, report: Report) -> list[str]:
    """Return the files that `publish` lists, without any that the edition withholds."""
    finder = _Finder(sources, book)
    files: dict[str, Located] = {}  # Each with an entry that lists it.
    named: set[str] = set()  # To name a file is consent to publish all of it.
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
                files[file] = entry
        named.update(file for file in found[:1] if nfc(file) == "/".join(parts))
    code = _PrivateCode(sources, book, set(files))
    doubts = dict.fromkeys(code.may_reach(), "withheld code, which did not run, may use it")
    doubts |= dict.fromkeys(book.excerpted_files, "the book shows only a part of it")
    published = files.keys() - code.named()
    for file in sorted(published & doubts.keys() - named):
        at, message = Position(book.file, files[file].line), f"{file} is left out: {doubts[file]}"
        report.warning_at(at, f"publish: {message}", "list it by its own name to publish all of it")
        published.remove(file)
    return sorted(published)


class _PrivateCode:
    """Tells which of some files the withheld code or text uses, itself or through modules.

    A run tells exactly, but a saved notebook or another edition's chapter has had none.
    """

    def __init__(self, sources: Sources, book: Book, files: set[str]) -> None:
        self.sources, self.book, self.files = sources, book, files
        self._text = cache(self._read)
        self.unread = [
            file
            for file in book.withheld_files
            if is_code(file) or (_is_notes(file) and file not in sources.texts)
        ]

    def named(self) -> set[str]:
        """Return the files that nothing else names."""
        names = set(self.book.withheld_names).union(*map(self._spelled, self.unread))
        private = self._with_imports(names)
        return {file for file in self._unneeded if _name_of(file) in private} if private else set()

    def may_reach(self) -> set[str]:
        """Return the files that nothing else has a use for, if a path is computed out of sight."""
        if not (self.book.unrun_code or self.unread):
            return set()
        outcomes = self.book.results.outcomes
        ran = {*outcomes, *(file for outcome in outcomes.values() for file in outcome.reads)}
        texts = [self.book.unrun_code, *(self._text(f) for f in self.unread if f not in ran)]
        imported = self._with_imports(spelled_files("\n".join(texts)))
        texts += (self._text(f) for f in self.files if is_code(f) and _name_of(f) in imported)
        return self._unneeded if any(map(computes_paths, texts)) else set()

    @cached_property
    def _unneeded(self) -> set[str]:
        needed = self._with_imports(set(self.book.needed_names))
        return {file for file in self.files if _name_of(file) not in needed}

    def _with_imports(self, names: set[str]) -> set[str]:
        waiting = set(filter(is_code, self.files)) if names else set()
        while reached := {file for file in waiting if _name_of(file) in names}:
            waiting -= reached
            names = names.union(*map(self._spelled, reached))
        return names

    def _spelled(self, file: str) -> set[str]:
        return spelled_files(self._text(file))

    def _read(self, file: str) -> str:
        if not self.sources.digest(file) or not (path := self.sources.root / file).is_file():
            return ""
        with path.open("rb") as stream:
            return nfc(stream.read(LARGEST_BYTES).decode(errors="replace"))


def _name_of(file: str) -> str:
    return nfc(posixpath.basename(file))


def _is_notes(file: str) -> bool:
    return _suffix(file) in _NOTES


def _suffix(file: str) -> str:
    return posixpath.splitext(file)[1].lower()


class _Finder:
    """Files and folders are named by their paths from the root, which is itself ""."""

    def __init__(self, sources: Sources, book: Book) -> None:
        self.sources, self.book = sources, book
        self.root = os.path.join(sources.root, "")
        excerpts = set(
            filter(is_text, book.excerpted_files)
        )  # Such as the first rows of some data.
        self.texts = {file for file in sources.texts if not is_code(file)} - excerpts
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
        if target != file and target in self.book.excerpted_files:
            return "it is a link to a file that the book shows only a part of"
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
