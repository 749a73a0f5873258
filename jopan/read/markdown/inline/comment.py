"""What readers never see: `<!-- … -->`, Obsidian's `%% … %%`, and the styles of pandas tables."""

from jopan.base.patterns import regex
from jopan.read.dialects import jupyter, obsidian
from jopan.read.markdown.inline.scanner import Scanner

COMMENT_CLOSERS = {
    "<!--": "-->",
    obsidian.COMMENT: obsidian.COMMENT,
    jupyter.STYLE_START: jupyter.STYLE_END,
}
COMMENT_START = f"<!--|{obsidian.COMMENT_START}|{jupyter.STYLE_START}"
_START = regex(COMMENT_START)
_BLANK_LINE = regex(r"\n[ \t]*+\n")
_AS_OPERATOR = "write a comment as %%text%%, and the operator as `%%`"


def comment(scanner: Scanner) -> bool:
    opener = scanner.match(_START)
    if not opener:
        return False
    closer = COMMENT_CLOSERS[opener[0]]
    if closer == obsidian.COMMENT and obsidian.is_quoted(scanner.text, scanner.pos, opener.end()):
        return False
    close = scanner.find(closer, opener.end())
    if close < 0:
        if closer == "-->" and scanner.pos == 0:  # A browser would hide all that follows.
            hint = "end the comment with -->"
            scanner.source.report.structural_error(scanner.at, "this <!-- is never closed", hint)
        elif closer == "-->":
            message = "this <!-- is never closed, so it is shown as text"
            scanner.warning(message, "end the comment with -->")
        elif closer == obsidian.COMMENT and not obsidian.is_in_prose(scanner.text, scanner.pos):
            scanner.warning("this %% is never closed, so it is shown as text", _AS_OPERATOR)
        return False
    end = close + len(closer)
    if closer == obsidian.COMMENT:
        if all(obsidian.is_in_prose(scanner.text, pos) for pos in (scanner.pos, close)):
            return False
        if not obsidian.is_surely_comment(scanner.text, scanner.pos, end):
            scanner.warning("the text between these %% is left out, as a comment", _AS_OPERATOR)
    if closer == jupyter.STYLE_END and not scanner.match(jupyter.STYLED_TABLE, end):
        return False
    held = scanner.text[opener.end() : close]
    if closer == "-->" and ("<!--" in held or (scanner.pos > 0 and _BLANK_LINE.search(held))):
        message = f"this comment hides everything down to line {scanner.position(close).line}"
        scanner.warning(message, "is a --> missing?")
    scanner.pos = end
    return True
