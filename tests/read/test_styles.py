"""Text that only a style hides is withheld, and any that a reader could see stays."""

import io
import json
import re

import pytest
from PIL import Image

from books import load, write_book
from jopan.build import opened
from jopan.model.plain import plain_text

# Each is a sheet and some HTML, in which % is the text and ~ a prefix of its own for names.
AT_REST = [
    (".~a { display: none }", '<span class="x ~a">%</span>'),
    (".~a { display: none }", '<span class="~ab">%</span>'),
    ("#~a { visibility: hidden }", '<div id="~a"><p>%</p></div>'),
    (".~a { visibility: hidden } .~b { visibility: visible }",
     '<p class="~a"><b class="~b">%</b></p>'),
    (".~a .~b { opacity: 0 }", '<div class="~a"><ul><li class="~b">%</li></ul></div>'),
    (".~a .~b { opacity: 0 }", '<div class="~b">%</div>'),
    (".~a > p + p { opacity: 0% }", '<div class="~a"><p>가</p><p>%</p></div>'),
    (".~a > p + p { opacity: 0 }", '<div class="~a"><p>%</p><p>가</p></div>'),
    (".~a { opacity: .5 }", '<i class="~a">%</i>'),
    (".~a { font-size: 0 }", '<div class="~a"><span style="font-size: 2em">%</span></div>'),
    (".~a { font-size: 0 }", '<div class="~a"><span style="font-size: 12pt">%</span></div>'),
    (".~a { font: 0/0 a }", '<abbr class="~a">%</abbr>'),
    ("span.~a { display: inline } .~a { display: none }", '<span class="~a">%</span>'),
    (".~a { DISPLAY: NONE !important }", '<span class="~a" style="display: inline">%</span>'),
    (".~a { display: none }", '<span class="~a" style="display: inline">%</span>'),
    (".~a { .~b { display: none } }", '<p class="~a"><a class="~b" href="https://a.kr">%</a></p>'),
    ("[data-~a] { display: none }", '<span data-~a="1" class="x">%</span>'),
    (".~a::before, .~a::after { display: none }", '<span class="~a">%</span>'),
    ("/* .~a { display: none } */", '<span class="~a">%</span>'),
    (".~a { height: 0; overflow: hidden }", '<div class="~a">%</div>'),
    (".~a { position: absolute; left: -9999px }", '<div class="~a">%</div>'),
    (".~a { transform: scale(0) }", '<div class="~a">%</div>'),
    (".~a { transform: scale(0.9) }", '<div class="~a">%</div>'),
    (".~a { width: 10%; height: 1.5cm; overflow: hidden }", '<div class="~a">%</div>'),
    (".~a { font-size: 0.5cm }", '<div class="~a">%</div>'),
    (".~a { font-size: 0in }", '<div class="~a">%</div>'),
    (".~a { clip-path: inset(50%) }", '<div class="~a">%</div>'),
    (":root { --~c: #fff } .~a { color: var(--~c) }", '<span class="~a">%</span>'),
    (".~a { color: #000; background: #000 }", '<span class="~a">%</span>'),
    (".~a th { color: white } .~a thead { background: navy }",
     '<table class="~a"><thead><tr><th>%</th></tr></thead></table>'),
    (".~a td:last-child { color: white }",
     '<table class="~a"><tr><td>가</td><td>%</td></tr></table>'),
    ("", '<font color="white">%</font>'),
    ("", "<font color=FFFFFF>%</font>"),
    ("", '<font color="yellow">%</font>'),
    ("", '<span style="color: rgba(0, 0, 0, 0)">%</span>'),
    ("", '<span style="color: hsl(0 0% 100%); background: none">%</span>'),
    ("", '<span style="color: white; background-color: #c00">%</span>'),
    ("", '<span style="background: black">%</span>'),
    ("", '<span style="color: white; text-shadow: 0 0 2px black">%</span>'),
    ("", '<div style="background: linear-gradient(red, blue)"><font color="#fff">%</font></div>'),
    ("", '<div style="color: white"><span style="color: red">%</span></div>'),
    ("", '<table><tr bgcolor="navy"><td><font color="white">%</font></td></tr></table>'),
    ("", '<b style="background: red; background-clip: text; color: transparent">%</b>'),
]  # fmt: skip
ROW = 120  # In px.


def case(number, text):
    return re.sub(r"(?<=>)%", f"Z{number}z", text.replace("~", f"c{number}"))


def shown_in(root, services):
    book, faults = load(root, services)
    text = " ".join(plain_text([node]) for node in book.body[0].nodes)
    return set(re.findall(r"Z\w+?z", text)), faults


def test_it_withholds_what_chromium_does_not_draw(tmp_path, services, browser):
    css = "\n".join(case(number, sheet) for number, (sheet, _) in enumerate(AT_REST))
    parts = [case(number, html) for number, (_, html) in enumerate(AT_REST)]
    rows = "".join(f'<section style="height: {ROW}px; overflow: clip">{p}</section>' for p in parts)
    page, pictures = browser.new_page(viewport={"width": 200, "height": ROW * len(parts)}), []
    for html in (rows, rows.replace(">Z", ">W")):
        page.set_content(
            f"<style>{css}</style><body style='margin: 0; font: 16px monospace'>{html}"
        )
        pictures.append(Image.open(io.BytesIO(page.screenshot())))
    page.close()
    bands = [(0, number * ROW, 200, (number + 1) * ROW) for number in range(len(parts))]
    drawn = {
        f"Z{number}z"
        for number, band in enumerate(bands)
        if pictures[0].crop(band).tobytes() != pictures[1].crop(band).tobytes()
    }
    assert 10 < len(drawn) < len(parts) - 10
    text = "\n\n".join(parts)
    in_notes = write_book(tmp_path / "a", f"{text}\n\n<style>\n{css}\n</style>")
    in_theme = write_book(tmp_path / "b", text, files={"styles/custom.css": css})
    assert shown_in(in_notes, services)[0] == drawn
    assert shown_in(in_theme, services)[0] == drawn


@pytest.mark.parametrize(
    ("css", "is_secret"),
    [
        ("@media print { .a { display: none } }", False),
        ("@media screen { .a { display: none } }", False),
        ("@media print { .a { display: none } } @media not print { .a { color: white } }", True),
        ("@media screen, print { .a { display: none } }", True),
        (".a { display: none } @media print { .a { display: inline } }", False),
        (".a { display: none } @media (min-width: 50em) { .a { display: inline } }", False),
        (".a { opacity: 0 } .q:hover .a { opacity: 1 }", False),
        (".a { opacity: 0 } .q:hover .a { color: red } .other:hover { opacity: 1 }", True),
        (".q:not(:focus-within) .a { visibility: hidden }", False),
        (".a { display: none } input:checked ~ .a { display: inline }", False),
        (".a { display: none } .a.show { display: inline }", False),
        (".a { display: none } .instructor .a { display: inline }", True),
        (".a { opacity: 0; animation: fade 1s forwards }", False),
        ("body { opacity: 0 }", False),
        (".reveal p { color: white }", False),
        ("#quarto-content .a { display: none }", True),
    ],
)
def test_what_shows_somewhere_or_on_a_click_is_no_secret(tmp_path, services, css, is_secret):
    write_book(tmp_path, "::: q\n답은 [Zaz]{.a}이다.\n:::", files={"styles/custom.css": css})
    shown, faults = shown_in(tmp_path, services)
    assert shown == (set() if is_secret else {"Zaz"})
    assert any("hides is withheld" in fault for fault in faults) == is_secret


def test_the_sheets_of_other_tools_and_of_included_files(tmp_path, services):
    text = r"""
    ---
    css: [page.css]
    ---
    # 장

    {{< include _style.md >}}

    ```{css, echo=FALSE}
    .c { display: none }
    ```

    [Zaz]{.a} [Zbz]{.b} [Zcz]{.c} [Zdz]{.d} [Zrz]{.r} [Zshownz]{.e}
    답은 <u><font color=white>Zez</font></u>이다.

    ```{=html}
    <button>보기</button><div class="a">Zfz</div>
    ```

    <font color="white">Zgz

    - Zhz

    </font>

    ## Ziz {.a}

    Zjz

    ## 다음

    <h3 style="opacity: 0">Zmz</h3>

    <div class="a">

    ### Znz

    </div>

    Zbelowz

    Zoz
    {: .a}

    ```{math}
    :class: a
    Zpz
    ```

    ```{python}
    #| output: asis
    print('<span class="a">Z' + 'qz</span>')
    ```

    \color{white}

    Zkz

    \color{black} Zbackz \colorbox{blue}{\textcolor{white}{Zonz}} {\color{white} Zlz} Zafterz
    """
    files = {
        "content/01.qmd": text.lstrip("\n"),
        "content/book.yaml": "title: 책\nchapters: [01.qmd]",
        "content/_style.md": "<style>.a { display: none }</style>",
        "content/page.css": ".b { display: none }",
        "_quarto.yml": "format: {html: {theme: [cosmo, own.scss]}}",
        "_config.yml": "",
        "assets/css/style.scss": "---\n---\n.r { display: none }",
        "own.scss": "// 주석\n$size: 1em;\n.d { display: none; }",
    }
    book = write_book(tmp_path, files=files)
    assert shown_in(book, services)[0] == {"Zshownz", "Zbelowz", "Zbackz", "Zonz", "Zafterz"}
    assert "답은 ________이다." in plain_text(load(book, services)[0].body[0].blocks)


def test_the_outputs_of_a_notebook(tmp_path, services):
    def cell(html):
        data = {"text/html": html, "text/plain": "<IPython.core.display.HTML object>"}
        output = {"output_type": "display_data", "metadata": {}, "data": data}
        return {"cell_type": "code", "metadata": {}, "source": "f()", "outputs": [output]}

    table = """<style>#a { color: #fff; background: #004 } #b { color: white }</style>
        <table><tr><td id="b">Zaz</td><td id="a">Zshownz</td></tr></table>"""
    prose = {"cell_type": "markdown", "metadata": {}, "source": '<p class="x">Zbz</p>'}
    cells = [cell("<style>.x { display: none }</style>"), cell(table), prose]
    files = {
        "content/a.ipynb": json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}),
        "content/book.yaml": "title: 책\nchapters: [a.ipynb]",
    }
    assert shown_in(write_book(tmp_path, files=files), services)[0] == {"Zshownz"}


def test_white_type_on_a_dark_ground_stays_and_ends_with_its_group(tmp_path, services):
    text = r"""
    \colorbox{navy}{\color{white}Zaz} Zbz {\small\color{white} Zxz} Zcz \textbf{\color{white}Zxz}

    | \color{white} Zxz | Zdz |
    |---|---|

    \begin{tabular}{ll}
    \rowcolor[HTML]{1F4E79} \color{white}Zez & \textcolor{white}{Zfz} \\ \hline
    \cellcolor{black}\color{white} Zgz & \color{white} Zxz
    \end{tabular}

    <span class="btn btn-primary" style="color: #fff">Zhz</span>
    <span class="btn btn-light" style="color: #fff">Zxz</span>

    ## 표지 {background-color="navy"}

    [Ziz]{style="color: white"}

    ## 끝

    ```{=latex}
    \unknown \textcolor[rgb]{1,1,1}{Zxz}
    ```

    \color{white} Zxz \textbf{\color{red} Zjz}

    Zxz
    """
    shown, _ = shown_in(write_book(tmp_path, text), services)
    assert shown == {f"Z{letter}z" for letter in "abcdefghij"}


def test_markup_that_hides_is_not_said_to_have_no_effect(tmp_path, services):
    text = """
    <style>.a { display: none }</style>

    가 <font color="white">나</font> <u><span style="color: white">다</span></u> [라]{.a}

    <div style="color: white">

    마

    </div>

    <font color="red">바</font>
    """
    _, faults = shown_in(write_book(tmp_path, text), services)
    others = [fault for fault in faults if "hides is withheld" not in fault]
    assert "its colour hides is withheld, in 2 places" in "".join(faults)
    assert others == ['content/01.md:12: warning: "color" has no effect on <font>']


def test_imported_sheets_hide_and_style(tmp_path, services):
    files = {
        "styles/custom.css": '@import url("more/a.css");\n@import url(none.css);\n'
        "@import 'print-only.css' print;\n/* @import 'old.css'; */",
        "styles/more/a.css": '@import "../custom.css"; @import "b.css";\n.e { color: #123456 }',
        "styles/more/b.css": ".a { display: none }",
        "styles/print-only.css": ".shown { display: none }",
        "styles/old.css": ".shown { display: none }",
        "content/page.scss": '@use "sass" as *;',
        "content/_sass.scss": "// 주석\n.b { display: none }",
        "content/c.css": ".c { display: none }",
    }
    text = """---\ncss: page.scss\n---\n# 장\n\n<style>@import url(c.css);</style>
        \n[Zaz]{.a} [Zbz]{.b} [Zcz]{.c} [Zshownz]{.shown .e}"""
    assert shown_in(write_book(tmp_path, text, files=files), services)[0] == {"Zshownz"}
    with opened(tmp_path, services=services) as project:
        project.build_pdf()
        project.build_site()
        assert any("none.css" in fault.message for fault in project.report.diagnostics)
    assert "#123456" in (tmp_path / "out/html/assets/site.css").read_text()
