"""`[name]: url`, except where it is a sentence such as `[주의]: 중요하다.`, which would vanish."""

import re

from markdown_it.rules_block import StateBlock, reference

from jopan.base.patterns import regex
from jopan.read.markdown.block.lines import line_text
from jopan.read.markdown.source import Source

_DEFINITION = regex(r"\[(?!@)(?:[^\[\]\\]|\\.)++\]:\s*+(<[^<>]*>|\S*)")
_ADDRESS = regex(r"^[#<]|^\.{0,2}/|^[a-z]+:\S|\.[A-Za-z]\w{0,4}(?:#|$)", re.A)


def link_definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = _DEFINITION.match(line_text(state, line))
    if not found:
        return False
    target = found[1] or line_text(state, line + 1).partition(" ")[0]
    return bool(_ADDRESS.search(target)) and reference(state, line, end, silent)


def report_unused_links(source: Source) -> None:
    """`[자료]: https://…` may have been meant for the reader. `[//]: # (…)` is a comment."""
    for defined in source.links.values():
        if "used" not in defined and defined["href"] not in ("", "#"):
            message = "no link uses this [name]: address, so it is not shown"
            source.report.ignored(
                source.at(defined["map"][0]), "[name]:", message, r"type \[ to show it"
            )
