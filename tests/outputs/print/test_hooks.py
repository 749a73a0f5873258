"""The internals of WeasyPrint that we replace are what our replacements were written for."""

import inspect

import pytest

from jopan.outputs.print.weasy.columns import ColumnFiller
from jopan.outputs.print.weasy.hooks import hooked, hooks
from jopan.outputs.print.weasy.lines import LineSetter
from jopan.outputs.print.weasy.memory import LayoutMemory
from jopan.outputs.print.weasy.recorder import Recorder

HOOKS = hooks(LineSetter([], 500, "ko", False), ColumnFiller(2, 500), Recorder(), LayoutMemory())
each_hook = pytest.mark.parametrize("hook", HOOKS, ids=lambda h: f"{h.owner.__name__}.{h.name}")


@each_hook
def test_weasyprint_has_the_signature_that_the_table_states(hook):
    assert str(inspect.signature(getattr(hook.owner, hook.name))) == f"({hook.parameters})"


@each_hook
def test_a_replacement_takes_the_arguments_of_its_original(hook):
    parameters = inspect.signature(getattr(hook.owner, hook.name)).parameters.values()
    required = [None for p in parameters if p.default is p.empty]
    optional = {p.name: p.default for p in parameters if p.default is not p.empty}
    inspect.signature(hook.replacement).bind(*required, **optional)


def test_the_originals_come_back_after_a_failure():
    def current():
        return [getattr(hook.owner, hook.name) for hook in HOOKS]

    originals = current()
    with pytest.raises(ZeroDivisionError), hooked(HOOKS):
        assert current() == [hook.replacement for hook in HOOKS]
        raise ZeroDivisionError
    assert current() == originals
