"""Puts what a lab printed, drew or tabulated under its code."""

import json

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.model.nodes import (
    Address,
    Block,
    Blocks,
    Div,
    Figure,
    Group,
    Lab,
    Paragraph,
    Printout,
    Table,
    Text,
)
from jopan.model.pictures import ALT_WITHOUT_PLOT
from jopan.model.results import LabOutput
from jopan.model.tree import find
from jopan.model.words import Words
from jopan.resolve.formats import UNKNOWN, BadValue
from jopan.resolve.tables import computed_rows


def with_results(
    lab: Lab, output: LabOutput | None, plots: list[str], words: Words, report: Report
) -> Lab:
    """`plots` has the keys of its pictures. A lab that did not run has no `output`."""
    results: Blocks = ()
    if lab.shows_results and output:
        results = _captioned(lab, (*lab.results, *_of_run(lab, output, plots, report)), report)
    elif lab.shows_results and lab.results:
        results = _captioned(lab, lab.results, report)
    elif lab.shows_results and (lab.label or (lab.caption and not lab.shows_code)):
        # References to it must hold, and readers see that something is missing.
        text = UNKNOWN if lab.language == "python" else words["not-run"]
        unknown = Paragraph(lab.at, (Text(lab.at, text),))
        stand_ins = tuple(Group(lab.at, "figure", (), (unknown,)) for _ in lab.captions)
        results = _each_captioned(lab, stand_ins) if stand_ins else (_group(lab, (unknown,)),)
    results = tuple(replace(b, conditions=lab.conditions + b.conditions) for b in results)
    is_known = bool(output) or (not lab.runs and lab.language == "python")
    if (lab.alt or lab.description) and is_known and not any(find(results, Figure)):
        report.ignored(lab.at, "fig-alt", ALT_WITHOUT_PLOT)
    return replace(lab, caption=(), captions=(), description=(), results=results)


def _of_run(lab: Lab, output: LabOutput, plots: list[str], report: Report) -> Blocks:
    table = _table(lab, output, report) if lab.makes_table else None
    texts = ("" if lab.prints_markdown else output.text, "" if table else output.echo)
    text = "\n".join(filter(None, texts))
    printed: list[Block] = [Printout(lab.at, text)] if text else []
    figures = [Figure(lab.at, Address("", lab.at.file), picture=key) for key in plots]
    return (*printed, *figures, *filter(None, [table]))


def _captioned(lab: Lab, blocks: Blocks, report: Report) -> Blocks:
    """Give a lab's label and captions to its last table, or else to its plots."""
    if lab.makes_table and (tables := [block for block in blocks if isinstance(block, Table)]):
        table = replace(tables[-1], anchor=lab.label, caption=lab.caption or tables[-1].caption)
        return tuple(table if block is tables[-1] else block for block in blocks)
    blocks = tuple(_described(b, lab) if isinstance(b, Figure) else b for b in blocks)
    figures = tuple(block for block in blocks if isinstance(block, Figure))
    is_named = bool(lab.label or lab.caption)
    if blocks and is_named and (lab.makes_table or not (figures or lab.runs)):
        return (_group(lab, blocks),)  # Such as a table that it printed as text.
    if not figures:
        if is_named:
            report.error_at(lab.at, "this lab has a label or a caption, but shows nothing for it")
        return blocks
    if lab.captions and len(lab.captions) != len(figures):
        message = f"this cell has {len(lab.captions)} captions, but {len(figures)} plots"
        report.warning_at(lab.at, message)
    if lab.captions or lab.columns > 1:
        others = (block for block in blocks if not isinstance(block, Figure))
        return (*others, *_each_captioned(lab, figures))
    last = replace(figures[-1], anchor=lab.label, caption=lab.caption) if is_named else figures[-1]
    return tuple(last if block is figures[-1] else block for block in blocks)


def _described(figure: Figure, lab: Lab) -> Figure:
    own = lab if lab.alt or lab.description else figure
    return replace(
        figure, alt=own.alt, description=own.description, width=lab.width or figure.width
    )


def _each_captioned(lab: Lab, figures: tuple[Figure | Group, ...]) -> Blocks:
    """As in Quarto, the plots of `fig-a` are `fig-a-1`, `fig-a-2` and so on."""
    named = tuple(
        replace(figure, caption=caption.content, anchor=lab.label and f"{lab.label}-{number}")
        for number, (figure, caption) in enumerate(zip(figures, lab.captions), 1)
    )
    parts = (*named, *figures[len(named) :])
    if lab.caption or (lab.label and not named):
        return (replace(_group(lab, parts), columns=lab.columns),)
    return (Div(lab.at, (), parts, columns=lab.columns),) if lab.columns > 1 else parts


def _group(lab: Lab, blocks: Blocks) -> Group:
    return Group(
        lab.at, "table" if lab.makes_table else "figure", lab.caption, blocks, anchor=lab.label
    )


def _table(lab: Lab, output: LabOutput, report: Report) -> Table | None:
    if not (frame := json.loads(output.table or "{}").get("$table")):
        return None
    try:
        rows = computed_rows(frame, lab.at, lab.decimals, "this lab's table")
    except BadValue as error:
        report.error_at(lab.at, error.message, error.hint)
        return None
    return Table(lab.at, (), rows)
