"""What a cell shows: `echo`, `output` and `include`, as Quarto, knitr and Jupyter's tags say it."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import Conditions
from jopan.read.dialects import jupyter
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.conditions import conditions_of, is_condition, truth
from jopan.read.markdown.source import Source

SWITCHES = ("echo", "output", "include")
DEFAULTED = (*SWITCHES, "eval", "error", "notebooks")  # What a file or book.yaml may set for all.
_SETTING = regex(
    r"(?:^|[|,({]|(?<=\w) )\s*+(echo|output|include|results|fig[.-]show)\s*+[:=]\s*+([^\s,)}]*+)"
)
_OPTION_LINE = regex(r"^[ \t]*+(?:#|%%|//|--) ?(\|.*)", re.MULTILINE)
_QUOTED = regex(r"""(?<=[:=]) *+(["'])(?!\w+\1)(?:(?!\1).)*+\1""")  # A caption, not a word.
_CAPTION = regex(r"\|\s*[\w.-]*(?:cap|alt|title|summary)\s*:")
_KNITR_DEFAULTS = regex(r"opts_chunk\$set(\((?:[^()]++|\([^()]*+\))*+\))")
_DEFAULTS_UNDER = ("knitr.opts_chunk.", "execute.", "format.html.", "format.pdf.")
_ALIKE = 0.75  # As "ehco" is to "echo", while "exclude" is less like "include".
_STILL_SHOWN = ("fenced", "asis")
_TAGS = {"remove-input": "echo", "remove-output": "output"}


class Shown(NamedTuple):
    code: bool
    results: bool


def defaults(meta: Mapping[str, bool]) -> dict[str, bool]:
    """Return the switches that a file's front matter sets for all its cells."""
    keys = ((name, f"{under}{name}") for under in _DEFAULTS_UNDER for name in DEFAULTED)
    return {name: meta[key] for name, key in keys if key in meta}


def read_switches(header: str, text: str, at: Position, source: Source) -> dict[str, str]:
    """Return the switches of a cell, however loosely they are typed."""
    lines = [line for line in _OPTION_LINE.findall(text) if not _CAPTION.match(line)]
    switches = _settings([header, *lines], at, source)
    source.cell_defaults |= _settings(_KNITR_DEFAULTS.findall(text), at, source)
    return {name: str(on).lower() for name, on in switches.items()}


def misspelt_switches(options: Mapping[str, str], at: Position, source: Source) -> dict[str, str]:
    """Return the switch that each option such as `ehco: false` is meant to turn off."""
    found = {}
    for name, value in options.items():
        if name not in SWITCHES and truth(value) is False:
            for switch in get_close_matches(name.lower(), SWITCHES, 1, _ALIKE):
                message = f'"{name}" is taken for "{switch}", so what it governs is withheld'
                source.report.warning_at(at, message)
                found[name] = switch
    return found


def _settings(texts: list[str], at: Position, source: Source) -> dict[str, bool]:
    found = {}
    for name, value in (pair for text in texts for pair in _SETTING.findall(_QUOTED.sub("", text))):
        word = value.strip("\"'")
        if word in _STILL_SHOWN:
            continue
        if name in SWITCHES:
            if (on := truth(word)) is None:
                message = f'cannot evaluate "{name}", so what it governs is withheld'
                source.report.warning_at(at, message, "make it true or false")
            found[name] = bool(on)
        elif word == "hide" or truth(word) is False:  # knitr's `results` and `fig.show`.
            found["output"] = False
    return found


def shown(typed: Attributes) -> Shown:
    off = {name for name in SWITCHES if truth(typed.get(name)) is False}
    off |= {_TAGS[tag] for tag in _tags(typed) if tag in _TAGS}
    if "output" in off:
        typed.acted_on("results", "fig-show")
    return Shown(off.isdisjoint(("echo", "include")), off.isdisjoint(("output", "include")))


def cell_conditions(at: Position, typed: Attributes) -> Conditions:
    """A cell has its classes in `tags` or `classes`, and its label in `label`."""
    return conditions_of(at, Attributes(typed.get("label"), _tags(typed)))


def _tags(typed: Attributes) -> tuple[str, ...]:
    listed = f"{typed.get('tags')} {typed.get('classes')}"
    names = (*typed.classes, *switched_tags(typed), *re.findall(r"\w[\w-]*", listed))
    return tuple(map(jupyter.plain_tag, names))


def switched_tags(typed: Attributes) -> tuple[str, ...]:
    """`#| solution: true` and `#| hide: true` mean what the tags do."""
    keys = [key for key, text in typed.pairs.items() if _is_tag(key) and truth(text)]
    typed.acted_on(*keys)
    return tuple(map(jupyter.plain_tag, keys))


def _is_tag(option: str) -> bool:
    tag = jupyter.plain_tag(option)
    return tag in _TAGS or is_condition(tag)
