"""Jupyter, Colab and nbgrader: what their cells hide, and what `nbconvert` writes."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from jopan.base.patterns import regex

_PLOT = regex(r"_\d+_\d+\.(png|jpe?g|svg|gif|pdf)\Z")
STYLE_START, STYLE_END = "<style scoped>", "</style>"  # pandas puts one before each table.
STYLED_TABLE = regex(r"\s{0,80}<table")
_BADGE = regex(
    r"https://(?:(?P<worded>colab\.research\.google\.com/assets/colab-badge\.svg)"
    r"|www\.tensorflow\.org/images/\w+_32px\.png)"
)
_HIDING = {
    **dict.fromkeys(("jupyter.source_hidden", "hide_input", "hideCode"), "remove-input"),
    **dict.fromkeys(("jupyter.outputs_hidden", "hide_output", "hideOutput"), "remove-output"),
}
_HIDING_TAG = regex(r"(?:remove|hide)(?:-?(cell|input|output|code|source|stdout)s?)?")
_HIDDEN_PARTS = {"code": "input", "source": "input", "stdout": "output"}
_FORM_TITLE = regex(r"^# ?@title +([^{\n]*)", re.M)
# A region that is never ended runs to the end of its cell.
_REGION = r"(?ms)^[^\w\n]*+BEGIN {0}\b[^\n]*+\n?(.*?)(?:^[^\w\n]*+END {0}\b[^\n]*+|\Z)"
_SOLUTION = regex(_REGION.format("SOLUTION"))
_SECRET = regex(_REGION.format("(?:HIDDEN TESTS|MARK SCHEME)"))
# Otter's marks: on a line of the answer, and as cells of their own around others.
_SOLUTION_LINE = regex(r"(?m)^([ \t]*+(?:\w[\w., ]*= )?)[^#\s].*# ?SOLUTION\b.*")
_REGION_CELL = regex(r"# ?(BEGIN|END) SOLUTION\b.*")
_OPENING_COMMENTS = regex(r"(?:\s*+#.*+)*+")
# Those of nbdev, Otter, Neuromatch and Colab, among the comments that open a cell.
_COMMENT_TAGS = {
    "remove-cell": regex(r"(?m)^# ?\|? ?(?:hide|HIDDEN(?: TESTS?)?) *$"),
    "remove-input": regex(r'(?m)^# ?\|? ?hide[_-]input *$|^# ?@title.*display-mode: *"form"'),
    "remove-output": regex(r"(?m)^# ?\|? ?hide[_-]output *$"),
    "solution": regex(r"(?m)^# ?(?:SOLUTION *$|to_remove\b)"),
}
_TO_FILL = regex(r"YOUR (?:CODE|ANSWER) HERE(?:\s+raise NotImplementedError\(\))?\s*\Z")
_PLACEHOLDER = regex(
    r"\[?<(?:Figure size |Axes\w*[:>]|(?:IPython\.(?:core|lib)\.display|matplotlib|mpl_toolkits"
    r"|seaborn|pandas\.io\.formats|folium)\.)|Text\(-?[\d.]+, "
)
_INTERACTIVE = regex(r"widget-view|plotly|vega|bokehjs_exec|holoviews_exec")
_PLAYED = regex(r"<(?:video|audio|iframe|canvas)\b|Plotly\.newPlot|new Animation|vegaEmbed")


def is_no_caption(caption: str, file: str) -> bool:
    """A plot, such as output_3_0.png, is captioned by its format."""
    plot = _PLOT.search(file)
    return bool(plot and caption.replace("jpeg", "jpg") == plot[1].replace("jpeg", "jpg"))


def badge_text(url: str) -> str | None:
    """Return what stands for the picture on an "Open in Colab" link, or None for any other."""
    found = _BADGE.fullmatch(url)
    return ("Open in Colab" if found["worded"] else "") if found else None


def is_dataframe(table_tag: str) -> bool:
    """pandas escapes its cells, and they are not Markdown."""
    return "dataframe" in table_tag


# A cell's metadata


def _flag(metadata: Any, *path: str) -> Any:
    for key in path:
        metadata = metadata.get(key) if isinstance(metadata, Mapping) else None
    return metadata


def _typed_tags(metadata: Mapping[str, Any]) -> list[str]:
    tags = metadata.get("tags")
    return [str(tag) for tag in tags] if isinstance(tags, list) else str(tags or "").split()


def tags_of(metadata: Mapping[str, Any]) -> tuple[str, ...]:
    """Return a cell's tags, and those that say what the rest of its metadata does."""
    found = _typed_tags(metadata)
    for key in ("solution", "solution2"):  # Of the Exercise extensions. The first cell asks.
        if metadata.get(key) in ("hidden", "shown") and not metadata.get(f"{key}_first"):
            found.append("solution")
    found += (tag for path, tag in _HIDING.items() if _flag(metadata, *path.split(".")))
    if metadata.get("cellView") == "form":
        found.append("remove-input")
    if _flag(metadata, "slideshow", "slide_type") in ("skip", "notes"):
        found.append("remove-cell")
    return tuple(map(plain_tag, found))


def prose_tags_of(metadata: Mapping[str, Any]) -> tuple[str, ...]:
    """A Markdown cell is all input, though the extensions that hide code leave it in view."""
    is_hidden = "remove-input" in map(plain_tag, _typed_tags(metadata))
    if is_hidden or _flag(metadata, "jupyter", "source_hidden"):
        return ("remove-cell",)
    return tags_of(metadata)


def comment_tags(code: str) -> tuple[str, ...]:
    """Return the tags that say what a cell's opening comments do."""
    opening = _OPENING_COMMENTS.match(code)
    comments = opening[0] if opening else ""
    return tuple(tag for tag, mark in _COMMENT_TAGS.items() if mark.search(comments))


def has_marks(text: str) -> bool:
    """Whether some cell of a text may have comments that withhold."""
    marks = (_SOLUTION, _SECRET, _SOLUTION_LINE, *_COMMENT_TAGS.values())
    return any(mark.search(text) for mark in marks)


def opens_solution(text: str) -> bool | None:
    """Whether a cell opens or closes a run of solution cells, or None if it does neither."""
    found = _REGION_CELL.fullmatch(text.strip())
    return found[1] == "BEGIN" if found else None


def plain_tag(tag: str) -> str:
    """Paper cannot unfold what Jupyter Book only folds away, so that is removed too."""
    found = _HIDING_TAG.fullmatch(tag := tag.lower().replace("_", "-"))
    return f"remove-{_HIDDEN_PARTS.get(found[1], found[1] or 'cell')}" if found else tag


def raw_format(metadata: Mapping[str, Any]) -> str:
    """Return the format of a raw cell, or "" if it is Markdown, as it is to Quarto."""
    kind = str(metadata.get("raw_mimetype") or metadata.get("format") or "").rpartition("/")[2]
    return "" if kind == "markdown" or not kind.replace("-", "").isalpha() else kind


def form_title(code: str) -> str:
    """Return what Colab shows of a form whose code is hidden."""
    title = _FORM_TITLE.search(code)
    return title[1].strip() if title else ""


# nbgrader's solutions and hidden tests


class CodePart(NamedTuple):
    text: str
    skipped: int  # The lines between the start of the part before and its own.
    is_solution: bool


class Graded(NamedTuple):
    code: str  # Without hidden tests.
    is_solution: bool
    task: str  # What students get of a solution, if that is anything.
    has_hidden_tests: bool


def is_answer(text: str, metadata: Mapping[str, Any]) -> bool:
    """A released notebook keeps the flag on the cell that students are to fill."""
    return bool(_flag(metadata, "nbgrader", "solution")) and not _TO_FILL.search(text)


def graded_parts(text: str, metadata: Mapping[str, Any]) -> Iterator[CodePart]:
    """Cut a Markdown cell at the lines that begin and end solutions."""
    text = _SECRET.sub(lambda found: "\n" * found[0].count("\n"), text)
    regions = list(_SOLUTION.finditer(text))
    start = last = 0
    for region in regions:
        yield CodePart(text[start : region.start()], text.count("\n", last, start), False)
        last = region.start(1)
        yield CodePart(region[1], text.count("\n", start, last), True)
        start = region.end()
    is_whole = not regions and is_answer(text, metadata)
    yield CodePart(text[start:], text.count("\n", last, start), is_whole)


def graded_code(code: str) -> Graded:
    code, tests = _SECRET.subn("", code)
    task, regions = _SOLUTION.subn(lambda found: re.sub(r"(?s)\S.*", "...", found[0]), code)
    task, lines = _SOLUTION_LINE.subn(r"\1...", task)
    is_solution = bool(regions or lines)
    task = task if is_solution and task.strip(". \n") else ""
    return Graded(code.rstrip() if tests else code, is_solution, task, bool(tests))


# Outputs


def is_placeholder(plain: str) -> bool:
    """Whether an output's plain text only names a plot, or a richer form of itself."""
    return not plain.strip() or bool(_PLACEHOLDER.match(plain))


def is_table(html: str) -> bool:
    """scikit-learn's diagram of an estimator has tables, folded away."""
    return (
        "<table" in html
        and "sk-container" not in html
        and "<script" not in html.partition("<table")[0]
    )


def is_interactive(forms: Mapping[str, Any]) -> bool:
    if any(_INTERACTIVE.search(kind) for kind in forms):
        return True
    html, plain = str(forms.get("text/html", "")), str(forms.get("text/plain", ""))
    return is_placeholder(plain) and bool(_PLAYED.search(html))


def shown_width(metadata: Mapping[str, Any]) -> str:
    """Return the width in pixels that a picture was given, as one for a Retina screen is."""
    widths = (_flag(about, "width") for about in metadata.values())
    return next((str(width) for width in widths if isinstance(width, int) and width > 0), "")
