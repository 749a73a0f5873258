"""Jekyll: kramdown's inline `$$n$$`, and the Liquid that notes use for addresses and code."""

import re
from collections.abc import Iterator

from jopan.base.patterns import regex

FIGURE = "jekyll-figure"  # The class of a picture that is a figure even inside a line.
_CODE = r"(?P<code>^[ \t]*(?P<fence>```|~~~)(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]++`)"
_FORMULA = regex(
    rf"{_CODE}|\\\$|\$\$(?= ?[가-힣])"  # Before Hangul, it opens nothing.
    r"|\$\$(?P<double>(?:[^$\n]|\n(?!\n)|\$(?!\$))++)\$\$|\$(?P<single>[^$\s\d][^$\n]*+)\$",
    re.M,
)
_STATEMENT = regex(r"[=<>\n]|\\(?:[lg]eq?|neq?|in|sim|approx|to|sum|int|frac|begin)(?![a-z])")
_LONGEST_SYMBOL = 20
_SYMBOL_BEFORE_WORD = regex(r"\$\$[^$=\n]{1,20}+\$\$ ?\w")  # A quick test, for most files.
_LIQUID = regex(
    rf"{_CODE}|(?P<root>\{{\{{ *site\.(?:baseurl|url) *\}}\}})++/?"
    r"""|\{\{ *["'](?P<path>[^"'\n]*+)["'] *\|"""
    r""" *(?:(?:relative|absolute)_url|prepend: *site\.\w+) *\}\}"""
    r"|\{%-? *(?P<tag>\w++)(?P<rest>(?:[^%]|%(?!\})){0,5000}+)%\}",
    re.M,
)
_LOGIC = ("for", "tablerow", "if", "unless", "case", "capture")
_SITE = regex(r"\b(?:site|paginator)\.\w")
_PARAMETER = regex(r"""(\w++) *= *(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)')""", re.S)
_PICTURE = regex(r"\.(?:png|jpe?g|gif|svg|webp)\Z", re.I)


def writes_math_inline(text: str) -> bool:
    """Whether a file has `$$` around mere symbols in its sentences, more often than `$`."""
    if not _SYMBOL_BEFORE_WORD.search(text):
        return False
    balance = 0
    for found in _FORMULA.finditer(text):
        if found["single"]:
            balance -= 1
        elif (
            (tex := found["double"]) and len(tex) <= _LONGEST_SYMBOL and not _STATEMENT.search(tex)
        ):
            before, after = (
                text[max(0, found.start() - 2) : found.start()],
                text[found.end() : found.end() + 2],
            )
            if before.strip(" ")[-1:].isalpha() and after.strip(" ")[:1].isalpha():
                balance += 1
    return balance > 0


def without_logic(text: str) -> tuple[str, list[int]]:
    """Blank Liquid's loops and conditions, and return the line of each, from 0.

    Only in a file whose tags use the site's variables: notes on templates may quote any others.
    """
    tags = list(_live_tags(text)) if "{%" in text else []
    if not any(tag["tag"] in (*_LOGIC, "assign") and _SITE.search(tag["rest"]) for tag in tags):
        return text, []
    pieces, lines, line, done = [], [], 0, 0
    for start, end in _logic_spans(tags, len(text)):
        lines.append(line := line + text.count("\n", done, start))
        inside = text.count("\n", start, end)
        pieces += [text[done:start], "\n" * inside]
        line, done = line + inside, end
    return "".join([*pieces, text[done:]]), lines


def _live_tags(text: str) -> Iterator[re.Match[str]]:
    closer = ""  # Of the `raw`, `comment` or `highlight` that is open.
    for tag in (found for found in _LIQUID.finditer(text) if found["tag"]):
        if closer:
            closer = "" if tag["tag"] == closer else closer
        elif tag["tag"] in ("raw", "comment", "highlight"):
            closer = f"end{tag['tag']}"
        else:
            yield tag


def _logic_spans(tags: list[re.Match[str]], length: int) -> Iterator[tuple[int, int]]:
    depth = start = 0
    for tag in tags:
        name = tag["tag"]
        if name in _LOGIC:
            start, depth = start if depth else tag.start(), depth + 1
        elif depth and name.removeprefix("end") in _LOGIC:
            depth -= 1
            if not depth:
                yield start, tag.end()
        elif name == "assign" and not depth:
            yield tag.span()
    if depth:
        yield start, length


def without_liquid(text: str) -> str:
    """Return Markdown, on the same lines, for the tags that have any. Others stay as they are."""
    if "{%" not in text and "site." not in text and "_url" not in text:
        return text
    return _LIQUID.sub(_as_markdown, text)


def _as_markdown(found: re.Match[str]) -> str:
    if found["root"]:
        is_address = found.string.endswith(("](", '="', "='", "]: "), 0, found.start())
        is_before_link = found.string.startswith("{%", found.end())
        return ("" if is_before_link else "/") if is_address else found[0]
    if found["path"] is not None:
        return f"/{found['path'].lstrip('/')}"
    words = (found["rest"] or "").strip("-").split()
    match [found["tag"], *words]:
        case ["raw" | "endraw"]:
            return ""
        case ["comment"]:
            return "<!--"
        case ["endcomment"]:
            return "-->"
        case ["highlight", language, *_]:
            return f"```{language}"
        case ["endhighlight"]:
            return "```"
        case ["include", *_]:
            return _included(found["rest"]) or found[0]
        case ["link", path]:
            return f"/{path.lstrip('/')}"
        case ["post_url", name]:
            folder, slash, post = name.strip("/").rpartition("/")
            return f"/{folder}{slash}_posts/{post}.md"
    return found[0]


def _included(typed: str) -> str:
    """Themes name these includes as they like, but their parameters show a figure or a note."""
    given = {key: re.sub(r"""\\(["'])""", r"\1", a or b) for key, a, b in _PARAMETER.findall(typed)}
    text = next((given[key] for key in ("note", "caption", "description") if key in given), "")
    line_ends = "\n" * (
        typed.count("\n") - text.count("\n")
    )  # So that later lines keep their numbers.
    if path := next(filter(_PICTURE.search, given.values()), ""):
        root = "" if "//" in path or path.startswith("/") else "/"
        return f"![{text}](<{root}{path}>){{.{FIGURE}}}{line_ends}"
    return f"^[{text}{line_ends}]" if "note" in given else ""
