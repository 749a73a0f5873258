"""KaTeX, started on need, and the formulas that it has set. It can outlast a build."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from jopan.math.ahead import Ahead

if TYPE_CHECKING:
    from jopan.math.glyphs import TextFaces
    from jopan.math.katex import Katex


class MathSession:
    def __init__(self) -> None:
        self.formulas: dict[object, tuple[str, Any]] = {}  # Decoded, with their key in the cache.
        self.ahead = Ahead()
        self._katex: tuple[tuple[Mapping[str, str], TextFaces], Katex] | None = None

    def katex(self, macros: Mapping[str, str], faces: "TextFaces") -> "Katex":
        from jopan.math.katex import Katex

        if self._katex is None or self._katex[0] != (macros, faces):
            self.close_katex()
            self._katex = ((macros, faces), Katex(macros, faces))
        return self._katex[1]

    def close(self) -> None:
        self.ahead.close()
        self.close_katex()

    def close_katex(self) -> None:
        if self._katex:
            self._katex[1].close()
        self._katex = None
