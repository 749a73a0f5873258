"""Finds the parts of a formula that take room but do not show: phantoms, and white type."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jopan.base.brackets import depth_change
from jopan.base.patterns import regex
from jopan.model.colors import BLACK, WHITE, Color, is_unseen, parse_color
from jopan.model.macros import brace_pairs

_TOKEN = regex(r"\\[A-Za-z]++|\\.|[{}$&]", re.S)
_ARGUMENT = regex(r"\s*+(\\[A-Za-z]++|\\.|.)", re.S)
_OPTION = regex(r"\s*+\[\w*+\]")
_PHANTOMS = (r"\phantom", r"\hphantom", r"\vphantom")
_TEXT = regex(r"\\(?:text(?!color|style)[a-z]*|[mhf]box|makebox|tag)")
_FONT = regex(r"\\(?:math(?:bf|rm|it|sf|tt|bb|cal|frak|scr)|boldsymbol|bm)")
_MATH_ENDS = {"$": "$", r"\(": r"\)"}
_OPENERS, _CLOSERS = ("{", r"\begin", r"\left"), ("}", r"\end", r"\right")
_FRAME = regex(r"\\(?:underline|boxed|fbox|f?colorbox|rule|_)")  # It may mark a blank to fill in.
_SYMBOL = regex(r"\\[A-Za-z]++|\\?[^\s{}^_]")
_MOST_STRUT_SYMBOLS = 8  # `\sum_{i=1}^{n}` has five.
_WORD_OR_NUMBER = regex(r"\\[A-Za-z]++|(?P<found>[A-Za-z]{3}|\d[.,]?\d|[^\x00-\x7f])")
# A sign before a term, or zeros before a digit, at the start of a cell or of an equation's side.
_PADDING = regex(
    r"(?:^|[&=]|\\\\|\\begin\{\w++\*?\}(?:\{[lcr|]*+\})?)(?:\s|\{\})*+"
    r"(?=\\h?phantom\{(?:[-+={}\s]{1,9}\}\s*+(?![&}]|\\\\|\\end|\Z)|0++\}\s*+\d))"
)


class UnseenTex(NamedTuple):
    start: int
    end: int
    content: str
    is_text: bool
    font: str  # The command that sets its type, such as `\textbf`.
    phantom: str = ""  # Its command, if it is one.


class _Group(NamedTuple):
    end: int
    is_text: bool
    ground: Color | None
    font: str = ""


def unseen_parts(tex: str) -> Iterator[UnseenTex]:
    pairs, pos = brace_pairs(tex), 0
    groups = [_Group(len(tex), False, WHITE)]

    def argument(start: int) -> tuple[str, int]:
        """One that is never closed takes all the rest."""
        if not (found := _ARGUMENT.match(tex, start)):
            return "", len(tex)
        if found[1] != "{":
            return found[1], found.end()
        close = pairs.get(found.start(1), len(tex))
        return tex[found.end() : close], close + 1

    def color(start: int) -> tuple[Color | None, int]:
        model = _OPTION.match(tex, start)
        typed, end = argument(model.end() if model else start)
        return parse_color(typed), end

    while token := _TOKEN.search(tex, pos):
        name, start, pos = token[0], token.start(), token.end()
        while groups[-1].end <= start:
            groups.pop()
        group = groups[-1]
        if name in _PHANTOMS:
            content, pos = argument(pos)
            yield UnseenTex(start, pos, content, group.is_text, group.font, name)
        elif name in (r"\color", r"\textcolor"):
            ink, pos = color(pos)
            if is_unseen(ink, group.ground):
                if name == r"\color":
                    end = _end_of_switch(tex, pos, group)
                    content, pos = tex[pos:end], end
                else:
                    content, pos = argument(pos)
                yield UnseenTex(start, pos, content, group.is_text, group.font)
        elif name in (r"\colorbox", r"\fcolorbox"):
            ground, pos = color(color(pos)[1] if name == r"\fcolorbox" else pos)
            content, end = argument(pos)
            if is_unseen(BLACK, ground) and "color" not in content:  # A black bar.
                yield UnseenTex(end - 1 - len(content), end - 1, content, True, "")
                pos = end
            groups.append(_Group(end, True, ground and group.ground and ground.over(group.ground)))
        elif _TEXT.fullmatch(name):
            font = name if name.startswith(r"\text") else ""
            groups.append(group._replace(end=argument(pos)[1], is_text=True, font=font))
        elif _FONT.fullmatch(name):
            groups.append(group._replace(end=argument(pos)[1], font=name))
        elif name in _MATH_ENDS and group.is_text:
            groups.append(_Group(tex.find(_MATH_ENDS[name], pos) + 1, False, group.ground))


def only_aligns(tex: str, parts: list[UnseenTex]) -> bool:
    """Say whether all that a formula hides is struts and padding, which tell nothing."""
    if not parts:
        return True
    padded = {found.end() for found in _PADDING.finditer(tex)}
    return not _FRAME.search(tex) and all(
        _is_strut(part) or (part.start in padded and not part.content.strip("-+={}0 "))
        for part in parts
    )


def _is_strut(part: UnseenTex) -> bool:
    return (
        part.phantom == r"\vphantom"
        and len(_SYMBOL.findall(part.content)) <= _MOST_STRUT_SYMBOLS
        and not any(_WORD_OR_NUMBER.findall(part.content))
    )


def _end_of_switch(tex: str, start: int, group: _Group) -> int:
    """As in KaTeX, `\\color` lasts to the next one, or to the end of its group or cell."""
    is_in_rows = tex.count(r"\begin", 0, start) > tex.count(r"\end", 0, start)
    ends = {r"\color", "&", *([r"\\"] if is_in_rows else []), *([] if group.is_text else ["$"])}
    depth = 0
    for token in _TOKEN.finditer(tex, start):
        depth += depth_change(token[0], _OPENERS, _CLOSERS)
        if depth < 0 or (depth == 0 and token[0] in ends):
            return token.start()
    return len(tex)
