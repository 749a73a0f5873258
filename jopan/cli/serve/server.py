"""Serves the latest site to this machine, and tells its browsers when there is a newer one."""

import asyncio
import contextlib
import mimetypes
import re
import secrets
import socket
import threading
import zlib
from collections.abc import Callable, Collection, Coroutine, Iterable, Mapping
from html import escape
from pathlib import PurePosixPath
from typing import Any, Self

import msgspec
from aiohttp import web

from jopan.base.diagnostics import UsageError
from jopan.base.files import THEME, Content, bytes_of, digest

HOST = "127.0.0.1"
# A page elsewhere can point a name of its own at this machine, but cannot send these.
_OWN_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_SCRIPT, _SOCKET = "/.live.js", "/.live"
_ASSETS = ("assets/site.css", "assets/fonts.css")
_SOURCES = ("live-place", "live")
_HOME = "index.html"
# The script writes on it why there is no site yet.
_WAITING = b"""<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"><title>jopan</title><body id="live--waiting"></body>"""
_MEDIA = mimetypes.MimeTypes()  # Python's own table: Windows's registry can call .js plain text.


class PreviewState(msgspec.Struct):
    """What the browsers are told. `site` changes with each build."""

    site: str = ""
    frame: str = ""  # Changes with the templates, script and settings, and calls for a reload.
    assets: dict[str, int] = {}  # A checksum of each style sheet.
    renamed: dict[str, str] = {}  # New pages by old, since the site before this one.
    busy: bool = False
    errors: list[str] = []
    words: dict[str, str] = {}


class _Shown(msgspec.Struct):
    """What a browser says that it shows."""

    page: str = ""
    pieces: frozenset[str] = frozenset()  # Their versions.


class Server:
    """Serves from memory the files of out/html, so no request can name any other file."""

    def __init__(self, port: int) -> None:
        try:
            self._socket = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            hint = "choose another with --port"
            raise UsageError(f"cannot listen on port {port}: {error} ({hint})") from error
        self.url = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        self._files: Mapping[str, Content] = {}
        self._state = PreviewState()
        self._browsers: dict[web.WebSocketResponse, _Shown] = {}
        self._sending: list[asyncio.Task[None]] = []
        self._coming = ""  # The next site, once browsers have their pages of it.
        self._complete = asyncio.Event()  # Not while that is coming.
        self._complete.set()
        self._loop = asyncio.new_event_loop()

    def __enter__(self) -> Self:
        app = web.Application()
        app.router.add_get("/{path:.*}", self._respond)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._runner.setup())
        self._run(web.SockSite(self._runner, self._socket).start())
        return self

    def __exit__(self, *_: object) -> None:
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def show_pages(self, write: Callable[[str, Collection[str]], bytes | None]) -> None:
        """Send each browser its own page of the next site. Requests then wait for `show_site`.

        `write` takes a page's name, and the pieces that the browser has already.
        """
        self._coming = secrets.token_hex(8)
        self._loop.call_soon_threadsafe(self._complete.clear)
        for browser, shown in self._browsers.copy().items():
            if html := write(shown.page, shown.pieces):
                message = {"coming": self._coming, "page": shown.page, "html": html.decode()}
                self._run(self._send_page(browser, msgspec.json.encode(message)))

    async def _send_page(self, browser: web.WebSocketResponse, json: bytes) -> None:
        if browser in self._browsers:
            self._browsers[browser] = _Shown()  # It gets no other until it has answered.
            await self._tell([browser], json)

    def show_site(
        self, files: Mapping[str, Content], frame: str = "", renamed: dict[str, str] | None = None
    ) -> None:
        assets = {name: zlib.crc32(bytes_of(files.get(name, b""))) for name in _ASSETS}
        frame = digest(frame, bytes_of(files.get("assets/site.js", b"")))
        site = self._coming or secrets.token_hex(8)
        self._change(files, site=site, frame=frame, assets=assets, renamed=renamed or {})
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        self._coming = ""
        self._loop.call_soon_threadsafe(self._complete.set)

    def show_errors(self, errors: list[str]) -> None:
        self._change(self._files, errors=errors)

    def show_busy(self, busy: bool) -> None:
        self._change(self._files, busy=busy)
        self._stop_waiting()  # A build that has failed or was interrupted brings no site.

    def use_words(self, words: dict[str, str]) -> None:
        own = ("site-error", "site-live")
        self._change(self._files, words={k: text for k, text in words.items() if k.startswith(own)})

    def _change(self, files: Mapping[str, Content], **changes: object) -> None:
        async def apply() -> None:
            self._files, self._state = files, msgspec.structs.replace(self._state, **changes)
            await self._tell(self._browsers, self._message())

        if any(getattr(self._state, name) != value for name, value in changes.items()):
            self._run(apply())

    async def _tell(self, browsers: Iterable[web.WebSocketResponse], json: bytes) -> None:
        """Begin to send a message. A frozen tab reads nothing, and must not hold up the build."""

        async def send(browser: web.WebSocketResponse) -> None:
            with contextlib.suppress(ConnectionError):
                await browser.send_frame(json, web.WSMsgType.TEXT)

        self._sending = [task for task in self._sending if not task.done()]
        self._sending += [asyncio.create_task(send(browser)) for browser in browsers]
        await asyncio.sleep(0)

    def _message(self) -> bytes:
        return msgspec.json.encode(self._state)

    async def _respond(self, request: web.Request) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not _OWN_HOST.fullmatch(host):
            raise web.HTTPForbidden
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden
        if request.path == _SOCKET:
            return await self._connect(request)
        await self._complete.wait()
        name = request.path[1:] or _HOME
        if request.path == _SCRIPT:
            parts = ((THEME / f"templates/site/js/{part}.js").read_bytes() for part in _SOURCES)
            body = b'(() => {\n"use strict";\n%s})();' % b"\n".join(parts)
        elif name in self._files:
            body = bytes_of(self._files[name])
        elif not name.endswith(".html"):
            raise web.HTTPNotFound
        elif _HOME in self._files:
            raise web.HTTPFound("/")
        else:
            body = _WAITING
        if name.endswith(".html"):
            state = escape(self._message().decode())
            tag = f'<script src="{_SCRIPT}" data-state="{state}"></script>'
            end = body.rfind(b"</body>") % (len(body) + 1)  # The very end, if it has no such tag.
            body = body[:end] + tag.encode() + body[end:]
        media = _MEDIA.guess_type(f"file{PurePosixPath(name).suffix}")[0]
        # A picture is named by its content. Other sites may not embed the book's scripts.
        keep = "max-age=86400" if name.startswith("pictures/") else "no-store"
        headers = {"Cache-Control": keep, "Cross-Origin-Resource-Policy": "same-origin"}
        media = media or "application/octet-stream"
        charset = "utf-8" if media.startswith("text/") else None
        return web.Response(body=body, content_type=media, charset=charset, headers=headers)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        browser = web.WebSocketResponse(compress=False)
        await browser.prepare(request)
        self._browsers[browser] = _Shown()
        try:
            await self._tell([browser], self._message())
            async for message in browser:
                with contextlib.suppress(msgspec.DecodeError, TypeError):
                    self._browsers[browser] = msgspec.json.decode(message.data, type=_Shown)
        finally:
            del self._browsers[browser]
        return browser
