"""Chooses how to fill each column by what that does to the next ones.

The look ahead is limited, so an edit cannot change a column long before it. Nearer ones give way
only for a real gain, since a column that changes is a sheet that readers print again.
"""

import heapq
import itertools
from collections.abc import Iterator
from operator import attrgetter

import msgspec
from msgspec.structs import replace

from jopan.outputs.print.sides.choices import Choice, Chooser, Progress

SIDES_AHEAD = 3
SIDES_FREE = 2  # Past these, a choice stands,
GIVING_WAY = 20  # unless another saves this many demerits.
BEAM = 12  # Ways of reaching each column that are followed further,
HOPELESS = 220  # unless they have this many more demerits than the best.


class _Way(msgspec.Struct, gc=False):
    demerits: float
    progress: Progress
    choices: tuple[Choice, ...]  # Those that are not yet settled.


def best_choices(chooser: Chooser, progress: Progress, first_column: int) -> Iterator[Choice]:
    """Yield a choice for each column, until all the text and floats have their place."""
    ways = [_Way(0, progress, ())]
    for column in itertools.count(first_column):
        ways = _further(chooser, ways, column)
        best = ways[0]
        if chooser.is_done(best.progress):  # The others can only gain demerits.
            yield from best.choices
            return
        if len(best.choices) > SIDES_AHEAD * chooser.columns:
            yield (settled := best.choices[0])
            ways = [replace(w, choices=w.choices[1:]) for w in ways if w.choices[:1] == (settled,)]
        if (standing := len(ways[0].choices) - SIDES_FREE * chooser.columns) >= 0:
            ways = _favouring_best(ways, slice(standing, standing + 1))


def _favouring_best(ways: list[_Way], column: slice) -> list[_Way]:
    """Charge the ways that fill a column otherwise than the best one does."""
    kept = ways[0].choices[column]
    return [
        way if way.choices[column] == kept else replace(way, demerits=way.demerits + GIVING_WAY)
        for way in ways
    ]


def _further(chooser: Chooser, ways: list[_Way], column: int) -> list[_Way]:
    """Return the best ways past one more column, the very best first."""
    reached: dict[Progress, _Way] = {}
    for way in ways:
        if chooser.is_done(way.progress):
            if way.progress not in reached or way.demerits < reached[way.progress].demerits:
                reached[way.progress] = way
            continue
        for demerits, choice, after in chooser.choices(way.progress, column):
            demerits += way.demerits
            if (rival := reached.get(after)) is None or demerits < rival.demerits:
                reached[after] = _Way(demerits, after, (*way.choices, choice))
    best = heapq.nsmallest(BEAM, reached.values(), key=attrgetter("demerits"))
    return [way for way in best if way.demerits < best[0].demerits + HOPELESS]
