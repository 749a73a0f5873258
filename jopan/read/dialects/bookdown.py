"""bookdown's extensions of Markdown, which `as_quarto` respells line for line."""

import re
from collections.abc import Iterator

from jopan.base.patterns import regex
from jopan.read.dialects import knitr, quarto

DIVISION = regex(r"# +\((PART|APPENDIX)(?:\\?\*)?\) *(.*?) *(?:\{[^{}]*\})? *")
REFERENCE = regex(r"\\@ref\((?:([a-z]+):)?([^\s()]+)\)")
_EQUATION_LABEL = regex(r"\(\\#eq:([^\s()]+)\)")
_TABLE_LABEL = regex(r"((?:Table)?:) *\(\\#tab:([^\s()]+)\) *(.*)")
_TEXT_REFERENCE = regex(r"\(ref:[\w/-]+\)")
_DEFINITION = regex(rf"^({_TEXT_REFERENCE.pattern}) +(\S.*)", re.M)
_TILDES = r"~{3,}+(?=\s*+(?:[A-Za-z][\w+-]*+|\{.*\})?\s*$)"  # In a matrix, `~~~1 & 2` is spaces.
_FENCE = regex(r"([\s>]*)(`{3,}(?=[^`]*$|\s*\{.*\}\s*$)|" + _TILDES + r")\s*(.*?)\s*")
# knitr allows a backtick in a chunk's header, where CommonMark would see no fence.
_TICK_IN_HEADER = regex(r"^[ \t>]*+`{3,}+ *\{\w++[ ,][^`\n]*+`.*\} *$", re.M)
_LONG_FENCE = regex(r"([\s>]*+)`{4,}+ *+(\{r\b.*)?\s*")
_NOTHING = "`r ''`"  # It keeps knitr from running a chunk that is only an example.
_CODE_SPAN = regex(r"(`+)(?:(?!\1).)+\1")
_THEOREM = regex(r"(:::+ *\{ *\.([a-z]+)\b[^#]*#)([\w-]+)")
_KINDS = {"tab": "tbl", "cnj": "prp", "hyp": "prp"}
_BOXES = quarto.BOX_KINDS | {"proof": "proof", "conjecture": "prp", "hypothesis": "prp"}
_NOTE = regex(r"rmd-?(note|tip|warning|caution|important)")
_NOTE_DIV = regex(rf"^(\s*:::+ *(?:\{{ *\.)?){_NOTE.pattern}\b")
_LATEX_ARGUMENT = regex(r""" +(?:data-)?latex=(?:"[^"]*"|'[^']*'|true)""")


def is_r_markdown(file: str) -> bool:
    return file.lower().endswith(".rmd")


def needs_respelling(file: str, text: str) -> bool:
    return is_r_markdown(file) or ("```" in text and bool(_TICK_IN_HEADER.search(text)))


def label(kind: str, name: str) -> str:
    """Return our label for `fig:name`. A section's has no kind."""
    kind = _KINDS.get(kind, kind)
    return name if not kind or name.startswith(f"{kind}-") else f"{kind}-{name}"


def with_labels(tex: str) -> str:
    return _EQUATION_LABEL.sub(lambda found: rf"\label{{{label('eq', found[1])}}}", tex)


def as_quarto(text: str) -> str:
    texts = dict(_DEFINITION.findall(text))
    return "\n".join(_lines(_with_even_fences(text.split("\n")), texts))


def _with_even_fences(lines: list[str]) -> list[str]:
    """knitr lets three backticks close a chunk that opens with more, if nothing else does."""
    for index in reversed(range(len(lines))):
        if not (fence := _LONG_FENCE.fullmatch(lines[index])):
            continue
        if not fence[2]:
            break
        lines[index] = f"{fence[1]}```{fence[2]}"
    return lines


def _lines(lines: list[str], texts: dict[str, str]) -> Iterator[str]:
    code_fence = box_fence = ""  # The open one of each. A chunk of prose is a box.
    for line in lines:
        fence = _FENCE.fullmatch(line)
        bare = fence[2] if fence and not fence[3] else ""
        if code_fence:
            code_fence = "" if bare.startswith(code_fence) else code_fence
            line = line.replace(_NOTHING, "")
        elif box_fence and fence and bare.startswith(box_fence):
            line, box_fence = f"{fence[1]}:::", ""
        elif fence and (prose := _prose_chunk(fence[3])):
            line, box_fence = fence[1] + _filled(prose, texts, quoted=True), fence[2]
        elif fence:
            info = _filled(fence[3], texts, quoted=True).replace("`", knitr.BACKTICK)
            line, code_fence = fence[1] + fence[2] + info, fence[2]
        else:
            line = _prose(line, texts)
        yield line


def _prose_chunk(info: str) -> str:
    """Return the line that opens the box for `{theorem, name="…"}`, `{block2}` or `{asis}`."""
    header = quarto.CELL_HEADER.match(info)
    if not header or header["engine"] not in (*_BOXES, "block", "block2", "asis"):
        return ""
    options = knitr.read_header(header["rest"])
    name = options.get("type", header["engine"])
    note, kind = _NOTE.fullmatch(name), _BOXES.get(name, "")
    parts = [f".callout-{note[1]}" if note else f".{kind or name}"]
    if name in ("block", "block2", "asis"):
        parts = [".content-visible"]
    if kind and "label" in options:
        parts.append(f"#{label(kind, options['label'])}")
    if title := options.get("name"):
        parts.append('title="{}"'.format(title.replace('"', '\\"')))
    switches = (options.get(switch, "TRUE") for switch in ("echo", "include", "eval"))
    if any(value not in ("T", "TRUE") for value in switches):
        parts.append(".hidden")
    return f"::: {{{' '.join(parts)}}}"


def _prose(line: str, texts: dict[str, str]) -> str:
    if _DEFINITION.match(line) or DIVISION.fullmatch(line):  # book.yaml has the parts.
        return ""
    if table := _TABLE_LABEL.fullmatch(line):
        line = f": {table[3]} {{#{label('tab', table[2])}}}"
    elif (box := _THEOREM.match(line)) and box[2] in _BOXES:
        start = box[1].replace(f".{box[2]}", f".{_BOXES[box[2]]}")
        line = start + label(_BOXES[box[2]], box[3]) + line[box.end() :]
    if line.lstrip().startswith(":::"):
        line = _NOTE_DIV.sub(r"\1callout-\2", _LATEX_ARGUMENT.sub("", line))
    return _filled(line, texts)


def _filled(line: str, texts: dict[str, str], quoted: bool = False) -> str:
    """Put its text in place of each `(ref:name)`, which in a chunk's header is in an R string."""
    if "(ref:" not in line:
        return line
    spans = [] if quoted else [range(*span.span()) for span in _CODE_SPAN.finditer(line)]

    def text(found: re.Match[str]) -> str:
        if found[0] not in texts or any(found.start() in span for span in spans):
            return found[0]
        return re.sub(r"""[\\"']""", r"\\\g<0>", texts[found[0]]) if quoted else texts[found[0]]

    return _TEXT_REFERENCE.sub(text, line)
