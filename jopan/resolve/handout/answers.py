"""Takes the solutions out of a handout, for sheets of their own."""

from jopan.model import nodes as n
from jopan.model.book import Book
from jopan.model.handout import Passage
from jopan.model.tree import flatten
from jopan.resolve.gate import without
from jopan.resolve.handout.cited import anchors_in
from jopan.resolve.handout.selection import is_unprinted
from jopan.resolve.solutions import Mover, printed_names


def questions_and_answers(
    book: Book, passages: list[Passage], points_ahead: bool
) -> tuple[list[Passage], list[Passage]]:
    """The answers include the solutions that stand elsewhere in the book."""
    held = anchors_in(flatten(block for passage in passages for block in passage.blocks))
    elsewhere: dict[str, list[n.Box]] = {}
    for anchor, target in book.targets.items():
        box, is_left = target.node, anchor not in held and "pdf" in target.outputs
        if is_left and isinstance(box, n.Box) and box.exercise in held:
            elsewhere.setdefault(box.exercise, []).append(box)
    names = printed_names(book, held)
    questions, answers = [], []
    for chapter, blocks in ((passage.chapter, passage.blocks) for passage in passages):
        mover = Mover(chapter.slug, names, book.words, points_ahead, elsewhere=elsewhere)
        apart = mover.apart(blocks)
        questions += [Passage(chapter, apart.questions)] if apart.questions else []
        answers += [Passage(chapter, without(apart.answers, is_unprinted))] if apart.answers else []
    return questions, answers
