"""Text that could be read two ways is dropped only where prose could not have been meant."""

import pytest

from jopan.base.diagnostics import Position, Report
from jopan.model.nodes import Equation, Figure, Math
from jopan.model.plain import plain_text
from jopan.model.tree import find
from jopan.resolve.percents import display_percents
from read.markdown.outline import parse


@pytest.mark.parametrize(
    "text",
    [
        "나머지는 %% 이고 몫은 %/% 이다. n %% 2",
        "%%는 나머지이고, 홀짝은 %% 연산자로 가린다.",
        "%% 는 나머지다. 예를 들어 total %% 10",
        "‘%%’와 x%%2, (a + b) %% m 과 year %% 4",
        "printf에서 “%%”는 퍼센트이고 “%d%%”처럼 쓴다",
        "The %% operator: x %% y",
        "경우의 수는 2 ^100000",
        "Type $ for a prompt and $ again. US$ 5, 20$ or 30$, $HOME and $PATH, $5 또는 $ 6",
    ],
)
def test_prose_stays(text):
    document, diagnostics = parse(text)
    assert (plain_text(document.blocks).strip(), diagnostics) == (text, [])
    assert not any(find([document], Math))


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("앞 %%비밀%% 뒤", 0),
        ("앞 %%비밀%%abc", 0),
        ("앞. %% 비밀 %% 뒤", 0),
        ("Step 1 %% fix 비밀 %%", 0),
        ("%% 비밀 %% 뒤", 0),
        ("앞 %% 비밀 %% 뒤", 1),
        ("LIKE '%%비밀%%' 패턴", 1),
        ("%%R 비밀과 %%SQL 매직", 1),
    ],
)
def test_a_comment_is_left_out_and_a_doubtful_one_says_so(text, warnings):
    document, diagnostics = parse(text)
    assert "비밀" not in plain_text(document.blocks) + str(diagnostics)
    assert len(diagnostics) == warnings


@pytest.mark.parametrize(
    ("text", "caption"),
    [
        ("![PDF](a.svg){#fig-pdf}", "PDF"),
        ("![pdf](a.pdf)", "pdf"),
        ("![image](image.png){#fig-a}", "image"),
        ("![Untitled](rothko.jpg)", "Untitled"),
        ("![Image](kernel.png)", "Image"),
        ("![png](a_files/a_3_0.png)", ""),
        ("![Untitled](쪽/Untitled%201.png)", ""),
    ],
)
def test_only_a_tools_caption_is_dropped(text, caption):
    assert plain_text(next(find([parse(text)[0]], Figure)).caption) == caption


def test_a_paragraph_may_repeat_an_authors_caption():
    assert len(parse("![결론](img/a.png){#fig-a}\n\n결론")[0].blocks) == 2


@pytest.mark.parametrize(
    "text", ["[자료]: https://a.kr", "---\n정리:\n---\n글", "앞 %% 메모\n\n뒤"]
)
def test_what_may_have_been_meant_otherwise_is_reported(text):
    assert len(parse(text)[1]) == 1


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("Take $ a+b$ and then $c$.", ["a+b", "c"]),
        ("$ dx dy $와 $ sin x cos x $", ["dx dy", "sin x cos x"]),
        ("$x = 1 $이고 $ y$와 $2n + 1 $이다", ["x = 1", "y", "2n + 1"]),
        (r"$\text{단, $x_{1}$은 양수}$와 $y$", [r"\text{단, $x_{1}$은 양수}", "y"]),
        (r"$\mbox{$\frac{a^{2}}{b}$}$", [r"\mbox{$\frac{a^{2}}{b}$}"]),
        (r"$\text{`a'}$와 `b`", [r"\text{`a'}"]),
    ],
)
def test_dollars(text, formulas):
    assert [math.tex for math in find([parse(text)[0]], Math)] == formulas


@pytest.mark.parametrize(
    ("typed", "tex"),
    [
        (r" \text{오차율}(%) = 100e/n ", r"\text{오차율}(\%) = 100e/n"),
        (r" p = 5 % \times n ", r"p = 5 \% \times n"),
        (r" \text{비율 %} = 95% ", r"\text{비율 \%} = 95\%"),
        ("\n% 설명\na \\\\ % x^2\nb^2 % 설명\n", "\na \\\\ \nb^2 "),
        (" k % 증가 ", None),
        ("\ny = 5 % 증가\n", None),
        ("\nr = a % b\n", None),
    ],
)
def test_a_percent_in_a_display_is_whole_or_a_comment_or_an_error(typed, tex):
    report, (equation,) = Report(), find([parse(f"$${typed}$$")[0]], Equation)
    settled = display_percents(equation.tex, Position("a.md"), report)
    assert (None if report.diagnostics else settled) == tex


def test_subequations_share_a_number(read):
    loaded = read(r"""
        \begin{subequations}\label{eq-all}
        \begin{align}
        a &= 1 \label{eq-a} \\
        b &= 2 \nonumber \\
        c &= 3 \\
        d &= 4 \label{eq-d}
        \end{align}
        \end{subequations}

        $$\begin{subequations}
        \begin{equation} e \label{eq-e} \end{equation}
        \begin{equation} f \label{eq-f} \end{equation}
        \end{subequations}$$

        @eq-all, @eq-a을, @eq-d, @eq-e, @eq-f를
    """)
    assert loaded.texts() == ["식 (1.1), 식 (1.1a)를, 식 (1.1c), 식 (1.2a), 식 (1.2b)를"]
