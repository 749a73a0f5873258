"""The works that the book cites."""

from collections.abc import Iterator

import msgspec

from jopan.base.diagnostics import Diagnostic, Position
from jopan.base.patterns import regex
from jopan.model.nodes import Address, Inline, Inlines, Key, Link

EVERY_WORK = "*"  # As a key in `nocite`.
LONGEST_KEY = 300
EAST_ASIAN = regex("[가-힣一-鿿ぁ-ヿ]")  # These put family names first, and have no italic.
# A key may end inside a longer word: before Hangul or a slash, or inside Hangul at a particle.
_KEY_END = regex(
    r"(?<![가-힣])(?=[가-힣])|(?=/)"
    r"|(?<=[가-힣])(?=[은는이가을를과와의에로도만나다라란랑며등및였인]|으로|부터|까지|처럼|보다|조차|마저)"
)


class Person(msgspec.Struct, frozen=True):
    """An author, who may be an institution."""

    full: str  # "Laurens van der Maaten"
    family: str  # "van der Maaten". A Korean name is cited whole.
    inverted: str  # "van der Maaten, Laurens"


class People(msgspec.Struct, frozen=True):
    named: tuple[Person, ...] = ()
    others: bool = False


class Work(msgspec.Struct, frozen=True):
    """An entry of the bibliography, with one name for what BibTeX's dialects name differently."""

    at: Position
    kind: str = ""  # "article", "phdthesis"
    authors: People = People()
    editors: People = People()
    translators: People = People()
    title: tuple[Inline, ...] = ()
    container: tuple[Inline, ...] = ()  # The journal, proceedings or book that it is part of.
    genre: tuple[Inline, ...] = ()  # "Technical report"
    publisher: tuple[Inline, ...] = ()
    medium: tuple[Inline, ...] = ()  # `howpublished`
    note: tuple[Inline, ...] = ()
    shorthand: str = ""
    edition: str = ""  # Only digits, if it is a number.
    volume: str = ""
    number: str = ""
    pages: str = ""
    year: str = ""
    arxiv: str = ""
    url: str = ""
    faults: tuple[Diagnostic, ...] = ()  # They count only if it is listed.

    @property
    def goes_by_editors(self) -> bool:
        return not self.authors.named and not self.container

    @property
    def creators(self) -> People:
        """Those whom it is cited and sorted by."""
        return self.editors if self.goes_by_editors else self.authors


class Bibliography(msgspec.Struct, frozen=True):
    keys: tuple[str, ...] = ()  # Of every entry.
    works: dict[str, Work] = {}  # Only those that the text may name. The rest are never parsed.
    uncited: tuple[str, ...] = ()  # Listed though the text may not cite them.


def spellings(key: Key) -> Iterator[str]:
    """Yield the citation keys that an author may have meant, longest first: a는, and then a."""
    typed = key.name + key.tail
    yield typed
    ends = [found.start() for found in _KEY_END.finditer(typed[:LONGEST_KEY], len(key.name))]
    yield from (typed[:end] for end in (*reversed(ends), len(key.name)) if end)


def linked(content: Inlines, url: str, at: Position) -> Inlines:
    """Only an address on the web becomes a link."""
    if not url.startswith(("http://", "https://")):
        return content
    return (Link(at, content, Address(url, at.file)),)
