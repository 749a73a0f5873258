"""Every printed page number is true, read back from the finished PDF."""

import re

import pikepdf
import pytest

from books import write_book
from pdfs import MM, print_book, squeezed
from samples import paragraphs

CONFIG = """
preface: preface.md
colophon: {history: [{edition: 초판, date: 2027-01-02}]}
credits: [지은 모임]
solutions: back
bibliography: works.bib
lectures: [{number: 1, title: 첫 강의}, {number: 2, title: 둘째 강의}]
"""
FILES = {
    "content/preface.md": "# 일러두기\n\n::: print-instructions\n:::\n\n::: page-ranges\n:::\n",
    "content/works.bib": "@book{w, title={Works}, year=2000}",
}
NAMES = ("갑", "을", "병")


def chapter(index, extra=0):
    name, other = NAMES[index], (index + 1) % 3
    text = f"# {name}장제목 {{#sec-c{index}}}\n\n머리말.\n\n"
    for number in range(1, 4):
        text += (
            f"## {name}절제목{number} {{#sec-c{index}s{number} lecture={min(index, 1) + 1}}}\n\n"
        )
        text += f'[{name}용어{number}]{{.term en="term {index}{number}"}}와 [공통어]{{.term}}, '
        text += (
            f"@sec-c{other}s{number}을 본다[@w].\n\n{paragraphs(5 + extra * (number == 1), index)}"
        )
    return text + f"::: {{#exr-{index}}}\n{name}문제글\n:::\n\n::: sol\n{name}풀이글\n:::\n"


def build(root, services, extra=0, config=""):
    chapters = [chapter(0, extra), chapter(1), chapter(2)]
    return print_book(write_book(root, *chapters, config=CONFIG + config, files=FILES), services)


@pytest.fixture(scope="module")
def editions(tmp_path_factory, services):
    """The book, and then from its cache with the first chapter one and two pages longer."""
    root, found = tmp_path_factory.mktemp("book"), {}
    for extra in range(0, 40, 6):
        pdf = build(root, services, extra)
        entry = pdf.ranges["chapters"][0]
        found.setdefault(entry["last"] - entry["first"], pdf)
        if len(found) == 3:
            break
    assert sorted(found) == list(range(min(found), min(found) + 3))
    return list(found.values())


@pytest.fixture(params=["first", "one page more", "two pages more"])
def pdf(request, editions):
    return editions[["first", "one page more", "two pages more"].index(request.param)]


def unit(pdf, slug):
    entries = (e for group in ("front", "chapters", "back") for e in pdf.ranges[group])
    return next(entry for entry in entries if entry["slug"] == slug)


def heading_page(pdf, index, number):
    entry = pdf.ranges["chapters"][index]
    wanted = f"{index + 1}.{number} {NAMES[index]}절제목{number}"
    body = range(entry["first"] + 1, entry["last"] + 1)
    (page,) = (page for page in body if wanted in pdf.rows(page))
    return page


def test_contents_and_title_pages(pdf):
    contents = pdf.rows(unit(pdf, "contents")["first"])
    for index, (name, entry) in enumerate(zip(NAMES, pdf.ranges["chapters"])):
        title_page = pdf.rows(entry["first"])
        assert f"{name}장제목" in title_page
        assert f"제{index + 1}장 {name}장제목 {entry['first']}" in contents
        for number in range(1, 4):
            row = f"{index + 1}.{number} {name}절제목{number} {heading_page(pdf, index, number)}"
            assert row in contents
            assert row in title_page
    for title in ("일러두기", "강의와 장", "연습문제 풀이", "참고문헌", "찾아보기"):
        (page,) = (int(row.split()[-1]) for row in contents if row.startswith(title))
        assert pdf.lines(page)[0].text == title


def test_range_table_leaves_out_fillers(pdf):
    rows = pdf.rows(unit(pdf, "preface")["first"])
    starts = [e["first"] for e in pdf.ranges["chapters"] + pdf.ranges["back"]]
    for index, name in enumerate(NAMES):
        last = max(page for page in range(starts[index], starts[index + 1]) if pdf.ink(page))
        count = last - starts[index] + 1
        assert f"제{index + 1}장 {name}장제목 {starts[index]}–{last} {count}" in rows
    assert f"찾아보기 {unit(pdf, 'index')['first']} 1" in rows
    assert "짧은쪽으로넘기기" in squeezed("".join(rows))


def test_index(pdf):
    first = unit(pdf, "index")["first"]
    rows = " ".join(pdf.rows(first, columns=3))
    for index, name in enumerate(NAMES):
        for number in range(1, 4):
            page = pdf.pages_with(f"{name}용어{number}")[0]
            assert f"{name}용어{number} term {index}{number} {page}" in rows
    listed = re.search(r"공통어((?: \d+,?)+)", rows)[1]
    assert list(map(int, re.findall(r"\d+", listed))) == pdf.pages_with("공통어")[:-1]
    assert (
        rows.index("갑용어1") < rows.index("공통어") < rows.index("병용어1") < rows.index("을용어1")
    )


def test_gathered_solutions(pdf):
    for name in NAMES:
        (page,) = pdf.pages_with(f"{name}풀이글")
        assert page >= unit(pdf, "solutions")["first"]
        rows = pdf.rows(pdf.pages_with(f"{name}문제글")[0])
        assert f"풀이{page}쪽" in list(map(squeezed, rows))


def test_units_start_on_fronts_after_wholly_blank_fillers(pdf):
    assert pdf.ranges["pages"] == pdf.count
    assert f"쪽수 {pdf.count}" in pdf.rows(unit(pdf, "colophon")["first"])
    for entry in pdf.ranges["front"] + pdf.ranges["chapters"] + pdf.ranges["back"]:
        assert entry["first"] % 2 == 1
        assert entry["print_range"] == f"{entry['first']}-{entry['last'] + entry['last'] % 2}"
        if entry["last"] % 2:
            assert pdf.ink(entry["last"] + 1) is None


def test_folios_and_margins(pdf):
    for index, entry in enumerate(pdf.ranges["chapters"]):
        for page in range(entry["first"] + 1, entry["last"] + 1):
            head = [line for line in pdf.lines(page, body=False) if line.baseline < 20 * MM]
            (folio,) = (line for line in head if line.text == str(page))
            left = min(line.left for line in pdf.lines(page))
            if page % 2:
                assert folio.right == pytest.approx(pdf.width - 16 * MM, abs=1)
                assert left == pytest.approx(22 * MM, abs=1)
                assert any(f"{NAMES[index]}절제목" in line.text for line in head)
            else:
                assert folio.left == pytest.approx(16 * MM, abs=1)
                assert left == pytest.approx(16 * MM, abs=1)
                assert any(f"{NAMES[index]}장제목" in line.text for line in head)


def test_bookmarks_and_links_lead_to_their_sections(editions):
    pdf = editions[-1]
    marks, links = dict(pdf.bookmarks()), list(pdf.links())
    assert all(target for _, target in links)
    for index, name in enumerate(NAMES):
        for number in range(1, 4):
            page = heading_page(pdf, index, number)
            assert marks[f"{index + 1}.{number} {name}절제목{number}"] == page
            (citing,) = pdf.pages_with(f"{index + 1}.{number}절을")
            assert (citing, page) in links


def test_document_facts(editions):
    pdf = editions[-1]
    assert (pdf.width, pdf.height) == pytest.approx((297 * MM, 210 * MM), abs=0.01)
    with pikepdf.open(pdf.path) as document:
        assert document.check_pdf_syntax() == []
        assert (document.docinfo.Title, document.docinfo.Author) == ("시험용 책", "지은 모임")
        assert document.Root.Lang == "ko"
        assert document.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
        assert document.Root.ViewerPreferences.PrintScaling == "/None"
        for _, font in document.pages[0].Resources.Font.items():
            assert font.DescendantFonts[0].FontDescriptor.FontFile2.read_bytes()


def test_reserved_front_pages_hold_the_chapters_still(tmp_path, services):
    short = build(tmp_path, services, config="front-pages: 12")
    many = "".join(f"## 늘어난 절 {n}\n\n글.\n\n" for n in range(150))
    (tmp_path / "content/03.md").write_text(chapter(2) + many, "utf-8")
    long = print_book(tmp_path, services)
    assert unit(long, "plan")["first"] > unit(short, "plan")["first"]
    assert long.ranges["chapters"][0]["first"] == short.ranges["chapters"][0]["first"] == 13


def test_parts_planned_chapters_and_appendices(tmp_path, services):
    settings = """
        title: 책
        chapters:
          - {part: 앞부분, intro: 부의 머리말., chapters: [01.md]}
          - {part: 뒷부분, chapters: [{planned: 나중 장, label: sec-later}]}
        appendices: [02.md]
        lectures:
          - {number: 1, title: 있는 강의, date: 3월 2일}
          - {number: 2, title: 나중 강의, planned: sec-later}
        """
    first = '# 첫 장\n\n## 절 {lecture=1 slides=15-24 reading="ISL 3.1.1"}\n\n'
    first += "@sec-later과 @sec-x를 본다."
    write_book(
        tmp_path, first, "# 덧붙임\n\n## 표 {#sec-x}\n\n글", files={"content/book.yaml": settings}
    )
    pdf = print_book(tmp_path, services)
    (part,) = pdf.pages_with("부의 머리말.")
    assert f"제1장 첫 장 {part + 2}" in pdf.rows(part)
    assert pdf.pages_with("나중 장") == [unit(pdf, "plan")["first"]]
    assert "1 3월 2일 있는 강의 제1장" in pdf.rows(unit(pdf, "plan")["first"])
    for text in ("제2장과 A.1절을 본다", "L01 s15–s24 · ISL 3.1.1", "부록 A 덧붙임"):
        assert pdf.pages_with(text)
    assert not pdf.pages_with("뒷부분")


def test_the_lists_of_a_book_whose_solutions_have_moved_are_whole(tmp_path, services):
    settings = "title: 책\nsolutions: back\nchapters: [{part: 앞부분, chapters: [01.md]}]"
    text = "# 장\n\n::: {#exr-a}\n문제글\n:::\n\n::: sol\n정답글\n:::\n\n::: page-ranges\n:::"
    pdf = print_book(write_book(tmp_path, text, files={"content/book.yaml": settings}), services)
    assert f"연습문제 풀이 {unit(pdf, 'solutions')['first']} 1" in pdf.rows(
        *pdf.pages_with("문제글")
    )
    assert unit(pdf, "contents")["first"] in pdf.pages_with("앞부분")
    with pikepdf.open(pdf.path) as opened:
        outline = {item.title: item.children for item in opened.open_outline().root}
    assert [item.title for item in outline["제1부 앞부분"]] == ["제1장 장"]


@pytest.mark.parametrize(("setting", "pages"), [("inline", [2]), ("none", [])])
def test_solutions_inline_or_left_out(tmp_path, services, setting, pages):
    text = "# 장\n\n## 절\n\n::: {#exr-a}\n문제글\n:::\n\n::: sol\n정답글\n:::\n"
    config = f"solutions: {setting}\ncover: false\ncontents: false"
    pdf = print_book(write_book(tmp_path, text, config=config), services)
    assert (pdf.pages_with("문제글"), pdf.pages_with("정답글"), pdf.count) == ([2], pages, 2)
