"""The game in words: its log, its prompts and its options."""

from collections.abc import Iterable
from dataclasses import dataclass

from kickdoor.model import effects as e
from kickdoor.model.walk import choices
from kickdoor.model.words.game import DIRECTIONS
from kickdoor.runtime.data.decisions import Decision, Option
from kickdoor.runtime.data.state import Card, Event, Offer, Player, Thing
from kickdoor.runtime.view import Glimpse
from kickdoor.text.phrase import Filling, Phrase, say, series, tally
from kickdoor.text.rules import block_text
from kickdoor.text.wording import Wording


@dataclass(frozen=True)
class Narrator:
    wording: Wording

    def label(self, key: str, /, *features: str, **gaps: Filling) -> str:
        return self._text(f"table.{key}", *features, **gaps)

    def _text(self, key: str, /, *features: str, **gaps: Filling) -> str:
        return self.wording.text(say(key, *features, **gaps))

    def name(self, thing: Thing | None) -> Filling:
        if isinstance(thing, Card):
            return self.wording.card_name(thing.face.key)
        if isinstance(thing, Player):
            return thing.name
        return say(f"name.{thing.name}") if thing else None

    def names(self, things: Iterable[Thing]) -> Filling:
        return series("and", [self.name(thing) for thing in things])

    def deck(self, id: str) -> Phrase:
        return self.wording.term(e.Term(id, e.Sort.DECK))

    def trait(self, id: str) -> Phrase:
        return self.wording.term(e.Term(id, e.Sort.TRAIT))

    def counters(self, id: str, count: int) -> Phrase:
        """Such as "3 Charges"."""
        return tally(count, self.wording.term(e.Term(id, e.Sort.STAT)))

    def line(self, seen: Glimpse) -> str:
        record = seen.record
        word: Filling = record.word
        if record.kind in ("draw", "reshuffle"):
            word = self.deck(record.word)
        elif record.kind == "counter":
            word = self.counters(record.word, record.amount)
        elif record.kind == "reminder":
            word = self.wording.manual(self.wording.cards[record.cards[0].face.key], record.word)
        elif record.kind in ("sex", "monster_die", "spawn"):
            word = self.trait(record.word)
        elif record.kind in ("play", "use") and record.word:
            word = self.wording.ability_name(record.cards[0].face.key, record.word)
        hidden = tally(seen.hidden, word if record.kind == "draw" else say("noun.card"))
        return self._text(
            f"log.{record.kind}",
            "hidden" * bool(seen.hidden),
            "at_card" * isinstance(record.other, Card),
            who=self.name(record.player),
            cards=hidden if seen.hidden else self.names(record.cards),
            other=self.name(record.other),
            n=record.amount,
            word=word,
        )

    def prompt(self, decision: Decision) -> str:
        offer, is_choice = decision.offer, decision.kind in ("pick", "confirm", "branch", "number")
        reason = decision.reason if is_choice or decision.reason == "rolled" else decision.kind
        if f"prompt.{reason}" not in self.wording.book.entries:
            reason = "choose"
        offered = None
        if decision.reason == "may":
            may = self._choice(decision)
            assert isinstance(may, e.May) and decision.source
            offered = self._block(decision.source, may.actor, may.offer + may.then)
        return self._text(
            f"prompt.{reason}",
            "by_value" * decision.by_value,
            "to_all" * (offer is not None and offer.taker is offer.giver),
            card=self.name(decision.source),
            n=decision.amount,
            event=self._event(decision, decision.event) if decision.event else None,
            offered=offered,
            **self._offer(offer),
        )

    def _offer(self, offer: Offer | None) -> dict[str, Filling]:
        if offer is None:
            return {}
        return {
            "giver": offer.giver.name,
            "taker": offer.taker.name,
            "given": self.goods(offer.given, offer.gold),
            "wanted": self.goods(offer.wanted, offer.gold_wanted),
            "treasures": offer.treasures,
            "order": say("prompt.order", "first" * offer.taker_first) if offer.treasures else None,
        }

    def goods(self, cards: Iterable[Card], gold: int) -> Filling:
        names = [self.name(card) for card in sorted(cards, key=lambda card: card.uid)]
        return series("and", [*names, say("number.gold", n=gold) if gold else None])

    def _event(self, decision: Decision, event: Event) -> Phrase:
        timing, who = decision.reason, say("name.player", "singular", name=event.player.name)
        who = say("name.you") if event.player is decision.player else who
        what = say("name.card", "singular", name=self.name(event.subject))
        happening = say(f"event.{event.name}", timing, who=who, what=what)
        return say("time.moment", timing, event=happening)

    def _choice(self, decision: Decision) -> e.Either | e.May:
        assert decision.source is not None
        return choices(self.wording.cards[decision.source.face.key])[decision.amount]

    def _block(self, card: Card, actor: e.Things, block: e.Block) -> str:
        return block_text(self.wording, self.wording.cards[card.face.key], actor, block)

    def option(self, decision: Decision, option: Option) -> str:
        edition = self.wording.library.edition
        traits = {"sex": edition.sexes, "colour": edition.colours}.get(option.action)
        has_way = option.action in ("go", "jump", "new_room")
        if option.action == "branch":
            either = self._choice(decision)
            assert isinstance(either, e.Either) and decision.source
            return self._block(decision.source, either.actor, either.branches[option.number - 1])
        card, use = option.card, option.use
        ability = card and use and use.id and self.wording.ability_name(card.face.key, use.id)
        return self._text(
            f"option.{option.action}",
            f"in_{decision.kind}",
            "at_card" * isinstance(option.target, Card),
            "with_card" * (isinstance(option.target, Card) and option.target.zone == "hand"),
            card=self.name(card),
            target=self.name(option.target),
            ability=ability or None,
            n=option.number,
            word=self.trait(traits[option.number]) if traits else None,
            way=say(f"direction.{DIRECTIONS[option.number]}") if has_way else None,
        )
