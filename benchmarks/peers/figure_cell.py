"""What a Quarto cell calls to run one of the book's figure scripts."""

import io
from pathlib import Path

from jopan.base.fonts import FONT_DIR
from jopan.compute.drawings import Script
from jopan.compute.start import start
from jopan.compute.style import set_style


def run_script(root: str, file: str, views: list[tuple[str, float]]) -> None:
    """Compute, and save each drawing in the one format that Quarto's Typst output needs."""
    set_style(tuple(sorted(FONT_DIR.glob("*.ttf"))))
    start(Path(root), file, 120)
    script = Script(Path(root, file))
    for name, width in views:
        script.draw(name, width).savefig(io.BytesIO(), format="svg")
