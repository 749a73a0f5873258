"""`2024. 3. 1.` starts a paragraph, not three lists inside one another."""

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.markdown.block.lines import line_text
from jopan.read.markdown.block.paragraph import paragraph

_DATE = regex(r"\d{4}\. +\d{1,2}\.")


def date(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    return bool(_DATE.match(line_text(state, line))) and paragraph(state, line, end, silent)
