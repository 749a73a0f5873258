"""What the engine finds for itself: terms, the places of lectures, and first uses."""

import pytest

from jopan.model.nodes import Row


def test_a_term_has_its_english_once_in_each_chapter(read):
    loaded = read('[잔차]{.term en="residual"}, [잔차]{.term}', "[잔차]{.term}와 [잔차]{.term}")
    assert loaded.texts() == ["잔차(residual), 잔차", "잔차(residual)와 잔차"]
    (group,) = loaded.book.index
    assert (group.letter, len(group.terms[0].anchors)) == ("ㅈ", 4)


def test_print_glosses_a_term_that_the_screen_met_first(read):
    term = '[잔차]{.term en="residual"}'
    loaded = read(f'::: {{.content-visible when-format="html"}}\n{term}\n:::\n{term}')
    assert loaded.texts(output="html") == ["잔차(residual)", "잔차"]
    assert loaded.texts(output="pdf") == ["잔차(residual)"]


def test_the_defining_use_is_the_main_one_or_in_a_definition_or_the_first(read):
    book = read("""
        ::: {.exr}
        [가]{.term} [나]{.term} [다]{.term} [라]{.term #d} [마]{.term}
        :::
        [가]{.term} [나]{.term} [다]{.term #c} [다]{.term}

        ::: {.def}
        [가]{.term} [나]{.term #b} [마]{.term #e}
        :::
        [가]{.term .main #a}

        ::: {.content-visible when-format="html"}
        [마]{.term .main #screen}
        :::
    """).book
    assert [term.defining["pdf"] for term in book.terms] == ["a", "b", "c", "d", "e"]
    assert [term.defining["html"] for term in book.terms] == ["a", "b", "c", "d", "screen"]


def test_a_use_without_english_has_the_latest_sense(read):
    bare = "[마진]{.term}"
    loaded = read(bare, '[마진]{.term en="gap"}', '[마진]{.term en="margin"}', bare)
    assert loaded.texts() == ["마진(gap)", "마진(gap)", "마진(margin)", "마진(margin)"]
    assert [len(term.anchors) for term in loaded.book.terms] == [2, 2]


def test_a_second_main_use_of_one_sense_is_reported(read):
    fault = read.fault("[가]{.term .main en=a} [가]{.term .main en=b} [가]{.term .main}")
    assert '"가" is marked .main twice' in fault


def test_the_index_is_in_dictionary_order(read):
    terms = {"까치": "magpie", "나무": "tree", "가 지": "Twig", "가정": "", "lasso": "", "0-1": ""}
    book = read(" ".join(f'[{ko}]{{.term en="{en}"}}' for ko, en in terms.items())).book
    groups = [[term.text for term in group.terms] for group in book.index]
    assert groups == [["가정", "가 지", "까치"], ["나무"], ["lasso"], ["0-1"]]
    english = [term.en or term.text for group in book.english_index for term in group.terms]
    assert english == ["lasso", "magpie", "tree", "Twig", "0-1"]


def test_lectures_are_placed_by_their_sections(read):
    config = """\
        title: 책
        chapters: [01.md, 02.md, {planned: 신경망, label: sec-nn}]
        lectures:
          - {number: 1, title: 소개, omitted: true}
          - {number: 2, title: 가}
          - {number: 3, title: 나}
          - {kind: exam, title: 중간, note: 전체}
          - {number: 4, title: 다, planned: sec-nn}
    """
    second = """
        # 둘
        ## 가 {lecture="2, 2"}
        ## 나 {lecture=03 slides=15-24 reading="ISL 3.1.1"}
        ## 다 {lecture=3 slides="9, 39"}
        ## 라
        ## 마 {lecture=3}
        @sec-nn을
    """
    loaded = read("# 하나 {lecture=2}\n## 가\n## 나", second, files={"content/book.yaml": config})
    places = [row.split("|")[-1] for row in loaded.texts(Row)[1:]]
    assert places[1:4] == ["제1장, 2.1절", "2.2–2.3절, 2.5절", "전체"]
    assert places[0] == loaded.book.word("plan-omitted")
    assert places[4].startswith("제3장 신경망")
    sources = [section.heading.source for section in loaded.book.body[1].sections]
    assert sources == ["L02", "L03 s15–s24 · ISL\u00a03.1.1", "L03 s9, s39", "", "L03"]
    assert loaded.texts() == ["제3장을"]


def test_a_lecture_outside_the_plan(read):
    fault = read.fault("## 가 {lecture=9}", config="lectures: [{number: 1, title: 가}]")
    assert fault.startswith("content/01.md:1: error: lecture 9 is not in the course plan")


@pytest.mark.parametrize(
    ("readings", "summary"),
    [
        (["ISL 3.1.1", "ISL 3.2", "ISL 3.5"], "ISL\u00a03.1–3.2, 3.5"),
        (
            ["ISL 4.5, ESL 4.3.3", "ISL 4.2-4.4; 강의 노트"],
            "ISL\u00a04.2–4.5; ESL\u00a04.3; 강의 노트",
        ),
        (["A 1" + ".111" * 200 + "x"], "A\u00a01" + ".111" * 200 + "x"),
    ],
    ids=["runs", "works", "unreadable"],
)
def test_a_chapter_sums_up_its_reading(read, readings, summary):
    text = "".join(f'## 절 {{reading="{reading}"}}\n' for reading in readings)
    assert read(text).book.body[0].reading == summary


def test_symbols_and_data_sets_find_their_sections(read):
    chapter = r"""
        # 장
        머리말의 $\beta$.

        ## 가
        $\sin x$와 $p(x)$, Automobile
        ## 나 {#sec-b}
        $\beta_0 + n$, Auto 자료
        ## 다
        $\bx \in p$, {{< value count.rows >}}행
    """
    notation = r"""
        topics:
          - title: 기호
            symbols:
              - {tex: n, meaning: 가}
              - {tex: '\beta', meaning: 나}
              - {tex: '\mathbf{x}', meaning: 다}
              - {tex: p, meaning: 라, section: sec-b}
              - {tex: '\beta_j', meaning: 마, find: '\beta_0'}
              - {tex: '\zeta', meaning: 바}
        datasets:
          - {name: Auto, description: 사}
          - {name: Heart, description: 아, files: [../figures/heart.csv]}
    """
    files = {
        "content/n.yaml": notation,
        "figures/heart.csv": "a\nb\n",
        "figures/count.py": "def compute(rng): return {'rows': len(list(open('heart.csv')))}",
    }
    config = "notation: n.yaml\nmacros: {bx: '\\mathbf{x}'}"
    loaded = read.faulty(chapter, config=config, files=files)
    rows = [row.split("|") for row in loaded.texts(Row)]
    places = [row[2] for row in rows if row[1] in "가나다라마바사아"]
    assert places == ["1.2절", "1.2절", "1.3절", "1.3절", "1.2절", "", "1.2절", "1.3절"]
    (fault,) = loaded.faults
    assert fault.startswith(r"content/n.yaml:10: warning: no formula has \zeta")


def test_a_data_set_is_not_called_unused_before_the_scripts_have_run(read):
    files = {
        "content/n.yaml": "datasets: [{name: Auto, description: 연비, files: [../a.csv]}]",
        "figures/a.py": "def compute(rng): return {'x': 1}",
        "a.csv": "1",
    }
    book = {"config": "notation: n.yaml", "files": files}
    text = "## 절\n\n{{< value a.x >}}"
    assert "not run" in read.fault(text, execute=False, **book)
    assert 'no section uses "Auto"' in read.fault(text, **book)
