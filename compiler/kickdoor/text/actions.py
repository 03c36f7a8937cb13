"""An action as a verb with its objects."""

from dataclasses import replace
from itertools import takewhile

from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.walk import find
from kickdoor.model.words import FORMS
from kickdoor.model.words.forms import Takes
from kickdoor.text import amounts, groups, idioms, nouns, selectors, times
from kickdoor.text.phrase import Filling, Phrase, say
from kickdoor.text.plan import members
from kickdoor.text.plan.logic import HELPER
from kickdoor.text.plan.simplify import substituted
from kickdoor.text.voice import Voice

_UNITS = {Takes.LEVELS: "noun.level", Takes.WINNING_LEVELS: "noun.level"}
_UNITS |= {Takes.GOLD: "unit.gold", Takes.HEALTH: "unit.health", Takes.MOVE: "unit.move"}
_HALVED = {f"lose_{stat}": stat for stat in ("gold", "health")}
_HALVED |= {"lose_levels": "level", "drop_gold": "gold"}
_PICKS = ("choose", "attach", "transform")  # after which "an Item" could be anybody's
# Their place, after "for each …", would seem to be where the counted things are.
_PLACING = ("add", "subtract", "give", "draw_faceup", "display", *members.TO_DECK)
_CHANGES = {"increase": "more", "decrease": "fewer"}
_INDIRECT = ("suffer", "copy")  # whose object is no object in print: "a twin of"

# For `increase` and `decrease`: the verb that an event's player does, and what its amount counts.
_AMOUNTS = {"draw": ("draw", "noun.card"), "faceup_draw": ("draw_faceup", "noun.card")}
_AMOUNTS |= {"reward": ("draw", "deck.treasure"), "hit": ("lose_health", "unit.health")}
_AMOUNTS |= {"level_gain": ("gain_levels", "noun.level")}
_AMOUNTS |= {"level_loss": ("lose_levels", "noun.level")}


def predicate(voice: Voice, action: e.Action) -> list[Phrase]:
    rolled = []
    voice.focus.next_clause()
    if dice := _leading_dice(action):
        rolled.append(say("verb.roll", what=amounts.number(voice, dice)))
        voice.pending["dice"] = rolled[0]
    if voice.can_say("defined") and (formula := _formula(voice, action)):
        verb = _verb(voice, substituted(action, formula, amounts.UNKNOWN))
        verb = say("fluent.defined", noun=verb, n=amounts.number(voice, formula))
    else:
        verb = _verb(voice, action)
    if action is voice.replacing:
        verb = say("fluent.in_place", noun=verb, object=verb.gaps.get("what"))
    is_of_things = all(isinstance(each, e.Things) for each in action.arguments)
    is_of_things |= action.verb in ("add", "subtract")  # no verb for cards takes a counter
    if rolled or action.verb == "copy" or not is_of_things:
        voice.focus.mention(action, verb)  # a level or a die could be taken for "it" too
    elif action.binding and action.arguments:
        voice.focus.rename(action.arguments[0], action.binding)
    if action.binding and nouns.is_labelled(voice, action.binding):
        label = voice.wording.label(voice.card, action.binding.id)
        verb = say("verb.labelled", verb=verb, label=label)
    return [*rolled, verb]


def _formula(voice: Voice, action: e.Action) -> e.Number | None:
    """A number that says how many, and is too long to stand in the middle of a clause."""
    first = action.arguments[0] if action.arguments else None
    is_brief = "brief" in voice.wording.book.features("pick.as_many")
    if isinstance(first, e.Selector) and (quantity := first.quantity):
        if quantity.stat:
            is_sum = isinstance(quantity.amount, e.Arithmetic) and quantity.stat == "gold"
            return quantity.amount if is_sum and not is_brief else None
        if idioms.is_half(voice, first) or idioms.kept(voice, first):
            return None
        if quantity.order in e.IN_A_PILE and not amounts.is_short(voice, quantity.amount):
            return quantity.amount
        first = quantity.amount
    elif first and FORMS[action.verb].takes[0][1] in (Takes.NUMBER, Takes.DICE, Takes.LEVEL):
        return None
    if _takes_half(voice, action):
        return None
    if first == amounts.AMOUNT and action.verb in ("add", "subtract"):  # a place follows
        return None if amounts.is_short(voice, amounts.AMOUNT) else amounts.AMOUNT
    if isinstance(first, e.Number) and (rate := amounts.rate(voice, first)):
        is_all = getattr(first, "owner", None) == action.arguments[-1]
        return first if action.verb in _PLACING and rate is not first and not is_all else None
    if not isinstance(first, e.Arithmetic):
        return None
    is_nested = len(list(find(e.Arithmetic, first))) > 1 and first.operator not in ("+", "-")
    whole = amounts.halved(first)
    is_short = isinstance(whole, e.Name | e.Dice) and amounts.is_short(voice, whole)
    is_short &= voice.references.verbs.get(getattr(whole, "id", "")) != "name"
    # "Levels equal to the result minus 2" may do, where no place follows the noun.
    is_brief &= first == action.arguments[0] and first.operator in ("+", "-", "*")
    has_dice = len(list(find(e.Dice, first))) > 1
    return None if is_nested or is_short or is_brief or has_dice else first


def _takes_half(voice: Voice, action: e.Action) -> bool:
    """Whether its player parts with half of the levels, gold or health that they have."""
    stat = _HALVED.get(action.verb)
    is_half = stat and amounts.halved(action.arguments[0]) == e.Stat(stat, action.actor)
    return bool(is_half) and voice.can_say("half")


def _verb(voice: Voice, action: e.Action) -> Phrase:
    if action.verb == "display":
        voice.places.add("middle")
    if action.verb == "swap":
        return _swap(voice, action)
    if action.verb == "kick" and times.is_mid_combat(voice) and voice.can_say("kick_after"):
        return say("fluent.kick_after")
    helpers = (it.each == action.actor for it in find(e.For, voice.ability) if it.members == HELPER)
    if action.verb == "dismiss" and any(helpers) and voice.can_say("leave"):
        return say("fluent.leave")
    if joins_from_hand(voice, action):
        return say("fluent.play_into")
    if action.verb == "cancel" and (cancelled := _cancel(voice)):
        return cancelled
    if action.verb in _CHANGES and (changed := _more_or_fewer(voice, action)):
        return changed
    arguments, gaps = list(action.arguments), dict[str, Filling]()
    owner = action.actor if _implies_owner(action) else None
    whose = nouns.pronoun(voice, action.actor)
    for preposition, takes in FORMS[action.verb].takes:
        if not takes.is_literal:
            is_object = not preposition and action.verb not in _INDIRECT
            match action.verb, arguments:
                case "peek", [e.Selector(zone="hand") as cards]:  # they stay where they are
                    said: Filling = idioms.hand(voice, cards, owner)
                case "reveal", [e.Selector(zone="hand", quantity=None) as cards] if (
                    cards.holder != owner
                ):
                    said = idioms.hand(voice, cards, owner)
                case _, [e.Arithmetic() as half] if _takes_half(voice, action):
                    whole = say("pick.own_plural", "plural", noun=say(_UNITS[takes]), whose=whose)
                    up = "rounded_up" * (half.operator == "/ up")
                    said = say("fluent.half", "owned", up, what=whole)
                case _:
                    said = _argument(voice, owner, takes, arguments, is_object)
            gaps[preposition or "what"] = said
    is_cost = any(action is each for each in find(e.Action, voice.costs))
    is_self = action.verb == "move" and action.arguments[0] == action.actor
    earlier = takewhile(lambda each: each is not action, find(e.Action, voice.ability))
    is_roll = action.verb == "roll" and voice.references.is_marked(action.binding)
    again = "again" * (is_roll and any(each.arguments == action.arguments for each in earlier))
    features = [voice.event and f"of_{voice.event}", "cost" * is_cost, "self" * is_self, again]
    features += ["anyones" * (not voice.is_own_event and action.actor == e.YOU)]
    features += ["explained" * (action.verb == "recruit" and voice.can_say("no_forcing"))]
    match action.verb, action.arguments:
        case "return_to_hand", (e.Selector(holder=holder),):
            features.append("own" if holder == action.actor else "theirs" * bool(holder))
        case "increase", (e.Name(id="amount", bound=False),):
            features.append("doubled")
        case "decrease", (e.Arithmetic(rounding) as half,) if (
            amounts.halved(half) == amounts.AMOUNT
        ):
            features += ["halved", "rounded_up" * (rounding == "/")]  # of what is left
        case "subtract", (amount, e.Term() as unit, e.Name() as payer) if amount == e.Stat(
            unit.id, payer
        ):
            key = "pick.all_own" if payer == action.actor else "pick.all"
            gaps["what"] = say(key, "plural", noun=voice.term(unit), whose=whose)
    verb = say(f"verb.{action.verb}", *features, **gaps, whose=whose)
    match action:
        case e.Action(verb="add" | "subtract", arguments=(_, _, e.Name() | e.Selector() as bearer)):
            return verb.marked(f"on_{bearer.type}", "self" * (bearer == action.actor))
        case e.Action(arguments=(e.Name() | e.Selector() as put,)) if (
            action.verb in members.TO_DECK
        ):
            return groups.placed(voice, verb, put)
    return verb


def _implies_owner(action: e.Action) -> bool:
    """Whether it goes without saying that the cards are its player's own."""
    match action.arguments:
        case (e.Selector(zone="table", quantity=e.Quantity(e.Integer(), stat=None), filters=()),):
            return action.verb not in (*_PICKS, *members.TO_DECK, "display")
    return action.verb not in _PICKS


def joins_from_hand(voice: Voice, action: e.Action) -> bool:
    is_held = getattr(voice.ability, "works", "") == "hand" and voice.can_say("play_into")
    is_itself = action.arguments in ((e.THIS_CARD,), (e.THIS_MONSTER,))
    return is_held and is_itself and (action.verb, action.actor) == ("summon", e.YOU)


def _cancel(voice: Voice) -> Phrase | None:
    """ "Cancel it", right after the Curse was named. Either way, it can be "it" from here on."""
    if voice.event not in ("curse", "trap"):
        return None
    struck = e.THIS_CARD if voice.card.role == Role.HAZARD else times.subject_of(voice.event)
    what = nouns.topic(voice, struck)
    if what.key != "fluent.it" or not voice.can_say("cancel"):
        return None
    return say("fluent.cancel", f"of_{voice.event}", what=what)


def _swap(voice: Voice, action: e.Action) -> Phrase:
    """The other player is named once, and what they give is "theirs"."""
    mine, theirs, other = (each for each in action.arguments if isinstance(each, e.Things))
    owner = None if getattr(mine, "zone", "") == "table" else action.actor
    given, partner = nouns.things(voice, mine, owner), nouns.again(voice, other)
    if isinstance(theirs, e.Selector) and theirs.holder == other:
        taken = selectors.selector(voice, theirs, whose=nouns.pronoun(voice, other))
    else:
        taken = nouns.things(voice, theirs)
    hands = "hands" * (given.key == taken.key == "pick.hand")
    gaps = {"what": given, "for": taken, "from": partner}
    return say("verb.swap", hands, **gaps, whose=nouns.pronoun(voice, action.actor))


def _more_or_fewer(voice: Voice, action: e.Action) -> Phrase | None:
    """ "Draw 1 more Treasure", where the one who acts is the one to whom the event happens."""
    (amount,), is_own = action.arguments, voice.is_own_event and action.actor == e.YOU
    is_own &= isinstance(amount, e.Integer) or voice.can_say("defined")
    is_relative = amounts.AMOUNT in (amount, amounts.halved(amount))
    if not (is_own and voice.event in _AMOUNTS and isinstance(amount, e.Number)) or is_relative:
        return None
    verb, unit = _AMOUNTS[voice.event]
    key, n = f"pick.{_CHANGES[action.verb]}", amounts.number(voice, amount)
    size = n if isinstance(n, int) else amounts.UNKNOWN.id
    what = say(key, "singular" if n == 1 else "plural", noun=say(unit), n=size)
    said = say(f"verb.{verb}", what=what)
    return said if size == n else say("fluent.defined", noun=said, n=n)


def _leading_dice(action: e.Action) -> e.Dice | None:
    """The dice of `lose d6 cards`, which read better as "roll a die and lose that many"."""
    if len(list(find(e.Dice, action.arguments))) != 1:
        return None
    first = action.arguments[0]
    if isinstance(first, e.Selector) and first.quantity:
        first = first.quantity.amount
    elif FORMS[action.verb].takes[0][1] in (Takes.NUMBER, Takes.DICE, Takes.LEVEL):
        return None
    return next(find(e.Dice, first), None) if isinstance(first, e.Dice | e.Arithmetic) else None


def _argument(
    voice: Voice,
    actor: e.Things | None,
    takes: Takes,
    arguments: list[e.Number | e.Things | e.Term],
    is_object: bool,
) -> Filling:
    value = arguments.pop(0)
    if isinstance(value, e.Term):
        return voice.term(value)
    is_monster = takes == Takes.MONSTERS and value != e.THIS_CARD  # as the verb shows
    if is_monster and isinstance(value, e.Name) and value.type == e.Type.CARD:
        return nouns.things(voice, replace(value, noun=nouns.GENERAL[e.Type.MONSTER]))
    if isinstance(value, e.Selector) or (isinstance(value, e.Name) and value.type != e.Type.NUMBER):
        if isinstance(value, e.Name) and not is_object:
            return nouns.again(voice, value)
        return nouns.topic(voice, value, actor)
    if takes in (Takes.NUMBER, Takes.DICE):
        return amounts.number(voice, value)
    if takes in _UNITS:
        return amounts.measure(voice, value, say(_UNITS[takes]))
    unit = arguments.pop(0)  # a deck or a counter
    assert isinstance(unit, e.Term)
    return amounts.measure(voice, value, voice.term(unit))
