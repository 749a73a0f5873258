"""The frame around each page's content: the bar, the menu and the links to its neighbours."""

import re
from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from jopan.base.files import digest
from jopan.outputs.site.addresses import HOME, PLAN
from jopan.outputs.site.pages import WebPage, WebPages
from jopan.outputs.site.webfonts import characters
from jopan.outputs.site.writer import THEME_PICTURE

_PIECE = re.compile(rb"<!--piece:(\w+)-->")
_SLOT = Markup("<!--slot-->")


class Framed(NamedTuple):
    frame: bytes  # The page, with a comment in the place of each piece.
    html: Callable[[], bytes]  # Made on demand, since several pages repeat a piece.
    characters: frozenset[str]  # Of the frame.


class Frames:
    def __init__(self, content: WebPages) -> None:
        self.content, self.navigation = content, content.navigation
        self.addresses = content.addresses
        self.book_title = content.book.plain(content.book.title)

    def framed(self, page: WebPage) -> Framed:
        def make() -> Framed:
            frame, start = self._frame(page), THEME_PICTURE.encode()
            frame = frame.replace(start, start + b"../" * page.slug.count("/"))
            return Framed(frame, partial(b"".join, self.parts(frame)), characters(frame))

        menu = self._short_menu if page.kind == "listing" else self._menus
        key = ("frame", page.slug, page.body, menu, self.book_title)
        return self.content.recall(key, lambda: (page, make()), lambda kept: kept[0] == page)[1]

    def _frame(self, page: WebPage) -> bytes:
        if page.kind != "listing" or self.content.workshop.theme.has_own_templates:
            return self.render("page", page)
        start, between, end = self._of_listings.split(_SLOT.encode())
        return b"".join((start, escape(page.title).encode(), between, page.body.encode(), end))

    @cached_property
    def _of_listings(self) -> bytes:
        """There are hundreds, and in the default theme only their titles and bodies differ."""
        return self.render("page", WebPage("code/", _SLOT, _SLOT, "listing"))

    @cached_property
    def _menus(self) -> str:
        return digest(repr(self.navigation.by_chapter), repr([*self.navigation.lectures.values()]))

    @cached_property
    def _short_menu(self) -> str:
        """A listing's menu shows no sections, so a new heading need not write hundreds of them."""
        return digest(self._of_listings)

    def render(self, template: str, page: WebPage, **variables: Any) -> bytes:
        view = "lecture" if page.kind in ("lecture", "plan") else "chapter"
        order = self.navigation.reading_order("lecture" if page.kind == "lecture" else "chapter")
        at = next((i for i, link in enumerate(order) if link.slug == page.slug), None)
        tabs = {"chapter": self.addresses.page(HOME), "lecture": self.addresses.page(PLAN)}
        if page.other_view:
            tabs["chapter" if view == "lecture" else "lecture"] = page.other_view
        return self.content.render(
            template,
            page=page,
            view=view,
            tabs=tabs,
            root="../" * page.slug.count("/"),
            home=self.addresses.page(HOME),
            top=self.addresses.top,
            book_title=self.book_title,
            contents=self.navigation.by_chapter,
            lectures=list(self.navigation.lectures.values()),
            previous=order[at - 1] if at else None,
            next=order[at + 1] if at is not None and at + 1 < len(order) else None,
            **variables,
        ).encode()

    def parts(self, frame: bytes, without: Collection[str] = ()) -> list[bytes]:
        """Return a frame in parts, with each piece in its place. Those `without` stay empty."""
        parts = _PIECE.split(frame)
        pieces = (self.content.pieces.by_version[version.decode()] for version in parts[1::2])
        parts[1::2] = [each.emptied() if each.version in without else each.html for each in pieces]
        return parts
