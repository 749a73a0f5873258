"""What print keeps between builds, or passes over, changes nothing in the PDF or the warnings."""

import contextlib
import io

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name

from books import write_book
from jopan.base.memory import Memory
from jopan.base.workers import Workers
from jopan.build import opened
from jopan.outputs.print.build import begin_pdf, build_pdf
from jopan.outputs.print.pdf.parcels import Packer
from jopan.outputs.print.pdf.writing import Writer
from jopan.services import Services
from samples import paragraphs, svg

BARE = "cover: false\ncontents: false\ntitle-pages: false"


@pytest.fixture
def units(monkeypatch):
    """The units that are sent to be laid out."""
    sent, submit = [], Workers.submit

    def noted(self, function, *args, **options):
        if function == "lay_out":
            sent.append(args[0])
        return submit(self, function, *args, **options)

    monkeypatch.setattr(Workers, "submit", noted)
    return sent


def build(root, services, *chapters, config=BARE, files=None):
    with opened(write_book(root, *chapters, config=config, files=files), services=services) as book:
        book.build_pdf()
    return (root / "out/book.pdf").read_bytes(), list(map(str, book.report.diagnostics))


def test_lines_added_above_move_a_warning_without_a_layout(tmp_path, services, units):
    for blank in (2, 5):
        _, (warning,) = build(tmp_path, services, "# 장\n\n글." + "\n" * blank + "태국 글자 ก")
        assert warning.startswith(f"content/01.md:{3 + blank}: warning: page 1: missing glyph")
    assert len(units) == 1


def test_a_warm_worker_and_cache_give_the_bytes_of_a_clean_build(tmp_path, services):
    prose, last = paragraphs(6), "# 뒤 {#sec-b}\n\n[용어]{.term}와 그림.\n\n![가](a.svg){#fig-a}"
    files = {"content/a.svg": svg(200, 50)}
    build(tmp_path / "warm", services, f"# 앞\n\n$a$ {prose}", last, config="", files=files)
    # Later pages shift, a font gains a glyph, and a paragraph keeps its text but not its widths.
    first = f"# 앞\n\n$a+b+c+d+e$ {prose}\n\n@sec-b 뷁\n\n{paragraphs(40)}"
    files = {"content/a.svg": svg(200, 60)}
    warm = build(tmp_path / "warm", services, first, last, config="", files=files)
    with contextlib.closing(Services()) as new:
        assert build(tmp_path / "clean", new, first, last, config="", files=files) == warm


def test_what_a_process_remembers_gives_the_bytes_of_one_that_remembers_nothing(
    tmp_path, services, monkeypatch
):
    """The second chapter's text never changes, but what it takes from the rest of the book does."""
    term, end = "[용어]{.term}", "\n\n{{< pagebreak >}}\n\n" * 2
    box = "::: {.def #def-a%s}\n뜻\n:::"
    last = f"# 뒤\n\n@def-a를 보라. {term} {term} 태국 글자 ก\n\n![가](a.svg){{#fig-a}}"
    own = '{% extends "default/print/chapter.html" %}{% block opening %}'
    own += '<p class="page">{{ book.body[0].blocks | length }}</p>{% endblock %}'
    shown, unprinted = box % "", box % ' .content-visible when-format="html"'
    warm, pdfs = Memory(3), []
    for first, files in [
        ([shown, term * 3], {"content/a.svg": svg(200, 50)}),
        ([paragraphs(2), shown, term * 3], {}),
        ([shown, *[f"{term} 글.{end}글."] * 5], {}),
        ([unprinted], {"content/a.svg": svg(200, 60)}),
        ([shown], {}),
        ([shown], {"styles/custom.css": "p { color: navy }"}),
        ([shown], {"templates/print/chapter.html": own}),
        ([shown, "글."], {}),
    ]:
        built = []
        for memory in (warm, Memory()):
            monkeypatch.setattr(services, "memory", memory)
            text = "\n\n".join(["# 앞", *first])
            built.append(build(tmp_path, services, text, last, config="", files=files))
        assert built[0] == built[1], len(pdfs)
        assert "missing glyph" in built[0][1][-1]
        pdfs.append(built[0][0])
    assert len(set(pdfs)) == len(pdfs)


def test_the_index_is_not_laid_out_again_when_its_terms_move(tmp_path, services, units):
    uses = ["[용어]{.term}"] * 6
    for between in ("", "{{< pagebreak >}}\n\n글.\n\n{{< pagebreak >}}"):
        build(tmp_path, services, "\n\n".join(["# 장", *uses[:3], between, *uses[3:]]))
    assert sum(b"index-unit" in unit for unit in units) == 1


def test_a_layout_that_was_begun_early_is_not_done_again(tmp_path, services, units):
    with opened(write_book(tmp_path, "# 장\n\n글.", config=BARE), services=services) as project:
        book = project.load_book()
        begun = begin_pdf(project.workshop(book), book)
        assert len(begun) == 1
        pdf, _ = build_pdf(project.workshop(book), book, begun)
    assert len(units) == 1
    assert pdf.read_bytes() == build(tmp_path / "other", services, "# 장\n\n글.")[0]


def test_a_parcel_keeps_strings_scalars_streams_and_cycles():
    packer = Packer()
    pdf, text = packer.pdf, "1 0 R ) 2 0 R \\ 100%d\n("
    loop = pdf.make_indirect(Dictionary(Text=text, Odd=Name("/a (b%")))
    loop.Self, loop.Data = loop, pdf.make_stream(b"endstream %d", Length1=12)
    loop.Scalars = Array([pdf.make_indirect(pikepdf.Object.parse(b"[7 true null]")), 0.5])
    root = Dictionary(Type=Name.Catalog, Pages=packer.outside("pages"), Loop=loop)
    writer = Writer(9, {})
    writer.put(writer.number("pages"), b"<</Type/Pages/Count 0/Kids[]>>")
    data = writer.finish(*writer.unpack(packer.parcel(root, Dictionary())))
    with pikepdf.open(io.BytesIO(data), attempt_recovery=False) as written:
        found = written.Root.Loop
        assert found.Self.objgen == found.objgen and written.Root.Pages.Count == 0
        assert (str(found.Text), found.Odd) == (text, Name("/a (b%"))
        assert (found.Data.read_bytes(), found.Data.Length1) == (b"endstream %d", 12)
        assert (list(found.Scalars[0]), found.Scalars[1]) == ([7, True, None], 0.5)
