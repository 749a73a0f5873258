"""Every use of WeasyPrint's internals is in this package, and its version is pinned.

WeasyPrint styles the boxes, lays out blocks and tables, breaks pages and draws. We set the lines
(lines.py), make room for floats (columns.py) and are told where things were drawn (recorder.py).
A worker keeps styles (cascade.py) and blocks (memory.py) for its next unit.
hooks.py lists all that is replaced.
"""

from jopan.outputs.print.weasy.native import import_without_libraries

import_without_libraries()
