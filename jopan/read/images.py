"""Reads raster images, and measures PDF pictures."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from jopan.base.limits import IMAGE_PIXELS
from jopan.base.sources import SourceError

if TYPE_CHECKING:
    from PIL.Image import Image

Raster = tuple[str, bytes, float, float]  # Its format, bytes, width and height.

MAX_SIDE = 1_000_000  # pt
PHOTO_PIXELS = 3_000_000  # They fill a laptop's screen, or an A4 page's text area at 250 ppi.
PHOTO_LEAST_WIDTH = 1400  # A tall one still fills the site's column, on a screen of double density.
WHOLE_QUALITY, SCALED_QUALITY = 92, 85  # Scaling has already averaged the finest detail away.
# In a format other than JPEG, a photograph is told by its size and by how little of it is flat:
# repeats its neighbour or, as dithered fills do, has one of the commonest colours.
LEAST_PHOTO_PIXELS, MOST_PHOTO_FLATNESS = 500_000, 0.35
SAMPLED_ROWS = 64
FILL_COLORS = 16
JPEG_MOST_SIDE = 65_500


def check_size(width: float, height: float) -> None:
    if not all(0.01 <= side <= MAX_SIDE for side in (width, height)):
        raise SourceError(f"a picture cannot be {width:g} by {height:g} pt", "scale it")


def pdf_size(data: bytes) -> tuple[float, float]:
    import pikepdf

    try:
        with pikepdf.open(io.BytesIO(data)) as pdf:
            page = pdf.pages[0]
            box = pikepdf.Rectangle(page.trimbox)
            turned = int(page.obj.get("/Rotate", 0)) % 180
            size = (box.height, box.width) if turned else (box.width, box.height)
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError, TypeError, ValueError) as error:
        raise SourceError("the PDF is damaged, empty or locked") from error
    check_size(*size)
    return size


@contextmanager
def _decoding() -> Iterator[None]:
    from PIL import Image

    try:
        yield
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except SourceError:
        raise
    except Exception as error:  # Pillow's decoders raise a dozen kinds.
        raise SourceError(
            "the image is damaged or of an unknown kind", "use SVG, PDF, PNG or JPEG"
        ) from error


def _too_large() -> SourceError:
    return SourceError(f"the image has more than {IMAGE_PIXELS:,} pixels", "scale it down")


def open_raster(data: bytes) -> "Image":
    """Read only an image's header."""
    from PIL import Image

    with _decoding(), warnings.catch_warnings(action="ignore"):
        original = Image.open(
            io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF"]
        )
    if original.width * original.height > IMAGE_PIXELS:
        raise _too_large()
    return original


def encode_raster(original: "Image") -> Raster:
    """Return an image as an upright PNG or JPEG without metadata, and its size in pt.

    A photograph is scaled to what a page or a screen can show. Anything else keeps every pixel.
    """
    from PIL import ExifTags, Image, ImageOps

    with _decoding():
        dpi = min(1200.0, max(96.0, float(original.info.get("dpi", (96,))[0])))
        is_jpeg = original.format in ("JPEG", "MPO")
        turned = is_jpeg and original.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
        stored = original.size
        if is_jpeg:  # Decoding at a half or a quarter of the size is several times faster.
            scale = _photo_scale(*(stored[::-1] if turned else stored))
            original.draft(None, (math.ceil(stored[0] * scale), math.ceil(stored[1] * scale)))
        image = ImageOps.exif_transpose(original)
        width, height = (stored[::-1] if turned else stored) if is_jpeg else image.size
        if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white.
            image = image.convert("I").point(lambda level: level / 257).convert("L")
        if image.mode not in ("L", "RGB") or image.has_transparency_data:
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        # Encoding afresh drops EXIF, which can hold where a photograph was taken.
        image.info, out = {}, io.BytesIO()
        if photo := is_jpeg or _is_photograph(image):
            scale = _photo_scale(width, height)
            size = (max(1, round(width * scale)), max(1, round(height * scale)))
            image = image.convert("RGB") if image.mode == "RGBA" else image
            image = image.resize(size, Image.Resampling.LANCZOS)
            image.save(out, "JPEG", quality=SCALED_QUALITY if scale < 1 else WHOLE_QUALITY)
        else:
            image.save(out, "PNG", compress_level=4)
    return "jpeg" if photo else "png", out.getvalue(), width * 72 / dpi, height * 72 / dpi


def _photo_scale(width: int, height: int) -> float:
    return min(1, max(math.sqrt(PHOTO_PIXELS / (width * height)), PHOTO_LEAST_WIDTH / width))


def _is_photograph(image: "Image") -> bool:
    from PIL.Image import Resampling
    from PIL.ImageChops import difference, offset

    if image.width * image.height < LEAST_PHOTO_PIXELS or max(image.size) > JPEG_MOST_SIDE:
        return False
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        return False
    rows = image.resize((image.width, SAMPLED_ROWS), Resampling.NEAREST).convert("RGB")
    changes = difference(rows, offset(rows, 1, 0)).point(lambda level: 255 if level else 0)
    pixels, repeats = rows.width * rows.height, changes.convert("L").histogram()[0]
    counts = sorted(count for count, _ in rows.getcolors(pixels) or ())
    return max(repeats, sum(counts[-FILL_COLORS:])) < MOST_PHOTO_FLATNESS * pixels
