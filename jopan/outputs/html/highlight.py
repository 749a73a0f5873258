"""Highlights code with a handful of classes, which the styles colour."""

from functools import cache
from html import escape
from itertools import groupby
from typing import Any

from jopan.base.cache import Cache
from jopan.base.files import digest, engine_digest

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
    code = code.rstrip("\n").expandtabs(4)
    if not language:
        return escape(code, quote=False)
    engine = engine_digest("outputs/html/highlight.py", "outputs/html/python_lexer.py")
    key = digest("highlight", engine, language, code)
    return store.recall(key, str, lambda: coloured(code, _lexer(language)))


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
