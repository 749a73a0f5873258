"""Converts SVG and raster pictures to PDF."""

import io
import itertools
from typing import Any, cast

import pikepdf
from pikepdf import Dictionary, Name

from jopan.base.cache import Cache
from jopan.base.files import digest, engine_digest
from jopan.base.own_fonts import NO_FONTS, OwnFonts
from jopan.model.pictures import Picture
from jopan.outputs.print.pdf.rasters import raster_pdf
from jopan.outputs.print.pdf.saving import save
from jopan.outputs.print.pdf.svg_fonts import converter_fonts, has_text, with_book_fonts
from jopan.outputs.print.pdf.svg_loans import borrow_fonts
from jopan.outputs.print.pdf.untagging import untagged
from jopan.outputs.raster import rasterize

CONVERTERS = ("outputs/print/pdf/*.py", "outputs/raster.py", "base/font_loans.py")  # For keys.
VIEWED_PIXELS = 3000  # The longer side of a PDF that is printed as pixels: 600 dpi in a column.
MOST_CSS_DEPTH = 100  # Brackets, one inside another.
_SVG_PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg")
"""
_NEEDS_HTML = "http://www.w3.org/TR/SVG11/feature#Extensibility"


def picture_pdf(
    store: Cache, picture: Picture, own: OwnFonts, size: tuple[float, float] | None = None
) -> bytes:
    """Return a picture as a PDF whose first page it fills, to be printed at `size` in pt.

    A drawing or an SVG borrows its fonts.
    """
    if picture.pdf:
        return picture.pdf
    engine = engine_digest(*CONVERTERS)
    key = digest("picture as pdf", engine, picture.key, repr(size))
    if picture.format == "svg":
        own = own if has_text(picture.data) else NO_FONTS
        return store.recall(digest(key, own.key), bytes, lambda: _svg_pdf(picture.data, own))
    if picture.format != "pdf":
        return store.recall(key, bytes, lambda: raster_pdf(picture, size))
    if not _shows_otherwise(picture.data):
        return store.recall(key, bytes, lambda: untagged(picture.data))
    return store.recall(key, bytes, lambda: _as_viewed(picture))


def _shows_otherwise(data: bytes) -> bool:
    """Whether annotations or layers that are switched off set a PDF apart from its page's ink."""
    with pikepdf.open(io.BytesIO(data)) as pdf:
        layers = pdf.Root.get("/OCProperties", Dictionary()).get("/D", Dictionary())
        if len(layers.get("/OFF", ())) or layers.get("/BaseState") == Name.OFF:
            return True
        marks = (m for m in pdf.pages[0].obj.get("/Annots", ()) if isinstance(m, Dictionary))
        return any(mark.get("/Subtype") != Name.Link for mark in marks)


def _as_viewed(picture: Picture) -> bytes:
    """As pixels, so that what is covered or switched off cannot be copied out either."""
    png = rasterize(picture.data, VIEWED_PIXELS)
    return raster_pdf(Picture("png", png, picture.width, picture.height))


def _svg_pdf(data: bytes, own: OwnFonts) -> bytes:
    """Convert with Typst, whose SVG importer is the best that pip installs on every system."""
    import typst

    svg = _without_browser_features(with_book_fonts(data, own))
    if has_text(data) or b"image" in data:  # An image inside may be an SVG with text.
        faces = converter_fonts(own)
    else:  # Making them ready takes longer than converting.
        faces = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
    compiler = typst.Compiler(_SVG_PAGE, font_paths=faces, sys_inputs={"svg": svg})
    converted = cast(bytes, compiler.compile(format="pdf", pdf_tags=False, timestamp=0))
    with pikepdf.open(io.BytesIO(converted)) as pdf:
        borrow_fonts(pdf)
        return save(pdf)


def _without_browser_features(data: bytes) -> str:
    """Choose for the converter what a browser would in draw.io's files.

    The converter paints light-dark() and var() black, and shows the notice that is meant for
    viewers without HTML.
    """
    if not any(sign.encode() in data for sign in (_NEEDS_HTML, "var(", "light-dark(")):
        return data.decode()
    from lxml import etree

    root = etree.fromstring(data, etree.XMLParser(huge_tree=True))
    for element in root.iter(etree.Element):
        if element.get("requiredFeatures") == _NEEDS_HTML:
            del element.attrib["requiredFeatures"]
        for name, value in element.items():
            element.set(name, _plain_css(value))
        if etree.QName(element).localname == "style" and element.text:
            element.text = _plain_css(element.text)
    return str(etree.tostring(root, encoding="unicode"))


def _plain_css(css: str) -> str:
    if "var(" not in css and "light-dark(" not in css:
        return css
    import tinycss2

    return str(tinycss2.serialize(_chosen(tinycss2.parse_component_value_list(css))))


def _chosen(tokens: list[Any], depth: int = 0) -> list[Any]:
    """Replace each var() with its fallback, and each light-dark() with its light colour."""
    if depth > MOST_CSS_DEPTH:
        raise ValueError("its CSS is nested too deeply")
    result: list[Any] = []
    for token in tokens:
        if token.type == "function":
            arguments = token.arguments = _chosen(token.arguments, depth + 1)
            if token.name in ("var", "light-dark") and "," in arguments:
                comma = arguments.index(",")
                kept = arguments[comma + 1 :] if token.name == "var" else arguments[:comma]
                result += itertools.dropwhile(lambda part: part.type == "whitespace", kept)
                continue
        elif token.type.endswith(" block"):
            token.content = _chosen(token.content, depth + 1)
        result.append(token)
    return result
