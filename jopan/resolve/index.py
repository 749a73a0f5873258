"""The index of terms, in Korean and in English."""

import dataclasses
import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.base.memory import Memory
from jopan.model.book import Book, Chapter, IndexEntry, IndexGroup, once_a_chapter
from jopan.model.nodes import NOWHERE, Box, Output, Term, Text
from jopan.model.tree import find
from jopan.model.words import Words
from jopan.resolve.terms import Marked, Sense, Use, english_of, marked_terms
from jopan.resolve.texts import texts_of

_INITIALS = "ㄱㄱㄴㄷㄷㄹㅁㅂㅂㅅㅅㅇㅈㅈㅊㅋㅌㅍㅎ"  # Tense consonants file under the plain ones.


class _Boxed(NamedTuple):
    """The anchors of a text's terms inside definitions, and of those inside exercises."""

    defined: set[str]
    in_exercise: set[str]


class _Index(NamedTuple):
    terms: list[IndexEntry]
    korean: list[IndexGroup]
    english: list[IndexGroup]
    repeats: list[tuple[Use, Use]]  # Each `.main` too many, with the first.


def with_index(book: Book, report: Report, memory: Memory) -> Book:
    """Most edits change no term, and then the last build's index serves."""
    texts = texts_of(book)
    marked, boxed = marked_terms(texts, book.plain_math, memory), list(map(_boxed_in, texts))

    def make() -> _Index:
        terms, repeats = _entries(marked, boxed)
        listed = terms if book.config.index else []
        return _Index(terms, _korean(listed, book.words), _english(listed, book.words), repeats)

    index = memory.kept("index", (marked, boxed), make)
    for use, first in index.repeats:
        at, first_at = (book.targets[each.anchor].node.at for each in (use, first))
        hint = f'first at {first_at}; a second sense needs its own "en"'
        report.warning_at(at, f'"{use.text}" is marked .main twice', hint)
    return dataclasses.replace(
        book, terms=index.terms, index=index.korean, english_index=index.english
    )


def _entries(marked: Marked, boxed: list[_Boxed]) -> tuple[list[IndexEntry], list[tuple[Use, Use]]]:
    defined = {anchor for each in boxed for anchor in each.defined}
    in_exercise = {anchor for each in boxed for anchor in each.in_exercise}

    def rank(use: Use) -> tuple[bool, bool, bool]:
        return not use.is_main, use.anchor not in defined, use.anchor in in_exercise

    english = {a: en for own in english_of(marked).values() for a, en in own.items()}
    senses: dict[Sense, list[Use]] = defaultdict(list)
    for use in (use for _, uses in marked for use in uses):
        senses[use.text, english[use.anchor].casefold()].append(use)
    entries, repeats = [], []
    for (text, _), uses in senses.items():
        defining: dict[Output, str] = {}
        for use in sorted(uses, key=rank):
            unfilled = use.outputs - defining.keys()
            defining |= dict.fromkeys(sorted(unfilled), use.anchor)
            if use.is_main and not unfilled:
                repeats.append((use, next(other for other in uses if other.is_main)))
        names = dict.fromkeys(name for use in uses for name in use.also if name != text)
        entries.append(
            IndexEntry(
                text,
                uses[0].title,
                english[uses[0].anchor],
                next((use.abbr for use in uses if use.abbr), ""),
                [use.anchor for use in uses],
                defining,
                tuple(names),
            )
        )
    return entries, repeats


@once_a_chapter
def _boxed_in(text: Chapter) -> _Boxed:
    boxed = _Boxed(set(), set())
    for box in text.find(Box):
        if box.kind in ("def", "exr", "sol"):
            anchors = (term.anchor for term in find([box], Term))
            (boxed.defined if box.kind == "def" else boxed.in_exercise).update(anchors)
    return boxed


def _with_other_names(entries: list[IndexEntry]) -> Iterator[IndexEntry]:
    for entry in entries:
        yield entry
        for name in entry.also:
            title = (Text(NOWHERE, name),)
            yield replace(entry, text=name, title=title, en="", abbr="", also=(), see=entry.title)


def _korean(entries: list[IndexEntry], words: Words) -> list[IndexGroup]:
    return _groups(words, list(_with_other_names(entries)), lambda entry: entry.text)


def _english(entries: list[IndexEntry], words: Words) -> list[IndexGroup]:
    """A book with no translated term has none. One that has also lists its English terms."""
    translated, english = [], []
    for entry in _with_other_names(entries):
        if entry.en.casefold() not in ("", entry.text.casefold()):
            translated.append(entry)
        elif entry.text.isascii():
            english.append(entry)
    if not translated:
        return []
    return _groups(words, translated + english, lambda entry: entry.en or entry.text)


def _groups(
    words: Words, terms: list[IndexEntry], name: Callable[[IndexEntry], str]
) -> list[IndexGroup]:
    """Sort as a Korean dictionary does: Hangul, then Latin, then the rest; spaces do not count."""
    placed = sorted((*_place(name(term)), term.text, at) for at, term in enumerate(terms))
    return [
        IndexGroup(letter or words.filled("index-other"), [terms[each[-1]] for each in group])
        for letter, group in itertools.groupby(placed, itemgetter(1))
    ]


@lru_cache(maxsize=2**14)
def _place(name: str) -> tuple[int, str, str]:
    """Return a name's alphabet, the letter that it files under, and its letters."""
    letters = re.sub(r"[\W_]+", "", name.casefold())
    first = unicodedata.normalize("NFD", letters[:1])[:1]
    if "가" <= letters[:1] <= "힣":
        return 0, _INITIALS[ord(first) - 0x1100], letters
    if "a" <= first <= "z":
        return 1, first.upper(), letters
    return 2, "", letters
