"""Reads the BibTeX files. A library may be large, so only the entries in use are parsed."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from jopan.base.diagnostics import suggest
from jopan.base.files import digest, engine_digest
from jopan.base.limits import BIBLIOGRAPHY_BYTES
from jopan.model.bibliography import EVERY_WORK, Bibliography, spellings
from jopan.model.book import Book, Chapter, once_a_chapter
from jopan.model.nodes import Node, Reference
from jopan.model.tree import of_type
from jopan.read.documents import Documents
from jopan.read.markdown.inline.citation import nocite_keys


def read_bibliography(documents: Documents, book: Book) -> Bibliography:
    def read(file: str) -> tuple[str, str]:
        return file, documents.sources.read_text(file, BIBLIOGRAPHY_BYTES)

    found = (documents.named(name, book.file, read) for name in book.config.bibliography)
    texts = dict(filter(None, found))
    nocite = {key: text.line for text in book.config.nocite for key in nocite_keys(text)}
    bibliography = Bibliography()
    if texts:
        wanted = {*nocite, *_spelt(book.config_nodes)}.union(*map(_spelt_in, book.chapters))
        engine = engine_digest("read/bibliography/*.py", "model/*.py")
        versions = map(documents.sources.digest, texts)
        bibliography = documents.cache.recall(
            digest("bibliography", engine, *texts, *versions, *sorted(wanted)),
            Bibliography,
            lambda: _parse(texts, wanted),
        )
    for key, line in nocite.items():
        if key != EVERY_WORK and key not in bibliography.works:
            message, hint = f'unknown citation key "{key}"', suggest(key, bibliography.keys)
            documents.report.error(book.file, line, message, hint)
    return replace(bibliography, uncited=tuple(nocite))


def _spelt(nodes: Iterable[Node]) -> set[str]:
    """Return every citation key that some text may mean."""
    keys = (key for reference in of_type(nodes, Reference) for key in reference.keys)
    return {name for key in keys for name in spellings(key)}


@once_a_chapter
def _spelt_in(chapter: Chapter) -> set[str]:
    return _spelt(chapter.find(Reference))


def _parse(texts: Mapping[str, str], wanted: Collection[str]) -> Bibliography:
    # The libraries take 60 ms to import, which a build with a warm cache never pays.
    from jopan.read.bibliography.entries import Library
    from jopan.read.bibliography.works import read_work

    library = Library(texts)
    works = {
        key: read_work(library.parse(key))
        for key in library.entries
        if key in wanted or EVERY_WORK in wanted or library.has_shorthand(key)
    }
    return Bibliography(tuple(library.entries), works)
