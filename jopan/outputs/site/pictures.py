"""Pictures as the site shows them: always through <img>, where no script can run."""

import base64
import io
import re
from itertools import pairwise
from typing import Any

from jopan.base.files import digest, engine_digest
from jopan.base.sources import SourceError
from jopan.model.book import Book
from jopan.model.geometry import PX
from jopan.model.lengths import Length, parse_length
from jopan.model.nodes import Figure, Pictured
from jopan.model.pictures import MEDIA_TYPES, Picture
from jopan.outputs.raster import rasterize
from jopan.outputs.workshop import Workshop

# Pixels a point. Labels drawn for a printed caption's size then match a caption on screen.
DRAWING_SCALE = 1.75
PDF_PIXELS = 2000  # The longer side of a converted PDF.
OPAQUE_ALPHA = 240  # The mean, of 255. Rasterized marks have clear space between them.
COLOUR_MAP_SIZE = 300  # Matplotlib's have 256 colours, and a few more for values out of range.
PIXEL_GRID_SIDE = 64  # A grey image up to this size reads as a table of values.
_RASTER = re.compile(rb'"data:image/png;base64,([^"]*)"')


def data_url(media: str, data: bytes) -> str:
    return f"data:{media};base64,{base64.b64encode(data).decode()}"


def picture_file(picture: Picture) -> str:
    return f"pictures/{picture.key}.{_format(picture)}"


def picture_url(workshop: Workshop, picture: Picture) -> str:
    return data_url(MEDIA_TYPES[_format(picture)], picture_data(workshop, picture))


def convert_pictures(workshop: Workshop, book: Book) -> None:
    """Convert the author's PDFs ahead of writing, so that a bad one is reported with the rest."""
    for picture in book.pictures.values():
        try:
            picture_data(workshop, picture)
        except SourceError as error:
            workshop.report.error(picture.source, 0, error.message, error.hint)


def picture_data(workshop: Workshop, picture: Picture) -> bytes:
    if picture.format != "pdf":
        return picture.data
    key = digest(
        "pdf picture", engine_digest("outputs/site/pictures.py", "outputs/raster.py"), picture.key
    )
    return workshop.cache.recall(key, bytes, lambda: rasterize(picture.data, PDF_PIXELS))


def is_line_art(workshop: Workshop, picture: Picture) -> bool:
    """Say whether a dark theme may invert the picture's lightness, which would ruin a photo."""
    if picture.format != "svg":
        return False
    if b"data:image/" not in picture.data:
        return True
    if not picture.drawn:
        return False
    key = digest("line art", engine_digest("outputs/site/pictures.py"), picture.key)
    rasters = (base64.b64decode(found[1]) for found in _RASTER.finditer(picture.data))
    return workshop.cache.recall(key, bool, lambda: not any(map(_is_photograph, rasters)))


def _is_photograph(png: bytes) -> bool:
    """Tell a photograph in a plot from dense marks, a heat map or a small grid of pixels."""
    from PIL import Image, ImageStat

    image = Image.open(io.BytesIO(png)).convert("RGBA")
    if ImageStat.Stat(image.getchannel("A")).mean[0] < OPAQUE_ALPHA:
        return False
    colours: Any = image.getcolors(COLOUR_MAP_SIZE)
    if colours is None:
        return True
    is_grey = all(red == green == blue for _, (red, green, blue, _) in colours)
    # A small grid is often stored enlarged, so only rows and columns that differ count.
    both_ways = (image, image.transpose(Image.Transpose.TRANSPOSE))
    return is_grey and min(map(_changes_of_row, both_ways)) >= PIXEL_GRID_SIDE


def _changes_of_row(image: Any) -> int:
    data = image.tobytes()
    size = len(data) // image.height
    rows = (data[at : at + size] for at in range(0, len(data), size))
    return sum(row != below for row, below in pairwise(rows))


def pixel_size(node: Pictured, picture: Picture) -> tuple[int, int]:
    enlarged = isinstance(node, Figure) and picture.format in ("svg", "pdf")
    scale = DRAWING_SCALE if enlarged else 1 / PX
    return max(1, round(picture.width * scale)), max(1, round(picture.height * scale))


def css_width(node: Pictured, picture: Picture) -> str:
    """Return the width that the author asked for. A script has already drawn at it."""
    if picture.drawn:
        return ""
    widths = [str(width)] if (width := parse_length(node.width)) else []
    if height := parse_length(node.height):
        unit = "vh" if height.unit == "%" else height.unit
        widths.append(str(Length(height.amount * picture.width / picture.height, unit)))
    return f"min({','.join(widths)})" if len(widths) > 1 else "".join(widths)


def _format(picture: Picture) -> str:
    return "png" if picture.format == "pdf" else picture.format
