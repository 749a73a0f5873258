"""A bookdown book, from its _bookdown.yml and index.Rmd."""

import re
from pathlib import Path
from typing import Any

from jopan.cli.new.course import Course, CoursePart, listed, mapping, read_yaml
from jopan.cli.new.pandoc import split_front_matter, take_headers, take_metadata
from jopan.read.dialects import bookdown, knitr
from jopan.read.markdown.conditions import truth

_CONFIG = "_bookdown.yml"
_CODE = re.compile(r"^(`{3,}).*?^\1", re.M | re.S)
_NUMBERED = re.compile(r"^# (?!.*\{(?:-|.*\.unnumbered|.* -\}))", re.M)
_DEFAULTS = re.compile(r"^[^#\n]*opts_chunk\$set\(", re.M)


def read_project(folder: Path) -> Course | None:
    index = next(
        (path for path in folder.glob("index.*") if bookdown.is_r_markdown(path.name)), None
    )
    metadata, text = split_front_matter(index) if index else ({}, "")
    has_config = (folder / _CONFIG).is_file()
    if not has_config and "bookdown" not in str(metadata.get("site")):
        return None
    config = read_yaml(folder / _CONFIG) if has_config else {}
    course = Course(_CONFIG if has_config else "bookdown")
    course.settings["dialect"] = "bookdown"
    take_metadata(course, folder, metadata)
    outputs = mapping(metadata.get("output"))
    if (folder / "_output.yml").is_file():
        outputs = read_yaml(folder / "_output.yml") | outputs
    for output in sorted(outputs, key=lambda name: "pdf" not in name):  # So HTML's macros win.
        includes = mapping(mapping(outputs[output]).get("includes"))
        take_headers(course, folder, listed(includes.get("in_header")))
    if truth(str(config.get("new_session"))) is not True:  # Then all chapters are one document.
        course.settings["execute"] = _execute(text)
    _arrange(course, _files(course, folder, config, index))
    if course.preface and not course.chapters:
        course.chapters, course.preface = [course.preface], None
    return course


def _execute(text: str) -> dict[str, bool]:
    found = {}
    for call in _DEFAULTS.finditer(text):
        options = knitr.read_header(text[call.end() :])
        for name in ("echo", "include", "eval"):
            if name in options:  # What cannot be evaluated withholds.
                found[name] = bool(truth(options[name]))
    return {name: on for name, on in found.items() if not on}


def _files(course: Course, folder: Path, config: dict[str, Any], index: Path | None) -> list[Path]:
    names = config.get("rmd_files")
    if isinstance(names, dict):
        names = names.get("html") or names.get("latex")
    if names:
        return [file for name in listed(names) if (file := course.find(folder, str(name)))]
    files = sorted(folder.glob("*"))
    for name in map(str, listed(config.get("rmd_subdir"))):
        if truth(name) is not False:
            files += sorted((folder if truth(name) else folder / name).rglob("*"))
    merged = Path(str(config.get("book_filename", "_main"))).stem  # What a failed render leaves.
    notes = [
        file
        for file in dict.fromkeys(files)
        if bookdown.is_r_markdown(file.name) and file.name[0] != "_" and file.stem != merged
    ]
    return sorted(notes, key=lambda file: file != index)


def _arrange(course: Course, files: list[Path]) -> None:
    """A heading `# (PART) …` or `# (APPENDIX) …` holds from the next chapter on."""
    into: list[Any] = course.chapters
    for file in files:
        text = _CODE.sub("", split_front_matter(file)[1])
        is_placed = False
        for line in (*re.findall(r"(?m)^# .*", text), ""):
            if division := bookdown.DIVISION.fullmatch(line):
                course.used.add(file)
                into = course.appendices
                if division[1] == "PART":
                    course.chapters.append(part := CoursePart(division[2]))
                    into = part.chapters
            elif not is_placed and (line or file not in course.used):
                is_placed = True
                if file == files[0] and not _NUMBERED.search(text):
                    course.preface = file
                else:
                    into.append(file)
