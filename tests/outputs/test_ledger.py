"""No output outlives its text, and what jopan did not write stays."""

import errno
import json
import shutil
from pathlib import Path

import pytest

from books import jopan, outputs, write_book, write_files
from jopan.base.diagnostics import BookError
from jopan.base.sources import Sources
from jopan.build import opened
from jopan.outputs.ledger import RECORD, Ledger
from pdfs import Pdf
from sites import contents

TEXT = "# 장\n\n## 절\n\n남는 글.\n\n::: {.exr}\n문제.\n:::\n\n::: {.sol}\n숨은답\n:::\n"
EXCERPTS = {"out/chapter-01.pdf", "out/reprint.pdf"}
PDF = {"out/book.pdf", "out/pages.json"}


def make(root, services, *goals, execute=True):
    for goal in goals:
        with opened(root, execute, services) as project:
            project.build_pdf() if goal == "book" else project.build_site(goal == "single")


def top(root):
    return {name for name in outputs(root) if not name.startswith("out/html/")}


def holding(root, word):
    def text(name, data):
        return (
            "".join(Pdf(root / name).texts)
            if name.endswith(".pdf")
            else data.decode("utf-8", "replace")
        )

    return {name for name, data in outputs(root).items() if word in text(name, data)}


@pytest.fixture(scope="module")
def everything(tmp_path_factory, services):
    root = write_book(tmp_path_factory.mktemp("ledger"), TEXT + "\n첫 판.")
    make(root, services, "book")
    jopan("reprint", "out/book.pdf", cwd=write_book(root, TEXT))
    jopan("chapter", "1", f"../{root.name}", cwd=root)
    make(root, services, "html", "single")
    assert top(root) == PDF | EXCERPTS | {"out/book.html"}
    assert holding(root, "숨은답") > EXCERPTS | {"out/book.html", "out/html/pdf/book.pdf"}
    return root


@pytest.fixture
def root(everything, tmp_path):
    return shutil.copytree(everything, tmp_path / "book")


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize(
    "goal, left", [("book", PDF), ("html", set()), ("single", {"out/book.html"})]
)
def test_a_build_leaves_nothing_of_older_text(root, services, capsys, goal, left, recorded):
    theirs = {
        f"out/{name}": b"mine"
        for name in (
            "chapter-notes.pdf",
            "html/CNAME",
            "html/.git/HEAD",
            "html/files/a.csv",
            "html/old.html",
        )
    }
    write_files(root, theirs)
    if not recorded:  # As version 0.1.0 leaves out/.
        (root / RECORD).unlink()
    make(write_book(root, TEXT, config="solutions: none"), services, goal)
    assert outputs(root).items() >= theirs.items()
    (root / "out/chapter-notes.pdf").unlink()
    assert holding(root, "숨은답") == set()
    assert top(root) == left
    assert ("out/html/01.html" in holding(root, "남는 글")) == (goal == "html")
    assert not (root / "out/html/pdf").exists()
    said = capsys.readouterr().err
    assert "removed out/chapter-01.pdf" in said
    assert ("removed out/html" in said) == (goal != "html")


def test_current_outputs_stay_without_the_cache(root, services, capsys):
    before = outputs(root)
    shutil.rmtree(root / ".cache")
    make(root, services, "html", "book", "single")
    assert outputs(root) == before
    assert capsys.readouterr().err == ""


def test_either_order_gives_the_same_site(root, services, tmp_path):
    other = shutil.copytree(write_book(root, "# 장\n\n새 글."), tmp_path / "other")
    make(root, services, "book", "html")
    make(other, services, "html", "book")
    assert outputs(root) == outputs(other)
    assert "out/html/pdf/chapter-01.pdf" in holding(root, "새 글")


def test_a_print_style_outdates_the_pdf_for_the_site(root, services):
    make(write_files(root, {"styles/print.css": "p { color: red }"}), services, "html")
    assert not PDF & top(root) and not (root / "out/html/pdf").exists()


def test_a_pdf_without_its_values_is_not_offered_beside_them(tmp_path, services):
    write_book(tmp_path, "```{python}\nprint(6 * 7)\n```")
    make(tmp_path, services, "book", execute=False)
    make(tmp_path, services, "html")
    assert top(tmp_path) == set()


@pytest.mark.parametrize("goal", ["book", "html"])
def test_a_failed_build_keeps_everything(root, services, goal):
    before = contents(root / "out")
    with pytest.raises(BookError):
        make(write_book(root, "$\\nope$"), services, goal)
    assert contents(root / "out") == before


def test_a_site_that_cannot_be_rebuilt_is_removed(root, services, capsys):
    faulty = "{% if 'book.pdf' in page.body %}{{ nope }}{% endif %}"
    make(write_book(root, "새 글.", files={"templates/site/page.html": faulty}), services, "html")
    make(root, services, "book")
    assert set(outputs(root)) == PDF
    assert "cannot be rebuilt" in capsys.readouterr().err


def test_an_annotated_pdf_is_the_authors(root, services):
    with (root / "out/chapter-01.pdf").open("ab") as file:
        file.write(b"% a note\n")
    make(write_book(root, "새 글."), services, "book")
    assert top(root) == PDF | {"out/chapter-01.pdf"}


def test_the_site_does_not_offer_a_book_that_the_author_has_annotated(root, services):
    with (root / "out/book.pdf").open("ab") as file:
        file.write("% 시험에 낼 것\n".encode())
    with opened(root, services=services) as project:
        project.build_site()
    assert not (root / "out/html/pdf").exists()
    assert ["was edited" in item.message for item in project.report.diagnostics] == [True]


def test_reprint_compares_with_a_pdf_that_the_site_outdated(root, services):
    make(write_book(root, TEXT.replace("남는", "고친")), services, "html")
    assert "new or changed: 1 sheet " in jopan("reprint", "out/book.pdf", cwd=root).stdout
    assert "out/reprint.pdf" in holding(root, "고친 글")


def test_a_linked_site_is_updated_where_it_lies_even_after_out_was_deleted(
    root, services, tmp_path
):
    www = write_files(shutil.move(root / "out/html", tmp_path / "www"), {"CNAME": "a.example"})
    shutil.rmtree(root / "out")
    make(write_book(root, "# 장\n\n새 글."), services, "single")
    (root / "out/html").symlink_to(www)
    make(root, services, "html")
    make(write_book(root, "새 글.", files={}), services, "html")
    fresh = write_book(tmp_path / "fresh", "새 글.")
    make(fresh, services, "html")
    assert (root / "out/html").is_symlink()
    assert contents(www) == contents(fresh / "out/html") | {"CNAME": b"a.example"}


def write(root, folder, files):
    ledger = Ledger(Sources(root))
    ledger.sources.digest("text.md")
    ledger.write(root / folder, {root / folder / name: data for name, data in files.items()})
    return ledger


def test_a_full_disk_changes_nothing_and_old_files_leave(tmp_path, monkeypatch):
    new = {"index.html": b"new", "same/a.js": b"same", "z.html": b"last"}
    write(tmp_path, "out/html", {"index.html": b"old", "same/a.js": b"same", "old/a.js": b"old"})
    before, write_bytes = contents(tmp_path), Path.write_bytes

    def fill_disk(path, data):
        if data == b"last":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, data)

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Path, "write_bytes", fill_disk)
        write(tmp_path, "out/html", new)
    assert contents(tmp_path) == before
    write(tmp_path, "out/html", new)
    assert contents(tmp_path / "out/html") == new
    assert not (tmp_path / "out/html/old").exists()


def test_one_record_serves_every_folder_of_out_and_names_no_source(tmp_path):
    write(tmp_path, "out/instructor/html", {"a.html": b"old"})
    write(tmp_path, "out/html", {"a.html": b"old"}).sweep(tmp_path / "out")
    assert len(outputs(tmp_path)) == 2
    write(write_files(tmp_path, {"text.md": "new"}), "out/html", {"a.html": b"new"}).sweep(
        tmp_path / "out"
    )
    assert outputs(tmp_path) == {"out/html/a.html": b"new"}
    assert b"text.md" not in (tmp_path / RECORD).read_bytes()


def test_a_record_cannot_name_files_outside_out(tmp_path):
    record = json.dumps({"out/html": {"files": {"out/../text.md": ""}}})
    write_files(tmp_path, {"text.md": "mine", RECORD: record})
    Ledger(Sources(tmp_path)).sweep(tmp_path / "out")
    assert (tmp_path / "text.md").exists()


@pytest.mark.parametrize(("entry", "stray"), [("../data", "homework.pdf"), ("../*.csv", "")])
def test_a_site_that_publishes_outlasts_new_outputs(tmp_path, services, entry, stray):
    write_book(tmp_path, TEXT, config=f"publish: [{entry}]", files={"data/a.csv": "", "b.csv": ""})
    make(tmp_path, services, "html")
    write_files(tmp_path, {stray: ""} if stray else {})
    make(tmp_path, services, "book")
    assert (tmp_path / "out/html/pdf/book.pdf").exists()
