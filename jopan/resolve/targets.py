"""The book's table of all that a reference can point at."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from jopan.base.diagnostics import Position, Report
from jopan.base.patterns import regex
from jopan.model.book import Book, Chapter, Target, once_a_chapter
from jopan.model.nodes import Box, Element, Equation, Heading
from jopan.model.tree import of_type
from jopan.resolve.numbering import Numbered

_LABEL = regex(r"[^\s\"'<>&#%/\\]+")
_SITES_OWN = regex(r"(?:site|live)--.*|.*--mark|terms--(?!top).*")  # Ids that are no targets.


def title_target(chapter: Chapter) -> Target:
    word = "appendix" if chapter.role == "appendix" else "chapter"
    at = chapter.at if chapter.at.file else Position(chapter.file)
    return Target(
        word, chapter.number, chapter, Heading(at, 1, chapter.title, anchor=chapter.anchor)
    )


def part_targets(book: Book) -> Iterator[tuple[str, Target]]:
    for part in book.parts:
        heading = Heading(Position(book.file), 1, part.title, anchor=part.anchor)
        yield part.anchor, Target("part", part.number, None, heading)


@lru_cache(maxsize=2**15)  # The preview registers the whole book's at every save.
def _can_be_label(label: str) -> bool:
    return bool(_LABEL.fullmatch(label)) and not _SITES_OWN.fullmatch(label)


def register(found: Iterable[tuple[str, Target]], report: Report) -> dict[str, Target]:
    targets: dict[str, Target] = {}
    for label, target in found:
        if not _can_be_label(label):
            hint = "use letters, digits and single hyphens"
            report.error_at(target.node.at, f'"{label}" cannot be a label', hint)
        elif (first := targets.setdefault(label, target)) is target or not target.outputs:
            continue
        elif not first.outputs:  # That is another edition's version of it.
            del targets[label]
            targets[label] = target
        else:
            report.error_at(
                target.node.at, f'duplicate label "{label}"', f"first at {first.node.at}"
            )
    return targets


def check_tags(chapters: list[Numbered], report: Report) -> None:
    generated = {number for chapter in chapters for number in chapter.generated}
    for at, tag in (typed for chapter in chapters for typed in chapter.tags):
        if tag in generated:
            hint = "give it a label, and it is numbered for you"
            report.error_at(at, f"\\tag{{{tag}}} repeats the number of another equation", hint)


def answered_exercises(targets: Mapping[str, Target]) -> dict[str, str]:
    """Return, by anchor, the exercise of each solution: an earlier namesake, or the one above."""
    exercises, earlier = {}, set()
    for anchor, target in targets.items():
        earlier.add(anchor)
        if type(box := target.node) is Box and box.kind == "sol":
            namesake = "exr-" + anchor.removeprefix("sol-")
            exercise = namesake if namesake in earlier else box.exercise
            if exercise in targets:
                exercises[anchor] = exercise
    return exercises


def anchored(book: Book) -> dict[str, Element]:
    """Return the node that each anchor stands for."""
    nodes = _by_anchor(of_type(book.config_nodes, Element))
    for chapter in book.chapters:
        nodes |= _anchored_in(chapter)
    nodes |= {
        chapter.anchor: title_target(chapter).node for chapter in (*book.chapters, *book.planned)
    }
    nodes |= {anchor: target.node for anchor, target in part_targets(book)}
    return nodes


@once_a_chapter
def _anchored_in(chapter: Chapter) -> dict[str, Element]:
    return _by_anchor(chapter.find(Element))


def _by_anchor(elements: Iterable[Element]) -> dict[str, Element]:
    nodes = {}
    for node in elements:
        nodes[node.anchor] = node
        if type(node) is Equation:
            nodes |= dict.fromkeys(node.row_anchors, node)
    return nodes


def retargeted(targets: Mapping[str, Target], book: Book, cited: set[str]) -> dict[str, Target]:
    """Point each target at this book's own chapter and node."""
    chapters = {chapter.slug: chapter for chapter in (*book.chapters, *book.planned)}
    nodes = anchored(book)
    return {
        anchor: Target(
            target.word,
            target.number,
            chapters.get(target.chapter.slug) if target.chapter else None,
            nodes.get(anchor, target.node),
            target.outputs,
            anchor in cited,
            target.within,
        )
        for anchor, target in targets.items()
    }
