"""Style sheets as lists of rules, each with the circumstances in which it holds."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import cssselect2
import tinycss2

PRINT, SCREEN, AT_REST, TOUCHED = "print", "screen", "at rest", "touched"
_DEEPEST = 10  # Of rules inside rules.
_MOST_SELECTOR = 2000  # Characters, with those of the rules around it.
_STATES = r":(?:hover|focus(?:-within|-visible)?|active|checked|target|open)(?![\w-])|\[open\]"
# Classes that a script sets on a click.
_TOGGLED = r"\.(?:is-)?(?:shown?|open(?:ed)?|active|revealed|expanded)(?![\w-])"
_STATE = re.compile(f"{_STATES}|{_TOGGLED}", re.IGNORECASE)
_UP_TO_SIBLING = re.compile(r"^[^()]*[+~](?!=)")
_SASS_LINE = re.compile(r"^[ \t]*+(?://|\$|---).*", re.MULTILINE)
_NAME = re.compile(r"[.#]([\w-]+)|\[(?=[\w-])")


class Declaration(NamedTuple):
    name: str
    value: str  # In lower case.
    is_important: bool


class Rule(NamedTuple):
    selector: str
    typed: str  # A selector that is as specific as the one typed.
    names: frozenset[str]  # Its classes and ids, and "" if it tests an attribute.
    needs: frozenset[str]  # Media queries, and AT_REST or else TOUCHED, by a hover or a click.
    declarations: tuple[Declaration, ...]


@lru_cache(maxsize=64)
def read_rules(css: str) -> list[Rule]:
    """Of Sass it reads the nested rules, and passes over the rest."""
    items = tinycss2.parse_blocks_contents(_SASS_LINE.sub("", css))
    return list(_rules(items, "", frozenset(), 0))


def read_declarations(content: Any) -> tuple[Declaration, ...]:
    def value(item: Any) -> str:
        return str(tinycss2.serialize(v for v in item.value if v.type != "comment")).strip().lower()

    found = (item for item in tinycss2.parse_blocks_contents(content) if item.type == "declaration")
    return tuple(Declaration(item.lower_name, value(item), item.important) for item in found)


def _rules(items: Iterable[Any], outer: str, needs: frozenset[str], depth: int) -> Iterator[Rule]:
    for item in items:
        if item.type not in ("qualified-rule", "at-rule") or not item.content or depth > _DEEPEST:
            continue
        heads = _between_commas(item.prelude)
        if item.type == "qualified-rule":
            cases = [(_nested(head, outer), needs) for head in heads]
        elif item.lower_at_keyword in ("media", "container"):
            cases = [(outer, needs | _media(head)) for head in heads]
        else:
            cases = [(outer, needs)] if item.lower_at_keyword in ("layer", "supports") else []
        declarations = read_declarations(item.content)
        inside = tinycss2.parse_blocks_contents(item.content)
        for selector, own in cases:
            if selector and declarations:
                yield from _in_each_state(selector, own, declarations)
            if len(selector) < _MOST_SELECTOR:
                yield from _rules(inside, selector, own, depth + len(cases))


def _between_commas(tokens: list[Any]) -> list[str]:
    parts = [""]
    for token in tokens:
        if token == ",":
            parts.append("")
        elif token.type != "comment":
            parts[-1] += token.serialize()
    return [part.strip() for part in parts]


def _nested(selector: str, outer: str) -> str:
    if not outer:
        return selector
    return selector.replace("&", outer) if "&" in selector else f"{outer} {selector}"


def _media(query: str) -> frozenset[str]:
    opposites = {"not print": SCREEN, "not screen": PRINT}
    parts = " ".join(query.lower().split()).removeprefix("only ").split(" and ")
    return frozenset(opposites.get(part, part) for part in parts) - {"all", ""}


def _in_each_state(
    typed: str, needs: frozenset[str], declarations: tuple[Declaration, ...]
) -> list[Rule]:
    """A rule for some state holds, once the page is touched, wherever the rest of it matches."""
    rule = Rule(typed, typed, frozenset(_NAME.findall(typed)), needs, declarations)
    if not _STATE.search(typed):
        return [rule]
    at_rest = re.sub(_STATES, ":not(*)", typed)  # Then `:not(:hover)` matches.
    # A switch beside it, which is an <input>, is not among the nodes.
    touched = _STATE.sub(":is(*)", _UP_TO_SIBLING.sub("", typed))
    rule = rule._replace(typed=_STATE.sub(".state", typed))
    return [
        rule._replace(selector=at_rest, needs=needs | {AT_REST}),
        rule._replace(selector=touched, needs=needs | {TOUCHED}),
    ]


@lru_cache(maxsize=4096)
def compiled(selector: str) -> Any:
    """Return None for one that selects no element. A browser passes over what it cannot read."""
    try:
        found = cssselect2.compile_selector_list(selector)[0]
    except (cssselect2.SelectorError, SyntaxError, RecursionError):
        return None
    return None if found.pseudo_element else found
