"""Every word of the language, with its type and its line in the reference.

The checker, the code generator, the phrasebooks, the bots and the docs all read these tables.
"""

from kickdoor.model.effects import Type
from kickdoor.model.entries import Described, EventWord, PermissionWord, StatWord, form
from kickdoor.model.words import dungeon

PLAYER, CARD, MONSTER, SIDE = Type.PLAYER, Type.CARD, Type.MONSTER, Type.SIDE


_FLEEING = ("before flight", "after failed_escape")

# fmt: off
FORMS = {each.key: each for each in (
    form("gain_levels", "gain | N levels",
          "Go up, but not to the winning level, except in `after kill` for those who fought.", 3),
    form("gain_winning_levels", "gain | N winning levels",
          "Go up, even to the winning level.", 3),
    form("lose_levels", "lose | N levels", "Go down, but not below 1.", -3),
    form("set_level", "set | level | to N", "Go up or down to that level.", -6),
    form("draw", "draw | N DECK", "Draw into the hand, unseen by the others.", 1),
    form("draw_faceup", "draw | N faceup DECK", "Draw into the hand, for all to see.", 1),
    form("lose", "lose | CARDS", "Put cards on their discard piles.", -1.5),
    form("discard", "discard | CARDS", "The same as `lose`, with another printed verb.", -1),
    form("take", "take | CARDS",
          "Get cards: from a table onto yours, from anywhere else into your hand. "
          "`from PLAYER` says whose.", 1.5),
    form("give", "give | CARDS | to PLAYER", "Have that player take them.", -1.5),
    form("trade_in", "trade_in | CARDS | for CARDS",
          "Discard the first and put the second in their place: on the table, in the combat, or "
          "for a link on the map.",
          -0.5),
    form("return_to_hand", "return | CARDS | to hand",
          "Put cards back in their owner's hand, or in yours if they have none.", 0.5),
    form("return_to_deck", "return | CARDS | to deck", "Put cards on top of their decks.", -0.5),
    form("reveal", "reveal | CARDS", "Show cards to everyone. They stay where they are."),
    form("play", "play | CARDS",
          "Put cards that stay in play on your table, whatever their `when`. Their `effect` does "
          "not happen.", 0.5),
    form("transform", "transform | CARD | to ID",
          "It is that other card until it is discarded. A monster fights you, a curse strikes "
          "you, and anything else is yours."),
    form("equip", "equip | CARDS",
          "Put items to use, even in combat or from the hand. The weakest item in the way is "
          "unequipped.", 0.5),
    form("unequip", "unequip | CARDS", "Take items out of use.", -0.5),
    form("attach", "attach | CARDS | to CARD",
          "Put cards on a `host`. When the host goes, items stay and other cards are discarded.",
          0.5),
    form("detach", "detach | CARDS", "Take cards off their host."),
    form("choose", "choose | THINGS", "Pick players or cards, to name them with `as`."),
    form("roll", "roll | DICE", "Roll, to name the result with `as` or to read a table."),
    form("contest", "contest | PLAYERS",
          "Each of them may roll against you. `as` names whoever rolls highest."),
    form("fight", "fight | MONSTERS",
          "Start a combat of yours, once this card has resolved. In a combat, they join it."),
    form("suffer", "suffer | CARDS",
          "Take those monsters' Bad Stuff, or have those curses strike you.", -4),
    form("summon", "summon | MONSTERS", "Add monsters to the combat.", in_combat=True),
    form("copy", "copy | MONSTERS",
          "Add a twin, which shares the monster's enhancers.", in_combat=True),
    form("kill", "kill | MONSTERS",
          "Out of the combat. If that is won, it gives levels and treasure.", in_combat=True),
    form("defeat", "defeat | MONSTERS",
          "Out of the combat. If that is won, it gives treasure but no level.", in_combat=True),
    form("remove", "remove | MONSTERS",
          "Out of the combat, and it gives nothing.", in_combat=True),
    form("end_combat", "end | this combat",
          "Discard all its monsters. Nobody is rewarded, and nobody flees.", in_combat=True),
    form("redirect_combat", "redirect | this combat | to PLAYER",
          "That player becomes the fighter, and the helper leaves.", in_combat=True),
    form("recruit", "recruit | PLAYER",
          "Compel that player to help, unless the combat could win the game.", in_combat=True),
    form("escape", "escape",
          "Get away from the monster at hand, with no roll.", 4, during=_FLEEING),
    form("escape_from", "escape | from MONSTERS",
          "Get away from those monsters, with no roll.", 4, in_combat=True),
    form("vanish", "vanish",
          "Get away from every monster with no roll, even from those that forbid it.", 5,
          in_combat=True),
    form("cancel", "cancel", "The event does not happen.", during=("before",)),
    form("redirect", "redirect | to PLAYER",
          "The event happens to that player instead.",
          during=("before curse", "before capture", "before draw", "before faceup_draw",
                  "before level_gain", "before level_loss")),
    form("reroll", "reroll", "Forget the result, and roll again.", 1,
          during=("after roll", "after failed_escape", "before escape")),
    form("turn_die", "turn_die", "Turn the die to any face.", 2, during=("after roll",)),
    form("salvage", "salvage | N",
          "Take up to that many of the cards from the top of the discard pile instead.", 1,
          during=("before draw", "before faceup_draw")),
    form("change_sex", "change | sex", "Take the edition's next sex.", -0.5),
    form("change_sex_for", "change | sex | for CARDS", "The same for a card with `traits`."),
    form("hack", "hack",
          "Complete the space that you are on, and move to the next. It costs `hack_cost` cards, "
          "and the last space cannot be hacked.", 3.5),
    form("advance", "advance | N",
          "Move so many spaces along the row, with no `hack`. You stop at its ends.", 2),
    form("retreat", "retreat | N", "The same, backwards.", -2),
    form("die", "die", "Lose nearly everything, and be looted.", -12),
    form("win", "win", "Win the game, at any level.", 100),
    form("nothing", "nothing", "Nothing happens."),
    *dungeon.FORMS,
)}
# fmt: on

VERBS = {each.verb: [f for f in FORMS.values() if f.verb == each.verb] for each in FORMS.values()}


STATS = {
    "strength": StatWord((PLAYER, MONSTER, SIDE), "Level plus all bonuses."),
    "level": StatWord((PLAYER, MONSTER), "The level, without bonuses."),
    "escape": StatWord(
        (PLAYER,),
        "Added to each roll to run away. `of` a card, it is that card's part.",
        True,
        True,
    ),
    "rolls": StatWord((PLAYER,), "Added to every roll of a d6."),
    "hand_limit": StatWord((PLAYER,), "The cards kept at the end of a turn."),
    "hand_slots": StatWord((PLAYER,), "The hands that can hold items."),
    "double_sales": StatWord((PLAYER,), "The items a turn that sell for twice their gold."),
    "starting_hand": StatWord((PLAYER,), "The cards dealt from each deck, also after death."),
    "winning_level": StatWord((PLAYER,), "The level that wins the game.", False),
    "escape_target": StatWord((PLAYER,), "The lowest roll that gets away.", False),
    "level_price": StatWord((PLAYER,), "The gold that buys a level.", False),
    "hack_cost": StatWord((PLAYER,), "The cards to discard for a `hack`, beside its price.", False),
    "share": StatWord((PLAYER,), "The treasures that a helper is owed."),
    "treasures": StatWord((MONSTER,), "The treasures that it leaves.", False),
    "kill_levels": StatWord((MONSTER,), "The levels for killing it.", False),
    "bonus": StatWord((CARD,), "The strength that it gives."),
    "gold": StatWord((CARD,), "What it sells for."),
    "hands": StatWord((CARD,), "The hands that it needs.", False),
    **dungeon.STATS,
}
LIMIT = StatWord((PLAYER,), "For each kind, tag or slot with a `limit`: how many one may have.")

DECLARED = StatWord((CARD,), "A number of the cards whose kind lists it under `stats`.")

# The numbers that an edition must give. All but the first two are the bases of stats.
EDITION_NUMBERS = (
    "min_players",
    "max_players",
    "starting_hand",
    "hand_limit",
    "hand_slots",
    "winning_level",
    "escape_target",
    "level_price",
)


def is_limit(stat: str) -> bool:
    return stat.endswith("_limit") and stat not in STATS


PERMISSIONS = {
    "win_ties": PermissionWord(PLAYER, False, "Your side wins with equal strength."),
    "win_combat": PermissionWord(PLAYER, True, "Your side can win on strength."),
    "get_help": PermissionWord(PLAYER, True, "Have a helper. Without it, a helper leaves."),
    "escape": PermissionWord(PLAYER, True, "Run away, by a roll or without one."),
    "pursue": PermissionWord(
        PLAYER, True, "On a monster. Whom it does not pursue escapes with no roll.", helps=False
    ),
    "count": PermissionWord(PLAYER, True, "Those cards change your side's strength.", True),
    "count_level": PermissionWord(PLAYER, True, "Your level adds to your strength."),
    "loot": PermissionWord(PLAYER, False, "Loot the room even after a combat."),
    "sell": PermissionWord(PLAYER, True, "Sell those items for levels.", True),
    "play": PermissionWord(
        PLAYER, True, "Play those cards, also to look for trouble, or use their abilities.", True
    ),
    "carry": PermissionWord(
        PLAYER, True, "Have those cards on your table. Without it, they are discarded.", True
    ),
    "receive": PermissionWord(
        PLAYER, True, "Get those cards. Without it, any that you draw are discarded.", True
    ),
    "equip": PermissionWord(PLAYER, True, "Change which of your items are in use."),
    "revive": PermissionWord(PLAYER, False, "Come back to life as soon as your body is looted."),
    "waste_levels": PermissionWord(
        PLAYER, False, "Sell or pay for more levels than you can gain, and stop short."
    ),
    "win_by_level": PermissionWord(PLAYER, True, "Win the game on reaching the winning level."),
    "give_help": PermissionWord(PLAYER, True, "Be a helper. Without it, a helper leaves."),
    "promise_plays": PermissionWord(
        PLAYER, True, "Offer to play cards from your hand, as a price for help."
    ),
    "win_at_once": PermissionWord(
        PLAYER, True, "Win as the last monster is beaten by a card. Without it, all may still act."
    ),
    "pass_for_human": PermissionWord(
        PLAYER, False, "While you ignore the drawbacks of your race, have a human's benefits too."
    ),
    "play_while_dead": PermissionWord(
        PLAYER, False, "While dead, get cards and play them on others."
    ),
    "reach_winning_level": PermissionWord(PLAYER, True, "Reach the winning level."),
    "ignore_drawbacks": PermissionWord(
        PLAYER, False, "Those races or classes give you their benefits only.", True
    ),
    "ignore_limits": PermissionWord(CARD, False, "It counts toward no slot, hand or other limit."),
    "ignore_restrictions": PermissionWord(CARD, False, "Its `only` does not apply."),
    "survive_death": PermissionWord(CARD, False, "It stays when its owner dies."),
    "function": PermissionWord(CARD, True, "It gives its bonus, its abilities and its trait."),
    "be_lost": PermissionWord(
        CARD, True, "It can be discarded, taken, sold or traded. Death takes it all the same."
    ),
    "be_given_up": PermissionWord(CARD, False, "Its owner may give it up at any time."),
    "follow_host": PermissionWord(CARD, False, "It goes along when its host changes hands."),
    "be_removed": PermissionWord(
        MONSTER, True, "A card can take it out of the combat, or end that."
    ),
    "decide_game": PermissionWord(MONSTER, False, "The fighter who kills it wins the game."),
    **dungeon.PERMISSIONS,
}


_AFTER = ("after",)

# fmt: off
EVENTS = {
    "turn": EventWord("Your turn. Cancelled, you skip it.", meets_monsters=False),
    "kick": EventWord("You kick open the door, and find `subject`. Cancelled, you find nothing.",
                      CARD, answered=True, meets_monsters=False),
    "loot": EventWord("You loot the room.", answered=True, meets_monsters=False),
    "charity": EventWord("You give away your excess cards.", answered=True, meets_monsters=False),
    "sale": EventWord("You sell items, for `amount` levels.", amount=True, timings=_AFTER,
                      meets_monsters=False),
    "trade": EventWord("You get the item `subject` in a trade.", CARD, timings=_AFTER),
    "hack": EventWord("You `hack` the space `subject`.", CARD, answered=True),
    "draw": EventWord("You draw `amount` cards.", amount=True, answered=True),
    "faceup_draw": EventWord("A `draw` that all see, such as kicking the door.", amount=True,
                             answered=True),
    "roll": EventWord("You roll a die, which shows `amount`.", amount=True, timings=_AFTER,
                      answered=True),
    "play": EventWord("You play the card `subject`.", CARD, answered=True),
    "curse": EventWord("The curse `subject` strikes you.", CARD, answered=True),
    "loss": EventWord("The card `subject` is discarded or taken from you, by the card `cause`.",
                      CARD, answered=True),
    "level_gain": EventWord("You gain `amount` levels.", amount=True, answered=True),
    "level_loss": EventWord("You lose `amount` levels.", amount=True, answered=True),
    "death": EventWord("You die.", answered=True),
    "revival": EventWord("You come back to life.", timings=_AFTER, meets_monsters=False),
    "combat": EventWord("Your combat. Cancelled, its monster is discarded.", answered=True),
    "arrival": EventWord("The monster `subject` enters your combat, first or later.", MONSTER,
                         timings=_AFTER, answered=True),
    "help": EventWord("The player `subject` becomes your helper.", PLAYER, answered=True),
    "refusal": EventWord("You refuse to help the player `subject`.", PLAYER, timings=_AFTER),
    "kill": EventWord("You get the levels for killing the monster `subject`. The treasure comes "
                      "later, in time for `after combat if since kill`.", MONSTER, answered=True),
    "flight": EventWord("You run from the monster `subject`, with whatever result.", MONSTER,
                        answered=True, cancels=False),
    "failed_escape": EventWord("Your roll to run from `subject` is too low, so far.", MONSTER,
                               timings=_AFTER, answered=True),
    "escape": EventWord("You get away from `subject`. Cancelled, you are caught.", MONSTER,
                        answered=True),
    "capture": EventWord("The monster `subject` does its Bad Stuff to you.", MONSTER,
                         answered=True),
    "getaway": EventWord("You have escaped every monster of a combat.", timings=_AFTER,
                         answered=True),
    **dungeon.EVENTS,
}
# fmt: on


# What an event's subject is called, where that is more than "a card".
SUBJECT_KINDS = {
    "curse": "curse",
    "trap": "trap",
    "crossing": "link",
    "entry": "room",
    "exploration": "room",
}

NOUNS = {
    "player": Described(PLAYER, "A living player."),
    "card": Described(CARD, "Any card but a curse that lies on a player."),
    "trait": Described(CARD, "A card that gives a trait: a race, a class or the like."),
    "side": Described(SIDE, "The munchkins or the monsters."),
}

ADJECTIVES = {
    "other": Described(PLAYER, "Not the player who acts."),
    "any": Described(PLAYER, "Whoever it may be: `1 curse of any player`."),
    "left": Described(PLAYER, "The next living player in turn order."),
    "right": Described(PLAYER, "The previous one."),
    "neighbouring": Described(PLAYER, "Left or right."),
    "active": Described(PLAYER, "It is their turn."),
    "fighter": Described(PLAYER, "The combat is theirs."),
    "helper": Described(PLAYER, "Helping the fighter."),
    "fighting": Described(PLAYER, "Fighter or helper."),
    "alone": Described(PLAYER, "The fighter, with no helper."),
    "losing": Described(PLAYER, "Fighting, on a side that is not winning."),
    "caught": Described(PLAYER, "Suffering a monster's Bad Stuff."),
    "dead": Described(PLAYER, "Dead, until the next turn starts."),
    "victorious": Described(PLAYER, "Has won the game."),
    "equipped": Described(CARD, "An item in use."),
    "unequipped": Described(CARD, "An item on the table, not in use."),
    "carried": Described(CARD, "On a player's table."),
    "held": Described(CARD, "In a player's hand."),
    "usable": Described(CARD, "An item whose `only` you meet, or a trait that you lack."),
    "faceup": Described(CARD, "Just drawn for all to see."),
    "killed": Described(MONSTER, "Killed in this combat, and not yet discarded."),
    "lone": Described(MONSTER, "The only monster that this combat has had."),
    "decisive": Described(CARD, "An item that would turn your losing combat into a win."),
    **dungeon.ADJECTIVES,
}

# Words that stand among the adjectives but change how the selector works.
MANNERS = {
    "random": "Picked by chance, not by a player.",
    "topmost": "Picked from the top of a pile.",
    "pure": "Before a trait: with its drawbacks, as in `if you are pure elf: lose 3 levels`.",
}

NAMES = {
    "you": Described(PLAYER, "The player whom the card concerns."),
    "they": Described(PLAYER, "In `for`, each player in turn."),
    "it": Described(CARD, "In `where`, and in `for` over cards, each thing in turn."),
    "target": Described(CARD, "What `target:` picked."),
    "this card": Described(CARD, "The card itself."),
    "this monster": Described(MONSTER, "The monster itself, or the one that an enhancer is on."),
    "host": Described(CARD, "The card that this one is attached to."),
    "original": Described(CARD, "The card that was transformed to this one."),
    "fighter": Described(PLAYER, "The player whose combat it is."),
    "helper": Described(PLAYER, "The player who helps, if any."),
    "munchkins": Described(SIDE, "Fighter and helper, as a side."),
    "monsters": Described(SIDE, "All monsters in the combat, as a side. In a `kill`, the killed."),
    "actor": Described(PLAYER, "The player to whom the event happens."),
    "subject": Described(CARD, "What the event is about."),
    "cause": Described(CARD, "The card whose effect brought the event about, if any."),
    "amount": Described(Type.NUMBER, "The event's number."),
    "unlimited": Described(Type.NUMBER, "No limit: `big_limit = unlimited`."),
}

ZONES = {
    "hand": "In your hand, or with `of` in another.",
    "play": "On your table, or with `of` on another: `of any player`.",
    "combat": "In the combat.",
    "discards": "In a discard pile.",
    "deck": "In a deck.",
    "reverse": "Of players: against the turn order.",
    **dungeon.ZONES,
}

TIMES = {
    "any time": "Whenever players have a chance to act, and before each run from a monster.",
    "your turn": "Your turn, with its combats. Also right after you get the card.",
    "any combat": "A combat is going on.",
    "your combat": "You are fighter or helper.",
}

PERIODS = {
    "turn": "`this turn`, `next turn`, `per turn`. For a curse in your turn, it is this one.",
    "combat": "`this combat`, `next combat`, `per combat`. Likewise for a curse in your combat.",
    "flight": "`this flight`, `per flight`: one player's run from one monster.",
    "roll": "`this roll`: one roll to run away.",
    "game": "`this game`, `per game`.",
}
PERIODS_IN_COMBAT = ("combat", "flight", "roll")

ORIGINS = {
    "published": "Its name, numbers and mechanics are those of a published card.",
    "completed": "A published card that is known in part. The set's authors added the rest.",
    "ours": "Invented by the set's authors.",
}

# What a scenario's players do: the places that each move takes, and which it must have.
MOVES = {
    "kicks": ("", "Kicks open the door."),
    "loots": ("", "Loots the room."),
    "ends": ("", "Ends the turn, with charity."),
    "passes": ("", "Passes once, even if that closes a combat."),
    "plays": ("CARD [on TARGET]", "Plays or uses a card. A monster goes looking for trouble."),
    "hacks": ("", "Pays the `cost` of the space that they are on, to hack it."),
    "carries": ("CARD", "Lays a one-shot on the table without using it."),
    "uses": ("ABILITY [on TARGET]", "Activates an ability, by its id."),
    "equips": ("CARD", "Puts an item to use."),
    "unequips": ("CARD", "Takes an item out of use."),
    "discards": ("CARD", "Gives up a race, a class or another card that can `be_given_up`."),
    "sells": ("CARDS", "Sells items for levels."),
    "offers": ("[CARDS] to PLAYER [for CARDS]", "Proposes a trade or a gift. A number is gold."),
    "asks": (
        "[PLAYER] offering N [with CARDS]",
        "Asks for help, for N treasures and those cards. The helper picks first, unless "
        "`last_pick` is among the cards. A number among them is gold. In the dungeon, with no "
        "player, it asks all who can come.",
    ),
    "withdraws": ("", "Leaves a combat, as a compelled helper may."),
    "chooses": ("ANSWERS", "Cards, players, a number, `option 2`, `yes`, `no` or `nothing`."),
    **dungeon.MOVES,
}

# The words that mean something in one turn structure only, by their sort.
STRUCTURES = {
    "table": {
        "verb": {"redirect_combat", "hack", "advance", "retreat"},
        "stat": {"hack_cost"},
        "permission": {"loot", "revive"},
        "event": {"kick", "loot", "hack"},
        "move": {"kicks", "loots", "hacks"},
    },
    "dungeon": {
        "verb": {each.key for each in dungeon.FORMS},
        "stat": set(dungeon.STATS),
        "permission": set(dungeon.PERMISSIONS),
        "event": set(dungeon.EVENTS),
        "adjective": set(dungeon.ADJECTIVES),
        "place": set(dungeon.ZONES),
        "move": set(dungeon.MOVES),
    },
}


def elsewhere(structure: str, sort: str, word: str) -> str | None:
    """The other turn structure, if a word belongs to that alone."""
    for name, words in STRUCTURES.items():
        if name != structure and word in words.get(sort, ()):
            return name
    return None


# No id can be one of these, since a sentence with it would read two ways.
RESERVED = frozenset(
    """
    after against all and are as before each for from has have if in is it next not of on or
    per target their they this to totalling until up where with you your
    """.split()  # noqa: SIM905
)
