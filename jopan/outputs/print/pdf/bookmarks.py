"""The PDF's bookmarks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pikepdf

if TYPE_CHECKING:
    from jopan.outputs.print.sides.pagination import Destination, Pagination


@dataclass
class Bookmark:
    title: str
    destination: pikepdf.Object
    children: list["Bookmark"] = field(default_factory=list)


def bookmarks(
    pagination: "Pagination", locate: Callable[["Destination"], pikepdf.Object]
) -> list[Bookmark]:
    book, anchors = pagination.book, pagination.anchors
    top: list[Bookmark] = []
    parents: dict[str, Bookmark] = {}  # By the slugs of their chapters.
    for part in book.parts:
        if part.written:
            bookmark = Bookmark(
                f"{part.name} {book.plain(part.title)}", locate(anchors[part.anchor])
            )
            parents |= {chapter.slug: bookmark for chapter in part.written}
    for slug, unit in pagination.units.items():
        if unit.plan.part:
            continue
        chapter = unit.plan.chapter
        bookmark = Bookmark(
            f"{chapter.name if chapter else ''} {unit.plan.title}".strip(),
            locate(anchors[f"unit:{slug}"]),
        )
        for section in chapter.sections if chapter else ():
            if section.anchor in anchors:
                title = f"{section.number} {book.plain(section.title)}".strip()
                bookmark.children.append(Bookmark(title, locate(anchors[section.anchor])))
        if chapter and (parent := parents.get(chapter.slug)):
            if not parent.children:
                top.append(parent)
            parent.children.append(bookmark)
        else:
            top.append(bookmark)
    return top


def write_bookmarks(pdf: pikepdf.Pdf, top: list[Bookmark]) -> None:
    def item(bookmark: Bookmark) -> pikepdf.OutlineItem:
        result = pikepdf.OutlineItem(bookmark.title, pikepdf.Array(bookmark.destination.as_list()))
        result.children = list(map(item, bookmark.children))
        result.is_closed = not any(child.children for child in bookmark.children)  # Parts are open.
        return result

    with pdf.open_outline() as tree:
        tree.root[:] = map(item, top)
