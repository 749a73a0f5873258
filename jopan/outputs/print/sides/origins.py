"""Keeps source lines out of a unit's HTML, so that lines added above a block need no layout."""

from msgspec.structs import replace

from jopan.base.diagnostics import Diagnostic, Position
from jopan.outputs.print.sides.model import LaidOut, Side


class Origins:
    """Layout knows each position only by a number, as the source ":7"."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, int], int] = {}

    def number(self, at: Position) -> str:
        return f":{self._numbers.setdefault((at.file, at.line), len(self._numbers))}"

    def restored(self, laid_out: LaidOut) -> LaidOut:
        """Return a layout with each position in the place of its number."""
        places = list(self._numbers)
        sources = {f":{number}": f"{file}:{line}" for number, (file, line) in enumerate(places)}

        def placed(item: Diagnostic) -> Diagnostic:
            if item.file:
                return item
            file, line = places[item.line]
            return replace(item, file=file, line=line)

        def of_side(side: Side) -> Side:
            faults = [replace(d, source=sources.get(d.source, d.source)) for d in side.diagnostics]
            typed_at = [sources.get(source, source) for source in side.sources]
            return replace(side, sources=typed_at, diagnostics=faults)

        diagnostics = list(map(placed, laid_out.diagnostics))
        return replace(laid_out, diagnostics=diagnostics, sides=list(map(of_side, laid_out.sides)))
