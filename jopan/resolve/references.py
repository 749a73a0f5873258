"""Turns references and citations into the words and numbers that readers see."""

import copy
import itertools
import re
import typing
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from jopan.base.diagnostics import Position, Report
from jopan.base.hints import Hints
from jopan.base.patterns import regex
from jopan.model.bibliography import EVERY_WORK, Bibliography, spellings
from jopan.model.book import Target
from jopan.model.nodes import (
    DRAFT,
    CiteForm,
    Equation,
    Inline,
    Inlines,
    Key,
    Math,
    Outputs,
    Reference,
    Span,
    Strong,
    Text,
)
from jopan.model.plain import plain_text
from jopan.model.tree import rewrite
from jopan.model.words import Words
from jopan.resolve.citations import Citations
from jopan.resolve.formats import UNKNOWN, text_and_math
from jopan.resolve.names import Names, joined

_IN_MATH = regex(r"\\(eqref|ref)\s*\{([^{}]*+)\}")
_CITE_FORMS = typing.get_args(CiteForm)
_WITH_YEAR = regex(r"\D(?:19|20)\d\d(?!\d)")  # As most citation keys are.
_UNRESOLVED = "??"
_PAGES = regex(r" (?:\d|pp?\.)")


class Keys:
    """Tells what follows an @: a label, a citation key, or a name that is only text."""

    def __init__(
        self, targets: Mapping[str, Target], bibliography: Bibliography, words: Words
    ) -> None:
        self.targets, self.works = targets, bibliography.works
        self.all_works = bibliography.keys
        kinds = [*words.box_kinds, "sec", "eq", "fig", "tbl", "lst", "line"]
        self.prefixes = tuple(kind + mark for kind in kinds for mark in "-:_")

    def over(self, targets: Mapping[str, Target]) -> "Keys":
        keys = copy.copy(self)
        keys.targets = targets
        return keys

    def is_citation(self, key: Key) -> bool:
        return key.name not in self.targets and key.name in self.works

    def is_mention(self, key: Key) -> bool:
        """Say whether `@name` is a user name or a decorator, not a mistyped label."""
        known = key.name in self.targets or key.name in self.works
        return not known and not key.name.startswith(self.prefixes)

    def of(self, reference: Reference) -> list[Key]:
        """Return a reference's keys, or none if it is only text."""
        if reference.form in _CITE_FORMS:
            return list(reference.keys)
        if reference.form != "plain":
            return [
                self._lowered(replace(k, name=k.name + k.tail, tail="")) for k in reference.keys
            ]
        keys = [self._lowered(self._longest(key)) for key in reference.keys]
        return [] if any(map(self.is_mention, keys)) else keys

    def citations(self, reference: Reference) -> Iterator[str]:
        is_tex = reference.form in _CITE_FORMS
        return (key.name for key in self.of(reference) if is_tex or self.is_citation(key))

    def _longest(self, key: Key) -> Key:
        """Move as much of its tail into a key's name as makes a citation key."""
        if not key.tail:
            return key
        name = next((name for name in spellings(key) if name in self.works), key.name)
        return replace(key, name=name, tail=(key.name + key.tail)[len(name) :])

    def _lowered(self, key: Key) -> Key:
        """Quarto's `@Fig-a` starts a sentence."""
        name = key.name[:1].lower() + key.name[1:]
        if self.is_mention(key) and name.startswith(self.prefixes):
            return replace(key, name=name)
        return key


class References:
    """Resolves the references of one chapter, and notes which labels they name."""

    def __init__(
        self, keys: Keys, citations: Citations, words: Words, suggest: Hints, report: Report
    ) -> None:
        self.keys, self.targets, self.citations = keys, keys.targets, citations
        self.words, self.suggest, self.report = words, suggest, report
        self.names = Names(self.targets, words, self._resolve_title)
        self.cited: set[str] = set()
        self.box = ""  # The anchor of the one being read. Its own lines need not name it.
        self._in_title = False

    def resolve(self, reference: Reference, outputs: Outputs) -> Span:
        at, keys = reference.at, self.keys.of(reference)
        if reference.form in _CITE_FORMS:
            return self._tex_citation(reference)
        if not keys:
            self._doubt_mention(reference)
        if keys and reference.form == "plain":
            last = keys[-1]
            if last.tail or (last.locator and not self.keys.is_citation(last)):
                return self._before_text(reference, keys, outputs)
        labels = [key.name for key in keys if not self.keys.is_citation(key)]
        known = [self._known(at, label, outputs) for label in labels]
        if not all(known) and self.report.forgives:
            # No box marks a warning, so the text does. A label is nothing for readers to see.
            parts = (
                self.resolve(replace(reference, keys=(key,), is_range=False), outputs)
                if key.name in self.targets or self.keys.is_citation(key)
                else Strong(at, (Text(at, _UNRESOLVED),))
                for key in keys
            )
            return Span(at, joined(((part,) for part in parts), ", ", at))
        if not keys or not all(known):
            return Span(at, (Text(at, reference.typed),))
        if reference.form == "ref" and labels and (number := self.targets[labels[0]].number):
            content: Inlines = (
                self.names.link(labels[0], text_and_math(number.strip("()"), at), at),
            )
        else:
            groups = (list(group) for _, group in itertools.groupby(enumerate(keys), self._kind_of))
            named = (self._name([key for _, key in group], reference) for group in groups)
            content = joined(named, "–" if reference.is_range else ", ", at)
        if len(content) == 1 and isinstance(content[0], Span) and content[0].spoken:
            return content[0]  # A citation knows best how it is read.
        return Span(at, content, spoken=plain_text(content))

    def in_brackets(self, brackets: Span) -> Span:
        """Make one citation of `[see @a; @b]`, unless it is prose that has references in it."""
        references = [node for node in brackets.content if isinstance(node, Reference)]
        if not all(map(self._only_cites, references)):
            for reference in references:
                self._doubt_mention(reference, in_brackets=True)
            return replace(brackets, role="")
        content: list[Inline] = []
        for before, node in itertools.pairwise((None, *brackets.content)):
            if isinstance(node, Reference):
                content += self.citations.inside_brackets(self.keys.of(node), node.at)
            elif (
                isinstance(before, Reference) and isinstance(node, Text) and _PAGES.match(node.text)
            ):
                content.append(Text(node.at, f",{node.text}"))
            elif node:
                content.append(node)
        return self.citations.bracketed(_unbracketed(content), brackets.at)

    def _only_cites(self, reference: Reference) -> bool:
        keys, cited = self.keys.of(reference), self.keys.citations(reference)
        if reference.form not in ("plain", "cite") or not keys or any(key.tail for key in keys):
            return False
        return sum(name in self.keys.works for name in cited) == len(keys)

    def _before_text(self, reference: Reference, keys: list[Key], outputs: Outputs) -> Span:
        """Resolve a reference that was read with some of the text after it."""
        *others, last = keys
        rest = last.tail + (f" [{last.locator}]" if last.locator else "")
        alone = replace(reference, keys=(*others, replace(last, tail="", locator="")))
        return Span(reference.at, (self.resolve(alone, outputs), Text(reference.at, rest)))

    def _tex_citation(self, reference: Reference) -> Span:
        at, form, keys = reference.at, reference.form, reference.keys
        known = (*self.keys.works, EVERY_WORK) if form == "nocite" else self.keys.works
        if unknown := [key.name for key in keys if key.name not in known]:
            for name in unknown:
                hint = self.suggest(name, self.keys.all_works)
                self.report.error_at(at, f'unknown citation key "{name}"', hint)
            return Span(at, (Text(at, reference.typed),))
        if form == "nocite":
            return Span(at, ())
        if form == "cite":
            return Span(at, self.citations.inside_brackets(keys, at))
        if form == "citet":
            return Span(at, joined(((self.citations.in_text(key, at),) for key in keys), ", ", at))
        return Span(at, joined(((self.citations.part(key, form, at),) for key in keys), ", ", at))

    def _doubt_mention(self, reference: Reference, in_brackets: bool = False) -> None:
        """Warn of an `@name` that stays text, if it looks like a mistyped citation."""
        key = reference.keys[0]
        name = key.name or key.tail
        if (
            self.keys.all_works
            and not self.keys.of(reference)
            and (in_brackets or _WITH_YEAR.search(name))
        ):
            hint = self.suggest(name, self.keys.all_works, "write \\@ if it is meant as text")
            self.report.warning_at(
                reference.at, f'"@{name}" is no citation key, so it stays text', hint
            )

    def in_math(self, node: Math | Equation, outputs: Outputs) -> Math | Equation:
        spoken = node.spoken if isinstance(node, Math) else ""

        def resolve(found: re.Match[str]) -> str:
            nonlocal spoken
            known = self._known(node.at, label := found[2].strip(), outputs)
            number = (self.targets[label].number if known else "") or UNKNOWN
            number = number if found[1] == "eqref" else number.strip("()")
            if found.end() == len(node.tex):
                spoken = number
            return rf"\text{{{number}}}"  # A tag is TeX already.

        tex = _IN_MATH.sub(resolve, node.tex)
        cites = tuple(found[2].strip() for found in _IN_MATH.finditer(node.tex))
        node = replace(node, tex=tex, cites=cites)
        return replace(node, spoken=spoken) if isinstance(node, Math) else node

    def _resolve_title(self, title: Inlines) -> Inlines:
        """Resolve a title that is quoted. One that it quotes in turn, perhaps itself, is not."""
        if self._in_title:
            return title
        self._in_title = True
        title = rewrite(
            title, (Span,), lambda n: self.in_brackets(n) if n.role == "citation" else n
        )
        title = rewrite(title, (Reference,), lambda node: self.resolve(node, frozenset()))
        self._in_title = False
        return title

    def _known(self, at: Position, label: str, outputs: Outputs) -> bool:
        if not (target := self.targets.get(label)):
            labels = (name for name in self.targets if "--" not in name)
            hint = self.suggest(label, itertools.chain(labels, self.keys.all_works))
            self.report.slip(at, f'unknown label "{label}"', hint)
            return False
        is_to_come = DRAFT in target.node.conditions  # Then the gap will close by itself.
        if (missing := outputs - target.outputs) and not is_to_come:
            message = f'"{label}" is left out of the {" and ".join(sorted(missing))} output'
            self.report.warning_at(at, message, "readers will look for it in vain")
        self.cited.add(label)
        return True

    def _kind_of(self, indexed: tuple[int, Key]) -> object:
        """Neighbours of one kind share their word or their brackets."""
        index, key = indexed
        if self.keys.is_citation(key):
            return "citation"
        target = self.targets[key.name]
        stands_alone = not target.number or key.locator
        return index if stands_alone else (target.word, key.bare, target.within)

    def _name(self, keys: list[Key], reference: Reference) -> Inlines:
        at, first = reference.at, keys[0]
        if self.keys.is_citation(first):
            if reference.form == "plain":
                return joined(((self.citations.in_text(key, at),) for key in keys), "–", at)
            return (self.citations.bracketed(self.citations.inside_brackets(keys, at), at),)
        locator = (Text(at, f", {first.locator}"),) if first.locator else ()
        if not self.targets[first.name].number:
            return self.names.of(first.name, at) + locator
        joint = "–" if reference.is_range else self.words.filled("list-separator")
        anchors, panels = [key.name for key in keys], [key.panel for key in keys]
        named = self.names.of_numbers(anchors, joint, at, panels, first.bare)
        box = self.targets[first.name].within
        if box in self.targets and box != self.box and not first.bare:
            named = self.names.of_lines(named, box, at)
        return named + locator


def _unbracketed(content: list[Inline]) -> Inlines:
    first, *middle, last = content
    assert isinstance(first, Text) and isinstance(last, Text)
    return (
        Text(first.at, first.text[1:].lstrip()),
        *middle,
        Text(last.at, last.text[:-1].rstrip()),
    )
