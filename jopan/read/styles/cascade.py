"""Which elements no reader could see: not in print, not on any screen, and not after a click."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import cssselect2
import tinycss2

from jopan.model.colors import BLACK, WHITE, Color, is_unseen, parse_color
from jopan.read.styles.sheets import (
    AT_REST,
    PRINT,
    SCREEN,
    TOUCHED,
    Declaration,
    Rule,
    compiled,
    read_declarations,
)

_FAINT = 0.05  # An opacity or a scale.
_TINY = 2  # In px. No smaller type can be read, and no smaller box shows any.
_FAR = -999  # In px: off the page.
# What a unit is worth. One that is not listed tells nothing, unless the number is 0.
_PX = {"px": 1, "pt": 4 / 3, "em": 16, "rem": 16, "vw": 10, "vh": 10}
_FONT_PX = _PX | {"%": 0.16}
_FRACTION = {"": 1, "%": 0.01}
_MOST_ALIASES = 5  # `var(--a)`, which is `var(--b)`, and so on.
_MOST_SETTINGS = 30  # Of distinct media queries that are tried.
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))([a-z%]*)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_SHRUNK = re.compile(r"(?:scale[xy]?|opacity)\(\s*0*\.?0+%?\s*[,)]")
_CLIPPED = re.compile(r"rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:[5-9]\d|100)%\)|circle\(0\D*\)")
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-reader")
# Bootstrap's, whose sheet Quarto, R Markdown and Jupyter load, and a slide's in reveal.js.
_COLORED = re.compile(
    r"\b(?:bg|btn|badge|label)-(?:primary|secondary|success|danger|warning|info|dark)"
)
_GROUNDS = ("bgcolor", "data-background-color", "data-background-image", "data-background")
_INLINE = ("span", "font", "mark")


class Unseen(NamedTuple):
    cause: str
    keeps_room: bool = True
    is_of_type: bool = False  # Pictures still show.


class _Look(NamedTuple):
    """What an element passes on to those inside it."""

    gone: Unseen | None = None
    is_invisible: bool = False
    is_tiny: bool = False
    ink: Color | None = None  # None for the theme's, and for one that is not known.
    ground: Color | None = WHITE
    is_outlined: bool = False  # A shadow or a stroke draws its letters.
    variables: dict[str, str] = {}  # noqa: RUF012 - It is copied, and never changed.

    @property
    def unseen(self) -> Unseen | None:
        if self.gone:
            return self.gone
        if self.is_invisible:
            return Unseen('"visibility"')
        if self.is_tiny:
            return Unseen('"font-size"', keeps_room=False, is_of_type=True)
        if is_unseen(self.ink, None if self.is_outlined else self.ground):
            return Unseen("its colour", is_of_type=True)
        return None


def may_hide(declarations: Iterable[Declaration]) -> bool:
    style = {each.name: each.value for each in declarations}
    return bool(_look(_Look(), style).unseen) or "var(" in style.get("color", "")


def unseen_elements(root: Any, rules: Sequence[Rule], frame: Collection[Any]) -> dict[Any, Unseen]:
    """The elements of the `frame` hide nothing: a page that hides itself does so until it loads."""
    # `.reveal p` is no more particular than `p`.
    general = {name for e in frame for key in ("class", "id") for name in e.get(key, "").split()}
    rules = [rule._replace(names=rule.names - general) for rule in rules]
    matcher = cssselect2.Matcher()
    for order, rule in enumerate(rules):
        if (selector := compiled(rule.selector)) and (typed := compiled(rule.typed)):
            matcher.add_selector(selector, (typed.specificity, order))
    settings, found = _settings(rules), {}
    waiting = [(cssselect2.ElementWrapper.from_html_root(root), [_Look()] * len(settings))]
    while waiting:
        wrapper, looks = waiting.pop()
        element = wrapper.etree_element
        held = [rules[order] for _, order in sorted(each[3] for each in matcher.match(wrapper))]
        own = _own_declarations(element)
        if held or own:
            styles = (_cascaded([r for r in held if r.needs <= each], own) for each in settings)
            looks = [_look(look, style, element) for look, style in zip(looks, styles)]
        if element in frame:
            looks = [_Look(ground=look.ground, variables=look.variables) for look in looks]
        if (unseen := looks[0].unseen) and all(look.unseen for look in looks):
            found[element] = unseen
        waiting += ((child, looks) for child in wrapper.iter_children())
    return found


def _settings(rules: Sequence[Rule]) -> list[frozenset[str]]:
    """Return each set of circumstances in which a reader may meet the page."""
    needs = [frozenset(), frozenset([PRINT]), *(rule.needs for rule in rules)]
    media = (each if PRINT in each else each | {SCREEN} for each in needs)
    settings = (each if TOUCHED in each else each | {AT_REST} for each in media)
    return list(dict.fromkeys(settings))[:_MOST_SETTINGS]


def _own_declarations(element: Any) -> tuple[Declaration, ...]:
    """Return those of its `style`, after any that its other attributes stand for."""
    ground = next(filter(None, map(element.get, _GROUNDS)), "")
    if _COLORED.search(element.get("class", "")):
        ground = "var(--of-framework)"
    implied = {"color": element.get("color"), "background": ground}
    typed = "".join(f"{name}: {value};" for name, value in implied.items() if value)
    typed += element.get("style", "")
    return read_declarations(typed) if typed else ()


def _cascaded(rules: list[Rule], own: tuple[Declaration, ...]) -> dict[str, str]:
    declarations = []
    for rule in rules:
        for each in rule.declarations:
            # `th { color: white }` is a theme, whose backgrounds may be on elements not known here.
            is_theme = each.name == "color" and not rule.names and each.value != "inherit"
            declarations.append(each._replace(value="initial") if is_theme else each)
    style: dict[str, str] = {}
    for each in sorted([*declarations, *own], key=lambda each: each.is_important):
        style.pop(each.name, None)  # The order tells a shorthand from what overrides it.
        style[each.name] = each.value
    return style


def _look(outer: _Look, typed: dict[str, str], element: Any = None) -> _Look:
    variables = outer.variables | {name: v for name, v in typed.items() if name.startswith("--")}
    style = {name: _filled(value, variables) for name, value in typed.items()}
    is_animated = style.get("animation", style.get("animation-name", "none")) != "none"
    is_spoken = element is not None and _FOR_SCREEN_READERS.search(element.get("class", ""))
    if style.get("display") == "none" or style.get("content-visibility") == "hidden":
        gone: Unseen | None = Unseen('"display"', keeps_room=False)
    else:
        gone = None if is_animated or is_spoken else _out_of_sight(style)
    visibility = "visible" if is_animated else style.get("visibility", "inherit")
    ink = _ink(style.get("-webkit-text-fill-color", style.get("color", "inherit")), outer.ink)
    ground = _ground(_ground_of(style), ink, outer.ground)
    if "text" in style.get("background-clip", style.get("-webkit-background-clip", "")):
        ink, ground = None, outer.ground  # The background fills the letters.
    elif ink is None and "color" not in style and getattr(element, "tag", "") in _INLINE:
        ink = BLACK if is_unseen(BLACK, ground) and ground != outer.ground else None  # A black bar.
    outline = style.get("text-shadow", style.get("-webkit-text-stroke"))
    return _Look(
        outer.gone or gone,
        outer.is_invisible if visibility == "inherit" else visibility in ("hidden", "collapse"),
        _is_tiny(style.get("font-size", style.get("font", "1em")), outer.is_tiny),
        ink,
        ground,
        outer.is_outlined if outline is None else outline != "none",
        variables,
    )


def _filled(value: str, variables: dict[str, str]) -> str:
    for _ in range(_MOST_ALIASES):
        if not (found := _VARIABLE.fullmatch(value)):
            break
        value = variables.get(found[1], (found[2] or value).strip())
    return value


def _is_below(value: str, most: float, units: Mapping[str, float]) -> bool:
    if not (found := _NUMBER.fullmatch(value)):
        return False
    number, unit = float(found[1]), found[2]
    return (unit in units or number == 0) and number * units.get(unit, 0) < most


def _out_of_sight(style: dict[str, str]) -> Unseen | None:
    def any_below(most: float, *names: str, units: Mapping[str, float] = _PX) -> bool:
        return any(_is_below(style.get(name, ""), most, units) for name in names)

    if any_below(_FAINT, "opacity", units=_FRACTION) or _SHRUNK.search(style.get("filter", "")):
        return Unseen('"opacity"')
    if any_below(_FAINT, "scale", units=_FRACTION) or _SHRUNK.search(style.get("transform", "")):
        return Unseen('"transform"')
    is_cut = any(
        name.startswith("overflow") and style[name] in ("hidden", "clip") for name in style
    )
    is_flat = is_cut and any_below(_TINY, "height", "max-height", "width", "max-width")
    has_ratio = "padding-bottom" in style or "padding-top" in style  # As around a video.
    if (is_flat and not has_ratio) or _CLIPPED.match(style.get("clip-path", style.get("clip", ""))):
        return Unseen("its box", keeps_room=False)
    offsets = ("left", "top") if style.get("position", "static") != "static" else ()
    if any_below(_FAR + 1, "text-indent", "margin-left", *offsets):
        return Unseen("its position", keeps_room=False)
    return None


def _is_tiny(value: str, is_inside_tiny: bool) -> bool:
    size = value.partition("/")[0].partition(" ")[0]  # The shorthand `font: 0/0 a` starts so too.
    is_relative = size.endswith(("em", "%", "inherit", "smaller", "larger")) and "rem" not in size
    return _is_below(size, _TINY, _FONT_PX) or (is_inside_tiny and is_relative)


def _ink(value: str, outer: Color | None) -> Color | None:
    return outer if value in ("inherit", "currentcolor", "unset") else parse_color(value)


def _ground_of(style: dict[str, str]) -> str:
    if style.get("background-image", "none") != "none":
        return style["background-image"]
    colors = [style[name] for name in style if name in ("background", "background-color")]
    return colors[-1] if colors else ""


def _ground(value: str, ink: Color | None, outer: Color | None) -> Color | None:
    if value in ("", "none", "inherit", "initial", "unset"):
        return outer
    tokens = [t.serialize() for t in tinycss2.parse_component_value_list(value)]
    color = _ink(tokens[0], ink) if "url(" not in value and "gradient(" not in value else None
    if color is None or color.alpha == 1:
        return color
    return color.over(outer) if outer else None
