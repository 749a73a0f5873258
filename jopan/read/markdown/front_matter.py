"""YAML between two `---` lines at the top of a file."""

import re

from jopan.read.dialects import foreign
from jopan.read.markdown.attributes import NO_ATTRIBUTES, Attributes
from jopan.read.markdown.cells import DEFAULTED
from jopan.read.markdown.conditions import flags
from jopan.read.markdown.source import MAX_NESTING, Source

# A mapping starts right after the first line; anything else makes that line a rule.
_START = re.compile(
    r"\ufeff?(?:[ \t]*+\n)*+---[ \t]*\n(?=(?:#.*\n)*[\w\"'][\w \"'-]*:\s|\n+title:\s|---)"
)
_END = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.M)
_META_KEY = re.compile(r"""-meta *= *["'“]?([\w.-]+)""")
_ASCII_KEY = re.compile(r"^[a-z][a-z_-]*:\s", re.M)


def split_front_matter(text: str, source: Source) -> tuple[Attributes, str]:
    """Return the keys, and the text with blank lines in place of the front matter."""
    start = _START.match(text)
    end = start and _END.search(text, start.end())
    if not start or not end:
        return NO_ATTRIBUTES, text
    import yaml  # Most chapters have no front matter, and the import is slow.

    block = text[start.end() : end.start()].replace("\xa0", " ").expandtabs(2)
    if "\n\n" in block.strip() and not _ASCII_KEY.search(block):
        return NO_ATTRIBUTES, text  # Paragraphs between two rules.
    try:
        typed = _keys(block, source)
    except yaml.YAMLError as error:
        if _ASCII_KEY.search(block):
            mark = getattr(error, "problem_mark", None)
            line = start[0].count("\n") + (block.count("\n", 0, mark.index) if mark else 0)
            source.report.structural_error(
                source.at(line),
                f"the front matter is not valid YAML: {getattr(error, 'problem', 'bad character')}",
                "put a value that has a colon or a backslash in 'single quotes'",
            )
        return NO_ATTRIBUTES, text
    source.styles.take_settings(block)
    typed = source.watch(typed, source.at(start[0].count("\n")), "in front matter")
    typed.acted_on(*foreign.BOOKKEEPING.intersection(typed.pairs))
    # Only what is true or false is read of the keys below the first level.
    typed.acted_on(*(key for key in typed.pairs if "." in key))
    named = set(_META_KEY.findall(text))
    for key in flags(typed):
        if key.endswith(DEFAULTED) or key in named:
            typed.acted_on(key.partition(".")[0])
    return typed, "\n" * text.count("\n", 0, end.end()) + text[end.end() :]


def _keys(block: str, source: Source) -> Attributes:
    """Read events, not values: `1.10` and `no` stay as typed, and aliases are never expanded.

    A key inside another goes by its path, such as `execute.echo`.
    """
    import yaml

    pairs, lines, line = {}, {}, 0
    # For each open collection: the key that awaits its value, "" if none does, or None in a list.
    path: list[str | None] = []
    for event in yaml.parse(block, yaml.BaseLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        elif not isinstance(event, yaml.NodeEvent):
            continue
        elif path and path[-1] == "" and isinstance(event, yaml.ScalarEvent):
            path[-1] = event.value or "?"
            line = event.start_mark.line if event.start_mark else 0
            continue
        elif path and all(path):
            key = ".".join(filter(None, path))
            text = getattr(event, "value", "")  # A list or a mapping has none.
            pairs[key], lines[key] = text.strip(), line
        if isinstance(event, yaml.CollectionStartEvent):
            path.append("" if isinstance(event, yaml.MappingStartEvent) else None)
        elif path and path[-1]:
            path[-1] = ""
        if len(path) > MAX_NESTING:
            source.too_deep(source.at(0))
            break
    return Attributes(pairs=pairs, lines=lines)
