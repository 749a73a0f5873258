"""A pattern that is compiled on first use must not wait until then to prove faulty."""

import importlib
import pkgutil
import re

import jopan.read
import jopan.resolve
from jopan.base.patterns import LazyPattern, regex


def test_it_matches_as_a_compiled_pattern_does():
    pattern = regex("a(b)", re.IGNORECASE)
    assert [pattern.sub(r"\1", "AB ab"), pattern.match("xab", 1)[1]] == ["B b", "b"]


def test_every_pattern_compiles():
    patterns = [
        value
        for package in (jopan.read, jopan.resolve)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for value in vars(importlib.import_module(module.name)).values()
        if type(value) is LazyPattern
    ]
    assert len(patterns) > 100
    assert all(pattern.groups >= 0 for pattern in patterns)
