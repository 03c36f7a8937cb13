"""The translator's round: a catalog brought up to date, and a phrasebook for a new language."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from kickdoor import files
from kickdoor.diagnostics import Report, Source
from kickdoor.errors import KickdoorError
from kickdoor.folders import Folder
from kickdoor.model.cards import Card
from kickdoor.model.library import CardSet
from kickdoor.project import build, languages, pipeline, shelf
from kickdoor.text.catalog import Catalog, Message, messages
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import Wording

_OWNER = "X-Kickdoor-File"
_HEADING = re.compile(r"\[[\w.]+\]")


@dataclass(frozen=True)
class Round:
    catalog: Path
    statuses: Counter[str]
    copied_to: Path | None
    phrasebook: Path | None  # a new one, for a language that has none


def translate(spec: str, language: str) -> Round:
    tag, found = languages.tag_of(language), shelf.find(spec)
    copied = _copy(found.folder, Path(spec)) if found.is_bundled and found.folder else None
    built = build.load([spec], scenarios=False)
    cardset, target = built.checked.given[0], built.wording(tag, must_exist=False)
    bundle = built.checked.origins[cardset].bundle
    assert bundle.folder is not None
    folder = Folder(bundle.folder)

    old = bundle.locale.get(f"{tag}.po")
    path = Path(old.path) if old else bundle.folder / "locale" / f"{tag}.po"
    housed = built.checked.housed_with(cardset, built.library)
    wanted = [each for part in housed for each in messages(part, target.for_set(part.id).book)]
    catalog, owner = Catalog(old), {}
    if Path(spec).is_file():
        _refuse_shared(catalog, wanted, path, Path(spec))
        owner = {_OWNER: Path(spec).name}
    catalog = catalog.updated(wanted, _metadata(cardset, tag), owner)

    # The notes show generated text, which makes use of any translation that has just come back.
    revived = {each.key: text for each, text in catalog.translated(wanted)}
    target = replace(target, translations={**target.translations, **revived})
    native = target if tag == cardset.language else built.wording()
    starter = None if _has_phrases(bundle, tag) else folder.writable(path.with_name(f"{tag}.toml"))
    folder.write_text(path, catalog.text({each: _notes(each, native, target) for each in wanted}))
    if starter:
        folder.write_text(starter, _starter(tag))
    statuses = ((each, catalog.status(each)) for each in wanted)
    is_own = tag == cardset.language
    counted = (status for each, status in statuses if status != "missing" or each.is_needed(is_own))
    return Round(path, Counter(counted), copied, starter)


def _has_phrases(bundle: shelf.Bundle, language: str) -> bool:
    own = (f"{tag}.toml" in bundle.locale for tag in languages.lineage(language))
    return bool(languages.spoken(language)) or any(own)


def _metadata(cardset: CardSet, language: str) -> dict[str, str]:
    return {
        "Project-Id-Version": " ".join(cardset.name.split()),
        **dict.fromkeys(("PO-Revision-Date", "Last-Translator", "Language-Team"), ""),
        "Language": language.replace("-", "_"),
    }


def _refuse_shared(catalog: Catalog, wanted: list[Message], path: Path, cards: Path) -> None:
    """Two one-file sets in a folder would each make the other's entries obsolete."""
    named = catalog.metadata.get(_OWNER)
    if named == cards.name:
        return
    # The file that the catalog names may have been renamed since, so its entries count too.
    foreign = catalog.contexts - {each.context for each in wanted}
    ids = {part for context in foreign for part in context.split(".")[:-1]}
    folder = Folder(cards.parent)
    beside = (
        each
        for each in folder.entries(cards.parent)
        if each.suffix.lower() == shelf.SUFFIX and each.is_file() and not each.samefile(cards)
    )
    owners = (e.name for e in beside if e.name == named or (ids and ids & _declared(folder, e)))
    owner = next(owners, named if foreign and foreign == catalog.contexts else None)
    if owner:
        raise KickdoorError(
            f"{path} is the catalog of {owner}; move {cards} to a folder of its own, "
            "or name the folder if the files are one set"
        )


def _declared(folder: Folder, path: Path) -> set[str]:
    tree = pipeline.parser().parse(Source(str(path), folder.read_text(path)), Report())
    return {node.id.text for node in tree.declarations}


def _copy(bundled: Path, here: Path) -> Path:
    """An installed set is not the place for a user's work, which an upgrade would remove."""
    paths = (path for path in bundled.rglob("*") if path.is_file())
    Folder(here).create({here / path.relative_to(bundled): path.read_bytes() for path in paths})
    return here


def _notes(message: Message, native: Wording, target: Wording) -> list[str]:
    about = message.about
    if not isinstance(about, Card):
        hint = f"{message.hint} (optional)" if message.optional else message.hint
        return [f"The {about.kind or about.sort} `{about.id}`: {hint}"]
    rules = {native.language: generated_text(native, about)}
    if (translated := generated_text(target, about)) != rules[native.language]:
        rules[target.language] = translated
    return [
        f"Kind: {about.kind}",
        *(f"Rules ({tag}): {text}" for tag, text in rules.items() if text),
    ]


def _starter(language: str) -> str:
    """English with every entry commented out, so that `check` can list what is still to do."""
    texts = (files.bundled("dsl", folder, "en.toml") for folder in ("phrases", "phrases/reading"))
    lines = [line for path in texts for line in files.read_bundled(path).splitlines()[1:]]
    kept = [f"# {line}" if line and not _HEADING.fullmatch(line) else line for line in lines]
    heading = f"# Phrases for `{language}`. To translate an entry, take the # from its line."
    return "\n".join([heading, *kept, ""])
