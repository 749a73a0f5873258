"""Makes an author's SVG inert and self-contained."""

import base64
import re
from collections.abc import Callable
from typing import Any

from jopan.base.patterns import regex
from jopan.base.sources import SourceError
from jopan.model.geometry import PX, UNITS
from jopan.read.images import check_size

SVG = "{http://www.w3.org/2000/svg}"
_LENGTH = regex(r"\s*+((?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d{1,2})?)\s*(px|pt|pc|in|mm|cm|)\s*")
# Animation goes too: it can set a link's address to a script.
_ACTIVE = {"script", "handler", "listener", "animate", "set", "iframe", "embed", "object"}
_OUTSIDE_CSS = regex(
    r"""@import[^;]*;?|(?:url\((?!\s*+['"]?(?:#|data:))|(?:image(?:-set)?|src)\()[^)]*\)?""",
    re.IGNORECASE,
)
_NO_DISPLAY = regex(r"(?<![\w-])display\s*:\s*none")
_CSS_RULE = regex(r"(?:\A|(?<=[{}]))([^{}]*+)\{([^{}]*+)\}")
_REFERENCE = regex(r"#([^\s'\")]+)")


def clean_svg(data: bytes, embed: Callable[[str], tuple[str, bytes]]) -> tuple[bytes, float, float]:
    """Return the SVG without scripts or outside references, and its size in pt.

    `embed` returns the media type and bytes of an image that the SVG refers to.
    """
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise SourceError(f"the SVG is not well-formed: {error.msg}") from error
    if root.tag == "svg":  # Copied out of a web page, where the namespace is implied.
        root.set("xmlns", SVG[1:-1])
        root = etree.fromstring(etree.tostring(root), parser)
    if root.tag != f"{SVG}svg":
        raise SourceError("the file is not an SVG")
    _remove_unseen(root)
    for element in list(root.iter(etree.Element)):
        name = element.tag.rpartition("}")[2]
        html = name == "foreignObject" and not any(
            True for _ in element.iterancestors(f"{SVG}switch")
        )
        if html and "".join(element.itertext()).strip():
            hint = "export it with plain SVG text, or as PDF or PNG"
            raise SourceError("the SVG has its text as HTML, which print cannot draw", hint)
        if name in _ACTIVE or name == "foreignObject" or not element.tag.startswith(SVG):
            _remove(element)
        else:
            _clean_element(element, name, embed)
    width, height = _size(root)
    if "viewBox" not in root.attrib:
        root.set("viewBox", f"0 0 {width / PX:g} {height / PX:g}")
    root.set("width", f"{width:g}pt")
    root.set("height", f"{height:g}pt")
    return etree.tostring(root, encoding="utf-8"), width, height


def _remove_unseen(root: Any) -> None:
    """Remove hidden layers, and the copy of the whole drawing that an editor keeps in the file."""
    root.attrib.pop("content", None)  # draw.io's.
    css = "".join(style.text or "" for style in root.iter(f"{SVG}style"))
    hiding = {
        selector.strip()
        for selectors, rules in _CSS_RULE.findall(css.partition("@media")[0])
        if _NO_DISPLAY.search(rules)
        for selector in selectors.split(",")
    }

    def is_unseen(element: Any) -> bool:
        if "display" in (style := element.get("style", "")):
            return bool(_NO_DISPLAY.search(style))
        if hiding and any(f".{name}" in hiding for name in element.get("class", "").split()):
            return True
        return element.get("display") == "none" or element.tag == f"{SVG}metadata"

    if not (unseen := list(filter(is_unseen, root.iterdescendants("*")))):
        return
    used = set(_REFERENCE.findall(" ".join([css, *root.xpath("//@*[contains(., '#')]")])))
    for element in unseen:  # One may hold a gradient, a shape or styles for what is shown.
        if used.isdisjoint(element.xpath(".//@id")) and element.find(f".//{SVG}style") is None:
            _remove(element)


def _remove(element: Any) -> None:
    """Remove an element but not the text after it, which lxml counts as its own."""
    parent, before = element.getparent(), element.getprevious()
    if parent is None:  # Gone already, with the content of a style.
        return
    if before is None:
        parent.text = (parent.text or "") + (element.tail or "")
    else:
        before.tail = (before.tail or "") + (element.tail or "")
    parent.remove(element)


def _clean_element(element: Any, name: str, embed: Callable[[str], tuple[str, bytes]]) -> None:
    if name == "style":  # A browser joins the pieces of text around any element inside it.
        element.text = _inert_css("".join([element.text or "", *(e.tail or "" for e in element)]))
        del element[:]
    for key, value in element.items():
        local = key.rpartition("}")[2].lower()
        if local.startswith("on") or local == "base":
            del element.attrib[key]
        elif local == "href" and (name == "image" or not value.strip().startswith("#")):
            if name in ("image", "feImage"):
                media, content = embed(value.strip())
                element.set(key, f"data:{media};base64,{base64.b64encode(content).decode()}")
            elif name == "use":
                raise SourceError(
                    f'the SVG uses a shape from "{value[:60]}"', "copy the shape into it"
                )
            else:
                del element.attrib[key]
        elif "(" in value and local != "transform":
            element.set(key, _inert_css(value))


def _inert_css(css: str) -> str:
    # An escape could spell url( or @import in a way that the pattern would miss.
    return _OUTSIDE_CSS.sub(lambda m: " " if m[0][0] == "@" else " none ", css.replace("\\", ""))


def _size(root: Any) -> tuple[float, float]:
    def length(name: str) -> float:
        match = _LENGTH.fullmatch(root.get(name, ""))
        return float(match[1]) * UNITS[match[2]] if match else 0

    width, height = length("width"), length("height")
    view = [
        _LENGTH.fullmatch(part) for part in re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]
    ]
    if not (width and height) and len(view) == 2 and all(v and float(v[1]) for v in view):
        across, down = (float(v[1]) for v in view if v)
        scale = width / across or height / down or PX
        width, height = across * scale, down * scale
    if not (width and height):
        raise SourceError("the SVG has no size", "give it a viewBox, or a width and a height")
    check_size(width, height)
    return width, height
