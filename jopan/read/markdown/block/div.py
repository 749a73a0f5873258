"""`:::` lines. They are paired later, so that their number of colons does not matter."""

from markdown_it.rules_block import StateBlock
from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.read.dialects import github, quarto
from jopan.read.markdown import divs
from jopan.read.markdown.attributes import take_attributes
from jopan.read.markdown.block.lines import emit, line_text, source_of, starts_with
from jopan.read.markdown.block.raw import FenceLine
from jopan.read.markdown.conditions import MEANT_TO_WITHHOLD
from jopan.read.markdown.pending import FENCE, Closer
from jopan.read.markdown.source import Source

_SHORTHAND = regex(r"\.?([A-Za-z][\w-]*+|풀이\b|정답\b|해답\b)\s*(?:\[(.*)\]|([^{].*))?")


def div_fence(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not starts_with(state, line, FENCE):
        return False
    if silent:
        return True
    source = source_of(state)
    at, info = source.at(line), line_text(state, line).strip().strip(":").strip()
    emit(state, _opening(info, at, source) if info else Closer(at), line + 1)
    return True


def _opening(info: str, at: Position, source: Source) -> FenceLine:
    rest, typed = take_attributes(info)
    classes, titles = typed.classes, []
    short = None if MEANT_TO_WITHHOLD.search(rest, 1) else _SHORTHAND.fullmatch(rest)
    if short:  # `::: def`, `::: tip 제목`
        classes = (github.CALLOUTS.get(short[1], short[1]), *classes)
        titles = [short[2], short[3]]
    elif rest:
        hint = 'write it like ::: {.def #def-x title="…"}'
        source.report.error_at(at, "cannot read the attributes of this box", hint)
        titles = [rest]
        classes = (*classes, "hidden")  # They may have been meant to withhold it.
    typed = replace(typed, classes=tuple(map(quarto.callout_class, classes)))
    typed = source.watch(typed, at, "on a ::: block")
    return FenceLine(at, typed, " ".join(filter(None, [divs.div_title(typed), *titles])))
