"""Records what a job learns from anything but the content of files: see base/facts.py."""

import os
import re
import socket
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from jopan.base import facts
from jopan.base.diagnostics import Diagnostic
from jopan.base.workers import ENVIRONMENT
from jopan.compute import clocks, unseen
from jopan.model.results import Job
from jopan.model.spelling import without_magics

EVENTS = frozenset(("socket.connect", "socket.sendto", "socket.getaddrinfo"))
SIZES = frozenset(("st_size",))  # Code that has one of these names looks at a file's status.
DATES = frozenset(("st_mtime", "st_mtime_ns", "st_ctime", "st_ctime_ns", "getmtime", "getctime"))
_VARIABLE = re.compile(r"\b[A-Z][A-Z0-9_]+\b")
_REMOTE = re.compile(r"\b(?:https?|ftp|s3|gs|postgres(?:ql)?|mysql|mongodb)://")
_PASS_VARIABLES_ON = ("os", "collections", "_collections_abc", "posixpath", "ntpath", "pathlib")


class Surroundings:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.names: set[str] = set()  # Of the variables and attributes in the author's code.
        self.strings: set[str] = set()  # In that code, and in the commands that it ran.
        self.variables: set[str] = set()
        self.all_variables = set(os.environ)
        self.dated: set[str] = set()  # Files and folders, by their keys.
        self.is_online = False

    def reading_variables(
        self, get: Callable[[Any, Any], Any], note_value: Callable[[Iterable[str]], None]
    ) -> Callable[[Any, Any], Any]:
        """Wrap the look-up of a variable. What NumPy and the like read changes no result."""

        def recorded(environment: Any, name: Any) -> Any:
            counts = isinstance(name, str) and unseen.is_called_by_stranger(*_PASS_VARIABLES_ON)
            if counts:
                self.variables.add(name)
            value = get(environment, name)
            if counts and name in self.strings:
                note_value([value])
            return value

        return recorded

    def audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "socket.getaddrinfo":  # Even a failure may change the result.
            self.is_online |= bool(args[0])
        elif event in EVENTS:
            self.is_online |= args[0].family in (socket.AF_INET, socket.AF_INET6)
        elif event in unseen.STARTS_PROCESS:
            self.strings.add(command := repr(args[:2]))
            self.is_online |= bool(_REMOTE.search(command))

    def found(
        self, modules: Mapping[str, bytes], has_process: bool
    ) -> tuple[set[str], list[Diagnostic]]:
        """Return the names of the facts that the job depends on so far, and warnings of them."""
        # One that goes through them all, as for a copy, must not rerun for each new terminal.
        variables = set() if self.variables >= self.all_variables else set(self.variables)
        if self.variables or has_process:  # It may look in that copy, unseen.
            variables.update(*map(_VARIABLE.findall, self.strings))
        names = {facts.VARIABLE + name for name in variables - ENVIRONMENT.keys()}
        names |= {facts.DATE + key for key in self.dated - {""}}
        readings = self._clock_readings(modules)
        if readings.of_calendar:
            names.add(facts.TODAY)
        if self.is_online:
            names.add(facts.NETWORK)
        return names, list(self._warnings(readings))

    def _clock_readings(self, modules: Mapping[str, bytes]) -> clocks.Readings:
        readings = clocks.Readings(shows_output=bool(self.job.labs))
        if self.names & clocks.NAMES:
            for file, source in modules.items():
                readings.search(file, source)
            for lab in self.job.labs:
                readings.search(self.job.file, without_magics(lab.code).encode())
        return readings

    def _warnings(self, readings: clocks.Readings) -> Iterator[Diagnostic]:
        for file, call in readings.unsteady.items():
            message = f"{call} reads the clock, so another run may give other results"
            hint = "the last results are kept; save a measurement in a file, and read that"
            yield Diagnostic("warning", file, 0, message, hint)
        if self.is_online:
            message = "it uses the network, so every command runs it again, and serve once"
            yield Diagnostic("warning", self.job.file, 0, message, "save the data in the book")
