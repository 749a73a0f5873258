"""Measures the type in a picture's PDF."""

import io
import itertools
import math
from collections.abc import Iterator
from typing import Any

import pikepdf

LEAST_BYTES = 4  # Shorter runs are left out: subscripts are meant to be small.
MOST_DEPTH = 8  # Of forms inside forms.


def smallest_type(data: bytes, width: float) -> float:
    """Return the size in pt of the smallest words, when the picture is printed this wide."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        page = pdf.pages[0]
        scale = width / pikepdf.Rectangle(page.trimbox).width
        # A converter may draw a word one glyph at a time.
        shown = _sizes(page.as_form_xobject(), page.resources, scale, 0)
        runs = itertools.groupby(shown, lambda item: round(item[0], 2))
        words = (size for size, run in runs if sum(length for _, length in run) >= LEAST_BYTES)
        return min(words, default=math.inf)


def _stretch(matrix: Any) -> float:
    a, b, c, d = (float(n) for n in list(matrix)[:4])
    return math.sqrt(abs(a * d - b * c))


def _sizes(
    content: pikepdf.Object, resources: pikepdf.Object, scale: float, depth: int
) -> Iterator[tuple[float, int]]:
    """Yield the size and the length in bytes of each string that is shown."""
    drawn = content.read_bytes()
    if b"BT" not in drawn and b"Do" not in drawn:  # Paths are slow to parse, and hold no type.
        return
    size, text_scale, saved = 0.0, 1.0, []
    for instruction in pikepdf.parse_content_stream(content, "q Q cm BT Tf Tm Tj TJ Do"):
        operator, operands = str(instruction.operator), list(instruction.operands)
        if operator == "q":
            saved.append((scale, size))
        elif operator == "Q" and saved:
            scale, size = saved.pop()
        elif operator == "cm":
            scale *= _stretch(operands)
        elif operator in ("BT", "Tm"):
            text_scale = _stretch(operands) if operands else 1
        elif operator == "Tf":
            size = abs(float(operands[1]))
        elif operator == "Do":
            form = resources.XObject[str(operands[0])]
            if form.get("/Subtype") == "/Form" and depth < MOST_DEPTH and "/Resources" in form:
                inner = scale * (_stretch(form.Matrix.as_list()) if "/Matrix" in form else 1)
                yield from _sizes(form, form.Resources, inner, depth + 1)
        elif operator in ("Tj", "TJ"):
            parts = operands[0] if operator == "TJ" else operands
            length = sum(len(bytes(p)) for p in parts if isinstance(p, pikepdf.String))
            yield size * text_scale * scale, length
