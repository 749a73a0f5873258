"""`through`: which lectures are out, and which are still to come."""

from collections.abc import Collection, Iterable

from jopan.base.diagnostics import Position, Report
from jopan.base.patterns import regex
from jopan.model.book import Book, Chapter
from jopan.model.lectures import lecture_number
from jopan.model.nodes import Box, Lab
from jopan.model.tree import find

_NUMBER = regex(r"\d{1,6}(?!\d)")


class Release:
    def __init__(self, book: Book, report: Report) -> None:
        through = book.config.through
        self.last = lecture_number(through)
        self.is_whole = self.last.lower() == "all"
        self.plan = [lecture.number for lecture in book.lectures]
        if not (self.is_whole or self.last in self.plan or _NUMBER.fullmatch(self.last)):
            message = f'"through" must be a lecture\'s number or all, not "{through}"'
            report.error(book.file, through.line, message)

    def is_out(self, lecture: str) -> bool:
        """The plan gives the order, or else the numbers. What neither places is not out."""
        if self.is_whole:
            return True
        if self.last in self.plan:
            return lecture in self.plan[: self.plan.index(self.last) + 1]
        number = _NUMBER.match(lecture)
        return bool(number and _NUMBER.fullmatch(self.last) and int(number[0]) <= int(self.last))

    def is_to_come(self, lectures: Collection[str]) -> bool:
        """What several lectures share comes out with the first, and what none has is always out."""
        return bool(lectures) and not any(map(self.is_out, lectures))

    def chapter_is_to_come(self, chapter: Chapter) -> bool:
        return self.is_to_come([*chapter.own_lectures, *chapter.lectures])

    def sections_to_come(self, chapter: Chapter) -> set[Position]:
        """A section that names no lecture, such as a chapter's exercises, waits for the one before
        it, unless it has a box or a lab of a lecture that is out."""
        found, waits = set(), False
        for section in chapter.sections:
            if section.lectures:
                waits = self.is_to_come(section.lectures)
            elif waits:
                held: Iterable[Box | Lab] = find(section.body, Box, Lab)
                if not any(self.is_out(number) for node in held for number in node.lectures):
                    found.add(section.heading.at)
        return found
