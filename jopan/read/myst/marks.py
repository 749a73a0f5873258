"""What acts on the blocks after it: a label, index entries, and the two ends of a gated box."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from jopan.model.nodes import Div, Element, Heading, Inlines, Paragraph
from jopan.read.markdown.paragraphs import Sibling
from jopan.read.markdown.pending import (
    BoxEnd,
    Closer,
    Entries,
    Generated,
    NextLabel,
    ScannedParagraph,
)
from jopan.read.markdown.source import Source


def apply_marks(siblings: list[Sibling]) -> list[Sibling]:
    if not any(isinstance(node, NextLabel | Entries | Generated) for node in siblings):
        return siblings
    return list(_with_labels(_with_entries(_without_generated(siblings))))


def _without_generated(siblings: list[Sibling]) -> list[Sibling]:
    """A section that held nothing else goes with it."""
    kept: list[Sibling] = []
    for node, after in zip(siblings, [*siblings[1:], None]):
        if not isinstance(node, Generated):
            kept.append(node)
        elif kept and isinstance(above := kept[-1], Heading) and above.level > 1:
            is_alone = after is None or (isinstance(after, Heading) and after.level <= above.level)
            if is_alone and not above.anchor:
                kept.pop()
    return kept


def apply_gates(
    siblings: Iterable[Sibling | ScannedParagraph], source: Source
) -> Iterator[Sibling | ScannedParagraph]:
    """Put an Opener and a Closer in place of each pair."""
    gates: list[BoxEnd] = []
    for node in siblings:
        if not isinstance(node, BoxEnd):
            yield node
        elif node.opener:
            gates.append(node)
            yield from (node.opener, *node.blocks)
        elif gates and gates[-1].name == node.name:
            gates.pop()
            yield from (*node.blocks, Closer(node.at))
        else:
            message = f"this {{{node.name}-end}} ends nothing"
            source.report.structural_error(node.at, message, f"add {{{node.name}-start}} above")
    for gate in gates:
        message = f"this {{{gate.name}-start}} is never ended"
        source.report.structural_error(gate.at, message, f"add {{{gate.name}-end}} below")
        yield Closer(gate.at)


def _with_entries(siblings: Iterable[Sibling]) -> Iterator[Sibling]:
    """Entries go into the next paragraph, unless it is withheld or something else comes first."""
    terms: Inlines = ()
    for node in siblings:
        if isinstance(node, Entries):
            terms += node.terms
            continue
        if terms and isinstance(node, Paragraph) and not node.conditions:
            node, terms = replace(node, content=terms + node.content), ()
        elif terms and not isinstance(node, Heading | NextLabel):
            yield Paragraph(terms[0].at, terms)
            terms = ()
        yield node
    if terms:
        yield Paragraph(terms[0].at, terms)


def _with_labels(siblings: Iterable[Sibling]) -> Iterator[Sibling]:
    labels: list[NextLabel] = []
    for node in siblings:
        if isinstance(node, NextLabel):
            labels.append(node)
            continue
        if labels and isinstance(node, Element) and (not node.anchor or "--" in node.anchor):
            node = replace(node, anchor=labels.pop().name)
        # Any other marks the place.
        conditions = node.conditions if isinstance(node, Element) else ()
        yield from (
            Div(each.at, (), (), anchor=each.name, conditions=conditions) for each in labels
        )
        labels.clear()
        yield node
    yield from (Div(each.at, (), (), anchor=each.name) for each in labels)
