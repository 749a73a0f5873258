"""An item with a marker such as `(a)` or `가.`. Each is a list, until `lists` joins them.

`A. Turing` and `가. ` may start a sentence, so a marker without brackets around it counts only in a
run: with the one before or after it in the same section.
"""

import re

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.markdown.block.lines import read_hanging
from jopan.read.markdown.markers import MARKER, Place, places

_MARKER = regex(rf"({MARKER})[ \t]*", re.M)
_MARKER_OR_HEADING = regex(rf"^[ \t>]*+(?:(?:[-*+]|\d+[.)]) ++)?(?:({MARKER})|##+ )", re.M)
_MAY_REPEAT = ("a.", "a)", "i.", "i)", "(a)", "(i)", "(1)")  # Typed for every item, as `1.` may be.
_INDENT = 3  # What an item holds is indented this far or more, however wide its marker is.


def lettered_item(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    found = _MARKER.match(state.src, start, state.eMarks[line])
    if not found or state.is_code_block(line) or not places(marker := found[1]):
        return False
    if start not in _in_runs(state):
        is_bracketed = marker[0] == "(" or (len(marker) == 1 and found[0] != marker)
        is_in_paragraph = silent and state.sCount[line] >= state.blkIndent
        if not is_bracketed or is_in_paragraph or found.end() == state.eMarks[line]:
            return False
    if silent:
        return True
    token = state.push("lettered_open", "li", 1)
    token.map, token.markup = [line, line], marker
    first = len(state.tokens)
    read_hanging(state, line, end, len(found[0]), min(len(marker) + 1, _INDENT))
    if state.tight and not state.isEmpty(state.line - 1) and first < len(state.tokens):
        state.tokens[first].hidden = True  # markdown-it's mark for a tight paragraph.
    state.push("lettered_close", "li", -1)
    return True


def _in_runs(state: StateBlock) -> set[int]:
    """Return the offsets of the markers that have a neighbour. The text is searched once."""
    if "runs" not in state.env:
        offsets: set[int] = state.env.setdefault("runs", set())
        awaited: dict[Place, int] = {}
        for found in _MARKER_OR_HEADING.finditer(state.src):
            if not found[1]:
                awaited.clear()
                continue
            for place in places(found[1]):
                if place in awaited:
                    offsets.update((awaited.pop(place), found.start(1)))
                awaited[place.next] = found.start(1)
                if found[1] in _MAY_REPEAT:
                    awaited[place] = found.start(1)
    return state.env["runs"]
