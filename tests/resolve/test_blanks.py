"""What a formula hides leaves its room, and none of its TeX."""

import pytest

from books import write_book
from jopan.build import opened
from jopan.math.typeset import request
from jopan.model.nodes import Equation, Math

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
    rows = r" \\ ".join([" & ".join([r"\phantom{-}1"] * 12)] * 12)
    write_book(tmp_path, rf"$$\begin{{matrix}} {rows} \end{{matrix}}$$")
    with opened(tmp_path, services=services) as project:
        book = project.load_book()
        project.typesetter(book.config).lay_out(book)
        assert project.report.diagnostics == []
