"""A worker that keeps styles and blocks, and takes shortcuts, lays out as one without them."""

import random
from concurrent.futures import Future

import pytest

from books import write_book
from jopan.base.own_fonts import NO_FONTS
from jopan.base.workers import Workers
from jopan.build import opened
from jopan.outputs.print.build import begin_pdf
from jopan.outputs.print.sides.layout import _laid_out
from jopan.outputs.print.weasy import hooks, lines, memory
from samples import paragraphs, svg, table, words

CONFIG = "cover: false\ncontents: false"
PICTURES = {"content/a.svg": svg(200, 50), "content/b.svg": svg(200, 160)}
# What makes a block depend on those around it, or on having been divided.
NEIGHBOURS = """
body { counter-reset: paragraph }
body > .lined::before { counter-increment: paragraph; content: counter(paragraph) open-quote }
body > p:nth-child(7n), .box ~ ol, p:has(+ figure), p:last-child { color: #c00; font-size: 1.1em }
.box, pre { border: 1pt solid; border-radius: 4pt; box-decoration-break: slice }
.logical { margin-inline-start: 9mm; border-block-start: 1pt solid; padding-inline: 2mm }
.lined { border-left-style: solid; outline-style: dotted; text-decoration: underline }
.taken { margin-left: 10%; text-indent: calc(5% + 1em); --gap: 3mm; opacity: 0.8 }
.taken p { margin-left: inherit; padding-top: var(--gap); color: initial }
.aside { display: flex; position: relative; top: 2pt }
tr:nth-child(2) { background: #eee }
table:has(tr:nth-child(4)) { border-collapse: collapse }
@page { margin-top: 8mm !important; @top-left { content: '여백' } }
"""
WHOLE_UNIT = """
.aside { float: right; width: 20mm }
.taken { margin-left: 5vw }
.lined a::after { content: target-text(attr(href)) }
.logical { width: calc(1px + 1deg) }
"""


def random_block(rng, number):
    text = words(rng, rng.choice([3, 20, 60]))
    return rng.choice(
        [
            f"{text} @sec-first 참고.",
            f"{text} $x_{rng.randint(1, 3)} = y + 1$ 이다.",
            f"{text} [용어{number}]{{.term}}와 **굵은** 글.",
            f"{text}^[{words(rng, 9)}]",
            f"## {words(rng, 2)}",
            f"$$a^{rng.randint(1, 3)}$$ {{#eq-{number}}}",
            f"1. {text}\n2. 둘\n   - {text}",
            f"::: {{#thm-{number}}}\n{paragraphs(3, number)}\n- {text}\n:::",
            f"![{words(rng, 5)}]({rng.choice('ab')}.svg){{#fig-{number}}}",
            f"{table(rng.choice([2, 9]), cell='$z_{row}$ 칸')}: 표 {{#tbl-{number}}}",
            table(rng.choice([2, 12]), columns=rng.choice([3, 3, 14])),
            "```python\n" + "x = 1  # 주석\n" * 12 + "```",
            "같은 글.\n\n같은 글.\n\n같은 글.",
            *(
                f"::: {name}\n{text} @sec-first\n:::"
                for name in ("logical", "lined", "taken", "aside")
            ),
        ]
    )


def edit(rng, blocks, number):
    at = rng.randrange(len(blocks))
    match rng.choice(["add", "add", "change", "remove", "move"]):
        case "add":
            blocks.insert(at, random_block(rng, number))
        case "change":
            blocks[at] = random_block(rng, number)
        case "remove":
            del blocks[at]
        case "move":
            blocks.insert(0, blocks.pop(at))


@pytest.fixture
def unit_of(tmp_path, services, monkeypatch):
    """Return what a worker would be sent for a chapter."""
    sent, submit = [], Workers.submit

    def noted(self, function, *args, **options):
        if function != "lay_out":  # An earlier test may have started the math worker.
            return submit(self, function, *args, **options)
        sent.append(args[0])
        return Future()

    def unit(blocks, css=""):
        text = "\n\n".join(["# 장", "## 처음 {#sec-first}", *blocks])
        write_book(tmp_path, text, config=CONFIG, files=PICTURES | {"styles/custom.css": css})
        with opened(tmp_path, services=services) as project:
            book = project.load_book()
            begin_pdf(project.workshop(book), book)
        return sent.pop()

    monkeypatch.setattr(Workers, "submit", noted)
    return unit


def without_shortcuts(unit, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(hooks, "shortcuts", lambda _: [])
        return _laid_out(unit, NO_FONTS, keep=False)


@pytest.mark.parametrize(
    ("css", "edits"),
    [("", 5), (NEIGHBOURS, 5), (WHOLE_UNIT, 2)],
    ids=["theme", "neighbours", "whole unit"],
)
def test_an_edited_chapter_is_laid_out_as_if_for_the_first_time(unit_of, monkeypatch, css, edits):
    rng = random.Random(len(css))
    blocks = [random_block(rng, number) for number in range(40)]
    for number in range(100, 101 + edits):
        unit = unit_of(blocks, css)
        assert _laid_out(unit, NO_FONTS, keep=True) == without_shortcuts(unit, monkeypatch)
        edit(rng, blocks, number)
        edit(rng, blocks, number + 100)


def test_kept_blocks_go_through_the_attempts_at_fitting(unit_of, monkeypatch):
    too_wide = table(2, columns=16, cell="가나다라마바사아자{row}")
    blocks = ["처음 $a$.", too_wide, "글 $b$와 $c$.", too_wide, table(2, cell="가나 " * 900)]
    for added in ([], ["$d = e$ 글."], ["$f$ 글.", too_wide]):
        unit = unit_of([*added, *blocks])
        assert _laid_out(unit, NO_FONTS, keep=True) == without_shortcuts(unit, monkeypatch)


def test_only_new_text_is_set_again_and_old_blocks_are_let_go(unit_of, monkeypatch):
    read, reading = [], lines.Reading
    monkeypatch.setattr(lines, "Reading", lambda *a, **k: read.append(a) or reading(*a, **k))

    def paragraphs_set(blocks):
        read.clear()
        _laid_out(unit_of(blocks), NO_FONTS, keep=True)
        return len(read)

    blocks = [f"{number}째 글과 $y_{{{number}}}$." for number in range(30)] + [
        "![가](a.svg){#fig-a}"
    ]
    assert paragraphs_set(blocks) > 30
    edited = [blocks[0], "새 글과 $q$.", *blocks[1:]]
    assert paragraphs_set(edited) == 2  # With the first head, which follows no block.
    monkeypatch.setattr(memory, "MOST_SIZE", 10)
    paragraphs_set(["다른 글."])
    assert paragraphs_set(edited) > 20
