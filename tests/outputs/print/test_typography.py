"""How lines, equations and tables are set, read back from the finished PDF."""

import itertools
import random
import re

import pytest

from books import REPOSITORY, write_book
from jopan.build import opened
from jopan.math.formula import Formula
from jopan.math.typeset import _LAYOUT
from pdfs import MM, print_book, squeezed
from samples import paragraphs, svg, table, words

BARE = "cover: false\ncontents: false\ntitle-pages: false\nindex: false\n"
PAPERS = {
    "A4 landscape": ("", 297, 210),
    "A4 portrait": ("orientation: portrait", 210, 297),
    "B5 portrait": ("paper: B5\norientation: portrait\ncolumns: 1", 182, 257),
}
SUM = "+".join(f"a_{{{i}}}x^{{{i}}}" for i in range(30))


@pytest.fixture
def typeset(tmp_path, services):
    def run(text, config="", files=None, warnings=0):
        root = write_book(tmp_path, f"# 장\n\n{text}", config=BARE + config, files=files)
        return print_book(root, services, warnings)

    return run


def test_justified_lines_are_flush_and_tight(typeset):
    pdf = typeset(paragraphs(20, length=90))
    full = [line for line in pdf.all_lines[2:] if not line.text.endswith(".")]
    assert len(full) > 100
    for line in full:
        left = (22 if line.page % 2 else 16) + 134 * pdf.column(line)[1]
        assert line.right == pytest.approx((left + 125) * MM, abs=2.5)
    boxes = [(box, y) for char, box, y in pdf.chars(1) if not char.isspace() and y > 40 * MM]
    gaps = [b[0] - a[2] for (a, y), (b, z) in itertools.pairwise(boxes) if abs(y - z) < 1]
    assert max(gaps) < 0.8 * 9.6  # From ink to ink, so side bearings count too.


HYPHEN = "\x02"  # How PDFium reads one that divides a word at the end of a line.
ENGLISH = (
    "regularization estimator of the generalization is a probability distribution and "
    "classification in dimensionality with representation to approximately `identifier`"
)


def test_english_is_hyphenated_at_its_syllables_and_stays_flush(typeset):
    sample = random.Random(0).choices(ENGLISH.split(), k=600)
    lines = typeset(" ".join(sample), "lang: en\ncolumns: 3").all_lines[2:]
    assert "".join(f"{line.text} " for line in lines).replace(f"{HYPHEN} ", "").split() == [
        word.strip("`") for word in sample
    ]
    syllables = (
        "reg-u-lar-iza-tion es-ti-ma-tor gen-er-al-iza-tion prob-a-bil-ity dis-tri-bu-tion "
        "clas-si-fi-ca-tion di-men-sion-al-ity rep-re-sen-ta-tion ap-prox-i-mately"
    )
    starts = {"".join(w.split("-")[:n]) for w in syllables.split() for n in range(1, 6)}
    divided = [line for line in lines if line.text.endswith(HYPHEN)]
    assert len(divided) > 10
    assert {line.text.split()[-1][:-1] for line in divided} <= starts
    for line in divided:
        assert line.right - line.left == pytest.approx(241 / 3 * MM, abs=2)


def test_a_soft_hyphen_shows_only_at_the_end_of_a_line(typeset):
    lines = typeset("가나 Donaudampf\u00adschifffahrt " * 80).all_lines
    assert any(line.text.endswith(f"Donaudampf{HYPHEN}") for line in lines)
    assert not any("-" in line.text for line in lines)


@pytest.mark.parametrize("whole", [True, False])
def test_a_setting_keeps_korean_words_whole(typeset, whole):
    text = paragraphs(6, length=90)
    lines = typeset(text, f"whole-words: {whole}").all_lines[2:]
    assert (" ".join(line.text for line in lines).split() == text.split()) == whole


def test_css_that_the_lines_ignore_is_reported_at_its_line(tmp_path, services):
    css = """p::first-letter { color: red; font-size: 2em }
    h2 { font-variant: small-caps; font-variant-numeric: tabular-nums }
    a { text-decoration: underline wavy }
    em { text-decoration: underline; direction: ltr }
    @media screen { p::first-line { color: red } }"""
    root = write_book(tmp_path, "# 장\n\n글.", config=BARE, files={"styles/custom.css": css})
    with opened(root, services=services) as project:
        project.build_pdf()
    assert [(d.line, d.message) for d in project.report.diagnostics] == [
        (1, "print ignores ::first-letter"),
        (2, "print ignores font-variant: small-caps"),
        (3, "print ignores text-decoration: underline wavy"),
    ]


def test_no_line_starts_with_closing_punctuation_or_a_torn_particle(typeset):
    rng = random.Random(1)
    tails = [
        "$x_i$께서는",
        "@eq-a께서는",
        "@sec-a께서는",
        "(가나)께서는",
        "「다라」,",
        "마바.",
        "3.5께서는",
    ]
    text = " ".join(f"{words(rng, rng.randint(1, 3))} {rng.choice(tails)}" for _ in range(700))
    pdf = typeset(f"## 절 {{#sec-a}}\n\n$$a=1$$ {{#eq-a}}\n\n{text}")
    lines = [line.text for line in pdf.all_lines]
    assert len(lines) > 150
    assert not [line for line in lines if re.match(r"[.,)」]|께|서는|는|\(1\.1\)께", line)]
    assert not [line for line in lines if line.endswith(("(", "「", "식"))]


def test_headings_captions_and_cells_keep_words_whole_and_searchable(typeset):
    def long(word):
        return " ".join([word] * 12)

    pdf = typeset(
        f"## {long('조건부기댓값의')}\n\n![{long('최대가능도추정량')}](a.svg){{#fig-a}}\n\n"
        f"|머리|머리|\n|-|-|\n|{long('잔차표준오차를')}|{long('교차검증으로')}|\n",
        files={"content/a.svg": svg()},
    )
    for word in ("조건부기댓값의", "최대가능도추정량", "잔차표준오차를", "교차검증으로"):
        holding = [line.text.count(word) for line in pdf.all_lines if word in line.text]
        assert len(holding) > 1
        assert sum(holding) == 12
    assert not re.search(
        "[\u200b-\u200d\u2060\u00a0\ufeff\U000f0000-\U0010ffff]", "".join(pdf.texts)
    )


def test_no_widows_orphans_or_stranded_headings(typeset):
    rng = random.Random(2)
    blocks = [
        f"## 표제{n}\n\n" * (n % 3 == 0) + f"첫 {words(rng, rng.randint(30, 70))} 끝\n\n"
        for n in range(150)
    ]
    pdf = typeset("".join(blocks))
    columns = [list(lines) for _, lines in itertools.groupby(pdf.all_lines, pdf.column)]
    assert len(columns) > 20
    for column in columns:
        assert not column[0].text.endswith("끝")
        assert not column[-1].text.startswith("첫")
        assert "표제" not in column[-1].text


@pytest.mark.parametrize("paper", PAPERS)
def test_oversized_things_stay_inside_the_margins(typeset, paper):
    config, width, height = PAPERS[paper]
    url = "https://example.com/" + "abcdefghij" * 20
    pdf = typeset(
        f"$${SUM}$$ {{#eq-a}}\n\n$$\\left({SUM}\\right)$$ {{#eq-b}}\n\n"
        f"\\begin{{align}}a&={SUM}\\label{{eq-c}}\\\\b&=1\\label{{eq-d}}\\end{{align}}\n\n"
        f"줄 안의 $\\left({SUM}\\right)$와 {url}\n\n{table(3, 16, '12345.{row}{column}')}"
        f"![키 큰 그림](a.svg){{#fig-a}}\n\n```\n{'x' * 300}\n```\n",
        config,
        {"content/a.svg": svg(200, 2000)},
    )
    assert (pdf.width, pdf.height) == pytest.approx((width * MM, height * MM), abs=0.01)
    for page in filter(pdf.ink, range(1, pdf.count + 1)):
        left, _, right, bottom = pdf.ink(page)
        inner, outer = (22, 16) if page % 2 else (16, 22)
        assert left > inner * MM - 2  # A j or an f overhangs a little.
        assert right < pdf.width - outer * MM + 2
        assert bottom < pdf.height - 16 * MM + 1
    for text in (url, "x" * 300, "12345.215", "키큰그림", "(1.1)", "(1.2)", "(1.3)", "(1.4)"):
        assert text in pdf.text


def test_equation_numbers_are_clear_of_their_equations(typeset):
    sums = ("+".join(["x"] * count) for count in range(8, 40))
    pdf = typeset(
        "".join(f"$${s}$$ {{#eq-a{n}}}\n\n$${{{s}}}$$ {{#eq-b{n}}}\n\n" for n, s in enumerate(sums))
    )
    chars = [(page, *entry) for page in range(1, pdf.count + 1) for entry in pdf.chars(page)]
    openers = [(page, box) for page, char, box, _ in chars if char == "("]
    assert len(openers) == 64
    for (page, number), (other, char, box, _) in itertools.product(openers, chars):
        level = page == other and box[1] < number[3] and box[3] > number[1]
        if level and char in "x+":
            assert box[2] < number[0] - 5 or box[0] > number[0] + 40


def test_long_blocks_continue_and_a_table_repeats_its_header(typeset):
    code = "".join(f"line_{n} = {n}\n" for n in range(100))
    pdf = typeset(
        f"::: thm\n{paragraphs(14)}:::\n\n{table(70)}: 긴 표 {{#tbl-a}}\n\n```python\n{code}```\n"
    )
    columns = {pdf.column(pdf.find(f"칸{row}의0")) for row in range(70)}
    assert len(columns) > 2
    assert columns == {pdf.column(line) for line in pdf.all_lines if "머리0" in line.text}
    assert len({pdf.column(pdf.find(f"line_{n} =")) for n in range(100)}) > 1
    prose = [line.text for line in pdf.all_lines if not re.search(r"\d|정리|^장$", line.text)]
    assert squeezed("".join(prose)) == squeezed(paragraphs(14))


def test_decimal_points_align_and_minus_signs_are_true(typeset):
    pdf = typeset("|이름|값|\n|-|-|\n|가|-1234.5|\n|나|0.12345|\n|다|-7.25|\n")
    points = [box[0] for char, box, _ in pdf.chars(1) if char == "."]
    assert len(points) == 3
    assert max(points) - min(points) < 0.3
    assert "−1234.5" in pdf.text


def test_footnotes_stand_at_the_foot_of_their_column(typeset):
    notes = "".join(f"[^{n}]: 각주글{n}번 $x^{n}$\n" for n in range(12))
    pdf = typeset("".join(f"부름{n}번[^{n}] {paragraphs(2, n)}" for n in range(12)) + notes)
    for n in range(12):
        call, note = pdf.find(f"부름{n}번"), pdf.find(f"각주글{n}번")
        assert pdf.column(call) == pdf.column(note)
        assert note.baseline > max(call.baseline, 170 * MM)


def test_a_note_longer_than_a_column_is_kept_whole(typeset):
    note = words(random.Random(3), 900)
    pdf = typeset(f"부름[^a]\n\n[^a]: {note}\n")
    assert squeezed(note) in squeezed("".join(line.text for line in pdf.all_lines))


def test_math_in_a_heading_reads_as_text_in_the_bookmark(typeset):
    pdf = typeset("## $\\beta$의 분포\n\n$a \\neq b$, $\\text{평균}=1$, List<T> 漢字 ①→₂≈ 😀")
    assert ("1.1 β의 분포", 1) in pdf.bookmarks()
    for text in ("β의분포", "a≠b", "평균=1", "List<T>漢字①→₂≈😀"):
        assert text in pdf.text


def test_a_formula_that_falls_back_to_html_is_still_drawn(typeset, monkeypatch):
    def unknown(katex, formulas):
        return [Formula(fallback=markup.html) for markup in katex.markup(formulas)]

    monkeypatch.setattr("jopan.math.typeset._LAYOUT", _LAYOUT._replace(typeset=unknown))
    pdf = typeset("앞 $\\sqrt{\\frac{p}{q}}+z^2$ 뒤")
    places = {char: (box[0], baseline) for char, box, baseline in pdf.chars(1)}
    assert places["p"][1] < places["뒤"][1] < places["q"][1]
    assert places["앞"][0] < places["p"][0] < places["z"][0] < places["2"][0] < places["뒤"][0]


def test_one_token_or_macro_can_be_overridden(typeset):
    macro = "{% macro box(node, attributes, title, body) %}<p>내 상자</p>{{ body }}{% endmacro %}"
    text = f"::: thm\n{paragraphs(1)}:::\n\n## 절\n"
    before = typeset(text)
    files = {
        "styles/custom.css": ":root { --print-size: 14pt }",
        "templates/print/blocks.html": macro,
    }
    after = typeset(text, files=files)
    assert "내상자" in after.text
    assert "1.1절" in after.text
    assert len(after.all_lines) > len(before.all_lines)


def test_the_documented_template_extends_the_default(tmp_path, services):
    manual = (REPOSITORY / "docs/theming.md").read_text("utf-8")
    template, css = (
        re.search(f"```{kind}\n(.*?)```", manual, re.DOTALL)[1] for kind in ("jinja", "css")
    )
    files = {"templates/print/cover.html": template, "styles/custom.css": css}
    pdf = print_book(write_book(tmp_path, "# 장", config="subtitle: 부제", files=files), services)
    assert pdf.rows(1) == ["시험용 책"]
