"""Finishes a unit's structure once its forms are on sides."""

from msgspec.structs import replace

from jopan.model.geometry import Geometry
from jopan.outputs.print.sides.model import Mark, Side, Structure
from jopan.outputs.print.tags.grammar import normalize
from jopan.outputs.print.tags.marking import Numbering, side_operators
from jopan.outputs.print.tags.objects import serialize
from jopan.outputs.print.tags.tree import Tag
from jopan.outputs.print.weasy.recorder import Recorder


def tag_sides(sides: list[Side], recorder: Recorder, geometry: Geometry) -> Structure:
    """Give the sides their operators, and their marks and blanks the numbers of their tags."""
    operators = [form.operators for form in recorder.forms]
    heads = {index for index, form in enumerate(recorder.forms) if form.is_head}
    owners = recorder.owners
    for index, side in enumerate(sides):
        numbering = Numbering(index)
        side.operators = side_operators(side, operators, heads, numbering)
        for mark in side.marks:
            if mark.kind == "picture" and mark.tag >= 0:
                figure = owners[mark.tag]
                mark.tag = numbering.take(next(figure.contents(), None))
                origin = (geometry.left(index + 1), geometry.bottom) * 2
                left, bottom, right, top = (n + shift for n, shift in zip(mark.rect, origin))
                figure.bounds = left, bottom, right, top
        for blank in side.blanks:
            blank.mcids = [numbering.take(next(owners[link].contents())) for link in blank.links]

    root = recorder.tagger.roles.root
    normalize(root)
    structure, links = serialize(root, len(sides))
    for index, side in enumerate(sides):
        side.marks = [_linked(mark, index, owners, links) for mark in side.marks]
        for blank in side.blanks:
            blank.links = [links[owners[link]] for link in blank.links]
    return structure


def _linked(mark: Mark, side: int, owners: list[Tag], links: dict[Tag, int]) -> Mark:
    if mark.kind not in ("link", "url") or mark.tag < 0:
        return mark
    link = owners[mark.tag]
    text = mark.text or "".join(each.text for each in link.contents() if each.side == side)
    return replace(mark, tag=links.get(link, -1), text=" ".join(text.split()))
