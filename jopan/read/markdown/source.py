"""What the rules share while one file is parsed."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from jopan.base.diagnostics import Diagnostic, Position, Report
from jopan.base.files import digest
from jopan.base.hints import Hints
from jopan.read.markdown.around import STYLING, Styles
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.pending import NoteDefinition
from jopan.read.myst.state import MystState

MAX_NESTING = 50  # Levels of the tree. A list and its item are two.
_LABEL_DIGEST = 6


@dataclass
class Source:
    file: str
    first_line: int
    box_kinds: Collection[str] = ()
    report: Report = field(default_factory=Report)
    hints: Hints = field(default_factory=Hints)
    links: dict[str, Any] = field(default_factory=dict)  # `[name]: url`, as markdown-it keeps them.
    notes: list[NoteDefinition] = field(default_factory=list)
    cell_defaults: dict[str, bool] = field(default_factory=dict)  # Such as `echo`.
    chunks: dict[str, str] = field(default_factory=dict)  # The code of cells, by their labels.
    withheld_tags: set[str] = field(default_factory=set)  # The names of those opened so far.
    math_is_inline: bool = False  # Whether `$$n$$` in a sentence is, as Jekyll has it.
    cites_notes: bool = False  # Whether there is a `[^name]` to fill.
    myst: MystState = field(default_factory=MystState)
    styles: Styles = field(default_factory=Styles)
    unlabelled: Counter[str] = field(default_factory=Counter)
    unread_environments: Counter[str] = field(default_factory=Counter)  # Those that are open.
    watched: list[tuple[Attributes, Position, str]] = field(default_factory=list)

    def at(self, line: int) -> Position:
        """Return the position of a line of the text, counted from 0 as markdown-it does."""
        return Position(self.file, self.first_line + line)

    def new_label(self, kind: str) -> str:
        """Return a label for what another tool numbers without one."""
        self.unlabelled[kind] += 1
        return f"{kind}--{digest(self.file)[:_LABEL_DIGEST]}-{self.unlabelled[kind]}"

    def watch(self, typed: Attributes, at: Position, place: str) -> Attributes:
        """Return attributes to lower. Each name that nothing then asks them for is reported, as
        having no effect in a `place` such as "on a heading"."""
        if not typed.classes and not typed.pairs:
            return typed
        if not STYLING.isdisjoint(typed.pairs):
            self.styles.is_styled = True
        typed = replace(typed, asked=set())
        self.watched.append((typed, at, place))
        return typed

    def not_read(self, at: Position, markup: str, advice: str) -> None:
        """Report markup that stays in the book as it was typed."""
        message = f"jopan does not read {markup}, so it is shown as typed"
        self.report.ignored(at, markup, message, advice)

    def finish(self) -> list[Diagnostic]:
        """Return all faults, once everything is lowered."""
        for typed, at, place in self.watched:
            asked = typed.asked or set()
            for name in (*(f".{name}" for name in typed.classes), *typed.pairs):
                if name not in asked:
                    line = Position(at.file, at.line + typed.lines.get(name, 0))
                    advice = "remove it, or style it in styles/custom.css" if name[0] == "." else ""
                    hint = self.hints(name, sorted(asked), advice)
                    self.report.ignored(line, name, f'"{name}" has no effect {place}', hint)
        return self.report.each

    def too_deep(self, at: Position) -> None:
        self.report.error_at(
            at,
            f"the text is nested more than {MAX_NESTING} levels deep",
            "use fewer lists, quotations, boxes or brackets inside one another",
        )
