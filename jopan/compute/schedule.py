"""Decides which jobs run, and in what order, until every result agrees with the files.

Jobs run side by side, and most only read. One that writes may outdate another, which then runs
again. Those that share a file that several write take turns, in the book's order.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath

from jopan.base import facts
from jopan.base.files import path_digest
from jopan.base.sources import Sources
from jopan.compute.datafiles import DataFiles, data_files
from jopan.model.results import Job, Outcome

MOST_PASSES = 5  # A pass follows a chain of any length forward in the book, and one step back.
Finished = Iterable[tuple[Job, Outcome]]


class Schedule:
    def __init__(self, sources: Sources, jobs: list[Job], cached: dict[str, Outcome]) -> None:
        self.sources, self.jobs, self.outcomes = sources, jobs, cached
        self.order = {job.file: index for index, job in enumerate(jobs)}
        self.ran: set[str] = set()
        self.forced: set[str] = set()  # Jobs that must run, whatever the files hold.
        self.touched: set[str] = set()  # Files and folders that jobs have changed in this build.
        # By job: the data that changed while it ran, or that it is known to write.
        self.suspects = {file: set(outcome.writes) for file, outcome in cached.items()}
        self.changed_sources = False  # Among them is a file that the build had read already.
        self._digests = dict(sources.digests)
        self._data: dict[bool, DataFiles] = {}
        self._writers = self._find_writers()

    def settle(self, run: Callable[[list[Job]], Finished]) -> Finished:
        """Run what is stale, and yield each outcome to be kept."""
        for _ in range(MOST_PASSES):
            stale = [job for job in self.jobs if self._is_stale(job)]
            if not stale:
                return
            sharing = {job.file for job in self.jobs if self._shares_a_file(job)}
            if any(job.file in sharing for job in stale):
                self.forced |= sharing
            in_turn = [job for job in self.jobs if job.file in sharing or self._may_write(job)]
            for job in in_turn:
                if self._is_stale(job):
                    yield from self._run([job], run)
            taken = {job.file for job in in_turn}
            rest = [job for job in self.jobs if job.file not in taken and self._is_stale(job)]
            yield from self._run(rest, run)
        # Jobs that only might read each other's ever-changing files, such as logs, are done.
        for job in self.jobs:
            outcome = self.outcomes[job.file]
            if outcome.unseen and self._changed_data(outcome) <= self._writers.keys():
                outcome.unseen.files = self._data_digests(outcome.unseen.with_code)
                yield job, outcome

    def finish(self) -> dict[str, Outcome]:
        """Return the outcomes that hold, and tell the build what they depend on."""
        valid = {job.file: self.outcomes[job.file] for job in self.jobs if not self._is_stale(job)}
        depends = self.sources.digests
        for outcome in self.outcomes.values():
            self.sources.facts |= outcome.facts
            for file, was in (outcome.reads | outcome.writes).items():
                # As jobs left it, or the preview would take their writes for an edit, for ever.
                depends.setdefault(file, self._digest(file) if file in self.touched else was)
            if outcome.unseen:
                files, folders = self._data_files(outcome.unseen.with_code)
                for file in (*files, *folders):
                    depends.setdefault(file, self._digest(file))
        for file in self.touched & depends.keys():
            if depends[file] != self._digest(file):
                depends[file] = self._digest(file)
                self.changed_sources |= not (self.sources.root / file).is_dir()
        return valid

    def _run(self, batch: list[Job], run: Callable[[list[Job]], Finished]) -> Finished:
        for job, outcome in run(batch):
            outcome.alone = len(batch) == 1
            outcome.facts = facts.look_up(self.sources.root, outcome.facts)
            self.outcomes[job.file] = outcome
            self.ran.add(job.file)
            self.forced.discard(job.file)
            if outcome.unseen:
                self._notice_unseen_writes(job, outcome)
            self._touch(outcome.writes)
            yield job, outcome
        self._writers = self._find_writers()
        written = {file for job in batch for file in self.outcomes[job.file].writes}
        # It may have read half of a file, even if the whole is the same as before.
        self.forced.update(j.file for j in batch if written & self.outcomes[j.file].reads.keys())

    def _notice_unseen_writes(self, job: Job, outcome: Outcome) -> None:
        """Data that changed under a job may be the author's edit, unless it does so twice."""
        self._data.clear()
        for file in self._data_files(with_code=True).files:
            self._digests.pop(file, None)
        changed = self._changed_data(outcome)
        self._touch(changed)
        if outcome.alone:
            for file in changed & self.suspects.get(job.file, set()):
                if not file.endswith(".py"):
                    outcome.writes[file] = self._digest(file)
                    outcome.reads.pop(file, None)
        self.suspects[job.file] = changed | outcome.writes.keys()

    def _touch(self, files: Iterable[str]) -> None:
        for name in _with_folders(files):
            self.touched.add(name)
            self._digests.pop(name, None)
            self._data.clear()

    def _is_stale(self, job: Job) -> bool:
        outcome = self.outcomes.get(job.file)
        if outcome is None or job.file in self.forced:
            return True
        if self._shares_a_file(job) and not outcome.alone:
            return True
        reads, writes = set(outcome.reads), set(outcome.writes)
        if job.file in self.ran:  # An edit by the author meanwhile is for the next build.
            reads = (reads & self.touched) - set(_with_folders(writes))
            writes = set()
        elif not facts.hold(self.sources.root, outcome.facts):
            return True
        return (
            any(outcome.reads[file] != self._due(file, job) for file in reads)
            or any(self._left_last(file) != self._digest(file) for file in writes)
            or bool(self._changed_data(outcome))
        )

    def _due(self, file: str, reader: Job) -> str:
        """Return the digest that a job should find: several may write the file in turn."""
        writers = self._writers.get(file, [])
        earlier = [name for name in writers if self.order[name] < self.order[reader.file]]
        if earlier and earlier != writers:
            return self.outcomes[earlier[-1]].writes[file]
        return self._digest(file)

    def _left_last(self, file: str) -> str:
        return self.outcomes[self._writers[file][-1]].writes[file]

    def _find_writers(self) -> dict[str, list[str]]:
        writers = defaultdict(list)
        for name in sorted(self.outcomes, key=self.order.__getitem__):
            for file in self.outcomes[name].writes:
                writers[file].append(name)
        return dict(writers)

    def _shares_a_file(self, job: Job) -> bool:
        outcome = self.outcomes.get(job.file, Outcome())
        return any(
            len(writers) > 1 and (job.file in writers or file in outcome.reads)
            for file, writers in self._writers.items()
        )

    def _may_write(self, job: Job) -> bool:
        """One that failed for want of a file may be a link of a chain."""
        outcome = self.outcomes.get(job.file, Outcome())
        return bool(outcome.writes or outcome.failed or self.suspects.get(job.file))

    def _changed_data(self, outcome: Outcome) -> set[str]:
        if not outcome.unseen:
            return set()
        now = self._data_digests(outcome.unseen.with_code)
        differing = outcome.unseen.files.items() ^ now.items()
        return {file for file, _ in differing} - outcome.writes.keys()

    def _data_digests(self, with_code: bool) -> dict[str, str]:
        return {file: self._digest(file) for file in self._data_files(with_code).files}

    def _data_files(self, with_code: bool) -> DataFiles:
        if with_code not in self._data:
            self._data[with_code] = data_files(self.sources.root, with_code)
        return self._data[with_code]

    def _digest(self, file: str) -> str:
        if file not in self._digests:
            self._digests[file] = path_digest(self.sources.root / file)
        return self._digests[file]


def _with_folders(files: Iterable[str]) -> Iterator[str]:
    for file in files:
        yield file
        for folder in PurePath(file).parents:
            yield str(folder) if folder.is_absolute() else folder.as_posix()
