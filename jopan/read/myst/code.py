"""Math, code, code cells, included files and glued outputs."""

import re

from markdown_it.token import Token
from msgspec.structs import replace

from jopan.base.patterns import regex
from jopan.model.nodes import Blocks, Div, Equation, Excerpt, Group, Include, Lab
from jopan.read.markdown.cell_blocks import cell_blocks
from jopan.read.markdown.code import raw_cell
from jopan.read.markdown.conditions import conditions_of, withheld
from jopan.read.markdown.inline.math import with_line_end
from jopan.read.markdown.raw_blocks import raw_block
from jopan.read.markdown.structure import build_blocks
from jopan.read.markdown.verbatim import without_comments
from jopan.read.myst import floats
from jopan.read.myst.directive import Directive
from jopan.read.myst.roles import glued
from jopan.read.myst.tex import aligned
from jopan.read.myst.vocabulary import MYSTNB_SWITCHES

_PYTHON = regex(r"i?python\d?|py")


def math(it: Directive) -> Blocks:
    """A blank line parts equations, which share the label."""
    tex = without_comments(f"{it.argument}\n{it.body}").strip()
    it.typed.acted_on("nowrap", "enumerated")
    parts = [tex] if "\\begin" in tex else re.split(r"\n\s*\n", tex)
    tex = r" \\ ".join(map(aligned, parts))
    if len(parts) > 1:
        tex = f"\\begin{{gathered}}{tex}\n\\end{{gathered}}"
    at = replace(it.at, line=it.at.line if it.argument else it.body_line - 1)
    return (it.labelled(Equation(at, with_line_end(tex))),) if tex else ()


def code_block(it: Directive) -> Blocks:
    return _listing(it, it.fenced(_language(it.argument or it.typed.get("language"))))


def _language(typed: str) -> str:
    return "python" if _PYTHON.fullmatch(typed.lower()) else typed


def _listing(it: Directive, blocks: Blocks) -> Blocks:
    if title := it.inlines(it.typed.get("caption") or it.typed.get("filename")):
        blocks = (Group(it.at, "listing", title, blocks),)
    return tuple(map(it.labelled, blocks))


def raw(it: Directive) -> Blocks:
    """Sphinx passes it to one output, so its source was never meant for readers."""
    token = Token("fence", "", 0, content=it.body, info=f"{{={it.argument.lower()}}}")
    blocks = raw_block(token, replace(it.at, line=it.body_line - 1), it.source, build_blocks)
    if blocks is None:
        it.ignore("jopan does not read this {raw} block, so it is left out", "write it as Markdown")
    return tuple(map(it.labelled, blocks or ()))


def code_cell(it: Directive) -> Blocks:
    source, tags = it.source, it.typed.get("tags")
    language = _language(it.argument.lower()) or source.myst.language
    cell = raw_cell(replace(it.at, line=it.body_line - 1), language, "", it.body.rstrip(), source)
    code = cell.body.code.lstrip("\n")
    skipped = len(cell.body.code) - len(code)
    options = {"tags": tags, "fig-cap": it.typed.get("caption"), "fig-alt": it.typed.get("alt")}
    if re.search("raises[-_]exception", tags):
        options["error"] = "true"
    for key, switch in MYSTNB_SWITCHES.items():
        if it.flag(key):
            options[switch] = "false"
    if "skip-execution" in tags:
        options["eval"] = "false"
    pairs = cell.attributes.pairs | {key: text for key, text in options.items() if text}
    cell = cell._replace(
        at=it.at,
        attributes=replace(cell.attributes, pairs=pairs),
        body=cell.body._replace(code=code),
        code_line=cell.code_line + skipped,
    )
    blocks = cell_blocks(cell, source)
    if blocks and isinstance(lab := blocks[0], Lab) and lab.caption and not lab.label:
        lab = replace(lab, label=it.numbering_label("fig"))
        return (withheld(lab, conditions_of(it.at, it.typed)),)
    return tuple(map(it.labelled, blocks))


def include(it: Directive) -> Blocks:
    typed = it.typed
    is_code = it.name == "literalinclude" or it.flag("literal") or "code" in typed.pairs
    language = typed.get("language") or typed.get("lang") or typed.get("code")
    lines = typed.get("lines")
    if "start-line" in typed.pairs or "end-line" in typed.pairs:
        start = typed.get("start-line", "0")  # Counted from 0.
        first = int(start) + 1 if re.fullmatch("[0-9]{1,9}", start) else start
        lines = f"{first}-{typed.get('end-line')}"
    excerpt = Excerpt(
        is_code,
        _language(language or it.argument.rpartition(".")[2]) if is_code else "",
        lines,
        *(
            typed.get(key)
            for key in ("start-at", "start-after", "end-at", "end-before", "pyobject")
        ),
    )
    typed.acted_on("relative-images", "relative-docs", "dedent")
    node = Include(it.at, it.argument, None if excerpt == Excerpt() else excerpt)
    return _listing(it, (Div(it.at, (), (node,)) if typed.anchor else node,))


def glue(it: Directive) -> Blocks:
    found = glued(it.argument, it.at, it.source)
    blocks = found.blocks(it.at) if found else ()
    if it.name == "glue:figure":
        return floats.captioned(it, blocks, it.blocks())
    return tuple(map(it.labelled, blocks))
