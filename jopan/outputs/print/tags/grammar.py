"""Brings the tags of any HTML into the shapes that PDF/UA allows."""

from collections.abc import Callable, Iterator
from itertools import groupby

from jopan.outputs.print.tags.tables import ROW_GROUPS, square_off
from jopan.outputs.print.tags.tree import Content, Tag, role_of

Kids = list[Tag | Content]

HEADINGS = tuple(f"H{level}" for level in range(1, 7))
_INLINE = frozenset(("", "Span", "Link", "Code", "Quote", "Reference", "Formula", "Figure"))
_GROUPING = frozenset(("Block", "Sect", "Div", "BlockQuote"))  # These hold no text directly.
_TEXT = frozenset(("P", "Lbl", "TOCI", *HEADINGS, *_INLINE))  # These hold no paragraphs.
_KEPT_EMPTY = frozenset(("TH", "TD", "TR", *ROW_GROUPS))
_PARENTS = {
    "LI": ("L",),
    "LBody": ("L",),
    "Lbl": ("L", "LI", "Note"),
    "TR": ("Table", *ROW_GROUPS),
    **dict.fromkeys(("TH", "TD"), ("TR",)),
    **dict.fromkeys(ROW_GROUPS, ("Table",)),
}


def normalize(root: Tag) -> None:
    _mend(root)
    levels = HeadingLevels()
    for heading in _headings(root):
        heading.role = levels.next(heading.role)


class HeadingLevels:
    """Renumbers headings so that they start at 1, and skip no level."""

    def __init__(self) -> None:
        self._open: list[str] = []

    def next(self, role: str) -> str:
        self._open = [*(outer for outer in self._open if outer < role), role]
        return HEADINGS[len(self._open) - 1]


def _headings(tag: Tag) -> Iterator[Tag]:
    for kid in tag.tags():
        if kid.role in HEADINGS:
            yield kid
        yield from _headings(kid)


def _mend(tag: Tag) -> None:
    """Drop what is empty or on no side, dissolve plain blocks, and add the tags that must be."""
    kids: Kids = []
    for kid in [*tag.kids, *tag.notes]:
        if isinstance(kid, Content):
            if kid.side >= 0:
                kids.append(kid)
            continue
        if tag.role not in _PARENTS.get(kid.role, (tag.role,)):
            kid.role = "Block"
        if kid.role == "Block" and tag.role in _TEXT:
            kid.role = "Span"
        following: list[Tag] = []
        if kid.role == "P" or kid.role in HEADINGS:
            following, kid.notes = kid.notes, []
        for part in (kid, *following):
            _mend(part)
            if part.role == "Block" and not part.lang:
                kids += part.kids
            elif part.role in _KEPT_EMPTY or any(part.contents()):
                kids.append(part)
    if "TOCI" in map(role_of, kids):
        kids = _wrapped(kids, lambda kid: role_of(kid) == "TOCI", _contents_list)
    tag.kids = kids
    _shape(tag)


def _shape(tag: Tag) -> None:
    match tag.role:
        case "L":
            tag.kids = list(_items(tag.kids))
        case "LI":
            labelled = int(bool(tag.kids) and role_of(tag.kids[0]) == "Lbl")
            tag.kids[labelled:] = [Tag("LBody", tag.kids[labelled:])]
        case "Table":
            square_off(tag)
        case "TOCI":
            tag.kids = [Tag("Reference", tag.kids)]
        case "Formula" if not tag.alt:  # Its start is hidden.
            tag.alt = "".join(content.text for content in tag.contents())
        case role if role in _GROUPING:
            tag.kids = _wrapped(tag.kids, lambda kid: role_of(kid) in _INLINE, _paragraph)
            if role == "Div":
                _caption_table(tag)
            elif tag.lang and role == "Block":
                tag.role = "Div"


def _wrapped(
    kids: Kids, belongs: Callable[[Tag | Content], bool], wrap: Callable[[Kids], Tag]
) -> Kids:
    result: Kids = []
    for wraps, run in groupby(kids, belongs):
        some = list(run)
        result += [wrap(some)] if wraps else some
    return result


def _paragraph(kids: Kids) -> Tag:
    """A picture or formula that stands alone is a block itself."""
    first = kids[0]
    if len(kids) == 1 and isinstance(first, Tag) and first.role in ("Figure", "Formula"):
        return first
    return Tag("P", kids)


def _items(kids: Kids) -> Iterator[Tag]:
    """Make items of what else a list holds, such as terms and their definitions."""
    item = None
    for kid in kids:
        if isinstance(kid, Tag) and kid.role == "LI":
            item = None
            yield kid
        elif isinstance(kid, Tag) and kid.role == "Lbl":
            yield (item := Tag("LI", [kid]))
        else:
            if item is None:
                yield (item := Tag("LI"))
            tags = item.tags()
            body = tags[-1] if tags and tags[-1].role == "LBody" else item.add("LBody")
            body.kids += kid.kids if isinstance(kid, Tag) and kid.role == "LBody" else [kid]


def _contents_list(entries: Kids) -> Tag:
    """Nest the lines of the contents by their levels."""
    open_lists: list[Tag] = []
    for entry in entries:
        assert isinstance(entry, Tag)
        while len(open_lists) > 1 and open_lists[-2].level >= entry.level:
            open_lists.pop()
        if not open_lists:
            open_lists.append(Tag("TOC"))
        elif open_lists[-1].level < entry.level:
            open_lists.append(open_lists[-1].add("TOC"))
        open_lists[-1].level = entry.level
        open_lists[-1].kids.append(entry)
    return open_lists[0]


def _caption_table(figure: Tag) -> None:
    """HTML has a table's caption beside it in a figure, and PDF has it inside."""
    if list(map(role_of, figure.kids[:2])) == ["Caption", "Table"]:
        caption, table, *others = figure.tags()
        if role_of(table.kids[0]) != "Caption" and "Table" not in map(role_of, others):
            table.kids.insert(0, caption)
            del figure.kids[0]
