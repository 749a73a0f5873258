"""Expands the macros that chapters define, each from its definition to the end of the book.

A formula thereby stands alone: it is typeset anew only if a macro that it uses has changed.
"""

import dataclasses
import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from jopan.base.brackets import depth_change
from jopan.base.diagnostics import Position, Report
from jopan.model.book import Chapter, once_a_chapter
from jopan.model.macros import DEFINERS, brace_pairs, read_definition
from jopan.model.nodes import Div, Equation, Macro, Math, Node, Paragraph, Text
from jopan.model.tree import children, with_children
from jopan.resolve.formats import UNKNOWN

MAX_TOKENS = 20_000  # That the macros of one formula may give.
_DEFINER = re.compile(DEFINERS)
_TOKEN = re.compile(r"\\[A-Za-z]++|\\.|#[1-9#]|.", re.S)
_COMMAND = re.compile(r"\\[A-Za-z]++|\\.", re.S)
_SETTINGS = (r"\arraystretch",)  # KaTeX reads these itself, in the formula that sets them.
_NOTHING = re.compile(
    r"(?:\s|\\displaystyle|\\require\{\w*\}|\\(?:begin|end)\{(?:equation|align)\*?\})*+"
)


class _MacroError(Exception):
    pass


class _Original(str):
    """A command as it was before any chapter redefined it, which `\\let` has kept."""


@once_a_chapter
def all_tex(chapter: Chapter) -> str:
    formulas: list[Math | Equation] = chapter.find(Math, Equation)
    return " ".join([node.tex for node in formulas])


@once_a_chapter
def defines_macros(chapter: Chapter) -> bool:
    return bool(_DEFINER.search(all_tex(chapter)))


class Macros:
    def __init__(self, report: Report, known: dict[str, Macro]) -> None:
        """`known` are those that the chapters before define."""
        self.report, self.known = report, dict(known)

    def expand(self, chapter: Chapter) -> Chapter:
        title, blocks = self._visit_all(chapter.title), self._visit_all(chapter.blocks)
        return dataclasses.replace(chapter, title=title, blocks=blocks)

    def expanded(self, tex: str) -> str:
        """Expand the known macros, or else leave the fault for KaTeX to report."""
        try:
            return self._expanded(tex, {})
        except _MacroError:
            return tex

    def _visit_all(self, nodes: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(new for node in nodes if (new := self._visit(node)) is not None)

    def _visit(self, node: Node) -> Node | None:
        """What held only definitions is left out."""
        if isinstance(node, Math | Equation):
            return self._formula(node)
        new = with_children(node, self._visit_all)
        left = children(new)
        has_lost = isinstance(new, Paragraph | Div) and len(left) < len(children(node))
        if has_lost and all(isinstance(each, Text) and not each.text.strip() for each in left):
            return None
        return new

    def _formula(self, node: Math | Equation) -> Math | Equation | None:
        if self.known.keys().isdisjoint(_COMMAND.findall(node.tex)) and not _DEFINER.search(
            node.tex
        ):
            return node
        used: dict[str, Macro] = {}
        try:
            tex = "".join(self._pieces(node, used))
        except _MacroError as error:
            self.report.error_at(node.at, f"math: {error}")
            return replace(node, tex=rf"\text{{{UNKNOWN}}}")
        if _NOTHING.fullmatch(tex):
            return None
        return replace(node, tex=tex, macros=tuple(used.values()))

    def _pieces(self, node: Math | Equation, used: dict[str, Macro]) -> Iterator[str]:
        """Take in each definition, and expand what lies between. Lines stay as they were."""
        tex, pos, pairs = node.tex, 0, brace_pairs(node.tex)
        line = node.at.line + (node.lines_above if isinstance(node, Equation) else 0)
        counted = 0
        for definer in _DEFINER.finditer(tex):
            start = definer.start()
            line, counted = line + tex.count("\n", counted, start), start
            at = Position(node.at.file, line)
            found = read_definition(tex, start, pairs.get, at) if start >= pos else None
            if found and found[0].name not in _SETTINGS:
                yield self._expanded(tex[pos:start].removesuffix(r"\global"), used)
                self._define(found[0])
                pos = found[1]
                yield "\n" * tex.count("\n", start, pos)
        yield self._expanded(tex[pos:], used)

    def _define(self, macro: Macro) -> None:
        if macro.definer == "let" and macro.body in self.known:
            macro = replace(self.known[macro.body], name=macro.name)
        if macro.definer != "providecommand" or macro.name not in self.known:
            self.known[macro.name] = macro

    def _expanded(self, tex: str, used: dict[str, Macro]) -> str:
        waiting: list[str] = _TOKEN.findall(tex)[::-1]
        done: list[str] = []
        left = MAX_TOKENS
        while waiting:
            token = waiting.pop()
            macro = None if isinstance(token, _Original) else self.known.get(token)
            if not macro:
                if token.isalpha() and done and done[-1][0] == "\\" and done[-1][1:].isalpha():
                    done.append(" ")  # Or the letter would lengthen the command's name.
                done.append(token)
                continue
            used[macro.name] = macro
            tokens = _substituted(macro, _arguments(macro, waiting), left)
            left -= len(tokens) + 1
            if left < 0:
                raise _MacroError(f"{macro.name} expands to more than {MAX_TOKENS} tokens")
            waiting += reversed(tokens)
        return "".join(done)


def _substituted(macro: Macro, arguments: dict[str, list[str]], most: int) -> list[str]:
    if macro.definer == "let":
        return [_Original(macro.body)]
    tokens: list[str] = []
    for token in _TOKEN.findall(macro.body):
        tokens += arguments.get(token, [token])
        if len(tokens) > most:
            break
    return tokens


def _arguments(macro: Macro, waiting: list[str]) -> dict[str, list[str]]:
    """Take a macro's arguments from the tokens that wait, of which the next is the last."""
    arguments = {"##": ["#"]}
    if macro.definer == "DeclarePairedDelimiter" and waiting[-1:] == ["*"]:
        waiting.pop()
    for number in range(1, macro.arguments + 1):
        while waiting and waiting[-1].isspace():
            waiting.pop()
        if number == 1 and macro.default is not None:
            is_given = waiting[-1:] == ["["]
            argument = _up_to("]", waiting, macro) if is_given else _TOKEN.findall(macro.default)
        elif waiting[-1:] in ([], ["}"]):
            raise _MacroError(f"{macro.name} lacks an argument")
        else:
            argument = _up_to("}", waiting, macro) if waiting[-1] == "{" else [waiting.pop()]
        arguments[f"#{number}"] = argument
    return arguments


def _up_to(closer: str, waiting: list[str], macro: Macro) -> list[str]:
    waiting.pop()
    tokens: list[str] = []
    depth = 0
    while waiting:
        token = waiting.pop()
        if token == closer and depth == 0:
            return tokens
        depth += depth_change(token)
        tokens.append(token)
    raise _MacroError(f"an argument of {macro.name} lacks its {closer}")
