"""Keeps an unchanged chapter the same object from one build of this process to the next."""

import dataclasses

from jopan.base.memory import Memory
from jopan.model.book import Book, Chapter


def with_known_chapters(book: Book, memory: Memory) -> Book:
    """Put the last build's object in place of each equal chapter: later steps go by identity."""
    names = [field.name for field in dataclasses.fields(Chapter)]

    def known(chapter: Chapter) -> Chapter:
        def is_equal(old: Chapter) -> bool:
            return all(getattr(old, name) == getattr(chapter, name) for name in names)

        return memory.recall(("chapter", chapter.slug), lambda: chapter, is_equal)

    old = {chapter: known(chapter) for chapter in book.chapters}

    def swapped(chapters: list[Chapter]) -> list[Chapter]:
        return [old.get(chapter, chapter) for chapter in chapters]

    return dataclasses.replace(
        book,
        front=swapped(book.front),
        body=swapped(book.body),
        back=swapped(book.back),
        parts=[dataclasses.replace(part, chapters=swapped(part.chapters)) for part in book.parts],
    )
