"""What a card shows, as plain data. Every printed format is drawn from this."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from kickdoor import files
from kickdoor.errors import KickdoorError
from kickdoor.export import art
from kickdoor.export.dress import Dress, Wardrobe
from kickdoor.export.json_format import printed_numbers
from kickdoor.folders import Folder
from kickdoor.model.cards import Card, Role
from kickdoor.model.effects import Action, Sort, Term
from kickdoor.model.walk import find
from kickdoor.project.build import Build
from kickdoor.text import markup
from kickdoor.text.markup import Run
from kickdoor.text.narration import Narrator
from kickdoor.text.phrase import Filling, say
from kickdoor.text.phrasebook import run_on
from kickdoor.text.plan.layout import in_corner
from kickdoor.text.rules import printed_text
from kickdoor.text.wording import Wording, ability_names

_ABILITY_HEADINGS = (("text.ability",), ("text.ability", "instead"), ("text.deal",))
_UNSEEN = ("key", "set_name", "copies", "back", "is_token", "version", "folder")


@dataclass(frozen=True)
class Corners:
    """The facts of a card, by where a player looks for them."""

    kind: str
    top: list[str]  # level, bonus, rank
    words: list[str]  # traits and tags
    left: list[str]  # slot, hands, levels for the kill
    right: list[str]  # gold, treasures


@dataclass(frozen=True)
class Face:
    key: str
    name: str
    language: str
    role: str
    kind: str
    deck: str
    deck_name: str
    set_name: str
    corners: Corners
    paragraphs: list[tuple[str, str]]  # each with the heading that it starts with, if any
    flavour: str
    origin: str
    arrows: list[tuple[str, str, str]]  # a colour's id, its name, and a direction
    art: Path | None
    copies: int
    back: str | None  # the key of the face on its other side
    is_token: bool  # it is in no deck, but a card can turn into it
    styled: list[tuple[str, list[Run]]]  # `paragraphs`, with their emphasis and icons
    styled_flavour: list[Run]
    icons: dict[str, Path]  # those in its text
    unknown_icons: list[str]
    version: str
    dress: Dress
    folder: str  # of its set. Each Path here is a file that the card is drawn from

    @property
    def printed(self) -> int:
        return self.copies or self.is_token

    @property
    def files(self) -> list[Path]:
        """The pictures and fonts that it is drawn from."""
        dress = self.dress
        pictures = (self.art, dress.frame, dress.back, dress.emblem, *self.icons.values())
        return [*filter(None, pictures), *dress.fonts]

    @property
    def back_likeness(self) -> tuple[object, ...]:
        """The same for cards whose backs look the same."""
        dress = self.dress
        drawn = (self.deck_name, dress.back_colour, dress.fonts)
        return self.deck, self.shape, dress.back or drawn

    def label(self, picture: Path) -> str:
        """To start a message with."""
        return f"{picture}, the art of {self.name}," if picture == self.art else str(picture)

    @property
    def shape(self) -> str:
        return self.role if self.role in (Role.ROOM, Role.LINK) else "card"

    @property
    def text(self) -> str:
        return "\n".join(run_on(paragraph) for paragraph in self.paragraphs)


def corners(wording: Wording, card: Card) -> Corners:
    wording, numbers = wording.for_set(card.set), printed_numbers(card)

    def word(id: str, sort: Sort) -> str:
        return wording.text(say("card.word", word=wording.term(Term(id, sort))))

    def number(name: str, usual: int | None = None) -> list[str]:
        if numbers.get(name, usual) == usual:
            return []
        key, change = f"card.{name}", "change" * (card.role == Role.ENHANCER)
        is_level = in_corner(card, "level") is in_corner(card, "level", "strength") is not None
        if name == "bonus" and is_level and wording.can_say("to_level"):
            key = "fluent.to_level"
        return [wording.text(say(key, change, n=numbers[name]))]

    def own(name: str, value: int) -> Filling:
        if wording.counts_for(name):
            return Narrator(wording).counters(name, value)
        return say("card.stat", stat=wording.term(Term(name, Sort.STAT)), n=value)

    declared = [wording.text(own(*each)) for each in numbers.items() if wording.declares(each[0])]
    tags = [word(id, Sort.TAG) for id in wording.tags(card)]
    slot = [word(card.slot, Sort.SLOT)] if card.slot else []
    return Corners(
        _kind(wording, card),
        [*number("level"), *number("dice"), *number("move"), *number("bonus", 0), *declared],
        [*(word(id, Sort.TRAIT) for id in card.traits), *tags],
        [*slot, *number("hands"), *number("kill_levels", 1)],
        [*number("treasures"), *number("gold")],
    )


def _kind(wording: Wording, card: Card) -> str:
    if card.role != Role.RULE:
        return wording.text(say("card.word", word=wording.term(Term(card.kind, Sort.KIND))))
    return wording.text(say("fluent.rule", card.kind)) if wording.can_say("rule") else ""


def facts(wording: Wording, card: Card) -> str:
    """The corners, on one line."""
    found = corners(wording, card)
    pointing = map(wording.text, arrows(wording, card))
    said = (found.kind, *found.top, *found.words, *pointing, *found.left, *found.right)
    return " · ".join(filter(None, said))


def arrows(wording: Wording, room: Card) -> list[Filling]:
    return [
        say(
            "card.arrow", colour=wording.term(Term(colour, Sort.TRAIT)), way=say(f"direction.{way}")
        )
        for colour, way in room.arrows
    ]


def faces(built: Build, wording: Wording) -> list[Face]:
    """The given sets' cards and rules, and last any card that is on the back of one of them."""
    own = [card for cardset in built.checked.given for card in cardset.cards]
    borrowed = {card.back for card in own} - {card.key for card in own}
    backs = [card for card in built.library.cards if card.key in borrowed]
    changes = (each for each in find(Action, tuple(own)) if each.verb == "transform")
    tokens = {term.id for each in changes for term in find(Term, each.arguments[-1])}
    tokens -= {card.back for card in own} | {card.key for card in own if card.copies}
    counted = [(card, card.copies) for card in own]
    counted += [(rule, 1) for each in built.checked.given for rule in each.rules]
    counted += [(card, 0) for card in backs]
    origins = built.checked.origins
    homes = {each.id: Wardrobe(each, origins[each].bundle.folder) for each in built.library.sets}
    return [_face(homes[card.set], wording, card, n, card.key in tokens) for card, n in counted]


def appearance(face: Face) -> str:
    """A digest of all that a card shows, but for its set's version."""
    seen = {name: value for name, value in asdict(face).items() if name not in _UNSEEN}
    text = json.dumps(seen, default=lambda path: _digest(path, face))
    return hashlib.sha256(text.encode()).hexdigest()


def _digest(path: Path, face: Face) -> str:
    if path.suffix.lower() == ".svg":  # which may link other files
        return hashlib.sha256(art.of(face, path)).hexdigest()
    with files.attempt("read", path):
        status = path.stat()
    return _file_digest(path.absolute(), status.st_ctime_ns, status.st_mtime_ns, status.st_size)


@cache
def _file_digest(path: Path, *_stamp: int) -> str:
    return hashlib.sha256(files.read_bytes(path, art.MAX_BYTES)).hexdigest()


def _face(home: Wardrobe, wording: Wording, card: Card, copies: int, is_token: bool) -> Face:
    own, held = wording.for_set(card.set), "hands" * bool(card.numbers.get("hands"))

    names = (wording.ability_name(card.key, id) for id in ability_names(own.book, card))
    said = (say(key, *how, name=name) for name in names for key, *how in _ABILITY_HEADINGS)
    headings = [own.text(each) for each in (say("text.bad_stuff"), *said)]

    def word(id: str, sort: Sort) -> str:
        return own.text(say("card.word", word=own.term(Term(id, sort))))

    look, written = home.cardset.look, wording.written_text(card)
    flavour = wording.flavour(card) or ""
    text = [Run(printed_text(wording, card))] if written is None else markup.runs(written, look)
    styled, styled_flavour = _styled(text, headings), markup.runs(flavour, look)
    words = (card.slot, held, *wording.tags(card), card.kind, card.role, card.deck)
    return Face(
        card.key,
        wording.card_name(card.key),
        wording.language,
        Role.ACTION if card.role == Role.RULE else card.role,  # one that every template can draw
        card.kind,
        card.deck or card.kind,
        word(card.deck, Sort.DECK) if card.deck else _kind(own, card),
        home.cardset.name,
        corners(wording, card),
        [(heading, markup.words(runs)) for heading, runs in styled],
        markup.words(styled_flavour),
        own.text(say(f"origin.{card.origin}")) if card.origin else "",
        [(colour, word(colour, Sort.TRAIT), way) for colour, way in card.arrows],
        _art(card, home.folder),
        copies,
        card.back,
        is_token,
        styled,
        styled_flavour,
        home.icons(run.icon for run in (*text, *styled_flavour) if run.icon),
        markup.unknown_icons(f"{written or ''} {flavour}", look),
        look.version,
        home.dress(list(filter(None, words)), card.deck),
        str(home.folder or ""),
    )


def _styled(text: list[Run], headings: list[str]) -> list[tuple[str, list[Run]]]:
    plain, found, end = markup.words(text), [], 0
    for heading, words in _paragraphs(plain, headings):
        start = plain.index(words, plain.index(heading, end) + len(heading))
        end = start + len(words)
        found.append((heading, markup.between(text, start, end)))
    return found


def _paragraphs(text: str, headings: list[str]) -> list[tuple[str, str]]:
    """Each line, and each named ability or Bad Stuff within one, starts a paragraph."""
    named = "|".join(map(re.escape, sorted(headings, key=len, reverse=True)))
    # Those in brackets belong to a keyword's reminder.
    first, *rest = re.split(rf"(?<![\w(])({named})(?![^()]*\))", text)
    found = []
    for heading, words in (("", first), *zip(rest[::2], rest[1::2], strict=True)):
        lines = [line.strip() for line in words.splitlines() if line.strip()]
        opening = lines.pop(0) if lines else ""
        found += [(heading, opening)] * bool(heading or opening) + [("", line) for line in lines]
    return found


def _art(card: Card, folder: Path | None) -> Path | None:
    if card.art is None or folder is None:
        return None
    path = Folder(folder).find(card.art)
    where = f"{card.at.file}:{card.at.line}: the art of {card.name}"
    if path is None:
        help = f"put it at {folder / card.art}, or remove the `art` line"
        raise KickdoorError(f"{where} is missing; {help}")
    if path.suffix.lower() not in art.PICTURES:
        raise KickdoorError(f"{where} must be PNG, JPEG, GIF, WebP or SVG; save it as one of them")
    return path
