"""Reads the Markdown that labs with `output: asis` printed, once they have run."""

import dataclasses
from collections.abc import Collection

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.model.book import Chapter
from jopan.model.nodes import Blocks, Lab, Node
from jopan.model.results import LabOutputs, Results
from jopan.model.tree import with_children
from jopan.read import markdown
from jopan.read.markdown.conditions import withheld
from jopan.read.markdown.source import Source
from jopan.read.outline import with_sections
from jopan.read.styles import as_styled


def with_printed(
    chapter: Chapter, results: Results, box_kinds: Collection[str], report: Report
) -> Chapter:
    """Put it after each lab, where it is withheld and numbered like the author's own text."""
    if not any(isinstance(node, Lab) and node.prints_markdown for node in chapter.nodes):
        return chapter
    outputs = LabOutputs(chapter.nodes, results.outcomes.get(chapter.file))
    source = Source(chapter.file, 1, box_kinds, report)

    def expanded(nodes: tuple[Node, ...]) -> tuple:
        found: list[Node] = []
        for node in nodes:
            if isinstance(node, Lab) and node.prints_markdown and node.shows_results:
                output = outputs.take(node)
                blocks = markdown.read_result(output.text if output else "", node.at, source)
                found += _with_blocks(node, blocks)
            else:
                found.append(with_children(node, expanded))
        return tuple(found)

    blocks = with_sections(expanded(chapter.blocks), chapter.own_lectures)
    styles = source.styles
    blocks = as_styled(blocks, (*chapter.sheets, *styles.sheets), styles.is_styled, report)
    return dataclasses.replace(chapter, blocks=blocks)


def _with_blocks(lab: Lab, blocks: Blocks) -> Blocks:
    """They stay in the lab if they share its caption or lecture. Outside, they can be sections."""
    if lab.lectures or lab.label or lab.caption:
        return (replace(lab, results=blocks),)
    return (lab, *(withheld(block, lab.conditions) for block in blocks))
