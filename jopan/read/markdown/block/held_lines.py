"""The lines that a paragraph must hold together.

Display math, comments and HTML tables are read as inlines, so a line such as `- b` or `=` inside
one, or even a blank line, does not end the paragraph.
"""

import re
from bisect import bisect_left
from typing import NamedTuple

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.dialects import obsidian
from jopan.read.markdown.block.lines import line_text, source_of
from jopan.read.markdown.inline.comment import COMMENT_CLOSERS, COMMENT_START
from jopan.read.markdown.verbatim import HANGUL, INLINE_R, TEX_TEXT, Stretch, Verbatim

# A quick test, for most lines.
_MAY_OPEN = regex(r"\$\$|\\\[|\\begin|<!--|%%|<table|<style|<pre|<(?i:script)")
# Prose may mention these tags, but not at the start or end of a line, or right after another.
_MARKUP_OPENER = regex(
    rf"{COMMENT_START}|<table\b|(?:^|(?<=>))<(?:pre|style|(?i:script))\b"
    r"|<(?:style|(?i:script))(?=(?: [^<>]*+)?>\s*+$)"
)
_TEX_FLOAT = regex(r"\\begin(\{(?:table|tabular|figure)\})")
_TAG_AFTER_TAG = regex(r"[^<>]*>\s*<")
_OPERATOR = regex(r"[-+*] [^가-힣$]*\$")
_ENGLISH_SENTENCE = regex(r"[A-Za-z]+(?:,? [A-Za-z]+)+[.:]")
_NEVER_MATH = regex(r"#{1,6} |:::|```|~~~++ *(?:[A-Za-z][\w+-]++|\{.*\})? *$")
# Where a formula may have Hangul or a dollar.
_WORDS_IN_TEX = regex(rf"{TEX_TEXT}|{INLINE_R}|\\.|%.*")


class _Closing(NamedTuple):
    line: int
    rest: str  # What follows the closer on that line.


def last_held_line(state: StateBlock, line: int, end: int) -> int:
    """Return the line on which everything that opens on this line has closed."""
    text = line_text(state, line)
    while closing := _later_closing(state, text, line, end):
        line, text = closing  # The rest of that line may open something more.
    return line


def continues_inline_math(state: StateBlock, line: int) -> bool:
    """Whether a line that looks like a list item is the `+ b$` of a wrapped `$a + b$`."""
    text = line_text(state, line)
    if not _OPERATOR.match(text):
        return False
    above = line_text(state, line - 1)
    return any(
        isinstance(found, Stretch)
        and found.kind == "math"
        and found.start < len(above) < found.end
        and not found.content[0].isdigit()  # A price.
        for found in Verbatim(f"{above}\n{text}").outside(_MARKUP_OPENER)
    )


def _later_closing(state: StateBlock, text: str, line: int, end: int) -> _Closing | None:
    """Find the first thing that opens in `text`, the end of a line, and closes on a later one."""
    if not _MAY_OPEN.search(text):
        return None
    if begin := _TEX_FLOAT.match(text):
        closing = _next_closing(state, begin, rf"\end{begin[1]}", line)
        return closing if closing and line < closing.line < end else None
    for found in Verbatim(text).outside(_MARKUP_OPENER):
        if isinstance(found, Stretch):
            closing = _math_closing(state, found, text, line, end) if found.kind == "open" else None
        elif found[0] in COMMENT_CLOSERS:
            closing = _comment_closing(state, found, line)
        elif found[0] != "<table":
            closing = _next_closing(state, found, f"</{found[0][1:]}>", line)
        else:
            closing = _table_closing(state, found, line)
        if closing and line < closing.line < end:
            return closing
    return None


# Comments and tables


def _comment_closing(state: StateBlock, opener: re.Match[str], line: int) -> _Closing | None:
    closer, start = COMMENT_CLOSERS[opener[0]], _after(state, opener, line)
    if (after := _after_next(state, closer, start)) is None:
        return None
    if opener.start() > 0:  # As in Pandoc, only <!-- reaches out of a paragraph, to its own -->.
        again = _after_next(state, opener[0], start)
        if opener[0] != "<!--" or (again and again < after):
            return None
    if closer == obsidian.COMMENT and state.src[after : after + 1].strip():
        return None  # `%%time`, and then `%%timeit`.
    return _closing_at(state, after)


def _table_closing(state: StateBlock, opener: re.Match[str], line: int) -> _Closing | None:
    start = _after(state, opener, line)
    after = _after_next(state, "</table>", start)
    if after is None or not _TAG_AFTER_TAG.match(state.src, start, after):
        return None  # Prose that mentions the tag.
    return _closing_at(state, after)


def _next_closing(
    state: StateBlock, opener: re.Match[str], closer: str, line: int
) -> _Closing | None:
    after = _after_next(state, closer, _after(state, opener, line))
    return _closing_at(state, after) if after else None


def _after(state: StateBlock, opener: re.Match[str], line: int) -> int:
    """Return the offset in the whole text of what follows a match in the end of a line."""
    return state.eMarks[line] - len(opener.string) + opener.end()


def _after_next(state: StateBlock, closer: str, start: int) -> int | None:
    """Return the offset after the next closer. The text is searched once, however many open."""
    known: dict[str, list[int]] = state.env.setdefault("closers", {})
    if closer not in known:
        known[closer] = [found.end() for found in re.finditer(re.escape(closer), state.src)]
    ends = known[closer]
    index = bisect_left(ends, start + len(closer))
    return ends[index] if index < len(ends) else None


def _closing_at(state: StateBlock, offset: int) -> _Closing:
    line = bisect_left(state.eMarks, offset)
    return _Closing(line, state.src[offset : state.eMarks[line]])


# Display math


def _math_closing(
    state: StateBlock, opened: Stretch, first_text: str, start: int, end: int
) -> _Closing | None:
    """Math may have blank lines, but prose after one means that the closer was forgotten."""
    opener, closer = first_text[opened.start : opened.end], opened.content
    opens_again = first_text.find(opener, opened.end) >= 0
    is_bracketed_word = opener == r"\[" and HANGUL.match(first_text, opened.end)
    if opens_again or is_bracketed_word:
        return None
    after_blank = False
    for line in range(start + 1, end):
        text = line_text(state, line)
        if not text:
            if opened.start and closer == "$$" and source_of(state).math_is_inline:
                return None  # In kramdown, one in a sentence ends with its paragraph.
            after_blank = True
            continue
        tex, closed, rest = text.partition(closer)
        if opener in tex.replace("\\\\", "") or _NEVER_MATH.match(text):
            return None
        if after_blank and (state.sCount[line] < state.blkIndent or _is_prose(tex)):
            return None
        if closed:
            may_open = closer == "$$" and not tex and state.isEmpty(line - 1)
            if may_open and _opens_equation(state, line, rest):
                return None
            return _Closing(line, rest)
    return None


def _is_prose(text: str) -> bool:
    bare = _WORDS_IN_TEX.sub("", text)
    return "$" in bare or bool(HANGUL.search(bare))


def _opens_equation(state: StateBlock, line: int, rest: str) -> bool:
    """Whether a formula follows the `$$` that starts a line: in its `rest`, or else on the next."""
    if "$$" in rest:
        return True
    text = rest.strip() or line_text(state, line + 1)
    if not text or text.startswith("{#"):
        return False
    if _NEVER_MATH.match(text) or _ENGLISH_SENTENCE.match(text):
        return False
    return not HANGUL.search(_WORDS_IN_TEX.sub("", text))
