"""GitHub: `> [!NOTE]` alerts, which Obsidian extends with titles, tasks, and `math` fences."""

from collections.abc import Callable
from typing import NamedTuple

from jopan.base.patterns import regex

MATH_FENCE = "math"

_ALERT = regex(r"\[!([\w-]+)\][+-]?[ \t]*(.*)\n?")
_TASK = regex(r"\[([ xX])\](?:[ \t]+|$)")
_KINDS = {
    "callout-note": ("note", "info"),
    "callout-tip": ("tip", "hint"),
    "callout-warning": ("warning", "caution", "important", "attention", "danger", "error"),
}
CALLOUTS = {name: kind for kind, names in _KINDS.items() for name in names}


class Alert(NamedTuple):
    kind: str  # Of box.
    title: str  # As Markdown.
    typed: str


def read_alert(text: str, is_class: Callable[[str], bool]) -> Alert | None:
    """Read the `[!NOTE]` or `[!note]- title` that starts a quotation.

    `is_class` tells the names that mean what they do on a div, such as "solution".
    """
    found = _ALERT.match(text)
    if not found:
        return None
    name, title = found[1], found[2].strip()
    if is_class(name.lower()):
        return Alert(name.lower(), title, found[0])
    if kind := CALLOUTS.get(name.lower()):
        return Alert(kind, title, found[0])
    # Other names, such as "example", say more than the box's own heading does.
    return Alert("callout-note", title or name.capitalize(), found[0])


def split_task(text: str) -> tuple[bool | None, str]:
    """Return whether a list item's task is done, or None if it is no task, and its text."""
    found = _TASK.match(text)
    return (found[1] != " ", text[found.end() :]) if found else (None, text)


def unescape_cell_code(code: str) -> str:
    """In a table, GitHub needs `\\|` even in code."""
    return code.replace(r"\|", "|")
