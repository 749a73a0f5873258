"""What the process that typesets ahead runs."""

import gc
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from jopan.base.fonts import register
from jopan.base.own_fonts import OwnFonts
from jopan.math.glyphs import TextFaces
from jopan.math.katex import Katex, load_v8
from jopan.math.session import MathSession

_session = MathSession()


def typeset(
    how: Callable[[Katex, list[Any]], list[Any]],
    macros: Mapping[str, str],
    fonts: OwnFonts,
    formulas: list[Any],
) -> list[bytes]:
    gc.disable()  # Looking for garbage all along would add a third to the time.
    gc.collect(0)  # That of the last batch.
    register(fonts)
    results = how(_session.katex(macros, TextFaces.of(fonts)), formulas)
    return [msgspec.msgpack.encode(result) for result in results]


load_v8()  # Only a worker imports this, often before it has any formulas.
