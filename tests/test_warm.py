"""A process that has built a book before gives the site and the diagnostics of one that has not."""

import random
import shutil

import pytest

from books import write_book
from jopan import resolve
from jopan.base import files
from jopan.base.diagnostics import BookError
from jopan.base.edition import Edition
from jopan.base.memory import Memory
from jopan.build import opened
from jopan.outputs.site.build import Site
from jopan.outputs.site.pieces import Pieces
from samples import svg

CONFIG = """
bibliography: [r.bib]
notation: n.yaml
editions: {student: {solutions: none}}
"""
FIXED = [
    "## 하나 {lecture=1}\n\n@eq-a를, @def-a와 @sec-b, @bx를 보라. [용어]{.term} $\\eqref{eq-a}$",
    "## 둘 {lecture=2}\n\n[저기](01.md#소절) $\\m + z$ [@kim] [뜻]{.term} {{< value s.x >}}",
    "## 셋\n\n{{< include _i.md >}}\n\n![그림](p.svg){#fig-p}\n\n::: {.sol #sol-a}\n답[^n]\n:::",
]
# Each is in one chapter or another, in one of its forms.
MOVING = [
    ["$$a$$ {#eq-a}", "$$b$$ {#eq-b}\n\n$$a$$ {#eq-a}", "::: {.draft}\n$$a$$ {#eq-a}\n:::"],
    ["::: {.def #def-a}\n[뜻]{.term en=sense}\n:::", "::: {.def #def-a .unnumbered}\n글\n:::"],
    ["### 소절 {#sec-b}", "### 딴 이름 @eq-a {#sec-b}", "## 소절 {#sec-b lecture=3}"],
    ["::: {#bx}\n글\n:::", '::: {#bx .content-visible when-format="pdf"}\n글\n:::'],
    ["[용어]{.term en=term}", "[용어]{.term en=word}", ""],
    ["[@lee]", "@kim은", "@kin2020", ""],
    ["::: {.exr #exr-a}\n문제\n:::", '::: {.exr #exr-a unless-profile="student"}\n문제\n:::', ""],
    ["$z$ @fig-p", "$y$ 붓꽃", "[글]{.odd}", "@eq-b"],
]
FILES = {
    "content/_i.md": ["넣은 글", "$$c$$ {#eq-c}", "[뜻]{.term en=meaning} ![](p.svg)"],
    "content/p.svg": [svg(100, 30, 1), svg(90, 30, 2)],
    "content/r.bib": [
        "@book{kim, author={Kim, A}, title={T}, year=2020}"
        f"@book{{lee, author={{{name}, B}}, title={{U}}, year=2021}}"
        for name in ("Lee", "Yi")
    ],
    "content/n.yaml": [
        f"topics: [{{title: 기호, symbols: [{{tex: {tex}, meaning: 뜻}}]}}]\n"
        "datasets: [{name: 붓꽃, description: 꽃}]"
        for tex in "zy"
    ],
    "figures/s.py": [f"def compute(rng): return {{'x': {x}}}" for x in (1, 2)],
    "macro": ["$\\def\\m{p}$", "$\\def\\m{q}$"],
}


def write(root, places, texts):
    texts = dict(texts)
    titles = [f"# 장 1\n\n{texts.pop('macro')}", "# 장 2", "# 장 3\n\n[^n]: 주."]
    chapters = [
        "\n\n".join([title, fixed, *(text for at, text in places if at == index)])
        for index, (title, fixed) in enumerate(zip(titles, FIXED))
    ]
    return write_book(root, *chapters, config=CONFIG, files=texts)


def site(root, services, edition, memory, with_drafts=False):
    is_warm = bool(memory.settings)
    with opened(root, services=services, edition=edition) as project:
        book = project.load_book(with_drafts)
        read = dict(project.sources.digests), set(project.sources.texts)
        try:
            site = Site(project.workshop(book), book, False, memory)
            ahead = is_warm and site.page("03.html", ())
            made = {name: files.bytes_of(content) for name, content in site.files().items()}
            assert not is_warm or ahead == made.get("03.html")
        except BookError:
            made = {}
        return made, project.report.diagnostics, read


@pytest.mark.parametrize("edition", ["", "student"])
def test_after_edits_that_cross_chapters(tmp_path, services, monkeypatch, edition):
    monkeypatch.setattr(files, "SETTLED_SECONDS", 0.05)
    rng, warm, pages, built = random.Random(edition), Memory(3), Memory(), 0
    places = [(0, forms[0]) for forms in MOVING]
    texts = {name: forms[0] for name, forms in FILES.items()}
    for step in range(40):
        if (index := rng.randrange(len(MOVING) + 3)) < len(MOVING):
            places[index] = rng.randrange(3), rng.choice(MOVING[index])
        else:
            name = rng.choice(list(FILES))
            texts[name] = rng.choice(FILES[name])
        write(tmp_path, places, texts)
        drafts = rng.random() < 0.2
        monkeypatch.setattr(services, "memory", warm)
        again = site(tmp_path, services, Edition(edition), pages, drafts)
        monkeypatch.setattr(services, "memory", Memory())
        assert again == site(tmp_path, services, Edition(edition), Memory(), drafts), step
        built += bool(again[0])
    assert built > 15


def test_after_edits_to_terms_and_to_what_is_around_them(tmp_path, services, monkeypatch):
    twice = "[$z$ 값]{.term .main en=value}\n\n[$z$ 값]{.term .main also=제트}"
    edits = [
        twice,
        f"새 글\n\n{twice}",  # Only the warning's lines change.
        "[뜻]{.term en=sense}",
        "::: {.def}\n[뜻]{.term en=sense}\n:::",
        "::: {.exr}\n[뜻]{.term en=sense}\n:::",
        "::: {.content-visible when-format=pdf}\n[뜻]{.term en=sense}\n:::",
        "::: {.draft}\n[뜻]{.term en=sense}\n:::",
        "## 절\n\n[뜻]{.term en=sense}",
        "[@eq-a의 값]{.term}",
        "$$b$$ {#eq-b}\n\n[@eq-a의 값]{.term}",
    ]
    warm, pages, warnings = Memory(3), Memory(), []
    for text in edits:
        write_book(tmp_path, f"# 앞\n\n{text}\n\n$$a$$ {{#eq-a}}", "# 뒤\n\n[뜻]{.term} @eq-a")
        monkeypatch.setattr(services, "memory", warm)
        again = site(tmp_path, services, Edition(), pages)
        monkeypatch.setattr(services, "memory", Memory())
        assert again[0] and again == site(tmp_path, services, Edition(), Memory()), text
        warnings += [item.line for item in again[1] if ".main twice" in item.message]
    assert warnings == [5, 7]


def test_a_new_paragraph_keeps_the_index_and_the_other_chapters_targets(tmp_path, services):
    def load(added):
        write_book(tmp_path, f"# 앞\n\n{added}[뜻]{{.term}}", "# 뒤\n\n$$a$$ {#eq-a}")
        with opened(tmp_path, services=services) as project:
            return project.load_book()

    before, after = load(""), load("새 글\n\n")
    assert after.index and after.index is before.index
    assert after.targets["eq-a"] is before.targets["eq-a"]


def test_an_edit_resolves_only_its_chapter(tmp_path, services, monkeypatch):
    site(write_book(tmp_path, "$$a$$ {#eq-a}", "@eq-a"), services, Edition(), Memory())
    shutil.rmtree(tmp_path / ".cache")
    numbered, number = [], resolve.number
    monkeypatch.setattr(resolve, "number", lambda c, *a: numbered.append(c.slug) or number(c, *a))
    site(write_book(tmp_path, "글\n\n$$a$$ {#eq-a}", "@eq-a"), services, Edition(), Memory())
    assert "01" in numbered and "02" not in numbered


def test_a_new_paragraph_writes_only_its_section(tmp_path, services, monkeypatch):
    text, memory = "# 장\n\n## 앞\n\n{}글\n\n## 뒤\n\n`a` **글**", Memory()
    site(write_book(tmp_path, text.format("")), services, Edition(), memory)
    written, write = [], Pieces._write
    monkeypatch.setattr(Pieces, "_write", lambda p, *a: written.append(a[0]) or write(p, *a))
    site(write_book(tmp_path, text.format("새 글\n\n")), services, Edition(), memory)
    assert written == ["01.1"]

    own = "{% macro heading(node, attributes, title) %}line {{ node.line }}{% endmacro %}"
    for added, line in (("", b"line 7"), ("새 글\n\n", b"line 9")):
        write_book(tmp_path, text.format(added), files={"templates/shared/blocks.html": own})
        assert line in site(tmp_path, services, Edition(), memory)[0]["01.html"]


def test_an_own_template_that_reads_the_book_shows_an_edit_on_every_page(tmp_path, services):
    base = (
        '{% extends "default/site/base.html" %}'
        "{% block head %}<!--{{ book.chapters[1].blocks|length }} blocks-->{% endblock %}"
    )
    own, memory = {"templates/site/base.html": base}, Memory()
    for count in (1, 2):
        write_book(tmp_path, "# 하나", "# 둘" + "\n\n글" * count, files=own)
        made = site(tmp_path, services, Edition(), memory)[0]
        assert all(b"%d blocks" % count in made[page] for page in ("01.html", "index.html"))
