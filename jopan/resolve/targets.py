"""The book's table of all that a reference can point at."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import count

from msgspec.structs import replace

from jopan.base.diagnostics import Position, Report
from jopan.base.memory import Memory
from jopan.base.patterns import regex
from jopan.model.book import Book, Chapter, Target, by_chapter, once_a_chapter
from jopan.model.nodes import Box, Element, Equation, Heading
from jopan.model.tree import of_type
from jopan.resolve.numbering import Numbered
from jopan.resolve.texts import SETTINGS

# It is given a target, and its chapter and node in another book, if they are there.
Follow = Callable[[Target, Chapter | None, Element | None], Target]
_LABEL = regex(r"[^\s\"'<>&#%/\\]+")
_SITES_OWN = regex(r"(?:site|live)--.*|.*--mark|terms--(?!top).*")  # Ids that are no targets.


@once_a_chapter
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


def can_be_label(label: str) -> bool:
    return bool(_LABEL.fullmatch(label)) and not _SITES_OWN.fullmatch(label)


def book_targets(
    book: Book, numbered: list[Numbered], report: Report, memory: Memory
) -> dict[str, Target]:
    targets: dict[str, Target] = {}
    _register(targets, part_targets(book), report)
    for each in numbered:
        own = memory.step(("labels", each.chapter), (), partial(_own_targets, each, report), report)
        if targets.keys().isdisjoint(own):
            targets |= own
        else:
            _register(targets, own.items(), report)
    return targets


def _own_targets(numbered: Numbered, report: Report) -> dict[str, Target]:
    chapter = numbered.chapter
    targets: dict[str, Target] = {}
    title = [] if chapter.slug == SETTINGS else [(chapter.anchor, title_target(chapter))]
    _register(targets, [*title, *numbered.targets], report)
    return targets


def _register(
    targets: dict[str, Target], found: Iterable[tuple[str, Target]], report: Report
) -> None:
    for label, target in found:
        if not can_be_label(label):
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


def check_tags(chapters: list[Numbered], report: Report) -> None:
    generated = {number for chapter in chapters for number in chapter.generated}
    for at, tag in (typed for chapter in chapters for typed in chapter.tags):
        if tag in generated:
            hint = "give it a label, and it is numbered for you"
            report.error_at(at, f"\\tag{{{tag}}} repeats the number of another equation", hint)


def answered_exercises(targets: Mapping[str, Target], solutions: list[str]) -> dict[str, str]:
    """Return, by anchor, the exercise of each solution: an earlier namesake, or the one above."""
    exercises, order = {}, cache(lambda: dict(zip(targets, count())))
    for anchor in filter(targets.__contains__, solutions):
        if type(box := targets[anchor].node) is Box and box.kind == "sol":
            namesake = "exr-" + anchor.removeprefix("sol-")
            is_earlier = namesake in targets and order()[namesake] < order()[anchor]
            if (exercise := namesake if is_earlier else box.exercise) in targets:
                exercises[anchor] = exercise
    return exercises


def followed(
    step: str, targets: Mapping[str, Target], book: Book, follow: Follow, memory: Memory
) -> dict[str, Target]:
    """Return what `follow` makes of each target. It must take nothing else from the book's text."""
    chapters = {chapter.slug: chapter for chapter in (*book.chapters, *book.planned)}
    in_settings = _by_anchor(of_type(book.config_nodes, Element))
    in_settings |= {anchor: target.node for anchor, target in part_targets(book)}

    def follow_all(own: dict[str, Target], chapter: Chapter | None) -> dict[str, Target]:
        nodes = _anchored_in(chapter) if chapter else in_settings
        return {name: follow(target, chapter, nodes.get(name)) for name, target in own.items()}

    found = dict(targets)  # For their order.
    for old, own in by_chapter(targets).items():
        if old and (new := chapters.get(old.slug)):
            make = partial(follow_all, own, new)
            found |= memory.kept((step, old, new), own, make)
        else:
            found |= follow_all(own, None)
    return found


@once_a_chapter
def _anchored_in(chapter: Chapter) -> dict[str, Element]:
    """Return the node that each anchor stands for."""
    return _by_anchor(chapter.find(Element)) | {chapter.anchor: title_target(chapter).node}


def _by_anchor(elements: Iterable[Element]) -> dict[str, Element]:
    nodes = {}
    for node in elements:
        nodes[node.anchor] = node
        if type(node) is Equation:
            nodes |= dict.fromkeys(node.row_anchors, node)
    return nodes


def retargeted(targets: Mapping[str, Target], book: Book, memory: Memory) -> dict[str, Target]:
    """Point each target at this book's own chapter and node."""
    return followed("retarget", targets, book, _pointed_at, memory)


def _pointed_at(target: Target, chapter: Chapter | None, node: Element | None) -> Target:
    return replace(target, chapter=chapter, node=node or target.node)
