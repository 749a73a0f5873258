"""A handout: part of the book, with all that it needs to stand alone."""

from dataclasses import dataclass
from typing import NamedTuple

from jopan.model.book import Book, Chapter, Lecture
from jopan.model.nodes import Blocks, Inlines


class Order(NamedTuple):
    """What was asked for."""

    selection: str  # "L7", "2.3-2.5" or "exr-a,exr-b".
    title: str = ""
    space: float = 0  # In mm, to write in below each exercise.


@dataclass(frozen=True)
class Passage:
    """What a handout takes from one chapter."""

    chapter: Chapter
    blocks: Blocks


@dataclass(frozen=True)
class Cited:
    """What some text refers to, and does not hold."""

    passages: list[Passage]  # Equations, boxes, figures and tables.
    places: list[tuple[str, Inlines]]  # The names and titles of chapters and sections.
    works: Blocks
    lacks_code: bool  # Its labs use variables of code that the book does not show.


@dataclass(frozen=True, eq=False)
class Sheets:
    """The text of a handout or its answers. Each starts on a sheet of its own."""

    whole: Chapter  # All its blocks, as one chapter.
    passages: list[Passage]
    cited: Cited
    course: Inlines
    lecture: Lecture | None  # If all of it belongs to one.
    is_answers: bool = False
    has_name_lines: bool = False
    space: float = 0


@dataclass(frozen=True, eq=False)
class Handout:
    name: str  # For its file: "L7".
    book: Book  # Its chapters are the sheets, and only the targets on them are in print.
    sheets: list[Sheets]
    is_of_lecture: bool  # It is one lecture's, with nothing changed.


def lecture_name(number: str) -> str:
    return f"L{number}"
