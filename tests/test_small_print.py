"""Text that stands beside the main text, such as a tooltip, is kept or else reported."""

import pikepdf

from books import load, write_book
from jopan.base.edition import Edition
from jopan.model.nodes import Equation, Math
from jopan.model.plain import plain_text
from leaks import build_all, found_in

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0L9 9"/></svg>'


def test_tooltips_and_alternative_text_reach_their_outputs(tmp_path, services):
    text = """
    # 장 {#sec-a}

    [밖](https://example.org "Ztip1 <b>") [안](#sec-a "Ztip2") ![](a.svg "Ztip3")
    ![선 [Zsol1]{.sol}](a.svg) 끝

    ![캡션](a.svg){fig-alt="[Zsol2]{.sol} [Zweb1]{when-format=html} [Zpdf1]{when-format=pdf}"}
    """
    config = "editions: {student: {solutions: none}}"
    write_book(tmp_path, text, config=config, files={"content/a.svg": SVG})
    assert build_all(tmp_path, services) == []
    found = found_in(tmp_path / "out", r"Z[a-z]{3}\d")
    for marker in ("Ztip1", "Ztip2", "Ztip3", "Zsol1", "Zsol2"):
        assert {"book.pdf", "html/01.html"} <= set(found[marker]), marker
    assert "book.pdf" not in found["Zweb1"]
    assert all(name.endswith(".pdf") for name in found["Zpdf1"])
    assert 'title="Ztip1 &lt;b&gt;"' in (tmp_path / "out/html/01.html").read_text("utf-8")
    with pikepdf.open(tmp_path / "out/book.pdf") as pdf:
        notes = {str(note.Contents) for page in pdf.pages for note in page.get("/Annots", ())}
    assert {"Ztip1 <b>", "Ztip2"} <= notes
    build_all(tmp_path, services, Edition("student"))
    assert found_in(tmp_path / "out/student", "Zsol") == {}


def test_what_is_left_out_or_shown_as_typed_is_reported(tmp_path, services):
    text = r"""
    글 \end{equation} 뒤

    <div><script type="module" crossorigin>
    const key = "Zkey";

    check($("#a"), "Zkey");
    </script></div>

    <script>와 </script> 사이

    ```{python}
    #| fig-alt: 그림
    print(1)
    ```

    ```{r, fig.alt="그림", eval=FALSE}
    1
    ```
    """
    book, faults = load(write_book(tmp_path, text), services)
    printed = plain_text(book.body[0].blocks)
    assert "Zkey" not in printed
    assert "<script>와 </script> 사이" in printed
    causes = [
        (2, r"TeX command \end"),
        (4, "runs no <script>"),
        (10, "this <script>"),
        (12, "in 2 places"),
    ]
    for fault, (line, cause) in zip(faults, causes, strict=True):
        assert fault.startswith(f"content/01.md:{line}: warning:")
        assert cause in fault


def test_dollars_that_jekyll_notes_only_mention_are_text(tmp_path, services):
    text = """
    수식은 $$ 로 감싼다. 길이 $$n$$인 벡터와 기호 $$, 그리고 $$m$$개의 값.

    It costs $$ here.

    $$
    평균 = a
    $$
    """
    book, faults = load(write_book(tmp_path, text), services)
    assert [node.tex for node in book.body[0].find(Math, Equation)] == ["n", "m", "평균 = a"]
    assert plain_text(book.body[0].blocks).count("$$") == 3
    assert faults
    assert all("warning: this $$ is never closed" in fault for fault in faults)
