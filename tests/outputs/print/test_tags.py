"""The PDF's structure, as veraPDF, PDFium and poppler read it."""

import io
import random
import re
import subprocess

import pikepdf
import pytest
import typst
from PIL import Image

from books import jopan, load, write_book
from jopan.math import style
from jopan.model import nodes as n
from jopan.model.plain import own_text
from jopan.model.tree import children
from jopan.outputs.print.excerpts.extract import extract_each, extract_pages
from jopan.outputs.print.excerpts.reprint import read_edition
from jopan.outputs.print.tags.formulas import shares
from pdfs import Pdf, print_book, squeezed
from tagged import read_structure, ua_failures

FORMULAS = {
    r"\frac{a+b}{\sqrt{n-1}}": "(a+b)/√(n−1)",
    r"\hat\beta_j \neq x^2": "β̂ⱼ≠x²",
    r"\sqrt{z}": "√z",
}
LONG_SUM = "+".join(f"u_{{{i}}}" for i in range(40))
TALL = r"\\".join(rf"y_{{{i}}}&=\sqrt{{{700 + i}+x}}" for i in range(60))


def prose(name, count):
    sentence = "{}{}번 문장은 단과 쪽을 넘어 이어지는 글의 한 부분이다."
    return " ".join(sentence.format(name, index) for index in range(count))


ROWS = "\n".join(f"| 행{i}번 | {i} |" for i in range(90))
FIRST = f"""# 첫째 장 {{#sec-first}}

머리말이다.

## 요소 {{#sec-parts en="Elements"}}

앞 {" 사이 ".join(f"${tex}$" for tex in FORMULAS)} 뒤.

**굵게** $a^2$ $b^2$ 각주가[^a] 달린 [잔차]{{.term en="residual"}}와 `code`,
[바깥](https://example.org/a), @sec-second 참조.

[^a]: 각주의 글 $q$.

#### 건너뛴 제목

- 항목 하나
  1. 안쪽 항목
- 항목 둘

용어
:   뜻풀이

> 인용한 글

::: {{#def-one}}
### 상자 제목
상자의 글.
$$\\frac{{1}}{{2}}x = \\sqrt{{y}}$$ {{#eq-half}}
:::

```python
first = 1
second = 2
```

{prose("가", 12)} @fig-tall 언급.

![긴 그림 $x^2$](tall.png){{#fig-tall}}

그림 뒤의 글. {prose("나", 110)} ${LONG_SUM}$ 끝.

![설명](foreign.pdf){{#fig-pdf fig-alt="대체 글"}}

<table><caption>합친 표</caption>
<tr><th colspan="2">머리</th><th>셋째</th></tr>
<tr><td rowspan="2">세로</td><td>칸1</td><td></td></tr>
<tr><td>칸2</td><td>칸3</td></tr></table>

## 긴 것들 {{#sec-long}}

| 이름 [머리 고리](https://example.org/h) | 값 |
|---|---|
{ROWS}

### 긴 식

$$\\begin{{aligned}}{TALL}\\end{{aligned}}$$

{prose("다", 30)}[^b]

[^b]: {prose("라", 25)}
"""
SECOND = "# 둘째 장 {#sec-second}\n\n## 절\n\n@eq-half 그리고 [잔차]{.term}, 비밀스러운말.\n"
ENGLISH = " ".join(["Regularization characteristically underestimates the coefficients."] * 12)
OWN_COVER = """{% extends "default/print/cover.html" %}
{% block opening %}
<section class="page" style="padding: 2em">
맨글 <h4>넷째</h4><h6>여섯째</h6><blink lang="no good">모르는 것</blink>
<li>홀로 선 항목</li><ul>목록의 맨글<p>문단</p><li></li></ul><dl><dd>뜻만</dd></dl>
<table><thead><tr><th>머리뿐</th></tr></thead></table>
<table><tr><td>짧은 행</td></tr><tr><th>행 머리</th><td rowspan="9">긴 칸</td>
<td colspan="x">끝</td></tr>
</table><table></table>
<div style="opacity: 0.5; background: linear-gradient(red, blue)">
<p>흐린 <a href="https://example.org">고리</a></p>
<p>흐린 둘째 {{ w.total_pages() }}</p></div>
<a href="#nowhere">끊긴 고리</a><a href="https://example.org/b"><div>덩이 고리</div></a>
<p aria-hidden="true">장식 <a href="https://example.org/c">숨은 고리</a></p>
<p style="outline: 1px dotted; border: 2px dashed; text-decoration: underline">테두리</p>
<img alt="표지 무늬" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'
 width='30' height='20'><text y='15'>A</text></svg>">
<img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'
 width='9' height='9'><circle r='5'/></svg>">
</section>
{% endblock %}"""


def write(root, first=FIRST):
    Image.new("RGB", (600, 700), "gray").save(tall := io.BytesIO(), "PNG")
    page = b"#set page(width: 5cm, height: 2cm, header: [head])\n= Tagged already"
    files = {"content/tall.png": tall.getvalue(), "content/foreign.pdf": typst.compile(page)}
    return write_book(root, first, SECOND, files=files)


@pytest.fixture(scope="module")
def book(tmp_path_factory, services):
    return print_book(write(tmp_path_factory.mktemp("tags")), services)


@pytest.fixture(scope="module")
def tree(book):
    return read_structure(book.path)


@pytest.fixture(scope="module")
def chapter(tree):
    return next(unit for unit in tree.children if "머리말이다" in unit.words)


@pytest.fixture(scope="module")
def excerpts(book):
    """Each chapter, and each side of the first alone, which cuts whatever can be cut."""
    first, second = (range(c["first"], c["last"] + 1) for c in book.ranges["chapters"])
    paths = {}
    for folios in (tuple(first), tuple(second), *zip(first), (3, first[2], second[0])):
        paths[folios] = book.path.with_name(f"{'-'.join(map(str, folios))}.pdf")
        paths[folios].write_bytes(extract_pages(book.path, folios))
    return paths


@pytest.fixture(scope="module")
def themed(tmp_path_factory, services):
    text = "# One\n\nSome $a+\\boxed{\\sqrt{b}}$ text.\n\n"
    text += f"{ENGLISH}\n\nNo font has ก or `𠀀`."
    files = {"templates/print/cover.html": OWN_COVER}
    root = write_book(tmp_path_factory.mktemp("themed"), text, config="lang: en", files=files)
    with pytest.MonkeyPatch.context() as patch:  # The formula falls back to KaTeX's HTML.
        patch.delitem(style._CLASSES, "boxpad")
        style._cascade.cache_clear()
        printed = print_book(root, services, warnings=1)
    style._cascade.cache_clear()
    return printed


def test_chapters_cut_in_one_reading_are_those_cut_alone(book, excerpts):
    chapters = list(excerpts)[:2]
    assert list(extract_each(book.path, chapters)) == [excerpts[c].read_bytes() for c in chapters]


def test_verapdf_passes_the_book_its_excerpts_and_a_books_own_html(book, excerpts, themed):
    with pikepdf.open(book.path) as pdf:  # The check must be able to fail.
        del pdf.Root.MarkInfo
        pdf.save(broken := book.path.with_name("broken.pdf"))
    handout = book.path.with_name("handout-1.1.pdf")
    jopan("handout", "1.1", book.path.parent.parent)
    paths = [book.path, themed.path, handout, *excerpts.values()]
    failures = ua_failures([*paths, broken])
    assert failures.pop(str(broken))
    assert failures == {str(path): [] for path in paths}


def test_the_structure_has_the_books_text_in_its_order(book, chapter, services):
    model, _ = load(book.path.parent.parent, services)
    notes = []

    def said(node):
        if isinstance(node, n.Footnote):
            notes.append(node)
        elif isinstance(node, n.Math | n.Equation):
            yield "§"
        else:
            yield squeezed(own_text(node))
            for child in children(node):
                yield from said(child)

    def heard(element):
        if element.role in ("Formula", "Figure", "Note", "Lbl", "Reference"):
            return {"Formula": "§", "Lbl": element.text}.get(element.role, "")
        return "".join(kid if isinstance(kid, str) else heard(kid) for kid in element.kids)

    blocks = [block for section in model.chapters[0].sections for block in section.body]
    text, between, at = squeezed(heard(chapter)).partition("이장의구성")[2], [], 0
    for piece in filter(None, (piece for block in blocks for piece in said(block))):
        assert (found := text.find(piece, at)) >= 0, (piece, text[at:][:200])
        between.append(text[at:found])
        at = found + len(piece)
    # After the title page's list of sections, all that print adds are numbers, names, list
    # markers and the English of titles and terms.
    added = re.sub(r"[\d.()•]|그림|정의|Elements|residual", "", "".join(between) + text[at:])
    assert added == ""
    expected = [f"{note.number}{''.join(said(note.blocks[0]))}" for note in list(notes)]
    assert [
        squeezed("".join(map(heard, note.children))) for note in chapter.all("Note")
    ] == expected


def test_poppler_reads_whole_words_across_lines_columns_and_sides(book, chapter):
    paragraph = chapter.one("P", "그림 뒤의 글")
    assert len(paragraph.pages) > 1
    first, last = min(paragraph.pages), max(paragraph.pages)
    (part := book.path.with_name("part.pdf")).write_bytes(extract_pages(book.path, (first, last)))
    read = subprocess.run(["pdfinfo", "-struct-text", part], capture_output=True, text=True)
    assert not read.stderr
    assert prose("나", 110) in "".join(re.findall(r'^ *"(.*)"$', read.stdout, re.MULTILINE))


def test_blocks_have_their_roles(chapter):
    headings = [(h.role, h.words) for h in chapter.all("H1", "H2", "H3", "H4")]
    assert headings[0] == ("H1", "첫째 장") and ("H2", "1.1 요소 Elements") in headings
    assert ("H3", "건너뛴 제목") in headings
    assert chapter.one("Span", "Elements").attributes["Lang"] == "en"
    outer = chapter.one("L", "항목 하나")
    assert [item.roles for item in outer.children] == [["Lbl", "LBody"]] * 2
    assert [part.words for part in outer.children[0].all("L")[0].children[0].children] == [
        "1.",
        "안쪽 항목",
    ]
    assert [part.words for part in chapter.one("LI", "뜻풀이").children] == ["용어", "뜻풀이"]
    assert chapter.one("BlockQuote", "인용한 글").roles == ["P"]
    box = chapter.all("Sect")[1]
    assert (box.roles[0], box.children[0].words) == ("Caption", "정의 1.1 상자 제목")
    assert chapter.one("Code", "first").words == "first = 1 second = 2"
    assert chapter.one("Link", "바깥").links == ["https://example.org/a"]
    calling = chapter.one("P", "각주가")
    note = chapter.children[chapter.children.index(calling) + 1]
    assert calling.one("Reference", "1") and (note.role, note.words) == ("Note", "1 각주의 글 q.")


def test_a_figure_has_its_alternative_and_caption_and_is_read_at_its_mention(chapter):
    assert [figure.alt for figure in chapter.all("Figure")] == ["긴 그림 x²", "대체 글"]
    at = chapter.children.index(chapter.one("P", "언급"))
    figure, following = chapter.children[at + 1 : at + 3]
    assert figure.roles == ["Figure", "Caption"] and figure.words == "그림 1.1 긴 그림 x²"
    assert following.words.startswith("그림 뒤의 글")


def test_tables_have_headers_and_spans_and_a_repeated_header_is_read_once(book, chapter):
    table = chapter.one("Table", "합친 표")
    assert table.roles == ["Caption", "THead", "TBody"]
    assert [len(row.children) for row in table.all("TR")] == [2, 3, 2]
    assert (
        table.one("TH", "머리").attributes.items() >= {"ColSpan": "2", "Scope": "/Column"}.items()
    )
    assert table.one("TD", "세로").attributes["RowSpan"] == "2"
    long = chapter.one("Table", "행89번")
    assert book.text.count("머리고리") > 1 == long.words.count("머리 고리")
    assert len(long.all("TR")) == 91


def test_each_line_of_the_contents_has_its_title_and_page(book, tree):
    contents = next(unit for unit in tree.children if unit.words.startswith("차례"))
    start = book.ranges["sections"]["sec-long"][0]
    line = contents.one("TOCI", "긴 것들")
    assert line.words == f"1.2 긴 것들 {start}"
    assert [link.links for link in line.all("Link")] == [[start], [start]]
    assert contents.one("TOC", "첫째 장").roles[:2] == ["TOCI", "TOC"]
    copied = book.document[min(contents.pages) - 1].get_textpage().get_text_range()
    for text in (copied, book.texts[min(contents.pages)]):
        assert line.words in " ".join(text.split())
    entry = tree.children[-1].all("P")[1]  # Of the index: a link for each page.
    assert [link.links[0] for link in entry.all("Link")] == book.pages_with("잔차")[:2]


def test_running_heads_are_artifacts_and_the_document_names_itself(book, chapter):
    assert book.text.count("첫째장") > 2 and chapter.words.count("첫째 장") == 1
    with pikepdf.open(book.path) as pdf:
        assert (pdf.Root.Lang, pdf.open_metadata()["dc:title"]) == ("ko", "시험용 책")


def test_a_formula_is_one_element_and_copies_as_one_line(book, chapter):
    assert [f.alt for f in chapter.one("P", " 사이 ").all("Formula")] == list(FORMULAS.values())
    (long,) = chapter.one("P", "그림 뒤의 글").all("Formula")
    assert len(long.kids) > 1 and squeezed(long.alt) in book.text
    by_pdfium = "\n".join(page.get_textpage().get_text_range() for page in book.document)
    by_poppler = subprocess.check_output(["pdftotext", book.path, "-"], text=True)
    for text in (by_pdfium, by_poppler, "\n".join(book.texts)):
        lines = list(map(squeezed, text.splitlines()))
        assert squeezed(f"앞 {' 사이 '.join(FORMULAS.values())} 뒤.") in lines
        assert "굵게 a² b² 각주가" in " ".join(text.split())
        assert any(line.startswith("(1/2)x=√y") for line in lines)
        assert any("y₄₂=√(742+x);" in line for line in lines)


def test_an_excerpt_has_the_structure_of_its_own_pages_only(book, tree, excerpts):
    assert len(tree.one("Formula", "742").pages) > 1
    for folios, path in excerpts.items():
        printed, part = Pdf(path).text, read_structure(path)
        with pikepdf.open(path) as pdf:
            objects = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary)]
            assert sum(o.get("/Type") == "/Page" for o in objects) == len(folios)
            assert sum("/P" in o and "/S" in o for o in objects) == len(part.all())
            assert not any("/JOPAN_Parts" in o for o in objects) or len(folios) > 3
        rows = [row for formula in part.all("Formula") for row in formula.alt.split(";")]
        assert [row for row in rows if squeezed(row) not in printed] == []
        inside = [e for e in tree.all("P", "TD", "Caption") if e.pages and e.pages <= set(folios)]
        assert all(element.words in part.words for element in inside)
        assert ("비밀스러운말" in part.words) == ("비밀스러운말" in printed)


def test_a_books_own_html_loses_no_text(themed):
    cover, *others = read_structure(themed.path).children
    said = (
        "맨글 넷째 여섯째 모르는 것 • 홀로 선 항목 목록의 맨글 문단 • 뜻만 머리뿐 짧은 행 행 머리"
    )
    said += f"긴 칸 끝 흐린 고리 흐린 둘째 {themed.count} 끊긴 고리 덩이 고리 테두리"
    assert squeezed(cover.text) == squeezed(said)
    assert cover.one("TH", "행 머리").attributes["Scope"] == "/Row"
    assert [figure.alt for figure in cover.all("Figure")] == ["표지 무늬"]
    assert [formula.alt for unit in others for formula in unit.all("Formula")] == ["a+√b"]
    assert "a+√b" in themed.text


def test_a_hyphenated_word_is_read_whole(themed):
    assert "-\n" in "".join(themed.texts)
    assert read_structure(themed.path).one("P", "Regularization").words == ENGLISH


def test_a_character_that_prints_as_a_box_copies_as_itself(themed):
    assert "Nofonthasกor𠀀." in themed.text


def test_a_list_marker_copies_before_its_item(book):
    assert "•항목하나1.안쪽항목•항목둘" in book.text


def test_a_float_is_read_after_its_first_mention_under_the_same_heading(tmp_path, services):
    figure = "![{0}](a.svg){{#fig-{0}}}".format
    blocks = ["# 장", "## 하나", figure("a"), "첫째 @fig-c", "둘째 @fig-a @fig-b", "$$x$$", "셋째"]
    blocks += ["넷째 @fig-b", figure("b"), "## 둘", "다섯째", figure("c"), "여섯째"]
    files = {"content/a.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'}
    pdf = print_book(write_book(tmp_path, "\n\n".join(blocks), files=files), services)
    read = "".join(
        re.findall(r"(?:첫|둘|셋|넷|다섯|여섯)째|[abcx]", read_structure(pdf.path).words)
    )
    assert read == "첫째둘째xab셋째넷째다섯째c여섯째"


def test_fingerprints_ignore_tags(book, tmp_path, services):
    """Code that is an artifact shifts the numbers of all later tags, but is drawn the same."""
    edited = FIRST.replace("대체 글", "다른 대체 글")
    root = write(tmp_path, edited)
    (root / "templates/print").mkdir(parents=True)
    (root / "templates/print/blocks.html").write_text(
        "{% macro code(node, attributes, body) %}"
        '<pre{{ attributes }} aria-hidden="true"><code>{{ body }}</code></pre>{% endmacro %}'
    )
    other = print_book(root, services)
    assert "second" not in read_structure(other.path).words
    assert read_edition(other.path) == read_edition(book.path)


def test_the_shares_of_a_reading_make_it_up_whatever_is_drawn():
    assert shares("a+b=(c+d)/2−√e", ["a+", "b=", "c+d2−", "e"]) == ["a+", "b=", "(c+d)/2−", "√e"]
    rng = random.Random(1)
    for _ in range(300):
        reading, *drawn = ("".join(rng.choices("ab²+=(); ", k=rng.randrange(9))) for _ in range(4))
        parts = shares(reading, drawn)
        assert len(parts) == 3 and "".join(parts) == reading
