"""knitr: a chunk's header, and what its R code shows without being run."""

import json
import re
from collections.abc import Iterator

from jopan.base.brackets import depth_change
from jopan.base.patterns import regex
from jopan.read.dialects.quarto import is_for_pandoc

_STRING = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
_TOKEN = regex(rf"{_STRING}|[(),]", re.S)
_COMMENT = regex(rf"({_STRING})|#.*")
_NAMED = regex(r"\s*+([A-Za-z][\w.-]*+)\s*+=\s*+(.*)", re.S)
_LABEL_FIRST = regex(r"\s*+([\w.:-]++)\s++(?=[\w.-]++\s*+=)")  # The comma is forgotten.
_CALL = regex(r"(?:\w++::)?([\w.]++)\s*+\((.*)\)", re.S)
_PICTURES = regex(r"^[ \t]*+(?:knitr::)?include_graphics\(", re.M)
_TABLE_CAPTION = regex(rf"\b(?:kable|kbl)\(.{{0,2000}}?\bcaption\s*=\s*({_STRING})", re.S)
_OF_THE_LINE = regex(r"(\d*\.?\d+)?\s*\\(?:line|text|column)width")
_JOINS = {"here": "/", "file.path": "/", "paste0": ""}
_DEEPEST_CALL = 4
_INLINE = regex(r"(?:r|\{r\}) +\S")
_USES_R = regex(r"[A-Za-z][\w.]*+[($\[]")
_CODE_SPAN = regex(r"`([^`\n]++)`")
_TEX_SPECIAL = regex(r"[\\{}$&#%_^~]")
BACKTICK = r"\x60"  # In an R string.
DOES_NOT_RUN = "R does not run: its cells show their code and included pictures, but no results"
ADVICE = "results that Quarto has frozen would be shown"
# These say how a cell runs or looks, and so mean nothing for one that is not run.
IDLE = frozenset(
    """autodep cache cache-lazy class-output class-source collapse comment dependson dev dpi
    fig-align fig-asp fig-dim fig-dpi fig-format fig-height fig-keep fig-pos fig-retina fig-show
    fig-width highlight linewidth out-extra out-height paged-print prompt purl results size tidy
    tidy-opts""".split()  # noqa: SIM905
)


def read_header(header: str) -> dict[str, str]:
    """Return the options in `name, echo=FALSE, fig.cap="…"`, as Quarto spells them."""
    options = {}
    for index, argument in enumerate(_arguments(_LABEL_FIRST.sub(r"\1,", header, count=1), 0)):
        if named := _NAMED.match(argument):
            strings = list(_strings(named[2]))
            value = strings[0] if len(strings) == 1 else named[2]
            options[named[1].replace(".", "-")] = (
                json.dumps(strings, ensure_ascii=False) if strings[1:] else value
            )
        elif index == 0 and argument:
            options["label"] = argument.strip("\"'")
    return options


def is_inline(code: str, file: str) -> bool:
    """In plain Markdown, `r x` may be any code, unless it calls or indexes as R does."""
    if not _INLINE.match(code):
        return False
    return is_for_pandoc(file) or bool(_USES_R.search(code[:200]))


def with_inline_as_code(tex: str, file: str) -> str:
    """Show the inline R of a formula as code. Its `%*%` and `$` are no TeX."""

    def shown(span: re.Match[str]) -> str:
        if not is_inline(span[1], file):
            return span[0]
        code = _TEX_SPECIAL.sub(lambda found: rf"\char{ord(found[0])}{{}}", span[1])
        return rf"{{\texttt{{{code}}}}}"

    return _CODE_SPAN.sub(shown, tex)


def pictures(code: str) -> list[str]:
    """Return the paths that `include_graphics` is given, where they are spelt out."""
    code = _without_comments(code)
    calls = (_arguments(code, call.end()) for call in _PICTURES.finditer(code))
    return [path for call in calls for path in _strings(re.sub(r"^path\s*=\s*", "", call[0]))]


def only_shows_pictures(code: str) -> bool:
    code = _without_comments(code).strip()
    return len(pictures(code)) >= len(_PICTURES.findall(code)) >= len(code.splitlines())


def table_caption(code: str) -> str:
    found = _TABLE_CAPTION.search(_without_comments(code))
    return "".join(_strings(found[1])) if found else ""


def width(out_width: str) -> str:
    share = _OF_THE_LINE.fullmatch(out_width)
    return f"{float(share[1] or 1):.0%}" if share else out_width


def _without_comments(code: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "", code)


def _arguments(text: str, start: int) -> list[str]:
    """Split at the commas, up to a parenthesis that was opened before `start`."""
    found, depth, end = [], 0, len(text)
    for token in _TOKEN.finditer(text, start):
        depth += depth_change(token[0], ("(",), (")",))
        if depth < 0:
            end = token.start()
            break
        if token[0] == "," and not depth:
            found.append(text[start : token.start()].strip())
            start = token.end()
    return [*found, text[start:end].strip()]


def _strings(expression: str, depth: int = 0) -> Iterator[str]:
    """Yield the value of an expression that only lists or joins literal strings."""
    if re.fullmatch(_STRING, expression, re.S):
        yield re.sub(r"""\\([\\"'])""", r"\1", expression[1:-1]).replace(BACKTICK, "`")
    elif depth < _DEEPEST_CALL and (call := _CALL.fullmatch(expression)):
        arguments = _arguments(call[2], 0)
        parts = [list(_strings(each, depth + 1)) for each in arguments]
        if call[1] == "c":
            yield from (string for part in parts for string in part)
        elif call[1] == "rep" and re.fullmatch(r"\d", arguments[-1]):
            yield from parts[0] * int(arguments[-1])
        elif call[1] in _JOINS and all(len(part) == 1 for part in parts):
            root = "/" if call[1] == "here" else ""
            yield root + _JOINS[call[1]].join(part[0] for part in parts)
