"""What an editor would mark on the proofs, read back from the finished PDF."""

import itertools
import random

import pytest

from books import write_book
from pdfs import MM, print_book
from samples import svg, words

BARE = "cover: false\ncontents: false\ntitle-pages: false\nindex: false\n"


@pytest.fixture
def typeset(tmp_path, services):
    def run(text, files=None):
        root = write_book(tmp_path, f"# 장\n\n{text}", config=BARE, files=files)
        return print_book(root, services)

    return run


def columns_of(pdf):
    return [list(lines) for _, lines in itertools.groupby(pdf.all_lines, pdf.column)]


def test_a_float_seldom_comes_between_a_display_and_the_rest_of_its_sentence(typeset):
    rng, text = random.Random(1), ""
    for n in range(80):
        text += f"{words(rng, rng.randint(15, 50))}\n$$x=1$$\n이어짐 {words(rng, 40)}\n\n"
        if n % 4 == 0:
            text += f"![설명끝](a.svg){{#fig-{n}}}\n\n"
    lines = typeset(text, {"content/a.svg": svg(400, 200, "")}).all_lines
    following = [b.text for a, b in itertools.pairwise(lines) if "설명끝" in a.text]
    assert len(following) == 20
    assert sum(line.startswith("이어짐") for line in following) <= 1


def test_a_long_chapter_number_is_clear_of_its_title(tmp_path, services):
    root = write_book(tmp_path, *["# 훈련"] * 10, config="cover: false\nindex: false\n")
    chars = [(c, box) for c, box, _ in print_book(root, services).chars(1) if not c.isspace()]
    titles = [(a, b) for (_, a), (char, b) in itertools.pairwise(chars) if char == "훈"]
    assert len(titles) == 10
    assert min(title[0] - number[2] for number, title in titles) > 7
    assert max(title[0] for _, title in titles) - titles[0][1][0] < 0.5


def test_a_bracket_stays_with_its_word_and_a_work_with_its_section(typeset):
    rng = random.Random(2)
    reading = "; ".join(f"{'W' * rng.randint(2, 6)} 10.{n}" for n in range(60))
    text = " ".join(f"{words(rng, rng.randint(1, 3))}[{n}]" for n in range(400))
    lines = typeset(f'## 절 {{reading="{reading}"}}\n\n{text}').all_lines
    assert len(lines) > 50
    assert not [line for line in lines if line.text.startswith(("[", "10."))]


def test_divided_code_goes_on_at_the_top_without_blank_lines_and_keeps_its_output(typeset):
    rng, text = random.Random(3), ""
    for n in range(12):
        code = "".join("x = 1\n" + "\n" * (i % 2) for i in range(rng.randint(20, 60)))
        text += f"::: lab\n글.\n\n```{{python}}\n{code}print('out' + '{n}')\n```\n:::\n\n"
    pdf = typeset(text)
    columns = columns_of(pdf)
    assert not [column for column in columns if column[0].text.startswith("out")]
    tops = [column[0].baseline for column in columns if column[0].text.startswith("x")]
    assert len(tops) > 10
    assert max(tops) < 21 * MM + 15  # Its padding and one line.


def test_a_note_in_pseudocode_is_set_like_any_other(typeset):
    pdf = typeset("글[^a]\n\n::: alg\n| 줄[^b]\n| 끝\n:::\n\n[^a]: 각주\n[^b]: 각주\n")
    first, second = (box[0] for char, box, _ in pdf.chars(1) if char == "각")
    assert first == pytest.approx(second, abs=0.5)


def test_a_proofs_mark_stands_beside_its_last_line_if_there_is_room(typeset):
    endings = [
        "$$z=1$$",
        "$$z=1$$ {#eq-a}",
        "1. 글\n2. 글\n\n   $$z=1$$",
        "1. 글\n2. 글 $z$",
        f"$${{{'x+' * 40}z}}$$",
        "1. 글\n\n   > $z$",
    ]
    pdf = typeset("".join(f"::: proof\n{ending}\n:::\n\n" for ending in endings))
    last, marks = ([y for char, _, y in pdf.chars(1) if char == wanted] for wanted in "z□")
    beside = [abs(mark - y) < 2 for y, mark in zip(last, marks, strict=True)]
    assert beside == [True] * 4 + [False] * 2


def test_a_picture_that_opens_an_indented_paragraph_stays_in_its_column(typeset):
    pictures = "글\n\n![](a.svg){width=100%} 뒤\n\n글\n\n![](a.svg){width=50%} 뒤"
    pdf = typeset(
        f"![](a.svg){{width=100%}} 뒤\n\n{pictures}", {"content/a.svg": svg(400, 40, "Q")}
    )
    unindented, full, _ = (box[0] for char, box, _ in pdf.chars(1) if char == "Q")
    assert full == pytest.approx(unindented, abs=0.1)
