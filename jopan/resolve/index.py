"""The index of terms, in Korean and in English."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from operator import itemgetter

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.model.book import Book, Chapter, IndexEntry, IndexGroup, once_a_chapter
from jopan.model.nodes import NOWHERE, Box, Output, Term, Text
from jopan.model.plain import title_leaves
from jopan.model.tree import find, of_type
from jopan.model.words import Words
from jopan.resolve.terms import Glossary

_INITIALS = "ㄱㄱㄴㄷㄷㄹㅁㅂㅂㅅㅅㅇㅈㅈㅊㅋㅌㅍㅎ"  # Tense consonants file under the plain ones.


def index_entries(book: Book, glossary: Glossary, report: Report) -> list[IndexEntry]:
    defined, in_exercise = _boxed_terms(of_type(book.config_nodes, Box))
    for chapter in book.chapters:
        own = _boxed_in(chapter)
        defined |= own[0]
        in_exercise |= own[1]

    def rank(term: Term) -> tuple[bool, bool, bool]:
        return not term.is_main, term.anchor not in defined, term.anchor in in_exercise

    entries = []
    for (text, _), terms in glossary.by_sense().items():
        defining: dict[Output, str] = {}
        for term in sorted(terms, key=rank):
            unfilled = book.targets[term.anchor].outputs - defining.keys()
            defining |= dict.fromkeys(sorted(unfilled), term.anchor)
            if term.is_main and not unfilled:
                first = next(other for other in terms if other.is_main)
                hint = f'first at {first.at}; a second sense needs its own "en"'
                report.warning_at(term.at, f'"{text}" is marked .main twice', hint)
        names = dict.fromkeys(name for term in terms for name in term.also if name != text)
        entries.append(
            IndexEntry(
                text,
                (Text(NOWHERE, text),) if terms[0].entry else title_leaves(terms[0].content),
                glossary.english(terms[0]),
                next((term.abbr for term in terms if term.abbr), ""),
                [term.anchor for term in terms],
                defining,
                tuple(names),
            )
        )
    return entries


def _boxed_terms(boxes: Iterable[Box]) -> tuple[set[str], set[str]]:
    """Return the anchors of the terms inside definitions, and of those inside exercises."""
    defined: set[str] = set()
    in_exercise: set[str] = set()
    for box in boxes:
        if box.kind in ("def", "exr", "sol"):
            anchors = (term.anchor for term in find([box], Term))
            (defined if box.kind == "def" else in_exercise).update(anchors)
    return defined, in_exercise


@once_a_chapter
def _boxed_in(chapter: Chapter) -> tuple[set[str], set[str]]:
    return _boxed_terms(chapter.find(Box))


def _with_other_names(entries: list[IndexEntry]) -> Iterator[IndexEntry]:
    for entry in entries:
        yield entry
        for name in entry.also:
            title = (Text(NOWHERE, name),)
            yield replace(entry, text=name, title=title, en="", abbr="", also=(), see=entry.title)


def korean_index(entries: list[IndexEntry], words: Words) -> list[IndexGroup]:
    return _groups(words, list(_with_other_names(entries)), lambda entry: entry.text)


def english_index(entries: list[IndexEntry], words: Words) -> list[IndexGroup]:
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
