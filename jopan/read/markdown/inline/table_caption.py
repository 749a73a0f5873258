"""`: caption {#tbl-a}` below a table that was typed in HTML or LaTeX."""

from jopan.base.patterns import regex
from jopan.model.nodes import Inlines, Row
from jopan.read.markdown import lowering
from jopan.read.markdown.attributes import Attributes, take_own_attributes
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.tidy import merged

CAPTION = regex(r"(?:[Tt]able)?:(?:\s+|(?=\{))")
TABLE_ENDS = ("</table>", r"\end{tabular}")
_BELOW = regex(rf"[ \t]*+\n\s*+{CAPTION.pattern}")


def add_table(
    scanner: Scanner, caption: Inlines, rows: tuple[Row, ...], end: int, anchor: str = ""
) -> bool:
    typed = Attributes(anchor)
    if mark := scanner.match(_BELOW, end):
        text, own = take_own_attributes(scanner.text[mark.end() : scanner.end].rstrip())
        caption = merged([*caption, *scanner.read(mark.end(), mark.end() + len(text))], trim=True)
        typed, end = typed.followed_by(own), scanner.end
    typed = scanner.source.watch(typed, scanner.at, "on a table")
    return scanner.add(lowering.table(scanner.at, typed, caption, rows, "", ""), end)
