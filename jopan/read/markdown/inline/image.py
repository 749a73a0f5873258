"""`![caption](path){…}`: a figure when it has a line to itself or a label, else an image."""

import unicodedata
from urllib.parse import unquote

from jopan.base.patterns import regex
from jopan.model.nodes import Address, Figure
from jopan.read.dialects import jekyll, jupyter, notion, obsidian
from jopan.read.markdown import lowering
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.inline.link import attributes_after, read_destination
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.nesting import limit_nesting
from jopan.read.markdown.pending import LoneTag
from jopan.read.markdown.tidy import Run, is_blank, merged

# What editors write where the author gave no caption.
_NO_CAPTION = regex(r"[Aa]lt [Tt]ext|(?:img|image)(?:-\d+|\.\w{3,4})?")
_URL = regex(r"[A-Za-z][A-Za-z0-9+.-]+:")
_ENDS_LINE = regex(r"[^\S\n]*+(?:\n|\Z|\\\n|!\[|<(?:img|br|/|figcaption|!--))")


def image(scanner: Scanner) -> bool:
    bracket = scanner.pos + 1
    close = scanner.closing_bracket(bracket)
    destination = read_destination(scanner, bracket, close) if close else None
    if not destination:
        return False
    start, src = bracket + 1, destination.url
    text, width = obsidian.split_caption_width(scanner.text[start:close])
    typed, end = attributes_after(scanner, destination.end)
    if destination.title:
        typed = typed.followed_by(Attributes(pairs={"title": destination.title}))
    is_dropped = not typed.anchor and _is_placeholder(text, src)  # No tool writes a label.
    caption = [] if is_dropped else scanner.read(start, start + len(text))
    return add_image(scanner, src, typed, end, caption=caption, width=width or destination.width)


def add_image(
    scanner: Scanner,
    src: str,
    typed: Attributes,
    end: int,
    *,
    caption: Run = (),
    width: str = "",
    anywhere: bool = False,
) -> bool:
    if (badge := jupyter.badge_text(src)) is not None:
        return scanner.add_text(badge, end)
    address = picture_address(src, scanner.source.file, anywhere)
    typed = scanner.source.watch(typed, scanner.at, "on a picture")
    content = limit_nesting(merged(caption, trim=True), scanner.source)  # For its plain text.
    stands_alone = _starts_line(scanner) and scanner.match(_ENDS_LINE, end)
    if scanner.allows_blocks and (typed.has(jekyll.FIGURE) or typed.anchor or stands_alone):
        return scanner.add(lowering.figure(scanner.at, typed, content, address, width), end)
    return scanner.add(lowering.image(scanner.at, typed, content, address, width), end)


def picture_address(src: str, file: str, anywhere: bool = False) -> Address:
    return Address(src if _URL.match(src) else _decoded(src), file, anywhere)


def _is_placeholder(caption: str, src: str) -> bool:
    name = _decoded(src).rpartition("/")[2]
    is_name = "." in caption and caption.replace("_", " ") == name.replace("_", " ")
    is_exported = jupyter.is_no_caption(caption, name) or notion.is_no_caption(caption, name)
    return is_name or is_exported or bool(_NO_CAPTION.fullmatch(caption))


def _decoded(path: str) -> str:
    return unicodedata.normalize("NFC", unquote(path)).replace("\\", "/")


def _starts_line(scanner: Scanner) -> bool:
    """Whether only figures and wrapping tags come earlier on the line."""
    if scanner.verbatim.starts_line(scanner.pos):
        return True
    earlier = next((node for node in reversed(scanner.nodes) if not is_blank(node)), None)
    return earlier is None or isinstance(earlier, Figure | LoneTag)
