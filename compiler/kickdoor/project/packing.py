"""All the sources of a build as plain data, for a save or for another machine."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from kickdoor.diagnostics import Source
from kickdoor.project import pipeline
from kickdoor.project.build import Build
from kickdoor.project.shelf import Bundle


def pack(build: Build, whole_paths: bool = False) -> dict[str, Any]:
    """By default only the files' own names: a save is passed on, and its folders are private."""

    def packed(bundle: Bundle) -> dict[str, Any]:
        files, locale = (
            [[s.path if whole_paths else PurePath(s.path).name, s.text] for s in sources]
            for sources in (bundle.sources, bundle.own_locale.values())
        )
        return {"name": bundle.name, "files": files, "locale": locale}

    checked = build.checked
    return {
        "sets": [packed(checked.origins[each].bundle) for each in checked.given],
        "beneath": [
            {"section": section, **packed(bundle), "name": name}
            for (section, name), bundle in checked.fetched.items()
        ],
    }


def unpack(packed: dict[str, Any]) -> Build:
    shelf = _Packed({(each["section"], each["name"]): _bundle(each) for each in packed["beneath"]})
    return Build(pipeline.check([_bundle(each) for each in packed["sets"]], shelf))


def _bundle(packed: dict[str, Any]) -> Bundle:
    files, locale = (tuple(Source(*pair) for pair in packed[part]) for part in ("files", "locale"))
    return Bundle(packed["name"], files, saved=locale)


@dataclass(frozen=True)
class _Packed:
    """A shelf that holds what was packed, and nothing newer."""

    bundles: dict[tuple[str, str], Bundle]

    def names(self, section: str) -> list[str]:
        return [name for of, name in self.bundles if of == section]

    def fetch(self, section: str, name: str) -> Bundle:
        return self.bundles[section, name]
