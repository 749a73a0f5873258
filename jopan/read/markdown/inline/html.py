"""The harmless tags that exports write. Any other tag, or one without its partner, stays text."""

import html
import re
from functools import partial

from jopan.model.nodes import (
    Around,
    Break,
    Code,
    CodeSpan,
    Emphasis,
    Rule,
    Span,
    Strikeout,
    Strong,
    Subscript,
    Superscript,
    Text,
)
from jopan.read.dialects import foreign, notion
from jopan.read.markdown import html_blocks
from jopan.read.markdown.around import can_be_styled, parts_within
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.inline.emphasis import Style
from jopan.read.markdown.inline.image import add_image
from jopan.read.markdown.inline.link import add_link
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.inline.withholding import as_around, tag_conditions
from jopan.read.markdown.pending import LoneTag
from jopan.read.markdown.source import Source
from jopan.read.markdown.tidy import is_blank, merged

_VALUE = r"""(?:"([^"<]*+)"|'([^'<]*+)'|[“”]([^“”<]*+)”|([^\s"'<>]++))"""
_ATTRIBUTE = re.compile(rf"([A-Za-z][\w:-]*+)\s*+=\s*+{_VALUE}")
# Attributes have values, so `a<b and c>d` has no tag.
TAG = re.compile(
    rf"<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9]*+)"
    rf"(?:\s++(?:{_ATTRIBUTE.pattern}|open\b|hidden\b|markdown\b|nowrap\b|scoped\b))*+\s*+/?>"
)
_ANY_TAG = re.compile(r"<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)(?:\s[^<>]*+|/)?>")
_LINE_END = re.compile(r"[ \t]*(?:\n|\Z)")
_EMBEDDED = re.compile(r"<(iframe|video|audio)\b[^<>]*+>\s*+(?:<source\s[^<>]*+>\s*+)*+</\1>")
_SMALL_SIZES = ("1", "2", "-1", "-2")  # Of <font>, whose normal size is 3.
_CELL_END = re.compile(r"</?t[dhr]\b")
_UNSEEN = ("id", "name", "target", "rel", "markdown", "loading", "scope")  # They show nothing.
_PLAIN_BLOCKS = ("div", "p", "center", "section", "article")
_WRAPPERS = (
    *_PLAIN_BLOCKS,
    "details",
    "summary",
    "aside",
    "figure",
    "figcaption",
    *html_blocks.NAMES,
)
WRAPPER_TAG = re.compile(rf"</?(?:{'|'.join(_WRAPPERS)})[\s>]")
STYLES: dict[str, Style] = {
    "b": Strong,
    "strong": Strong,
    "i": Emphasis,
    "em": Emphasis,
    "s": Strikeout,
    "del": Strikeout,
    "strike": Strikeout,
    "cite": Emphasis,
    "sub": Subscript,
    "sup": Superscript,
    "u": partial(Span, role="underline"),
    "ins": partial(Span, role="underline"),
    "mark": partial(Span, role="mark"),
    "kbd": partial(Span, role="kbd"),
    "small": partial(Span, role="small"),
}
_PAIRED = {
    *STYLES,
    *_PLAIN_BLOCKS,
    "code",
    "tt",
    "a",
    "span",
    "font",
    "big",
    "ul",
    "ol",
    "li",
}
_CODE = re.compile(
    r"""\s*<code(?: class=["'](?:language-)?([\w+-]*)[^<>]*)?>(.*)</code>\s*""", re.S
)


def tag_attributes(tag: re.Match[str]) -> dict[str, str]:
    found = _ATTRIBUTE.findall(tag[0])
    return {name.lower(): html.unescape("".join(value)) for name, *value in found}


def watched_attributes(scanner: Scanner, tag: re.Match[str]) -> Attributes:
    """Return the attributes of a tag that is read, so that those never asked for are reported."""
    at, place = scanner.position(tag.start()), f"on <{tag['name'].lower()}>"
    typed = scanner.source.watch(Attributes(pairs=tag_attributes(tag)), at, place)
    typed.acted_on(*(typed.pairs if tag_conditions(scanner, tag) else _UNSEEN))
    return typed


def embedded_page(scanner: Scanner) -> bool:
    """Paper cannot play an `<iframe>` or a video, and the site fetches nothing: it is a link."""
    found = scanner.match(_EMBEDDED)
    address = tag_attributes(found).get("src") if found else None
    return bool(found and address and add_link(scanner, address, [], found.end()))


def stray_tag(scanner: Scanner) -> bool:
    """Report a tag that no rule took, unless prose could have it, as in `List<T>` or `<script>`."""
    tag = scanner.match(_ANY_TAG)
    if not tag or tag["slash"]:
        return False
    name = tag["name"].lower()
    has_partner = tag["name"] in scanner.closed_tags
    is_element = name in foreign.HTML_ELEMENTS
    is_spelt_out = tag[0].endswith("/>") or (is_element and "=" in tag[0])
    stands_alone = scanner.verbatim.starts_line(scanner.pos) and scanner.match(_LINE_END, tag.end())
    if name in ("span", "font") and not has_partner and scanner.allows_blocks and "=" in tag[0]:
        watched_attributes(scanner, tag)  # Its end may be paragraphs away.
    elif has_partner or is_spelt_out or (is_element and stands_alone):
        report_tag(scanner.source, LoneTag(scanner.at, tag[0], name, ""))
    return False


def report_tag(source: Source, tag: LoneTag) -> None:
    markup = (
        f"this <{tag.name}>" if tag.text[0] == "<" else "a TeX environment without both its ends"
    )
    source.not_read(tag.at, markup, "write it as Markdown, or put it in `backticks`")


def html_tag(scanner: Scanner) -> bool:
    tag = scanner.match(TAG)
    if not tag:
        return False
    first, around = len(scanner.nodes), as_around(scanner, tag)
    if not _read_tag(scanner, tag, around):
        return False
    if can_be_styled(around):
        scanner.nodes[first:] = parts_within(scanner.nodes[first:], around)
    return True


def _read_tag(scanner: Scanner, tag: re.Match[str], around: Around) -> bool:
    name, attrs = tag["name"].lower(), tag_attributes(tag)
    if name == "br":
        return scanner.add(Break(scanner.at), tag.end())
    if name == "img" and (src := attrs.get("src")):
        if notion.is_callout_icon(src, attrs.get("alt", "")):
            return scanner.add_text("", tag.end())
        kept = {key: value for key, value in attrs.items() if key not in ("src", *_UNSEEN)}
        if scanner.judged_tag == scanner.pos:
            kept = {key: kept[key] for key in ("alt", "width") if key in kept}
        return add_image(scanner, src, Attributes(pairs=kept), tag.end())
    if name in _WRAPPERS and scanner.allows_blocks:
        start = watched_attributes(scanner, tag).get("start")
        return scanner.add(
            LoneTag(scanner.at, tag[0], name, attrs.get("id", ""), start=start, around=around),
            tag.end(),
        )
    if name == "link" and "stylesheet" in attrs.get("rel", "") and "href" in attrs:
        scanner.source.styles.files.append(attrs["href"])
        return scanner.add_text("", tag.end())
    if name == "hr" and scanner.allows_blocks and scanner.verbatim.starts_line(scanner.pos):
        return scanner.add(Rule(scanner.at), tag.end())
    if name in ("pre", "style") and not tag["slash"]:
        return _verbatim(scanner, tag, name)
    closer = scanner.closing_tag(TAG) if name in _PAIRED else None
    if not closer:  # In HTML, the end of a cell closes what is open in it.
        is_in_cell = name in _PLAIN_BLOCKS and _CELL_END.match(scanner.text, scanner.end)
        return bool(is_in_cell) and scanner.add_text(" ", tag.end())
    typed = watched_attributes(scanner, tag)
    if name in ("code", "tt"):
        code = html.unescape(scanner.text[tag.end() : closer.start()]).replace("\n", " ")
        return scanner.add(CodeSpan(scanner.at, code), closer.end())
    is_link = name == "a" and "href" in attrs
    content = scanner.read(tag.end(), closer.start(), link=is_link)
    if is_link:
        return add_link(scanner, typed.get("href"), content, closer.end(), title=typed.get("title"))
    if name == "font" and typed.pairs.get("size") in _SMALL_SIZES:
        typed.acted_on("size")
        name = "small"
    if name in STYLES:
        return scanner.add(STYLES[name](scanner.at, merged(content)), closer.end())
    if name == "li":  # In a cell, which holds no blocks.
        is_first = all(map(is_blank, scanner.nodes[-2:]))
        scanner.nodes += [*([] if is_first else [Break(scanner.at)]), Text(scanner.at, "• ")]
    scanner.nodes += content  # Colours and anchors: only the content counts.
    return scanner.add_text(" " if name in _PLAIN_BLOCKS else "", closer.end())


def _verbatim(scanner: Scanner, tag: re.Match[str], name: str) -> bool:
    """Read `<pre>` as code, and set a style sheet aside."""
    closer = f"</{name}>"
    close = scanner.find(closer, tag.end())
    if close < 0 or not (scanner.allows_blocks or name != "pre"):
        return False
    text, end = scanner.text[tag.end() : close], close + len(closer)
    if name == "style":
        if "{" not in text and "@import" not in text and text.strip():
            return False  # Prose that mentions both tags.
        media, sheet = tag_attributes(tag).get("media"), text.replace("<!--", "").replace("-->", "")
        scanner.source.styles.sheets.append(f"@media {media} {{{sheet}}}" if media else sheet)
        return scanner.add_text("", end)
    inner = _CODE.fullmatch(text)
    code = html.unescape(inner[2] if inner else text).strip("\n")
    return scanner.add(Code(scanner.at, code, (inner and inner[1]) or ""), end)
