"""Runs KaTeX in an embedded V8, a batch of formulas at a time."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec

from jopan.base.fonts import ASSETS
from jopan.base.limits import FORMULA_CHARS
from jopan.math.boxes import FormulaMaker
from jopan.math.commands import COMMANDS, with_blackboard_digits, with_plain_signs
from jopan.math.environments import rewrite
from jopan.math.formula import Formula
from jopan.math.glyphs import BUNDLED, TextFaces, borrowed_metrics
from jopan.math.mathml import MathNode, mathml_in
from jopan.math.plain import BLANK, as_unicode
from jopan.math.style import RefusedError, UnsupportedError
from jopan.math.symbols import tokens
from jopan.math.tree import Tree

if TYPE_CHECKING:
    from py_mini_racer import MiniRacer

# For one formula. No length in it may exceed style.MAX_LENGTH either.
LIMITS = {
    "tokens": 20_000,  # After macros are expanded.
    "expansions": 10_000,
    "groups": 50,  # Braces, arguments and environments, one inside another.
    "levels": 200,  # Of the trees that Python walks by recursion.
}
SCRIPTS = (
    ASSETS / "katex" / "katex.min.js",
    Path(__file__).with_name("trees.js"),
    Path(__file__).with_name("render.js"),
)
MHCHEM = ASSETS / "katex" / "mhchem.min.js"  # Loaded for the books that use it.
_CHEMISTRY = re.compile(r"\\(?:ce|pu)\b")
# Over a book's formulas, the top tier of V8's compilers costs more than it gains.
V8_FLAGS = ("--single-threaded", "--no-turbofan")
MARKUP_BATCH = 200  # A reply is copied several times on its way out of V8.


class ScreenFormula(msgspec.Struct, array_like=True, gc=False):
    """A formula for the screen."""

    utf8: bytes = b""  # KaTeX's HTML and MathML, in a third of the memory that a str would take.
    error: str = ""  # Why the TeX cannot be typeset; then there is no HTML.
    text: str = ""  # As Unicode, for the search.

    @property
    def html(self) -> str:
        return self.utf8.decode()


def load_v8() -> "type[MiniRacer]":
    from py_mini_racer import MiniRacer, init_mini_racer

    init_mini_racer(flags=V8_FLAGS, ignore_duplicate_init=True)
    return MiniRacer


class Katex:
    """Typesets (TeX, display) pairs. Faulty TeX gives a result with an error, and never raises.

    V8 starts on first use. Leave the `with` block before forking or exiting, which would hang.
    """

    def __init__(self, macros: Mapping[str, str] | None = None, faces: TextFaces = BUNDLED) -> None:
        self._faces = faces
        own = {name: with_blackboard_digits(rewrite(body)) for name, body in (macros or {}).items()}
        self._macros = COMMANDS | own
        self._macro_text = "".join(body for body in self._macros.values() if not body.isascii())
        self._v8: MiniRacer | None = None
        self._has_chemistry = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._v8 is not None:
            self._v8.close()
            self._v8, self._has_chemistry = None, False

    def layout(self, formulas: Sequence[tuple[str, bool]]) -> list[Formula]:
        """Lay out formulas for print."""
        roots, tree = self._batch("html", formulas, int)
        maker = FormulaMaker(tree, self._faces)
        results = []
        unknown = []
        for index, (error, root) in enumerate(roots):
            try:
                display = formulas[index][1]
                results.append(Formula(error=error) if error else maker.formula(root, display))
            except RefusedError as refusal:
                results.append(Formula(error=str(refusal)))
            except UnsupportedError:
                results.append(Formula())
                unknown.append(index)
        for index, markup in zip(unknown, self.markup([formulas[index] for index in unknown])):
            results[index] = Formula(fallback=markup.html, error=markup.error)
        texs = [tex for tex, _ in formulas]
        for formula, tex, text in zip(results, texs, self.plain(texs)):
            if not formula.error:
                formula.text = text or tex.strip() or "{}"
        return results

    def markup(self, formulas: Sequence[tuple[str, bool]]) -> list[ScreenFormula]:
        """Render formulas for the screen."""
        batches = (formulas[at : at + MARKUP_BATCH] for at in range(0, len(formulas), MARKUP_BATCH))
        results = (
            each for batch in batches for each in self._batch("htmlAndMathml", batch, str)[0]
        )
        return [
            ScreenFormula(html.encode(), text=as_unicode(mathml_in(html)))
            if html
            else ScreenFormula(error=error)
            for error, html in results
        ]

    def plain(self, texs: Sequence[str]) -> list[str]:
        """Read formulas as Unicode text. Faulty TeX reads as it was typed."""
        return [
            (as_unicode(math) or (BLANK if "phantom" in tex else "")) if math else tex
            for tex, math in zip(texs, self._mathml(texs))
        ]

    def symbols(self, texs: Sequence[str]) -> list[list[str]]:
        """Reduce formulas to the tokens that `symbols.occurs` compares. Faulty TeX has none."""
        return [tokens(math) if math else [] for math in self._mathml(texs)]

    def _mathml(self, texs: Sequence[str]) -> list[MathNode | None]:
        # Display mode accepts every environment.
        results, _ = self._batch("mathml", [(tex, True) for tex in texs], MathNode)
        return [math for _, math in results]

    def _batch(
        self, output: str, formulas: Sequence[tuple[str, bool]], result: Any
    ) -> tuple[list[tuple[str, Any]], Tree]:
        """Return (error, result) for each formula, and the nodes that results may refer to."""
        if not formulas:
            return [], Tree([], [])
        requests = json.dumps([self._request(tex, display) for tex, display in formulas])
        if not self._has_chemistry and _CHEMISTRY.search(requests + repr(self._macros)):
            self._engine().eval(MHCHEM.read_text(encoding="utf-8") + "\n;null")
            self._engine().eval(f"define({json.dumps(self._macros)})")
            self._has_chemistry = True
        reply = self._engine().eval(
            f"batch({json.dumps(output)}, JSON.parse({json.dumps(requests)}))"
        )
        return msgspec.json.decode(str(reply), type=tuple[list[tuple[str, result | None]], Tree])

    def _request(self, tex: str, display: bool) -> tuple[str, bool, dict[int, list[float]], str]:
        if len(tex) > FORMULA_CHARS:
            return "", display, {}, f"The formula is longer than {FORMULA_CHARS} characters"
        tex = with_plain_signs(with_blackboard_digits(rewrite(tex, display)))
        return tex, display, borrowed_metrics(tex + self._macro_text, self._faces), ""

    def _engine(self) -> "MiniRacer":
        if self._v8 is None:
            self._v8 = load_v8()()
            for script in SCRIPTS:
                self._v8.eval(script.read_text(encoding="utf-8") + "\n;null")
            self._v8.eval(f"configure({json.dumps(self._macros)}, {json.dumps(LIMITS)})")
        return self._v8
