"""Markup of other dialects that no rule took. It stays text, and is reported.

These rules never move the scanner. A rule that reads such markup goes before them.
"""

from jopan.base.patterns import regex
from jopan.read.dialects import foreign
from jopan.read.markdown.inline.scanner import Scanner

_EDGE = regex(r"\\(begin|end)\{([^{}]*+)\}")


def foreign_markup(scanner: Scanner) -> bool:
    if edge := scanner.match(_EDGE):
        unended = scanner.source.unread_environments
        if edge[1] == "begin":
            unended[edge[2]] += 1
        elif unended[edge[2]]:  # Its start has been reported.
            unended[edge[2]] -= 1
            return False
    if found := foreign.inline_at(scanner.text, scanner.pos, scanner.end):
        scanner.source.not_read(scanner.at, *found)
    return False


def foreign_line(scanner: Scanner) -> bool:
    """Look at the line that starts here, or after this line end."""
    start = scanner.pos + 1 if scanner.text.startswith("\n", scanner.pos) else scanner.pos
    if found := foreign.line_at(scanner.text, start, scanner.end):
        scanner.source.not_read(scanner.position(start), *found)
    return False
