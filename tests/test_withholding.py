"""A marker that is withheld in any way, at any place, is in no file under out/."""

import itertools
import random
import textwrap

import pytest

from books import write_book
from jopan.base.edition import Edition
from leaks import build_all, found_in

# What the instructor's edition shows, and then what none does.
FOR_INSTRUCTORS = [
    '.content-visible when-profile="instructor"',
    '.content-hidden unless-profile="instructor"',
    '.content-visible when-meta="answers"',
    '.content-hidden unless-meta="answers"',
    '.content-visible when-meta="params.on" when-profile=instructor unless-format=docx',
    'when-profile="instructor"',
    ".sol",
    ".solution",
    ".answer",
    ".answer-key",
]
FOR_NOBODY = [
    ".hidden",
    ".notes",
    ".draft",
    ".instructor-only",
    ".비공개",
    ".content-hidden",
    ".content-hiden",
    ".content-visible when-format=revealjs",
    ".content-hidden when-format=htm",
    ".content-hidden when-meta=params.on",
    ".content-visible unless-meta=nowhere",
    ".content-hidden when-profile=studnet",
    ".content-visible when-profil=instructor",
    'style="color: red; DISPLAY : none"',
    'hidden="true"',
    ".by-theme",
    ".by-notes",
    'style="color: #fff; opacity: 0"',
]
TAGS_FOR_INSTRUCTORS = [
    'class="big solution"',
    "class=content-visible data-when-profile=instructor",
]
TAGS_FOR_NOBODY = [
    "hidden",
    'id="x" HIDDEN=""',
    "style='display:none' controls",
    'class="hidden"',
    'class="big by-theme"',
    "class=by-notes",
    'id="by-id"',
    'style="opacity: 0"',
]
THEME = ".by-theme { visibility: hidden } #by-id { display: none }"
SHEET = "<style>\n.by-notes { opacity: 0 }\n</style>"

# In a form, % is the marked text, ? the attributes and ¿ those of a tag.
INLINE_FORMS = [
    "[%]{?}",
    "[%]{.term ?}",
    "[**%** $\\text{%}$ ^[%]]{?}",
    "[링크](https://example.org/%){?}",
    "`%`{?}",
    "<span ¿>%</span>",
    "<b ¿>% <b>%</b> %</b>",
    '<a href="https://example.org/%" ¿>%</a>',
    '<img src="a.svg" alt="%" ¿>',
    '[링크](https://example.org "%"){?}',
]
# No edition shows these.
UNSEEN_INLINES = [
    '<font color="white">%</font>',
    '<span style="color: transparent">**%** $\\text{%}$</span>',
    '<small style="font-size: 0">%</small>',
    r"\textcolor{white}{%}",
    r"{\color{white} %}",
    r"\underline{\phantom{%}}",
    r"$\phantom{%}$",
    r"$a \hphantom{\text{%}} \vphantom{%}$",
    r"$a = \gap{%}$",
    r"$a = \color{white} %$",
    r"$\text{답: \textcolor{#FFF}{%}}$",
    "<script>f('%')</script>",
    "<Script>f('%')</Script>",
]
BLOCK_FORMS = [
    "::: {?}\n%\n:::",
    "::: {?}\n### %\n\n[%]{.term en=%}^[%]\n\n$$\\text{%}$$\n:::",
    '::: {.callout-tip title="%" ?}\n%\n:::',
    "::: {.def ?}\n## %\n%\n:::",
    "::: {?}\n{{< include _%.md >}}\n:::",
    "::: {?}\n![%](%.svg)\n\n[@%]\n:::",
    "% {?}",
    "![%](%.svg){?}",
    "$$\\text{%}$$ {?}",
    "```{.text ?}\n%\n```",
    "| % |\n|---|\n| % |\n\n: % {?}",
    "#### % {?}\n\n%\n\n##### %\n\n%\n\n#### 보이는 제목",
    "<div ¿>\n\n%\n\n<div>%</div>\n\n- %\n\n</div>",
    "<section ¿>\n\n%\n\n<section>\n\n%\n\n</section>\n\n%\n\n</section>",
    "<p ¿>%</p>",
    "<details ¿><summary>%</summary>\n\n%\n\n</details>",
    "<details><summary ¿>%</summary>\n\n글\n\n</details>",
    "<table ¿><tr><td>%</td></tr></table>",
    "<table><tr><td>글</td><td ¿>%</td></tr><tr ¿><td>%</td><td>%</td></tr></table>",
    "<table><caption ¿>%</caption><tr><td>글</td></tr><tbody ¿><tr><td>%</td></tr></tbody></table>",
    '<figure><img src="a.svg"><figcaption ¿>%</figcaption></figure>',
]
SOLUTIONS = [
    "::: sol\n%\n:::",
    "::: 풀이\n%\n:::",
    '![그림](a.svg){fig-alt="선 [%]{.sol}"}',
    "::: {#sol-% .callout-note}\n%\n:::",
    "::: {.callout-tip collapse=true}\n## 정답\n%\n:::",
    "> [!solution]\n> %",
    "> [!Answer]- %\n> %",
    "<details><summary>정답 보기</summary>\n\n%\n\n</details>",
    "::: {.panel-tabset}\n#### 문제\n글\n\n#### 풀이\n%\n:::",
    "::: {.callout-solution}\n%\n:::",
    "```{python}\nx = 1\n### BEGIN SOLUTION\nprint('%')\n### END SOLUTION\n```",
    "```{python}\n#| solution: true\nprint('%')\n```",
    "```{python}\nx = '%'  # SOLUTION\n```",
    "```{python}\n#| tags: [solution]\nprint('%')\n```",
]
UNSEEN = [
    "<!-- % -->",
    "$$a <!-- % --> + b$$",
    "$a <!-- % -->$",
    "$$\na\n<!-- $5\n실수한다.\n% -->\n$$",
    "```math\na <!-- % -->\n```",
    "<template>%</template>",
    "<script>\nconst a = '%';\n\nf('%');\n</script>",
    "```{=html}\n<button>보기</button>\n<script>f('%')</script><p class=by-notes>%</p>\n```",
    '<div style="color: white">\n\n%\n\n- %\n\n$$\\text{%}$$\n\n</div>',
    "\\color{white}\n\n%\n\n\\color{black}",
    "$$\n\\begin{aligned} a &= \\phantom{%} \\\\ &= \\color{white}{%} \\end{aligned}\n$$",
    '![그림](a.svg){fig-alt="선 [%]{.hidden} [%]{.by-theme} <!-- % -->"}',
    '#### 제목 {en="Title [%]{.hidden}"}',
    "> [!instructor]\n> %",
    "```{python}\n#| hide\nprint('%')\n```",
    "글 %\n{: .hidden}",
    "[%]{hidden}",
    "```{python}\n#| echo: no\n'%';\n```",
    "```{python}\n\n#|  echo : Off\n'%';\n```",
    "```{python}\n#| warning: false\n#| include:false\nprint('%')\n```",
    "```{python name, echo=F, results='hide'}\nprint('%')\n```",
    "```{python}\n#| echo: !expr show\n'%';\n```",
    "```{python}\n#| tags: [remove-cell]\nprint('%')\n```",
    "```{r, include=FALSE}\n%\n```",
    '```{r plot, fig.cap="캡션", echo = FALSE}\n%\n```',
]
# In a place, % is the form and # a new number.
INLINE_PLACES = [
    "앞 % 뒤",
    "%",
    "- 하나\n- %\n- 셋",
    "*앞 %*",
    "## 절 % {#sec-p#}\n\n@sec-p#",
    "### 소절 % {#sec-p#}\n\n@sec-p#",
    "| 머리 % | 나 |\n|---|---|\n| % | % |\n\n: 표 % {#tbl-p#}",
    "![그림 %](a.svg){#fig-p#}",
    "글 ![그림 %](a.svg) 글",
    "글^[각주 %]",
    "[용어 %]{.term}",
    "낱말 %\n: 뜻 %",
    "::: {.def}\n## 제목 %\n글\n:::",
    "```{python}\n#| tbl-cap: |\n#|   표 %\nprint(1)\n```",
]
BLOCK_PLACES = [
    ("%", ""),
    ("::: {#exr-p#}\n글\n\n%\n:::", ""),
    ("::: {#fig-p#}\n![](a.svg)\n\n%\n:::", ""),
    ("::: {#fig-p#}\n![](a.svg)\n\n캡션\n\n%\n:::", ""),
    ("> 글\n>\n%", "> "),
    ("- 글\n\n%", "  "),
    ("글[^p#]\n\n[^p#]: 각주\n\n%", "    "),
]
SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
<path id="{}" d="M0 0L9 9"/></svg>"""
MARKER = r"Z[inv]\d{4}z"  # For instructors, for nobody, or visible.


class Generator:
    def __init__(self, seed):
        self.random, self.numbers = random.Random(seed), itertools.count(1000)
        self.files, self.markers = {"content/a.svg": SVG.format("a")}, []

    def marker(self, audience):
        self.markers.append(marker := f"Z{audience}{next(self.numbers)}z")
        self.files[f"content/{marker}.svg"] = SVG.format(marker)
        self.files[f"content/_{marker}.md"] = marker
        return marker

    def filled(self, form, audience=""):
        audience = audience or self.random.choice("in")
        braces, tags = (
            (FOR_INSTRUCTORS, TAGS_FOR_INSTRUCTORS)
            if audience == "i"
            else (FOR_NOBODY, TAGS_FOR_NOBODY)
        )
        form = form.replace("?", self.random.choice(braces)).replace("¿", self.random.choice(tags))
        return form.replace("%", self.marker(audience))

    def placed(self, text, place, indent=""):
        text = textwrap.indent(text, indent, lambda line: True)
        place = place.replace("p#", f"p{next(self.numbers)}").replace("%", text)
        return f"{place}\n\n{self.marker('v')}"

    def cases(self):
        for place in INLINE_PLACES * 3:
            yield self.placed(self.filled(self.random.choice(INLINE_FORMS)), place)
        for form in INLINE_FORMS:
            yield self.placed(self.filled(form), self.random.choice(INLINE_PLACES))
        for form in UNSEEN_INLINES * 2:
            yield self.placed(self.filled(form, "n"), self.random.choice(INLINE_PLACES))
        forms = [(form, "") for form in BLOCK_FORMS * 3]
        forms += [(form, "i") for form in SOLUTIONS] + [(form, "n") for form in UNSEEN]
        for form, audience in forms:
            yield self.placed(self.filled(form, audience), *self.random.choice(BLOCK_PLACES))
        yield self.filled("## % {#sec-gone ?}\n\n%\n\n## 다음 절\n\n@sec-gone")

    def write(self, root):
        cases = list(self.cases())
        self.random.shuffle(cases)

        def span():
            return self.filled("[%]{?}".replace("?", ".sol"), "i")

        chapter = f"---\nparams:\n  on: yes\n---\n# 장 {span()}\n\n" + "\n\n".join([*cases, SHEET])
        draft = self.filled("---\ndraft: true\n---\n# % {#sec-draft}\n\n%", "n")
        config = f"""
            title: 책 {span()}
            chapters:
              - {{part: '부 {span()}', intro: '글 {span()}', chapters: [01.md]}}
              - {{part: {self.marker("n")}, intro: {self.marker("n")}, chapters: [02.md]}}
              - planned: '예정 {span()}'
            lectures: [{{number: 1, title: '강의 {span()}', note: '{span()}'}}]
            colophon: {{text: '판권 {span()}'}}
            bibliography: a.bib
            macros: {{\\gap: '\\underline{{\\phantom{{#1}}}}'}}
            solutions: none
            editions:
              instructor: {{solutions: inline, meta: {{answers: true}}}}
        """
        works = (f"@book{{{m}, title = {{{m}}}, year = 2020}}" for m in self.markers)
        files = {"content/a.bib": "\n".join(works), "content/book.yaml": config}
        files["styles/custom.css"] = THEME
        write_book(root, f"{chapter}\n\n@sec-draft", draft, files=self.files | files)


@pytest.mark.parametrize("seed", [1])
def test_a_withheld_marker_is_in_no_file(tmp_path, services, seed):
    book, out = Generator(seed), tmp_path / "out"
    book.write(tmp_path)
    build_all(tmp_path, services, Edition("instructor"))
    build_all(tmp_path, services)

    found = found_in(out, MARKER, but=["instructor"])
    assert {m: files for m, files in found.items() if m[1] != "v"} == {}
    for marker in (marker for marker in book.markers if marker[1] == "v"):
        assert {"book.pdf", "book.html", "html/01.html"} <= set(found.get(marker, ())), marker

    # The same search does find them where they belong.
    found = found_in(out / "instructor", MARKER)
    assert {m: files for m, files in found.items() if m[1] == "n"} == {}
    lines = (tmp_path / "content/01.md").read_text("utf-8").splitlines()
    text = "".join(line for line in lines if not line.startswith("글 !["))  # Not alternative text.
    assert {m for m in book.markers if m[1] == "i" and m in text} <= found.keys()


def test_a_row_or_a_cell_keeps_to_its_output(tmp_path, services):
    table = """<table><tr><th>가</th><th>나</th></tr>
<tr when-format="html"><td>Zhtml1</td><td>1.5</td></tr>
<tr><td when-format="pdf">Zpdf1</td><td when-format="html">Zhtml2</td></tr>
<tbody when-format="pdf"><tr><td>Zpdf2</td><td>2</td></tr></tbody></table>"""
    build_all(write_book(tmp_path, table), services)
    found = found_in(tmp_path / "out", r"Z(?:html|pdf)\d")
    assert len(found) == 4
    for marker, files in found.items():
        assert {name.endswith(".pdf") for name in files} == {"pdf" in marker}, marker


def test_a_macro_that_only_withheld_text_uses_is_not_published(tmp_path, services):
    macros = r"macros: {\answer: ZZanswer, \outer: \inner, \inner: KEPTinner}"
    write_book(tmp_path, r"$\outer$ [$\answer$]{.sol}", config=f"solutions: none\n{macros}")
    build_all(tmp_path, services)
    assert found_in(tmp_path / "out", "ZZanswer") == {}
    assert "KEPTinner" in (tmp_path / "out/html/assets/site.js").read_text("utf-8")


# The generator above mixes forms and attributes at random. These are the usual pairs, and slips.
AS_TYPED = [
    *(f"::: {{{each}}}\n%\n:::" for each in (*FOR_INSTRUCTORS, *FOR_NOBODY)),
    *(f"[%]{{{each}}}" for each in (".content-hidden", ".sol", "style='visibility:hidden'")),
    "::: notes\n%\n:::",
    "::: {.callout-tip .sol}\n%\n:::",
    "::: {#sol-a .callout-note}\n%\n:::",
    "::: {.content-visible when-profile=“instructor”}\n%\n:::",
    "<div hidden>\n%\n</div>",
    '<div style="display:none">%</div>',
    '<aside class="notes">%</aside>',
    "글[^a]\n\n[^a]: 각주\n\n    ::: {.hidden}\n    %\n    :::",
    "```{python}\n#| ehco: false\n'%';\n```",
    "```{python}\n#| Include: no\nprint('%')\n```",
    "## 풀이 {.sol}\n\n%\n\n## 다음",
]


def test_the_usual_ways_to_withhold(tmp_path, services):
    text = "\n\n".join(
        f"{form.replace('%', f'Zn{n}z')}\n\nZv{n}z" for n, form in enumerate(AS_TYPED, 1000)
    )
    config = "solutions: none\neditions: {instructor: {solutions: inline}}"
    chapter = f"---\nparams: {{on: yes}}\n---\n# 장\n\n{text}\n\n{SHEET}"
    write_book(tmp_path, chapter, config=config, files={"styles/custom.css": THEME})
    build_all(tmp_path, services)
    found = found_in(tmp_path / "out", MARKER)
    assert sorted(found) == [f"Zv{1000 + n}z" for n in range(len(AS_TYPED))]
