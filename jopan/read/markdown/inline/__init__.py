"""Inline Markdown to nodes.

markdown-it's inline tokens have no lines, and its search for a closing bracket starts afresh at
every opener. So the loop is ours, and it calls the library to pair emphasis and read link targets.
"""

from jopan.base.diagnostics import Position
from jopan.model.nodes import Inlines, Span
from jopan.read.markdown.around import parts_within
from jopan.read.markdown.inline.autolink import angle_link, bare_url
from jopan.read.markdown.inline.characters import entity, escape, newline
from jopan.read.markdown.inline.citation import citation_brackets, tex_citation
from jopan.read.markdown.inline.comment import comment
from jopan.read.markdown.inline.emphasis import delimiter_run
from jopan.read.markdown.inline.footnote import footnote_mark, inline_footnote
from jopan.read.markdown.inline.foreign import foreign_line, foreign_markup
from jopan.read.markdown.inline.html import embedded_page, html_tag, stray_tag
from jopan.read.markdown.inline.html_table import html_table
from jopan.read.markdown.inline.image import image
from jopan.read.markdown.inline.latex import tex_command, tex_tie
from jopan.read.markdown.inline.latex_floats import tex_float
from jopan.read.markdown.inline.link import link
from jopan.read.markdown.inline.math import code_or_math
from jopan.read.markdown.inline.reference import bare_reference, bracketed_reference, tex_reference
from jopan.read.markdown.inline.scanner import InlineRule, Scanner
from jopan.read.markdown.inline.script import script_element
from jopan.read.markdown.inline.shortcode import shortcode
from jopan.read.markdown.inline.span import span
from jopan.read.markdown.inline.stray_attributes import stray_attributes
from jopan.read.markdown.inline.tex_colors import tex_color, tex_phantom
from jopan.read.markdown.inline.typography import quote, script
from jopan.read.markdown.inline.wiki import block_mark, wiki_link
from jopan.read.markdown.inline.withholding import (
    stray_condition,
    styled_tag,
    withheld_parts,
    withheld_tag,
    withheld_tag_end,
)
from jopan.read.markdown.pending import Scanned
from jopan.read.markdown.source import Source
from jopan.read.markdown.tidy import merged
from jopan.read.myst.roles import role, substitution

# The rules to try, in order, by the character that starts their syntax.
_RULES: dict[str, list[InlineRule]] = {
    "\n": [foreign_line, newline],
    "\\": [
        tex_float,
        tex_color,
        tex_phantom,
        tex_command,
        code_or_math,
        tex_reference,
        tex_citation,
        foreign_markup,
        escape,
    ],
    "`": [foreign_markup, code_or_math],
    "$": [code_or_math],
    "*": [delimiter_run],
    "_": [delimiter_run],
    "~": [tex_tie, script, delimiter_run],
    '"': [quote],
    "'": [quote],
    "=": [delimiter_run],
    "[": [wiki_link, footnote_mark, bracketed_reference, span, link, citation_brackets],
    "!": [wiki_link, image],
    "^": [inline_footnote, block_mark, script],
    "@": [bare_reference],
    "{": [
        tex_color,
        role,
        substitution,
        shortcode,
        stray_condition,
        stray_attributes,
        foreign_markup,
    ],
    "<": [
        comment,
        script_element,
        withheld_tag,
        angle_link,
        html_table,
        embedded_page,
        html_tag,
        withheld_tag_end,
        stray_tag,
        styled_tag,
    ],
    "%": [comment],
    "&": [entity],
    "h": [bare_url],
    "w": [bare_url],
}


def read_inlines(text: str, at: Position, source: Source) -> Inlines:
    """Parse text in which only a line fits, such as a title or a cell."""
    if not text:
        return ()
    scanner = Scanner(text, at, source, _RULES)
    inlines = merged(scanner.read(0, len(text)), trim=True)
    return (
        (Span(at, inlines, conditions=tuple(scanner.conditions)),)
        if scanner.conditions
        else inlines
    )


def scan_paragraph(text: str, at: Position, source: Source) -> list[Scanned]:
    """Parse a paragraph's text, which may have equations, figures and other blocks in it."""
    scanner = Scanner(text, at, source, _RULES)
    foreign_line(scanner)
    parts = scanner.scan(0, len(text), blocks=True)
    for tag in scanner.tags:
        parts = parts_within(parts, tag)
    return withheld_parts(parts, tuple(scanner.conditions)) if scanner.conditions else parts
