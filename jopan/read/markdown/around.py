"""Keeps a note of the HTML tags that leave only their content, since a style may hide that."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import Around, Authored, Element, Span
from jopan.read.markdown.conditions import withheld
from jopan.read.markdown.pending import Scanned
from jopan.read.markdown.tidy import merged, runs_and_blocks

T = TypeVar("T")
E = TypeVar("E", bound=Element)
STYLING = frozenset(("style", "color", "bgcolor"))  # The attributes that need no sheet.
_SHEET_NAME = regex(r"(?<![\w./-])[\w./-]+\.s?css\b")
_STYLE = regex(r"<style>([^<]*+)")
_SELECTING = STYLING | {"class", "id"}


@dataclass
class Styles:
    """What a file has said of styles so far."""

    sheets: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)  # The sheets that it names.
    is_styled: bool = False  # Whether any element has a style of its own.
    switched: Around | None = None  # A `\color{white}` that outlasts its paragraph.

    def take_settings(self, yaml: str) -> None:
        """Note the sheets of another tool's settings, under whichever of its keys they stand."""
        self.files += _SHEET_NAME.findall(yaml)
        self.sheets += _STYLE.findall(yaml)


def as_tag(typed: Authored, at: Position) -> Around:
    """Return a tag for the classes and attributes of what becomes no node that could keep them."""
    return Around("span", (*typed.attributes, ("class", " ".join(typed.classes))), at.line)


def can_be_styled(tag: Around) -> bool:
    return any(name in _SELECTING for name, _ in tag.attributes)


def within(node: T, tags: tuple[Around, ...]) -> T:
    """Note that a node stood inside some tags, of which the first is the outermost."""
    if not tags or not isinstance(node, Element):
        return node
    authored = replace(node.authored, within=tags + node.authored.within)
    return replace(node, authored=authored)  # type: ignore[return-value]


def in_place_of(old: Element, new: E) -> E:
    """Give a node the conditions and the tags of one that it takes the place of."""
    return withheld(within(new, old.authored.within), old.conditions)


def parts_within(parts: Sequence[Scanned], tag: Around) -> list[Scanned]:
    """Do so for each block among some parts, and for each run of text between."""
    result: list[Scanned] = []
    for part in runs_and_blocks(parts):
        if not isinstance(part, list):
            result.append(within(part, (tag,)))
        elif len(part) == 1 and isinstance(part[0], Element):
            result.append(within(part[0], (tag,)))
        elif merged(part, trim=True):
            result.append(within(Span(part[0].at, merged(part)), (tag,)))
        else:
            result += part
    return result
