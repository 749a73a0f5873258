"""Breaks a paragraph into lines by the rules of Korean typesetting.

Justified text is broken as a whole, in the manner of Knuth and Plass. A Hangul word may be
divided, but only where that spares visibly wide gaps; ragged text keeps its words whole.
"""

import math
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# How far a space, and the gap after any character, may give at a ratio of 1. In em.
SPACE_STRETCH, SPACE_SHRINK = 0.17, 0.06
LETTER_STRETCH, LETTER_SHRINK = 0.011, 0.004
MOST_STRETCH = 5  # Past this ratio a line is left short instead.
BEAM = 4  # Ways of reaching each line that are followed further.
GAPPY = 2  # A looser line is tried only if there is no other.
MOST_OVERFULL = 1.05  # Of a line's width: more than any line can shrink.
EPSILON = 1e-6

# Penalties for a break. A space has none.
BETWEEN_IDEOGRAPHS = 10
BEFORE_BRACKET = 30
AFTER_JOINT = 50
AT_HYPHEN = 80
INSIDE_WORD = 45
LAST_SYLLABLE_ALONE = 40  # Added to that.
FIRST_SYLLABLE_ALONE = 15  # Likewise.
WORD_REACH = 8  # How many syllables each way are searched for the ends of a word.
LONG_WORD_REACH = 30  # How many characters each way are searched for a URL or the like.

# Demerits, as in TeX.
LINE_PENALTY = 10
WORST_RATIO = 20  # Any looser line counts the same.
RUNT_WIDTH = 2.6  # In em. A shorter last line, such as "다.", looks like a leftover.
RUNT = 9000
RUNT_INSIDE_WORD = 12 * RUNT
HYPHENS_IN_A_ROW = 40_000

CLOSING = frozenset(".,:;!?)]}%…·’”」』〉》】〕）、。，．：；！？°′″~–—/")
OPENING = frozenset("([{‘“「『〈《【〔（")
JOINTS = frozenset("-–—/·~&=?_")  # A line may end with one of these inside a word.
NEVER_SPLIT = frozenset("\u00a0\u2060\u200d\ufe0f")
OBJECT = "\ufffc"
_ITEM = re.compile(r"(?:^| )\([a-z]\) $")  # "(b) " goes with what it names.
_LONG_WORD = re.compile(r"[!-~]{28}")


class Line(NamedTuple):
    start: int
    end: int  # Before any space or newline that the break swallows.
    next: int
    ratio: float = 0  # Of the stretch, or if negative of the shrink, that justifies it.


@dataclass
class MeasuredText:
    """A paragraph's characters. `edges[i]` is the natural width of the first i."""

    chars: str
    edges: Sequence[float]
    em: float
    # Where a line may end inside a formula or at a hyphen: the penalty, and the trailing space that
    # it drops. A hyphen drops less than none.
    joints: dict[int, tuple[int, float]] = field(default_factory=dict)
    collapses: bool = True  # Whether spaces at the ends of a line vanish.
    whole_words: bool = False  # Whether even justified lines leave Hangul words whole.

    def is_hyphen(self, at: int) -> bool:
        return at in self.joints and self.joints[at][1] < 0 and self.chars[at].isalpha()

    def is_blank(self, line: Line) -> bool:
        """Say whether this is an empty line of preformatted text."""
        return not self.collapses and not self.chars[line.start : line.end].strip()

    def width(self, start: int, end: int) -> float:
        dropped = self.joints[end][1] if end in self.joints else 0
        return self.edges[end] - self.edges[start] - dropped

    def give(self, ratio: float) -> tuple[float, float]:
        """Return what a ratio adds to each space, and between any two characters."""
        space, letter = (
            (SPACE_STRETCH, LETTER_STRETCH) if ratio > 0 else (SPACE_SHRINK, LETTER_SHRINK)
        )
        return ratio * space * self.em, ratio * letter * self.em

    def trimmed(self, start: int, end: int) -> int:
        while end > start and self.chars[end - 1] == " ":
            end -= 1
        return end

    def penalty(self, at: int, whole_words: bool) -> int | None:
        """Return the cost of starting a line at this character, or None if it may not."""
        chars = self.chars
        before, after = chars[at - 1], chars[at]
        if "가" <= before <= "힣" and "가" <= after <= "힣":
            return None if whole_words else _inside_word(chars, at)
        if at in self.joints:
            return self.joints[at][0]
        if after == " " or after in NEVER_SPLIT or before in NEVER_SPLIT:
            return None
        if before == " ":
            decimal = after == "." and chars[at + 1 : at + 2].isalnum()
            closes = after in CLOSING and not decimal and after != "/"
            ending = chars[at - 2 : at - 1]
            opens = ending in OPENING or (
                ending == ")" and _ITEM.search(chars[max(0, at - 5) : at])
            )
            return None if closes or opens else 0
        if after in CLOSING or before in OPENING:
            return None
        if before == "\u200b" or OBJECT in (before, after) and not "가" <= after <= "힣":
            return 0
        if after in OPENING:  # 잔차|(residual), but not 그림 2.1|(b), f|(x) or 숲|[1].
            parts = "가" <= before <= "힣" and after != "[" and not whole_words
            return BEFORE_BRACKET if parts else None
        if before in JOINTS and at > 2 and " " not in chars[at - 3 : at]:  # Not K-|최근접.
            return None if after.isdigit() and before != "/" else AFTER_JOINT
        return BETWEEN_IDEOGRAPHS if _ideograph(before) and _ideograph(after) else None


def _ideograph(char: str) -> bool:
    return not "가" <= char <= "힣" and unicodedata.east_asian_width(char) in "WF"


def _inside_word(chars: str, at: int) -> int | None:
    start = at - 1
    while start and "가" <= chars[start - 1] <= "힣" and at - start < WORD_REACH:
        start -= 1
    # Hangul that follows a formula, number or bracket is its particle or counter: 2.1절에서.
    if (
        start
        and at - start < WORD_REACH
        and chars[start - 1] not in " \n·-"
        and chars[start - 1] not in OPENING
    ):
        return None
    end = at + 1
    while "가" <= chars[end : end + 1] <= "힣" and end - at < WORD_REACH:
        end += 1
    if chars[end : end + 1] == "\u00a0":  # The word of a reference: 그림 2.1.
        return None
    penalty = INSIDE_WORD
    if end - at == 1:
        penalty += LAST_SYLLABLE_ALONE
    if at - start == 1:
        penalty += FIRST_SYLLABLE_ALONE
    return penalty


def break_lines(
    text: MeasuredText, start: int, width: float, indent: float, justify: bool, wrap: bool
) -> list[Line]:
    lines: list[Line] = []
    while start < len(text.chars):
        stop = text.chars.find("\n", start)
        stop = len(text.chars) if stop < 0 else stop
        while text.collapses and start < stop and text.chars[start] == " ":
            start += 1
        end = text.trimmed(start, stop) if text.collapses else stop
        if start == len(text.chars):
            break
        if wrap and text.width(start, end) > width - indent:
            lines += (_justified if justify else _ragged)(text, start, end, width, indent)
            lines[-1] = lines[-1]._replace(next=stop + 1)
        else:
            lines.append(Line(start, end, stop + 1))
        start, indent = stop + 1, 0
    return lines


def _breaks(
    text: MeasuredText, start: int, stop: int, room: float, whole_words: bool
) -> Iterator[tuple[int, int, int, float]]:
    """Yield (end, next, penalty, width) for each break within `room`, the fullest line first."""
    furthest = min(stop - 1, bisect_right(text.edges, text.edges[start] + room))
    while furthest < stop - 1 and text.chars[furthest] == " ":
        furthest += 1
    for at in range(furthest, start, -1):
        if (penalty := text.penalty(at, whole_words)) is not None:
            end = text.trimmed(start, at)
            if end > start and (width := text.width(start, end)) <= room:
                yield end, at, penalty, width


def _forced(text: MeasuredText, start: int, stop: int, room: float) -> Line:
    """Cut a word that is longer than the line."""
    end = min(stop, max(start + 1, bisect_right(text.edges, text.edges[start] + room) - 1))
    while start + 1 < end < stop and (
        text.chars[end] in CLOSING or unicodedata.combining(text.chars[end]) or text.is_hyphen(end)
    ):
        end -= 1
    following = end
    while text.collapses and following < stop and text.chars[following] == " ":
        following += 1
    return Line(start, max(start + 1, text.trimmed(start, end)), following)


def _ragged(text: MeasuredText, start: int, stop: int, width: float, indent: float) -> list[Line]:
    lines, room = [], width - indent + EPSILON
    while start < stop and text.width(start, stop) > room:
        found = next(_breaks(text, start, stop, room, True), None)
        lines.append(Line(start, *found[:2]) if found else _forced(text, start, stop, room))
        start, room = lines[-1].next, width + EPSILON
    if start < stop:
        lines.append(Line(start, stop, stop))
    return lines


# A line's start, end, next and ratio. Few of those that are tried become a Line.
_Span = tuple[int, int, int, float]
_Way = tuple[float, "_Span | None", "_Way | None"]  # Its demerits, last line, and way to that.


def _justified(
    text: MeasuredText, first: int, stop: int, width: float, indent: float
) -> list[Line]:
    ways: dict[int, _Way] = {first: (0, None, None)}
    best: _Way | None = None
    while ways:
        reached: dict[int, _Way] = {}
        for start, way in sorted(ways.items(), key=lambda item: item[1][0])[:BEAM]:
            room = width - indent if start == first else width
            for span, demerits in _choices(text, start, stop, room):
                cost, following = way[0] + demerits, span[2]
                if following == stop:
                    if best is None or cost < best[0]:
                        best = cost, span, way
                elif following not in reached or cost < reached[following][0]:
                    reached[following] = cost, span, way
        ways = {at: way for at, way in reached.items() if best is None or way[0] < best[0]}
    lines = []
    while best and best[1]:
        lines.append(Line(*best[1]))
        best = best[2]
    return lines[::-1]


def _choices(
    text: MeasuredText, start: int, stop: int, room: float
) -> Iterator[tuple[_Span, float]]:
    """Yield the lines that could start here, each with its demerits."""
    stretch, shrink = text.give(1), text.give(-1)

    def ratio_of(end: int, width: float) -> float:
        space, letter = stretch if room > width else shrink
        give = text.chars.count(" ", start, end) * space + (end - start - 1 or 1) * letter
        return (room - width) / abs(give)

    reach, rest = room * MOST_OVERFULL, text.width(start, stop)
    if rest <= reach and (ratio := min(0.0, ratio_of(stop, rest))) >= -1:
        runt = 0
        if rest < RUNT_WIDTH * text.em:
            runt = RUNT if text.chars[start - 1] == " " else RUNT_INSIDE_WORD
        yield (start, stop, stop, ratio), _demerits(ratio, 0) + runt
        if ratio == 0:
            return
    tightest, follows_hyphen = math.inf, text.is_hyphen(start)
    for end, at, penalty, width in _breaks(text, start, stop, reach, text.whole_words):
        if (ratio := ratio_of(end, width)) < -1:
            continue
        if tightest < math.inf and ratio > GAPPY:
            break
        tightest = min(tightest, ratio)
        demerits = _demerits(ratio, penalty)
        if follows_hyphen and text.is_hyphen(at):
            demerits += HYPHENS_IN_A_ROW
        yield (start, end, at, min(ratio, MOST_STRETCH)), demerits
    if tightest > GAPPY:
        _, end, at, _ = _forced(text, start, stop, room)
        # A word as long as a URL may be cut anywhere, rather than leave a gappy line before it.
        around = text.chars[max(start, end - LONG_WORD_REACH) : end + LONG_WORD_REACH]
        if tightest == math.inf or (_LONG_WORD.search(around) and text.chars[end - 1].isascii()):
            ratio = min(max(0, ratio_of(end, text.width(start, end))), GAPPY)
            yield (start, end, at, ratio), _demerits(GAPPY, 0)


def _demerits(ratio: float, penalty: int) -> float:
    return (LINE_PENALTY + 100 * min(abs(ratio), WORST_RATIO) ** 3) ** 2 + penalty**2


def narrowest(text: MeasuredText, most: float) -> float:
    """Return the width of the widest word, though a word wider than `most` may be cut."""
    size = len(text.chars)
    ends = [
        at
        for at in range(1, size + 1)
        if at == size
        or text.chars[at - 1] == "\n"
        or at in text.joints
        or text.penalty(at, True) == 0
    ]
    words = (text.width(start, text.trimmed(start, end)) for start, end in zip([0, *ends], ends))
    singles = map(text.width, range(size), range(1, size + 1))
    return max(0.0, min(most, max(words, default=0)), *singles)
