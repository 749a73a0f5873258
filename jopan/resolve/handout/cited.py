"""Gathers what a handout refers to in the rest of the book."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.model import nodes as n
from jopan.model.book import Book, Chapter
from jopan.model.handout import Cited, Passage
from jopan.model.plain import plain_text, title_leaves
from jopan.model.results import Job
from jopan.model.tree import children, find, flatten, of_type
from jopan.resolve.gate import without
from jopan.resolve.handout.labs import needed_labs

_APPENDED = (n.Equation, n.Box, n.Figure, n.Table, n.Group, n.Lab, n.Code)


def anchors_in(nodes: Iterable[n.Node]) -> set[str]:
    found = set()
    for node in of_type(nodes, n.Element):
        found.add(node.anchor)
        if isinstance(node, n.Equation):
            found.update(node.row_anchors)
    return found - {""}


def gather(
    book: Book, blocks: n.Blocks, at_hand: n.Blocks, unwanted: Callable[[n.Element], bool]
) -> Cited:
    """Return what the blocks cite, what that cites in turn, and the code that their labs need.

    What is `at_hand` is not repeated. Nothing is taken from inside an `unwanted` node.
    """
    pools = {chapter: _Pool(chapter, unwanted) for chapter in book.chapters}
    nodes, earlier = flatten(blocks), flatten(at_hand)
    held, mentioned = anchors_in(earlier + nodes), set()
    waiting = list(_citations(nodes))
    while waiting:
        anchor = waiting.pop()
        target = book.targets.get(anchor)
        if anchor in held or not (target and target.chapter and "pdf" in target.outputs):
            continue
        mentioned.add(anchor)
        if not isinstance(target.node, _APPENDED):
            continue
        if taken := pools[target.chapter].take(anchor):
            added = flatten([taken])
            held |= anchors_in(added)
            nodes += added
            waiting += _citations(added)
    lacks_code = False
    if labs := [lab for lab in of_type(nodes, n.Lab) if lab.shows_code]:
        shown = {node.at for node in of_type(earlier + nodes, n.Lab, n.Code)}
        for chapter, pool in pools.items():
            if job := book.results.jobs.get(chapter.file):
                lacks_code |= not pool.take_code_for(labs, shown, job)
    return Cited(
        [Passage(chapter, pool.taken_blocks()) for chapter, pool in pools.items() if pool.taken],
        list(_places(book, mentioned - held, unwanted)),
        _works(book, mentioned, nodes, held),
        lacks_code,
    )


def _citations(nodes: Iterable[n.Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, n.CrossReference):
            yield node.target
        elif isinstance(node, n.Math | n.Equation):
            yield from node.cites


class _Pool:
    """What one chapter has to lend."""

    def __init__(self, chapter: Chapter, unwanted: Callable[[n.Element], bool]) -> None:
        self.chapter, self.unwanted = chapter, unwanted
        self.taken: dict[int, Any] = {}  # What is lent of a node, by its id.

    @cached_property
    def blocks(self) -> n.Blocks:
        return without(self.chapter.blocks, self.unwanted)

    @cached_property
    def by_anchor(self) -> dict[str, n.Node]:
        found: dict[str, n.Node] = {}
        for node in flatten(self.blocks):
            if isinstance(node, _APPENDED):
                # A panel comes with its whole figure, which has the number and the caption.
                parts = node.blocks if isinstance(node, n.Group) else ()
                for anchor in anchors_in([node, *parts]):
                    found.setdefault(anchor, node)
        return found

    def take(self, anchor: str) -> n.Node | None:
        if node := self.by_anchor.get(anchor):
            self.taken[id(node)] = node
        return node

    def take_code_for(self, labs: list[n.Lab], shown: set[Position], job: Job) -> bool:
        """Lend the code, without its results, of the labs whose variables these use.

        Say whether that is all of it. Only the chapter's `job` has the code that is withheld.
        """
        if {lab.at for lab in labs}.isdisjoint(
            lab.at for lab in of_type(self.chapter.nodes, n.Lab)
        ):
            return True
        own = {Position(lab.at.file, lab.code_line): lab for lab in find(self.blocks, n.Lab)}
        running = [
            lab
            if (lab := own.get(run.at)) and lab.shows_code
            else n.Lab(run.at, run.code, run.at.line, shows_code=False)
            for run in job.labs
        ]
        needed = needed_labs(running, labs)
        for lab in needed:
            if lab.shows_code and lab.at not in shown:
                self.taken[id(lab)] = n.Code(lab.at, lab.code, lab.language)
        return all(lab.shows_code for lab in needed)

    def taken_blocks(self) -> n.Blocks:
        """Equations and code have no caption, so those of a section stand under its title."""
        found: list[n.Block] = []
        title: n.Inlines = ()
        last_title = None
        for block in self.blocks:
            if isinstance(block, n.Heading) and block.number:
                title = (n.Text(block.at, f"{block.number} "), *block.title)
            for node in self._outermost([block]):
                if not isinstance(node, n.Equation | n.Code):
                    found.append(node)
                    last_title = None
                elif title is last_title and isinstance(above := found[-1], n.Div):
                    found[-1] = replace(above, blocks=(*above.blocks, node))
                else:
                    found.append(n.Div(node.at, title_leaves(title), (node,)))
                    last_title = title
        return tuple(found)

    def _outermost(self, siblings: Sequence[Any]) -> Iterator[n.Block]:
        for node in siblings:
            if id(node) in self.taken:
                yield self.taken[id(node)]
            else:
                yield from self._outermost(children(node))


def _places(
    book: Book, mentioned: set[str], unwanted: Callable[[n.Element], bool]
) -> Iterator[tuple[str, n.Inlines]]:
    for anchor, target in book.targets.items():
        node, number = target.node, target.number
        if anchor in mentioned and number and isinstance(node, n.Heading) and not unwanted(node):
            yield book.numbered(target.word, number), node.title


def _works(book: Book, mentioned: set[str], nodes: list[n.Node], held: set[str]) -> n.Blocks:
    """Return the book's list of references, cut down. A shorthand counts in plain text too."""
    texts = [node.text for node in of_type(nodes, n.Text)]
    text = " ".join([*texts, *(heading.source for heading in of_type(nodes, n.Heading))])

    def is_used(entry: n.Node, label: str = "") -> bool:
        anchor = entry.anchor if isinstance(entry, n.Paragraph) else ""
        word = rf"(?<![A-Za-z0-9]){re.escape(label)}(?![A-Za-z0-9])"
        is_named = bool(label) and not label.isdigit() and bool(re.search(word, text))
        return anchor not in held and (anchor in mentioned or is_named)

    found: list[n.Block] = []
    lists: Iterable[n.Definitions | n.Div] = book.find(n.Definitions, n.Div)
    for listed in (each for each in lists if each.is_bibliography):
        if isinstance(listed, n.Div):
            kept: n.Block = replace(listed, blocks=tuple(filter(is_used, listed.blocks)))
        else:
            pairs = [
                (label, entry)
                for label, entry in zip(listed.entries[::2], listed.entries[1::2])
                if is_used(children(entry)[0], plain_text(children(label))[1:-1])
            ]
            kept = replace(listed, entries=tuple(itertools.chain(*pairs)))
        if children(kept):
            found.append(kept)
    return tuple(found)
