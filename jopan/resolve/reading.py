"""Where a section comes from: its lectures, slides and reading, and a chapter's reading in sum."""

import itertools
import re

from jopan.base.patterns import regex
from jopan.base.runs import consecutive
from jopan.model.book import Chapter
from jopan.model.lectures import dashed
from jopan.model.nodes import Heading
from jopan.model.words import Words

_WORKS = regex(r";|(?<=\d),(?= *[^\W\d])")  # "ISL 4.5, ESL 4.3" names two.
_BEFORE_PLACE = regex(r"(?<=[^\W\d]) (?=\d)")  # The space in "ISL 4.5".


def source_line(heading: Heading, words: Words) -> str:
    lectures = ", ".join(words.filled("lecture-code", n.zfill(2)) for n in heading.lectures or ())
    slides = re.sub(r"(?<![\w.])(?=\d)", "s", dashed(heading.slides))
    reading = _tied(dashed(heading.reading))
    return " · ".join(filter(None, (f"{lectures} {slides}".strip(), reading)))


def summarize_reading(chapter: Chapter) -> str:
    """Condense the sections' reading, such as ISL 3.1.1 and ISL 3.2, to "ISL 3.1–3.2"."""
    if chapter.reading:
        return _tied(dashed(chapter.reading))
    works: dict[str, set[tuple[int, int]]] = {}
    for item in (part.strip() for s in chapter.sections for part in _WORKS.split(s.reading)):
        match = re.fullmatch(r"(\D+) ((?:\d{1,3}+(?:\.\d{1,3}+)++(?!\d)[-–~, ]*+)++)", item)
        spots = works.setdefault(match[1] if match else item, set())
        for span in re.split(r", *", match[2]) if match else ():
            ends = [(int(a), int(b)) for a, b in re.findall(r"(?<![.\d])(\d+)\.(\d+)", span)]
            spots.update(ends)
            if len(ends) == 2 and ends[0][0] == ends[1][0]:
                spots.update((ends[0][0], n) for n in range(ends[0][1], ends[1][1]))
    listed = (f"{work} {_runs(spots)}".strip() for work, spots in works.items() if work)
    return _tied("; ".join(listed))


def _tied(reading: str) -> str:
    """Keep a work's name on the line of its first number."""
    return _BEFORE_PLACE.sub("\u00a0", reading)


def _runs(spots: set[tuple[int, int]]) -> str:
    names = []
    for major, group in itertools.groupby(sorted(spots), lambda spot: spot[0]):
        for run in consecutive([minor for _, minor in group]):
            names.append("–".join(f"{major}.{minor}" for minor in sorted({run[0], run[-1]})))
    return ", ".join(names)
