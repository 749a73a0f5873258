"""Code spans, inline math and display math, as `Verbatim` finds them."""

import re

from msgspec.structs import replace

from jopan.model.macros import brace_pairs
from jopan.model.nodes import CodeSpan, Equation, Math, Span, Value
from jopan.read.dialects import bookdown, knitr, quarto
from jopan.read.markdown.around import as_tag, within
from jopan.read.markdown.attributes import NO_ATTRIBUTES, Attributes, read_attributes
from jopan.read.markdown.conditions import conditions_of, guarded
from jopan.read.markdown.inline.link import attributes_after
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.verbatim import Stretch, without_comments
from jopan.read.myst.tex import aligned
from jopan.read.myst.vocabulary import EQUATION_LABEL, label

_BEFORE_LABEL = re.compile(r"[^\S\n]*+\n?[^\S\n]*+(?=\{\s*[#.])")
_STARTS_AS_TEX = re.compile(r"[ \t]*+(?:\n|\Z|\\[A-Za-z])|[^\n\]가-힣]{0,80}[=^]")
_ENDS_LINE = re.compile(r"\\\][ \t]*(?:\n|\Z)")
_BEFORE_WORD = re.compile(r"[)'\"”’]? ?[가-힣]++[ .,](?![^\n$]*[\\=^_])")  # "수식은 $$ 로 감싼다"
_RAW_FORMAT = re.compile(r"\{=\w+\}")
_STOP = re.compile(r"[ \t]*+([.,;])(?=\s|\Z)")
_LONGEST_WRAPPED = 20  # A formula this short has a line to itself only because the text wrapped.
_DISPLAYED = re.compile(
    r"\s*\\begin\{(?:equation|(?:fl)?align|alignat|gather|multline|eqnarray)\*?\}"
)
_NUMBERED = re.compile(r"\\(?:tag|label)\b")
_AFTER_DISPLAY = re.compile(r"[ \t]*+[.,;]?[ \t]*+(?:\n|\Z)")
_INTERTEXT = re.compile(r"(?:\\\\\s*+)?\\(?:short)?intertext\s*+(?=\{)")
_ALIGNMENT = re.compile(r"\s*\\begin(\{(?:align|gather)\*?\})")
_ROWS_END = re.compile(
    r"(?:\s*\\\\)?(?:\s*\\end\{(?:equation|(?:fl)?align|gather|multline|eqnarray|split|subequations)[a-z*]*\})+\Z"
)
_END = re.compile(r"\\end\{[A-Za-z]+\*?\}")


def code_or_math(scanner: Scanner) -> bool:
    found = scanner.verbatim.at(scanner.pos)
    if not found:
        return _stray_closer(scanner)
    if found.end > scanner.end:
        return False
    match found.kind:
        case "text":
            return scanner.add_text(found.content, found.end)
        case "code":
            return _code(scanner, found)
        case "math" if scanner.allows_blocks and _DISPLAYED.match(found.content):
            return _display(scanner, found)
        case "display" if _is_inline(scanner, found):
            return scanner.add(Math(scanner.at, _tex(scanner, found)), found.end)
        case "math":
            return scanner.add(Math(scanner.at, _tex(scanner, found)), found.end)
        case "display":
            return _display(scanner, found)
    return _unclosed(scanner, found)


def _is_inline(scanner: Scanner, found: Stretch) -> bool:
    """As in kramdown, `$$` makes a display only on lines of its own."""
    if not scanner.source.math_is_inline or scanner.text[found.start] != "$":
        return False
    tex = found.content
    if not tex.strip() or _DISPLAYED.match(tex) or _NUMBERED.search(tex):
        return False
    is_alone = scanner.verbatim.starts_line(found.start) and scanner.match(
        _AFTER_DISPLAY, found.end
    )
    is_block = is_alone and ("\n" in tex or found.start == 0 or len(tex) > _LONGEST_WRAPPED)
    return not is_block and not scanner.match(_BEFORE_LABEL, found.end)


def _code(scanner: Scanner, found: Stretch) -> bool:
    if found.content.startswith(quarto.INLINE_CELL):
        expression = found.content.removeprefix(quarto.INLINE_CELL).strip()
        if expression and scanner.source.cell_defaults.get("eval", True):
            return scanner.add(Value(scanner.at, "", code=expression), found.end)
    elif knitr.is_inline(found.content, scanner.source.file):
        scanner.source.report.ignored(scanner.at, "{r}", knitr.DOES_NOT_RUN, knitr.ADVICE)
    end = found.end
    if scanner.text.startswith("{.", end):  # `x`{.python} is set like any other code.
        typed, end = attributes_after(scanner, end)
        if conditions := conditions_of(scanner.at, typed):
            code = CodeSpan(scanner.at, found.content)
            return scanner.add(Span(scanner.at, (code,), conditions=conditions), end)
        after_language = replace(typed, classes=typed.classes[1:])
        scanner.source.watch(after_language, scanner.at, "on inline code")
        span = Span(scanner.at, (CodeSpan(scanner.at, found.content),))
        return scanner.add(within(span, (as_tag(typed.authored, scanner.at),)), end)
    if raw := scanner.match(_RAW_FORMAT, end):
        scanner.source.not_read(scanner.at, f"raw {raw[0]} text", "write it as Markdown")
    return scanner.add(CodeSpan(scanner.at, found.content), end)


def _tex(scanner: Scanner, found: Stretch) -> str:
    typed = without_comments(found.content).replace("\xa0", " ")
    if "`" in typed and (shown := knitr.with_inline_as_code(typed, scanner.source.file)) != typed:
        scanner.source.report.ignored(scanner.at, "{r}", knitr.DOES_NOT_RUN, knitr.ADVICE)
        typed = shown
    tex = "\n".join(line.rstrip(" ") for line in typed.split("\n")).strip()
    is_control_space = (len(tex) - len(tex.rstrip("\\"))) % 2
    return f"{tex} " if is_control_space else tex


def _display(scanner: Scanner, found: Stretch) -> bool:
    tex = _tex(scanner, found)
    if not tex:
        return scanner.add_text(scanner.text[found.start : found.end], found.end)
    if scanner.allows_blocks and "\n" in found.content[len(found.content.rstrip()) :]:
        tex = with_line_end(tex)
    tex = bookdown.with_labels(aligned(tex) if scanner.source.myst.is_on else tex)
    typed, end = _label(scanner, found.end)
    if not scanner.allows_blocks:
        if typed.anchor:
            hint = "move it to a paragraph, or remove the label"
            scanner.error("an equation cannot be numbered here", hint)
        typed = scanner.source.watch(typed, scanner.at, "on an equation")
        math = Math(scanner.at, rf"\displaystyle {tex}")
        conditions = conditions_of(scanner.at, typed)
        span = Span(math.at, (math,), authored=typed.authored, conditions=conditions)
        return scanner.add(span if typed.classes or typed.pairs or conditions else math, end)
    if stop := scanner.match(_STOP, end):  # It would start the next line, all alone.
        tex = _punctuated(tex, stop[1])
        later, end = _label(scanner, stop.end())
        typed = typed.followed_by(later)
    typed = scanner.source.watch(typed, scanner.at, "on an equation")
    above = found.content[: len(found.content) - len(found.content.lstrip())].count("\n")
    equation = Equation(scanner.at, tex, anchor=typed.anchor, authored=typed.authored)
    equation = guarded(replace(equation, lines_above=above), typed)
    if "intertext" in tex and not equation.conditions and not equation.anchor:
        equation = _before_last_text(scanner, found, equation)
    return scanner.add(equation, end)


def _before_last_text(scanner: Scanner, found: Stretch, equation: Equation) -> Equation:
    """Add the rows and each `\\intertext` between them, as prose that can wrap. Return the rest."""
    name = _ALIGNMENT.match(equation.tex)
    marks = list(_INTERTEXT.finditer(scanner.text, found.start, found.end))
    tex, pairs, pos, opening = equation.tex, brace_pairs(equation.tex), 0, ""
    cuts = list(_INTERTEXT.finditer(tex))
    if not name or len(cuts) != len(marks) or not all(cut.end() in pairs for cut in cuts):
        return equation
    for cut, mark in zip(cuts, marks):
        close = scanner.closing_brace(mark.end())
        if cut.start() < pos or not close:
            continue
        scanner.nodes.append(
            replace(equation, tex=rf"{opening}{tex[pos : cut.start()]}\end{name[1]}")
        )
        scanner.nodes += scanner.read(mark.end() + 1, close)
        equation = replace(equation, at=scanner.position(close), lines_above=0)
        pos, opening = pairs[cut.end()] + 1, rf"\begin{name[1]}"
    return replace(equation, tex=opening + tex[pos:])


def with_line_end(tex: str) -> str:
    """Keep the end of a last line that has a `%`: only with one may that start a comment."""
    return f"{tex}\n" if "%" in tex.rpartition("\n")[2] else tex


def _label(scanner: Scanner, pos: int) -> tuple[Attributes, int]:
    if myst := scanner.source.myst.is_on and scanner.match(EQUATION_LABEL, pos):
        return Attributes(label(myst[1])), myst.end()
    gap = scanner.match(_BEFORE_LABEL, pos)
    found = read_attributes(scanner.text, gap.end(), scanner.end) if gap else None
    return found or (NO_ATTRIBUTES, pos)


def _punctuated(tex: str, stop: str) -> str:
    """End a formula, or the last row of an alignment, with a full stop or a comma."""
    ending = _ROWS_END.search(tex, max(0, len(tex) - 80))
    cut = ending.start() if ending else len(tex)
    if "%" in tex[:cut].rpartition("\n")[2]:  # A comment would swallow it.
        stop = f"\n{stop}"
    return tex[:cut] + stop + tex[cut:]


def _unclosed(scanner: Scanner, found: Stretch) -> bool:
    opener = scanner.text[found.start : found.end]
    if opener == r"\[" and not (
        scanner.verbatim.starts_line(found.start) and scanner.match(_STARTS_AS_TEX, found.end)
    ):
        return False  # An escaped bracket.
    hint = f"end the equation with {found.content}"
    if opener == "$$":
        hint = r"add the missing $$, or type \$ for a dollar sign"
    message, is_in_prose = f"this {opener} is never closed", scanner.match(_BEFORE_WORD, found.end)
    is_jekyll = scanner.source.math_is_inline and not scanner.verbatim.starts_line(found.start)
    if opener == "$$" and (is_jekyll or is_in_prose):
        scanner.warning(f"{message}, so it is shown as text", hint)
    else:
        scanner.error(message, hint)
    return scanner.add_text(opener, found.end)


def _stray_closer(scanner: Scanner) -> bool:
    if scanner.text[scanner.pos] != "\\" or not scanner.verbatim.starts_line(scanner.pos):
        return False
    if closer := scanner.match(_ENDS_LINE) or scanner.match(_END):
        message = f"this {closer[0].strip()} closes no equation"
        scanner.error(message, "remove it, or put the formula between $$")
        return closer[0].startswith(r"\end") and scanner.add_text(closer[0], closer.end())
    return False
