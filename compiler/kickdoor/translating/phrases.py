"""Asks a translator for the phrases that a set needs and Kickdoor lacks, and stores the answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kickdoor.diagnostics import Report, Source
from kickdoor.errors import KickdoorError
from kickdoor.export import coverage
from kickdoor.model.cards import Card
from kickdoor.project import languages
from kickdoor.text import phrase_files, plurals
from kickdoor.text.originals import templates_by_name, words_in
from kickdoor.text.phrase_edits import Editor
from kickdoor.text.phrase_files import Entries
from kickdoor.text.phrase_lints import is_template
from kickdoor.text.phrasebook import variants_of
from kickdoor.translating.round import Round

NO_WORDS = "It has no words. Change it for their order, or to hand on a case or a gender."
_OPTIONAL = ("grammar.", "fluent.")


@dataclass(frozen=True)
class Question:
    key: str
    english: dict[str, str]
    own: dict[str, str]  # the translator's entry, if there is one
    examples: dict[str, str]  # for each variant that the set needs, a card that has it
    left: list[str]  # those of them that are still English
    cards: int


class Phrases:
    """The set's phrasebook for the language of a round."""

    def __init__(self, round: Round, with_game: bool) -> None:
        self._round, self._with_game, self._tag = round, with_game, round.language
        self._origin = round.built.checked.origins[round.cardset]
        self._bundled = languages.bundled_for(round.built.checked.origins.values(), self._tag)
        old = self._origin.bundle.locale.get(f"{self._tag}.toml")
        self.path = Path(old.path) if old else round.path.with_name(f"{self._tag}.toml")
        self._old = old.text if old else ""
        self._editor = Editor(old.text if old else self._opening())
        self.own: Entries = phrase_files.parse(Source(str(self.path), self._editor.text))
        self._is_changed = False

    def _opening(self) -> str:
        editor = Editor(f"# Phrases for `{self._tag}`. Take the # from one, and translate it.\n")
        files = (
            f"{tag}.toml" in self._origin.bundle.locale for tag in languages.lineage(self._tag)
        )
        if self._bundled or any(files):
            return editor.text
        if locale := plurals.locale_of(self._tag):
            editor.put("language.name", locale.get_display_name() or self._tag)
            editor.put("language.thousands", locale.number_symbols["latn"]["group"])
            if plurals.needs_cldr(self._tag):
                editor.put(phrase_files.PLURALS, "cldr")
        return editor.text

    @cached_property
    def _coverage(self) -> coverage.Coverage:
        built, cardset = self._round.built, self._round.cardset
        return coverage.coverage(built.checked, cardset, self._round.wording(), self.own)

    def english(self, key: str) -> dict[str, str]:
        return self._coverage.originals.entry(key)

    @cached_property
    def questions(self) -> list[Question]:
        """The commonest first, and then the game's."""
        found = self._coverage
        keys = sorted(found.uses, key=lambda key: -len(found.cards(key)))
        if self._with_game:
            have, wording = self._bundled, self._round.wording()
            rest = (key for key in found.originals.english if key not in {*have, *found.uses})
            asked = (k for k in rest if is_template(k) and not k.startswith(_OPTIONAL))
            keys += filter(wording.is_in_use, asked)
        return [self._question(key) for key in keys]

    def _question(self, key: str) -> Question:
        found, english = self._coverage, self.english(key)
        uses = found.uses.get(key, {})
        own = dict(variants_of(found.own.get(key, {})))
        examples = {name: self._example(list(use.cards.values())) for name, use in uses.items()}
        left = list(found.still_english(key))
        if self._with_game:
            variants = templates_by_name(own or english)
            examples = dict.fromkeys(variants, "") | examples
            left = [name for name, text in variants.items() if found.english_in(key, text)]
        return Question(key, english, own, examples, left, len(found.cards(key)))

    def _example(self, cards: list[Card]) -> str:
        return min((self._examples[card.key] for card in cards), key=len)

    @cached_property
    def _examples(self) -> dict[str, str]:
        """In English, as the phrases are, and as generated, though the author wrote a `text`."""
        built, cardset = self._round.built, self._round.cardset
        english = built.wording(languages.FALLBACK)
        cards = (*cardset.cards, *cardset.rules)
        return {c.key: f"{c.name}: {coverage.generated(english, c)}" for c in cards}

    def answer(self, key: str, variant: str, text: str) -> list[str]:
        """Puts in one variant, or else says why not. Those not yet translated stay English."""
        beneath = {**self._coverage.originals.english, **self._bundled}
        old = self.own.get(key, self._coverage.own.get(key, self._bundled.get(key)))
        entry = dict(self.english(key) if old is None else variants_of(old))
        if key == "language.joints" and old is None:
            entry = {}
        # Of equal variants the first is taken, so a language's own go before those of English.
        usual = {name: entry.pop(name) for name in self.english(key) if name in entry}
        (usual if variant in usual else entry)[variant] = text
        entry |= usual
        new = entry["other"] if list(entry) == ["other"] else entry
        report, source = Report(), Source(str(self.path), "")
        phrase_files.sound(source, {key: new}, beneath | self.own, languages.known_gaps(), report)
        errors = [f"{d.message}; {d.help}" for d in report.diagnostics if d.severity == "error"]
        if not errors:
            self._editor.put(key, new)
            self.own[key], self._is_changed = new, True
        return errors

    def keep(self, key: str, text: str) -> None:
        """A translation that has given way to another."""
        self._editor.comment(key, f"other translation of {key}: {text}")

    def ask(self) -> None:
        for each in self.questions:
            if not each.own:
                self._editor.offer(each.key, each.english, _notes(each))
                self._is_changed = True

    def write(self) -> None:
        text = self._editor.text
        if not self._is_changed or text == self._old:
            return
        if Report().attempt(phrase_files.parse, Source(str(self.path), text)) != self.own:
            help = "give each entry a line of its own, under a heading such as `[verb]`"
            raise KickdoorError(f"I cannot add to {self.path} as it is laid out; {help}")
        self._round.folder.write_text(self.path, text)


def has_words(variants: Mapping[str, str]) -> bool:
    return any(map(words_in, templates_by_name(variants).values()))


def _notes(question: Question) -> list[str]:
    notes = [] if has_words(question.english) else [NO_WORDS]
    if question.cards:
        example = min(filter(None, question.examples.values()), key=len)
        notes.append(f"On {question.cards} of the cards, such as {example}")
    if 0 < len(question.left) < len(templates_by_name(question.english)):
        notes.append(f"Translate at least: {', '.join(question.left)}")
    return notes
