"""Pictures: drawn by a script, or read from an SVG, PDF or raster file."""

from dataclasses import dataclass, field

from jopan.base.files import digest

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "jpeg": "image/jpeg"}

ALT_WITHOUT_PLOT = '"fig-alt" has no effect on a cell that shows no plot'


@dataclass(eq=False)
class Picture:
    format: str  # "svg", "pdf", "png" or "jpeg".
    data: bytes
    width: float  # Its natural size, in pt.
    height: float
    pdf: bytes = b""  # A script's picture has both forms; print converts the others.
    source: str = ""  # The image file, script or chapter that it comes from.
    reads: list[str] = field(default_factory=list)  # The modules and data that a script read.
    faults: list[str] = field(default_factory=list)  # In a script's labels.

    def __post_init__(self) -> None:
        self.key = digest(self.pdf or self.data)[:16]

    @property
    def drawn(self) -> bool:
        return bool(self.pdf)
