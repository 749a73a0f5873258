"""The examples in the docs build and print what they say, and the references are complete."""

import dataclasses
import inspect
import re
import typing
from collections import defaultdict

import pytest

from books import REPOSITORY
from jopan import plot
from jopan.base import limits, schema
from jopan.math import katex, style
from jopan.model.config import Config
from jopan.read import images
from jopan.read.markdown.block.table import MAX_COLUMNS
from jopan.read.markdown.footnotes import MAX_CITATIONS
from jopan.read.markdown.source import MAX_NESTING
from jopan.read.notation import NotationFile
from pdfs import print_book
from resolve.reading import Reader, shown
from samples import svg

# What a page's examples take for granted.
GIVEN = {
    "writing": {
        "content/book.yaml": "title: 책\nchapters: [01.md, 02.md]",
        "content/img/a.svg": svg(),
    },
    "citations": {},
    "figures": {},
    "editions": {},
    "configuration": {
        "content/preface.md": "",
        "content/01.md": "## 절 {lecture=1}\nAuto의 $\\norm{\\bx} \\beta$",
    },
}


def page(name):
    return (REPOSITORY / "docs" / f"{name}.md").read_text("utf-8")


def example_files(text):
    """Join the code blocks that are marked `file=PATH`."""
    files = defaultdict(str)
    for _, path, code in re.findall(r"^(`{3,})\w+ file=(\S+)\n(.*?)^\1$", text, re.M | re.S):
        files[path] += code + "\n"
    return files


def typed_and_printed(text):
    tables = re.findall(r"^\| Typed \| Printed \|.*\n.*\n((?:\|.*\n)+)", text, re.M)
    rows = (row[2:-2].split(" | ") for table in tables for row in table.splitlines())
    return [(typed.strip("`"), printed.replace("\\<", "<")) for typed, printed, *_ in rows]


@pytest.mark.parametrize(
    ("name", "rows"),
    [("writing", 28), ("citations", 10), ("figures", 4), ("configuration", 0), ("editions", 0)],
)
def test_the_examples_build_and_read_as_shown(tmp_path, services, name, rows):
    cases = typed_and_printed(page(name))
    assert len(cases) >= rows
    typed = "\n\n".join(typed for typed, _ in cases)
    book = Reader(tmp_path, services)("", typed, files=GIVEN[name] | example_files(page(name))).book
    assert [shown([block]) for block in book.body[-1].intro] == [printed for _, printed in cases]
    print_book(tmp_path, services)


def keys_of(kind, inside=()):
    for part in typing.get_args(kind):
        yield from keys_of(part, inside)
    if dataclasses.is_dataclass(kind) and kind not in inside:
        for name, hint in typing.get_type_hints(kind).items():
            yield name.replace("_", "-")
            yield from keys_of(hint, (*inside, kind))


def test_every_setting_is_documented():
    keys = {*keys_of(Config), *keys_of(NotationFile)} - {"line"}
    assert {"title", "gutter", "omitted", "find"} <= keys
    assert {key for key in keys if f"`{key}`" not in page("configuration")} == set()


def test_the_table_of_limits_is_true():
    rows = re.findall(r"^\| (.*) \| (.*) \|$", page("configuration").split("## Limits")[1], re.M)
    stated = {
        "a chapter with": [limits.TEXT_BYTES // 10**6],
        "a notebook with": [limits.NOTEBOOK_BYTES // 10**6],
        "a BibTeX file": [limits.BIBLIOGRAPHY_BYTES // 10**6],
        "a Python file": [limits.SCRIPT_BYTES // 10**6],
        "includes in": [limits.INCLUDES, limits.INCLUDE_DEPTH],
        "levels of Markdown": [MAX_NESTING],
        "columns of": [MAX_COLUMNS],
        "citations of": [MAX_CITATIONS],
        "entries of a YAML": [schema.MAX_NODES],
        "an image file": [limits.IMAGE_BYTES // 10**6],
        "pixels of": [limits.IMAGE_PIXELS],
        "a side of": [images.MAX_SIDE],
        "images inside": [limits.IMAGE_DEPTH],
        "characters of a formula": [limits.FORMULA_CHARS],
        "tokens of": [katex.LIMITS["tokens"]],
        "macro expansions": [katex.LIMITS["expansions"]],
        "groups in": [katex.LIMITS["groups"], katex.LIMITS["levels"]],
        "a length in": [style.MAX_LENGTH],
        "entries of an array": [limits.PUBLISHED_CELLS, limits.PUBLISHED_DEPTH],
        "characters that a lab": [limits.LAB_OUTPUT_CHARS],
    }
    for start, numbers in stated.items():
        (limit,) = (limit for what, limit in rows if what.startswith(start))
        assert re.findall(r"[\d,]+", limit) == [f"{number:,}" for number in numbers], start


def test_every_plot_helper_is_documented():
    members = inspect.getmembers(plot, inspect.isfunction)
    names = [name for name, function in members if function.__module__ == plot.__name__]
    assert names and [name for name in names if f"`{name}(" not in page("figures")] == []
