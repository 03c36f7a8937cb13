"""Which phrases a set's cards use in a language, and what on them is not yet in that language."""

from dataclasses import dataclass, field, replace

from kickdoor.diagnostics import Diagnostic, Report, listed
from kickdoor.export import faces
from kickdoor.model.cards import Card
from kickdoor.model.effects import Sort, Term
from kickdoor.model.library import CardSet
from kickdoor.project import languages
from kickdoor.project.pipeline import Checked, Origin
from kickdoor.text import phrase_files
from kickdoor.text.catalog import Message, messages
from kickdoor.text.listening import Heard, Saying, listened_to
from kickdoor.text.originals import Originals, templates_by_name, words_in
from kickdoor.text.phrase import say
from kickdoor.text.phrase_files import Entries
from kickdoor.text.phrase_lints import heeds, is_template
from kickdoor.text.phrasebook import gaps_of, templates_of
from kickdoor.text.rules import generated_text, printed_text
from kickdoor.text.wording import Wording

_CARDS_NAMED = 3
_OPPOSITES = {"negated", "can", "cannot"}


@dataclass
class Use:
    """Of one variant of a phrase."""

    english: set[str]  # its words, if they are still English
    cards: dict[str, Card] = field(default_factory=dict)


@dataclass
class Coverage:
    """Of one set in one language."""

    language: str
    own: Entries  # from the sets' phrasebooks
    bundled: Entries
    originals: Originals
    uses: dict[str, dict[str, Use]] = field(default_factory=dict)  # by key and variant
    reversed: dict[str, tuple[str, Card]] = field(default_factory=dict)  # by key, with a feature
    untranslated: dict[Message, Card] = field(default_factory=dict)  # with a card that shows it
    unfinished: dict[str, Card] = field(default_factory=dict)

    def cards(self, key: str) -> list[Card]:
        uses = self.uses.get(key, {}).values()
        return list({key: card for use in uses for key, card in use.cards.items()}.values())

    def english_in(self, key: str, template: str) -> set[str]:
        if self.language.partition("-")[0] == languages.FALLBACK:
            return set()
        words = self.originals.english_in(key, template) if key in self.own else words_in(template)
        shared = self.own.get(phrase_files.SAME, ""), self.bundled.get(key, "")
        return words - {word for e in shared for t in templates_of(e) for word in words_in(t)}

    def still_english(self, key: str) -> dict[str, Use]:
        return {name: use for name, use in self.uses.get(key, {}).items() if use.english}


def _facts(wording: Wording, card: Card) -> str:
    is_rule = any(card.key == rule.key for rule in wording.library.rules)
    return "" if is_rule else faces.facts(wording.for_set(card.set), card)


def generated(wording: Wording, card: Card) -> str:
    return " — ".join(filter(None, (_facts(wording, card), generated_text(wording, card))))


def _all_shown(wording: Wording, card: Card) -> str:
    own = wording.for_set(card.set)
    back = say("card.word", word=own.term(Term(card.deck, Sort.DECK))) if card.deck else None
    origin = say(f"origin.{card.origin}") if card.origin else None
    named = wording.card_name(card.key), wording.flavour(card) or ""
    shown = _facts(wording, card), printed_text(wording, card)
    return " ".join((*named, *shown, own.text(back), own.text(origin)))


def coverage(checked: Checked, cardset: CardSet, wording: Wording, unsaved: Entries) -> Coverage:
    """`unsaved` has the settings of a phrasebook that is about to be written."""
    tag, library, heard = wording.language, wording.library, Heard()
    own: Entries = {}
    origins = [checked.origins[each] for each in library.sets]
    bundled = languages.bundled_for(origins, tag)
    for origin in origins:
        own |= languages.own_entries(origin, tag, bundled, Report())
    own, bundled = (languages.in_edition(e, cardset.edition) for e in (own, bundled))
    found = Coverage(tag, own, bundled, languages.originals(cardset.edition, own | unsaved))
    judge = _Judge(found)
    foreign = {
        message.key: message
        for each in library.sets
        if each.language.partition("-")[0] != tag.partition("-")[0]
        for message in messages(each, wording.for_set(each.id).book)
    }
    wording = listened_to(wording, heard)
    for card in (*cardset.cards, *cardset.rules):
        text = _all_shown(wording, card).casefold()
        shown = [foreign[key] for key in heard.missed if _shows(foreign.get(key), text)]
        found.untranslated |= dict.fromkeys(shown, card)
        is_unfinished = bool(shown)
        for use in filter(None, map(judge.use, heard.sayings)):
            use.cards[card.key] = card
            is_unfinished |= bool(use.english)
        for saying in heard.sayings:
            if feature := judge.unheeded(saying):
                found.reversed.setdefault(saying.key, (feature, card))
        if is_unfinished:
            found.unfinished[card.key] = card
        heard.sayings.clear()
        heard.missed.clear()
    return found


def _shows(message: Message | None, text: str) -> bool:
    """Whether the author's words stand on a card for want of a translation."""
    if message is None or message.optional or message.context.endswith(".gender"):
        return False
    return message.source.casefold() in text


@dataclass
class _Judge:
    found: Coverage
    _originals: dict[str, dict[str, str]] = field(default_factory=dict)

    def use(self, saying: Saying) -> Use | None:
        """None for a phrase that Kickdoor has in this language."""
        key, found = saying.key, self.found
        if key in found.own:
            entry = templates_by_name(found.own[key])
        elif key in self.found.bundled or self._is_written_out(saying):
            return None
        else:
            entry = self._original(key)
            # The variants have the names that they will have in the translator's file.
            counted = frozenset([key] * found.originals.by_cldr)
            saying = replace(saying, book=replace(saying.book, by_cldr=counted))
        name, uses = saying.variant(entry), found.uses.setdefault(key, {})
        if name not in uses:
            uses[name] = Use(found.english_in(key, entry.get(name, "")))
        return uses[name]

    def unheeded(self, saying: Saying) -> str | None:
        """A feature that makes the English say the opposite, and the translation the same."""
        key, found = saying.key, self.found
        if key not in found.own or key != saying.phrase.key:
            return None
        turning = _OPPOSITES.intersection(saying.variant(self._original(key)).split())
        is_heeded = turning and heeds(found.own[key], _OPPOSITES, dict(saying.book.entries))
        return None if is_heeded else min(turning, default=None)

    def _original(self, key: str) -> dict[str, str]:
        if key not in self._originals:
            self._originals[key] = templates_by_name(self.found.originals.entry(key))
        return self._originals[key]

    def _is_written_out(self, saying: Saying) -> bool:
        """Whether it is English grammar, which the translator gets as part of its phrase."""
        holder = saying.phrase.key
        if holder == saying.key or holder in self.found.own or holder in self.found.bundled:
            return False
        return f"@{saying.key}" not in gaps_of(self._original(holder))


def audit(checked: Checked, language: str, report: Report) -> list[Card]:
    """Warns of each phrase that is still English, and gives the cards that are not finished."""
    if checked.errors or any(each.severity == "error" for each in report.diagnostics):
        return []
    unfinished: list[Card] = []
    for cardset, library in zip(checked.given, checked.alone, strict=True):
        wording = languages.wording(library, language, checked.origins, must_exist=False)
        found, origin = coverage(checked, cardset, wording, {}), checked.origins[cardset]
        unfinished += found.unfinished.values()
        housed = {each.id for each in checked.housed_with(cardset, library)}
        _report_other_sets(found, housed, origin, report)
        _report_phrases(found, origin, report)
    return unfinished


def _report_other_sets(found: Coverage, housed: set[str], origin: Origin, report: Report) -> None:
    for word, card in found.untranslated.items():
        if word.home not in housed:  # the check of its own catalog finds the others
            message = f"{card.name} shows `{word.home}/{word.context}` untranslated"
            help = f"fill in its entry, which `kickdoor translate SET --lang {found.language}` adds"
            report.warn("catalog-missing", origin.header, message, help)


def _report_phrases(found: Coverage, origin: Origin, report: Report) -> None:
    command = f"`kickdoor translate SET --lang {found.language}`"
    english = [key for key in found.uses if found.still_english(key)]
    if english and not (found.bundled or any(map(is_template, found.own))):
        message = f"there are no phrases for `{found.language}`"
        report.warn("phrase-missing", origin.header, message, f"{command} lists those to write")
        return
    source = origin.bundle.locale.get(f"{found.language}.toml")
    for key, (feature, card) in found.reversed.items():
        span = phrase_files.locate(source, key) if source else origin.header
        message = f"`{key}` has no variant `{feature}`, so {card.name} may say the opposite"
        help = f'write it as `{{ {feature} = "…", other = "…" }}`'
        report.add(Diagnostic("warning", "phrase-missing", span, message, help, card=card.id))
    for key in english:
        span = phrase_files.locate(source, key) if source else origin.header
        uses = found.still_english(key)
        if key in found.own:
            words = ", ".join(sorted({word for use in uses.values() for word in use.english}))
            help = f'translate it; if it is right, add "{words}" to `{phrase_files.SAME}`'
            report.warn("phrase-english", span, _complaint(key, uses), help)
        else:
            help = f"translate it; if the phrasebook does not list it yet, {command} adds it"
            report.warn("phrase-missing", span, _complaint(key, uses), help)


def _complaint(key: str, uses: dict[str, Use]) -> str:
    names = list(dict.fromkeys(card.name for use in uses.values() for card in use.cards.values()))
    more = len(names) - _CARDS_NAMED
    cards = ", ".join(names[:_CARDS_NAMED]) + f" and {more} more" * (more > 0)
    variants = f", as {listed(list(uses), 'and')}," * (list(uses) != ["other"])
    return f"`{key}`{variants} is still English, on {cards}"
