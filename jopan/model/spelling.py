"""What can be told of code without running it."""

import re

from jopan.base.patterns import regex

_IMPORT = regex(r"^[ \t]*+(?:from|import) ([^#\n]*+)", re.MULTILINE)
_FILE_NAME = regex(r"(?<![\w.-])[\w-]++(?:\.[\w-]++)++")
_MAGIC = regex(r"^([ \t]*)(?:%time[ \t]+|[%!][%A-Za-z].*)", re.MULTILINE)
_QUOTED_NAME = r"""r?["'][^"'*?{}%\n]*\.\w{1,8}["']\s*+[,)]"""
_COMPUTED_PATH = regex(
    # A call that opens or lists, unless it is given nothing, only options, or one whole name.
    r"\b(?:open|read[\w.]*+|load\w*+|\w+_file|fread|imread|genfromtxt|source|connect|File|[ri]?glob"
    r"|listdir|scandir|walk|list\.files|import_module|__import__|run_path)\("
    rf"(?!\s*+(?:\)|{_QUOTED_NAME}|(?!path|file)\w++ ?=))|\.iterdir\("
    # Or a piece of a path: "data/", ".csv", "week{n}.csv", "*.csv".
    r"""|\w/["']|(?:[}*]|%\d*+[sd]|["'](?=\.))\w*+\.[a-z][a-z0-9]{1,7}["']"""
)


def without_magics(code: str) -> str:
    """Return a lab's code without IPython's commands, so that it parses."""
    return _MAGIC.sub(r"\1", code)


def spelled_files(text: str) -> set[str]:
    """Return the names, without folders, of those that it may import, open or show."""
    modules = re.findall(r"\w+", " ".join(_IMPORT.findall(text)))
    return {*_FILE_NAME.findall(text), *(f"{name}.py" for name in modules)}


def computes_paths(code: str) -> bool:
    """Say whether it may reach a file whose name it does not spell."""
    return bool(_COMPUTED_PATH.search(code))
