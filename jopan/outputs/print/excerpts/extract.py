"""Some pages of the book as a PDF of their own, with the book's page numbers."""

import io
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import pikepdf
from pikepdf import Array, Dictionary, Name, Object

from jopan.outputs.ledger import Ledger
from jopan.outputs.print.excerpts.structure import BookTags
from jopan.outputs.print.pdf.bookmarks import Bookmark, write_bookmarks
from jopan.outputs.print.pdf.saving import save

_Id = tuple[int, int]


def write_excerpt(ledger: Ledger, target: Path, folios: Iterable[int]) -> None:
    """Write some pages beside the book's PDF, as an output that lasts while that is unchanged."""
    source = ledger.name(book := target.with_name("book.pdf"))
    made_from = {source: ledger.sources.digest(source)}
    ledger.write(target, {target: extract_pages(book, folios)}, made_from)


def extract_pages(book: Path, folios: Iterable[int]) -> bytes:
    """Return the pages with these folios, without the links and bookmarks that lead elsewhere."""
    [excerpt] = extract_each(book, [folios])
    return excerpt


def extract_each(book: Path, excerpts: Iterable[Iterable[int]]) -> Iterator[bytes]:
    """The same for several, from one reading of the book. No two may have pages of one unit."""
    with pikepdf.open(io.BytesIO(book.read_bytes())) as source:
        pages, outline = list(source.pages), source.open_outline().root
        structure = BookTags(source, [page.obj for page in pages])
        for folios in excerpts:
            wanted = sorted(set(folios))
            kept = [pages[folio - 1] for folio in wanted]
            inside = {page.obj.objgen for page in kept}
            dropped = [link for page in kept for link in _take_outward_links(page.obj, inside)]
            tags = structure.of_pages(wanted, dropped)
            # Only what is copied is read: saving the source would read every tag of the book.
            with pikepdf.new() as pdf:
                pdf.pages.extend(kept)
                pdf.Root.StructTreeRoot = pdf.copy_foreign(tags)
                _copy_facts(source, pdf)
                copies = {old.obj.objgen: new.obj for old, new in zip(kept, pdf.pages)}
                write_bookmarks(pdf, _surviving(outline, copies))
                pdf.Root.PageLabels = _labels(wanted)
                yield save(pdf, packed=True)


def _take_outward_links(page: Object, inside: set[_Id]) -> list[Object]:
    links, page.Annots, outward = page.get("/Annots", ()), Array(), list[Object]()
    for link in links:
        stays = "/Dest" not in link or link.Dest[0].objgen in inside
        (page.Annots if stays else outward).append(link)
    return outward


def _copy_facts(source: pikepdf.Pdf, pdf: pikepdf.Pdf) -> None:
    """Copy the title, the language, how to print and the like."""
    pdf.trailer.Info = pdf.copy_foreign(source.trailer.Info)
    for key in source.Root.keys() - {"/Pages", "/StructTreeRoot", "/Outlines"}:
        value = source.Root[key]
        is_stream = isinstance(value, pikepdf.Stream)
        pdf.Root[key] = pdf.copy_foreign(value) if is_stream else Object.parse(value.unparse(True))


def _surviving(items: list[pikepdf.OutlineItem], copies: Mapping[_Id, Object]) -> list[Bookmark]:
    """Return the bookmarks that lead to a page that was copied."""
    found = []
    for item in items:
        children, old = _surviving(item.children, copies), item.destination
        if isinstance(old, Array) and old[0].objgen in copies:
            destination = Array([copies[old[0].objgen], *list(old)[1:]])
            found.append(Bookmark(item.title, destination, children))
        else:
            found += children
    return found


def _labels(folios: list[int]) -> Dictionary:
    """With these, viewers show the printed page numbers."""
    starts = [(i, n) for i, n in enumerate(folios) if i == 0 or folios[i - 1] != n - 1]
    return Dictionary(Nums=[each for i, n in starts for each in (i, Dictionary(S=Name.D, St=n))])
