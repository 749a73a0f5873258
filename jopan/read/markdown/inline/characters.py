"""Line ends, backslash escapes and character references."""

import html
from html.entities import html5
from string import punctuation

from jopan.base.patterns import regex
from jopan.model.nodes import Break
from jopan.read.dialects.quarto import is_for_pandoc
from jopan.read.markdown.inline.scanner import Scanner

_NEWLINE = regex(r"\\?\n[ \t]*")
_ENTITY = regex(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")


def newline(scanner: Scanner) -> bool:
    found = scanner.match(_NEWLINE)
    if not found:
        return False
    if found[0][0] == "\\" or scanner.text.endswith("  ", 0, scanner.pos):
        return scanner.add(Break(scanner.at), found.end())
    return scanner.add_text(" ", found.end())


def escape(scanner: Scanner) -> bool:
    after = scanner.pos + 1
    if after < scanner.end and scanner.text[after] in punctuation:
        return scanner.add_text(scanner.text[after], after + 1)
    if is_for_pandoc(scanner.source.file):
        if after == len(scanner.text):  # A line break, with no line after it.
            return scanner.add_text("", after)
        if scanner.text.startswith(" ", after, scanner.end):
            return scanner.add_text("\xa0", after + 1)
    return newline(scanner)


def entity(scanner: Scanner) -> bool:
    found = scanner.match(_ENTITY)
    if not found or not (found[1][0] == "#" or found[1] in html5):
        return False
    return scanner.add_text(html.unescape(found[0]), found.end())
