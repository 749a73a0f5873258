"""LaTeX as it is typed in the prose of Markdown notes: what its commands and environments mean."""

from jopan.base.patterns import regex
from jopan.read.dialects import quarto

# Each is a command and an environment too.
_SWITCHES = """samepage tiny scriptsize footnotesize small normalsize large Large LARGE huge
    Huge""".split()  # noqa: SIM905
# Commands that only stand for some text. Most of those that steer TeX's layout stand for none.
WORDS = {
    **dict.fromkeys(
        """noindent indent centering raggedright raggedleft smallskip medskip bigskip vfill par
        maketitle tableofcontents nopagebreak qedhere FloatBarrier frontmatter mainmatter
        backmatter""".split(),  # noqa: SIM905
        "",
    ),
    **dict.fromkeys(_SWITCHES, ""),
    "hfill": " ",
    "quad": "\u2003",
    "qquad": "\u2003\u2003",
    "ldots": "…",
    "dots": "…",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "qed": "□",
    "textbackslash": "\\",
    "textasciitilde": "~",
}
PAGE_BREAKS = frozenset(("newpage", "clearpage", "cleardoublepage", "pagebreak"))
HEADINGS = {"chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4}
# Commands and environments, by the HTML tags that do the same.
STYLES = {
    "textbf": "b",
    "emph": "i",
    "textit": "i",
    "textsl": "i",
    "underline": "u",
    "uline": "u",
    "sout": "s",
    "hl": "mark",
    "textsuperscript": "sup",
    "textsubscript": "sub",
    **dict.fromkeys(("textrm", "textsf", "textsc", "textnormal", "mbox", "centerline"), ""),
}
ENVIRONMENTS = {
    **dict.fromkeys(("itemize", "description"), "ul"),
    **dict.fromkeys(("quote", "quotation"), "blockquote"),
    **dict.fromkeys(("center", "flushleft", "flushright", *_SWITCHES), "div"),
    "enumerate": "ol",
}
_BOXES = {"defn": "def", "dfn": "def", "lem": "lem", "prop": "prp", "problem": "exr"}
_BOXES |= dict.fromkeys(("answer", "soln"), "sol")

GROUP = r"\{(?:[^{}\\]++|\\.|\{(?:[^{}\\]++|\\.|\{[^{}]*+\})*+\})*+\}"  # Braces, three deep.
_COMMENT = regex(r"(?<![\\\d])%.*")


def box_kind(environment: str) -> str:
    return _BOXES.get(environment) or quarto.BOX_KINDS.get(environment, environment)


def without_comments(tex: str) -> str:
    return _COMMENT.sub("", tex)
