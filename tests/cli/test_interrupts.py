"""Ctrl-C ends a command quietly, however early it comes."""

import subprocess
import sys

import pytest

from books import write_book

# Every process runs this. The chosen one presses Ctrl-C for its group as it imports a module.
PRESS = """\
import os, signal, sys

def press(event, args):
    is_worker = "spawn_main" in str(sys.orig_argv)
    if event == "import" and args[0] == {module!r} and is_worker == {worker}:
        try:
            os.killpg(0, signal.SIGINT)
        except KeyboardInterrupt:
            if {disguised}:
                raise ImportError("as a native module would") from None
            raise

sys.addaudithook(press)
"""


@pytest.mark.parametrize(
    "module, worker, disguised",
    [("argparse", False, False), ("jinja2", False, True), ("jopan.base.workers", True, False)],
)
def test_while_python_is_loading(tmp_path, monkeypatch, module, worker, disguised):
    hook = PRESS.format(module=module, worker=worker, disguised=disguised)
    write_book(tmp_path, "글", files={"hook/sitecustomize.py": hook})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "hook"), prepend=":")
    command = [sys.executable, "-m", "jopan", "book", tmp_path]
    done = subprocess.run(command, capture_output=True, start_new_session=True, timeout=60)
    assert (done.returncode, done.stderr.decode()) == (130, "")
