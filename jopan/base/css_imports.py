"""Puts in place of each `@import` of a style sheet the book's file that it names."""

import contextlib
import re
from collections.abc import Iterator
from urllib.parse import unquote

from jopan.base.limits import INCLUDE_DEPTH
from jopan.base.patterns import regex
from jopan.base.sources import SourceError, Sources

_IMPORT = regex(
    r"/\*.*?(?:\*/|\Z)|@(?:import|use)\b\s*+(?:url\(\s*+)?"
    r"""(?P<name>"[^"\n]*+"|'[^'\n]*+'|[^\s"'();]++)\s*+\)?(?P<rest>[^;{}@]*+);""",
    re.DOTALL | re.IGNORECASE,
)
_MEDIA = regex(r"(?:only|not|print|screen)\b|\(")


def with_imports(css: str, beside: str, sources: Sources) -> str:
    """One that names no file of the book stays, and nothing fetches it."""
    taken = {(beside, "")}

    def expanded(css: str, beside: str, depth: int) -> str:
        def imported(found: re.Match[str]) -> str:
            if not found["name"]:
                return found[0]
            name, rest = found["name"].strip("\"'"), found["rest"].strip()
            file = next(_files(name, beside, sources), "")
            if not file or depth > INCLUDE_DEPTH:
                return f'@import "{name}";'  # WeasyPrint raises for a relative `url()`.
            media = rest if _MEDIA.match(rest) else ""
            if (file, media) in taken:
                return ""
            taken.add((file, media))
            text = expanded(sources.read_text(file), file, depth + 1)
            if file.endswith(".css"):  # So that warnings about the rest name the right lines.
                text = text.replace("\n", " ")
            return f"@media {media} {{{text}}}" if media else text

        return _IMPORT.sub(imported, css)

    return expanded(css, beside, 0) if "@" in css else css


def _files(name: str, beside: str, sources: Sources) -> Iterator[str]:
    """Sass leaves out the ending and the underscore, and Jekyll also looks in _sass/."""
    name = unquote(name.partition("?")[0])
    if "//" in name:
        return
    folder, slash, last = name.removesuffix(".scss").rpartition("/")
    in_sass = [f"{folder}{slash}{mark}{last}.scss" for mark in ("", "_")]
    for each in [name] if name.endswith(".css") else [*in_sass, *(f"/_sass/{n}" for n in in_sass)]:
        with contextlib.suppress(SourceError):
            yield sources.find(each, beside)
