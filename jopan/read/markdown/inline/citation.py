"""Citations with words around their keys, and LaTeX's commands for citing."""

from jopan.base.patterns import regex
from jopan.model.nodes import Blocks, CiteForm, Inline, Key, Paragraph, Reference, Span, Text
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.source import Source
from jopan.read.markdown.tidy import merged

_FORMS: dict[str, CiteForm] = {
    **dict.fromkeys(("cite", "citep", "parencite", "autocite", "citeyearpar"), "cite"),
    **dict.fromkeys(("citet", "textcite", "citealt", "citealp"), "citet"),
    "citeauthor": "citeauthor",
    "citeyear": "citeyear",
    "nocite": "nocite",
}
_COMMAND = regex(
    r"\\(?P<name>[A-Za-z]++)\*?(?:\[(?P<first>[^\[\]]*+)\])?(?:\[(?P<second>[^\[\]]*+)\])?"
    r"\{(?P<keys>[^{}]++)\}"
)
_NESTED_CITATION = regex(r"[^\[\]]*+\[[^\[\]@]*+@")
_NOCITE_KEY = regex(r"@\{([^{}]+)\}|@?([^\s,;\[\]]+)")
_TIE = regex(r"(?<!\d)~|~(?!\d)")
_NBSP = "\u00a0"


def citation_brackets(scanner: Scanner) -> bool:
    """`[see @a, *passim*; @b]`. Only the resolver knows whether these keys are citations."""
    start, close = scanner.pos, scanner.closing_bracket(scanner.pos)
    if not close or scanner.in_link or not 0 < scanner.find("@", start) < close:
        return False
    if scanner.match(_NESTED_CITATION, start + 1):
        return False  # Prose in brackets, with citations of its own.
    at = scanner.at
    content = [Text(at, "["), *scanner.read(start + 1, close), Text(scanner.position(close), "]")]
    if any(isinstance(node, Reference) for node in content):
        return scanner.add(Span(at, merged(content), "citation"), close + 1)
    scanner.nodes += content
    scanner.pos = close + 1
    return True


def tex_citation(scanner: Scanner) -> bool:
    """`\\cite{a,b}`, `\\citep[see][p.~3]{a}`, `\\citet{a}` and the like."""
    found = scanner.match(_COMMAND)
    if not found or not (form := _FORMS.get(found["name"].lower())):
        return False
    at, names = scanner.at, [name.strip() for name in found["keys"].split(",") if name.strip()]
    if not names:
        return False
    if scanner.before == "~" and scanner.nodes and scanner.nodes[-1] == Text(at, "~"):
        scanner.nodes[-1] = Text(at, _NBSP)
    notes = [_TIE.sub(_NBSP, (note or "").replace("--", "–")) for note in found.group(2, 3)]
    prefix, locator = notes if found["second"] is not None else reversed(notes)
    bare = found["name"] == "citeyearpar"
    keys = [Key(name, bare, at=at) for name in names]
    keys[-1] = Key(names[-1], bare, locator=locator, at=at)
    *before, last = cited(Reference(at, found[0], tuple(keys), form), prefix)
    scanner.nodes += before
    return scanner.add(last, found.end())


def cited(reference: Reference, prefix: str) -> list[Inline]:
    """Return a citation after its prefix, and in brackets if its form has them."""
    at = reference.at
    content: list[Inline] = [Text(at, f"{prefix} "), reference] if prefix else [reference]
    if reference.form != "cite":
        return content
    return [Span(at, merged([Text(at, "["), *content, Text(at, "]")]), "citation")]


def nocite_keys(text: str) -> list[str]:
    """Return the keys in `@a, @b`."""
    return [braced or plain for braced, plain in _NOCITE_KEY.findall(text)]


def nocite_blocks(front_matter: Attributes, source: Source) -> Blocks:
    """Return `nocite` in front matter as `\\nocite` would have it."""
    at = source.at(0)
    if keys := tuple(Key(name, at=at) for name in nocite_keys(front_matter.get("nocite"))):
        return (Paragraph(at, (Reference(at, "", keys, "nocite"),)),)
    if "nocite" in front_matter.pairs:
        source.report.warning_at(at, '"nocite" is not a line of keys', "write nocite: '@a, @b'")
    return ()
