"""Results that depend on more than the book's files are never left stale in silence."""

import datetime
import http.server
import os
import random
import subprocess
import tempfile
import threading
import types

import pytest

from books import write_book, write_files
from compute.test_unseen import (
    RUN,
    add_partition,
    lab,
    quoting,
    write_hdf5,
    write_sqlite,
    write_xml,
)
from jopan.base import facts
from jopan.build import opened
from jopan.cli import commands
from jopan.compute.clocks import Readings
from leaks import found_in
from resolve.reading import Reader


def write_size(path, value):
    path.write_text("." * value)


def write_date(path, value):
    path.touch()
    os.utime(path, (value, value))


# Name: where the file is, how the test writes it, and how a script reads it.
WAYS = {
    "size": ("book/size/a", write_size, "x = next(os.scandir('../size')).stat().st_size"),
    "entry": ("book/entry/a", write_date, "x = int(next(os.scandir('../entry')).stat().st_mtime)"),
    "date": ("book/date/a", write_date, "x = int(os.path.getmtime('../date/a'))"),
    "lstat": ("book/lstat/a", write_size, "x = os.lstat('../lstat/a').st_size"),
    "query": (
        "query/a.db",
        write_sqlite,
        "import sqlite3; c = sqlite3.connect(':memory:')\n"
        """c.execute("attach '../../query/a.db' as e"); (x,), = c.execute('select x from e.t')""",
    ),
    "path": (
        "path/a.h5",
        write_hdf5,
        "import h5py; x = h5py.File(Path.cwd().parents[1] / 'path' / f'{a}.h5')['x'][()]",
    ),
    "text": (
        "text/in/a.xml",
        write_xml,
        "from lxml import etree; x = etree.parse(f'../../text/in/{a}.xml').findtext('.//td')",
    ),
    "join": (
        "join/a.xml",
        write_xml,
        "from lxml import etree; top = os.path.dirname(os.path.dirname(os.getcwd()))\n"
        "x = etree.parse(os.path.join(top, 'join') + '/' + a + '.xml').findtext('.//td')",
    ),
    "shell": (
        "shell/a b",
        write_size,
        """x = len(os.popen(f"cat '../../{'shell'}/a b'").read())""",
    ),
    "hidden": (
        "book/.hidden/a.h5",
        write_hdf5,
        "import h5py; x = h5py.File(Path('../.hidden', f'{a}.h5'))['x'][()]",
    ),
    "set": (
        "set/a",
        add_partition,
        "import pandas as pd; x = pd.read_parquet(Path.cwd().parents[1] / 'set' / a).x.iloc[-1]",
    ),
}


def test_cached_equals_clean_under_random_edits_elsewhere(tmp_path, services):
    rng, read, held = random.Random(5), Reader(tmp_path / "book", services), {}
    head = "import os\nfrom pathlib import Path\na = 'a'\n"
    scripts = {f"figures/{name}.py": f"{head}{way[2]}\n{RUN}" for name, way in WAYS.items()}
    write_files(read.root, scripts | {"../other/a": "1"})
    outside = [name for name, way in WAYS.items() if not way[0].startswith("book")]
    inside = sorted(WAYS.keys() - outside)  # Apart, since these edits rerun the others anyway.
    for edited in (WAYS, outside, inside, rng.sample(list(WAYS), 2)):
        for name in edited:
            file, write, _ = WAYS[name]
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            held[name] = rng.randrange(100, 1000)
            write(tmp_path / file, held[name])
        assert read(quoting(WAYS)).texts()[0].split() == [str(held[name]) for name in WAYS]
    runs = read(quoting(WAYS, "run")).texts()
    assert read(quoting(WAYS, "run"), files={"out/a": "", "../other/a": ""}).texts() == runs


def test_a_new_commit_reruns_a_script_that_asks_git(read):
    def git(*words):
        author = ("-c", "user.name=a", "-c", "user.email=a@example.org")
        subprocess.run(["git", *author, *words], cwd=read.root, check=True, capture_output=True)

    git("init")
    script = f"import subprocess\nx = subprocess.getoutput('git rev-list --count HEAD')\n{RUN}"
    for count in "12":
        git("commit", "--allow-empty", "-m", count)
        assert read(quoting("a"), files={"figures/a.py": script}).texts() == [count]


def test_a_changed_variable_reruns_its_readers_and_reaches_no_output(tmp_path, monkeypatch):
    scripts = {
        "item": "x = os.environ['SEED']; key = os.getenv('API_KEY')",
        "copy": "x = os.environ.copy().get('LATE', 'none')",
        "shell": "x = os.popen('sh seed.sh').read().strip()",
        "other": "x = len(dict(os.environ))",
    }
    files = {f"figures/{name}.py": f"import os\n{code}\n{RUN}" for name, code in scripts.items()}
    files["figures/inside.py"] = "import os\ndef compute(rng): return {'x': os.getenv('SEED')}"
    files["figures/seed.sh"] = "echo $SEED"
    text = f"값 {quoting(['item', 'copy', 'shell', 'inside'])} {quoting(['other'], 'run')} 끝"
    root = write_book(tmp_path, text, files=files)

    def built(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        commands.run_html(root, True, commands.Edition(), single_file=True)
        return (root / "out/book.html").read_text("utf-8").split("값 ")[-1].split(" 끝")[0].split()

    *values, run = built(SEED="1", API_KEY="sk-private")
    assert values == ["1", "none", "1", "1"]
    with opened(root) as project:
        project.build_site()
    assert built(SEED="2", LATE="3") == ["2", "3", "2", "2", run]
    assert not (root / "out/html").exists()  # It had the older values.
    assert found_in(root, "sk-private") == {}


@pytest.fixture
def server(tmp_path):
    class Handler(http.server.SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=tmp_path)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as served:
        threading.Thread(target=served.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{served.server_port}"
        served.shutdown()


def test_each_command_asks_the_network_again(tmp_path, services, server, monkeypatch):
    read = Reader(tmp_path / "book", services)
    script = f"""import urllib.request as r
get = r.build_opener(r.ProxyHandler({{}})).open
def compute(rng): return {{'x': int(get('{server}/n').read())}}"""
    for command, served, shown in (("a", "1", "1"), ("a", "2", "1"), ("b", "2", "2")):
        monkeypatch.setattr(facts, "_THIS_COMMAND", command)
        write_files(tmp_path, {"n": served})
        loaded = read.faulty(quoting("a"), files={"figures/a.py": script})
        assert loaded.texts() == [shown]
        assert "figures/a.py: warning: it uses the network" in loaded.faults[0]


def test_a_date_holds_for_a_day_and_a_time_is_reported(read, monkeypatch):
    files = {"figures/a.py": f"from datetime import date\nx = date.today()\n{RUN}"}
    chapters = (quoting("a", "run"), f"{lab('from time import time as t')}\n\n{lab('%time t();')}")
    first, again = (read.faulty(*chapters, files=files) for _ in range(2))
    assert first.texts() == again.texts() and len(again.faults) == 1
    assert "content/02.md: warning: t() reads the clock" in again.faults[0]
    later = types.SimpleNamespace(today=lambda: datetime.date.max)
    monkeypatch.setattr(facts, "datetime", types.SimpleNamespace(date=later))
    assert read.faulty(*chapters).texts() != first.texts()


@pytest.mark.parametrize(
    ("code", "of_calendar", "unsteady"),
    [
        ("import datetime as d; d.date.today().isoformat()", True, False),
        ("age = datetime.now().year - 2000", True, False),
        ("f'{datetime.now():%H}'", True, True),
        ("pd.Timestamp('today')", True, True),
        ("time.strftime('%F')", True, True),
        ("import time as t; a = -t.perf_counter()", False, True),
        ("from timeit import timeit; timeit(f, number=3)", False, True),
        ("time.sleep(1); now = df.time; stamp.time(); time.strftime('%F', t)", False, False),
        ("from datetime import time; time()  # time.time()", False, False),
        ("if __name__ == '__main__': print(time.time())", False, False),
        ("def f(): t = time.time(); s = time.time() - t; print(datetime.now(), s)", False, False),
        ("def f(): t = time.time(); s = time.time() - t; print(s); return s", False, True),
        ("def f(): t = time.time(); print(t, file=log)", False, True),
        ("def f(): t = time.time(); _ = times.append(t)", False, True),
        ("def f(): t = time.time(); return locals()", False, True),
    ],
)
def test_readings_of_the_clock(code, of_calendar, unsteady):
    readings = Readings()
    readings.search("a.py", code.encode())
    assert (readings.of_calendar, bool(readings.unsteady)) == (of_calendar, unsteady)


def test_a_progress_line_and_temporary_files_cost_no_warning_and_no_run(read):
    script = f"""
import tempfile, time
def work():
    start = time.time()
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile():
        open(folder + '/a', 'w').close()
    print('took', time.time() - start)
    return 1
x = work()
{RUN}"""
    first = read(quoting("a", "run"), files={"figures/a.py": script})
    with tempfile.NamedTemporaryFile():
        assert read(quoting("a", "run")).texts() == first.texts()
    shown = read.faulty(lab("import time\ndef f(): print(time.time())\nf()"))
    assert "reads the clock" in shown.faults[0]
