"""The translator's round: a catalog brought up to date, and a phrasebook for a new language."""

import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from kickdoor import files
from kickdoor.diagnostics import Report, Source
from kickdoor.errors import KickdoorError
from kickdoor.model.cards import Card
from kickdoor.project import build, languages, shelf
from kickdoor.text.catalog import Catalog, Message, messages
from kickdoor.text.rules import generated_text
from kickdoor.text.wording import Wording


@dataclass(frozen=True)
class Round:
    catalog: Path
    statuses: Counter[str]
    copied_to: Path | None
    phrasebook: Path | None  # a new one, for a language that has none


def translate(spec: str, language: str) -> Round:
    tag, copied = languages.tag_of(language), None
    bundle = shelf.find(spec)
    assert bundle.folder is not None
    if bundle.is_bundled:
        copied = _copy(bundle.folder, Path(spec))
    built = build.load([spec], scenarios=False)
    cardset, report = built.checked.given[0], Report()
    bundle = built.checked.origins[cardset].bundle
    assert bundle.folder is not None
    target = languages.wording(built.library, tag, built.checked.origins, report, must_exist=False)
    if errors := [found for found in report.in_order() if found.severity == "error"]:
        raise build.InvalidCards(errors)
    wanted, native = list(messages(cardset, target.book)), built.wording()
    has_phrases = languages.spoken(tag) or f"{tag}.toml" in bundle.locale
    wordings = [native, target] if has_phrases and tag != native.language else [native]
    comments = {message.context: _comment(message, wordings) for message in wanted}
    old = bundle.locale.get(f"{tag}.po")
    path = Path(old.path) if old else bundle.folder / "locale" / f"{tag}.po"
    text = Catalog(old).update(wanted, comments, cardset.name, tag)
    files.write_text(path, text)
    starter = None if has_phrases else path.with_name(f"{tag}.toml")
    if starter:
        files.write_text(starter, _starter(tag))
    updated = Catalog(Source(str(path), text))
    needed = (message for message in wanted if not message.optional)
    return Round(path, Counter(map(updated.status, needed)), copied, starter)


def _copy(bundled: Path, here: Path) -> Path:
    """An installed set is not the place for a user's work, which an upgrade would remove."""
    try:
        shutil.copytree(bundled, here, copy_function=shutil.copyfile)
    except OSError as error:
        raise KickdoorError(f"cannot copy the bundled set to ./{here}: {error.strerror}") from error
    return here


def _comment(message: Message, wordings: list[Wording]) -> str:
    about = message.about
    if not isinstance(about, Card):
        return f"The {about.kind or about.sort} `{about.id}`: {message.hint}{' (optional)' * message.optional}"
    rules = [(wording.language, generated_text(wording, about)) for wording in wordings]
    return "\n".join(
        [f"Kind: {about.kind}", *(f"Rules ({tag}): {text}" for tag, text in rules if text)]
    )


def _starter(language: str) -> str:
    """English with every entry commented out, so that `check` can list what is still to do."""
    texts = (files.bundled("dsl", folder, "en.toml") for folder in ("phrases", "phrases/reading"))
    lines = [line for path in texts for line in files.read_text(path).splitlines()[1:]]
    kept = [line if line[:1] in ("", "[", "#") else f"# {line}" for line in lines]
    heading = f"# Phrases for `{language}`. To translate an entry, take the # from its line."
    return "\n".join([heading, *kept, ""])
