"""Lays out one unit, in a worker."""

import gc
import re
import threading
from collections.abc import Iterator

import msgspec

from jopan.base import fonts
from jopan.base.diagnostics import Diagnostic
from jopan.base.own_fonts import OwnFonts
from jopan.outputs.print.sides.imposition import impose
from jopan.outputs.print.sides.model import LaidOut, ReceivedUnit, Side
from jopan.outputs.print.tags.tagging import tag_sides
from jopan.outputs.print.weasy.render import Rendered, render

IDLE_SECONDS = 0.3  # After a unit: time enough to bind the book.
SWEEPS_TO_FULL = 100  # Old objects seldom die in cycles, and a look at them all is slow.
_busy = threading.Lock()
_finished: list[Rendered] = []


def lay_out(encoded: bytes, own: OwnFonts, keep: bool = False) -> bytes:
    """With `keep`, its blocks are kept for a unit that has many of the same."""
    # Layout makes many objects and no garbage until it ends. Freeing them waits for the next
    # unit, or for a moment when nobody is waiting.
    gc.disable()
    with _busy:
        _sweep()
        result = _laid_out(encoded, own, keep)
    sweep = threading.Timer(IDLE_SECONDS, _sweep_if_idle)
    sweep.daemon = True
    sweep.start()
    return result


def _sweep() -> None:
    _finished.clear()
    gc.collect(0)


def _sweep_if_idle() -> None:
    if not _busy.locked():
        _sweep()
        if gc.get_count()[1] > SWEEPS_TO_FULL:
            gc.collect()


def _laid_out(encoded: bytes, own: OwnFonts, keep: bool) -> bytes:
    fonts.register(own)
    unit = msgspec.msgpack.decode(encoded, type=ReceivedUnit)
    _finished[:] = [rendered := render(unit, keep)]
    sides = impose(unit.geometry, rendered)
    diagnostics = [*_diagnose(rendered), *_unplaced(rendered, sides)]
    structure = tag_sides(sides, rendered.recorder, unit.geometry)
    result = LaidOut(rendered.pdf, sides, rendered.painter.glyphs(), diagnostics, structure)
    return msgspec.msgpack.encode(result)


def _diagnose(rendered: Rendered) -> list[Diagnostic]:
    found = []
    for sheet, message in dict.fromkeys(rendered.log):
        line = re.search(r" at (\d+):\d+", message)
        text = message.replace(line[0], "") if line else message
        found.append(Diagnostic("warning", sheet or "styles", int(line[1]) if line else 0, text))
    return found


def _unplaced(rendered: Rendered, sides: list[Side]) -> Iterator[Diagnostic]:
    """Yield an error for each form that has ink and is on no side. A running head may be unused."""
    filler = rendered.filler
    settled = {form for side in sides for form, _, _ in side.forms}
    settled.update(filler.heads.values(), filler.section_heads.values())
    for index, form in enumerate(rendered.forms):
        if form.inks and index not in settled:
            source = next((source for _, source, _ in form.inks if source), "templates:0")
            file, _, line = source.rpartition(":")
            hint = "does the book's own CSS or template give it a `page`, or the class float?"
            yield Diagnostic("error", file, int(line), "this was laid out, but is on no page", hint)
