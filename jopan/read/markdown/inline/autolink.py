"""`<https://…>`, `<me@example.org>` and bare web addresses."""

import re

from jopan.base.patterns import regex
from jopan.model.nodes import Text
from jopan.read.markdown.inline.link import add_link
from jopan.read.markdown.inline.scanner import Scanner

# Not any scheme, as in CommonMark: `vector<std::string>` is not a link.
_ANGLE = regex(
    r"<(?:((?:[a-z][a-z0-9+.-]{1,31}://|(?:mailto|tel|doi|urn):)[^\s<>]++)"
    r"|([\w.+-]++@[a-z0-9-]++(?:\.[a-z0-9-]++)++))>",
    re.I | re.A,
)
_CHAR = r"[A-Za-z0-9\-._~:/?#@!$&+,;=%*']"
# Hangul belongs to an address where a part of its path starts with it; elsewhere it is a particle.
_PARTICLE = r"(?:[은는이가을를과와의에도]|으?로|에서|이?다|이며|입니다)(?![가-힣/_])"
_HANGUL = rf"(?<=[/=#_+-])(?!{_PARTICLE})[가-힣]++"
_BARE = regex(
    rf"(?:https?://|www\.)[A-Za-z0-9](?:{_CHAR}|{_HANGUL}|(?<=_)\([\w-]++\)|\([\w-]++\)(?=[/.]\w))*+"
)
_LONG_PARTICLE = regex(r"(?<=[가-힣])(?:에서는?|[을를]|입니다)$")


def angle_link(scanner: Scanner) -> bool:
    found = scanner.match(_ANGLE)
    if not found:
        return False
    return _add(scanner, found[0][1:-1], found[1] or f"mailto:{found[2]}", found.end())


def bare_url(scanner: Scanner) -> bool:
    found = None if scanner.after_word or scanner.in_link else scanner.match(_BARE)
    if not found:
        return False
    url = _LONG_PARTICLE.sub("", found[0].rstrip(".,:;!?*_~'"))
    href = f"https://{url}" if url.startswith("www.") else url
    return _add(scanner, url, href, scanner.pos + len(url))


def _add(scanner: Scanner, text: str, href: str, end: int) -> bool:
    return add_link(scanner, href, [Text(scanner.at, text)], end)
