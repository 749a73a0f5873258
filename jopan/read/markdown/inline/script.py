"""`<script>`, which no reader of a web page sees, and which may hold answers or keys."""

from jopan.base.patterns import regex
from jopan.read.markdown.inline.scanner import Scanner

_START = regex(r"<((?i:script))(\s[^<>]*+)?>")
_MENTION = regex(r"[가-힣 ,.…]{0,12}| (?:and|or) ")  # "<script>와 </script> 사이"


def script_element(scanner: Scanner) -> bool:
    if not (tag := scanner.match(_START)):
        return False
    closer, report = f"</{tag[1]}>", scanner.source.report
    close = scanner.find(closer, tag.end())
    if close < 0:
        if scanner.text.startswith("\n", tag.end()) and scanner.verbatim.starts_line(scanner.pos):
            hint = "end it with </script>, or put it in `backticks`"
            report.structural_error(scanner.at, "this <script> is never closed", hint)
        return False
    if not tag[2] and _MENTION.fullmatch(scanner.text, tag.end(), close):
        return False
    if "mathjax" not in tag[0].lower():  # That only sets up what jopan does itself.
        message = "jopan runs no <script>, so this one is left out"
        report.ignored(scanner.at, "<script>", message, "put it in a code block to show it")
    return scanner.add_text("", close + len(closer))
