"""Gives elements their styles. Those under like parents that match the same rules share one.

WeasyPrint would make a style for each element with an id, for all inside it and for every
pseudo-element, and would start afresh for each unit. It still works out every value.
"""

import copy
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from math import inf
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from weasyprint import css
from weasyprint.css.computed_values import PHYSICAL_FUNCTIONS
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES

SIDES = ("top", "right", "bottom", "left")
# WeasyPrint derives these from other properties or from the parent's, even where no rule sets them.
_DERIVED = {"page", "position", "float", *INITIAL_NOT_COMPUTED} | {
    name for name in INITIAL_VALUES if name.startswith("text_decoration_")
}
_INHERITED = INHERITED - _DERIVED
_INITIAL = {
    name: value
    for name, value in INITIAL_VALUES.items()
    if name not in INHERITED and name not in _DERIVED
}
_LOGICAL = {  # Such as margin_inline_start.
    logical(block="ttb", inline=direction)
    for logical in PHYSICAL_FUNCTIONS.values()
    for direction in ("ltr", "rtl")
}
_DECLARING = frozenset(("style", "lang", "name", "width", "height"))  # Attributes, besides id.
_PLAIN_DISPLAYS = frozenset(
    (
        *("none", "block", "inline", "flow", "flow-root", "list-item", "table", "table-caption"),
        *("table-header-group", "table-row-group", "table-footer-group", "table-row", "table-cell"),
    )
)
_GENERATING = (
    *("content", "quotes", "list_style_type", "list_style_image", "string_set", "bookmark_label"),
)
# An image, a source position, or a character that would pass for an insert.
_FOREIGN_CONTENT = re.compile(r"'url'|data-at|\\U000f|\\U0010")
_DECORATING = ("background", "border", "box_shadow", "column", "mask", "outline", "overflow")

_ComputedStyle, _StyleFor = css.ComputedStyle, css.StyleFor  # Hooks replace these names.


class FilledStyle(_ComputedStyle):  # type: ignore[misc, valid-type]
    """Starts with the initial values, which WeasyPrint would work out one at a time."""

    def __init__(self, parent_style: Any, cascaded: dict[str, Any], *rest: Any) -> None:
        super().__init__(parent_style, cascaded, *rest)
        self.update(_untouched(tuple(cascaded)))

    def __missing__(self, key: str) -> Any:
        if key in _INHERITED and key not in self.cascaded and self.parent_style is not None:
            value = self[key] = self.parent_style[key]
            return value
        return super().__missing__(key)


@cache
def _untouched(declared: tuple[str, ...]) -> dict[str, Any]:
    """Return the values that stay initial in a style whose rules set these properties."""
    if _LOGICAL.intersection(declared):
        return {}
    values = {name: value for name, value in _INITIAL.items() if name not in declared}
    for line in ("outline", *(f"border_{side}" for side in SIDES)):
        if f"{line}_style" in values and f"{line}_width" not in declared:
            values[f"{line}_width"] = 0
    return values


class Shared:
    """A style of many boxes. Layout changes only copies, so what follows from it can be kept."""

    cascaded: dict[str, Any] = {}  # noqa: RUF012 - An anonymous style has no rules.

    @cached_property
    def anonymous_style(self) -> "_SharedAnonymous":
        return _SharedAnonymous(self)

    @cached_property
    def used(self) -> dict[tuple[Any, Any], dict[str, Any]]:
        """Its margins, padding and so on in pixels, by the size of the containing block."""
        return {}

    @cached_property
    def is_bare(self) -> bool:
        """Whether its boxes draw nothing themselves, and clip nothing."""
        return not any(name.startswith(_DECORATING) for name in self.cascaded)


class _SharedAnonymous(Shared, css.AnonymousStyle):  # type: ignore[misc]
    pass


class _SharedStyle(Shared, FilledStyle):
    number: int  # Among its `Styles`.
    is_plain: bool  # Whether a block that has it may be kept for another unit.
    pseudo_styles: dict[str, "_SharedStyle"]


class _Anchored(_SharedStyle):
    """The style of an element with an id, which differs from the shared one only in that."""

    __slots__ = ("_plain",)

    def __init__(self, plain: _SharedStyle, anchor: str) -> None:
        self._plain, self.__dict__ = plain, plain.__dict__
        self.update(plain, anchor=anchor)

    def __missing__(self, key: str) -> Any:
        value = self[key] = self._plain[key]
        return value


class _Rule(NamedTuple):
    pseudo_type: str | None
    origin: str
    layer: float
    specificity: tuple[int, int, int]
    declarations: list[Any]


class _PageSizes(dict[str, Any]):
    """The first page's, for units such as vw."""

    was_read = False

    def __getitem__(self, key: str) -> Any:
        self.was_read = True
        return super().__getitem__(key)


class Styles:
    """The styles that some sheets have given so far, to the elements of any unit."""

    def __init__(self, sheets: list[Any], font_config: Any) -> None:
        self.sheets, self.font_config = sheets, font_config
        self.page_sizes = _PageSizes()
        self.reach_out = False  # Whether a style may make one block depend on another.
        self.made: dict[tuple[Any, ...], _SharedStyle] = {}
        self._ids = {name for sheet, _, _ in sheets for name in sheet.matcher.id_selectors}
        self._rules: list[_Rule] = []
        self._candidates: dict[tuple[Any, ...], list[tuple[Callable[..., Any], int]]] = {}

    def of(self, wrapper: Any, parent: _SharedStyle | None) -> _SharedStyle:
        element = wrapper.etree_element
        attributes = element.attrib
        own_id = wrapper.id if wrapper.id in self._ids else None
        kind = element.tag, attributes.get("class"), own_id, "lang" in attributes
        if (candidates := self._candidates.get(kind)) is None:
            candidates = self._candidates[kind] = list(self._find_candidates(wrapper))
        matched = tuple([rule for test, rule in candidates if test(wrapper)])
        declared: tuple[tuple[str, str], ...] = ()
        if not _DECLARING.isdisjoint(attributes):
            declared = tuple(item for item in attributes.items() if item[0] in _DECLARING)
        key = None if parent is None else parent.number, element.tag, matched, declared
        if key not in self.made:
            rules = [*_own_rules(element.tag, declared), *(self._rules[at] for at in matched)]
            self.made[key] = self._make(parent, rules)
        return self.made[key]

    def _find_candidates(self, wrapper: Any) -> Iterator[tuple[Callable[..., Any], int]]:
        """Yield the test and number of each rule that cssselect2 would try on such an element."""
        for sheet, origin, _ in self.sheets:
            untested = copy.copy(sheet.matcher)
            untested.add_relevant_selectors = lambda _, selectors, found: found.extend(
                (*rest, test) for test, *rest in selectors
            )
            for specificity, _, pseudo_type, (declarations, layer), test in untested.match(wrapper):
                order = inf if layer is None else sheet.layers.index(layer)
                self._rules.append(_Rule(pseudo_type, origin, order, specificity, declarations))
                yield test, len(self._rules) - 1

    def _make(self, parent: _SharedStyle | None, rules: list[_Rule]) -> _SharedStyle:
        cascades: dict[str | None, dict[str, Any]] = {None: {}}
        for rule in rules:
            cascaded = cascades.setdefault(rule.pseudo_type, {})
            for name, values, importance in rule.declarations:
                precedence = css.declaration_precedence(rule.origin, importance)
                weight = precedence, rule.layer, rule.specificity
                if name not in cascaded or cascaded[name][1] <= weight:
                    cascaded[name] = values, weight
        style = self._style(parent, cascades.pop(None), None)
        style.number = len(self.made)
        style.pseudo_styles = {
            name: self._style(style, cascaded, name) for name, cascaded in cascades.items() if name
        }
        family = [style, *style.pseudo_styles.values()]
        style.is_plain = (parent is None or parent.is_plain) and all(map(_is_plain, family))
        self.reach_out |= any(map(_reaches_out, family))
        return style

    def _style(self, parent: Any, cascaded: dict[str, Any], pseudo: str | None) -> _SharedStyle:
        if parent is None:
            root = css.InitialStyle(self.font_config)
        else:
            root = parent if parent.is_root_element else parent.root_style
        style = _SharedStyle(
            parent, cascaded, pseudo, root, None, self.font_config, self.page_sizes
        )
        # WeasyPrint's look-up takes the margins and padding from some parts of a table.
        holder = _StyleFor.__new__(_StyleFor)
        holder._computed_styles = {(None, None): style}
        holder(None)
        return style


def _is_plain(style: Any) -> bool:
    """Say whether its boxes are of the kinds that can be copied, and laid out again, as new."""
    return (
        _PLAIN_DISPLAYS.issuperset(style["display"])
        and style["position"] == "static"
        and style["border_collapse"] == "separate"
        and style["column_count"] == style["column_width"] == "auto"
        and not _FOREIGN_CONTENT.search(_generated(style))
    )


def _reaches_out(style: Any) -> bool:
    parent = style.parent_style
    return (
        style["float"] not in ("none", "footnote")
        or style["position"] not in ("static", "relative", "absolute")
        or "target-" in _generated(style)
        # WeasyPrint moves it from the style of <html> or <body> to the page.
        or (style["overflow"] != "visible" and (not parent or parent.is_root_element))
    )


def _generated(style: Any) -> str:
    names = [name for name in _GENERATING if name in style.cascaded]
    return ascii([style[name] for name in names])


def _own_rules(tag: str, attributes: tuple[tuple[str, str], ...]) -> Iterator[_Rule]:
    for specificity, _, parsed, _ in css.find_style_attributes(Element(tag, dict(attributes))):
        declarations = list(css.preprocess_declarations(None, parsed))
        yield _Rule(None, "author", inf, specificity, declarations)


class StyleFor(_StyleFor):  # type: ignore[misc, valid-type]
    """Replaces css.StyleFor, which still matches the rules for pages."""

    def __init__(self, styles: Styles, html: Any, target_collector: Any) -> None:
        self._sheets, self.font_config = styles.sheets, styles.font_config
        self.initial_page_sizes = styles.page_sizes
        self.initial_page_sizes.update(box=None, area=None)
        self.shared: dict[Any, _SharedStyle] = {}  # By element, without its anchor.
        self._anchored: dict[Any, _SharedStyle] = {}
        for wrapper in html.wrapper_element.iter_subtree():
            element, parent = wrapper.etree_element, wrapper.parent
            style = self.shared[element] = styles.of(
                wrapper, None if parent is None else self.shared[parent.etree_element]
            )
            if wrapper.id:
                style = self._anchored[element] = _Anchored(style, wrapper.id)
            if anchor := style["anchor"]:
                target_collector.collect_anchor(anchor)
        self._of_pages: dict[Any, Any] = {}
        self._cascaded_styles: dict[Any, Any] = {}
        root = html.etree_element
        self._computed_styles: dict[Any, Any] = {(root, None): self.shared[root]}

    def set_computed_styles(
        self, page_type: Any, parent: Any, pseudo_type: str | None = None, **rest: Any
    ) -> None:
        """Give one style to the pages of a name that match the same rules."""
        cascaded = self._cascaded_styles.get((page_type, pseudo_type), {})
        rules = [(name, id(values)) for name, (values, _) in cascaded.items()]
        key = page_type.name, pseudo_type, id(self._computed_styles[parent, None]), *rules
        if key not in self._of_pages:
            super().set_computed_styles(page_type, parent, pseudo_type=pseudo_type, **rest)
            self._of_pages[key] = self._computed_styles[page_type, pseudo_type]
        self._computed_styles[page_type, pseudo_type] = self._of_pages[key]

    def __call__(self, element: Any, pseudo_type: str | None = None) -> Any:
        if (style := self.shared.get(element)) is None:
            return super().__call__(element, pseudo_type)
        if pseudo_type:
            return style.pseudo_styles.get(pseudo_type)
        return self._anchored.get(element, style)
