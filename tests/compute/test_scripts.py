import os
import subprocess
from contextlib import closing

import msgspec
import numpy as np
import pytest
from PIL import Image

from books import jopan, write_book
from jopan.base.workers import CAN_FORK, Workers
from jopan.compute import WORKER
from jopan.model.geometry import MM
from jopan.model.results import Job, Outcome, View

WAYS = [("run_once", False), ("run_forked", True)] if CAN_FORK else [("run_once", False)]
FIGURE = "![](../figures/a.py)"
LINE = """
    HEIGHT = 40
    def compute(rng):
        print("debugging")
        return {"x": rng.normal()}
    def draw(fig, result):
        ax = fig.subplots()
        ax.semilogy([1e-2, 1])
        ax.set_xlabel(r"평균 $\\mu$")
"""


def test_a_script_draws_at_the_size_at_which_it_is_printed(read):
    text = f"{FIGURE}\n\n{FIGURE}{{.column-page}}\n\n{FIGURE}{{width=50%}}\n\n"
    text += FIGURE + "{width=40mm}\n\n"
    loaded = read(text + "{{< value a.x .9f >}}", files={"figures/a.py": LINE})
    pictures = list(loaded.book.pictures.values())
    assert [round(p.width / MM, 1) for p in pictures] == [125, 259, 62.5, 40]
    assert {round(p.height / MM, 1) for p in pictures} == {40}
    assert [p.faults for p in pictures] == [[]] * 4
    assert loaded.texts() == [f"{np.random.default_rng(0).normal():.9f}"]


NAMED = {
    "figures/helpers.py": "def draw_frame(fig, result): raise ValueError",
    "figures/a.py": """
        import warnings
        from helpers import draw_frame
        from jopan import plot
        warnings.simplefilter("error")
        HEIGHT = {"": 30, "loss": 40}
        runs = []
        def compute(rng):
            runs.append(1)
            return {}
        def draw_node(ax, node): raise ValueError
        def draw(fig, result): plot.box(plot.canvas(fig), (50, 9), (20, 9), "상자")
        def draw_loss(fig, result): fig.subplots().plot([1, 2])
        def draw_정확도(fig, result):
            assert len(runs) == 1
            fig.subplots().plot([2, 1])
    """,
}


def test_named_drawings_share_one_computation(read):
    text = f"{FIGURE}\n\n![](../figures/a.py#loss)\n\n![](../figures/a.py#정확도)"
    pictures = read(text, files=NAMED).book.pictures.values()
    assert [round(p.height / MM) for p in pictures] == [30, 40, 62]


@pytest.mark.parametrize("name", ["los", "frame"])
def test_an_unknown_drawing_is_reported_where_it_is_shown(read, name):
    fault = read.fault(f"![](../figures/a.py#{name})", files=NAMED)
    assert fault.startswith("content/")
    assert f"defines no draw_{name}(fig, result) (it draws a.py, a.py#loss, a.py#정확도)" in fault


def test_the_figure_command_writes_every_drawing(tmp_path):
    root = write_book(tmp_path, "", files=NAMED)
    jopan("figure", root / "figures/a.py")
    written = {path.name for path in (root / "out/figures").iterdir()}
    assert written == {"a.png", "a-loss.png", "a-정확도.png"}


def test_a_missing_glyph_is_reported(read):
    script = "def draw(fig, result): fig.text(0.5, 0.5, '\\u0e01')"
    assert "warning: missing glyph" in read.fault(FIGURE, files={"figures/a.py": script})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("assert 1 < 0, '기울기'", "3: error: AssertionError: 기울기\n    figures/a.py:3: assert"),
        ("np.ones(2) @ np.ones(3)", "3: error: ValueError: matmul"),
        ("x = (", "3: error: SyntaxError: '(' was never closed"),
        ("sys.exit(3)", "3: error: SystemExit: 3"),
        ("raise KeyboardInterrupt", "3: error: KeyboardInterrupt"),
        ("raise ValueError('a\\udc80')", "3: error: ValueError: a\n"),
        ("input()", "(a build has no keyboard"),
        ("compute(rng)", "3: error: RecursionError"),
        ("return [1]", "compute must return a dict of results, not list"),
        ("return {}\nHEIGHT = {'los': 40}\ndraw = print", "HEIGHT names 'los'"),
        ("return {}\ndef draw(fig, result): pass", "draw left its figure empty"),
        ("return {}\nHEIGHT = '4cm'\ndraw = print", "HEIGHT is in mm"),
        ("os._exit(7)", "Python died while running it"),
    ],
)
def test_a_failure_shows_only_the_authors_lines(read, body, message):
    script = f"import os, sys, numpy as np\ndef compute(rng):\n    {body}\n"
    fault = read.fault(FIGURE + "\n\n{{< value a.x >}}", files={"figures/a.py": script})
    assert fault.startswith("figures/a.py:")
    assert message in fault
    assert "jopan" not in fault and "site-packages" not in fault


def test_a_script_that_hangs_is_stopped(read):
    files = {"figures/a.py": "import time\ndef compute(rng): time.sleep(600)"}
    fault = read.fault("{{< value a.x >}}", config="timeout: 0.3", files=files)
    assert fault == 'figures/a.py: error: stopped after 0.3 s (set "timeout" in book.yaml)'


def test_two_scripts_cannot_share_a_name(read):
    files = {"figures/x/a.py": LINE, "figures/y/a.py": LINE, "figures/z/a.py": "library = 1"}
    assert "figures/x/a.py has the same name" in read.fault("", files=files)


@pytest.mark.parametrize(("function", "reuse"), WAYS)
def test_nothing_leaks_into_the_next_script_of_a_worker(tmp_path, function, reuse):
    head = """
        import decimal, os, random, sys, threading, time, warnings
        import matplotlib as mpl, matplotlib.pyplot as plt, numpy as np, pandas as pd
        import shared, sklearn
        from jopan import plot
    """
    files = {
        "figures/shared.py": """
            import matplotlib as mpl
            mpl.colormaps.register(mpl.colormaps["gray"], name="ours")
            seen = []
        """,
        "figures/look.py": f"""{head}
        def compute(rng):
            return {{"state": repr([
                sklearn.get_config(), shared.seen, random.random(), np.random.rand(), rng.random(),
                np.pi, plot.BLUE,
                np.array([1 / 3]), pd.Series([1 / 3]), pd.get_option("mode.chained_assignment"),
                np.geterr(), os.getcwd(), os.environ.get("LEAK"), sys.path, plt.get_fignums(),
                sys.getrecursionlimit(), decimal.Decimal(1) / 3, warnings.filters[:1],
            ])}}
        def draw(fig, result):
            fig.subplots().plot([1, 2], "b")
        """,
        "figures/meddle.py": f"""{head}
        def compute(rng):
            shared.seen.append(1), random.random(), np.random.rand(), plt.figure()
            np.pi, plot.BLUE, os.environ["LEAK"], decimal.getcontext().prec = 3, "blue", "1", 2
            np.set_printoptions(precision=1), np.seterr(all="raise")
            pd.set_option("display.precision", 1, "mode.chained_assignment", None)
            plt.style.use("ggplot"), os.chdir(".."), sys.path.append("x")
            mpl.colors.get_named_colors_mapping()["b"] = "red"
            sklearn.set_config(transform_output="pandas")
            threading.Thread(target=time.sleep, args=[600]).start()
            sys.setrecursionlimit(900), warnings.simplefilter("error")
            return {{"done": True}}
        """,
    }
    root = write_book(tmp_path, files=files).resolve()
    look, meddle = Job("figures/look.py", (View("", 100),)), Job("figures/meddle.py")
    workers = Workers(WORKER, reuse)
    try:
        jobs = (look, meddle, look)
        results = [workers.submit(function, root, job).result() for job in jobs]
    finally:
        workers.close()
    before, meddled, after = (msgspec.msgpack.decode(result, type=Outcome) for result in results)
    assert before.unseen is None
    assert meddled.values and before.values and before.drawings
    assert (after.values, after.drawings) == (before.values, before.drawings)


@pytest.mark.skipif(not CAN_FORK, reason="only forks share a worker")
def test_what_a_worker_prepares_for_its_copies_changes_no_result(tmp_path):
    script = """
        import warnings
        warnings.simplefilter("error")
        from words import WORDS
        def draw(fig, result): fig.subplots().set_title(WORDS)
    """
    root = write_book(tmp_path, files={"figures/a.py": script}).resolve()
    job = Job("figures/a.py", (View("", 100),))

    last = "'힘 漢 $x_j$'"
    with closing(Workers(WORKER)) as workers:
        for words in ("'가나 $y$'", "1 is 1", "1 is 1", last, last):
            (root / "figures/words.py").write_text(f"WORDS = {words}", "utf-8")
            result = workers.submit("run_forked", root, job).result()
            warm = msgspec.msgpack.decode(result, type=Outcome)
            assert warm.failed == (words == "1 is 1")  # Compiling that warns, each time.
    with closing(Workers("jopan.compute.execute")) as workers:
        cold = workers.submit("run", root, job).result()
    assert (warm.drawings, warm.reads, warm.unseen) == (cold.drawings, cold.reads, cold.unseen)


def test_figure_runs_one_script_alone(tmp_path):
    root = write_book(tmp_path / "내 책", "", files={"figures/a.py": LINE})
    lines = jopan("figure", root / "figures/a.py").stdout.splitlines()
    assert lines[:2] == ["debugging", f"a.x = {np.random.default_rng(0).normal()}"]
    with Image.open(root / "out/figures/a.png") as image:
        assert image.width == int(125 / 25.4 * 200)


def test_figure_gives_a_builds_results_under_a_legacy_locale(read):
    script = "def compute(rng): return {'x': len(open('x.txt').read()), 'hash': hash('a')}"
    files = {"figures/a.py": script, "figures/x.txt": "한글"}
    built = read("{{< value a.x >}} {{< value a.hash >}}", files=files).texts()[0]
    subprocess.run(["localedef", "-i", "ko_KR", "-f", "CP949", read.root / "ko"], check=True)
    legacy = {"LOCPATH": str(read.root), "LC_ALL": "ko", "PYTHONUTF8": "0", "PYTHONHASHSEED": "5"}
    printed = jopan("figure", read.root / "figures/a.py", env=os.environ | legacy).stdout
    assert printed.split()[2::3] == built.replace("−", "-").split()
