"""What readers are shown for a target: 그림 2.1·2.2, 2.1–2.4절, or a quoted title."""

import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from jopan.base.diagnostics import Position
from jopan.base.runs import consecutive
from jopan.model.book import Section, Target, Task
from jopan.model.nodes import (
    NOWHERE,
    Box,
    CrossReference,
    Div,
    Heading,
    Inline,
    Inlines,
    Span,
    Term,
    Text,
)
from jopan.model.plain import title_leaves
from jopan.model.words import Words
from jopan.resolve.formats import text_and_math

NBSP = "\u00a0"  # Keeps 그림 and 2.1 on one line.


def joined(groups: Iterable[Inlines], joint: str, at: Position = NOWHERE) -> Inlines:
    nodes: list[Inline] = []
    for group in groups:
        nodes += (Text(at, joint), *group)
    return tuple(nodes[1:])


class Names:
    def __init__(
        self,
        targets: Mapping[str, Target],
        words: Words,
        resolve_title: Callable[[Inlines], Inlines] = lambda title: title,
    ) -> None:
        """`resolve_title` is for targets whose titles may still hold references."""
        self.targets, self.words, self.resolve_title = targets, words, resolve_title

    def link(self, anchor: str, content: Inlines, at: Position) -> Inline:
        chapter = self.targets[anchor].chapter
        if chapter and chapter.planned:
            return Span(at, content, "planned")
        return CrossReference(at, content, anchor)

    def of_numbers(
        self,
        anchors: Sequence[str],
        joint: str,
        at: Position = NOWHERE,
        panels: Sequence[str] = (),
        bare: bool = False,
    ) -> Inlines:
        """Name targets of one kind, with their word once."""
        pattern = "{}" if bare else self.words.numbered(self.targets[anchors[0]].word, "{}")
        before, _, after = pattern.replace(" ", NBSP).partition("{}")
        numbers = [self.targets[anchor].number for anchor in anchors]
        numbers = [f"{n}({p})" if p else n for n, p in itertools.zip_longest(numbers, panels)]
        numbers[0] = before + numbers[0]
        numbers[-1] += after
        links = (self.link(a, text_and_math(n, at), at) for a, n in zip(anchors, numbers))
        return joined(((link,) for link in links), joint, at)

    def of(self, anchor: str, at: Position = NOWHERE) -> Inlines:
        """Name a target by its number or, if it has none, by its title."""
        if self.targets[anchor].number:
            return self.of_numbers([anchor], "", at)
        before, _, after = self.words["quoted"].partition("{}")
        title = self._title(anchor, at)
        return (self.link(anchor, (Text(at, before), *title, Text(at, after)), at),)

    def of_lines(self, lines: Inlines, box: str, at: Position) -> Inlines:
        """Add its box to the name of a line: 알고리즘 4.1의 3행."""
        parts = {"{line}": lines, "{box}": self.of(box, at)}
        pieces = filter(None, re.split(r"(\{\w+\})", self.words["line-of"]))
        return tuple(node for piece in pieces for node in parts.get(piece, (Text(at, piece),)))

    def of_sections(self, sections: list[Section]) -> list[Inlines]:
        """Name sections briefly: a whole chapter by its name, and a run of sections as a range."""
        names = []
        for chapter, group in itertools.groupby(sections, lambda section: section.chapter):
            chosen = {_ordinal(section): section.anchor for section in group if section.number}
            if not chosen or f"{chapter.number}.{len(chosen) + 1}" not in self._section_numbers:
                names.append(self.of(chapter.anchor))
            else:
                names += self._of_runs(chosen)
        return names

    def of_tasks(self, tasks: list[Task]) -> list[Inlines]:
        """Name runs of one kind as ranges. A task without a number goes by its section."""
        ordinals: dict[tuple[str, str], dict[int, str]] = {}  # By word and chapter.
        places: dict[str, None] = {}
        for task in tasks:
            if (target := self.targets.get(task.node.anchor)) and target.number:
                chapter, _, ordinal = target.number.rpartition(".")
                ordinals.setdefault((target.word, chapter), {})[int(ordinal)] = task.node.anchor
            else:
                places[(task.section or task.chapter).anchor] = None
        runs = (run for anchors in ordinals.values() for run in self._of_runs(anchors))
        return [*runs, *map(self.of, places)]

    def _of_runs(self, anchors: Mapping[int, str]) -> list[Inlines]:
        """Name targets of one kind and chapter, given by their ordinals."""
        ends = ((anchors[run[0]], anchors[run[-1]]) for run in consecutive(list(anchors)))
        return [self.of_numbers(list(dict.fromkeys(pair)), "–") for pair in ends]

    @cached_property
    def _section_numbers(self) -> set[str]:
        """With those that are withheld: half a chapter does not go by the chapter's name."""
        return {target.number for target in self.targets.values() if target.word == "section"}

    def _title(self, anchor: str, at: Position) -> Inlines:
        node = self.targets[anchor].node
        title: Inlines = ()
        if isinstance(node, Heading | Box | Div):
            title = node.title
        elif isinstance(node, Term | Span):
            title = node.content
        untitled = node.name if isinstance(node, Box) else anchor
        return title_leaves(self.resolve_title(title)) or (Text(at, untitled),)


def _ordinal(section: Section) -> int:
    return int(section.number.rpartition(".")[2])
