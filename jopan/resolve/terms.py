"""Terms: which uses are of one term, and the English that its first use in a chapter shows."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

import msgspec
from msgspec.structs import replace

from jopan.base.memory import Memory
from jopan.model.book import Chapter, once_a_chapter
from jopan.model.nodes import NOWHERE, OUTPUTS, Element, Inlines, Math, Output, Outputs, Term, Text
from jopan.model.plain import plain_text, title_leaves
from jopan.model.tree import find
from jopan.model.words import Words
from jopan.resolve.targets import can_be_label

Sense = tuple[str, str]  # One word with two meanings (분류: classification, taxonomy) is two terms.


class Use(msgspec.Struct, frozen=True):
    """A marked term. It has no position, and so stays equal when the prose above it grows."""

    anchor: str
    text: str
    title: Inlines
    en: str
    abbr: str
    also: tuple[str, ...]
    is_main: bool
    outputs: Outputs


Marked = list[tuple[str, list[Use]]]  # The slug of each text, with its uses in reading order.


@once_a_chapter
def term_texs(text: Chapter) -> list[str]:
    return [node.tex for node in find(text.find(Term), Math)]


def marked_terms(texts: list[Chapter], plain_math: Mapping[str, str], memory: Memory) -> Marked:
    """`plain_math` must have the `term_texs` of each text."""
    return [
        (text.slug, memory.recall(("terms", text), partial(_uses_in, text, plain_math)))
        for text in texts
    ]


def _uses_in(text: Chapter, plain_math: Mapping[str, str]) -> list[Use]:
    shown: dict[str, Outputs] = defaultdict(lambda: OUTPUTS)
    for narrowed in (node for node in text.find(Element) if node.outputs != OUTPUTS):
        for term in find([narrowed], Term):
            shown[term.anchor] &= narrowed.outputs
    uses = []
    for term in text.find(Term):
        if (outputs := shown[term.anchor]) and can_be_label(term.anchor):
            leaves = (Text(NOWHERE, term.entry),) if term.entry else title_leaves(term.content)
            title = tuple(replace(leaf, at=NOWHERE) for leaf in leaves)
            names = (_text(term, plain_math), title, term.en, term.abbr, term.also)
            uses.append(Use(term.anchor, *names, term.is_main, outputs))
    return uses


def _text(term: Term, plain_math: Mapping[str, str]) -> str:
    return term.entry or plain_text(term.content, plain_math)


def english_of(marked: Marked) -> dict[str, dict[str, str]]:
    """Return the English of each use, by slug and anchor.

    A use without its own has the word's latest sense, or else its first.
    """
    current = {use.text: use.en for _, uses in marked[::-1] for use in uses[::-1] if use.en}
    english: dict[str, dict[str, str]] = {slug: {} for slug, _ in marked}
    for slug, uses in marked:
        for use in uses:
            if use.en:
                current[use.text] = use.en
            english[slug][use.anchor] = current.get(use.text, "")
    return english


class Glosses:
    """Adds the English to each term's first use in one chapter, in each output."""

    def __init__(
        self, english: Mapping[str, str], plain_math: Mapping[str, str], words: Words
    ) -> None:
        self.english, self.plain_math, self.words = english, plain_math, words
        self.shown: dict[Sense, set[Output]] = defaultdict(set)

    def add(self, term: Term, outputs: Outputs) -> Term:
        text, english = _text(term, self.plain_math), term.en or self.english.get(term.anchor, "")
        names = (name for name in (english, term.abbr) if name)
        gloss = ", ".join(name for name in names if name.casefold() != text.casefold())
        shown = self.shown[text, english.casefold()]
        if not gloss or not (first_in := outputs - shown):
            return term
        shown |= outputs
        return replace(term, gloss=self.words.filled("gloss", gloss), gloss_outputs=first_in)
