"""Handouts and homework, read back from their PDFs and from the site."""

import re
import shlex

import pikepdf
import pytest

from books import REPOSITORY, jopan, write_book
from jopan.base.diagnostics import UsageError
from jopan.base.edition import Edition
from jopan.build import opened
from jopan.model.handout import Order
from pdfs import MM, Pdf, squeezed
from samples import paragraphs, svg

FIRST = r"""
# 회귀 {#sec-one}

머리말글.

## 직선 {#sec-line lecture=1}

첫강의글[@unused].[^a]

[^a]: 첫강의각주.

$$ y = 111 $$ {#eq-line}

$$ y = 222 $$ {#eq-only-in-math}

$$ y = 333 $$ {#eq-uncited}

::: {.def #def-slope}
기울기정의는 @eq-far에 기댄다.
:::

$$ y = 444 $$ {#eq-far}

::: {#fig-pair}
![왼쪽판](a.svg){#fig-left}

![오른쪽판](a.svg){#fig-right}

두판그림.
:::

| 머리 |
|---|
| 표안칸 |

: 표설명. {#tbl-old}

## 잔차 {#sec-residual lecture=2 reading="ISL 3.1"}

둘째강의앞글은 @eq-line, @def-slope, @fig-left, @tbl-old, @sec-line, @sec-later를 쓴다[@used].[^b]

[^b]: 둘째강의각주.

$$ z \overset{\eqref{eq-only-in-math}}{=} 5 $$ {#eq-own}

![제그림설명.](a.svg){#fig-own}

::: {.content-visible when-format="html"}
화면글 @eq-uncited.
:::

::: {.page-ranges}
:::

::: {.exr #exr-early lecture=3}
셋째강의문제.
:::

::: {.sol}
셋째강의풀이.
:::

## 연습문제 {#sec-exercises .unnumbered}

모두 풀어라.

::: {.exr #exr-one lecture=1}
첫문제글 @eq-line.
:::

::: {.sol}
첫풀이글 @eq-far.

$$ s = 555 $$ {#eq-in-answer}
:::

::: {.exr #exr-blank lecture=2}
빈칸문제는 [빈칸정답]{.sol}이다.

::: {.sol}
안쪽풀이글.
:::
:::

::: {.exr #exr-callout lecture=1}
상자문제글 @eq-in-answer.
:::

::: {.callout-tip title="풀이"}
상자풀이글.
:::

::: {.exr #exr-apart lecture=1}
먼문제글.
:::
"""
SECOND = """
# 분류

## 경계 {#sec-boundary lecture=2}

둘째강의뒷글 @eq-own.

## 다음 {#sec-later lecture=3}

셋째강의글.

::: {.sol #sol-apart}
먼풀이글.
:::

::: {.lab #lab-own lecture=2}
둘째강의실습.
:::
"""
CONFIG = """
bibliography: works.bib
solutions: back
front-pages: 8
lectures:
  - {number: 1, title: 첫 주제}
  - {number: 2, title: 둘째 주제, date: 3월 9일}
  - {number: 3, title: 셋째 주제}
  - {number: 4, title: 빈 주제}
editions:
  student: {solutions: none, through: 2}
  inline: {solutions: inline}
"""
WORKS = """
@book{unused, author={Kim, A}, title={Uncited Work}, year=2001}
@book{used, author={Lee, B}, title={Needed Work}, year=2002}
@book{isl, author={James, G}, title={Reading Work}, year=2021, shorthand={ISL}}
"""
ANSWERS = ("첫풀이글", "555", "빈칸정답", "안쪽풀이글", "상자풀이글", "먼풀이글")


def course(root):
    files = {"content/a.svg": svg(200, 40), "content/works.bib": WORKS}
    return write_book(root, FIRST, SECOND, config=CONFIG, files=files)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return course(tmp_path_factory.mktemp("course"))


@pytest.fixture
def make(root, services):
    def handout(*order, edition="", output=None, book=root):
        with opened(book, services=services, edition=Edition(edition)) as project:
            (path,) = project.build_handouts(Order(*order), output)
        assert [str(item) for item in project.report.diagnostics if "page" in item.message] == []
        return Pdf(path)

    return handout


def shown(pdf, *texts):
    return [text for text in texts if squeezed(text) in pdf.text]


def test_a_lecture_has_exactly_its_sections_and_tasks_under_a_head(make):
    pdf = make("L02")
    assert pdf.path.name == "handout-L2.pdf"
    assert squeezed("시험용 책 2강 · 3월 9일 둘째 주제") in squeezed(pdf.texts[1])
    own = [
        "1.2 잔차",
        "둘째강의앞글",
        "문제 1.3",
        "빈칸문제",
        "2.1 경계",
        "둘째강의뒷글",
        "실습 2.1",
    ]
    places = [pdf.text.index(squeezed(text)) for text in own]
    assert places == sorted(places)
    assert len(shown(pdf, "2 둘째강의각주", "그림 1.2 제그림설명", "(1.5)")) == 3
    others = ("머리말글", "첫강의", "셋째강의", "첫문제글", "화면글", "학번", "쪽수")
    assert shown(pdf, *others) == []
    assert re.findall(r"(?:풀이|문제1\.3)\d쪽", pdf.text) == ["풀이3쪽", "문제1.31쪽"]


def test_what_it_cites_is_appended_once_and_nothing_else(make):
    pdf = make("L2")
    appended = pdf.text.partition(squeezed("다른 곳에서 가져온 내용"))[2]
    cited = (
        "111",
        "222",
        "444",
        "기울기정의",
        "오른쪽판",
        "두판그림",
        "표안칸",
        "1.1절직선",
        "2.2절다음",
    )
    assert [appended.count(text) for text in cited] == [1] * len(cited)
    assert "[2]" in appended and "NeededWork" in appended and "ReadingWork" in appended
    assert shown(pdf, "333", "Uncited Work") == [] and pdf.text.count("(1.5)") == 2
    assert list(pdf.links()) and all(target for _, target in pdf.links())


def test_it_is_ready_for_duplex_with_its_own_page_numbers(make):
    pdf = make("L2")
    (answers,) = pdf.pages_with("안쪽풀이글")
    assert pdf.count % 2 == 0 and answers % 2 == 1 and answers > 1
    for page in (1, answers):
        assert str(page) in [line.text for line in pdf.lines(page, body=False)]
    with pikepdf.open(pdf.path) as file:
        assert file.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
        assert str(file.docinfo.Title) == "시험용 책 · 둘째 주제"


def test_labs_come_with_the_earlier_code_that_they_need(make, tmp_path):
    def labs(*codes):
        return "".join(f"```{{python}}\n{code}\n```\n\n" for code in codes)

    needed = ["import math", "base = 2", "def f(n): return n * base", "xs = [1]", "xs.append(3)"]
    others = ["n = 77", "math.sqrt(55)", "y = 66", "print(len(xs), 44)", "k = 33"]
    own = "%time y = [f(k) for k in xs]\nprint(math.prod(y) * 1000)"
    text = f"## 앞 {{lecture=1}}\n\n{labs(*needed, *others)}## 뒤 {{lecture=2}}\n\n{labs(own)}"
    pdf = make("L2", book=write_book(tmp_path, f"# 장\n\n{text}{labs('#| eval: false', 'xs = 0')}"))
    assert "12000" in pdf.text and shown(pdf, *others) == []
    assert pdf.text.partition("1.1앞")[2].startswith(squeezed("".join(needed)))
    assert "싣지않은코드" not in pdf.text


def test_a_handout_says_when_its_labs_need_hidden_code(make, tmp_path):
    cells = ["#| echo: false\nbase = 7123", "print(base % 10)", "print(2)"]
    text = "".join(
        f"## 절 {{lecture={number}}}\n\n```{{python}}\n{code}\n```\n\n"
        for number, code in enumerate(cells, 1)
    )
    needy, whole = (make(name, book=write_book(tmp_path, text)).text for name in ("L2", "L3"))
    assert "싣지않은코드" in needy and "7123" not in needy and "싣지않은코드" not in whole


def test_print_sends_a_lecture_without_building_the_book(tmp_path):
    write_book(tmp_path, "# 장\n\n## 절 {lecture=7}\n\n글")
    assert "handout-L7.pdf" in jopan("print", "L7", tmp_path, "--dry-run").stdout
    assert not (tmp_path / "out/book.pdf").exists()


def test_a_repeated_exercise_names_its_solution_once(make, tmp_path):
    book = write_book(tmp_path, "::: {#exr-a}\n값은 [둘]{.sol}이다.\n:::\n::: sol\n까닭.\n:::")
    questions, _, answers, _ = map(squeezed, make("exr-a", book=book).texts[1:])
    assert "값은________이다." in questions and "문제1.11쪽값은둘이다.풀이까닭." in answers


def test_inline_solutions_stay_in_a_lecture(make):
    text = make("L3", edition="inline").text
    assert text.index("셋째강의문제") < text.index("셋째강의풀이") < text.index("셋째강의글")


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        ("1.2-2.1", ["둘째강의앞글", "둘째강의뒷글"]),
        ("sec-residual-sec-boundary", ["둘째강의앞글", "둘째강의뒷글"]),
        ("@sec-later, 1.1", ["첫강의글", "셋째강의글"]),
        ("1", ["머리말글", "첫강의글", "둘째강의앞글", "첫문제글"]),
        ("L1-2", ["첫강의글", "둘째강의앞글", "첫문제글", "둘째강의뒷글"]),
    ],
)
def test_ranges_and_labels(make, selection, expected):
    texts = ("머리말글", "첫강의글", "둘째강의앞글", "첫문제글", "둘째강의뒷글", "셋째강의글")
    assert shown(make(selection), *texts) == expected


@pytest.mark.parametrize("edition", ["", "inline"])
def test_homework_has_every_form_of_solution_on_sheets_of_their_own(make, edition):
    pdf = make("exr-one-exr-apart", "과제 <1> *", edition=edition)
    questions, answers = squeezed("".join(pdf.texts[1:3])), squeezed("".join(pdf.texts[3:]))
    for text in (
        "과제<1>*",
        "이름",
        "학번",
        "첫문제글",
        "빈칸문제",
        "상자문제글",
        "먼문제글",
        "111",
    ):
        assert text in questions
    assert [text for text in (*ANSWERS, "444", "풀이") if text in questions] == []
    assert [answers.count(text) for text in (*ANSWERS, "444")] == [1] * 7
    assert "문제1.21쪽첫풀이글" in answers and "문제1.51쪽먼풀이글" in answers
    assert "학번" not in answers


def test_the_students_homework_is_the_question_sheets(make):
    own, students = make("sec-exercises"), make("sec-exercises", edition="student")
    assert students.path.parent.name == "student" and students.texts == own.texts[:3]
    assert "학번" in students.text and shown(students, *ANSWERS) == []


def test_writing_space_is_as_long_as_asked(make):
    def distance(space):
        pdf = make("exr-one,exr-apart", "", space, edition="student")
        return pdf.find("먼문제글").baseline - pdf.find("첫문제글").baseline

    assert distance(22) - distance(7) == pytest.approx(15 * MM, abs=1)
    assert make("exr-one", "", 1000, edition="student").count == 4


def test_a_long_lecture_across_chapters_loses_nothing(make, tmp_path):
    texts = [paragraphs(25, seed) for seed in (1, 2)]
    book = write_book(tmp_path, *(f"# 장 {{lecture=7}}\n\n머리말\n\n## 절\n\n{t}" for t in texts))
    pdf = make("7강", book=book)
    body = squeezed("".join(line.text for line in pdf.all_lines))
    assert all(squeezed(text) in body for text in texts) and body.count("머리말") == 2


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (["L3"], 'lecture 3 is not released in this edition, whose "through" is 2'),
        (["L1-L3"], "lecture 3 is not released"),
        (["2.1-2.2"], '"2.2" is withheld'),
        (["exr-early"], "withheld"),
        (["L9"], r'no lecture "L9" \(it has L1, L2\)'),
        (["exr-onee"], 'did you mean "exr-one"'),
        (["2.1-1.1"], "backwards"),
        (["1.1-exr-one"], "not of one kind"),
        (["1.1,"], "no chapter"),
        (["2.1", "", 30], "has none"),
    ],
)
def test_what_cannot_be_handed_out_is_refused(make, order, message):
    with pytest.raises(UsageError, match=message):
        make(*order, edition="student")


def test_output_never_replaces_notes_or_the_book(make, root, tmp_path):
    assert "첫강의글" in make("1.1", output=tmp_path / "a" / "b.pdf").text
    for name in ("content/01.md", "out/book.pdf", "out/student/html/pdf/a.pdf"):
        with pytest.raises(UsageError, match="--output"):
            make("1.1", output=root / name)
    with pytest.raises(UsageError, match="nothing in this edition"):
        make("L4")


def test_the_site_offers_only_a_current_plain_handout(make, services, tmp_path):
    book = course(tmp_path)
    site, link = book / "out/html", 'href="pdf/handout-L2.pdf"'

    def build_site():
        with opened(book, services=services) as project:
            project.build_site()

    def offered():
        linked = link in (site / "lecture-2.html").read_text("utf-8")
        assert linked == (site / "pdf/handout-L2.pdf").exists()
        return linked

    build_site()
    assert not offered()
    pdf = make("L2", book=book)
    assert offered() and (site / "pdf/handout-L2.pdf").read_bytes() == pdf.data
    make("L2", "비공개 제목", book=book)
    assert not offered()
    make("L2", book=book).path.write_bytes(pdf.data + b"% a note")
    build_site()
    assert not offered()
    make("L2", book=book)
    (book / "content/02.md").write_text(SECOND.replace("뒷글", "고친글"), "utf-8")
    build_site()
    assert not offered() and not pdf.path.exists()


def test_a_site_with_the_pdf_gets_the_handouts_that_it_lacks(make, services, tmp_path, capsys):
    def said(goal):
        with opened(tmp_path, services=services) as project:
            getattr(project, f"build_{goal}")()
        return re.findall(r"no handout for (.*) \(", capsys.readouterr().err)

    write_book(tmp_path, "# 장\n\n## 가 {lecture=1}\n\n글\n\n## 나 {lecture=2}\n\n글")
    assert said("site") == [] and said("pdf") == ["L1, L2"]
    titled = make("L1", "비공개 제목", book=tmp_path)
    assert said("site") == ["L1"] and titled.path.read_bytes() == titled.data
    site = tmp_path / "out/html"
    assert 'href="pdf/handout-L2.pdf"' in (site / "lecture-2.html").read_text("utf-8")
    assert (site / "pdf/handout-L2.pdf").read_bytes() == make("L2", book=tmp_path).data
    titled.path.unlink()
    assert said("site") == [] and (site / "pdf/handout-L1.pdf").exists()


def test_tasks_are_on_their_lectures_page_and_in_the_plan(root, services):
    with opened(root, services=services) as project:
        project.build_pdf()
        project.build_site()
    page = (root / "out/html/lecture-1.html").read_text("utf-8")
    assert "첫문제글" in page and "첫풀이글" in page and "빈칸문제" not in page
    assert 'href="01.html#exr-one"' in (root / "out/html/plan.html").read_text("utf-8")
    assert (root / "out/html/assets/search.js").read_text("utf-8").count("첫문제글") == 1
    assert squeezed("1.1절, 문제 1.2, 문제 1.4–1.5") in Pdf(root / "out/book.pdf").text


def test_the_guide_to_a_week_works_as_written(tmp_path):
    guide = (REPOSITORY / "docs/week.md").read_text("utf-8")
    folder, said = tmp_path, {}
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", guide, re.M | re.S):
        if language == "yaml":
            settings = folder / "content/book.yaml"
            text, count = re.subn(
                r"student: \{.*\}", code.split("\n")[1].strip(), settings.read_text("utf-8")
            )
            assert count == 1 and ("through: 2" in code or text == settings.read_text("utf-8"))
            settings.write_text(text, "utf-8")
            continue
        for line in code.splitlines():
            program, *arguments = shlex.split(line, comments=True)
            if program == "cd":
                folder /= arguments[0]
                continue
            said[arguments[0]] = jopan(*arguments, cwd=folder).stdout
            assert (folder / line.partition("# ")[2]).exists(), line
    job = shlex.split(said["print"])
    assert "sides=two-sided-short-edge" in job and job[-1].endswith("student/handout-L1.pdf")
    assert shown(Pdf(folder / "homework.pdf"), "과제 1", "학번", "늘어나므로") == ["과제 1", "학번"]
    second = Pdf(folder / "out/student/handout-L2.pdf")
    assert shown(second, "3월 9일", "문제 2.1", "292") == ["3월 9일", "문제 2.1"]
