"""How to know the markup of Sphinx, MyST, Jekyll, MkDocs, bookdown and LaTeX when no reader has
taken it, and what to advise. Ordinary prose matches none of it."""

import re
from typing import NamedTuple

from jopan.base.patterns import regex

DIAGRAMS = frozenset(("mermaid", "dot", "graphviz", "plantuml", "puml", "tikz", "d2", "vega-lite"))
PLAIN_FENCES = frozenset(("txt", "plain", "plaintext", "none", "csv", "tsv", "log", "pseudocode"))
# Front matter that another tool keeps for itself, or that the cover and the theme stand in for.
BOOKKEEPING = frozenset(
    """aliases alias author authors bibliography categories category comments created cssclass
    cssclasses date date-modified description documentclass editor editor_options engine format
    id jupyter jupytext kernelspec keywords lang language_info last_modified_at layout math mathjax
    modified nav_order order output parent permalink sidebar_position slug tag tags toc toc-depth
    updated use_math weight
    always_allow_html biblio-style citation-location classoption code-fold code-tools colorlinks
    cover-image css fontsize geometry github-repo graphics image knit link-citations listing lof lot
    mainfont page-layout reference-location site title-block-banner url""".split()  # noqa: SIM905
)
# HTML's elements, but for those of one letter and `var`, which prose has as `List<T>` or `<var>`.
HTML_ELEMENTS = frozenset(
    """abbr address article aside audio big blockquote body button canvas caption center cite code
    dd del details dfn div dl dt em embed figcaption figure font footer form h1 h2 h3 h4 h5 h6 head
    header hr html iframe img input ins kbd label li link main mark meta nav noscript object ol
    picture pre samp script section select small source span strike strong style sub summary sup
    svg table tbody td template textarea tfoot th thead tr tt ul video""".split()  # noqa: SIM905
)


class Markup(NamedTuple):
    name: str  # Never the text inside it, which may be private.
    advice: str


_AS_CODE = "put it in `backticks` if it is meant to be shown"
_REFER = "refer with @label, and cite with [@key]"
_BOX = "write a box as ::: {.callout-note}"
_NAME = r"[A-Za-z][\w:+-]{0,30}"
_LONGEST_ROLE = 40
_ROLE = regex(rf"(?:(?<![A-Za-z0-9]):{_NAME}:|\{{{_NAME}\}})\Z", re.A)
_COMMAND = regex(r"\\[A-Za-z]{2,30}+(?P<argument>\*?\{)?")
_PATH_END = regex(r"(?:[A-Za-z]:|[A-Za-z0-9_.%\\]|\\\w{1,20})\Z")  # `C:\Users\kim`
_INLINE = {
    r"\{\{(?!<)[ %-]*+[A-Za-z_\"'][^{}\n]{0,200}\}\}": Markup("the template {{ … }}", _AS_CODE),
    r"\{%[^\n]{1,200}?%\}": Markup("the template tag {% … %}", _AS_CODE),
    r"\{:[ :]?[.#a-z][^{}\n]{0,200}\}": Markup("kramdown's {: … }", "write {#label .class}"),
    r"\\#[a-z]+:[\w-]+\)": Markup(r"bookdown's (\#…)", "write {#label}"),
}
_LINES = {
    r"\([\w:.-]{1,80}\)=[ \t]*$": Markup("MyST's (label)=", "write {#label} after the heading"),
    r"\+\+\+(?: \{.*)?$": Markup("MyST's +++", "remove it"),
    r"\.\. (?:[a-z][\w:-]{0,30}::|_[\w-]+:)": Markup("this reStructuredText directive", _BOX),
    r"(?:!!!|\?\?\?\+?) [a-z]+(?: \".*\")?$": Markup("this MkDocs admonition", _BOX),
    r"(?:\[TOC\]|\[toc\])$": Markup("[TOC]", "remove it: the contents are made for you"),
}


def _any_of(patterns: dict[str, Markup]) -> re.Pattern[str]:
    return regex("|".join(f"({pattern})" for pattern in patterns), re.M)


_ANY_INLINE, _ANY_LINE = _any_of(_INLINE), _any_of(_LINES)


def inline_at(text: str, pos: int, end: int) -> Markup | None:
    """Return the markup at a brace or a backslash, or the role before a backtick."""
    if found := _ANY_INLINE.match(text, pos, end):
        return list(_INLINE.values())[(found.lastindex or 1) - 1]
    near = max(0, pos - _LONGEST_ROLE)
    if text[pos] == "`" and text[pos - 1 : pos] in ":}":
        role = _ROLE.search(text, near, pos)
        return Markup(f"the role {role[0]}", _REFER) if role else None
    command = _COMMAND.match(text, pos, end)
    if command and (command["argument"] or not _PATH_END.search(text, near, pos)):
        name = command[0].rstrip("*{")
        return Markup(f"the TeX command {name}", f"put math between dollars, or {_AS_CODE}")
    return None


def line_at(text: str, pos: int, end: int) -> Markup | None:
    found = _ANY_LINE.match(text, pos, end)
    return list(_LINES.values())[(found.lastindex or 1) - 1] if found else None
