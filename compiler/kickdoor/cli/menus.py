"""A decision as numbered lines: what each does, and how it differs from the others."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rich.table import Table
from rich.text import Text

from kickdoor.cli.cardface import OneLine, plain
from kickdoor.cli.marks import marks
from kickdoor.export.faces import facts
from kickdoor.model.cards import Role
from kickdoor.model.words.game import DIRECTIONS
from kickdoor.runtime.data.decisions import PASS, Decision, Option
from kickdoor.runtime.data.names import Action
from kickdoor.runtime.data.state import Card, Player
from kickdoor.runtime.dungeon import grid
from kickdoor.runtime.view import View
from kickdoor.text.narration import Narrator
from kickdoor.text.phrase import say
from kickdoor.text.rules import ability_text, printed_text

Groups = list[list[Option]]  # the options of each line

_GROUPED = (Action.EQUIP, Action.UNEQUIP, Action.DISCARD, Action.CARRY)
_WALKS = (Action.GO, Action.JUMP)
_SAID_BY_TEXT = (Role.ONESHOT, Role.ACTION, Role.CURSE, Role.ENHANCER, Role.ROOM, Role.LINK)


def grouped(options: list[Option]) -> Groups:
    """Options that differ only in their target, or in which item they move, share a line."""
    groups: dict[object, list[Option]] = {}
    for option in options:
        key: object = option
        if option.action in _GROUPED:
            key = option.action
        elif option.use or option.action in (Action.ASK, Action.OFFER):
            key = (option.action, option.card, option.use)
        groups.setdefault(key, []).append(option)
    return list(groups.values())


def numbering(groups: Groups) -> list[int]:
    """From 1, except that a choice of a number is made by typing that number."""
    numbers = [group[0].number for group in groups if group[0].action is Action.NUMBER]
    first = max(numbers, default=0) + 1
    return [*numbers, *range(first, first + len(groups) - len(numbers))]


def table(numbers: Sequence[int], lines: Sequence[Text], cut: Sequence[int] = ()) -> Table:
    """The lines at these positions are cut at the edge, and not wrapped."""
    rows = Table.grid(padding=(0, 1))
    rows.add_column(justify="right", style="bold cyan", min_width=3, no_wrap=True)
    for at, (number, line) in enumerate(zip(numbers, lines, strict=True)):
        rows.add_row(str(number), OneLine(line) if at in cut else line)
    return rows


@dataclass(frozen=True)
class Menu:
    narrator: Narrator
    view: View
    decision: Decision

    def picked(self) -> Text:
        """What a choice of several holds so far, and in a sale what that is worth."""
        narrator, picked = self.narrator, self.decision.picked
        line = plain(narrator.label("picked", cards=narrator.names(picked)))
        if self.decision.reason == "sell":
            gold = sum(self.view.stat("gold", item) for item in picked)
            line += plain(f" — {narrator.wording.text(say('card.gold', n=gold))}", "bold")
        return line

    def lines(self, groups: Groups) -> list[Text]:
        """A card is explained once, however many lines name it."""
        options = [_what_is_shared(group) for group in groups]
        lines = [
            plain(self._said(option) + "…" * (len(group) > 1)) + self._whose(option.target)
            for option, group in zip(options, groups, strict=True)
        ]
        self._tell_apart(options, lines)
        explained = set[tuple[str, str]]()
        for line, option in zip(lines, options, strict=True):
            notes = list(self._notes(option))
            if isinstance(card := option.card or option.target, Card):
                about = self._explanation(card, option)
                notes += [about] if about and (card.face.key, about) not in explained else []
                explained.add((card.face.key, about))
            line.append(self._warning(option))
            line.append(plain(f" — {'; '.join(notes)}" if notes else "", "dim"))
        return lines

    def _said(self, option: Option) -> str:
        narrator, view, decision = self.narrator, self.view, self.decision
        if decision.reason == "price" and option.action is Action.NUMBER:
            return narrator.wording.text(say("prompt.treasures", treasures=option.number))
        if option is PASS and decision.kind == "combat" and view.is_fighting(view.me):
            if view.map and not decision.reason:
                return narrator.label("roll_dice")
            if view.combat and not view.combat.decided and view.margin() <= 0:
                return narrator.label("run_away")
        said = narrator.option(decision, option)
        if decision.reason == "rolled" and option.use and view.combat:
            roller, die = view.combat.rolled[option.number]
            said += f" {narrator.label('for_die', who=narrator.name(roller), n=die.amount)}"
        return said

    def _whose(self, target: object) -> Text:
        place = self._place(target) if isinstance(target, Card) else ""
        return plain(f" ({place})" if place else "")

    def _place(self, card: Card) -> str:
        narrator, tiles = self.narrator, self.view.map.tiles if self.view.map else {}
        if card.owner and card.zone in ("hand", "table"):
            place = "held" if card.zone == "hand" else "equipped" if card.equipped else "carried"
            return narrator.label(
                place, who=None if card.owner is self.view.me else card.owner.name
            )
        if card.at not in tiles or card.at is None or card.face.role == Role.ROOM:
            return ""
        if card.face.role != Role.LINK:
            return narrator.wording.card_name(tiles[card.at].face.key)
        sides = [
            (room is not tiles[self.view.me.at], way, room)
            for way in range(len(DIRECTIONS))
            for cell, room in tiles.items()
            if room.face.role == Role.ROOM and grid.beside(cell, way) == card.at
        ]
        _, way, room = min(sides, key=lambda side: side[:2])
        return narrator.option(self.decision, Option(Action.NEW_ROOM, None, room, None, way))

    def _tell_apart(self, options: list[Option], lines: list[Text]) -> None:
        """To lines that read alike, add whichever facts about their cards differ."""
        for fact in self._facts():
            for part in ("target", "card"):
                cards = [getattr(option, part) for option in options]
                said = [fact(card) if isinstance(card, Card) else "" for card in cards]
                for alike in _alike(lines):
                    if len({said[at] for at in alike}) > 1:
                        for at in alike:
                            lines[at].append(plain(f" ({said[at]})" if said[at] else ""))
        for alike in _alike(lines):
            for count, at in enumerate(alike, 1):
                lines[at].append(f" #{count}")

    def _facts(self) -> list[Callable[[Card], str]]:
        narrator, view = self.narrator, self.view
        text = narrator.wording.text

        def names(cards: Sequence[Card], sign: str) -> str:
            return " ".join(f"{sign} {narrator.wording.card_name(card.face.key)}" for card in cards)

        def level(card: Card) -> str:
            is_monster = card.face.role == Role.MONSTER
            return text(say("card.level", n=view.stat("level", card))) if is_monster else ""

        return [
            self._place,
            lambda card: ", ".join(text(narrator.trait(trait)) for trait in card.traits),
            lambda card: marks(narrator, view, card).plain.strip(" []"),
            lambda card: names([card.host] if card.host else [], "→"),
            lambda card: names(view.attached(card), "+"),
            level,
            lambda card: card.face.key,
        ]

    def _warning(self, option: Option) -> Text:
        view = self.view
        if option.action is not Action.END or view.me.reborn:
            return Text()
        surplus = len(view.hand) - view.stat("hand_limit", view.me)
        said = f" — {self.narrator.label('charity', n=surplus)}" if surplus > 0 else ""
        return plain(said, "yellow")

    def _notes(self, option: Option) -> Iterator[str]:
        """How a player stands, what a way costs, and what waits at its end."""
        narrator, view, target = self.narrator, self.view, option.target
        if isinstance(target, Player) and option.action is not Action.BLIND:
            numbers = {name: view.stat(name, target) for name in ("level", "strength")}
            yield narrator.label("standing", **numbers)
        if option.action in _WALKS and option.card:
            cost = view.stat("move", option.card)
            is_short = cost > view.stat("move_left", view.me)
            yield narrator.label("way", "all" * is_short, link=narrator.name(option.card), n=cost)
        is_room = isinstance(target, Card) and target.face.role == Role.ROOM
        if is_room and isinstance(target, Card) and (monsters := view.monsters(target.at)):
            yield narrator.label("waiting", cards=narrator.names(monsters))

    def _explanation(self, card: Card, option: Option) -> str:
        wording = self.narrator.wording
        model = wording.cards[card.face.key]
        if option.use and option.use.id:
            return ability_text(wording, model, option.use.id)
        if option.action in (*_WALKS, Action.NEW_ROOM):
            return ""
        text = printed_text(wording, model)
        is_all_said = model.role in _SAID_BY_TEXT and (option.use or not card.face.is_item)
        corners = "" if is_all_said and (text or card.at) else facts(wording, model)
        return ". ".join(filter(None, (corners, text)))


def _what_is_shared(group: list[Option]) -> Option:
    first = group[0]
    if len(group) == 1:
        return first
    is_one_card = all(other.card is first.card for other in group)
    return replace(first, target=None, card=first.card if is_one_card else None)


def _alike(lines: list[Text]) -> list[list[int]]:
    """The positions of each set of lines that read the same."""
    counts = Counter(line.plain for line in lines)
    twice = [said for said, count in counts.items() if count > 1]
    return [[at for at, line in enumerate(lines) if line.plain == said] for said in twice]
