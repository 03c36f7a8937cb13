"""Invents cards from the whole vocabulary. Most are well typed, and few are sensible."""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

from kickdoor.model import words as v
from kickdoor.model.effects import Type
from kickdoor.model.words.forms import Takes

# Enough plain cards for a game to go on around the invented ones.
_TABLE = """\
set invented "Invented":
    modules: sidekicks, steeds, matrix, powers
matrix gate "Gate":
    copies: 3
    layer: 1
    cost: discard 1 card
matrix vault "Vault":
    layer: 2
sidekick cook "Cook":
    copies: 3
    traits: female
steed mule "Mule":
    copies: 3
    bonus: 1
    escape -1
power aim "Aim":
    copies: 3
    rank: 2
"""
_DUNGEON = """\
set invented "Invented":
    edition: quest
room hall "Hall":
    links: gap
room cell "Cell":
    copies: 9
    arrows: red north, blue east, green south, yellow west
link gap "Gap":
    copies: 0
link gate "Gate":
    copies: 8
    back: gap
    tags: door, locked
link warp "Warp":
    copies: 4
    traits: red
link brick "Brick":
    copies: 4
    tags: wall
trap pit "Pit":
    copies: 2
    bad stuff: lose 1 health
dxm cook "Cook":
    bonus: 1
"""
_SHARED = """\
counter charges "Charge"
counter grudges "Grudge":
    lasts: game
tag shiny "Shiny":
    cards: hat
curse hex "Hex":
    effect: rolls -1 next combat
monster rat "Rat":
    copies: 12
    level: 2
    treasures: 2
    tags: undead
    bad stuff: lose 1 level
item hat "Hat":
    copies: 10
    bonus: 1
    gold: 600
    slot: headgear
item club "Club":
    copies: 10
    bonus: 2
    gold: 400
    hands: 1
    tags: big
race elf "Elf":
    copies: 4
class thief "Thief":
    copies: 4
"""

BACKDROPS = {"table": _TABLE + _SHARED, "dungeon": _DUNGEON + _SHARED}

TRAITS = ["elf", "thief", "human", "male", "female"]
_NOUNS = ["card", "item", "item", "treasure", "race", "class", "headgear", "curse", "trait"]
CARD_NOUNS = {
    "table": [*_NOUNS, "door", "sidekick", "steed"],
    "dungeon": [*_NOUNS, "dxm", "room", "link", "trap"],
}
_KINDS = ["monster", "enhancer", "curse", "race", "class", "item", "oneshot", "treasure"]
COUNTERS = ["charges", "grudges"]
IDENTITIES = {
    Type.PLAYER: TRAITS,
    Type.CARD: ["big", "small", "shiny", "hat", "armor"],
    Type.MONSTER: ["undead", "rat"],
}
KINDS = {"table": [*_KINDS, "door"], "dungeon": [*_KINDS, "dxm", "room", "room", "link", "trap"]}


def indented(lines):
    return [f"    {line}" for line in lines]


@dataclass(frozen=True)
class Inventor:
    random: Random
    structure: str = "table"
    kind: str = "door"
    names: tuple[tuple[str, Type], ...] = (
        ("you", Type.PLAYER),
        ("you", Type.PLAYER),
        ("fighter", Type.PLAYER),
        ("helper", Type.PLAYER),
        ("this card", Type.CARD),
        ("host", Type.CARD),
        ("original", Type.CARD),
        ("monsters", Type.MONSTER),
    )
    moment: tuple[str, str] = ("", "")
    still: bool = False  # no dice and no choice here
    depth: int = 0
    said: Counter = field(default_factory=Counter)  # how often, of each word of each sort

    def pick(self, *options):
        """One of the options. A function is called only if it is the one."""
        chosen = self.random.choice(options)
        return chosen() if callable(chosen) else chosen

    def rarest(self, sort, *words):
        """One of the words that it has said least, so that a small corpus has them all."""
        least = min(self.said[sort, word] for word in words)
        word = self.pick(*(word for word in words if self.said[sort, word] == least))
        self.said[sort, word] += 1
        return word

    def sometimes(self, chance, *options):
        return self.pick(*options) if self.random.random() < chance / (1 + self.depth) else ""

    def inner(self, *names, **changes):
        kept = [pair for pair in self.names if pair[0] not in dict(names)]
        return replace(self, names=(*kept, *names * 3), depth=self.depth + 1, **changes)

    def offered(self, sort, table):
        """A table of the vocabulary, without the words of the other turn structure."""
        return {id: word for id, word in table.items() if not v.elsewhere(self.structure, sort, id)}

    def adjectives(self, type):
        own = [word for word in IDENTITIES[type] if word not in ("hat", "rat", "armor")]
        known = self.offered("adjective", v.ADJECTIVES)
        return [*own, *(word for word, each in known.items() if type in each.types)]

    @property
    def other_deck(self):
        return "doors" if self.structure == "table" else "dxms"

    @property
    def events(self):
        return {id: e for id, e in self.offered("event", v.EVENTS).items() if id != "change"}

    @property
    def moments(self):
        return [(timing, id) for id, event in self.events.items() for timing in event.timings]

    def named(self, type):
        return [name for name, its_type in self.names if its_type == type]

    def stat(self, type, changed=False):
        """One that is to be `changed` by a modifier cannot be a counter."""
        stats = {id: s for id, s in self.offered("stat", v.STATS).items() if type in s.owners}
        return self.rarest(
            "changed stat" if changed else "stat",
            *(id for id, stat in stats.items() if not (changed and stat.is_counter)),
            *["class_limit", "race_limit", "headgear_limit"] * (type == Type.PLAYER),
            *COUNTERS * (not changed),
        )

    def type(self):
        return self.pick(Type.PLAYER, Type.PLAYER, Type.CARD, Type.CARD, Type.MONSTER)

    def number(self):
        inner, type = self.inner(still=True), self.type()
        return self.sometimes(
            0.5,
            lambda: f"({self.stat(type)} of {inner.things(type)})",
            lambda: f"(number of {inner.things(type)})",
            lambda: f"({inner.number()} {self.pick('+', '-', '*', '/')} {inner.number()})",
            lambda: f"(half of {inner.number()} {self.pick('', 'rounded up', 'rounded down')})",
            lambda: f"(1 per {inner.selector(type, 'each')})",
            lambda: f"(strength of {self.pick('munchkins', 'monsters')})",
            "2" if self.still else "d6",
            *self.named(Type.NUMBER),
        ) or self.pick("1", "1", "2", "3", "0")

    def selector(self, type, quantity):
        inner = self.inner(("it", type), still=True)
        words = [quantity, self.sometimes(0.6, *self.adjectives(type))]
        if type == Type.PLAYER:
            words += ["player", self.sometimes(0.1, "in reverse")]
        else:
            words.append(
                "monster" if type == Type.MONSTER else self.pick(*CARD_NOUNS[self.structure], "hat")
            )
            words.append(
                self.sometimes(
                    0.8, *(f"in {z}" for z in self.offered("place", v.ZONES) if z != "reverse")
                )
            )
        in_pile = words[-1] in ("in discards", "in deck")
        if quantity == "1" and not self.still:
            words[0] += self.sometimes(0.7, *[" topmost", " bottommost"] * in_pile, " random")
        words.append(
            self.sometimes(
                0.4,
                lambda: f"with {self.pick('highest', 'lowest')} {self.stat(type)}",
                lambda: f"with {self.pick('highest', 'lowest')} ({inner.number()})",
                lambda: f"where ({inner.test()})",
            )
        )
        if type == Type.CARD and not in_pile and quantity in ("2", "3"):
            total = f"{self.pick('', 'up to ')}{self.number()} {self.stat(type)}"
            words = [*words[1:], f"totalling {total}"]
        if type == Type.CARD and not in_pile and "in middle" not in words:
            holders = [*self.named(Type.PLAYER), "any player", "this card", "munchkins"]
            words.append(self.sometimes(0.6, *(f"of {holder}" for holder in holders)))
        return " ".join(filter(None, words))

    def things(self, type, one=False):
        if type == Type.PLAYER and self.sometimes(0.08, True):
            return f"owner of {self.pick(*self.named(Type.CARD))}"
        counted = ("1", "1", "1", "all", "all", "up to 2", "up to all", "2", self.number)
        quantity = "all" if self.still else "1" if one else self.pick(*counted)
        groups = [name for name in self.named(type) if name.startswith(("name", "drawn"))]
        if groups and self.random.random() < 0.4:
            manner = self.sometimes(0.5, " random") * (quantity == "1")
            return f"{quantity}{manner} of {self.pick(*groups)}"
        if self.random.random() < 0.3 + 0.1 * self.depth:
            return self.pick(*self.named(type))
        return self.selector(type, quantity)

    def test(self):
        inner, type = self.inner(still=True), self.type()
        return self.sometimes(
            0.3,
            lambda: f"not {inner.test()}",
            lambda: f"{inner.test()} {self.pick('and', 'or')} {inner.test()}",
        ) or self.pick(
            lambda: f"{inner.number()} {self.pick('=', '!=', '<', '>=')} {inner.number()}",
            lambda: f"{inner.things(type)} is {self.pick(*self.adjectives(type))}",
            lambda: f"{inner.things(type)} is not {self.pick(*self.adjectives(type))}",
            lambda: f"{inner.things(Type.PLAYER)} is {self.pick('you', 'fighter', 'elf or male')}",
            lambda: (
                f"you have 1 {self.pick(*self.adjectives(Type.CARD))} "
                + self.pick(*CARD_NOUNS[self.structure])
            ),
            lambda: f"{inner.number()} is {self.pick('odd', 'even', 'not odd')}",
            lambda: self.pick(*v.TIMES),
            lambda: (
                f"since {self.pick('', 'any ')}{self.pick(*self.events)}"
                + self.pick("", " in turn", " in combat", " in game")
            ),
        )

    def identity(self, type):
        return f"counts as {self.pick('', '', 'not ')}{self.pick(*IDENTITIES[type])}"

    def permission(self, type):
        known = self.offered("permission", v.PERMISSIONS)
        own = [id for id, word in known.items() if type in word.owners]
        name = self.rarest(f"permission of {type}", *own, *["pursue"] * (type == Type.MONSTER))
        covered = f" {self.pick(*CARD_NOUNS[self.structure])}" * known[name].covers
        covered = self.pick(" big items", " headgear") if name == "count_toward" else covered
        return f"{'cannot' if known[name].usual else 'can'} {name}{covered}"

    def duration(self):
        period = self.pick(*(id for id, period in v.PERIODS.items() if period.has_next))
        return self.pick(
            *(f"this {each}" for each in v.PERIODS),
            *(f"next {period}", f"next 2 {period}s", f"until your next {period}"),
            f"until {self.pick(*self.events)}",
            lambda: f"{self.pick('while', 'until')} ({self.inner(still=True).test()})",
        )

    def modifier(self, lasting):
        live, type = replace(self, still=True), self.type()
        owner = self if lasting else live
        own = Type.MONSTER if self.kind in ("monster", "enhancer") else Type.CARD
        change = f"{self.pick('+', '+', '-', '-', '= ', '>= ', '<= ')}{live.number()}"
        rule = self.pick(
            lambda: self.permission(Type.PLAYER),
            lambda: self.permission(self.pick(Type.PLAYER, own)),
            lambda: self.identity(self.pick(Type.PLAYER, own)),
            lambda: f"{self.stat(Type.PLAYER, changed=True)} {change}",
            lambda: f"{self.stat(type, changed=True)} of {owner.things(type)} {change}",
            lambda: f"{self.stat(Type.PLAYER, changed=True)} = unlimited",
            f"strength {change}",
        )
        foes = TRAITS if self.kind in ("monster", "enhancer") else ["undead", "rat"]
        rule += self.sometimes(0.2, f" against {self.pick(*foes)}")
        if lasting:
            rule += f" {self.duration()}"
        return rule + self.sometimes(0.3, lambda: f" if {live.test()}")

    def argument(self, takes):
        match takes:
            case Takes.CARDS | Takes.CARD:
                return self.things(Type.CARD, takes == Takes.CARD)
            case Takes.MONSTERS:
                return self.things(Type.MONSTER)
            case Takes.PLAYER:
                return self.things(Type.PLAYER, one=True)
            case Takes.PLAYERS:
                return self.things(Type.PLAYER)
            case Takes.ID:
                placed = ("gap", "brick", "pit") * (self.structure == "dungeon")
                return self.pick("rat", "hat", "hex", "elf", "cook", *placed)
            case Takes.ROOM:
                return self.pick("1 room", "your room", "1 random room", "1 adjacent room")
            case Takes.THINGS:
                return self.things(self.type())
        spelt = {"N": self.number, "DECK": self.pick(self.other_deck, "treasures"), "DICE": "2d6"}
        spelt["COUNTERS"] = self.pick(*COUNTERS)
        return " ".join(self.pick(spelt.get(word, word)) for word in takes.split())

    def action(self, forms=None):
        now = {self.moment[0], " ".join(self.moment)}
        known = self.offered("verb", v.FORMS).values()
        timely = [form for form in known if now.intersection(form.during)]
        usual = [f for f in known if not f.during and not f.must_be_named]
        form = self.pick(*(forms or usual + timely * 6))
        form = self.rarest("verb", *timely) if form in timely else form
        speaks = {"from": replace(self, still=True)} if "for" in dict(form.takes) else {}
        parts = (
            part
            for word, takes in form.takes
            for part in (word, speaks.get(word, self).argument(takes))
        )
        return " ".join(filter(None, (form.verb, *parts)))

    def acting(self, *keys):
        return self.action([v.FORMS[key] for key in keys])

    def loss(self):
        return self.selector(Type.CARD, self.pick("1", "all"))

    def offer(self):
        inner = self.inner(("they", Type.PLAYER))
        players = self.pick("any player", lambda: self.things(Type.PLAYER))
        return [*inner.block(f"may {players}"), *inner.block("then"), *self.inner().block("else")]

    def quality(self, type):
        """What a `for` gives to each of its members."""
        return self.pick(
            lambda: f"{self.stat(type, changed=True)} +{self.inner(still=True).number()}",
            lambda: self.identity(type),
            lambda: self.permission(type),
        )

    def statement(self):
        inner, type, name = self.inner(), self.type(), f"name{self.depth}"
        pronoun = "they" if type == Type.PLAYER else "it"
        return self.sometimes(
            0.6,
            lambda: [*inner.block(f"if {self.test()}"), *inner.block("else")],
            lambda: [*inner.block("either"), *inner.block("or")],
            lambda: [*inner.block("may"), *inner.block(self.pick("then", "else"))],
            self.offer,
            ['manual "Sing."'],
            ["strength of 1 side +2 this combat"],
            lambda: [f"lose {self.pick('1 level', self.loss)}", *inner.block("else")],
            lambda: [f"for {self.things(type)}: {self.quality(type)} {self.duration()}"],
            lambda: self.inner((pronoun, type)).block(f"for {self.things(type)}"),
            lambda: ["roll d6:", *indented([*inner.block("1 to 3"), *inner.block("4 to 6")])],
            lambda: self.naming(f"choose {self.things(type)}", name, type),
            lambda: self.naming(self.acting("discard", "draw", "display"), name, Type.CARD),
            lambda: self.naming(self.acting("reveal", "peek"), name, Type.CARD),
            lambda: self.naming(self.acting("contest"), name, Type.PLAYER),
            lambda: self.naming(
                self.acting("roll", "name", "gain_levels", "subtract"), name, Type.NUMBER
            ),
        ) or [self.pick(self.action, self.action, self.action, lambda: self.modifier(True))]

    def naming(self, line, name, type):
        return [
            "if any time:",
            *indented([f"{line} as {name}", *self.inner((name, type)).statement()]),
        ]

    def block(self, heading):
        lines = [line for _ in range(self.pick(1, 1, 2)) for line in self.statement()]
        return [f"{heading}:", *indented(lines)]

    def answering(self, moments):
        """An inventor for the lines that answer one of the moments, and that moment's words."""
        timing, id = self.rarest("moment", *moments)
        event = v.EVENTS[id]
        names = [("actor", Type.PLAYER), ("cause", Type.CARD), ("subject", event.subject)]
        names += [("amount", Type.NUMBER)] * event.amount
        names += [("drawn", Type.CARD)] * 3 * (event.drawn and timing == "after")
        inner = replace(self, names=(*self.names, *names), moment=(timing, id))
        test = self.sometimes(0.2, lambda: f" if {inner.test()}")
        return inner, f"{timing} {self.pick('', 'any ')}{id}{test}"

    def use(self):
        inner, when = self, self.pick(*v.TIMES, "any combat", "immediately", self.test)
        if self.kind != "curse" and self.sometimes(0.4, True):
            inner, when = self.answering([m for m in self.moments if v.EVENTS[m[1]].answered])
        lines = [f"when: {when}"]
        if self.kind not in ("curse", "enhancer") and (type := self.sometimes(0.5, self.type)):
            lines.append(f"target: {self.inner(still=True).selector(type, '1')}")
            inner = replace(inner, names=(*inner.names, *[("target", type)] * 4))
        if self.kind != "curse":
            lines.append(f"limit: 2 per {self.pick(*v.PERIODS)}")
            lines += self.sometimes(0.4, lambda: inner.block("cost"))
        return [*lines, *inner.block("effect")]

    def trigger(self):
        if self.sometimes(0.15, True):
            return self.block(f"whenever {self.inner(still=True).test()}")
        inner, heading = self.answering(self.moments)
        return inner.block(heading)

    def ability(self):
        works = f"works: {self.pick('equipped', 'equipped', 'carried', 'hand')}"
        return ['ability trick "Trick":', *indented([works, *self.use()])]

    def aura(self):
        type = self.type()
        members = self.inner(still=True).things(type)
        return [f"for {members}: {self.quality(type)}"]

    def card(self, id):
        kind = self.pick(*KINDS[self.structure])
        own = replace(self, kind=kind)
        lines = ["copies: 6", *self.sometimes(0.2, [f"{self.pick(*COUNTERS)}: 2"])]
        if kind == "monster":
            lines += ["level: 4", "treasures: 1", *own.block("bad stuff")]
            lines += self.sometimes(0.3, ["joins: undead"], ["joins: rat"])
            lines += [own.permission(Type.MONSTER), own.permission(Type.MONSTER)]
        elif kind == "trap":
            lines += own.block("bad stuff")
        elif kind in ("room", "link"):
            pass
        elif kind in ("curse", "oneshot", "door", "dxm", "treasure") or self.sometimes(0.2, True):
            lines += own.use()
        if kind == "item":
            lines += ["bonus: 1", "gold: 500", self.pick("hands: 1", "slot: armor", "only: male")]
        if kind in ("item", "race", "class"):
            lines += [f"escape + your {own.stat(Type.PLAYER)}", own.permission(Type.PLAYER)]
        if kind not in ("monster", "enhancer", "oneshot", "room", "link", "trap"):
            lines += self.sometimes(0.1, lambda: [f"needs: {own.test()}"])
        extras = (own.trigger, own.trigger, own.ability, own.aura, lambda: [own.modifier(False)])
        lines += self.sometimes(0.6 if lines[1:] and kind != "item" else 1, *extras)
        keyword = []
        if kind in ("monster", "item") and self.sometimes(0.2, True):
            lines.append(f"tags: {id}_mark")
            held = [f"applies: {kind}", *self.sometimes(0.5, ['reminder: "So."']), *own.trigger()]
            keyword = [f'tag {id}_mark "Mark":', *indented(held)]
        return "\n".join([*keyword, f'{kind} {id} "{id.title()}":', *indented(lines), ""])
