"""Records what WeasyPrint draws on each form: lines, pictures, anchors, links and slots."""

from dataclasses import dataclass, field, replace
from typing import Any

from jopan.base.files import digest
from jopan.model.geometry import PX
from jopan.outputs.print.lines.inserts import Slot
from jopan.outputs.print.lines.painting import Painter, SetLine
from jopan.outputs.print.sides.model import Blank, Mark, Rect
from jopan.outputs.print.tags.marking import Marked, OpenSlot, Operator, unmarked
from jopan.outputs.print.tags.tree import Tag
from jopan.outputs.print.weasy.line_box import LineBox
from jopan.outputs.print.weasy.tagger import TaggedRuns, Tagger, is_head


@dataclass
class DrawnForm:
    """One form, in pt from its lower left corner."""

    marks: list[Mark] = field(default_factory=list)
    blanks: list[Blank] = field(default_factory=list)
    inks: list[tuple[Rect, str, SetLine | None]] = field(default_factory=list)  # With its source.
    digest: str = ""  # Of what it draws, without its tags.
    operators: list[Operator] = field(default_factory=list)
    is_head: bool = False


class Recorder:
    """Until `tag_sides` has numbered them, marks and blanks name their tags in `owners`."""

    tagger: Tagger

    def __init__(self) -> None:
        self.painter = Painter()
        self.forms: list[DrawnForm] = []
        self.owners: list[Tag] = []
        self._streams: list[Any] = []  # Of the forms so far.
        self._figure: Tag | None = None  # Whose image is being drawn.
        self._lifted: list[tuple[int, list[Operator]]] = []
        # For each form, by where a part of its stream starts: where it ends, and it with its tags.
        self._replacements: list[dict[int, tuple[int, list[Operator]]]] = []

    @property
    def form(self) -> DrawnForm:
        return self.forms[len(self._streams) - 1]

    def expect(self, html: Any, laid_out: list[Any]) -> list[DrawnForm]:
        """Return a record for each of WeasyPrint's pages, which drawing them will complete."""
        self.tagger = Tagger(html, [page._page_box for page in laid_out])
        self.forms = [self._take_marks(index, page) for index, page in enumerate(laid_out)]
        return self.forms

    def _take_marks(self, index: int, laid_out: Any) -> DrawnForm:
        """Move a form's anchors and links out of WeasyPrint's PDF: binding makes them."""

        def rect(left: float, top: float, right: float, bottom: float) -> Rect:
            height = laid_out.height
            return left * PX, (height - bottom) * PX, right * PX, (height - top) * PX

        marks = [Mark("anchor", name, rect(*bounds)) for name, bounds in laid_out.anchors.items()]
        for kind, name, bounds, box in laid_out.links:
            if (index, id(box)) not in self.tagger.artifacts:
                link = self._own(self.tagger.roles.link(box.element))
                area, tooltip = rect(*bounds), box.element.get("title", "")
                marks.append(
                    Mark("link" if kind == "internal" else "url", name, area, link, tooltip)
                )
        laid_out.anchors, laid_out.links, laid_out.bookmarks = {}, [], []
        return DrawnForm(marks, is_head=is_head(laid_out._page_box))

    def _own(self, tag: Tag | None) -> int:
        if tag is None:
            return -1
        self.owners.append(tag)
        return len(self.owners) - 1

    def draw_page(self, original: Any, page_box: Any, stream: Any) -> None:
        self._streams.append(stream)
        self._replacements.append({})
        self._lifted = []
        original(page_box, stream)
        drawn, tagged = stream.stream, self._replacements[-1]
        lifted = (item for _, items in self._lifted for item in items)
        self.form.digest = digest(*drawn, *unmarked(lifted))
        for start, items in self._lifted:
            ends = (at for at in range(start, len(drawn)) if drawn[at].endswith(b" Do"))
            if (group := next(ends, None)) is not None:
                tagged.setdefault(group, (group + 1, [drawn[group]]))[1].extend(items)

    def take_operators(self, *_: Any) -> None:
        """Move each form's operators out of WeasyPrint's PDF, before that is written."""
        for form, stream, tagged in zip(self.forms, self._streams, self._replacements):
            at = 0
            while at < len(stream.stream):
                at, items = tagged.get(at) or (at + 1, [stream.stream[at]])
                form.operators += items
            stream.stream = []

    def draw_inline(
        self, original: Any, stream: Any, page: Any, box: Any, *_: Any, **__: Any
    ) -> None:
        """Wraps draw_inline_level, whose other arguments are for Pango's text."""
        if type(box) is not LineBox:
            original(stream, page, box)
            return
        for child in box.children:
            original(stream, page, child)
        if box.line.runs:
            self._draw_line(stream, box)

    def _draw_line(self, stream: Any, box: Any) -> None:
        line: SetLine = box.line
        page, x, y = self._streams[-1], box.position_x, box.baseline_y
        runs = self.painter.runs(line, x, y)
        stretches, drawn = box.stretches, dict(zip(map(id, line.runs), runs))
        marked: list[Operator] = []
        for index, stretch in enumerate(stretches):
            operators = self._operators(stretch, drawn, x, y)
            if stretch.is_formula:
                text = stretch.content.text
                operators = self.painter.copying_as(
                    text, _lone_spaces(stretches, index), stretch.runs, operators, (x, y)
                )
            if operators:
                marked.append(Marked(operators, None if stretch.is_artifact else stretch.content))
            if stretch.links:
                back = _operands(self._matrix(stream).invert)
                marked.append(OpenSlot(back, next(stretch.links[0].contents())))
        if stream is page:
            stream.set_alpha(1)
            stream.stream.append("\n".join(["q", *filter(None, runs), "Q"]).encode())
            end = len(stream.stream)
            self._replacements[-1][end - 1] = end, [b"q", *marked, b"Q"]
        else:
            self._lift(stream, box.alpha, marked)

        left, right, above, below = line.ink
        rect = self._on_form(stream, x + left, y - above, x + right, y + below)
        element = box.element  # A page's margin box has none.
        self.form.inks.append((rect, "" if element is None else element.get("data-at", ""), line))
        for stretch in stretches:
            run = stretch.runs[0]
            if isinstance(content := run.content, Slot):
                pen, left, bottom = run.pen, x + run.x, y - run.rise
                rect = self._on_form(stream, left, bottom - pen.size, left + run.width, bottom)
                links = list(map(self._own, stretch.links))
                self.form.blanks.append(
                    Blank(content, rect, pen.shaper.faces, pen.size * PX, pen.color, links)
                )

    def _operators(self, stretch: TaggedRuns, drawn: dict[int, str], x: float, y: float) -> str:
        """`drawn` has the operators of the line's own runs. The tagger has added spaces."""
        parts = [
            drawn[id(run)] if id(run) in drawn else self.painter.spaces(run.pen, x + run.x, y)
            for run in stretch.runs
        ]
        return "\n".join(parts)

    def _lift(self, group: Any, alpha: float, marked: list[Operator]) -> None:
        """Draw translucent text after its group, in which it could not be tagged."""
        page = self._streams[-1]
        start = len(page.stream)
        with page.stacked():
            page.set_alpha(alpha)
        del page.stream[start:]  # It only had to list the alpha among the resources.
        matrix = _operands(group.ctm)
        self._lifted.append((start, [b"q", f"{matrix} cm /a{alpha} gs".encode(), *marked, b"Q"]))

    def draw_image(self, original: Any, stream: Any, box: Any) -> None:
        self._figure = self.tagger.figures.get((len(self._streams) - 1, id(box)))
        start = len(stream.stream)
        if isinstance(box.replacement, _Placeholder):
            box = box.copy()  # The box may outlast this unit, and must not hold on to it.
            box.replacement = replace(box.replacement, recorder=self)
        original(stream, box)
        if self._figure and stream is self._streams[-1] and len(stream.stream) > start:
            operators = b"\n".join(stream.stream[start:]).decode()
            marked = Marked(operators, next(self._figure.contents()))
            self._replacements[-1][start] = len(stream.stream), [marked]

    def draw_picture(self, stream: Any, key: str, width: float, height: float) -> None:
        """Leave the picture, and so its tag, to binding."""
        rect = self._on_form(stream, 0, 0, width, height)
        self.form.marks.append(Mark("picture", key, rect, self._own(self._figure)))
        self.form.inks.append((rect, "", None))
        self._figure = None

    def _matrix(self, stream: Any) -> Any:
        page = self._streams[-1]
        return stream.ctm if stream is page else stream.ctm @ page.ctm

    def _on_form(self, stream: Any, left: float, top: float, right: float, bottom: float) -> Rect:
        (a, _, _), (_, d, _), (e, f, _) = self._matrix(stream)
        return a * left + e, d * bottom + f, a * right + e, d * top + f


def _lone_spaces(stretches: list[TaggedRuns], index: int) -> tuple[str, str]:
    """Return the space before and after a stretch, where that is a run to itself."""
    before = stretches[index - 1].runs[-1].content if index else ""
    after = stretches[index + 1].runs[0].content if index + 1 < len(stretches) else ""
    return " " if before == " " else "", " " if after == " " else ""


def _operands(matrix: Any) -> str:
    return " ".join(f"{n:.6f}" for n in matrix.values)


class Pictures(dict[str, Any]):
    """WeasyPrint's image cache. It answers for `picture:KEY,WIDTH,HEIGHT` with an empty box."""

    def __contains__(self, url: object) -> bool:
        return str(url).startswith("picture:") or super().__contains__(url)

    def __missing__(self, url: str) -> "_Placeholder":
        key, width, height = url.removeprefix("picture:").split(",")
        return _Placeholder(key, float(width) / PX, float(height) / PX)


@dataclass
class _Placeholder:
    key: str
    width: float
    height: float
    recorder: Recorder | None = None  # While it is drawn.

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, float, float]:
        return self.width, self.height, self.width / self.height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        assert self.recorder
        self.recorder.draw_picture(stream, self.key, width, height)
