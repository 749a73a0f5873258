"""The one place where what an edition withholds leaves the tree.

It works in two steps, with numbering between them, so that every edition has the same numbers:
`judge` gives each node its outputs, and `sift` removes those that have none.
"""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from jopan.base.diagnostics import Position, Report
from jopan.base.memory import Memory
from jopan.model import nodes as n
from jopan.model.book import Book, Chapter, Target, once_a_chapter
from jopan.model.config import Editions
from jopan.model.lectures import lecture_numbers
from jopan.model.nodes import SOLUTION, Element, Node
from jopan.model.plain import plain_text
from jopan.model.tree import PLAIN_LEAVES, children, flatten, unless_same, with_children
from jopan.resolve.conditions import LATER, NONE, SHOWN, Judge, Verdict
from jopan.resolve.release import Release
from jopan.resolve.targets import answered_exercises, followed
from jopan.resolve.texts import SETTINGS, texts_of, with_texts

BLANK = "________"  # Of one length, which tells nothing of the answer.
_NEAR = 20  # So many nodes back is far enough to find the words before a blank.


class Sifted(NamedTuple):
    book: Book
    removed: list[Node]  # With all that they held.


class _Judged(NamedTuple):
    text: Chapter
    is_closed: bool
    has_drafts: bool


class Gate:
    def __init__(
        self, editions: Editions, release: Release, report: Report, memory: Memory
    ) -> None:
        self.editions, self.release, self.report, self.memory = editions, release, report, memory
        self.touched: set[str] = set()  # The slugs of the texts that may have something to remove,
        self.closed: set[str] = set()  # and of those that go whole.
        self.orphans: set[Position] = set()  # The solutions of withheld exercises.
        self.has_drafts = False

    def judge(self, book: Book) -> Book:
        return with_texts(book, [self._judged(text) for text in texts_of(book)])

    def _judged(self, text: Chapter) -> Chapter:
        if self.release.is_whole and not _has_guards(text):
            return text
        key = ("judge", text, self.editions.drafts)
        judged = self.memory.step(key, (), partial(self._marked, text), self.report)
        self.touched.add(text.slug)
        if judged.is_closed:
            self.closed.add(text.slug)
        self.has_drafts |= judged.has_drafts
        return judged.text

    def _marked(self, text: Chapter) -> _Judged:
        judge = Judge(self.editions, text.meta, self.report)
        whole = judge.verdict(text.conditions)
        if self.release.chapter_is_to_come(text):
            whole &= LATER
        marker = _Marker(judge, self.release, self.release.sections_to_come(text))
        title, blocks = marker.marked(text.title, SHOWN), marker.marked(text.blocks, whole)
        text = dataclasses.replace(text, title=title, blocks=blocks)
        return _Judged(text, not whole.outputs, judge.met_draft)

    def follow_exercises(self, targets: Mapping[str, Target], solutions: list[str]) -> None:
        """A solution goes with its exercise, which only numbering can tell."""
        for solution, exercise in answered_exercises(targets, solutions).items():
            if not targets[exercise].outputs and (chapter := targets[solution].chapter):
                self.orphans.add(targets[solution].node.at)
                self.touched.add(chapter.slug)

    def sift(self, book: Book) -> Sifted:
        """Return a judged book without what is withheld."""
        if not self.touched:
            return Sifted(book, [])
        texts, removed = [], []
        for text in texts_of(book):
            if text.slug in self.touched:
                inputs = (text.slug in self.closed, frozenset(self.orphans))
                sift = partial(self._sifted, text)
                text, lost = self.memory.step(("sift", text), inputs, sift, self.report)
                removed += lost
            texts.append(text)
        book = with_texts(book, texts)

        def remaining(chapters: list[Chapter]) -> list[Chapter]:
            return [chapter for chapter in chapters if chapter.slug not in self.closed]

        parts = []
        for part in book.parts:
            if part.written and not remaining(part.written):
                removed += flatten((*part.title, *part.intro))
            else:
                parts.append(dataclasses.replace(part, chapters=remaining(part.chapters)))
        front, body = remaining(book.front), remaining(book.body)
        book = dataclasses.replace(book, front=front, body=body, parts=parts)
        return Sifted(book, removed)

    def _is_withheld(self, node: Element) -> bool:
        if isinstance(node, n.Box) and node.kind == "sol" and node.at in self.orphans:
            return True
        return not node.outputs

    def _sifted(self, text: Chapter) -> tuple[Chapter, list[Node]]:
        """Return what stays of a text, and the nodes that go."""
        if text.slug in self.closed:
            return text, text.nodes
        sieve = _Sieve(self._is_withheld)
        if text.slug == SETTINGS:  # Each piece of book.yaml keeps its place, even when empty.
            pieces = tuple(with_children(piece, sieve.sifted) for piece in text.blocks)
            return dataclasses.replace(text, blocks=pieces), flatten(sieve.removed)
        title, blocks = sieve.sifted(text.title), sieve.sifted(text.blocks)
        if not sieve.removed:
            return text, []
        return dataclasses.replace(text, title=title, blocks=blocks), flatten(sieve.removed)


def without(blocks: n.Blocks, unwanted: Callable[[Element], bool]) -> n.Blocks:
    """Return blocks as they would be if the gate had withheld some more of them."""
    return _Sieve(unwanted).sifted(blocks)


def sifted_targets(targets: Mapping[str, Target], book: Book, memory: Memory) -> dict[str, Target]:
    """Point the targets at the sifted book. One that has left it keeps nothing but its number."""

    def sifted(target: Target, _: Chapter | None, node: Element | None) -> Target:
        if target.outputs and node:
            return replace(target, node=node)
        at = target.node.at
        # A chapter or a part, which has no conditions of its own here, is taken to be to come.
        reasons = LATER.reasons if target.outputs else target.node.conditions
        name = target.node.name if isinstance(target.node, n.Box) else book.word("withheld")
        stub = n.Div(at, (n.Text(at, name),), (), conditions=reasons)
        return Target(target.word, target.number, None, stub, NONE)

    return followed("sift targets", targets, book, sifted, memory)


# The types that the next three functions may guard without any `conditions`. No other is asked.
_GUARDED_BY_KIND = (n.Heading, n.Box, n.Lab)


@once_a_chapter
def _has_guards(text: Chapter) -> bool:
    elements = text.find(Element)
    suspects = (node for node in elements if node.conditions or type(node) in _GUARDED_BY_KIND)
    return bool(text.conditions) or any(map(_is_guarded, suspects))


def _is_guarded(node: Element) -> bool:
    return bool(_conditions_of(node)) or (isinstance(node, n.Lab) and not node.shows_code)


def _conditions_of(node: Element) -> n.Conditions:
    if isinstance(node, n.Heading):
        return node.conditions + node.scope
    if isinstance(node, n.Box) and node.kind == "sol":
        return (*node.conditions, SOLUTION)
    return node.conditions


class _Marker:
    def __init__(self, judge: Judge, release: Release, waiting: set[Position]) -> None:
        self.judge, self.release, self.waiting = judge, release, waiting

    def marked(self, siblings: tuple[Any, ...], around: Verdict) -> tuple[Any, ...]:
        """Put in place of the conditions of some nodes what they have come to."""
        sections: list[tuple[int, Verdict]] = [(0, around)]  # Those that are open, with levels.
        result = []
        for node in siblings:
            if type(node) in PLAIN_LEAVES:
                result.append(node)
                continue
            if isinstance(node, n.Heading):
                while sections[-1][0] >= node.level:
                    sections.pop()
                own = self.verdict(node.scope, node.lectures or ())
                if node.at in self.waiting:
                    own &= LATER
                sections.append((node.level, sections[-1][1] & own))
            verdict = sections[-1][1]
            if isinstance(node, Element):
                if node.conditions or type(node) in _GUARDED_BY_KIND:
                    lectures = node.lectures if isinstance(node, n.Box | n.Lab) else ()
                    verdict &= self.verdict(_conditions_of(node), lectures)
                if node.conditions or (verdict is not SHOWN and verdict != SHOWN):
                    node = replace(
                        node,
                        conditions=verdict.reasons,
                        outputs=verdict.outputs,
                        is_solution=verdict.is_solution,
                    )
            # What a node holds is in its outputs already, but a reference to it needs the reason.
            inside = SHOWN if verdict.outputs else verdict
            result.append(with_children(node, partial(self.marked, around=inside)))
        return unless_same(siblings, result)

    def verdict(self, conditions: n.Conditions, lectures: tuple[str, ...]) -> Verdict:
        verdict = self.judge.verdict(conditions)
        waits = [lectures, *(lecture_numbers(c.typed) for c in conditions if c.kind == "lecture")]
        return verdict & LATER if any(map(self.release.is_to_come, waits)) else verdict


class _Sieve:
    def __init__(self, is_withheld: Callable[[Element], bool]) -> None:
        self.is_withheld = is_withheld
        self.removed: list[Node] = []

    def sifted(self, siblings: tuple[Any, ...]) -> tuple[Any, ...]:
        kept: list[Any] = []
        for index, node in enumerate(siblings):
            if type(node) in PLAIN_LEAVES:
                kept.append(node)
                continue
            if isinstance(node, Element) and self.is_withheld(node):
                self.removed.append(node)
                if isinstance(node, n.Cell):  # The others stay in their columns.
                    kept.append(n.Cell(node.at, (), colspan=node.colspan, rowspan=node.rowspan))
                elif _leaves_gap(node, kept, siblings[index + 1 : index + 2]):
                    kept.append(n.Text(node.at, BLANK))
                continue
            if isinstance(node, n.Lab) and not node.shows_code:
                self.removed.append(n.Code(node.at, node.code))
                node = replace(node, code="")
            before = len(self.removed)
            node = with_children(node, self.sifted)
            if len(self.removed) == before or not _is_husk(node):
                kept.append(node)
        return unless_same(siblings, kept)


def _leaves_gap(node: Element, before: list[Any], after: tuple[Any, ...]) -> bool:
    """Say whether a node is an answer inside a sentence, and not one between sentences."""
    if not (isinstance(node, n.Span) and node.is_solution):
        return False
    if after and isinstance(after[0], n.Text) and after[0].text[:1].isalpha():  # Its particle.
        return True
    last = next((each for each in reversed(before[-_NEAR:]) if not _is_blank(each)), None)
    return last is not None and not plain_text([last]).rstrip().endswith((".", "?", "!", BLANK))


def _is_husk(node: Node) -> bool:
    """Say whether a node that lost some content would show only a bullet, a mark or a frame."""
    if isinstance(node, n.Cell | n.Heading | n.Pictured | n.Lab):
        return False
    if isinstance(node, n.Box | n.Group | n.Table) and node.anchor and "--" not in node.anchor:
        return False  # It has a number.
    return all(map(_is_blank, children(node)))


def _is_blank(node: Node) -> bool:
    if isinstance(node, n.Cell):
        return all(map(_is_blank, node.content))
    return isinstance(node, n.Break) or (isinstance(node, n.Text) and not node.text.strip())
