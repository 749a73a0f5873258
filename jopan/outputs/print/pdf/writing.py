"""Writes a PDF file from objects that are already text, without parsing them."""

import struct
import zlib
from array import array
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from jopan.base.files import digest
from jopan.outputs.print.pdf.parcels import Parcel
from jopan.outputs.print.pdf.saving import QUICK
from jopan.outputs.print.sides.model import Objects

OBJECTS_PER_STREAM = 500  # A reader inflates a whole stream for any object in it.
_HEADER = b"%PDF-1.7\n%\xbf\xf7\xa2\xfe\n"
# An entry of the cross-reference stream has a kind, a place, and then an index.
_PLACE = struct.Struct(">BI")
_INDICES = [index.to_bytes(2) for index in range(OBJECTS_PER_STREAM)]
_ENTRY_SIZE = _PLACE.size + 2
_FREE, _IN_FILE, _IN_STREAM = range(3)


class Packed(NamedTuple):
    """An object stream, without its own number."""

    first: int  # The number of its first object. The others follow.
    size: int
    body: bytes


def pack(first: int, objects: list[bytes]) -> list[Packed]:
    streams = []
    for start in range(0, len(objects), OBJECTS_PER_STREAM):
        some = objects[start : start + OBJECTS_PER_STREAM]
        offsets = accumulate((len(item) + 1 for item in some[:-1]), initial=0)
        index = b"".join([b"%d %d " % pair for pair in enumerate(offsets, first + start)])
        data = zlib.compress(index + b"\n".join(some), QUICK)
        body = flate_stream(data, b"/Type/ObjStm/N %d/First %d" % (len(some), len(index)))
        streams.append(Packed(first + start, len(some), body))
    return streams


def filled(objects: Objects, numbers: list[int]) -> list[bytes]:
    """Return each object's text. `numbers` has the object number of each place."""
    references = array("I", objects.references)
    return (objects.text % tuple(map(numbers.__getitem__, references))).splitlines()


def stream(data: bytes, entries: bytes = b"") -> bytes:
    return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (entries, len(data), data)


def flate_stream(deflated: bytes, entries: bytes = b"") -> bytes:
    return stream(deflated, entries + b"/Filter/FlateDecode")


def references(numbers: Iterable[int]) -> bytes:
    return b"[%b]" % b" ".join([b"%d 0 R" % number for number in numbers])


def inside(dictionary: bytes) -> bytes:
    """Return a dictionary's entries, without its brackets."""
    return dictionary[2:-2]


class Writer:
    def __init__(self, free: int, names: dict[str, int]) -> None:
        """The numbers below `free` are the caller's, who has given `names` to some."""
        self._names = dict(names)
        self._parts, self._length = [_HEADER], len(_HEADER)
        self._entries = bytearray(free * _ENTRY_SIZE)  # A number that is never put stays free.
        self._enter(0, _PLACE.pack(_FREE, 0) + b"\xff\xff")

    def reserve(self, count: int = 1) -> int:
        """Return the first of some new numbers."""
        first = len(self._entries) // _ENTRY_SIZE
        self._entries += bytes(count * _ENTRY_SIZE)
        return first

    def number(self, name: str) -> int:
        """Return the number of an object that others may refer to before it is put."""
        if name not in self._names:
            self._names[name] = self.reserve()
        return self._names[name]

    def put(self, number: int, text: bytes) -> None:
        self.put_all(number, [text])

    def put_all(self, first: int, texts: list[bytes]) -> None:
        """Put objects whose numbers follow one another."""
        parts = [b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(texts, first)]
        *starts, self._length = accumulate(map(len, parts), initial=self._length)
        self._enter(first, b"".join([_PLACE.pack(_IN_FILE, at) + _INDICES[0] for at in starts]))
        self._parts += parts

    def add(self, text: bytes) -> int:
        return self.add_all([text])[0]

    def add_all(self, texts: list[bytes]) -> range:
        self.put_all(first := self.reserve(len(texts)), texts)
        return range(first, first + len(texts))

    def add_packed(self, streams: list[Packed]) -> None:
        for first, size, body in streams:
            place = _PLACE.pack(_IN_STREAM, self.add(body))
            self._enter(first, place + place.join(_INDICES[:size]))

    def unpack(self, parcel: Parcel) -> list[bytes]:
        """Put all that a parcel's roots refer to, and return the roots."""
        wanted = list(map(self.number, parcel.wants))
        first = self.reserve(count := parcel.objects.count - parcel.roots)
        texts = filled(parcel.objects, [*wanted, *range(first, first + count)])
        others = texts[parcel.roots :]
        for index, data in parcel.streams.items():
            others[index] = stream(data, inside(others[index]))
        self.put_all(first, others)
        return texts[: parcel.roots]

    def finish(self, catalog: bytes, info: bytes) -> bytes:
        trailer = b"/Root %d 0 R/Info %d 0 R" % (self.add(catalog), self.add(info))
        body, number = b"".join(self._parts), self.reserve()
        name = digest(body).encode()
        self._enter(number, _PLACE.pack(_IN_FILE, len(body)))
        entries = b"/Type/XRef/W[1 4 2]/Size %d%b/ID[<%b><%b>]" % (number + 1, trailer, name, name)
        index = flate_stream(zlib.compress(self._entries, 1), entries)
        return body + b"%d 0 obj\n%b\nendobj\nstartxref\n%d\n%%%%EOF\n" % (number, index, len(body))

    def _enter(self, number: int, entries: bytes) -> None:
        start = number * _ENTRY_SIZE
        self._entries[start : start + len(entries)] = entries
