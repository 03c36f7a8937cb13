"""Serves a preview to this machine alone. It answers from memory, so it can give out no file."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from kickdoor.desk.preview import Preview
from kickdoor.errors import KickdoorError

_HOSTS = ("127.0.0.1", "localhost")
_HOLD = 4  # seconds for which a page's question waits for news; preview.js allows for it
_FIRST_PAGE = 300  # seconds


class _Server(ThreadingHTTPServer):
    preview: Preview

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a page that was left
            super().handle_error(request, client_address)  # type: ignore[arg-type]


class _Handler(BaseHTTPRequestHandler):
    """`/` is the page, `/?after=VERSION` the next one, and `/NAME.png` a picture."""

    server: _Server

    def do_GET(self) -> None:
        preview, (path, _, query) = self.server.preview, self.path.partition("?")
        # Another site could point a name of its own at this address.
        if self.headers.get("Host", "").partition(":")[0] not in _HOSTS:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path == "/":
            after = query.partition("after=")[2]
            if page := preview.page(after, _HOLD if after else _FIRST_PAGE):
                html = page.html.encode(errors="replace")
                self._send("text/html; charset=utf-8", "no-store", html)
            else:
                self.send_response(HTTPStatus.NO_CONTENT)
                self.send_header("Cache-Control", "no-store")
                self.end_headers()
        elif picture := preview.picture(path[1:].removesuffix(".png")):
            self._send("image/png", "max-age=86400", picture)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, kind: str, caching: str, content: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", caching)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: object) -> None:
        """The terminal stays quiet."""


@contextmanager
def serving(preview: Preview, port: int) -> Iterator[str]:
    """Gives the address of the page, and stops the preview at the end."""
    try:
        server = _Server((_HOSTS[0], port), _Handler)
    except OSError as error:
        raise KickdoorError(f"cannot use port {port}: {error.strerror}; try --port 0") from error
    server.preview = preview
    with server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://{_HOSTS[0]}:{server.server_port}/"
        finally:
            server.shutdown()
            preview.stop()
