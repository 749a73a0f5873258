"""A Jupyter notebook as a chapter. Its cells are parsed apart, and arranged as one text."""

import re
from collections.abc import Collection, Iterable, Iterator
from urllib.parse import unquote

from msgspec.structs import replace

from jopan.base.diagnostics import CELL_LINES, Diagnostic, Position
from jopan.model.nodes import (
    SOLUTION,
    Block,
    Conditions,
    Document,
    Heading,
    Paragraph,
    Pictured,
)
from jopan.model.plain import plain_text
from jopan.model.tree import rewrite
from jopan.read import markdown
from jopan.read.dialects import jupyter
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.block.raw import Built, RawBlock
from jopan.read.markdown.cell_blocks import cell_blocks
from jopan.read.markdown.cells import cell_conditions
from jopan.read.markdown.code import raw_cell
from jopan.read.markdown.conditions import is_solution_title, withheld
from jopan.read.markdown.inline import read_inlines
from jopan.read.markdown.source import Source
from jopan.read.markdown.structure import build_blocks
from jopan.read.myst.state import NOT_MYST, MystState, Settings
from jopan.read.myst.vocabulary import is_myst
from jopan.read.notebook.file import Notebook, SavedCell, load
from jopan.read.notebook.outputs import data_url, glued_outputs, saved_blocks

_TYPED_NUMBER = re.compile(r"\d{1,2}(?:(?:[.-]\d{1,2})+\.?|[.)]) ")


def parse(
    text: str,
    file: str,
    box_kinds: Collection[str],
    meta: Iterable[tuple[str, bool]] = (),
    myst: Settings = NOT_MYST,
) -> tuple[Document, list[Diagnostic]]:
    """Return a document and all its faults, as `markdown.parse` does."""
    notebook, source = load(text, file), Source(file, CELL_LINES + 1, box_kinds)
    cells = list(_with_solutions_tagged(notebook.cells))
    source.myst = MystState.of(myst)
    source.myst.glued = dict(glued_outputs(cells, source))
    source.myst.is_on |= any(is_myst(cell.source) for cell in cells if cell.cell_type != "code")
    has_front = bool(cells) and cells[0].cell_type != "code"
    front_matter, rest = markdown.read_front_matter(
        cells[0].source if has_front else "", source, meta
    )
    if has_front:
        cells[0] = replace(cells[0], source=rest)
    is_saved = any(cell.outputs for cell in cells) and not source.cell_defaults.get("notebooks")
    if is_saved:
        source.cell_defaults["eval"] = False  # Nor does an expression in its text run.
    raw: list[RawBlock] = []
    for number, cell in enumerate(cells, 1):
        source.first_line = number * CELL_LINES + 1
        if cell.cell_type == "code":
            raw += _code(cell, notebook.language, is_saved, source)
        else:
            raw += _prose(cell, source)
    source.first_line = CELL_LINES + 1
    document = markdown.build_document(raw, front_matter, source)
    # The first heading may be the title, and a chapter keeps its number.
    first = next((block for block in document.blocks if isinstance(block, Heading)), None)
    is_title = first and first.level == 1 and not document.title
    blocks = tuple(b if is_title and b is first else _numbered_once(b) for b in document.blocks)
    if any(cell.attachments for cell in cells):
        blocks = rewrite(blocks, (Pictured,), lambda node: _attached(node, notebook))
    return replace(document, blocks=blocks), source.finish()


def _with_solutions_tagged(cells: Iterable[SavedCell]) -> Iterator[SavedCell]:
    """Otter opens and closes a solution with cells of their own."""
    is_inside = False
    for cell in cells:
        if cell.cell_type != "code" and (opens := jupyter.opens_solution(cell.source)) is not None:
            is_inside, cell = opens, replace(cell, source="")
        elif is_inside:
            tags = [*jupyter.tags_of(cell.metadata), "solution"]
            cell = replace(cell, metadata={**cell.metadata, "tags": tags})
        yield cell


def _numbered_once(block: Block) -> Block:
    """Jupyter numbers nothing, so authors type a section's number, and refer to it by that."""
    if isinstance(block, Heading) and _TYPED_NUMBER.match(plain_text(block.title)):
        return replace(block, numbered=False)
    return block


def _conditions(cell: SavedCell, at: Position) -> Conditions:
    return cell_conditions(at, Attributes(classes=jupyter.prose_tags_of(cell.metadata)))


def _prose(cell: SavedCell, source: Source) -> Iterator[RawBlock]:
    text, conditions = cell.source, _conditions(cell, source.at(0))
    if cell.cell_type == "raw" and (format_name := jupyter.raw_format(cell.metadata)):
        source.first_line -= 1  # For the fence.
        text = f"````````{{={format_name}}}\n{text}\n````````"
    for part in jupyter.graded_parts(text, cell.metadata):
        source.first_line += part.skipped
        raw = markdown.read_raw(part.text, source)
        own = (*conditions, SOLUTION) if part.is_solution else conditions
        if own:  # Built by itself, so that nothing in it can end what withholds it.
            yield Built(tuple(withheld(block, own) for block in build_blocks(raw, source)))
        else:
            yield from raw


def _code(cell: SavedCell, language: str, is_saved: bool, source: Source) -> Iterator[Built]:
    if not cell.source.strip() and not cell.outputs:
        return
    at, tags = source.at(0), jupyter.tags_of(cell.metadata)
    raw = raw_cell(source.at(-1), language, "", cell.source.rstrip(), source)
    typed = replace(
        raw.attributes, classes=tags, lines={k: n - 1 for k, n in raw.body.lines.items()}
    )
    saved = saved_blocks(cell.outputs, at, source) if is_saved or language != "python" else None
    raw = raw._replace(at=at, attributes=typed, saved=saved)
    conditions = cell_conditions(at, typed)
    blocks = cell_blocks(raw, source, jupyter.is_answer(cell.source, cell.metadata))
    is_form = "remove-input" in (*tags, *jupyter.comment_tags(cell.source))
    if is_form and (title := jupyter.form_title(cell.source)):
        if is_solution_title(title):
            blocks = tuple(withheld(block, (SOLUTION,)) for block in blocks)
            conditions += (SOLUTION,)
        content = read_inlines(title, at, source)
        blocks = (Paragraph(at, content, conditions=conditions), *blocks)
    yield Built(blocks)


def _attached(node: Pictured, notebook: Notebook) -> Pictured:
    name = node.address.text.removeprefix("attachment:")
    if name == node.address.text:
        return node
    files = notebook.cells[node.at.line // CELL_LINES - 1].attachments
    url = data_url(files.get(name) or files.get(unquote(name)) or {})
    return replace(node, address=replace(node.address, text=url)) if url else node
