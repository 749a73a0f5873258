"""Follows the plan for a unit's columns, and places its floats. Each is laid out as its own form.

The plan is made from the galley's measurements. Where a column then ends elsewhere than planned,
as in a table row that is divided, the rest is planned again.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from jopan.outputs.print.sides.choices import LEAST_TEXT, Choice, Chooser, Progress
from jopan.outputs.print.sides.galley import GAP, ColumnBreak, Float, Galley, Path
from jopan.outputs.print.sides.lookahead import best_choices


class Placement(NamedTuple):
    form: int
    column: int  # Counted through the whole unit.
    top: float  # Below the top of the text area.


class Frame(NamedTuple):
    """What a column's text is given."""

    above: float  # What floats take from the column.
    below: float
    inline: list[Float]  # Those that stand at their markers.
    end: ColumnBreak | None  # None lets the text run on for as long as it fits.
    squeeze: float  # By how much it may run over, since its gaps will narrow.


class Planner:
    def __init__(self, galley: Galley, columns: int, height: float, first_side: int) -> None:
        self.chooser = Chooser(galley, columns, height, first_side)
        self.floats, self.breaks = galley.floats, galley.breaks
        self.columns, self.height = columns, height
        self.column = 0
        self.placements: list[Placement] = []
        self._progress = Progress()
        self._plan: Iterator[Choice] | None = None
        self._choice = Choice(self._progress, 0, 0)
        self._at_foot: list[Float] = []  # Of the open column.
        self._reached: Path | None = self.breaks[0].path
        self._stalled = False  # The last column took none of the text that was planned for it.
        self._used = 0.0  # How far down this side's columns reach.

    def open_column(self, unplanned: bool = False) -> Frame:
        """Move to the next column that has text, or else the notes that an earlier one left."""
        while True:
            progress = self._progress
            if unplanned or self._stalled or progress.place == self.chooser.last:
                self._plan = None
                frame = self._open(Choice(progress, progress.place, progress.placed, free=True))
                if self.height - frame.above - frame.below >= LEAST_TEXT * self.height:
                    return frame
            else:
                frame = self._open(self._next_choice())
                if self._choice.end > progress.place:
                    return frame
            self._close(self._choice)

    def close_column(self, reached: Path | None, tops: list[float], text_ends: float) -> None:
        """Take note of where the text stopped, and of the tops of the inline floats that it has."""
        choice, self._stalled, self._reached = self._choice, reached == self._reached, reached
        end = self.chooser.last
        if reached is not None:
            end = max(0, bisect_right(self.breaks, reached, key=lambda b: b.path) - 1)
        inline = self._inline(choice)
        for index, top in zip(inline, tops):
            self._place(self.floats[index], top)
        placed = choice.placed
        if len(tops) < len(inline):  # Those after a float that was left out must wait too.
            placed, self._at_foot = inline[len(tops)], []
        if (end, placed) != (choice.end, choice.placed):
            self._plan = None
        self._used = max(self._used, text_ends + GAP)
        self._close(replace(choice, end=end, placed=placed))

    def flush(self) -> None:
        """Place the floats that still wait when the text ends."""
        while not self.chooser.is_done(self._progress):
            self._open(self._next_choice())
            self._close(self._choice)

    def _next_choice(self) -> Choice:
        self._plan = self._plan or best_choices(self.chooser, self._progress, self.column)
        return next(self._plan)

    def _inline(self, choice: Choice) -> list[int]:
        own = range(choice.before.placed, choice.placed)
        return [i for i in own if choice.before.place < self.floats[i].marker < choice.end]

    def _open(self, choice: Choice) -> Frame:
        self._choice, before = choice, choice.before
        if self.column % self.columns == 0:
            self._used = 0
            self._stack(self.floats[self._progress.placed : before.placed], 0)
        inline = [self.floats[index] for index in self._inline(choice)]
        own = self.floats[before.placed : choice.placed]
        at_top = [item for item in own if item.marker <= before.place]
        early = own[len(at_top) + len(inline) :]
        # A float that comes before its marker must not pass a lower number, or its own heading.
        if choice.end == before.place or (
            not inline and all(max(f.passage.start, f.follows) < before.place for f in early)
        ):
            at_top, early = at_top + early, []
        self._at_foot = early
        above = self._stack(at_top, before.top)
        below = self.chooser.below(before) + sum(item.height + GAP for item in early)
        end = None if choice.free else self.breaks[choice.end]
        return Frame(above, below, inline, end, choice.squeeze)

    def _close(self, choice: Choice) -> None:
        bottom = self.height - self.chooser.below(choice.before)
        if self._at_foot:
            self._stack(self._at_foot, bottom + GAP - sum(i.height + GAP for i in self._at_foot))
        self._progress = self.chooser.after(choice, self.column)
        if self._progress.placed > choice.placed:  # The float at the foot of the side.
            ended = choice.end == self.chooser.last
            top = min(bottom + GAP, self._used) if ended else bottom + GAP
            self._place(self.floats[choice.placed], top)
        self.column += 1

    def _stack(self, items: list[Float], top: float) -> float:
        for item in items:
            self._place(item, top)
            top += item.height + GAP
        self._used = max(self._used, top)
        return top

    def _place(self, item: Float, top: float) -> None:
        column = self.column
        if item.wide:  # It starts in the first column of its side.
            column -= column % self.columns
        self.placements.append(Placement(item.form, column, top))
