"""Colours as CSS and KaTeX name them, and whether type of one shows on another."""

from typing import NamedTuple

_LEAST_DIFFERENCE = 0.07  # In some channel, for type to show. #eee on white has less.


class Color(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1

    def over(self, ground: "Color") -> "Color":
        mixed = (
            self.alpha * own + (1 - self.alpha) * below for own, below in zip(self, ground[:3])
        )
        return Color(*mixed)


WHITE, BLACK = Color(1, 1, 1), Color(0, 0, 0)
UNSEEN_HINT = "mark it {.hidden} or {.sol}, or else make it visible"


def parse_color(text: str) -> Color | None:
    """Return None for what cannot be told. As in `<font>` and KaTeX, the `#` may be left out."""
    from tinycss2 import color4

    found = color4.parse_color(text) or color4.parse_color(f"#{text.strip()}")
    if not isinstance(found, color4.Color):
        return None
    if found.space in ("srgb", "hsl", "hwb"):
        red, green, blue = (min(1, max(0, each or 0)) for each in found.to("srgb").coordinates)
        return Color(red, green, blue, found.alpha)
    return None if found.alpha else Color(0, 0, 0, 0)


def is_unseen(ink: Color | None, ground: Color | None) -> bool:
    """None is a colour that is not known, or a picture."""
    if ink is None or ground is None:
        return ink is not None and ink.alpha < _LEAST_DIFFERENCE
    return all(abs(own - below) < _LEAST_DIFFERENCE for own, below in zip(ink.over(ground), ground))
