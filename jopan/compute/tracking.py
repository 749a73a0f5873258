"""Records every file that a job reads or writes."""

import contextlib
import gc
import io
import os
import re
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

import matplotlib as mpl

from jopan.base import cache, facts
from jopan.base.diagnostics import Diagnostic
from jopan.base.files import PACKAGE, path_digest
from jopan.base.swapping import swapped
from jopan.compute import elsewhere, surroundings, unseen
from jopan.compute.datafiles import data_files, is_storable
from jopan.compute.lab_files import LAB, LabFiles, lab_name
from jopan.model.results import Computed, Job, Outcome, Unseen

_LIBRARY_DIRS = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(PACKAGE),
    str((PACKAGE / "assets").resolve()),  # Matplotlib follows links, and fonts are slow to digest.
)
_SYSTEM_DIRS = ("/proc", "/sys", "/dev", "/etc", "/usr/share", "/usr/lib", "/lib")
_INSTALLED = re.compile(r"[\\/](?:site|dist)-packages[\\/]")
_EVENTS = {
    *("open", "os.listdir", "os.scandir", "os.rename", "os.remove", "exec"),
    "tempfile.mkdtemp",
    *unseen.EVENTS,
    *surroundings.EVENTS,
}
_SHOW_WARNINGS = ("warnings", "_py_warnings")  # They quote a line, where no result has it.
_OVERWRITES = os.O_WRONLY | os.O_TRUNC | os.O_EXCL


def is_library(path: str, root: Path) -> bool:
    """Say whether a file is installed code. A book may hold its .venv, or lie inside one."""
    book = str(root) + os.sep
    folders = tuple(folder + os.sep for folder in _LIBRARY_DIRS)
    if path.startswith(book):
        inner = tuple(folder for folder in folders if folder.startswith(book))
        return path.startswith(inner) or bool(_INSTALLED.search(path, len(book) - 1))
    return path.startswith(folders) or bool(_INSTALLED.search(path))


@contextlib.contextmanager
def tracked(root: Path, job: Job, outcome: Outcome) -> Iterator["Tracker"]:
    """Fill in what `outcome` depends on and what it wrote. A process can do this once."""
    tracker = Tracker(root, job, outcome)

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event in _EVENTS:  # Python calls this for each id(), and a method would cost far more.
            tracker.audit(event, args)

    sys.addaudithook(hook)
    sys.meta_path.append(tracker)
    try:
        with tracker.watchers as stack:
            stack.enter_context(unseen.watching_unaudited(tracker.lose_sight))
            stack.enter_context(swapped(SourceFileLoader, "path_stats", tracker.without_bytecode()))
            # On Windows the last two do not go through os.stat.
            probes = ((os, "stat"), (os, "access"), (os.path, "exists"), (os.path, "isfile"))
            for owner, name in probes:
                stack.enter_context(swapped(owner, name, tracker.probing(getattr(owner, name))))
            variables = type(os.environ)
            get = tracker.surroundings.reading_variables(variables.__getitem__, tracker.mention)
            stack.enter_context(swapped(variables, "__getitem__", get))
            yield tracker
    finally:
        tracker.finish()


class Tracker:
    def __init__(self, root: Path, job: Job, outcome: Outcome) -> None:
        self.root, self.file, self.outcome = root, job.file, outcome
        self.labs = LabFiles(self.key) if job.labs else None
        self.ignored: tuple[str, ...] = (*_SYSTEM_DIRS, mpl.get_cachedir(), mpl.get_configdir())
        self.opened: set[str] = set()  # To be read. The other reads were only looked for.
        self.modules: dict[str, bytes] = {}  # The author's, as Python loaded them.
        self.as_data: set[str] = set()  # Opened by anything but Python's loader.
        self.updatable: set[str] = set()  # Opened to be read and perhaps written.
        self.written: set[str] = set()
        self.mentioned: set[str] = set()  # Strings that may name a file that is read unseen.
        self.paths: set[tuple[str, str]] = set()  # It may read these unseen. Each with its maker.
        self.surroundings = surroundings.Surroundings(job)
        self.watchers = contextlib.ExitStack()
        self.own = threading.local()  # `busy` while a thread looks at files on our behalf.
        self.finished = False

    @contextlib.contextmanager
    def unwatched(self) -> Iterator[None]:
        before, self.own.busy = self.is_busy(), True
        try:
            yield
        finally:
            self.own.busy = before

    def is_busy(self) -> bool:
        return self.finished or getattr(self.own, "busy", False)

    def key(self, name: Any) -> str:
        """Return a file's name in the outcome, or "" if it is the system's or a library's."""
        if isinstance(name, int):
            return ""
        path = Path(os.path.abspath(os.fsdecode(name or ".")))  # noqa: PTH100
        if is_library(f"{path}{os.sep}", self.root) or not is_storable(str(path)):
            return ""
        if path.is_relative_to(self.root):
            file = path.relative_to(self.root)
            # The book's own fonts are opened there, and the job's key covers them.
            return "" if file.is_relative_to(cache.FOLDER) else file.as_posix()
        return "" if any(map(path.is_relative_to, self.ignored)) else str(path)

    def read(self, name: Any) -> str:
        key = self.key(name)
        if not key or key in self.written:
            return ""
        if key not in self.outcome.reads:
            with self.unwatched():
                self.outcome.reads[key] = path_digest(self.root / key)
        return key

    def audit(self, event: str, args: tuple[Any, ...]) -> None:
        if self.is_busy():
            return
        if self.labs and event == "open" and (key := self.key(args[0])):
            self.labs.opens(key)
        match event, args:
            case "tempfile.mkdtemp", (name,):  # Only the job itself fills it.
                self.ignored += (os.fsdecode(name),)
            case "open", (name, _, flags) if flags & _OVERWRITES:
                with self.unwatched():
                    if not os.path.isdir(name):  # noqa: PTH112 - `tempfile` opens the folder.
                        self.written.add(self.key(name))
            case "open", (name, _, flags):
                self.opened.add(key := self.read(name))
                self.sort_out(key)
                if flags & os.O_RDWR:
                    self.updatable.add(key)
            case (("os.listdir" | "os.scandir"), (name,)):
                # The import system lists folders; only a module that it misses matters.
                if "importlib" not in unseen.calling_frame().f_code.co_filename:
                    self.read(name)
                    if event == "os.scandir":
                        self.read_entries(name)
            case "os.rename", (source, target, *_):
                self.read(source)
                self.written.update(map(self.key, (source, target)))
            case "os.remove", (name, -1):  # Otherwise the name starts from an open folder.
                self.written.add(self.key(name))
            case "exec", (CodeType() as code,) if self.is_authors(code.co_filename):
                strings, names = _words(code)
                self.mention(strings)
                self.surroundings.strings |= strings
                self.surroundings.names |= names
                if "lstat" in names:  # Otherwise it only serves to resolve paths, and often.
                    self.watchers.enter_context(swapped(os, "lstat", self.probing(os.lstat)))
                if self.labs:
                    self.labs.runs(code, strings)
            case "subprocess.Popen", (_, list() | tuple() as command, *_):
                self.mention(elsewhere.named_by(command))
            case ("os.system", (line,)) | ("subprocess.Popen", (_, line, *_)):
                self.mention(elsewhere.named_by([line]))
            case "sqlite3.connect", (name,):
                file = os.fsdecode(name).removeprefix("file:").partition("?")[0]
                self.mention((file, f"{file}-wal"))
        self.surroundings.audit(event, args)
        unseen.audit(event, args, self.lose_sight)

    def read_entries(self, folder: Any) -> None:
        """DirEntry.stat cannot be watched, so code that could use it depends on each entry."""
        names = self.surroundings.names
        if isinstance(folder, int) or names.isdisjoint(surroundings.SIZES | surroundings.DATES):
            return
        with self.unwatched(), contextlib.suppress(OSError):
            for path in Path(os.fsdecode(folder or ".")).iterdir():
                self.look_at(path)

    def look_at(self, path: str | Path) -> None:
        """Record a file whose status the job asks for."""
        # Folders are left out: every path is resolved through the root, whose listing changes when
        # the build writes out/.
        if not os.path.isdir(path):  # noqa: PTH112
            self.read(path)
        if self.surroundings.names & surroundings.DATES:
            self.surroundings.dated.add(self.key(path))

    def sort_out(self, key: str) -> None:
        """Note whether the file that is being opened is to be run, or looked at."""
        if not key.endswith(".py"):
            return
        reader = unseen.calling_frame("linecache", "tokenize")
        is_import = reader.f_back and reader.f_back.f_code.co_name == "get_code"
        if is_import or (key == self.file and key not in self.modules):
            with self.unwatched(), contextlib.suppress(OSError):
                self.modules.setdefault(key, (self.root / key).read_bytes())
        elif reader.f_globals.get("__name__") not in _SHOW_WARNINGS:
            self.as_data.add(key)

    def code(self) -> dict[str, bytes]:
        """Return the author's modules, unless the job may have looked at the text of one."""
        has_process = self.outcome.unseen and self.outcome.unseen.with_code
        if has_process or self.modules.keys() & (self.as_data | self.written):
            return {}
        return dict(self.modules)

    def keep(self, packed: bytes) -> None:
        """Record a result of `compute` with the files so far, if `replay` can stand in for it."""
        outcome, written = self.outcome, self.written - {""}
        if outcome.unseen or outcome.diagnostics or (self.updatable | written & self.opened) - {""}:
            return
        if any(self.surroundings.found(self.modules, has_process=False)):
            return
        if written:
            _close_forgotten_files()
        with self.unwatched():
            writes = {key: path_digest(self.root / key) for key in sorted(written)}
        reads = {key: was for key, was in outcome.reads.items() if key not in written}
        outcome.computed = Computed(packed, reads, writes, self.code(), sorted(self.opened))

    def replay(self, computed: Computed) -> None:
        """Record the files that `compute` would have read and written."""
        for key in computed.reads:
            self.read(self.root / key)
        self.opened.update(computed.opened)
        self.written.update(computed.writes)
        if not computed.code:
            self.as_data.update(self.modules)

    def is_authors(self, file: str) -> bool:
        return file.startswith(LAB) or not (file[:1] == "<" or is_library(file, self.root))

    def lose_sight(self, process: bool) -> None:
        """Depend on every data file, as it is before anything can read it unseen."""
        known = self.outcome.unseen
        if self.is_busy() or (known and (known.with_code or not process)):
            return
        with self.unwatched():
            files = data_files(self.root, process).files
            digests = {file: path_digest(self.root / file) for file in files}
        self.outcome.unseen = Unseen(process, digests | (known.files if known else {}))
        if not known:
            self.watchers.enter_context(elsewhere.watching_paths(self.note_path))
        self.mention(())

    def note_path(self, path: str, maker: str) -> None:
        if not self.is_busy():
            self.paths.add((path, maker))

    def look_elsewhere(self) -> set[str]:
        """Record what it may have read unseen, besides the book's data. Return the folders."""
        folders: set[Path] = set()
        data = set(data_files(self.root, with_code=True).files) if self.paths else set()
        for text, maker in sorted(self.paths):
            by_author = self.is_authors(maker)
            if os.path.isfile(text):  # noqa: PTH113
                if self.key(text) not in data and text != sys.executable:
                    self.read(text)
            elif by_author or os.path.isdir(text):  # noqa: PTH112
                folder = Path(self.key(elsewhere.folder_in(text)))
                if folder.is_absolute() and folder not in folders:
                    folders.update(elsewhere.folders_under(folder, self.root, by_author))
        return set(filter(None, map(self.key, folders)))

    def mention(self, strings: Iterable[str]) -> None:
        """A file that is no data file of the book still counts if the code spells its name."""
        self.mentioned.update(strings)
        if self.outcome.unseen:
            with self.unwatched():
                while self.mentioned:
                    if os.path.isfile(name := self.mentioned.pop()) and name != sys.executable:  # noqa: PTH113
                        self.read(name)
                        self.surroundings.strings.add(elsewhere.text_of_program(name))
                    self.mentioned.update(elsewhere.quoted_in(name))
                    self.paths.add((name, str(self.root / self.file)))

    def probing(self, probe: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap a function such as os.stat, which has no audit event, to notice absent files."""

        @wraps(probe)
        def recorded(path: Any, *args: Any, **options: Any) -> Any:
            if isinstance(path, str | Path) and not self.is_busy() and not options.get("dir_fd"):
                with self.unwatched():
                    self.look_at(path)
            return probe(path, *args, **options)

        return recorded

    def without_bytecode(self) -> Callable[..., Any]:
        """Bytecode would hide the author's source, and can be stale after a quick edit."""
        path_stats = SourceFileLoader.path_stats

        def library_stats(loader: SourceFileLoader, path: str) -> Any:
            if is_library(path, self.root):
                return path_stats(loader, path)
            if "." not in loader.name:  # One of the same name may come to stand before it.
                self.find_spec(loader.name)
            raise OSError  # The loader then neither reads nor writes bytecode.

        return library_stats

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        """As the last finder of modules, find none, and record where one would have been."""
        if not self.is_authors(unseen.calling_frame("importlib").f_code.co_filename):
            return  # Libraries try many modules that they can do without.
        with self.unwatched():
            for folder in sys.path if path is None else path:
                for ending in (".py", "/__init__.py"):
                    file = Path(folder, name.rpartition(".")[2] + ending)
                    if file.exists():
                        return
                    self.read(file)

    def finish(self) -> None:
        self.finished = True
        outcome = self.outcome
        outcome.code = self.code()
        if self.written or self.updatable or outcome.unseen:
            _close_forgotten_files()
        has_process = bool(outcome.unseen and outcome.unseen.with_code)
        names, warnings = self.surroundings.found(self.modules, has_process)
        names |= {facts.FOLDER + folder for folder in self.look_elsewhere()}
        outcome.facts = dict.fromkeys(filter(is_storable, names), "")
        outcome.diagnostics += warnings
        for key in sorted((self.written | self.updatable) - {""}):
            now, was = path_digest(self.root / key), outcome.reads.get(key)
            is_temporary = not now and Path(key).is_absolute()
            if is_temporary or (key not in self.written and now == was):
                continue
            outcome.writes[key] = now
            outcome.reads.pop(key, None)
            if was and was != now and key in self.opened:
                message = f"it rewrote its own input {key}, so another run may give other results"
                hint = "write to another file"
                outcome.diagnostics.append(Diagnostic("warning", self.file, 0, message, hint))
        if self.labs:
            files = {key for key, digest in (outcome.reads | outcome.writes).items() if digest}
            for index, output in enumerate(outcome.outputs):
                output.files = self.labs.of(lab_name(index), files)


def _close_forgotten_files() -> None:
    """A job's process ends abruptly, which would lose what is still in their buffers."""
    for item in gc.get_objects():
        if type(item) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with contextlib.suppress(OSError, ValueError):
                item.flush()
    gc.collect()  # Those of native libraries close with the script's variables.


def _words(code: CodeType) -> tuple[set[str], set[str]]:
    """Return the strings and the names in some code."""
    strings, names = set[str](), set[str]()
    constants: list[object] = [code]
    while constants:
        match constants.pop():
            case str() as text:
                strings.add(text)
            case CodeType() as inner:
                constants += inner.co_consts
                names.update(inner.co_names)
            case tuple() as items:
                constants += items
    return strings, names
