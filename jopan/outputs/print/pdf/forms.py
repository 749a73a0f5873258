"""Makes parcels of the units' resources, and of their pictures as form objects."""

import io
import itertools
from typing import NamedTuple

import pikepdf
from pikepdf import Dictionary, Name

from jopan.base.files import digest, engine_digest
from jopan.base.font_loans import LOAN_KEY, Loan
from jopan.base.sources import SourceError
from jopan.model.book import Book
from jopan.outputs.print.pdf.conversion import CONVERTERS, picture_pdf
from jopan.outputs.print.pdf.fingerprints import painted_digests, picture_digest
from jopan.outputs.print.pdf.parcels import Packer, Parcel
from jopan.outputs.print.sides.model import LaidOut, Mark, Rect
from jopan.outputs.workshop import Workshop

FONTS = "all fonts"  # The name of the book's list of fonts. Each font has that of its face.


class PictureForm(NamedTuple):
    parcel: Parcel  # Its root lists the form under the picture's name.
    bounds: Rect
    digest: str  # Of what it draws.
    loans: list[Loan]


class Resources(NamedTuple):
    parcel: Parcel  # Its roots are the list of XObjects, and the other resources.
    painted: list[list[str]]  # For each side, digests of what it draws by name.


class Forms:
    """Needs no page numbers, so it takes in finished units while others are being laid out."""

    def __init__(self, workshop: Workshop, book: Book) -> None:
        self.workshop, self.book = workshop, book
        self.resources: dict[str, Resources] = {}  # By unit.
        self.pictures: dict[str, PictureForm] = {}  # By `picture_name`.

    def add_unit(self, slug: str, unit: LaidOut) -> None:
        memory, drawn = self.workshop.cache.memory, (unit.pdf, [s.operators for s in unit.sides])
        self.resources[slug] = memory.kept(("resources", slug), drawn, lambda: _resources(unit))
        for mark in (mark for side in unit.sides for mark in side.marks):
            if mark.kind == "picture":
                self._add_picture(mark)

    def picture_name(self, mark: Mark) -> str:
        size = self._photo_size(mark)
        return f"P{mark.name}-{size[0]}x{size[1]}" if size else f"P{mark.name}"

    def loans(self) -> list[Loan]:
        """Return what the pictures borrow, whatever the order in which they came."""
        return [loan for name in sorted(self.pictures) for loan in self.pictures[name].loans]

    def _photo_size(self, mark: Mark) -> tuple[int, int] | None:
        """Return the printed size of a photograph, which has a form for each of its sizes."""
        if self.book.pictures[mark.name].format != "jpeg":
            return None
        left, bottom, right, top = mark.rect
        return round(abs(right - left)), round(abs(top - bottom))

    def _add_picture(self, mark: Mark) -> None:
        if (name := self.picture_name(mark)) in self.pictures:
            return
        picture, cache, own = self.book.pictures[mark.name], self.workshop.cache, self.book.fonts
        key = digest("picture form", engine_digest(*CONVERTERS), name, picture.format, own.key)

        def form() -> PictureForm:
            data = picture_pdf(cache, picture, own, self._photo_size(mark))
            borrows = picture.format == "svg"  # As a script's drawing is too.
            return _picture_form(name, data, borrows)

        try:
            self.pictures[name] = cache.held(key, PictureForm) or cache.recall(
                key, PictureForm, form
            )
        except (pikepdf.PdfError, SourceError, ValueError, RuntimeError) as error:
            self.workshop.report.error(picture.source, 0, f"cannot be printed: {error}")


def _resources(unit: LaidOut) -> Resources:
    packer = Packer()
    with pikepdf.open(io.BytesIO(unit.pdf)) as source:
        resources = packer.pdf.copy_foreign(source.pages[0].obj.Resources)  # Its pages share them.
        _supply_fonts(resources, packer.outside(FONTS))
        painted = [painted_digests(side.operators, resources) for side in unit.sides]
        others = Dictionary({key: value for key, value in resources.items() if key != "/XObject"})
        return Resources(packer.parcel(resources.XObject, others), painted)


def _supply_fonts(resources: pikepdf.Object, fonts: pikepdf.Object) -> None:
    resources.Font = fonts
    groups = (resources.get(kind, Dictionary()).items() for kind in ("/XObject", "/Pattern"))
    for _, group in itertools.chain(*groups):  # Made by CSS opacity and backgrounds.
        if "/Resources" in group:
            _supply_fonts(group.Resources, fonts)


def _picture_form(name: str, data: bytes, borrows: bool) -> PictureForm:
    packer = Packer()
    with pikepdf.open(io.BytesIO(data)) as source:
        form = packer.pdf.copy_foreign(_as_form(source.pages[0]))
        matrix = pikepdf.Matrix(*map(float, form.get("/Matrix", (1, 0, 0, 1, 0, 0))))
        box = matrix.transform(pikepdf.Rectangle(*map(float, form.BBox.as_list())))
        drawn, loans = picture_digest(form), []
        listed = form.Resources.Font if borrows else Dictionary()
        for key in sorted(listed.keys()):
            if loan := listed[key].get(f"/{LOAN_KEY}"):
                loans.append(Loan.decode(bytes(loan)))
                listed[key] = packer.outside(loans[-1].face)
        parcel = packer.parcel(Dictionary({f"/{name}": form}))
    return PictureForm(parcel, (box.llx, box.lly, box.urx, box.ury), drawn, loans)


def _as_form(page: pikepdf.Page) -> pikepdf.Object:
    contents = page.obj.get("/Contents")
    plain = not {"/Rotate", "/UserUnit"} & set(page.obj.keys())
    if not (plain and isinstance(contents, pikepdf.Stream)):
        return page.as_form_xobject()
    # The usual case: the content stream becomes the form, and is not decoded.
    contents.Type, contents.Subtype, contents.BBox = Name.XObject, Name.Form, page.trimbox
    contents.Resources = page.resources
    return contents
