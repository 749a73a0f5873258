"""From the manuscript to the Book that the outputs read. It reads no file and changes no node.

`fill`, `number` and `link` are each a function of one chapter and the book's tables. The gate
withholds between the last two. The rest makes those tables, and the pages that list things: the
plan, the notation, the references, the index.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Protocol

from msgspec import structs

from jopan.base.diagnostics import Report
from jopan.base.memory import Memory
from jopan.model.book import Book, Chapter, Target, once_a_chapter
from jopan.model.config import Editions
from jopan.model.manuscript import Manuscript
from jopan.model.nodes import Heading, Macro, Math, Node, Pictured, Reference
from jopan.model.pictures import Picture
from jopan.model.results import Results
from jopan.model.tree import find, of_type
from jopan.resolve.aids import with_printing_aids
from jopan.resolve.bibliography import with_references
from jopan.resolve.blanks import Size, with_blanks
from jopan.resolve.citations import list_works
from jopan.resolve.errors import excuse_withheld, with_errors
from jopan.resolve.filling import fill, fill_inputs
from jopan.resolve.gate import Gate, sifted_targets
from jopan.resolve.index import with_index
from jopan.resolve.lectures import check_lectures, match_lectures, plan_chapter, with_plan
from jopan.resolve.linking import Tables, link
from jopan.resolve.links import Links
from jopan.resolve.macros import Macros, defines_macros
from jopan.resolve.names import Names
from jopan.resolve.notation import place_datasets, place_symbols, with_places
from jopan.resolve.numbering import Numbered, number, number_footnotes
from jopan.resolve.reading import summarize_reading
from jopan.resolve.references import Keys
from jopan.resolve.release import Release
from jopan.resolve.solutions import with_gathered
from jopan.resolve.targets import answered_exercises, book_targets, check_tags, retargeted
from jopan.resolve.terms import english_of, marked_terms, term_texs
from jopan.resolve.texts import texts_of, with_texts
from jopan.resolve.uses import Uses
from jopan.resolve.values import Values


class MathReader(Protocol):
    def expect(self, chapters: list[Chapter]) -> None: ...

    def plain(self, texs: Iterable[str], purpose: str) -> dict[str, str]: ...

    def sizes(self, texs: Iterable[str]) -> dict[str, Size | None]: ...

    def mark_up(self, book: Book) -> object: ...

    def symbols(self, texs: Iterable[str]) -> dict[str, list[str]]: ...


def resolve(
    manuscript: Manuscript,
    results: Results,
    math: MathReader,
    report: Report,
    editions: Editions,
    memory: Memory,
) -> Book:
    """`memory` spares a chapter each step whose inputs are as they were in the last build."""
    book, release = manuscript.book, Release(manuscript.book, report)
    check_lectures(book, report)
    book = replace(book, front=[*book.front, plan_chapter(book)] if book.lectures else book.front)

    gate = Gate(editions, release, report, memory)
    judged = gate.judge(book)
    texts, pictures = _fill_all(texts_of(judged), manuscript, results, report, memory)
    texts = with_blanks(texts, book.config.macros, math.sizes, report, memory)
    numbered = _number_all(texts, book, report, memory)
    check_tags(numbered, report)
    targets = book_targets(book, numbered, report, memory)
    solutions = [anchor for each in numbered for anchor in each.solutions]
    gate.follow_exercises(targets, solutions)
    book, removed = gate.sift(with_texts(book, [each.chapter for each in numbered]))
    targets = sifted_targets(targets, book, memory) if removed else targets
    uses = Uses(manuscript, results, gate.sift(judged))

    texts = [_completed(text) for text in texts_of(book)]
    tables = _tables(manuscript, texts, targets, solutions, math, removed, memory)
    math.expect(texts)
    linked = [link(text, tables, report, memory) for text in texts]

    book = with_texts(book, [each.chapter for each in linked])
    shown = {node.picture for node in book.find(Pictured)}
    book = replace(
        book,
        pictures={key: picture for key, picture in pictures.items() if key in shown},
        results=results,
        targets=retargeted(targets, book, memory),
        cited=frozenset().union(*(each.cited for each in linked)),
        withheld_files=uses.withheld_files() | uses.files_of_others(editions),
        withheld_names=uses.withheld_names(),
        needed_names=uses.needed_names(editions),
        unrun_code=uses.unrun_code(),
        excerpted_files=uses.excerpted_files(),
        has_drafts=gate.has_drafts,
        is_draft=report.goes_on,
    )
    book = with_references(book, tables.citations, report)
    book = with_index(_with_plain_titles(book, math), report, memory)
    book = with_gathered(book, report, memory)  # The table of page ranges has a row for them.
    book = _with_listings(book, uses, release, math, report, memory)
    excuse_withheld(book, uses, report)
    if book.is_draft:
        math.mark_up(book)  # For its errors.
        book = with_errors(book, uses, report)
    book = with_gathered(book, report, memory)  # Again, for the chapters that have changed since.
    current = set(book.chapters)
    stale = {anchor: each for anchor, each in book.targets.items() if each.chapter not in current}
    targets = {**book.targets, **retargeted(stale, book, memory)}
    return replace(book, lectures=match_lectures(book, release), targets=targets)


@once_a_chapter
def _completed(text: Chapter) -> Chapter:
    """Add what must take no account of withheld text."""
    if text.role in ("chapter", "appendix"):
        text = replace(text, reading=summarize_reading(text))
    return number_footnotes(text)


def _fill_all(
    texts: list[Chapter], manuscript: Manuscript, results: Results, report: Report, memory: Memory
) -> tuple[list[Chapter], dict[str, Picture]]:
    values = Values(results)

    def filled(
        text: Chapter, known: dict[str, Macro]
    ) -> tuple[Chapter, dict[str, Picture], dict[str, Macro]]:
        macros, has_macros = Macros(report, known), known or defines_macros(text)
        text, shown = fill(text, manuscript, values, report)
        return macros.expand(text) if has_macros else text, shown, macros.known

    done = []
    pictures: dict[str, Picture] = {}
    known: dict[str, Macro] = {}
    for text in texts:
        inputs = (known, fill_inputs(text, manuscript, results))
        text, shown, known = memory.step(
            ("fill", text), inputs, partial(filled, text, known), report
        )
        done.append(text)
        for key, picture in shown.items():
            pictures.setdefault(key, picture)
    return done, pictures


def _number_all(texts: list[Chapter], book: Book, report: Report, memory: Memory) -> list[Numbered]:
    numbered = []
    shared: Counter[str] = Counter()  # By unnumbered chapters, so that no two figures are both 1.
    for text in texts:
        counts = Counter() if text.number else shared
        count = partial(number, text, book, counts)
        numbered.append(memory.step(("number", text), dict(counts), count, report))
        if not text.number:
            shared = numbered[-1].counts
    return numbered


def _tables(
    manuscript: Manuscript,
    texts: list[Chapter],
    targets: Mapping[str, Target],
    solutions: list[str],
    math: MathReader,
    removed: list[Node],
    memory: Memory,
) -> Tables:
    words = manuscript.book.words
    keys = Keys(targets, manuscript.bibliography, words)

    def cited_in(nodes: Iterable[Node]) -> list[str]:
        references = of_type(nodes, Reference) if keys.works else ()
        return [key for reference in references for key in keys.citations(reference)]

    cited = cited_in(node for text in texts for node in text.find(Reference))
    # A work with a shorthand is listed uncited, but not if only withheld text has a use for it.
    unused = set(cited_in(removed)).difference(cited, manuscript.bibliography.uncited)
    reading = " ".join(text.reading for text in texts)
    works = {
        key: work
        for key, work in keys.works.items()
        if key not in unused or (work.shorthand and work.shorthand in reading)
    }
    plain_math = math.plain(chain(*map(term_texs, texts)), "terms")
    marked = marked_terms(texts, plain_math, memory)
    by_year = manuscript.book.config.citation_style == "author-year"
    return Tables(
        words,
        keys,
        list_works(structs.replace(manuscript.bibliography, works=works), cited, by_year, words),
        Links(manuscript, targets),
        memory.kept("english", marked, partial(english_of, marked)),
        plain_math,
        answered_exercises(targets, solutions),
    )


def _with_plain_titles(book: Book, math: MathReader) -> Book:
    titles = [book.title, *(p.title for p in book.parts), *(each.title for each in book.lectures)]
    texs = chain(*map(_title_texs, texts_of(book)), *map(_texs, titles))
    return replace(book, plain_math=math.plain(texs, "titles"))


@once_a_chapter
def _title_texs(text: Chapter) -> list[str]:
    # Alternative text has formulas as typed, but a blank's TeX would only be its measures.
    blanks = [tex for tex in _texs(text.find(Pictured)) if "phantom" in tex]
    return _texs([*text.title, *text.find(Heading)]) + term_texs(text) + blanks


def _with_listings(
    book: Book, uses: Uses, release: Release, math: MathReader, report: Report, memory: Memory
) -> Book:
    """Fill the tables that say where things are in the book."""
    names = Names(book.targets, book.words)
    book, symbols = place_symbols(uses, book, names, math.symbols, report, memory)

    def filled(text: Chapter) -> Chapter:
        if text.slug == "plan":
            return with_plan(text, book, match_lectures(book, release), names)
        if text.slug == "notation":
            datasets = place_datasets(uses, book, names, report)
            text = with_places(text, symbols, datasets)
        return with_printing_aids(text, book, uses.manuscript.print_advice)

    return with_texts(book, [filled(text) for text in texts_of(book)])


def _texs(nodes: Iterable[Node]) -> list[str]:
    return [node.tex for node in find(nodes, Math)]
