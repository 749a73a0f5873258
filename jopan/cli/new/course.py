"""What an importer finds in another tool's project, and the helpers that importers share."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from jopan.base.diagnostics import UsageError
from jopan.base.limits import TEXT_BYTES
from jopan.base.sources import SourceError, Sources, is_notes_folder

SUFFIXES = (".md", ".qmd", ".rmd", ".markdown", ".ipynb")


@dataclass
class CoursePart:
    title: str
    chapters: list[Path] = field(default_factory=list)
    intro: str = ""  # Markdown.


@dataclass
class Course:
    origin: str = ""  # The file that lists the chapters, such as "_quarto.yml".
    title: str = ""
    subtitle: str = ""
    credits: list[str] = field(default_factory=list)
    lang: str = ""
    preface: Path | None = None
    chapters: list[Path | CoursePart] = field(default_factory=list)
    sections: dict[Path, list[Path]] = field(default_factory=dict)  # Of a chapter or a section.
    appendices: list[Path] = field(default_factory=list)
    bibliography: list[Path] = field(default_factory=list)
    macros: dict[str, str] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)  # Any other keys of book.yaml.
    left: list[str] = field(default_factory=list)  # What does not carry over, each with its reason.
    used: set[Path] = field(default_factory=set)  # Notes that it uses, though not as chapters.

    @property
    def files(self) -> list[Path]:
        body = (each.chapters if isinstance(each, CoursePart) else [each] for each in self.chapters)
        chapters = [file for files in body for file in files]
        sections = [file for files in self.sections.values() for file in files]
        return [*filter(None, [self.preface]), *chapters, *sections, *self.appendices]

    def find(self, folder: Path, name: str) -> Path | None:
        """Return the file that a project's config names, or else say why it is left."""
        try:
            return folder / Sources(folder).find(name, "./")
        except SourceError as error:
            self.left.append(f"{name}: {error.message}")
            return None


def read_text(path: Path, limit: int = TEXT_BYTES) -> str:
    try:
        return Sources(path.parent).read_text(path.name, limit)
    except SourceError as error:
        raise UsageError(f"{error.message} ({error.hint})".removesuffix(" ()")) from error


def read_yaml(path: Path, text: str | None = None) -> dict[str, Any]:
    return mapping(read_yaml_value(path, text))


def read_yaml_value(path: Path, text: str | None = None) -> Any:
    """Return a config, whose scalars are all text. One that cannot be read stops the import,
    since it may leave out what must not be published."""
    try:
        return yaml.load(read_text(path) if text is None else text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"{path}:{mark.line + 1}" if mark else path
        raise UsageError(f"{where} is not valid YAML: {getattr(error, 'problem', '')}") from error


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def listed(value: Any) -> list[Any]:
    """Return a setting that may be one item or a list of them, as a list."""
    if isinstance(value, list):
        return value
    return [value] if value else []


def authors(value: Any) -> list[str]:
    names = (mapping(each).get("name", each) for each in listed(value))
    return [name for name in names if isinstance(name, str)]


def files_in(folder: Path) -> Iterator[Path]:
    for here, folders, names in os.walk(folder):
        # Quarto's _book and _extensions, and the like, hold no notes.
        folders[:] = sorted(name for name in folders if is_notes_folder(name) and name[0] != "_")
        paths = (Path(here, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, paths)
