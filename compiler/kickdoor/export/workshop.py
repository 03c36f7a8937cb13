"""The folder that is all that Typst sees: templates, and copies of the pictures and fonts."""

import json
import re
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from kickdoor import files
from kickdoor.errors import KickdoorError, needing, notify
from kickdoor.export import art
from kickdoor.export.faces import Face
from kickdoor.folders import Folder

with needing("print", "drawing cards"):
    import typst

_TEMPLATES = Path(__file__).parent / "templates"
_NOT_FOUND = re.compile(r"file not found \(searched at (.+)\)")
_CACHE_AGE = 10  # Typst forgets what so many compilations in a row have not used


@dataclass(frozen=True)
class Picture:
    name: str  # by which Typst reads it
    source: Path
    label: str
    pixels: int
    size: tuple[int, int] | None


@dataclass(frozen=True)
class Proofs:
    """What a compilation gave."""

    pages: list[bytes]
    marks: list[dict[str, Any]]  # that fit.typ left
    warnings: list[str]


class Workshop:
    """`compile` and `forget` may be called from several threads."""

    def __init__(
        self, folder: Path, faces: Iterable[Face], template: Path | None, fonts: Sequence[Path]
    ) -> None:
        self.folder, self.template = folder, template
        self.pictures: dict[Path, Picture] = {}
        self.families: dict[Path, list[str]] = {}  # by a font's file, or a folder of them
        for path in _TEMPLATES.glob("*.typ"):
            shutil.copyfile(path, folder / path.name)
        own = files.read_text(template) if template else ""
        files.write_text(folder / "template.typ", f'#import "frame.typ": front, back;{own}')
        for face in faces:
            for path in face.files:
                if path not in self.pictures and path not in self.families:
                    (self._add_font if path in face.dress.fonts else self._add_picture)(path, face)
        for path in fonts:
            self.families[path] = _families(path)
            if not self.families[path]:
                notify(f"{path} holds no font that can be used; it needs .ttf or .otf files")
        self._fonts = typst.Fonts(False, True, [str(path) for path in (*fonts, folder / ".fonts")])

    def _add_font(self, path: Path, face: Face) -> None:
        home = self.folder / ".fonts" / str(len(self.families))
        files.write_bytes(home / f"font{path.suffix}", files.read_bytes(path, art.MAX_BYTES))
        self.families[path] = _families(home)
        if not self.families[path]:
            raise KickdoorError(f"{path} is no font that can be used; save it as TTF or OTF")

    def _add_picture(self, path: Path, face: Face) -> None:
        name = f"/.art/{len(self.pictures)}"  # with no suffix, Typst goes by what the file holds
        data = art.of(face, path)
        files.write_bytes(self.folder / name[1:], data)
        self.pictures[path] = Picture(
            name, path, face.label(path), art.pixels(data), art.size(data)
        )

    def reduced(self, picture: Picture, pixels: int) -> str:
        """The name of a copy with no more pixels than that."""
        if picture.pixels <= pixels:
            return picture.name
        name, (width, height) = f"{picture.name}-{pixels}", picture.size or (1, 1)
        if not (self.folder / name[1:]).exists():
            job = {"picture": picture.name, "width": int((pixels * width / height) ** 0.5) or 1}
            files.write_bytes(self.folder / name[1:], self.compile(job, "png", 72).pages[0])
            self.forget()
        return name

    def forget(self) -> None:
        """Frees the layouts and the decoded pictures that Typst keeps."""
        for _ in range(_CACHE_AGE + 1):
            self._compiler({}).compile(format="svg")

    def has_glyphs(self, glyphs: Sequence[str]) -> bool:
        """PDF/A refuses a glyph that no font has."""
        try:
            self._compiler({"glyphs": glyphs}).compile(format="pdf", pdf_standards=["a-2b"])
        except typst.TypstError:
            return False
        return True

    def compile(
        self, job: dict[str, Any], form: Literal["pdf", "png"], ppi: float | None = None
    ) -> Proofs:
        fetched: set[str] = set()
        while True:
            compiler = self._compiler(job)
            try:
                drawn, said = compiler.compile_with_warnings(format=form, ppi=ppi, pdf_tags=False)
                break
            except typst.TypstError as error:
                if error.message in fetched or not self._fetch(error.message):
                    raise self._explained(error) from error
                fetched.add(error.message)
        return Proofs(
            drawn if isinstance(drawn, list) else [drawn or b""],
            json.loads(compiler.query("<trouble>", field="value")),
            [self._as_typed(_place(each.diagnostic) + each.message) for each in said],
        )

    def _compiler(self, job: dict[str, Any]) -> typst.Compiler:
        inputs = {"job": files.encode(json.dumps(job, ensure_ascii=False)).decode()}
        main = self.folder / "main.typ"
        return typst.Compiler(main, root=self.folder, font_paths=self._fonts, sys_inputs=inputs)

    def _fetch(self, complaint: str) -> bool:
        """Copies in a picture that the template asks for, if it lies in the template's folder."""
        found = _NOT_FOUND.search(complaint)
        if not (found and self.template and Path(found[1]).is_relative_to(self.folder)):
            return False
        home, wanted = self.template.parent, Path(found[1])
        path = Folder(home).find(str(wanted.relative_to(self.folder)))
        if path is None or path.suffix.lower() not in art.PICTURES:
            return False
        files.write_bytes(wanted, art.load(path, home, str(path)))
        return True

    def _explained(self, error: typst.TypstError) -> KickdoorError:
        if re.search("image|SVG", error.message) and (broken := self._damaged()):
            return KickdoorError(f"{broken.label} is damaged; save it again")
        detail = self._as_typed(error.diagnostic or error.message)
        if _NOT_FOUND.search(error.message):
            detail += "\nA template reads only pictures, and only those in its own folder."
        return KickdoorError(f"the template cannot draw these cards:\n{detail}")

    def _damaged(self) -> Picture | None:
        for picture in self.pictures.values():
            try:
                self._compiler({"picture": picture.name, "width": 9}).compile(format="pdf")
            except typst.TypstError:
                return picture
        return None

    def _as_typed(self, message: str) -> str:
        message = message.replace(f"{self.folder}/", "").strip()
        return re.sub(r"\S*template\.typ", lambda _: str(self.template), message)


def _families(folder: Path) -> list[str]:
    return sorted(typst.Fonts(False, False, [str(folder)]).families())


def _place(diagnostic: str) -> str:
    found = re.search(r"template\.typ:\d+", diagnostic)
    return f"{found[0]}: " if found else ""
