"""How the text names what scripts compute."""

import re

from jopan.model.nodes import Equation, Math, Node, Table, Value

QUOTING = (Value, Math, Equation, Table)  # The nodes that can quote a script.
SHORTCODE = re.compile(r"\{\{<([^{}]*)>\}\}")
_WORD = re.compile(r"""(?:[^\s"'“”]|["'“”][^"'“”]*["'“”])+""")
_NO_QUOTES = str.maketrans("", "", "\"'“”")
_STEP = re.compile(r"""\.|\[['"]?|['"]?\]""")


def shortcode_words(shortcode: re.Match[str]) -> list[str]:
    return [word.translate(_NO_QUOTES) for word in _WORD.findall(shortcode[1])]


def quoted_value(words: list[str]) -> tuple[str, str] | None:
    """Return the name and format of `{{< value name format >}}`, or None for another shortcode."""
    match words:
        case ["value", name]:
            return name, ""
        case ["value", name, format_spec]:
            return name, format_spec
    return None


def quoted_names(node: Node) -> list[str]:
    """Return the values and tables that a node itself quotes."""
    match node:
        case Math() | Equation():
            if "{{<" not in node.tex:
                return []
            values = (quoted_value(shortcode_words(s)) for s in SHORTCODE.finditer(node.tex))
            return [value[0] for value in values if value]
        case Value() if not node.code:
            return [node.name]
        case Table() if node.source:
            return [node.source]
    return []


def quoted_scripts(node: Node) -> list[str]:
    """Return the names of the scripts that those come from."""
    return [split_name(name)[0] for name in quoted_names(node)]


def split_name(name: str) -> list[str]:
    """Return a value's script and the steps into its results: `a.coef[0]` is a, coef and 0."""
    return list(filter(None, _STEP.split(name))) or [name]
