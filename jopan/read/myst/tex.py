"""What Sphinx does to a display before MathJax sees it."""

import re

from jopan.base.brackets import depth_change
from jopan.base.patterns import regex

_TOKEN = regex(r"\\(?:begin|end)\b|\\.|[{}&]", re.S)
_NUMBERING = regex(r"\\(?:tag\*?|label)\s*\{[^{}]*+\}")


def aligned(tex: str) -> str:
    """Put rows that are in no environment into one."""
    depth, found = 0, set()
    for token in _TOKEN.findall(tex):
        depth += depth_change(token, ("\\begin", "{"), ("\\end", "}"))
        if not depth and token in ("&", "\\\\"):
            found.add(token)
    if not found or len(_NUMBERING.findall(tex)) > 1:
        return tex
    name = "aligned" if "&" in found else "gathered"
    own = "".join(_NUMBERING.findall(tex))  # These are for the whole equation.
    return f"\\begin{{{name}}}{_NUMBERING.sub('', tex)}\n\\end{{{name}}}{own}"
