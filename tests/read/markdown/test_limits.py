"""Deep or repetitive input is refused or handled in linear work, and never dropped silently."""

import sys

import pytest

from jopan.model.plain import own_text
from jopan.model.tree import flatten
from jopan.read.markdown.block.table import MAX_COLUMNS
from jopan.read.markdown.footnotes import MAX_CITATIONS
from jopan.read.markdown.source import MAX_NESTING
from read.markdown.outline import parse

NESTS = {
    "quotes": lambda n: "> " * n + "속",
    "lists": lambda n: "- " * n + "속",
    "boxes": lambda n: "::: def\n" * n + "속\n" + ":::\n" * n,
    "details": lambda n: "<details>" * n + "속" + "</details>" * n,
    "emphasis": lambda n: "**" * n + "속" + "**" * n,
    "spans": lambda n: "[" * n + "속" + "]{.a}" * n,
    "tags": lambda n: "<b>" * n + "속" + "</b>" * n,
    "footnotes": lambda n: "^[" * n + "속" + "]" * n,
    "definitions": lambda n: "".join(f"{'  ' * i}: 속\n" for i in range(n + 1)),
}


def errors(text):
    return [item.message for item in parse(text)[1] if item.severity == "error"]


@pytest.mark.parametrize("nest", NESTS.values(), ids=NESTS)
def test_nesting_has_a_limit(nest):
    assert errors(nest(20)) == []
    document, diagnostics = parse(nest(1100))
    assert any(f"more than {MAX_NESTING} levels" in item.message for item in diagnostics)
    assert any("속" in own_text(node) for node in flatten([document]))


def test_different_kinds_of_nesting_add_up():
    text = "속"
    for _ in range(40):
        text = "[" + "**" * 40 + text + "**" * 40 + "]{.a}"
    assert "levels deep" in errors(text)[0]
    assert "levels deep" in errors(f"글 ![{text}](a.png)")[0]
    assert "levels deep" in errors(f"[^a][^a]\n\n[^a]: {text}")[0]


def test_a_chain_of_footnotes_has_a_limit():
    text = "[^0]\n\n" + "".join(f"[^{i}]: 글[^{i + 1}]\n" for i in range(1100))
    assert "levels deep" in errors(text)[0]


def test_footnotes_cannot_multiply():
    text = "[^0]\n\n" + "".join(f"[^{i}]: [^{i + 1}][^{i + 1}]\n" for i in range(20)) + "[^20]: 끝"
    document, diagnostics = parse(text)
    assert f"more than {MAX_CITATIONS} times" in diagnostics[0].message
    assert len(flatten([document])) < MAX_CITATIONS * len(text)


def test_a_table_has_a_limit_on_columns():
    def table(columns):
        return "|a" * columns + "\n" + "|-" * columns + "\n|b\n"

    assert errors(table(MAX_COLUMNS)) == []
    assert errors(table(MAX_COLUMNS + 1)) == [f"this table has more than {MAX_COLUMNS} columns"]


def calls(text):
    total = 0

    def count(*_):
        nonlocal total
        total += 1

    sys.setprofile(count)
    try:
        parse(text)
    finally:
        sys.setprofile(None)
    return total


RUNS = r"""
$ $1␣ $$a $$⏎⏎ [ [a]( ![ [^ ^[ [[ [@a; @ @a- { {{< [a]{a=" :::⏎ :::␣a⏎ < <b> <p>⏎⏎ <!--⏎⏎ %%a␣
<table><td>⏎ * *a␣ a*␣ ~~a␣ \( \[⏎ \[⏎⏎ \begin{align}⏎⏎ `a`` |a⏎ a⏎:␣b⏎ [a]:⏎ ![](a) >␣#␣a⏎b⏎
⏎(a)␣a ⏎⏎a.␣a⏎⏎b⏎⏎b.␣a ⏎|␣a
⏎⏎--␣--⏎a ⏎⏎-----⏎a ⏎+-+⏎|a| ⏎⏎+-+ a~ ^a " <ul><li> ⏎⏎<pre> \textbf{ \def\a{
\begin{table} \begin{proof}⏎⏎
\begin{tabular}{c}a& [a[b](c)
"""


@pytest.mark.parametrize("run", RUNS.split())
def test_work_grows_linearly(run):
    unit = run.replace("⏎", "\n").replace("␣", " ")
    parse("a " + unit * 100)  # The first call also builds the parser and compiles its patterns.
    assert calls("a " + unit * 400) < 4.5 * calls("a " + unit * 100)
