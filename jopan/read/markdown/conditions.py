"""The classes, attributes and options that withhold, lowered to typed conditions.

A reader for another dialect calls `guarded` with its node's attributes, or `withheld` with
conditions of its own, such as `(SOLUTION,)`. Only the gate decides what they come to.
"""

import re
from collections.abc import Iterator
from typing import Literal, TypeVar, cast

from msgspec.structs import replace

from jopan.base.diagnostics import Position, suggest
from jopan.base.patterns import regex
from jopan.model.nodes import (
    DRAFT,
    HIDDEN,
    SOLUTION,
    Box,
    Clause,
    Condition,
    Conditions,
    Element,
    Heading,
    Lab,
)
from jopan.read.dialects import quarto
from jopan.read.markdown.attributes import Attributes

E = TypeVar("E", bound=Element)

SOLUTION_NAMES = (
    "sol",
    "soln",
    "solution",
    "solutions",
    "answer",
    "answers",
    "풀이",
    "정답",
    "해답",
)
_CLASSES = {
    **dict.fromkeys(SOLUTION_NAMES, SOLUTION),
    **dict.fromkeys(("hidden", "notes", "d-none", "remove-cell"), HIDDEN),
    "draft": DRAFT,
}
_CHOOSERS = ("content-visible", "content-hidden")
_NEAR_CHOOSER = regex(r"con[a-z]{3,6}-?(?:h[id]|v[is]|invis)")
_CLAUSE = regex(r"(when|unless)-(format|profile|meta)")
_NEAR_CLAUSE = regex(r"(?:when|unless)(?:-|\Z)|(?:.*-)?(?:profile|edition)s?\Z")
_UNSEEN_STYLE = regex(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))")
_SOLUTION_CLASS = regex(
    r"(?:callout|exercise|model|sample)-(?:solution|answer)s?"
    r"|(?:sol|solution|answer)s?-(?:key|only|block|text)|solution-box|모범답안"
)
_PRIVATE_CLASS = regex(
    r"(?:instructor|teacher|lecturer|professor|speaker|staff|ta)s?-(?:only|notes?)"
    r"|(?:callout-)?(?:instructors?|private|secret|confidential)|hide|invisible"
    r"|(?:교수|강사|교사|조교)용|비공개"
)
# A title that says only what it answers, and how to unfold it. Not "풀이 전략" or "Solution paths".
_NUMBERED = r"[(\[]?(?:\d[\d.-]*+[a-z]?|[a-z]\b)[)\]]?"
_ANSWER = r"(?:(?:모범|예시) ?)?(?:풀이|정답|해답|해설|답안?)"
_SOLUTION_TITLE = regex(
    rf"(?:(?:(?:연습 ?)?문제|연습|과제|퀴즈|예제) ?)?(?:{_NUMBERED}번?)?의? ?"
    rf"{_ANSWER}(?:(?: 및|과|와|[,/·])? ?{_ANSWER})?"
    r"(?:[을를]? ?(?:보기|확인(?:하기)?|펼치기|열기|보려면 (?:클릭|누르)\w*))?"
    rf"(?: ?{_NUMBERED})?(?: ?\(?클릭\w*)?"
    r"|(?:click (?:here )?(?:for|to) )?(?:(?:show|see|view|reveal) )?(?:(?:the|sample|model) )?"
    rf"(?:(?:exercise|problem|question) {_NUMBERED}:? )?(?:solution|answer)s?(?: key)?"
    rf"(?: (?:to|for)(?: exercise| problem| question| [\w-]*[\d_-][\w-]*|\Z))?(?: ?{_NUMBERED})?"
    r"(?: \(click[a-z ]*)?",
    re.IGNORECASE,
)
_LONGEST_SOLUTION_TITLE = 80
_EDGES = regex(r"^\W+|\W+\Z")  # Punctuation, brackets and emoji.
_WITHHELD_IN_STRING = regex(r"<!--(?s:.*?)(?:-->|\Z)|\[[^\[\]]*+\](\{[^{}]*+\})")
# For braces that cannot be read as attributes, but were surely meant to withhold.
MEANT_TO_WITHHOLD = regex(
    rf"(?<!\w)\.(?:{'|'.join((*_CLASSES, *_CHOOSERS))})(?![\w-])|{_CLAUSE.pattern}\s*=",
    re.IGNORECASE,
)
_TRUTHS = {
    **dict.fromkeys(("true", "yes", "on", "y", "t", "1"), True),
    **dict.fromkeys(("false", "no", "off", "n", "f", "0"), False),
}


def withheld(node: E, conditions: Conditions) -> E:
    """Add conditions to a node. On a heading, they do not reach its section: see `guarded`."""
    return replace(node, conditions=node.conditions + conditions) if conditions else node


def guarded(node: E, typed: Attributes) -> E:
    """Give a node the conditions that its attributes state. A heading's hold for its section."""
    conditions = conditions_of(node.at, typed)
    if conditions and isinstance(node, Heading):
        return cast(E, replace(node, scope=node.scope + conditions))
    return with_lecture(withheld(node, conditions), typed)


def with_lecture(node: E, typed: Attributes) -> E:
    """Let `lecture` hold back a node that has no field for it."""
    if "lecture" not in typed.pairs or isinstance(node, Heading | Box | Lab):
        return node
    return withheld(node, (Condition("lecture", at=node.at, typed=typed.get("lecture")),))


def unknown(at: Position, typed: str) -> Condition:
    return Condition("unknown", at=at, typed=typed)


def conditions_of(at: Position, typed: Attributes) -> Conditions:
    found = [SOLUTION] if typed.anchor.startswith("sol-") else []
    if typed.classes or typed.pairs:
        found += _of_classes(at, typed)
        found += _of_clauses(at, typed)
        found += [HIDDEN] if _is_unseen(typed) else []
        found = found or [Condition("private", at=at, typed=name) for name in _private(typed)]
    return tuple(found)


def may_be_private(class_name: str) -> bool:
    return bool(_PRIVATE_CLASS.fullmatch(_plain(class_name)))


def _private(typed: Attributes) -> list[str]:
    names = [f".{name}" for name in typed.classes if may_be_private(name)]
    typed.acted_on(*names)
    return names


def public_part(text: str) -> str:
    """Return a plain string, in which the gate finds nothing, without what it would withhold."""

    def kept(found: re.Match[str]) -> str:
        return found[0] if found[1] and not MEANT_TO_WITHHOLD.search(found[1]) else ""

    return _WITHHELD_IN_STRING.sub(kept, text)


def is_condition(class_name: str) -> bool:
    name = _plain(class_name)
    return name in _CLASSES or bool(_NEAR_CHOOSER.match(name))


def is_solution(typed: Attributes) -> bool:
    return typed.anchor.startswith("sol-") or any(
        name.lower() in SOLUTION_NAMES for name in typed.classes
    )


def is_solution_title(title: str) -> bool:
    """Whether a folded block or a callout says no more of itself than "정답" or "Solution"."""
    words = _EDGES.sub("", " ".join(title[:_LONGEST_SOLUTION_TITLE].split()))
    return bool(_SOLUTION_TITLE.fullmatch(words))


def truth(text: str) -> bool | None:
    """Read a boolean as YAML, R or Python spells it."""
    return _TRUTHS.get(text.partition("#")[0].strip().strip("\"'").lower())


def flags(front_matter: Attributes) -> dict[str, bool]:
    """Return the keys that are true or false. A number is neither."""
    values = ((key, truth(text)) for key, text in front_matter.pairs.items() if not text.isdigit())
    return {key: value for key, value in values if value is not None}


def of_front_matter(at: Position, typed: Attributes) -> Conditions:
    """`draft: true` is `published: false` in Jekyll, and `publish: false` in Obsidian."""
    found = []
    if "draft" in typed.pairs and (is_draft := truth(typed.get("draft"))) is not False:
        found.append(DRAFT if is_draft else unknown(at, '"draft"'))
    if False in (truth(typed.get("published")), truth(typed.get("publish"))):
        found.append(DRAFT)
    return tuple(found)


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")


def _of_classes(at: Position, typed: Attributes) -> Iterator[Condition]:
    for name in typed.classes:
        if _SOLUTION_CLASS.fullmatch(_plain(name)):
            typed.acted_on(f".{name}")
            yield SOLUTION
    for name in filter(is_condition, typed.classes):
        typed.acted_on(f".{name}")
        if condition := _CLASSES.get(_plain(name)):
            yield condition
        elif _plain(name) not in _CHOOSERS:
            yield unknown(at, f'".{name}" ({suggest(name, _CHOOSERS, "no such class")})')


def _of_clauses(at: Position, typed: Attributes) -> Iterator[Condition]:
    """As in Quarto, all clauses must hold. Without a class, they say when it is visible."""
    classes = set(map(_plain, typed.classes))
    keys = [key for key in typed.pairs if _NEAR_CLAUSE.match(_plain(key))]
    clauses = {key: _clause(_plain(key), typed.get(key).strip()) for key in keys}
    known = tuple(filter(None, clauses.values()))
    if faulty := [key for key, clause in clauses.items() if not clause]:
        yield unknown(at, f'{faulty[0]}="{typed.get(faulty[0])[:40]}"')
    elif "content-hidden" in classes:
        yield Condition("hidden", known, at)
    elif known:
        yield Condition("visible", known, at)
    elif "content-visible" in classes and typed.pairs.keys() - {"title"}:
        yield unknown(at, '".content-visible" with these attributes')


def _clause(key: str, value: str) -> Clause | None:
    if not (found := _CLAUSE.fullmatch(key)) or not value:
        return None
    about = cast(Literal["format", "profile", "meta"], found[2])
    name = quarto.output_of(value) if about == "format" else value
    return None if name is None else Clause(about, name, wanted=found[1] == "when")


def _is_unseen(typed: Attributes) -> bool:
    """In HTML, `hidden` hides whatever its value. `visibility` is Quarto's, for slides."""
    unseen = {
        "hidden": "hidden" in typed.pairs,
        "style": _UNSEEN_STYLE.search(typed.pairs.get("style", "").lower()),
        "visibility": typed.pairs.get("visibility") == "hidden",
    }
    keys = [key for key, hides in unseen.items() if hides]
    typed.acted_on(*keys)
    return bool(keys)
