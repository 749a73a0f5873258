"""References and citations. They look alike, and the resolver tells them apart."""

import re
from typing import Literal

from msgspec.structs import replace

from jopan.base.patterns import regex
from jopan.model.nodes import Key, Reference, Text
from jopan.read.dialects import bookdown
from jopan.read.markdown.attributes import read_attributes
from jopan.read.markdown.inline.link import read_destination
from jopan.read.markdown.inline.scanner import Scanner

_LABEL = r"[A-Za-z0-9]++(?:(?:[-:_]{1,2}|\.)[A-Za-z0-9]++)*+"
_PANEL = r"\((?P<panel>[a-z](?:(?:[-–~]|, ?)[a-z])*+)\)"
_KEY = regex(rf"(?P<bare>-)?@(?:\{{(?P<braced>[^{{}}\n]++)\}}|(?=_*+[^\W_])(?P<label>{_LABEL})?)")
# The rest of one of Pandoc's keys, which may have any letter, and punctuation between letters.
_TAIL = regex(r"(?:(?:://|[:.#%+?~/-]|&(?!\w+;)|_++)?[^\W_])*+")
_KINDS = ("sec", "eq", "fig", "tbl", "lst", "def", "thm", "res", "exm", "exr", "alg")
_MARKUP = r"\[\]@$`*_\\<{^&%="  # A locator with any of these is read as Markdown.
_LOCATOR_AFTER = regex(rf" \[([^{_MARKUP}]++)\](?![(\[{{])")
_PANEL_AFTER = regex(_PANEL)
_DASH = regex(r"(?:[–~]|--?)(?=@)")
_LOCATOR = regex(rf",\s*+(?!-?@)([^;{_MARKUP}]++)")
_SEPARATOR = regex(r"\s*+[;,]\s*+")
_CLOSE = regex(r"\s*+\]")
_TEX = regex(r"\\(eq)?ref\{([^\s{}]+)\}")
_ADDRESS = regex(r"\((?:https?:|mailto:|[./#])")
_HANGUL_LABEL = regex(rf"@((?:{'|'.join(_KINDS)})-[가-힣]+)")
_DOMAIN = regex(r"\.(?:com|net|org|edu|kr|io)$")


def bare_reference(scanner: Scanner) -> bool:
    """`@fig-a`, `@fig-a(b)`, `@sec-a–@sec-b`, `-@isl` and `@isl [3.1절]`."""
    if scanner.after_word or scanner.in_link or scanner.before == "/":
        return False
    keys, end = _read_keys(scanner, scanner.pos)
    if not keys or _DOMAIN.search(keys[0].name):
        return False
    if cut := scanner.match(_HANGUL_LABEL):
        message = f'"{cut[1]}" cannot be referred to: a label is ASCII'
        scanner.error(message, "use Latin letters, digits and hyphens")
        return False
    after = scanner.match(_LOCATOR_AFTER, end)
    if after and len(keys) == 1 and _may_take_locator(scanner, keys[0], after):
        keys[0], end = replace(keys[0], locator=_locator(after[1])), after.end()
    typed = scanner.text[scanner.pos : end]
    if _take_minus(scanner):
        keys[0], typed = replace(keys[0], bare=True), f"-{typed}"
    return scanner.add(Reference(scanner.at, typed, tuple(keys), "plain", len(keys) > 1), end)


def bracketed_reference(scanner: Scanner) -> bool:
    """`[@a]`, `[-@a]`, `[@a; @b]`, `[@isl, 3.1절]` and `[@fig-a](b)`."""
    keys: list[Key] = []
    is_range, pos = False, scanner.pos + 1
    while True:
        more, pos = _read_keys(scanner, pos)
        if not more:
            return False
        keys += more
        is_range = is_range or len(more) > 1
        if locator := scanner.match(_LOCATOR, pos):
            keys[-1] = replace(keys[-1], locator=_locator(locator[1]))
            pos = locator.end()
        if not (separator := scanner.match(_SEPARATOR, pos)):
            break
        pos = separator.end()
    close = scanner.match(_CLOSE, pos)
    if not close or (is_range and len(keys) > 2):
        return False
    end = close.end()
    if panel := scanner.match(_PANEL_AFTER, end):
        keys[-1] = replace(keys[-1], panel=panel["panel"])
        end = panel.end()
    elif scanner.match(_ADDRESS, end) or read_attributes(scanner.text, end, scanner.end):
        return False  # A link to someone's page, or a span.
    typed = scanner.text[scanner.pos : end]
    return scanner.add(Reference(scanner.at, typed, tuple(keys), "bracketed", is_range), end)


def tex_reference(scanner: Scanner) -> bool:
    """`\\ref{x}` and `\\eqref{x}` outside math, and bookdown's `\\@ref(fig:x)`."""
    if found := scanner.match(bookdown.REFERENCE):
        key = Key(bookdown.label(found[1] or "", found[2]), bare=True, at=scanner.at)
        form: Literal["eqref", "ref"] = "eqref" if found[1] == "eq" else "ref"
        return scanner.add(Reference(scanner.at, found[0], (key,), form), found.end())
    found = scanner.match(_TEX)
    if not found:
        return False
    keys = (Key(found[2], bare=True, at=scanner.at),)
    reference = Reference(scanner.at, found[0], keys, "eqref" if found[1] else "ref")
    return scanner.add(reference, found.end())


def _read_keys(scanner: Scanner, pos: int) -> tuple[list[Key], int]:
    """Return no key, one, or the two of a range, and where they end."""
    first, end = _read_key(scanner, pos)
    if not first:
        return [], pos
    if not first.tail and (dash := scanner.match(_DASH, end)):
        last, after = _read_key(scanner, dash.end())
        if last:
            return [first, last], after
    return [first], end


def _read_key(scanner: Scanner, pos: int) -> tuple[Key | None, int]:
    found = scanner.match(_KEY, pos)
    if not found:
        return None, pos
    name = found["braced"] or found["label"] or ""
    key, end = Key(name, bool(found["bare"]), at=scanner.position(pos)), found.end()
    if panel := name and scanner.match(_PANEL_AFTER, end):
        return replace(key, panel=panel["panel"]), panel.end()
    if found["braced"] or _is_label(scanner, name) or not (tail := scanner.match(_TAIL, end)):
        return key, end
    return replace(key, tail=tail[0]), tail.end()


def _is_label(scanner: Scanner, name: str) -> bool:
    kind = re.split("[-:]", name.lower())[0]
    return kind != name.lower() and (kind in _KINDS or kind in scanner.source.box_kinds)


def _may_take_locator(scanner: Scanner, key: Key, after: re.Match[str]) -> bool:
    if _is_label(scanner, key.name) or key.panel:
        return False
    return not read_destination(scanner, after.start() + 1, after.end() - 1)


def _locator(typed: str) -> str:
    return " ".join(typed.replace("--", "–").split())


def _take_minus(scanner: Scanner) -> bool:
    """Remove a minus sign that stands alone before the key from the text read so far."""
    last = scanner.nodes[-1] if scanner.nodes else None
    if not isinstance(last, Text) or not last.text.endswith("-"):
        return False
    if scanner.text[max(0, scanner.pos - 2) : scanner.pos - 1].strip() not in ("", "[", "(", ";"):
        return False
    scanner.nodes[-1] = Text(last.at, last.text[:-1])
    return True
