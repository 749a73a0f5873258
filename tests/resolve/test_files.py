"""Chapters, includes and pictures, as they lie on the disk."""

import base64
import io
import unicodedata

import pytest
from PIL import Image

from resolve.reading import shown
from samples import svg


def raster(kind, size=(96, 48), **options):
    Image.new("RGB", size, "red").save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


@pytest.mark.parametrize(
    ("text", "title", "sections"),
    [
        ("", "01", []),
        ("#\n## 가", "01", ["가"]),
        ("---\ntitle: 머리\n---\n## 가", "머리", ["가"]),
        ("---\ntitle: 머리\n---\n# 가\n## 안\n# 나", "머리", ["가", "나"]),
        ("# 제목\n#### 가\n###### 안\n## 나", "제목", ["가", "나"]),
        ("제목\n===\n\n---\n\n## 가\n## 가", "제목", ["가", "가"]),
        (r"# $\beta$의 분포", "β의 분포", []),
    ],
)
def test_titles_and_sections(read, text, title, sections):
    book = read(text).book
    assert book.plain(book.body[0].title) == title
    assert [shown(section.title) for section in book.body[0].sections] == sections


def test_however_an_editor_saved_it(read):
    text = "# 분포\n\n-\t하나 $x$\n\n![가](분포.svg){#fig-a}\n\n@fig-a를\n"
    decomposed = unicodedata.normalize("NFD", text)
    files = {unicodedata.normalize("NFD", "content/분포.svg"): svg()}
    clean = read(text, files=files).book.body[0].blocks
    for saved in (decomposed, "\ufeff" + text.replace("\n", "\r\n").rstrip(), f"\x1b[1m{text}"):
        assert read(saved.encode()).book.body[0].blocks == clean


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_another_encoding_is_named(read, encoding):
    fault = read.fault("# 회귀".encode(encoding))
    assert fault == 'content/01.md:1: error: "content/01.md" is not UTF-8 (save it as UTF-8)'


def test_all_faults_come_in_one_run_at_their_lines(read):
    faults = read.faulty("![](없음.png)\n\n$\\foo$\n\n$$a\n\n글이다.", "\n::: def\n@eq-x").faults
    places = [fault.partition(": error")[0].removeprefix("content/") for fault in faults]
    assert places == ["01.md:1", "01.md:3", "01.md:5", "02.md:2", "02.md:3"]


def test_an_include_joins_the_chapter(read):
    files = {
        "content/parts/_a.md": "## 안 {#sec-in}\n![](own.svg)\n\n{{< include ../_b.md >}}",
        "content/_b.md": "![](top.svg)\n\n@sec-in",
        "content/parts/own.svg": svg(10),
        "content/top.svg": svg(20),
    }
    loaded = read("# 장\n## 앞\n{{< include parts/_a.md >}}\n## 뒤", files=files)
    assert [section.number for section in loaded.book.body[0].sections] == ["1.1", "1.2", "1.3"]
    assert [picture.width for picture in loaded.book.pictures.values()] == [10, 20]
    assert loaded.texts() == ["1.2절"]


@pytest.mark.parametrize(
    ("included", "fault"),
    [
        ("{{< include 01.md >}}", 'content/_a.md:1: error: "content/01.md" includes itself'),
        ("\n\n{{< include _none.md >}}", 'content/_a.md:3: error: cannot find "_none.md"'),
        ("\n\n\n::: def", "content/_a.md:4: error: this ::: box is never closed"),
        ("\n\n\n@eq-none", 'content/_a.md:4: error: unknown label "eq-none"'),
    ],
)
def test_faults_in_an_include(read, included, fault):
    files = {"content/_a.md": included}
    assert read.fault("\n{{< include _a.md >}}", files=files).startswith(fault)


@pytest.mark.parametrize(
    ("kind", "kept"), [("PNG", "png"), ("JPEG", "jpeg"), ("GIF", "png"), ("WEBP", "png")]
)
def test_raster_images(read, kind, kept):
    data = raster(kind)
    pasted = f"data:image/{kind.lower()};base64,{base64.b64encode(data).decode()}"
    text = f"![](a%20b.img)\n\n![](<a b.img?raw=true>)\n\n![]({pasted})"
    (picture,) = read(text, files={"content/a b.img": data}).book.pictures.values()
    assert (picture.format, picture.width, picture.height) == (kept, 72, 36)


def test_a_photograph_is_turned_upright_and_loses_its_exif(read):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "at home"})
    files = {"content/a.jpg": raster("JPEG", exif=exif)}
    (picture,) = read("![](a.jpg)", files=files).book.pictures.values()
    assert (picture.width, picture.height) == (36, 72)
    assert b"at home" not in picture.data


def test_a_pdf_figure(read):
    files = {"content/a.pdf": raster("PDF")}
    (picture,) = read("![](a.pdf)", files=files).book.pictures.values()
    assert (picture.format, picture.width, picture.height) == ("pdf", 96, 48)


@pytest.mark.parametrize(
    "data",
    [b"", raster("PNG")[:60], b"%PDF-1.4", b"<svg", b"<html/>", b"<svg/>", svg("1e99").encode()],
    ids=["empty", "cut", "pdf", "xml", "html", "sizeless", "vast"],
)
def test_a_damaged_picture(read, data):
    fault = read.fault("\n![](a.png)", files={"content/a.png": data})
    assert fault.startswith("content/01.md:2: error: a.png: ")


def test_a_picture_in_another_folder(read):
    files = {"content/첨부/a.svg": svg()}
    assert read("![[a.svg]]\n\n![](/content/첨부/a.svg)", files=files).book.pictures
    assert read.fault("![](a.svg)").endswith("(there is content/첨부/a.svg)")
    assert "could be any of" in read.fault("![[a.svg]]", files={"other/a.svg": svg()})


def test_pictures_that_threads_encode_keep_their_places_and_their_faults(read):
    widths = [10, 20, 10, 30]
    files = {f"content/{at}.png": raster("PNG", (width, 8)) for at, width in enumerate(widths)}
    text = "\n\n".join(f"![]({at}.png)" for at in range(len(widths)))
    book = read(text, files=files).book
    pictures = [book.pictures[figure.picture] for figure in book.body[0].blocks]
    assert [Image.open(io.BytesIO(each.data)).width for each in pictures] == widths
    cut = {"content/1.png": raster("PNG", (900, 900))[:200]}  # Its header is whole.
    assert "01.md:3: error: 1.png: the image is damaged" in read.fault(text, files=cut)
