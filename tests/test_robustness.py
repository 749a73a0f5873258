"""Whatever stops a build, the last good output is whole and the next build is right."""

import contextlib
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from books import jopan, outputs, wait_for, write_book
from jopan.base.cache import Cache
from jopan.base.workers import WorkerDied, Workers
from samples import paragraphs

# Says when the build is under way, and waits while the file "hold" exists.
SCRIPT = """
import os, time
def compute(rng):
    with open("started", "w") as file:
        file.write(str(os.getpid()))
    while os.path.exists("hold"):
        time.sleep(0.02)
    return {"x": 1}
"""


def chapter(word):
    return f"# 장\n\n## 절\n\n{word} $x^2$\n\n{paragraphs(30)}"


def build(root):
    jopan("book", root)
    jopan("html", root)
    return outputs(root)


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """A built book, and what a clean build gives after an edit."""
    old = write_book(tmp_path_factory.mktemp("old"), chapter("처음"))
    build(old)
    return old, build(write_book(tmp_path_factory.mktemp("new"), chapter("나중")))


@pytest.fixture
def edited(editions, tmp_path):
    """A built book with an edit still to build: (root, its output now, its output then)."""
    root = shutil.copytree(editions[0], tmp_path / "book")
    write_book(root, chapter("나중"))
    return root, outputs(root), editions[1]


def start(command, root, **options):
    call = [sys.executable, "-m", "jopan", command, root]
    return subprocess.Popen(
        call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options
    )


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def test_errors_are_all_reported_and_leave_the_output_alone(edited):
    root, before, _ = edited
    write_book(root, "# 장\n\n@eq-rs\n\n$$a$$ {#eq-rss}\n\n$\\frak$\n\n![](none.svg)\n\n::: def\n")
    for command in ("book", "html"):
        lines = jopan(command, root, status=1).stderr.splitlines()
        assert lines[0] == 'content/01.md:3: error: unknown label "eq-rs" (did you mean "eq-rss"?)'
        assert [line.split(":")[1] for line in lines] == ["3", "7", "9", "11"]
    assert outputs(root) == before


@pytest.mark.parametrize(("how", "status"), [("interrupt", 130), ("kill", -9), ("kill worker", 1)])
def test_a_stopped_build(edited, how, status):
    root, before, after = edited
    write_book(
        root, chapter("{{< value slow.x >}}"), files={"figures/slow.py": SCRIPT, "figures/hold": ""}
    )
    process, started = start("book", root, start_new_session=True), root / "figures/started"
    wait_for(lambda: started.exists() and started.read_text())
    worker = int(started.read_text())
    if how == "interrupt":
        os.killpg(process.pid, signal.SIGINT)  # As a terminal does.
    else:
        os.kill(worker if how == "kill worker" else process.pid, signal.SIGKILL)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == status
    wait_for(lambda: not is_running(worker))
    assert outputs(root) == before
    shutil.rmtree(root / "figures")
    assert build(write_book(root, chapter("나중"))) == after


def test_killed_just_before_replacing_the_output(edited):
    root, before, after = edited
    code = (
        "import os, sys\nfrom jopan.cli import main\n"
        "def die(event, args):\n"
        "    if event == 'os.rename' and str(args[1]).endswith('book.pdf'): \n"
        "        os.kill(os.getpid(), 9)\n"
        "sys.addaudithook(die)\nmain(sys.argv[1:])"
    )
    assert (
        subprocess.run([sys.executable, "-c", code, "book", root], capture_output=True).returncode
        == -9
    )
    assert outputs(root).items() >= before.items()
    assert build(root) == after  # Nor is the draft left behind.


@pytest.mark.parametrize("command", ["book", "html"])
def test_a_full_disk(edited, command):
    root, before, after = edited

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    assert "File too large" in jopan(command, root, status=1, preexec_fn=limit_files).stderr
    assert outputs(root) == before
    assert build(root) == after


def test_a_damaged_cache(edited):
    root, _, after = edited
    rng = random.Random(0)
    for index, path in enumerate(sorted((root / ".cache/jopan").iterdir())):
        data = bytearray(path.read_bytes())
        data[rng.randrange(len(data))] ^= 1
        path.write_bytes([data, data[: len(data) // 2], b""][index % 3])
    assert build(root) == after


def test_two_builds_at_once(edited):
    root, _, after = edited
    processes = [start("book", root), start("book", root)]
    assert [process.communicate(timeout=120) and process.returncode for process in processes] == [
        0,
        0,
    ]
    assert build(root) == after


def test_a_damaged_or_missing_output_is_made_again(editions, tmp_path):
    root = shutil.copytree(editions[0], tmp_path / "book")
    before = outputs(root)
    (root / "out/book.pdf").write_bytes(b"%PDF")
    (root / "out/html/index.html").unlink()
    assert build(root) == before


def test_the_pool_goes_on_after_a_worker_dies():
    workers = Workers("os")
    try:
        with pytest.raises(WorkerDied):
            workers.submit("_exit", 3).result()
        os.kill(idle := workers.submit("getpid").result(), signal.SIGKILL)
        wait_for(lambda: not is_running(idle))
        assert workers.submit("getppid").result() == os.getpid()
    finally:
        workers.close()


def test_the_cache_keeps_what_is_in_use_and_the_newest_of_the_rest(tmp_path):
    old, keys = Cache(tmp_path), [f"{number:032x}" for number in range(30)]
    for age, key in enumerate(keys):
        old.put(key, b"x" * 10_000)
        os.utime(old.folder / key, (age, age))
    cache = Cache(tmp_path)
    assert cache.get(keys[0], bytes)
    cache.trim(spare=55_000)
    assert sorted(path.name for path in cache.folder.iterdir()) == [keys[0], *keys[-5:]]


@pytest.mark.parametrize("args", [[], ["bok"], ["book", "/no/such/book"], ["chapter"]])
def test_a_wrong_call_exits_with_2(args):
    assert jopan(*args, status=2).stderr


def test_a_legacy_locale_gives_the_same_output(editions, tmp_path):
    root = write_book(tmp_path, chapter("나중"))
    legacy = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for command in ("book", "html", "pages"):
        jopan(command, root, env=legacy)
    assert outputs(root) == editions[1]


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("\n{% if %}", "templates/print/cover.html:2: error: TemplateSyntaxError"),
        ("{{ nothing }}", "templates/print/cover.html:1: error: UndefinedError"),
        ("{{ w.workshop.out.iterdir() }}", "templates/print/cover.html:1: error: SecurityError"),
    ],
)
def test_a_faulty_template_is_reported_at_its_line(tmp_path, template, expected):
    write_book(tmp_path, "# 장", files={"templates/print/cover.html": template})
    assert expected in jopan("book", tmp_path, status=1).stderr


def test_a_style_sheet_cannot_embed_a_file(tmp_path):
    secret = tmp_path / "secret.svg"
    secret.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    css = f"p {{ background: url({Path(secret).as_uri()}) }}"
    root = write_book(tmp_path / "book", "# 장\n\n글", files={"styles/custom.css": css})
    assert "disallowed protocol" in jopan("book", root).stderr


def test_a_topic_goes_to_the_worker_that_had_it_last(monkeypatch):
    monkeypatch.setattr("jopan.base.workers.cores", lambda: 2)
    with contextlib.closing(Workers("os")) as workers:
        workers.start(2)
        first = workers.submit("getpid", topic="a").result()
        workers._idle.reverse()  # As when the other has finished later.
        assert workers.submit("getpid", topic="b").result() != first
        assert workers.submit("getpid", topic="a").result() == first


def test_only_a_new_worker_rehearses_and_a_failed_rehearsal_is_not_an_answer(tmp_path):
    with contextlib.closing(Workers("os")) as workers:
        workers.start(1)
        workers.rehearse("chdir", tmp_path)
        workers.rehearse("chdir", tmp_path.parent)
        assert workers.submit("getcwd").result() == str(tmp_path)
    with contextlib.closing(Workers("os")) as workers:
        workers.start(1)
        workers.rehearse("chdir", tmp_path / "absent")
        assert workers.submit("getppid").result() == os.getpid()
