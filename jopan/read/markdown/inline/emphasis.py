"""`*emph*`, `**strong**`, `~~strike~~` and `==mark==`, with a particle allowed right after."""

import unicodedata
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from markdown_it.rules_inline.balance_pairs import processDelimiters
from markdown_it.rules_inline.state_inline import Delimiter

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import (
    CodeSpan,
    Emphasis,
    Inline,
    Inlines,
    Math,
    Span,
    Strikeout,
    Strong,
    Text,
)
from jopan.model.plain import own_text
from jopan.read.markdown.pending import Scanned, Splitter
from jopan.read.markdown.source import MAX_NESTING
from jopan.read.markdown.tidy import Run, merged, split_at_blocks

if TYPE_CHECKING:
    from jopan.read.markdown.inline.scanner import Scanner

_RUN = regex(r"\*+|_+|~+|=+")
_CJK = regex("[\u1100-\u11ff\u3040-\u30ff\u3130-\u318f\u3400-\u9fff가-힣\uf900-\ufaff]")

Style = Callable[[Position, Inlines], Inline]
_STYLES: dict[str, Style] = {
    "*": Emphasis,
    "_": Emphasis,
    "~": Strikeout,
    "=": partial(Span, role="mark"),
}


def delimiter_run(scanner: "Scanner") -> bool:
    run = scanner.match(_RUN)
    assert run
    mark, length = run[0][0], len(run[0])
    before, after = scanner.before, scanner.text[run.end() : run.end() + 1] or "\n"
    opens, closes = _flanks(after, before), _flanks(before, after)
    is_inside_word = all(side.isascii() and side.isalnum() for side in (before, after))
    if mark == "_":
        # A particle may follow, but the underscores of `학습_자료_모음` are part of the name.
        opens = opens and not before.isalnum()
        closes = closes and (not after.isalnum() or bool(_CJK.match(after)))
    elif mark == "*":
        opens = opens and not (is_inside_word and after.isdigit())  # `2*3*4`, `x**2 + y**2`
    elif length != 2 or is_inside_word:  # `1~3`, `1~~3`, `a==b`
        opens = closes = False
    elif mark == "=":
        opens = opens and not scanner.after_word and before not in ")]"
    if not (opens or closes or run[0] == "**"):
        return scanner.add_text(run[0], run.end())
    for part in run[0] if mark in "*_" else [run[0]]:
        size = length if mark in "*_" else 0
        scanner.delimiters.append(Delimiter(ord(mark), size, len(scanner.nodes), -1, opens, closes))
        scanner.add_text(part, scanner.pos + len(part))
    return True


def _flanks(inner: str, outer: str) -> bool:
    """CommonMark's flanking rule, except that Hangul outside counts like a space."""
    if inner.isspace():
        return False
    if not _is_punctuation(inner) or outer.isspace() or _is_punctuation(outer):
        return True
    return bool(_CJK.match(outer))


def _is_punctuation(char: str) -> bool:
    return unicodedata.category(char)[0] in "PS"


def _pair_loose_bold(delimiters: list[Delimiter], nodes: list[Scanned]) -> None:
    """Pair the `**굵게 **` that editors export when a space was selected along with a word."""
    paired = {i for index, d in enumerate(delimiters) if d.end >= 0 for i in (index, d.end)}
    for index in range(len(delimiters) - 3):
        four = range(index, index + 4)
        if not delimiters[index].open or not paired.isdisjoint(four):
            continue
        if any((delimiters[i].marker, delimiters[i].length) != (ord("*"), 2) for i in four):
            continue
        outer, inner = delimiters[index : index + 2]
        if inner.token == outer.token + 1 and _starts_with_cjk(nodes[inner.token + 1]):
            outer.end, inner.end = index + 3, index + 2
            paired.update(four)


def _starts_with_cjk(node: Scanned) -> bool:
    return isinstance(node, Text | CodeSpan | Math) and bool(_CJK.match(own_text(node)))


def nest_emphasis(scanner: "Scanner") -> list[Scanned]:
    """Return the scanner's nodes, with those between paired delimiters wrapped."""
    delimiters = scanner.delimiters
    processDelimiters(cast(Any, None), delimiters)  # It does not use its state.
    _pair_loose_bold(delimiters, scanner.nodes)
    opens: dict[int, Style] = {}
    closes: set[int] = set()
    doubled: set[int] = set()  # The outer halves of `**`.
    for index in reversed(range(len(delimiters))):
        opener = delimiters[index]
        if opener.end < 0 or opener.token in doubled:
            continue
        closer, outer = delimiters[opener.end], delimiters[index - 1]
        style = _STYLES[chr(opener.marker)]
        if (
            style is Emphasis
            and (outer.marker, outer.token) == (opener.marker, opener.token - 1)
            and outer.end == opener.end + 1
            and delimiters[outer.end].token == closer.token + 1
        ):
            style = Strong
            doubled |= {outer.token, closer.token + 1}
        opens[opener.token] = style
        closes.add(closer.token)

    nodes: list[Scanned] = []
    around: list[tuple[Style, Position, list[Scanned]]] = []  # Each with the nodes before it.
    for index, node in enumerate(scanner.nodes):
        if index in opens:
            if len(around) >= MAX_NESTING:
                scanner.source.too_deep(node.at)
                return scanner.nodes
            around.append((opens[index], node.at, nodes))
            nodes = []
        elif index in closes:
            style, at, before = around.pop()
            before += _styled(style, at, nodes)
            nodes = before
        elif index not in doubled:
            nodes.append(node)
    return nodes


def _styled(style: Style, at: Position, nodes: list[Scanned]) -> list[Scanned]:
    """Emphasis that has a block inside closes before it and opens again after it."""
    if not any(isinstance(node, Splitter) for node in nodes):
        return [style(at, merged(cast(Run, nodes)))]
    return [
        style(part[0].at, merged(part)) if isinstance(part, list) else part
        for part in split_at_blocks(nodes)
    ]
