"""The record of what jopan wrote under out/, and from what.

Every output is written through it. So a build knows which others it has outdated, and which files
are its own to remove. The record lies with the outputs, because it must outlive the cache.
"""

import contextlib
import os
import sys
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

import msgspec

from jopan.base.files import (
    THEME,
    Content,
    digest,
    path_digest,
    write_all_atomically,
    write_atomically,
)
from jopan.base.sources import Sources
from jopan.outputs.ledger.written import Written, holds

RECORD = "out/.jopan.json"
OUTDATED = ".cache/outdated"  # Where a book's PDF goes when it is removed, for `jopan reprint`.
_UNRUN = "scripts that did not run"  # A source that only an output with missing values has.


class Entry(msgspec.Struct):
    """One output. Paths are from the book's root."""

    # With a digest if the file is the whole output: an author may annotate a PDF, and it is theirs.
    files: dict[str, str]
    # Digests by the digest of the file's name, since a name can be private. None if not known.
    sources: dict[str, str] | None = None
    outputs: dict[str, str] = {}  # Digests of the other outputs that it was made from.
    purpose: str = ""  # What it is, where its name does not tell.


class Ledger:
    """Outputs are named by their main file or their folder. Hold the book's lock to use this."""

    def __init__(self, sources: Sources) -> None:
        self.sources, self.root = sources, sources.root
        self._out = (self.root / RECORD).parent
        self.complete = True  # False if this build left scripts unrun.

    def write(
        self,
        output: Path,
        files: Mapping[Path, Content],
        made_from: Mapping[str, str] | None = None,
        purpose: str = "",
    ) -> list[Path]:
        """Make `files` all that jopan has of an output, and return them.

        `made_from` has the digests of its inputs, by default all that this build has read. Files
        are replaced in their order, and an unchanged one keeps its date for rsync and browsers.
        """
        named = {self.name(path): content for path, content in files.items()}
        inputs = self.read() if made_from is None else made_from
        self.write_named(self.name(output), named, inputs, Written(), purpose)
        return list(files)

    def write_named(
        self,
        name: str,
        files: Mapping[str, Content],
        inputs: Mapping[str, str],
        written: Written,
        purpose: str = "",
    ) -> None:
        """The same, by paths from the root. `written` may be kept for the next time."""
        before = self._entry(name)
        old = before.files if before else {}
        new = dict.fromkeys(files, "")
        if before and before.sources is None:
            self._remove_drafts(old)
        changed = {self.root / file: files[file] for file in written.differing(self.root, files)}
        if new.keys() != old.keys() or changed:
            self._save(name, Entry(dict.fromkeys(old | new, "")))  # All that a kill could leave.
        try:
            write_all_atomically(changed)
        except BaseException:
            if not any(holds(path, data) for path, data in changed.items()):
                self._save(name, before)
            raise
        written.note(self.root, files)
        self._delete(name, old.keys() - new.keys())
        if name in new:
            new[name] = path_digest(self.root / name)
        own = {file: was for file, was in inputs.items() if _is_under_out(file)}
        read = {_hidden(file): was for file, was in inputs.items() if file not in own}
        self._save(name, Entry(new, dict(sorted(read.items())), own, purpose))

    def name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def read(self) -> dict[str, str]:
        """Return the digests of all that this build has read."""
        unrun = {} if self.complete else {_UNRUN: "some"}
        return self.sources.digests | self.sources.results | unrun

    def is_current(self, output: Path) -> bool:
        """Say whether jopan made an output from the files as this build finds them."""
        entry = self._entries.get(self.name(output))
        return entry is not None and _stands(entry, self.root, self._seen())

    def has_current_sources(self, output: Path) -> bool:
        """The same, but whatever has become of the other outputs that it was made from."""
        entry = self._entries.get(self.name(output))
        return entry is not None and _agrees(entry, self._seen())

    def serves(self, file: Path, purpose: str) -> bool:
        """Say whether a file was written for a purpose, and is current and untouched since."""
        entry = self._entries.get(name := self.name(file))
        if not entry or entry.purpose != purpose:
            return False
        return entry.files.get(name) == self.sources.digest(name) and self.is_current(file)

    def is_outdated(self, output: Path) -> bool:
        entry = self._entry(self.name(output))
        left = entry is not None and any((self.root / file).exists() for file in entry.files)
        return left and not self.is_current(output)

    def sweep(self, folder: Path, sparing: Collection[Path] = ()) -> None:
        """Remove each outdated output in a folder, and say so."""
        seen, spared = self._seen(), set(map(self.name, sparing))
        while outdated := [  # Removing one outdates those that were made from it.
            name
            for name, entry in self._entries.items()
            if name not in spared and (self.root / name).is_relative_to(folder)
            if not _stands(entry, self.root, seen)
        ]:
            for name in outdated:
                self.remove(self.root / name, "it was out of date")

    def remove(self, output: Path, why: str = "") -> None:
        name = self.name(output)
        if not (entry := self._entry(name)):
            return
        self._remove_drafts(entry.files)
        own = [f for f, was in entry.files.items() if was in ("", path_digest(self.root / f))]
        if why and any((self.root / file).is_file() for file in own):
            print(f"removed {name}: {why}", file=sys.stderr)
        if name in own and output.name == "book.pdf" and output.is_file():
            write_atomically(self.root / OUTDATED / name, output.read_bytes())
        self._delete(name, own)
        self._save(name, None)

    def last_version(self, pdf: Path) -> Path:
        """Return a book's PDF, or the copy that was kept if a build has removed it."""
        place = Path(os.path.realpath(pdf.parent), pdf.name)
        if not pdf.exists() and place.is_relative_to(out := Path(os.path.realpath(self._out))):
            kept = self.root / OUTDATED / "out" / place.relative_to(out)
            return kept if kept.exists() else pdf
        return pdf

    def _seen(self) -> dict[str, str]:
        """Return the digests to compare sources with.

        Two builds read alike until they meet a file that differs, so the files that both read tell
        whether the text has changed. Each output reads its own part of the theme, so all is added.
        """
        theme = {*_theme_files(THEME), *_theme_files(self.root), "styles/custom.css"}
        files = {file: path_digest(f"{self.root}/{file}") for file in theme} | {_UNRUN: ""}
        return {_hidden(file): now for file, now in (files | self.read()).items()}

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        with contextlib.suppress(OSError, msgspec.DecodeError):
            entries = msgspec.json.decode((self.root / RECORD).read_bytes(), type=dict[str, Entry])
            names = (file for name, entry in entries.items() for file in (name, *entry.files))
            if all(map(_is_under_out, names)):  # A book from elsewhere may bring its own record.
                return entries
        if not self._out.is_dir():
            return {}
        from jopan.outputs.ledger.unrecorded import find_outputs

        return {
            self.name(output): Entry(dict.fromkeys(map(self.name, files), ""))
            for output, files in find_outputs(self._out)
        }

    def _entry(self, name: str) -> Entry | None:
        if name not in self._entries and (self.root / name).is_dir():
            from jopan.outputs.ledger.unrecorded import site_files

            # Such as a clone of the published site.
            if files := site_files(self.root / name):
                self._entries[name] = Entry(dict.fromkeys(map(self.name, files), ""))
        return self._entries.get(name)

    def _save(self, name: str, entry: Entry | None) -> None:
        if entry:
            self._entries[name] = entry
        else:
            self._entries.pop(name, None)
        data = msgspec.json.encode(self._entries, order="sorted")
        if not holds(self.root / RECORD, data):
            self._remove_drafts([RECORD])
            write_atomically(self.root / RECORD, data)

    def _delete(self, name: str, files: Collection[str]) -> None:
        """Delete files of an output, and then those of its folders that are empty."""
        for file in files:
            if not (self.root / file).is_dir():
                (self.root / file).unlink(missing_ok=True)
            if file in self.sources.digests:
                self.sources.digests[file] = ""
        folders = {folder for file in files for folder in PurePosixPath(file).parents}
        for folder in sorted((f for f in folders if f.is_relative_to(name)), reverse=True):
            with contextlib.suppress(OSError):
                (self.root / folder).rmdir()

    def _remove_drafts(self, files: Collection[str]) -> None:
        """Remove what a killed build left beside these files."""
        for folder in {(self.root / file).parent for file in files}:
            for draft in folder.glob(".*.[0-9]*.tmp"):
                if self.name(folder / draft.name[1:].rsplit(".", 2)[0]) in files:
                    draft.unlink()


def _agrees(entry: Entry, seen: Mapping[str, str]) -> bool:
    sources = entry.sources
    return sources is not None and all(seen.get(key, was) == was for key, was in sources.items())


def _stands(entry: Entry, root: Path, seen: Mapping[str, str]) -> bool:
    outputs = entry.outputs.items()
    return _agrees(entry, seen) and all(path_digest(root / file) == was for file, was in outputs)


def _theme_files(top: Path) -> Iterator[str]:
    for part in ("templates", "styles"):
        for folder, _, names in os.walk(top / part):
            inside = Path(folder).relative_to(top).as_posix()
            yield from (f"{inside}/{name}" for name in names if "." in name)


@lru_cache(maxsize=10_000)
def _hidden(file: str) -> str:
    return digest(file)


def _is_under_out(name: str) -> bool:
    return name.startswith("out/") and (".." not in name or ".." not in Path(name).parts)
