"""`[text](url)` and `[text][name]`."""

import re
from typing import NamedTuple

from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from jopan.base.patterns import regex
from jopan.model.nodes import Address, Inline, Span, Text
from jopan.read.markdown import lowering
from jopan.read.markdown.attributes import NO_ATTRIBUTES, Attributes, read_attributes
from jopan.read.markdown.conditions import conditions_of
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.tidy import merged
from jopan.read.myst import vocabulary as myst

_SPACE = regex(r"[ \t\n]*")
# CommonMark wants `<…>` around a file's name with spaces, but exports and people leave them out.
_SPACED_PATH = regex(
    r"""\(\ *+(
        (?:[^()\[\]<>\n"]|\([^()\[\]\n]*+\))+?
        \.(?:png|jpe?g|gif|svg|webp|pdf|py|q?md|ipynb|csv|html?)(?:\#[^()\[\]\n"\#]*+)?
    )(?:\ +=(\d+)x\d*)?(?:\ +"([^"\n]*)")?\ *\)""",
    re.X | re.I,
)
_NAME = regex(r"\[([^\[\]]{0,999})\]")
_UNSAFE = regex(r"(?:javascript|vbscript|file|data):", re.I)
_IGNORED_IN_URLS = regex(r"[\x00-\x20]")


class TypedAddress(NamedTuple):
    url: str
    end: int
    title: str = ""
    width: str = ""  # Of `(a.png =300x)`.


def link(scanner: Scanner) -> bool:
    close = scanner.closing_bracket(scanner.pos)
    if not close or scanner.in_link:
        return False
    found = read_destination(scanner, scanner.pos, close)
    if not found or _holds_link(scanner, close):
        return False
    content = scanner.read(scanner.pos + 1, close, link=True)
    typed, end = attributes_after(scanner, found.end)
    return add_link(scanner, found.url, content, end, typed=typed, title=found.title)


def _holds_link(scanner: Scanner, close: int) -> bool:
    """Of two links, one inside the other, only the inner one is a link."""
    pos = scanner.text.find("[", scanner.pos + 1, close)
    while pos >= 0:
        if inner := scanner.closing_bracket(pos):
            is_picture = scanner.text[pos - 1] == "!"
            if not is_picture and read_destination(scanner, pos, inner):
                return True
            pos = inner if is_picture else pos
        pos = scanner.text.find("[", pos + 1, close)
    return False


def add_link(
    scanner: Scanner,
    href: str,
    content: list[Inline],
    end: int,
    *,
    typed: Attributes = NO_ATTRIBUTES,
    title: str = "",
    anywhere: bool = False,
) -> bool:
    """Add a link, or only its text if following it could run code or open a local file."""
    if scanner.source.myst.is_on:
        # A path with a slash starts from Sphinx's folder, which need not be the root.
        href, anywhere = myst.address(href), anywhere or href.startswith("/")
    is_named_by_target = href and not (scanner.in_link or Address(href, "").is_url)
    if not content and not is_named_by_target:
        content = [Text(scanner.at, href)]
    if unsafe := _UNSAFE.match(_IGNORED_IN_URLS.sub("", href)):
        message = f"a {unsafe[0].lower()} link is shown as plain text"
        scanner.warning(message, "link to a web address or a chapter")
    elif not scanner.in_link:
        typed = scanner.source.watch(typed, scanner.at, "on a link")
        address = Address(href, scanner.source.file, anywhere)
        return scanner.add(lowering.link(scanner.at, typed, merged(content), address, title), end)
    conditions = conditions_of(scanner.at, typed)
    scanner.nodes += (
        [Span(scanner.at, merged(content), conditions=conditions)] if conditions else content
    )
    scanner.pos = end
    return True


def attributes_after(scanner: Scanner, pos: int) -> tuple[Attributes, int]:
    """Return the `{…}` at `pos`, if there is one, and the position after it."""
    start = pos + 1 if scanner.text.startswith((" {#", " {.", " {width"), pos) else pos
    return read_attributes(scanner.text, start, scanner.end) or (NO_ATTRIBUTES, pos)


def read_destination(scanner: Scanner, start: int, close: int) -> TypedAddress | None:
    """Read what the brackets from `start` to `close` point to."""
    if scanner.text.startswith("(", close + 1, scanner.end):
        if found := _in_parentheses(scanner, close + 2):
            return found
        if path := scanner.match(_SPACED_PATH, close + 1):
            return TypedAddress(path[1], path.end(), path[3] or "", path[2] or "")
    if not scanner.source.links:
        return None
    second = scanner.match(_NAME, close + 1)
    name = second if second and second[1] else scanner.match(_NAME, start)
    defined = name and scanner.source.links.get(normalizeReference(name[1]))
    if not defined:
        return None
    defined["used"] = True
    return TypedAddress(defined["href"], second.end() if second else close + 1, defined["title"])


def _in_parentheses(scanner: Scanner, pos: int) -> TypedAddress | None:
    def skip_space(pos: int) -> int:
        space = scanner.match(_SPACE, pos)
        return space.end() if space else pos

    url, title, pos = "", "", skip_space(pos)
    address = parseLinkDestination(scanner.text, pos, scanner.end)
    if address.ok:
        url, pos = address.str, skip_space(address.pos)
        if pos > address.pos and (quoted := parseLinkTitle(scanner.text, pos, scanner.end)).ok:
            title, pos = quoted.str, skip_space(quoted.pos)
    if not scanner.text.startswith(")", pos, scanner.end):
        return None
    return TypedAddress(url, pos + 1, title)
