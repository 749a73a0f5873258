"""Typesets the book's formulas through KaTeX, keeping the results between builds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar, get_args

import msgspec

from jopan.base.cache import Cache
from jopan.base.diagnostics import Position, Report
from jopan.base.files import digest, engine_digest
from jopan.base.fonts import missing_glyphs
from jopan.base.own_fonts import OwnFonts
from jopan.math.causes import faulty_line, faulty_macro
from jopan.math.formula import Formula
from jopan.math.glyphs import TextFaces
from jopan.math.katex import Katex, ScreenFormula
from jopan.math.session import MathSession
from jopan.model.book import Book, Chapter, once_a_chapter
from jopan.model.nodes import Document, Equation, Macro, Math, Output
from jopan.model.tree import find, of_type

K = TypeVar("K")
T = TypeVar("T")
Request = tuple[str, bool]  # TeX, and whether it is displayed.
_LARGE_JOB = 5000  # Formulas. After more, V8 is closed to give back the heap that it has grown.
_QUOTED_TEX = 60  # Characters of a faulty formula that its diagnostic repeats.


class _Job(NamedTuple, Generic[K, T]):
    """One way to typeset, which has one entry in the cache."""

    kind: type[dict[K, T]]
    typeset: Callable[[Katex, list[K]], list[T]]
    purpose: str = ""


_LAYOUT = _Job(dict[Request, Formula], Katex.layout)
_MARKUP = _Job(dict[Request, ScreenFormula], Katex.markup)
_SYMBOLS = _Job(dict[str, list[str]], Katex.symbols)


def request(node: Math | Equation) -> Request:
    return node.tex, isinstance(node, Equation)


class Typesetter:
    def __init__(
        self,
        session: MathSession,
        cache: Cache,
        report: Report,
        macros: Mapping[str, str],
        fonts: OwnFonts,
    ) -> None:
        self.session, self.cache, self.report, self.macros = session, cache, report, macros
        self.fonts, self.faces = fonts, TextFaces.of(fonts)
        self._expected: list[_Job] = []

    def prepare(self, output: Output, with_symbols: bool) -> None:
        """If no build has set this book's formulas for an output yet, let `expect` begin them."""
        job: _Job = _LAYOUT if output == "pdf" else _MARKUP
        if not self._known(job):
            needs_symbols = with_symbols and not self._known(_SYMBOLS)
            self._expected = [_SYMBOLS, job] if needs_symbols else [job]

    @property
    def is_first(self) -> bool:
        """Whether a worker is setting a whole book's formulas."""
        return bool(self._expected) and self.session.ahead.is_started

    def expect_typed(self, document: Document) -> None:
        """Begin the formulas of a file just read, but none that awaits its values or its number."""
        if self._expected:
            formulas: Iterable[Math | Equation] = find([document], Math, Equation)
            self._begin(list(filter(_is_final, formulas)))

    def expect(self, chapters: list[Chapter]) -> None:
        """Begin the formulas of chapters that are filled and numbered."""
        if self._expected:
            self._begin([node for each in chapters for node in each.find(Math, Equation)])

    def _begin(self, nodes: list[Any]) -> None:
        for job in self._expected:
            self._send(job, (node.tex if job is _SYMBOLS else request(node) for node in nodes))

    def lay_out(self, book: Book) -> dict[Request, Formula]:
        """Typeset every formula for print, and report the faulty ones."""
        formulas = self._all(_LAYOUT, book)
        if any(formula.missing for formula in formulas.values()):
            nodes: Iterable[Math | Equation] = book.find(Math, Equation)
            for node in nodes:
                if missing := formulas[request(node)].missing:
                    self.report.warning_at(node.at, missing_glyphs(missing))
        return formulas

    def mark_up(self, book: Book) -> dict[Request, ScreenFormula]:
        """Typeset every formula for the screen, and report the faulty ones."""
        return self._all(_MARKUP, book)

    def _all(self, job: _Job[Request, Any], book: Book) -> dict[Request, Any]:
        def typeset() -> tuple[dict[Request, Any], bool]:
            formulas = self._remembered(job, chain(*lists))
            return formulas, any(formula.error for formula in formulas.values())

        # Most edits change no formula, and comparing lists is far quicker than merging them.
        key, lists = (self.cache.folder, job, self._entry(job)), _requests(book)
        formulas, has_errors = self.cache.memory.kept(key, lists, typeset)
        if not has_errors:
            return formulas
        self._report_errors(book, formulas)
        return self._with_stand_ins(job, formulas)

    def plain(self, texs: Iterable[str], purpose: str) -> dict[str, str]:
        """Read formulas as Unicode text. Each purpose has its own entry in the cache."""
        return self._remembered(_Job(dict[str, str], Katex.plain, purpose), texs)

    def symbols(self, texs: Iterable[str]) -> dict[str, list[str]]:
        return self._remembered(_SYMBOLS, texs)

    def sizes(self, texs: Iterable[str]) -> dict[str, tuple[float, float, float] | None]:
        """Return the width, height and depth of each formula, or None if it cannot be told."""
        job = _LAYOUT._replace(purpose="sizes")
        formulas = self._remembered(job, ((tex, False) for tex in texs))
        return {tex: formula.size for (tex, _), formula in formulas.items()}

    def _report_errors(self, book: Book, formulas: Mapping[Request, Any]) -> None:
        macros = {
            name: Macro(name, body, Position(book.file, body.line))
            for name, body in book.config.macros.items()
        }
        errors: dict[str, str] = {}

        def error_of(tex: str) -> str:
            if tex not in errors:
                errors[tex] = (
                    self.session.katex(self.macros, self.faces).markup([(tex, True)])[0].error
                )
            return errors[tex]

        blamed = set()
        nodes: Iterable[Math | Equation] = book.find(Math, Equation)
        for node in nodes:
            if not (error := formulas[request(node)].error):
                continue
            if not (macro := faulty_macro(node, error, macros, error_of)):
                at, tex = faulty_line(node, error)
                self.report.error_at(at, f"math: {error}", f"in {_shortened(tex)}")
            elif macro not in blamed:
                blamed.add(macro)
                hint = f"in the macro {macro.name}, first used at {node.at}"
                self.report.error_at(macro.at, f"math: {error}", hint)

    def _with_stand_ins(
        self, job: _Job[Request, Any], formulas: dict[Request, Any]
    ) -> dict[Request, Any]:
        """A draft shows the source of each faulty formula."""
        if not self.report.goes_on:
            return formulas
        faulty = {key: (_as_typed(key[0]), key[1]) for key, of in formulas.items() if of.error}
        made = self._remembered(job._replace(purpose="stand-ins"), faulty.values())
        return formulas | {key: made[stand_in] for key, stand_in in faulty.items()}

    def _entry(self, job: _Job) -> str:
        engine = engine_digest(
            "math/*.py", "math/*.js", "base/brackets.py", "base/fonts.py", "base/shaping.py"
        )
        settings = (repr(self.macros), repr(self.faces))
        return digest("math", engine, repr(job.kind), job.purpose, *settings)

    def _known(self, job: _Job[K, T]) -> dict[K, T]:
        """Return what the last build typeset."""
        slot, entry = (self.cache.folder, job), self._entry(job)
        if self.session.formulas.get(slot, ("",))[0] != entry:
            self.session.formulas[slot] = (entry, self.cache.get(entry, job.kind) or {})
        known: dict[K, T] = self.session.formulas[slot][1]
        return known

    def _send(self, job: _Job[K, Any], keys: Iterable[K]) -> None:
        macros = {name: str(body) for name, body in self.macros.items()}
        self.session.ahead.send(self._entry(job), (job.typeset, macros, self.fonts), keys)

    def _remembered(self, job: _Job[K, T], wanted: Iterable[K]) -> dict[K, T]:
        """Typeset only what the last build did not, so that an edit to prose never starts V8."""
        keys = list(dict.fromkeys(wanted))
        if not keys:
            return {}
        if keys == list(known := self._known(job)):
            return known
        if new := [key for key in keys if key not in known]:
            # Read back, so that 0 is 0.0 now as it will be next time: layouts are keyed by these.
            decoder = msgspec.msgpack.Decoder(get_args(job.kind)[1])
            known |= {key: decoder.decode(made) for key, made in self._typeset(job, new)}
        current = {key: known[key] for key in keys}
        if new:
            self.cache.put(self._entry(job), current)
        self.session.formulas[self.cache.folder, job] = (self._entry(job), current)
        return current

    def _typeset(self, job: _Job[K, Any], keys: list[K]) -> Iterator[tuple[K, bytes]]:
        """Yield each result, encoded: from the worker if there is one, or else from here."""
        if self.session.ahead.is_started:
            self._send(job, keys)
        left = dict.fromkeys(keys)
        for key, result in self.session.ahead.results(self._entry(job)):
            left.pop(key, None)
            yield key, result
        if left:
            made = job.typeset(self.session.katex(self.macros, self.faces), list(left))
            if len(left) > _LARGE_JOB:
                self.session.close_katex()
            for key in reversed(left):  # One at a time, so that the book's are not held twice.
                yield key, msgspec.msgpack.encode(made.pop())


def _is_final(node: Math | Equation) -> bool:
    """Guess whether resolving will leave a formula as it is typed."""
    is_labelled = "\\label" in node.tex or (isinstance(node, Equation) and node.anchor)
    return not is_labelled and "{{<" not in node.tex


def _shortened(tex: str, mark: str = "…") -> str:
    tex = " ".join(tex.split())
    return tex if len(tex) <= _QUOTED_TEX else tex[:_QUOTED_TEX] + mark


def _as_typed(tex: str) -> str:
    """Return TeX that shows the start of some other TeX, in red."""
    shown = _shortened(tex, "...")
    chars = (c if c.isalnum() and c.isascii() else rf"\char{ord(c)}{{}}" for c in shown)
    return rf"\textcolor{{#b3261e}}{{\texttt{{{''.join(chars)}}}}}"


def _requests(book: Book) -> list[list[Request]]:
    formulas: Iterable[Math | Equation] = of_type(book.config_nodes, Math, Equation)
    return [*map(_requests_in, book.chapters), list(map(request, formulas))]


@once_a_chapter
def _requests_in(chapter: Chapter) -> list[Request]:
    formulas: list[Math | Equation] = chapter.find(Math, Equation)
    return list(map(request, formulas))
