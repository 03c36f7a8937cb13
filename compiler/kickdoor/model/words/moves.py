"""The moves: what a scenario's players do."""

from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import NamedTuple

from kickdoor.model.nodes import node
from kickdoor.model.words.game import DIRECTIONS, DUNGEON, TABLE, Structure

_ANSWERS = ("yes", "no", "nothing", "option")
_GOODS = ("card", "number")
_TARGET = ("player", "card", "munchkins", "monsters")


class Part(NamedTuple):
    """What follows a move, or one of its prepositions."""

    allowed: tuple[str, ...]  # sorts of things, and literal words
    needed: bool
    several: bool


@node
class MoveWord:
    usage: str
    meaning: str
    _: KW_ONLY
    only_in: Structure | None
    actions: tuple[str, ...]  # of the runtime's options that it can stand for
    picks_afterwards: bool  # whether its cards are picked once the option is taken
    parts: Mapping[str, Part]  # by preposition, with "" for the object


# fmt: off
MOVES = {
    "kicks": MoveWord("", "Kicks open the door.",
        only_in=TABLE, actions=("kick",), picks_afterwards=False,
        parts={}),
    "loots": MoveWord("", "Loots the room.",
        only_in=TABLE, actions=("loot",), picks_afterwards=False,
        parts={}),
    "ends": MoveWord("", "Ends the turn, with charity.",
        only_in=None, actions=("end",), picks_afterwards=False,
        parts={}),
    "passes": MoveWord("", "Passes once, even if that closes a combat.",
        only_in=None, actions=("pass",), picks_afterwards=False,
        parts={}),
    "plays": MoveWord("CARD [on TARGET]",
        "Plays or uses a card. A monster goes looking for trouble.",
        only_in=None, actions=("play", "trouble"), picks_afterwards=False,
        parts={"": Part(("card",), needed=True, several=False),
               "on": Part(_TARGET, needed=False, several=False)}),
    "hacks": MoveWord("", "Pays the `cost` of the space that they are on, to hack it.",
        only_in=TABLE, actions=("hack",), picks_afterwards=False,
        parts={}),
    "carries": MoveWord("CARD", "Lays a one-shot on the table without using it.",
        only_in=None, actions=("carry",), picks_afterwards=False,
        parts={"": Part(("card",), needed=True, several=False)}),
    "uses": MoveWord("ABILITY [on TARGET]", "Activates an ability, by its id.",
        only_in=None, actions=("use", "play"), picks_afterwards=False,
        parts={"": Part(("ability",), needed=True, several=False),
               "on": Part(_TARGET, needed=False, several=False)}),
    "equips": MoveWord("CARD", "Puts an item to use.",
        only_in=None, actions=("equip",), picks_afterwards=False,
        parts={"": Part(("card",), needed=True, several=False)}),
    "unequips": MoveWord("CARD", "Takes an item out of use.",
        only_in=None, actions=("unequip",), picks_afterwards=False,
        parts={"": Part(("card",), needed=True, several=False)}),
    "discards": MoveWord("CARD", "Gives up a race, a class or another card that can `be_given_up`.",
        only_in=None, actions=("discard",), picks_afterwards=False,
        parts={"": Part(("card",), needed=True, several=False)}),
    "sells": MoveWord("CARDS", "Sells items for levels.",
        only_in=None, actions=("sell",), picks_afterwards=True,
        parts={"": Part(("card",), needed=True, several=True)}),
    "offers": MoveWord("[CARDS] to PLAYER [for CARDS]",
        "Proposes a trade or a gift. A number is gold.",
        only_in=None, actions=("offer",), picks_afterwards=False,
        parts={"": Part(_GOODS, needed=False, several=True),
               "to": Part(("player",), needed=True, several=False),
               "for": Part(_GOODS, needed=False, several=True)}),
    "asks": MoveWord("[PLAYER] offering N [with CARDS]",
        "Asks for help, for N treasures and those cards. The helper picks first, unless "
        "`last_pick` is among the cards. A number among them is gold. In the dungeon, with no "
        "player, it asks all who can come.",
        only_in=None, actions=("ask",), picks_afterwards=False,
        parts={"": Part(("player",), needed=False, several=False),
               "offering": Part(("number",), needed=False, several=False),
               "with": Part((*_GOODS, "last_pick"), needed=False, several=True)}),
    "withdraws": MoveWord("", "Leaves a combat, as a compelled helper may.",
        only_in=None, actions=("withdraw",), picks_afterwards=False,
        parts={}),
    "chooses": MoveWord("ANSWERS",
        "Cards, players, a number, `option 2`, `yes`, `no` or `nothing`.",
        only_in=None, actions=(), picks_afterwards=False,
        parts={"": Part((*_TARGET, "number", *_ANSWERS), needed=True, several=True)}),
    "goes": MoveWord("DIRECTION", "Crosses the link to the `north`, `east`, `south` or `west`.",
        only_in=DUNGEON, actions=("go",), picks_afterwards=False,
        parts={"": Part(DIRECTIONS, needed=True, several=False)}),
    "jumps": MoveWord("[DIRECTION] [to ROOM]",
        "Comes out of a matching portal, that way or in that room.",
        only_in=DUNGEON, actions=("jump",), picks_afterwards=False,
        parts={"": Part(DIRECTIONS, needed=False, several=False),
               "to": Part(("card",), needed=False, several=False)}),
    "searches": MoveWord("", "Searches the room.",
        only_in=DUNGEON, actions=("search",), picks_afterwards=False,
        parts={}),
    "fights": MoveWord("", "Attacks the room's monsters, or draws one once every room is explored.",
        only_in=DUNGEON, actions=("fight", "lure"), picks_afterwards=False,
        parts={}),
    "drops": MoveWord("CARDS", "Leaves items in the room. A number is gold.",
        only_in=DUNGEON, actions=("drop",), picks_afterwards=True,
        parts={"": Part(_GOODS, needed=True, several=True)}),
    "collects": MoveWord("CARDS", "Picks up dropped items. A number is gold.",
        only_in=DUNGEON, actions=("pick_up",), picks_afterwards=True,
        parts={"": Part(_GOODS, needed=True, several=True)}),
    "buys": MoveWord("[CARDS]", "Buys levels with those items, and with coins for the rest.",
        only_in=DUNGEON, actions=("sell",), picks_afterwards=True,
        parts={"": Part(("card",), needed=False, several=True)}),
}
# fmt: on
