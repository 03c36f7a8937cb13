"""The state between two turns as JSON, and answers by what they mean."""

from typing import Any, TypeAlias

from kickdoor.runtime import seating
from kickdoor.runtime.data.chance import Chance
from kickdoor.runtime.data.decisions import Option
from kickdoor.runtime.data.definitions import Box
from kickdoor.runtime.data.names import (
    AMBUSH,
    CORPSE,
    DECK,
    DISCARDS,
    HAND,
    MAP,
    MIDDLE,
    RULES,
    TABLE,
    TILES,
    Zone,
    ending,
)
from kickdoor.runtime.data.state import (
    MONSTERS,
    MUNCHKINS,
    Card,
    Lasting,
    Map,
    Player,
    State,
    Thing,
)
from kickdoor.runtime.queries import index

Json: TypeAlias = Any
_VITALS = ("absent", "gold", "health", "markers", "scars")
_OWN_PILES = (HAND, TABLE, CORPSE, RULES)


def reference(thing: Thing) -> str:
    if isinstance(thing, Card):
        return f"card {thing.uid}"
    return f"player {thing.seat}" if isinstance(thing, Player) else thing.name


def _resolve(state: State, written: str) -> Thing:
    sort, _, number = written.partition(" ")
    if sort in ("card", "player"):
        return state.cards[int(number)] if sort == "card" else state.players[int(number)]
    return {side.name: side for side in (MUNCHKINS, MONSTERS)}[written]


def meaning(option: Option) -> Json:
    """An answer in terms that do not depend on the order in which options are listed."""
    parts = {
        "action": str(option.action),
        "card": option.card and reference(option.card),
        "target": option.target and reference(option.target),
        "ability": option.use and option.use.id,
        "number": option.number,
    }
    return {name: value for name, value in parts.items() if value}


def capture(state: State) -> Json:
    def uids(pile: list[Card]) -> list[int]:
        return [card.uid for card in pile]

    return {
        "turn": state.turn,
        "active": state.active.seat,
        "chance": str(state.chance.state),  # as text, since many JSON readers stop at 2**53
        "decisions": state.decisions,
        "clock": state.clock,
        "met": sorted([card.uid, place] for card, place in state.met),
        "usage": {period: dict(counts) for period, counts in state.usage.items()},
        "cards": [card.face.key for card in state.cards],
        "decks": {deck: uids(pile) for deck, pile in state.decks.items()},
        "discards": {deck: uids(pile) for deck, pile in state.discards.items()},
        "equipped": [card.uid for card in state.cards if card.equipped],
        "hosts": [[card.uid, card.host.uid] for card in state.cards if card.host],
        "traits": [[c.uid, list(c.traits)] for c in state.cards if c.traits != c.face.traits],
        "tokens": [
            [card.uid, card.stands_for and card.stands_for.uid]
            for card in state.cards
            if card.is_token or card.twin_of
        ],
        "ambush": [[card.uid, card.owner and card.owner.seat] for card in state.ambush],
        "middle": uids(state.middle),
        "counters": [[name, reference(x), count] for (name, x), count in state.counters.items()],
        "past": [[event, player.seat, clock] for (event, player), clock in state.past.items()],
        "turn_began": state.turn_began,
        "rows": {deck: [face.key for face in row] for deck, row in state.rows.items()},
        "map": None
        if not state.map.tiles
        else {
            "cards": [[card.uid, card.at and list(card.at)] for card in state.map.cards],
            "tiles": uids(list(state.map.tiles.values())),
            "gold": [[*cell, amount] for cell, amount in state.map.gold.items()],
            "ransacked": [[*cell, marks] for cell, marks in state.map.ransacked.items()],
        },
        "working": [[card.uid, card.since] for card in state.cards if card.since],
        "players": [
            {
                "name": player.name,
                "sex": player.sex,
                "level": player.level,
                "dead": player.dead,
                "reborn": player.reborn,
                "places": dict(player.places),
                "at": list(player.at),
                **{name: getattr(player, name) for name in _VITALS},
                **{str(pile): uids(getattr(player, pile)) for pile in (*_OWN_PILES, "fresh")},
            }
            for player in state.players
        ],
        "lasting": [
            {
                "card": lasting.card.uid,
                "key": lasting.key,
                "you": lasting.you.seat,
                "owner": reference(lasting.owner),
                "names": {
                    name: value if isinstance(value, int) else [reference(each) for each in value]
                    for name, value in lasting.names.items()
                },
                "ends": str(lasting.ends),
                "waiting": lasting.waiting,
                "since": lasting.since,
            }
            for lasting in state.lasting
        ],
    }


def restore(box: Box, saved: Json) -> State:
    players = [
        Player(seat, each["name"], each["sex"], each["level"], each["dead"], reborn=each["reborn"])
        for seat, each in enumerate(saved["players"])
    ]
    state = seating.new_state(box, players, Chance())
    state.active, state.turn = players[saved["active"]], saved["turn"]
    state.chance.state = int(saved["chance"])
    state.decisions = saved["decisions"]
    state.usage = {period: dict(counts) for period, counts in saved["usage"].items()}
    cards = [state.new_card(box.by_key[key]) for key in saved["cards"]]

    def pile(uids: list[int], zone: Zone, owner: Player | None = None) -> list[Card]:
        for uid in uids:
            cards[uid].zone, cards[uid].owner = zone, owner
        return [cards[uid] for uid in uids]

    for deck in box.decks:
        state.decks[deck] = pile(saved["decks"][deck], DECK)
        state.discards[deck] = pile(saved["discards"][deck], DISCARDS)
    for player, each in zip(players, saved["players"], strict=True):
        for zone in _OWN_PILES:
            setattr(player, zone, pile(each[zone], zone, player))
        player.places, player.at = dict(each["places"]), (each["at"][0], each["at"][1])
        for name in _VITALS:
            setattr(player, name, each[name])
        player.fresh = [cards[uid] for uid in each["fresh"]]
    state.map = _map(cards, saved["map"]) if saved["map"] else Map()
    for uid in saved["equipped"]:
        cards[uid].equipped = True
    for uid, traits in saved["traits"]:
        cards[uid].traits = tuple(traits)
    for uid, original in saved["tokens"]:
        cards[uid].is_token = True
        cards[uid].stands_for = None if original is None else cards[original]
    for uid, seat in saved["ambush"]:
        state.ambush += pile([uid], AMBUSH, players[seat])
    # A save of the first release has none of these four.
    state.middle = pile(saved.get("middle", []), MIDDLE)
    state.counters = {(name, _resolve(state, x)): n for name, x, n in saved.get("counters", [])}
    state.past = {(event, players[seat]): clock for event, seat, clock in saved.get("past", [])}
    state.turn_began = saved.get("turn_began", 0)
    state.rows = {deck: [box.by_key[key] for key in row] for deck, row in saved["rows"].items()}
    for uid, host in saved["hosts"]:
        cards[uid].host = cards[host]
    state.met = {(cards[uid], place) for uid, place in saved.get("met", ())}
    working: list[tuple[int, Card | Lasting]] = [(at, cards[uid]) for uid, at in saved["working"]]
    working += [(each["since"], _lasting(state, each)) for each in saved["lasting"]]
    for since, source in sorted(working, key=lambda pair: pair[0]):
        state.clock = since - 1
        if isinstance(source, Card):
            index.enter(state, source)
        else:
            index.begin(state, source)
    state.clock = saved["clock"]
    return state


def _map(cards: list[Card], saved: Json) -> Map:
    for uid, at in saved["cards"]:
        cards[uid].zone, cards[uid].at = MAP, at and (at[0], at[1])
    lying = [cards[uid] for uid, _ in saved["cards"]]
    return Map(
        lying,
        [card for card in lying if card.face.role not in TILES],
        {at: cards[uid] for uid in saved["tiles"] if (at := cards[uid].at)},
        {(row, column): gold for row, column, gold in saved["gold"]},
        {(row, column): marks for row, column, marks in saved["ransacked"]},
    )


def _lasting(state: State, saved: Json) -> Lasting:
    names: dict[str, int | list[Thing]] = {
        name: value if isinstance(value, int) else [_resolve(state, each) for each in value]
        for name, value in saved["names"].items()
    }
    return Lasting(
        state.cards[saved["card"]],
        saved["key"],
        state.players[saved["you"]],
        _resolve(state, saved["owner"]),
        names,
        ending(saved["ends"]),
        saved["waiting"],
        saved["since"],
    )
