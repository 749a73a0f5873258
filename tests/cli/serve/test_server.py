"""What the preview's server gives out, and what it keeps in memory."""

import asyncio
import contextlib
import gc
import http.client
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import aiohttp

from books import jopan, wait_for, write_book
from jopan.cli.serve import Preview
from jopan.cli.serve.server import Server
from jopan.services import Services


def get(url, path, **headers):
    with contextlib.closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_only_the_site_is_served_and_only_under_a_local_name(tmp_path, serving):
    url, process = serving(write_book(tmp_path, "# 장\n\n본문"))
    assert urlsplit(url).hostname == "127.0.0.1"
    assert "본문" in get(url, "/01.html", Host="localhost:1234")[1]
    (tmp_path / "out" / "html" / "link.md").symlink_to(tmp_path / "content" / "01.md")
    for path in ("/../../content/01.md", "/%2e%2e/%2e%2e/content/01.md", "/link.md", "/assets/"):
        assert get(url, path)[0] == 404
    assert get(url, "/", Host="book.example")[0] == 403
    assert get(url, "/", Host="localhost.book.example")[0] == 403
    assert get(url, "/.live", Origin="http://book.example")[0] == 403
    assert ".live" not in (tmp_path / "out" / "html" / "01.html").read_text("utf-8")
    busy = jopan("serve", tmp_path, "--port", urlsplit(url).port, status=2)
    assert "--port" in busy.stderr
    process.terminate()
    process.wait(20)


def test_errors_at_the_start_show_over_the_site_of_an_earlier_build(tmp_path, serving):
    jopan("html", write_book(tmp_path, "# 장\n\n본문"))
    url, _ = serving(write_book(tmp_path, "# 장\n\n@eq-none"))
    page = get(url, "/01.html")[1]
    assert "본문" in page and "content/01.md:3: error" in page


def test_a_tab_that_reads_nothing_holds_up_no_build():
    async def freeze(server):
        async with (
            aiohttp.ClientSession() as client,
            client.ws_connect(server.url + ".live") as tab,
        ):
            await tab.send_json({"page": "01.html"})
            # From here on its event loop stands still.
            wait_for(lambda: any(shown.page for shown in server._browsers.copy().values()))
            written = []
            for _ in range(2):
                server.show_pages(lambda page, _: written.append(page) or page.encode() * 3_000_000)
                server.show_site({"01.html": b"new"})
            assert written.count("01.html") == 1 and "new" in get(server.url, "/01.html")[1]

    with Server(0) as server, ThreadPoolExecutor() as pool:  # Playwright may have this thread.
        pool.submit(asyncio.run, freeze(server)).result()


def test_memory_stays_flat_over_200_edits(tmp_path):
    blocks = []
    with Server(0) as server, contextlib.closing(Services()) as services:
        preview = Preview(tmp_path.resolve(), True, server, services)
        gc.freeze()  # Each build collects, and need not go through the test runner's objects.
        try:
            for edit in range(200):
                write_book(tmp_path, f"# 장\n\n## 절\n\n고침 {chr(0xAC00 + edit)} $x_{{{edit}}}$")
                preview.build()
                blocks.append(sys.getallocatedblocks())
        finally:
            gc.unfreeze()
        assert "x_{199}" in get(server.url, "/01.html")[1]
    # Keeping each build's section or page would take dozens of blocks an edit.
    assert blocks[-1] - blocks[99] < 1000
