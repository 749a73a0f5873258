"""Notices that something that a build read has changed."""

# A book may have read thousands of files, and Paths would take most of the time.
# ruff: noqa: PTH112, PTH114, PTH118, PTH120

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import watchfiles

from jopan.base.files import data_digest, path_digest
from jopan.base.progress import interruption

QUIET_MS = 4  # An editor's save is several events; this much silence ends it.
REFILL_SECONDS = 0.03  # But a file that it has emptied or moved away may take this long to be back.
LONGEST_MS = 200
TICK_MS = 50
_NOTHING = ("", data_digest(b""))


@contextlib.contextmanager
def interrupting(
    root: Path, digests: Callable[[], dict[str, str]], grace: float = 0
) -> Iterator[None]:
    """Interrupt the work inside once a file loses its digest, but not in the first `grace` seconds.

    `digests` is asked again and again, as the work goes on reading.
    """
    ended = threading.Event()

    def watch() -> None:
        ended.wait(grace)
        while not ended.is_set():
            watched = digests()
            if wait_for_change(root, watched, lambda: ended.is_set() or digests() != watched):  # noqa: B023
                interruption.set()
                return

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()
        interruption.clear()


def wait_for_change(
    root: Path, digests: dict[str, str], give_up: Callable[[], bool] = lambda: False
) -> bool:
    """Wait until a file no longer has its digest, or until `give_up`. Say whether one has changed.

    Only the folders of these files are watched, so a book can sit in a large repository.
    """
    paths = {os.path.normpath(os.path.join(root, file)): file for file in digests}
    while True:
        folders = _folders(paths)
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=QUIET_MS,
            debounce=LONGEST_MS,
            rust_timeout=TICK_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with contextlib.closing(batches), contextlib.suppress(FileNotFoundError):
            for index, batch in enumerate(batches):
                touched = {path for _, path in batch}
                # The first round also finds what changed before the watching began.
                if touched or index == 0:
                    likely = [paths[path] for path in touched if path in paths]
                    for file in (*likely, *digests):
                        if (now := path_digest(os.path.join(root, file))) != digests[file]:
                            if now in _NOTHING:
                                time.sleep(REFILL_SECONDS)
                            return True
                    if touched & folders or _folders(paths) != folders:
                        break  # A folder came, went or was replaced, and needs a new watch.
                if give_up():
                    return False


def _folders(paths: Iterable[str]) -> set[str]:
    """Return the folders where a change to these files, or their coming to be, would show."""
    wanted = set()
    for path in paths:
        wanted.add(path if os.path.isdir(path) else os.path.dirname(path))
        if os.path.islink(path):
            wanted.add(os.path.dirname(os.path.realpath(path)))
    ways = ((Path(path), *Path(path).parents) for path in wanted)
    return {str(next(filter(os.path.isdir, way))) for way in ways}
