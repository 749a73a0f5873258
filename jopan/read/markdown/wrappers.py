"""Nest blocks between `:::` lines and between paired HTML tags such as `<details>`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.model.nodes import (
    Around,
    Block,
    Blocks,
    Conditions,
    Figure,
    Heading,
    Inlines,
    Paragraph,
    Text,
)
from jopan.model.plain import plain_text
from jopan.read.dialects import notion
from jopan.read.markdown import divs, html_blocks
from jopan.read.markdown.around import within
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.conditions import conditions_of, is_solution_title, withheld
from jopan.read.markdown.lists import join_lettered
from jopan.read.markdown.paragraphs import Sibling
from jopan.read.markdown.pending import (
    FENCE,
    Closer,
    LoneTag,
    Mark,
    NoteDefinition,
    Opener,
    Scanned,
    ScannedParagraph,
)
from jopan.read.markdown.source import MAX_NESTING, Source

_BOXES = {"details": "details", notion.CALLOUT_TAG: "callout-note"}


class _OpenTags:
    """The tags that wait for their partners, each with its place in a paragraph."""

    def __init__(self) -> None:
        self.stack: list[tuple[LoneTag, list[Scanned], int]] = []
        self.counts: Counter[str] = Counter()

    def add(self, tag: LoneTag, parts: list[Scanned], index: int) -> None:
        is_closing = tag.text.startswith(("</", r"\end"))
        if tag.name in html_blocks.ITEMS and not (tag.conditions or self.counts[tag.name]):
            if any(self.counts[name] for name in html_blocks.LISTS):
                parts[index] = Text(tag.at, "") if is_closing else _opener(tag, is_paired=False)
            return
        if not is_closing:
            self.stack.append((tag, parts, index))
            self.counts[tag.name] += 1
            if tag.conditions:
                parts[index] = _opener(tag, is_paired=False)
            return
        while self.counts[tag.name]:
            first, its_parts, its_index = self.stack.pop()
            self.counts[first.name] -= 1
            if first.name == tag.name:
                its_parts[its_index] = _opener(first, is_paired=True)
                parts[index] = Closer(tag.at)
                return


def _opener(tag: LoneTag, is_paired: bool) -> Opener:
    if tag.box:
        typed = Attributes(tag.anchor, (tag.box,))
        return Opener(tag.at, tag.name, typed, tag.title, tag.conditions, is_paired)
    typed = Attributes(tag.anchor, pairs={"start": tag.start} if tag.start else {})
    return Opener(tag.at, tag.name, typed, None, tag.conditions, is_paired, tag.around)


def pair_tags(blocks: Sequence[Sibling | ScannedParagraph]) -> list[LoneTag]:
    """Put an Opener and a Closer in place of each proper pair of tags in the paragraphs.

    Return those without a partner that are TeX or start a paragraph. Prose may mention others.
    """
    paragraphs = [
        block.parts
        for block in blocks
        if isinstance(block, ScannedParagraph) and LoneTag in map(type, block.parts)
    ]
    if not paragraphs:
        return []
    scopes = [_OpenTags()]  # A pair never straddles a `:::` line.
    for block in blocks:
        if isinstance(block, ScannedParagraph):
            for index, part in enumerate(block.parts):
                if isinstance(part, LoneTag):
                    scopes[-1].add(part, block.parts, index)
        elif isinstance(block, Opener):
            scopes.append(_OpenTags())
        elif isinstance(block, Closer) and len(scopes) > 1:
            scopes.pop()
    for parts in paragraphs:
        if isinstance(first := parts[0], LoneTag) and first.text == "<p>":
            parts[0] = Text(first.at, "")  # HTML lets it go without its end.
    return [
        part
        for parts in paragraphs
        for part in parts
        if isinstance(part, LoneTag) and (part is parts[0] or part.text.startswith("\\"))
    ]


@dataclass
class _Wrapper:
    """An Opener with what it holds. It is lowered last, since it may dissolve into its blocks,
    and a heading among those must not pass for the title of the wrapper around it."""

    at: Position
    name: str
    attributes: Attributes
    title: Inlines | None
    conditions: Conditions
    is_paired: bool
    tags: tuple[Around, ...]  # Its own, after those of the wrappers that have dissolved around it.
    held: list["_Held"] = field(default_factory=list)


_Held = Block | NoteDefinition | _Wrapper


def nest_wrappers(blocks: Iterable[Sibling], source: Source) -> Blocks:
    top: list[_Held] = []
    stack: list[_Wrapper] = []
    excess = 0  # Wrappers past the limit, which are left out.

    def innermost() -> list[_Held]:
        return stack[-1].held if stack else top

    def close() -> None:
        wrapper = stack.pop()
        if not wrapper.is_paired and not _is_open_item(wrapper):
            hint = f"end it with </{wrapper.name}>"
            source.report.structural_error(
                wrapper.at, f"this <{wrapper.name}> is never closed", hint
            )
        innermost().extend(_under(each, wrapper) for each in _closed(wrapper))

    for block in blocks:
        assert not isinstance(block, Mark)
        is_item = isinstance(block, Opener) and block.name in html_blocks.ITEMS
        if is_item and stack and _is_open_item(stack[-1]):
            close()
        if isinstance(block, Opener) and len(stack) >= MAX_NESTING:
            if not excess:
                source.too_deep(block.at)
            excess += 1
        elif isinstance(block, Opener):
            stack.append(
                _Wrapper(
                    block.at,
                    block.name,
                    block.attributes,
                    block.title,
                    block.conditions,
                    block.is_paired,
                    (block.around,) if block.around else (),
                )
            )
        elif not isinstance(block, Closer):
            innermost().append(block)
        elif excess:
            excess -= 1
        elif any(wrapper.is_paired for wrapper in stack):
            while not stack[-1].is_paired:
                close()
            close()
        else:
            hint = 'remove it, or open a box above with a line such as "::: {.def}"'
            source.report.structural_error(block.at, "this ::: closes no box", hint)
    while stack:
        after = _left_open(stack[-1], source) if stack[-1].is_paired else []
        close()
        innermost().extend(after)
    return _lowered(top, source)


def _left_open(box: _Wrapper, source: Source) -> list[_Held]:
    """Report a box without its `:::`. Unless it may withhold, end it before the next heading, and
    return what then follows it."""
    message, hint = "this ::: box is never closed", 'end it with a line ":::"'
    typed, held = box.attributes, box.held
    title = box.title or (held[0].title if held and isinstance(held[0], Heading) else ())
    if (
        box.conditions
        or conditions_of(box.at, typed)
        or "lecture" in typed.pairs
        or is_solution_title(plain_text(title))
    ):
        source.report.error_at(box.at, message, hint)
        return []
    source.report.slip(box.at, message, hint)
    end = next((i for i, each in enumerate(held) if i and isinstance(each, Heading)), len(held))
    box.held = held[:end]
    return held[end:]


def _is_open_item(wrapper: _Wrapper) -> bool:
    return wrapper.name in html_blocks.ITEMS and not wrapper.is_paired and not wrapper.conditions


def _closed(wrapper: _Wrapper) -> list[_Held]:
    """Return what stands for a wrapper. Most tags leave only their content."""
    name, held, typed = wrapper.name, wrapper.held, wrapper.attributes
    first = held[0] if held else None
    if name == FENCE:
        if wrapper.title is None and isinstance(first, Heading) and divs.is_title(first, typed):
            wrapper.title, wrapper.held = first.title, held[1:]
            wrapper.attributes = replace(typed, anchor=typed.anchor or first.anchor)
        return [wrapper]
    if typed.classes or name in html_blocks.NAMES:
        return [wrapper]
    if name in _BOXES:
        wrapper.attributes = replace(typed, classes=(_BOXES[name],))
        if isinstance(first, Paragraph) and "summary" in first.authored.classes:
            wrapper.title, wrapper.held = divs.as_title(first), held[1:]
        return [wrapper]
    if name in ("summary", "figcaption") and first:
        return [_with_class(first, name), *held[1:]]  # For the tag around it to find.
    if name == "figure":
        return _captioned(held, typed.anchor)
    return held


def _under(block: _Held, wrapper: _Wrapper) -> _Held:
    if block is wrapper or isinstance(block, NoteDefinition):
        return block
    if isinstance(block, _Wrapper):
        block.conditions = tuple(dict.fromkeys(block.conditions + wrapper.conditions))
        block.tags = wrapper.tags + block.tags
        return block
    return withheld(within(block, wrapper.tags), wrapper.conditions)


def _with_class(block: _Held, name: str) -> _Held:
    if isinstance(block, NoteDefinition):
        return block
    if isinstance(block, _Wrapper):
        block.attributes = block.attributes.followed_by(Attributes(classes=(name,)))
        return block
    return replace(block, authored=replace(block.authored, classes=(*block.authored.classes, name)))


def _captioned(held: list[_Held], anchor: str) -> list[_Held]:
    """Give the last picture of a `<figure>` its `<figcaption>`."""
    figures = [block for block in held if isinstance(block, Figure)]
    captions = [b for b in held if isinstance(b, Paragraph) and "figcaption" in b.authored.classes]
    if not figures or not captions or figures[-1].caption:
        return held
    bare, caption = figures[-1], captions[0]
    figure = replace(bare, caption=divs.as_title(caption), anchor=bare.anchor or anchor)
    return [figure if block is bare else block for block in held if block is not caption]


def _lowered(held: list[_Held], source: Source) -> Blocks:
    blocks: list[Block] = []
    for block in held:
        if isinstance(block, _Wrapper):
            inner = _lowered(block.held, source)
            if block.name in html_blocks.NAMES:
                lowered = html_blocks.html_block(block.at, block.name, block.attributes, inner)
            else:
                lowered = divs.div(block.at, block.attributes, block.title or (), inner, source)
            blocks += (withheld(within(each, block.tags), block.conditions) for each in lowered)
        elif not isinstance(block, NoteDefinition):
            blocks.append(block)
    return join_lettered(blocks)
