import io
import itertools
import random
from collections import Counter
from math import inf

import pikepdf
import pytest
from PIL import Image

from benchmarks.pages import Mention, blanks, first_mentions
from books import load, write_book
from jopan.build import opened
from jopan.outputs.print.sides.floats import Planner
from jopan.outputs.print.sides.galley import ColumnBreak, Float, Galley
from pdfs import MM, print_book, squeezed
from samples import paragraphs, svg, table

BARE = "cover: false\ncontents: false\ntitle-pages: false\n"


def figure(name, classes=""):
    return f"![설명{name}끝]({name}.svg){{#fig-{name} {classes}}}\n\n"


def test_text_fills_the_gap_and_the_figure_tops_the_next_column(tmp_path, services):
    text = f"# 장\n\n{paragraphs(4)}{figure('a')}뒷글 {paragraphs(8, 1)}"
    files = {"content/a.svg": svg(300, 280, "그림속")}
    pdf = print_book(write_book(tmp_path, text, config=BARE, files=files), services)
    assert pdf.column(pdf.find("뒷글")) == (1, 0)
    assert pdf.column(pdf.find("그림속")) == pdf.column(pdf.find("설명a끝")) == (1, 1)
    assert pdf.find("그림속").baseline == pytest.approx(21 * MM + 20, abs=1)
    assert max(line.baseline for line in pdf.lines(1) if line.left < 100 * MM) > 180 * MM


def test_floats_stay_in_view_and_in_their_section_and_columns_are_full(tmp_path, services):
    rng, text, files = random.Random(5), "# 장\n\n", {}
    for n in range(30):
        if n % 3 == 0:
            text += f"## 절{n}끝\n\n"
        text += paragraphs(rng.randint(3, 6), n, length=rng.randint(30, 70))
        text += f"언급{n}끝 @fig-{n}\n\n{figure(n, '.column-page' if n % 7 == 3 else '')}"
        text += f"{paragraphs(1, n)}$$\\sum_{{i=1}}^n x_i$$\n\n"
        files[f"content/{n}.svg"] = svg(900 if n % 7 == 3 else 400, rng.randint(120, 260))
    root = write_book(tmp_path, text, config=BARE, files=files)
    pdf = print_book(root, services)
    captions = [pdf.find(f"설명{n}끝") for n in range(30)]
    mentions = [Mention(pdf.find(f"언급{n}끝").page, captions[n].page) for n in range(30)]
    assert sorted(first_mentions(root)) == sorted(mentions)
    assert sum(mention.in_view for mention in mentions) >= 27
    for n in range(3, 30, 3):
        assert captions[n - 1].page <= pdf.find(f"절{n}끝").page <= captions[n].page
    columns = list(blanks(root, load(root)[0].config))
    assert len(columns) > 30
    assert sum(column.foot > 10 * MM for column in columns) <= 0.07 * len(columns)


@pytest.mark.parametrize(
    "block",
    ["![속](a.svg)", "::: {#fig-g}\n![가](a.svg){#fig-a}\n\n속\n:::"],
    ids=["bare", "group"],
)
def test_an_unnumbered_figure_or_a_group_leaves_no_hole(tmp_path, services, block):
    text = f"# 장\n\n{paragraphs(3)}{block}\n\n뒷글 {paragraphs(12, 1)}"
    files = {"content/a.svg": svg(400, 440, "그림안")}
    pdf = print_book(write_book(tmp_path, text, config=BARE, files=files), services)
    assert pdf.column(pdf.find("뒷글")) == (1, 0)
    assert pdf.column(pdf.find("그림안")) == (1, 1)


def test_code_leaves_three_lines_on_each_side_of_a_break(tmp_path, services):
    blocks = ("".join(f"block{n}_{i}\n" for i in range(4 + n % 6)) for n in range(60))
    text = "# 장\n\n" + "".join(f"글.\n\n```\n{block}```\n\n" for block in blocks)
    pdf = print_book(write_book(tmp_path, text, config=BARE), services)
    parts = Counter(
        (line.text.split("_")[0], pdf.column(line)) for line in pdf.all_lines if "_" in line.text
    )
    assert len(parts) > 60  # Some are divided.
    assert min(parts.values()) == 3


@pytest.mark.parametrize("config", ["", "orientation: portrait", "columns: 3"])
@pytest.mark.parametrize("seed", range(3))
def test_random_floats_keep_their_order_and_overlap_nothing(tmp_path, services, seed, config):
    rng, text, files = random.Random(seed), "# 장\n\n", {}
    for n in range(24):
        wide = rng.random() < 0.25
        text += f"## 절{n}\n\n" * (n % 5 == 0) + paragraphs(rng.randint(1, 4), n)
        text += figure(
            n, ".column-page" * wide
        ) + f"{table(rng.randint(2, 9))}: 표 {{#tbl-{n}}}\n\n" * (n % 7 == 0)
        files[f"content/{n}.svg"] = svg(700 if wide else 220, rng.randint(60, 260), f"속{n}끝")
    pdf = print_book(write_book(tmp_path, text, config=BARE + config, files=files), services)
    captions = [pdf.find(f"설명{n}끝") for n in range(24)]
    for n, caption in enumerate(captions):
        label = pdf.find(f"속{n}끝")
        assert label.page == caption.page
        assert label.baseline < caption.baseline
        between = (
            line
            for line in pdf.lines(label.page)
            if label.baseline < line.baseline < caption.baseline - 1
        )
        assert not [
            line for line in between if line.left < label.left + 100 and line.right > label.left
        ]
    for first, second in itertools.pairwise(captions):
        assert (first.page, first.left - 5, first.baseline) < (
            second.page,
            second.left,
            second.baseline,
        ) or (first.page == second.page and first.baseline < second.baseline)


@pytest.mark.parametrize("seed", range(2))
def test_floats_keep_their_order_among_figures_in_boxes(tmp_path, services, seed):
    rng, text, files = random.Random(seed), "# 장\n\n", {}
    for n in range(20):
        boxed, wide = n % 2 == 0, n % 6 == 3
        text += f"@fig-{n + 1}\n\n" if boxed else ""  # It draws the next float up.
        text += paragraphs(rng.randint(1, 2), n)
        block = figure(n, ".column-page" if wide else "")
        text += f"::: {{.callout-note}}\n{block}:::\n\n" if boxed else block
        files[f"content/{n}.svg"] = svg(900 if wide else 300, rng.randint(60, 260))
    pdf = print_book(write_book(tmp_path, text, config=BARE, files=files), services)
    captions = [pdf.find(f"설명{n}끝") for n in range(20)]
    for n, (first, second) in enumerate(itertools.pairwise(captions)):
        if n % 6 in (2, 3):  # One of them spans the page.
            assert (first.page, first.baseline) < (second.page, second.baseline)
        else:
            assert (pdf.column(first), first.baseline) < (pdf.column(second), second.baseline)


def test_a_page_wide_figure_spans_both_columns_even_at_the_end(tmp_path, services):
    text = f"# 장\n\n글.\n\n{figure('a', '.column-page')}"
    pdf = print_book(
        write_book(tmp_path, text, config=BARE, files={"content/a.svg": svg(400, 100)}), services
    )
    assert pdf.find("설명a끝").page == 1
    image = pdf.document[0].render().to_pil().convert("L")
    y = round(pdf.find("설명a끝").baseline) - 40
    assert {image.getpixel((round(x * MM), y)) for x in (23, 150, 280)} == {0xCC}


def test_a_wide_table_taller_than_a_page_goes_on_with_its_header(tmp_path, services):
    text = f"# 장\n\n글.\n\n{table(60, 6)}: 넓은 표 {{#tbl-a .column-page}}\n"
    pdf = print_book(write_book(tmp_path, text, config=BARE), services)
    pages = [pdf.find(f"칸{row}의5").page for row in range(60)]
    assert pages == sorted(pages)
    assert pdf.pages_with("머리5") == sorted(set(pages))
    assert pdf.find("칸0의5").left > pdf.width * 0.7


def test_every_kind_of_picture_is_drawn_and_vectors_stay_vectors(tmp_path, services):
    def raster(kind, mode, color):
        Image.new(mode, (200, 60), color).save(data := io.BytesIO(), kind)
        return data.getvalue()

    with pikepdf.new() as source:
        source.add_blank_page(page_size=(150, 40)).Contents = source.make_stream(
            b"0 0 1 rg 0 0 150 40 re f"
        )
        source.save(drawing := io.BytesIO())
    pictures = {
        "a.png": raster("PNG", "RGBA", (255, 0, 0, 128)),
        "b.jpg": raster("JPEG", "RGB", (0, 255, 1)),
        "c.pdf": drawing.getvalue(),
        "d.svg": svg(150, 40, "벡터 글자"),
    }
    text = "# 장\n\n" + "".join(f"![그림]({name})\n\n" for name in pictures)
    files = {f"content/{name}": data for name, data in pictures.items()}
    pdf = print_book(write_book(tmp_path, text, config=BARE, files=files), services)
    colors = pdf.document[0].render().to_pil().convert("RGB").getcolors(100_000)
    large = [color for count, color in colors if count > 4000]
    for wanted in ((255, 127, 127), (0, 255, 1), (0, 0, 255), (204, 204, 204)):
        assert any(color == pytest.approx(wanted, abs=3) for color in large)
    assert squeezed("벡터 글자") in pdf.text
    assert sum(item.type == 3 for item in pdf.document[0].get_objects(max_depth=9)) == 2  # Images.


def test_translucent_shapes_keep_their_own_opacity(tmp_path, services):
    opacities = [0.2, 0.6] * 10
    squares = (
        f'<rect x="{10 * n}" width="10" height="10" fill-opacity="{o}"/>'
        for n, o in enumerate(opacities)
    )
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 10">{"".join(squares)}</svg>'
    )
    root = write_book(tmp_path, "# 장\n\n![](a.svg)", config=BARE, files={"content/a.svg": picture})
    pdf = print_book(root, services)
    image = pdf.document[0].render(scale=2).to_pil().convert("L")
    bottom = pdf.ink(1)[3]
    start = 22 * MM + (125 * MM - 150) / 2
    greys = [image.getpixel((round(2 * (start + 7.5 * n + 4)), 2 * bottom - 7)) for n in range(20)]
    assert greys == pytest.approx([255 * (1 - o) for o in opacities], abs=2)


def random_galley(rng, columns):
    """Lines, tall blocks, forced breaks and runs of floats, the last of them after the text."""
    breaks, floats, y = [], [], 0
    for _ in range(rng.randint(1, 150)):
        for _ in range(rng.choice([0] * 12 + [1, 1, 4])):
            wide = columns > 1 and rng.random() < 0.3
            item = Float(len(floats), rng.uniform(20, 500), wide, numbered=rng.random() < 0.8)
            item.marker, item.mention = len(breaks), max(0, len(breaks) - rng.randint(0, 30))
            item.section = item.passage = range(1000)
            floats.append(item)
            breaks.append(ColumnBreak((len(breaks),), y, y, 0, 0, 0))
        penalty = rng.choice([0, 0, 0, inf])
        breaks.append(ColumnBreak((len(breaks),), y, y, penalty, 0, 0, forced=rng.random() < 0.02))
        y += rng.choice([16] * 30 + [120, 600])
    breaks[-1].penalty = 0
    return Galley(breaks, floats)


@pytest.mark.parametrize("seed", range(60))
def test_the_planner_places_every_float_once_even_if_columns_end_early(seed):
    rng = random.Random(seed)
    columns = rng.randint(1, 3)
    breaks, floats, _ = galley = random_galley(rng, columns)
    planner, taken, place = Planner(galley, columns, 500, rng.randint(0, 1)), [], 0
    while place < len(breaks) - 1:
        frame = planner.open_column()
        end = frame.end.path[0] if frame.end else place + 1
        if rng.random() < 0.1:
            end = rng.randint(place, end)
        top, tops = frame.above + breaks[end].end - breaks[place].start, []
        for item in frame.inline:
            if item.marker < end:
                tops.append(top)
                top += item.height
        if frame.end:
            taken.append((planner.column, frame.above, tops[0] if tops else top))
        planner.close_column((end,) if end < len(breaks) - 1 else None, tops, min(top, 500))
        place = end
    planner.flush()
    assert sorted(p.form for p in planner.placements) == list(range(len(floats)))
    for form, column, top in planner.placements:
        spanned = range(columns if floats[form].wide else 1)
        taken += [(column + step, top, top + floats[form].height) for step in spanned]
    taken = sorted(area for area in taken if area[2] > area[1] + 1e-6)
    assert all(bottom <= 500 + 1e-6 for _, _, bottom in taken)
    for (column, _, bottom), (other, top, _) in itertools.pairwise(taken):
        assert column != other or bottom <= top + 1e-6
    sides = [p.column // columns for p in sorted(planner.placements)]
    assert sides == sorted(sides)


def test_the_name_of_a_script_that_did_not_run_takes_its_lines(tmp_path, services):
    name = "/".join(["folder"] * 25) + ".py"
    root = write_book(tmp_path, f"# 장\n\n![설명]({name})", files={f"content/{name}": ""})
    with opened(root, execute=False, services=services) as project:
        project.build_pdf()
    assert [fault.message for fault in project.report.diagnostics] == [
        "not run, because of --no-execute"
    ]
