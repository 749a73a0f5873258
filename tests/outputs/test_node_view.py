"""What a book's own templates can see of a node, and what they cannot reach."""

import pytest

from books import load, write_book
from jopan.base.diagnostics import BookError
from jopan.base.sources import Sources
from jopan.outputs.html.theme import Theme
from pdfs import print_book

CHAPTER = """\
# 장

## 첫 *절* {#sec-a .hard en="First" owner="kim"}

::: {#def-a .def title="평균"}
값 $x$의 합.
:::

| 가 |
|---|
| 1 |

: 작은 표 {#tbl-a}

```sh
ls
```
"""


@pytest.fixture(scope="module")
def render(tmp_path_factory):
    root = write_book(tmp_path_factory.mktemp("view"), CHAPTER)
    section = load(root)[0].body[0].sections[0]
    (root / "templates").mkdir()  # Its own templates run in the sandbox.
    environment = Theme(Sources(root)).environment
    names = dict(zip(("heading", "box", "table", "code"), section.body))
    return lambda text: environment.compile_expression(text)(section=section, **names)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("section.body | map(attribute='kind') | list", ["heading", "box", "table", "code"]),
        ("[heading.id, heading.classes, heading.line]", ["sec-a", ["hard"], 3]),
        ("section.heading.attrs.level", "2"),
        ("[heading.attrs.number, heading.attrs.en, heading.attrs.owner]", ["1.1", "First", "kim"]),
        ("heading.children | map(attribute='kind') | list", ["text", "emph"]),
        ("[box.attrs.kind, box['attrs'].name, box.classes]", ["def", "정의 1.1", ["def"]]),
        ("box.children | map(attribute='kind') | list", ["title", "paragraph"]),
        ("box.first('title').children[0].text", "평균"),
        ("box.walk('math') | map(attribute='text') | list", ["x"]),
        ("[table.attrs.name, table.children[0].kind]", ["표 1.1", "caption"]),
        ("table.children[1].classes", ["head"]),
        ("[code.text, code.attrs, code.id]", ["ls", {"lang": "sh"}, ""]),
    ],
)
def test_a_node_has_its_documented_names(render, expression, expected):
    assert render(expression) == expected


@pytest.mark.parametrize("reach", ["w.workshop.report", "w['workshop'].workers"])
def test_a_template_cannot_reach_the_workshop(tmp_path, services, reach):
    write_book(tmp_path, "# 장", files={"templates/print/cover.html": f"{{{{ {reach} }}}}"})
    with pytest.raises(BookError, match="SecurityError"):
        print_book(tmp_path, services)
