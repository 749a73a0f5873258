"""Gives WeasyPrint its HTML, style sheets and fonts, with no way to a file or the network."""

import contextlib
import logging
from collections.abc import Iterator
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any
from xml.etree import ElementTree

import cssselect2
import weasyprint
from cssselect2.compiler import split_whitespace
from lxml import etree
from weasyprint.urls import URLFetcher

from jopan.base.logs import listening

SVG = "{http://www.w3.org/2000/svg}"


class _Builder(ElementTree.TreeBuilder):
    def start(self, tag: str, attrs: Any) -> ElementTree.Element:
        return super().start(tag, dict(attrs))


class _Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
    """Reads at once what every selector asks for. Lazy properties cost more than they save."""

    def __init__(self, element: ElementTree.Element, *others: Any, **options: Any) -> None:
        super().__init__(element, *others, **options)
        namespace, _, self.local_name = element.tag.rpartition("}")
        self.namespace_url, self.id = namespace[1:], element.get("id")
        self.classes = _classes(element.get("class", ""))
        self.etree_children = list(element)  # The parser keeps no comments.

    def query_all(self, *tags: str) -> Any:
        """WeasyPrint searches for <style>, <meta> and the like, which a unit seldom has."""
        names = {element.tag.rpartition("}")[2] for element in self.etree_element.iter()}
        return () if names.isdisjoint(tags) else super().query_all(*tags)


@lru_cache(1000)
def _classes(attribute: str) -> frozenset[str]:
    return frozenset(split_whitespace(attribute))


class UnitSource(weasyprint.HTML):  # type: ignore[misc]
    def __init__(self, source: str) -> None:
        super().__init__(string="", url_fetcher=_fetcher())
        # libxml2 parses many times faster, and lets a footnote hold blocks inside a paragraph.
        parser = etree.HTMLParser(target=_Builder(), huge_tree=True, encoding="utf-8")
        self.etree_element = etree.fromstring(source.encode(), parser)
        for svg in list(self.etree_element.iter("svg")):  # From a formula that fell back to HTML.
            for element in svg.iter():
                element.tag = SVG + element.tag
            for name in ("viewBox", "preserveAspectRatio"):
                if name.lower() in svg.attrib:
                    svg.set(name, svg.attrib.pop(name.lower()))
        self.wrapper_element = _Wrapper.from_html_root(self.etree_element)


@cache
def _fetcher() -> URLFetcher:
    return URLFetcher(allowed_protocols=["data"])  # No network, and no file.


def font_configuration() -> object:
    """Return a stand-in. WeasyPrint only passes it on, but would ask fontconfig if given none."""
    return SimpleNamespace(font_map=None)


@lru_cache(16)
def stylesheet(text: str) -> tuple[Any, list[str]]:
    with logged() as messages:
        sheet = weasyprint.CSS(string=text, url_fetcher=_fetcher())
    return sheet, messages


@contextlib.contextmanager
def logged() -> Iterator[list[str]]:
    """Collect the log: WeasyPrint reports unknown CSS and missing images only there."""
    messages: list[str] = []
    with listening(weasyprint.LOGGER.name, messages.append, logging.WARNING):
        yield messages
