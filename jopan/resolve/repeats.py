"""`식 @eq-a` and `@sec-a절`: the author has typed a word that the reference brings along."""

import re

from msgspec.structs import replace

from jopan.base.patterns import regex
from jopan.model.nodes import CrossReference, Inline, Inlines, Link, Reference, Span, Text
from jopan.model.plain import plain_text

_OPENING = regex(r"([^\W\d_]+)\s?\(?[\dA-Z]")  # "식 (1.1)", "제1장", "부록 A"
_CLOSING = regex(r"\d([가-힣]+)\Z")  # "1.1절"
# After "절" or "장", these leave no doubt that it is a word of its own, not the start of 절차.
_PARTICLE = r"(?:에서|에|의|을|은|이다|이|과|으로|부터|까지|도|만|처럼|보다)*(?![가-힣])"
_AS_A_RESULT = r"(?<=[그한본푼] )결과"  # "그 결과 @res-a가 성립한다" needs the word twice.
# Longer words that name a kind of the same thing, and so stand for the reference's own word. Most
# words of two syllables only happen to end alike, as do their compounds: 방식, 학습목표.
_KINDS = {
    "Equation": r"\bEq\.",
    "Figure": r"\bFig\.",
    "식": r"\bEq(?:\.|uation)|[수등공산]식|[가-힣]{2,}(?<![방형인지의상주음양서소증번휴])식",
    "표": r"도표|[가-힣]{2,}(?<![대목좌지발투살옴침음낌쉼호리])표|진리표|\bTable",
    "그림": r"[가-힣]+그림|\bFig(?:\.|ure)",
    "코드": r"[가-힣]{2,}(?<!유니)코드",
    "문제": r"(?:연습|확인|응용|심화|기출)문제",
}


def without_repeated_words(typed: Inlines, linked: Inlines) -> Inlines:
    """`linked` is `typed` with its references resolved."""
    result = list(linked)
    for index, (was, now) in enumerate(zip(typed, linked)):
        if was is now:
            continue
        is_named = isinstance(was, Reference) or (isinstance(was, Link) and not was.content)
        if not (is_named and isinstance(now, Span)):
            continue
        name = plain_text(now.content)
        if index and (word := _OPENING.match(name)):
            if name.endswith(")"):
                _drop_parentheses(result, index, word[1])
            pattern = rf"(?<!\w)(?!{_AS_A_RESULT}){re.escape(word[1])}\s?\Z"
            before = result[index - 1]
            if isinstance(before, Text) and _ends_in_kind(before, word[1]):
                result[index - 1] = Text(before.at, before.text.rstrip() + "\N{NO-BREAK SPACE}")
                result[index] = _without_opening(word[1], now)
            elif _is_styled_word(typed[max(0, index - 2) : index], word[1]):
                result[index] = _without_opening(word[1], now)
            else:
                result[index - 1] = _without(word[1], pattern, before)
        if index + 1 < len(result) and (word := _CLOSING.search(name)):
            pattern = rf"\A ?{word[1]}(?={_PARTICLE})"
            result[index + 1] = _without(word[1], pattern, result[index + 1])
    return tuple(result)


def _drop_parentheses(nodes: list[Inline], index: int, word: str) -> None:
    """In `식 (@eq-a)`, the number brings its own."""
    match nodes[index - 1 : index + 2]:
        case Text(text=before) as left, _, Text(text=after) as right:
            if re.search(rf"(?<!\w){word} ?\(\Z", before) and after.startswith(")"):
                nodes[index - 1] = _without("(", r"\(\Z", left)
                nodes[index + 1] = _without(")", r"\A\)", right)


def _is_styled_word(before: Inlines, word: str) -> bool:
    """As in `**그림** @fig-a`."""
    match before:
        case styled, Text(text=" "):
            return plain_text((styled,)) == word
    return False


def _ends_in_kind(text: Text, word: str) -> bool:
    if text.spoken or word not in _KINDS:
        return False
    last = text.text[text.text.rfind(" ", 0, -1) + 1 :]  # Searching all of it would be slow.
    return bool(re.search(rf"(?<![가-힣])(?:{_KINDS[word]})\s?\Z", last))


def _without_opening(word: str, node: Inline) -> Inline:
    if isinstance(node, Span | CrossReference):
        first, *rest = node.content
        return replace(node, content=(_without_opening(word, first), *rest))
    if isinstance(node, Text):
        return replace(node, text=node.text.removeprefix(word).lstrip())
    return node


def _without(word: str, pattern: str, node: Inline) -> Inline:
    """Remove a word or a sign where a pattern finds it."""
    if not isinstance(node, Text) or node.spoken or word.casefold() not in node.text.casefold():
        return node
    return Text(node.at, re.sub(pattern, "", node.text, flags=re.IGNORECASE))
