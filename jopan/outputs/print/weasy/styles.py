"""Computed styles that are quick to make, and that many boxes can share."""

import re
from functools import cache, cached_property
from typing import Any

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

_ComputedStyle = css.ComputedStyle  # A hook replaces this name.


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


class SharedStyle(Shared, FilledStyle):
    number: int  # Among its `Styles`.
    is_plain: bool  # Whether a block that has it may be kept for another unit.
    pseudo_styles: dict[str, "SharedStyle"]


class AnchoredStyle(SharedStyle):
    """The style of an element with an id, which differs from the shared one only in that."""

    __slots__ = ("_plain",)

    def __init__(self, plain: SharedStyle, anchor: str) -> None:
        self._plain, self.__dict__ = plain, plain.__dict__
        self.update(plain, anchor=anchor)

    def __missing__(self, key: str) -> Any:
        value = self[key] = self._plain[key]
        return value


def is_plain(style: Any) -> bool:
    """Say whether its boxes are of the kinds that can be copied, and laid out again, as new."""
    return (
        _PLAIN_DISPLAYS.issuperset(style["display"])
        and style["position"] == "static"
        and style["border_collapse"] == "separate"
        and style["column_count"] == style["column_width"] == "auto"
        and not _FOREIGN_CONTENT.search(_generated(style))
    )


def reaches_out(style: Any) -> bool:
    """Say whether it may make one block depend on another, or be changed by a layout."""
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
