"""Tells a percent sign in a formula from TeX's comment, which would drop the rest of its line."""

from jopan.base.diagnostics import Position, Report
from jopan.base.patterns import regex

_PERCENT = regex(r"\\.|%")
_COMMENT_PLACE = regex(r"(?:^|\\\\(?:\[[^\]]*\])?|\\(?:begin|end|label)\{[^{}]*\})\s*\Z")
_NUMBER = regex(r"(?<![\d.^_A-Za-z])[\d.]*\d(?:\s|\\[,; ]|~)*\Z")
_OPEN_TEXT = regex(r"\\text[a-z]*\{[^{}]*\Z")
_WORDS = regex(r"(?<![A-Za-z\\])(?:[A-Za-z]{3}|[가-힣])")
_COMMAND = regex(r"\\[A-Za-z]+(?:\{[^{}]*\})?")
_NEAR = 80  # Characters. Only so much of a line, either side of a %, is looked at.


def inline_percents(tex: str) -> str:
    return _PERCENT.sub(lambda found: r"\%" if found[0] == "%" else found[0], tex)


def display_percents(tex: str, at: Position, report: Report) -> str:
    """Escape each percent sign and drop each comment. One that could be either is an error."""
    lines = tex.split("\n")
    for index, line in enumerate(lines):
        for found in _PERCENT.finditer(line):
            if found[0] != "%":
                continue
            pos = found.start()
            before, after = line[max(0, pos - _NEAR) : pos], line[pos + 1 : pos + _NEAR]
            starts_comment = _starts_comment(before, after, index + 1 < len(lines))
            if starts_comment is None:
                hint = r"type \% for the sign, or give a comment a line of its own"
                report.error_at(at, "a % in this formula could be a sign or a comment", hint)
            if starts_comment is not False:
                line = line[:pos]
                break
        lines[index] = inline_percents(line)
    return "\n".join(lines).removesuffix("\n")


def _starts_comment(before: str, after: str, line_ends: bool) -> bool | None:
    """Judge a `%` by its line. None says that it cannot be told."""
    if _COMMENT_PLACE.search(before):
        return True
    if before[-1].isdigit() or before[-1] + after[:1] in ("()", "[]") or _OPEN_TEXT.search(before):
        return False
    has_words = bool(_WORDS.search(_COMMAND.sub("", after)))
    if _NUMBER.search(before):  # `5 % \times n`, but `y = 1 % 절편`
        return None if has_words else False
    if not after.strip():  # TeX's way to hide a line end, or `k %`.
        return line_ends and not before.rstrip()[-1].isalpha()
    if has_words and line_ends and before[-1].isspace():
        return True
    return None
