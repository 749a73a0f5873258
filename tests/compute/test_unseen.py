"""A cached build equals a clean one, however scripts read and write their files."""

import random
import shutil
import sqlite3

import h5py
import pandas as pd
import pytest
import scipy.io

from books import jopan, write_book, write_files
from jopan.base import stamp
from jopan.build import opened
from jopan.model.nodes import Printout
from resolve.reading import Reader


def write_text(path, value):
    path.write_text(str(value))


def write_hdf5(path, value):
    with h5py.File(path, "w") as file:
        file["x"] = value


def write_parquet(path, value):
    pd.DataFrame({"x": [value]}).to_parquet(path)


def add_partition(path, value):
    path.mkdir(exist_ok=True)
    write_parquet(path / f"{len(list(path.iterdir())):03}.parquet", value)


def write_sqlite(path, value):
    database = sqlite3.connect(path)
    database.executescript(f"drop table if exists t; create table t as select {value} as x")
    database.close()


def write_xml(path, value):
    path.write_text(f"<table><tr><td>{value}</td></tr></table>")


def write_module(path, value):
    path.write_text(f"print(x := {value})")


def write_matrix(path, value):
    scipy.io.mmwrite(path, [[value]])


# Name: the file's suffix, how the test writes it, and how a script reads it from `path`.
WAYS = {
    "plain": ("txt", write_text, "x = open(path).read()"),
    "hdf5": ("h5", write_hdf5, "import h5py; x = h5py.File(path)['x'][()]"),
    "arrow": (
        "parquet",
        write_parquet,
        "import pyarrow.parquet as q; x = q.read_table(path)[0][0]",
    ),
    "folder": ("set", add_partition, "import pandas as pd; x = pd.read_parquet(path).x.iloc[-1]"),
    "xml": ("xml", write_xml, "from lxml import etree; x = etree.parse(path).findtext('.//td')"),
    "html": ("html", write_xml, "import pandas as pd; x = pd.read_html(path)[0][0][0]"),
    "matrix": ("mtx", write_matrix, "import scipy.io; x = scipy.io.mmread(path)[0, 0]"),
    "uri": (
        "db",
        write_sqlite,
        "import sqlite3; c = sqlite3.connect(f'file:{path}?mode=ro', uri=True)\n"
        "x = c.execute('select x from t').fetchone()[0]",
    ),
    "pool": (
        "txt",
        write_text,
        "from joblib import Parallel, delayed\n"
        "(x,) = Parallel(2)([delayed(lambda: open(path).read())()])",
    ),
    "process": (
        "py",
        write_module,
        "import subprocess, sys; x = subprocess.getoutput(f'{sys.executable} {path}')",
    ),
}
RUN = "import uuid\ndef compute(rng): return {'x': str(x), 'run': uuid.uuid4().hex}"


def reading_scripts(names):
    # The path is put together, so that no script spells the name of its file.
    return {
        f"figures/{name}.py": f"path = '../data/%s.%s' % tuple('{name} {WAYS[name][0]}'.split())\n"
        f"{WAYS[name][2]}\n{RUN}"
        for name in names
    }


def store(root, name, value):
    suffix, write, _ = WAYS[name]
    (root / "data").mkdir(exist_ok=True)
    write(root / "data" / f"{name}.{suffix}", value)


def quoting(names, value="x"):
    return " ".join(f"{{{{< value {name}.{value} >}}}}" for name in names)


def test_cached_equals_clean_under_random_edits(tmp_path, services):
    rng = random.Random(12)
    books = {name: Reader(tmp_path / name, services) for name in WAYS}
    held = {}

    def edit(name):
        held[name] = rng.randrange(100, 1000)
        store(books[name].root, name, held[name])

    for name, read in books.items():
        write_files(read.root, reading_scripts([name]))
        edit(name)
    # Each way is built, edited and built again, and then some at random.
    for name in [*WAYS, *rng.sample(list(WAYS), len(WAYS)), *rng.choices(list(WAYS), k=4)]:
        read = books[name]
        assert read(quoting([name])).texts() == [str(held[name])], name
        edit(name)
    name = rng.choice(list(WAYS))
    cached = books[name](quoting([name])).texts()
    shutil.rmtree(books[name].root / ".cache")
    assert books[name](quoting([name])).texts() == cached


def test_unseen_reads_do_not_make_prose_or_outputs_count(read):
    names = ["hdf5", "process"]
    for name in names:
        store(read.root, name, 1)
    runs = quoting(names, "run")
    first = read(runs, files=reading_scripts(names)).texts()[0].split()
    others = {"out/book.pdf": "", ".git/index": "", "content/01.md~": "", "content/a.bib": ""}
    assert read(f"{runs}\n\n고친 글", "새 장", files=others).texts()[0].split() == first
    native, process = read(runs, files={"figures/other.py": ""}).texts()[0].split()
    assert native == first[0] and process != first[1]


def test_ordinary_scripts_depend_only_on_what_they_read(read):
    script = f"""import numpy as np, pandas as pd, matplotlib.pyplot as plt, scipy.stats
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
frame = pd.read_csv("x.csv", parse_dates=["day"])
x = frame.groupby(frame.name.str.upper()).x.mean().to_frame().merge(frame).describe()
KMeans(2).fit(load_iris().data)
cross_val_score(RandomForestClassifier(2), *load_iris(return_X_y=True), cv=2)
def draw(fig, result):
    frame.plot(ax=fig.subplots(), x="day").imshow(np.eye(2))
{RUN}"""
    text = quoting(["a"], "run") + "\n\n![](../figures/a.py)"
    files = {"figures/a.py": script, "figures/x.csv": "name,x,day\na,1,2024-01-01\nb,2,2024-01-02"}
    first = read(text, files=files).texts()
    assert read(text, files={"data/unread.csv": "1"}).texts() == first


def test_a_named_file_outside_the_book_counts_though_it_is_read_unseen(tmp_path, services):
    read = Reader(tmp_path / "book", services)
    files = {"figures/a.py": f"import h5py\nx = h5py.File('../../x.h5')['x'][()]\n{RUN}"}
    for value in (1, 2):
        write_hdf5(tmp_path / "x.h5", value)
        assert read(quoting("a"), files=files).texts() == [str(value)]


def test_a_module_outside_the_book(tmp_path, services):
    read = Reader(tmp_path / "book", services)
    script = f"import sys\nsys.path.append('../../lib')\nfrom shared import x\n{RUN}"
    files = {f"figures/{name}.py": script for name in "abc"}
    for value in (1, 2):
        write_files(tmp_path, {"lib/shared.py": f"x = {value}"})
        assert read(quoting("abc"), files=files).texts() == [f"{value} {value} {value}"]


def lab(code):
    return (
        f"```{{python}}\nimport h5py\n{code}\n```"
        if "h5py" in code
        else f"```{{python}}\n{code}\n```"
    )


# Neither closes its file, as is usual in notebooks.
WRITE_AND_READ = {
    "seen": ("f = open('{}', 'w'); f.write(str({}));", "int(open('{}').read())"),
    "unseen": (
        "f = h5py.File('{}', 'w'); f['x'] = {}",
        "int(h5py.File('{}', locking=False)['x'][()])",
    ),
}


@pytest.mark.parametrize(("write", "load"), WRITE_AND_READ.values(), ids=WRITE_AND_READ)
def test_a_file_that_one_chapter_writes_and_another_reads(read, write, load):
    def printed(value):
        first = "import time; time.sleep(0.2)\n" + write.format("a.dat", value)
        second = write.format("b.dat", load.format("a.dat") + " + 1")
        return read(lab(first), lab(second), lab(load.format("b.dat"))).texts(Printout)

    assert printed(1) == ["2"]
    assert printed(5) == ["6"]
    (read.root / "content/a.dat").unlink()
    (read.root / "content/b.dat").write_text("0")
    assert printed(5) == ["6"]


def test_an_image_that_a_lab_saves_is_shown_in_the_same_build(read):
    for width in (30, 60):
        code = f"from PIL import Image\nImage.new('L', ({width}, 30)).save('a.png')"
        (picture,) = read(f"{lab(code)}\n\n![](a.png)").book.pictures.values()
        assert picture.width / picture.height == width / 30


def test_chapters_that_write_the_same_file_take_turns(read):
    write, load = WRITE_AND_READ["seen"]

    def printed(*values):
        run = "import uuid; print(uuid.uuid4().hex, {})".format(load.format("x.dat"))
        labs = [lab(code) for value in values for code in (write.format("x.dat", value), run)]
        return read(*labs).texts(Printout)

    for values in ((1, 2), (3, 2)):
        first = printed(*values)
        assert [int(text.split()[1]) for text in first] == list(values)
    assert printed(3, 2) == first


@pytest.mark.parametrize(
    "code",
    [
        "x = int(open('n.txt').read()); open('n.txt', 'w').write(str(x + 1))",
        "import os; x = os.system('echo 1 >> n.txt')",
        "import os, uuid; x = len(os.listdir()); open(uuid.uuid4().hex, 'w')",
    ],
)
def test_a_script_that_changes_its_own_input_does_not_loop(tmp_path, services, code):
    files = {"figures/a.py": f"{code}\n{RUN}", "figures/n.txt": "1", ".cache/x": ""}
    root = write_book(tmp_path, quoting("a"), files=files)
    with opened(root, services=services) as project:
        project.load_book()
        stamp.record(project.cache, "goal", stamp.Stamp(project.sources.digests, []))
    assert stamp.current(root, "goal")  # So the preview, too, sees no change to build for.
    warned = ["rewrote its own input" in str(item) for item in project.report.diagnostics]
    assert warned == ([True] if "read()" in code else [])


def test_scripts_that_keep_changing_each_others_input_are_an_error(read):
    def script(source, target):
        return (
            f"x = int(open('{source}').read() or 0)\nopen('{target}', 'w').write(str(x + 1))\n{RUN}"
        )

    files = {"figures/a.py": script("p", "q"), "figures/b.py": script("q", "p")}
    faults = read.faulty(quoting("ab"), files=files | {"figures/p": "1", "figures/q": "1"}).faults
    assert "error: it and another script or lab keep changing each other's files" in faults[0]


def test_the_command_sees_new_data_and_leaves_no_process_holding_its_output(tmp_path):
    code = """from joblib import Parallel, delayed
import glob
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import cross_val_score
cross_val_score(DummyRegressor(), [[0]] * 4, range(4), cv=2, n_jobs=2)
Parallel(2)([delayed(lambda: f"{len(glob.glob('../data/*'))} files")()])"""
    root = write_book(tmp_path, "# 장\n\n" + lab(code), files={"data/a": ""})
    for count in (1, 2):
        assert jopan("html", "--single-file", root, timeout=120).stderr.count("leaked") == 0
        assert f"{count} files" in (root / "out/book.html").read_text("utf-8")
        write_files(root, {"data/b": ""})


def test_a_file_that_is_only_asked_for_counts(read):
    text = lab("import os\nos.access('../data/a', os.R_OK)")
    for answer in ("False", "True"):
        assert [node.text for node in read(text).nodes(Printout)] == [answer]
        write_files(read.root, {"data/a": ""})
