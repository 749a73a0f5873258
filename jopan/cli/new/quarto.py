"""A Quarto book or website, from its _quarto.yml."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from jopan.cli.new import plain
from jopan.cli.new.course import SUFFIXES, Course, CoursePart, listed, mapping, read_yaml
from jopan.cli.new.pandoc import split_front_matter, take_headers, take_metadata
from jopan.model.config import Execute
from jopan.read.markdown.conditions import truth

_HEADERS = ("include-in-header", "include-before-body")
_TITLE = re.compile(r"^# +(.+?)(?: *\{[^{}]*\})? *$", re.M)


def read_project(folder: Path) -> Course | None:
    if not (path := next(folder.glob("_quarto.y*ml"), None)):
        return None
    course = Course(path.name)
    config = _config(course, path)
    book, site, formats = (mapping(config.get(key)) for key in ("book", "website", "format"))
    # Those of HTML come last, and so win: its macros are written for a browser, as KaTeX's are.
    layers = [config, mapping(formats.get("pdf")), mapping(formats.get("html"))]
    for layer in (book, site, *layers):
        take_metadata(course, folder, layer)
    for layer in layers:
        take_headers(course, folder, (each for key in _HEADERS for each in listed(layer.get(key))))
    course.settings["dialect"] = "quarto"
    course.settings["execute"] = _execute(layers)
    pages = _Pages(course, folder, mapping(config.get("project")))
    if book:
        course.chapters = list(pages.of_book(book.get("chapters")))
        appendices = Course(chapters=list(pages.of_book(book.get("appendices"))))
        course.appendices = appendices.files
    else:
        course.chapters = list(pages.of_site(site))
    if pages.output != folder:  # Nobody misses the copies in there.
        course.used.update(pages.output.rglob("*"))
    first = course.chapters[0] if len(course.chapters) > 1 else None
    if site and isinstance(first, Path) and first.with_suffix("") == folder / "index":
        course.preface, course.chapters = first, course.chapters[1:]
    for file in course.files:
        _take_libraries(course, file.parent, split_front_matter(file)[0])
    for shared in dict.fromkeys(file.parent / "_metadata.yml" for file in course.files):
        _take_libraries(course, shared.parent, read_yaml(shared) if shared.is_file() else {})
    return course


def _config(course: Course, path: Path) -> dict[str, Any]:
    """Return the settings, with those of the files that they name and of the default profile."""
    config = read_yaml(path)
    profile = mapping(config.get("profile"))
    groups = listed(profile.get("group"))
    defaults = listed(profile.get("default")) or [
        each for g in groups[:1] for each in listed(g)[:1]
    ]
    if defaults:  # Text that they hide must stay hidden.
        course.settings["profiles"] = list(map(str, defaults))
    profiles = [path.with_name(f"_quarto-{name}.yml") for name in defaults]
    named = [course.find(path.parent, str(name)) for name in listed(config.get("metadata-files"))]
    for other in (*filter(None, named), *filter(Path.is_file, profiles)):
        config = _merged(config, read_yaml(other))
    for other in sorted(set(path.parent.glob("_quarto-*.yml")) - set(profiles)):
        course.left.append(f'{other.name}: describe this profile under "editions"')
    return config


def _merged(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return base + over if isinstance(base, list) and isinstance(over, list) else over


def _execute(layers: list[dict[str, Any]]) -> dict[str, bool]:
    defaults, found = vars(Execute()), {}
    for layer in layers:
        options = mapping(mapping(layer.get("knitr")).get("opts_chunk"))
        options = options | layer | mapping(layer.get("execute"))
        for name, default in defaults.items():
            on = truth(str(options.get("enabled" if name == "notebooks" else name, "")))
            if on is not None and on != default:
                found[name] = on
        if truth(str(options.get("enabled", ""))) is False or layer.get("execute") == "false":
            found["eval"] = False
    return found


def _take_libraries(course: Course, folder: Path, metadata: dict[str, Any]) -> None:
    for name in map(str, listed(metadata.get("bibliography"))):
        path = Path(os.path.normpath(folder / name))
        if path.suffix == ".bib" and path.is_file():
            course.bibliography.append(path)


class _Pages:
    def __init__(self, course: Course, folder: Path, project: dict[str, Any]) -> None:
        self.course, self.folder = course, folder
        self.patterns = [str(each) for each in listed(project.get("render"))]
        self.output = folder / str(project.get("output-dir", "_site"))
        self.taken: set[Path] = set()
        self.rendered: list[Path] = []

    def of_book(self, entries: Any) -> Iterator[Path | CoursePart]:
        for entry in listed(entries):
            given = mapping(entry)
            if "part" in given or "chapters" in given:
                part = self.part(str(given.get("part", "")))
                part.chapters = Course(chapters=list(self.of_book(given.get("chapters")))).files
                yield from [part] if part.title else part.chapters
            elif name := str(given.get("href", given.get("file", entry))).strip("-"):
                yield from filter(None, [self.course.find(self.folder, str(name))])

    def part(self, title: str) -> CoursePart:
        """A part may be a file, which has its title and its introduction."""
        if not title.lower().endswith(SUFFIXES):
            return CoursePart(title)
        if not (file := self.course.find(self.folder, title)):
            return CoursePart("")
        self.course.used.add(file)
        metadata, text = split_front_matter(file)
        heading = None if "title" in metadata else _TITLE.search(text)
        title = heading[1] if heading else str(metadata.get("title", file.stem))
        intro = _TITLE.sub("", text, count=1) if heading else text
        name = Path("..", file.relative_to(self.folder)).as_posix()
        if heading or not intro.strip():
            return CoursePart(title, intro=intro.strip())
        return CoursePart(title, intro=f'{{{{< include "{name}" >}}}}')

    def of_site(self, site: dict[str, Any]) -> Iterator[Path | CoursePart]:
        """A site is what its menus and listings lead to, or else all that is rendered."""
        self.patterns += [f"!{name}" for name in listed(site.get("drafts"))]
        self.rendered = [note for note in plain.find_notes(self.folder) if self.is_rendered(note)]
        navbar = mapping(site.get("navbar"))
        menus = [mapping(each).get("contents") for each in listed(site.get("sidebar"))]
        menus += [navbar.get("left"), navbar.get("right")]
        found = list(self.of_menu(["index.*", *menus]))
        yield from found
        if len(Course(chapters=found).files) <= 1:
            yield from self.matching("*", self.folder)

    def is_rendered(self, note: Path) -> bool:
        if note.name.startswith("_") or (
            self.output != self.folder and self.output in note.parents
        ):
            return False
        name = note.relative_to(self.folder).as_posix()
        wanted = [each for each in self.patterns if not each.startswith("!")]
        unwanted = [each[1:] for each in self.patterns if each.startswith("!")]
        if any(_matches(name, each) or _matches(note.name, each) for each in unwanted):
            return False
        return not wanted or any(_matches(name, each) for each in wanted)

    def of_menu(self, entries: Any) -> Iterator[Path | CoursePart]:
        for entry in listed(entries):
            given = mapping(entry)
            if isinstance(entry, list):
                yield from self.of_menu(entry)
            elif inner := given.get("contents") or given.get("menu"):
                title = str(given.get("section") or given.get("text") or "")
                is_file = title.lower().endswith(SUFFIXES)
                own = title if is_file else given.get("href")
                files = Course(chapters=list(self.of_menu([own, inner]))).files
                yield from [CoursePart(title, files)] if title and not is_file else files
            elif name := given.get("href") or given.get("file") or given.get("auto") or entry:
                pattern = "*" if name in ("auto", "true") else str(name)
                yield from self.matching(pattern, self.folder)

    def matching(self, pattern: str, beside: Path) -> Iterator[Path]:
        """Yield the pages that a name or a glob means, each followed by those that it lists."""
        base = self.folder if pattern.startswith("/") else beside
        pattern = re.sub(r"\.html$", ".*", pattern.lstrip("/"))
        pattern = Path(os.path.relpath(base / pattern, self.folder)).as_posix()
        for note in self.rendered:
            name = note.relative_to(self.folder).as_posix()
            if note not in self.taken and _matches(name, pattern):
                self.taken.add(note)
                yield note
                for listing in listed(split_front_matter(note)[0].get("listing")):
                    contents = listed(mapping(listing).get("contents", "*"))
                    for each in (each for each in contents if isinstance(each, str)):
                        yield from self.matching(each, note.parent)


def _matches(name: str, pattern: str) -> bool:
    """As in Quarto, a folder stands for all that it holds."""
    pattern = pattern.removeprefix("./").strip("/").replace("**/", "*")
    return name == pattern or fnmatchcase(name, pattern) or fnmatchcase(name, f"{pattern}/*")
