"""The Book: chapters of nodes, and the tables that outputs look things up in.

Reading gives a Book of the author's own chapters. Resolving returns another, with numbers, tables
and the generated chapters, and both outputs read that one.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from itertools import compress, groupby, islice
from operator import attrgetter
from typing import Any, Literal, TypeVar

import msgspec

from jopan.base.diagnostics import Position
from jopan.base.own_fonts import NO_FONTS, OwnFonts
from jopan.model.config import Config
from jopan.model.nodes import (
    NOWHERE,
    OUTPUTS,
    Block,
    Blocks,
    Box,
    Conditions,
    Element,
    Heading,
    Image,
    Inlines,
    Lab,
    Node,
    Output,
    Outputs,
    Pictured,
    Value,
)
from jopan.model.pictures import Picture
from jopan.model.plain import plain_text
from jopan.model.quoting import QUOTING, quoted_scripts
from jopan.model.results import Results
from jopan.model.tree import flatten, of_type, subtypes
from jopan.model.words import Words

N = TypeVar("N", bound=Node)
T = TypeVar("T")
SECTION_LEVEL, DEEPEST_LEVEL = 2, 4
LOGO = ""  # Its key in `theme_images`, which is no file's name.
_FED: tuple[type[Node], ...] = (Pictured, Lab, *QUOTING)


@dataclass(frozen=True, eq=False)
class Section:
    chapter: "Chapter"
    heading: Heading
    body: Blocks  # The heading, and every block up to the next section.

    @property
    def anchor(self) -> str:
        return self.heading.anchor

    @property
    def number(self) -> str:
        return self.heading.number

    @property
    def title(self) -> Inlines:
        return self.heading.title

    @property
    def outputs(self) -> Outputs:
        return self.heading.outputs

    @property
    def lectures(self) -> tuple[str, ...]:
        return self.heading.lectures or ()

    @property
    def slides(self) -> str:
        return self.heading.slides

    @property
    def reading(self) -> str:
        return self.heading.reading


@dataclass(frozen=True, eq=False)
class Chapter:
    """A chapter, or a part of the front or back matter that reads like one."""

    role: Literal["front", "chapter", "appendix", "back"]
    file: str
    slug: str  # Unique in the book, and safe as a file name and in a URL.
    title: Inlines
    anchor: str
    blocks: Blocks = ()
    at: Position = NOWHERE  # Of its title.
    en: str = ""
    number: str = ""  # "2", "A" or "".
    name: str = ""  # "제2장"
    planned: bool = False
    numbered: bool = True  # False for `{.unnumbered}`.
    reading: str = ""
    own_lectures: tuple[str, ...] = ()  # The default for its sections.
    conditions: Conditions = ()
    meta: Mapping[str, bool] = field(default_factory=dict)  # From its front matter.
    sheets: tuple[str, ...] = ()  # The styles that may hide what its labs print.

    @cached_property
    def sections(self) -> list[Section]:
        starts = [(i, block) for i, block in enumerate(self.blocks) if opens_section(block)]
        ends = [*(index for index, _ in starts[1:]), len(self.blocks)]
        return [
            Section(self, heading, self.blocks[start:end])
            for (start, heading), end in zip(starts, ends)
            if isinstance(heading, Heading)
        ]

    @property
    def intro(self) -> Blocks:
        """The blocks before the first section."""
        return self.blocks[: len(self.blocks) - sum(len(each.body) for each in self.sections)]

    @property
    def lectures(self) -> list[str]:
        return list(dict.fromkeys(n for section in self.sections for n in section.lectures))

    @cached_property
    def nodes(self) -> list[Node]:
        """Every node of the title and the text, in reading order."""
        return flatten((*self.title, *self.blocks))

    def find(self, *kinds: type[N]) -> list[N]:
        """Return the nodes of some types, in reading order."""
        if kinds not in self._derived:
            is_wanted = map(subtypes(*kinds).__contains__, self._types)
            self._derived[kinds] = list(compress(self.nodes, is_wanted))
        found: list[N] = self._derived[kinds]
        return found

    @cached_property
    def _types(self) -> list[type[Node]]:
        """Those of `nodes`, so that `find` loops in C and touches only what it finds."""
        return list(map(type, self.nodes))

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}


def once_a_chapter(derive: Callable[[Chapter], T]) -> Callable[[Chapter], T]:
    """Keep with each chapter what a function of it alone gives. Callers must not change that."""

    @wraps(derive)
    def kept(chapter: Chapter) -> T:
        if derive not in chapter._derived:
            chapter._derived[derive] = derive(chapter)
        value: T = chapter._derived[derive]
        return value

    return kept


def among_fed(nodes: Iterable[Node]) -> list[Node]:
    """Return the pictures, what runs, and the first node that quotes each script."""
    found = []
    quoted: set[str] = set()
    always = subtypes(Pictured, Lab)
    for node in of_type(nodes, *_FED):
        if type(node) in always or (type(node) is Value and node.code):
            found.append(node)
        elif not quoted.issuperset(scripts := quoted_scripts(node)):
            found.append(node)
            quoted.update(scripts)
    return found


@once_a_chapter
def fed(chapter: Chapter) -> list[Node]:
    return among_fed(chapter.find(*_FED))


def opens_section(block: Block) -> bool:
    """Say whether one of a chapter's own blocks, not one in a box or list, starts a section."""
    return isinstance(block, Heading) and block.level == SECTION_LEVEL


@dataclass(frozen=True, eq=False)
class Part:
    title: Inlines
    anchor: str
    en: str
    number: str
    name: str  # "제1부"
    intro: Blocks
    chapters: list[Chapter]  # Planned ones too.

    @property
    def written(self) -> list[Chapter]:
        return [chapter for chapter in self.chapters if not chapter.planned]


@dataclass(frozen=True, eq=False)
class Task:
    """A lab, an exercise or another box that names its own lectures."""

    chapter: Chapter
    section: Section | None  # None in the introduction.
    node: Box | Lab
    blocks: Blocks  # The node, and the solutions that follow it.


@dataclass(frozen=True, eq=False)
class Lecture:
    number: str
    title: Inlines
    date: str = ""
    kind: Literal["lecture", "lab", "exam"] = "lecture"
    omitted: bool = False
    planned: Chapter | None = None
    note: Inlines = ()
    sections: list[Section] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)  # Those that stand outside its sections.
    to_come: bool = False  # It is later than `through`.


class Target(msgspec.Struct, frozen=True, eq=False):
    """Something that a reference can point at. Its key in Book.targets is its anchor."""

    word: str  # The key of the word that names it, such as "figure" or "box-def"; "" for none.
    number: str  # "2.1", or "(2.1)" for an equation; "" if it has none.
    chapter: Chapter | None  # None for a part, and for the other text of book.yaml.
    node: Element  # For a chapter or part, a Heading that stands for its title.
    outputs: Outputs = OUTPUTS
    within: str = ""  # For a line of an algorithm, the anchor of that box.


def by_chapter(targets: Mapping[str, Target]) -> dict[Chapter | None, dict[str, Target]]:
    """Divide a book's targets, so that work on an unchanged chapter's can be kept."""
    groups: dict[Chapter | None, dict[str, Target]] = {}
    anchors = iter(targets)
    for chapter, run in groupby(targets.values(), attrgetter("chapter")):  # It all loops in C.
        own = list(run)
        groups.setdefault(chapter, {}).update(zip(islice(anchors, len(own)), own))
    return groups


class IndexEntry(msgspec.Struct, frozen=True, eq=False):
    text: str  # For sorting and searching.
    title: Inlines
    en: str
    abbr: str
    anchors: list[str]  # Each marked use, in reading order.
    defining: Mapping[Output, str]  # The use that defines it, in each output that has one.
    also: tuple[str, ...] = ()  # Its other names.
    see: Inlines = ()  # For an entry that is another name, the term that it leads to.


@dataclass(frozen=True, eq=False)
class IndexGroup:
    """The entries under one letter. In the English index, a term stands under its `en`."""

    letter: str
    terms: list[IndexEntry]


@dataclass(frozen=True, eq=False)
class Gathered:
    """A chapter under `solutions: back`. Each question and its answer point to one another."""

    chapter: Chapter
    solutions: Blocks


@dataclass(frozen=True, eq=False)
class Book:
    config: Config
    file: str  # book.yaml
    words: Words
    title: Inlines = ()
    cover: Image | None = None
    theme_images: Mapping[str, Image] = field(default_factory=dict)  # By their names in templates.
    fonts: OwnFonts = NO_FONTS
    colophon: Blocks = ()
    front: list[Chapter] = field(default_factory=list)  # "preface", "plan"
    body: list[Chapter] = field(default_factory=list)  # Written chapters, then appendices.
    back: list[Chapter] = field(default_factory=list)  # "notation", "references"
    parts: list[Part] = field(default_factory=list)
    planned: list[Chapter] = field(default_factory=list)
    lectures: list[Lecture] = field(default_factory=list)
    terms: list[IndexEntry] = field(default_factory=list)  # One for each sense, index or no index.
    index: list[IndexGroup] = field(default_factory=list)
    english_index: list[IndexGroup] = field(default_factory=list)
    targets: Mapping[str, Target] = field(default_factory=dict)  # In reading order.
    cited: frozenset[str] = frozenset()  # The labels that the text refers to.
    gathered: Mapping[str, Gathered] = field(default_factory=dict)  # By slug.
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    results: Results = field(default_factory=Results)
    plain_math: Mapping[str, str] = field(default_factory=dict)  # TeX -> Unicode, for titles.
    # Those that hold withheld text, and the scripts, modules, data and images that serve only it.
    withheld_files: frozenset[str] = frozenset()
    # The names, without folders, that withheld code spells, and those that the rest has a use for.
    withheld_names: frozenset[str] = frozenset()
    needed_names: frozenset[str] = frozenset()
    unrun_code: str = ""  # The withheld code that has not run, so that its files are not known.
    excerpted_files: frozenset[str] = frozenset()  # Those of which it shows only a part.
    has_drafts: bool = False  # Whether any of its text is marked `.draft`, shown or not.
    is_draft: bool = False  # `--draft`: every page must say so.

    @property
    def chapters(self) -> list[Chapter]:
        return [*self.front, *self.body, *self.back]

    @property
    def logo(self) -> Image | None:
        return self.theme_images.get(LOGO)

    @property
    def box_kinds(self) -> list[str]:
        return self.words.box_kinds

    def word(self, key: str, value: object = "") -> str:
        return self.words.filled(key, value)

    def numbered(self, word: str, number: str) -> str:
        return self.words.numbered(word, number)

    def plain(self, nodes: Inlines) -> str:
        """Return a title as plain text, for a bookmark or a browser tab."""
        return plain_text(nodes, self.plain_math)

    @cached_property
    def config_nodes(self) -> list[Node]:
        """Every node of the text that book.yaml itself holds."""
        parts = [node for part in self.parts for node in (*part.title, *part.intro)]
        planned = [node for chapter in self.planned for node in chapter.title]
        lectures = [node for each in self.lectures for node in (*each.title, *each.note)]
        images = [*filter(None, [self.cover]), *self.theme_images.values()]
        return flatten([*self.title, *parts, *planned, *lectures, *self.colophon, *images])

    def find(self, *kinds: type[N]) -> Iterator[N]:
        """Yield the nodes of some types from all the text of the book, in reading order."""
        for chapter in self.chapters:
            yield from chapter.find(*kinds)
        yield from of_type(self.config_nodes, *kinds)

    def fed(self) -> list[Node]:
        own = (node for chapter in self.chapters for node in fed(chapter))
        return [*own, *among_fed(self.config_nodes)]

    def solutions(self, chapter: Chapter) -> Blocks:
        """Return the solutions that print gathers at the back."""
        return self.gathered[chapter.slug].solutions if chapter.slug in self.gathered else ()

    @cached_property
    def in_print(self) -> "Book":
        """The book with its chapters as print sets them: without those solutions."""

        def kept(chapters: list[Chapter]) -> list[Chapter]:
            return [own.chapter if (own := self.gathered.get(c.slug)) else c for c in chapters]

        parts = [replace(part, chapters=kept(part.chapters)) for part in self.parts]
        return replace(
            self, front=kept(self.front), body=kept(self.body), back=kept(self.back), parts=parts
        )

    def back_matter(self) -> list[tuple[str, str]]:
        """Return the slug and title of each part that print puts after the appendices."""
        parts = [(chapter.slug, self.plain(chapter.title)) for chapter in self.back]
        if any(map(self.solutions, self.chapters)):
            parts.insert(0, ("solutions", self.word("solutions")))
        if self.index:
            parts.append(("index", self.word("index")))
        return parts
