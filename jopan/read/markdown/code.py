"""Code blocks, and the fences that are equations (`math`) or cells (`{python}`)."""

from functools import cache
from typing import NamedTuple

from markdown_it.token import Token
from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.model.nodes import Block, Blocks, Code, Equation
from jopan.read.dialects import foreign, github, knitr, quarto
from jopan.read.markdown import lowering
from jopan.read.markdown.attributes import Attributes, take_attributes
from jopan.read.markdown.cells import misspelt_switches, read_switches
from jopan.read.markdown.conditions import (
    MEANT_TO_WITHHOLD,
    guarded,
    is_condition,
    unknown,
    withheld,
)
from jopan.read.markdown.inline import read_inlines
from jopan.read.markdown.inline.math import with_line_end
from jopan.read.markdown.source import Source
from jopan.read.markdown.verbatim import without_comments


class RawCell(NamedTuple):
    at: Position
    engine: str
    attributes: Attributes  # With its options.
    body: quarto.CellBody
    code_line: int
    saved: Blocks | None = None  # Its outputs, if it ran elsewhere and is not to run again.


def raw_cell(at: Position, engine: str, header: str, text: str, source: Source) -> RawCell:
    """`at` is the line above the text, and `header` what follows the engine's name there."""
    unread, typed = take_attributes(f"{{{header}}}")
    if MEANT_TO_WITHHOLD.search(unread):
        source.report.error_at(at, "cannot read the attributes of this cell")
        typed = Attributes(classes=("hidden",))
    elif not typed.anchor and not typed.classes:
        typed = Attributes(pairs=knitr.read_header(header))
    body = quarto.split_options(text)
    defaults = {name: str(on).lower() for name, on in source.cell_defaults.items()}
    switches = read_switches(header, text, at, source)
    misspelt = misspelt_switches(typed.pairs | body.options, at, source)
    switches |= dict.fromkeys(misspelt.values(), "false")
    pairs = defaults | typed.pairs | body.options | switches
    typed = source.watch(replace(typed, pairs=pairs, lines=body.lines), at, "on a cell")
    typed.acted_on(*defaults, *misspelt)
    return RawCell(at, engine, typed, body, at.line + 1 + body.option_lines)


def read_code(token: Token, at: Position, source: Source) -> Block | RawCell:
    text = token.content.removesuffix("\n")
    if token.type == "code_block":
        return Code(at, text)
    assert token.map
    if token.content.count("\n") + 1 == token.map[1] - token.map[0]:
        hint = f"end it with a line {token.markup}"
        source.report.warning_at(at, "this code block is never closed", hint)
    info = token.info.strip()
    if header := quarto.CELL_HEADER.match(info):
        if header["engine"].lower() == "css" and "eval" not in info:  # knitr applies it.
            source.styles.sheets.append(quarto.split_options(text).code)
        return raw_cell(at, header["engine"].lower(), header["rest"], text, source)
    info, typed = take_attributes(info)
    typed = source.watch(typed, at, "on a code block")
    words = info.split(maxsplit=1) or list(typed.classes[:1])
    if words == [github.MATH_FENCE]:
        typed.acted_on(f".{github.MATH_FENCE}")
        tex = with_line_end(without_comments(text).strip())
        return guarded(Equation(at, tex, anchor=typed.anchor, authored=typed.authored), typed)
    language, *rest = words or [""]
    if is_condition(language) and not info:  # ```{.sol}
        language = ""
    code = lowering.code(at, typed, text, language.strip("{}="), "".join(rest))
    if MEANT_TO_WITHHOLD.search(info):
        return withheld(code, (unknown(at, "these attributes"),))
    if language.startswith("{="):
        source.not_read(
            at,
            f"a raw {language} block",
            "only math, plain tables and simple markup are read in one; write the rest as Markdown",
        )
    elif code.language.lower() in foreign.DIAGRAMS:
        source.not_read(at, f"a {code.language} diagram", "save it as a picture, and show that")
    elif code.language and code.language.lower() not in _languages():
        source.not_read(at, f'a "{code.language}" block', "name a language, or else text")
    elif code.info:
        source.report.ignored(at, "info", "what follows a code block's language has no effect")
    return lowering.listing(typed, read_inlines(typed.get("lst-cap"), at, source), code)


@cache
def _languages() -> frozenset[str]:
    from pygments.lexers import get_all_lexers

    lexers = get_all_lexers(plugins=False)
    return foreign.PLAIN_FENCES.union(*(aliases for _, aliases, _, _ in lexers))
