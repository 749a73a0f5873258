"""The PDF as other programs see it: its fonts, its validity and its photographs."""

import io
import subprocess

import matplotlib.cbook
import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw

from books import jopan, write_book
from jopan.base import fonts
from jopan.base.own_fonts import NO_FONTS
from jopan.read.images import encode_raster, open_raster
from pdfs import Pdf, print_book, squeezed

SCRIPT = """
def draw(fig, result):
    fig.text(0.05, 0.8, "그림 글자 office 漢")
    fig.text(0.5, 0.8, "q\u0302 quiq", family="DejaVu Sans")
    fig.text(0.05, 0.6, r"계수 $\\beta\\Delta\\leq\\infty\\kappa,\\mathbb{R}$")
    fig.text(0.05, 0.4, r"$\\sum x\\left(\\frac{a}{b}\\right)\\sqrt{y}$")
    fig.text(0.05, 0.2, "굵은 글자", weight="bold", rotation=10)
"""
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="300" height="90" font-size="16">
<text y="20">벡터 글자</text><text x="100" y="20" font-weight="bold">진한 벡터</text>
<g opacity="0.5"><rect y="30" width="9" height="9"/><text y="45" font-family="Noto Serif">
waffle γ</text></g><text y="70" font-family="monospace">mono</text>
<text x="100" y="70">flow θ</text></svg>"""


def write(root, word="처음"):
    pictures = "![가](a.py)\n\n![나](a.svg)\n\n"
    files = {"content/a.py": SCRIPT, "content/a.svg": SVG}
    files["content/b.py"] = SCRIPT.replace("그림", "둘째")
    chapters = (f"# 하나\n\n{word} $x \\neq y$ `z`\n\n{pictures}", "# 둘\n\n![다](b.py)\n")
    return write_book(root, *chapters, files=files)


@pytest.fixture(scope="module")
def book(tmp_path_factory, services):
    return print_book(write(tmp_path_factory.mktemp("book")), services)


def embedded(pdf):
    return [
        o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and o.get("/Type") == "/Font"
    ]


def test_figure_text_copies_as_it_reads(book):
    words = "그림 글자 office 漢|quiq|둘째 글자|βΔ≤∞κ,ℝ|∑|(|)|√|굵은 글자"
    words += "|벡터 글자|진한 벡터|waffle γ|mono|flow θ"
    by_pdfium = squeezed("".join(page.get_textpage().get_text_range() for page in book.document))
    for text in (book.text, by_pdfium):
        assert [word for word in words.split("|") if squeezed(word) not in text] == []


def test_the_book_has_one_true_subset_of_each_font(book):
    listed = subprocess.check_output(["pdffonts", book.path], text=True).splitlines()[2:]
    names = [line.split()[0].partition("+")[2] for line in listed]
    assert len(set(names)) == len(names) and {"cmmi10", "IBMPlexSansKR-600"} <= set(names)
    assert all("CID TrueType" in line and "yes yes yes" in line for line in listed)


def test_descriptors_widths_and_characters_agree_with_the_font_files(book):
    with pikepdf.open(book.path) as pdf:
        for font in (font for font in embedded(pdf) if font.Subtype == "/Type0"):
            name, (inner,) = str(font.BaseFont).partition("+")[2], font.DescendantFonts
            paths = (fonts.font_path(name), fonts.font_path(fonts.MATPLOTLIB + name))
            source = TTFont(next(path for path in paths if path.exists()), lazy=True)
            head, described = source["head"], inner.FontDescriptor
            scale = 1000 / head.unitsPerEm
            box = [scale * edge for edge in (head.xMin, head.yMin, head.xMax, head.yMax)]
            assert list(described.FontBBox) == pytest.approx(box, abs=0.5)
            assert described.Ascent == round(scale * source["OS/2"].sTypoAscender)
            assert float(described.ItalicAngle) == pytest.approx(
                source["post"].italicAngle, abs=0.01
            )
            subset, widths = TTFont(io.BytesIO(described.FontFile2.read_bytes())), list(inner.W)
            for glyph, (width,) in zip(widths[::2], widths[1::2]):
                advance, _ = subset["hmtx"][subset.getGlyphName(glyph)]
                assert float(width) == pytest.approx(scale * advance, abs=0.1)
                assert b"\n<%04x><" % glyph in font.ToUnicode.read_bytes()


def test_borrowed_fonts_draw_what_typst_drew(tmp_path, services):
    import typst

    from jopan.outputs.print.pdf.svg_fonts import converter_fonts

    svg = SVG.replace("font-size", 'font-family="IBM Plex Sans KR" font-size')
    svg = svg.replace("monospace", "IBM Plex Mono")
    pdf = print_book(
        write_book(tmp_path, "# 장\n\n![](a.svg)", files={"content/a.svg": svg}), services
    )
    source = b"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.a))"
    direct = typst.compile(source, font_paths=converter_fonts(NO_FONTS), sys_inputs={"a": svg})
    with pikepdf.open(pdf.path) as bound, pikepdf.new() as alone:
        objects = bound.pages[pdf.pages_with("mono")[0] - 1].Resources.XObject
        (form,) = (form for name, form in objects.items() if name.startswith("/P"))
        page = alone.add_blank_page(page_size=list(map(float, form.BBox))[2:])
        page.Resources = {"/XObject": {"/P": alone.copy_foreign(form)}}
        page.Contents = alone.make_stream(b"/P Do")
        alone.save(ours := io.BytesIO())
    a, b = (pdfium.PdfDocument(d)[0].render(scale=6).to_numpy() for d in (direct, ours.getvalue()))
    assert (abs(a.astype(int) - b) > 128).sum() < (a < 128).sum() / 100


def test_a_font_of_the_scripts_own_is_embedded(tmp_path, services):
    script = (
        "from pathlib import Path\n"
        "def draw(fig, result): fig.text(0.1, 0.5, 'Own face', font=Path('own.ttf').resolve())"
    )
    own = fonts.font_path("NotoSerif-400i").read_bytes()
    files = {"content/a.py": script, "content/own.ttf": own}
    pdf = print_book(write_book(tmp_path, "# 장\n\n![가](a.py)", files=files), services)
    listed = subprocess.check_output(["pdffonts", pdf.path], text=True)
    assert "Ownface" in pdf.text and "NotoSerif-Italic" in listed and "Type 3" not in listed


def test_other_programs_read_every_output_without_complaint(book, tmp_path):
    root = book.path.parents[1]
    (old := tmp_path / "old.pdf").write_bytes(book.data)
    jopan("reprint", old, write(root, "고침"))
    jopan("chapter", "1-2", root)
    files = list((root / "out").glob("*.pdf"))
    assert len(files) == 3 and not all(map(book.ink, range(1, book.count + 1)))
    for file in files:
        for command in (
            ["gs", "-dBATCH", "-dNOPAUSE", "-dPDFSTOPONWARNING", "-r20", "-sDEVICE=nullpage"],
            ["qpdf", "--check"],
        ):
            done = subprocess.run([*command, file], capture_output=True, text=True)
            assert (done.returncode, done.stderr) == (0, ""), done.stdout
            assert not any(sign in done.stdout for sign in ("****", "were encountered", "Loading"))
        assert all(page.render(scale=0.2) for page in Pdf(file).document)


def read_raster(data):
    return encode_raster(open_raster(data))


def encoded(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def photograph(width, height):
    with matplotlib.cbook.get_sample_data("grace_hopper.jpg") as file:
        pixels = np.asarray(Image.open(file).resize((width, height), Image.Resampling.BILINEAR))
    grain = np.random.default_rng(0).integers(0, 8, pixels.shape, np.uint8)
    return Image.fromarray(np.minimum(pixels, 247) + grain)


def test_a_photograph_has_300_ppi_at_each_of_its_sizes(tmp_path, services):
    text = "# 장\n\n![](a.jpg){width=30mm}\n\n![](a.jpg){width=100mm}\n"
    files = {"content/a.jpg": encoded(photograph(2400, 1800), "JPEG")}
    pdf = print_book(write_book(tmp_path, text, files=files), services)
    listed = subprocess.check_output(["pdfimages", "-list", pdf.path], text=True).splitlines()[2:]
    assert [int(line.split()[12]) for line in listed] == pytest.approx([300, 300], abs=2)


@pytest.mark.parametrize(
    "kind, turned, pixels",
    [("JPEG", 1, (2000, 1500)), ("JPEG", 6, (1500, 2000)), ("BMP", 1, (2000, 1500))],
)
def test_a_large_photograph_loses_pixels_but_not_size(kind, turned, pixels):
    (exif := Image.Exif())[274] = turned
    format, data, *size = read_raster(encoded(photograph(2400, 1800), kind, exif=exif))
    assert (format, Image.open(io.BytesIO(data)).size) == ("jpeg", pixels)
    assert size == pytest.approx([side * 1.2 * 0.75 for side in pixels], rel=0.001)


def test_a_screenshot_keeps_every_pixel_even_with_a_photograph_in_it():
    screen = Image.new("RGB", (2560, 1440), "white")
    screen.paste(photograph(1200, 1400))
    ImageDraw.Draw(screen).text((1250, 0), ("def fit(x, y): return x @ y  " * 9 + "\n") * 90)
    format, data, *_ = read_raster(encoded(screen, "BMP"))
    assert format == "png" and Image.open(io.BytesIO(data)).tobytes() == screen.tobytes()


def test_dithered_line_art_is_no_photograph():
    dithered = Image.new("RGB", (900, 900), (170, 230, 240)).convert("P")
    assert read_raster(encoded(dithered, "PNG"))[0] == "png"
