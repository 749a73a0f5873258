"""One directive, cut into its argument, its options and its body."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import Blocks, Inlines
from jopan.read.dialects import quarto
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.block import read_blocks
from jopan.read.markdown.block.raw import RawDirective
from jopan.read.markdown.conditions import E, guarded
from jopan.read.markdown.inline import read_inlines
from jopan.read.markdown.source import MAX_NESTING, Source
from jopan.read.markdown.structure import build_blocks
from jopan.read.myst import vocabulary

_COLON_OPTION = regex(r"\s*+:([A-Za-z][\w.-]*+):(?![:\w]*`):?(.*)")
_YAML_OPTION = regex(r"(\s*+)([A-Za-z][\w.-]*+):(?:\s(.*)|$)")
_CLASS_OPTIONS = ("class", "figclass", "class-container")
# How a web page folds or places a block. Paper shows it open, in the column.
_SCREEN_CLASSES = (".dropdown", ".toggle", ".toggle-shown", ".margin", ".simple")
_SCREEN_OPTIONS = ("open", "icon", "animate", "color", "sync", "selected", "gutter")


@dataclass
class Directive:
    at: Position
    name: str
    argument: str
    typed: Attributes  # Its label, its classes and its other options.
    body: str
    body_line: int
    level: int
    source: Source

    @property
    def title(self) -> Inlines:
        return self.inlines(self.argument)

    def inlines(self, text: str) -> Inlines:
        return read_inlines(text, self.at, self.source)

    def blocks(self) -> Blocks:
        return self.read(self.body, self.body_line)

    def read(self, text: str, line: int) -> Blocks:
        """Parse Markdown that starts at a line of the file."""
        source = self.source
        outer = source.first_line, source.myst.depth
        if (depth := source.myst.depth + self.level + 1) > MAX_NESTING // 2:
            source.too_deep(self.at)
            return ()
        source.first_line, source.myst.depth = line, depth
        blocks = build_blocks(read_blocks(text, source), source)
        source.first_line, source.myst.depth = outer
        return blocks

    def fenced(self, info: str) -> Blocks:
        """Read the body as a code block with this after its fence."""
        fence = "~" * max([2, *map(len, re.findall("~+", self.body))]) + "~"
        return self.read(f"{fence} {info}\n{self.body.strip(chr(10))}\n{fence}", self.body_line - 1)

    def flag(self, name: str) -> bool:
        """Whether an option that needs no value is on."""
        return self.typed.get(name, "false").lower() != "false"

    def labelled(self, node: E) -> E:
        """Give a node the directive's label, and the conditions of its classes."""
        return guarded(replace(node, anchor=self.typed.anchor or node.anchor), self.typed)

    def numbering_label(self, kind: str) -> str:
        """MyST numbers without a label what jopan numbers only with one."""
        return self.typed.anchor or self.source.new_label(kind)

    def ignore(self, message: str, hint: str = "") -> None:
        self.source.report.ignored(self.at, f"{{{self.name}}}", message, hint)


def split(raw: RawDirective, source: Source) -> Directive:
    lines = raw.text.split("\n")
    has_options = raw.name[0].isalpha()
    options, places, count = _options(lines) if has_options else ({}, {}, 0)
    pairs = {key: quarto.scalar(parts) for key, parts in options.items()}
    if "header" in options:  # A row of a {csv-table}, with its own quotes.
        pairs["header"] = " ".join(options["header"])
    classes = [name for key in _CLASS_OPTIONS for name in re.findall(r"[\w-]+", pairs.pop(key, ""))]
    anchor = pairs.pop("label", "") or pairs.pop("name", "")
    classes = ["column-page" if name == "full-width" else name for name in classes]
    typed = Attributes(vocabulary.label(anchor), tuple(classes), pairs, places)
    typed = source.watch(typed, raw.at, f"on {{{raw.name}}}")
    typed.acted_on(*_SCREEN_CLASSES, *_SCREEN_OPTIONS)
    if pairs.get("align") == "center":
        typed.acted_on("align")
    body = "\n".join(lines[count:])
    first = raw.at.line + 1 + count
    return Directive(raw.at, raw.name, raw.argument, typed, body, first, raw.level, source)


def _options(lines: list[str]) -> tuple[dict[str, list[str]], dict[str, int], int]:
    """Return each option's lines of text, its line below the fence, and how many lines they take.

    They are not read as YAML, which would refuse the colons and backslashes of a caption.
    """
    options: dict[str, list[str]] = {}
    places: dict[str, int] = {}
    rules = [n for n, line in enumerate(lines) if line.rstrip() == "---"]
    if len(rules) < 2 or rules[0] > 0:
        count = 0
        # Sphinx would print options after a blank line, but they may be meant to withhold.
        start = 1 if len(lines) > 1 and not lines[0].strip() else 0
        for number, line in enumerate(lines[start:], start + 1):
            if not (found := _COLON_OPTION.match(line)):
                break
            options[found[1]], places[found[1]], count = [found[2].strip()], number, number
        return options, places, count
    value: list[str] = []
    indent = 0
    for number, line in enumerate(lines[1 : rules[1]], 2):
        found = _YAML_OPTION.match(line)
        if found and (len(found[1]) <= indent or not any(value)):  # A key inside another counts.
            value = options[found[2]] = [(found[3] or "").strip()]
            places[found[2]], indent = number, len(found[1])
        elif not line.startswith("#"):
            value.append(line.strip())
    groups = ("mystnb", "render", "figure", "image")
    return {k: v for k, v in options.items() if any(v) or k not in groups}, places, rules[1] + 1
