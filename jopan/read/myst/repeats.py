"""Sphinx and Quarto build past a label that is used twice, so notes written for them have many."""

import re
from collections import Counter
from typing import Any

from msgspec.structs import replace

from jopan.base.diagnostics import Position, Report
from jopan.base.patterns import regex
from jopan.model.nodes import Box, Document, Element, Equation, Lab, Link, Node, Reference
from jopan.model.tree import PLAIN_LEAVES, mapped, rewrite, with_children

_ROW_LABEL = regex(r"\\label\s*\{\s*([^{}\s]++)\s*\}")


class RepeatedLabels:
    """Renames each later use. A reference means the first in its own file, or else in the book."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.uses: Counter[str] = Counter()

    def renamed(self, document: Document) -> Document:
        own: dict[str, str] = {}

        def unique(label: str, at: Position) -> str:
            anchor = self._unique(label, at)
            own.setdefault(label, anchor)
            return anchor

        def with_rows(node: Equation, typed: str) -> Equation:
            def row(found: re.Match[str]) -> str:
                anchor = node.anchor if found[1] == typed else unique(found[1], node.at)
                return rf"\label{{{anchor}}}"

            return replace(node, tex=_ROW_LABEL.sub(row, node.tex))

        def visit(node: Node) -> Node:
            if isinstance(node, Box) and (anchor := self._beside_exercise(node.anchor)):
                own.setdefault(node.anchor, anchor)
                return replace(node, anchor=anchor)
            if isinstance(node, Element) and node.conditions:
                return node  # Each edition may have its own version of a label.
            typed = node.anchor if isinstance(node, Element) else ""
            if typed and (anchor := unique(typed, node.at)) != typed:
                node = replace(node, anchor=anchor)
            if isinstance(node, Lab) and node.label:
                label = node.anchor if node.label == typed else unique(node.label, node.at)
                node = replace(node, label=label)
            if isinstance(node, Equation) and "\\label" in node.tex:
                return with_rows(node, typed)
            return with_children(node, lambda held: mapped(held, visit, PLAIN_LEAVES))

        def redirected(node: Any) -> Node:
            if isinstance(node, Box):
                return replace(node, exercise=own.get(node.exercise, node.exercise))
            if isinstance(node, Reference):
                keys = tuple(replace(key, name=own.get(key.name, key.name)) for key in node.keys)
                return replace(node, keys=keys)
            before, _, label = node.address.text.rpartition("#")
            if before or label not in own:
                return node
            return replace(node, address=replace(node.address, text=f"#{own[label]}"))

        blocks = document.blocks if document.conditions else mapped(document.blocks, visit)
        if own := {label: anchor for label, anchor in own.items() if label != anchor}:
            blocks = rewrite(blocks, (Box, Reference, Link), redirected)
        return replace(document, blocks=blocks)

    def _beside_exercise(self, label: str) -> str:
        """`sol-a` answers the latest `exr-a`, so it is renamed with that. Else return ""."""
        uses = self.uses[f"exr-{label.removeprefix('sol-')}"] if label.startswith("sol-") else 0
        return f"{label}--{uses}" if uses > 1 else ""

    def _unique(self, label: str, at: Position) -> str:
        self.uses[label] += 1
        if self.uses[label] == 1:
            return label
        if "--" not in label:  # That is one of ours, in a file that is included twice.
            message = f'the label "{label}" is used again, so references may mean the wrong one'
            self.report.ignored(at, f"#{label}", message, "give each its own")
        return f"{label}--{self.uses[label]}"
