"""Finds where each symbol is first used, and which sections use each data set."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.base.hints import Hints
from jopan.base.memory import Memory
from jopan.math.symbols import occurs
from jopan.model.book import Book, Chapter, Section, Target, among_fed, once_a_chapter
from jopan.model.manuscript import Dataset
from jopan.model.nodes import (
    OUTPUTS,
    Block,
    Blocks,
    Box,
    CrossReference,
    Div,
    Equation,
    Inlines,
    Math,
    Node,
    Row,
    Table,
    Text,
)
from jopan.model.tree import flatten, mapped, of_type
from jopan.resolve.names import Names, joined
from jopan.resolve.texts import texts_of, with_texts
from jopan.resolve.uses import Uses

ReadSymbols = Callable[[Iterable[str]], dict[str, list[str]]]  # TeX to its tokens.
Place = Inlines | None  # None for what only withheld text uses. Its row is left out.


def with_places(chapter: Chapter, symbols: list[Place], datasets: list[Place]) -> Chapter:
    """Fill the last column of the notation chapter's tables, a place for each row."""
    places = {"notation": iter(symbols), "datasets": iter(datasets)}
    blocks: list[Block] = []
    for block in chapter.blocks:
        if not isinstance(block, Table) or block.listing not in places:
            blocks.append(block)
            continue
        head, *body = block.rows
        placed = zip(body, places[block.listing])
        if rows := [_ending_with(row, place) for row, place in placed if place is not None]:
            blocks.append(replace(block, rows=(head, *rows)))
        else:
            blocks.pop()  # Its heading.
    return dataclasses.replace(chapter, blocks=tuple(blocks))


def _ending_with(row: Row, content: Inlines) -> Row:
    return replace(row, cells=(*row.cells[:-1], replace(row.cells[-1], content=content)))


class _Formula(NamedTuple):
    tex: str
    block: Block  # The innermost that holds it, outside lists and tables.
    section: Section


class _Formulas:
    """A chapter's formulas. An introduction only previews, so those of its sections alone count."""

    def __init__(self, chapter: Chapter) -> None:
        self.all: list[_Formula] = []
        self.starts = {chapter.anchor: 0}  # How many come before each section.
        for section in chapter.sections:
            self.starts[section.anchor] = len(self.all)
            firsts: dict[str, Block] = {}
            for block, own in _holders(section.body):
                for tex in _texs(flatten(own)):
                    firsts.setdefault(tex, block)
            self.all += [_Formula(tex, block, section) for tex, block in firsts.items()]
        self.texs = [formula.tex for formula in self.all]
        self._having: dict[str, list[int]] = defaultdict(list)
        self._firsts: dict[tuple[str, int], _Formula | None] = {}

    def first_with(self, tex: str, start: int, tokens: dict[str, list[str]]) -> _Formula | None:
        if not self._having:
            for index, formula in enumerate(self.all):
                for token in set(tokens[formula.tex]):
                    self._having[token].append(index)
        if (tex, start) not in self._firsts:
            wanted = tokens[tex]
            later = (self.all[i] for i in self._having["".join(wanted[:1])] if i >= start)
            found = (formula for formula in later if occurs(wanted, tokens[formula.tex]))
            self._firsts[tex, start] = next(found, None)
        return self._firsts[tex, start]


def place_symbols(
    uses: Uses, book: Book, names: Names, read_symbols: ReadSymbols, report: Report, memory: Memory
) -> tuple[Book, list[Place]]:
    """Return a link for each symbol, which names a section and leads to the formula in it.

    The book that comes with them has an anchor at each of those formulas.
    """
    if not (symbols := uses.manuscript.notation.symbols):
        return book, []
    chapters = [memory.recall(("formulas", c), partial(_Formulas, c)) for c in book.body]
    starts = {
        anchor: (index, start)
        for index, chapter in enumerate(chapters)
        for anchor, start in chapter.starts.items()
    }
    withheld = _texs(uses.typed.removed)
    shown = (tex for chapter in chapters for tex in chapter.texs)
    tokens = read_symbols([*(symbol.tex for symbol in symbols), *shown, *withheld])
    unanchored: dict[str, _Formula] = {}
    places: list[Place] = []
    suggest = Hints()
    for symbol in symbols:
        if symbol.section in book.targets and not book.targets[symbol.section].outputs:
            places.append(None)
            continue
        if symbol.section and symbol.section not in starts:
            message = f'"{symbol.section}" is not the label of a section or chapter'
            report.error_at(symbol.at, message, suggest(symbol.section, starts))
        index, start = starts.get(symbol.section, (0, 0))
        firsts = (
            chapter.first_with(symbol.tex, 0 if later else start, tokens)
            for later, chapter in enumerate(chapters[index:])
        )
        if first := next(filter(None, firsts), None):
            places.append(_link(first, names, unanchored))
        elif any(occurs(tokens[symbol.tex], tokens[tex]) for tex in withheld):
            places.append(None)
        else:
            hint = 'if the book writes it differently, give that form as "find"'
            report.warning_at(symbol.at, f"no formula has {symbol.tex}", hint)
            places.append(())
    return _with_anchors(book, unanchored, memory), places


def _link(formula: _Formula, names: Names, unanchored: dict[str, _Formula]) -> Inlines:
    """Link to a formula's block. If that has no anchor yet, note in `unanchored` which it needs."""
    section, anchor = formula.section, formula.block.anchor
    if section.anchor not in names.targets:
        return ()
    if not anchor:
        own = [item for item in unanchored.items() if item[1].section.chapter is section.chapter]
        given = (name for name, other in own if other.block is formula.block)
        anchor = next(given, f"{section.chapter.slug}--symbol{len(own) + 1}")
        unanchored[anchor] = formula
    links = of_type(names.of(section.anchor), CrossReference)
    return tuple(replace(link, target=anchor) for link in links)


def _with_anchors(book: Book, formulas: dict[str, _Formula], memory: Memory) -> Book:
    anchors = {id(formula.block): anchor for anchor, formula in formulas.items()}

    def anchored(block: Block) -> Block:
        if isinstance(block, Box | Div):
            inner = mapped(block.blocks, anchored)
            return replace(block, anchor=anchors.get(id(block), block.anchor), blocks=inner)
        return replace(block, anchor=anchors[id(block)]) if id(block) in anchors else block

    added: dict[str, dict[str, Target]] = defaultdict(dict)  # By the anchor of their section.
    for anchor, (_, block, section) in formulas.items():
        added[section.anchor][anchor] = Target("", "", section.chapter, block)
    targets = {}
    for anchor, target in book.targets.items():  # Their order tells each one's section.
        targets[anchor] = target
        targets |= added.get(anchor, {})

    def with_own(text: Chapter) -> Chapter:
        own = tuple((a, id(f.block)) for a, f in formulas.items() if f.section.chapter is text)
        if not own:
            return text
        return memory.recall(
            ("anchors", text, own),
            lambda: dataclasses.replace(text, blocks=mapped(text.blocks, anchored)),
        )

    book = with_texts(book, [with_own(text) for text in texts_of(book)])
    return dataclasses.replace(book, targets=targets)


def _holders(blocks: Blocks) -> Iterator[tuple[Block, tuple[Node, ...]]]:
    """Yield each block that every output shows, with what it holds besides such blocks."""
    for block in blocks:
        if block.outputs != OUTPUTS:
            continue
        if isinstance(block, Box | Div):
            yield block, block.title
            yield from _holders(block.blocks)
        else:
            yield block, (block,)


def _texs(nodes: list[Node]) -> list[str]:
    formulas: Iterable[Math | Equation] = of_type(nodes, Math, Equation)
    return list(dict.fromkeys(node.tex for node in formulas))


def place_datasets(uses: Uses, book: Book, names: Names, report: Report) -> list[Place]:
    if not (datasets := uses.manuscript.notation.datasets):
        return []

    def used_in(nodes: list[Node], prose: str) -> list[bool]:
        files = uses.files(nodes)
        return [_is_used(dataset, files, prose) for dataset in datasets]

    sections = (section for chapter in book.body for section in chapter.sections)
    typed = (each for chapter in uses.typed.book.body for each in _contents(chapter))
    used = {section: used_in(*contents) for section, contents in zip(sections, typed)}
    removed = used_in(uses.typed.removed, _prose(uses.typed.removed))
    outcomes = map(uses.results.outcomes.get, uses.results.jobs)
    all_ran = all(outcome and not outcome.failed for outcome in outcomes)
    places: list[Place] = []
    for index, (dataset, withheld) in enumerate(zip(datasets, removed)):
        users = [section for section, flags in used.items() if flags[index]]
        is_known = all_ran or dataset.files is None  # Only a run tells which files are read.
        if is_known and not users and not withheld:
            report.warning_at(dataset.at, f'no section uses "{dataset.name}"')
        places.append(None if withheld and not users else joined(names.of_sections(users), ", "))
    return places


@once_a_chapter
def _contents(chapter: Chapter) -> list[tuple[list[Node], str]]:
    """Return, for each section, the nodes that files feed and the prose."""
    sections = (flatten(section.body) for section in chapter.sections)
    return [(among_fed(nodes), _prose(nodes)) for nodes in sections]


def _prose(nodes: list[Node]) -> str:
    return " ".join(node.text for node in of_type(nodes, Text))


def _is_used(dataset: Dataset, files: set[str], prose: str) -> bool:
    if dataset.files is not None:
        return not files.isdisjoint(dataset.files)
    word = re.escape(dataset.name)  # It comes first in the pattern, which is far quicker.
    return bool(re.search(rf"{word}(?<![A-Za-z]{word})(?![A-Za-z])", prose))
