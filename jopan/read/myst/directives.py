"""Which function lowers each directive."""

import re
from collections.abc import Callable, Sequence

from jopan.base.patterns import regex
from jopan.model.bibliography import EVERY_WORK
from jopan.model.nodes import Blocks, Key, Paragraph, Reference
from jopan.read.dialects import foreign
from jopan.read.markdown.around import as_tag, within
from jopan.read.markdown.block.raw import RawDirective
from jopan.read.markdown.conditions import conditions_of, unknown, withheld
from jopan.read.markdown.paragraphs import Sibling
from jopan.read.markdown.pending import Entries, Generated, Mark, NextLabel
from jopan.read.markdown.source import Source
from jopan.read.myst import boxes, code, floats, roles, vocabulary
from jopan.read.myst.directive import Directive, split

_MAY_BE_PRIVATE = regex(
    r"sol|answer|hid|private|secret|instructor|teacher|only|ifconfig|draft|todo|visible|notes|comment"
)
_RST_DIRECTIVE = regex(r"^ *+\.\. ([\w-]++)::", re.MULTILINE)


def lower(raw: RawDirective, source: Source) -> Sequence[Sibling]:
    it = split(raw, source)
    known = _LOWERINGS.get(raw.name)
    blocks = known(it) if known else _unknown(it, raw.holds_markdown)
    if not it.typed.classes:
        return blocks
    return [within(block, (as_tag(it.typed.authored, it.at),)) for block in blocks]


def _unknown(it: Directive, holds_markdown: bool) -> Blocks:
    conditions = conditions_of(it.at, it.typed)
    it.typed.acted_on(*it.typed.pairs)
    if it.name in foreign.DIAGRAMS:
        blocks = it.fenced(it.name)
    elif _MAY_BE_PRIVATE.search(" ".join([it.name, *_RST_DIRECTIVE.findall(it.body)]).lower()):
        blocks, conditions = it.blocks(), (unknown(it.at, f"the directive {{{it.name}}}"),)
    else:
        hint = it.source.hints(it.name, sorted(vocabulary.DIRECTIVES), "")
        it.ignore(
            f"jopan does not read the directive {{{it.name}}}, so only its text is shown", hint
        )
        above = (Paragraph(it.at, it.title),) if it.argument else ()
        below = it.blocks() if holds_markdown or not it.body.strip() else it.fenced("text")
        blocks = (*above, *below)
    return tuple(withheld(block, conditions) for block in blocks)


def _generated(it: Directive) -> Sequence[Sibling]:
    """The book has its own contents, index and list of works."""
    it.typed.acted_on(*it.typed.pairs)
    if not it.flag("all"):
        return [Generated(it.at)]
    every_work = Reference(it.at, "", (Key(EVERY_WORK, at=it.at),), "nocite")
    return [Generated(it.at), Paragraph(it.at, (every_work,))]


def _index(it: Directive) -> list[Mark]:
    lines = f"{it.argument}\n{it.body}".split("\n")
    marks: list[Mark] = [NextLabel(it.at, it.typed.anchor)] if it.typed.anchor else []
    return [*marks, Entries(it.at, tuple(t for line in lines for t in roles.entries(line, it.at)))]


def _substitution(it: Directive) -> Blocks:
    with roles.substituting(it.argument, it.at, it.source) as text:
        return it.read(text, it.at.line)


_GENERATED = "bibliography footbibliography contents show-index tableofcontents toc toctree"
_LOWERINGS: dict[str, Callable[[Directive], Sequence[Sibling]]] = {
    **dict.fromkeys(vocabulary.ADMONITIONS, boxes.admonition),
    **dict.fromkeys(vocabulary.THEOREMS, boxes.theorem),
    **dict.fromkeys(vocabulary.GATES, boxes.gate),
    **dict.fromkeys(vocabulary.LAYOUTS, boxes.layout),
    **dict.fromkeys(("blockquote", "epigraph", "pull-quote"), boxes.quotation),
    **dict.fromkeys(("code", "code-block", "sourcecode"), code.code_block),
    **dict.fromkeys(("figure", "figure-md"), floats.figure),
    **dict.fromkeys(("glue", "glue:", "glue:any", "glue:figure", "glue:math"), code.glue),
    **dict.fromkeys(("iframe", "youtube"), floats.frame),
    **dict.fromkeys(("include", "literalinclude"), code.include),
    **dict.fromkeys(_GENERATED.split(), _generated),
    "code-cell": code.code_cell,
    "csv-table": floats.csv_table,
    "glossary": boxes.glossary,
    "image": floats.image,
    "index": _index,
    "list-table": floats.list_table,
    "math": code.math,
    "only": boxes.only,
    "raw": code.raw,
    "rubric": boxes.rubric,
    "table": floats.table,
    # Other markup, which the block rules hand over in the same form.
    "(label)": lambda it: [NextLabel(it.at, vocabulary.label(it.argument))],
    "+++": boxes.tagged_cell,
    "{{}}": _substitution,
}
