"""BibTeX as databases and people write it, and the entry that each prints."""

import json
import random
import re
import subprocess

import pytest

from jopan.base.diagnostics import Position
from jopan.model.nodes import Emphasis, Link
from jopan.model.plain import plain_text
from jopan.read.bibliography.entries import Library
from jopan.read.bibliography.latex import Latex
from jopan.read.bibliography.names import read_people
from jopan.read.bibliography.works import read_work
from resolve.reading import Reader

AUTHORS = {
    "홍 길동": "홍길동",
    "홍, 길동 and 남궁, 민수 and 길동 홍": "홍길동, 남궁민수, 홍길동",
    "장, 토니 and 박, 케빈 and 김, Tony and 장, 피에르": "토니 장, 케빈 박, Tony 김, 피에르 장",
    "이, 꽃님 and 박, 차오름 and 김, 빛나리 and 김, 구": "이꽃님, 박차오름, 김빛나리, 김구",
    "토니 장 and 앤디 김 and 케빈 박 and 하늘 김": "토니 장, 앤디 김, 케빈 박, 김하늘",
    "오 헨리 and 류 광": "오 헨리, 류광",
    "오렐리앙 제롱": "오렐리앙 제롱",
    "제롱, 오렐리앙 and 조던, 마이클 and 존 스노": "오렐리앙 제롱, 마이클 조던, 존 스노",
    "한국은행 경제연구원": "한국은행 경제연구원",
    "김철수, 이영희, 박민수": "김철수, 이영희, 박민수",
    "김철수,이영희 and 허준; 박민수·최수진": "김철수, 이영희, 허준, 박민수, 최수진",
    "김철수 and others": "김철수 외",
    "김철수 외 2인": "김철수 외",
    "홍길동(Hong, Gil-Dong), 김철수(Kim)": "홍길동(Hong, Gil-Dong), 김철수(Kim)",
    "Ann Lee, Bo Kim, Cy Oh": "Ann Lee, Bo Kim, Cy Oh",
    "Lee, A., Kim, B.": "Lee, A., Kim, B",
    "family=Berg, given=Jan, prefix=van den, useprefix=true": "Jan van den Berg",
    r"Rodr{\'{\i}}guez, Ana AND {Barnes and Noble, Inc}": "Ana Rodríguez, Barnes and Noble, Inc",
}
TITLES = {
    r"The $\ell_1$ norm, \(x\)": r"The $\ell_1$ norm, $x$",
    r"\${\textbackslash}ell\_1\$ and {\textdollar}k{\textdollar}": r"$\ell_1$ and $k$",
    r"$\{$Net$\}$ in $$\backslash$ell\_1$": r"Net in $\ell_1$",
    r"$\less$i$\greater$A$\less$/i$\greater$ {\&}amp$\mathsemicolon$ B": "A & B",
    "2010~2020년 R&D 95% #1": "『2010~2020년 R&D 95% #1』",
    r"Vol.~3 --- ``a'' `b' Bayes' \& \$5 to \$6": "Vol. 3 — “a” ‘b’ Bayes’ & $5 to $6",
    r"{\em In} \textsc{vivo} \LaTeX{}": "In vivo LaTeX",
    r"<i>E. coli</i> &amp; a{\textless}b": "E. coli & a<b",
}
ENTRIES = {
    r"@misc{k, title={T}, howpublished={\url{a.kr/~kim/a--b}}}": "T, a.kr/~kim/a--b.",
    "@inproceedings{k, title={Why?}, crossref={CONF}, pages={1 - 9}}\n"
    "@proceedings{conf, title={Proc}, editor={A B}, year=2001}": "Why? Proc, 1–9, 2001.",
    "@book{k, author={제롱, 오렐리앙}, translator={박, 해선}, title={학습}, edition={2nd}}":
        "오렐리앙 제롱. 『학습』, 박해선 옮김, 제2판.",
    "@book{k, editor={김철수}, title={A}, subtitle={B}, date={2020-03}}":
        "김철수 엮음. A: B, 2020.",
    "@misc{k, title={T}, eprint={1706.03762}, archivePrefix={arXiv}}": "T, arXiv:1706.03762.",
    "@article{k, title={T}, journal={CoRR}, volume={abs/1412.6980}}": "T, arXiv:1412.6980.",
    "@article{k, title={T}, journal={arXiv preprint arXiv:1412.6980}}": "T, arXiv:1412.6980.",
    '@string{j = "Jour"}\n@article{k, title={T}, journal=J # {nal}, month=Sept, % why\n'
    r" note={Publisher: X}, file={C:\a\}, DOI={10.1/a\_b}}": "T. Journal. https://doi.org/10.1/a_b",
    "@article{k},\nauthor={ 김민수 },\ntitle={ 탐지 },\njournal={ 논문지 },\nnumber={6},":
        "김민수. 「탐지」. 『논문지』, 제6호.",
    "@thesis{k, title={T}, type={phdthesis}, institution={S}}": "T, 박사학위논문, S.",
    "% @book{k, title={Old}}\n@book{j, title={J}} @Book (k, TITLE = \"New\")": "New.",
}  # fmt: skip
DAMAGED = r"""
@book{month, title = {A}, month = Sept, title = {B}, journal = nowhere}
@book{open, title = {never closed, year = 2020}
@book{comma, title = {A}
  year = 2020}
@book{tex, title = {\mystery{A} $\frac$}}
@book{good, title = {Good}}
@book{good, title = {Good}}
@book{twice, title = {A}}
@book{twice, title = {B}}
@book{noted, % a comment
  file = {C:\Users\홍\a.pdf:C\:\\x\}, title = {C}}
"""


@pytest.fixture
def read(tmp_path, services):
    return Reader(tmp_path, services)


def test_entries_print_rightly(read):
    cases = {f"@misc{{k, author={{{a}}}, title={{T}}}}": f"{b}. T." for a, b in AUTHORS.items()}
    cases |= {f"@misc{{k, title={{{a}}}}}": f"{b}." for a, b in TITLES.items()} | ENTRIES
    files = {
        f"content/{n}.bib": re.sub(r"(?<=[{(])k(?=,|},\n)", f"k{n}", entry)
        for n, entry in enumerate(cases)
    }
    config = f"bibliography: [{', '.join(f'{n}.bib' for n in range(len(cases)))}]"
    loaded = read(" ".join(f"[@k{n}]" for n in range(len(cases))), config=config, files=files)
    assert loaded.texts()[1:] == list(cases.values())
    assert "E. coli" in loaded.texts(Emphasis)
    assert "https://arxiv.org/abs/1706.03762" in [link.address.text for link in loaded.nodes(Link)]


def test_only_cited_entries_are_at_fault(read):
    book = {"config": "bibliography: r.bib", "files": {"content/r.bib": DAMAGED}}
    assert read("[@good]", **book).texts() == ["[1]", "Good."]
    faults = read.faulty("[@month; @open; @comma; @twice]", **book).faults
    assert [fault.removeprefix("content/r.bib:") for fault in faults] == [
        '2: warning: the journal of "month" is "nowhere", which no @string defines',
        '2: warning: the title of "month" is given twice, and the first is used',
        '3: error: "open" is not valid BibTeX (a brace or a quotation mark is not closed)',
        '4: error: "comma" is not valid BibTeX (line 5: a comma or the entry\'s end expected)',
        '9: warning: another entry has the key "twice", and is not used '
        "(it is at content/r.bib:10)",
    ]
    command, formula = read.faulty("[@tex]", **book).faults
    assert command.startswith(r'content/r.bib:6: warning: "tex" uses \mystery')
    assert formula.startswith("content/r.bib:6: error:")


def test_western_names_are_split_as_pandoc_splits_them():
    names = [
        "Donald E. Knuth", "Knuth, Donald E.", "Laurens van der Maaten", "van der Maaten, Laurens",
        r"Sch{\"o}lkopf, Bernhard", "King, Jr., Martin Luther", r"Kaiser, {\L}.", "Plato",
        "{R Core Team}", "Jean-Paul Sartre", r"Fran\c{c}ois {Le Gall}", r"\v{S}imon, J.~R.",
        r"Charles de la Vall{\'e}e Poussin", "Ng, Andrew Y", r"Paul Erd\H{o}s", "O'Neil, Cathy",
    ]  # fmt: skip
    typed = " and ".join(names)
    command = ["pandoc", "--from=bibtex", "--to=csljson"]
    output = subprocess.check_output(command, input=f"@book{{a, author={{{typed}}}}}".encode())
    latex = Latex(Position("r.bib"))
    ours = read_people(typed, lambda text: plain_text(latex.read(text))).named
    family = ("dropping-particle", "non-dropping-particle", "family", "literal")
    for person, theirs in zip(ours, json.loads(output)[0]["author"], strict=True):
        for text, parts in ((person.family, family), (person.full, ("given", *family, "suffix"))):
            expected = " ".join(theirs[part] for part in parts if part in theirs)
            assert text == expected.replace("'", "’").replace("\xa0", " ")


def test_no_entry_crashes_the_reader_or_harms_its_neighbour():
    pieces = r"""{ } {} \ \' \url \href \emph \frac \sqrt \begin{a} \end \em \( \[ \verb $ % ~ , ;
        " # = and 홍 길동 a B family= others <i> http://a &#0; ( ) \item \input \c""".split()  # noqa: SIM905
    chance = random.Random(1)
    for _ in range(1500):
        value = "".join(chance.choices([*pieces, " ", " "], k=chance.randrange(8)))
        field = chance.choice(["author", "title", "year", "url", "crossref", "edition"])
        library = Library(
            {"r.bib": f"@book{{a, {field} = {{{value}}}}}\n@book{{b, title = {{B}}}}"}
        )
        read_work(library.parse("a"))
        assert plain_text(read_work(library.parse("b")).title) == "B"
