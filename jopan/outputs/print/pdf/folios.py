"""Draws the page numbers that fill a slot."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from jopan.outputs.print.lines.shaping import shaper, tokens_of
from jopan.outputs.print.sides.model import Blank, Rect
from jopan.outputs.print.tags.marking import ARTIFACT, opening

LEADER_STEP = 3.5  # pt
LEADER_GAP, LEADER_RISE = 0.4, 0.3  # In em: at each end of the dots, and above the baseline.
LINK_ABOVE, LINK_BELOW = 0.9, 0.2  # In em: how far a folio's link reaches from the baseline.
TEXTS_KEPT = 10_000  # An index has the same few folios many times.

Faces = tuple[str, ...]
Glyph = tuple[str, int, str]  # Its face, its id and its text.
Number = tuple[str, Faces]
_Text = tuple[str, Faces, bool]  # Part of what a slot shows, and whether it is a number.


class LinkArea(NamedTuple):
    rect: Rect
    tag: int  # Its index in `Structure.links`. An artifact has none.
    text: str


class DrawnSlot(NamedTuple):
    tagged: str
    plain: str  # The same without tags, for the fingerprint.
    areas: list[LinkArea]  # One for each number.


def draw_slot(blank: Blank, numbers: list[Number], used: set[Glyph]) -> DrawnSlot:
    """Return a slot's operators, and add their glyphs to `used`."""
    groups, size = _groups(blank, numbers), blank.size
    left, baseline, right, _ = blank.rect
    whole, width, glyphs = _typeset(tuple(text for group in groups for text in group), size)
    used |= glyphs
    x = left if blank.slot.align == "left" else right - width
    start, leader = f"q {blank.color} rg BT {x:.2f} {baseline:.2f} Td", ""
    if blank.slot.align == "leader" and numbers:
        gap = LEADER_GAP * size
        leader = _leader(left + gap, x - gap, baseline + LEADER_RISE * size)

    parts, areas = [start], []
    bottom, top = baseline - LINK_BELOW * size, baseline + LINK_ABOVE * size
    tags = list(zip(blank.links, blank.mcids)) or [(-1, -1)] * len(groups)
    for group, (tag, mcid) in zip(groups, tags, strict=True):
        shown, _, glyphs = _typeset(tuple(group), size)
        used |= glyphs
        parts.append(f"{opening(mcid)} {shown} EMC")
        for text, faces, is_number in group:
            begin, x = x, x + _width(faces, text) * size
            if is_number:
                areas.append(LinkArea((begin, bottom, x, top), tag, text))
    parts.append(f"ET {ARTIFACT}{leader} EMC Q" if leader else "ET Q")
    return DrawnSlot(f" {' '.join(parts)} ", f"{start} {whole} ET{leader} Q", areas)


def _groups(blank: Blank, numbers: list[Number]) -> list[list[_Text]]:
    """Return a group for each number that the slot has room for, with the words beside it."""
    before, _, after = blank.slot.pattern.partition("{}")
    groups: list[list[_Text]] = [[] for _ in range(blank.slot.count)]
    groups[0].append((before, blank.faces, False))
    for index, (number, faces) in enumerate(numbers):
        if index:
            groups[index - 1].append((", ", blank.faces, False))
        groups[index].append((number, faces, True))
    groups[max(0, len(numbers) - 1)].append((after, blank.faces, False))
    return groups


@lru_cache(TEXTS_KEPT)
def _typeset(texts: tuple[_Text, ...], size: float) -> tuple[str, float, frozenset[Glyph]]:
    """Return the operators that show some texts, their width and their glyphs."""
    parts, ems, glyphs = [], 0.0, set[Glyph]()
    for faces, same in groupby(texts, lambda text: text[1]):
        if text := "".join([each[0] for each in same]):
            font = shaper(faces, True)
            parts.append(font.show(text, size, 0))
            ems += _width(faces, text)
            glyphs.update(glyph for token in tokens_of(text) for glyph in font[token].glyphs)
    return " ".join(parts), ems * size, frozenset(glyphs)


@lru_cache(TEXTS_KEPT)
def _width(faces: Faces, text: str) -> float:
    return shaper(faces, True).width(text)


def _leader(start: float, end: float, y: float) -> str:
    """Return dots on a grid that all lines share. They are a dashed rule, which search ignores."""
    start = (start // LEADER_STEP + 1) * LEADER_STEP
    if start + LEADER_STEP >= end:
        return ""
    return f" 0.5 G 1 J 0.7 w [0 {LEADER_STEP}] 0 d {start} {y:.2f} m {end:.2f} {y:.2f} l S"
