"""Which of the author's files lie behind some nodes, as they were typed."""

import posixpath
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote

from jopan.model.book import fed
from jopan.model.config import Config, Editions, PartEntry, Sectioned
from jopan.model.manuscript import Manuscript
from jopan.model.nodes import Code, Lab, Link, Node, Pictured
from jopan.model.plain import own_text
from jopan.model.quoting import QUOTING, quoted_scripts
from jopan.model.results import Results, running, view_of
from jopan.model.spelling import spelled_files
from jopan.model.tree import of_type
from jopan.resolve.gate import Sifted


class Uses:
    def __init__(self, manuscript: Manuscript, results: Results, typed: Sifted) -> None:
        """Only the text as typed still says which scripts it quotes."""
        self.manuscript, self.results, self.typed = manuscript, results, typed
        book = manuscript.book
        chapters = ((chapter.file, fed(chapter)) for chapter in book.chapters)
        self.texts = [*chapters, (book.file, book.config_nodes)]
        self.jobs = {lab.at: file for file, nodes in self.texts for lab in of_type(nodes, Lab)}
        self._reads: dict[str, set[str]] = {}

    def files(self, nodes: Iterable[Node]) -> set[str]:
        """Return the images and scripts that nodes show or quote, and all that those read."""
        files = set()
        for node in of_type(nodes, Pictured, Lab, *QUOTING):
            if isinstance(node, Pictured) and (image := self.manuscript.images.get(node.address)):
                files.add(image.source)
            elif isinstance(node, Pictured):
                files |= self._read_by(self.manuscript.scripts.get(node.address, ""))
            elif isinstance(node, Lab) and node.runs:
                files |= self._read_by(self.jobs[node.at]) - {self.jobs[node.at]}
            for name in quoted_scripts(node):
                files |= self._read_by(self.results.scripts.get(name, ""))
        return files

    def withheld_files(self) -> frozenset[str]:
        """Return the files that hold withheld text, or serve nothing else."""
        typed = self.typed
        if not typed.removed:
            return frozenset()
        texts = {node.at.file for node in typed.removed} - {""}
        used = self.files(typed.removed)
        used |= {file for job in used | texts for file in self._written_by(job)}
        used |= self._of_labs(typed.removed) | _linked(typed.removed)
        return frozenset(texts | (used - self._needed) | self._with_withheld_drawings())

    def withheld_names(self) -> frozenset[str]:
        return frozenset(_spelled(self.typed.removed))

    def needed_names(self, editions: Editions) -> frozenset[str]:
        if not self.typed.removed and not self._texts_of_others(editions):
            return frozenset()  # Nothing is held back that they would have to spare.
        return frozenset(_spelled(self._shown) | set(map(posixpath.basename, self._needed)))

    def unrun_code(self) -> str:
        if not self.typed.removed:
            return ""
        ran = {
            node.at
            for job, held in self.texts
            if job in self.results.outcomes
            for node in running(held)
        }
        code: Iterable[Lab | Code] = of_type(self.typed.removed, Lab, Code)
        return "\n".join(own_text(node) for node in code if node.at not in ran)

    def excerpted_files(self) -> frozenset[str]:
        code = list(self.typed.book.find(Code))
        parts = {node.at.file for node in code if node.is_excerpt}
        return frozenset(parts - {node.at.file for node in code if not node.is_excerpt})

    def _with_withheld_drawings(self) -> set[str]:
        """Return the scripts of drawings that are not shown, since a file goes out whole."""

        def drawings(nodes: Iterable[Node]) -> set[tuple[str, str]]:
            scripts, geometry = self.manuscript.scripts, self.manuscript.book.config.geometry
            drawn = (node for node in of_type(nodes, Pictured) if node.address in scripts)
            return {(scripts[node.address], view_of(node, geometry).name) for node in drawn}

        return {script for script, _ in drawings(self.typed.removed) - drawings(self._shown)}

    @cached_property
    def _shown(self) -> list[Node]:
        """The nodes that may name a file, among those that are shown."""
        book = self.typed.book
        return [*book.fed(), *book.find(Code, Link)]

    @cached_property
    def _needed(self) -> set[str]:
        used = self.files(node for node in self._shown if not isinstance(node, Lab))
        used |= {file for job in used for file in self._written_by(job)}
        return used | self._of_labs(self._shown) | _linked(self._shown)

    def _of_labs(self, nodes: Iterable[Node]) -> set[str]:
        """Return the files of just these labs, not those of all that run with them."""
        places = {node.at for node in running(nodes)}
        return {
            file
            for job, held in self.texts
            if (outcome := self.results.outcomes.get(job))
            for node, output in zip(running(held), outcome.outputs)
            if node.at in places
            for file in output.files
        }

    def files_of_others(self, editions: Editions) -> frozenset[str]:
        """Return the texts that only other editions have, and the scripts that may serve those."""
        if not (texts := self._texts_of_others(editions)):
            return frozenset()
        used = {file for job in self.results.jobs for file in self._read_by(job)}
        return frozenset(texts | (set(self.results.scripts.values()) - used))

    def _texts_of_others(self, editions: Editions) -> set[str]:
        def files(config: Config) -> set[str]:
            return {_from(self.manuscript.book.file, name) for name in _text_files(config)}

        others = {file for config in editions.configs.values() for file in files(config)}
        return others - files(editions.config)

    def _written_by(self, file: str) -> Iterable[str]:
        return outcome.writes if (outcome := self.results.outcomes.get(file)) else ()

    def _read_by(self, file: str) -> set[str]:
        if file not in self._reads:
            reads = outcome.reads if (outcome := self.results.outcomes.get(file)) else {}
            self._reads[file] = {file, *(name for name, digest in reads.items() if digest)} - {""}
        return self._reads[file]


def _text_files(config: Config) -> list[str]:
    """Return the preface, the chapters with their sections, and the appendices."""
    files, entries = [], [config.preface, *config.chapters, *config.appendices]
    for entry in entries:
        if isinstance(entry, PartEntry):
            entries += entry.chapters
        elif isinstance(entry, Sectioned):
            entries += (entry.file, *entry.sections)
        elif entry and isinstance(entry, str):
            files.append(str(entry))
    return files


def _from(file: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), path.replace("\\", "/")))


def _linked(nodes: Iterable[Node]) -> set[str]:
    addresses = (link.address for link in of_type(nodes, Link) if not link.address.is_url)
    return {_from(address.beside, unquote(address.text)) for address in addresses}


def _spelled(nodes: Iterable[Node]) -> set[str]:
    return spelled_files("\n".join(map(own_text, of_type(nodes, Lab, Code))))
