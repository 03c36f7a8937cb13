"""Claims about the game's nouns: so many levels, Items or cards, gained or lost."""

from dataclasses import dataclass
from itertools import takewhile

from kickdoor.model.cards import Role
from kickdoor.text.reading.claims import ALL, ROLLED, Said
from kickdoor.text.reading.clauses import VERBS, Place, direction
from kickdoor.text.reading.lexicon import Token

_AMOUNTS = ("number", "all", "dice", "rolled")
_BELONGING = (
    *_AMOUNTS,
    "your",
    "the",
    "filler",
    "more",
    "less",
    "at_most",
    "at_least",
    "from",
    "this",
)
_REWARDS = ("level", "treasure", "door")
_WHOLES = ("race", "class")


def things(place: Place) -> list[Said]:
    """Cards come first, since they take in the words "hand" and "Treasure deck" near them."""
    nouns = [token for token in place.clause.tokens if token.thing]
    found = []
    for noun in sorted(nouns, key=lambda token: token.thing != "card"):
        if not noun.taken and (claim := _Noun(place, noun).claim()):
            found.append(claim)
    return sorted(found, key=lambda claim: claim.end)


@dataclass
class _Noun:
    place: Place
    token: Token

    def __post_init__(self) -> None:
        tokens = self.place.clause.tokens
        at = tokens.index(self.token)
        self.before, self.after = _run_before(tokens, at), tokens[at + 1 :]
        self.verb = self.place.verb(self.token)

    def has(self, *meanings: str) -> bool:
        return any(token.any(*meanings) for token in self.before)

    def claim(self) -> Said | None:
        place, noun, thing = self.place, self.token, self._thing()
        figure = self._figure()
        if noun.thing == "level" and not figure and self.after and "number" in self.after[0]:
            return self._level_named(self.after[0])
        noun.taken = True
        if noun.guessed and not (figure or self.verb):
            return None  # "Hates" is one slip from "hats".
        if thing == "hand" and not self._is_a_thing_of_its_own():
            return None
        if thing == "card" and not (figure and figure.value) and place.sentence.names_hand_limit:
            return None  # "The number of cards that you may hold rises by 3."
        claim = place.said(
            (thing,), noun, figure, self.verb if self.verb in place.clause.tokens else None
        )
        claim.amount, claim.qualities = self._amount(thing, figure), self._qualities(thing)
        claim.sign = self._sign(thing, figure)
        if thing == "hand" and claim.amount in (None, ALL):
            claim.things, claim.amount, claim.qualities = ("card",), ALL, frozenset(["hand"])
        claim.firm = self._is_firm(claim, figure)
        if (
            thing == "level"
            and place.role in (Role.MONSTER, Role.ENHANCER)
            and not place.is_penalty
        ):
            is_strength = place.clause.has("against") or place.role == Role.ENHANCER
            claim.things = ("strength", "level") if is_strength else ("level", "strength")
        is_kept = place.clause.has("keep") and not place.clause.has("lose")
        if thing == "card" and (is_kept or place.clause.has("limit")):
            self._as_hand_limit(claim, figure)
        return claim

    def _as_hand_limit(self, claim: Said, figure: Token | None) -> None:
        """ "You may keep 7 cards", "2 more cards in your hand", "dos cartas más"."""
        clause = self.place.clause
        claim.things = ("hand_limit",) if clause.has("limit", "may") else ("hand_limit", "card")
        is_more = any("plus_sign" in token for token in self.after[:1])
        by_verb = direction(self.verb) if clause.has("by") else 0
        claim.sign = (figure.sign or self.place.leaning or by_verb or is_more) if figure else 0
        is_plain = "hand" in claim.qualities or bool(claim.sign)
        claim.firm = is_plain and figure is not None and not clause.is_condition

    def _figure(self) -> Token | None:
        """The number before the noun, or the one after it in "Level -2" or "drops by 2"."""
        figures = [t for t in self.before if t.any(*_AMOUNTS) and not t.taken]
        figure = figures[-1] if figures else None
        for position, token in enumerate(self.after[:4] if figure is None else ()):
            is_led = (
                "by" in self.after[position - 1]
                if position
                else bool(token.sign) and self.token.thing in _REWARDS
            )
            if token.thing and token.thing != self.token.thing:
                break
            if (
                token.any("number", "dice")
                and is_led
                and not token.taken
                and self.token.thing != "hand"
            ):
                figure = token
                break
        if figure:
            figure.taken = True
        return figure

    def _thing(self) -> str:
        """ "Race card", "carta de Raza" and "cards from the Treasure deck" are each one noun."""
        thing = str(self.token.thing)
        clause = self.place.clause
        others = [
            t
            for t in clause.tokens
            if t.thing not in (None, "hand", "level", "card", "gold") and not t.taken
        ]
        at = clause.tokens.index(self.token)
        for other in others if thing == "card" else ():
            first, last = sorted((at, clause.tokens.index(other)))
            between = clause.tokens[first + 1 : last]
            if all(token.any("from", "the", "pile") for token in between) and (
                not between or first == at
            ):
                other.taken = True
                self.before = _run_before(clause.tokens, at, through=other)
                return str(other.thing)
        return thing

    def _is_a_thing_of_its_own(self) -> bool:
        """The "hand" of "from your hand" and of "hand limit" belongs to another claim."""
        clause = self.place.clause
        return not clause.has("limit") and (not self.has("from") or clause.has("all"))

    def _amount(self, thing: str, figure: Token | None) -> int | str | None:
        place = self.place
        if figure and "article" not in figure and not figure.any("all", "rolled", "dice"):
            return figure.value
        is_open = place.has_die and not figure and "plural" in self.token and not place.has_rows
        if (place.sentence.has("rolled") and (place.clause.has("rolled") or not figure)) or is_open:
            return ROLLED
        if figure and "each_of" in figure and not place.is_penalty:
            return None  # "Each card that you discard gives +1."
        if figure:
            return ALL if "all" in figure else figure.value or ROLLED
        if thing in ("item", "card") and self.has("your") and not self.has("from"):
            return ALL if "plural" in self.token else 1
        is_the_one = (
            thing == "item" and "plural" not in self.token and place.clause.has("highest", "lowest")
        )
        return 1 if is_the_one else None

    def _qualities(self, thing: str) -> frozenset[str]:
        own = takewhile(lambda token: not token.any("each_of", "all"), self.after[:2])
        near = [*self.before, self.token, *own]
        found = {token.of(table) for token in near for table in ("tag", "quality")}
        later = list(
            takewhile(lambda t: t.thing in (None, "hand"), self.place.rest_of_sentence(self.token))
        )
        found |= {"unequipped" for token in later if "quality.unequipped" in token}
        hands = [t for t in (*self.place.clause.tokens, *later) if "noun.hand" in t and not t.taken]
        if thing == "card" and hands:
            hands[0].taken = True
            found.add("hand")
        return frozenset(filter(None, found))

    def _sign(self, thing: str, figure: Token | None) -> int:
        place, verb = self.place, self.verb
        if figure and figure.sign:
            return figure.sign
        if self.has("less") or any("less" in token for token in self.after[:2]):
            return -1
        if thing == "treasure" and place.role == Role.ENHANCER and place.leaning:
            return place.leaning  # "drops one more"
        if sign := direction(verb):
            return sign
        is_gift = verb is not None and thing in _REWARDS and not self.has("your")
        is_command = place.role == Role.CURSE and verb is place.clause.tokens[0]
        if is_gift and (not place.is_penalty or is_command):
            return 1
        # Not in "No more Armor for you", or "Hand over the Item with the biggest bonus".
        is_idle = place.clause.is_negated or place.clause.has("highest", "lowest")
        leaning = 0 if is_idle else place.leaning
        return leaning or -(place.is_penalty and verb is None)

    def _is_firm(self, claim: Said, figure: Token | None) -> bool:
        place, noun, verb = self.place, self.token, self.verb
        is_signed = bool(figure and figure.sign)
        is_listed = place.clause.is_list_item and claim.things != ("curse",)
        is_stated = verb is not None and (verb in place.clause.tokens or is_listed)
        is_definite = claim.amount is not None
        if "noun.hand" in noun:
            is_own = self.has("your", "all", "the") and "plural" not in noun
            is_definite = is_signed or (claim.things == ("card",) and is_own and claim.sign < 0)
        elif noun.of("slot") or claim.things[0] in _WHOLES:
            is_definite |= self.has("your", "the") or (place.is_penalty and claim.sign < 0)
        is_counted = isinstance(claim.amount, int) and figure is not None
        speaks_for_itself = is_counted and (
            is_signed
            or (place.is_penalty and claim.things[0] == "level")
            or (claim.things[0] == "gold" and place.sentence.has("worth"))
            or (claim.things[0] in (*_REWARDS, *_WHOLES) and bool(place.leaning))
        )
        is_vague = (claim.amount == ROLLED and not place.has_die) or self.has("this")
        is_doubtful = is_vague or noun.guessed or place.clause.is_negated or place.is_supposed
        return is_definite and (is_stated or speaks_for_itself) and not is_doubtful

    def _level_named(self, figure: Token) -> Said:
        """ "Back to Level 1"."""
        place = self.place
        self.token.taken = figure.taken = True
        claim = place.said(("set_level",), self.token, figure)
        claim.amount = figure.value
        claim.firm = place.is_penalty and place.clause.has("return") and not place.is_supposed
        return claim


def _run_before(tokens: list[Token], at: int, through: Token | None = None) -> list[Token]:
    """The words in front of a noun that can belong to it, with room for unknown adjectives."""
    run: list[Token] = []
    unknown = 0
    for token in reversed(tokens[:at]):
        if token is through:
            continue
        unknown += not (token.any(*_BELONGING) or token.of("tag") or token.of("quality"))
        # A bonus counts no noun further on, as in "+2 in the hands of a Halfling".
        is_apart = bool(run) if tokens[at].thing == "hand" else unknown > 0
        is_bonus = token.sign != 0 and is_apart and tokens[at].thing != "level"
        is_anothers = token.thing is not None or token.taken or is_bonus
        is_verb = token.any(*VERBS, "against") and not token.any(*_BELONGING)
        if is_anothers or is_verb or unknown > 2:
            break
        run.insert(0, token)
    return run
