"""How many lines the index needs for a term's pages, which only the chapters' layouts can tell."""

import math
from collections.abc import Iterable

from jopan.model.book import Book
from jopan.outputs.print.lines.inserts import FOLIOS_IN_SLOT
from jopan.outputs.print.sides.model import LaidOut

ListLines = dict[frozenset[str], int]  # Lines, by the anchors whose pages they list.


def in_print(book: Book, anchors: Iterable[str]) -> list[str]:
    """Return each anchor once, without those that only the site has."""
    targets = book.targets
    return [a for a in dict.fromkeys(anchors) if a not in targets or "pdf" in targets[a].outputs]


def lines_for(pages: int) -> int:
    return max(1, math.ceil(pages / FOLIOS_IN_SLOT))


class LongLists:
    """The terms with more uses than a line has room for. Uses on one page count once."""

    def __init__(self, book: Book) -> None:
        uses = (term.anchors for group in book.index for term in group.terms)
        self._lists = [frozenset(in_print(book, u)) for u in uses if len(u) > FOLIOS_IN_SLOT]
        self._sides: dict[str, tuple[str, int]] = {}

    def add_unit(self, slug: str, laid_out: LaidOut) -> None:
        for index, side in enumerate(laid_out.sides if self._lists else ()):
            for mark in side.marks:
                if mark.kind == "anchor":
                    self._sides.setdefault(mark.name, (slug, index))

    def are_counted(self) -> bool:
        """Say whether no unit that is still to come can change the lines."""
        return all(self._lines(u) == self._lines(filter(self._sides.get, u)) for u in self._lists)

    def lines(self) -> ListLines:
        return {uses: self._lines(uses) for uses in self._lists}

    def _lines(self, uses: Iterable[str]) -> int:
        """A use that is not laid out counts as a page of its own."""
        return lines_for(len({self._sides.get(anchor, anchor) for anchor in uses}))
