"""labs.zip: the published files, a notebook for each chapter's labs, and what they need to run."""

import io
import zipfile
from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path

import msgspec

from jopan.base.files import PACKAGE, digest, engine_digest
from jopan.base.fonts import FAMILIES, font_path
from jopan.base.memory import Memory
from jopan.base.sources import nfc
from jopan.model.book import Book, Chapter
from jopan.model.lengths import drawing_width
from jopan.outputs.site.archive.notebooks import as_markdown, has_labs, notebook, notebook_name
from jopan.outputs.site.drawn import Drawn
from jopan.outputs.site.listings import LARGEST_BYTES, is_code, is_text
from jopan.outputs.site.webfonts import characters, cut_font, licenses
from jopan.outputs.workshop import Workshop

FOLDER = "labs"  # It unpacks into this.
# What stands in for the engine. compute/standalone.py says what these may import.
ENGINE = (
    "plot.py",
    *(f"compute/{name}.py" for name in ("standalone", "start", "drawings", "style", "mathtext")),
)
_DRAW = b"from jopan.compute.standalone import draw_command\n\ndraw_command()\n"
_FACES = [face for faces in FAMILIES.values() for face in faces]
# Whole, so that a reader's own Hangul labels are drawn too. The others are cut to the book's needs.
_WHOLE_FACES = [face for face in _FACES if face.startswith("IBMPlex")]
_ALWAYS_KEPT = frozenset(map(chr, range(0x20, 0x7F)))


class Archive:
    def __init__(
        self, workshop: Workshop, book: Book, published: frozenset[str], memory: Memory
    ) -> None:
        self.workshop, self.book, self.published, self.memory = workshop, book, published, memory
        self._taken = {file.lower() for file in published}
        self.script = self._free("draw.py")
        self._is_in_book = cache(partial(_is_inside, workshop.sources.root))
        self._code = sorted(filter(is_code, published))
        others = sorted(published.difference(self._code))
        engine = engine_digest("outputs/site/archive/*.py")
        self._base_key = digest("labs", engine, *self._versions(others))
        self._base = memory.recall(self._base_key, partial(self._start_base, others), _is_sound)

    def _start_base(self, others: list[str]) -> Future[bytes]:
        """Pack the data and the whole fonts on another core, while the pages are written."""
        fonts = {f"jopan/fonts/{face}.ttf": font_path(face).read_bytes() for face in _WHOLE_FACES}
        pack, thread = partial(_packed, b"", self._read(others) | fonts), ThreadPoolExecutor(1)
        base = thread.submit(self.workshop.cache.recall, self._base_key, bytes, pack)
        thread.shutdown(wait=False)
        return base

    def data(self, figures: list[Drawn]) -> bytes:
        """Return the archive. An edit of code does not pack the data and fonts again."""
        made = self._made([each for each in figures if self._has_all(each.picture.source)])

        def pack() -> bytes:
            rest = self._read(self._code) | made | self._engine(made)
            return _packed(self._base.result(), rest)

        key = digest(self._base_key, *self._versions(self._code), *made, *made.values())
        return self.memory.recall(key, pack)

    def _notebook(self, chapter: Chapter) -> bytes:
        facts = (chapter, not self._has_all(chapter.file))
        return self.memory.recall(("notebook", *facts), partial(notebook, self.book, *facts))

    def _made(self, figures: list[Drawn]) -> dict[str, bytes]:
        """Return the files that are written for this book."""
        book = self.book
        chapters = {self._free(notebook_name(c)): c for c in book.chapters if has_labs(c)}
        made = {name: self._notebook(chapter) for name, chapter in chapters.items()}
        listed = [
            {
                "number": each.number,
                "script": nfc(each.picture.source),
                "drawing": each.view.name,
                "width": each.view.width,
            }
            for each in figures
        ]
        made["jopan/figures.json"] = msgspec.json.encode(
            {
                "figures": listed,
                "width": drawing_width(book.config.geometry),
                "usage": book.word("labs-draw-usage"),
                "unknown": book.words["labs-draw-unknown"],
            }
        )
        made[self.script] = _DRAW
        made[self._free("README.md")] = self.workshop.theme.render(
            "labs/README.md",
            book=book,
            word=book.word,
            text=as_markdown,
            script=self.script,
            libraries=_libraries(),
            notebooks=chapters,
            figures=list(dict.fromkeys((each.name, _script_address(each)) for each in figures)),
            example=next((each.number for each in figures if each.number), ""),
            credits=[nfc(file) for file in sorted(self.published) if _gives_credit(file)],
        ).encode()
        return made

    def _engine(self, made: Mapping[str, bytes]) -> dict[str, bytes]:
        files = {f"jopan/{name}": (PACKAGE / name).read_bytes() for name in ENGINE}
        files |= {"jopan/__init__.py": b"", "jopan/compute/__init__.py": b""}
        texts = [*self._read(sorted(filter(is_text, self.published))).values(), *made.values()]
        used = frozenset(map(ord, _ALWAYS_KEPT.union(*map(characters, texts))))
        for face in _FACES:
            if face not in _WHOLE_FACES:
                files[f"jopan/fonts/{face}.ttf"] = cut_font(face, used)
        own = (distribution("jopan").read_text("licenses/LICENSE") or "").encode()
        return files | {"jopan/LICENSE.txt": own, "jopan/fonts/LICENSE.txt": licenses()}

    def _has_all(self, job: str) -> bool:
        """Say whether a script, or a chapter's labs, read none of the book's unpublished files."""
        outcome = self.book.results.outcomes.get(job)
        needed = {*(outcome.reads if outcome else ()), *filter(is_code, [job])}
        return not any(map(self._is_in_book, needed - self.published))

    def _free(self, name: str) -> str:
        """Return a name at the top of the archive that none of the author's files has."""
        while name.lower() in self._taken:
            name = f"labs-{name}"
        return name

    def _versions(self, files: list[str]) -> list[str]:
        return [f"{file} {self.workshop.sources.digest(file)}" for file in files]

    def _read(self, files: list[str]) -> dict[str, bytes]:
        own = (file for file in files if not file.startswith("jopan/"))
        return {nfc(file): self.workshop.sources.read_bytes(file, LARGEST_BYTES) for file in own}


def _is_inside(root: Path, file: str) -> bool:
    return (path := root / file).is_relative_to(root) and path.is_file()


def _is_sound(work: Future[bytes]) -> bool:
    return not (work.done() and work.exception())


@cache
def _libraries() -> str:
    """Name the versions that gave the book's results, as pip takes them."""
    names = ("numpy", "pandas", "matplotlib")
    return " ".join(f"{name}=={distribution(name).version}" for name in names)


def _script_address(figure: Drawn) -> str:
    return "#".join(filter(None, (nfc(figure.picture.source), figure.view.name)))


def _gives_credit(file: str) -> bool:
    name = file.rpartition("/")[2].upper()
    return name.startswith(("README", "LICENSE", "LICENCE", "NOTICE", "COPYING", "CREDITS"))


def _packed(archive: bytes, files: Mapping[str, bytes]) -> bytes:
    """Add files to an archive, with nothing of the time or the machine."""
    with zipfile.ZipFile(out := io.BytesIO(archive), "a") as packing:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{FOLDER}/{name}")
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Unix: a plain file.
            packing.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return out.getvalue()
