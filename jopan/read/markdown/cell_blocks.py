"""What stands for a cell: a lab, or code that does not run with what is known of its results."""

from msgspec.structs import replace

from jopan.model.nodes import (
    SOLUTION,
    Address,
    Blocks,
    Code,
    Figure,
    Group,
    Include,
    Inlines,
    Lab,
    Span,
)
from jopan.model.pictures import ALT_WITHOUT_PLOT
from jopan.read.dialects import bookdown, jupyter, knitr, quarto
from jopan.read.markdown import lowering
from jopan.read.markdown.code import RawCell
from jopan.read.markdown.conditions import truth, withheld
from jopan.read.markdown.inline import read_inlines
from jopan.read.markdown.source import Source


def cell_blocks(cell: RawCell, source: Source, is_answer: bool = False) -> Blocks:
    """Comments in its code may withhold too. Students get what is left around a solution."""
    graded, tags = jupyter.graded_code(cell.body.code), jupyter.comment_tags(cell.body.code)
    if graded.has_hidden_tests:  # What they printed may give them away.
        tags += ("remove-output",)
    typed = replace(cell.attributes, classes=cell.attributes.classes + tags)
    typed.acted_on(*(f".{tag}" for tag in tags))
    cell = cell._replace(attributes=typed, body=cell.body._replace(code=graded.code))
    blocks = _blocks(cell, source)
    if graded.is_solution or is_answer:
        blocks = tuple(withheld(block, (SOLUTION,)) for block in blocks)
    if not graded.task:
        return blocks
    task = lowering.lab(cell.at, typed, cell.body._replace(code=graded.task), ())
    task = replace(task, runs=False, language=cell.engine, label="", anchor="")
    return (task, *blocks) if task.shows_code else blocks


def _blocks(cell: RawCell, source: Source) -> Blocks:
    if bookdown.is_r_markdown(source.file):
        cell = _numbered_as_bookdown(cell, source)
    typed = cell.attributes

    def inlines(text: str) -> Inlines:
        return read_inlines(text, cell.at, source)

    caption = lowering.cell_caption(typed)
    own = quarto.list_option(caption)
    each = own or quarto.list_option(typed.get("fig-subcap"))
    lab = replace(
        lowering.lab(cell.at, typed, cell.body, () if own else inlines(caption)),
        captions=tuple(Span(cell.at, inlines(text)) for text in each),
        language=cell.engine,
        code_line=cell.code_line,
    )
    if cell.saved is not None:
        lab = _not_run(lab, cell, cell.saved)
    elif cell.engine != "python":
        return _foreign(lab, cell, source)
    return (lowering.listing(typed, inlines(typed.get("lst-cap")), lab),)


def _numbered_as_bookdown(cell: RawCell, source: Source) -> RawCell:
    """There, a caption gives a number, and the chunk's name is the label."""
    pairs = dict(cell.attributes.pairs)
    if "fig-cap" not in pairs and (caption := knitr.table_caption(cell.body.code)):
        pairs["tbl-cap"] = caption
    for kind in ("fig", "tbl"):
        if pairs.get(f"{kind}-cap"):
            name = cell.attributes.pairs.get("label")
            pairs["label"] = bookdown.label(kind, name) if name else source.new_label(kind)
    return cell._replace(attributes=replace(cell.attributes, pairs=pairs))


def _not_run(lab: Lab, cell: RawCell, results: Blocks) -> Lab:
    cell.attributes.acted_on(*knitr.IDLE)
    width = knitr.width(cell.attributes.get("out-width"))
    return replace(lab, runs=False, width=width, results=results if lab.shows_results else ())


def _foreign(lab: Lab, cell: RawCell, source: Source) -> Blocks:
    at, typed, is_r = cell.at, cell.attributes, cell.engine == "r"
    if not lab.shows_code and not lab.shows_results:
        typed.acted_on(*typed.pairs)
        return ()
    is_sure = bool(truth(typed.get("eval", "true")))  # Not under `eval=params$answers`.
    if child := typed.get("child"):
        if lab.runs and not is_sure:
            source.report.warning_at(at, 'cannot evaluate "eval", so this child is withheld')
        names = quarto.list_option(child) or [child] if is_sure and lab.shows_results else []
        return tuple(Include(at, name, conditions=lab.conditions) for name in names)
    source.chunks[lowering.cell_label(typed)] = lab.code
    lab = replace(lab, code=source.chunks.get(typed.get("ref-label") or "?", lab.code))
    paths = knitr.pictures(lab.code) if is_r and is_sure else []
    if lab.runs and not is_r:
        does = "is shown as code" if lab.shows_code else "shows nothing"
        message = f"only {{python}} cells run, so this {{{cell.engine}}} cell {does}"
        source.report.ignored(at, f"{{{cell.engine}}}", message)
    elif lab.runs and lab.shows_results and not knitr.only_shows_pictures(lab.code):
        source.report.ignored(at, "{r}", knitr.DOES_NOT_RUN, knitr.ADVICE)
    is_to_run = lab.runs
    lab = _not_run(lab, cell, tuple(Figure(at, Address(path, at.file)) for path in paths))
    if typed.get("fig-show") == "hold" and (share := lab.width.removesuffix("%")).isdecimal():
        columns = max(1, min(len(paths), 100 // max(1, int(share))))
        lab = replace(lab, columns=columns, width="100%") if columns > 1 else lab
    if lab.results or lab.captions or lab.lectures or not lab.shows_code:
        return (lab,)
    if (lab.alt or lab.description) and not is_to_run:  # Else it is told that this does not run.
        source.report.ignored(at, "fig-alt", ALT_WITHOUT_PLOT)
    code = Code(at, lab.code, cell.engine, anchor=lab.anchor, authored=lab.authored)
    if lab.caption or lab.label:  # It stands in for its figure, so that references to it hold.
        group = Group(
            at, "table" if lab.makes_table else "figure", lab.caption, (code,), anchor=lab.label
        )
        return (withheld(group, lab.conditions),)
    caption = read_inlines(typed.get("lst-cap"), at, source)
    shown = lowering.listing(typed, caption, withheld(code, lab.conditions))
    return (shown,) if lab.code.strip() else ()
