"""The stats: the numbers of players, cards and sides."""

from dataclasses import KW_ONLY, replace

from kickdoor.model.effects import Type
from kickdoor.model.nodes import node
from kickdoor.model.words.game import DUNGEON, TABLE, Phase, Structure

PLAYER, CARD, MONSTER, SIDE = Type.PLAYER, Type.CARD, Type.MONSTER, Type.SIDE
UNLIMITED = 10**9


@node
class StatWord:
    meaning: str
    _: KW_ONLY
    owners: tuple[Type, ...]
    only_in: Structure | None
    matters_in: Phase
    more_is_better: bool  # for its owner; a monster's gain is the players' loss
    least_printed: int | None  # None unless a card can have a field for it
    unprinted: int  # its value on a card that does not print it
    never_negative: bool  # whether it stops at 0, whatever its modifiers come to
    is_counter: bool  # whether the game keeps count of it, so that no modifier changes it
    by_source: bool  # whether `of` a card gives that card's part of its holder's
    is_remembered: bool  # whether the runtime keeps answers about a table or the map that read it
    as_strength: float  # what one of it adds to a side in a fight, on average


# fmt: off
STATS = {
    "strength": StatWord("Level plus all bonuses.",
        owners=(PLAYER, MONSTER, SIDE), only_in=None, matters_in=Phase.FIGHT, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=1),
    "level": StatWord("The level, without bonuses.",
        owners=(PLAYER, MONSTER), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=1, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=1),
    "margin": StatWord("The munchkins' strength less the monsters', or 0 outside a combat.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=True,
        by_source=False, is_remembered=False, as_strength=0),
    "escape": StatWord("Added to each roll to run away. `of` a card, it is that card's part.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.FLIGHT, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=True, is_remembered=False, as_strength=0),
    "rolls": StatWord("Added to every roll of a d6.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "hand_limit": StatWord("The cards kept at the end of a turn.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.CHARITY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=True, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "hand_slots": StatWord("The hands that can hold items.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "free_hands": StatWord("Those that hold none.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=True,
        by_source=False, is_remembered=True, as_strength=0),
    "double_sales": StatWord("The items a turn that sell for twice their gold.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.PEACE, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "starting_hand": StatWord("The cards dealt from each deck, also after death.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "winning_level": StatWord("The level that wins the game.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.ANY, more_is_better=False,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "escape_target": StatWord("The lowest roll that gets away.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.FLIGHT, more_is_better=False,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "level_price": StatWord("The gold that buys a level.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.PEACE, more_is_better=False,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "hack_cost": StatWord("The cards to discard for a `hack`, beside its price.",
        owners=(PLAYER,), only_in=TABLE, matters_in=Phase.ANY, more_is_better=False,
        least_printed=None, unprinted=0, never_negative=True, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "share": StatWord("The treasures that a helper is owed.",
        owners=(PLAYER,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=True, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "treasures": StatWord("The treasures that it leaves.",
        owners=(MONSTER,), only_in=None, matters_in=Phase.TREASURE, more_is_better=False,
        least_printed=0, unprinted=0, never_negative=True, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "kill_levels": StatWord("The levels for killing it.",
        owners=(MONSTER,), only_in=None, matters_in=Phase.KILL, more_is_better=False,
        least_printed=0, unprinted=1, never_negative=True, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "bonus": StatWord("The strength that it gives.",
        owners=(CARD,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=-UNLIMITED, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "gold": StatWord("What it sells for.",
        owners=(CARD,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
        least_printed=0, unprinted=0, never_negative=True, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "hands": StatWord("The hands that it needs.",
        owners=(CARD,), only_in=None, matters_in=Phase.ANY, more_is_better=False,
        least_printed=0, unprinted=0, never_negative=True, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "dice": StatWord("The d6 that it rolls in a combat, and you in a search.",
        owners=(PLAYER, MONSTER), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=0, unprinted=1, never_negative=True, is_counter=False,
        by_source=False, is_remembered=False, as_strength=3.5),
    "search": StatWord("Added to each search roll.",
        owners=(PLAYER,), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "move": StatWord("Your movement points for a turn; what a link costs.",
        owners=(PLAYER, CARD), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=1, unprinted=1, never_negative=True, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "move_left": StatWord("Those that you have not spent.",
        owners=(PLAYER,), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=True,
        by_source=False, is_remembered=False, as_strength=0),
    "health": StatWord("The hits that would kill you.",
        owners=(PLAYER,), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=True,
        by_source=False, is_remembered=False, as_strength=0),
    "max_health": StatWord("Your health when you are whole.",
        owners=(PLAYER,), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "backpack": StatWord("The items that you can carry without using them.",
        owners=(PLAYER,), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=True, as_strength=0),
    "deal_cost": StatWord("The movement points that a deal takes.",
        owners=(PLAYER,), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=False,
        least_printed=None, unprinted=0, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "pace": StatWord("The most rooms that it walks in a monster turn.",
        owners=(MONSTER,), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=UNLIMITED, never_negative=False, is_counter=False,
        by_source=False, is_remembered=False, as_strength=0),
    "ransacked": StatWord("Of a room: 1 is Ransacked, and 2 Looted Out.",
        owners=(CARD,), only_in=DUNGEON, matters_in=Phase.ANY, more_is_better=True,
        least_printed=None, unprinted=0, never_negative=False, is_counter=True,
        by_source=False, is_remembered=False, as_strength=0),
}

LIMIT = StatWord("For each kind, tag or slot with a `limit`: how many one may have.",
    owners=(PLAYER,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
    least_printed=None, unprinted=0, never_negative=False, is_counter=False,
    by_source=False, is_remembered=True, as_strength=0)

DECLARED = StatWord("A number of the cards whose kind lists it under `stats`.",
    owners=(CARD,), only_in=None, matters_in=Phase.ANY, more_is_better=True,
    least_printed=None, unprinted=0, never_negative=False, is_counter=False,
    by_source=False, is_remembered=False, as_strength=0)

COUNTER = StatWord("A `counter` that a set declares: how many lie on a card or a player.",
    owners=(CARD, MONSTER, PLAYER), only_in=None, matters_in=Phase.ANY, more_is_better=True,
    least_printed=None, unprinted=0, never_negative=True, is_counter=True,
    by_source=False, is_remembered=False, as_strength=0)
# fmt: on

GOLD_IN_THE_DUNGEON = replace(
    STATS["gold"], meaning="What a card sells for; your coins.", owners=(CARD, PLAYER)
)


def is_limit(stat: str) -> bool:
    return stat.endswith("_limit") and stat not in STATS
