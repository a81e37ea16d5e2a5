"""Serve a site from memory, on loopback."""

import gzip
import sys
import zlib
from collections import deque
from collections.abc import Mapping
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from pickpocket.errors import PickpocketError
from pickpocket_host.web.site import INDEX

PORT = 8642  # always the same, since a browser keeps saves by address
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".txt": "text/plain; charset=utf-8",
}


@lru_cache(maxsize=256)
def gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 6)


class _Handler(BaseHTTPRequestHandler):
    server: "Server"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix("/") + INDEX * path.endswith("/")
        data = self.server.find(name)
        if data is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        tag = f'W/"{zlib.crc32(data):x}-{len(data)}"'
        if self.headers.get("If-None-Match") == tag:
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
            return
        self.send_response(HTTPStatus.OK)
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            data = gzipped(data)
            self.send_header("Content-Encoding", "gzip")
        kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", tag)
        self.end_headers()
        if self.command == "GET":
            self.server.sent.append((name, len(data)))
            self.wfile.write(data)

    do_HEAD = do_GET

    def log_message(self, format: str, *values: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # where it would share a port that is in use
    request_queue_size = 64

    def __init__(self, files: Mapping[str, bytes], port: int) -> None:
        self.files = files
        self.sent: deque[tuple[str, int]] = deque(maxlen=1000)  # the last files, with their sizes
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise PickpocketError(
                f"cannot serve on port {port} ({error.strerror}): choose another with --port"
            ) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def find(self, name: str) -> bytes | None:
        return self.files.get(name)

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), OSError):  # browsers hang up at any moment
            raise
