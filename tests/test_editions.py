"""Editions, release by week and drafts, read back from the finished outputs."""

import re
import shutil

import pytest

from books import jopan, outputs, write_book, write_files
from jopan.base.diagnostics import BookError
from jopan.base.edition import Edition
from jopan.build import opened
from jopan.outputs.print.excerpts.reprint import read_edition
from leaks import build_all, contents, found_in
from pdfs import Pdf

DRAFT = Edition(draft=True)
TAUGHT = """
    # 회귀

    글^[첫째 각주]

    ::: {.content-visible when-profile="instructor"}
    ## 교수만 보는 절 ZZ_section

    글^[ZZ_note] [@secret]

    $$a = \\zeta$$ {#eq-a}

    ::: {#exr-a}
    ZZ_exercise ![](../figures/key.py)
    :::
    :::

    ## 함께 보는 절

    $$b$$ {#eq-b}

    ::: {#exr-b}
    식은 @eq-b, 문제는 @exr-b^[끝 각주] [@open] ![](../figures/plot.py)
    :::
"""
SCRIPT = "def draw(fig, result=None):\n    fig.subplots().plot([{}, 1])\n"
FILES = {
    "content/a.bib": "@book{secret, title={ZZ_work}}\n@book{open, title={Open}}",
    "content/n.yaml": "topics: [{title: 기호, symbols: [{tex: '\\zeta', meaning: ZZ_symbol}]}]",
    "figures/key.py": "import answers  # ZZ_script\n" + SCRIPT.format(2),
    "figures/answers.py": "# ZZ_module",
    "figures/plot.py": SCRIPT.format(0),
}
EDITIONS = """
    bibliography: a.bib
    notation: n.yaml
    publish: [../figures]
    subtitle: YYplain
    editions:
      instructor: {subtitle: ZZ_subtitle}
"""


def test_editions_share_numbers_and_nothing_else(tmp_path, services):
    out = write_book(tmp_path, TAUGHT, config=EDITIONS, files=FILES) / "out"
    assert build_all(tmp_path, services, Edition("instructor")) == []
    assert build_all(tmp_path, services) == []
    assert found_in(out, r"ZZ_[a-z]{3,}", but=["instructor"]) == {}
    kinds = "section note exercise work symbol script module subtitle"
    assert set(found_in(out / "instructor", r"ZZ_[a-z]{3,}|YYplain")) >= {
        f"ZZ_{k}" for k in kinds.split()
    }
    assert found_in(out / "instructor", "YYplain") == {}
    assert (out / "html/files/figures/plot.py").exists()
    plain, instructor = Pdf(out / "book.pdf").text, Pdf(out / "instructor/book.pdf").text
    assert "1.2함께보는절" in plain and "식은식(1.2),문제는문제1.22[1]" in plain
    assert "1.2함께보는절" in instructor and "식은식(1.2),문제는문제1.23[2]" in instructor


def test_the_command_names_an_edition(tmp_path):
    write_book(tmp_path, "글", config="editions: {교수용: }")
    printed = jopan("html", tmp_path, "--edition", "교수용").stdout
    assert printed.strip().endswith("out/교수용/html/index.html")
    assert not (tmp_path / "out/html").exists()
    assert '"교수용"?' in jopan("book", tmp_path, "--edition", "교수", status=2).stderr
    assert "cannot name" in jopan("book", tmp_path, "--edition", "../x", status=2).stderr


WEEKS = """
    front-pages: 8
    publish: [../figures]
    lectures:
      - {number: 1, title: 첫 강의}
      - {number: 2, title: 둘째 강의}
      - {number: 3, title: 셋째 강의}
"""
PROSE = "\n\n".join(["회귀 분석은 자료에서 관계를 찾는 방법이다. " * 12] * 40)
FIRST = f"# 하나 {{lecture=1}}\n\n## 가\n\n@eq-later, @sec-later, @sec-three\n\n{PROSE}"
SECOND = f"""# 둘

## 나 {{lecture=1}}

{PROSE}

## ZZ_title {{#sec-later lecture=2}}

[ZZ_term]{{.term}} ![](../figures/later.py)

$$a$$ {{#eq-later}}

## 연습 {{-}}

::: {{#exr-late lecture=2}}
ZZ_exercise
:::
::: sol
ZZ_solution^[각주]
:::

```{{python}}
#| lecture: 2
x = "ZZ_lab"
```

::: {{#exr-early lecture=1}}
이른 문제
:::

## 요약 {{-}}

ZZ_summary
"""
THIRD = "---\nlecture: 3\n---\n# WW_chapter {#sec-three}\n\nWW_text"


def test_release_by_week(tmp_path, services):
    def release(week):
        files = {"figures/later.py": "# ZZ_script\n" + SCRIPT.format(0)}
        config = f"{WEEKS}\n    through: {week}"
        write_book(tmp_path, FIRST, SECOND, THIRD, config=config, files=files)
        assert build_all(tmp_path, services) == []
        return Pdf(out / "book.pdf"), read_edition(out / "book.pdf")

    out = tmp_path / "out"
    pdf, old = release(1)
    assert found_in(out, r"(?:ZZ|WW)_[a-z]{3,}") == {}
    assert "문제2.2이른문제" in pdf.text and "제1장,2.1절,문제2.22둘째강의(예정)" in pdf.text
    page = (out / "html/01.html").read_text("utf-8")
    assert "식\xa0(2.1), 2.2절, 제3장" in page and "#eq-later" not in page
    assert "(예정)" in contents(out / "html/plan.html")
    assert not (out / "html/lecture-2.html").exists()

    pdf, new = release(2)
    assert set(found_in(out, "WW_[a-z]{3,}")) == set()
    assert all(f"ZZ_{word}" in pdf.text for word in ("title", "solution", "lab", "summary"))
    # The first chapter has gained links, and the second an end. Their other sheets stay.
    first, second = pdf.ranges["chapters"]
    changed = {sheet.folio for sheet in new if sheet not in old}
    assert first["last"] - first["first"] >= 3 and 1 not in changed
    assert changed.isdisjoint(range(first["first"], first["last"] + 1))
    assert second["first"] + 2 not in changed and max(changed) > second["first"] + 2


FAULTY = r"""
    # 장

    첫 문단 @eq-typo 이다.

    둘째 문단 $\frac{1}{$ 이다. [$\oops$]{.term}

    $$\nosuch{x}$$ {#eq-a}

    ![그림](missing.png){#fig-a}

    ![그림](../figures/broken.py){#fig-b}

    값은 {{< value nothing.x >}} 이다.

    ```{python}
    1 / 0
    ```

    ::: hidden
    ![](ZZ_hidden.png)
    :::

    ## 쓰다 만 절 {.draft}

    끝 문단
"""


def test_a_draft_goes_on_past_errors_and_leaves_the_good_output(tmp_path, services):
    out = write_book(tmp_path, "# 장\n\n글\n\n## 쓰다 만 절 {.draft}") / "out"
    build_all(tmp_path, services)
    assert found_in(out, "쓰다|초안<") == {}
    good = {name: data for name, data in outputs(tmp_path).items() if "/." not in name}

    write_book(tmp_path, FAULTY, files={"figures/broken.py": "def draw(fig):\n    oops"})
    build_all(tmp_path, services, DRAFT)
    assert outputs(tmp_path).items() >= good.items()
    assert found_in(out, "ZZ_hidden") == {}
    pdf = Pdf(out / "draft/book.pdf")
    assert pdf.pages_with("초안") == list(range(1, pdf.count + 1))
    for page in (out / "draft/html").glob("*.html"):
        assert ">초안<" in page.read_text("utf-8")
    order = "첫문단.*01.md:4:unknownlabel.*둘째문단.*01.md:6:math.*01.md:8:math.*01.md:10:"
    site = re.sub(r"<[^>]*>|\s", "", (out / "draft/html/01.html").read_text("utf-8"))
    for text in (pdf.text, site):
        assert re.search(f"{order}.*broken.py:.*01.md:14:.*ZeroDivision.*쓰다만절", text)

    shutil.rmtree(out / "draft")
    assert "eq-typo" in jopan("html", tmp_path, "--draft", status=1).stderr
    assert (out / "draft/html/01.html").exists()


@pytest.mark.parametrize(
    ("chapter", "config"),
    [("::: sol\n답\n:::", "solutions: nome"), ("::: hidden\n글\n:::\n비밀\n:::", "")],
)
def test_a_draft_stops_where_it_cannot_tell_what_to_withhold(tmp_path, services, chapter, config):
    write_book(tmp_path, chapter, config=config)
    with pytest.raises(BookError), opened(tmp_path, True, services, DRAFT) as project:
        project.build_site()
    assert outputs(tmp_path) == {}


def test_solutions_of_the_preface_are_gathered_too(tmp_path, services):
    write_book(tmp_path, "글", config="preface: p.md\nsolutions: back")
    write_files(tmp_path, {"content/p.md": "::: exr\n물음\n:::\n::: sol\n머리말의 답\n:::"})
    with opened(tmp_path, services=services) as project:
        project.build_pdf()
        assert "머리말의 답" in contents(project.build_site(single_file=True)[0])
    pdf = Pdf(tmp_path / "out/book.pdf")
    assert pdf.pages_with("머리말의 답") == [pdf.ranges["back"][0]["first"]]
