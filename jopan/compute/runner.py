"""Finds the scripts and labs that the book uses, and runs those whose inputs have changed."""

import codecs
import contextlib
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path, PurePosixPath

import msgspec

from jopan.base.cache import Cache
from jopan.base.diagnostics import Diagnostic, Position, Report
from jopan.base.files import digest, engine_digest, path_digest
from jopan.base.limits import SCRIPT_BYTES
from jopan.base.progress import finishing
from jopan.base.rereading import unless_read
from jopan.base.sources import SourceError, Sources, nfc
from jopan.base.workers import CAN_FORK, WorkerDied, Workers
from jopan.compute import WORKER
from jopan.compute.edits import is_harmless
from jopan.compute.schedule import Schedule
from jopan.model.lengths import drawing_width
from jopan.model.manuscript import Manuscript
from jopan.model.nodes import Lab, Pictured, Value
from jopan.model.quoting import quoted_scripts
from jopan.model.results import Computed, Job, LabCode, Outcome, Results, View, running, view_of

_DEFINES = re.compile(rb"^(?:def\s+(?:compute|draw)\b|(?:compute|draw)\s*=)", re.MULTILINE)


class Runner:
    def __init__(
        self,
        sources: Sources,
        cache: Cache,
        report: Report,
        workers: Callable[[str, bool], Workers] | None,
        timeout: float,
    ) -> None:
        """Without `workers`, nothing runs, and results come only from the cache."""
        self.sources, self.cache, self.report = sources, cache, report
        self.workers, self.timeout = workers, timeout
        self._seconds: dict[str, float] = {}  # By job, as it last ran.

    def compute(self, manuscript: Manuscript) -> Results:
        scripts = self._find_scripts()
        jobs = _lab_jobs(manuscript) + _script_jobs(manuscript, scripts)
        kept = {job.file: found for job in jobs if (found := self._recall(job))}
        schedule = Schedule(self.sources, jobs, kept)
        outcomes = self._cached_or_run(schedule)
        return Results(scripts, {job.file: job for job in jobs}, outcomes, schedule.changed_sources)

    def _recall(self, job: Job) -> Outcome | None:
        """Return a job's last outcome, with the new digests if only comments have changed."""
        if (outcome := self.cache.held(_key(job), Outcome)) is None:
            return None
        self._seconds[job.file] = outcome.seconds
        root, known = self.sources.root, self.sources.digests
        digests = {file: known.get(file) or path_digest(root / file) for file in outcome.code}
        edited = {file: now for file, now in digests.items() if now != outcome.reads.get(file)}
        if not edited or not all(edited.values()):
            return outcome
        try:
            code = outcome.code | {file: (root / file).read_bytes() for file in edited}
        except OSError:
            return outcome
        if is_harmless(outcome.code, code, (lab.code for lab in job.labs)):
            outcome.code = code
            outcome.reads.update(edited)
            self.cache.put(_key(job), outcome)
        return outcome

    def _find_scripts(self) -> dict[str, str]:
        scripts: dict[str, str] = {}
        for file in self._python_files():
            try:
                stem = unless_read(
                    ("script", file),
                    partial(self._stem, file),
                    self.sources,
                    self.cache.memory,
                    self.report,
                )
            except SourceError as error:
                self.report.error(file, 0, error.message, error.hint)
                continue
            if stem and (other := scripts.setdefault(stem, file)) != file:
                hint = "a script's name prefixes its values, so rename one"
                self.report.error(file, 0, f"{other} has the same name", hint)
        return scripts

    def _stem(self, file: str) -> str:
        """Return the name of a script, or "" for a mere module."""
        source = self.sources.read_bytes(file, SCRIPT_BYTES).removeprefix(codecs.BOM_UTF8)
        return nfc(PurePosixPath(file).stem) if _DEFINES.search(source) else ""

    def _python_files(self) -> Iterable[str]:
        root = self.sources.root
        self.sources.digest("figures")
        for folder, folders, names in os.walk(root / "figures"):
            folders[:] = sorted(n for n in folders if n[0] != "." and n != "__pycache__")
            here = Path(folder).relative_to(root).as_posix()
            self.sources.digest(here)
            yield from (f"{here}/{n}" for n in sorted(names) if n[0] != "." and n.endswith(".py"))

    def _cached_or_run(self, schedule: Schedule) -> dict[str, Outcome]:
        if self.workers:
            for job, outcome in schedule.settle(partial(self.run, resume=True)):
                if outcome.computed:  # Even if a drawing failed, so that mending it is quick.
                    self.cache.put(_computed_key(job), outcome.computed)
                    outcome.computed = None
                if not outcome.failed:
                    self.cache.put(_key(job), outcome)
        outcomes = schedule.finish()
        for job in schedule.jobs:
            if job.file in outcomes:
                self.report.extend((outcome := outcomes[job.file]).diagnostics)
                if outcome.facts:
                    shown = (outcome.values, outcome.outputs, sorted(outcome.drawings.items()))
                    self.sources.results[_key(job)] = digest(msgspec.msgpack.encode(shown))
            elif self.workers:
                message = "it and another script or lab keep changing each other's files"
                self.report.error_at(_start_of(job), message, "let one write, and the other read")
            else:
                self.report.warning_at(_start_of(job), "not run, because of --no-execute")
        return outcomes

    def run(self, jobs: list[Job], resume: bool = False) -> Iterable[tuple[Job, Outcome]]:
        """Run jobs, and yield each as it ends. With `resume`, a kept `compute` may be skipped."""
        if not jobs or not self.workers:
            return
        workers, root = self.workers(WORKER, CAN_FORK), self.sources.root
        function = "run_forked" if CAN_FORK else "run_once"
        futures: dict[Future[bytes], Job] = {}
        for job in sorted(jobs, key=self._expected_length, reverse=True):
            kept = self.cache.get(_computed_key(job), Computed) if resume else None
            futures[workers.submit(function, root, job, kept, timeout=self.timeout or None)] = job
        names = {future: job.file for future, job in futures.items()}
        for future in finishing("running scripts", futures, names):
            job = futures[future]
            try:
                yield job, msgspec.msgpack.decode(future.result(), type=Outcome)
            except TimeoutError:
                hint = 'set "timeout" in book.yaml'
                yield job, _failure(job, f"stopped after {self.timeout:g} s", hint)
            except WorkerDied as error:
                yield job, _failure(job, f"Python died while running it: {error}")

    def _expected_length(self, job: Job) -> tuple[float, float]:
        """The longest should start first, or one core is left to finish it alone.

        Of those that have never run, labs and scripts with more code to compute tend to be longer.
        """
        code = math.inf
        if not job.labs:
            with contextlib.suppress(OSError):  # The job will report it.
                code = len((self.sources.root / job.file).read_bytes().partition(b"def draw")[0])
        return self._seconds.get(job.file, math.inf), code


def _lab_jobs(manuscript: Manuscript) -> list[Job]:
    book = manuscript.book
    texts = [*((c.file, c.find(Lab, Value)) for c in book.chapters), (book.file, book.config_nodes)]
    jobs = []
    for file, nodes in texts:
        labs = tuple(map(_code_of, running(nodes)))
        if labs:
            jobs.append(
                Job(file, (View("", drawing_width(book.config.geometry)),), labs, book.fonts)
            )
    return jobs


def _code_of(node: Lab | Value) -> LabCode:
    if isinstance(node, Value):
        return LabCode(f"print(({node.code}))", node.at)
    return LabCode(node.code, Position(node.at.file, node.code_line), node.may_fail, node.columns)


def _script_jobs(manuscript: Manuscript, scripts: dict[str, str]) -> list[Job]:
    book, geometry = manuscript.book, manuscript.book.config.geometry
    views: dict[str, set[View]] = defaultdict(set)
    for node in book.fed():
        if isinstance(node, Pictured) and (script := manuscript.scripts.get(node.address)):
            views[script].add(view_of(node, geometry))
        for name in quoted_scripts(node):
            if script := scripts.get(name):
                views.setdefault(script, set())
    return [Job(file, tuple(sorted(used)), (), book.fonts) for file, used in views.items()]


def _key(job: Job) -> str:
    # Not the labs' lines: prose that moves a lab must not run it again.
    engine = engine_digest("compute/*.py", "model/results.py", "plot.py", "base/limits.py")
    labs = (f"{lab.may_fail} {lab.code}" for lab in job.labs)
    return digest("job", engine, job.file, repr(job.views), job.fonts.key, *labs)


def _computed_key(job: Job) -> str:
    """Of the drawings, `compute` can see only the first one's width, as the default."""
    widths = tuple(View("", view.width) for view in job.views[:1])
    return digest("computed", _key(msgspec.structs.replace(job, views=widths)))


def _start_of(job: Job) -> Position:
    return job.labs[0].at if job.labs else Position(job.file)


def _failure(job: Job, message: str, hint: str = "") -> Outcome:
    at = _start_of(job)
    return Outcome(diagnostics=[Diagnostic("error", at.file, at.line, message, hint)])
