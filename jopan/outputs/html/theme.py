"""Templates, styles and words: the book's own where it has them, and else the defaults."""

import contextlib
import re
import traceback
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path, PurePath
from typing import Any

import jinja2
import yaml
from jinja2 import nodes
from jinja2.sandbox import SandboxedEnvironment

from jopan.base import schema
from jopan.base.css_imports import with_imports
from jopan.base.diagnostics import BookError, Diagnostic, Position, Report, suggest
from jopan.base.files import THEME, engine_digest
from jopan.base.own_fonts import OwnFonts
from jopan.base.sources import SourceError, Sources
from jopan.model.config import Config
from jopan.model.nodes import Node
from jopan.model.words import Words
from jopan.outputs.html.font_styles import font_sheet
from jopan.outputs.html.names import names_used, reaching_authors
from jopan.outputs.html.node_view import NODE_VIEW
from jopan.outputs.html.washes import with_washes

_TOKENS, _CUSTOM = "styles/tokens.css", "styles/custom.css"
_WHOLE_BOOK = re.compile(r"\b(book|w)\b")  # The variables that lead to all of it.
# Attributes that lead to files, processes or the build's state.
_OUT_OF_REACH = frozenset(
    ("workshop", "theme", "cache", "sources", "typesetter", "workers", "report")
)


@cache
def _parsed_words(text: str) -> dict[str, str]:
    """The quick reader serves for the engine's own files."""
    return dict(yaml.load(text, yaml.CBaseLoader))


def _default(name: str) -> str | None:
    path = THEME / name
    return path.read_text("utf-8") if path.is_file() else None


class Theme:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._macros: dict[tuple[str, str], Any] = {}

    def read(self, name: str) -> str | None:
        """Return a file such as "styles/print.css", or None if neither theme has it."""
        if self.sources.exists(name):
            try:
                text = self.sources.read_text(name)
                return with_imports(text, name, self.sources) if name.endswith(".css") else text
            except SourceError as error:
                fault = Diagnostic("error", name, error.line, error.message, error.hint)
                raise BookError([fault]) from error
        return _default(name)

    def is_default(self, name: str) -> bool:
        return self.read(name) == _default(name)

    def styles(self, own: OwnFonts, *names: str) -> dict[str, str]:
        """Return the tokens, the named sheets, one for any own fonts, and last custom.css."""
        files = [f"styles/{name}.css" for name in ("tokens", *names)]
        sheets = {file: text for file in files if (text := self.read(file)) is not None}
        if own.families:
            sheets["fonts"] = font_sheet(own)
        if (custom := self.read(_CUSTOM)) is not None:
            sheets[_CUSTOM] = reaching_authors(custom)
        changed = {file: sheets[file] for file in (_TOKENS, _CUSTOM) if self.sources.exists(file)}
        return sheets | with_washes(changed, _default(_TOKENS) or "") if changed else sheets

    def pictures_named(self) -> dict[str, Position]:
        """Return what the book's templates pass to `w.image`, so that it is read with the rest."""
        root, found = self.sources.root, {}
        for path in sorted(root.glob("templates/**/*.html")):
            file = path.relative_to(root).as_posix()
            if "w.image" not in (text := self.read(file) or ""):
                continue
            with self._diagnosing(file.removeprefix("templates/")):
                calls = self.environment.parse(text, filename=file).find_all(nodes.Call)
            for call in calls:
                match call.node, call.args:
                    case nodes.Getattr(attr="image"), [nodes.Const(value=str(name)), *_] if name:
                        found[name] = Position(file, call.lineno)
        return found

    def own_sheets(self) -> tuple[str, ...]:
        """Return the style sheets that the book has changed, each kept to its medium."""
        sheets = []
        for path in sorted(self.sources.root.glob("styles/*.css")):
            file, medium = f"styles/{path.name}", path.stem.partition("-")[0]
            own, default = self.read(file) or "", _default(file)
            if own != default and (default is not None or file == _CUSTOM):
                is_for_one = medium in ("print", "screen")
                sheets.append(
                    (file == _CUSTOM, f"@media {medium} {{{own}}}" if is_for_one else own)
                )
        return tuple(css for _, css in sorted(sheets, key=lambda sheet: sheet[0]))

    def own_names(self) -> set[str]:
        """Return the classes (".a") and attributes ("a") that the book adds to the theme."""
        root, names = self.sources.root, set()
        for pattern in ("styles/*.css", "templates/**/*.html", "templates/**/*.js"):
            for path in root.glob(pattern):
                file = path.relative_to(root).as_posix()
                own, default = self.read(file) or "", _default(file)
                if file == _CUSTOM or (default is None and path.suffix != ".css"):
                    names |= names_used(file, own)
                elif default is not None and own != default:  # No output reads any other sheet.
                    names |= names_used(file, own) - names_used(file, default)
        return names

    def words(self, config: Config, file: str, report: Report) -> Words:
        words = self._word_file("en", report) or {}
        lang = config.lang.lower().replace("_", "-").partition("-")[0]
        own = self._word_file(lang, report) if lang.isalpha() else None
        if own is None:
            hint = f"use ko or en, or add templates/words/{lang}.yaml"
            report.error(file, config.lang.line, f'no words for the language "{lang}"', hint)
        words |= own or {}
        for key in config.words.keys() - words.keys():
            report.error(file, 0, f'unknown word "{key}"', suggest(key, words))
        boxes = {f"box-{kind}": name for kind, name in config.boxes.items()}
        return Words(words | config.words | boxes)

    def _word_file(self, lang: str, report: Report) -> dict[str, str] | None:
        """A book's own file may lack words, such as those that a later release adds."""
        name = f"templates/words/{lang}.yaml"
        words = None if (ours := _default(name)) is None else dict(_parsed_words(ours))
        if self.sources.exists(name):
            own = schema.load(dict[str, str], self.read(name) or "", name, report)
            words = (words or {}) | (own or {})
        return words

    @cached_property
    def has_own_templates(self) -> bool:
        return self.sources.root != THEME and (self.sources.root / "templates").exists()

    @cached_property
    def site_reads_book(self) -> bool:
        """Whether a template of the book's own may show anything of the book on any page."""
        paths = self.sources.root.glob("templates/**/*.html") if self.has_own_templates else ()
        files = (path.relative_to(self.sources.root).as_posix() for path in paths)
        texts = (self.read(file) for file in files if not file.startswith("templates/print/"))
        return any(_WHOLE_BOOK.search(text or "") for text in texts)

    @cached_property
    def environment(self) -> jinja2.Environment:
        # The sandbox doubles the time that a template takes, and the engine's own need none.
        is_sandboxed = self.has_own_templates

        def load(name: str) -> tuple[str, str, None] | None:
            # A book's template can extend the one it replaces, as "default/print/chapter.html".
            file = f"templates/{name.removeprefix('default/')}"
            if ".." in name or "\\" in name:
                return None
            text = _default(file) if name.startswith("default/") else self.read(file)
            if not is_sandboxed:
                text = _default(file)  # Even if the book's own has come since.
            return None if text is None else (text, f"templates/{name}", None)

        return (_Sandbox if is_sandboxed else _Environment)(
            loader=jinja2.FunctionLoader(load),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            bytecode_cache=_compiled(is_sandboxed),
        )

    def render(self, name: str, **variables: Any) -> str:
        with self._diagnosing(name):
            return self.environment.get_template(name).render(variables)

    def call(self, folder: str, macro: str, **arguments: Any) -> str:
        """Call a macro of an output's blocks.html or else the shared one, the book's first."""
        name = f"{folder}/blocks.html"
        with self._diagnosing(name):
            if (folder, macro) not in self._macros:
                names = (name, "shared/blocks.html")
                modules = (
                    self.environment.get_template(origin + file).module
                    for origin in ("", "default/")
                    for file in names
                    if (_default if origin else self.read)(f"templates/{file}") is not None
                )
                found = next(module for module in modules if hasattr(module, macro))
                self._macros[folder, macro] = getattr(found, macro)
            return str(self._macros[folder, macro](**arguments))

    @contextlib.contextmanager
    def _diagnosing(self, name: str) -> Iterator[None]:
        """Turn a fault in a template into a diagnostic at its line."""
        try:
            yield
        except BookError:
            raise
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [f for f in frames if Path(f.filename).parts[:1] == ("templates",)]
            if not own and not self.sources.exists(f"templates/{name}"):
                raise
            file, line = (own[-1].filename, own[-1].lineno) if own else (f"templates/{name}", 0)
            fault = Diagnostic("error", file, line or 0, f"{type(error).__name__}: {error}")
            raise BookError([fault]) from error


class _Environment(jinja2.Environment):
    """Shows nodes to templates by their public names."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        if attribute in NODE_VIEW and isinstance(obj, Node):
            return NODE_VIEW[attribute](obj)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Filters such as `selectattr` look attributes up through this."""
        if isinstance(argument, str) and isinstance(obj, Node):
            return self.getattr(obj, argument)
        return super().getitem(obj, argument)


class _Sandbox(_Environment, SandboxedEnvironment):
    """Keeps a book's templates from files and code, so that --no-execute means what it says."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        reaches_out = attr in _OUT_OF_REACH or isinstance(value, PurePath)
        return not reaches_out and super().is_safe_attribute(obj, attr, value)


@cache
def _compiled(is_sandboxed: bool) -> jinja2.BytecodeCache | None:
    """Jinja's own cache, in the user's temporary folder: one inside a book could hold any code."""
    version = engine_digest("outputs/html/theme.py")[:8]
    kind = "sandboxed" if is_sandboxed else "own"  # The sandbox's checks are compiled in.
    try:
        return jinja2.FileSystemBytecodeCache(pattern=f"jopan-{version}-{kind}-%s")
    except (OSError, RuntimeError):
        return None
