"""What a cell showed when its notebook was saved."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from urllib.parse import quote

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.base.limits import LAB_OUTPUT_CHARS
from jopan.base.sources import as_on_screen, plain_lines
from jopan.model.nodes import Address, Block, Blocks, Equation, Figure, Printout
from jopan.read import markdown
from jopan.read.dialects import jupyter
from jopan.read.markdown.source import Source
from jopan.read.myst.state import Glued
from jopan.read.notebook.file import Bundle, Output, SavedCell
from jopan.read.notebook.html import html_blocks

_RASTERS = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp")
_SVG = "image/svg+xml"
_ONE_FORMULA = re.compile(r"\$\$?(?:\\displaystyle\b)?([^$]+)\$\$?")


def saved_blocks(outputs: list[Output], at: Position, source: Source) -> Blocks:
    """As for a lab, standard error is left out: it has warnings, and the author's paths."""
    blocks: list[Block] = []
    shown = (output for output in outputs if output.name != "stderr")
    for is_stream, group in groupby(shown, lambda output: output.output_type == "stream"):
        if is_stream:
            blocks += _printout("".join(output.text for output in group), at, source)
        else:
            blocks += (block for output in group for block in _displayed(output, at, source))
    return tuple(blocks)


def glued_outputs(cells: list[SavedCell], source: Source) -> Iterator[tuple[str, Glued]]:
    """Yield what MyST-NB's `glue` saved. If that was not displayed, its types have a prefix."""
    for output in (output for cell in cells for output in cell.outputs):
        if isinstance(about := output.metadata.get("scrapbook"), dict):
            prefix = str(about.get("mime_prefix", ""))
            data = {kind.removeprefix(prefix): form for kind, form in output.data.items()}
            blocks = partial(_displayed, replace(output, data=data), source=source)
            yield str(about.get("name")), Glued(_form(data, "text/plain"), blocks)


def data_url(bundle: Bundle) -> str:
    """Return the picture among the forms of an output or an attachment, or ""."""
    if svg := _form(bundle, _SVG):
        is_encoded = "<" not in svg  # As in an attachment.
        return f"data:{_SVG};base64,{svg}" if is_encoded else f"data:{_SVG},{quote(svg)}"
    kind = next((kind for kind in _RASTERS if _form(bundle, kind)), "")
    return kind and f"data:{kind};base64,{bundle[kind]}"


def _form(bundle: Bundle, kind: str) -> str:
    found = bundle.get(kind)
    return found if isinstance(found, str) else ""


def _displayed(output: Output, at: Position, source: Source) -> Blocks:
    if output.output_type == "error":
        return tuple(_printout(f"{output.ename}: {output.evalue}".removesuffix(": "), at, source))
    data = output.data
    if url := data_url(data):
        return (Figure(at, Address(url, at.file), width=jupyter.shown_width(output.metadata)),)
    plain, html = _form(data, "text/plain"), _form(data, "text/html")
    latex = plain_lines(_form(data, "text/latex")).strip()
    says_nothing = jupyter.is_placeholder(plain)
    if jupyter.is_table(html) and (blocks := html_blocks(html, at, source.styles)):
        return blocks
    if formula := _ONE_FORMULA.fullmatch(latex):
        return (Equation(at, formula[1].strip()),)
    # R's kernel gives every value in every form, and its plain text is the one that R prints.
    if (text := _form(data, "text/markdown") or latex) and (says_nothing or not html):
        return markdown.read_result(plain_lines(text), at, source)
    if says_nothing and (blocks := html_blocks(html, at, source.styles)):
        return blocks
    if jupyter.is_interactive(data):
        message = "an interactive output cannot be printed, and is left out"
        source.report.ignored(at, "interactive", message, "have the cell show a picture")
        return ()
    return () if says_nothing else tuple(_printout(plain, at, source))


def _printout(text: str, at: Position, source: Source) -> Iterator[Printout]:
    text = as_on_screen(text)
    if len(text) > LAB_OUTPUT_CHARS:
        message = f"only the first {LAB_OUTPUT_CHARS:,} characters of this output are shown"
        source.report.warning_at(at, message, 'tag the cell "remove-output" to show none')
        text = f"{text[:LAB_OUTPUT_CHARS]}\n…"
    if text:
        yield Printout(at, text)
