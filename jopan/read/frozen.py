"""Quarto's frozen results: a chapter as Markdown, with what its cells showed when it last ran."""

import hashlib
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import PurePosixPath

import msgspec
from msgspec.structs import replace

from jopan.base.diagnostics import Diagnostic, Position
from jopan.base.limits import NOTEBOOK_BYTES
from jopan.base.sources import SourceError, Sources, as_on_screen, plain_lines
from jopan.model.nodes import Document, Pictured, Printout
from jopan.model.tree import rewrite
from jopan.read import markdown
from jopan.read.dialects import jupyter
from jopan.read.markdown import cells
from jopan.read.markdown.around import Styles
from jopan.read.markdown.block.raw import Branch, Built, FenceLine, RawBlock
from jopan.read.markdown.pending import Closer
from jopan.read.markdown.source import Source
from jopan.read.notebook.html import html_blocks

_FORMATS = ("html", "tex")
_FIGURES = re.compile(r"[^/]+_files/(figure-.*)")
# Quarto's hash does not cover included files, and it ran without obeying these options.
_NOT_COVERED = re.compile(r"\{\{< *include |^\s*#\s?\| *(?:lecture|tags) *:", re.M)
_COMPUTED_SWITCH = re.compile(
    r"^(?:#\s?\| *(?:echo|include|output|eval) *: *!expr"
    r"|```+\{.*\b(?:echo|include|eval) *= *+(?![TF]\b|TRUE|FALSE|[Tt]rue|[Ff]alse|-?c?\(?\d))",
    re.M,
)
_CELL = re.compile(r"^[ \t]*```+ *\{.*?^[ \t]*```", re.M | re.S)
_ECHOES = re.compile(r"(?i)echo *[:=] *(?:t|y|fenced)")
_CELL_CLASS = re.compile(r"cell(?:-output(?:-\w+)?)?")
_CELL_KEYS = ("execution_count", "layout-align", "hash", "scrolled", "vscode", "filename")


class _Result(msgspec.Struct):
    markdown: str


class _Frozen(msgspec.Struct):
    hash: str
    result: _Result


class Unusable(Exception):
    """There are frozen results, but they may not be those of the text."""


def frozen_file(sources: Sources, file: str) -> str:
    names = (f"{_folder(file)}/execute-results/{name}.json" for name in _FORMATS)
    return next(filter(sources.exists, names), "")


def _folder(file: str) -> str:
    return f"_freeze/{PurePosixPath(file).with_suffix('')}"


def frozen_text(sources: Sources, file: str, frozen: str) -> str:
    typed = sources.read_as_saved(file, NOTEBOOK_BYTES).replace("\r\n", "\n")
    try:
        found = msgspec.json.decode(sources.read_bytes(frozen, NOTEBOOK_BYTES), type=_Frozen)
    except (msgspec.DecodeError, SourceError) as error:
        raise Unusable("they cannot be read") from error
    # Older releases of Quarto hashed Windows's line ends too.
    spellings = (typed.encode(), typed.replace("\n", "\r\n").encode())
    if all(
        hashlib.md5(each, usedforsecurity=False).hexdigest() != found.hash for each in spellings
    ):
        raise Unusable("this file has changed since")
    if _NOT_COVERED.search(typed) or jupyter.has_marks(typed):
        raise Unusable("they do not follow its includes, tags, lectures or marks of a solution")
    if _COMPUTED_SWITCH.search(typed):
        raise Unusable("an expression says what a cell shows, and may have held for another reader")
    return plain_lines(found.result.markdown)


@dataclass
class _FrozenSource(Source):
    typed_lines: Sequence[int] = ()  # For each line of the frozen text, that of the author's file.

    def at(self, line: int) -> Position:
        return Position(self.file, self.typed_lines[min(line, len(self.typed_lines) - 1)])


def parse(
    text: str, typed: str, file: str, box_kinds: Collection[str], meta: Iterable[tuple[str, bool]]
) -> tuple[Document, list[Diagnostic]]:
    """Parse the frozen `text`, with the positions and the front matter of what was `typed`."""
    source = _FrozenSource(file, 1, box_kinds, typed_lines=_typed_lines(text, typed))
    front_matter, body = markdown.read_front_matter(text, source, meta)
    # The project may have hidden its code or its results after it was frozen.
    of_project = cells.defaults(dict(meta))
    if not all(of_project.get(name, True) for name in ("output", "include")):
        raise Unusable("the project hides what cells show")
    echoed = "\n".join(filter(_ECHOES.search, _CELL.findall(typed)))

    def shows_code(code: str) -> bool:
        return source.cell_defaults.get("echo", True) or code.strip() in echoed

    raw = list(_thawed(markdown.read_raw(body, source), shows_code))
    document = markdown.build_document(raw, front_matter, source)

    def stored(node: Pictured) -> Pictured:
        if not (found := _FIGURES.fullmatch(node.address.text)):
            return node
        return replace(node, address=replace(node.address, text=f"/{_folder(file)}/{found[1]}"))

    return replace(document, blocks=rewrite(document.blocks, (Pictured,), stored)), source.finish()


def _typed_lines(text: str, typed: str) -> list[int]:
    """Lines that differ are paired from the end, since prose with a value follows its cell."""
    lines = text.split("\n")
    ran, own = ({n: t for n, t in enumerate(each) if t} for each in (lines, typed.split("\n")))
    ran_at, own_at, numbers = list(ran), list(own), [0] * len(lines)
    matcher = SequenceMatcher(None, list(ran.values()), list(own.values()))
    for _, start, end, own_start, own_end in matcher.get_opcodes():
        for line, was in zip(ran_at[start:end][::-1], own_at[own_start:own_end][::-1]):
            numbers[line] = was
    return [number + 1 for number in itertools.accumulate(numbers, max)]


def _thawed(blocks: list[RawBlock], shows_code: Callable[[str], bool]) -> Iterator[RawBlock]:
    """Dissolve the divs around cells and outputs, and give what they hold its meaning."""
    divs: list[tuple[tuple[str, ...], bool]] = []  # The open ones: their classes, and if they stay.
    for block in blocks:
        inside = divs[-1][0] if divs else ()
        if isinstance(block, FenceLine):
            own = _without_cell(block)
            divs.append((block.attributes.classes, bool(own)))
            yield from filter(None, [own])
        elif isinstance(block, Closer):
            if not divs or divs.pop()[1]:
                yield block
        elif "cell-output-stderr" in inside:
            continue
        elif isinstance(block, Branch) and block.token.type == "fence":
            yield from _fenced(block, inside, shows_code)
        else:
            if isinstance(block, Branch):
                block.children = list(_thawed(block.children, shows_code))
            yield block


def _without_cell(line: FenceLine) -> FenceLine | None:
    typed = line.attributes
    classes = tuple(name for name in typed.classes if not _CELL_CLASS.fullmatch(name))
    if classes == typed.classes:
        return line
    typed.acted_on(*(f".{name}" for name in typed.classes if name not in classes), *_CELL_KEYS)
    anchor = typed.anchor if typed.anchor.startswith(("fig-", "tbl-", "lst-", "sol-")) else ""
    # Quarto hands on the options that it does not know, such as `solution: true`.
    classes += cells.switched_tags(typed)
    if typed.anchor.startswith("cell-sol-"):
        classes += ("sol",)
    pairs = {key: value for key, value in typed.pairs.items() if key not in _CELL_KEYS}
    if not (anchor or classes or pairs):
        return None
    return line._replace(attributes=replace(typed, anchor=anchor, classes=classes, pairs=pairs))


def _fenced(
    block: Branch, inside: tuple[str, ...], shows_code: Callable[[str], bool]
) -> Iterator[RawBlock]:
    token = block.token
    if not any(map(_CELL_CLASS.fullmatch, inside)):
        yield block
    elif ".cell-code" in token.info:
        token.info = re.sub(r' \.cell-code| code-[\w-]+="[^"]*"', "", token.info)
        yield from [block] if shows_code(token.content) else []
    elif token.info.strip() == "{=html}":
        yield Built(html_blocks(token.content, block.at, Styles()))
    elif token.info.strip():
        yield block
    elif not jupyter.is_placeholder(token.content):
        yield Built((Printout(block.at, as_on_screen(token.content)),))
