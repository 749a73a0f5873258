"""How TeX defines a macro. Readers find definitions in prose, and resolving finds them in math."""

import re
from collections.abc import Callable

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import Macro

DEFINERS = (
    r"\\(?:(?:re)?newcommand|providecommand|g?def|let"
    r"|DeclareMathOperator|DeclarePairedDelimiter)(?![A-Za-z])"
)
_NAME = r"\\(?:[A-Za-z]++|.)"
_HEAD = regex(
    rf"(?:\\global\s*+)?(?P<definer>{DEFINERS})(?P<star>\*?)\s*+"
    rf"(?:\{{\s*+(?P<braced>{_NAME}|[A-Za-z]++)\s*+\}}|(?P<bare>{_NAME}))\s*+"
    r"(?:\[(?P<count>\d)\]\s*+(?:\[(?P<default>[^\[\]]*+)\]\s*+)?|(?P<parameters>(?:#\d)++))?"
)
_ONE_COMMAND = regex(rf"=?\s*({_NAME})")
_BRACE = regex(r"\\.|[{}]", re.S)


def brace_pairs(tex: str) -> dict[int, int]:
    """Map the position of each `{` to that of its `}`."""
    pairs, opened = {}, []
    for found in _BRACE.finditer(tex):
        if found[0] == "{":
            opened.append(found.start())
        elif found[0] == "}" and opened:
            pairs[opened.pop()] = found.start()
    return pairs


def read_definition(
    tex: str, pos: int, closing_brace: Callable[[int], int | None], at: Position
) -> tuple[Macro, int] | None:
    """Return the macro whose definition starts at `pos`, and where that ends."""
    head = _HEAD.match(tex, pos)
    if not head:
        return None
    name, definer, start = head["braced"] or head["bare"], head["definer"][1:], head.end()
    if not name.startswith("\\"):  # MathJax forgives that.
        name = f"\\{name}"
    if close := closing_brace(start):
        body, end = tex[start + 1 : close], close + 1
    elif definer in ("let", "newcommand") and (other := _ONE_COMMAND.match(tex, start)):
        body, end = other[1], other.end()
    else:
        return None
    count = int(head["count"] or 0) or len(head["parameters"] or "") // 2
    if definer == "DeclareMathOperator":
        body = rf"\operatorname{head['star']}{{{body}}}"
    elif definer == "DeclarePairedDelimiter":
        if not (close := closing_brace(end)):
            return None
        body, count, end = rf"\left{body} #1\right{tex[end + 1 : close]}", 1, close + 1
    return Macro(name, body.replace("\n", " "), at, count, head["default"], definer), end
