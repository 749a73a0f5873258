"""A Jupyter Book: `_toc.yml` with `_config.yml`, or `myst.yml`."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from jopan.cli.new import plain
from jopan.cli.new.course import (
    Course,
    CoursePart,
    files_in,
    listed,
    mapping,
    read_text,
    read_yaml,
    read_yaml_value,
)
from jopan.cli.new.macros import with_default
from jopan.cli.new.pandoc import take_metadata
from jopan.read.markdown.conditions import truth
from jopan.read.markdown.verbatim import HANGUL
from jopan.read.myst.vocabulary import MYSTNB_SWITCHES

_TOC, _CONFIG, _MYST = "_toc.yml", "_config.yml", "myst.yml"
_SUFFIXES = (".md", ".ipynb")
_CHILDREN = ("parts", "subtrees", "chapters", "sections", "entries", "items", "children")
_MATHJAX = ("mathjax_config", "mathjax2_config", "mathjax3_config", "mathjax4_config")
_DEEPEST = 10  # Levels of the contents.
# A page with no more than a title, for what jopan makes by itself.
_ONLY_GENERATED = re.compile(
    r"\s*+(?:#.*\s++)?(?:`{3,}|:{3,})\{(?:bibliography|show-index)\}.*\n(?::(?!all)\w.*\n)*+\s*+[`:]+\s*"
)


def read_project(folder: Path) -> Course | None:
    """The book may be in a folder of its repository, such as book/ or docs/."""
    found = (
        path
        for pattern in ("", "*/")
        for name in (_MYST, _TOC)
        for path in sorted(folder.glob(pattern + name))
    )
    origin = next(
        (path for path in found if path.parent == folder or path.parent.name[0] not in "._"), None
    )
    if not origin:
        return None
    home, course = origin.parent, Course(origin.relative_to(folder).as_posix())
    course.settings["dialect"] = "myst"
    toc: Any = None
    if origin.name == _MYST:
        project = _project(course, origin)
        toc, excluded = project.get("toc"), listed(project.get("exclude"))
        _take_project(course, home, project)
    else:
        config = read_yaml(home / _CONFIG) if (home / _CONFIG).is_file() else {}
        excluded = listed(config.get("exclude_patterns"))
        _take_config(course, home, config)
    if toc is None and (home / _TOC).is_file():
        toc = read_yaml_value(home / _TOC)
    _Contents(course, folder, home, [str(each) for each in excluded]).take(toc)
    if not course.lang and not any(map(_has_hangul, course.files[:3])):
        course.lang = "" if HANGUL.search(course.title) else "en"
    return course


def _has_hangul(file: Path) -> bool:
    """A notebook may have it escaped."""
    return bool(re.search(r"[가-힣]|\\u[a-d]", file.read_text("utf-8", errors="replace")))


def _project(course: Course, file: Path) -> dict[str, Any]:
    config = read_yaml(file)
    project: dict[str, Any] = {}
    for name in map(str, listed(config.get("extends") or config.get("extend"))):
        if base := course.find(file.parent, name):
            project |= mapping(read_yaml(base).get("project"))
    title = mapping(config.get("site")).get("title", "")
    return {"title": title} | project | mapping(config.get("project"))


def _take_project(course: Course, home: Path, project: dict[str, Any]) -> None:
    take_metadata(course, home, project | {"lang": project.get("language", project.get("lang"))})
    if "bibliography" not in project:
        course.bibliography = [path for path in files_in(home) if path.suffix == ".bib"]
    for name, body in mapping(project.get("math")).items():
        course.macros[name] = str(mapping(body).get("macro", body))
    if project.get("abbreviations"):
        course.left.append("abbreviations: jopan shows no tooltips")
    course.settings["execute"] = {"eval": False}  # As for mystmd, unless it is told to run them.


def _take_config(course: Course, home: Path, config: dict[str, Any]) -> None:
    sphinx = mapping(mapping(config.get("sphinx")).get("config"))
    both = config | sphinx
    lang = str(both.get("language", "")).replace("_", "-")
    take_metadata(
        course, home, config | {"lang": lang, "bibliography": both.get("bibtex_bibfiles")}
    )
    for settings in (mapping(sphinx.get(name)) for name in _MATHJAX):
        tex = mapping(settings.get("tex") or settings.get("TeX"))
        for name, given in mapping(tex.get("macros") or tex.get("Macros")).items():
            body, *rest = map(str, listed(given) or [""])
            course.macros["\\" + name.lstrip("\\")] = (
                with_default(body, rest[1]) if rest[1:] else body
            )
    typed = (mapping(config.get("parse")) | sphinx).get("myst_substitutions")
    texts = {name: text for name, text in mapping(typed).items() if isinstance(text, str)}
    course.settings["substitutions"] = texts
    if truth(str(sphinx.get("hide_solutions", ""))):
        course.settings["solutions"] = "none"
    if sphinx.get("bibtex_reference_style") == "author_year":
        course.settings["citation_style"] = "author-year"
    execute, switches = mapping(config.get("execute")), {}
    if truth(str(execute.get("execute_notebooks", sphinx.get("nb_execution_mode", "")))) is False:
        switches["eval"] = False
    elif truth(str(execute.get("allow_errors", ""))):
        switches["error"] = True
    for key, switch in MYSTNB_SWITCHES.items():
        if truth(str(sphinx.get(f"nb_{key}", ""))):
            switches[switch] = False
    course.settings["execute"] = switches


class _Contents:
    def __init__(self, course: Course, folder: Path, home: Path, excluded: list[str]) -> None:
        self.course, self.folder, self.home, self.excluded = course, folder, home, excluded
        self.seen: set[int] = set()  # YAML's aliases could repeat an entry without end.

    def take(self, toc: Any) -> None:
        course = self.course
        if toc is None:
            course.chapters += self.matching("**")
            return
        # The first file is the book's front page, in every format.
        entries = listed(toc)
        first = mapping(entries[0]) if entries else {}
        root = self.file(str(name)) if (name := first.get("root") or first.get("file")) else None
        if root:
            entries[0] = {key: value for key, value in first.items() if key in _CHILDREN}
        course.chapters += self.top(entries, 0)
        if root and course.chapters:
            course.preface = root
        elif root:
            course.chapters.append(root)

    def top(self, entries: list[Any], depth: int) -> list[Path | CoursePart]:
        found: list[Path | CoursePart] = []
        part: CoursePart | None = None  # In the oldest format, a header starts one.
        for entry in self.fresh(entries, depth):
            title = str(entry.get("caption") or entry.get("part") or entry.get("title") or "")
            if header := entry.get("header"):
                found.append(part := CoursePart(str(header)))
            elif entry.keys() & {"file", "glob", "pattern", "url"}:
                (part.chapters if part else found).extend(self.chapters(entry, depth))
            elif title:
                found.append(CoursePart(title, list(self.chapters(entry, depth))))
            else:
                found += self.top(_children(entry), depth + 1)
        return [each for each in found if isinstance(each, Path) or each.chapters]

    def fresh(self, entries: list[Any], depth: int) -> Iterator[dict[str, Any]]:
        for entry in map(mapping, entries):
            if truth(str(entry.get("hidden", ""))) and (
                name := entry.get("file") or entry.get("title") or entry.get("pattern")
            ):
                self.course.left.append(f"{name}: it is hidden")
            elif entry and id(entry) not in self.seen and depth < _DEEPEST:
                self.seen.add(id(entry))
                yield entry

    def chapters(self, entry: dict[str, Any], depth: int) -> list[Path]:
        own: list[Path] = []
        if name := entry.get("file"):
            own += filter(None, [self.file(str(name))])
        elif pattern := entry.get("glob") or entry.get("pattern"):
            own += self.matching(str(pattern))
        elif url := entry.get("url"):
            self.course.left.append(f"{url}: a link, not a page")
        below = self.fresh(_children(entry), depth + 1)
        sections = [file for each in below for file in self.chapters(each, depth + 1)]
        if own and name and sections and not any(self.runs_apart(s, own[0]) for s in sections):
            self.course.sections[own[0]] = sections
            return own
        return own + sections

    def runs_apart(self, section: Path, chapter: Path) -> bool:
        """A chapter's labs run in its own folder, so a file that needs another is a chapter."""
        if section.parent == chapter.parent or self.course.settings["execute"].get("eval") is False:
            return False
        data = section.read_bytes()
        is_unsaved = b'"execution_count"' in data and b'"output_type"' not in data
        return is_unsaved or b"{code-cell}" in data

    def file(self, name: str) -> Path | None:
        path = f"{self.home.relative_to(self.folder).as_posix()}/{name.strip().lstrip('/')}"
        if not path.endswith(_SUFFIXES):
            known = (*_SUFFIXES, ".myst", ".Rmd", ".rst", ".py")
            path += next((each for each in known if (self.folder / (path + each)).is_file()), "")
        file = self.course.find(self.folder, path.removeprefix("./"))
        if file and file.suffix in (".rst", ".py", ".tex"):
            self.course.left.append(f"{name}: jopan does not read {file.suffix} files")
        elif file and file.suffix == ".md" and _ONLY_GENERATED.fullmatch(read_text(file)):
            self.course.left.append(f"{name}: jopan makes this page by itself")
            self.course.used.add(file)
        else:
            return file
        return None

    def matching(self, pattern: str) -> Iterator[Path]:
        for note in plain.find_notes(self.home):
            name = note.relative_to(self.home)
            is_excluded = any(
                _matches(each, out) for out in self.excluded for each in (name, *name.parents[:-1])
            )
            is_wanted = _matches(name, pattern) or _matches(name.with_suffix(""), pattern)
            if note.suffix in _SUFFIXES and is_wanted and not is_excluded:
                yield from filter(None, [self.file(name.as_posix())])


def _children(entry: dict[str, Any]) -> list[Any]:
    return [child for key in _CHILDREN for child in listed(entry.get(key))]


def _matches(name: Path, pattern: str) -> bool:
    """One star stays within a folder."""
    pattern = pattern.removeprefix("./").strip("/")
    if "**" not in pattern and pattern.count("/") != len(name.parts) - 1:
        return False
    return fnmatchcase(name.as_posix(), pattern.replace("**/", "*"))
