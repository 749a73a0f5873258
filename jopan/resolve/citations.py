"""Which works are listed, and what a citation of each prints."""

import itertools
import re
import string
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from jopan.base.diagnostics import Position
from jopan.model.bibliography import EVERY_WORK, Bibliography, Work
from jopan.model.nodes import CrossReference, Inlines, Key, Node, Paragraph, Reference, Span, Text
from jopan.model.plain import plain_text
from jopan.model.words import Words
from jopan.resolve.names import joined

_STROKED = str.maketrans("łøđı", "lodi")  # Unicode does not take these apart.


def work_anchor(key: str) -> str:
    """An anchor goes into addresses, so a key's slashes and the like are spelt as numbers."""
    return "references--" + re.sub(r"[^\w:.-]", lambda found: f"_{ord(found[0]):x}_", key)


@dataclass(frozen=True)
class Citations:
    works: Mapping[str, Work]  # Those that are listed, in the list's order.
    labels: Mapping[str, str]  # A shorthand, a number by first use, or a year such as 2020a.
    by_year: bool
    words: Words

    def bracketed(self, content: Inlines, at: Position) -> Span:
        opener, closer = "()" if self.by_year else "[]"
        content = (Text(at, opener), *content, Text(at, closer))
        return Span(at, content, "citation", spoken=plain_text(content))

    def inside_brackets(self, keys: Sequence[Key], at: Position) -> Inlines:
        """Return `1, 2` or `1, 3쪽; 2`, or else `Stone, 1974, 3쪽; 홍길동, 2020`."""
        has_words = any(key.locator or self.works[key.name].shorthand for key in keys)
        links = (self._link(key, self.by_year and not key.bare, at) for key in keys)
        return joined(links, "; " if self.by_year or has_words else ", ", at)

    def in_text(self, key: Key, at: Position) -> Span:
        """Return `Stone[1]` or `Stone(1974)`, as the subject of a sentence."""
        label = self.bracketed(self._link(key, False, at), at)
        authors = "" if key.bare else self._named(key.name)
        if not authors:
            return label
        before = Text(at, self.words.filled("cited-author", authors))
        return Span(at, (before, *label.content), spoken=authors)

    def part(self, key: Key, form: str, at: Position) -> Span:
        """Return only the authors, or only the year."""
        work = self.works[key.name]
        year = (
            self.labels[key.name]
            if self.by_year and not work.shorthand
            else _year(work, self.words)
        )
        text = year if form == "citeyear" else _authors(work, self.words) or plain_text(work.title)
        return Span(
            at, (CrossReference(at, (Text(at, text),), work_anchor(key.name)),), spoken=text
        )

    def _named(self, name: str) -> str:
        """Return what stands before a label. A shorthand is a name already."""
        work = self.works[name]
        if work.shorthand:
            return ""
        return _byline(work, self.words) if self.by_year else _authors(work, self.words)

    def _link(self, key: Key, with_authors: bool, at: Position) -> Inlines:
        parts = (self._named(key.name) if with_authors else "", self.labels[key.name], key.locator)
        text = Text(at, ", ".join(filter(None, parts)))
        return (CrossReference(at, (text,), work_anchor(key.name)),)


def list_works(
    bibliography: Bibliography, cited: Iterable[str], by_year: bool, words: Words
) -> Citations:
    """`cited` are the keys in the text, in reading order."""
    works = bibliography.works
    # Readers meet a shorthand in plain text too ("ISL 3.1"), so those are always listed.
    short = {key: work.shorthand for key, work in works.items() if work.shorthand}
    labels = dict(sorted(short.items(), key=lambda item: item[1]))
    named = [*cited, *bibliography.uncited]
    named += works if EVERY_WORK in named else []
    keys = [key for key in dict.fromkeys(named) if key in works and key not in short]
    if by_year:
        labels |= _years({key: works[key] for key in keys}, words)
    else:
        labels |= {key: str(number) for number, key in enumerate(keys, 1)}
    return Citations({key: works[key] for key in labels}, labels, by_year, words)


def _years(works: Mapping[str, Work], words: Words) -> dict[str, str]:
    """Return the works in alphabetical order, with a letter after years that would read alike."""
    keys = sorted(works, key=lambda key: _order(works[key]))
    alike: dict[tuple[str, str], list[str]] = {}
    for key in keys:
        alike.setdefault((_byline(works[key], words), works[key].year), []).append(key)
    labels = {key: _year(works[key], words) for key in keys}
    for group in alike.values():
        for key, letter in zip(group, _letters() if len(group) > 1 else ()):
            labels[key] += letter if works[key].year.isdigit() else f"-{letter}"
    return labels


def _letters() -> Iterator[str]:
    for length in itertools.count(1):
        yield from map("".join, itertools.product(string.ascii_lowercase, repeat=length))


def _order(work: Work) -> tuple[bool, list[str], str, str]:
    """Korean works come first, as in Korean books. Accents and case do not count."""
    title = plain_text(work.title)
    names = [person.inverted for person in work.creators.named] or [title]
    is_korean = "가" <= names[0][:1] <= "힣"
    return not is_korean, [_folded(name) for name in names], work.year, _folded(title)


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_STROKED))
    return "".join(letter for letter in letters if letter.isalnum() or letter == ",")


def _authors(work: Work, words: Words) -> str:
    people = work.creators
    names = [person.family for person in people.named]
    if names and (people.others or len(names) > 2):
        return words.filled("et-al", names[0])
    return words["two-authors"].join(names)


def _byline(work: Work, words: Words) -> str:
    return _authors(work, words) or plain_text(work.title)


def _year(work: Work, words: Words) -> str:
    return work.year or words["no-date"]


def prints_nothing(node: Node) -> bool:
    """Say whether a paragraph holds only `\\nocite`."""
    if type(node) is not Paragraph or Reference not in map(type, node.content):
        return False
    shown = (each for each in node.content if not (isinstance(each, Text) and each.text == " "))
    return all(isinstance(n, Reference) and n.form == "nocite" for n in shown)
