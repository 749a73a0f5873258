"""Put each `[^name]: …` definition in the places that cite it."""

from collections import Counter

from msgspec.structs import replace

from jopan.base.diagnostics import suggest
from jopan.model.nodes import Blocks, Element, Footnote, Node
from jopan.model.tree import PLAIN_LEAVES, N, children, mapped, rewrite, with_children
from jopan.read.markdown.pending import NoteDefinition
from jopan.read.markdown.source import MAX_NESTING, Source

MAX_CITATIONS = 50  # Each is a copy of the note, so a small file could otherwise grow without end.
_MAX_SUGGESTIONS = 10


def place_footnotes(roots: tuple[N, ...], source: Source) -> tuple[N, ...]:
    if not source.notes and not source.cites_notes:
        return roots
    notes = _Notes(source)
    roots = notes.place(roots, 1, ())
    notes.report_unmatched()
    return roots


class _Notes:
    def __init__(self, source: Source) -> None:
        self.source, self.report = source, source.report
        self.uses: Counter[str] = Counter()
        self.undefined: list[Footnote] = []
        self.defined: dict[str, NoteDefinition] = {}
        for note in sorted(source.notes, key=lambda note: note.at.line):
            if (first := self.defined.setdefault(note.name, note)) is not note:
                message = f"the footnote [^{note.name}] is defined twice"
                self.report.error_at(note.at, message, f"the first is at line {first.at.line}")

    def place(self, nodes: tuple[N, ...], depth: int, inside: tuple[str, ...]) -> tuple[N, ...]:
        """Fill the marks among some nodes, which are inside the notes of these names."""

        def visit(node: Node) -> Node:
            names = inside
            if isinstance(node, Footnote) and node.name:
                names = (*inside, node.name)
                node = replace(node, blocks=self.cite(node, inside))
            if not children(node):
                return node
            if depth >= MAX_NESTING:
                self.source.too_deep(node.at)
                return with_children(node, lambda _: ())
            return with_children(node, lambda held: self.place(held, depth + 1, names))

        return mapped(nodes, visit, PLAIN_LEAVES)

    def cite(self, mark: Footnote, inside: tuple[str, ...]) -> Blocks:
        name = mark.name
        self.uses[name] += 1
        note = self.defined.get(name)
        if not note:
            self.undefined.append(mark)
        elif name in inside:
            self.report.error_at(mark.at, f"the footnote [^{name}] cites itself")
        elif self.uses[name] > MAX_CITATIONS:
            message = f"the footnote [^{name}] is cited more than {MAX_CITATIONS} times"
            self.report.error_at(note.at, message)
        elif self.uses[name] > 1:  # Its labels stay with the first copy.
            return rewrite(note.blocks, (Element,), lambda node: replace(node, anchor=""))
        else:
            return note.blocks
        return ()

    def report_unmatched(self) -> None:
        unused = [name for name in self.defined if name not in self.uses]
        for index, mark in enumerate(self.undefined):
            choices = unused if index < _MAX_SUGGESTIONS else []
            advice = f'add a line "[^{mark.name}]: …", or type \\[ for a bracket'
            hint = suggest(mark.name[:40], choices, advice)
            self.report.error_at(mark.at, f"the footnote [^{mark.name}] is not defined", hint)
        for name in unused:
            message = f"the footnote [^{name}] is never cited, so it is not shown"
            self.report.warning_at(self.defined[name].at, message, f"put [^{name}] in the text")
