"""Book to site: pages, pictures, previews, the search index and assets."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path

import msgspec
from markupsafe import Markup

from jopan.base.files import Content, digest
from jopan.base.memory import Memory
from jopan.model.book import Book
from jopan.outputs.html.highlight import highlighting
from jopan.outputs.ledger.written import Written
from jopan.outputs.site import assets
from jopan.outputs.site.addresses import HOME, Addresses
from jopan.outputs.site.archive import Archive
from jopan.outputs.site.drawn import Drawn, drawn_figures
from jopan.outputs.site.frames import Frames
from jopan.outputs.site.listings import LARGEST_BYTES, as_text, is_code, published_files
from jopan.outputs.site.navigation import Navigation
from jopan.outputs.site.pages import WebPage, WebPages
from jopan.outputs.site.pictures import convert_pictures, picture_data, picture_file
from jopan.outputs.site.pieces import Pieces
from jopan.outputs.site.printed import Handouts, Printed, pdf_files, read_printed
from jopan.outputs.site.webfonts import characters, licenses
from jopan.outputs.site.writer import Needs, SiteWriter, needs_of
from jopan.outputs.workshop import Workshop


def build_site(workshop: Workshop, book: Book, single_file: bool = False) -> list[Path]:
    """Write out/html, or else out/book.html. Return the files written."""
    site = Site(workshop, book, single_file, Memory())
    if not single_file:
        site.write(files := site.files(), awaits_pdf=True)
        return [workshop.out.joinpath("html", name) for name in files]
    path = workshop.out / "book.html"
    return workshop.ledger.write(path, {path: site.single_file()}, site.made_from())


def _settings(workshop: Workshop, book: Book) -> str:
    """Return a digest of what every page depends on."""
    templates = sorted((workshop.sources.root / "templates").rglob("*.html"))
    names = [path.relative_to(workshop.sources.root).as_posix() for path in templates]
    look = (repr(book.config), repr(book.words), book.fonts.key, repr(book.theme_images))
    return digest(*look, *names, *map(workshop.sources.digest, names))


class Site:
    def __init__(
        self,
        workshop: Workshop,
        book: Book,
        single_file: bool,
        memory: Memory,
        printed: Printed | None = None,
    ) -> None:
        """A site that is only shown, never written, may be given an older PDF as `printed`."""
        formulas = workshop.typesetter.mark_up(book)
        convert_pictures(workshop, book)
        published = frozenset(published_files(workshop.sources, book, workshop.report))
        workshop.report.stop_on_errors()
        self._is_later = bool(memory.settings)
        if (settings := _settings(workshop, book)) != memory.settings:
            memory.begin(settings)
        self.workshop, self.book, self.memory = workshop, book, memory
        self.addresses = Addresses(book, single_file, memory)
        self.printed = printed or read_printed(workshop, memory, with_files=not single_file)
        self.writer = SiteWriter(
            workshop, book, formulas, self.addresses, self.printed, memory, published
        )
        self.pieces = Pieces(self.writer)
        self.navigation = Navigation(self.writer)
        self.handouts = Handouts(workshop, [] if single_file else book.lectures)
        self.content = WebPages(self.pieces, self.navigation, self.handouts.hrefs)
        self.frames = Frames(self.content)

    def page(self, file: str, without: Collection[str]) -> bytes | None:
        """Write one page of the book ahead of the rest, with some versions of pieces left empty."""
        # Pieces of its own, since the order in which they are written is that of the search index.
        content = WebPages(Pieces(self.writer), self.navigation, self.handouts.hrefs)
        if not (write := content.writers().get(file.removesuffix(".html"))):
            return None
        frames = Frames(content)
        return b"".join(frames.parts(frames.framed(write()).frame, without))

    @cached_property
    def pages(self) -> list[WebPage]:
        return [write() for write in self.content.writers().values()]

    @cached_property
    def drawn(self) -> list[Drawn]:
        return drawn_figures(self.book, self.addresses)

    def files(self) -> dict[str, Content]:
        """Return the site's files by path."""
        workshop, book, pieces = self.workshop, self.book, self.pieces.written
        files: dict[str, Content] = {**self.printed.files, **self.handouts.files}
        archive = None
        if self.addresses.archive:  # First, since it packs meanwhile.
            archive = Archive(workshop, book, self.writer.published, self.memory)
        with highlighting(workshop, self._new_scripts(), "python"):
            pages = list(self.pages)
            if archive:
                files[self.addresses.archive] = archive.data(self.drawn)
        for file, (page, data) in self._listings().items():
            pages.append(page)
            files[f"files/{file}"] = data
        framed = {f"{page.slug}.html": self.frames.framed(page) for page in pages}
        files |= {name: each.html for name, each in framed.items()}
        frames = [each.frame for each in framed.values()]
        for key in (*self._needs.pictures, *self._theme_pictures(frames)):
            files[picture_file(book.pictures[key])] = picture_data(workshop, book.pictures[key])
        files |= {f"previews/{key}.js": pieces[key].preview for key in self._needs.previews}
        used = set().union(*(each.characters for each in framed.values()))
        shared = self._assets(used) | {"licenses.txt": licenses()}
        files |= {f"assets/{name}": data for name, data in shared.items()}
        self.memory.begin(self.memory.settings)  # Only a whole site tells what is of no more use.
        return dict(sorted(files.items()))

    def write(self, files: Mapping[str, Content], awaits_pdf: bool = False) -> None:
        """Write out/html. With `awaits_pdf`, a PDF that is built later outdates it."""
        folder = self.workshop.ledger.name(self.workshop.out / "html")
        pages_last = sorted(files, key=lambda name: name.endswith(".html"))  # No link ever breaks.
        absent = dict.fromkeys(pdf_files(self.workshop), "") if awaits_pdf else {}
        ledger, written = self.workshop.ledger, self.memory.recall("written", Written)
        named = {f"{folder}/{name}": files[name] for name in pages_last}
        ledger.write_named(folder, named, absent | self.made_from(), written)

    def made_from(self) -> dict[str, str]:
        unused = () if self.printed.pages else pdf_files(self.workshop)
        read = self.workshop.ledger.read().items()
        return {file: was for file, was in read if file not in unused} | self.handouts.digests

    def single_file(self) -> bytes:
        """Return the whole book as one page."""
        pages = self.pages + [page for page, _ in self._listings().values()]
        # The frame's words are not known before it is written, so all words are taken.
        texts = [*(page.body for page in pages), *self.book.words.values()]
        made = self._assets(set(characters("".join(texts).encode())))
        # Inside <script> and <style>, only these could end the element early.
        inline = {name: Markup(data.decode().replace("</", "<\\/")) for name, data in made.items()}
        inline["search.js"] = Markup(made["search.js"].decode().replace("<", "\\u003c"))
        notice = licenses().decode().replace("--", "–")
        frame = self.frames.render("single", pages[0], pages=pages, inline=inline, notice=notice)
        return b"".join(self.frames.parts(frame))

    @cached_property
    def _needs(self) -> Needs:
        """Those of all the pages, which must have been written."""
        pieces = self.pieces.written.values()
        parts = [needs_of(self.writer.answers), *(piece.needs for piece in pieces)]
        pictures = dict.fromkeys(key for part in parts for key in part.pictures)
        return Needs(list(pictures), set().union(*(part.previews for part in parts)))

    def _theme_pictures(self, frames: list[bytes]) -> Iterator[str]:
        """Yield those that a page shows. One that only print shows stays off the site."""
        pages = [*frames, *(piece.html for piece in self.pieces.written.values())]
        for image in self.book.theme_images.values():
            if picture := self.book.pictures.get(image.picture):
                address = picture_file(picture).encode()
                if any(address in page for page in pages):
                    yield image.picture

    def _new_scripts(self) -> list[str]:
        """Return the code that listings will show, unless an earlier site has shown most of it."""
        if self._is_later:
            return []
        behind = {file for key in self.book.pictures for file in self.writer.files_of(key)}
        read = partial(self.workshop.sources.read_bytes, limit=LARGEST_BYTES)
        return [as_text(read(file)) for file in sorted(filter(is_code, behind))]

    def _listings(self) -> dict[str, tuple[WebPage, bytes]]:
        behind = list(filter(None, map(self.writer.files_of, self._needs.pictures)))
        related = {file: () for files in behind for file in files} | {f[0]: f[1:] for f in behind}
        served: dict[str, dict[tuple[str, str], None]] = {file: {} for file in related}
        for figure in self.drawn:
            for file in self.writer.files_of(figure.picture.key):
                if figure.href and file in served:
                    served[file][figure.name, figure.href] = None
        listings = {}
        for file, others in sorted(related.items()):
            facts = (file, others, tuple(served[file]))
            listings[file] = self.content.recall(
                (*facts, self.workshop.sources.digest(file)), partial(self.content.listing, *facts)
            )
        return listings

    def _assets(self, used: set[str]) -> dict[str, bytes]:
        pieces, index = self.pieces.written.values(), []
        for piece in pieces:
            used.update(piece.characters)
            page = self.addresses.page(piece.key.rpartition(".")[0] or HOME)
            index.append(("" if self.addresses.single_file else page, piece.place, piece.entries))
        search = b'jopanLoaded("search",%s);' % msgspec.json.encode(index)
        texs = (tex for tex, _ in self.writer.formulas)
        shared = assets.shared(self.workshop, self.book, used, texs, self.addresses.single_file)
        return shared | {"search.js": search}
