"""Numbers a chapter's sections, equations, figures, tables, boxes and footnotes."""

import dataclasses
import itertools
import string
from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.model.book import DEEPEST_LEVEL, SECTION_LEVEL, Book, Chapter, Target, opens_section
from jopan.model.nodes import (
    HIDDEN,
    OUTPUTS,
    Block,
    Box,
    Element,
    Equation,
    Figure,
    Footnote,
    Group,
    Heading,
    Item,
    List,
    Node,
    Outputs,
    Table,
    Term,
)
from jopan.model.tree import PLAIN_LEAVES, mapped, of_type, rewrite, with_children
from jopan.resolve.equations import number_equation
from jopan.resolve.reading import source_line

E = TypeVar("E", bound=Element)
Float = TypeVar("Float", Figure, Table, Group)
_ALWAYS_COUNTED = (Equation, Term, Box, Heading, Footnote)  # The rest only if they have a label.


@dataclass(frozen=True)
class Numbered:
    chapter: Chapter
    targets: list[tuple[str, Target]]  # With their anchors, in reading order.
    counts: Counter[str]  # How far each counter has come.
    generated: list[str]  # The numbers that equations were given,
    tags: list[tuple[Position, str]]  # and those that the author typed.
    solutions: list[str]  # The anchors of those that some output may show.


def number(chapter: Chapter, book: Book, counts: Counter[str]) -> Numbered:
    """`counts` says where the chapter's counters start. Only the book's settings are used."""
    numbering = _Numbering(chapter, book, counts.copy())
    title = numbering.visit_all(chapter.title, OUTPUTS)
    blocks = mapped(chapter.blocks, numbering.visit_own_block)
    return Numbered(
        dataclasses.replace(chapter, title=title, blocks=blocks),
        numbering.targets,
        numbering.counts,
        numbering.generated,
        numbering.tags,
        numbering.solutions,
    )


def number_footnotes(chapter: Chapter) -> Chapter:
    """Nothing refers to a note by its number, so those that are withheld leave no gap."""
    if not chapter.find(Footnote):
        return chapter
    numbers = itertools.count(1)

    def numbered(note: Footnote) -> Footnote:
        return replace(note, number=str(next(numbers)))

    title = rewrite(chapter.title, (Footnote,), numbered)
    blocks = rewrite(chapter.blocks, (Footnote,), numbered)
    return dataclasses.replace(chapter, title=title, blocks=blocks)


class _Numbering:
    def __init__(self, chapter: Chapter, book: Book, counts: Counter[str]) -> None:
        self.chapter, self.words, self.counts = chapter, book.words, counts
        self.counting = True  # Not in what no edition shows.
        self.given: dict[tuple[str, str], str] = {}  # By word and label.
        self.targets: list[tuple[str, Target]] = []
        self.generated: list[str] = []
        self.tags: list[tuple[Position, str]] = []
        self.solutions: list[str] = []
        self.exercise = ""  # The anchor of the one that a solution here would answer.
        self.panels: dict[str, tuple[str, str]] = {}  # By anchor: its group's number, its letter.
        self.lines: dict[str, tuple[str, str]] = {}  # By anchor: its number, and its box.

    def visit_own_block(self, block: Block) -> Node:
        if not (isinstance(block, Heading) and opens_section(block)):
            return self.visit(block, OUTPUTS)
        self.exercise = ""
        if self.chapter.number and block.numbered and HIDDEN not in block.conditions:
            block = replace(block, number=self.next_number("section", block.anchor))
        if self.chapter.role in ("chapter", "appendix"):
            block = replace(block, source=source_line(block, self.words))
        heading = self.target(block, block.outputs, "section", block.number)
        return with_children(heading, partial(self.visit_all, outputs=block.outputs))

    def visit_all(self, nodes: tuple[Any, ...], outputs: Outputs) -> tuple[Any, ...]:
        return mapped(nodes, lambda node: self.visit(node, outputs), PLAIN_LEAVES)

    def visit(self, node: Node, outputs: Outputs) -> Node:
        was_counting = self.counting
        if isinstance(node, Element):
            self.counting = was_counting and HIDDEN not in node.conditions
            outputs &= node.outputs
            if node.anchor or type(node) in _ALWAYS_COUNTED:
                node = self.numbered(node, outputs)
        node = with_children(node, partial(self.visit_all, outputs=outputs))
        self.counting = was_counting
        return node

    def numbered(self, node: Element, outputs: Outputs) -> Element:
        match node:
            case Equation():
                return self.equation(node, outputs)
            case Term():
                return self.target(node, outputs)
            case Box():
                return self.box(node, outputs)
            case Heading():  # Below a section, or inside another block.
                level = min(DEEPEST_LEVEL, max(SECTION_LEVEL + 1, node.level))
                return self.target(replace(node, level=level), outputs, "section")
            case Footnote():
                return self.target(node, outputs)
            case Item() if node.anchor in self.lines:
                line, box = self.lines[node.anchor]
                target = Target("line", line, self.chapter, node, outputs, within=box)
                self.targets.append((node.anchor, target))
                return node
            case Figure():
                return self.named(node, outputs, "figure")
            case Table():
                return self.named(node, outputs, "table")
            case Group():
                return self.named(node, outputs, node.of)
        return self.target(node, outputs)

    def count(self, what: str) -> int:
        self.counts[what] += 1
        return self.counts[what]

    def next_number(self, word: str, label: str) -> str:
        """Two editions may each have their own version of one label. Both get its number."""
        if not self.counting:
            return ""
        if not label or (word, label) not in self.given:
            self.given[word, label] = f"{self.chapter.number}.{self.count(word)}".removeprefix(".")
        return self.given[word, label]

    def target(self, node: E, outputs: Outputs, word: str = "", number: str = "") -> E:
        """Register a node, giving it an anchor if it has no label."""
        if not node.anchor:
            kind = type(node).__name__.lower()
            node = replace(node, anchor=f"{self.chapter.slug}--{kind}{self.count(f'{kind}#')}")
        self.targets.append((node.anchor, Target(word, number, self.chapter, node, outputs)))
        return node

    def named(self, node: Float, outputs: Outputs, word: str) -> Float:
        if panel := self.panels.get(node.anchor):
            number, name = "".join(panel), panel[1]
        else:
            number = self.next_number(word, node.anchor)
            name = self.words.numbered(word, number)
        if isinstance(node, Group):
            kind = Table if node.of == "table" else Figure | Group
            parts = (part for part in node.blocks if isinstance(part, kind) and part.anchor)
            labels = dict.fromkeys(p.anchor for p in parts if HIDDEN not in p.conditions)
            for letter, label in zip(string.ascii_lowercase, labels if number else ()):
                self.panels[label] = number, f"({letter})"
        return self.target(replace(node, name=name), outputs, word, number)

    def equation(self, node: Equation, outputs: Outputs) -> Equation:
        def new_number(label: str) -> str:
            self.generated.append(self.next_number("equation", label))
            return self.generated[-1]

        tex, numbers, typed = number_equation(node.tex, node.anchor, new_number)
        rows = tuple(label for label, _ in numbers if label != node.anchor)
        node = replace(node, tex=tex, row_anchors=rows)
        self.tags += [(node.at, tag) for tag in typed if outputs]
        for label, given in numbers:
            number = given if self.counting else ""
            self.targets.append((label, Target("equation", number, self.chapter, node, outputs)))
        return node

    def box(self, box: Box, outputs: Outputs) -> Box:
        word = f"box-{box.kind}"
        if box.kind == "sol":
            box = replace(box, exercise=box.exercise or self.exercise)
        if box.anchor and box.numbered and box.kind != "sol":
            number = self.next_number(word, box.anchor)
            box = replace(box, name=self.words.numbered(word, number))
            box = self.target(box, outputs, word, number)
        else:
            box = self.target(replace(box, name=self.words.filled(word)), outputs)
        if box.kind == "sol" and outputs:
            self.solutions.append(box.anchor)
        for steps in of_type(box.blocks, List):
            for line, item in enumerate(steps.items, steps.start or 0):
                if item.anchor and steps.start is not None:
                    self.lines[item.anchor] = item.marker.rstrip(".") or str(line), box.anchor
        if box.kind in ("exr", "exm", "sol"):
            self.exercise = box.anchor if box.kind == "exr" else ""
        return box
