"""Makes a table's rows from a DataFrame."""

import math
import re
import statistics
from typing import Any

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import Cell, Row
from jopan.resolve.formats import (
    EXACT_BELOW,
    BadValue,
    format_value,
    is_shown_exactly,
    number_node,
    text_and_math,
)

# Years and codes would look wrong as 1,986; larger numbers are hard to read without commas.
_COMMAS_FROM = 10_000
_NAMES_A_CODE = regex(
    r"(?<![a-z])(?:id|no|code|zip|date|seed)(?![a-z])|번호|학번|사번|코드|아이디|날짜|일자|시드",
    re.IGNORECASE,
)
_NAMES_A_YEAR = regex(r"(?<![a-z])(?:year|yr)(?![a-z])|연도|년도|년$", re.IGNORECASE)
_TYPICAL_DIGITS, _LEAST_DIGITS = 3, 2  # Significant, in a column's median and in its smallest.
_MOST_PLACES = 6  # An entry that needs more is shown with a power of ten.


def computed_rows(
    frame: dict[str, Any], at: Position, decimals: str, source: str
) -> tuple[Row, ...]:
    """`decimals` is the author's `digits=`, and `source` names the DataFrame in messages."""
    columns = frame["columns"]
    digits = decimals.replace(" ", "").split(",")
    if len(digits) == 1:
        digits *= len(columns)
    elif len(digits) == len(columns) - 1 and not columns[0]:  # An unnamed index needs none.
        digits.insert(0, "")
    if len(digits) != len(columns) or not all(re.fullmatch(r"\d{0,2}", d) for d in digits):
        hint = f"give one number, or one for each of: {', '.join(columns)}"
        raise BadValue(f'digits="{decimals}" does not fit the table', hint)
    if not columns:
        raise BadValue(f'"{source}" has no columns')
    entries = list(zip(*frame["rows"]))
    specs = list(map(_specs, entries, digits, _commas(columns, entries)))
    rows = [Row(at, tuple(Cell(at, text_and_math(name, at)) for name in columns), head=True)]
    for label, values, row_specs in zip(frame["index"], frame["rows"], zip(*specs)):
        cells = []
        for value, column, spec in zip(values, columns, row_specs):
            text = format_value(value, spec, f'row {label}, column "{column}" of "{source}"')
            content = (number_node(text, at),) if _is_number(value) else text_and_math(text, at)
            cells.append(Cell(at, content))
        rows.append(Row(at, tuple(cells)))
    return tuple(rows)


def _commas(names: list[str], columns: list[tuple[Any, ...]]) -> list[str]:
    """Return each column's separator of thousands. If one column needs it, all amounts have it."""
    amounts = list(map(_amounts, names, columns))
    if all(size < _COMMAS_FROM for sizes in amounts for size in sizes):
        return [""] * len(columns)
    return ["," if sizes else "" for sizes in amounts]


def _amounts(name: str, column: tuple[Any, ...]) -> list[float]:
    """Return a column's sizes, or none if it may hold identifiers or years."""
    sizes = _sizes(column)
    if not name or _NAMES_A_CODE.search(name):
        return []
    if _NAMES_A_YEAR.search(name) and all(size < _COMMAS_FROM for size in sizes):
        return []
    # Whole numbers of one length may be identifiers, and as amounts they compare well enough.
    lengths = {int(math.log10(size)) for size in sizes}
    return sizes if len(lengths) > 1 or any(size % 1 for size in sizes) else []


def _sizes(column: tuple[Any, ...]) -> list[float]:
    return [abs(v) for v in column if _is_number(v) and 0 < abs(v) < math.inf]


def _specs(column: tuple[Any, ...], decimals: str, comma: str) -> list[str]:
    """Return the format of each entry."""
    floats = [size for size in _sizes(column) if isinstance(size, float)]
    places = int(decimals) if decimals else _places([v for v in floats if _fits_decimals(v)])

    def spec(value: Any) -> str:
        if not _is_number(value):
            return ""
        if isinstance(value, int):
            return f"{comma}d"
        if decimals or not 0 < abs(value) < math.inf or _fits_decimals(abs(value)):
            return f"{comma}.{places}f"
        return f".{_TYPICAL_DIGITS - 1}e"

    return [spec(value) for value in column]


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _fits_decimals(size: float) -> bool:
    return size < EXACT_BELOW and _places_for(size, _LEAST_DIGITS) <= _MOST_PLACES


def _places(sizes: list[float]) -> int:
    if not sizes:
        return 0
    typical = _decimals(statistics.median_low(sizes), _TYPICAL_DIGITS)
    most = max(min(typical, _MOST_PLACES), *(_places_for(size, _LEAST_DIGITS) for size in sizes))
    while most < _MOST_PLACES and _look_alike(sizes, most):
        most += 1
    return next((n for n in range(most) if all(_ends_by(size, n) for size in sizes)), most)


def _look_alike(sizes: list[float], places: int) -> bool:
    """Say whether numbers that differ would all be shown as one."""
    least, most = min(sizes), max(sizes)
    return round(least, places) == round(most, places) and not is_shown_exactly(least, most)


def _places_for(size: float, digits: int) -> int:
    """Return the decimals that show a number to so many digits, or exactly if fewer do."""
    most = _decimals(size, digits)
    return next((n for n in range(most) if _ends_by(size, n)), most)


def _decimals(size: float, digits: int) -> int:
    return max(0, digits - 1 - math.floor(math.log10(size)))


def _ends_by(size: float, places: int) -> bool:
    return is_shown_exactly(size, round(size, places))
