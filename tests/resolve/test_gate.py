"""What conditions come to, and what is left around the text that they withhold."""

import re

import pytest

from books import write_book
from jopan.base.edition import Edition
from jopan.build import opened
from jopan.model import nodes as n
from resolve.reading import shown

EDITIONS = "editions: {teacher: {meta: {answers: true}}, student: }"


def edition(root, services, name):
    with opened(root, services=services, edition=Edition(name)) as project:
        return project.load_book(), [str(item) for item in project.report.diagnostics]


@pytest.mark.parametrize(
    ("attributes", "where"),
    [
        (".content-visible", "html pdf"),
        (".content-visible when-format=html:js", "html"),
        (".content-hidden when-format=latex", "html"),
        (".content-visible unless-format=docx", "html pdf"),
        (".content-visible when-format=pdf unless-profile=teacher", "pdf"),
        (".content-visible when-format=pdf when-profile=teacher", ""),
        (".content-hidden when-format=pdf when-profile=teacher", "html pdf"),
        (".content-hidden when-format=pdf unless-meta=answers", "html"),
        (".content-visible when-meta=a.b", "html pdf"),
        (".content-visible when-meta=cover", ""),  # The front matter has the last word.
        (".content-visible when-meta=index", "html pdf"),
    ],
)
def test_conditions_combine_as_in_quarto(read, attributes, where):
    text = f"---\na: {{b: true}}\ncover: no\n---\n::: {{{attributes}}}\n글\n:::\n\n"
    loaded = read(text + "[]{when-meta=a.b}[]{when-meta=cover}", config=EDITIONS)
    assert " ".join(o for o in ("html", "pdf") if loaded.texts(output=o)) == where


@pytest.mark.parametrize(
    "attributes",
    ["when-profile=teachr", "when-meta=title", "when-format=htm", "when-week=3", "when-profile=''"],
)
def test_what_cannot_be_evaluated_is_withheld_with_a_warning(read, attributes):
    loaded = read.faulty(f"앞\n\n::: {{.content-hidden {attributes}}}\n글\n:::", config=EDITIONS)
    assert loaded.texts() == ["앞"]
    (fault,) = loaded.faults
    assert fault.startswith("content/01.md:3: warning:") and "withheld" in fault


def test_no_empty_frame_is_left(read):
    loaded = read("""
        - 하나
        - [둘]{.hidden}
        - 셋 {.hidden}

        글^[[각주]{.hidden}]

        | 가 | 나 |
        |---|---|
        | [1]{.hidden} | [2]{.hidden} |
        | [3]{.hidden} | 4 |

        ::: {#fig-a}
        조각

        캡션

        ::: hidden
        메모
        :::
        :::
    """)
    assert (len(loaded.nodes(n.Item)), loaded.nodes(n.Footnote)) == (1, [])
    assert (loaded.texts(n.Row), loaded.captions()) == (["가|나", "|4"], ["캡션"])


def test_prose_about_hidden_things_stays(read):
    text = "<first hidden layer>와 <a hidden unit>, {x, hidden}, {a=1}"
    assert read(text).texts() == [text]


def test_what_no_edition_shows_takes_no_number(read):
    loaded = read.faulty(
        "## 비밀 {#sec-a .hidden}\n$$a$$ {#eq-a}\n\n## 절\n$$b$$ {#eq-b}\n\n@eq-b @sec-a"
    )
    assert [heading.number for heading in loaded.nodes(n.Heading)] == ["1.1"]
    assert loaded.texts() == ["식 (1.1) 「싣지 않은 내용」"]
    assert len(loaded.faults) == 1


def test_each_edition_may_have_its_own_version_of_a_label(tmp_path, services):
    text = "".join(
        f"::: {{#exr-a {when}-profile=teacher}}\n{when}\n:::\n" for when in ("when", "unless")
    )
    write_book(tmp_path, f"{text}::: {{#exr-b}}\n@exr-a @exr-b\n:::", config=EDITIONS)
    for name, version in (("", "unless"), ("teacher", "when")):
        book, faults = edition(tmp_path, services, name)
        assert (shown(book.body[0].blocks), faults) == (f"{version}문제 1.1 문제 1.2", [])


def test_an_edition_with_its_own_chapters_keeps_their_numbers(tmp_path, services):
    config = "editions: {short: {chapters: [03.md]}, long: {chapters: [01.md, x.md, 02.md, y.md]}}"
    files = {"content/x.md": "# 새 장", "content/y.md": "# 끝 장"}
    write_book(tmp_path, "# 가 {#sec-a}", "# 나", "# 다\n@sec-a", config=config, files=files)
    book, _ = edition(tmp_path, services, "short")
    assert [(c.name, shown(c.blocks)) for c in book.body] == [("제3장", "제1장")]
    book, _ = edition(tmp_path, services, "long")
    assert [chapter.number for chapter in book.body] == ["1", "4", "2", "5"]


@pytest.mark.parametrize("names", ["html: ", "Draft: ", "figures: ", "a/b: ", "a: , A: "])
def test_an_edition_needs_a_folder_of_its_own(read, names):
    assert "cannot name an edition" in read.fault("글", config=f"editions: {{{names}}}")


def test_every_edition_is_checked_and_mappings_merge(read, tmp_path, services):
    assert 'unknown key "solution"' in read.fault("글", config="editions: {a: {solution: none}}")
    read("글", config="margins: {top: 30}\neditions: {a: {margins: {inner: 40}}}")
    margins = edition(tmp_path, services, "a")[0].config.margins
    assert (margins.top, margins.inner) == (30, 40)


def test_withheld_labs_still_run_and_defaults_reach_includes(read):
    text = "---\nexecute:\n  echo: false\n---\n::: hidden\n```{python}\nx = 7\n```\n:::\n"
    files = {"content/_a.md": "```{python}\nprint(x)\n```"}
    assert shown(read(text + "{{< include _a.md >}}", files=files).book.body[0].blocks) == "7"


def test_faults_that_only_withheld_text_has_are_warnings(read):
    text = "## 절 {lecture=2}\n![](no.png)\n\n![](../figures/a.py)\n\n{{< value b.c >}} @eq-no"
    files = {"figures/a.py": "def draw(fig, result):\n    oops"}
    for through, severities in ((1, ["warning"] * 3), (2, ["error"] * 4)):
        faults = read.faulty(text, config=f"through: {through}", files=files).faults
        assert [fault.split(": ")[1] for fault in faults] == severities


def test_the_files_of_a_withheld_lab_are_recorded(read):
    labs = "```{python}\nimport a\n```\n```{python}\n#| tags: [sol]\nimport b\n```"
    book = read(labs, config="solutions: none", files={"figures/a.py": "", "figures/b.py": ""}).book
    assert book.withheld_files == {"content/01.md", "figures/b.py"}


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("식 @eq-a를", "식 (1.1)을"),
        ("식 (@eq-a)를, 평균(@eq-a)은", "식 (1.1)을, 평균(식 (1.1))은"),
        ("**식** @eq-a, Eq. @eq-a", "식 (1.1), Eq. (1.1)"),
        ("위 식@eq-a", "위 식 (1.1)"),
        ("회귀식 @eq-a", "회귀식 (1.1)"),
        ("수식 @eq-a를, 방정식@eq-a", "수식 (1.1)을, 방정식 (1.1)"),
        ("방식 @eq-a, 학습방식 @eq-a", "방식 식 (1.1), 학습방식 식 (1.1)"),
        ("수식 [-@eq-a]", "수식 (1.1)"),
        ("식 [-@eq-a]", "식 (1.1)"),
        ("제@sec-c장의 @sec-a절에서", "제1장의 1.1절에서"),
        ("@sec-a 절차", "1.1절 절차"),
        ("그 결과 @res-a", "그 결과 결과 1.1"),
    ],
)
def test_a_word_typed_beside_a_reference_is_not_repeated(read, typed, printed):
    text = f"# 장 {{#sec-c}}\n## 절 {{#sec-a}}\n$$a$$ {{#eq-a}}\n\n::: {{#res-a}}\n:::\n{typed}"
    assert read(text).texts() == [printed]


def test_only_a_kind_of_table_stands_for_the_word(read):
    typed = "분할표 @tbl-a 대표 @tbl-a 목표 @tbl-a 학습목표 @tbl-a"
    texts = read(f"# 장\n\n{typed}\n\n| 가 |\n|---|\n| 나 |\n\n: 설명 {{#tbl-a}}").texts()
    assert texts[0] == "분할표 1.1 대표 표 1.1 목표 표 1.1 학습목표 표 1.1"


ANSWERS = """문제 1 풀이|연습문제 2.3 해답|3번 정답|정답 확인|풀이 (클릭)|정답 및 해설
💡 정답 보기
모범 답안 2|(a) 풀이|정답을 보려면 클릭하세요|Solution to Exercise 2|Click here for the answer
[풀이]|Show solution|Answer key|Exercise 3: Solution|Solutions 1.2:"""
OTHERS = "풀이 전략|정답률|정답 레이블|닫힌 해|Solution paths|Solution to overfitting|문제 1"


def test_a_title_that_only_says_answer_makes_a_solution(read):
    titles = re.split("[|\n]", f"{ANSWERS}|{OTHERS}")
    text = "\n\n".join(f'::: {{.callout-tip title="{title}"}}\n{title}\n:::' for title in titles)
    assert read(text, config="solutions: none").texts() == OTHERS.split("|")


def test_a_class_that_sounds_private_withholds_unless_the_book_gives_it_a_meaning(read):
    text = "::: instructor\n가\n:::\n\n::: private\n나\n:::\n\n::: secret\n다\n:::"
    files = {"styles/custom.css": ".private { color: red }"}
    loaded = read.faulty(text, config="boxes: {secret: 비밀}", files=files)
    assert loaded.texts() == ["나", "다"]
    (fault,) = loaded.faults
    assert fault.startswith('content/01.md:1: warning: ".instructor" may be private')


def test_the_metadata_of_a_myst_cell_withholds(read):
    text = """
        +++ {"slideshow": {"slide_type": "notes"}}
        메모
        +++ {"tags": ["remove-input"]}
        메모
        +++ {"tags": ["remove-cell"],}
        메모
        +++
        글

        ```{eval-rst}
        .. only:: instructor

           메모
        ```
    """
    assert read.faulty(text, config="dialect: myst").texts() == ["글"]


def test_an_svg_loses_its_hidden_layers(read):
    drawing = """<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" content="secret">
    <style>.a, .b { display: none }</style><metadata>secret</metadata>
    <g style="display:none"><text>secret</text></g><text display="none">secret</text>
    <g class="b"><text>secret</text></g><text class="a" style="display:inline">shown</text>
    <g display="none"><path id="shape" d="M0 0L9 9"/></g><use href="#shape"/></svg>"""
    (picture,) = read("![](a.svg)", files={"content/a.svg": drawing}).book.pictures.values()
    assert b"secret" not in picture.data
    assert b"shown" in picture.data and b'id="shape"' in picture.data


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("기울기는 [0.42]{.sol}이다.", "기울기는 ________이다."),
        ("[뉴턴]{.sol}이 찾았다.", "________이 찾았다."),
        ("$x =$ [3]{.sol}", "$x =$ ________"),
        ("구하라. [3이다.]{.sol} [쉽다.]{.sol}", "구하라."),
        ("기울기는 [메모]{.hidden}작다.", "기울기는 작다."),
    ],
)
def test_an_answer_inside_a_sentence_leaves_a_blank(read, typed, left):
    assert [text.strip() for text in read(typed, config="solutions: none").texts()] == [left]


def test_a_lecture_holds_back_whatever_names_it(read):
    text = """
        글[다음]{lecture=2}[지금]{lecture="1, 2"}

        ::: {lecture=2}
        다음
        :::

        ::: {.content-visible when-format=html lecture=2}
        다음
        :::

        $$a$$ {#eq-a lecture=2}
    """
    loaded = read(text, config="through: 1")
    assert (loaded.texts(), loaded.nodes(n.Equation)) == (["글지금"], [])


def test_an_attribute_that_means_nothing_in_its_place_is_reported(read):
    text = (
        "## 절 {slides=1}\n\n### 소절 {slides=2 reading=가}\n\n| a |\n|-|\n| 1 |\n\n: 표 {digits=1}"
    )
    faults = read.faulty(text).faults
    assert [re.findall(r'"(\w+)" has no effect', fault) for fault in faults] == [
        ["slides"],
        ["reading"],
        ["digits"],
    ]


def test_a_comment_that_outlasts_its_paragraph_is_not_printed(read):
    loaded = read.faulty("앞 <!-- 메모\n- 답\n\n답 --> 뒤")
    assert " ".join(loaded.texts()).split() == ["앞", "뒤"]
    assert "hides everything down to line 4" in loaded.faults[0]
    assert "error: this <!-- is never closed" in read.faulty("앞\n\n<!-- 답\n\n답").faults[0]


@pytest.mark.parametrize("name", ["iffalse", "ifsolutions"])
def test_a_conditional_of_tex_stops_the_build(read, name):
    faults = read.faulty(f"앞\n\n\\{name}\n답\n\\fi").faults
    assert faults[0].startswith(f"content/01.md:3: error: cannot evaluate \\{name}")
