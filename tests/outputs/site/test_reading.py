"""The site in Chromium, from file://: moving about, layout, themes and accessibility."""

import colorsys
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from books import REPOSITORY, write_book
from sites import build, visiting

PAGES = ["index", "preface", "plan", "01", "02", "notation", "references", "terms", "lecture-2"]
AXE = REPOSITORY / "node_modules" / "axe-core" / "axe.min.js"


def test_next_leads_through_the_whole_book(visit):
    page = visit("index.html")
    with page.expect_event("load"):
        page.get_by_role("link", name="읽기 시작").click()
    titles = [page.inner_text("h1")]
    while page.locator("[rel=next]").count():
        with page.expect_event("load"):
            page.click("[rel=next]")
        titles.append(page.inner_text("h1"))
    assert titles == [
        "일러두기",
        "강의와 장",
        "회귀",
        "분류",
        "기호와 표기",
        "참고문헌",
        "찾아보기",
    ]
    page.click("[rel=prev]")
    expect(page.locator(".menu [aria-current=page]")).to_have_text("참고문헌")


def test_outline_follows_scrolling(visit):
    page = visit("01.html")
    current = page.locator(".outline [aria-current]")
    for anchor, number in (("sec-beta", "1.2"), ("sec-ols", "1.1")):
        page.evaluate("id => document.getElementById(id).scrollIntoView()", anchor)
        expect(current).to_contain_text(number)


def test_readers_move_between_the_lecture_and_chapter_views(visit):
    page = visit("02.html")
    page.get_by_role("link", name="2강에서 보기").click()
    expect(page.locator("h1")).to_have_text("둘째 강의")
    expect(page.locator("#sec-logit")).to_be_in_viewport()
    assert page.locator(".heading-number").all_inner_texts() == ["1.2", "2.1"]
    page.get_by_role("link", name="1.2절").click()
    assert page.url.endswith("lecture-2.html#sec-beta")
    page.get_by_role("link", name="제1장에서 보기").click()
    page.wait_for_url("**/01.html#sec-beta")


def test_reading_needs_no_javascript(visit):
    page = visit("01.html", phone=True, java_script_enabled=False)
    expect(page.get_by_text("숨은답")).to_be_hidden()
    page.click(".sol summary")
    expect(page.get_by_text("숨은답")).to_be_visible()
    expect(page.locator(".open-search")).to_be_hidden()
    page.click(".open-menu")
    page.locator(".menu").get_by_role("link", name="분류").click()
    expect(page.locator("h1")).to_have_text("분류")


def test_a_link_into_a_solution_unfolds_it(visit):
    expect(visit("01.html#eq-answer").locator("#eq-answer")).to_be_in_viewport()


def test_wide_things_scroll_inside_themselves_on_a_phone(visit):
    page = visit("01.html", phone=True)
    for inner in ("#eq-long .katex-display", "table:has(th:nth-child(16))", "pre code"):
        expect(page.locator(inner).locator("..")).to_have_attribute("tabindex", "0")
    for name in PAGES:
        page.goto(page.url.rpartition("/")[0] + f"/{name}.html")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name


def test_lines_break_between_words_and_not_before_a_particle(browser, tmp_path, site_services):
    text = "최소제곱법으로 $x$를 ($y^2$)에서 $a = b + c$이므로 @eq-a의 **값(v)**은 95%가 " * 4
    text += r"\_는 30°로 A\*를 C#은 " * 4
    site = build(write_book(tmp_path, f"# 장\n\n{text}\n\n$$ a $$ {{#eq-a}}"), site_services)
    with visiting(browser, site.as_uri()) as page:
        page.goto((site / "01.html").as_uri())
        starts = page.evaluate("""() => {
            const p = document.querySelector(".piece p"), starts = new Set(), parts = [];
            const walker = document.createTreeWalker(p, NodeFilter.SHOW_TEXT);
            for (let node; (node = walker.nextNode()); ) {
                if (node.parentElement.closest(".katex-mathml, .msupsub")) continue;
                for (let at = 0; at < node.length; at++) {
                    const range = new Range();
                    range.setStart(node, at);
                    range.setEnd(node, at + 1);
                    if (node.data[at].trim()) parts.push(range);
                }
            }
            for (let width = 150; width < 400; width += 3) {
                p.style.width = `${width}px`;
                const lefts = parts.map((range) => range.getBoundingClientRect().left);
                lefts.forEach((left, i) => left < lefts[i - 1] && starts.add(String(parts[i])));
            }
            return [...starts];
        }""")
    assert set(starts) == set("최x(abc식값9_3AC")


def test_decimal_points_line_up(visit):
    points = visit("01.html").evaluate("""() =>
        [...document.querySelectorAll("#tbl-small td.number span")].map(({ firstChild: text }) => {
            const range = new Range();
            range.setStart(text, text.data.indexOf("."));
            range.setEnd(text, text.length);
            return range.getBoundingClientRect().left;
        })""")
    assert len(points) == 2 and points[0] == pytest.approx(points[1], abs=0.5)


def test_dark_theme_lightens_a_drawing_keeps_its_hues_and_is_remembered(visit):
    def colours():
        drawing = page.locator("#fig-two img")
        drawing.evaluate("image => image.decode()")  # It is lazy, so the page does not wait for it.
        image = Image.open(io.BytesIO(drawing.screenshot())).convert("RGB")
        pixels = (image.getpixel((image.width * n // 4, 20)) for n in (1, 3))
        return [colorsys.rgb_to_hls(*(c / 255 for c in pixel)) for pixel in pixels]

    # Tall, so that no screenshot scrolls: a reloaded page holds its place against scripts.
    page = visit("01.html", color_scheme="light", viewport={"width": 1400, "height": 1200})
    blue, black = colours()
    page.click(".switch-theme")
    page.reload()
    light_blue, white = colours()
    assert black[1] < 0.1 and white[1] > 0.8 and light_blue[1] > 0.6
    assert light_blue[0] == pytest.approx(blue[0], abs=0.03)
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 24, 28)"


def test_every_glyph_comes_from_the_sites_own_fonts(visit):
    page = visit("01.html")
    page.evaluate("document.fonts.ready")
    session = page.context.new_cdp_session(page)
    session.send("DOM.enable")
    session.send("CSS.enable")
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    selector = "main :is(p, h1, h2, li, td, em, strong, code, a, .katex-html .mord), .menu span"
    nodes = session.send("DOM.querySelectorAll", {"nodeId": root, "selector": selector})["nodeIds"]
    fonts = {
        (font["familyName"], font["isCustomFont"])
        for node in nodes
        for font in session.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
    }
    assert all(own for _, own in fonts), fonts
    assert {"Noto Serif KR", "Noto Sans Math", "KaTeX_Math"} <= {name for name, _ in fonts}


def test_figures_load_lazily_and_shift_nothing(visit):
    page = visit("02.html")
    assert page.get_attribute("#fig-curve img", "loading") == "lazy"
    sizes = page.evaluate("""async () => {
        const image = document.querySelector("#fig-curve img"), unloaded = image.cloneNode();
        await image.decode();
        unloaded.src = "data:,";
        image.after(unloaded);
        const size = (each) => [each.offsetWidth, each.offsetHeight];
        return [size(image), size(unloaded)];
    }""")
    assert sizes[0] == sizes[1]
    page.reload()
    shifts = page.evaluate("""() => new Promise((done) => {
        const observer = new PerformanceObserver((list) => done(list.getEntries().length));
        observer.observe({ type: "layout-shift", buffered: true });
        document.fonts.ready.then(() => setTimeout(() => done(0), 100));
    })""")
    assert shifts == 0


def serious_violations(page):
    page.add_script_tag(path=AXE)
    found = page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], [node["html"][:120] for node in each["nodes"][:3]]) for each in serious]


@pytest.mark.parametrize(("theme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_no_serious_violation(visit, theme, phone):
    page = visit("index.html", phone=phone, color_scheme=theme)
    for name in ("index", "plan", "terms", "lecture-2", "01"):
        page.goto(page.url.rpartition("/")[0] + f"/{name}.html")
        page.evaluate("document.querySelectorAll('details').forEach((box) => (box.open = true))")
        assert serious_violations(page) == [], name
    page.click(".open-search")
    page.keyboard.type("분포")
    expect(page.get_by_role("option").first).to_be_visible()
    assert serious_violations(page) == []
