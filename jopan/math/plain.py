"""Reads a formula as plain Unicode text, for screen readers, copying, bookmarks and search."""

import re

from jopan.base.brackets import depth_change
from jopan.math.mathml import FUNCTION_APPLICATION, SCRIPTS, UNSEEN, MathNode

BLANK = "_"
_SMALL = {
    "^": dict(zip("0123456789+−=()niT⊤′∗∘†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵀᵀ′*°†")),
    "_": dict(zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")),
}
_DOUBLE_STRUCK = str.maketrans("CHNPQRZ", "ℂℍℕℙℚℝℤ")
_TYPED = str.maketrans("∣∥", "|‖")
_BRACES = frozenset("⏞⏟⎴⎵")
_OPERATOR = re.compile(r"[\s+−±×⋅/=<>,≠≤≥≈∼∈∉→∑∏∫]")
_BRACKETED = re.compile(r"\([^()]*\)")
# Control characters stand around a fraction or a higher root, and after a square root or script
# with no bracket, until it is known whether another factor touches it.
_OPENS, _CLOSES, _LOOSE_END = "\x01", "\x02", "\x03"
_MARKS = re.compile("[\x01-\x03]")
_FRACTION = re.compile("\x01([^\x01\x02]*)\x02")
_ENDS_FACTOR = re.compile(r"[\w)\]!′\u0300-\u036f\u20d7\x02\x03]")
_STARTS_FACTOR = re.compile(r"[\w(\[√∑∏∫∂∇‖^/\x01]")


def as_unicode(math: MathNode) -> str:
    # A function's name needs a space before a bare argument only: log x, but log(x).
    text = re.sub(f"{FUNCTION_APPLICATION}(?=[^\\W_]|√)(?![²³¹⁰-ₜ])", " ", _settled(_read(math)))
    return " ".join(text.replace(FUNCTION_APPLICATION, "").split())


def _settled(text: str) -> str:
    """Part a factor from what would take it in: (1/2)x is not 1/2x, and √2 x is not √2x."""

    def fraction(match: re.Match[str]) -> str:
        before = text[: match.start()].rstrip(" ")[-1:]
        touched = before == FUNCTION_APPLICATION or _ENDS_FACTOR.match(before)
        after = text[match.end() :].lstrip(" ")
        return f"({match[1]})" if touched or _STARTS_FACTOR.match(after) else match[1]

    text = _FRACTION.sub(fraction, text)
    return _MARKS.sub("", re.sub(f"{_LOOSE_END}(?=[^\\W_]|[√∑∏∫∂∇])(?![²³¹⁰-ₜᵀ])", " ", text))


def _read(element: MathNode) -> str:
    if element.tag in UNSEEN:
        return ""
    if element.is_leaf:
        text = element.text.translate(_TYPED)
        struck = element.attributes.get("mathvariant") == "double-struck"
        return text.translate(_DOUBLE_STRUCK) if struck else text
    parts = [part if isinstance(part, str) else _read(part) for part in element.content]
    if (element.accent or element.tag == "menclose") and not "".join(parts[:1]).strip():
        return BLANK  # A line under nothing, or a box around it.
    if accent := element.accent:
        return parts[0][:1] + accent + parts[0][1:]
    match element.tag:
        case "mspace":
            return "" if str(element.attributes.get("width")).startswith("-") else " "
        case "mfrac" if element.attributes.get("linethickness") == "0px":
            return ", ".join(parts)
        case "mfrac":
            divisor = _operand(parts[1], _is_product(element.children[1]))
            return f"{_OPENS}{_operand(parts[0])}/{divisor}{_CLOSES}"
        case "msqrt":
            return "√" + _ended(
                _operand("".join(parts), _is_product(MathNode("mrow", {}, element.content)))
            )
        case "mroot":
            degree = _script("^", parts[1], element.children[1]).lstrip("^").rstrip(_LOOSE_END)
            radicand = _operand(parts[0], _is_product(element.children[0]))
            return f"{_OPENS}{degree}√{radicand}{_CLOSES}"
        case "mtable" if element.attributes.get("width") == "100%":  # It only adds a number.
            return _read(element.children[0].children[1])
        case "mtable":
            return "; ".join(part.strip().removesuffix(",") for part in parts)
        case "mtr":
            return " ".join(parts)
        case tag if tag in SCRIPTS:
            base = parts[0].removesuffix(FUNCTION_APPLICATION)
            scripts = "".join(map(_script, SCRIPTS[tag], parts[1:], element.children[1:]))
            return base + scripts + parts[0][len(base) :]
    return "".join(parts)


def _is_product(element: MathNode) -> bool:
    """Say whether it has several factors. Upright letters spell one name."""
    while element.tag in ("mrow", "mstyle") and len(element.children) == 1:
        element = element.children[0]
    if element.tag != "mrow":
        return False
    depth = factors = 0
    for child in element.children:
        if child.tag == "mo":
            depth += depth_change(child.text, ("(",), (")",))
            if child.text == "(" and depth == 1 and element.children[0].tag == "mn":
                factors += 1
        elif depth == 0 and child.attributes.get("mathvariant") != "normal":
            factors += 1
    return factors > 1


def _operand(text: str, is_product: bool = False) -> str:
    """Bracket text that would otherwise not read as one term."""
    text = _settled(text).strip()
    outside = text
    while (inner := _BRACKETED.sub("", outside)) != outside:
        outside = inner
    return f"({text})" if is_product or _OPERATOR.search(outside) else text


def _ended(text: str) -> str:
    return text if text.endswith(")") else text + _LOOSE_END


def _script(mark: str, text: str, element: MathNode) -> str:
    text = _settled(text).replace(FUNCTION_APPLICATION, "").strip()
    if text in _BRACES:
        return ""
    if all(char in _SMALL[mark] for char in text):
        return "".join(_SMALL[mark][char] for char in text)
    return mark + _ended(_operand(text, _is_product(element)))
