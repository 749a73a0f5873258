"""Parses the author's Markdown, and puts each included file in its place."""

import textwrap
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import PurePosixPath
from typing import TypeVar

from msgspec.structs import replace

from jopan.base.cache import Cache
from jopan.base.css_imports import with_imports
from jopan.base.diagnostics import Diagnostic, Position, Report
from jopan.base.files import digest, engine_digest
from jopan.base.limits import INCLUDE_DEPTH, INCLUDES, NOTEBOOK_BYTES, TEXT_BYTES
from jopan.base.rereading import unless_read
from jopan.base.schema import Located
from jopan.base.sources import SourceError, Sources
from jopan.model.config import Execute
from jopan.model.nodes import (
    Blocks,
    Code,
    Document,
    Excerpt,
    Include,
    Inlines,
    Link,
    Node,
    Pictured,
)
from jopan.model.tree import rewrite, with_children
from jopan.read import markdown
from jopan.read.excerpts import cut
from jopan.read.markdown.around import Styles
from jopan.read.markdown.conditions import withheld
from jopan.read.markdown.source import MAX_NESTING
from jopan.read.myst.state import NOT_MYST, Settings
from jopan.read.styles import as_styled

T = TypeVar("T")
Meta = tuple[tuple[str, bool], ...]
_OF_PANDOC = (".qmd", ".rmd", ".ipynb")
_SHEET_FOLDERS = ("_static", "assets/css")  # Jupyter Book's and Jekyll's.
_PROJECT_FILES = ("_quarto.yml", "_metadata.yml", "_output.yml", "_site.yml")


class Documents:
    def __init__(
        self,
        sources: Sources,
        cache: Cache,
        report: Report,
        box_kinds: Collection[str],
        execute: Execute,
        myst: Settings = NOT_MYST,
        on_read: Callable[[Document], None] = lambda _: None,
        sheets: tuple[str, ...] = (),
    ) -> None:
        """`sheets` are the book's own styles."""
        self.myst, self.on_read, self.sheets = myst, on_read, sheets
        self.sources, self.cache, self.report, self.box_kinds = sources, cache, report, box_kinds
        chosen = sorted(vars(execute).items() - vars(Execute()).items())
        self.meta: Meta = tuple((f"execute.{name}", on) for name, on in chosen)

    def read(self, file: str) -> Document:
        def read() -> Document:
            includer = _Includer(self, self.of_folders(file))
            includer.take_project_styles(file)
            document = includer.document((file,), 0)
            blocks = includer.as_styled(document.blocks)
            return replace(document, blocks=blocks, sheets=tuple(includer.sheets))

        document = self.unless_read(("document", file), read)
        self.on_read(document)
        return document

    def unless_read(self, key: object, read: Callable[[], T]) -> T:
        return unless_read(key, read, self.sources, self.cache.memory, self.report)

    def of_folders(self, file: str) -> Meta:
        """Return what the _metadata.yml files of a Quarto project set for the files below them."""
        found: Meta = ()
        for folder in reversed(PurePosixPath(file).parents):
            name = (folder / "_metadata.yml").as_posix()
            if file.lower().endswith(_OF_PANDOC) and self.sources.exists(name):
                text = self.sources.read_text(name).replace("---\n", "\n").rstrip("-")
                found += markdown.parse_settings(text, name, self.report)
        return found

    def named(self, name: Located, beside: str, read: Callable[[str], T]) -> T | None:
        """Read a file that a YAML file names, or report why it cannot be read."""
        file = ""
        try:
            file = self.sources.find(name, beside)
            return read(file)
        except SourceError as error:
            at = Position(file, error.line) if file else Position(beside, name.line)
            self.report.error_at(at, error.message, error.hint)
            return None

    def inline(self, text: str, at: Position) -> Inlines:
        """Parse a short text, such as a title."""
        parse = partial(markdown.parse_inline, str(text), at)
        inlines, diagnostics = self.cache.memory.recall(("inline", str(text), at), parse)
        self.report.extend(diagnostics)
        return as_styled(inlines, self.sheets, "color" in text or "style" in text, self.report)

    def scalar(self, text: Located, file: str) -> Inlines:
        """Parse a short text from a YAML file."""
        return self.inline(text, Position(file, text.line))

    def paragraphs(self, text: Located, file: str) -> Blocks:
        """Parse a longer text from a YAML file."""
        if not text:
            return ()
        document, diagnostics = markdown.parse(str(text), file, self.box_kinds, text.line)
        self.report.extend(diagnostics)
        includer = _Includer(self)
        includer.take_styles(document)
        return includer.as_styled(includer.expand(document.blocks, (file,), 0))

    def parse(self, text: str, file: str, meta: Meta) -> Document:
        make = partial(markdown.parse, text, file, self.box_kinds, meta=meta, myst=self.myst)
        return self.recall(make, file, text, repr(meta))

    def thawed(self, text: str, file: str, meta: Meta) -> Document | None:
        """Return a file with Quarto's frozen results, if it has any that still hold."""
        if not file.lower().endswith((".qmd", ".rmd")):
            return None
        from jopan.read import frozen

        if not (saved := frozen.frozen_file(self.sources, file)):
            return None

        def make() -> tuple[Document, list[Diagnostic]]:
            ran = frozen.frozen_text(self.sources, file, saved)
            return frozen.parse(ran, text, file, self.box_kinds, meta)

        try:
            return self.recall(make, file, text, self.sources.digest(saved), repr(meta))
        except frozen.Unusable as reason:
            self.report.warning(file, 1, f"the results in _freeze are not used: {reason}")
            return None

    def notebook(self, file: str, meta: Meta) -> Document:
        def make() -> tuple[Document, list[Diagnostic]]:
            from jopan.read import notebook

            text = self.sources.read_as_saved(file, NOTEBOOK_BYTES)
            return notebook.parse(text, file, self.box_kinds, meta, self.myst)

        self.sources.check_size(file, NOTEBOOK_BYTES)
        self.sources.count_as_text(file)
        return self.recall(make, file, self.sources.digest(file), repr(meta))

    def recall(self, make: Callable[[], tuple[Document, list[Diagnostic]]], *key: str) -> Document:
        engine = engine_digest("read/**/*.py", "model/*.py", "base/brackets.py", "base/sources.py")
        document, diagnostics = self.cache.recall(
            digest("markdown", engine, repr(self.myst), *key, *self.box_kinds),
            tuple[Document, list[Diagnostic]],
            make,
        )
        self.report.extend(diagnostics)
        return document


class _Includer:
    """Reads one chapter, and counts what it includes.

    `files` is a chain of files that include one another, and `depth` the nesting of the tree.
    """

    def __init__(self, documents: Documents, meta: Meta = ()) -> None:
        self.documents, self.sources = documents, documents.sources
        self.includes = self.size = 0
        self.meta = documents.meta + meta  # With the chapter's, once that is read.
        self.sheets, self.is_styled = list(documents.sheets), False

    def take_styles(self, document: Document) -> None:
        """A style sheet holds for the whole chapter, whichever of its files has it."""
        self.take_sheets(document.sheet_files, document.sheets, document.at.file)
        self.is_styled |= document.is_styled

    def take_project_styles(self, file: str) -> None:
        """Take the sheets that the tool which the notes were written for would apply to a file."""
        names = _PROJECT_FILES if file.lower().endswith(_OF_PANDOC) else ()
        for folder in reversed(PurePosixPath(file).parents):
            for path in filter(self.sources.exists, ((folder / n).as_posix() for n in names)):
                styles = Styles()
                styles.take_settings(self.sources.read_text(path))
                self.take_sheets(styles.files, styles.sheets, path)
            if self.sources.exists(config := (folder / "_config.yml").as_posix()):
                for name in _SHEET_FOLDERS:
                    self.sources.digest((folder / name).as_posix())  # A new sheet counts too.
                    paths = sorted((self.sources.root / folder / name).glob("*css"))
                    self.take_sheets((f"{name}/{path.name}" for path in paths), (), config)

    def take_sheets(self, names: Iterable[str], typed: Iterable[str], beside: str) -> None:
        """Take the sheets that a file names, and those that are typed in it."""
        for file in filter(None, (self.find(name, beside) for name in names)):
            self.sheets.append(with_imports(self.sources.read_text(file), file, self.sources))
        self.sheets += (with_imports(css, beside, self.sources) for css in typed)

    def as_styled(self, blocks: Blocks) -> Blocks:
        return as_styled(blocks, self.sheets, self.is_styled, self.documents.report)

    def document(
        self, files: tuple[str, ...], depth: int, excerpt: Excerpt | None = None
    ) -> Document:
        if files[-1].lower().endswith(".ipynb") and not excerpt:
            document, may_include = self.documents.notebook(files[-1], self.meta), True
        else:
            text = self.sources.read_text(files[-1])
            self.size += len(text.encode())
            if self.size > TEXT_BYTES and len(files) > 1:
                raise SourceError(f"with its includes, the chapter is over {TEXT_BYTES / 1e6:g} MB")
            if excerpt:
                whole, (text, line) = text, cut(text, excerpt)
                if excerpt.is_code:
                    at, code = Position(files[-1], line), textwrap.dedent(text).strip("\n")
                    is_part = text.strip() != whole.strip()
                    return Document(at, (Code(at, code, excerpt.language, is_excerpt=is_part),))
                text = "\n" * (line - 1) + text
            thawed = self.documents.thawed(text, files[0], self.meta) if len(files) == 1 else None
            document = thawed or self.documents.parse(text, files[-1], self.meta)
            may_include = "include" in text or "child" in text
        self.take_styles(document)
        if len(files) == 1:
            self.meta += document.meta
        if not may_include:
            return document
        return replace(document, blocks=self.expand(document.blocks, files, depth))

    def expand(self, nodes: tuple[T, ...], files: tuple[str, ...], depth: int) -> tuple[T, ...]:
        expanded: list = []
        for node in nodes:
            if isinstance(node, Include):
                expanded += self.included(node, files, depth)
            elif isinstance(node, Node):
                inside = partial(self.expand, files=files, depth=depth + 1)
                expanded.append(with_children(node, inside))
        return tuple(expanded)

    def included(self, include: Include, files: tuple[str, ...], depth: int) -> Blocks:
        self.includes += 1
        if self.includes > INCLUDES + 1:
            return ()  # Reported already.
        try:
            document = self.document(
                (*files, self.file_of(include, files, depth)), depth, include.excerpt
            )
        except SourceError as error:
            self.documents.report.error_at(include.at, error.message, error.hint)
            return ()
        blocks = rewrite(document.blocks, (Link, Pictured), partial(self.located, chapter=files[0]))
        return tuple(withheld(block, include.conditions + document.conditions) for block in blocks)

    def file_of(self, include: Include, files: tuple[str, ...], depth: int) -> str:
        if self.includes > INCLUDES:
            raise SourceError(f"the chapter has more than {INCLUDES} includes")
        if len(files) > INCLUDE_DEPTH or depth > MAX_NESTING // 2:
            raise SourceError("this include is nested too deeply")
        file = self.find(include.path, files[-1]) or self.sources.find(include.path, files[0])
        if file in files:
            raise SourceError(f'"{file}" includes itself')
        return file

    def located(self, node: Link | Pictured, chapter: str) -> Link | Pictured:
        """A path that is not beside the included file is, as in Quarto, beside the chapter."""
        address = node.address
        if address.is_url or self.find(address.text.partition("#")[0], address.beside):
            return node
        return replace(node, address=replace(address, beside=chapter))

    def find(self, name: str, beside: str) -> str:
        try:
            return self.sources.find(name, beside)
        except SourceError:
            return ""
