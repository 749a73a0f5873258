"""Under `solutions: back`, no form of solution stands beside its question."""

import re

import pytest
from playwright.sync_api import expect

from books import write_book
from jopan.build import opened
from jopan.model.handout import Order
from leaks import build_all
from pdfs import Pdf, squeezed
from sites import visiting

TEXT = r"""
# 회귀

## 최소제곱 {lecture=1}

[기울기]{.term}는^[물음각주] [답하나]{.sol}이다.

1. 그대로 남는 항목
2. 절편은 [답둘 $\beta_0$]{.sol}이다.

| 모형 | 값 |
|---|---|
| 직선 | [답셋]{.sol} |

: 표설명 {#tbl-a}

::: {#exm-a}
예의 물음.

<details><summary>정답 보기</summary>

답넷

</details>
:::

::: {#exr-a}
첫 물음.
:::

::: {.callout-tip title="정답"}
답다섯
:::

::: {.callout-tip title="해설"}
덧붙임
:::

::: {#exr-b}
둘째 물음.
:::

### 풀이 {.sol}

답여섯

$$ x = 7 $$ {#eq-a}

## 해설 {#sec-key .sol lecture=1}

답일곱

### 더 보기

답여덟

## 다음 {lecture=1}

@eq-a, @sec-key, @tbl-a.
"""
ANSWERS = ["답하나", "답둘", "답셋", "답넷", "답다섯", "답여섯", "답일곱", "답여덟"]


@pytest.fixture(scope="module")
def root(tmp_path_factory, services):
    root = write_book(tmp_path_factory.mktemp("back"), TEXT, config="solutions: back")
    assert build_all(root, services) == []
    return root


@pytest.mark.parametrize("is_handout", [False, True])
def test_every_form_moves_and_is_linked_both_ways(root, services, is_handout):
    path = root / "out/book.pdf"
    if is_handout:
        with opened(root, services=services) as project:
            (path,) = project.build_handouts(Order("L1"))
    pdf = Pdf(path)
    (asked,), (answered,) = pdf.pages_with("첫 물음"), pdf.pages_with("답하나")
    questions, answers = (squeezed(pdf.texts[page]) for page in (asked, answered))
    assert [pdf.text.count(answer) for answer in ANSWERS] == [1] * len(ANSWERS)
    assert re.findall("|".join(ANSWERS), answers) == ANSWERS
    assert "2.절편은________이다" in questions
    assert "2.절편은답둘" in answers
    assert "답다섯해설덧붙임" in answers
    assert pdf.text.count("그대로남는") == pdf.text.count("물음각주") == 1
    assert questions.count(f"풀이{answered}쪽") == 5
    assert answers.count(f"{asked}쪽") == 5
    assert all(target for _, target in pdf.links())


def test_the_site_shows_none_before_a_click(root, browser):
    with visiting(browser, (root / "out/html").as_uri()) as page:
        page.goto((root / "out/html/01.html").as_uri())
        for answer in ANSWERS[3:]:
            expect(page.get_by_text(answer)).to_be_hidden()
        blank = page.get_by_text("답하나")
        expect(blank).to_have_css("color", "rgba(0, 0, 0, 0)")
        blank.click()
        expect(blank).not_to_have_css("color", "rgba(0, 0, 0, 0)")
