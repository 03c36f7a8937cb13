"""Serves a set's cards on loopback. It answers from memory, so it can give out no file."""

import hashlib
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from kickdoor import pages
from kickdoor.diagnostics import Diagnostic
from kickdoor.errors import KickdoorError
from kickdoor.export import review
from kickdoor.export.faces import faces
from kickdoor.export.press import Side, press
from kickdoor.folders import Folder
from kickdoor.project import build, shelf

_PPI = 160
_HOSTS = ("127.0.0.1", "localhost")


@dataclass
class Preview:
    spec: str
    languages: Sequence[str] = ()
    template: Path | None = None
    fonts: Sequence[Path] = ()
    _stamp: str = ""
    _content: dict[str, tuple[str, bytes]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def __post_init__(self) -> None:
        folder = shelf.find(self.spec).folder
        is_file = Path(self.spec).is_file()
        self._folder = Folder(folder) if folder else None
        self._named = [
            path for path in (Path(self.spec) if is_file else None, self.template) if path
        ]
        parts = ("locale", "art") if is_file else (".",)
        self._watched = [folder / name for name in parts] if folder else []

    def get(self, path: str) -> tuple[str, bytes] | None:
        """A type and its bytes."""
        with self._lock:
            if path in ("/", "/stamp") and (stamp := self._files_now()) != self._stamp:
                self._stamp = stamp
                self._content = self._drawn()
            return self._content.get(path)

    def _files_now(self) -> str:
        seen = []
        for path, follow in self._files():
            with suppress(OSError):  # an editor is replacing it
                found = path.stat(follow_symlinks=follow)
                seen.append((path, found.st_mtime_ns, found.st_size))
        return hashlib.sha256(repr(sorted(seen)).encode()).hexdigest()

    def _files(self) -> Iterator[tuple[Path, bool]]:
        """Each with whether it may be followed, if it is a link."""
        yield from ((path, True) for path in self._named)
        pending = list(self._watched)
        while pending and self._folder:
            path = pending.pop()
            with suppress(OSError, KickdoorError):  # drawing the page will say what is wrong
                if path.is_dir() and (path in self._watched or not path.is_symlink()):
                    pending += self._folder.entries(path)
                else:
                    yield path, self._folder.holds(path)

    def _drawn(self) -> dict[str, tuple[str, bytes]]:
        content = {"/stamp": ("text/plain", self._stamp.encode())}
        try:
            page = self._page(content)
        except KickdoorError as error:
            page = pages.render("trouble.html.j2", title=self.spec, error=error, stamp=self._stamp)
        return {**content, "/": ("text/html; charset=utf-8", page.encode(errors="replace"))}

    def _page(self, content: dict[str, tuple[str, bytes]]) -> str:
        built = build.load([self.spec], scenarios=False)
        wordings = [built.wording(each) for each in self.languages] or [built.wording()]
        proof = review.findings(built.checked, [each.language for each in wordings])
        drawn = {}
        for wording in wordings:
            with press(faces(built, wording), self.template, self.fonts) as ready:
                for flaw in ready.flaws():
                    proof.report.add(_finding(built, flaw.face.key, flaw.message))
                pictures = ready.pictures([Side(face) for face in ready.faces.values()], _PPI)
            for key, picture in zip(ready.faces, pictures, strict=True):
                address = f"/{hashlib.sha256(picture).hexdigest()[:20]}.png"
                content[address], drawn[key, wording.language] = ("image/png", picture), address
        return review.page(built, wordings, proof, drawn, self._stamp)


def _finding(built: build.Build, key: str, message: str) -> Diagnostic:
    card = built.models[key]
    origins = (o for each, o in built.checked.origins.items() if each.id == card.set)
    node = next(filter(None, (o.declaration(card) for o in origins)))
    what, _, help = message.rpartition("; ")
    return Diagnostic("warning", "print", node.span, what, help, card=card.id)


def serve(preview: Preview, port: int) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            # Another site could point a name of its own at this address.
            is_local = self.headers.get("Host", "").partition(":")[0] in _HOSTS
            found = preview.get(self.path.partition("?")[0]) if is_local else None
            if found is None:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", found[0])
            self.send_header("Cache-Control", "max-age=86400" if "png" in found[0] else "no-store")
            self.end_headers()
            self.wfile.write(found[1])

        def log_message(self, *_: object) -> None:
            """The terminal stays quiet."""

    class Server(ThreadingHTTPServer):
        def handle_error(self, request: object, client_address: object) -> None:
            if not isinstance(sys.exception(), ConnectionError):  # a page that was left
                super().handle_error(request, client_address)  # type: ignore[arg-type]

    try:
        return Server((_HOSTS[0], port), Handler)
    except OSError as error:
        raise KickdoorError(f"cannot use port {port}: {error.strerror}; try --port 0") from error
