"""Notices when a job starts to use something whose reads Python cannot see."""

import builtins
import contextlib
import importlib
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib.machinery import ExtensionFileLoader
from multiprocessing.process import BaseProcess
from types import FrameType
from typing import Any

from jopan.base.swapping import swapped
from jopan.compute.new_modules import new_modules

# Packages with native code that open files only through Python. Any other may open its own.
_TRANSPARENT = sys.stdlib_module_names | {
    *("numpy", "pandas", "scipy", "sklearn", "statsmodels", "threadpoolctl"),
    *("matplotlib", "contourpy", "kiwisolver", "fontTools", "PIL"),
    *("jopan", "msgspec", "yaml", "markupsafe"),
    # Those above load these if they are installed.
    *("bottleneck", "charset_normalizer", "lz4", "numexpr", "psutil"),
}
# Their parts that do open files, or hand a path to a library that does.
_EXCEPTIONS = (
    *("_dbm", "_gdbm", "_tkinter", "PIL._imagingft", "scipy.io._fast_matrix_market"),
    *("pandas.io.html", "pandas.io.xml"),
)
STARTS_PROCESS = frozenset(
    ("subprocess.Popen", "os.system", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn")
)
EVENTS = STARTS_PROCESS | {"import", "ctypes.dlopen", "sqlite3.connect"}
# They ask the system about its processor or its libraries.
_ASKS_SYSTEM = ("platform", "ctypes", "joblib.externals.loky.backend.context", "numpy.testing")
_WATCHERS = (__name__, "jopan.compute.tracking", "jopan.compute.surroundings")

Notice = Callable[[bool], None]  # Is told whether it is a process, which may also run code.


def audit(event: str, args: tuple[Any, ...], notice: Notice) -> None:
    if event in STARTS_PROCESS:
        if not _caller("subprocess", "os").startswith(_ASKS_SYSTEM):
            notice(True)
    elif event == "import":
        if args[1] and _is_opaque(args[0]):  # Only an extension module comes with its file.
            notice(False)
    elif event == "ctypes.dlopen":
        if _is_opaque(_caller("ctypes")) and args[0]:
            notice(False)
    elif event == "sqlite3.connect":  # Besides its file, it reads a log and what is attached.
        notice(False)


@contextlib.contextmanager
def watching_unaudited(notice: Notice) -> Iterator[None]:
    """Watch what has no audit event: a process pool, and the import of what is loaded already."""
    loaded = opaque_extensions()  # pandas loads PyArrow.

    def watched(load: Callable[..., Any]) -> Callable[..., Any]:
        def load_and_notice(name: str, *args: Any, **options: Any) -> Any:
            if _package(name) in loaded:
                importer = _caller()
                if _is_opaque(importer) and _package(importer) not in loaded:
                    notice(False)
            return load(name, *args, **options)

        return load_and_notice

    start = BaseProcess.start

    def notice_and_start(process: BaseProcess) -> None:
        notice(True)
        start(process)

    with (
        swapped(builtins, "__import__", watched(builtins.__import__)),
        swapped(importlib, "import_module", watched(importlib.import_module)),
        swapped(BaseProcess, "start", notice_and_start),
    ):
        yield


def opaque_extensions() -> set[str]:
    """Return the packages whose native code is loaded, and may open files."""
    return _opaque_extensions(len(sys.modules))


@cache
def _opaque_extensions(modules: int) -> set[str]:
    """Look again only when there are more `modules`: a fork copies each page that it touches."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    native = (spec.name for spec in specs if spec and isinstance(spec.loader, ExtensionFileLoader))
    return {_package(name) for name in native if _is_opaque(name)}


def opaque_packages() -> list[str]:
    """Return the packages that the job has loaded, other than those that jopan knows."""
    return sorted({name for name in new_modules() if "." not in name} - _TRANSPARENT)


def is_called_by_stranger(*passed_over: str) -> bool:
    """Say whether the running code is the author's, or a library's that jopan does not know."""
    return _package(_caller(*passed_over)) not in _TRANSPARENT


def _package(module: str) -> str:
    return module.partition(".")[0]


def _is_opaque(module: str) -> bool:
    return _package(module) not in _TRANSPARENT or module.startswith(_EXCEPTIONS)


def _caller(*passed_over: str) -> str:
    return str(calling_frame(*passed_over).f_globals.get("__name__"))


def calling_frame(*passed_over: str) -> FrameType:
    """Return the frame whose code is running, outside the watchers and these packages."""
    frame = sys._getframe(1)
    while frame.f_back:
        name = str(frame.f_globals.get("__name__"))
        if name not in _WATCHERS and _package(name) not in passed_over:
            break
        frame = frame.f_back
    return frame
