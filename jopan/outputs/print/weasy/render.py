"""Runs WeasyPrint on one unit, with our parts hooked into it."""

from dataclasses import dataclass

from jopan.model.geometry import PX
from jopan.outputs.print.lines.painting import Painter
from jopan.outputs.print.sides.model import ReceivedUnit
from jopan.outputs.print.weasy.columns import ColumnFiller, RestyledError
from jopan.outputs.print.weasy.fitting import Fitter, shrunk_tables
from jopan.outputs.print.weasy.hooks import hooked, hooks
from jopan.outputs.print.weasy.lines import LineSetter
from jopan.outputs.print.weasy.memory import memory_for
from jopan.outputs.print.weasy.recorder import DrawnForm, Pictures, Recorder
from jopan.outputs.print.weasy.source import UnitSource, font_configuration, logged, stylesheet

RETRIES = 5  # At laying a unit out, with what did not fit restyled in between.


@dataclass
class Rendered:
    pdf: bytes
    forms: list[DrawnForm]
    filler: ColumnFiller
    painter: Painter
    log: list[tuple[str, str]]  # A style sheet's name or "", and WeasyPrint's message.
    shrunk: list[tuple[str, float]]  # The source of each table that was scaled down, and how far.
    recorder: Recorder


def render(unit: ReceivedUnit, keep: bool) -> Rendered:
    log: list[tuple[str, str]] = []
    sheets = []
    for name, text in unit.styles.items():
        sheet, messages = stylesheet(text)
        sheets.append(sheet)
        log += [(name, message) for message in messages]
    html, recorder, height = UnitSource(unit.html), Recorder(), unit.geometry.text_height
    memory = memory_for(*unit.styles.values(), unit.geometry, unit.language, unit.whole_words)
    encoded, fitter = list(map(bytes, unit.inserts)), Fitter(height / PX)
    with logged() as messages, memory.unit(encoded, keep, messages) as inserts:
        setter = LineSetter(inserts, height / PX, unit.language, unit.whole_words)
        early = late = 0  # Attempts that ended before the text, and after it.
        while True:  # Nearly always, the first one fits.
            restyles = fitter.adjust if early < RETRIES else None
            filler = ColumnFiller(unit.geometry.columns, height, restyles)
            try:
                with hooked(hooks(setter, filler, recorder, memory)):
                    result = html.render(
                        font_configuration(),
                        stylesheets=sheets,
                        cache=Pictures(),
                        presentational_hints=False,
                    )
            except RestyledError:
                early += 1
                continue
            if late == RETRIES or not fitter.adjust([page._page_box for page in result.pages]):
                break
            late += 1
        forms = recorder.expect(html.etree_element, result.pages)
        with hooked(hooks(setter, filler, recorder, memory)):
            pdf = result.write_pdf(finisher=recorder.take_operators)
    log += [("", message) for message in messages]
    shrunk = shrunk_tables(html.etree_element)
    return Rendered(pdf, forms, filler, recorder.painter, log, shrunk, recorder)
