"""Text to glyphs, through HarfBuzz and the book's fonts. Lengths are in em."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

import uharfbuzz as hb

from jopan.base import fonts
from jopan.base.own_fonts import BOLD
from jopan.base.shaping import INVISIBLE, WIDE, face_runs, shape_run

# A Hangul syllable shapes alone, so a few thousand tokens serve a whole book.
_LONG_TOKEN = re.compile(r"([^가-힣 ]{2,40})")  # Any other character is a token by itself.
SPACES_KEPT = 1000
_GAP, _OTHER_FACE = "\t", "\n"  # Stand among operands.
_UNDRAWN = INVISIBLE | frozenset("\n\u202a\u202b\u202c\u202d\u202e")  # And bidi controls.
_BOX = "□"  # For a character that no font has. PDF/UA forbids a font's own .notdef.
_GENERIC = {
    "serif": "Noto Serif KR",
    "sans-serif": "IBM Plex Sans KR",
    "monospace": "IBM Plex Mono",
}

Glyphs = dict[str, dict[int, str]]  # Face -> glyph -> the text that it stands for.


class ShapedToken(NamedTuple):
    advances: list[float]  # One for each character.
    operands: list[tuple[str, str]]  # A face, and operands of PDF's TJ operator.
    glyphs: list[tuple[str, int, str]]


_Value = TypeVar("_Value")


class _Table(dict[str, _Value], Generic[_Value]):
    """One thing about each token, so that `map` can look up a whole text."""

    def __init__(self, find: Callable[[str], _Value]) -> None:
        self._find = find

    def __missing__(self, token: str) -> _Value:
        value = self[token] = self._find(token)
        return value


def tokens_of(text: str) -> list[str]:
    tokens: list[str] = []
    for index, part in enumerate(_LONG_TOKEN.split(text)):
        tokens += (part,) if index % 2 else part
    return tokens


class Shaper(dict[str, ShapedToken]):
    """Shapes text in a list of faces, and remembers each token."""

    def __init__(self, faces: tuple[str, ...], tabular: bool, in_cells: bool = False) -> None:
        """With `in_cells`, a syllable beside a monospaced face takes two of its cells."""
        self.faces, self.tabular = faces, tabular
        self._cell = _cell_width(faces) if in_cells else 0
        # No ligatures: one glyph for each letter keeps search and letter spacing simple.
        self.features = {"liga": False, "clig": False, "calt": False, "tnum": tabular}
        self.missing: set[str] = set()  # The characters so far that no face has.
        self.spaces = lru_cache(SPACES_KEPT)(self._spaces)
        self._advances = _Table(lambda char: self[char].advances[0])
        self._operands = _Table(self._in_usual_face)

    def advances(self, text: str) -> list[float]:
        advances: list[float] = []
        for index, part in enumerate(_LONG_TOKEN.split(text)):
            advances += self[part].advances if index % 2 else map(self._advances.__getitem__, part)
        return advances

    def width(self, text: str) -> float:
        return sum(self.advances(text))

    def _spaces(self, size: float, width: float) -> str:
        gap = width / size - self.width("  ") if width else 0
        return self.show("  " if width else " ", size, gap)

    def show(self, text: str, size: float, word_space: float) -> str:
        """Return PDF operators that draw the text."""
        if not (self._cell and WIDE.search(text)):
            return self._shown(text, size, word_space)
        parts = []
        for word in filter(None, re.split("( +)", text)):
            shown = self._shown(word, size, word_space)
            if WIDE.search(word):  # A search would take the gaps between its syllables for spaces.
                shown = with_actual_text(shown, word)
            parts.append(shown)
        return " ".join(parts)

    def _shown(self, text: str, size: float, word_space: float) -> str:
        tokens = tokens_of(text)
        gap = f"{-1000 * word_space:.0f}" if word_space else ""
        usual = "".join(map(self._operands.__getitem__, tokens))
        if usual and _OTHER_FACE not in usual:
            return (
                f"/{self._usual_face} {size:.3f} Tf[{usual.replace(_GAP, gap).replace('><', '')}]TJ"
            )
        parts, current = [], ""
        for token in tokens:
            for face, operands in self[token].operands:
                if face != current:
                    if current:
                        parts.append("]TJ")
                    parts.append(f"/{face} {size:.3f} Tf[")
                    current = face
                parts.append(operands)
            if token == " ":
                parts.append(gap)
        return "".join(parts).replace("><", "") + "]TJ" if current else ""

    @cached_property
    def _usual_face(self) -> str:
        return self[" "].operands[0][0]

    def _in_usual_face(self, token: str) -> str:
        operands = self[token].operands
        if len(operands) != 1 or operands[0][0] != self._usual_face:
            return _OTHER_FACE
        return operands[0][1] + _GAP if token == " " else operands[0][1]

    def __missing__(self, text: str) -> ShapedToken:
        token = ShapedToken([0.0] * len(text), [], [])
        for face, indices in face_runs(text, self._choose, _UNDRAWN):
            assert face
            self._shape(text, indices, face, token)
            self.missing.update(
                text[i] for i in indices if not face.glyph(text[i]) and text[i].strip()
            )
        self[text] = token
        return token

    def _choose(self, char: str, previous: fonts.Face | None) -> fonts.Face:
        last_resort = fonts.FALLBACK[0]  # It has the box for what it lacks.
        if unicodedata.bidirectional(char) in ("R", "AL"):
            return fonts.face(last_resort)  # Reported as missing, rather than set backwards.
        if previous and unicodedata.combining(char) and previous.glyph(char):
            return previous  # An accent sits on its letter only if they share a face.
        return fonts.covering(char, self.faces) or fonts.face(last_resort)

    def _shape(self, text: str, indices: list[int], face: fonts.Face, token: ShapedToken) -> None:
        run = "".join(text[i] for i in indices).replace("\u00a0", " ")
        shaped = shape_run(
            face,
            run,
            language="und",
            clusters=hb.BufferClusterLevel.CHARACTERS,
            direction="ltr",
            features=self.features,
        )
        ends = [*(item.cluster for item in shaped[1:]), len(run)]
        operands = []
        for (glyph, cluster, advance, offset, _), end in zip(shaped, ends):
            stands_for, shown = run[cluster:end], f"<{glyph:04x}>"
            if not glyph:  # The box still copies, and is read aloud, as the character.
                glyph = face.glyph(_BOX)
                shown = f"]TJ{with_actual_text(f'[<{glyph:04x}>]TJ', stands_for)}["
                stands_for, advance, offset = _BOX, face.advance(glyph), 0
            if self._cell and advance and WIDE.match(run, cluster):
                offset, advance = offset + self._cell - advance / 2, 2 * self._cell
            token.advances[indices[cluster]] += advance
            token.glyphs.append((face.name, glyph, stands_for))
            # TJ moves by the glyph's own width. Numbers around it correct that, in 1/1000 em.
            if before := round(-1000 * offset):
                operands.append(f" {before}")
            operands.append(shown)
            if after := round(1000 * (face.advance(glyph) + offset - advance)):
                operands.append(f"{after} ")
        token.operands.append((face.name, "".join(operands)))


def with_actual_text(operators: str, text: str) -> str:
    """Say what text some operators draw, for copying and searching."""
    return f"/Span<</ActualText<feff{text.encode('utf-16-be').hex()}>>>BDC{operators} EMC"


def _cell_width(faces: tuple[str, ...]) -> float:
    """Return the width of a letter if the face is monospaced, or else 0."""
    face = fonts.covering("i", faces)
    if not face:
        return 0
    narrow, broad = (face.advance(face.glyph(letter)) for letter in "iM")
    return narrow if narrow == broad else 0


@cache
def shaper(faces: tuple[str, ...], tabular: bool = False, in_cells: bool = False) -> Shaper:
    return Shaper(faces, tabular, in_cells)


@cache
def choose_faces(families: tuple[str, ...], weight: int, italic: bool) -> tuple[str, ...]:
    """Return the nearest face of each CSS family. Unknown families are passed over."""
    chosen = []
    for family in families:
        if own := fonts.own_families.get(family):
            chosen.append(own.face(weight >= BOLD, italic))
        elif faces := fonts.FAMILIES.get(_GENERIC.get(family, family)):
            chosen.append(
                min(
                    faces,
                    key=lambda f: (
                        f.endswith("i") != italic,
                        abs(int(f.rstrip("i")[-3:]) - weight),
                    ),
                )
            )
        elif re.fullmatch(r"KaTeX_\w+", family):
            wanted = ("Bold" if weight >= BOLD else "") + ("Italic" if italic else "")
            styles = [wanted, "Regular", "Italic"]
            names = (f"{family}-{style}" for style in styles)
            chosen += [name for name in names if fonts.font_path(name).exists()][:1]
    if weight >= BOLD and chosen[1:] == [fonts.FALLBACK[0]] and fonts.own_face(chosen[0]):
        chosen.insert(1, fonts.BOLD_TEXT)  # What a text font's own bold lacks is bold too.
    if any(name.startswith("IBMPlex") for name in chosen):
        chosen.append("NotoSansMath-400")  # Plex has no Greek, and a serif would stand out.
    return tuple(chosen)


def is_known(family: str) -> bool:
    return bool(choose_faces((family,), 400, False))
