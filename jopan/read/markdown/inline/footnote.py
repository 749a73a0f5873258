"""`[^name]`, which `place_footnotes` fills, and `^[the note itself]`."""

from jopan.base.patterns import regex
from jopan.model.nodes import Footnote, Paragraph
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.tidy import merged

# `[^0-9]` and `[^a-z]` are regular expressions.
_MARK = regex(r"\[\^(?!0-9|a-z|A-Z|가-힣|\\)([^\s\[\]]+)\]")


def footnote_mark(scanner: Scanner) -> bool:
    found = scanner.match(_MARK)
    if not found:
        return False
    scanner.source.cites_notes = True
    return scanner.add(Footnote(scanner.at, (), found[1]), found.end())


def inline_footnote(scanner: Scanner) -> bool:
    close = scanner.closing_bracket(scanner.pos + 1)
    if close <= scanner.pos + 2:
        return False
    note = Paragraph(scanner.at, merged(scanner.read(scanner.pos + 2, close), trim=True))
    return scanner.add(Footnote(note.at, (note,)), close + 1)
