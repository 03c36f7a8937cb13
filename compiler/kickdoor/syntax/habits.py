"""What authors write when they guess at the language, and what each guess gets wrong.

A habit is looked for only where an error already points, so it never displaces an author's word.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from kickdoor.diagnostics import Diagnostic, Span


class Habit(NamedTuple):
    looks: str  # a pattern; `^` also stands for the start of a statement after a colon
    mistake: str
    respelt: str = ""  # what replaces the match
    advice: str = ""  # where no one spelling is right

    def find(self, line: str) -> re.Match[str] | None:
        return re.search(self.looks.replace("^", r"(?:^|(?<=: ))", self.looks[0] == "^"), line)


_COMMON_VERBS = ("lose", "gain", "draw", "discard", "die", "take", "give", "roll", "win", "escape")
_WHO_ACTS = "a line starts with its verb, and `for` says who does it"
_HEADING = "a trigger starts with `before` or `after` and an event"
_DURATION = "a duration starts with `this`, `next`, `until` or `while`"
_IDENTITY = "to be something for a while is to count as it"
_BY_SIGN = "numbers are compared with a sign"
_BRACKETS = "an amount that is worked out goes in brackets"
_FROM_A_PILE = "a place follows `in`"
_NOT_ITSELF = "`other` is said of players, and `where` leaves a card out"
_DEED = rf"({'|'.join(_COMMON_VERBS)})s?\b(.*)"
_PERIOD = r"(turn|combat)s?\b"
_END = r"(?= as |$)"
_LAST = r"\b(?! (?:in|of|where|with)\b)"  # the last word of its selector

# fmt: off
HABITS = (
    # Who acts
    Habit(rf"^(?:you )?may {_DEED}", "an offer stands after `may:`", r"may: \1\2"),
    Habit(rf"^you (?:must )?{_DEED}", "a line starts with its verb, and is about you", r"\1\2"),
    Habit(rf"^(?:every(?:one|body)|(?:all|each|every) players?):? {_DEED}",
          _WHO_ACTS, r"for each player: \1\2"),
    Habit(rf"^(target|helper|fighter|(?:each other|left|right) player) {_DEED}",
          _WHO_ACTS, r"for \1: \2\3"),
    Habit(r"^(?:the )?monster (?:gets |has )?([+-] ?\d+)",
          "a modifier starts with the stat that it changes", r"strength of monsters \1"),
    Habit(r"^(?:(?:you )?gets? )?([+-] ?\d+)(?: (?:to )?(?:strength|bonus))?( (?:this|next) .*)",
          "a modifier starts with the stat that it changes", r"strength \1\2"),
    # Counts as
    Habit(r"^(?:you are|becomes?) (?:an? )?((?:not )?\w+ (?:this|next|until) .*)",
          _IDENTITY, r"counts as \1"),
    Habit(r"^becomes? (?:an? )?(\w+)$", _IDENTITY, r"counts as \1 this game"),
    Habit(r"(?<=counts as )an? (\w+)", "the word stands alone after `counts as`", r"\1"),
    Habit(r"^(?:treat|make) (.+?) (?:as|into) (?:an? )?(\w+)(.*)",
          _IDENTITY, r"for \1: counts as \2\3"),
    Habit(r"^is (\w+)$", "a card's keywords are its `tags`", r"tags: \1"),
    Habit(r"^(big|undead): (?:yes|true)$", "a card's keywords are its `tags`", r"tags: \1"),
    Habit(r"^usable (?:only )?by (\w+)(?: only)?$", "who may use it is a field", r"only: \1"),
    Habit(r"^worth (\d+)(?: gold)?$", "what it is worth is a field", r"gold: \1"),
    # Verbs
    Habit(r"^(?:swap|trade|exchange|switch) hands with (.+)",
          "`swap` names the cards on each side, and then the player",
          r"swap all cards in hand for all cards in hand from \1"),
    Habit(r"^(?:swap|trade|exchange) (?!level)(.+) with (?!highest|lowest)(.+)",
          "`swap` names the cards on each side, and then the player", r"swap \1 for \1 from \2"),
    Habit(r"^look at (.+)", "the verb for looking is `peek`", r"peek \1"),
    Habit(r"^steal\b", "the verb for stealing is `take`", "take"),
    Habit(r"^(?:go up|level up)(?: a| 1| one)?(?: level)?$", "levels are gained", "gain 1 level"),
    Habit(r"^go up (\w+ levels)", "levels are gained", r"gain \1"),
    Habit(r"^go down (\w+ levels?)", "levels are lost", r"lose \1"),
    Habit(r"^(?:gain|get) (\w+ (?:treasure|door)s?)$", "cards are drawn", r"draw \1"),
    Habit(r"^(gain|lose|draw) (level|treasure|door)$", "this needs a number", r"\1 1 \2"),
    Habit(r"^destroy\b", "the verb for destroying is `lose`", "lose"),
    Habit(r"^draw (\w+) (\w+) face[- ]?up$", "`faceup` goes before the deck", r"draw \1 faceup \2"),
    Habit(r"^(draw \w+ \w+) face[- ]?down$", "a draw is face down anyway", r"\1"),
    Habit(r"^death$", "the verb is `die`", "die"),
    Habit(r"^(?:(?:run away|flee)(?: automatically)?|escape automatically)$",
          "`escape` says from what", "escape from all monsters"),
    Habit(r"^kick (?:open )?(?:the |a |another )?door(?: again)?$",
          "there is one way to write another kick", "kick again"),
    Habit(r"^(?:put|place|return) (.+?) (?:on|to|at) (?:the )?bottom of .*",
          "a card always goes back to its own deck", r"return \1 to bottom"),
    Habit(r"^(?:put|place|return) (.+?) (?:back )?(?:on|to) (?:the )?top of .*",
          "a card always goes back to its own deck", r"return \1 to deck"),
    Habit(r"^(?:put|place) (.+?) (?:back )?(?:on|in|into) (?:the |its )?deck$",
          "a card always goes back to its own deck", r"return \1 to deck"),
    Habit(r"^shuffle (.+?) (?:back )?into .*",
          "a card always goes back to its own deck", r"shuffle \1"),
    Habit(r"^(?:spend|use) (\d+ \w+)$",
          "counters are added and subtracted", r"subtract \1 from this card"),
    Habit(r"^remove (\d+ \w+ from this card)$",
          "counters are added and subtracted", r"subtract \1"),
    Habit(r"^add (\d+ \w+)$", "this does not say where the counters go", r"add \1 to this card"),
    Habit(r"^(?:choose|pick|name|guess) (?:1|a) number\b",
          "a number is named from a range", "name 1 to 6"),
    Habit(r"^(?:skip|miss|lose) (?:your |a |1 )?(?:next )?turn\b",
          "to miss a turn, cancel it when it comes",
          advice="give the card a trigger `before turn:`, with `cancel` and `discard this card`; "
          "`kickdoor explain miss a turn` shows it"),
    Habit(r"^draw .* keep .*", "drawing and keeping are two steps",
          advice="write `draw 3 treasures as found`, and under it `discard 2 of found`"),
    Habit(r"^(?:lose|discard) ((?:\d+ )?\w+) or ((?:\d+ )?\w+)$",
          "a choice between two losses needs `either:`",
          advice=r"write `either: lose \1`, and under it `or: lose \2`"),
    # Amounts
    Habit(r"^(gain|lose|draw) (\d+) (\w+?)s? (?:per|for each|for every) (.+)",
          _BRACKETS, r"\1 (\2 per \4) \3s"),
    Habit(r"^lose half (?:of )?your levels?$", _BRACKETS, "lose (half of your level) levels"),
    Habit(r"^(lose|discard) half (?:of )?your (?!level)(.+)",
          _BRACKETS, r"\1 (half of your \2) \2"),
    Habit(r"^(?:double (\w+)|(\w+) ?[x*×] ?2)\b(.*)",
          "a modifier adds, subtracts or sets; to double a stat, add it", r"\1\2 + \1\2\3"),
    # Selectors
    Habit(r"\b(?:one|two|1|2)[-_]hand(?:ed)? item",
          "the hands that an item needs are a stat",
          advice="write `item where (hands of it = 1)`, or `handheld item` for any number"),
    Habit(r"\bhand (items?)\b", "an item that is held in the hands is `handheld`", r"handheld \1"),
    Habit(r"(?:(?<=lose )|(?<=discard )|(?<=reveal ))(?:your |the )?(?:entire |whole )?hand" + _END,
          "a hand is a place, and the verb needs its cards", "all cards in hand"),
    Habit(r"\b(?:your |the |1 )?(?:best|highest bonus) item\b",
          "`with highest` picks the best, by a stat", "1 item with highest bonus"),
    Habit(r"\b(?:the )?(top|bottom) (\d+) (\w+)" + _END,
          "the ends of a pile are `topmost` and `bottommost`", r"\2 \1most \3 in deck"),
    Habit(r"\b(?:the )?(top|bottom) (\d+)(?= \w+ in )",
          "the ends of a pile are `topmost` and `bottommost`", r"\2 \1most"),
    Habit(r"\b(?:the )?(top|bottom) (\w+) of (?:the )?(deck|discards)\b",
          "the ends of a pile are `topmost` and `bottommost`", r"1 \1most \2 in \3"),
    Habit(r"(\w+) of your choice\b", "the player who acts picks anyway", r"\1"),
    Habit(r"\bfrom (?:the |your )?(hand|deck|discards|middle)\b", _FROM_A_PILE, r"in \1"),
    Habit(r"\b(?:from|in) (?:the )?discard(?: pile)?\b", _FROM_A_PILE, "in discards"),
    Habit(r"\b(?:the )?player (?:on|to) (?:your|the) (left|right)\b",
          "a neighbour is `left player` or `right player`", r"\1 player"),
    Habit(r"\bwith (?:the )?most ([\w ]+?)(?= as |:|$)",
          "`with` takes `highest` or `lowest`, and a number", r"with highest (number of \1)"),
    Habit(r"\bwith (?:the )?(?:fewest|least) ([\w ]+?)(?= as |:|$)",
          "`with` takes `highest` or `lowest`, and a number", r"with lowest (number of \1)"),
    Habit(r"\b(?:except|but not|other than) (\w+)",
          "`where` narrows a selector", r"where (it is not \1)"),
    Habit(r"\bother (monsters?)" + _LAST, _NOT_ITSELF,
          advice=r"write `\1 where (it is not this monster)`, or count `(number of monsters - 1)`"),
    Habit(r"\bother ((?:item|card)s?)" + _LAST, _NOT_ITSELF, r"\1 where (it is not this card)"),
    Habit(r"\b(?:vs\.?|versus)(?= )", "the word is `against`", "against"),
    # Durations
    Habit(rf"\b(?:for|in(?! this)|during) (?:your |the )?(this|next(?: \d+)?) ({_PERIOD})",
          _DURATION, r"\1 \2"),
    Habit(rf"(?<=\d )your (next(?: \d+)? {_PERIOD})", _DURATION, r"\1"),
    Habit(rf"\bfor (\d+ {_PERIOD})", _DURATION, r"next \1"),
    Habit(rf"\b(?:until (?:the )?end|for the rest) of (?:the |this |your )?(game|{_PERIOD})",
          _DURATION, r"this \1"),
    Habit(r"\b(this|next|per) (?:fight|battle)\b", "a fight is a `combat`", r"\1 combat"),
    Habit(rf"\bfor (?:one|a) {_PERIOD}", _DURATION, advice=r"write `this \1` or `next \1`"),
    Habit(r"\b(?:permanently|for ?ever)$", _DURATION, "this game"),
    # Tests
    Habit(r"\byou (?:have no|do(?:n['’]t| not) have(?: an?y?)?|are not wearing) (\w+)",
          "`not` goes before the whole test", r"not you have \1"),
    Habit(r"\byou (?:are wearing|wear) (\w+)", "what is worn is had", r"you have \1"),
    Habit(r"\byou are level (\d+)", "a level is a number, and is compared", r"your level = \1"),
    Habit(r"\b(is|are) an? (\w+)", "a test needs no `a`", r"\1 \2"),
    Habit(r"\bis at least (\w+)", _BY_SIGN, r">= \1"),
    Habit(r"\bis at most (\w+)", _BY_SIGN, r"<= \1"),
    Habit(r"\bis (?:(?:greater|higher|more) than|above|over) (\w+)", _BY_SIGN, r"> \1"),
    Habit(r"\bis (?:(?:less|lower) than|below|under) (\w+)", _BY_SIGN, r"< \1"),
    Habit(r"\byou have more than (\d+) ([^:]+)", _BY_SIGN, r"number of \2 > \1"),
    Habit(r"\bunless ([^:]+)", "there is no `unless`", r"if not (\1)"),
    Habit(r"(?<=\S) (while|until) ((?:you|they|it|not|your(?! next)|their(?! next)) .*)",
          "the test of a duration goes in brackets", r" \1 (\2)"),
    Habit(r"(?<=\S) as long as (.+)", "that is `while`, and a test in brackets", r" while (\1)"),
    Habit(r"^while ([^:]+): (.+)", "a modifier holds while its `if` does", r"\2 if \1"),
    # Permissions
    Habit(r"(?<=cannot )(?:run away|flee)\b", "running away is `escape`", "escape"),
    Habit(r"(?<=cannot )be helped\b", "that permission is `get_help`", "get_help"),
    Habit(r"(?<=cannot )look for trouble\b", "that permission is `seek_trouble`", "seek_trouble"),
    Habit(r"^cannot (?:be cursed|gain levels|draw)\b.*", "to forbid an event, cancel it",
          advice="give the card a trigger, such as `before curse: cancel` or "
          "`before level_gain: cancel`"),
    Habit(r"^immune to (?:curses|traps)$", "to be immune is to cancel the event",
          "before curse: cancel"),
    # Triggers
    Habit(r"^(?:on|at) (?:the )?start of (?:your |each )?(turn|combat):", _HEADING, r"before \1:"),
    Habit(r"^(?:on|at) (?:the )?end of (?:your |each )?(turn|combat):", _HEADING, r"after \1:"),
    Habit(r"^(?:on|when|whenever) [^:]+:.*", _HEADING,
          advice="write it like `after kill:`; `kickdoor explain events` lists the events"),
    Habit(r"(?:(?<=before )|(?<=after ))run(?:ning)?[_ ]away\b",
          "running away is `flight`", "flight"),
    Habit(r"(?<=after )(?:win|winning|victory)\b", "that event is `won_combat`", "won_combat"),
    Habit(r"(?<=after )(?:lose|losing|defeat)\b", "that event is `lost_combat`", "lost_combat"),
    Habit(r"^(?:once|twice) (?:per|a|each) \w+.*", "what a player may do so often is an ability",
          advice='write `ability <id> "<Name>":`, with `limit: 1 per turn` and `effect:` under it'),
    Habit(r"^(?:uses|charges): \d+", "a number that is used up is a counter, and is declared first",
          advice='write `counter charges "Charge"` at the margin, and `charges: 3` here'),
)
# fmt: on

_LONGEST_LINE = 200


def named(found: Diagnostic) -> Diagnostic:
    """An error, in the words of the habit that caused it if there is one."""
    source, number = found.span.source, found.span.line
    written = source.line_text(number)
    line = written.partition("#")[0].strip()
    is_code = written[:1].isspace() and '"' not in line and len(line) <= _LONGEST_LINE
    if found.severity != "error" or not is_code:
        return found
    start = source.line_starts[number - 1] + written.find(line)
    for habit in HABITS:
        if not (match := habit.find(line)):
            continue
        span = Span(source, start + match.start(), start + match.end())
        if span.start > found.span.end or found.span.start > span.end:
            continue
        if habit.advice:
            return replace(found, span=span, message=habit.mistake, help=match.expand(habit.advice))
        fix = (Span(source, start, start + len(line)), mended := _respelt(line))
        return replace(found, span=span, message=habit.mistake, help=f"write `{mended}`", fix=fix)
    return found


def _respelt(line: str) -> str:
    for habit in HABITS:
        if habit.respelt and (match := habit.find(line)):
            line = line[: match.start()] + match.expand(habit.respelt) + line[match.end() :]
    return line
