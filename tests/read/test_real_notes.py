"""Folders as other tools export them go through `new`, `book` and `html` with nothing lost."""

import io
import re
import unicodedata

import lxml.html
import pytest
from PIL import Image

from books import write_book, write_files
from jopan.build import opened
from jopan.cli.new import new_book
from pdfs import print_book, squeezed
from tagged import read_structure


def picture(kind):
    Image.new("RGB", (120, 60), "teal").save(out := io.BytesIO(), kind)
    return out.getvalue()


ID = "0123456789abcdef0123456789abcdef"
# Each word such as 글7 must reach both outputs, in order; none may that starts with 숨김.
NOTION = {
    f"1주차 {ID}.md": f"""
        # 1주차

        날짜: 글1

        <aside>
        💡 **글2(bias)**은 평균 오차다.

        </aside>

        # 정리

        글3

        ![Untitled](1%EC%A3%BC%EC%B0%A8%20{ID}/Untitled%201.png)

        - 글4

            $$
            a = b
            $$

        - [ ]  글5

        ---

        [글6](1%EC%A3%BC%EC%B0%A8%20{ID}/%EB%B6%80%EB%A1%9D%20{ID}.md)
    """,
    f"1주차 {ID}/Untitled 1.png": picture("PNG"),
    f"1주차 {ID}/부록 {ID}.md": "글7 漢字 $y⩾0$",
}
OBSIDIAN = {
    "2강.md": """
        ---
        tags: [숨김1]
        ---
        ### 글1
        [[10강#요약|글2]] ==글3== %%숨김2%% 글4다[^a] 글5다[^a]
        ![[Pasted image 1.webp|200]]

        > [!tip]- 글6
        > 글7 $$x^2$$.

        [^a]: 각주
    """,
    "10강.md": "## 요약\n글8\n## 요약\n글9",
    "무제.md": "",
    unicodedata.normalize("NFD", "첨부/Pasted image 1.webp"): picture("WEBP"),
    ".obsidian/help.md": "숨김3",
    ".trash/old.md": "숨김4",
}
GITHUB = {
    "README.md": "숨김1",
    "week1/README.md": """
        # 글1
        > [!NOTE]
        > 글2 List<T> [글3](../week2/)

        <p align="center"><img src="/img/run 1.gif" width="80"></p>

        ![글4](https://example.invalid/remote.png)

        <details><summary>글5</summary>

        ```math
        \\sqrt{x}
        ```
        글6<br>글7<!-- 숨김2 -->
        </details>

        | 글8 | $p(a|b)$ |
        |---|---|
        | `a\\|b` | 글9 |
    """,
    "week2/README.md": "글10",
    "img/run 1.gif": picture("GIF"),
}
QUARTO = {
    "_quarto.yml": "book:\n  chapters: [index.qmd, {part: 부, chapters: [b.qmd, a.qmd]}]\n"
    "bibliography: refs.bib",
    "index.qmd": "# 머리말 {.unnumbered}\n글1 [@knuth]",
    "b.qmd": """
        ---
        title: "정의"
        ---
        글2

        ::: {#def-x}
        ## 글3
        글4
        :::

        ::: {.panel-tabset}
        ## 글5
        ```{r}
        #| label: fig-r
        #| fig-cap: 글7
        plot("글6")
        ```
        ## 글8
        ```{python}
        #| label: fig-py
        #| fig-cap: 글10
        %matplotlib inline
        import matplotlib.pyplot as plt
        plt.plot([1, 2]); print("글" + "9")
        plt.show()
        ```
        :::

        {{< pagebreak >}}

        {{< include _part.qmd >}}
    """,
    "_part.qmd": """
        ::: {#fig-two layout-ncol=2}
        ![글11](a.jpg){#fig-one}

        글12
        :::
    """,
    "a.qmd": "# 참조\n글13 @Def-x, @fig-r, @fig-py, @fig-one 글14",
    "a.jpg": picture("JPEG"),
    "refs.bib": "@book{knuth, title = {글15}}",
    "_book/copy.md": "숨김1",
}
JUPYTER = {
    "실습.md": """
        # 글1
        ```python
        %matplotlib inline
        df.head()  # 글2
        ```

            \x1b[0;31m글3\x1b[0m

        <div>
        <style scoped>
            .숨김1 { vertical-align: middle; }
        </style>
        <table border="1" class="dataframe">
          <thead><tr><th></th><th>글4</th></tr></thead>
          <tbody><tr><th>0</th><td>글5</td></tr></tbody>
        </table>
        </div>

        ![png](실습_files/실습_3_0.png)

        \\begin{equation}
        a = b
        \\end{equation}
        글6
    """,
    "실습_files/실습_3_0.png": picture("PNG"),
}
PASTE = {
    "붙임.md": "\ufeff##\xa0글1\r\n• **글2(MLE)**는 \\( x \\)이고 $20~$35\r\n\\[\r\nx^2\r\n\\]\r\n"
    + "\r\n글3\v글4\xa0"
    + "줄이\xa0넘어가야\xa0한다\xa0" * 30
    + "글5",
}


def spaced(element):
    """Return the text of a PDF's structure, with its elements apart."""
    return "".join(kid if isinstance(kid, str) else f" {spaced(kid)} " for kid in element.kids)


@pytest.mark.parametrize(
    ("files", "count", "pictures", "warnings"),
    [
        pytest.param(NOTION, 7, 1, [], id="Notion"),
        pytest.param(OBSIDIAN, 9, 1, [], id="Obsidian"),
        pytest.param(GITHUB, 10, 1, ["shown as a link", "align"], id="GitHub"),
        pytest.param(QUARTO, 15, 2, ["R does not run"], id="Quarto"),
        pytest.param(JUPYTER, 6, 1, [], id="Jupyter"),
        pytest.param(PASTE, 5, 0, [], id="paste"),
    ],
)
def test_nothing_is_lost(tmp_path, services, files, count, pictures, warnings):
    root = write_files(tmp_path / "내 노트", files)
    new_book(root)
    with (root / "content/book.yaml").open("a", encoding="utf-8") as settings:
        settings.write("contents: false\ntitle-pages: false\npart-pages: false\n")
    expected = [f"글{number}" for number in range(1, count + 1)]

    def check(text):
        assert list(dict.fromkeys(re.findall(r"글\d+", text))) == expected
        assert not re.search(r"숨김|\*\*|:::|\{\{<|\{#|\$\$|\[\[|</|@[A-Za-z]|\[!|\[0", text)

    pdf = print_book(root, services, len(warnings))
    check(spaced(read_structure(root / "out/book.pdf")))  # In order, wherever figures float.
    assert set(re.findall(r"글\d+", " ".join(line.text for line in pdf.all_lines))) == set(expected)
    assert "." not in [squeezed(line.text) for line in pdf.all_lines]
    with opened(root, services=services) as project:
        (page,) = project.build_site(single_file=True)
    for diagnostic in project.report.diagnostics:
        assert any(warning in diagnostic.message for warning in warnings)
    main = lxml.html.fromstring(page.read_text("utf-8")).find(".//main")
    for aid in main.xpath(".//nav | .//script | .//style | .//svg"):
        aid.drop_tree()
    for syllables in main.find_class("cells"):
        syllables.drop_tag()
    check(" ".join(main.itertext()))
    assert len(main.xpath(".//figure//img")) == pictures


TRICKY = {
    "**가능도(likelihood)**는, **$x$**가, **95%**의": "가능도(likelihood)는,x가,95%의",
    "1~3장과 5~7장": "1~3장과5~7장",
    r"책은 $20, 강의는 $35이다; 3$\sigma$ 규칙; $x$2개": "책은$20,강의는$35이다;3σ규칙;x2개",
    "정리하면\n$$\na\n- b\n$$\n이다.": "정리하면a−b이다.",
    "앞 $$a=1$$ 뒤 $$a$$$$b$$": "앞a=1뒤ab",
    "- 목록 $$c$$\n\n> 인용 $$d$$\n\n::: proof\n$$e$$\n:::": "c인용d증명e",
    r"$a * b$와 $c * d$; ${{\displaystyle x}}$": "a∗b와c∗d;x",
    r"$\text{평균}=1$, $평균=1$": "평균=1,평균=1",
    "<table><tr><td x:num>1</td><td>a<b c</td></tr></table>": "1a<bc",
    "List<T>, a<b, <script>": "List<T>,a<b,<script>",
}


def test_text_that_breaks_other_tools_prints_as_meant(tmp_path, services):
    text = print_book(write_book(tmp_path, "\n\n".join(TRICKY)), services).text
    assert [meant for meant in TRICKY.values() if meant not in text] == []


def test_an_english_book_has_no_korean_word(tmp_path, services):
    chapter = """
        # Regression
        ## Fit {lecture=1 reading="ISL 3.1"}
        A [residual]{.term}, as in @exr-a.^[Note.]

        ::: {#exr-a}
        Why?
        :::
        ::: sol
        Because.
        :::
        ::: print-instructions
        :::
    """
    settings = "title: Notes\nlang: en-GB\nchapters: [{part: One, chapters: [01.md]}]\n"
    settings += "solutions: back\ncolophon: true\nlectures: [{number: 1, title: Fit}]"
    root = write_book(tmp_path, chapter, files={"content/book.yaml": settings})
    printed = print_book(root, services).text
    with opened(root, services=services) as project:
        project.build_site()
    pages = "".join(path.read_text("utf-8") for path in (root / "out/html").glob("*.html"))
    for text in (printed, squeezed(pages)):
        assert "Chapter1" in text and "Exercise1.1" in text
        assert re.findall("[가-힣]+", text) == []
