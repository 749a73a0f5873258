"""`jopan serve`, with Chromium looking on."""

import random
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from books import jopan, wait_for, write_book, write_files
from jopan.base.progress import Interrupted
from jopan.cli.serve import Preview
from jopan.cli.serve.renames import renamed_pages
from jopan.cli.serve.server import Server
from jopan.outputs.print import WORKER
from jopan.outputs.site.build import Site
from leaks import found_in
from pdfs import print_book
from sites import FILLER, SVG, build, contents, visiting, write_sample

expect.set_options(timeout=20_000)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_edits_show_in_place(browser, tmp_path, serving):
    root = write_sample(tmp_path)
    chapter = root / "content" / "01.md"
    url, _ = serving(root)
    with visiting(browser, url) as page:
        page.goto(url + "01.html")
        page.click(".sol summary")
        answer = page.get_by_text("숨은답").element_handle()  # It would not outlive a reload.
        top = answer.bounding_box()["y"]

        edit(chapter, "합을 구하라.", "곱을 구하라. 뷁")
        expect(page.locator("#exr-first")).to_contain_text("곱을 구하라. 뷁")
        expect(page.locator("link[href*='fonts.css']")).to_have_count(1)
        expect(page.locator("link[href*='fonts.css?']")).to_have_count(1)
        edit(chapter, "첫 장의 머리말이다.", "위에 넣은 문단이다.\n\n" * 5)
        expect(page.get_by_text("위에 넣은")).to_have_count(5)
        assert answer.is_visible() and abs(answer.bounding_box()["y"] - top) < 2

        (root / "styles").mkdir()
        (root / "styles" / "custom.css").write_text("h1 { color: rgb(1, 2, 3) }")
        expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")

        edit(chapter, "@eq-rss를", "@eq-rs를")
        line = chapter.read_text("utf-8").partition("@eq-rs를")[0].count("\n") + 1
        expect(page.get_by_role("alert")).to_contain_text(f"content/01.md:{line}: error")
        assert answer.is_visible()
        edit(chapter, "@eq-rs를", "@eq-rss를")
        expect(page.get_by_role("alert")).to_have_count(0)

        page.keyboard.press("/")
        page.keyboard.type("뷁")
        expect(page.get_by_role("option")).to_have_count(1)

        page.goto(url + "02.html")
        image = page.locator("#fig-curve img")
        for file, old, new in (("points.csv", "1,3", "1,9"), ("curve.py", "plot(", "stairs(")):
            before = image.get_attribute("src")
            edit(root / "figures" / file, old, new)
            expect(image).not_to_have_attribute("src", before)

        edit(root / "content" / "book.yaml", "시험용 책", "고친 책")
        expect(page.locator(".book-title")).to_have_text("고친 책")
        (root / "templates" / "site").mkdir(parents=True)
        own = '{% extends "default/site/base.html" %}{% block footer %}<i>꼬리말</i>{% endblock %}'
        (root / "templates" / "site" / "base.html").write_text(own, "utf-8")
        expect(page.get_by_text("꼬리말")).to_be_attached()


def test_random_edits_give_the_page_and_files_of_a_clean_build(browser, tmp_path, serving):
    blocks = [
        *(
            "문단 $x$이다.",
            "같은 문단",
            "- 하나\n- 둘",
            "[용어]{.term}와 각주^[각주]",
            "@eq-a @sec-b",
        ),
        *("## 절 N {lecture=1}", "## 같은 절", "### 소절", "::: {.def #def-N}\n정의\n:::"),
        "$$ y $$ {#eq-N}",
    ]
    rng, chapter = random.Random(4), ["## 앞 {#sec-b}", "$$ a $$ {#eq-a}", FILLER[:60]]
    root = write_book(tmp_path / "book", "# 0\n\n" + "\n\n".join(chapter), "@eq-a [용어]{.term}")
    url, _ = serving(root)
    markup = """(page) => page.querySelector("main").innerHTML.replace(/ tabindex="0"/g, "")"""
    same = f"""async () => {{
        const html = await (await fetch(location.pathname)).text();
        return [document, new DOMParser().parseFromString(html, "text/html")].map({markup});
    }}"""
    with visiting(browser, url) as page:
        page.goto(url + "01.html")
        for step in range(1, 31):
            for turn in range(rng.randint(1, 3)):
                block = rng.choice(blocks).replace("N", f"n{step}x{turn}")
                if rng.random() < 0.5:
                    block = chapter.pop(rng.randrange(len(chapter)))
                if "#sec-b" in block or "#eq-a" in block or rng.random() < 0.85:
                    chapter.insert(rng.randint(0, len(chapter)), block)
            (draft := root / "draft").write_text("\n\n".join([f"# {step}", *chapter]), "utf-8")
            draft.replace(root / "content" / "01.md")  # As many editors save.
            expect(page.locator("h1")).to_have_text(str(step))
            live, fresh = page.evaluate(same)
            assert live == fresh
    clean = write_book(tmp_path / "clean", "", "", files={
        f"content/{name}": data for name, data in contents(root / "content").items()
    })  # fmt: skip
    assert contents(build(clean)) == contents(root / "out" / "html")


def test_a_book_that_starts_broken_shows_once_it_is_mended(browser, tmp_path, serving):
    root = write_book(tmp_path, "# 장\n\n![그림](new/folder/a.svg)")
    url, _ = serving(root)
    with browser.new_page() as page:
        page.goto(url)
        expect(page.get_by_role("alert")).to_contain_text("content/01.md:3: error")
        (root / "content" / "new" / "folder").mkdir(parents=True)
        (root / "content" / "new" / "folder" / "a.svg").write_text('<svg viewBox="0 0 9 9"/>')
        expect(page.locator("h1")).to_have_text("시험용 책")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_pdf_is_kept_fresh(browser, tmp_path, serving):
    text = "# 장\n\n짧다.\n\n::: {.exr #exr-a}\n문제\n:::\n\n::: {.sol}\n답\n:::\n"
    root = write_book(
        tmp_path / "book",
        text,
        config="solutions: none\nfront-pages: 1\npreface: p.md",
        files={"content/p.md": "# 머리말\n\n" + "\n\n".join([FILLER] * 5)},
    )
    chapter, pdf, log = root / "content/01.md", root / "out/book.pdf", tmp_path / "log"
    with log.open("wb") as stderr:
        url, _ = serving(root, "--pdf", stderr=stderr)

    def builds():
        return log.read_text("utf-8").count("out/book.pdf is up to date")

    with visiting(browser, url) as page:
        page.goto(url + "01.html")
        expect(page.locator(".facts")).to_contain_text("이 장의 PDF")
        wait_for(lambda: 'more than "front-pages"' in log.read_text("utf-8"))
        short = page.inner_text(".facts dd")
        edit(chapter, "짧다.", "\n\n".join([FILLER] * 4))
        expect(page.locator(".facts dd")).not_to_have_text(short)
        assert page.request.get(url + "pdf/book.pdf").body() == pdf.read_bytes()

        wait_for(lambda: builds() == 2)
        edit(chapter, "답\n:::", "답\n:::\n\n")  # The PDF comes out the same.
        wait_for(lambda: builds() == 3)
        expect(page.locator(".facts")).to_contain_text("이 장의 PDF")

        opening = "{% block opening %}<section class='page'>ZZown</section>{% endblock %}"
        own = '{% extends "default/print/chapter.html" %}' + opening
        write_files(root, {"templates/print/chapter.html": own})
        wait_for(lambda: builds() == 4)
    assert found_in(root / "out", "ZZown")
    assert log.read_text("utf-8").count("front-pages") == 1
    served = pdf.read_bytes()
    jopan("book", root)
    assert pdf.read_bytes() == served


def test_a_save_interrupts_the_pdf_and_keeps_its_workers(tmp_path, services, monkeypatch):
    root = write_book(tmp_path.resolve(), "# 장\n\n처음")
    workers = services.workers(WORKER)

    def save_instead(*_, **__):
        edit(root / "content/01.md", "처음", "나중")
        monkeypatch.setattr(workers, "submit", lambda *_, **__: Future())
        return Future()  # A layout that never ends.

    monkeypatch.setattr(workers, "submit", save_instead)
    with Server(0) as server:
        preview = Preview(root, True, server, services, pdf=True)
        with pytest.raises(Interrupted):
            preview.build()
        assert preview.titles == {"01.html": "장"} and not (root / "out").exists()
        monkeypatch.undo()
        preview.build()
    assert services.workers(WORKER) is workers
    assert (root / "out/html/pdf/book.pdf").read_bytes() == (root / "out/book.pdf").read_bytes()


def test_an_error_that_only_the_pdf_has_is_not_called_cured(tmp_path, services, capsys):
    broken = "templates/print/chapter.html"
    root = write_book(tmp_path.resolve(), "# 장\n\n처음", files={broken: "{{ nope }}"})
    with Server(0) as server:
        preview = Preview(root, True, server, services, pdf=True)
        preview.build()
        edit(root / "content/01.md", "처음", "나중")
        preview.build()
        said = capsys.readouterr().err
        assert "nope" in said and "no errors" not in said
        (root / broken).unlink()
        preview.build()
    assert capsys.readouterr().err.count("no errors now") == 1


def test_the_open_page_comes_before_the_rest(browser, tmp_path, services, monkeypatch):
    root = write_book(tmp_path.resolve(), "# 장\n\n처음\n\n## 절\n\n그대로")
    go_on, files = threading.Event(), Site.files
    with Server(0) as server, visiting(browser, server.url) as page, ThreadPoolExecutor() as pool:
        preview = Preview(root, True, server, services)
        preview.build()
        with page.expect_websocket() as connecting:
            page.goto(server.url + "01.html")
        received = []
        connecting.value.on("framereceived", lambda text: received.append(text))
        wait_for(lambda: any(shown.page for shown in server._browsers.copy().values()))
        monkeypatch.setattr(Site, "files", lambda site: go_on.wait(30) and files(site))
        write_files(root, {"content/new.svg": SVG})
        edit(root / "content/01.md", "처음", "나중\n\n![새 그림](new.svg)")
        building = pool.submit(preview.build)
        expect(page.locator(".piece")).to_contain_text(["나중", "그대로"])
        assert "나중" not in (root / "out/html/01.html").read_text("utf-8")
        go_on.set()
        page.wait_for_function("document.querySelector('figure img').naturalWidth")
        building.result()
    assert "나중" in "".join(received) and "그대로" not in "".join(received)


def test_the_same_text_stays_in_view_and_unfolded(browser, tmp_path, serving):
    def section(name):
        paragraphs = [f"{name} 문단 {n}번" for n in range(20)]
        boxes = [f"::: {{.exr}}\n{name} 문제\n:::", f"::: {{.sol}}\n{name} 답 $$ x $$\n:::"]
        return "\n\n".join(["## 같은 제목", *paragraphs[:10], *boxes, *paragraphs[10:]])

    root = write_book(tmp_path, "\n\n".join(["# 판0", *map(section, "가나다라")]))
    chapter = root / "content/01.md"
    url, _ = serving(root)
    with visiting(browser, url) as page:
        page.goto(url + "01.html")
        page.locator(".sol summary").nth(2).click()
        page.get_by_text("다 문단 5번").evaluate("each => each.scrollIntoView()")
        watched = page.get_by_text("다 문단 8번")
        top = watched.bounding_box()["y"]
        for version, changes in enumerate([
            [("가 문단 3번", "## 같은 제목")],
            [("## 같은 제목\n\n나 문단 0번", "나 문단 0번")],
            [("다 문단 2번", "## 새 절\n\n::: {.sol}\n새 답\n:::")],
            [("다 문단 4번\n\n", ""), ("라 문단 9번", "라 문단 9번\n\n다 문단 4번")],
            [("나 문단 7번\n\n", ""), ("다 문단 19번", "다 문단 19번\n\n나 문단 7번")],
            [("다 답", "다 답을 고쳤다")],
        ], 1):  # fmt: skip
            text = chapter.read_text("utf-8")
            for old, new in [*changes, (f"판{version - 1}", f"판{version}")]:
                assert old in text
                text = text.replace(old, new)
            (root / "saved").write_text(text, "utf-8")
            (root / "saved").replace(chapter)
            expect(page.locator("h1")).to_have_text(f"판{version}")
            assert abs(watched.bounding_box()["y"] - top) < 2, changes
            expect(page.locator("details[open]")).to_contain_text("다 답")


def test_the_page_follows_a_renamed_chapter_and_goes_home_without_one(browser, tmp_path, serving):
    root = write_book(tmp_path, "# 앞", f"# 뒤\n\n{FILLER}\n\n찾는 글\n\n{FILLER}")
    url, _ = serving(root)
    with visiting(browser, url) as page:
        page.goto(url + "02.html")
        page.get_by_text("찾는 글").evaluate("each => each.scrollIntoView()")
        (root / "content/02.md").rename(root / "content/새 이름.md")
        expect(page.get_by_role("alert")).to_contain_text("02.md")
        with page.expect_event("load"):
            edit(root / "content/book.yaml", "02.md", "새 이름.md")
        assert "02.html" not in page.url
        expect(page.get_by_text("찾는 글")).to_be_in_viewport()
        edit(root / "content/book.yaml", ", 새 이름.md", "")
        expect(page).to_have_url(url)
        page.goto(url + "02.html")
        expect(page.locator("h1")).to_have_text("시험용 책")


def test_renumbered_and_retitled_chapters_are_followed():
    old = {"1": "가", "2": "나", "3": "다"}
    assert renamed_pages(old, {"1": "가", "2": "새", "3": "나", "4": "다"}) == {"2": "3", "3": "4"}
    assert renamed_pages(old, {"1": "고침", "b": "딴", "3": "다"}) == {"2": "b"}
    assert renamed_pages(old, {"1": "가", "3": "다"}) == {}


def test_a_save_stops_an_endless_script_and_the_page_says_how_things_stand(
    browser, tmp_path, serving
):
    script = """\
        from pathlib import Path

        def compute(rng):
            count = Path(__file__).with_name("count.txt")
            count.write_text(count.read_text() + "x")  # It rewrites its own input.
            return {"n": 111}
        """
    files = {"figures/slow.py": script, "figures/count.txt": ""}
    root = write_book(tmp_path, "# 장\n\n값은 {{< value slow.n >}}", files=files)
    count = root / "figures/count.txt"
    url, process = serving(root)
    with browser.new_page() as page:
        page.goto(url + "01.html")
        notice = page.locator("#live--notice")
        edit(root / "figures/slow.py", "    return", "    while True: pass\n    return")
        wait_for(lambda: count.read_text() == "xx")
        expect(notice).to_have_text("만드는 중…")
        expect(notice).to_be_visible()
        edit(root / "figures/slow.py", 'while True: pass\n    return {"n": 111', 'return {"n": 222')
        expect(page.locator("main")).to_contain_text("값은 222")
        edit(root / "content/01.md", "값은", "이제")
        expect(page.locator("main")).to_contain_text("이제 222")
        expect(notice).to_have_count(0)
        assert count.read_text() == "xxx"
        process.terminate()
        expect(notice).to_contain_text("연결이 끊겼습니다")


def test_an_embedded_file_may_arrive_in_any_folder(browser, tmp_path, serving):
    root = write_book(tmp_path, "# 장\n\n![[shot.svg]]", files={"files/old/a.txt": ""})
    url, _ = serving(root)
    with visiting(browser, url) as page:
        page.goto(url + "01.html")
        expect(page.get_by_role("alert")).to_contain_text("shot.svg")
        expect(page.locator("body > p")).to_contain_text("no page")
        write_files(root, {"files/old/shot.svg": SVG})
        expect(page.locator("main img")).to_be_visible()


def test_an_edit_removes_the_pdf_that_it_outdates(tmp_path, serving, services):
    print_book(write_book(tmp_path, "처음."), services)
    serving(tmp_path)
    assert (tmp_path / "out/html/pdf/book.pdf").exists()
    edit(tmp_path / "content/01.md", "처음", "나중")
    wait_for(lambda: not list((tmp_path / "out").rglob("*.pdf")))
    assert "나중" in (tmp_path / "out/html/01.html").read_text("utf-8")


def test_drafts_show_in_the_browser_and_are_not_written(browser, tmp_path, serving):
    url, _ = serving(write_book(tmp_path, "# 장\n\n글\n\n## ZZunfinished {.draft}"), "--pdf")
    with visiting(browser, url) as page:
        page.goto(url + "01.html")
        expect(page.locator("h2")).to_contain_text("ZZunfinished")
        expect(page.locator(".facts")).to_contain_text("이 장의 PDF")
        expect(page.locator("#live--notice")).to_have_count(0)
    assert (tmp_path / "out/html/01.html").exists()
    assert found_in(tmp_path / "out", "ZZunfinished") == {}


def test_an_edition_is_served_and_written_apart(browser, tmp_path, serving):
    text = "# 장\n\n::: {.exr #exr-a}\nZZasked\n:::\n\n::: {.sol}\nZZanswer\n:::"
    root = write_book(tmp_path, text, config="editions: {student: {solutions: none}}")
    url, _ = serving(root, "--edition", "student", "--pdf")
    with visiting(browser, url) as page:
        page.goto(url + "01.html")
        expect(page.locator(".facts")).to_contain_text("이 장의 PDF")
        expect(page.locator("#live--notice")).to_have_count(0)
        assert "ZZasked" in page.content() and "ZZanswer" not in page.content()
    assert (root / "out/student/book.pdf").exists() and not (root / "out/html").exists()
    assert found_in(root / "out", "ZZanswer") == {}
