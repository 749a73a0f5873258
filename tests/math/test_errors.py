"""Faulty and oversized TeX gives a message for that formula alone."""

import random

import pytest

from jopan.base.limits import FORMULA_CHARS
from jopan.math.katex import LIMITS

DOUBLING = "".join(rf"\def\{a}{{\{b}\{b}}}" for a, b in zip("ABCDEFG", "BCDEFGH"))
FAULTS = {
    "undefined": (r"a+\foo", r"Undefined control sequence: \foo"),
    "brace": (r"\frac{a", "expected '}'"),
    "scripts": ("x^a^b", "Double superscript near: x^a^b"),
    "unclosed": (r"\begin{equation}a", r"\end"),
    "mismatch": (r"\begin{align}a\end{gather}", "Mismatch"),
    "two tags": (r"a\tag{1}\tag{2}", r"Multiple \tag"),
    "two tag columns": (r"\begin{align}a\tag1\end{align}" * 2, "Only one environment"),
    "href": (r"\href{a.html}{b}", r"\href is not allowed"),
    "url": (r"\url{:}", r"\url is not allowed"),
    "image": (r"\includegraphics{a.png}", r"\includegraphics is not allowed"),
    "class": (r"\htmlClass{a}{b}", r"\htmlClass is not allowed"),
    "long": ("x" * (FORMULA_CHARS + 1), "longer than"),
    "columns": (r"\def\n{999999999}\begin{alignat}{\n}a\end{alignat}", "at most 999"),
    "loop": (r"\def\a{\a}\a", "Too many expansions"),
    "growing argument": (r"\def\a#1{\a{#1#1}}\a x", "tokens"),
    "circling argument": (r"\def\a#1{\a{#1}}\a{" + "x" * 15000 + "}", "tokens"),
    "growing output": (DOUBLING + r"\def\H{" + "x+" * 500 + r"}\A", "tokens"),
    "repeated verb": (r"\def\a{\verb|" + "x" * 9000 + "|}" + r"\a" * 4000, "tokens"),
    "braces": ("{" * 5000 + "}" * 5000, "nested too deeply"),
    "delimiters": (r"\left(" * 1500 + r"\right)" * 1500, "nested too deeply"),
    "styles": (r"\bf" * 6000 + " x", "nested too deeply"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_fault_names_its_cause(katex, name):
    tex, cause = FAULTS[name]
    formulas = [(tex, True), ("x", True)]
    (bad, good), (bad_markup, good_markup) = katex.layout(formulas), katex.markup(formulas)
    assert cause in bad.error
    assert "\u0332" not in bad.error
    assert bad_markup.error == bad.error
    assert not bad.boxes
    assert not bad_markup.html
    assert good.boxes
    assert "<math" in good_markup.html


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\rule{99999em}{1em}", "more than 1000 em"),
        (r"\color{BrickRed}x", "Unknown colour 'BrickRed'"),
        (r"\boxed{\begin{align}a\tag1\end{align}}", "cannot be inside a box"),
        (r"\left(" * 300 + r"\right)" * 300, "nested too deeply"),
    ],
    ids=["length", "colour", "tag", "depth"],
)
def test_print_refuses_what_it_cannot_draw(katex, tex, cause):
    assert cause in katex.layout([(tex, True)])[0].error


def test_large_formulas_within_the_limits(katex):
    depth = LIMITS["groups"] - 1
    texs = [r"\bx_i+" * 1500, "{" * depth + "x" + "}" * depth, r"\frac{1}{1+" * 20 + "x" + "}" * 20]
    formulas = katex.layout([(tex, True) for tex in texs])
    assert [sum(len(box.glyphs) for box in f.boxes) for f in formulas] == [4500, 1, 61]
    assert all(katex.symbols(texs))


def test_markup_keeps_text_as_text(katex):
    (markup,) = katex.markup([(r"\text{<script>}", False)])
    assert "<script" not in markup.html
    assert "&lt;script&gt;" in markup.html


def test_token_soup_never_raises(katex):
    pieces = r"""{ } { } ^ _ & \\ % $ x 1 가 😀 \frac \sqrt \hat \left( \right) \tag \text \not
        \begin{align} \end{align} \begin{multline} \end{multline} \begin{equation} \end{equation}
        \color{red} \kern-9em \rule{-1em}{0em} \char"D800 \char0 \boxed \cancel \overbrace \phase
        \widehat \mathreflectbox \smash \verb|a| \Huge \over \mathbf \pmb \operatorname"""
    choices = [*pieces.split(), "\ud800", "\n", "\u0301"]
    rng = random.Random(3)
    texs = [" ".join(rng.choices(choices, k=rng.randint(0, 5))) for _ in range(3000)]
    formulas = katex.layout([(tex, True) for tex in texs])
    assert [tex for tex, formula in zip(texs, formulas) if formula.fallback] == []
    assert sum(bool(formula.boxes) for formula in formulas) > 200
    assert len(katex.plain(texs)) == len(katex.symbols(texs)) == len(texs)
