"""Notion's Markdown export: callouts, their icons, and captions."""

import re

from jopan.base.patterns import regex
from jopan.model.nodes import Figure, Footnote, Node, Paragraph, Text, Value
from jopan.model.plain import plain_text
from jopan.model.tree import find

CALLOUT_TAG = "aside"
_NO_CAPTION = regex(r"(image|untitled)(?: \d+)?(?:\.\w{3,4})?", re.I)


def is_no_caption(caption: str, file: str) -> bool:
    """A pasted picture's file and its caption both have the one default name."""
    found = _NO_CAPTION.fullmatch(caption)
    return bool(found and file.lower().startswith(found[1].lower()))


def is_callout_icon(src: str, alt: str) -> bool:
    return alt == src and "/icons/" in src


def repeats_caption(before: Node, block: Node) -> bool:
    """Notion writes a caption twice: in the image, and as the paragraph after it."""
    return (
        isinstance(before, Figure)
        and not (before.anchor or before.authored.classes or before.authored.attributes)
        and "/" in before.address.text  # It keeps a page's pictures in a folder.
        and isinstance(block, Paragraph)
        and all(isinstance(node, Text) for node in block.content)
        and plain_text(before.caption) == plain_text(block.content)
        and not any(find(before.caption, Value, Footnote))  # Plain text leaves these out.
    )
