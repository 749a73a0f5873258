"""Loads the image files that the book shows, and finds the scripts that draw the others."""

import base64
import binascii
import contextlib
import itertools
import re
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from urllib.parse import unquote, unquote_to_bytes

import msgspec

from jopan.base.cache import Cache
from jopan.base.diagnostics import Report
from jopan.base.files import data_digest, digest, engine_digest
from jopan.base.limits import IMAGE_BYTES, IMAGE_DEPTH
from jopan.base.patterns import regex
from jopan.base.rereading import unless_read
from jopan.base.sources import SourceError, Sources
from jopan.base.workers import cores
from jopan.model.nodes import Address, Pictured
from jopan.model.pictures import MEDIA_TYPES, Picture
from jopan.read.images import Raster, encode_raster, open_raster, pdf_size
from jopan.read.svg import clean_svg

T = TypeVar("T")
_SCRIPT = regex(r"(.*\.py)(?:#[^/.]*)?")  # Perhaps with the name of one of its drawings.
_PICTURE = regex(r"\.(?:svg|pdf|png|jpe?g|gif|webp|bmp|tiff?|avif)\Z", re.I)
_VIDEO = regex(r"\A(?!data:).*\.(?:mp4|webm|mov|m4v|ogv)\Z", re.I)
_LONGEST_COPY_PATH = 8  # In folders.
_PIXELS_IN_THREAD = 8_000_000  # Larger images take turns, to bound the memory in use.
_GITHUB_SUFFIX = regex(r"\?raw=\w+$|#gh-(?:light|dark)-mode-only$")


class _Loaded(msgspec.Struct):
    format: str
    data: bytes
    width: float
    height: float
    reads: dict[str, str] = {}  # The files that an SVG embeds.


class _NotYet(Exception):
    """A thread has begun to encode the image. Asking again waits for it."""


class PictureFiles:
    def __init__(self, sources: Sources, cache: Cache, report: Report) -> None:
        self.sources, self.cache, self.report = sources, cache, report
        self.images: dict[Address, Picture] = {}
        self.scripts: dict[Address, str] = {}
        self._threads = ThreadPoolExecutor(cores())  # Pillow works without the GIL.
        self._encoding: dict[bytes, Future[Raster]] = {}

    def add(self, nodes: Iterable[Pictured]) -> None:
        try:
            while nodes:
                nodes = [node for node in nodes if not self._is_added(node)]
        finally:
            for future in self._encoding.values():  # After Ctrl-C.
                future.cancel()

    def _is_added(self, node: Pictured) -> bool:
        try:
            self._add(node)
        except SourceError as error:
            self.report.error_at(node.at, error.message, error.hint)
        except _NotYet:
            return False
        return True

    def _add(self, node: Pictured) -> None:
        address = node.address
        if address.remote and (copy := self._copy_of(address)):
            self._keep(address, Address(f"/{copy}", address.beside))
        elif _VIDEO.match(address.text) and not address.remote:
            message = "a video cannot be shown, so its file is only named"
            self.report.ignored(node.at, "video", message, "show a still, and link to the video")
        elif address.remote:
            hint = "a build fetches nothing; save the image beside the notes to show it"
            self.report.ignored(node.at, "remote", "a picture on the web is shown as a link", hint)
        elif script := _SCRIPT.fullmatch(address.text):
            find = partial(self.sources.find, script[1], address.beside)
            self.scripts[address] = self._unless_read(address, find)
        else:
            self._keep(address, address)

    def _keep(self, address: Address, stored: Address) -> None:
        def read() -> Picture:
            source, loaded = self._load(stored, depth=0)
            new = Picture(loaded.format, loaded.data, loaded.width, loaded.height, source=source)
            # One that was searched for is read in every build, but later steps go by identity.
            return self.cache.memory.recall((source, new.key, new.width, new.height), lambda: new)

        if address not in self.images:
            self.images[address] = self._unless_read(stored, read)

    def _unless_read(self, address: Address, read: Callable[[], T]) -> T:
        return unless_read(address, read, self.sources, self.cache.memory, self.report)

    def _copy_of(self, address: Address) -> str:
        """Return the file whose path, from the root or from the notes, is how a URL ends."""
        steps = unquote(re.split("[?#]", address.remote)[0]).split("/")[3:][-_LONGEST_COPY_PATH:]
        if not steps or ".." in steps or not _PICTURE.search(steps[-1]):
            return ""
        for start, beside in itertools.product(range(len(steps)), ("./", address.beside)):
            with contextlib.suppress(SourceError):
                return self.sources.find("/".join(steps[start:]), beside)
        return ""

    def _load(self, address: Address, depth: int) -> tuple[str, _Loaded]:
        sources, is_pasted = self.sources, address.text.startswith("data:")
        if is_pasted:
            source, version = address.beside, address.text
        else:
            name = _GITHUB_SUFFIX.sub("", address.text)
            source = sources.find(name, address.beside, address.anywhere)
            sources.check_size(source, IMAGE_BYTES)
            version = sources.digest(source)
        engine = engine_digest("read/images.py", "read/svg.py", "read/pictures.py")
        loaded = self.cache.get(digest("picture", engine, source, version), _Loaded)
        if loaded is None or any(sources.digest(f) != was for f, was in loaded.reads.items()):
            if is_pasted:
                data = _decode_data_url(address.text)
            else:
                data = sources.read_bytes(source, IMAGE_BYTES)
                version = data_digest(data)  # It may have been saved since.
            try:
                loaded = self._decode(source, data, depth)
            except SourceError as error:
                where = "" if is_pasted else f"{address.text}: "
                raise SourceError(where + error.message, error.hint) from error
            self.cache.put(digest("picture", engine, source, version), loaded)
        return source, loaded

    def _decode(self, source: str, data: bytes, depth: int) -> _Loaded:
        if data.startswith(b"%PDF"):
            return _Loaded("pdf", data, *pdf_size(data))
        if not data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
            return _Loaded(*self._encoded(data, at_once=depth > 0))
        reads: dict[str, str] = {}
        budget = IMAGE_BYTES

        def embed(href: str) -> tuple[str, bytes]:
            nonlocal budget
            address = Address(href if href.startswith("data:") else unquote(href), source)
            if address.remote or href.startswith("file:"):
                message = f'it refers to "{href[:80]}", outside the book'
                raise SourceError(message, "embed that image")
            if depth >= IMAGE_DEPTH:
                raise SourceError(f"images inside images are nested more than {IMAGE_DEPTH} deep")
            file, inner = self._load(address, depth + 1)
            budget -= len(inner.data)
            if inner.format == "pdf" or budget < 0:
                raise SourceError("it embeds a PDF, or more than the limit of images")
            reads.update(inner.reads | {file: self.sources.digest(file)})
            return MEDIA_TYPES[inner.format], inner.data

        return _Loaded("svg", *clean_svg(data.lstrip(), embed), reads)

    def _encoded(self, data: bytes, at_once: bool) -> Raster:
        if data in self._encoding:
            return self._encoding[data].result()
        image = open_raster(data)
        if at_once or image.width * image.height > _PIXELS_IN_THREAD:
            return encode_raster(image)
        self._encoding[data] = self._threads.submit(encode_raster, image)
        raise _NotYet


def _decode_data_url(url: str) -> bytes:
    head, _, payload = url.partition(",")
    try:
        return base64.b64decode(payload) if head.endswith(";base64") else unquote_to_bytes(payload)
    except (binascii.Error, ValueError) as error:
        raise SourceError("the pasted image is damaged") from error
