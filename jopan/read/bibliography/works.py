"""What an entry's fields mean, in BibTeX, in BibLaTeX and as databases fill them."""

import re

from msgspec.structs import replace

from jopan.model.bibliography import People, Work
from jopan.model.nodes import Inlines, Text
from jopan.model.plain import plain_text
from jopan.read.bibliography.entries import BibEntry
from jopan.read.bibliography.latex import Latex, address
from jopan.read.bibliography.names import read_people

_ARXIV_ID = r"(\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?)"
_ARXIV = re.compile(rf"(?:arxiv[:. ]\s*|abs/|arxiv\.org/pdf/){_ARXIV_ID}", re.IGNORECASE)
_PREPRINT_SERVER = re.compile(r"arxiv|corr\b", re.IGNORECASE)
_DOI = re.compile(r"10\.\d+/.+")
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_EDITION = re.compile(
    rf"(?:제? ?(\d+)(?:st|nd|rd|th)?|({'|'.join(_ORDINALS)}))\.?(?: ?판| edn?\.?| edition)?"
)
# Zotero exports its catalogue data as lines of the note.
_CATALOGUE = re.compile(
    r"^\s*(?:arXiv|Publisher|Number|Conference Name|IS[SB]N|\\?_eprint|Google-Books-ID|OCLC|PMC?ID"
    r"|Place|Type|Version Number|Series Title|Publication Title|Library Catalog|Page Version ID"
    r"|Citation Key|event-place|original-date|tex\.\w+|Section|Pages|Volume|Issue|DOI|ID) ?:.*",
    re.MULTILINE,
)
_KINDS = {"resreport": "techreport", "masterthesis": "mastersthesis", "mathesis": "mastersthesis"}


def read_work(entry: BibEntry) -> Work:
    try:
        return _Fields(entry).work()
    except RecursionError:
        entry.report.error_at(entry.at, f'the LaTeX in "{entry.key}" is nested too deeply')
        return Work(entry.at, faults=tuple(entry.report.diagnostics))


class _Fields:
    def __init__(self, entry: BibEntry) -> None:
        self.entry, self.latex = entry, Latex(entry.at)

    def warn(self, message: str, hint: str = "") -> None:
        self.entry.report.warning_at(self.entry.at, message, hint)

    def typed(self, *names: str) -> str:
        """Return the first of these fields that the entry has."""
        name = next((name for name in names if name in self.entry.fields), "")
        if doubt := self.entry.doubts.get(name):
            self.warn(f'the {name} of "{self.entry.key}" {doubt}')
        return self.entry.fields.get(name, "")

    def decode(self, typed: str) -> str:
        return plain_text(self.latex.read(typed))

    def text(self, *names: str) -> str:
        return self.decode(self.typed(*names))

    def inlines(self, *names: str) -> Inlines:
        return self.latex.read(self.typed(*names))

    def people(self, name: str) -> People:
        return read_people(self.typed(name), self.decode)

    def title(self, name: str, subtitle: str) -> Inlines:
        first, second = self.inlines(name), self.inlines(subtitle)
        return (*first, Text(self.entry.at, ": "), *second) if first and second else first

    def work(self) -> Work:
        entry = self.entry
        journal = self.typed("journal", "journaltitle")
        publisher = self.typed("school", "institution", "publisher", "organization")
        venue = self.decode(journal or self.typed("booktitle") or publisher)
        is_preprint = not venue or _PREPRINT_SERVER.match(venue)
        arxiv = self.arxiv() if is_preprint else ""
        container = self.latex.read(journal) or self.title("booktitle", "booksubtitle")
        title = self.title("title", "subtitle")
        kind, genre = self.kind()
        work = Work(
            entry.at,
            kind,
            authors=self.people("author"),
            editors=self.people("editor"),
            translators=self.people("translator"),
            title=title,
            container=() if arxiv or container == title else container,
            genre=genre,
            publisher=() if arxiv or journal else self.latex.read(publisher),
            medium=self.inlines("howpublished"),
            note=self.latex.read(_CATALOGUE.sub("", self.typed("note", "addendum"))),
            shorthand=self.text("shorthand"),
            edition=_edition(self.text("edition")),
            volume="" if arxiv else self.text("volume"),
            number="" if arxiv else self.text("number", "issue"),
            pages="" if arxiv else re.sub(r" ?[-‐–—~]+ ?", "–", self.text("pages", "eid")),
            year=self.year(),
            arxiv=arxiv,
            url=self.url(arxiv),
        )
        for name in self.latex.unknown:
            self.warn(f'"{entry.key}" uses \\{name}, which is printed as typed', "write its text")
        if not (
            work.title or work.container or work.medium or work.note or entry.report.diagnostics
        ):
            self.warn(f'"{entry.key}" has no title')
        return replace(work, faults=tuple(entry.report.diagnostics))

    def kind(self) -> tuple[str, Inlines]:
        """BibLaTeX says in `type` what BibTeX says in the entry's own type."""
        kind, genre = (_KINDS.get(name, name) for name in (self.entry.kind, self.typed("type")))
        if genre in ("phdthesis", "mastersthesis", "techreport"):
            return genre, ()
        return kind, self.latex.read(genre) if kind.endswith(("thesis", "report")) else ()

    def year(self) -> str:
        typed = self.text("year", "date")
        date = re.match(r"(\d{4})(?:[-./년]\s?\d\d?\b|년|\d{2,4}$|\.$)", typed)
        return date[1] if date else typed.replace("/", "–")

    def arxiv(self) -> str:
        fields = self.entry.fields
        archive = fields.get("archiveprefix") or fields.get("eprinttype") or "arxiv"
        places = [
            fields.get(name, "") for name in ("journal", "volume", "number", "note", "doi", "url")
        ]
        if "arxiv" in archive.lower():
            places.insert(0, f"arXiv:{fields.get('eprint', '')}")
        found = _ARXIV.search(re.sub("[{}]", "", " ".join(places)))
        return found[1] if found else ""

    def url(self, arxiv: str) -> str:
        if arxiv:
            return f"https://arxiv.org/abs/{arxiv}"
        if doi := _DOI.search(address(self.typed("doi"))):
            return f"https://doi.org/{doi[0]}"
        return address(self.typed("url"))


def _edition(typed: str) -> str:
    """Return the number in "2nd ed.", "Second" or "제2판", or else the text."""
    found = _EDITION.fullmatch(typed.lower())
    if not found:
        return typed
    return found[1] or str(_ORDINALS.index(found[2]) + 1)
