"""The places: what follows `in`."""

from dataclasses import KW_ONLY

from kickdoor.model.effects import Zone
from kickdoor.model.nodes import node
from kickdoor.model.words.game import DUNGEON, Structure


@node
class PlaceWord:
    meaning: str
    _: KW_ONLY
    zone: Zone | None  # None for the order of players
    only_in: Structure | None


# fmt: off
ZONES = {
    "hand": PlaceWord("In your hand, or with `of` in another.",
        zone="hand", only_in=None),
    "play": PlaceWord("On your table, or with `of` on another: `of any player`.",
        zone="table", only_in=None),
    "combat": PlaceWord("In the combat.",
        zone="combat", only_in=None),
    "discards": PlaceWord("In a discard pile.",
        zone="discards", only_in=None),
    "deck": PlaceWord("In a deck.",
        zone="deck", only_in=None),
    "middle": PlaceWord("Face up on the table, and nobody's: see `display`.",
        zone="middle", only_in=None),
    "reverse": PlaceWord("Of players: against the turn order.",
        zone=None, only_in=None),
    "dungeon": PlaceWord("On the map: a room, a link, a monster or a dropped item.",
        zone="map", only_in=DUNGEON),
}
# fmt: on
