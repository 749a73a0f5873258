"""What MyST's rules share while one file is parsed."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.model.nodes import Blocks

_MACRO = regex(r"math\.(\\[A-Za-z]+)(?:\.macro)?")


class Settings(NamedTuple):
    """What book.yaml says."""

    is_on: bool = False
    substitutions: Mapping[str, str] = {}


NOT_MYST = Settings()


class Glued(NamedTuple):
    """An output that a notebook saved under a name."""

    text: str
    blocks: Callable[[Position], Blocks]


@dataclass
class MystState:
    is_on: bool = False  # Whether to read what would be prose in any other Markdown.
    substitutions: dict[str, str] = field(default_factory=dict)
    definitions: list[str] = field(default_factory=list)  # Of the front matter's macros, in TeX.
    language: str = "python"  # Of a code cell that names none.
    glued: dict[str, Glued] = field(default_factory=dict)
    depth: int = 0  # Of the text that is being read, in directives and the blocks around them.
    substituting: list[str] = field(default_factory=list)
    substituted: int = 0  # Characters.

    @classmethod
    def of(cls, settings: Settings) -> "MystState":
        return cls(settings.is_on, dict(settings.substitutions))

    def take_front_matter(self, keys: Mapping[str, str]) -> list[str]:
        """Return the outermost keys that it has acted on."""
        taken = []
        if any(key.endswith("format_name") and text == "myst" for key, text in keys.items()):
            self.is_on = True
        self.language = keys.get("kernelspec.language", self.language).lower()
        for key, text in keys.items():
            if (name := key.removeprefix("myst.")).startswith("substitutions."):
                self.substitutions[name.partition(".")[2]] = text
                taken.append(key.partition(".")[0])
            elif (macro := _MACRO.fullmatch(key)) and text:
                count = max(re.findall("#([1-9])", text), default="0")
                self.definitions.append(f"\\newcommand{{{macro[1]}}}[{count}]{{{text}}}")
        return taken
