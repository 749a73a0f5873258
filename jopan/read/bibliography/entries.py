"""Cuts BibTeX files into entries, and parses each alone, so that a damaged one harms no other."""

import contextlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pybtex.database.input.bibtex import LowLevelParser
from pybtex.scanner import Pattern, PrematureEOF, PybtexSyntaxError

from jopan.base.diagnostics import Position, Report

# An entry starts a line or, as doi.org's do when pasted, follows another. A comment starts none.
_START = re.compile(r"@[ \t]*+(\w++)\s*+([{(])")
_BEFORE_START = re.compile(r"(?:\n|[})],?)(?:[^\S\n]|[\ufeff\u200b])*\Z")
_LOOK_BACK = 200  # Characters.
_KEY = re.compile(r"\s*+([^,{}\n=]*+)(?:(?P<closed>\}\s*+,(?=\s*+\w++\s*+=))|\s*+,)?")
_SHORTHAND = re.compile(r"shorthand\s*=", re.IGNORECASE)
_CROSSREF_DEPTH = 3  # A paper, its volume, the series.
_NOT_INHERITED = ("shorthand", "title", "subtitle", "doi", "url", "note", "crossref")


class _Block(NamedTuple):
    at: Position
    kind: str
    closer: str
    text: str  # From after the opening bracket to the next block.


@dataclass
class BibEntry:
    at: Position
    key: str
    kind: str
    fields: dict[str, str] = field(default_factory=dict)  # As LaTeX, by lower-case name.
    doubts: dict[str, str] = field(default_factory=dict)  # What to say if a field is printed.
    report: Report = field(default_factory=Report)


class _Parser(LowLevelParser):
    WHITESPACE = Pattern(r"(?:[\s\u200b]|%.*)+", "whitespace")  # Biber allows comments.
    NAME = Pattern(r"""[^\s"#%'(),={}]+""", "a name")  # Korean databases name fields in Hangul.

    def __init__(self, text: str, strings: Mapping[str, str]) -> None:
        super().__init__(text, macros=strings)
        self.current_fields: list[tuple[str, list[str]]] = []
        self.undefined: dict[str, str] = {}

    def substitute_macro(self, name: str) -> str:
        if name.lower() not in self.macros:
            self.undefined[self.current_field_name.lower()] = name
        return self.macros.get(name.lower(), name)

    def parse_value_part(self) -> str:
        bare = self.optional([self.NAME])  # pybtex would stop at the digits of 2020a or 1-9.
        if not bare:
            return super().parse_value_part()
        return bare.value if bare.value[0].isdigit() else self.substitute_macro(bare.value)

    def fields(self, closer: str) -> list[tuple[str, str]]:
        self.parse_entry_fields()
        self.required([self.RBRACE if closer == "}" else self.RPAREN], "a comma or the entry's end")
        return [(name.lower(), "".join(parts).strip()) for name, parts in self.current_fields]


class Library:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self.entries: dict[str, list[_Block]] = defaultdict(list)
        self._strings: dict[str, str] = {}
        for file, text in texts.items():
            for block in _blocks(file, text):
                if block.kind == "string":
                    with contextlib.suppress(PybtexSyntaxError):  # Reported where it is used.
                        self._strings.update(
                            _Parser(block.text, self._strings).fields(block.closer)
                        )
                elif block.kind not in ("comment", "preamble") and (key := _head(block)[0]):
                    self.entries[key].append(block)

    def has_shorthand(self, key: str) -> bool:
        block = self.entries[key][0]
        return bool(_SHORTHAND.search(block.text)) and "shorthand" in self._read(key, block).fields

    def parse(self, key: str, depth: int = 0) -> BibEntry:
        """Return an entry with the fields that it inherits."""
        entry, *namesakes = (self._read(key, block) for block in self.entries[key])
        for other in namesakes:
            if other.fields != entry.fields:
                message = f'another entry has the key "{key}", and is not used'
                entry.report.warning_at(entry.at, message, f"it is at {other.at}")
        for name in filter(None, [entry.fields.get("crossref"), entry.fields.get("xdata")]):
            if not (parent := self._by_lower_case.get(name.lower())):
                if "booktitle" not in entry.fields:  # DBLP's entries are whole without it.
                    entry.report.warning_at(entry.at, f'"{key}" refers to no entry "{name}"')
            elif depth < _CROSSREF_DEPTH:
                _inherit(entry, self.parse(parent, depth + 1))
        return entry

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {key.lower(): key for key in self.entries}

    def _read(self, key: str, block: _Block) -> BibEntry:
        entry = BibEntry(block.at, key, block.kind)
        parser = _Parser(_head(block)[1], self._strings)
        try:
            fields = parser.fields(block.closer)
        except PybtexSyntaxError as error:
            hint = f"line {block.at.line + parser.lineno - 1}: {error.args[0]}"
            if isinstance(error, PrematureEOF):
                hint = "a brace or a quotation mark is not closed"
            entry.report.error_at(block.at, f'"{key}" is not valid BibTeX', hint)
            return entry
        for name, string in parser.undefined.items():
            entry.doubts[name] = f'is "{string}", which no @string defines'
        for name, value in fields:
            if value and entry.fields.setdefault(name, value) != value:
                entry.doubts[name] = "is given twice, and the first is used"
        return entry


def _blocks(file: str, text: str) -> Iterator[_Block]:
    text = f"\n{text}"
    starts = [found for found in _START.finditer(text) if _starts_block(text, found.start())]
    line = counted = 0
    for found, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)]):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        closer = "}" if found[2] == "{" else ")"
        yield _Block(Position(file, line), found[1].lower(), closer, text[found.end() : end])


def _starts_block(text: str, pos: int) -> bool:
    if text[pos - 1] == "\n":
        return True
    before = text[max(0, pos - _LOOK_BACK) : pos]
    is_comment = before.rpartition("\n")[2].lstrip().startswith("%")
    return not is_comment and bool(_BEFORE_START.search(before))


def _head(block: _Block) -> tuple[str, str]:
    """Return an entry's key, and its fields on the lines where they stand."""
    head = _KEY.match(block.text)
    assert head
    fields = "\n" * head[0].count("\n") + block.text[head.end() :]
    # KCI puts the entry's closing brace after the key.
    return head[1].strip(), f"{fields}\n}}" if head["closed"] else fields


def _inherit(entry: BibEntry, parent: BibEntry) -> None:
    entry.report.extend(parent.report.diagnostics)
    inherited = {name: text for name, text in parent.fields.items() if name not in _NOT_INHERITED}
    for name in ("title", "subtitle"):
        if name in parent.fields:
            inherited.setdefault(
                f"book{name}" if "title" in entry.fields else name, parent.fields[name]
            )
    entry.fields = inherited | entry.fields
    entry.doubts = {
        name: parent.doubts[name] for name in inherited if name in parent.doubts
    } | entry.doubts
