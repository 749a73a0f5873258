"""Only what `publish` lists goes out."""

import unicodedata

import pytest

from books import outputs, write_book
from jopan.build import opened
from jopan.outputs.site.listings import LARGEST_BYTES, published_files
from sites import build, contents, parse

SCRIPT = """\
    from pathlib import Path
    import config  # private-script

    def draw(fig, result):
        here = Path(__file__).parent
        (here / "정답.txt").exists()
        fig.subplots().plot([len((here / name).read_text()) for name in ("grades.csv", "open.csv")])
    """
PRIVATE = ["figures/grades.csv", "figures/config.py", "figures/정답.txt"]


@pytest.mark.parametrize("listed", [[], ["open.csv"]])
def test_what_a_script_reads_stays_private_unless_it_is_listed(tmp_path, services, listed):
    files = dict.fromkeys(PRIVATE, "'private-data'") | {
        "figures/a.py": SCRIPT,
        "figures/open.csv": "1",
    }
    config = f"publish: {[f'../figures/{name}' for name in listed]}"
    write_book(tmp_path, "![그림](../figures/a.py)", config=config, files=files)
    site = build(tmp_path, services)
    build(tmp_path, services, single_file=True)
    marks = [mark.encode() for mark in ("private-", "grades", "정답", "config.py")]
    assert [
        name for name, data in contents(tmp_path / "out").items() if any(m in data for m in marks)
    ] == []
    assert [
        name.split("/")[-1] for name in outputs(tmp_path) if "/files/figures/" in name
    ] == listed
    assert parse(site / "01.html").xpath("//a[starts-with(@href, 'code/')]/text()") == listed


def test_listings_that_share_a_frame_are_as_their_template_writes_them(tmp_path, services):
    files = {"figures/a&b.py": "def draw(fig, result): fig.subplots().plot([1])  # <!--slot-->"}
    write_book(tmp_path, "![그림](../figures/a&b.py)", config="publish: [../figures]", files=files)
    shared = contents(build(tmp_path, services) / "code")
    (tmp_path / "templates").mkdir()
    assert shared and shared == contents(build(tmp_path, services) / "code")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    names = """README.md figures/a.py figures/api_key_demo.py figures/.env figures/.x/a.csv
        figures/a.py~ figures/__pycache__/a.pyc figures/data/README.md figures/data/a[1].csv
        figures/data/b.csv figures/part.md content/exam.qmd content/img/a.txt
        out/a.txt _book/a.html env/pyvenv.cfg"""
    files = dict.fromkeys([*names.split(), unicodedata.normalize("NFD", "자료/표.csv")], "")
    root = tmp_path_factory.mktemp("listings") / "book"
    write_book(root, "{{< include ../figures/part.md >}}", files=files)
    (root.parent / "outside.csv").write_text("")
    (root / "odd").mkdir()
    for name, target in (
        ("a", "../../outside.csv"),
        ("b", "../figures/.env"),
        ("c", "../figures/a.py"),
        ("loop", "."),
    ):
        (root / "odd" / name).symlink_to(target)
    with (root / "odd" / "large").open("wb") as file:
        file.truncate(LARGEST_BYTES + 1)
    return root


DATA = ["figures/data/README.md", "figures/data/a[1].csv", "figures/data/b.csv"]
FIGURES = ["figures/a.py", "figures/api_key_demo.py", *DATA]
ODD = ["odd/a is left out", "odd/b is left out", "odd/large is left out"]


@pytest.mark.parametrize(
    "entry, files, said",
    [
        ("../figures", FIGURES, []),
        ("..\\figures\\data\\", DATA, []),
        ("../figures/*", FIGURES, []),
        ("../figures/*.py", FIGURES[:2], []),
        ("../figures/**/*.csv", DATA[1:], []),
        ("../figures/data/a[1].csv", DATA[1:2], []),
        ("../figures/.env", ["figures/.env"], []),
        ("../자료", ["자료/표.csv"], []),
        (".", ["content/img/a.txt"], []),
        ("..", ["README.md", "content/img/a.txt", *FIGURES, "odd/c", "자료/표.csv"], ODD),
        ("01.md", [], ["source of the book's text"]),
        ("../out", [], ["it is an output"]),
        ("figures", [], ['matches no file (paths start at book.yaml: did you mean "../figures"?']),
        ("../figurs", [], ['did you mean "figures"?']),
        ("../figures/*.txt", [], ['book.yaml:3: warning: publish: "../figures/*.txt" matches no']),
        ("../../outside.csv", [], ["error"]),
        ("/", [], ["error"]),
    ],
)
def test_what_an_entry_selects(root, services, entry, files, said):
    write_book(root, "{{< include ../figures/part.md >}}", config=f"publish: ['{entry}']")
    with opened(root, services=services) as project:
        found = published_files(project.sources, project.load_book(), project.report)
    assert [unicodedata.normalize("NFC", file) for file in found] == files
    reported = sorted(map(str, project.report.diagnostics))
    assert len(reported) == len(said) and all(a in b for a, b in zip(said, reported)), reported


@pytest.mark.parametrize(
    "config, exam",
    [
        ("editions: {instructor: {chapters: [01.md, exam.md]}}", ""),
        (
            "through: 1\nlectures: [{number: 1, title: a}, {number: 2, title: b}]",
            "## b {lecture=2}",
        ),
    ],
)
def test_a_script_for_what_is_withheld_stays_back(tmp_path, services, config, exam):
    script, shown = "def draw(fig, result):\n    fig.subplots()", "![](../figures/exam.py)"
    files = {"figures/open.py": script, "figures/exam.py": script, "content/exam.md": shown}
    text = "## a {lecture=1}\n\n![](../figures/open.py)" + (
        f"\n\n{exam}\n\n{shown}" if exam else ""
    )
    write_book(tmp_path, text, config=f"publish: [../figures]\n{config}", files=files)
    with opened(tmp_path, services=services) as project:
        found = published_files(project.sources, project.load_book(), project.report)
    assert found == ["figures/open.py"]


LABS = """
```{python}
#| tags: [solution]
import sys
sys.path.insert(0, "../lab")
import both, closed
from pathlib import Path
closed.solve(), both.load("closed.csv"), Path("../lab/정답.txt").exists()
[path.read_text() for path in Path("../lab/exam").glob("*.csv")]
Path("../lab", "written" + ".csv").write_text("1")
```

```{python}
import both
closed_data = both.load("open.csv")
```

::: sol
[답](../lab/key.pdf) [자료](../lab/open.csv)

```{python}
#| eval: false
from unrun import solve
solve("../lab/unrun.csv", "../lab/unused.txt")
```
:::

```python
open("unused.txt")
```
"""


def test_what_only_a_withheld_lab_uses_stays_back(tmp_path, services):
    public = {
        "both.py": "from pack import deep\ndef load(name): return open(f'../lab/{name}').read()",
        "pack/__init__.py": "",
        "pack/deep.py": "open('../lab/table.csv').read()",
        **dict.fromkeys(("table.csv", "open.csv", "unused.txt"), "1"),
    }
    private = {
        "closed.py": "import indirect\ndef solve(): open('../lab/closed_data.txt').read()",
        **dict.fromkeys(("indirect.py", "closed_data.txt", "closed.csv", "정답.txt"), "1"),
        **dict.fromkeys(("exam/a.csv", "key.pdf", "unrun.py", "unrun.csv"), "1"),
    }
    files = {f"lab/{name}": text for name, text in (public | private).items()}
    write_book(tmp_path, LABS, config="publish: [../lab]\nsolutions: none", files=files)
    for _ in ("run", "cached"):
        with opened(tmp_path, services=services) as project:
            found = published_files(project.sources, project.load_book(), project.report)
        assert found == sorted(f"lab/{name}" for name in public)


@pytest.mark.parametrize("execute", [True, False])
def test_what_is_only_named_in_private_stays_back(tmp_path, services, execute):
    draw = "def draw(fig, result):\n    fig.subplots()\n"
    public = {"open.py": f"import shared\n{draw}", "shared.py": "", "free.csv": ""}
    private = {
        "mid.md": "![](mid.svg) ![](exam.py)",
        "exam.py": f"import shared, marking\n{draw}",
        "marking.py": "NAME = '성적.csv'",
        "both.py": f"{draw}draw_key = draw",
        "answer.py": f"import solver\n{draw}",
        **dict.fromkeys(("mid.svg", "성적.csv", "solver.py"), ""),
    }
    text = """
        ![](../figures/open.py) ![](../figures/both.py)

        ::: hidden
        ![](../figures/both.py#key) ![](../figures/answer.py)
        :::
    """
    config = "publish: [../figures]\neditions: {instructor: {appendices: [../figures/mid.md]}}"
    files = {f"figures/{name}": text for name, text in (public | private).items()}
    write_book(tmp_path, text, config=config, files=files)
    with opened(tmp_path, execute, services) as project:
        found = published_files(project.sources, project.load_book(), project.report)
    assert found == sorted(f"figures/{name}" for name in public)


def selected(root, services, entries):
    settings = root / "content/book.yaml"
    text = settings.read_text("utf-8").partition("publish")[0]
    settings.write_text(f"{text}\npublish: {[f'../lab/{entry}' for entry in entries]}", "utf-8")
    with opened(root, services=services) as project:
        found = published_files(project.sources, project.load_book(), project.report)
    said = [item.message for item in project.report.diagnostics if "publish" in item.message]
    return [file.removeprefix("lab/") for file in found], said


def test_a_file_shown_in_part_goes_out_only_by_name(tmp_path, services):
    parts = {"part.py": ":end-before: ANSWER\n", "rows.csv": ":lines: 1\n", "whole.py": ""}
    text = "".join(
        f"```{{literalinclude}} ../lab/{name}\n{cut}```\n\n" for name, cut in parts.items()
    )
    write_book(tmp_path, text, files={f"lab/{name}": "a = 1\n# ANSWER\nb = 2\n" for name in parts})
    found, said = selected(tmp_path, services, [""])
    assert found == ["whole.py"]
    assert len(said) == 2 and all("only a part" in message for message in said)
    assert selected(tmp_path, services, ["*", "part.py", "rows.csv"]) == (list(parts), [])


@pytest.mark.parametrize(
    ("code", "is_computed"),
    [
        ('pd.read_csv(f"../lab/week{n}.csv")', True),
        ("for path in folder.iterdir(): pass", True),
        ('table("../lab/" + name)', True),
        ('read.csv(paste0(folder, "week", n))', True),
        ("import helper\nhelper.week(3)", True),
        ('pd.read_csv("../lab/open.csv", sep=",")\nload_iris(as_frame=True)', False),
        ('print(f"{loss:.3f}", "%.2f" % x)', False),
    ],
)
def test_what_unrun_code_may_reach_goes_out_only_by_name(tmp_path, services, code, is_computed):
    text = f"```python\nimport helper\nopen('open.csv')\n```\n\n::: sol\n```\n{code}\n```\n:::"
    files = {f"lab/{name}": "1" for name in ("LICENSE", "open.csv", "week3.csv")}
    files["lab/helper.py"] = "def week(n): return open(FOLDER / NAMES[n])"
    write_book(tmp_path, text, config="solutions: none", files=files)
    found, said = selected(tmp_path, services, ["", "LICENSE"])
    assert found == ["LICENSE", "helper.py", "open.csv", *([] if is_computed else ["week3.csv"])]
    assert len(said) == is_computed
