"""What can be told of code without running it."""

import re

_IMPORT = re.compile(r"^[ \t]*+(?:from|import) ([^#\n]*+)", re.MULTILINE)
_FILE_NAME = re.compile(r"(?<![\w.-])[\w-]++(?:\.[\w-]++)++")
_MAGIC = re.compile(r"^([ \t]*)(?:%time[ \t]+|[%!][%A-Za-z].*)", re.MULTILINE)


def without_magics(code: str) -> str:
    """Return a lab's code without IPython's commands, so that it parses."""
    return _MAGIC.sub(r"\1", code)


def spelled_files(text: str) -> set[str]:
    """Return the names, without folders, of those that it may import, open or show."""
    modules = re.findall(r"\w+", " ".join(_IMPORT.findall(text)))
    return {*_FILE_NAME.findall(text), *(f"{name}.py" for name in modules)}
