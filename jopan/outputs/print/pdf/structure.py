"""Numbers the units' pages and tags, and joins their structures into the book's.

A book has tens of thousands of tags. They are numbered, packed and cached a unit at a time.
"""

from collections import defaultdict

from jopan.base.cache import Cache
from jopan.base.files import digest, engine_digest
from jopan.outputs.print.pdf.writing import Packed, filled, pack, references
from jopan.outputs.print.sides.pagination import BoundUnit
from jopan.outputs.print.tags.objects import NOTE_ID

# A unit's numbers start at a multiple of this, so most edits before it leave them as they are.
NUMBER_STEP = 256
TREE_ROOT, _DOCUMENT, _PARENT_TREE, _ID_TREE = range(1, 5)


class BookStructure:
    def __init__(self, cache: Cache, units: list[BoundUnit], pages: int) -> None:
        self.cache, self.units = cache, units
        self.free = _ID_TREE + 1  # The first object number after its own.
        self.pages: dict[int, int] = {}  # The object number of each folio that is not a filler.
        self._next_key = pages
        # By a unit's first folio and the index of a link in it: for each of its annotations, the
        # key in the parent tree, where the pages come first, and the link's kid that names it.
        self._annotations: dict[tuple[int, int], list[tuple[int, bytes]]] = defaultdict(list)
        self._numbers: list[range] = []  # For each unit: of its pages, its tags and its links.
        for _, laid_out, first, _ in units:
            start, sides = -(-self.free // NUMBER_STEP) * NUMBER_STEP, len(laid_out.sides)
            structure = laid_out.structure
            self.free = start + sides + structure.objects.count + structure.links.count
            self._numbers.append(range(start, self.free))
            self.pages.update(enumerate(range(start, start + sides), first))

    def annotate(self, unit: BoundUnit, folio: int, links: list[int], first: int) -> range:
        """Give a unit's links the annotations from the number `first` on. Return their keys."""
        keys, page = range(self._next_key, self._next_key + len(links)), self.pages[folio]
        for number, (key, link) in enumerate(zip(keys, links), first):
            kid = b"<</Type/OBJR/Pg %d 0 R/Obj %d 0 R>>" % (page, number)
            self._annotations[unit.first, link].append((key, kid))
        self._next_key = keys.stop
        return keys

    def streams(self) -> list[Packed]:
        streams: list[Packed] = []
        parents: dict[int, int] = {}
        tops, notes = [], []
        for unit, own in zip(self.units, self._numbers):
            structure, sides = unit.laid_out.structure, len(unit.laid_out.sides)
            first, numbers = own.start + sides, [_DOCUMENT, *own]
            first_link = first + structure.objects.count
            streams += self._packed(unit, numbers, first)
            links = filled(structure.links, numbers)
            for index, link in enumerate(links):
                held = self._annotations.get((unit.first, index), ())
                for parent_key, kid in held:
                    link += kid
                    parents[parent_key] = first_link + index
                links[index] = link + (b"]/S/Link>>" if held else b"]/S/Span>>")
            streams += pack(first_link, links)
            parents.update(enumerate(range(first, first + sides), unit.first - 1))
            tops.append(first + sides)
            notes += [numbers[note] for note in structure.notes]
        shared = [
            b"<</Type/StructTreeRoot/K[%d 0 R]/ParentTree %d 0 R/IDTree %d 0 R"
            b"/ParentTreeNextKey %d>>" % (_DOCUMENT, _PARENT_TREE, _ID_TREE, self._next_key),
            b"<</S/Document/P %d 0 R/K%b>>" % (TREE_ROOT, references(tops)),
            b"<</Nums[%b]>>" % b" ".join([b"%d %d 0 R" % pair for pair in sorted(parents.items())]),
            b"<</Names[%b]>>" % "".join(f"{NOTE_ID % n}{n} 0 R" for n in notes).encode(),
        ]
        return pack(TREE_ROOT, shared) + streams

    def _packed(self, unit: BoundUnit, numbers: list[int], first: int) -> list[Packed]:
        structure, engine = unit.laid_out.structure, engine_digest("outputs/print/pdf/*.py")
        key = digest("structure", engine, structure.digest, repr((numbers[1], first)))
        return self.cache.recall(
            key, list[Packed], lambda: pack(first, filled(structure.objects, numbers))
        )
