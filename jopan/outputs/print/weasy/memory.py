"""What a worker keeps of the units that it has laid out: their styles, and their blocks.

A child of <body> is known by its markup, the styles that it got in this unit, and the counters
before it. So any rule of an author's that makes it differ makes it another block.
"""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import msgspec
from weasyprint.formatting_structure import boxes

from jopan.base.files import digest
from jopan.outputs.print.lines import inserts
from jopan.outputs.print.lines.inserts import Insert
from jopan.outputs.print.weasy.cascade import StyleFor, Styles

# A block's size counts its elements and lines. Each takes about 8 kB, and a long chapter has 4,000.
MOST_SIZE, LINE_LENGTH = 9000, 40
MOST_STYLES, MOST_INSERTS = 3000, 10_000
SETTINGS = 3  # The index has columns of its own, and some chapters have KaTeX's style sheet.

_INSERT = msgspec.msgpack.Decoder(Insert)
_FOREIGN = frozenset(("embed", "object", "{http://www.w3.org/2000/svg}svg"))


class _Block(NamedTuple):
    element: Element
    size: int
    counters: bytes  # Their state after it.
    box: Any = None  # Before layout. Its `layouts` keep what that has made of it.


class LayoutMemory:
    """It serves units of one geometry and language, with the same style sheets."""

    def __init__(self) -> None:
        self._encoded: list[bytes] = []  # The inserts of this unit.
        self._keeps = False
        self._builder: _Builder | None = None
        self.forget()

    def forget(self) -> None:
        self._styles: Styles | None = None
        self._inserts: dict[bytes, Insert] = {}
        self._blocks: dict[Any, _Block] = {}  # The one last used comes last.

    @contextlib.contextmanager
    def unit(self, encoded: list[bytes], keep: bool, warnings: list[str]) -> Iterator[list[Insert]]:
        """Yield the inserts of the unit that is laid out meanwhile. Styles are always kept."""
        self._encoded, self._keeps = encoded, keep
        known = self._inserts
        known.update((item, _INSERT.decode(item)) for item in set(encoded).difference(known))
        try:
            yield [known[item] for item in encoded]
        except BaseException:
            self.forget()
            raise
        if warnings or not self._may_last():  # A kept style would not warn again.
            self.forget()
        excess = sum(block.size for block in self._blocks.values()) - MOST_SIZE
        while excess > 0:
            excess -= self._blocks.pop(next(iter(self._blocks))).size

    def _may_last(self) -> bool:
        if not (styles := self._styles) or styles.reach_out or styles.page_sizes.was_read:
            return False
        return len(styles.made) <= MOST_STYLES and len(self._inserts) <= MOST_INSERTS

    def style_for(
        self, html: Any, sheets: list[Any], hints: bool, font_config: Any, collector: Any
    ) -> StyleFor:
        """Replaces css.StyleFor."""
        if not self._styles or self._styles.sheets != sheets:  # A template may add a <style>.
            self._styles, self._blocks = Styles(sheets, font_config), {}
        return StyleFor(self._styles, html, collector)

    def build(self, original: Callable[..., Any], html: Element, style_for: Any, *rest: Any) -> Any:
        """Wraps build_formatting_structure."""
        body = html.find("body")
        if not self._keeps or body is None or not self._styles or self._styles.reach_out:
            return original(html, style_for, *rest)
        self._builder = builder = _Builder(self._blocks, body, style_for.shared, self._encoded)
        try:
            root = original(html, style_for, *rest)
        finally:
            self._builder = None
        builder.finish(root)
        return root

    def element_to_box(
        self, original: Callable[..., Any], element: Element, *rest: Any, **named: Any
    ) -> Any:
        if self._builder and element in self._builder.places:
            return self._builder.block_to_box(original, element, *rest)
        return original(element, *rest, **named)


@lru_cache(SETTINGS)
def memory_for(*settings: Any) -> LayoutMemory:
    return LayoutMemory()


class _Builder:
    """Has an empty box stand in for each known block, until WeasyPrint has built the others."""

    def __init__(
        self, known: dict[Any, _Block], body: Element, styles: dict[Any, Any], encoded: list[bytes]
    ) -> None:
        self.known, self.body, self.styles, self.encoded = known, body, styles, encoded
        self.places = {element: index for index, element in enumerate(body)}
        self._found: dict[Element, tuple[Any, _Block]] = {}
        self._taken: set[Element] = set()
        self._repeats: Counter[Any] = Counter()
        self._before: str | None = None  # The text since the last block, if nothing else is.

    def block_to_box(self, original: Callable[..., Any], element: Element, *rest: Any) -> Any:
        *_, collector, _, footnotes, state = rest
        key = self._key(element, state)
        block = self.known.pop(key, None)
        if block and not self._take(block.element, element):
            block = None
        if block:
            _restore(state, block.counters)
            made = [boxes.BlockBox(element.tag, block.box.style, element, [])]
        else:
            # Footnotes and page counters are known to the whole unit.
            ties = len(footnotes), len(collector.counter_lookup_items)
            made = original(element, *rest)
            if key and ties == (len(footnotes), len(collector.counter_lookup_items)):
                block = _Block(element, _size(element), _counters(state))
        is_block = (
            len(made) == 1 and type(made[0]) is boxes.BlockBox and made[0].is_in_normal_flow()
        )
        if block and is_block:
            self._found[element] = key, block
        self._before = (element.tail or "") if is_block else None
        return made

    def _take(self, kept: Element, element: Element) -> bool:
        """An element that fitting.py has restyled is known by two keys, and stands only once."""
        is_free = kept is element or not (kept in self.places or kept in self._taken)
        self._taken.add(kept)
        return is_free

    def _key(self, block: Element, state: Any) -> Any:
        """Return all that a block's boxes depend on, or None if it cannot be kept."""
        if self._before is None:  # Whether its first space collapses is not known.
            return None
        shape, texts = [], [self._before]
        for element in block.iter():
            style, attributes = self.styles[element], element.attrib
            is_picture = attributes.get("src", "picture:").startswith("picture:")
            if not (style.is_plain and is_picture) or element.tag in _FOREIGN:
                return None
            if "data-at" in attributes:  # Source positions are numbered through the unit.
                attributes = attributes | {"data-at": ""}
            shape.append((style.number, len(element), *attributes.items()))
            texts += element.text or "", "" if element is block else element.tail or ""
        # So are inserts.
        parts: list[Any] = inserts.PATTERN.split("\0".join(texts))
        for at in range(1, len(parts), 2):
            if (number := ord(parts[at]) - inserts.FIRST) >= len(self.encoded):
                return None
            parts[at] = self.encoded[number]
        key = digest(msgspec.msgpack.encode((shape, parts)), _counters(state))
        self._repeats[key] += 1  # Each of two like blocks needs boxes of its own.
        return key, self._repeats[key]

    def finish(self, root: Any) -> None:
        """Put the known blocks in their places, with their elements, and keep the new ones."""
        for parent in root.children:
            if parent.element is not self.body:
                continue
            parent.children = children = list(parent.children)
            for index, box in enumerate(children):
                if box.element not in self._found:
                    continue
                key, block = self._found.pop(element := box.element)
                if block.box:
                    for old, new in zip(block.element.iter(), element.iter()):
                        old.tag, old.attrib = new.tag, new.attrib
                        old.text, old.tail = new.text, new.tail
                    self.body[self.places[element]], children[index] = block.element, block.box
                else:
                    box.layouts = {}
                    block = block._replace(box=box)
                self.known[key] = block


def _size(block: Element) -> int:
    text = "".join(block.itertext())
    return len(list(block.iter())) + len(text) // LINE_LENGTH + text.count("\n")


def _counters(state: Any) -> bytes:
    quote_depth, values, scopes, _ = state
    return msgspec.msgpack.encode((quote_depth, values, scopes[-1]), order="deterministic")


def _restore(state: Any, counters: bytes) -> None:
    quote_depth, values, scopes, _ = state
    quote_depth[:], kept, names = msgspec.msgpack.decode(counters)
    values.clear()
    values.update(kept)
    scopes[-1] = set(names)
