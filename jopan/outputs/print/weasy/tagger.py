"""Walks the laid-out boxes in reading order, and says which tag each drawn thing belongs to."""

from dataclasses import dataclass, field
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import AbsolutePlaceholder

from jopan.math.formula import MathBox
from jopan.outputs.print.lines.inserts import Display, FormulaPart, Slot
from jopan.outputs.print.lines.painting import Run, SetLine
from jopan.outputs.print.tags.formulas import shares
from jopan.outputs.print.tags.roles import Roles
from jopan.outputs.print.tags.tree import Content, Tag
from jopan.outputs.print.weasy.line_box import LineBox

WORD_GAP = 0.25  # In em. A margin this wide parts words as a space does.
_BLOCKS = (boxes.BlockLevelBox, boxes.BlockContainerBox, boxes.TableRowBox, boxes.TableRowGroupBox)
_REPEATED = ("thead", "tfoot")


@dataclass(slots=True)
class TaggedRuns:
    """Runs of a line that belong to one tag."""

    runs: list[Run]
    content: Content
    is_artifact: bool
    is_formula: bool = False  # Its content's text stands for its glyphs.
    links: list[Tag] = field(default_factory=list)  # Of a slot: one for each number.


class Tagger:
    def __init__(self, html: Any, forms: list[Any]) -> None:
        """`forms` are WeasyPrint's page boxes. The tables below are by form, and by a box's id."""
        self.roles = Roles(html)
        self.figures: dict[tuple[int, int], Tag] = {}
        self.artifacts: set[tuple[int, int]] = set()  # Inline boxes, which may be links.
        self._pieces: dict[Tag, list[Content]] = {}  # Of each formula.
        self._open: dict[tuple[Any, bool], Tag] = {}  # An element's last formula.
        self._first_forms: dict[Any, int] = {}  # Of the rows that a divided table repeats.
        for self._form, page_box in enumerate(forms):
            self._open = {key: tag for key, tag in self._open.items() if not key[1]}
            self._walk(page_box, is_head(page_box), 1)
        self.roles.put_floats_in_place()
        for formula, pieces in self._pieces.items():
            for piece, text in zip(pieces, shares(formula.alt, [piece.text for piece in pieces])):
                piece.text = text

    def _walk(self, box: Any, hidden: bool, alpha: float) -> None:
        """What is `hidden` is an artifact."""
        if type(box) is LineBox:
            self._line(box, hidden, alpha)
            return
        if isinstance(box, AbsolutePlaceholder):
            box = box._box
            if box.is_outside_marker:  # Have it drawn, and so copied, before its item, not last.
                box.style = box.style.copy()
                box.style["position"] = "static"
        key = self._form, id(box)
        if not isinstance(box, boxes.InlineBox):
            alpha *= box.style["opacity"]
        if isinstance(box, boxes.TableRowGroupBox) and box.element_tag in _REPEATED:
            hidden |= self._first_forms.setdefault(box.element, self._form) != self._form
        hidden |= isinstance(box, boxes.MarginBox)
        if hidden and isinstance(box, boxes.InlineLevelBox):
            self.artifacts.add(key)
        if isinstance(box, boxes.ReplacedBox):
            tag = None if hidden else self.roles.tag(box.element)
            if tag and tag.role == "Figure" and not tag.kids:
                tag.kids.append(Content(tag.alt))
                self.figures[key] = tag
        elif isinstance(box, boxes.ParentBox):
            if not hidden and isinstance(box, _BLOCKS):
                self.roles.tag(box.element, is_block=not isinstance(box, boxes.InlineLevelBox))
            for child in box.children:
                self._walk(child, hidden, alpha)

    def _line(self, box: Any, hidden: bool, alpha: float) -> None:
        """Read a line's runs, and between them the boxes that stand in it."""
        stretches: list[TaggedRuns] = []
        box.stretches, box.alpha = stretches, alpha  # For the recorder.
        line, objects = box.line, []
        for child in box.children:
            if isinstance(child, boxes.InlineBox):
                self._walk(child, hidden, alpha)
            else:
                objects.append(child)
        hyphen = line.runs[-1] if line.is_hyphenated else None
        for run in _spaced(line):
            while objects and objects[0].position_x < box.position_x + run.x:
                self._walk(objects.pop(0), hidden, alpha)
            self._run(run, stretches, hidden or run is hyphen)
        for item in objects:
            self._walk(item, hidden, alpha)

    def _run(self, run: Run, stretches: list[TaggedRuns], hidden: bool) -> None:
        box = run.pen.box
        tag = None if hidden else self.roles.of_part(box.element, box.element_tag)
        is_artifact, tag = tag is None, tag or Tag("")
        if isinstance(run.content, Slot):
            links = [] if is_artifact else [tag.add("Link") for _ in range(run.content.count)]
            for link in links:
                link.kids.append(Content())
            stretches.append(TaggedRuns([run], Content(), is_artifact=True, links=links))
            return
        if insert := run.insert:
            key = box.element, is_artifact
            reading = insert.formula.text if isinstance(insert, Display) else insert.reading
            if key not in self._open or (reading and isinstance(insert, FormulaPart)):
                self._open[key] = tag.add("Formula")
                self._open[key].alt = reading
            if not _is_number(run):
                tag = self._open[key]
        last = stretches[-1] if stretches else None
        if not (last and tag.kids and tag.kids[-1] is last.content):
            stretches.append(last := TaggedRuns([], Content(), is_artifact, tag.role == "Formula"))
            tag.kids.append(last.content)
            if last.is_formula:
                self._pieces.setdefault(tag, []).append(last.content)
        last.runs.append(run)
        last.content.text += run.content if isinstance(run.content, str) else run.content.text


def is_head(page_box: Any) -> bool:
    return bool(page_box.page_type.name == "head")


def _is_number(run: Run) -> bool:
    """Say whether a run of a display is one of its numbers, which are no part of the formula."""
    if not (isinstance(run.insert, Display) and isinstance(run.content, MathBox)):
        return False
    first = next(iter(run.content.glyphs), None)
    return any(glyph is first for tag in run.insert.formula.tags for glyph in tag.box.glyphs)


def _spaced(line: SetLine) -> list[Run]:
    """Return a line's runs, with a space wherever only a break or a gap parts two words."""
    runs = []
    for run, following in zip(line.runs, [*line.runs[1:], None]):
        runs.append(run)
        if not (_leaves_gap(run, following) if following else line.ends_word):
            continue
        if not (isinstance(run.content, str) and run.content.endswith(" ")):
            runs.append(Run(" ", run.pen, run.x + run.width, run.rise, 0))
    return runs


def _leaves_gap(run: Run, following: Run) -> bool:
    if _is_number(following):
        return True
    if isinstance(following.content, Slot):
        return following.content.align == "leader"
    if isinstance(following.content, str) and following.content.startswith(" "):
        return False
    box = run.pen.box
    if box is following.pen.box or not isinstance(box, boxes.InlineBox):
        return False
    return bool(box.min_width or box.margin_right >= WORD_GAP * run.pen.size)
