"""The JSON of a notebook of any version, as typed records."""

import json
import re
from typing import Any

import msgspec

from jopan.base.limits import TEXT_BYTES
from jopan.base.sources import SourceError, plain_lines

Bundle = dict[str, Any]  # One thing in several forms, by media type.
_DATA_URL = re.compile(r";base64,[\w+/=]++")


class Output(msgspec.Struct):
    output_type: str
    name: str = ""  # Of a stream,
    text: str = ""  # and what was written to it.
    data: Bundle = {}
    metadata: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class SavedCell(msgspec.Struct):
    cell_type: str
    source: str = ""
    metadata: dict[str, Any] = {}
    outputs: list[Output] = []
    attachments: dict[str, Bundle] = {}


class _Kernel(msgspec.Struct):
    name: str = ""
    language: str = ""


class _Metadata(msgspec.Struct):
    kernelspec: _Kernel = msgspec.field(default_factory=_Kernel)
    language_info: _Kernel = msgspec.field(default_factory=_Kernel)


class Notebook(msgspec.Struct):
    cells: list[SavedCell]
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)

    @property
    def language(self) -> str:
        about = self.metadata
        return (about.kernelspec.language or about.language_info.name or "python").lower()


def load(text: str, file: str) -> Notebook:
    import nbformat  # Slow, and needed only for a notebook that has changed.

    hint = "open it in Jupyter, and save it again"
    try:
        # Not `nbformat.reads`, which logs every departure from the schema, however harmless.
        read = nbformat.convert(nbformat.reader.reads(text), 4)
        notebook = msgspec.convert(read, Notebook)
    except Exception as error:  # nbformat raises whatever its code meets in a damaged file.
        cause = error.__cause__
        line = cause.lineno if isinstance(cause, json.JSONDecodeError) else 0
        if "\n<<<<<<< " in text:
            hint = "it has the marks of a merge conflict"
        raise SourceError(f'"{file}" is not a valid notebook', hint, line) from error
    if sum(len(cell.source) for cell in notebook.cells) > TEXT_BYTES + _pasted(notebook):
        raise SourceError(f'the cells of "{file}" have over {TEXT_BYTES / 1e6:g} MB of text')
    for cell in notebook.cells:
        cell.source = plain_lines(cell.source)
    return notebook


def _pasted(notebook: Notebook) -> int:
    """Return the length of the pictures that Colab keeps in the text itself."""
    return sum(len(url) for cell in notebook.cells for url in _DATA_URL.findall(cell.source))
