"""Puts into a chapter what its scripts, labs and image files give: values, tables and pictures."""

import dataclasses
from pathlib import PurePosixPath

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.model.book import Chapter, fed
from jopan.model.manuscript import Manuscript
from jopan.model.nodes import Equation, Lab, Math, Node, Pictured, Table, Text, Value
from jopan.model.pictures import Picture
from jopan.model.quoting import QUOTING, quoted_scripts
from jopan.model.results import Drawing, LabOutputs, Results, view_of
from jopan.model.tree import rewrite
from jopan.resolve.formats import UNKNOWN
from jopan.resolve.labs import with_results
from jopan.resolve.values import Values


def fill(
    chapter: Chapter, manuscript: Manuscript, values: Values, report: Report
) -> tuple[Chapter, dict[str, Picture]]:
    """Return the filled chapter, and its pictures by key."""
    filler = _Filler(chapter, manuscript, values, report)
    kinds = (*QUOTING, Pictured, Lab)
    title = rewrite(chapter.title, kinds, filler.fill)
    blocks = rewrite(chapter.blocks, kinds, filler.fill)
    return dataclasses.replace(chapter, title=title, blocks=blocks), filler.pictures


def fill_inputs(chapter: Chapter, manuscript: Manuscript, results: Results) -> list[object]:
    """Return all that `fill` takes from outside the chapter and the settings."""
    inputs: list[object] = [results.outcomes.get(chapter.file)]
    for node in fed(chapter):
        scripts = [results.scripts.get(name, "") for name in quoted_scripts(node)]
        if isinstance(node, Pictured):
            inputs.append(manuscript.images.get(node.address))
            scripts.append(manuscript.scripts.get(node.address, ""))
        inputs += [(script, results.outcomes.get(script)) for script in scripts]
    return inputs


class _Filler:
    def __init__(
        self, chapter: Chapter, manuscript: Manuscript, values: Values, report: Report
    ) -> None:
        self.file, self.manuscript = chapter.file, manuscript
        self.values, self.report = values, report
        self.results = values.results
        self.pictures: dict[str, Picture] = {}
        self.lab_outputs = LabOutputs(fed(chapter), self.results.outcomes.get(self.file))

    def fill(self, node: Node) -> Node:
        match node:
            case Math() | Equation():
                return self.values.into_math(node, self.report)
            case Value() if node.code:
                output = self.lab_outputs.take(node)
                text = " ".join(output.text.split()) if output else UNKNOWN
                return Text(node.at, text, spoken=text)
            case Value():
                return self.values.quote(node, self.report)
            case Table() if node.source:
                return self.values.into_table(node, self.report)
            case Pictured() if not node.picture:
                return replace(node, picture=self.picture_of(node))
            case Lab():
                return self.lab(node)
        return node

    def lab(self, lab: Lab) -> Lab:
        output = self.lab_outputs.take(lab) if lab.runs else None
        drawings = output.drawings if output and lab.shows_results else []
        plots = [self.keep(self.drawn(drawing, self.file)) for drawing in drawings]
        return with_results(lab, output, plots, self.manuscript.book.words, self.report)

    def picture_of(self, node: Pictured) -> str:
        if image := self.manuscript.images.get(node.address):
            return self.keep(image)
        script = self.manuscript.scripts.get(node.address, "")
        outcome = self.results.outcomes.get(script)
        if not outcome or outcome.failed:
            return ""
        view = view_of(node, self.manuscript.book.config.geometry)
        if drawing := outcome.drawings.get(view):
            return self.keep(self.drawn(drawing, script))
        stem = PurePosixPath(script).name
        known = ", ".join(f"{stem}#{name}".removesuffix("#") for name in outcome.drawable)
        function = f"draw_{view.name}".removesuffix("_")
        message = f"{script} defines no {function}(fig, result)"
        self.report.error_at(node.at, message, f"it draws {known}" if known else "")
        return ""

    def drawn(self, drawing: Drawing, source: str) -> Picture:
        read = self.results.outcomes[source].reads
        reads = [file for file, was in read.items() if was and file != source]
        size = (drawing.width, drawing.height)
        return Picture("svg", drawing.svg, *size, drawing.pdf, source, reads, drawing.faults)

    def keep(self, picture: Picture) -> str:
        self.pictures.setdefault(picture.key, picture)
        return picture.key
