"""Admonitions, theorems, exercises, and the directives that only hold other blocks."""

import re
import textwrap
from collections.abc import Iterator

from msgspec.structs import replace

from jopan.base.patterns import regex
from jopan.model.nodes import (
    SOLUTION,
    Address,
    Blocks,
    Clause,
    Condition,
    Conditions,
    Defined,
    Definition,
    Definitions,
    Inlines,
    Link,
    Paragraph,
    Quote,
    Strong,
    Term,
)
from jopan.model.plain import plain_text
from jopan.read.dialects import quarto
from jopan.read.markdown import divs
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.cells import cell_conditions
from jopan.read.markdown.conditions import conditions_of, is_solution_title, unknown, withheld
from jopan.read.markdown.pending import FENCE, BoxEnd, Opener
from jopan.read.myst import vocabulary
from jopan.read.myst.directive import Directive

_LONGEST_TITLE = 40
_TITLED = ("admonition", "dropdown", "toggle", "topic", "margin", "sidebar", "aside")
_CARD_RULE = regex(r"^(?:\^{3,}|\+{3,}) *$", re.M)
_CLAUSE = regex(r"(not )?([\w-]+)")
_GLOSSARY_ENTRY = regex(r"^(?![\s:%]|\.\. )(.+)\n?((?:(?:[ \t:].*)?(?:\n|\Z))*)", re.M)


def admonition(it: Directive) -> Blocks:
    """After `{note}`, Sphinx starts the text and mystmd has a title."""
    own = [name for name in it.typed.classes if name in vocabulary.ADMONITIONS]
    it.typed.acted_on("nonumber", *(f".{name}" for name in own))
    name = next((name for name in own if name not in _TITLED), it.name)
    kind = vocabulary.ADMONITIONS[name if it.name in _TITLED else it.name]
    if it.name in _TITLED or not it.argument or _is_title(it):
        title, blocks = it.title, it.blocks()
    else:
        title, blocks = (), it.read(f"{it.argument}\n{it.body}", it.body_line - 1)
    return _boxed(it, _attributes(it, kind, is_numbered=False), title, blocks)


def _is_title(it: Directive) -> bool:
    is_phrase = len(it.argument) <= _LONGEST_TITLE and not it.argument.endswith((".", ","))
    return is_phrase and bool(it.body.strip())


def theorem(it: Directive) -> Blocks:
    return _boxed(it, *_theorem_head(it), it.blocks())


def gate(it: Directive) -> list[BoxEnd]:
    """`{solution-start}` and `{solution-end}` hold what is between them, such as code cells."""
    name, _, edge = it.name.partition("-")
    if edge == "end":
        return [BoxEnd(it.at, name, None, it.blocks())]
    typed, title = _theorem_head(it)
    return [BoxEnd(it.at, name, Opener(it.at, FENCE, typed, title), it.blocks())]


def _theorem_head(it: Directive) -> tuple[Attributes, Inlines]:
    kind = vocabulary.THEOREMS[it.name.removesuffix("-start")]
    is_off = it.flag("nonumber") or it.typed.get("enumerated").lower() == "false"
    it.typed.acted_on(*(f".{name}" for name in vocabulary.ADMONITIONS))
    is_numbered = kind not in ("proof", "sol") and not is_off
    if kind == "callout-note":  # A remark, which shares its name with notes that have no number.
        is_numbered = is_numbered and bool(it.typed.anchor)
    typed = _attributes(it, kind, is_numbered)
    if kind == "sol":
        return replace(typed, pairs=typed.pairs | {"exercise": vocabulary.label(it.argument)}), ()
    return typed, it.title


def _attributes(it: Directive, kind: str, is_numbered: bool) -> Attributes:
    others = tuple(name for name in it.typed.classes if name not in vocabulary.ADMONITIONS)
    pairs = dict(it.typed.pairs)
    if not it.flag("hidden"):
        pairs.pop("hidden", None)
    if is_numbered:
        return replace(
            it.typed, anchor=it.numbering_label(kind), classes=(kind, *others), pairs=pairs
        )
    unnumbered = ("unnumbered",) if it.typed.anchor else ()
    return replace(it.typed, classes=(kind, *others, *unnumbered), pairs=pairs)


def _boxed(it: Directive, typed: Attributes, title: Inlines, blocks: Blocks) -> Blocks:
    return divs.div(it.at, typed, title, blocks, it.source)


def layout(it: Directive) -> Blocks:
    typed = it.typed
    title: Inlines = ()
    if it.name in ("div", "container"):
        typed = Attributes(typed.anchor, (*typed.classes, *it.argument.split()))
        typed = it.source.watch(typed, it.at, f"on {{{it.name}}}")
        it.typed.acted_on(*(f".{name}" for name in typed.classes))
    elif it.name not in ("grid", "card-carousel"):  # Their argument counts columns.
        title = it.title
    if "card" in it.name or it.name == "panels":
        it.body = _CARD_RULE.sub("", it.body)
    if title and (url := typed.get("link")):
        title = (Link(it.at, title, Address(url, it.at.file)),)
    edges = [it.inlines(typed.get(key)) for key in ("header", "footer")]
    header, footer = ((Paragraph(it.at, edge),) if edge else () for edge in edges)
    blocks = (*header, *it.blocks(), *footer)
    if is_solution_title(plain_text(title)):  # A tab that is called 정답.
        return tuple(withheld(each, (SOLUTION,)) for each in _boxed(it, typed, title, blocks))
    return _boxed(it, typed, title, blocks)


def quotation(it: Directive) -> Blocks:
    return (it.labelled(Quote(it.at, it.read(f"{it.argument}\n{it.body}", it.body_line - 1))),)


def rubric(it: Directive) -> Blocks:
    return (it.labelled(Paragraph(it.at, (Strong(it.at, it.title),))), *it.blocks())


def tagged_cell(it: Directive) -> Blocks:
    conditions = cell_conditions(it.at, Attributes(pairs={"tags": it.argument}))
    return tuple(withheld(block, conditions) for block in it.blocks())


def only(it: Directive) -> Blocks:
    conditions = _conditions(it) + conditions_of(it.at, it.typed)
    return tuple(withheld(block, conditions) for block in it.blocks())


def _conditions(it: Directive) -> Conditions:
    """A name is that of an output or else, as Sphinx's tags are, of an edition."""
    typed = " ".join(it.argument.split())
    is_any = " or " in typed
    parts = [_CLAUSE.fullmatch(part) for part in typed.split(" or " if is_any else " and ")]
    clauses = tuple(_clause(part[2], not part[1]) for part in parts if part)
    if len(clauses) < len(parts):
        return (unknown(it.at, f"{{only}} {typed[:_LONGEST_TITLE]}"),)
    if is_any:  # It is hidden when none holds.
        return (
            Condition("hidden", tuple(replace(c, wanted=not c.wanted) for c in clauses), it.at),
        )
    return (Condition("visible", clauses, it.at),)


def _clause(name: str, wanted: bool) -> Clause:
    output = quarto.output_of(name.removeprefix("format_").removeprefix("builder_"))
    return Clause("profile", name, wanted) if output is None else Clause("format", output, wanted)


def glossary(it: Directive) -> Blocks:
    return (it.labelled(Definitions(it.at, tuple(_glossary_entries(it)))),)


def _glossary_entries(it: Directive) -> Iterator[Defined | Definition]:
    """A definition is indented under its term, or starts with a colon."""
    line, pos, body = it.body_line, 0, textwrap.dedent(it.body)
    for found in _GLOSSARY_ENTRY.finditer(body):
        line, pos = line + body.count("\n", pos, found.start()), found.start()
        at = replace(it.at, line=line)
        yield Defined(at, (Term(at, it.inlines(found[1]), is_main=True),))
        if found[2].strip():
            text = textwrap.dedent(re.sub(r"(?m)^:(?=\s)", " ", found[2]))
            yield Definition(at, it.read(text, line + 1))
