"""Makes a Korean particle agree with how the number or word before it is read."""

import re
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from jopan.base.patterns import regex
from jopan.model.nodes import (
    Break,
    CrossReference,
    Emphasis,
    Footnote,
    Link,
    Math,
    Node,
    Span,
    Strikeout,
    Strong,
    Term,
    Text,
)
from jopan.model.tree import with_children

N = TypeVar("N", bound=Node)
Ending = Literal["vowel", "rieul", "consonant"]

# (after a consonant, after a vowel, what may follow within the same particle)
_PAIRS = [
    ("은", "는", ""),
    ("이", "가", ""),
    ("을", "를", ""),
    ("과", "와", "는 도 의 만 만의 같이"),
    (
        "으로",
        "로",
        "는 도 의 만 만은 만의 서 서는 서도 서의 써 써는 써도 부터 부터는 부터도 부터의 까지",
    ),
    ("이나", "나", ""),
    ("이랑", "랑", "은 도"),
]
# The copula keeps 이 after a consonant, and may keep or drop it after a vowel.
_COPULAS = [
    ("이다", "다", ""),
    ("이라", "라", "고 고도 고는 는 도 면 서"),
    ("이란", "란", ""),
    ("이며", "며", ""),
    ("이고", "고", ""),
    ("이면", "면", ""),
    ("이므로", "므로", ""),
    ("이지만", "지만", ""),
    ("이어", "여", "서 야 도"),
    ("이었", "였", "다 고 으며 지만 는데 으나 으므로"),
]


def _forms() -> dict[str, tuple[str, str]]:
    forms = {}
    for table in (_PAIRS, _COPULAS):
        for closed, opened, tails in table:
            for tail in ("", *tails.split()):
                forms[opened + tail] = (closed + tail, opened + tail)
                if table is _PAIRS:
                    forms[closed + tail] = (closed + tail, opened + tail)
    del forms["면"], forms["고"], forms["여"]  # After a number these are also 3면, 1고 and 30여.
    return forms


_FORMS = _forms()
_RUN = regex(r"[가-힣]+")
# What explains a word is not read out: 최소제곱(LS), 「최소제곱 (LS)」. But 식 (A) and 1.1(b) are.
_GLOSS = regex(
    r"(?:(?<=[가-힣])|(?<=[A-Za-z]{4}))\([^()]+\)[」』”]?$|(?<=[가-힣]) \([^()]+\)[」』”]$"
)
_LONGEST_GLOSS = 200
_UNREADABLE = "\ufffc"  # Stands for a formula, code or a picture.
# A particle may stand across the edge of these, as in **@fig-a**를.
_READ_THROUGH = (Strong, Emphasis, Strikeout, Span, Term, Link, CrossReference)


def ending(spoken: str) -> Ending | None:
    """Return the last sound of a printed text, or None if its reading is not certain."""
    if re.search(r"[\dA-Za-z]['′]\)?$", spoken[-3:]) and spoken.count("'") < 2:  # 프라임
        return "consonant"
    text = _GLOSS.sub("", spoken[-_LONGEST_GLOSS:]).rstrip(")]」』”' ")
    last = text[-1:]
    if _RUN.fullmatch(last):
        final = (ord(last) - ord("가")) % 28
        return "vowel" if final == 0 else "rieul" if final == 8 else "consonant"
    if last in ("%", "∞"):  # 퍼센트, 무한대
        return "vowel"
    if last.isascii() and last.isdigit():
        digits = text.replace(",", "")
        zeros = len(digits) - len(digits.rstrip("0"))
        if 12 <= zeros < 16 and "." not in digits:  # 조; 영, 십, 백, 천, 만, 억 and 경 all close.
            return "vowel"
        return "rieul" if last in "178" else "consonant" if last in "036" else "vowel"
    if re.search(r"(?:^|[^A-Za-z])[A-Za-z]$|[A-Z]{2}$", text):  # Read letter by letter.
        return "rieul" if last in "lLrR" else "consonant" if last in "mMnN" else "vowel"
    return None


def agree(spoken: str, following: str) -> str:
    """Return the text that follows `spoken`, with its particle corrected if it starts with one."""
    run = _RUN.match(following)
    if not run or run[0] not in _FORMS or not (sound := ending(spoken)):
        return following
    closed, opened = _FORMS[run[0]]
    takes_open = sound == "vowel" or (sound == "rieul" and closed.startswith("으"))
    return (opened if takes_open else closed) + following[run.end() :]


def correct_particles(nodes: tuple[N, ...]) -> tuple[N, ...]:
    """Correct the text after each node that says, in `spoken`, what it printed."""
    return _corrected(nodes, "", "")[0]


def _corrected(nodes: tuple[Any, ...], spoken: str, typed: str) -> tuple[tuple[Any, ...], str, str]:
    """Just before these nodes stands the computed text `spoken`, or the author's text `typed`.

    Return those at their end too.
    """
    result: list = []
    for node in nodes:
        if type(node) is Text and not node.spoken:
            result.append(Text(node.at, agree(spoken, node.text)) if spoken else node)
            spoken, typed = "", typed[-_LONGEST_GLOSS:] + node.text
        elif type(node) is Math and not node.spoken:
            result.append(node)
            spoken, typed = "", _UNREADABLE
        elif type(node) is Span and node.role == "citation":
            result.append(with_children(node, correct_particles))
            # Set close to a word it is an aside, and is not read. Alone, it is a noun.
            is_aside = spoken or (typed and typed[-1] not in " (“‘「『·")
            spoken = (spoken or _korean(typed)) if is_aside else node.spoken
        elif type(node) in (Text, Math, Span) and node.spoken:
            result.append(node)
            spoken = node.spoken
        elif type(node) in _READ_THROUGH:
            content, spoken, typed = _corrected(node.content, spoken, typed)
            result.append(node if content is node.content else replace(node, content=content))
            if isinstance(node, Term) and node.gloss:
                spoken = spoken or _korean(typed)
        else:
            result.append(with_children(node, correct_particles))
            if type(node) is not Footnote:
                spoken, typed = "", "" if type(node) is Break else _UNREADABLE
    corrected = tuple(result)
    return nodes if corrected == nodes else corrected, spoken, typed


def _korean(typed: str) -> str:
    """Return a text if it ends in Hangul. How a foreign word is read, its author knows best."""
    text = _GLOSS.sub("", typed[-_LONGEST_GLOSS:].rstrip("\u00a0")).rstrip("」』”’")
    return text if _RUN.fullmatch(text[-1:]) else ""
