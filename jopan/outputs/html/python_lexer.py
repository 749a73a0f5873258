"""Pygments' Python lexer, which passes over what has no colour in one step."""

import keyword

from pygments.lexer import inherit
from pygments.lexers.python import PythonLexer
from pygments.token import Text

_RESERVED = "|".join([*keyword.kwlist, "match", "case", "lazy"])
# Not a string's prefix, and not `__init__`, which has a colour.
_NAME = rf"""(?!(?:{_RESERVED})\b)[a-zA-Z][a-zA-Z0-9_]*+(?!["']|[^\0-\x7f])"""
_SIGN = r"[-~+/*%=<>&^|:,;(){}\[\]\n]|\.(?!\d)"
# The rules for docstrings and `match` begin with a line's indent.
_SPACE = rf"(?<=[^\n]) ++| ++(?={_NAME})"


class QuickPythonLexer(PythonLexer):
    """Pygments would try some forty patterns on each name, sign and space."""

    tokens = {"root": [(rf"(?:{_NAME}|{_SIGN}|{_SPACE})++", Text), inherit]}  # noqa: RUF012
