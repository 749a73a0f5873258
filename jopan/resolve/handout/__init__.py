"""From the Book to a handout. Its numbers are the book's, since nothing is resolved again."""

import dataclasses
from collections.abc import Callable

from msgspec import structs

from jopan.base.diagnostics import UsageError
from jopan.model import nodes as n
from jopan.model.book import Book, Chapter, Lecture
from jopan.model.handout import Handout, Order, Passage, Sheets
from jopan.model.plain import title_leaves
from jopan.model.tree import find, flatten
from jopan.resolve.conditions import NONE
from jopan.resolve.handout.answers import questions_and_answers
from jopan.resolve.handout.cited import anchors_in, gather
from jopan.resolve.handout.selection import Selection, handout_names, is_unprinted

EVERY_LECTURE = "lectures"


def make_handouts(book: Book, order: Order) -> list[Handout]:
    if order.selection != EVERY_LECTURE or EVERY_LECTURE in book.targets:
        return [_handout(book, order)]
    return [_handout(book, order._replace(selection=name)) for name in handout_names(book)]


def _handout(book: Book, order: Order) -> Handout:
    chosen = Selection(book, order.selection)
    blocks = _blocks(chosen.passages)
    if order.space and not any(box.kind == "exr" for box in find(blocks, n.Box)):
        raise UsageError(f'--space goes below exercises, and "{order.selection}" has none')
    is_homework = bool(order.space) or _is_exercises(blocks)

    are_apart = is_homework or book.config.solutions == "back"

    def is_moved(node: n.Element) -> bool:
        return are_apart and node.is_solution

    questions, answers = chosen.passages, list[Passage]()
    if are_apart:  # Homework is handed out without its answers, so it does not point to them.
        questions, answers = questions_and_answers(book, questions, points_ahead=not is_homework)
    is_one_lecture = len(chosen.lectures) == len(chosen.names) == 1
    lecture = chosen.lectures[0] if is_one_lecture else _common_lecture(book, chosen.passages)
    if order.title:
        title = _text(order.title)
    elif lecture and is_one_lecture:
        title = lecture.title
    elif len(chosen.passages) == 1 and not is_homework:
        title = chosen.passages[0].chapter.title
    else:
        title = _text(book.word("homework" if is_homework else "handout"))

    sheets: list[Sheets] = []

    def held() -> n.Blocks:
        return tuple(block for each in sheets for block in each.whole.blocks)

    def add(slug: str, passages: list[Passage], unwanted: Callable[[n.Element], bool]) -> Sheets:
        cited = gather(book, _blocks(passages), held(), unwanted)
        everything = _blocks(passages + cited.passages) + cited.works
        name = book.word("homework-answers") if slug == "answers" else ""
        file, anchor = passages[0].chapter.file, f"{slug}--top"
        whole = Chapter("chapter", file, slug, title_leaves(title), anchor, everything, name=name)
        return Sheets(whole, passages, cited, book.title, lecture, is_answers=slug == "answers")

    if questions:
        text = add("handout", questions, lambda node: is_unprinted(node) or is_moved(node))
        sheets.append(dataclasses.replace(text, has_name_lines=is_homework, space=order.space))
    if answers:
        sheets.append(add("answers", answers, is_unprinted))
    is_of_lecture = is_one_lecture and not (order.title or order.space)
    narrowed = _narrowed(book, sheets, anchors_in(flatten(held())))
    return Handout("_".join(chosen.names), narrowed, sheets, is_of_lecture)


def _blocks(passages: list[Passage]) -> n.Blocks:
    return tuple(block for passage in passages for block in passage.blocks)


def _text(text: str) -> n.Inlines:
    return (n.Text(n.NOWHERE, " ".join(text.split())),)


def _is_exercises(blocks: n.Blocks) -> bool:
    """Say whether exercises outnumber the prose, which may be a line of instructions."""
    kinds = [
        block.kind if isinstance(block, n.Box) else "prose"
        for block in blocks
        if isinstance(block, n.Box | n.Paragraph | n.List | n.Div) and not block.is_solution
    ]
    exercises = kinds.count("exr")
    return exercises > len(kinds) - exercises - kinds.count("lab")


def _common_lecture(book: Book, passages: list[Passage]) -> Lecture | None:
    """Return the first lecture that every labelled block belongs to."""
    blocks = [b for b in _blocks(passages) if isinstance(b, n.Heading | n.Box)]
    wanted = {b.anchor for b in blocks if not b.is_solution and not _names_no_lecture(b)}
    for lecture in book.lectures if wanted else ():
        own = [block for section in lecture.sections for block in section.body]
        own += (task.node for task in lecture.tasks)
        if wanted <= anchors_in(own):
            return lecture
    return None


def _names_no_lecture(block: n.Block) -> bool:
    return isinstance(block, n.Heading) and not block.lectures and not block.number


def _narrowed(book: Book, sheets: list[Sheets], held: set[str]) -> Book:
    """Return a book of these sheets alone. A reference to anything else loses its link."""
    targets = {
        anchor: target if anchor in held else structs.replace(target, outputs=NONE)
        for anchor, target in book.targets.items()
    }
    # The solutions are where they belong already, and the first page is page 1.
    config = dataclasses.replace(book.config, solutions="inline", front_pages=0)
    return dataclasses.replace(
        book,
        title=(*book.title, n.Text(n.NOWHERE, " · "), *sheets[0].whole.title),
        config=config,
        front=[],
        body=[each.whole for each in sheets],
        back=[],
        gathered={},
        parts=[],
        index=[],
        english_index=[],
        targets=targets,
    )
