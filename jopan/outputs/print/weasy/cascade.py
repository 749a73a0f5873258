"""Gives elements their styles. Those under like parents that match the same rules share one.

WeasyPrint would make a style for each element with an id, for all inside it and for every
pseudo-element, and would start afresh for each unit. It still works out every value.
"""

import copy
from collections.abc import Callable, Iterator
from math import inf
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from weasyprint import css

from jopan.outputs.print.weasy.styles import AnchoredStyle, SharedStyle, is_plain, reaches_out

_DECLARING = frozenset(("style", "lang", "name", "width", "height"))  # Attributes, besides id.
_StyleFor = css.StyleFor  # A hook replaces this name.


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
        self.made: dict[tuple[Any, ...], SharedStyle] = {}
        self._ids = {name for sheet, _, _ in sheets for name in sheet.matcher.id_selectors}
        self._rules: list[_Rule] = []
        self._candidates: dict[tuple[Any, ...], list[tuple[Callable[..., Any], int]]] = {}

    def of(self, wrapper: Any, parent: SharedStyle | None) -> SharedStyle:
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

    def _make(self, parent: SharedStyle | None, rules: list[_Rule]) -> SharedStyle:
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
        style.is_plain = (parent is None or parent.is_plain) and all(map(is_plain, family))
        self.reach_out |= any(map(reaches_out, family))
        return style

    def _style(self, parent: Any, cascaded: dict[str, Any], pseudo: str | None) -> SharedStyle:
        if parent is None:
            root = css.InitialStyle(self.font_config)
        else:
            root = parent if parent.is_root_element else parent.root_style
        style = SharedStyle(parent, cascaded, pseudo, root, None, self.font_config, self.page_sizes)
        # WeasyPrint's look-up takes the margins and padding from some parts of a table.
        holder = _StyleFor.__new__(_StyleFor)
        holder._computed_styles = {(None, None): style}
        holder(None)
        return style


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
        self.shared: dict[Any, SharedStyle] = {}  # By element, without its anchor.
        self._anchored: dict[Any, SharedStyle] = {}
        for wrapper in html.wrapper_element.iter_subtree():
            element, parent = wrapper.etree_element, wrapper.parent
            style = self.shared[element] = styles.of(
                wrapper, None if parent is None else self.shared[parent.etree_element]
            )
            if wrapper.id:
                style = self._anchored[element] = AnchoredStyle(style, wrapper.id)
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
