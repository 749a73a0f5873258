"""What a formula hides leaves its room, and none of its TeX."""

import re

import pytest

from books import load, write_book
from jopan.build import opened
from jopan.math.typeset import request
from jopan.model.nodes import Equation, Heading, Math

MACROS = r"""
macros:
  \gap: \underline{\phantom{#1}}
  \answer: \gap{\,#1\,}
  \paper: white
"""
# In each, Q is hidden and V shows. KaTeX's own setting of it is the measure.
FORMULAS = [
    r"$V\phantom{Q+Q}V \hphantom{\frac QQ} \vphantom{\int_Q} V \phantom Q V$",
    r"$V \phantom{=Q} V \phantom{+} V (\phantom{-}V) \phantom{Q\le} V$",
    r"$V \phantom{\implies} V \phantom{\;=\;} V \phantom{\sum_Q} V \phantom{,} \phantom{(}-V$",
    r"$\mathtt{V \phantom{QQ}} \textbf{V \phantom{QQQ}} V \phantom{Q \,} V \phantom{Q \propto} V$",
    r"$V \phantom{\overset{\text{Q}}{=}} V$",
    r"$V = \boxed{\vphantom{Q} \quad}$",
    r"$V \vphantom{\text{QQQ}} \phantom{\Big(} V$",
    r"$V^{\phantom{QQ}}_{V_{\phantom{Q}}} \frac{\phantom{Q^Q}}{V} V$",
    r"$$\frac{\phantom{\sum_Q^Q Q}}{V} \phantom{Q \sum_Q^Q Q} V$$",
    r"$\text{V \phantom{정답 Q} V $\phantom{Q_Q}$} V$",
    r"$V = \answer{Q \cdot Q} V \textcolor{\paper}{Q} V$",
    r"$V \textcolor{white}{Q} {\color{#fff} QQ} V \color{white} Q \color{red} V$",
    r"$$\begin{aligned} V &= \color{white} Q \\ V &\phantom{=} V \end{aligned}$$",
    r"$\left( \color{white} Q \left[ Q \right] \right) V \textcolor{#00000000}{Q}$",
    r"$\colorbox{blue}{\textcolor{white}{V}} \colorbox{white}{\textcolor{white}{Q}} V$",
    r"$\colorbox{black}{Q} \textcolor{yellow}{V}$",
]


def test_a_blank_is_as_large_as_what_it_hides(tmp_path, services):
    with opened(write_book(tmp_path, "\n\n".join(FORMULAS), config=MACROS), services=services) as p:
        book = p.load_book()
        typesetter = p.typesetter(book.config)
        formulas = typesetter.lay_out(book)
        katex = services.math.katex(book.config.macros, typesetter.faces)
        typed = katex.layout([(tex.strip("$"), tex.startswith("$$")) for tex in FORMULAS])
        faults = p.report.diagnostics
    for node, tex, before in zip(book.body[0].find(Math, Equation), FORMULAS, typed, strict=True):
        assert "Q" not in node.tex
        assert node.tex.count("V") == tex.count("V")
        assert formulas[request(node)].size == pytest.approx(before.size, abs=0.02), tex
    assert [fault.message for fault in faults] == [
        "a part of a formula that its colour hides is left blank, in 6 places"
    ]


def test_a_label_after_white_type_stays(read):
    book = read.faulty(r"$$a = \color{white} Q \label{eq-a}$$" + "\n\n@eq-a")
    assert book.texts()[-1] == "식 (1.1)"


def test_a_matrix_full_of_phantoms_stays_within_the_limits(tmp_path, services):
    rows = r" \\ ".join([" & ".join([r"\phantom{x}1"] * 12)] * 12)
    write_book(tmp_path, rf"$$\begin{{matrix}} {rows} \end{{matrix}}$$")
    with opened(tmp_path, services=services) as project:
        book = project.load_book()
        project.typesetter(book.config).lay_out(book)
        assert project.report.diagnostics == []


@pytest.mark.parametrize(
    ("tex", "stays"),
    [
        (r"\underset{d}{\vphantom{\mathbf{W}}x} \left.\vphantom{\sum_{i=1}^{n}}\right)", True),
        (r"\begin{bmatrix} \phantom{-}1 & \phantom{0}5 \\ \phantom{-}a & 2 \end{bmatrix}", True),
        (r"\begin{aligned} a &\phantom{{}={}} + b \\ &{}\phantom{=}{} + c \end{aligned}", True),
        (r"x \vphantom{0.42}", False),
        (r"x \vphantom{\text{답}}", False),
        (r"x \vphantom{a^2 + 2ab + b^2}", False),
        (r"x = \phantom{0}", False),
        (r"\phantom{0} + 3 = 3", False),
        (r"3 \phantom{-} 1 = 2", False),
        (r"\phantom{-3} + 3 = 0", False),
    ],
)
def test_struts_and_padding_stay_as_typed(tmp_path, services, tex, stays):
    book, _ = load(write_book(tmp_path, f"${tex}$"), services)
    assert [node.tex == tex for node in book.body[0].find(Math)] == [stays]


def test_a_blank_is_read_as_one_in_alternative_text_and_bookmarks(tmp_path, services):
    text = r"""
    ## 답 $a = \boxed{\phantom{Q}}$

    ![답 $b = \underline{\phantom{Q}}$, \phantom{Q}](a.svg){#fig-a}

    글 속의 ![답 $c = \underline{\phantom{Q}}$](a.svg) 그림
    """
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    with opened(write_book(tmp_path, text, files={"content/a.svg": svg}), services=services) as p:
        p.build_site()
        book = p.load_book()
    page = (tmp_path / "out/html/01.html").read_text()
    assert re.findall('alt="(답[^"]*)"', page) == ["답 b=_, _", "답 c=_"]
    assert book.plain(book.body[0].find(Heading)[-1].title) == "답 a=_"
