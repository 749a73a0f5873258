"""Reads "L7", "2.3-2.5" or "exr-a,exr-b", and finds those parts of the book."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from jopan.base.diagnostics import Report, UsageError, suggest
from jopan.base.patterns import regex
from jopan.model import nodes as n
from jopan.model.book import Book, Chapter, Lecture
from jopan.model.handout import Passage, lecture_name
from jopan.model.lectures import lecture_number
from jopan.model.tree import children
from jopan.resolve.gate import without
from jopan.resolve.release import Release
from jopan.resolve.tasks import answers_after, tasks_of

_LECTURE = regex(r"[Ll](.+)|(.+)강")
_DASH = regex("[-–~]")
_LONGEST_ITEM = 200
_SELECTABLE = (n.Heading, n.Box, n.Lab, n.Code, n.Equation, n.Figure, n.Table, n.Group, n.Div)


class Selection:
    """Nodes are told apart by identity, since two paragraphs may be equal."""

    def __init__(self, book: Book, typed: str) -> None:
        self.book = book
        self.names: list[str] = []  # The items, each spelt in one way.
        self.lectures: list[Lecture] = []
        self._taken: set[int] = set()
        self._of_others: set[int] = set()  # In a chosen lecture's sections, but another's.
        self._numbered = {
            target.number.lower(): anchor
            for anchor, target in book.targets.items()
            if target.number and target.word in ("chapter", "appendix", "section")
        }
        for item in unicodedata.normalize("NFC", typed).split(","):
            self._add(item.strip().lstrip("@#"))
        self.passages = [p for chapter in book.chapters if (p := self._passage(chapter)).blocks]
        if not self.passages:
            raise UsageError(f'"{typed}" has nothing to print in this edition')

    def _add(self, item: str) -> None:
        if lecture := self._lecture(item):
            self._take_lecture(lecture)
            self.names.append(lecture_name(lecture.number))
        elif anchor := self._anchor(item):
            self._take(anchor, item)
            self.names.append(item if item == anchor else self.book.targets[anchor].number)
        elif len(item) > _LONGEST_ITEM or not self._add_range(item):
            raise UsageError(self._unknown(item))

    def _anchor(self, name: str) -> str:
        if name in self.book.targets:
            return name
        return self._numbered.get(name.lower().lstrip("0"), "")

    def _lecture(self, name: str) -> Lecture | None:
        if not (match := _LECTURE.fullmatch(name)):
            return None
        book, number = self.book, lecture_number(match[1] or match[2])
        lecture = next((each for each in book.lectures if each.number == number), None)
        may_come = lecture or (number.isdigit() and not book.config.lectures)
        if may_come and not Release(book, Report()).is_out(number):
            raise UsageError(
                f'lecture {number} is not released in this edition, whose "through" is '
                f"{book.config.through} (raise that in book.yaml, or choose another --edition)"
            )
        return lecture

    def _add_range(self, item: str) -> bool:
        """Labels have hyphens of their own, so each dash is tried."""
        for dash in _DASH.finditer(item):
            first, last = item[: dash.start()].strip(), item[dash.end() :].strip().lstrip("@#")
            if (start := self._anchor(first)) and (end := self._anchor(last)):
                self._take_between(start, end, (first, last))
            elif (one := self._lecture(first)) and (
                other := self._lecture(last) or self._lecture(lecture_name(last))
            ):
                for lecture in _between(self.book.lectures, one, other, item):
                    if has_handout(lecture):
                        self._take_lecture(lecture)
            else:
                continue
            self.names.append(f"{first}-{last}")
            return True
        return False

    def _take_between(self, start: str, end: str, typed: tuple[str, str]) -> None:
        targets, item = self.book.targets, "-".join(typed)
        self._take(start, typed[0])
        self._take(end, typed[1])
        kind, other = self._kind(start), self._kind(end)
        if kind != other:
            raise UsageError(f'the ends of "{item}" are not of one kind')
        alike = [a for a, t in targets.items() if "pdf" in t.outputs and self._kind(a) == kind]
        for anchor in _between(alike, start, end, item):
            target = targets[anchor]
            # 2.9-3.2 passes over the exercises of chapter 2, which have no number.
            if (target.number or not targets[start].number) and not _is_planned(target.chapter):
                self._take(anchor, anchor)

    def _kind(self, anchor: str) -> tuple[object, ...]:
        target = self.book.targets[anchor]
        if isinstance(target.node, n.Heading):
            return target.node.level, target.word == "part"
        return (target.word or type(target.node),)

    def _take(self, anchor: str, typed: str) -> None:
        target = self.book.targets[anchor]
        chapter, node = target.chapter, target.node
        if "pdf" not in target.outputs:
            where = "is only on the site" if target.outputs else "is withheld in this edition"
            raise UsageError(f'"{typed}" {where}')
        if _is_planned(chapter):
            raise UsageError(f'"{typed}" is not written yet')
        if part := next((part for part in self.book.parts if part.anchor == anchor), None):
            self._mark([block for chapter in part.written for block in chapter.blocks])
        elif not (chapter and isinstance(node, _SELECTABLE)):
            raise UsageError(f'"{typed}" is no section, box, equation, figure or table')
        elif anchor == chapter.anchor:
            self._mark(chapter.blocks)
        else:
            self._mark(_with_its_own(node, chapter))

    def _take_lecture(self, lecture: Lecture) -> None:
        if not has_handout(lecture):
            hint = f"give its sections {{lecture={lecture.number}}}"
            raise UsageError(f"lecture {lecture.number} has nothing in this edition ({hint})")
        self.lectures.append(lecture)
        own = {id(block) for section in lecture.sections for block in section.body}
        for chapter in self.book.body:
            if lecture.number in chapter.own_lectures[:1]:  # The chapter itself is this lecture's.
                own.update(map(id, chapter.intro))
        self._taken |= own
        for chapter in dict.fromkeys(section.chapter for section in lecture.sections):
            for task in tasks_of(chapter):
                if task.section in lecture.sections and lecture.number not in task.node.lectures:
                    self._of_others.add(id(task.node))
        for task in lecture.tasks:
            self._mark(task.blocks)
            if task.section and not task.section.lectures:  # Such as 연습문제.
                self._mark([task.section.heading])

    def _mark(self, nodes: Sequence[n.Node]) -> None:
        self._taken.update(map(id, nodes))

    def _passage(self, chapter: Chapter) -> Passage:
        blocks = tuple(self._outermost(chapter.blocks))
        if not blocks:
            return Passage(chapter, ())
        numbers = {lecture.number for lecture in self.lectures}
        left_out = {
            id(block)
            for task in (tasks_of(chapter) if self._of_others else ())
            if id(task.node) in self._of_others and numbers.isdisjoint(task.node.lectures)
            if task.node.anchor not in self.names
            for block in task.blocks
        }
        return Passage(chapter, without(blocks, lambda e: id(e) in left_out or is_unprinted(e)))

    def _outermost(self, siblings: Sequence[Any]) -> Iterator[n.Block]:
        for node in siblings:
            if id(node) in self._taken:
                yield node
            elif not isinstance(node, n.Paragraph):
                yield from self._outermost(children(node))

    def _unknown(self, item: str) -> str:
        lectures = handout_names(self.book)
        if re.fullmatch(r"[Ll]\d+|\d+강", item):
            hint = f"it has {', '.join(lectures)}" if lectures else "give sections {lecture=1}"
            return f'the book has no lecture "{item}" ({hint})'
        labels = (a for a, target in self.book.targets.items() if target.outputs and "--" not in a)
        forms = 'write L7, 2.3-2.5, 4, exr-a,exr-b or "lectures"'
        if item.isdigit():
            forms = f"it has {', '.join(c.number for c in self.book.body if c.number)}"
        hint = suggest(item[:_LONGEST_ITEM], labels, forms)
        return f'the book has no chapter, section or label "{item}" ({hint})'


def handout_names(book: Book) -> list[str]:
    return [lecture_name(each.number) for each in book.lectures if has_handout(each)]


def has_handout(lecture: Lecture) -> bool:
    held = [*(s.heading for s in lecture.sections), *(task.node for task in lecture.tasks)]
    return any("pdf" in node.outputs for node in held)


def is_unprinted(node: n.Element) -> bool:
    """The printing aids speak of the book's own pages."""
    return "pdf" not in node.outputs or (isinstance(node, n.Div) and bool(node.aid))


def _is_planned(chapter: Chapter | None) -> bool:
    return chapter is not None and chapter.planned


def _between(items: list[Any], first: object, last: object, typed: str) -> list[Any]:
    start, end = items.index(first), items.index(last)
    if start > end:
        raise UsageError(f'"{typed}" runs backwards')
    return items[start : end + 1]


def _with_its_own(node: n.Element, chapter: Chapter) -> Sequence[n.Node]:
    """Return a heading with its section, or another block with the solutions that follow it."""
    for siblings in itertools.chain([chapter.blocks], map(children, chapter.nodes)):
        for index, sibling in enumerate(siblings):
            if sibling is not node:
                continue
            if isinstance(node, n.Heading):
                return (node, *_below(node, siblings[index + 1 :]))
            return (node, *answers_after(siblings, index))
    return ()


def _below(heading: n.Heading, rest: Sequence[n.Node]) -> Iterator[n.Node]:
    return itertools.takewhile(
        lambda block: not isinstance(block, n.Heading) or block.level > heading.level, rest
    )
