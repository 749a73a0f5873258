"""Takes every form of solution away from its question, for the back of a book or a handout."""

import dataclasses
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.base.memory import Memory
from jopan.model import nodes as n
from jopan.model.book import SECTION_LEVEL, Book, Chapter, Gathered
from jopan.model.tree import children, find, mapped, rewrite, with_children
from jopan.model.words import Words
from jopan.resolve.gate import without

_INLINE = n.Span | n.Term | n.Link | n.Image | n.Footnote | n.Cell


class Apart(NamedTuple):
    questions: n.Blocks
    answers: n.Blocks


def with_gathered(book: Book, report: Report, memory: Memory) -> Book:
    if book.config.solutions != "back":
        return book
    gathered = {}
    for chapter in book.chapters:
        boxes = chapter.find(n.Box)
        names = printed_names(book, {a for b in boxes for a in (b.exercise, b.solution) if a})
        gather = partial(_gathered, chapter, names, book.words)
        gathered[chapter.slug] = memory.step(("gather", chapter), names, gather, report)
    return dataclasses.replace(book, gathered=gathered)


def printed_names(book: Book, anchors: Collection[str]) -> dict[str, str]:
    """Return the name of each of these that is in print. Only a box has one."""
    targets = ((anchor, book.targets.get(anchor)) for anchor in anchors)
    return {
        anchor: target.node.name if isinstance(target.node, n.Box) else ""
        for anchor, target in targets
        if target and target.chapter and "pdf" in target.outputs
    }


def _gathered(chapter: Chapter, names: Mapping[str, str], words: Words) -> Gathered:
    paired = [node for node in chapter.find(n.Element) if node.is_solution or _has_solution(node)]
    if not paired:
        return Gathered(chapter, ())
    is_flat = {*map(id, paired)} <= {*map(id, chapter.blocks)}
    apart = Mover(chapter.slug, names, words, is_flat=is_flat).apart(chapter.blocks)
    return Gathered(dataclasses.replace(chapter, blocks=apart.questions), apart.answers)


def _has_solution(node: n.Node) -> bool:
    return isinstance(node, n.Box) and bool(node.solution)


def _is_solution_box(node: n.Node) -> bool:
    return isinstance(node, n.Box) and node.kind == "sol"


def _is_only_a_frame(box: n.Box) -> bool:
    """A callout titled 정답 is no tip, unless it has a number as one."""
    is_aside = box.kind == "details" or box.kind.startswith("callout-")
    return box.kind == "sol" or (is_aside and box.is_solution and "--" in box.anchor)


def _unframed(block: n.Block) -> n.Block:
    """One of several answers to a question is named by its title alone, such as 정답."""
    if isinstance(block, n.Box) and block.kind != "sol" and _is_only_a_frame(block):
        return replace(block, kind="sol", name="")
    return block


def _is_moved(node: n.Node) -> bool:
    return isinstance(node, n.Element) and node.is_solution and "pdf" in node.outputs


@dataclasses.dataclass
class Mover:
    """It serves one run of blocks."""

    slug: str  # For the anchors that it makes.
    names: Mapping[str, str]  # Of the exercises and solutions that a link can reach.
    words: Words
    points_ahead: bool = True  # Whether a question says where its answer is.
    is_flat: bool = False  # No block has a solution or an exercise inside it, so none is searched.
    elsewhere: Mapping[str, list[n.Box]] = dataclasses.field(default_factory=dict)  # By exercise.

    def __post_init__(self) -> None:
        self._questions: list[n.Block] = []
        self._answers: list[n.Block] = []
        self._first: dict[str, str] = {}  # The anchor of each question's first answer.
        self._asked = ""  # The anchor of the question that was answered last.

    def apart(self, blocks: n.Blocks) -> Apart:
        above: n.Block | None = None  # What a solution here follows, or stands in.
        for run in _runs(blocks):
            if _is_moved(run[0]):
                self._add(run, above)
                continue
            above, inside = run[0], [] if self.is_flat else _answers_in(run[0])
            self._questions += without(run, _is_moved) if inside else run
            for answer in inside:
                self._add(answer, above)
            for box in find(run, n.Box) if self.elsewhere else ():
                for solution in self.elsewhere.get(box.anchor, ()):
                    self._add((solution,), above)
        questions = tuple(self._questions)
        if self.points_ahead and self.is_flat:
            questions = mapped(questions, self._pointing)
        elif self.points_ahead:
            questions = rewrite(questions, (n.Box,), self._pointing)
        return Apart(questions, tuple(self._answers))

    def _add(self, answer: n.Blocks, above: n.Block | None) -> None:
        first, box = answer[0], above if isinstance(above, n.Box) else None
        is_section = isinstance(first, n.Heading) and first.level == SECTION_LEVEL
        if isinstance(first, n.Box) and first.exercise in self.names:
            asked, name = first.exercise, self.names[first.exercise]
        elif box and box.kind == "exr" and not is_section:
            asked, name = box.anchor, box.name
        else:
            asked, name = "", box.name if box and box.name[-1:].isdigit() and not is_section else ""
        if not isinstance(first, n.Heading) and self._goes_on(answer, asked, name):
            return
        entry = self._entry(answer, name)
        if not asked and self.points_ahead:
            asked, number = f"{entry.anchor}--asked", entry.name if is_section else ""
            self._questions.append(replace(self._pointer(entry.anchor, number), anchor=asked))
        self._first.setdefault(asked, entry.anchor)
        self._asked = asked
        way_back = n.Span(entry.at, (n.PageRange(entry.at, asked, "page"),), "asked")
        self._answers.append(replace(entry, title=(*entry.title, way_back)) if asked else entry)

    def _goes_on(self, answer: n.Blocks, asked: str, name: str) -> bool:
        """Add an answer to the last, if it has that question, or the next of a row of blanks."""
        ends = [block.anchor for block in self._questions[-2:]]
        if not self._asked:
            return False
        if self._asked == (asked or "".join(ends[-1:])):
            self._answers += map(_unframed, answer)
            return True
        last = self._answers[-1]
        is_unnamed = isinstance(last, n.Box) and last.name == self.words["box-sol"]
        if name or asked or ends[0] != self._asked or _is_moved(answer[0]) or not is_unnamed:
            return False
        assert isinstance(last, n.Box)
        self._answers[-1] = replace(last, blocks=last.blocks + answer)
        self._questions.append(self._questions.pop(-2))  # One pointer ends the row.
        return True

    def _entry(self, answer: n.Blocks, name: str) -> n.Box:
        first = answer[0]
        if isinstance(first, n.Box) and _is_only_a_frame(first) and len(answer) == 1:
            return replace(first, kind="gathered", name=name or self.words["box-sol"])
        if isinstance(first, n.Heading) and first.anchor:
            title = (*first.title, n.Text(first.at, f" {first.en}".rstrip()))
            name = first.number or name
            return n.Box(first.at, "gathered", title, answer[1:], name=name, anchor=first.anchor)
        anchor, name = f"{self.slug}--answer{len(self._answers)}", name or self.words["box-sol"]
        blocks = tuple(map(_unframed, answer))
        return n.Box(first.at, "gathered", (), blocks, name=name, anchor=anchor)

    def _pointer(self, anchor: str, number: str = "") -> n.Paragraph:
        word = f"{number} {self.words['solution-page']}".lstrip()
        page = n.PageRange(n.NOWHERE, anchor, "page", word)
        return n.Paragraph(n.NOWHERE, (page,), is_pointer=True)

    def _pointing(self, box: n.Block) -> n.Block:
        if not isinstance(box, n.Box):
            return box
        answer = self._first.get(box.anchor) or (box.solution if box.solution in self.names else "")
        return replace(box, blocks=(*box.blocks, self._pointer(answer))) if answer else box


def _runs(blocks: n.Blocks) -> Iterator[n.Blocks]:
    """Yield each block by itself, but a solution's heading or text with the text that follows."""
    run: list[n.Block] = []
    for block in blocks:
        first = run[0] if run else block
        opens = isinstance(block, n.Heading) and not (
            isinstance(first, n.Heading) and first.level < block.level
        )
        is_text = all(_is_moved(each) and not _is_solution_box(each) for each in (first, block))
        if run and (opens or not is_text):
            yield tuple(run)
            run = []
        run.append(block)
    if run:
        yield tuple(run)


def _answers_in(block: n.Block) -> list[n.Blocks]:
    """Return the answers inside a question. Each solution box is one, after any others."""
    if "pdf" not in block.outputs or not any(map(_is_moved, find([block], n.Element))):
        return []
    boxes: list[n.Blocks] = []

    def take(node: n.Element) -> bool:
        if is_taken := _is_solution_box(node) and _is_moved(node):
            boxes.append((node,))  # type: ignore[arg-type]
        return is_taken

    rest = without((block,), take)
    has_blanks = any(
        _is_moved(node) and isinstance(node, _INLINE) for node in find(rest, n.Element)
    )
    if has_blanks and isinstance(box := rest[0], n.Box) and box.kind == "exr":
        title = (n.Paragraph(box.at, _copied(box.title)),) if box.title else ()
        others = (*title, *_copied(box.blocks))
    else:
        others = _pruned(rest)
    return [others, *boxes] if others else boxes


def _pruned(nodes: tuple[Any, ...]) -> n.Blocks:
    """Return only the solutions. A blank that is filled in comes with its sentence or table."""
    kept: list[n.Block] = []
    for node in nodes:
        if not any(map(_is_moved, find([node], n.Element))):
            continue
        if isinstance(node, n.List) and not node.is_solution:
            kept.append(_pruned_list(node))
        elif isinstance(node, n.Paragraph | n.Table | n.Definitions) or _is_moved(node):
            kept += _copied((node,))
        else:  # Its title or caption, and then its blocks.
            line = tuple(each for each in children(node) if isinstance(each, n.Inline))
            blocks = tuple(each for each in children(node) if not isinstance(each, n.Inline))
            kept += _pruned((n.Paragraph(node.at, line), *blocks))
    return tuple(kept)


def _pruned_list(steps: n.List) -> n.List:
    items = []
    for number, item in enumerate(steps.items, steps.start or 0):
        if blocks := item.blocks if _is_moved(item) else _pruned(item.blocks):
            marker = item.marker or ("" if steps.start is None else f"{number}.")
            anchor = item.anchor if _is_moved(item) else ""
            items.append(replace(item, blocks=blocks, marker=marker, anchor=anchor))
    return replace(steps, items=tuple(items), anchor="")


def _copied(nodes: tuple[Any, ...]) -> tuple[Any, ...]:
    """Repeat nodes around their solutions. Labels and footnotes stay with the question."""
    copies = []
    for node in nodes:
        if isinstance(node, n.Footnote) and not any(map(_is_moved, find([node], n.Element))):
            continue
        if not _is_moved(node):
            node = with_children(node, _copied)
            node = replace(node, anchor="") if isinstance(node, n.Element) else node
            node = replace(node, row_anchors=()) if isinstance(node, n.Equation) else node
        copies.append(node)
    return tuple(copies)
