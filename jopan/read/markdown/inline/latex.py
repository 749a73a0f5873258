"""LaTeX's commands and environments in prose. Those that are not read here are reported."""

from jopan.base.patterns import regex
from jopan.model import nodes as n
from jopan.model.lengths import parse_length
from jopan.model.macros import read_definition
from jopan.read.dialects import latex
from jopan.read.markdown.inline.html import STYLES
from jopan.read.markdown.inline.link import add_link
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.pending import LoneTag
from jopan.read.markdown.tidy import merged

_COMMAND = regex(r"\\([A-Za-z]++)(\*?)")
_EDGE = regex(
    r"\\(begin|end)\{([A-Za-z]++)\*?\}(?:(?<!end)[ \t]*\[(?P<title>[^\[\]\n]*+)\](?![({]))?"
)
_LABEL = regex(r"\s*+\\label\{([^{}\s]++)\}")
_OPTION = regex(r"\[([^\[\]\n]*+)\]")
_TIE = regex(r"(?<=[^\W\d]|\.)~(?=\\(?:eq|auto|[cC])?ref\{)")
_EMPTY = regex(r"\{\}|\\(?= )")
_BETWEEN_DEFINITIONS = regex(r"(?:\s*+%.*)*+")
_ESCAPED = regex(r"\\([_%&#${}])")
_CONDITIONAL = regex(r"if[A-Za-z]{2,}")  # Not `\iff`.
_MOST_SPACE = 400  # In pt, so that it fits a column.
_IN_PATH = regex(r"[A-Za-z]:\Z|\\\w+\Z")  # `C:\small`


def tex_tie(scanner: Scanner) -> bool:
    return bool(scanner.match(_TIE)) and scanner.add_text("\u00a0", scanner.pos + 1)


def tex_command(scanner: Scanner) -> bool:
    found = scanner.match(_COMMAND)
    if not found:
        return False
    name, end = found[1], found.end()
    if name in ("begin", "end"):
        return _environment(scanner)
    if _CONDITIONAL.fullmatch(name) and scanner.verbatim.starts_line(scanner.pos):
        message = f"cannot evaluate \\{name}, and what it governs may be private"
        hint = "put ::: hidden or ::: sol around the text instead"
        scanner.source.report.structural_error(scanner.at, message, hint)
        return scanner.add_text(found[0], end)
    if name in latex.WORDS and not _IN_PATH.search(
        scanner.text, max(0, scanner.pos - 20), scanner.pos
    ):
        empty = scanner.match(_EMPTY, end)
        return scanner.add_text(latex.WORDS[name], empty.end() if empty else end)
    if name in ("newline", "linebreak"):
        return scanner.add(n.Break(scanner.at), end)
    if name in latex.PAGE_BREAKS and scanner.allows_blocks:
        return scanner.add(n.PageBreak(scanner.at), end)
    if name == "item" and scanner.allows_blocks:
        return _item(scanner, end)
    close = scanner.closing_brace(end)
    if close and _with_argument(scanner, name, end + 1, close, is_starred=bool(found[2])):
        return True
    return _definition(scanner)


def _with_argument(scanner: Scanner, name: str, start: int, close: int, is_starred: bool) -> bool:
    at, end = scanner.at, close + 1

    def content() -> n.Inlines:
        return merged(scanner.read(start, close))

    def typed() -> str:
        return _ESCAPED.sub(r"\1", " ".join(scanner.text[start:close].split()))

    if name in latex.STYLES:
        return scanner.add(STYLES.get(latex.STYLES[name], n.Span)(at, content()), end)
    if name in latex.HEADINGS and scanner.allows_blocks:
        label = scanner.match(_LABEL, end)
        anchor, level = label[1] if label else "", latex.HEADINGS[name]
        heading = n.Heading(at, level, content(), numbered=not is_starred, anchor=anchor)
        return scanner.add(heading, label.end() if label else end)
    match name:
        case "texttt":
            return scanner.add(n.CodeSpan(at, typed()), end)
        case "footnote":
            return scanner.add(n.Footnote(at, (n.Paragraph(at, content()),)), end)
        case "ce" | "pu" | "ensuremath":
            return scanner.add(n.Math(at, scanner.text[scanner.pos : end]), end)
        case "url":
            return add_link(scanner, typed(), [], end)
        case "href" if last := scanner.closing_brace(end):
            return add_link(scanner, typed(), scanner.read(end + 1, last, link=True), last + 1)
        case "autoref" | "cref" | "Cref":
            keys = tuple(n.Key(label.strip(), at=at) for label in typed().split(","))
            return scanner.add(
                n.Reference(at, scanner.text[scanner.pos : end], keys, "bracketed"), end
            )
        case "hspace":
            return scanner.add_text("\u2003", end)
        case "vspace" if scanner.allows_blocks and (length := parse_length(typed())):
            space = f"{min(length.points(0), _MOST_SPACE):.1f}pt"
            return scanner.add(n.Div(at, (), (), space=space), end)
        case "vspace" | "usepackage" | "pagestyle" | "thispagestyle":
            return scanner.add_text("", end)
    return False


def _definition(scanner: Scanner) -> bool:
    """A bare `\\newcommand` goes on as the formula that it would be between dollars."""
    found = read_definition(scanner.text, scanner.pos, scanner.closing_brace, scanner.at)
    if not found or found[1] > scanner.end:
        return False
    tex = latex.without_comments(scanner.text[scanner.pos : found[1]])
    comments = scanner.match(_BETWEEN_DEFINITIONS, found[1])
    return scanner.add(n.Math(scanner.at, tex), comments.end() if comments else found[1])


def _item(scanner: Scanner, end: int) -> bool:
    option = scanner.match(_OPTION, end)
    scanner.add(LoneTag(scanner.at, r"\item", "li", ""), end)
    if option:
        scanner.add(n.Strong(scanner.at, merged(scanner.read(*option.span(1)))), option.end())
    return True


def _environment(scanner: Scanner) -> bool:
    """Add a LoneTag, which waits for its partner as those of HTML do."""
    edge = scanner.match(_EDGE) if scanner.allows_blocks else None
    if not edge:
        return False
    kind, name = latex.box_kind(edge[2]), latex.ENVIRONMENTS.get(edge[2], "")
    if not name and kind not in (*scanner.source.box_kinds, "comment"):
        return False
    at, box = scanner.at, "" if name else kind
    if edge[1] == "end":
        end = edge.end() if edge["title"] is None else edge.start("title") - 1
        return scanner.add(LoneTag(at, scanner.text[scanner.pos : end], name or edge[2], ""), end)
    label = scanner.match(_LABEL, edge.end()) if box else None
    title = merged(scanner.read(*edge.span("title"))) if box and edge["title"] else ()
    # With these, one that is never ended still withholds.
    conditions = {"comment": (n.HIDDEN,), "sol": (n.SOLUTION,)}.get(box, ())
    end, anchor = (label.end(), label[1]) if label else (edge.end(), "")
    typed = scanner.text[scanner.pos : end]
    box = "" if box == "comment" else box
    return scanner.add(LoneTag(at, typed, name or edge[2], anchor, conditions, box, title), end)
