"""A `{#label}` or `{.class}` that no other rule took. As text, it would go to print unnoticed."""

import re

from jopan.base.patterns import regex
from jopan.read.markdown.attributes import read_attributes
from jopan.read.markdown.inline.scanner import Scanner

_START = regex(r"\{#[a-z]+[-:]\w|(?<=[\])])\{\.[a-z]")
# With more in the braces, or on a solution, they may have been meant to withhold.
_ONLY_LABEL = regex(r"\{#(?!sol-)[\w:.-]++ *+(?:\}|[)\]] *+$)", re.M)
_STYLING = regex(r'\{(?:\.[a-z]|[a-z][a-z-]+=")')  # Prose could have these, so it is no error.


def stray_attributes(scanner: Scanner) -> bool:
    if not scanner.match(_START):
        if scanner.match(_STYLING) and read_attributes(scanner.text, scanner.pos, scanner.end):
            scanner.source.not_read(scanner.at, "attributes in this place", "write [text]{.class}")
        return False
    if read_attributes(scanner.text, scanner.pos, scanner.end):
        message = "these attributes belong to nothing"
        hint = "put them right after a heading, an image, an equation, or the caption of a table"
    else:
        message = "cannot read these attributes"
        hint = 'write them like {#label .class key="value"}'
    if scanner.match(_ONLY_LABEL):
        scanner.source.report.slip(scanner.at, message, hint)
    else:
        scanner.error(message, hint)
    return False
