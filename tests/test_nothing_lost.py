"""What an author types reaches both outputs as meant, or a diagnostic names it."""

import io
import random
import re

import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import Image

from books import REPOSITORY, write_book
from jopan.base.diagnostics import BookError
from jopan.build import opened
from pdfs import MM, Pdf, print_book
from sites import SVG, build, parse, visiting

BARE = "cover: false\ncontents: false\ntitle-pages: false\nindex: false\n"
WITHHOLDING = {"hidden", "notes", "draft", "sol", "solution"}  # These are meant to drop text.
FORMS = [
    "W W {%} W %% 2 W n %% 3 W",
    "W [W]{A} [W](https://a.kr){A} W",
    "W[W ![](a.svg){A} W]{A}^[W [W]{A}]",
    "## W {A}",
    "### W {A}",
    "::: {A}\nW\n:::",
    "::: {.def A}\n## W\nW\n\n::: {A}\nW\n:::\n:::",
    "![W](a.svg){A}\n\nW",
    "![W](a.svg){#fig-N A}",
    "| W | W |\n|---|---|\n| [W]{A} | W |\n\n: W {#tbl-N A}",
    "$$ \\text{W}(%) = \\text{W} $$ {.x A}",
    "```{.text A}\nW\n```",
    "- W\n- [W]{A}\n\n> W",
    '<div class="C">W <span class="C">W</span></div>',
    "<C>W</C> {{ W }} :C:`W`",
]


def engine_classes():
    sheets = "".join(path.read_text("utf-8") for path in (REPOSITORY / "styles").glob("*.css"))
    return sorted(set(re.findall(r"\.([a-z][a-z0-9-]+)", sheets)) - WITHHOLDING - {"template"})


@pytest.mark.parametrize("seed", range(2))
def test_every_word_is_in_both_outputs_and_every_strange_name_is_reported(tmp_path, services, seed):
    chance, words, strange = random.Random(seed), [], []
    classes = engine_classes()
    keys = ["id", "class", "name", "src", "data-float", "data-head", "data-fit", "level", "number"]

    def filled(found):
        if found[0] == "W":
            words.append(f"w{len(words)}z")
            return words[-1]
        if found[0] == "A":
            strange.append(f"odd{len(strange)}")
            own = chance.choice([f".{strange[-1]}", f"{strange[-1]}=1"])
            return f".{' .'.join(chance.sample(classes, 3))} {chance.choice(keys)}=1 {own}"
        return chance.choice(classes) if found[0] == "C" else str(len(words))

    text = re.sub("[WACN]", filled, "\n\n".join(chance.sample(FORMS * 8, 8 * len(FORMS))))
    root = write_book(tmp_path, f"# 장\n\n{text}", config=BARE, files={"content/a.svg": SVG})
    with opened(root, services=services) as project:
        project.build_pdf()
        (page,) = project.build_site(single_file=True)
    printed, shown = Pdf(root / "out/book.pdf").text, parse(page).find(".//main").text_content()
    assert [word for word in words if word not in printed or word not in shown] == []
    said = "\n".join(map(str, project.report.diagnostics))
    assert [name for name in strange if f'{name}"' not in said] == []
    assert "has no effect" not in page.read_text("utf-8")


def test_the_engines_names_change_nothing(tmp_path, services):
    def book(name, classes, label):
        blocks = (
            f"::: {{.{each}}}\n글 [말]{{.{each}}}\n:::\n\n![그림](a.svg){{.{each}}}"
            for each in classes
        )
        text = f"# 장\n\n## 절 {{#{label}}}\n\n::: {classes[-1]}s\n상자\n:::\n\n" + "\n\n".join(
            blocks
        )
        config, files = f"{BARE}boxes: {{{classes[-1]}s: 칸}}", {"content/a.svg": SVG}
        with opened(
            write_book(tmp_path / name, text, config=config, files=files), services=services
        ) as project:
            pdf = Pdf(project.build_pdf()[0])
        return [pdf.lines(page, body=False) for page in range(1, pdf.count + 1)]

    taken = ["float", "running", "page", "footnote", "katex", "wide-float", "center", "fact"]
    lines = book("taken", taken, "verso")
    assert len(lines) > 1 and lines == book("free", [f"my-{name}" for name in taken], "mine")


def test_what_reaches_no_page_fails_the_build(tmp_path, services):
    css = {"styles/custom.css": ".adrift { page: float }"}
    root = write_book(
        tmp_path, "# 장\n\n글\n\n::: adrift\n잃은 글\n:::\n\n글", config=BARE, files=css
    )
    with pytest.raises(BookError, match=r"01\.md:6: error: this was laid out, but is on no page"):
        print_book(root, services)


def covered_pdf():
    pdf, data = pikepdf.new(), io.BytesIO()
    page = pdf.add_blank_page(page_size=(120, 40))
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
    page.Resources = Dictionary(Font=Dictionary(F=font))
    page.Contents = pdf.make_stream(b"BT /F 12 Tf 5 15 Td (open) Tj 55 0 Td (secret) Tj ET")
    cover = Dictionary(Subtype=Name.Square, Rect=[55, 5, 110, 35], IC=[1, 0, 0], C=[1, 0, 0])
    page.Annots = [pdf.make_indirect(cover)]
    pdf.save(data)
    return data.getvalue()


LOOKS = r"""# 장

::: proof
계산하면
$$ a = \textbf{굵은} + \text{보통} $$
:::

::: proof
글로 끝난다.
:::

```text
이름     | 값
홍길동   | 1
abc      | 2
```

```python
x = 1  # 평균을 구한다 ─│┌ ① α
```

![높이](a.svg){height=15mm}

![가림](a.pdf)

::: {.float}
뜬글
:::

::: {.running}
달린글
:::

![뜬그림](b.svg){.float}

![PDF](b.svg){#fig-pdf}

[가]{.note} [나](https://a.kr){.mine} [다]{.tag}
"""
KEPT = ("뜬글", "달린글", "뜬그림", "PDF")


@pytest.fixture(scope="module")
def looks(tmp_path_factory):
    files = {
        "content/a.svg": SVG.replace("#17497f", "#0000ff"),
        "content/b.svg": SVG.replace('height="150">', 'height="20">'),
        "content/a.pdf": covered_pdf(),
        "styles/custom.css": "@media all { span.note, a.mine { background: rgb(1, 128, 3) } }",
    }
    return write_book(tmp_path_factory.mktemp("looks"), LOOKS, config=BARE, files=files)


def test_in_print(looks, services):
    pdf = print_book(looks, services, warnings=3)
    assert pdf.text.count("□") == 2 and "secret" not in pdf.text
    assert "# 평균을 구한다" in pdf.texts[1]
    assert [word for word in KEPT if word not in pdf.text] == []
    bars = [box[0] for char, box, _ in pdf.chars(1) if char == "|"]
    assert len(bars) == 3 and max(bars) - min(bars) < 0.05
    pixels = pdf.document[0].render(scale=2).to_numpy()  # Blue, green and red.

    def height(color):
        return (pixels == color).all(axis=2).any(axis=1).sum() / 2

    assert height([255, 0, 0]) == pytest.approx(15 * MM, abs=1)
    assert height([0, 0, 255]) == pytest.approx(30, abs=2)
    assert height([3, 128, 1]) > 0


def test_on_the_site(looks, services, browser):
    folder = build(looks, services)
    with visiting(browser, folder.as_uri()) as page:
        page.goto((folder / "01.html").as_uri())
        page.evaluate("document.fonts.ready")

        def style(selector, name, part=""):
            script = f"all => all.map(e => getComputedStyle(e, '{part}').{name})"
            return page.eval_on_selector_all(selector, script)

        assert [word for word in KEPT if word not in page.inner_text("main")] == []
        covered = Image.open(folder / page.locator("figure img").nth(1).get_attribute("src"))
        word = covered.convert("RGB").crop([covered.width * x / 120 for x in (60, 12, 100, 28)])
        assert [color for _, color in word.getcolors()] == [(255, 0, 0)]
        ends = style(".proof, .proof > p", "content", "::after")
        assert sum("□" in end for end in ends) == 2
        assert "IBM Plex Sans KR" in style(".katex .textbf", "fontFamily")[0]
        assert style("main .own-note, .mine", "backgroundColor") == ["rgb(1, 128, 3)"] * 2
        assert page.locator("main .note").count() == 0 and page.locator(".tag").count() == 1
        assert page.locator("figure img").first.bounding_box()["height"] == pytest.approx(
            15 * 96 / 25.4, abs=1
        )
        table = page.locator("pre code").first
        bars = table.evaluate("""code => [...code.childNodes].flatMap(node =>
            [...(node.data ?? "").matchAll(/[|]/g)].map(({index}) => {
                const range = new Range();
                range.setStart(node, index); range.setEnd(node, index + 1);
                return range.getBoundingClientRect().left;
            }))""")
        assert len(bars) == 3 and max(bars) - min(bars) < 0.5
