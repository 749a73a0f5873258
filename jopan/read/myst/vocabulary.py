"""MyST's names, and how to tell that a text is MyST."""

import re

from jopan.base.patterns import regex
from jopan.read.dialects.github import CALLOUTS

ADMONITIONS = CALLOUTS | {
    "important": "callout-important",
    **dict.fromkeys(
        ("admonition", "seealso", "topic", "margin", "sidebar", "aside"), "callout-note"
    ),
    **dict.fromkeys(("dropdown", "toggle"), "details"),
}
del ADMONITIONS["info"]
THEOREMS = {
    "prf:algorithm": "alg",
    "prf:assumption": "asm",
    "prf:axiom": "axm",
    "prf:conjecture": "cnj",
    "prf:corollary": "cor",
    "prf:criterion": "crt",
    "prf:definition": "def",
    "prf:example": "exm",
    "prf:lemma": "lem",
    "prf:notation": "ntn",
    "prf:observation": "obs",
    "prf:proof": "proof",
    "prf:property": "pty",
    "prf:proposition": "prp",
    "prf:remark": "callout-note",
    "prf:theorem": "thm",
    "proof": "proof",
    "exercise": "exr",
    "solution": "sol",
}
GATES = ("exercise-start", "exercise-end", "solution-start", "solution-end")
# Their parts are set one under another.
LAYOUTS = frozenset(
    """card card-carousel container div grid grid-item grid-item-card panels tab tab-item tab-set
    tab-set-code tabbed""".split()  # noqa: SIM905
)
DIRECTIVES = frozenset(
    """bibliography blockquote code code-block code-cell contents csv-table epigraph figure
    figure-md footbibliography glossary glue glue: glue:any glue:figure glue:math iframe image
    include index list-table literalinclude math only pull-quote raw rubric show-index sourcecode
    table tableofcontents toc toctree youtube""".split()  # noqa: SIM905
).union(ADMONITIONS, THEOREMS, GATES, LAYOUTS)
# After backticks, these are Quarto's cells, in MyST too.
ENGINES = frozenset(("python", "r", "julia", "ojs", "bash", "sql"))
# What MyST-NB's settings turn off.
MYSTNB_SWITCHES = {"remove_code_source": "echo", "remove_code_outputs": "output"}
_SCHEMES = {"doi": "https://doi.org/", "wiki": "https://en.wikipedia.org/wiki/", "project": ""}

OPENER = regex(r"(?P<fence>:{3,}+|`{3,}+|~{3,}+) *+\{(?P<name>[A-Za-z][\w:+-]*+)\}(?P<rest>.*)")
SUBSTITUTION = regex(r"\{\{ *+([\w-]++) *+\}\}")
EQUATION_LABEL = regex(r" *+\((\w[\w:. -]*+)\) *+(?=\n|\Z)")
_FENCE = regex(r"`{3,}+(?=[^`]*$)|~{3,}")
_SIGN = regex(
    r"^\([^\W\d]\w*+[:_-][\w:. -]++\)=\s*$"
    r"|(?<![`\\])(?<!`` )\{(?:eq|ref|numref|doc|term|prf:ref|cite(?::\w+)?|math)\}`[^`]+`"
    r"|\$\$ *\(eq[\w:.-]++\)\s*$"
)
_LABELLED_HEADING = regex(r"^\([^()\n]++\)= *+\n++#", re.M)
_LABEL_WITH_COLON = regex(
    r"(?!(?:mailto|tel|javascript|vbscript|data|file):)[\w.-]++:[\w:.-]++", re.I
)
_NOT_IN_LABEL = regex(r"[\s\"'<>&#%/\\]+")


def is_myst(text: str) -> bool:
    """Whether a text has markup that only MyST has, outside its code blocks."""
    prose, fence = [], ""
    for line in map(str.strip, text.split("\n")):
        if fence:
            if line.startswith(fence) and not line.strip(fence[0]):
                fence = ""
        elif (opener := OPENER.match(line)) and opener["name"] in DIRECTIVES:
            return True
        elif code := _FENCE.match(line):
            fence = code[0]
        elif (")=" in line or "}`" in line or "$$" in line) and _SIGN.search(line):  # For speed.
            return True
        else:
            prose.append(line)
    return ")=" in text and bool(_LABELLED_HEADING.search("\n".join(prose)))


def address(typed: str) -> str:
    """Spell out `doi:…`, `wiki:…` and `project:…`."""
    scheme, colon, rest = typed.partition(":")
    if colon and scheme in _SCHEMES:
        return _SCHEMES[scheme] + rest
    # `sec:intro` is a label, though it looks like a URL.
    return f"#{typed}" if _LABEL_WITH_COLON.fullmatch(typed) else typed


def label(typed: str) -> str:
    """MyST's labels may hold spaces and signs, which no anchor can."""
    return _NOT_IN_LABEL.sub("-", typed.strip())
