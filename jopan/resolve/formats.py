"""Formats one computed value."""

import math
import re
from typing import Any

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import Inlines, Math, Text

UNKNOWN = "?"  # Stands for the result of code that failed or was not allowed to run.
EXACT_BELOW = 1e15  # A larger float, written out, ends in digits that mean nothing.
_NOISE = 2e-7  # Arithmetic, even in 32 bits, errs by about this share.
_SCIENTIFIC = regex(r"([-+]?[\d.]+)e([-+]\d+)", re.IGNORECASE)
_MATH = regex(r"(?<!\\)\$(?!\s)([^$]+?)(?<!\s)\$(?!\d)")
TEX_TEXT = str.maketrans(
    {char: f"\\{char}" for char in "%$#&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


class BadValue(Exception):
    def __init__(self, message: str, hint: str = "") -> None:
        self.message, self.hint = message, hint


def format_value(value: Any, spec: str, what: str) -> str:
    if isinstance(value, dict) and "$why" in value:
        raise BadValue(f"{what} cannot be quoted: it is {value['$why']}")
    if isinstance(value, list | dict):
        raise BadValue(f"{what} is not a single value", "name an entry, as in coef.0 or coef.TV")
    if value is None or (isinstance(value, float) and math.isnan(value)):
        raise BadValue(f"{what} is {'missing' if value is None else 'NaN'}")
    if isinstance(value, float) and math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if isinstance(value, float) and value.is_integer() and spec.endswith("d"):
        value = int(value)
    if isinstance(value, float) and not spec:
        spec = _default_spec(value)
    try:
        if re.search(r"\d{3}|[cn]$", spec):  # Huge widths, raw characters, the machine's locale.
            raise ValueError
        text = format(value, spec)
    except (ValueError, OverflowError) as error:
        raise BadValue(
            f'"{spec}" is no format for {what}, which is {value!r}', "try .3f, ,.0f or .1%"
        ) from error
    # A small negative number rounds to "-0.00".
    return text[1:] if not isinstance(value, str) and re.fullmatch(r"-[0.,]+%?", text) else text


def _default_spec(value: float) -> str:
    if 1000 <= round(abs(value), 1) < EXACT_BELOW:
        return ".0f"
    shown = float(f"{value:.4g}")
    # 0.99996 is not 1, and its zeros say that it was rounded.
    return "#.4g" if shown.is_integer() and not is_shown_exactly(value, shown) else ".4g"


def is_shown_exactly(value: float, shown: float) -> bool:
    return math.isclose(value, shown, rel_tol=_NOISE)


def number_node(text: str, at: Position) -> Text | Math:
    """Set a formatted number with a true minus sign or, for 1e-05, as a power of ten."""
    if _SCIENTIFIC.fullmatch(text):
        return Math(at, tex_number(text), spoken="제곱")
    return Text(at, text.replace("-", "−"), spoken=text)


def text_and_math(text: str, at: Position) -> Inlines:
    """Data stays text, except for `$math$`."""
    if text and "$" not in text:
        return (Text(at, text),)
    pieces = enumerate(_MATH.split(text))
    return tuple(
        Math(at, piece) if index % 2 else Text(at, piece) for index, piece in pieces if piece
    )


def tex_number(text: str) -> str:
    if power := _SCIENTIFIC.fullmatch(text):
        return rf"{power[1]}\times10^{{{int(power[2])}}}"
    return text.translate(TEX_TEXT).replace(",", "{,}")
