"""Highlights code with a handful of classes, which the styles colour."""

import contextlib
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jopan.base.cache import Cache
from jopan.base.files import digest, engine_digest

if TYPE_CHECKING:  # The worker has no use for it.
    from jopan.outputs.workshop import Workshop

WORTH_A_WORKER = 200_000  # Characters of code. Fewer are done sooner than a process starts.
_CLASSES = {
    "Comment": "comment",
    "Keyword": "keyword",
    "Operator.Word": "keyword",
    "Literal.String": "string",
    "Literal.Number": "literal",
    "Name.Function": "name",
    "Name.Class": "name",
}


def highlight(store: Cache, code: str, language: str) -> str:
    text = code.rstrip("\n").expandtabs(4)
    if not language:
        return escape(text, quote=False)
    return store.recall(_key(code, language), str, lambda: coloured(text, _lexer(language)))


@contextlib.contextmanager
def highlighting(workshop: "Workshop", codes: list[str], language: str) -> Iterator[None]:
    """Have a worker put much code in the cache meanwhile. What it fails to, `highlight` does."""
    new = [code for code in codes if not (workshop.cache.folder / _key(code, language)).exists()]
    if sum(map(len, new)) < WORTH_A_WORKER:
        yield
        return
    work = workshop.workers(__name__).submit("highlight_all", workshop.sources.root, new, language)
    yield
    work.exception()  # Waits for it.


def highlight_all(root: Path, codes: list[str], language: str) -> None:
    store = Cache(root)
    for code in codes:
        highlight(store, code, language)


def _key(code: str, language: str) -> str:
    engine = engine_digest("outputs/html/highlight.py", "outputs/html/python_lexer.py")
    return digest("highlight", engine, language, code)


def coloured(code: str, lexer: Any) -> str:
    pieces = []
    for css, tokens in groupby(lexer.get_tokens(code), lambda token: _class_of(token[0])):
        text = escape("".join([text for _, text in tokens]), quote=False)
        pieces.append(f'<span class="hl-{css}">{text}</span>' if css else text)
    return "".join(pieces)


def _lexer(language: str) -> Any:
    from pygments.lexers import TextLexer, find_lexer_class_by_name
    from pygments.util import ClassNotFound

    try:
        kind = find_lexer_class_by_name(language)
    except ClassNotFound:
        kind = TextLexer
    if kind.__name__ == "PythonLexer":
        from jopan.outputs.html.python_lexer import QuickPythonLexer

        kind = QuickPythonLexer
    return kind(stripnl=False, ensurenl=False)


@cache
def _class_of(kind: object) -> str:
    name = str(kind).removeprefix("Token.")
    return next((css for prefix, css in _CLASSES.items() if name.startswith(prefix)), "")
