"""What running a script, or a chapter's labs, asks for and gives back."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from jopan.base.diagnostics import Diagnostic, Position
from jopan.base.own_fonts import NO_FONTS, OwnFonts
from jopan.model.geometry import Geometry
from jopan.model.lengths import drawing_width
from jopan.model.nodes import Lab, Node, Pictured, Value


class LabCode(msgspec.Struct, frozen=True):
    code: str
    at: Position  # Of its first line.
    may_fail: bool = False  # `#| error: true`: an exception is its output.
    columns: int = 1  # Its plots share the width, so many in a row.


class View(NamedTuple):
    """One of a script's drawings, at one size."""

    name: str  # "loss" for `draw_loss`, and "" for `draw`.
    width: float  # In mm.


def view_of(node: Pictured, geometry: Geometry) -> View:
    name = node.address.text.rpartition(".py")[2].removeprefix("#")
    return View(name, drawing_width(geometry, node.wide, node.width))


class Job(msgspec.Struct, frozen=True):
    """A script, or a chapter whose labs run in order and share their variables."""

    file: str
    views: tuple[View, ...] = ()  # What the book shows. Labs have one, for their width.
    labs: tuple[LabCode, ...] = ()
    fonts: OwnFonts = NO_FONTS


class Drawing(msgspec.Struct):
    pdf: bytes
    svg: bytes
    width: float  # In pt.
    height: float
    faults: list[str] = []  # Labels that are too small, overlap or are cut off.


class LabOutput(msgspec.Struct):
    text: str
    drawings: list[Drawing]
    echo: str = ""  # Its last expression, as a notebook shows it.
    table: str = ""  # The same as JSON, if it is a DataFrame.
    files: list[str] = []  # The modules and data that it read or wrote.


class Unseen(msgspec.Struct):
    """A job started a process or used a native library, which may have read any data file."""

    with_code: bool  # A process may also run the book's Python files.
    files: dict[str, str]  # Path -> digest.


class Computed(msgspec.Struct):
    """What a script's `compute` returned, if that is plain data and all that it left behind."""

    packed: bytes
    reads: dict[str, str]  # These three are as in Outcome, when `compute` ended.
    writes: dict[str, str]
    code: dict[str, bytes]
    opened: list[str]  # The other reads were only looked for.


class Outcome(msgspec.Struct):
    values: dict[str, str] = {}  # Each as JSON, decoded only if the book quotes it.
    drawings: dict[View, Drawing] = {}  # For each of the job's views that the script can draw.
    drawable: list[str] = []  # The names of all its drawings.
    outputs: list[LabOutput] = []  # One for each of the job's labs.
    reads: dict[str, str] = {}  # Path -> digest, for each module and data file it depends on.
    diagnostics: list[Diagnostic] = []
    writes: dict[str, str] = {}  # Path -> digest, as the job left it.
    unseen: Unseen | None = None
    facts: dict[str, str] = {}  # As in base/facts.py. A worker only names them.
    alone: bool = False  # No other job ran meanwhile.
    code: dict[str, bytes] = {}  # Path -> source, for those of its reads that it only ran.
    computed: Computed | None = None  # The cache holds it apart, since few builds need it.
    seconds: float = 0  # How long it took, so that next time the longest can start first.

    @property
    def failed(self) -> bool:
        return any(item.severity == "error" for item in self.diagnostics)


def running(nodes: Iterable[Node]) -> list[Lab | Value]:
    """Return the labs and inline expressions that make up a chapter's job."""
    found = (node for node in nodes if isinstance(node, Lab | Value))
    return [node for node in found if (node.runs if isinstance(node, Lab) else node.code)]


class LabOutputs:
    """Hands each of those its output. A file that is included twice has two at one position."""

    def __init__(self, nodes: Iterable[Node], outcome: Outcome | None) -> None:
        self._waiting: dict[tuple[Position, str], deque[LabOutput]] = defaultdict(deque)
        for node, output in zip(running(nodes), outcome.outputs) if outcome else ():
            self._waiting[node.at, node.code].append(output)

    def take(self, node: Lab | Value) -> LabOutput | None:
        waiting = self._waiting[node.at, node.code]
        return waiting.popleft() if waiting else None


@dataclass
class Results:
    scripts: dict[str, str] = field(default_factory=dict)  # Stem -> file, used or not.
    jobs: dict[str, Job] = field(default_factory=dict)  # By file.
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    changed_sources: bool = False  # A job wrote a file, such as an image, that the text shows.
