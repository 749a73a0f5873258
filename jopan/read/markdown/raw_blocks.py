"""`{=tex}` and `{=html}` fences. One is read if jopan knows all its markup, or else stays code,
unless something in it may be private."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from markdown_it.token import Token

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import OUTPUTS, Blocks, Clause, Code, Condition, Element
from jopan.read.dialects import latex
from jopan.read.markdown.block import read_blocks
from jopan.read.markdown.block.raw import Branch, RawBlock, RawDirective
from jopan.read.markdown.conditions import withheld
from jopan.read.markdown.inline.tex_colors import has_white
from jopan.read.markdown.source import Source

T = TypeVar("T")
_FORMAT = regex(r"\{=(tex|latex|html5?)\}")
_MAY_WITHHOLD = regex(
    r"<script|<style|<!--|<(?!svg|path|rect|circle|line)\w++\s[^<>]*?\b(?:class|id|style|color|hidden)\b"
    r"|\\[hv]?phantom|\\begin\{(?:solution|comment)"
)
_INDENT = regex(r"^[ \t]+", re.M)


def with_twins_apart(raws: Sequence[RawBlock], built: list[Sequence[T]]) -> list[Sequence[T]]:
    """Neighbours in TeX and HTML say one thing twice, so each is kept to its own output."""
    outputs = [_output_of(raw) for raw in raws]
    for first, second in pairwise(range(len(raws))):
        pair = (first, second)
        if {outputs[i] for i in pair} == OUTPUTS and _are_alike(built[first], built[second]):
            for index in pair:
                only = (Condition("visible", (Clause("format", outputs[index]),)),)
                built[index] = [
                    withheld(b, only) if isinstance(b, Element) else b for b in built[index]
                ]
                outputs[index] = ""
    return built


def _output_of(raw: RawBlock) -> str:
    info = raw.token.info if isinstance(raw, Branch) else ""
    if isinstance(raw, RawDirective) and raw.name == "raw":
        info = f"{{={raw.argument.lower()}}}"
    found = _FORMAT.fullmatch(info.strip()) if info else None
    if not found:
        return ""
    return "pdf" if "tex" in found[1] else "html"


def _are_alike(*twins: Sequence[object]) -> bool:
    """A table is no twin of an equation or a page break, and what was left as code has none."""
    first, second = ({type(block) for block in blocks} for blocks in twins)
    return bool(first & second - {Code})


def raw_block(
    token: Token,
    at: Position,
    source: Source,
    build: Callable[[Sequence[RawBlock], Source], Blocks],
) -> Blocks | None:
    found = _FORMAT.fullmatch(token.info.strip())
    if not found or "{=" in token.content:
        return None
    text = token.content if "<pre" in token.content else _INDENT.sub("", token.content)
    if "tex" in found[1]:
        text = latex.without_comments(text)
    trial = Source(at.file, at.line + 1, source.box_kinds)
    build(read_blocks(text, trial), trial)
    is_unread = any("does not read" in fault.message for fault in trial.finish())
    if is_unread and not (_MAY_WITHHOLD.search(text) or has_white(text)):
        return None  # As code, all of it shows.
    inside = replace(source, first_line=at.line + 1)
    return build(read_blocks(text, inside), inside)
