"""Make the invisible characters and bullets of pasted text mean what they look like."""

from jopan.base.patterns import regex

_ODD_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000"
_BULLETS = "•◦▪●‣"
_PASTED = regex(f"[{_ODD_SPACES}{_BULLETS}]")
_SPACE = regex(f"[{_ODD_SPACES}]")
_MARKER = rf"(?:[-*+{_BULLETS}]|\d{{1,9}}[.)])"
_ITEM = regex(rf"\s*{_MARKER}\s")
_PREFIX = regex(rf"[\s>]*(?:(?:{_MARKER}|#{{1,6}}|:+)\s+)?")
_BULLET = regex(rf"^([\s>]*)[{_BULLETS}]\s")
_FENCE = regex(rf"[\s>]*(?:{_MARKER}\s+)?(`{{3,}}(?=[^`]*$)|~{{3,}})(.*)")


def normalize(text: str) -> str:
    """Return the text with plain spaces and bullets wherever they decide the structure."""
    text = text.replace("\u200b", "").replace("\ufeff", "").replace("\0", "\ufffd")
    if not _PASTED.search(text):
        return text
    lines, fence, in_list = [], "", False
    for line in text.split("\n"):
        found = _FENCE.match(line)
        body = line.lstrip()
        # Where most spaces are unbreakable, a web page made them so, and no line could wrap.
        if body.count("\xa0") > (0 if fence else max(3, body.count(" "))):
            line = line.removesuffix(body) + body.replace("\xa0", " ")
        if fence or found:
            line = _plain_prefix(line)
            if found and not fence:
                fence = found[1]
            elif found and found[1].startswith(fence) and not found[2].strip():
                fence = ""
        else:
            if not in_list and _SPACE.match(line):
                line = line.lstrip()  # A first-line indent, which must not turn prose into code.
            line = _BULLET.sub(r"\1- ", _plain_prefix(line))
            if line.strip():
                in_list = bool(_ITEM.match(line)) or (in_list and line[0].isspace())
        lines.append(line)
    return "\n".join(lines)


def _plain_prefix(line: str) -> str:
    body = line.rstrip()
    line = body + line[len(body) :].translate(dict.fromkeys(map(ord, _ODD_SPACES)))
    return _PREFIX.sub(lambda prefix: _SPACE.sub(" ", prefix[0]), line, count=1)
