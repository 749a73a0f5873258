"""LaTeX's colours and phantoms in prose. No colour is set, but white type must not turn black."""

from jopan.base.patterns import regex
from jopan.model.colors import WHITE, is_unseen, parse_color
from jopan.model.nodes import Around, Math
from jopan.read.markdown.around import parts_within
from jopan.read.markdown.inline.scanner import Scanner

_COLOR = regex(
    r"(?P<group>\{\s*+)?\\(?:(?P<name>color|textcolor|colorbox|fcolorbox\{[^{}]*+\})"
    r"(?:\[(?P<model>\w++)\])?\{(?P<color>[^{}]{1,40}+)\}|normalcolor\b)"
)
_PHANTOM = regex(r"(?P<rule>\\underline\{\s*+)?\\[hv]?phantom(?=\{)")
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
    if not (found := scanner.match(_COLOR)):
        return False
    is_switch = found["name"] in ("color", None)
    if found["group"] and not is_switch:
        return False
    source, start = scanner.source, found.end()
    color = _MODELS.get(found["model"], "{0}").format((found["color"] or "black").replace(",", " "))
    style = f"background: {color}" if "box" in (found["name"] or "") else f"color: {color}"
    tag = Around("span", (("style", style),), scanner.at.line, scanner.pos)
    is_white = is_unseen(parse_color(color), WHITE)
    close = scanner.closing_brace(scanner.pos if is_switch else start)
    if not close and not is_switch:
        if is_white:
            message = "this white text is not closed in its paragraph"
            source.report.structural_error(scanner.at, message, "end it with }")
        return False
    if not close:
        source.styles.switched = tag if is_white else None
    source.styles.is_styled = True
    if not is_white and color != "black":
        source.report.ignored(scanner.at, r"\color", "a TeX colour has no effect outside math")
    start, end = start if is_switch else start + 1, close or scanner.end
    scanner.nodes += parts_within(scanner.scan(start, end, blocks=scanner.allows_blocks), tag)
    scanner.pos = close + 1 if close else end
    return True
