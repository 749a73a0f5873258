"""Lines up the decimal points in a table's columns of numbers."""

from msgspec.structs import replace

from jopan.base.patterns import regex
from jopan.model.nodes import Cell, Digits, Table, Text
from jopan.model.tree import children, flatten, rewrite

_NUMBER = regex(r"([-−+]?(?:\d[\d,]*|(?=\.\d)))((?:\.\d+)?%?)")
_BLANKS = ("", "-", "–", "—", "·", "∞", "−∞")


def align_numbers(table: Table) -> Table:
    """Mark the columns that hold only numbers, with the widths that align their points."""
    grid = [list(row.cells) for row in table.rows]
    if table.listing or any(cell.colspan > 1 or cell.rowspan > 1 for row in grid for cell in row):
        return table
    is_head = [row.head for row in table.rows]
    for index in range(min(map(len, grid), default=0)):
        for row, cell in zip(grid, _aligned([row[index] for row in grid], is_head)):
            row[index] = cell
    return replace(table, rows=tuple(replace(r, cells=tuple(c)) for r, c in zip(table.rows, grid)))


def _aligned(column: list[Cell], is_head: list[bool]) -> list[Cell]:
    texts = ["" if head else _text_of(cell) for cell, head in zip(column, is_head)]
    numbers = [_digits(text) for text in texts]
    found = [number for number in numbers if number]
    if not found or not all(number or text in _BLANKS for number, text in zip(numbers, texts)):
        return column
    if column[0].align == "left" and not any("." in text for text in texts):
        return column
    # Figures are all equally wide, so the longest parts are the widest.
    widest = Digits(
        max((number.whole for number in found), key=len),
        max((number.fraction for number in found), key=len),
    )
    aligned = []
    for cell, number in zip(column, numbers):
        if number:
            content = rewrite(cell.content, (Text,), _with_true_minus)
            cell = replace(cell, content=content, digits=number, widest=widest)
        aligned.append(replace(cell, numeric=True))
    return aligned


def _digits(text: str) -> Digits | None:
    found = _NUMBER.fullmatch(text)
    return Digits(found[1].replace("-", "−"), found[2]) if found else None


def _text_of(cell: Cell) -> str:
    """Anything but plain text, such as a formula, reads as "?", which is no number."""
    leaves = (node for node in flatten(cell.content) if not children(node))
    return "".join(node.text if isinstance(node, Text) else "?" for node in leaves).strip()


def _with_true_minus(node: Text) -> Text:
    return replace(node, text=node.text.replace("-", "−"))
