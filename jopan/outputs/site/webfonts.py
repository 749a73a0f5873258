"""The fonts, cut down to the book's characters."""

import re
import struct
from collections.abc import Iterator
from functools import cache, lru_cache

import brotli
import uharfbuzz as hb

from jopan.base.cache import Cache
from jopan.base.files import digest, engine_digest
from jopan.base.fonts import ASSETS, FALLBACK, FAMILIES, ROLES, face, own_face
from jopan.base.own_fonts import BOLD, LEGAL_NAMES, REGULAR, OwnFonts
from jopan.outputs.site.katex_sheet import FontFace
from jopan.outputs.site.pictures import data_url

# These are inside the style sheet, so that a page is laid out once, in its own fonts.
_COMMON = re.compile(r"NotoSerifKR|IBMPlex|KaTeX_(Main-Regular|Main-Bold$|Math|Size|AMS)")
_ASCII = bytes(range(128))
_ALWAYS = frozenset(map(chr, range(32, 127))) | frozenset("\u00a0…")
# Quality 11 saves a further 6% and takes 100 times as long.
BROTLI_QUALITY = 5


def characters(utf8: bytes) -> frozenset[str]:
    """Return the characters beyond ASCII, which every subset has anyway."""
    return frozenset(utf8.translate(None, _ASCII).decode(errors="ignore"))


def font_files(
    store: Cache,
    own: OwnFonts,
    used: frozenset[str],
    math_faces: tuple[FontFace, ...],
    embed_all: bool,
) -> dict[str, bytes]:
    """Return fonts.css, and the fonts that few pages need, by their paths under assets/."""
    wanted = frozenset(map(ord, used | _ALWAYS))
    files = dict(_bundled_files(wanted, math_faces, embed_all, own))
    for name, descriptors in _own_faces(own):
        if codes := wanted & _coverage(name):
            url = data_url("font/woff2", _own_subset(store, name, codes))
            files["fonts.css"] += _rule(descriptors, url).encode()
    return files


@lru_cache(maxsize=1)
def _bundled_files(
    wanted: frozenset[int], math_faces: tuple[FontFace, ...], embed_all: bool, own: OwnFonts
) -> dict[str, bytes]:
    files, rules, replaced = {}, [], _replaced(own)
    for name, descriptors in (*_text_faces(), *math_faces):
        codes = wanted & _coverage(name)
        if name in FALLBACK[2:]:  # Only for what the fonts before it lack.
            codes -= _coverage(FALLBACK[0])
        if not codes:
            continue
        font, url = _subset(name, codes), f"fonts/{name}.woff2"
        if embed_all or (_COMMON.match(name) and name not in replaced):
            url = data_url("font/woff2", font)
        else:
            files[url] = font
        rules.append(_rule(descriptors, url))
    return files | {"fonts.css": "".join(rules).encode()}


def _rule(descriptors: str, url: str) -> str:
    return f'@font-face{{{descriptors};src:url({url}) format("woff2")}}\n'


def _replaced(own: OwnFonts) -> set[str]:
    """Return the bundled faces that are now only fallbacks, which few pages need."""
    return {name for role in own.families for name in FAMILIES[ROLES[role][0]]}


def _own_faces(own: OwnFonts) -> Iterator[FontFace]:
    for family in dict.fromkeys(own.families.values()):
        for cut in family.cuts:
            weight, style = BOLD if cut.bold else REGULAR, "italic" if cut.italic else "normal"
            yield FontFace(cut.face.name, _descriptors(family.name, str(weight), style))


def _descriptors(family: str, weight: str, style: str) -> str:
    return f'font-family:"{family}";font-weight:{weight};font-style:{style}'


def _own_subset(store: Cache, name: str, codes: frozenset[int]) -> bytes:
    key = digest("web font", engine_digest("outputs/site/webfonts.py"), name, repr(sorted(codes)))
    return store.recall(key, bytes, lambda: _woff2(cut_font(name, codes)))


@cache
def licenses() -> bytes:
    files = sorted((ASSETS / "licenses").iterdir())
    return b"\n\n".join(b"== %s ==\n\n%s" % (f.stem.encode(), f.read_bytes()) for f in files)


def _text_faces() -> Iterator[FontFace]:
    for family, names in FAMILIES.items():
        for name in names:
            weight, style = name.rpartition("-")[2][:3], "italic" if name[-1] == "i" else "normal"
            yield FontFace(name, _descriptors(family, weight, style))


@cache
def _coverage(name: str) -> frozenset[int]:
    return frozenset(face(name).face.unicodes)


@lru_cache(maxsize=40)  # A few more than there are fonts.
def _subset(name: str, codes: frozenset[int]) -> bytes:
    return _woff2(cut_font(name, codes))


def cut_font(name: str, codes: frozenset[int]) -> bytes:
    """Return a face with only these characters."""
    plan = hb.SubsetInput()
    plan.unicode_set.update(codes)
    plan.flags |= hb.SubsetFlags.NO_HINTING
    plan.layout_feature_tag_set.add(int.from_bytes(b"tnum", "big"))
    if own_face(name):
        plan.name_id_set.update(LEGAL_NAMES)
    return bytes(hb.subset(face(name).face, plan).blob.data)


def _woff2(font: bytes) -> bytes:
    """Wrap a font as WOFF2. The writer in fontTools always takes Brotli's slowest way."""
    flavor, count = struct.unpack_from(">4sH", font)
    records = sorted(struct.unpack_from(">4sLLL", font, 12 + 16 * i) for i in range(count))
    directory, tables = b"", []
    for tag, _, offset, length in records:
        # 63: the tag follows in full. 0xC0: outlines are stored as they are.
        flags = 63 | 0xC0 if tag in (b"glyf", b"loca") else 63
        directory += bytes([flags]) + tag + _base128(length)
        tables.append(font[offset : offset + length])
    packed = brotli.compress(b"".join(tables), brotli.MODE_FONT, BROTLI_QUALITY)
    body = directory + packed + bytes(-len(directory + packed) % 4)
    unpacked = 12 + sum(16 + len(table) + -len(table) % 4 for table in tables)
    sizes = (48 + len(body), count, unpacked, len(packed))
    return struct.pack(">4s4sLH2xLL24x", b"wOF2", flavor, *sizes) + body


def _base128(number: int) -> bytes:
    digits = [number >> shift & 127 for shift in range(0, max(1, number.bit_length()), 7)]
    return bytes([digit | 128 for digit in reversed(digits[1:])] + digits[:1])
