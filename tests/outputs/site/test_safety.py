"""Text stays text, private files stay private, and the last good site stays whole."""

import pytest
from playwright.sync_api import expect

from books import jopan, write_book
from sites import SVG, build, contents, visiting

HOSTILE = "</script><script>alert(1)</script> List<T> <!--piece:0-->"
IN_ATTRIBUTE = HOSTILE.removesuffix(" <!--piece:0-->")  # A comment is withheld there too.


@pytest.mark.parametrize("single_file", [False, True])
def test_markup_in_text_is_shown_as_typed(browser, tmp_path, site_services, single_file):
    typed = HOSTILE.replace("<!--", r"\<!--").replace("<script>", r"\<script>")
    chapter = f"""\
        # 장 {typed}

        ## 절 {typed} {{#sec-a en="{HOSTILE}" lecture=1 slides="<b>" reading="<i>"}}

        [용어]{{.term en="{HOSTILE}"}} {typed} [누름](javascript:alert(2)) @fig-a

        ![그림 {typed}](a.svg){{#fig-a width='1px" onload="alert(3)'}}
        """
    config = (
        f"subtitle: '{HOSTILE}'\nmacros: {{x: '{HOSTILE}'}}\nwords: {{site-search: '{HOSTILE}'}}"
    )
    root = write_book(tmp_path, chapter, config=config, files={"content/a.svg": SVG})
    site = build(root, site_services, single_file)
    with visiting(browser, site.parent.as_uri()) as page:
        page.goto(
            (site.with_name("book.html") if single_file else site / "lecture-1.html").as_uri()
        )
        expect(page.locator("#sec-a")).to_have_text(f"1.1 절 {HOSTILE} {IN_ATTRIBUTE}")
        page.get_by_text("누름").click()
        page.get_by_role("link", name="그림 1.1").hover()
        expect(page.locator(".preview")).to_contain_text(HOSTILE)
        page.keyboard.press("/")
        page.keyboard.type("용어")
        expect(page.get_by_role("option").first).to_contain_text(IN_ATTRIBUTE)


def test_withheld_solutions_are_in_no_file(tmp_path, site_services):
    chapter = """\
        ## 절 {lecture=1}

        ::: {.exr #exr-a}
        문제다.

        ::: {.sol}
        withheld [withheld]{.term en="withheld"}^[withheld] ![withheld](withheld.svg)

        $$ withheld $$ {#eq-a}
        :::
        :::

        @exr-a, @eq-a
        """
    root = write_book(
        tmp_path, chapter, config="solutions: none", files={"content/withheld.svg": SVG}
    )
    build(root, site_services)
    build(root, site_services, single_file=True)
    files = contents(root / "out")
    assert "문제다".encode() in files["html/assets/search.js"]
    pictures_and_text = (n for n, data in files.items() if ".svg" in n or b"withheld" in data)
    assert set(pictures_and_text) - {"html/assets/licenses.txt"} == set()


def test_an_error_leaves_the_last_site(sample_copy):
    before = contents(sample_copy / "out")
    (sample_copy / "content" / "02.md").write_text("# 장\n\n$\\nope$\n", "utf-8")
    assert "content/02.md:3: error" in jopan("html", sample_copy, status=1).stderr
    assert contents(sample_copy / "out") == before
