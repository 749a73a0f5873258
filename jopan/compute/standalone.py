"""Runs a book's labs and draws its figures where jopan is not installed.

The site's labs.zip carries this module and those of jopan that it imports, as they are. So they
may import only one another, the standard library, NumPy, pandas and Matplotlib.
"""

import argparse
import json
import unicodedata
from pathlib import Path, PurePosixPath
from typing import Any

import matplotlib as mpl

from jopan.compute.drawings import Script
from jopan.compute.start import start
from jopan.compute.style import set_style

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE.parent
SCREEN_DPI, FILE_DPI = 144, 200


def start_labs(chapter: str, width: float) -> None:
    """Give a notebook the folder, seeds and style that a chapter's labs had in the book."""
    _start(chapter, width)
    mpl.rcParams["figure.dpi"] = SCREEN_DPI


def _start(file: str, width: float) -> None:
    (ROOT / file).parent.mkdir(parents=True, exist_ok=True)
    set_style(tuple(sorted((PACKAGE / "fonts").glob("*.ttf"))))
    start(ROOT, file, width)


def draw_command() -> None:
    """Write the figures that the command line names to the current folder."""
    book = json.loads((PACKAGE / "figures.json").read_bytes())
    parser = argparse.ArgumentParser(description=book["usage"])
    parser.add_argument("figure")
    parser.add_argument("--format", default="png", choices=("png", "pdf", "svg"))
    options, here = parser.parse_args(), Path.cwd()
    typed = unicodedata.normalize("NFC", options.figure).replace("\\", "/").removeprefix("./")
    if not (figures := _chosen(typed, book["figures"])):
        file, _, drawing = typed.partition("#")
        if not (file.endswith(".py") and (ROOT / file).is_file()):
            parser.error(book["unknown"].replace("{}", typed))
        figures = [{"script": file, "drawing": drawing or None, "width": book["width"]}]
    for file in dict.fromkeys(figure["script"] for figure in figures):
        widths = {each["drawing"]: each["width"] for each in figures if each["script"] == file}
        _start(file, min(widths.values()))
        script = Script(ROOT / file)
        if None in widths:  # One that the book does not show, such as the reader's own.
            widths = dict.fromkeys(script.drawable, widths[None])
        if not widths or widths.keys() - script.functions.keys():
            parser.error(book["unknown"].replace("{}", typed))
        for name, width in widths.items():
            stem = "-".join(filter(None, (PurePosixPath(file).stem, name)))
            with mpl.rc_context():
                path = here / f"{stem}.{options.format}"
                script.draw(name, width).savefig(path, dpi=FILE_DPI)
            print(path)


def _chosen(typed: str, figures: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return the book's figures with this number, or of this script or drawing."""

    def names(figure: dict[str, Any]) -> list[str]:
        path = PurePosixPath(figure["script"])
        scripts = [str(path), path.name, path.stem]
        return [figure["number"], *scripts, *(f"{each}#{figure['drawing']}" for each in scripts)]

    return [figure for figure in figures if typed and typed in names(figure)]
