"""`{#id .class key="value"}`, after a heading, an image, a span, an equation or `:::`."""

import re

from jopan.base.patterns import regex
from jopan.model.nodes import Authored, Record

_MAX_ITEMS = 40  # Keeps the cost of trying every brace of a line linear.
_LONGEST_URL = 2000
_ENDS_IN_INLINE = regex(r"(?:[\]`]|\]\([^()]*+\))\Z")
_ITEM = regex(
    r"""[\s,]*+(?:
        (?P<close>\})
      | \#(?P<id>\w[\w:.-]*+)
      | \.(?P<cls>[^\W\d][\w-]*+)
      | (?P<dash>-)(?=[\s}\#.])
      | (?P<key>[A-Za-z][A-Za-z0-9_-]*+)\ *=\ *(?:
            "(?P<double>(?:\\.|[^"\\])*+)"
          | '(?P<single>[^']*+)'
          | [“”](?P<curly>(?:[^“”"]|“[^“”]*+”)*+)[”"]
          | [‘’](?P<curly_single>[^‘’]*+)’
          | (?P<bare>(?:[^\s{}"“,]|,(?=\d))++)
        )
    )""",
    re.X | re.S,
)


class Attributes(Record, frozen=True):
    """What was typed on one element: attributes, a cell's options or a file's front matter.

    `has` and `get` note what they are asked for, and `Source.watch` reports the rest. To look
    without acting on a name, read `classes` or `pairs`.
    """

    anchor: str = ""
    classes: tuple[str, ...] = ()
    pairs: dict[str, str] = {}
    lines: dict[str, int] = {}  # Of the keys that have lines of their own, below the element's.
    asked: set[str] | None = None  # ".class" and "key", once it is watched. Copies share it.

    def has(self, name: str) -> bool:
        """Whether it has a class."""
        self.acted_on(f".{name}")
        return name in self.classes

    def get(self, key: str, default: str = "") -> str:
        self.acted_on(key)
        return self.pairs.get(key, default)

    def acted_on(self, *names: str) -> None:
        if self.asked is not None:
            self.asked.update(names)

    @property
    def authored(self) -> Authored:
        return Authored(self.classes, tuple(self.pairs.items()))

    def followed_by(self, later: "Attributes") -> "Attributes":
        """Join two sets for one node, such as a computed table's own and its caption's."""
        anchor = later.anchor or self.anchor
        return Attributes(anchor, self.classes + later.classes, later.pairs | self.pairs)


NO_ATTRIBUTES = Attributes()


def read_attributes(text: str, start: int, end: int) -> tuple[Attributes, int] | None:
    """Read the braces that open at `start`, unless they hold something else; give their end too."""
    if not text.startswith("{", start, end):
        return None
    pos, anchor = start + 1, ""
    classes: list[str] = []
    pairs: dict[str, str] = {}
    for _ in range(_MAX_ITEMS):
        if not (item := _ITEM.match(text, pos, end)):
            break
        pos = item.end()
        if item["close"]:
            found = Attributes(anchor, tuple(classes), pairs)
            return None if found == NO_ATTRIBUTES else (found, pos)
        if item["id"]:
            anchor = item["id"]
        elif item["key"]:
            pairs[item["key"]] = item[item.lastgroup or 0].replace('\\"', '"')
        else:
            classes.append(item["cls"] or "unnumbered")
    return None


def take_attributes(text: str) -> tuple[str, Attributes]:
    """Return a text without the attributes that end it, and those attributes."""
    if text.endswith("}"):
        for brace in re.finditer(r"(?<![\\_^])\{", text):
            typed, end = read_attributes(text, brace.start(), len(text)) or (NO_ATTRIBUTES, 0)
            if end == len(text) and not _is_spans(typed, text[: brace.start()]):
                return text[: brace.start()].rstrip(), typed
    return text, NO_ATTRIBUTES


def take_own_attributes(text: str) -> tuple[str, Attributes]:
    """Do the same for a heading or a caption. As in Pandoc, a span, a link or code that ends it
    keeps the braces that touch it, but a label stays the heading's."""
    rest, typed = take_attributes(text)
    is_touching = text.startswith("{", len(rest)) and _ENDS_IN_INLINE.search(rest[-_LONGEST_URL:])
    if is_touching and not typed.anchor and "unnumbered" not in typed.classes:
        return text, NO_ATTRIBUTES
    return rest, typed


def _is_spans(typed: Attributes, before: str) -> bool:
    """A title may end in `[잔차]{.term}`, but the label in `제목 [보충]{#sec-a}` is its own."""
    is_own = typed.anchor or not typed.classes or "unnumbered" in typed.classes
    return before.endswith("]") and not is_own
