"""Resolves all that a numbered chapter says about the rest of the book."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.base.hints import Hints
from jopan.base.memory import Memory
from jopan.model.book import Chapter, Target, once_a_chapter
from jopan.model.nodes import (
    OUTPUTS,
    Box,
    Equation,
    Link,
    Math,
    Node,
    Outputs,
    Reference,
    Span,
    Table,
    Term,
    Text,
)
from jopan.model.tree import mapped, outputs_of, with_children
from jopan.model.words import Words
from jopan.resolve.alignment import align_numbers
from jopan.resolve.citations import Citations, prints_nothing
from jopan.resolve.links import Links
from jopan.resolve.particles import correct_particles
from jopan.resolve.references import Keys, References
from jopan.resolve.repeats import without_repeated_words
from jopan.resolve.terms import Glosses

_LINKED = {Math, Equation, Reference, Span, Term, Link, Box, Table}  # The rest only hold such.


@dataclass(frozen=True)
class Tables:
    """What a chapter needs to know of the others."""

    words: Words
    keys: Keys
    citations: Citations
    links: Links
    english: Mapping[str, Mapping[str, str]]  # Of each term, by slug and anchor.
    plain_math: Mapping[str, str]  # For the formulas in terms.
    exercises: Mapping[str, str]  # The exercise that each solution answers.
    suggest: Hints = field(default_factory=Hints)

    @cached_property
    def solutions(self) -> Mapping[str, str]:
        return {exercise: solution for solution, exercise in self.exercises.items()}


class Linked(NamedTuple):
    chapter: Chapter
    cited: set[str]  # The labels that it refers to.
    seen: dict[str, Target | None]  # Each label that it looked up.
    has_hints: bool


def link(chapter: Chapter, tables: Tables, report: Report, memory: Memory) -> Linked:
    """Resolve a chapter, unless the tables would tell it all that they told it before."""
    keys, targets = tables.keys, tables.keys.targets

    def resolve() -> Linked:
        watched, hints = _Watched(targets), tables.suggest.left
        linker = _Linker(chapter, keys.over(watched), tables, report)
        title = correct_particles(linker.visit_all(chapter.title, OUTPUTS))
        blocks = correct_particles(linker.visit_all(chapter.blocks, OUTPUTS))
        linked = dataclasses.replace(chapter, title=title, blocks=blocks)
        return Linked(linked, linker.references.cited, watched.seen, tables.suggest.left != hints)

    def holds(old: Linked) -> bool:
        was, now = list(old.seen.values()), list(map(targets.get, old.seen))
        if old.has_hints or any(a is not b and _seen(a) != _seen(b) for a, b in zip(was, now)):
            return False
        old.seen.update(zip(list(old.seen), now))  # Or it would keep old chapters alive.
        return True

    inputs = (
        (keys.works, keys.all_works, tables.citations.labels),
        tables.links.destinations(chapter),
        tables.english[chapter.slug],
        [(tables.exercises.get(box), tables.solutions.get(box)) for box in _boxes_in(chapter)],
    )
    return memory.step(("link", chapter), inputs, resolve, report, holds)


@once_a_chapter
def _boxes_in(chapter: Chapter) -> list[str]:
    return [box.anchor for box in chapter.find(Box)]


def _seen(target: Target | None) -> object:
    """Return all that a reference can show of a target, or be warned of."""
    if target is None:
        return None
    is_planned = target.chapter and target.chapter.planned
    named_by = target.number or target.node
    return target.word, named_by, target.outputs, target.within, target.node.conditions, is_planned


class _Watched(Mapping[str, Target]):
    """The book's targets, noting those that are looked up. Only hints go through them all."""

    def __init__(self, targets: Mapping[str, Target]) -> None:
        self.targets = targets
        self.seen: dict[str, Target | None] = {}

    def __getitem__(self, label: str) -> Target:
        self.seen[label] = self.targets.get(label)
        return self.targets[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self.targets)

    def __len__(self) -> int:
        return len(self.targets)


class _Linker:
    def __init__(self, chapter: Chapter, keys: Keys, tables: Tables, report: Report) -> None:
        self.file, self.tables, self.report = chapter.file, tables, report
        self.references = References(keys, tables.citations, tables.words, tables.suggest, report)
        self.glosses = Glosses(tables.english[chapter.slug], tables.plain_math, tables.words)

    def visit_all(self, nodes: tuple[Any, ...], outputs: Outputs) -> tuple[Any, ...]:
        visited = mapped(nodes, lambda node: self.visit(node, outputs), skipping=(Text,))
        if visited is nodes:
            return nodes
        visited = without_repeated_words(nodes, visited)
        return tuple(new for old, new in zip(nodes, visited) if not prints_nothing(old))

    def visit(self, node: Node, outputs: Outputs) -> Node:
        if type(node) is Math and "ref" not in node.tex:  # After text, most nodes are such.
            return node
        outputs &= outputs_of(node)
        if type(node) not in _LINKED:
            return with_children(node, partial(self.visit_all, outputs=outputs))
        if isinstance(node, (Reference, Link)):
            node = self.tables.links.named(node, self.file)
        match node:
            case Reference():
                return self.references.resolve(node, outputs)
            case Math() | Equation():
                return self.references.in_math(node, outputs) if "ref" in node.tex else node
            case Span(role="citation"):
                node = self.references.in_brackets(node)
            case Term():
                node = self.glosses.add(node, outputs)
            case Link():
                node = self.tables.links.resolve(node, self.file, self.report)
            case Box():
                if node.exercise and node.anchor not in self.tables.exercises:
                    self.report.error_at(node.at, f'unknown exercise "{node.exercise}"')
                exercise = self.tables.exercises.get(node.anchor, "")
                solution = self.tables.solutions.get(node.anchor, "")
                node = replace(node, exercise=exercise, solution=solution)
        around = self.references.box
        if isinstance(node, Box):
            self.references.box = node.anchor
        node = with_children(node, partial(self.visit_all, outputs=outputs))
        self.references.box = around
        return align_numbers(node) if isinstance(node, Table) else node
