"""Turn what the scanner found into a node's content: merge its text, and trim its spaces."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import cast

from jopan.model.nodes import Break, Inline, Inlines, Text
from jopan.model.tree import PLAIN_LEAVES
from jopan.read.markdown.pending import LoneTag, Scanned, Splitter

_SPACES = re.compile(r"[ \t\n]{2,}|[\t\n]")

Run = Sequence[Inline | LoneTag]  # Inlines as the rules added them, with text in many pieces.


def merged(run: Run, *, trim: bool = False) -> Inlines:
    """Join adjacent text, without spaces around line breaks or, with `trim`, at either end."""
    nodes: list[Inline] = []
    pieces: list[Text | LoneTag] = []  # A tag that found no partner is text too.
    trim_start = trim
    for node in run:
        if isinstance(node, (Text, LoneTag)):
            pieces.append(node)
            continue
        is_break = isinstance(node, Break)
        if pieces:
            nodes += _joined(pieces, trim_start, is_break)
            pieces = []
        nodes.append(node)
        trim_start = is_break
    if pieces:
        nodes += _joined(pieces, trim_start, trim)
    return tuple(nodes)


def _joined(pieces: list[Text | LoneTag], trim_start: bool, trim_end: bool) -> list[Text]:
    text = pieces[0].text if len(pieces) == 1 else "".join([piece.text for piece in pieces])
    if "  " in text or "\n" in text or "\t" in text:  # Far quicker than the pattern.
        text = _SPACES.sub(" ", text)
    if trim_start:
        text = text.lstrip(" ")
    if trim_end:
        text = text.rstrip(" ")
    if not text:
        return []
    for piece in pieces:
        if piece.text.strip():
            return [Text(piece.at, text)]
    return [Text(pieces[0].at, text)]


def runs_and_blocks(parts: Sequence[Scanned]) -> Iterator[Splitter | LoneTag | list[Inline]]:
    """Yield each block or tag by itself, and each run of inlines between them as a list."""
    for is_block, group in groupby(parts, lambda part: isinstance(part, Splitter | LoneTag)):
        if is_block:
            yield from cast(Iterator[Splitter | LoneTag], group)
        else:
            yield cast(list[Inline], list(group))


def split_at_blocks(parts: Sequence[Scanned]) -> Iterator[Splitter | list[Inline | LoneTag]]:
    """Yield the blocks, and the runs between them that are not blank, stripped."""
    for is_block, group in groupby(
        parts, lambda part: type(part) not in PLAIN_LEAVES and isinstance(part, Splitter)
    ):
        if is_block:
            yield from cast(Iterator[Splitter], group)
        elif run := _stripped(cast(list[Inline | LoneTag], list(group))):
            yield run


def _stripped(run: list[Inline | LoneTag]) -> list[Inline | LoneTag]:
    start, end = 0, len(run)
    while start < end and is_blank(run[start]):
        start += 1
    while start < end and is_blank(run[end - 1]):
        end -= 1
    run = run[start:end]
    if run and isinstance(first := run[0], Text):
        run[0] = Text(first.at, first.text.lstrip())
    if run and isinstance(last := run[-1], Text):
        run[-1] = Text(last.at, last.text.rstrip())
    return run


def is_blank(node: Scanned) -> bool:
    return isinstance(node, Break) or (isinstance(node, Text) and not node.text.strip())
