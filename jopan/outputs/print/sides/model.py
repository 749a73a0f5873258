"""A unit to lay out, and its laid-out sides.

A unit is a chapter, or a part of the front or back matter. Each starts on a front side, so its
layout does not depend on where it lands. Lengths are in pt from the text area's lower left corner.

A *side* is one face of a sheet, and its *folio* is the number printed on it. It is made of *forms*:
the columns, floats and running heads, each of which WeasyPrint lays out as a page of its own.
"""

from typing import Literal

import msgspec

from jopan.base.diagnostics import Diagnostic
from jopan.model.geometry import Geometry
from jopan.outputs.print.lines.inserts import Insert, Slot

Rect = tuple[float, float, float, float]  # Left, bottom, right, top.


class Unit(msgspec.Struct):
    html: str
    styles: dict[str, str]
    inserts: list[Insert]
    geometry: Geometry
    language: str
    whole_words: bool


class ReceivedUnit(Unit):
    """A worker decodes only the inserts that it has not seen."""

    inserts: list[msgspec.Raw]  # type: ignore[assignment]


class Mark(msgspec.Struct, array_like=True):
    """A rectangle on a side that binding acts on."""

    kind: Literal["anchor", "link", "url", "picture"]
    name: str  # The anchor, the link's target or address, or the picture's key.
    rect: Rect
    tag: int = -1  # A picture's MCID, or a link's index in `Structure.links`. An artifact has none.
    text: str = ""  # A link's tooltip, or else what it says on this side.


class Blank(msgspec.Struct, array_like=True):
    """A slot as it was set, with the type that will fill it."""

    slot: Slot
    rect: Rect  # Its bottom is the baseline.
    faces: tuple[str, ...]
    size: float
    color: str
    # For each number that it may show, unless it is an artifact: as a Mark's `tag`, and its MCID.
    links: list[int] = []
    mcids: list[int] = []


class SideDiagnostic(msgspec.Struct, array_like=True, frozen=True):
    """Becomes a Diagnostic once its side has a folio."""

    source: str  # "file:line", or "" if the text has no source.
    message: str
    hint: str = ""
    serious: bool = False  # Every build reports it, not only `jopan check`.


class Side(msgspec.Struct, array_like=True):
    forms: list[tuple[int, float, float]] = []  # The index of each, and where it goes.
    marks: list[Mark] = []
    blanks: list[Blank] = []
    diagnostics: list[SideDiagnostic] = []
    sources: list[str] = []  # The source of each block on it.
    digest: str = ""  # Of its operators, and of where its pictures go.
    operators: bytes = b""  # Of its forms, tagged and deflated.


class Objects(msgspec.Struct, array_like=True):
    """PDF objects, one on each line, with %d for every object number."""

    text: bytes
    references: bytes  # An array of the place of the object that each %d stands for.
    count: int


class Structure(msgspec.Struct):
    """A unit's tags. Places count the Document tag, the unit's pages, `objects` and `links`."""

    objects: Objects  # For each side the tags of its MCIDs; then the unit's own tag, and the rest.
    links: Objects  # Each ends inside its list of kids, to which binding adds the annotations.
    notes: list[int]  # Their places.
    digest: str  # Of `objects`.


class LaidOut(msgspec.Struct):
    pdf: bytes  # Its first page has the resources of all sides. Binding supplies the fonts.
    sides: list[Side]
    glyphs: dict[str, dict[int, str]]
    diagnostics: list[Diagnostic]
    structure: Structure
