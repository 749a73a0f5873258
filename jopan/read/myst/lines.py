"""The block rules: directives, `(label)=`, `%` comments, `+++`, and a substitution on its own."""

import json

from markdown_it.rules_block import StateBlock

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.read.dialects import jupyter
from jopan.read.markdown.block.lines import emit, line_text, source_of
from jopan.read.markdown.block.raw import RawDirective
from jopan.read.myst import vocabulary

_CODE_INDENT = 4
_TARGET = regex(r"\((.+)\)=\s*")
_BREAK = regex(r"\+(?:[ \t]*\+){2,}+[ \t]*(.*)")
_CELL_END = regex(r"\+\+\+|(?:```+|~~~+|:::+)\{code-cell\}")
_TAGS = regex(r'"tags"\s*:\s*\[([^]]*)')


def directive(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = vocabulary.OPENER.match(line_text(state, line))
    if not found or _is_code(state, line):
        return False
    source, fence, name = source_of(state), found["fence"], found["name"]
    if name not in vocabulary.DIRECTIVES and (not source.myst.is_on or name in vocabulary.ENGINES):
        return False
    if fence[0] == "`" and "```" in found["rest"]:  # Code in a line of text.
        return False
    if silent:
        return True
    at, stop = source.at(line), _closing_line(state, line, end, fence)
    is_closed = stop < end and _closes(state, stop, fence)
    if not is_closed:
        message = f"this {{{name}}} is never closed"
        source.report.warning_at(at, message, f"end it with a line {fence}")
    text = state.getLines(line + 1, stop, state.sCount[line], False)
    raw = RawDirective(at, name, found["rest"].strip(), text, state.level, fence[0] == ":")
    emit(state, raw, stop + 1 if is_closed else stop)
    return True


def _is_code(state: StateBlock, line: int) -> bool:
    return state.sCount[line] - state.blkIndent >= _CODE_INDENT


def _closes(state: StateBlock, line: int, fence: str) -> bool:
    text = line_text(state, line).rstrip()
    return text.startswith(fence) and not text.strip(fence[0]) and not _is_code(state, line)


def _closing_line(state: StateBlock, start: int, end: int, fence: str) -> int:
    """As for a code block, that is the first with a fence as long, or the end of the list item."""
    for line in range(start + 1, end):
        is_outside = not state.isEmpty(line) and state.sCount[line] < state.blkIndent
        if is_outside or _closes(state, line, fence):
            return line
    return end


def line_markup(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    source = source_of(state)
    if not source.myst.is_on or _is_code(state, line):
        return False
    text = line_text(state, line)
    target, cell = _TARGET.fullmatch(text), _BREAK.match(text)
    if not (target or cell or text.startswith("%")):
        return False
    if silent:
        return True
    if target:
        emit(state, RawDirective(source.at(line), "(label)", target[1]), line + 1)
    elif cell and (tags := _tags(cell[1])):
        _tagged_cell(state, source.at(line), tags, line + 1, end)
    else:
        state.line = line + 1
    return True


def _tags(metadata: str) -> str:
    try:
        return " ".join(jupyter.prose_tags_of(dict(json.loads(metadata))))
    except (ValueError, TypeError, RecursionError):  # Its tags still withhold.
        return " ".join(_TAGS.findall(metadata))


def _tagged_cell(state: StateBlock, at: Position, tags: str, start: int, end: int) -> None:
    stop = next((n for n in range(start, end) if _CELL_END.match(line_text(state, n))), end)
    text = state.getLines(start, stop, state.blkIndent, False)
    emit(state, RawDirective(at, "+++", tags, text, state.level), stop)


def substitution_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    source = source_of(state)
    found = source.myst.substitutions and vocabulary.SUBSTITUTION.fullmatch(
        line_text(state, line).rstrip()
    )
    if not found or found[1] not in source.myst.substitutions:
        return False
    if line + 1 < end and not state.isEmpty(line + 1):
        return False
    emit(state, RawDirective(source.at(line), "{{}}", found[1], "", state.level), line + 1)
    return True
