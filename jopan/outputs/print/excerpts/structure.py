"""Cuts a book's structure down to that of some pages, so that nothing of the others is left."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name

from jopan.outputs.print.tags.grammar import HEADINGS, HeadingLevels
from jopan.outputs.print.tags.objects import PARTS_KEY

_Id = tuple[int, int]


class BookTags:
    """Cutting changes the book's own objects, so each unit can be cut from only once."""

    def __init__(self, pdf: pikepdf.Pdf, pages: list[Any]) -> None:
        self._root, self._pages = pdf.Root.StructTreeRoot, pages
        self._parents: Any = pikepdf.NumberTree(self._root.ParentTree)
        names = list(self._root.IDTree.Names)
        self._notes = list(zip(names[::2], names[1::2]))

    def of_pages(self, folios: list[int], dropped_links: list[Any]) -> pikepdf.Object:
        """Return the tree's root for some pages, which have lost `dropped_links`."""
        root, parents, kept = self._root, self._parents, [self._pages[n - 1] for n in folios]
        for annotation in dropped_links:
            _unlink(parents[int(annotation.StructParent)], annotation.objgen)

        # Only a unit that is kept in part is read: a chapter's PDF takes its tags as they are.
        units = {unit.objgen: unit for unit in self._units_on(folios)}
        pruner = _Pruner({page.objgen for page in kept})
        for divided in self._units_beside(set(folios)) & units.keys():
            pruner.prune(units[divided])
            pruner.renumber_headings(units[divided], HeadingLevels())
        root.K[0].K = Array(units.values())

        keys = [int(page.StructParents) for page in kept if "/StructParents" in page]
        keys += [int(link.StructParent) for page in kept for link in page.get("/Annots", ())]
        root.ParentTree = Dictionary(Nums=[x for key in sorted(keys) for x in (key, parents[key])])
        notes = [
            (name, note)
            for name, note in self._notes
            if _unit_of(note).objgen in units and note.objgen not in pruner.emptied
        ]
        root.IDTree.Names = Array([item for pair in notes for item in pair])
        return root  # type: ignore[no-any-return]

    def _units_on(self, folios: Iterable[int]) -> Iterator[Any]:
        """Yield the unit of each of these pages that has tags."""
        pages = (self._pages[folio - 1] for folio in folios)
        owners = (self._parents[int(p.StructParents)] for p in pages if "/StructParents" in p)
        return (_unit_of(tags[0]) for tags in owners if len(tags))

    def _units_beside(self, folios: set[int]) -> set[_Id]:
        """Return the units at the ends of each stretch of the other pages."""
        found = set()
        for is_kept, run in groupby(range(1, len(self._pages) + 1), folios.__contains__):
            stretch = [] if is_kept else list(run)
            for order in (stretch, stretch[::-1]):
                found |= {unit.objgen for unit in islice(self._units_on(order), 1)}
        return found


def _unit_of(tag: Any) -> Any:
    while Name.Document != tag.P.S:
        tag = tag.P
    return tag


def _is_tag(kid: Any) -> bool:
    return isinstance(kid, Dictionary) and "/S" in kid


def _annotation(kid: Any) -> _Id | None:
    return kid.Obj.objgen if isinstance(kid, Dictionary) and "/Obj" in kid else None


def _unlink(link: Any, annotation: _Id) -> None:
    link.K = Array([kid for kid in link.K if _annotation(kid) != annotation])
    if not any(map(_annotation, link.K)):
        link.S = Name.Span


class _Pruner:
    def __init__(self, pages: set[_Id]) -> None:
        self.pages = pages
        self.emptied: set[_Id] = set()

    def prune(self, tag: Any) -> bool:
        """Drop what a tag holds of other pages, and say whether any content is left."""
        kids = list(tag.K)
        stays = [self.prune(kid) if _is_tag(kid) else self._is_here(tag, kid) for kid in kids]
        if not any(stays):
            self.emptied.add(tag.objgen)
        if "/Pg" in tag and tag.Pg.objgen not in self.pages:
            del tag.Pg
        if tag.S == Name.TR:  # It keeps its cells, so that the table stays a grid.
            return any(stays)
        if tag.S in (Name.THead, Name.TBody, Name.TFoot):
            stays = list(_with_joined_rows(kids, stays))
        tag.K = Array([kid for kid, stay in zip(kids, stays) if stay])
        if PARTS_KEY in tag:
            parts = (str(part) for part, stay in zip(tag[PARTS_KEY], stays) if stay)
            tag.Alt = "".join(parts).strip() or "?"
            del tag[PARTS_KEY]
        if Name.Table == tag.S and not any(Name.TBody == group.S for group in tag.K):
            for group in tag.K:
                if Name.Caption != group.S:
                    group.S = Name.TBody
        return any(stays)

    def _is_here(self, tag: Any, kid: Any) -> bool:
        return (kid.Pg if isinstance(kid, Dictionary) else tag.Pg).objgen in self.pages

    def renumber_headings(self, tag: Any, levels: HeadingLevels) -> None:
        if (role := str(tag.S)[1:]) in HEADINGS:
            tag.S = Name(f"/{levels.next(role)}")
        for kid in filter(_is_tag, tag.K):
            self.renumber_headings(kid, levels)


def _with_joined_rows(rows: list[Any], stays: list[bool]) -> Iterator[bool]:
    """Rows that a cell joins stay or go together."""
    start = end = 0
    for index, row in enumerate(rows):
        spans = (int(cell.get("/A", {}).get("/RowSpan", 1)) for cell in row.K)
        end = max(end, index + max(spans, default=1))
        if end == index + 1:
            yield from [any(stays[start:end])] * (end - start)
            start = end
