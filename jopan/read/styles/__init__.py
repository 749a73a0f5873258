"""Withholds the text that only its style hides: `display: none` on a class, or white type.

The outputs drop the styles of the notes, and would still hold what the book's own styles hide.
"""

import re
from collections.abc import Sequence
from typing import TypeVar

from jopan.base.diagnostics import Report
from jopan.base.patterns import regex
from jopan.model.nodes import Node

N = TypeVar("N", bound=Node)
# What a sheet must have to hide anything. Most only set tokens.
_TELLING = regex(
    r"(?<![\w-])(?:display|(?:content-)?visibility|opacity|font|font-size|color|overflow|filter|scale"
    r"|transform|clip|position|text-indent|margin-left|-webkit-text-fill-color)[\w-]*\s*:",
    re.IGNORECASE,
)


def as_styled(
    nodes: tuple[N, ...], sheets: Sequence[str], is_styled: bool, report: Report
) -> tuple[N, ...]:
    """`is_styled` says whether any of the nodes may have a style of its own."""
    if not nodes or not (is_styled or any(map(_TELLING.search, sheets))):
        return nodes
    from jopan.read.styles.marking import with_unseen_withheld

    try:
        return with_unseen_withheld(nodes, sheets, is_styled, report)
    except RecursionError:
        report.structural_error(nodes[0].at, "a style is nested too deeply to tell what it hides")
        return nodes
