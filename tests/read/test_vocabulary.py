"""What jopan does not act on is reported, once, unless the book's own theme uses it."""

import pytest

from books import load, write_book
from read.markdown.outline import parse


@pytest.mark.parametrize(
    ("text", "line", "name"),
    [
        ("## 절 {.fancy}", 1, '".fancy"'),
        ("## 절 {.term}", 1, '".term" has no effect on a heading'),
        ("글\n[글]{.smallcaps}", 2, '".smallcaps"'),
        ("[글]{en=text}", 1, '"en"'),
        ("[글](https://a.kr){download=a}", 1, '"download"'),
        ("![](a.png){fig-align=left}", 1, '"fig-align"'),
        ("$$x$$ {#eq-a .big}", 1, '".big"'),
        ("| a |\n|---|\n\n: 표 {.striped}", 1, '".striped"'),
        ("::: {.def .thm}\n글\n:::", 1, '".thm"'),
        ("::: float\n글\n:::", 1, '".float"'),
        ("```{python}\n#| eval: true\n#| code-fold: true\nx\n```", 3, '"code-fold"'),
        ("```{.python .numberLines}\nx\n```", 1, '".numberLines"'),
        ("```mermaid\nx\n```", 1, "mermaid"),
        ("```dataview\nx\n```", 1, "dataview"),
        ("```{=docx}\nx\n```", 1, "{=docx}"),
        ("`x`{=docx}", 1, "{=docx}"),
        ("---\ntags: [a]\nabstract: |\n  글\n---\n글", 3, '"abstract"'),
        ("---\ntitle: 가\nheader-includes:\n  - x\n---\n글", 3, '"header-includes"'),
        ('<font color="red">글</font>', 1, '"color"'),
        ('<img src="a.png" align="right">', 1, '"align"'),
        ('글\n<canvas id="a"></canvas>', 2, "<canvas>"),
        ("<Tabs>글</Tabs>", 1, "<tabs>"),
        ("<center>\n\n글", 1, "<center>"),
        ("그림 :numref:`x`", 1, ":numref:"),
        ("**글**{.red}", 1, "attributes"),
        ('<table><tr>\n<td style="color:red">글</td></tr></table>', 2, '"style"'),
        ('<table border="1"><tr><td style="text-align:left">글</td></tr></table>', 1, '"border"'),
        ("{octicon}`x`", 1, "{octicon}"),
        ("{{ site.baseurl }}/a", 1, "{{ … }}"),
        ("{% include a.html %}", 1, "{% … %}"),
        ("글\n{: .notice}", 2, "kramdown"),
        (r"값은 \fbox{x}", 1, r"\fbox"),
        (r"값은 \alpha 이다", 1, r"\alpha"),
        ("글\n\n!!! note\n    글", 3, "MkDocs"),
        ("글\n.. note:: 글", 2, "reStructuredText"),
    ],
)
def test_it_is_reported_at_its_line(text, line, name):
    (warning,) = parse(text)[1]
    assert (warning.severity, warning.line) == ("warning", line)
    assert name in warning.message


@pytest.mark.parametrize(
    "text",
    [
        r"C:\Users\kim\data, D:\자료\week1, \n, 집합 {{1, 2}, {3}}, {a, b}, {{a}, {b}}, 5%와 {3%}",
        "List<T>, a<b and c>d, <script> 태그, 예:`x`, note: `x`, `{{ x }}`, $\\alpha$, `r + 1`",
        "[가]{.tag} [나]{.mark} [다]{.underline} [라]{.term en=a abbr=A} `x`{.python}",
        "## 절과 [잔차]{.term}\n\n## 절 [보충]{#sec-a}",
        "::: columns\n::: column\n글\n:::\n:::\n\n```{.python}\nx\n```\n\n```Text\nx\n```",
        "---\ntitle: 가\ntags: [a]\ndate: 2024-03-01\njupyter: python3\n---\n글",
    ],
)
def test_prose_and_what_is_understood_are_not(text):
    assert parse(text)[1] == []


def test_repeats_are_one_warning_with_a_count(tmp_path, services):
    cells = "```{julia}\nx\n```\n\n" * 125
    _, (warning,) = load(write_book(tmp_path, cells, cells), services)
    assert warning.startswith("content/01.md:1: warning: ") and "in 250 places" in warning
    assert len(warning) < 300


def test_the_books_own_theme_takes_a_warning_back(tmp_path, services):
    text = "[가]{.red} [나]{.note} [다]{.float .png}\n\n::: {.def tone=a mood=b .boxed}\n글\n:::"
    write_book(tmp_path, text)
    assert len(load(tmp_path, services)[1]) == 7
    theme = {
        "styles/custom.css": "/* .float */ @media print { .red, p .note { content: 'a.png' } }",
        "templates/shared/blocks.html": "{{ node.attrs.tone }} {{ 'boxed' in node.classes }}",
    }
    warnings = load(write_book(tmp_path, text, files=theme), services)[1]
    assert [warning.split('"')[1] for warning in warnings] == [".float", ".png", "mood"]
