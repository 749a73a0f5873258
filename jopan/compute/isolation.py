"""Gives each job the same start. A job has a process to itself, so nothing is put back."""

import contextlib
import os
import sys
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from jopan.base.diagnostics import Diagnostic
from jopan.base.fonts import FAMILIES, font_path
from jopan.base.logs import listening
from jopan.compute.own_fonts import use_own_fonts
from jopan.compute.start import start
from jopan.compute.style import set_style
from jopan.model.results import Job, Outcome

LAB_FIGURE_WIDTH = 120  # mm
FONTS = tuple(font_path(name) for faces in FAMILIES.values() for name in faces)


@cache
def set_style_once() -> None:
    """A fork has it from its worker."""
    set_style(FONTS)


@contextlib.contextmanager
def isolated(root: Path, job: Job, outcome: Outcome) -> Iterator[None]:
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # In a subprocess, too, bytecode can be stale.
    set_style_once()
    start(root, job.file, job.views[0].width if job.views else LAB_FIGURE_WIDTH)
    use_own_fonts(job.fonts)
    with _noting_missing_glyphs(job, outcome):
        yield


def take_pyplot_figures() -> list[Figure]:
    if not (pyplot := sys.modules.get("matplotlib.pyplot")):
        return []
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    pyplot.close("all")
    return figures


@contextlib.contextmanager
def _noting_missing_glyphs(job: Job, outcome: Outcome) -> Iterator[None]:
    """Matplotlib warns of a glyph that plain text lacks, and logs one that math lacks."""

    def note(message: str) -> None:
        if "missing from font" in message or "does not have a glyph" in message:
            diagnostic = Diagnostic("warning", job.file, 0, f"missing glyph: {message}")
            if diagnostic not in outcome.diagnostics:
                outcome.diagnostics.append(diagnostic)

    with listening("matplotlib", note), warnings.catch_warnings():
        show = warnings.showwarning

        def note_and_show(message: Warning | str, *args: Any, **options: Any) -> None:
            note(str(message))
            show(message, *args, **options)

        warnings.showwarning = note_and_show
        yield
