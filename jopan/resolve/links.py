"""Turns links between Markdown files, as note-taking tools write them, into links in the book."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import unquote

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.base.patterns import regex
from jopan.base.sources import nfc
from jopan.model.book import Chapter, Target, once_a_chapter
from jopan.model.manuscript import Manuscript
from jopan.model.nodes import (
    Address,
    CrossReference,
    Heading,
    Inline,
    Key,
    Link,
    Reference,
    Span,
    Text,
)
from jopan.model.plain import plain_text

_ORDINAL = regex(r"^[\d_.-]+(?=[^\d_.-])")  # mystmd drops the 01- of 01-intro.md.
_SAFE = regex(r"(https?|ftp|mailto|tel):|//", re.IGNORECASE)


def _letters(text: str) -> str:
    """Reduce a heading to what GitHub's, Obsidian's and Jupyter's anchors for it all share."""
    return re.sub(r"[\W_]+", "", nfc(text).lower())


def _loose(label: str) -> str:
    return re.sub(r"[\s_-]+", "-", nfc(label).casefold())


@once_a_chapter
def _loose_in(chapter: Chapter) -> tuple[list[str], list[Address]]:
    labels = [key.name for r in chapter.find(Reference) if r.form == "label" for key in r.keys]
    return labels, [link.address for link in chapter.find(Link) if not link.address.is_url]


class Links:
    def __init__(self, manuscript: Manuscript, targets: Mapping[str, Target]) -> None:
        book = manuscript.book
        self.linked, self.targets = manuscript.linked, targets
        # A file of several chapters stands for its first.
        self.chapters = {c.file: c.anchor for c in reversed(book.chapters) if c.file != book.file}

    @cached_property
    def headings(self) -> dict[tuple[str, str], str]:
        """The anchor of each heading, by its chapter's file and its letters."""
        found: dict[tuple[str, str], str] = {}
        seen: Counter[tuple[str, str]] = Counter()
        for anchor, target in self.targets.items():
            if isinstance(target.node, Heading) and target.chapter:
                name = _letters(plain_text(target.node.title))
                for file in dict.fromkeys((target.chapter.file, target.node.at.file)):
                    repeat = seen[file, name]  # GitHub calls the second 요약 "요약-1".
                    seen[file, name] += 1
                    found.setdefault((file, f"{name}{repeat or ''}"), anchor)
        return found

    @cached_property
    def tops(self) -> dict[str, str]:
        """The anchor at which each file starts. One that is a section starts at its heading."""
        return {
            file: anchor for (file, _), anchor in reversed(self.headings.items())
        } | self.chapters

    @cached_property
    def loose_labels(self) -> dict[str, str]:
        """Each anchor by what MyST may call it: its label in any case, or its file's name."""
        pages: dict[str, str] = {}
        for file, anchor in self.tops.items():
            stem = PurePosixPath(file).stem
            pages[_loose(stem)] = pages[_loose(_ORDINAL.sub("", stem))] = anchor
        return pages | {_loose(anchor): anchor for anchor in self.targets}

    def named(self, node: Link | Reference, file: str) -> Link | Reference:
        """Make an ordinary reference of one of MyST's, or of a link without text."""
        if isinstance(node, Reference):
            if node.form != "label":
                return node
            keys = tuple(replace(key, name=self._label(key.name) or key.name) for key in node.keys)
            return replace(node, keys=keys, form="bracketed")
        if node.content:
            return node
        if anchor := self._anchor(node.address, file):
            return Reference(node.at, node.address.text, (Key(anchor, at=node.at),), "bracketed")
        return replace(node, content=(Text(node.at, node.address.text),))

    def destinations(self, chapter: Chapter) -> list[str]:
        """Return the anchor that each of a chapter's links and loose labels leads to."""
        labels, addresses = _loose_in(chapter)
        return [*map(self._label, labels), *(self._anchor(a, chapter.file) for a in addresses)]

    def _label(self, name: str) -> str:
        anchor = name if name in self.targets else self.loose_labels.get(_loose(name), "")
        target = self.targets.get(anchor)
        return anchor if target and not (target.chapter and target.chapter.planned) else ""

    def resolve(self, link: Link, file: str, report: Report) -> Inline:
        """`file` is that of the chapter which has the link."""
        address = link.address
        if _SAFE.match(address.text):
            return replace(link, address=replace(address, text=address.remote or address.text))
        if not address.is_url and (anchor := self._anchor(address, file)):
            return CrossReference(link.at, link.content, anchor, link.tooltip)
        message = (
            f'"{address.text[:80]}" is not part of the book, so its text is set without a link'
        )
        report.warning_at(link.at, message)
        return Span(link.at, link.content, anchor=link.anchor)

    def _anchor(self, address: Address, own_file: str) -> str:
        path, _, fragment = (unquote(part) for part in address.text.partition("#"))
        if not (file := self.linked[address] if path else own_file):
            return "" if fragment else self._label(path.removeprefix("/"))
        target = self.targets.get(fragment)
        if target and not (target.chapter and target.chapter.planned):
            return fragment
        top = self.tops.get(file, "")
        if top and fragment:
            heading = self.headings.get((file, _letters(fragment.rpartition("#")[2])))
            return heading or (top if path else self._label(fragment))
        return top
