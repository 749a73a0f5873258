"""Binds the units into one PDF, adding all that depends on folios."""

from functools import cache, partial

import pikepdf

from jopan.base.own_fonts import BOLD
from jopan.outputs.print.lines.painting import Painter
from jopan.outputs.print.lines.shaping import choose_faces, shaper
from jopan.outputs.print.pdf.catalog import PAGES, STRUCTURE, catalog, page_name
from jopan.outputs.print.pdf.contents import LINK_KINDS, DrawnSide, draw_side
from jopan.outputs.print.pdf.embedding import font_parcel
from jopan.outputs.print.pdf.folios import Glyph
from jopan.outputs.print.pdf.forms import FONTS, Forms
from jopan.outputs.print.pdf.structure import TREE_ROOT, BookStructure
from jopan.outputs.print.pdf.writing import Writer, inside, references, stream
from jopan.outputs.print.sides.pagination import BoundUnit, Destination, Pagination
from jopan.outputs.print.tags.marking import ARTIFACT

VIEW_LEFT, VIEW_ABOVE = 8, 12  # In pt: what a viewer shows before a destination.
MARK_FACES, MARK_SIZE, MARK_COLOR = ("IBMPlexSansKR-600",), 13, "0.70 0.15 0.12"  # Of 초안.
_LeadsTo = Destination | str | None


def bind(pagination: Pagination, forms: Forms) -> bytes:
    binder = _Binder(pagination, forms)
    writer = binder.writer
    for unit in pagination.units.values():
        binder.put_unit(unit)
    binder.put_fillers_and_page_tree()
    binder.embed_fonts()
    writer.add_packed(binder.structure.streams())
    return writer.finish(*writer.unpack(catalog(pagination, binder.corner)))


class _Binder:
    def __init__(self, pagination: Pagination, forms: Forms) -> None:
        self.pagination, self.forms, book = pagination, forms, pagination.book
        self.geometry = book.config.geometry
        self.painter = Painter()
        strong = book.fonts.strong  # The bundled text font has no bold.
        self.bold_faces = choose_faces((strong.name if strong else "sans-serif",), BOLD, False)
        units = list(pagination.units.values())
        self.structure = BookStructure(forms.workshop.cache, units, pagination.side_count)
        names = {page_name(folio): number for folio, number in self.structure.pages.items()}
        self.writer = Writer(self.structure.free, names | {STRUCTURE: TREE_ROOT})
        self._draft_mark = self._margin_mark(book.word("draft")) if book.is_draft else b""
        self._folio_glyphs: set[Glyph] = set()
        self._view, self._picture_entry = cache(self._destination), cache(self._put_picture)

    def put_unit(self, unit: BoundUnit) -> None:
        resources = self.forms.resources[unit.plan.slug]
        objects, others = map(inside, self.writer.unpack(resources.parcel))
        for folio in range(unit.first, unit.last + 1):
            drawn, ends = self._drawn(unit, folio)
            self._folio_glyphs |= drawn.glyphs
            listed = b"".join(map(self._picture_entry, drawn.pictures))
            entries = b"/Resources<<%b/XObject<<%b%b>>>>" % (others, objects, listed)
            entries += b"/StructParents %d/Tabs/S%b" % (folio - 1, drawn.fingerprint)
            if links := self._put_links(unit, folio, drawn, ends):
                entries += b"/Annots" + references(links)
            self._put_page(folio, drawn.streams, entries)

    def put_fillers_and_page_tree(self) -> None:
        writer, folios = self.writer, range(1, self.pagination.side_count + 1)
        fonts = b"/Font %d 0 R" % writer.number(FONTS) if self._draft_mark else b""
        for folio in folios:
            if folio not in self.structure.pages:
                self._put_page(folio, [], b"/Resources<<%b>>" % fonts)
        kids = references([writer.number(page_name(folio)) for folio in folios])
        writer.put(writer.number(PAGES), b"<</Type/Pages/Count %d/Kids%b>>" % (len(folios), kids))

    def _put_page(self, folio: int, contents: list[bytes], entries: bytes) -> None:
        writer = self.writer
        if self._draft_mark:
            contents = [*contents, stream(self._draft_mark)]
        if contents:
            entries += b"/Contents" + references(writer.add_all(contents))
        size = b"/MediaBox[0 0 %.3f %.3f]" % (self.geometry.width, self.geometry.height)
        page = b"<</Type/Page/Parent %d 0 R%b%b>>" % (writer.number(PAGES), size, entries)
        writer.put(writer.number(page_name(folio)), page)

    def _put_picture(self, name: str) -> bytes:
        """Return its entry in a page's list of XObjects."""
        return inside(*self.writer.unpack(self.forms.pictures[name].parcel))

    def _drawn(self, unit: BoundUnit, folio: int) -> tuple[DrawnSide, list[_LeadsTo]]:
        """Return a side, and where each of its links leads.

        It is drawn again only if it or a number on it has changed since the last build.
        """
        slug, index, anchors = unit.plan.slug, folio - unit.first, self.pagination.anchors
        side, painted = unit.laid_out.sides[index], self.forms.resources[slug].painted[index]
        links = [mark for mark in side.marks if mark.kind in LINK_KINDS]
        ends: list[_LeadsTo] = [m.name if m.kind == "url" else anchors.get(m.name) for m in links]
        numbers = []
        for blank in side.blanks:
            filled, bold = self.pagination.fill(blank.slot, folio), anchors.get(blank.slot.bold)
            ends += [end for _, end in filled]
            numbers.append(
                [(n, self.bold_faces if end and end == bold else blank.faces) for n, end in filled]
            )
        inputs = (side, painted, self.geometry.left(folio), numbers)
        draw = partial(draw_side, *inputs, self.forms)
        return self.forms.workshop.cache.memory.kept(("side", slug, index), inputs, draw), ends

    def _put_links(
        self, unit: BoundUnit, folio: int, drawn: DrawnSide, ends: list[_LeadsTo]
    ) -> range:
        links = [(*link, end) for link, end in zip(drawn.links, ends, strict=True)]
        links = [(tag, text, end) for tag, text, end in links if end and tag >= 0]
        first = self.writer.reserve(len(links))
        keys = self.structure.annotate(unit, folio, [tag for tag, _, _ in links], first)
        texts = [text % (key, self._view(end)) for key, (_, text, end) in zip(keys, links)]
        self.writer.put_all(first, texts)
        return range(first, first + len(links))

    def _margin_mark(self, word: str) -> bytes:
        """Return the operators that write a word in the bottom margin."""
        font = shaper(MARK_FACES)
        x = (self.geometry.width - font.width(word) * MARK_SIZE) / 2
        y = max(self.geometry.bottom - MARK_SIZE, MARK_SIZE) / 2
        shown = self.painter.text(font, word, MARK_SIZE)
        return f"\n{ARTIFACT} q {MARK_COLOR} rg BT {x:.2f} {y:.2f} Td {shown} ET Q EMC".encode()

    def corner(self, destination: Destination) -> tuple[int, int]:
        """Return the top left corner of what a viewer shows for a destination."""
        x = self.geometry.left(destination.folio) + destination.x
        y = self.geometry.bottom + destination.y
        return int(x - VIEW_LEFT), int(y + VIEW_ABOVE)

    def _destination(self, leads_to: Destination | str) -> bytes:
        if isinstance(leads_to, str):
            return b"/A<</S/URI/URI%b>>" % pikepdf.String(leads_to).unparse()
        page = self.writer.number(page_name(leads_to.folio))
        return b"/Dest[%d 0 R/XYZ %d %d null]" % (page, *self.corner(leads_to))

    def embed_fonts(self) -> None:
        glyphs, writer = self.painter.glyphs(), self.writer
        users = [(face, {glyph: text}) for face, glyph, text in sorted(self._folio_glyphs)]
        units = self.pagination.units.values()
        users += [used for unit in units for used in unit.laid_out.glyphs.items()]
        for face, used in users + [(loan.face, loan.glyphs) for loan in self.forms.loans()]:
            known = glyphs.setdefault(face, {})
            for glyph, text in used.items():
                if not known.get(glyph):
                    known[glyph] = text
        listed = b""
        for face in sorted(glyphs):
            parcel = font_parcel(self.forms.workshop.cache, face, glyphs[face])
            writer.put(writer.number(face), *writer.unpack(parcel))
            listed += b"%b %d 0 R" % (pikepdf.Name(f"/{face}").unparse(), writer.number(face))
        writer.put(writer.number(FONTS), b"<<%b>>" % listed)
