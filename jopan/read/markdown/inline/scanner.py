"""The state of one run of inline text, and the loop that applies the rules to it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import cast

from markdown_it.rules_inline.state_inline import Delimiter

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.macros import brace_pairs
from jopan.model.nodes import Around, Condition, Inline, Text
from jopan.read.markdown.inline.emphasis import nest_emphasis
from jopan.read.markdown.pending import Scanned
from jopan.read.markdown.source import MAX_NESTING, Source
from jopan.read.markdown.verbatim import Stretch, Verbatim

# A rule looks at `pos`. If its syntax starts there, it adds nodes, moves on and returns True.
InlineRule = Callable[["Scanner"], bool]

_SPECIAL = regex(r"[\n\\`$*_~\[!<&@{^\"']|==|%%|h(?=ttps?://)|w(?=ww\.)")
_NEWLINE = regex("\n")
_CLOSING_TAG = regex(r"</([A-Za-z][A-Za-z0-9-]*+)>")
_BRACKET = regex(r"\[|\](?:\([^\s()\[\]]*\))?")


class Scanner:
    def __init__(
        self, text: str, at: Position, source: Source, rules: Mapping[str, Sequence[InlineRule]]
    ) -> None:
        self.text = text
        self.source = source
        self.verbatim = Verbatim(text)
        self.pos = 0
        self.end = len(text)
        self.nodes: list[Scanned] = []
        self.delimiters: list[Delimiter] = []
        self.allows_blocks = False  # Whether equations, figures and tables may be blocks here.
        self.in_link = False
        self.judged_tag = -1  # Where a tag starts whose conditions are taken care of.
        self.conditions: list[Condition] = []  # For the whole text,
        self.tags: list[Around] = []  # as are these.
        self._tag_pairs: dict[re.Pattern[str], dict[int, re.Match[str]]] = {}
        self.open_quotes: dict[str, str] = {}  # What each straight one will close as.
        self._depth = 0
        self._rules = rules
        self._newlines: list[int] = []
        self._lines = [at]
        for found in _NEWLINE.finditer(text):
            self._newlines.append(found.start())
            self._lines.append(Position(at.file, at.line + len(self._newlines)))
        self._found: dict[str, tuple[int, int]] = {}

    @property
    def at(self) -> Position:
        return self.position(self.pos)

    def position(self, pos: int) -> Position:
        return self._lines[bisect_left(self._newlines, pos)]

    def error(self, message: str, hint: str) -> None:
        self.source.report.error_at(self.at, message, hint)

    def warning(self, message: str, hint: str) -> None:
        self.source.report.warning_at(self.at, message, hint)

    @property
    def before(self) -> str:
        return self.text[self.pos - 1] if self.pos else "\n"

    @property
    def after_word(self) -> bool:
        """Whether a Latin letter or a digit comes just before."""
        return self.before.isascii() and self.before.isalnum()

    def match(self, pattern: re.Pattern[str], pos: int | None = None) -> re.Match[str] | None:
        return pattern.match(self.text, self.pos if pos is None else pos, self.end)

    def find(self, closer: str, start: int) -> int:
        """Like `str.find`, but many openers without a closer cost one search."""
        since, found = self._found.get(closer, (len(self.text) + 1, -1))
        if start < since or 0 <= found < start:
            found = self.text.find(closer, start)
            self._found[closer] = start, found
        return found if found + len(closer) <= self.end else -1

    def closing_bracket(self, pos: int) -> int:
        """Return the position of the `]` that pairs with the `[` at `pos`, or 0."""
        close = self._brackets.get(pos, 0)
        return close if close < self.end else 0

    def closing_brace(self, pos: int) -> int:
        """Return the position of the `}` that pairs with a `{` at `pos`, or 0."""
        close = self._braces.get(pos, 0)
        return close if close < self.end else 0

    def closing_tag(self, tags: re.Pattern[str]) -> re.Match[str] | None:
        """Return the partner of the tag that opens here. The pattern has a `slash` and a `name`."""
        if tags not in self._tag_pairs:
            pairs = self._tag_pairs[tags] = {}
            waiting: dict[str, list[int]] = {}
            for tag in self.verbatim.outside(tags):
                if isinstance(tag, Stretch):
                    continue
                openers = waiting.setdefault(tag["name"].lower(), [])
                if not tag["slash"]:
                    openers.append(tag.start())
                elif openers:
                    pairs[openers.pop()] = tag
        closer = self._tag_pairs[tags].get(self.pos)
        return closer if closer and closer.end() <= self.end else None

    def add(self, node: Scanned, end: int) -> bool:
        self.nodes.append(node)
        self.pos = end
        return True

    def add_text(self, text: str, end: int) -> bool:
        self.nodes.append(Text(self.position(self.pos), text))
        self.pos = end
        return True

    def read(self, start: int, end: int, *, link: bool = False) -> list[Inline]:
        """Parse a part of the text, such as a link's. Its text is still in pieces."""
        return cast(list[Inline], self.scan(start, end, link=link))  # No rule adds a block here.

    def scan(
        self, start: int, end: int, *, blocks: bool = False, link: bool = False
    ) -> list[Scanned]:
        """Apply the rules to a part of the text, and leave the scanner as it was."""
        if self._depth >= MAX_NESTING:
            self.source.too_deep(self.at)
            return [Text(self.at, self.text[start:end])]
        outer = self.pos, self.end, self.nodes, self.delimiters, self.allows_blocks, self.in_link
        self.pos, self.end, self.nodes, self.delimiters = start, end, [], []
        self.allows_blocks, self.in_link = blocks, link or self.in_link
        self._depth += 1
        while special := _SPECIAL.search(self.text, self.pos, end):
            pos = special.start()
            if pos > self.pos:
                self.add_text(self.text[self.pos : pos], pos)
            for rule in self._rules[self.text[pos]]:
                if rule(self):
                    break
            else:
                self.add_text(self.text[pos], pos + 1)
        if self.pos < end:
            self.add_text(self.text[self.pos : end], end)
        nodes = nest_emphasis(self) if self.delimiters else self.nodes
        self._depth -= 1
        self.pos, self.end, self.nodes, self.delimiters, self.allows_blocks, self.in_link = outer
        return nodes

    @cached_property
    def closed_tags(self) -> frozenset[str]:
        return frozenset(_CLOSING_TAG.findall(self.text))

    @cached_property
    def _braces(self) -> dict[int, int]:
        return brace_pairs(self.text)

    @cached_property
    def _brackets(self) -> dict[int, int]:
        pairs: dict[int, int] = {}
        stack: list[int] = []
        for found in self.verbatim.outside(_BRACKET):
            if isinstance(found, Stretch):
                continue
            if found[0] == "[":
                stack.append(found.start())
            elif stack:
                pairs[stack.pop()] = found.start()
        return pairs
