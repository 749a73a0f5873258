"""Reads every file that book.yaml names, and every file that those name."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from jopan.base.cache import Cache
from jopan.base.diagnostics import Position, Report
from jopan.base.own_fonts import NO_FONTS, OwnFonts
from jopan.base.sources import SourceError, Sources
from jopan.model.book import LOGO, Book
from jopan.model.config import Editions
from jopan.model.manuscript import Manuscript, Notation
from jopan.model.nodes import Address, Document, Image, Link, Pictured
from jopan.model.words import Words
from jopan.read.bibliography import read_bibliography
from jopan.read.documents import Documents
from jopan.read.editions import numbered_as
from jopan.read.known import with_known_chapters
from jopan.read.myst.state import Settings
from jopan.read.notation import read_notation
from jopan.read.outline import Outliner
from jopan.read.pictures import PictureFiles
from jopan.read.plan import read_plan


class Look(NamedTuple):
    """What a book adds to the theme."""

    fonts: OwnFonts = NO_FONTS
    pictures: Mapping[str, Position] = {}  # Those that templates name, by their path from the root.
    sheets: tuple[str, ...] = ()


def read_manuscript(
    sources: Sources,
    cache: Cache,
    report: Report,
    editions: Editions,
    file: str,
    words: Words,
    look: Look = Look(),  # noqa: B008 - It never changes.
    on_read: Callable[[Document], None] = lambda _: None,
) -> Manuscript:
    """`on_read` is told of each chapter's file at once, before the next is read."""
    config, plain = editions.config, editions.configs[""]
    myst = Settings(config.dialect == "myst", config.substitutions)
    documents = Documents(
        sources, cache, report, words.box_kinds, config.execute, myst, on_read, look.sheets
    )
    book = Outliner(documents, config, file, words).read()
    if (config.chapters, config.appendices) != (plain.chapters, plain.appendices):
        book = numbered_as(Outliner(documents, plain, file, words).read(), book, editions.name)
    book = replace(book, fonts=look.fonts, theme_images=_theme_images(book, look.pictures))
    book, notation = replace(book, lectures=read_plan(documents, book)), Notation()
    if found := documents.unless_read("notation", lambda: read_notation(documents, book)):
        book, notation = replace(book, back=[found[0]]), found[1]
    book = with_known_chapters(book, cache.memory)
    pictures = PictureFiles(sources, cache, report)
    pictures.add(book.find(Pictured))
    advice = words[f"print-{config.orientation}"].replace("{paper}", config.paper)
    return Manuscript(
        book,
        notation,
        read_bibliography(documents, book),
        pictures.images,
        pictures.scripts,
        _linked_files(sources, book),
        documents.inline(f"{advice} {words.filled('print-binding')}", Position(file)),
    )


def _theme_images(book: Book, named: Mapping[str, Position]) -> dict[str, Image]:
    images = {name: Image(at, Address(name, "./")) for name, at in named.items()}
    if logo := book.config.logo:
        images[LOGO] = Image(Position(book.file, logo.line), Address(str(logo), book.file))
    return images


def with_book(
    manuscript: Manuscript, book: Book, sources: Sources, cache: Cache, report: Report
) -> Manuscript:
    """Return a manuscript whose book has gained text, with the files that this names."""
    pictures = PictureFiles(sources, cache, report)
    pictures.add(node for node in book.find(Pictured) if node.address not in manuscript.images)
    images = {**manuscript.images, **pictures.images}
    return replace(manuscript, book=book, images=images, linked=_linked_files(sources, book))


def _linked_files(sources: Sources, book: Book) -> dict[Address, str]:
    links = {link.address for link in book.find(Link) if not link.address.is_url}
    return {address: _linked_file(sources, address) for address in links}


def _linked_file(sources: Sources, address: Address) -> str:
    """GitHub shows a folder's README, and Quarto's pages link to one another as .html."""
    path = unquote(address.text.partition("#")[0])
    stem = path.removesuffix(".html")
    pages = (f"{stem}.md", f"{stem}.qmd", f"{stem}.ipynb", f"{stem}.Rmd")
    for name in (path, *pages, f"{path}/index.md", f"{path}/README.md") if path else ():
        with contextlib.suppress(SourceError):
            is_page = name == path or (path[0] == "/" and name in pages)
            return sources.find(name, address.beside, address.anywhere and is_page)
    return ""
