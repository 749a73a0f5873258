"""Join lettered items into lists. What is typed between `(a)` and `(b)` belongs to `(a)`, even if
it is not indented."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from jopan.model import nodes as n
from jopan.model.plain import plain_text
from jopan.read.markdown.around import in_place_of
from jopan.read.markdown.markers import Place, places

_PART_OF_ITEM = n.Paragraph | n.Equation | n.Code | n.Lab | n.List | n.Quote | n.Figure | n.Table


@dataclass
class _Run:
    """A list that may go on."""

    items: list[n.Item]
    last: list[Place]  # The ways to read its last marker.
    typed: str  # That marker.
    after: list[n.Block] = field(default_factory=list)

    def place_of(self, marker: str) -> Place | None:
        """Return where a marker stands in this list, if it goes on with it."""
        if marker == self.typed and not self.after:
            return self.last[0].next
        own, last = places(marker), self.last[0]
        skips = own[0][:2] == last[:2] and own[0].step > last.step
        return next((p.next for p in self.last if p.next in own), own[0] if skips else None)

    def add(self, item: n.Item, place: Place) -> None:
        self.items[-1] = _extended(self.items[-1], tuple(self.after))
        self.items.append(replace(item, marker=place.marker))
        self.last, self.typed, self.after = [place], item.marker, []

    def closed(self) -> list[n.Block]:
        taken = _rest_of_sentence(self.items[-1], self.after)
        items = [*self.items[:-1], _extended(self.items[-1], tuple(self.after[:taken]))]
        is_tight = all(map(_is_tight, items[:-1] or items))
        spaced = tuple(_spaced(item, is_tight) for item in items)
        return [
            n.List(items[0].at, spaced, start=1),
            *self.after[taken:],
        ]


def lettered(item: n.Item) -> n.List:
    """Return a list that is yet to be joined. Only such a one has markers and no start."""
    return n.List(item.at, (item,))


def join_lettered(blocks: list[n.Block]) -> n.Blocks:
    if n.List not in map(type, blocks):
        return tuple(blocks)
    done: list[n.Block] = []
    runs: list[_Run] = []  # Each stands after the one before it, and may turn out to be inside it.

    def close(keep: int) -> None:
        while len(runs) > keep:
            closed = runs.pop().closed()
            (runs[-1].after if runs else done).extend(closed)

    for block in blocks:
        if not (isinstance(block, n.List) and block.start is None and _marker(block)):
            is_float = isinstance(block, n.Figure | n.Table) and block.anchor
            if runs and (is_float or not isinstance(block, _PART_OF_ITEM)):
                close(0)
            (runs[-1].after if runs else done).append(block)
            continue
        item = in_place_of(block, block.items[0])
        for depth in reversed(range(len(runs))):
            if place := runs[depth].place_of(item.marker):
                close(depth + 1)
                runs[depth].add(item, place)
                break
        else:
            own = places(item.marker)
            alike = (depth for depth, run in enumerate(runs) if run.last[0][:2] == own[0][:2])
            close(next(alike, len(runs)))
            runs.append(_Run([item], own, item.marker))
    close(0)
    return tuple(done)


def with_last_answer(blocks: n.Blocks) -> n.Blocks:
    """In a solution, all that follows the last letter is its answer."""
    for index, block in reversed(list(enumerate(blocks))):
        if isinstance(block, n.List) and _marker(block) and not block.conditions:
            items = (*block.items[:-1], _extended(block.items[-1], blocks[index + 1 :]))
            return (*blocks[:index], replace(block, items=items))
        if not isinstance(block, _PART_OF_ITEM):
            break
    return blocks


def with_line_numbers(blocks: n.Blocks) -> n.Blocks:
    """In an algorithm, line blocks are pseudocode, numbered straight through."""
    numbered, start = [], 1
    for block in blocks:
        if isinstance(block, n.List) and block.is_lines:
            block = replace(block, start=start)
            start += len(block.items)
        numbered.append(block)
    return tuple(numbered)


def _marker(block: n.List) -> str:
    return block.items[0].marker if block.items else ""


def _extended(item: n.Item, blocks: n.Blocks) -> n.Item:
    return replace(item, blocks=item.blocks + blocks) if blocks else item


def _rest_of_sentence(item: n.Item, after: list[n.Block]) -> int:
    """Count the displays, and the paragraphs after them, that finish an item's last sentence."""
    last = item.blocks[-1] if item.blocks else None
    for count, block in enumerate(after):
        if isinstance(last, n.Paragraph):
            goes_on = isinstance(block, n.Equation) and plain_text([last])[-1:] not in ".?!"
        else:
            has_text = isinstance(last, n.Equation) and isinstance(block, n.Paragraph)
            goes_on = has_text and plain_text([block]).startswith(
                ("이다", "이고", "이므로", "이며")
            )
        if not goes_on:
            return count
        last = block
    return len(after)


def _is_tight(item: n.Item) -> bool:
    return all(block.tight for block in item.blocks if isinstance(block, n.Paragraph))


def _spaced(item: n.Item, tight: bool) -> n.Item:
    blocks = (replace(b, tight=tight) if isinstance(b, n.Paragraph) else b for b in item.blocks)
    return replace(item, blocks=tuple(blocks))
