"""Writes each side's operators, with all that they draw marked as content or as an artifact."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import msgspec

from jopan.outputs.print.sides.model import Side
from jopan.outputs.print.tags.tree import Content

ARTIFACT = "/Artifact BMC"
RUNNING_HEAD = "/Artifact<</Type/Pagination/Subtype/Header>>BDC"
_SLOT = re.compile(rb"\n%slot (\d+)\n")
_PAINTING = frozenset(b"f f* S s B B* b b* Do sh ET EI".split())


class Marked(msgspec.Struct, gc=False):
    """Operators that draw text or a picture."""

    operators: str
    content: Content | None  # None for an artifact.


class OpenSlot(NamedTuple):
    """Where binding draws a page number, so that it is copied with the words before it."""

    matrix: str  # Leads back to the form's coordinates.
    content: Content  # Of its first number.


Operator = bytes | Marked | OpenSlot


def with_slots(operators: bytes, slots: dict[int, str]) -> bytes:
    """Put each slot's operators, by its first MCID, in the place of the comment that holds it."""
    return _SLOT.sub(lambda found: slots.pop(int(found[1]), "\n").encode(), operators)


def opening(mcid: int) -> str:
    """Return the operator that starts some content, or an artifact if it has no number."""
    return f"/Span<</MCID {mcid}>>BDC" if mcid >= 0 else ARTIFACT


class Numbering:
    """Numbers the content of one side."""

    def __init__(self, side: int) -> None:
        self.side, self._mcids = side, count()

    def take(self, content: Content | None) -> int:
        if content is None:
            return -1
        if content.side < 0:
            content.side, content.mcid = self.side, next(self._mcids)
        return content.mcid


def side_operators(
    side: Side, forms: list[list[Operator]], heads: set[int], numbering: Numbering
) -> bytes:
    """Return the side's forms as one deflated stream: some readers follow no tag into an object."""
    parts: list[bytes] = []
    for form, x, y in side.forms:
        parts.append(b"q 1 0 0 1 %.3f %.3f cm" % (x, y))
        if form in heads:
            parts += [RUNNING_HEAD.encode(), *unmarked(forms[form]), b"EMC"]
        else:
            parts += _marked(forms[form], numbering, x, y)
        parts.append(b"Q")
    return zlib.compress(b"\n".join([*parts, b""]))


def unmarked(operators: Iterable[Operator]) -> list[bytes]:
    drawn = (item for item in operators if not isinstance(item, OpenSlot))
    return [item.operators.encode() if isinstance(item, Marked) else item for item in drawn]


def _marked(operators: list[Operator], numbering: Numbering, x: float, y: float) -> Iterator[bytes]:
    """What WeasyPrint paints itself is decoration. Its marks must not cross a q or a Q."""
    plain: list[bytes] = []
    for item in operators:
        if isinstance(item, bytes) and item not in (b"q", b"Q"):
            plain.append(item)
            continue
        if plain:
            if any(operator.rpartition(b" ")[2] in _PAINTING for operator in plain):
                plain = [ARTIFACT.encode(), *plain, b"EMC"]
            yield from plain
            plain = []
        if isinstance(item, Marked):
            yield f"{opening(numbering.take(item.content))} {item.operators} EMC".encode()
        elif isinstance(item, OpenSlot):
            to_side = f"q {item.matrix} cm 1 0 0 1 {-x:.3f} {-y:.3f} cm 0 Tc".encode()
            yield b"%b\n%%slot %d\nQ" % (to_side, numbering.take(item.content))
        else:
            yield item
    yield from plain
