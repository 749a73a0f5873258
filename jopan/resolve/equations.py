"""Turns an equation's labels into `\\tag`s, row by row."""

import re
import string
from collections.abc import Callable, Iterator

from jopan.base.brackets import depth_change
from jopan.base.patterns import regex

_TOKEN = regex(r"\\(?:begin|end)\b|\\\\|\\.|[{}]", re.DOTALL)
_LABEL = regex(r"\\label\s*\{([^{}]*+)\}")
_TAG = regex(r"\\tag(\*?)\s*\{((?:[^{}]++|\{[^{}]*+\})*+)\}")
_NO_NUMBER = regex(r"\\(?:nonumber|notag)\b")
# One number for a whole alignment needs the environment that goes inside an equation.
_INNER = {"align": "aligned", "gather": "gathered", "alignat": "alignedat"}
_OUTER = regex(r"\s*\\begin\{(align|gather|alignat)\*?\}(.*)\\end\{\1\*?\}\s*", re.DOTALL)
_LETTERED = regex(
    r"\s*\\begin\{subequations\}(?:\s*\\label\s*\{([^{}]*+)\})?(.*)\\end\{subequations\}\s*",
    re.DOTALL,
)
_ROW_END = regex(r"(?:\\\\|\\end\{[A-Za-z*]+\}\s*)\Z")
_DISPLAY_EDGE = regex(r"\\(?:begin|end)\{(?:equation|align|gather)\*?\}")


def number_equation(
    tex: str, label: str, new_number: Callable[[str], str]
) -> tuple[str, list[tuple[str, str]], list[str]]:
    """Return the TeX with tags, each label with its printed number, and the tags as typed."""
    if lettered := _LETTERED.fullmatch(tex):
        names = [name for name in (label, (lettered[1] or "").strip()) if name]
        return _with_letters(lettered[2], list(dict.fromkeys(names)), new_number)
    rows, numbers, typed = [], [], []
    first = ""
    for row in _rows(tex) if "\\label" in tex or "\\tag" in tex else [tex]:
        labels, number = [name.strip() for name in _LABEL.findall(row)], ""
        if tag := _TAG.search(row):
            typed.append(tag[2].strip())
            number = tag[2] if tag[1] else f"({tag[2]})"
        elif labels:
            bare = new_number(labels[0])
            number = f"({bare})"
            row = _LABEL.sub(rf"\\tag{{{bare}}}", _NO_NUMBER.sub("", row), count=1)
        rows.append(_LABEL.sub("", row))
        numbers += [(name, number) for name in labels if name and name != label]
        first = first or number
    tex = "".join(rows)
    if label and not first:
        if outer := _OUTER.fullmatch(tex):
            inner = _INNER[outer[1]]
            tex = rf"\begin{{{inner}}}{outer[2]}\end{{{inner}}}"
        bare = new_number(label)
        tex, first = rf"{_NO_NUMBER.sub('', tex)} \tag{{{bare}}}", f"({bare})"
    if label:
        numbers.append((label, first))
    return tex, numbers, typed


def _with_letters(
    tex: str, labels: list[str], new_number: Callable[[str], str]
) -> tuple[str, list[tuple[str, str]], list[str]]:
    """Number what `subequations` holds: one number, which `labels` name, and a letter a row."""
    parts = [part for part in _DISPLAY_EDGE.split(tex) if part.strip()]
    if len(parts) > 1:  # KaTeX numbers the rows of only one environment.
        name = "align" if "{align" in tex else "gather"
        tex = rf"\begin{{{name}}}" + r"\\ ".join(parts) + rf"\end{{{name}}}"
    if not labels and "\\label" not in tex:
        return number_equation(tex, "", new_number)
    number, letters = new_number(labels[0] if labels else ""), iter(string.ascii_lowercase)

    def next_letter(label: str) -> str:
        return number + letter if (letter := next(letters, "")) else new_number(label)

    rows = []
    for row in _rows(tex):
        is_settled = _LABEL.search(row) or _TAG.search(row) or _NO_NUMBER.search(row)
        body = _ROW_END.sub("", row)
        # An empty label gets its row a number, and no anchor.
        rows.append(
            row if is_settled or not body.strip() else rf"{body}\label{{}}{row[len(body) :]}"
        )
    tex, numbers, typed = number_equation("".join(rows), "", next_letter)
    return tex, [*((label, f"({number})") for label in labels), *numbers], typed


def _rows(tex: str) -> Iterator[str]:
    """Split after each `\\\\` of the outermost environment."""
    start = environments = braces = 0
    for match in _TOKEN.finditer(tex):
        token = match[0]
        environments += depth_change(token, ("\\begin",), ("\\end",))
        braces += depth_change(token)
        if token == "\\\\" and environments <= 1 and braces == 0:
            yield tex[start : match.end()]
            start = match.end()
    yield tex[start:]
