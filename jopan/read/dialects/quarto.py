"""Quarto: cells and their options, shortcodes, and its names for boxes and formats."""

import json
import re
from typing import NamedTuple

from jopan.base.diagnostics import suggest
from jopan.base.patterns import regex
from jopan.model.nodes import Output
from jopan.read.dialects.github import CALLOUTS

CELL_HEADER = regex(r"\{\s*(?P<engine>[A-Za-z][\w+-]*+)(?![\w=])[\s,]*+(?P<rest>.*)\}$")
INLINE_CELL = "{python} "
ESCAPED_SHORTCODE = regex(r"\{(\{\{<[^{}]*>\}\})\}")
FLOAT_LABELS = ("fig-", "tbl-")
# Cell options that an editor leaves behind.
OF_THE_EDITOR = ("scrolled", "vscode", "colab", "id", "outputId")
UNTITLED_DIVS = frozenset(("content-visible", "content-hidden", "panel-tabset"))
STACKED = (".panel-tabset", ".columns", ".column")  # Their parts are set one under another.
BOX_KINDS = {  # As Quarto and LaTeX spell them.
    "definition": "def",
    "theorem": "thm",
    "lemma": "lem",
    "corollary": "cor",
    "proposition": "prp",
    "example": "exm",
    "algorithm": "alg",
    "exercise": "exr",
    "solution": "sol",
    "remark": "callout-note",
    "rem": "callout-note",
    "callout": "callout-note",
}

_FORMATS: dict[str, Output] = {"html": "html", "pdf": "pdf", "latex": "pdf", "typst": "pdf"}
_OTHER_FORMATS = frozenset(
    """asciidoc beamer commonmark context dashboard docx email epub gfm hugo ipynb jats markdown odt
    pptx revealjs rst rtf""".split()  # noqa: SIM905
)
_OPTION = regex(
    r"\s*+(?:#|%%|//) ?\|"
    # Those that withhold are known however they are spaced.
    r"(?:(?:[ \t]*+(?=(?:echo|include|output|eval|tags|lecture) *[:=])| ?(?=[\w.-]+ *:(?:\s|$)))"
    r"([\w.-]+) *[:=])?(.*)\n?"
)
_ITEM = r"""\s*+(?:"(?:\\.|[^"\\])*+"|'(?:''|[^'])*+'|[^,\[\]"'@][^,\[\]]*+)"""
_LIST = regex(rf"\[{_ITEM}(?:\s*+,{_ITEM})*+\s*+,?\]")
_USAGE = {
    "value": "write {{< value script.name .2f >}}",
    "table": "write {{< table script.name >}} on a line of its own",
    "include": "write {{< include file.md >}} on a line of its own",
    "pagebreak": "write {{< pagebreak >}} on a line of its own",
}


class CellBody(NamedTuple):
    options: dict[str, str]
    option_lines: int
    code: str
    lines: dict[str, int]  # Of each option, below the fence.


def split_options(text: str) -> CellBody:
    """Read the `#| key: value` lines that start a cell."""
    options: dict[str, list[str]] = {}
    value: list[str] | None = None
    lines: dict[str, int] = {}
    pos = count = 0
    while option := _OPTION.match(text, pos):
        if option[1]:
            key = option[1].replace(".", "-")  # As knitr spells them.
            value = options[key] = []
            lines[key] = count + option[0].rstrip().count("\n") + 1
        if value is None:
            break
        value.append(option[2].strip())  # A line without a key continues the last value.
        pos, count = option.end(), count + option[0].rstrip().count("\n") + 1
    values = {key: scalar(parts) for key, parts in options.items()}
    return CellBody(values, count, text[pos:], lines)


def scalar(parts: list[str]) -> str:
    """Unquote a value. YAML would refuse or mangle the backslashes of TeX in a caption."""
    if len(parts) > 1 and not parts[0] and parts[1].startswith("- "):
        items = re.split(r"(?m)^- +", "\n".join(parts[1:]))[1:]
        return json.dumps([scalar(item.split("\n")) for item in items], ensure_ascii=False)
    text = " ".join(parts[1:] if parts[0] in ("|", ">", "|-", ">-") else parts).strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        return re.sub(r'\\(["\\])', r"\1", text[1:-1])
    if len(text) > 1 and text[0] == text[-1] == "'":
        return text[1:-1].replace("''", "'")
    return re.sub(r"^(true|false)\s+#.*", r"\1", text)


def list_option(value: str) -> list[str]:
    """Return the items of an option that is a list. A caption such as `[보충] 잔차` is none."""
    if not _LIST.fullmatch(value):
        return []
    return [scalar([item.strip()]) for item in re.findall(_ITEM, value[1:-1]) if item.strip()]


def is_for_pandoc(file: str) -> bool:
    return file.lower().endswith((".qmd", ".rmd"))


def output_of(format_name: str) -> str | None:
    """Return the output that `when-format="html:js"` or the like names, or "" for a format that
    only Quarto writes."""
    name = format_name.partition(":")[0].lower()
    return "" if name in _OTHER_FORMATS else _FORMATS.get(name)


def callout_class(name: str) -> str:
    """`callout-important` is our `callout-warning`. Any other class stays as it is."""
    if not name.startswith("callout-"):
        return name
    return CALLOUTS.get(name.removeprefix("callout-"), name)


def shortcode_fault(name: str) -> tuple[str, str]:
    """Return the message and the hint for a shortcode that cannot be used as typed."""
    if name in _USAGE:
        return f"cannot read this {name} shortcode", _USAGE[name]
    hint = suggest(name[:40], _USAGE, f"the shortcodes are {', '.join(_USAGE)} and video")
    return f'unknown shortcode "{name}"', hint
