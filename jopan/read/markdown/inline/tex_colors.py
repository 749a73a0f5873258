"""LaTeX's colours and phantoms in prose. No colour is set, but white type must not turn black."""

import re

from jopan.base.brackets import depth_change
from jopan.base.patterns import regex
from jopan.model.colors import WHITE, is_unseen, parse_color
from jopan.model.nodes import Around, Math
from jopan.read.markdown.around import parts_within
from jopan.read.markdown.inline.scanner import Scanner

_COLOR = regex(
    r"(?P<group>\{\s*+)?\\(?:(?P<name>(?:text|cell|row)?color|colorbox|fcolorbox\{[^{}]*+\})"
    r"(?:\[(?P<model>\w++)\])?\{(?P<color>[^{}]{1,40}+)\}|normalcolor\b)"
)
_PHANTOM = regex(r"(?:\\underline\{\s*+)?\\[hv]?phantom(?=\{)")
_BRACE = regex(r"\\.|[{}]", re.S)
_MODELS = {"gray": "color(srgb {0} {0} {0})", "rgb": "color(srgb {0})", "RGB": "rgb({0})"}


def tex_phantom(scanner: Scanner) -> bool:
    """It goes on as a formula, in which resolving leaves only its room."""
    if not (found := scanner.match(_PHANTOM)):
        return False
    close = scanner.closing_brace(scanner.text.index("{", scanner.pos))
    if not close:
        message = "this \\phantom is not closed in its paragraph"
        scanner.source.report.structural_error(scanner.at, message, "end it with }")
        return False
    tex = " ".join(scanner.text[found.start() : close + 1].split())
    return scanner.add(Math(scanner.at, rf"\text{{{tex}}}"), close + 1)


def tex_color(scanner: Scanner) -> bool:
    found = scanner.match(_COLOR)
    if not found or found["name"] == "rowcolor":  # Its table reads that.
        return False
    if found["name"] in (None, "color", "cellcolor"):
        _switch(scanner, found)
        return True
    if found["group"]:
        return False
    if close := scanner.closing_brace(found.end()):
        _add_colored(scanner, found, found.end() + 1, close)
        scanner.pos = close + 1
    elif _is_white(found):
        message = "this white text is not closed in its paragraph"
        scanner.source.report.structural_error(scanner.at, message, "end it with }")
    return bool(close)


def row_color(scanner: Scanner, pos: int) -> tuple[tuple[Around, ...], int]:
    """Return a tag for any `\\rowcolor` at `pos`, and where the row's text starts."""
    found = scanner.match(_COLOR, pos)
    if not found or found["name"] != "rowcolor" or found["group"]:
        return (), pos
    return (_as_tag(scanner, found),), found.end()


def has_white(tex: str) -> bool:
    return any(map(_is_white, _COLOR.finditer(tex)))


def _switch(scanner: Scanner, found: re.Match[str]) -> None:
    """It lasts to the end of its braces, cell or title, or else into later paragraphs."""
    close = _group_end(scanner, found.end())
    end = min(close or scanner.end, scanner.end)
    tag = _add_colored(scanner, found, found.end(), end)
    if not close and scanner.allows_blocks:
        scanner.source.styles.switched = tag if _is_white(found) else None
    scanner.pos = end + 1 if found["group"] and end < scanner.end else end


def _group_end(scanner: Scanner, pos: int) -> int:
    """Return the position of the `}` that ends the braces around `pos`, or 0."""
    depth = 0
    for brace in _BRACE.finditer(scanner.text, pos):
        depth += depth_change(brace[0], ("{",), ("}",))
        if depth < 0:
            return brace.start()
    return 0


def _add_colored(scanner: Scanner, found: re.Match[str], start: int, end: int) -> Around:
    tag = _as_tag(scanner, found)
    scanner.nodes += parts_within(scanner.scan(start, end, blocks=scanner.allows_blocks), tag)
    return tag


def _as_tag(scanner: Scanner, found: re.Match[str]) -> Around:
    at, color = scanner.position(found.start()), _color(found)
    scanner.source.styles.is_styled = True
    if not _is_white(found) and color != "black":
        scanner.source.report.ignored(at, r"\color", "a TeX colour has no effect outside math")
    part = "color" if found["name"] in (None, "color", "textcolor") else "background"
    return Around("span", (("style", f"{part}: {color}"),), at.line, found.start())


def _color(found: re.Match[str]) -> str:
    """Return it as CSS."""
    return _MODELS.get(found["model"], "{0}").format((found["color"] or "black").replace(",", " "))


def _is_white(found: re.Match[str]) -> bool:
    return is_unseen(parse_color(_color(found)), WHITE)
