"""Find code and math, inside which no other syntax counts.

Paragraphs, table rows and brackets all need to step over these before inlines are parsed.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from jopan.base.patterns import regex

HANGUL = regex("[가-힣]")
_TEXT_COMMAND = r"\\(?:text[a-z]*+|(?:short)?intertext|[mhf]box|tag)"
_GROUP = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"  # Braces, three deep.
TEX_TEXT = _TEXT_COMMAND + _GROUP
_WORDS_AS_TEXT = regex(TEX_TEXT)
_ENVIRONMENT = (
    r"(?:subequations|equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|split|aligned"
    r"|alignedat|gathered|[dr]?cases|array|[pbBvV]?matrix|CD)\*?"
)
_BEGIN = regex(rf"\\begin\{{({_ENVIRONMENT})\}}")
_DELIMITER = regex(rf"\\(?:(begin|end)\{{({_ENVIRONMENT})\}}|.)", re.S)
INLINE_R = r"`(?:r|\{r\}) [^`\n]++`"  # knitr fills it in before anything reads the formula.
_INLINE_R = regex(INLINE_R)
_TICKS = regex("`+")
# Text that holds a dollar or a backtick, which ends no formula there: `\text{if $x_{1}$}`.
_NESTED = rf"(?:{_TEXT_COMMAND}(?!\{{[^{{}}$`]*+\}}){_GROUP}|{INLINE_R})"
_PLAIN = rf"(?:[^$\\`]++|(?!{_NESTED})\\.)*+"
_TO_DOLLAR = regex(rf"{_PLAIN}(?:{_NESTED}{_PLAIN}){{0,8}}+\$", re.S)
_SENTENCE = regex(r"^[^\n\\=^_{}%]*[가-힣][.:] *$", re.M)
# After a `$$` that is only spoken of: a particle or the word for a sign, or else words up to the
# start of a formula.
_MENTION = regex(
    r" ?(?:[와과을를은는]|으?로|기호\w*+|사이\w*+) [^$\\=^_]*+\$"
    r"|(?=[^$가-힣]*+[가-힣])[^$\\=^_]*+(?<=[\s(])\$\$[A-Za-z\\]"
)
_HOLDS_DOLLARS = regex(r"\\(?:\$|[a-z]*text|tag|[a-z]*box)|\{\{<|%")
_TO_DOLLARS = regex(r"(?:[^$\\]++|\\.|\$(?!\$))*+\$\$", re.S)
_TEX_SIGN = regex(r"\\[A-Za-z]|(?<!\\)[=^_]")
_LOOSE_TEX_SIGN = regex(r"(?<!\\)[+<>{|(]|^\s[^가-힣]*\s$")
_WORD = regex(r"(?<![A-Za-z\\])[A-Za-z]{2,}+(?!\()")  # Neither a command nor `log(x)`.
_LONG_WORD = regex(r"\b(?!sin|cos|tan|log|exp|min|max)[a-z]{3,}+(?!\()")
_OPERATION = regex(r"[\w)]\s*+[-+*/=<>]\s*+[-\w(]|\w\(")
_COMMENT = regex(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_SURELY_MATH = regex(r"[^\s\d].*(?<!\s)")  # A quick test, for most formulas.
_DOLLAR = regex(r"(?<!\\)\$")
# What lies between the dollars of R's `df$a + df$b`: a column, and at last another object.
_BETWEEN_COLUMNS = regex(r"[A-Za-z가-힣][\w.]*+[^\\{}^]*[-+*/~=<>,(\s]([A-Za-z][\w.]*+)")
_START = regex(r"[\\`$]")


class Stretch(NamedTuple):
    # An "open" stretch is an opener of display math whose closer, in `content`, never comes.
    kind: Literal["text", "code", "math", "display", "open"]
    start: int
    end: int
    content: str


class Verbatim:
    def __init__(self, text: str) -> None:
        self.text = text

    def at(self, pos: int) -> Stretch | None:
        """Return the stretch that the backslash, backtick or dollar at `pos` starts."""
        char = self.text[pos]
        if char == "$":
            return self._display(pos) if self.text.startswith("$$", pos) else self._dollar(pos)
        return self._code(pos) if char == "`" else self._backslash(pos)

    def outside(self, pattern: re.Pattern[str], pos: int = 0) -> Iterator[re.Match[str] | Stretch]:
        """Yield the stretches, and the unescaped matches of a pattern that lie between them."""
        text = self.text
        start, match = _START.search(text, pos), pattern.search(text, pos)
        while start or match:
            if match and (not start or match.start() < start.start()):
                yield match
                pos = match.end()
            elif start and (stretch := self.at(start.start())):
                yield stretch
                pos = stretch.end
            elif start:
                pos = start.end()
                if start[0] == "\\":
                    pos += 1  # The character that it escapes.
            if start and start.start() < pos:
                start = _START.search(text, pos)
            if match and match.start() < pos:
                match = pattern.search(text, pos)

    def starts_line(self, pos: int) -> bool:
        while pos and self.text[pos - 1] in " \t":
            pos -= 1
        return not pos or self.text[pos - 1] == "\n"

    def _code(self, pos: int) -> Stretch:
        text, inner = self.text, pos
        while text.startswith("`", inner):
            inner += 1
        runs = self._tick_runs.get(inner - pos, [])
        index = bisect_left(runs, inner)
        if index == len(runs):
            return Stretch("text", pos, inner, text[pos:inner])
        content = text[inner : runs[index]].replace("\n", " ")
        if content[0] == content[-1] == " " and content.strip(" "):
            content = content[1:-1]
        return Stretch("code", pos, runs[index] + inner - pos, content)

    def _display(self, pos: int) -> Stretch:
        closer = _TO_DOLLARS.match(self.text, pos + 2)
        is_mention = _MENTION.match(self.text, pos + 2)
        if closer and not is_mention and not _is_prose(without_comments(closer[0][:-2])):
            return Stretch("display", pos, closer.end(), closer[0][:-2])
        return Stretch("open", pos, pos + 2, "$$")

    def _dollar(self, pos: int) -> Stretch | None:
        text = self.text
        if text.startswith("`", pos + 1) and not _INLINE_R.match(text, pos + 1):  # GitHub's $`…`$
            code = self._code(pos + 1)
            if code.kind == "code" and text.startswith("$", code.end):
                return Stretch("math", pos, code.end + 1, code.content)
        closer = _TO_DOLLAR.match(text, pos + 1)
        if not closer:
            return None
        tex, end = closer[0][:-1], closer.end()
        is_math = _is_math(text[pos - 1 : pos], tex, text[end : end + 1])
        return Stretch("math", pos, end, tex) if is_math else None

    def _backslash(self, pos: int) -> Stretch | None:
        text = self.text
        if begin := _BEGIN.match(text, pos):
            if end := self._closers.get(pos):
                return Stretch("display", pos, end, text[pos:end])
            return Stretch("open", pos, begin.end(), rf"\end{{{begin[1]}}}")
        if not text.startswith((r"\(", r"\["), pos):
            return None
        end = self._closers.get(pos)
        if not end:
            return Stretch("open", pos, pos + 2, r"\]") if text[pos + 1] == "[" else None
        tex = text[pos + 2 : end - 2]
        if text[pos + 1] == "(":
            return Stretch("math", pos, end, tex) if tex.strip() else None
        if _DOLLAR.search(tex) and _DOLLAR.search(_WORDS_AS_TEXT.sub("", tex)):
            return None  # Escaped brackets, around text that has a formula.
        if _TEX_SIGN.search(tex) or (self.starts_line(pos) and _LOOSE_TEX_SIGN.search(tex)):
            return Stretch("display", pos, end, tex)
        return None

    @cached_property
    def _tick_runs(self) -> dict[int, list[int]]:
        runs: dict[int, list[int]] = {}
        for run in _TICKS.finditer(self.text):
            runs.setdefault(len(run[0]), []).append(run.start())
        return runs

    @cached_property
    def _closers(self) -> dict[int, int]:
        """Map each `\\(`, `\\[` and `\\begin` to the end of its closer."""
        closers: dict[int, int] = {}
        waiting: dict[str, list[int]] = {}
        for found in _DELIMITER.finditer(self.text):
            char = found[0][1]
            if found[1] == "begin":
                waiting.setdefault(found[2], []).append(found.start())
            elif char in "([":
                waiting[")" if char == "(" else "]"] = [found.start()]  # These do not nest.
            elif openers := waiting.get(found[2] or char):
                closers[openers.pop()] = found.end()
        return closers


def without_comments(tex: str) -> str:
    """Authors put HTML comments in formulas too."""
    return _COMMENT.sub(" ", tex)


def _is_prose(tex: str) -> bool:
    """Whether this lies between a `$$` that was never closed and the next equation."""
    if "$" in tex and "$" in _INLINE_R.sub("", tex) and not _HOLDS_DOLLARS.search(tex):
        return True
    sentence = _SENTENCE.search(tex) if "\n" in tex else None
    return bool(sentence and tex.count("{", 0, sentence.end()) == tex.count("}", 0, sentence.end()))


def _is_math(before: str, tex: str, after: str) -> bool:
    """Tell `$tex$` from two prices, given the characters on either side."""
    if before == " " and _SURELY_MATH.fullmatch(tex):
        return True
    if not tex.strip():
        return False
    if (tex[0].isdigit() and after.isdigit()) or (before.isdigit() and tex[0] in ",~)"):
        return False
    if _is_between_columns(before, tex, after):
        return False
    loose_start, loose_end = tex[0].isspace(), tex[-1].isspace() and tex[-2:] != "\\ "
    opens_next = after == "\\" or (after.isascii() and after.isalnum())
    if loose_start != loose_end:
        return not opens_next and _is_lopsided_math(before, tex.strip())
    if loose_end and not _TEX_SIGN.search(tex) and len(_LONG_WORD.findall(tex)) > 1:
        return False  # `a $ sign and a $ again`
    is_price = tex[0].isdigit() and (opens_next or tex[-1].isdigit())  # `$5이고$x$`
    if is_price or loose_start or before.isdigit():  # `20$와 30$`
        return not HANGUL.search(tex) or bool(_TEX_SIGN.search(tex))
    return True


def _is_between_columns(before: str, tex: str, after: str) -> bool:
    """Whether both dollars pick a column, as in R's `df$a + df$b`."""
    follows_object = before.isascii() and (before.isalnum() or before in (")", "]"))
    found = _BETWEEN_COLUMNS.fullmatch(tex) if follows_object else None
    if not found:
        return False
    is_same_object = len(found[1]) > 1 and found[1][-1] == before
    return is_same_object or bool(HANGUL.match(tex)) or (after.isascii() and after.isalpha())


def _is_lopsided_math(before: str, tex: str) -> bool:
    """Judge `$ a+b$` or `$x = 1 $`, with a space on one side, by what it holds."""
    has_command = bool(re.search(r"\\[A-Za-z]|\^", tex))
    if has_command and not tex[0].isdigit():
        return True
    bare = _WORDS_AS_TEXT.sub("", tex)
    if (before.isascii() and before.isalnum()) or HANGUL.search(bare):  # `US$ 5`, `20$ 또는 30$`
        return False
    if has_command or _OPERATION.search(bare):
        return len(_WORD.findall(bare)) < 2 or "=" in bare
    return tex[0].isalpha() and not _WORD.search(bare)
