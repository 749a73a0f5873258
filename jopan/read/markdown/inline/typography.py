"""Pandoc's `H~2~O`, `2^10^` and curly quotes. Ranges such as `1~3,5~7` and `x^2+y^2` stay."""

from jopan.base.patterns import regex
from jopan.model.nodes import Subscript, Superscript
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.tidy import merged

_SUBSCRIPT = regex(r"(?<![~\s])~((?:[^\s~가-힣\\`$]|\\\S){1,40}+)~(?!~)")
_SUPERSCRIPT = regex(r"(?<!\^)\^((?:[^\s^\\`$]|\\\S){1,40}+)\^(?!\^)")
_OPERAND = regex(r"[-(){A-Za-z0-9]")
_ONE_TERM = regex(r"[-+−]?[A-Za-z0-9.]+")
_WORD = regex(r"\w")
_OPENS_AFTER = "([{<‘“「『〈《*_~-–—/:>"


def script(scanner: Scanner) -> bool:
    is_low = scanner.text[scanner.pos] == "~"
    found = scanner.match(_SUBSCRIPT if is_low else _SUPERSCRIPT)
    if not found or not (_WORD.search(found[1]) or found[1] in ("+", "-", "*", "\\*", "†")):
        return False
    following = scanner.match(_OPERAND, found.end())
    if following and following[0] != ")":
        is_range = is_low and scanner.before.isdigit()
        if is_range or not _ONE_TERM.fullmatch(found[1]):
            return False
    content = merged(scanner.read(found.start(1), found.end(1)))
    return scanner.add((Subscript if is_low else Superscript)(scanner.at, content), found.end())


def quote(scanner: Scanner) -> bool:
    """A particle may touch a quotation on both sides, so quotes are paired, not judged alone."""
    mark, pos, before = scanner.text[scanner.pos], scanner.pos, scanner.before
    opening, closing = "“”" if mark == '"' else "‘’"
    after = scanner.text[pos + 1 : pos + 2]
    is_apostrophe = mark == "'" and scanner.after_word and after.isascii() and after.isalpha()
    if is_apostrophe:
        return scanner.add_text(closing, pos + 1)
    if mark in scanner.open_quotes:
        return scanner.add_text(scanner.open_quotes.pop(mark), pos + 1)
    if after.strip() and not scanner.after_word and scanner.find(mark, pos + 1) > 0:
        if before == "=":  # Code, or a tag that is shown as typed.
            opening = closing = mark
        if before.isspace() or before in f"{_OPENS_AFTER}=,.\"'" or "가" <= before <= "힣":
            scanner.open_quotes[mark] = closing
            return scanner.add_text(opening, pos + 1)
    return mark == "'" and not before.isspace() and scanner.add_text(closing, pos + 1)
