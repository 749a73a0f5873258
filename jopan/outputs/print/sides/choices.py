"""The ways to fill one column, and what a typographer would hold against each.

Floats keep their order. A page-wide one stands at the top or foot of a side. Any other stands at
its marker, or at the top or foot of a column. None rises past a number of its kind that stays in
the text, and one trails past such a number only as a last resort.
"""

import itertools
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from math import inf

import msgspec

from jopan.outputs.print.sides.galley import GAP, SHRINK, Float, Galley

LEAST_TEXT = 0.1  # Of a column. Less text than this is easily missed beside a float.
ENDINGS = 3  # How many of the last breaks that fit are tried.
NEAR_FLOATS = 4  # How many floats each way from the next one are weighed.
RISE = 1.5  # In sides of text: how far ahead a float may be due, and still be tried.
MOST_SQUEEZE = 12  # In pt, for all the gaps of a column.
EPSILON = 1e-6

# Demerits. A column that ends an inch short has about 140.
COLUMN = 2  # For each, so that a unit grows no longer than it must.
FULL_STRETCH = 4  # For gaps that are widened as far as they go.
UNSEEN, LINE = 23, 12  # In pt: a shortfall that is hardly seen, and the one that costs 1.
SHORT, SHORT_BY_PT = 85, 0.6  # For any greater one.
LITTLE_TEXT = 20
STRANDED_HEADING = 300
OVERTAKEN = 2000  # For each column that shows a higher number while a float waits.
INTERRUPTS = 25  # For a float between a display and the rest of its sentence.
UNFILLED_FOOT = 1e6  # For room kept for a page-wide float that then cannot have it.
# For each edge of a column, of a side and of an opening between a float and its mention.
NEXT_COLUMN, NEXT_SIDE, OVERLEAF = 1, 6, 190
EARLY = 2  # Added to those, where the float comes first.
# For each edge of a column between a float and its marker.
MOVED, UNNUMBERED_MOVED = 1, 55
IN_NEXT_PASSAGE, IN_NEXT_SECTION = 4, 60
BESIDE_OTHER_SECTION = 15  # For a page-wide float whose side starts or ends in another section.
BEFORE_ITS_SECTION = 300


class Progress(msgspec.Struct, frozen=True, gc=False):
    """How far a unit has come, between two columns."""

    place: int = 0
    placed: int = 0  # How many floats.
    top: float = 0  # What page-wide floats take from the top of this side.
    foot: int | None = None  # The one for which room is kept at its foot.


class Choice(msgspec.Struct, frozen=True, gc=False):
    before: Progress  # With the page-wide floats that open its side.
    end: int
    placed: int  # With the column's own floats.
    squeeze: float = 0  # By how much its gaps must narrow.
    free: bool = False  # The text cannot be planned, and runs on for as long as it fits.


class Chooser:
    def __init__(self, galley: Galley, columns: int, height: float, first_side: int) -> None:
        """`first_side` is how many sides the unit has before its columns."""
        self.galley, self.breaks, self.floats = galley, galley.breaks, galley.floats
        self.columns, self.height, self.first_side = columns, height, first_side
        self.last = len(self.breaks) - 1
        self._ends = list(itertools.accumulate((b.end for b in self.breaks), max))
        self._forced = [i for i, b in enumerate(self.breaks) if b.forced] + [self.last + 1]
        # For each count of placed floats: how far the text may go without overtaking the others.
        precedes = (item.precedes for item in reversed(self.floats))
        self._limits = list(itertools.accumulate(precedes, min, initial=inf))[::-1]
        self._apart: dict[tuple[int, int, int], float] = {}

    def is_done(self, progress: Progress) -> bool:
        return progress.place == self.last and progress.placed == len(self.floats)

    def below(self, progress: Progress) -> float:
        """Return the height that is kept at the foot of the side."""
        return 0 if progress.foot is None else self.floats[progress.foot].height + GAP

    def after(self, choice: Choice, column: int) -> Progress:
        top, foot = choice.before.top, choice.before.foot
        if (column + 1) % self.columns:
            return Progress(choice.end, choice.placed, top, foot)
        if foot == choice.placed and self.floats[choice.placed].follows < choice.end:
            return Progress(choice.end, choice.placed + 1)
        return Progress(choice.end, choice.placed)

    def choices(self, progress: Progress, column: int) -> Iterator[tuple[float, Choice, Progress]]:
        """Yield each choice between its demerits and its outcome. There is always one."""
        side, across = divmod(column, self.columns)
        edge = NEXT_COLUMN
        if across == self.columns - 1:  # A unit starts on a front side, which ends an opening.
            edge = NEXT_SIDE if (self.first_side + side) % 2 else OVERLEAF
        for opening, before in [(0.0, progress)] if across else self._side_openings(progress):
            for demerits, choice in self._fillings(before, across):
                after = self.after(choice, column)
                demerits += opening + COLUMN + self._apartness(after.place, after.placed, edge)
                if choice.end > self._limits[choice.placed]:
                    demerits += OVERTAKEN
                if (foot := before.foot) is not None:
                    left_out = edge != NEXT_COLUMN and after.placed <= foot
                    if left_out or foot - choice.placed >= self.columns - across:
                        demerits += UNFILLED_FOOT
                    elif edge != NEXT_COLUMN and choice.end > self.floats[foot].section.stop:
                        demerits += BESIDE_OTHER_SECTION
                yield demerits, choice, after

    def _is_due(self, item: Float, place: int) -> bool:
        ahead = self.breaks[min(item.mention, item.marker)].start - self.breaks[place].start
        return ahead < RISE * self.columns * self.height

    def _side_openings(self, progress: Progress) -> Iterator[tuple[float, Progress]]:
        """Yield each way to put page-wide floats at the top and the foot of a side."""
        place, placed, top, demerits = progress.place, progress.placed, 0.0, 0.0
        while True:
            yield demerits, Progress(place, placed, top)
            coming = enumerate(self.floats[placed : placed + self.columns + 1], placed)
            index, item = next(((i, item) for i, item in coming if item.wide), (0, None))
            if not item or not self._is_due(item, place) or top + item.height > self.height:
                return
            earlier = (other.height for other in self.floats[placed:index])
            if self.height - top - item.height - GAP >= max([LEAST_TEXT * self.height, *earlier]):
                yield demerits, Progress(place, placed, top, index)
            if (
                index > placed
                or item.follows >= place
                or (item.marker > place and not item.numbered)
            ):
                return
            if place <= item.section.start < item.marker:
                demerits += BESIDE_OTHER_SECTION
            placed, top = placed + 1, top + item.height + GAP

    def _fillings(self, before: Progress, across: int) -> Iterator[tuple[float, Choice]]:
        """Yield each way to share a column between its own floats and text."""
        place, placed = before.place, before.placed
        room = self.height - before.top - self.below(before)
        if across and room == self.height and self._may_end_side(place, placed):
            yield _shortness(room, 0), Choice(before, place, placed)
        while True:
            endings = self._endings(before, placed, room)
            yield from endings
            if not endings and room == self.height and place < self.last:
                # What comes next is taller than a column.
                yield 0, Choice(before, place + 1, placed, free=True)
            if placed == len(self.floats) or (item := self.floats[placed]).wide:
                return
            if item.height > room + EPSILON or not self._is_due(item, place):
                return
            placed, room = placed + 1, room - item.height - GAP

    def _may_end_side(self, place: int, placed: int) -> bool:
        """Return whether a column may stay empty, for a page-wide float to have the next side."""
        is_waiting = any(f.wide and f.marker <= place for f in self.floats[placed : placed + 1])
        return place == self.last or (is_waiting and self._limits[placed] < inf)

    def _endings(self, before: Progress, placed: int, room: float) -> list[tuple[float, Choice]]:
        start = before.place
        own = self.floats[before.placed : placed]
        latest = bisect_right(self._ends, self.breaks[start].start + room + MOST_SQUEEZE) - 1
        latest = min(latest, self._forced[bisect_right(self._forced, start)])

        def possible(ends: Iterable[int], most: int) -> list[tuple[float, Choice]]:
            found = []
            for end in ends:
                demerits, slack = self._judge(before, own, end, room)
                if demerits < inf:
                    found.append((demerits, Choice(before, end, placed, max(0, -slack))))
                    if len(found) == most:
                        break
            return found

        endings = possible(range(latest, start, -1), ENDINGS)
        # Text may also stop where the next float belongs, or leave the column to the floats.
        if placed < len(self.floats) and start < (marker := self.floats[placed].marker) < latest:
            endings += possible((marker,), 1)
        if room < self.height:
            endings += possible((start,), 1)
        if (limit := self._limits[placed]) < latest:  # Or short of a higher number than a float's.
            endings += possible(range(int(limit), start, -1), 1)
        return endings

    def _judge(
        self, before: Progress, own: list[Float], end: int, room: float
    ) -> tuple[float, float]:
        """Return the demerits of a column's own look, infinite if it cannot be, and its slack."""
        start, placed = before.place, before.placed + len(own)
        first, last = self.breaks[start], self.breaks[end]
        if last.penalty == inf and end != start:
            return inf, 0
        for item in own:
            if item.follows >= end or (item.marker >= max(end, start + 1) and not item.numbered):
                return inf, 0
        if end == start:
            ends_unit = self._ends_unit(before, end, placed)
            return (0 if ends_unit else _shortness(max(0, room), 0)), 0
        text, demerits = max(0, last.end - first.start), last.penalty
        if last.leans_on is not None and not before.placed <= last.leans_on < placed:
            demerits += STRANDED_HEADING
        if first.in_sentence and (before.top or any(not start < i.marker < end for i in own)):
            demerits += INTERRUPTS
        if last.in_sentence and (before.foot is not None or any(i.marker >= end for i in own)):
            demerits += INTERRUPTS
        slack = room - text
        if last.notes > first.notes:
            slack -= last.notes - first.notes + self.galley.note_rule
        if text and (own or before.top):
            slack -= first.lead
        if own:
            slack -= sum(item.air - GAP for item in own if start < item.marker < end)
        give = max(0, last.give - first.give - first.own_give)
        if -slack > min(MOST_SQUEEZE, SHRINK * give) + EPSILON:
            return inf, 0
        if text and room < LEAST_TEXT * self.height:
            demerits += LITTLE_TEXT
        if slack < -EPSILON:
            demerits += FULL_STRETCH * (slack / (SHRINK * give)) ** 2
        elif not (last.forced or self._ends_unit(before, end, placed)):
            demerits += _shortness(max(0, slack), give)
        return demerits, slack

    def _ends_unit(self, before: Progress, end: int, placed: int) -> bool:
        at_foot = 0 if before.foot is None else 1
        return end == self.last and placed + at_foot == len(self.floats)

    def _apartness(self, place: int, placed: int, edge: int) -> float:
        """Return the demerits of an edge here, for the floats that it parts from their text."""
        key = place, placed, edge
        if (demerits := self._apart.get(key)) is None:
            near = range(max(0, placed - NEAR_FLOATS), min(len(self.floats), placed + NEAR_FLOATS))
            demerits = sum([_parted(self.floats[i], i < placed, place, edge) for i in near])
            self._apart[key] = demerits
        return demerits


def _shortness(slack: float, give: float) -> float:
    if slack < give:
        return FULL_STRETCH * (slack / give) ** 2
    rest = slack - give
    if rest < UNSEEN:
        return FULL_STRETCH + (rest / LINE) ** 2
    return SHORT + SHORT_BY_PT * rest + (rest / UNSEEN) ** 2


def _parted(item: Float, is_placed: bool, place: int, edge: int) -> float:
    if item.wide and edge == NEXT_COLUMN:
        return 0
    demerits = 0
    if is_placed != (place > item.mention):
        demerits += edge + EARLY if is_placed else edge
    if is_placed != (place > item.marker):
        demerits += MOVED if item.numbered else UNNUMBERED_MOVED
    if is_placed:
        if place <= item.section.start < item.marker:
            demerits += BEFORE_ITS_SECTION
    elif place > item.section.stop:
        demerits += IN_NEXT_SECTION
    elif place > item.passage.stop:
        demerits += IN_NEXT_PASSAGE
    return demerits
