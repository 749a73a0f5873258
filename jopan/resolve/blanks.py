"""Puts in place of what a formula hides a blank of its size, so that no output has its TeX."""

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from jopan.base.diagnostics import Report
from jopan.base.limits import FORMULA_CHARS
from jopan.base.memory import Memory
from jopan.base.patterns import regex
from jopan.model.book import Chapter
from jopan.model.nodes import NOWHERE, Equation, Macro, Math
from jopan.model.tree import rewrite
from jopan.resolve.macros import Macros, all_tex
from jopan.resolve.unseen_tex import UnseenTex, only_aligns, unseen_parts

Size = tuple[float, float, float]  # Width, height and depth, in em.
Measure = Callable[[Iterable[str]], Mapping[str, Size | None]]  # None for faulty TeX.

_STYLES = (r"\displaystyle", r"\textstyle", r"\scriptstyle", r"\scriptscriptstyle")
_FAULTY = (2.0, 0.7, 0.0)  # The size of what cannot be set. An error would quote it.
_MAY_HIDE = ("phantom", "color")
_COMMAND = regex(r"\\[A-Za-z]++")
_COLOR_NAME = regex(r"#[0-9A-Fa-f]{3,8}|white|transparent")
_SMALLER = regex(r"scriptstyle|smallmatrix|subarray|\\(?:over|atop|choose)\b|\\[a-z]*arrow\[")
_NUMBERING = regex(r"\\(?:label|tag\*?)\{[^{}]*+\}|\\(?:nonumber|notag)\b")
_SCRIPTS = r"(?:\\(?:no)?limits)?(?:[_^](?:\{[^{}]*+\}|\\[A-Za-z]++|\w)){0,2}"
# A sign keeps the space around it, as in `&\phantom{=}` and `\phantom{-}1`.
_SIGN = (
    r"(?P<mathrel>:?[=<>]|\\(?:stackrel|overset)\{(?:[^{}]|\{[^{}]*+\}){0,40}+\}\{=\}"
    r"|\\(?:[lg]eq?(?:slant)?|neq?|ll|gg|approx|sim(?:eq)?|equiv|cong|propto|to"
    r"|in|mid|su[bp]set(?:eq)?|[RLrl][a-z]+arrow|iff|implies|coloneqq)(?![A-Za-z]))"
    r"|(?P<mathbin>[-+]|\\(?:pm|mp|times|cdot|div|circ|cup|cap|oplus|otimes)(?![A-Za-z]))"
    r"|(?P<mathop>\\(?:sum|prod|int|lim|max|min|log|ln|exp|sin|cos|tan|det)(?![A-Za-z])"
    rf"{_SCRIPTS})|(?P<mathpunct>[,;])|(?P<mathopen>[(\[])"
)
_SPACE = r"(?:\s|~|\\[ ,:;!]|\\q?quad\b){0,9}+"
_FIRST_SIGN = regex(rf"{_SPACE}(?:{_SIGN})(?!\s*[_^]){_SPACE}")
_LAST_SIGN = regex(rf"(?<![_^\\])(?:{_SIGN}){_SPACE}\Z")
_TAKES_SIGN = regex(r"\\(?:[Bb]igg?[lmr]?|left|right|not|math[a-z]++)\s*+\Z")


def with_blanks(
    texts: list[Chapter],
    macros: Mapping[str, str],
    measure: Measure,
    report: Report,
    memory: Memory,
) -> list[Chapter]:
    """`macros` are those of book.yaml, which may wrap a phantom."""
    hiding = _hiding(macros)
    words, expander = (*_MAY_HIDE, *hiding), Macros(report, hiding)

    def parts_in(text: Chapter) -> dict[str, tuple[str, list[UnseenTex]]]:
        if not any(word in all_tex(text) for word in words):
            return {}
        formulas: list[Math | Equation] = text.find(Math, Equation)
        allowed = (node.tex for node in formulas if len(node.tex) <= FORMULA_CHARS)
        texs = (tex for tex in allowed if any(word in tex for word in words))
        found = {}
        for typed in texs:
            tex = expander.expanded(typed)
            if not only_aligns(tex, parts := list(unseen_parts(tex))):
                found[typed] = tex, parts
        return found

    found = [memory.recall(("unseen", text), partial(parts_in, text)) for text in texts]
    parts = [(tex, part) for each in found for tex, parts in each.values() for part in parts]
    pieces = [(piece, part) for tex, part in parts for _, piece in _pieces(tex, part)]
    sizes = measure(tex for piece, part in pieces for tex in _settings(piece, part))

    def blanked(text: Chapter, unseen: dict[str, tuple[str, list[UnseenTex]]]) -> Chapter:
        def formula(node: Math | Equation) -> Math | Equation:
            if node.tex not in unseen:
                return node
            tex, parts = unseen[node.tex]
            if not all(part.phantom for part in parts):
                message = "a part of a formula that its colour hides is left blank"
                report.ignored(node.at, "colour", message, r"write \phantom{…} for a blank")
            for part in reversed(parts):
                tex = tex[: part.start] + _blank(tex, part, sizes) + tex[part.end :]
            return replace(node, tex=tex)

        title = rewrite(text.title, (Math, Equation), formula)
        blocks = rewrite(text.blocks, (Math, Equation), formula)
        return dataclasses.replace(text, title=title, blocks=blocks)

    return [
        memory.step(("blank", text), (), partial(blanked, text, unseen), report) if unseen else text
        for text, unseen in zip(texts, found)
    ]


def _hiding(macros: Mapping[str, str]) -> dict[str, Macro]:
    """Return the macros that may hide their arguments, themselves or through others."""
    names = {
        name
        for name, body in macros.items()
        if any(word in body for word in _MAY_HIDE) or _COLOR_NAME.fullmatch(body)
    }
    while users := {n for n, body in macros.items() if names & {*_COMMAND.findall(body)}} - names:
        names |= users

    def macro(name: str) -> Macro:
        arguments = max(
            map(int, re.findall(r"#([1-9])(?![0-9A-Fa-f]{2})", macros[name])), default=0
        )
        return Macro(name, str(macros[name]), NOWHERE, arguments)

    return {name: macro(name) for name in names}


def _pieces(tex: str, part: UnseenTex) -> list[tuple[str, str]]:
    """Return the TeX of each blank, after the command that spaces it if it is a sign."""
    content = _NUMBERING.sub("", part.content)
    is_alone = tex.endswith("{", 0, part.start) and tex.startswith("}", part.end)
    if is_alone or part.is_text or part.phantom in (r"\hphantom", r"\vphantom"):
        return [("", content)]
    before, after = [], []
    if first := _FIRST_SIGN.match(content):
        before, content = [(rf"\{first.lastgroup}", first[0])], content[first.end() :]
    if (last := _LAST_SIGN.search(content)) and not _TAKES_SIGN.search(content, 0, last.start()):
        after, content = [(rf"\{last.lastgroup}", last[0])], content[: last.start()]
    return [*before, *([("", content)] if content.strip() or not before + after else []), *after]


def _settings(tex: str, part: UnseenTex) -> list[str]:
    """Return it in each style in which it may stand."""
    if part.is_text:
        return [(part.font or r"\text") + f"{{{tex}}}"]
    return [f"{style}{part.font}{{{tex}}}" for style in _STYLES]


def _blank(tex: str, part: UnseenTex, sizes: Mapping[str, Size | None]) -> str:
    def rule(setting: str) -> str:
        width, height, depth = sizes[setting] or _FAULTY
        width = 0 if part.phantom == r"\vphantom" else width
        lowered = f"[{-depth:.3f}em]" if depth else ""
        return rf"\rule{lowered}{{{width:.3f}em}}{{{height + depth:.3f}em}}"

    before = tex[: part.start]
    is_script = before.rstrip().endswith(("^", "_"))
    may_be_small = is_script or before.count("{") > before.count("}") or _SMALLER.search(tex)
    blanks, command = "", part.phantom or r"\phantom"
    for spacing, piece in _pieces(tex, part):
        rules = [rule(setting) for setting in _settings(piece, part)]
        is_one_size = len(set(rules if may_be_small else rules[:2])) == 1
        room = rules[0] if is_one_size else r"\mathchoice{" + "}{".join(rules) + "}"
        blanks += f"{spacing}{{{command}{{{room}}}}}" if spacing else f"{command}{{{room}}}"
    if is_script:
        blanks = f"{{{blanks}}}"
    is_unclosed = part.end > len(tex)  # That stays an error.
    return blanks + "".join(_NUMBERING.findall(part.content)) + ("{" if is_unclosed else "")
