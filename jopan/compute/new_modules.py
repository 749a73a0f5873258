"""Lists the modules that a job has imported.

A fork copies each page that it touches, and the names of the other modules lie on hundreds.
"""

import sys
from itertools import takewhile
from types import ModuleType

_MARK = "__jopan_job__"


def mark_start() -> None:
    """Put a mark in sys.modules, which keeps its order."""
    sys.modules.pop(_MARK, None)
    sys.modules[_MARK] = ModuleType(_MARK)


def new_modules() -> list[str]:
    return list(takewhile(_MARK.__ne__, reversed(sys.modules)))[::-1]
