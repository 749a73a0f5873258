"""The inline rules: roles, such as {ref}`x`, and substitutions."""

import contextlib
import re
from collections.abc import Iterator, Sequence

from jopan.base.diagnostics import Position
from jopan.base.limits import TEXT_BYTES
from jopan.base.patterns import regex
from jopan.model import nodes as n
from jopan.read.markdown.inline.citation import cited
from jopan.read.markdown.inline.link import add_link
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.one_line import as_inlines
from jopan.read.markdown.source import MAX_NESTING, Source
from jopan.read.myst.state import Glued
from jopan.read.myst.vocabulary import SUBSTITUTION, address, label

_ROLE = regex(r"\{([a-z][\w:+-]{0,30}+)\}(?=`)")
_NUMBER = regex(r"%s|\{number\}")
_CITED = regex(r"\s*+(?:\{([^{}]*+)\})?([^{},;]++)(?:\{([^{}]*+)\})?\s*+[,;]?")
_DOI = regex(r"10\.\d{4,9}/[^\s,;]+")
_ENTRY_KIND = regex(r"(single|pair|triple|see|seealso):(.*)")
_NUMBER_FORMAT = regex(r"[+,]?(?:\d?\.\d{1,2})?[dfeg%]|,")

_STYLES: dict[str, type[n.Emphasis | n.Strong | n.Strikeout | n.Subscript | n.Superscript]] = {
    **dict.fromkeys(("sub", "subscript"), n.Subscript),
    **dict.fromkeys(("sup", "superscript"), n.Superscript),
    **dict.fromkeys(("del", "delete", "strike"), n.Strikeout),
    **dict.fromkeys(("emphasis", "dfn"), n.Emphasis),
    **dict.fromkeys(("strong", "guilabel", "menuselection"), n.Strong),
}
_SPANS: dict[str, n.SpanRole] = {
    **dict.fromkeys(("kbd", "keyboard"), "kbd"),
    **dict.fromkeys(("u", "underline"), "underline"),
    **dict.fromkeys(("abbr", "sc", "smallcaps"), ""),
}
_CODE = ("code", "literal", "file", "command", "samp", "program", "envvar")
_PYTHON_OBJECTS = ("func", "class", "meth", "mod", "attr", "obj", "data", "exc")
_REFERENCES = ("ref", "numref", "eq", "prf:ref", "math:numref", "any")
_CITATIONS: dict[str, n.CiteForm] = {
    **dict.fromkeys(("", "p", "ps", "alp", "alps", "label", "labelpar"), "cite"),
    **dict.fromkeys(("t", "ts", "ct", "cts"), "citet"),
    **dict.fromkeys(("author", "authors", "cauthor", "cauthors"), "citeauthor"),
    **dict.fromkeys(("year", "yearpar"), "citeyear"),
    "empty": "nocite",
}


def role(scanner: Scanner) -> bool:
    """A role that is not known here is left for `foreign_markup` to report."""
    found = scanner.match(_ROLE)
    code = scanner.verbatim.at(found.end()) if found else None
    if not found or not code or code.kind != "code" or code.end > scanner.end:
        return False
    name, typed = found[1], code.content.strip()
    if not typed:
        return False
    text, target = _split(typed)
    if name in ("doc", "download") or (name in _REFERENCES and text and name != "numref"):
        href = target if name in ("doc", "download") else f"#{label(target)}"
        content: list[n.Inline] = list(_read(text, scanner))
        if not _NUMBER.search(text):
            return add_link(scanner, href, content, code.end)
    if (nodes := _lowered(name, typed, scanner)) is None:
        return False
    scanner.nodes += nodes
    scanner.pos = code.end
    return True


def _read(text: str, scanner: Scanner) -> n.Inlines:
    from jopan.read.markdown.inline import read_inlines  # That module lists these rules.

    return read_inlines(text, scanner.at, scanner.source)


def _split(typed: str) -> tuple[str, str]:
    """Return the text, if there is any, and the target of `text <target>`."""
    text, bracket, target = typed.rpartition("<")
    return (text.strip(), target[:-1].strip()) if bracket and typed.endswith(">") else ("", typed)


def _lowered(name: str, typed: str, scanner: Scanner) -> Sequence[n.Inline] | None:
    at, (text, target) = scanner.at, _split(typed)
    family, _, member = name.partition(":")
    plain = (n.Text(at, text or typed),)
    if name in ("math", "m"):
        return [n.Math(at, typed)]
    if name in _REFERENCES:
        return _reference(name, text, label(target), at)
    if family in ("cite", "footcite") and member in _CITATIONS:
        return _citation(_CITATIONS[member], typed, at)
    if name == "term":
        return [n.Term(at, plain, entry=target if text else "")]
    if name == "index":
        return [*entries(target if text else f"single: {typed}", at), *plain]
    if name in _STYLES:
        return [_STYLES[name](at, plain)]
    if name in _SPANS or name.startswith("bdg"):
        return [n.Span(at, plain, _SPANS.get(name, "tag"))]
    if name in _CODE:
        return [n.CodeSpan(at, typed)]
    if name.removeprefix("py:") in _PYTHON_OBJECTS:
        return [n.CodeSpan(at, text or (typed.rpartition(".")[2] if typed[0] == "~" else typed))]
    return _glue(member, typed, at, scanner.source) if family == "glue" else None


def _reference(name: str, text: str, target: str, at: Position) -> Sequence[n.Inline]:
    """{numref}`Table %s <x>` has words around the bare number."""
    before, *after = _NUMBER.split(text, maxsplit=1)
    has_words = bool(after) and "{name}" not in text
    key = n.Key(target, bare=has_words or name in ("eq", "math:numref"), at=at)
    reference = n.Reference(at, target, (key,), "label")
    return [n.Text(at, before), reference, n.Text(at, after[0])] if has_words else [reference]


def _citation(form: n.CiteForm, typed: str, at: Position) -> Sequence[n.Inline] | None:
    """{cite:p}`{see}a{p. 3}, b`"""
    if _DOI.fullmatch(typed):  # mystmd looks it up, but a build fetches nothing.
        url = address(f"doi:{typed}")
        return [n.Link(at, (n.Text(at, f"doi:{typed}"),), n.Address(url, at.file))]
    parts = _CITED.findall(typed)
    keys = [n.Key(name.strip(), locator=after, at=at) for _, name, after in parts if name.strip()]
    return cited(n.Reference(at, typed, tuple(keys), form), parts[0][0]) if keys else None


def entries(typed: str, at: Position) -> Iterator[n.Term]:
    """Yield unseen terms for `a, b`, `single: a; b`, `pair: a; b` or `see: a; b`."""
    found = _ENTRY_KIND.match(typed.strip())
    names = [name.strip(" !") for name in (found[2].split(";") if found else typed.split(","))]
    names = list(filter(None, names))
    kind = found[1] if found else ""
    if kind.startswith("see") and len(names) > 1:
        yield n.Term(at, (), also=(names[0],), entry=names[1])
    elif kind == "single" and names:
        yield n.Term(at, (), entry=", ".join(names))
    else:
        yield from (n.Term(at, (), entry=name) for name in names)


def glued(name: str, at: Position, source: Source) -> Glued | None:
    if not (found := source.myst.glued.get(name)):
        message = f'no output of this file is saved as "{name}", so nothing is glued here'
        source.report.warning_at(at, message, "run the notebook that has both, and save it")
    return found


def _glue(kind: str, typed: str, at: Position, source: Source) -> Sequence[n.Inline]:
    name, colon, spec = typed.rpartition(":")
    if not colon or not _NUMBER_FORMAT.fullmatch(spec):
        name, spec = typed, ""
    if not (found := glued(name, at, source)):
        return [n.Text(at, "??")]
    blocks = found.blocks(at)
    if kind != "text" and not all(isinstance(block, n.Printout) for block in blocks):
        return as_inlines(blocks)
    text = re.sub(r"^np\.\w+\((.*)\)$", r"\1", found.text).strip("'\"")
    with contextlib.suppress(ValueError):
        text = format(int(text) if text.isdigit() else float(text), spec) if spec else text
    return [n.Text(at, text)]


def substitution(scanner: Scanner) -> bool:
    known = scanner.source.myst.substitutions
    found = scanner.match(SUBSTITUTION) if known else None
    if not found or found[1] not in known:
        return False
    with substituting(found[1], scanner.at, scanner.source) as text:
        scanner.nodes += _read(text, scanner)
    scanner.pos = found.end()
    return True


@contextlib.contextmanager
def substituting(name: str, at: Position, source: Source) -> Iterator[str]:
    """Give a substitution's text, or none if reading it might never end."""
    state = source.myst
    text = state.substitutions[name]
    state.substituted += max(len(text), MAX_NESTING)
    if name in state.substituting or len(state.substituting) > MAX_NESTING // 5:
        source.report.error_at(at, f'the substitution "{name}" holds itself, or too many others')
        text = ""
    elif state.substituted > TEXT_BYTES:
        source.report.error_at(at, f"substitutions add over {TEXT_BYTES / 1e6:g} MB to this file")
        text = ""
    state.substituting.append(name)
    yield text
    state.substituting.pop()
