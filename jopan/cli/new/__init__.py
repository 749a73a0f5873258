"""`jopan new`: a small starter book, or a book.yaml for notes that are already there.

Each tool has a module, whose `read_project(folder)` returns a Course, or None if the folder is not
that tool's project.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from jopan.base.diagnostics import UsageError
from jopan.base.files import CONFIG_FILES, THEME
from jopan.base.sources import nfc, title_of
from jopan.cli.new import bookdown, jekyll, jupyter_book, plain, quarto
from jopan.cli.new.course import Course, CoursePart, files_in

STARTER = Path(__file__).with_name("book")
IMPORTERS = (
    quarto,
    bookdown,
    jupyter_book,
    jekyll,
    plain,
)  # The first that knows a folder reads it.
_MOST_NAMED = 8
# What a new repository has before anyone has written in it.
_SCAFFOLDING = ("readme", "license", "licence", "desktop", "thumbs")
_CONVERTIBLE = (".tex", ".docx", ".rst", ".org", ".html")


def new_book(folder: Path) -> str:
    """Write only files that do not exist yet, and return what to tell the author."""
    if existing := next((folder / name for name in CONFIG_FILES if (folder / name).exists()), None):
        raise UsageError(f"{existing} exists already")
    root = folder.resolve()
    if course := next(filter(None, (each.read_project(root) for each in IMPORTERS)), None):
        if not course.chapters:
            raise UsageError("\n".join([f"{course.origin} lists no chapter", *course.left]))
        settings = _settings(root, course)
        text = yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, width=1000)
        files = {Path(CONFIG_FILES[0]): text.encode()}
        told = [f"wrote {folder / CONFIG_FILES[0]}", *_account(root, course, settings)]
    else:
        _refuse_unless_empty(root)
        paths = (path for path in sorted(STARTER.rglob("*.*")) if path.suffix != ".pyc")
        files = {path.relative_to(STARTER): path.read_bytes() for path in paths}
        told = [f"wrote a book in {folder}"]
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        raise UsageError(f"{folder / taken[0]} exists already; start in an empty folder")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return "\n".join([*told, f'next: jopan book "{folder}", or jopan serve "{folder}"'])


def _refuse_unless_empty(folder: Path) -> None:
    files = (path for path in files_in(folder) if path.stem.lower() not in _SCAFFOLDING)
    if not (found := sorted(files, key=lambda path: path.suffix not in _CONVERTIBLE)):
        return
    name = found[0].relative_to(folder)
    advice = "for the sample book, name an empty folder"
    if name.suffix in _CONVERTIBLE:
        advice = f'convert it first: pandoc "{name}" -o "{name.with_suffix(".md")}"'
    reason = "jopan reads only Markdown, Quarto, R Markdown and notebooks"
    raise UsageError(f"{folder} has {name}, but {reason}; {advice}")


def _settings(folder: Path, course: Course) -> dict[str, Any]:
    seen: set[Path] = set()

    def names(paths: list[Path]) -> list[str]:
        fresh = [path for path in dict.fromkeys(paths) if path not in seen]
        seen.update(fresh)
        return [nfc(Path(os.path.relpath(path, folder / "content")).as_posix()) for path in fresh]

    def entries(entry: Path | CoursePart) -> list[Any]:
        if isinstance(entry, Path):
            own, below = names([entry]), course.sections.get(entry, [])
            sections = [each for file in below for each in entries(file)] if own else []
            return [{"file": own[0], "sections": sections}] if sections else list(own)
        chapters = [each for file in entry.chapters for each in entries(file)]
        part = {"part": entry.title, "intro": entry.intro, "chapters": chapters}
        return [{key: value for key, value in part.items() if value}] if part["chapters"] else []

    lang = course.lang.partition("-")[0].lower()
    if lang and not (THEME / "templates" / "words" / f"{lang}.yaml").is_file():
        course.left.append(f"the language {course.lang}: jopan has no words for it")
        lang = "en"
    libraries = names(course.bibliography)
    settings = {
        "title": course.title or title_of(folder.name),
        "subtitle": course.subtitle,
        "credits": course.credits,
        "lang": lang,
        "preface": "".join(names([course.preface] if course.preface else [])),
        "chapters": [each for entry in course.chapters for each in entries(entry)],
        "appendices": names(course.appendices),
        "bibliography": libraries[0] if len(libraries) == 1 else libraries,
        "macros": course.macros,
    }
    return {key: value for key, value in (settings | course.settings).items() if value}


def _account(folder: Path, course: Course, settings: dict[str, Any]) -> Iterator[str]:
    order = f"as {course.origin} lists them" if course.origin else "in the order of their names"
    taken = dict.fromkeys(course.files)
    yield f"took {_named(folder, list(taken))}, {order}"
    if course.origin:
        yield f"took {', '.join(key for key in settings if key != 'chapters')}"
    notes = plain.find_notes(folder)
    if others := [note for note in notes if note not in taken and note not in course.used]:
        yield f"left {_named(folder, others)}: not in {course.origin}"
    yield from (f"left {each}" for each in course.left)


def _named(folder: Path, paths: list[Path]) -> str:
    names = ", ".join(path.relative_to(folder).as_posix() for path in paths[:_MOST_NAMED])
    return f"{names} and {len(paths) - _MOST_NAMED} more" if paths[_MOST_NAMED:] else names
