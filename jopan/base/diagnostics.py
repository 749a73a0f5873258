"""The one record that every stage uses to tell the author about a fault."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

import msgspec
from msgspec.structs import replace

_MOST_PLACES = 5  # Named in a warning that stands for many.
# A line of a notebook is its cell's number times this, plus its line in the cell. So positions
# compare and add as in any other file.
CELL_LINES = 10_000_000


class Position(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Where the author typed something."""

    file: str  # Relative to the book's root, with forward slashes.
    line: int = 0  # From 1; 0 for what the engine made.

    def __str__(self) -> str:
        cell, line = divmod(self.line, CELL_LINES)
        return f"{self.file}:cell {cell}:{line}" if cell else f"{self.file}:{line}"


class Diagnostic(msgspec.Struct, frozen=True):
    severity: Literal["error", "warning"]
    file: str  # Relative to the book's root, with forward slashes.
    line: int  # 0 when the fault has no line.
    message: str
    hint: str = ""
    detail: str = ""  # Further lines, such as the author's part of a traceback.
    # What jopan did not act on: ".class", "attribute", or other markup. Such warnings are grouped.
    ignored: str = ""
    is_structural: bool = False  # It leaves in doubt where a block ends, or what governs it.
    is_slip: bool = False  # Other tools build past it, and it cannot publish anything private.
    # The line and `ignored` of each warning in its file that it makes untrue.
    overrules: tuple[tuple[int, str], ...] = ()

    def __str__(self) -> str:
        source = Position(self.file, self.line) if self.line else self.file
        text = f"{source}: {self.severity}: {self.message}"
        if self.hint:
            text += f" ({self.hint})"
        return "\n    ".join([text, *self.detail.splitlines()])


class BookError(Exception):
    """The book has errors, so the build cannot go on."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__("\n".join(map(str, self.diagnostics)))


class UsageError(Exception):
    """The command was called wrongly."""


def show(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        print(diagnostic, file=sys.stderr)


class Report:
    """Collects diagnostics, so that one run shows all of them."""

    def __init__(self) -> None:
        self._items: dict[Diagnostic, None] = {}
        self._accepted: set[str] = set()
        self._notes: list[list[Diagnostic]] = []
        self.goes_on = False  # Past errors, for a draft.
        self.forgives = False  # Whether slips are warnings, as in the tool that the notes are from.

    def error(self, file: str, line: int, message: str, hint: str = "") -> None:
        self.extend([Diagnostic("error", file, line, message, hint)])

    def warning(self, file: str, line: int, message: str, hint: str = "") -> None:
        self.extend([Diagnostic("warning", file, line, message, hint)])

    def error_at(self, at: Position, message: str, hint: str = "") -> None:
        self.error(at.file, at.line, message, hint)

    def structural_error(self, at: Position, message: str, hint: str = "") -> None:
        self.extend([Diagnostic("error", at.file, at.line, message, hint, is_structural=True)])

    def slip(self, at: Position, message: str, hint: str = "") -> None:
        self.extend([Diagnostic("error", at.file, at.line, message, hint, is_slip=True)])

    def warning_at(self, at: Position, message: str, hint: str = "") -> None:
        self.warning(at.file, at.line, message, hint)

    def ignored(self, at: Position, name: str, message: str, hint: str = "") -> None:
        """Warn of markup that is not acted on. Those with one message become one warning, so the
        message names the markup, and never quotes a value or text, which may be private."""
        self.extend([Diagnostic("warning", at.file, at.line, message, hint, ignored=name)])

    def accept(self, names: Iterable[str]) -> None:
        """Take back the warnings of classes and attributes that the book's own theme uses."""
        self._accepted.update(names)

    def accepts(self, name: str) -> bool:
        return name in self._accepted

    def excuse(self, item: Diagnostic) -> None:
        """Make a warning of an error."""
        del self._items[item]
        self.extend([replace(item, severity="warning")])

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for item in diagnostics:
            is_forgiven = item.is_slip and self.forgives
            item = replace(item, severity="warning") if is_forgiven else item
            self._items[item] = None
            for noted in self._notes:
                noted.append(item)

    @contextmanager
    def noting(self) -> Iterator[list[Diagnostic]]:
        """Collect what is reported meanwhile, even if it has been reported before."""
        self._notes.append([])
        try:
            yield self._notes[-1]
        finally:
            self._notes.pop()

    @property
    def diagnostics(self) -> list[Diagnostic]:
        groups: dict[object, list[Diagnostic]] = {}
        overruled = {(item.file, *other) for item in self._items for other in item.overrules}
        for item in dict.fromkeys(replace(each, overrules=()) for each in self.each):
            if (item.file, item.line, item.ignored) in overruled:
                continue
            if item.ignored not in self._accepted:
                groups.setdefault(item.message if item.ignored else item, []).append(item)
        return [_grouped(*group) for group in groups.values()]

    @property
    def each(self) -> list[Diagnostic]:
        """Every diagnostic by itself, to be passed on to another report."""
        return sorted(self._items, key=lambda item: (item.file, item.line))

    @property
    def has_errors(self) -> bool:
        return any(item.severity == "error" for item in self._items)

    def stop_on_errors(self) -> None:
        if self.has_errors and not self.goes_on:
            raise BookError(self.diagnostics)


def _grouped(first: Diagnostic, *others: Diagnostic) -> Diagnostic:
    if not others:
        return first
    places = [str(Position(item.file, item.line)) for item in others[:_MOST_PLACES]]
    if len(others) > _MOST_PLACES:
        places.append("…")
    message = f"{first.message}, in {len(others) + 1} places"
    return replace(first, message=message, detail=f"also at {', '.join(places)}")


_ALIKE = 0.7  # Below this, short words match by chance: ".float" and ".lab".


def suggest(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Return a hint that names the choice closest to a misspelt word."""
    from difflib import get_close_matches

    close = get_close_matches(word, list(choices), n=1, cutoff=_ALIKE)
    return f'did you mean "{close[0]}"?' if close else otherwise
