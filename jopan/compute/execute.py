"""Runs one job in this process, which is then of no use for another."""

from pathlib import Path

from jopan.compute.drawings import Script
from jopan.compute.failures import explain
from jopan.compute.isolation import isolated
from jopan.compute.labs import run_labs
from jopan.compute.new_modules import mark_start
from jopan.compute.resuming import Resumer
from jopan.compute.scripts import OnFigure, run_script
from jopan.compute.tracking import tracked
from jopan.model.results import Computed, Job, Outcome


def run(
    root: Path, job: Job, on_figure: OnFigure | None = None, kept: Computed | None = None
) -> Outcome:
    outcome = Outcome()
    mark_start()
    try:
        with isolated(root, job, outcome), tracked(root, job, outcome) as tracker:
            if job.labs:
                outcome.outputs = run_labs(job.labs)
            else:
                compute = Resumer(tracker, kept).result
                run_script(Script(root / job.file, compute), job.views, outcome, on_figure)
    except BaseException as error:  # Also sys.exit(), and Ctrl-C, whose line is worth showing.
        outcome.diagnostics.append(explain(error, root, job, outcome.reads))
    return outcome
