"""Terms: which uses are of one term, and the English that its first use in a chapter shows."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from jopan.model.book import Target
from jopan.model.nodes import Output, Outputs, Term
from jopan.model.plain import plain_text
from jopan.model.words import Words

Sense = tuple[str, str]  # One word with two meanings (분류: classification, taxonomy) is two terms.


def term_uses(targets: Mapping[str, Target]) -> list[Term]:
    return [t.node for t in targets.values() if type(t.node) is Term and t.outputs]


class Glossary:
    def __init__(self, uses: list[Term], plain_math: Mapping[str, str]) -> None:
        self.plain_math = plain_math
        # By anchor. A use without English has the word's latest sense, or else its first.
        self._english: dict[str, str] = {}
        self._uses = texts = [(term, self.text(term)) for term in uses]
        current = {text: term.en for term, text in reversed(texts) if term.en}
        for term, text in texts:
            if term.en:
                current[text] = term.en
            self._english[term.anchor] = current.get(text, "")

    def text(self, term: Term) -> str:
        return term.entry or plain_text(term.content, self.plain_math)

    def english(self, term: Term) -> str:
        return term.en or self._english.get(term.anchor, "")

    def sense(self, term: Term) -> Sense:
        return self.text(term), self.english(term).casefold()

    def by_sense(self) -> dict[Sense, list[Term]]:
        uses = defaultdict(list)
        for term, text in self._uses:
            uses[text, self.english(term).casefold()].append(term)
        return uses


class Glosses:
    """Adds the English to each term's first use in one chapter, in each output."""

    def __init__(self, glossary: Glossary, words: Words) -> None:
        self.glossary, self.words = glossary, words
        self.shown: dict[Sense, set[Output]] = defaultdict(set)

    def add(self, term: Term, outputs: Outputs) -> Term:
        sense = self.glossary.sense(term)
        names = (self.glossary.english(term), term.abbr)
        gloss = ", ".join(
            name for name in names if name.casefold() not in ("", sense[0].casefold())
        )
        if not gloss or not (first_in := outputs - self.shown[sense]):
            return term
        self.shown[sense] |= outputs
        gloss = self.words.filled("gloss", gloss)
        return replace(term, gloss=gloss, gloss_outputs=first_in)
