"""The words of the dungeon, which the vocabulary takes in. They are errors in a table game."""

from kickdoor.model.effects import Type
from kickdoor.model.entries import Described, EventWord, PermissionWord, StatWord, form

PLAYER, CARD, MONSTER = Type.PLAYER, Type.CARD, Type.MONSTER
DIRECTIONS = ("north", "east", "south", "west")
_AFTER = ("after",)

# The numbers that a dungeon edition must give, beside those of every edition.
NUMBERS = ("starting_gold", "max_health", "move", "dice", "backpack", "deal_cost", "bases")

# fmt: off
FORMS = (
    form("gain_gold", "gain | N gold", "Get coins.", 0.003),
    form("lose_gold", "lose | N gold", "Pay coins.", -0.003),
    form("drop_gold", "drop | N gold", "Leave coins in your room.", -0.002),
    form("gain_health", "gain | N health", "Heal, up to `max_health`.", 1.5),
    form("lose_health", "lose | N health", "Take hits. At 0 you die.", -1.5),
    form("gain_move", "gain | N move", "Get movement points, on your own turn.", 0.4),
    form("lose_move", "lose | N move", "Spend movement points, on your own turn.", -0.4),
    form("drop", "drop | CARDS", "Leave items in the room where they are.", -1),
    form("move", "move | THINGS | to ROOM",
         "Put players or monsters there by magic. No monster goes to the Entrance, and nobody "
         "leaves a Boss fight."),
    form("spawn", "spawn",
         "Draw from the first deck until a monster comes: for the combat if there is one, and "
         "else for your room."),
    form("spawn_to", "spawn | to ROOM", "The same for that room. Its traps are discarded."),
    form("ransack", "ransack | N", "Add to the `ransacked` of your room."),
)

STATS = {
    "dice": StatWord((PLAYER, MONSTER), "The d6 that it rolls in a combat, and you in a search."),
    "search": StatWord((PLAYER,), "Added to each search roll."),
    "move": StatWord((PLAYER, CARD), "Your movement points for a turn; what a link costs."),
    "move_left": StatWord((PLAYER,), "Those that you have not spent.", is_counter=True),
    "health": StatWord((PLAYER,), "The hits that would kill you.", is_counter=True),
    "max_health": StatWord((PLAYER,), "Your health when you are whole."),
    "backpack": StatWord((PLAYER,), "The items that you can carry without using them."),
    "deal_cost": StatWord((PLAYER,), "The movement points that a deal takes.", False),
    "pace": StatWord((MONSTER,), "The most rooms that it walks in a monster turn."),
    "ransacked": StatWord((CARD,), "Of a room: 1 is Ransacked, and 2 Looted Out.", is_counter=True),
}
# In the dungeon a player has gold too.
GOLD = StatWord((CARD, PLAYER), "What a card sells for; your coins.")

PERMISSIONS = {
    "search": PermissionWord(PLAYER, True, "Search your room."),
    "pick_up": PermissionWord(PLAYER, True, "Take those dropped items.", True),
    "help_from_afar": PermissionWord(PLAYER, False, "Come to help from any room."),
    "cross": PermissionWord(
        PLAYER, False, "Go through those links, though they bar it.", True, also=(MONSTER,)),
    "turn_portals": PermissionWord(PLAYER, False, "Enter a portal as the colour on its back."),
    "attack": PermissionWord(
        MONSTER, True, "Without it, it ignores you, and you may let it be.", helps=False),
    "dash": PermissionWord(MONSTER, False, "After walking, it goes one more room straight on."),
    "backtrack": PermissionWord(MONSTER, False, "Its first step goes against the arrow."),
    "smash": PermissionWord(
        MONSTER, False, "It goes through those links, and leaves open passages.", True),
    "admit_munchkins": PermissionWord(CARD, True, "Of a link: it is an exit."),
    "admit_monsters": PermissionWord(CARD, True, "Of a link: monsters go through it."),
    "admit_sight": PermissionWord(CARD, True, "Of a link: it does not block line of sight."),
}

EVENTS = {
    "crossing": EventWord("You pay to cross the link `subject`.", CARD, answered=True,
                          meets_monsters=False),
    "exploration": EventWord("You lay the room `subject`.", CARD, timings=_AFTER,
                             meets_monsters=False),
    "entry": EventWord("You enter the room `subject`, in any way.", CARD, timings=_AFTER,
                       answered=True),
    "search": EventWord("You search your room, and the roll comes to `amount`.", amount=True,
                        timings=_AFTER, meets_monsters=False),
    "hit": EventWord("You lose `amount` health.", amount=True, answered=True),
    "trap": EventWord("The trap `subject` strikes you. Cancelled, you evade it.", CARD,
                      answered=True),
}

ADJECTIVES = {
    "present": Described(PLAYER, "In your room.", (CARD,)),
    "adjacent": Described(PLAYER, "In a room that an exit or a portal joins to yours.", (CARD,)),
    "nearby": Described(PLAYER, "Present or adjacent.", (CARD,)),
    "visible": Described(PLAYER, "Present, or in line of sight.", (CARD,)),
    "empty": Described(CARD, "A room with no munchkin and no monster."),
    "boss": Described(MONSTER, "The Boss."),
    "yours": Described(MONSTER, "On a base of your colour."),
}

ZONES = {"dungeon": "On the map: a room, a link, a monster or a dropped item."}

MOVES = {
    "goes": ("DIRECTION", "Crosses the link to the `north`, `east`, `south` or `west`."),
    "jumps": ("[DIRECTION] [to ROOM]", "Comes out of a matching portal, that way or in that room."),
    "searches": ("", "Searches the room."),
    "fights": ("", "Attacks the room's monsters, or draws one once every room is explored."),
    "drops": ("CARDS", "Leaves items in the room. A number is gold."),
    "collects": ("CARDS", "Picks up dropped items. A number is gold."),
    "buys": ("[CARDS]", "Buys levels with those items, and with coins for the rest."),
}
# fmt: on
