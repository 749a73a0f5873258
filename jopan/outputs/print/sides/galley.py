"""A unit's running text as one endless column: where it may be divided, and what floats beside it.

Lengths are in pt. A place in the text is an index into `Galley.breaks`. Whatever follows the break
`i` has been set once a column ends at a later one.
"""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import msgspec

GAP = 13  # Between the text and a float above or below it.
SHRINK = 0.35  # How much a gap may narrow, as a share of how much it may widen.

Path = tuple[int, ...]  # The index of a block in <body>, of its child, and so on down to a line.


class ColumnBreak(msgspec.Struct, gc=False):
    path: Path  # Of what follows it. Paths sort in reading order.
    end: float  # Where a column that ends here ends, with the rule or padding that closes a box.
    start: float  # Where one that starts here starts, with a table's repeated header.
    penalty: float  # Infinite where no column may end.
    notes: float  # The height of all the footnotes called before it.
    give: float  # How much all the gaps before it may widen,
    own_give: float = 0  # and the gap at it, which vanishes if a column ends there.
    lead: float = 0  # The space that what follows keeps under a float.
    forced: bool = False
    leans_on: int | None = None  # A float that is all the text of a heading just before it.
    in_sentence: bool = False  # Between a display and the words that go on after it.


@dataclass
class Float:
    form: int  # Its index among the unit's forms.
    height: float
    wide: bool
    anchors: tuple[str, ...] = ()
    numbered: bool = True  # Text points to any other by position, as in "the figure below".
    counter: str = ""  # What its number counts, such as "figure".
    air: float = GAP  # What it adds to its height when it stands at its marker.
    # Places.
    marker: int = 0
    mention: int = 0  # The first near it, or else its marker.
    # Those of the nearest blocks with its counter that stay in the text, as in a box.
    follows: int = -1
    precedes: float = inf
    section: range = range(0)  # From the break before its section's heading, to that of the next.
    passage: range = range(0)  # The same, for headings of any level.


class Galley(NamedTuple):
    breaks: list[ColumnBreak]  # The first is the start of the text, and the last is its end.
    floats: list[Float]
    note_rule: float = 0  # What a column's footnotes take beyond their own height.
