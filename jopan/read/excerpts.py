"""The part of a file that an include asks for."""

import ast

from jopan.base.patterns import regex
from jopan.base.sources import SourceError
from jopan.model.nodes import Excerpt

_RANGE = regex(r"\s*([0-9]{0,9})\s*(?:(-)\s*([0-9]{0,9}))?\s*")


def cut(text: str, excerpt: Excerpt) -> tuple[str, int]:
    """Return the part, and its first line. A mark that is not found is an error, since the rest of
    the file may be private."""
    lines = list(enumerate(text.removesuffix("\n").split("\n"), 1))
    if excerpt.definition:
        lines = lines[_definition(text, excerpt.definition)]
    if mark := excerpt.start_at or excerpt.start_after:
        first = _find(lines, mark)
        lines = lines[first if excerpt.start_at else first + 1 :]
    if mark := excerpt.end_at or excerpt.end_before:
        last = _find(lines, mark)
        lines = lines[: last + 1 if excerpt.end_at else last]
    if excerpt.lines:
        wanted = {n for part in excerpt.lines.split(",") for n in _range(part, len(lines))}
        lines = [line for number, line in enumerate(lines, 1) if number in wanted]
    return "\n".join(line for _, line in lines), lines[0][0] if lines else 1


def _find(lines: list[tuple[int, str]], mark: str) -> int:
    for index, (_, line) in enumerate(lines):
        if mark in line:
            return index
    raise SourceError(f'the included file has no line with "{mark}"')


def _range(typed: str, count: int) -> range:
    found = _RANGE.fullmatch(typed)
    if not found or not (found[1] or found[3]):
        raise SourceError(f'"{typed}" is no range of lines', "write it like 1,3,5-10")
    last = found[3] if found[2] else found[1]
    return range(int(found[1] or 1), min(count, int(last or count)) + 1)


def _definition(text: str, name: str) -> slice:
    try:
        body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise SourceError("the included file is not valid Python") from error
    for part in name.split("."):
        kinds = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
        found = next((n for n in body if isinstance(n, kinds) and n.name == part), None)
        if not found:
            raise SourceError(f'the included file does not define "{name}"')
        body = found.body
    assert found
    return slice(min(n.lineno for n in (found, *found.decorator_list)) - 1, found.end_lineno)
