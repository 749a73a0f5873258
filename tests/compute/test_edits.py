"""An edit reruns no more than it must, and leaves the same results as a clean build."""

import shutil

import pytest

from jopan.compute.edits import is_harmless

TEXT = "{{< value a.run >}}\n\n![](../figures/a.py)"
HELPER = '"""도우미"""\nSEEN = []\ndef size():\n    """Three."""\n    return 3\n'
SCRIPT = """
import functools, itertools, random, uuid, warnings
from dataclasses import dataclass
from pathlib import Path
import matplotlib as mpl, numpy as np, pandas as pd
from helper import SEEN, size
HEIGHT = 30
LIMITS = (0, 1)
{top}
def compute(rng):
    result = {{"run": uuid.uuid4().hex, "x": rng.normal(size=size()), "limits": (0, 1)}}
    {compute}
    return result
def draw(fig, result):
    {draw}
    fig.text(0.1, 0.5, "처음")
"""


def files(top="", compute="", shown="result['x']"):
    source = SCRIPT.format(top=top, compute=compute, draw=f"fig.text(0, 0, str({shown}))")
    return {"figures/a.py": source, "figures/helper.py": HELPER}


def build(read, files):
    loaded = read(TEXT, files=files)
    outcome = loaded.book.results.outcomes["figures/a.py"]
    return loaded.texts()[0], (outcome.drawings, outcome.reads, outcome.writes, outcome.code)


def edit(files, old, new):
    assert any(old in source for source in files.values())
    return {name: source.replace(old, new) for name, source in files.items()}


def test_comments_and_docstrings_rerun_nothing(read):
    book = files(top="Path(__file__).resolve(); warnings.warn('quoted')", shown="uuid.uuid4()")
    run, (picture, *_) = build(read, book)
    book = edit(edit(book, "Three.", "셋"), "HEIGHT", "# A note.\n\n\nHEIGHT")
    again, (same, *_) = build(read, book)
    assert (again, same) == (run, picture)
    assert read(TEXT, execute=False).texts()[0] == run
    fault = read.fault(TEXT, files=edit(book, "return 3", "return 1 / 0"))
    assert fault.startswith("figures/a.py:14: error: ZeroDivisionError")


@pytest.mark.parametrize(
    ("seen", "old", "new"),
    [
        ("size.__doc__", "Three.", "Four."),
        ("size.__code__.co_firstlineno", "SEEN = []", "\nSEEN = []"),
        ("Path('helper.py').read_text('utf-8')", "SEEN = []", "SEEN = []  # None."),
    ],
)
def test_unless_the_code_can_see_them(read, seen, old, new):
    book = files(compute=f"result['x'] = {seen}")
    assert build(read, book)[1][0] != build(read, edit(book, old, new))[1][0]


POINT = "@dataclass(frozen=True)\nclass Point:\n    x: float"


@pytest.mark.parametrize(
    ("top", "compute", "shown", "is_kept"),
    [
        ("", "", "result['limits'], LIMITS", True),
        ("", "np.random.rand(); random.random()", "np.random.rand(), random.random()", True),
        ("", "result['y'] = result['x'][1:]", "result['x'].fill(0), result['y']", True),
        ("ALL = [1]", "result['x'] = ALL", "result['x'].append(2), ALL", True),
        (POINT, "result['x'] = Point(2), size", "result['x'][0], result['x'][1]()", True),
        ("", "Path('log.txt').write_text('1')", "Path('log.txt').read_text()", True),
        ("ALL = [[1]]", "result['x'] = ALL[0]", "result['x'].append(2), ALL", False),
        ("", "global left; left = 1", "left", False),
        ("", "SEEN.append(1)", "SEEN", False),
        ("", "size.calls = 1", "size.calls", False),
        ("GRID = np.zeros(2)", "GRID[0] = 1", "GRID", False),
        ("DATA = pd.DataFrame({'a': [1]})", "DATA.loc[0, 'a'] = 2", "DATA.a[0]", False),
        ("own = np.random.default_rng(1)", "own.random()", "own.random()", False),
        ("count = itertools.count()", "next(count)", "next(count)", False),
        ("load = functools.cache(lambda: [])", "load().append(1)", "load()", False),
        ("", "mpl.rcParams['font.size'] = 9", "1", False),
        ("", "import sklearn; sklearn.set_config(display='text')", "1", False),
        ("", "result['x'] = lambda: 1", "result['x']()", False),
    ],
)
def test_an_edit_to_a_drawing_gives_what_a_clean_build_gives(read, top, compute, shown, is_kept):
    book = files(top, compute, f"({shown})")
    first, before = build(read, book)
    book = edit(edit(book, "처음", "나중"), "30\nLIMITS = (0, 1)", "40\nLIMITS = (0, 2)")
    second, cached = build(read, book)
    assert (second == first) == is_kept and cached[0] != before[0]
    shutil.rmtree(read.root / ".cache")
    assert build(read, book)[1] == cached


def test_a_kept_result_outlives_a_broken_drawing_but_not_its_data(read):
    book = files(compute="result['x'] = Path('x.csv').read_text()") | {"figures/x.csv": "1"}
    first = build(read, book)[0]
    assert "NameError" in read.fault(TEXT, files=edit(book, '"처음"', "missing"))
    assert build(read, edit(book, "처음", "나중"))[0] == first
    assert build(read, {"figures/x.csv": "2"})[0] != first


PARTS = """
from jopan.plot import BLUE
import helper
N = 3
M = N + 1
WIDE = 2
def both(): return M
def label(): return WIDE
def compute(rng): return {"x": both()}
def draw(fig, result): both(), label()
if __name__ == "__main__": draw(None, compute(None))
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("BLUE", "BLUE, RED", True),
        ("WIDE = 2", "WIDE = 3", True),
        ("return WIDE", "return 0", True),
        ("def draw(", "def draw_other(fig, result): pass\ndef draw(", True),
        ("N = 3", "N = 3.0", False),
        ("return M", "return N", False),
        ("WIDE = 2", "WIDE = helper.reset()", False),
        ("WIDE = 2", "helper.WIDE = 2", False),
        ("import helper", "import helper, seaborn", False),
        ("def label", "@helper.register\ndef label", False),
        ("def label()", "def both()", False),
        ("return WIDE", "break", False),
    ],
)
def test_what_compute_can_reach(old, new, expected):
    before, after = ({"a.py": code.encode()} for code in (PARTS, PARTS.replace(old, new)))
    assert is_harmless(before, after, (), "a.py") == expected
    assert not is_harmless(before, after, ())


def test_a_lab_that_asks_for_help_sees_docstrings():
    before, after = {"a.py": b'"One."'}, {"a.py": b'"Two."'}
    assert is_harmless(before, after, ["import a"])
    assert not is_harmless(before, after, ["import a; help(a)"])
