"""Obsidian: `[[wiki links]]`, sizes after a bar, `%%comments%%` and block marks."""

import re

from jopan.base.patterns import regex

WIKI_LINK = regex(
    r"(?P<embed>!?)\[\[(?P<name>(?:[^\[\]|\n\\$`@])++)(?:\\?\|(?P<text>[^\[\]\n]*+))?\]\](?!\()"
)
# Added to a paragraph that a note links to. `2 ^100000` and `^decade` are none.
BLOCK_MARK = regex(r"(?<= )\^(?!\d+\Z|\D+\Z)[0-9a-f]{6}\Z")
COMMENT = "%%"
COMMENT_START = r"(?<![A-Za-z0-9%])%%(?!%)"
# Prose has `%%` too, as R's remainder and in Jupyter's magics.
_IN_PROSE = regex(
    r"""(?<=[0-9)\]]\ )%%\ [A-Za-z0-9(] | (?<=(?<![A-Za-z])[A-Za-z]\ )%%\ [A-Za-z0-9(]
      | (?<=\w\ )%%\ [0-9(] | (?<=[A-Za-z0-9)])%%[A-Za-z0-9(] | (?<=[0-9])%%
      | (?<![^\s(\['"‘“])%%(?:
            [a-z] | [)\]'"’”,.]
          | \ ?(?:[은는이가을를와과도로의나다]|이고|이다|이며|으로|로는|operator|is|and|or)\b
          | \ ?(?:연산|기호|매직)
        )""",
    re.X,
)
_QUOTES = {"''", '""', "‘’", "“”", "()", "「」"}

_PICTURE = regex(r"\.(?:png|jpe?g|gif|svg|webp|bmp|pdf)$", re.I)
_FILE = regex(r"\.(?:md|qmd|pdf|png|jpe?g|svg|csv|ipynb|py)$", re.I)
_EMBED_SIZE = regex(r"(?:^|\|)\s*(\d+)(?:x\d+)?\s*$")
_CAPTION_SIZE = regex(r"\|(\d+)(?:x\d+)?$")
_NESTED_LIST = regex(r"""[-+\d\s.,]*|["'].*|\w(?:, ?\w)+""", re.A)
_DAILY_NOTE = regex(r"\d{4}-\d\d-\d\d")


def is_in_prose(text: str, pos: int) -> bool:
    """Whether the `%%` at `pos` reads as an operator, or as a sign that a sentence speaks of."""
    return bool(_IN_PROSE.match(text, pos))


def is_quoted(text: str, start: int, end: int) -> bool:
    """Whether this much of the text has quotation marks or parentheses to itself."""
    return text[max(0, start - 1) : start] + text[end : end + 1] in _QUOTES


def is_surely_comment(text: str, start: int, end: int) -> bool:
    """Whether no operator could stand as these two `%%` do: clinging to the text between them,
    or where an operand is missing."""
    inner = text[start + len(COMMENT) : end - len(COMMENT)]
    if is_quoted(text, start, end):  # '%%김%%' is a pattern of SQL.
        return False
    if inner == inner.strip():
        return True
    if inner == inner.lstrip() and text[end : end + 1].isalnum():  # Each starts a word: %%R, %%SQL.
        return False
    if is_in_prose(text, start):
        return text[end : end + 1] in ("", "\n") and not is_in_prose(text, end - len(COMMENT))
    before, after = text[max(0, start - 2) : start].strip(" "), text[end : end + 2].strip(" ")
    return before[-1:] in ("", "\n", ".", "?", "!") or after[:1] in ("", "\n")


def names_picture(name: str) -> bool:
    return bool(_PICTURE.search(name))


def names_note(name: str) -> bool:
    """Tell `[[note]]` from code such as `[[1, 2]]` and `[["a"]]`."""
    return not _NESTED_LIST.fullmatch(name) or bool(_DAILY_NOTE.fullmatch(name))


def note_path(name: str) -> str:
    """`note#heading` is `note.md#heading`."""
    note, mark, heading = name.partition("#")
    if note and not _FILE.search(note):
        note += ".md"
    return note + mark + heading


def note_title(name: str) -> str:
    """`note#heading` is shown as "note > heading"."""
    note, _, heading = name.partition("#")
    return " > ".join(filter(None, [note, heading]))


def split_embed_width(text: str) -> tuple[str, str]:
    """Return the caption and the width in what follows the bar of `![[a.png|caption|300]]`."""
    return _split(text, _EMBED_SIZE)


def split_caption_width(text: str) -> tuple[str, str]:
    """Return the caption and the width of `![caption|300](a.png)`."""
    return _split(text, _CAPTION_SIZE)


def _split(text: str, size: re.Pattern[str]) -> tuple[str, str]:
    found = size.search(text)
    return (text[: len(text) - len(found[0])], found[1]) if found else (text, "")
