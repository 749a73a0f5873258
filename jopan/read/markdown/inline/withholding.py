"""Conditions where no element takes them: on any HTML tag, and in braces that belong to nothing."""

import html
import re
from collections.abc import Sequence

from jopan.model.nodes import HIDDEN, Around, Conditions, Element, Span
from jopan.read.dialects import foreign
from jopan.read.markdown.around import STYLING, as_tag, can_be_styled, parts_within
from jopan.read.markdown.attributes import Attributes, read_attributes
from jopan.read.markdown.conditions import MEANT_TO_WITHHOLD, conditions_of, unknown, withheld
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.pending import LoneTag, Scanned
from jopan.read.markdown.tidy import merged, runs_and_blocks

# Looser than the tags that are read: whatever a browser would hide must be found.
LOOSE_TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)"
    r"""(?P<rest>(?:\s(?:=\s*+(?:"[^"]{0,2000}+"|'[^']{0,2000}+')|[^<>])*+|/)?)>"""
)
_ATTRIBUTE = re.compile(
    r"""([^\s=/"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|[“”]([^“”]*+)”|(\S*+)))?"""
)
_VOID = ("img", "br", "hr", "input", "embed", "source", "col")
_BLOCKS = ("div", "p", "details", "summary", "aside", "figure", "figcaption", "center", "section")
_BRACES = re.compile(r"\{(?:hidden\}|:?\s*+(?:[.#]|when|unless|[a-z-]++=)[^{}\n]{0,200}+\}?)")


def tag_conditions(scanner: Scanner, tag: re.Match[str]) -> Conditions:
    """Return those that a tag's class, id, style and other attributes state."""
    if tag[0].lower().startswith("<template"):  # A browser never shows it.
        return (HIDDEN,)
    pairs = {key.removeprefix("data-"): value for key, value in _attributes(tag)}
    classes = tuple(pairs.pop("class", "").split())
    typed = Attributes(pairs.pop("id", ""), classes, pairs)
    return conditions_of(scanner.position(tag.start()), typed)


def _attributes(tag: re.Match[str]) -> tuple[tuple[str, str], ...]:
    found = _ATTRIBUTE.findall(tag[0][1:-1])[1:]
    return tuple((key.lower(), html.unescape("".join(value))) for key, *value in found)


def as_around(scanner: Scanner, tag: re.Match[str]) -> Around:
    attributes = _attributes(tag)
    scanner.source.styles.is_styled |= any(name in STYLING for name, _ in attributes)
    return Around(tag["name"].lower(), attributes, scanner.position(tag.start()).line, tag.start())


def styled_tag(scanner: Scanner) -> bool:
    """A style may also hide what is in a tag that is not read, or whose end is paragraphs away."""
    tag = scanner.match(LOOSE_TAG)
    if not tag or tag["slash"] or "=" not in tag["rest"] or tag[0].endswith("/>"):
        return False
    around, closer = as_around(scanner, tag), scanner.closing_tag(LOOSE_TAG)
    if around.name in _VOID or not can_be_styled(around):
        return False
    if closer:
        scanner.add_text(tag[0], tag.end())
    elif scanner.allows_blocks:
        scanner.source.withheld_tags.add(around.name)
        scanner.add(LoneTag(scanner.at, tag[0], around.name, "", around=around), tag.end())
    else:
        scanner.add_text(tag[0], tag.end())
    if closer or around.name in ("span", "font"):  # Without an end, it lasts as its paragraph does.
        end = closer.start() if closer else scanner.end
        inside = scanner.scan(tag.end(), end, blocks=scanner.allows_blocks)
        scanner.nodes += parts_within(inside, around)
        scanner.pos = end
    return True


def withheld_tag(scanner: Scanner) -> bool:
    tag = scanner.match(LOOSE_TAG)
    if not tag or tag["slash"] or scanner.judged_tag == scanner.pos:
        return False
    if not (conditions := tag_conditions(scanner, tag)):
        return False
    name = tag["name"].lower()
    last = tag if name in _VOID or tag[0].endswith("/>") else scanner.closing_tag(LOOSE_TAG)
    end = last.end() if last else 0
    if not end and _is_prose(tag):
        return False
    if end and HIDDEN in conditions:
        scanner.pos = end
        return True
    if scanner.allows_blocks and (not end or name in _BLOCKS):
        scanner.source.withheld_tags.add(name)
        opener = LoneTag(scanner.at, tag[0], name, "", conditions, around=as_around(scanner, tag))
        return scanner.add(opener, tag.end())
    if not end:
        scanner.error(f"this <{name}> is never closed", f"end it with </{name}>")
    scanner.judged_tag, end = scanner.pos, end or scanner.end
    inside = scanner.scan(scanner.pos, end, blocks=scanner.allows_blocks)
    scanner.nodes += withheld_parts(inside, conditions)
    scanner.pos = end
    return True


def withheld_tag_end(scanner: Scanner) -> bool:
    """Let a tag that is not read otherwise close, or nest in, one that may be withheld."""
    tag = (
        scanner.match(LOOSE_TAG) if scanner.source.withheld_tags and scanner.allows_blocks else None
    )
    if not tag or (name := tag["name"].lower()) not in scanner.source.withheld_tags:
        return False
    return scanner.add(
        LoneTag(scanner.at, tag[0], name, "", around=as_around(scanner, tag)), tag.end()
    )


def _is_prose(tag: re.Match[str]) -> bool:
    """`<first hidden layer>` and `<a hidden unit>` are no tags."""
    if "=" in tag["rest"]:
        return False
    if not tag["rest"]:
        return True
    name = tag["name"].lower()
    return len(tag["rest"].split()) > 1 or not (len(name) == 1 or name in foreign.HTML_ELEMENTS)


def stray_condition(scanner: Scanner) -> bool:
    """`{.sol}` after plain text governs the whole paragraph, item, cell or caption."""
    if not (braces := scanner.match(_BRACES)):
        return False
    typed, end = read_attributes(scanner.text, scanner.pos, scanner.end) or (None, braces.end())
    conditions = conditions_of(scanner.at, typed) if typed else ()
    if not typed and (braces[0] == "{hidden}" or MEANT_TO_WITHHOLD.search(braces[0])):
        conditions = (unknown(scanner.at, "these attributes"),)
    if not conditions:
        _note_stray_style(scanner, braces[0].replace("{:", "{", 1))
        return False
    hint = "write [text]{.class}, or put ::: lines around it"
    is_first = scanner.pos == 0
    if is_first:
        scanner.source.report.structural_error(scanner.at, "these attributes govern nothing", hint)
    elif typed and end < len(scanner.text):
        scanner.warning("these attributes govern the whole paragraph", hint)
    scanner.conditions += conditions
    return scanner.add_text(braces[0] if is_first else "", end)


def _note_stray_style(scanner: Scanner, braces: str) -> None:
    """kramdown's `{: .class}` stays text, but a style may hide its paragraph."""
    found = read_attributes(braces, 0, len(braces))
    if found and (found[0].classes or "style" in found[0].pairs):
        scanner.tags.append(as_tag(found[0].authored, scanner.at))
        scanner.source.styles.is_styled |= "style" in found[0].pairs


def withheld_parts(parts: Sequence[Scanned], conditions: Conditions) -> list[Scanned]:
    """Add conditions to each block among some parts, and to each run of text between."""
    result: list[Scanned] = []
    for part in runs_and_blocks(parts):
        if not isinstance(part, list):
            result.append(withheld(part, conditions) if isinstance(part, Element) else part)
        elif merged(part, trim=True):
            result.append(Span(part[0].at, merged(part), conditions=conditions))
    return result
