"""Puts what the sentences mean where it belongs on a card: a field, an ability or its effect."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from kickdoor.model.cards import Role
from kickdoor.model.words import PERIODS, PERMISSIONS, STATS, VERBS
from kickdoor.reading.discourse import bracketed, having, join, require, resolve, with_tests
from kickdoor.reading.outline import Line, walk
from kickdoor.reading.sentences import Sentence, Status
from kickdoor.syntax.builder import quoted
from kickdoor.text.spelling import identifier

PLAYED = (Role.CURSE, Role.ONESHOT, Role.ACTION, Role.SPACE)
_TIMED = (Role.ONESHOT, Role.ACTION, Role.SPACE, Role.ENHANCER)  # by the player who plays them
_OF_A_USE = ("when:", "limit:", "works:", "target:", "cost")
_MODIFIER = re.compile(r"(?:can|cannot|counts as) |[^\"]*? (?:[+-]|[<>]?= )")
_LASTING = re.compile(rf"\b(?:this|next) (?:{'|'.join(PERIODS)}|\d+ \w+)\b|\buntil\b")
_LATER = re.compile(r"\b(?:next|until) .*")
_OF_A_FIGHT = [id for id, stat in STATS.items() if stat.matters_in.is_in_combat or stat.as_strength]
_OF_A_FIGHT += [id for id, word in PERMISSIONS.items() if word.matters_in.is_in_combat]
_IN_A_FIGHT = re.compile(rf"\b({'|'.join(_OF_A_FIGHT)})\b")
_FROM_ELSEWHERE = re.compile(r" (of|from) |in (?!hand|play)|\b(it\d*|subject|target|this)\b")
_BARE_BONUS = re.compile(r"strength(?: of this monster)? [+-]\d+")
_THEY = re.compile(r"\bthey (are|have)\b")  # at anyone's moment, the one whose it is
_ROLL = re.compile(r"(?:your )?escape [+-]")


@dataclass
class Paragraph:
    """Sentences that belong together: those after a heading such as "Backstabbing:"."""

    name: str
    lines: list[Line] = field(default_factory=list)
    is_named: bool = False


def share_duration(lines: list[Line]) -> None:
    """In "-1 in your next combat, and nobody may help you", both last as long."""
    modifiers = [line for line in walk(lines) if _is_modifier(line) and " if " not in line.text]
    if len(said := {x[0] for line in modifiers if (x := _LATER.search(line.text))}) == 1:
        for line in (each for each in modifiers if not _LASTING.search(each.text)):
            line.text += f" {min(said)}"


def add(block: list[Line], new: list[Line]) -> None:
    """An action that follows a trigger goes on where the trigger left off."""
    for line in new:
        last = next((each for each in reversed(block) if not _is_field(each)), None)
        goes_on = line.word.isupper() or not (_is_standing(line) or line.is_trigger)
        goes_on &= all(each.word != "when:" for each in new)
        inner = last.body if last and last.is_trigger and goes_on else block
        has_test = last and re.search(" (if|against) ", last.text)  # but no block to go on in
        require(line, not (has_test and line.word in ("OTHERS", "THEY")))
        require(line, line.word != "may" or inner is block)  # then, or at any time?
        if line.word == "ALWAYS" or _is_field(line):
            block.insert(len(block) if line.word == "limit:" and not last else 0, line)
        else:
            join(inner, [line])


def members(role: Role, paragraphs: list[Paragraph], bad_stuff: list[Line]) -> list[Line]:
    monster = "this monster" if role in (Role.MONSTER, Role.ENHANCER) else None
    found, ids = list[Line](), Counter[str]()
    for paragraph in paragraphs:
        resolve(paragraph.lines, monster)
        id = identifier(paragraph.name, "use") if paragraph.is_named else "use"
        ids[id] += 1
        found += _placed(role, paragraph, f"{id}_{ids[id]}" if ids[id] > 1 else id)
    resolve(bad_stuff, monster)
    found += [line for each in bad_stuff if each.word == "ALWAYS" for line in each.body]
    if suffered := [line for line in bad_stuff if line.word != "ALWAYS"]:
        found.append(Line("bad stuff", suffered[0].sentence, suffered))
    for line in walk(each for each in found if each.is_trigger and each.rest.startswith("any ")):
        line.text = _THEY.sub(r"actor \1", line.text) if line.word != "manual" else line.text
    _simplify(found, role)
    for line in (each for each in walk(found) if each.word in ("take", "peek")):
        require(line, _FROM_ELSEWHERE.search(line.text.split(" as ")[0]))  # or else, whose cards?
    return found


def _placed(role: Role, paragraph: Paragraph, id: str) -> list[Line]:
    own, use, actions = _sorted(role, paragraph)
    is_played = role in PLAYED and not paragraph.is_named
    is_offered = paragraph.is_named or any(line.word == "may" for line in walk(actions))
    is_ability = bool(actions) and not is_played and (is_offered or not use)
    has_unread = any(line.is_unread for line in paragraph.lines)
    lasting = [line for line in own if not _is_field(line) and line.word != "manual"]
    for line in lasting:
        require(line, not (is_played and has_unread))  # which may end it, or exempt someone
        is_bare = role == Role.MONSTER and _BARE_BONUS.fullmatch(line.text)
        require(line, not (is_bare and line.sentence))  # an earlier sentence says against whom
    for line in (each for each in use if each.word in ("when:", "limit:")):
        # It holds for the whole use, and so may not belong to only a part, or to anything else.
        said_with = [each for each in (*lasting, *actions) if each.sentence == line.sentence]
        require(line, said_with[:1] in ([], actions[:1]) or role == Role.ENHANCER)
        is_of_card = line.word == "when:" and (role in _TIMED or not (said_with or has_unread))
        require(line, is_ability or is_of_card)
    _give_duration([*actions, *(line for line in own if line.is_trigger)])
    if is_ability:
        return [*own, _ability(id, paragraph, use, actions)]
    return [*use, *own, *(Line("effect", first.sentence, actions) for first in actions[:1])]


def _sorted(role: Role, paragraph: Paragraph) -> tuple[list[Line], list[Line], list[Line]]:
    """What the card has of its own, the fields of its use, and the actions of that use."""
    own, use, actions = list[Line](), list[Line](), list[Line]()
    tops = (line for line in paragraph.lines if line.word != "ability")
    for block in (paragraph.lines, *(line.body for line in walk(tops))):
        use += [line for line in block if line.word in _OF_A_USE]  # wherever it was said
        block[:] = [line for line in block if line not in use]
    for group in _groups(paragraph.lines):
        first, is_timed = group[0], any("combat" in line.text for line in use)
        is_brief = role == Role.ONESHOT or (role == Role.ACTION and is_timed)  # so is its bare +3
        is_chosen = role == Role.ONESHOT or (use and paragraph.is_named) or _is_second_try(first)
        if role == Role.MONSTER and not (first.is_trigger or paragraph.is_named or use):
            _outlast_combat(group)
        if first.word == "ALWAYS":
            own += first.body
        elif first.is_trigger and is_chosen:
            use = [line for line in use if line.word != "when:"]
            is_unlimited = role != Role.ONESHOT and all(line.word != "limit:" for line in use)
            if is_unlimited and _is_second_try(first):
                use.append(Line("limit: 1 per flight", first.sentence))
            use.append(Line(f"when: {first.text}", first.sentence))
            actions += first.body
        elif first.word == "manual":
            (actions or own).append(first)
        elif _is_field(first) or first.is_trigger or first.word == "ability":
            own.append(first)
        elif all(map(_is_standing, group)) and not is_brief:
            own += _standing(group, [])
        else:
            actions += group
    return own, use, actions


def _is_second_try(line: Line) -> bool:
    """As a trigger, it would be offered again after each failure."""
    words = {each.word for each in walk(line.body)}
    return line.text == "after failed_escape" and {"may", "reroll"} <= words


def _outlast_combat(group: list[Line]) -> None:
    """A monster's modifier holds for its combat anyway."""
    if not any(line.word in (*VERBS, "may") and not _is_modifier(line) for line in walk(group)):
        for line in (each for each in walk(group) if each.word != "manual"):
            line.text = line.text.replace(" this combat", "")


def _ability(id: str, paragraph: Paragraph, use: list[Line], body: list[Line]) -> Line:
    """What a player may do with a card in play. The first part of an offer is its cost."""
    sentence, tests = body[0].sentence, list[str]()
    for line in body:  # a later offer may be another ability
        require(line, line.word != "may" or line.sentence == sentence or paragraph.is_named)
    while len(body) == 1 and body[0].word == "if":
        tests, body = [*tests, bracketed(body[0].rest)], body[0].body
    if body[0].text == "may" and not any(line.word == "else" for line in body[1:3]):
        cost, bought = body[0].body, body[1].body if body[1:] and body[1].word == "then" else []
        body = [*bought, *body[2 if bought else 1 :]]
        use = [*use, Line("cost" if body else "effect", sentence, cost)]
    else:
        require(body[0], paragraph.is_named or use)
    if tests:
        times = [line for line in use if line.word == "when:"]
        is_moment = times and Line(times[0].rest, 0).is_trigger and " if " not in times[0].text
        when = f"{times[0].text} {'if' if is_moment else 'and'} " if times else "when: "
        use = [Line(when + " and ".join(tests), sentence), *(x for x in use if x not in times)]
    name = paragraph.name.replace("\\", "").replace('"', "'")
    effect = [Line("effect", sentence, body)] if body else []
    return Line(f'ability {id} "{name}"', sentence, [*use, *effect])


def _groups(lines: list[Line]) -> list[list[Line]]:
    starts = [n for n, line in enumerate(lines) if not (n and line.word in ("else", "then", "or"))]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _is_field(line: Line) -> bool:
    return line.word.endswith(":") or line.word == "cost"


def _is_modifier(line: Line) -> bool:
    is_action = line.word in VERBS and not _ROLL.match(line.text) and line.word != "move"
    return not (line.body or is_action or _is_field(line)) and bool(_MODIFIER.match(line.text))


def _is_standing(line: Line) -> bool:
    if line.body:
        return line.word in ("if", "else", "for") and all(map(_is_standing, line.body))
    is_passing = _LASTING.search(line.text) or re.search(r"\$(?!monster)| pips", line.text)
    return _is_modifier(line) and not is_passing


def _standing(lines: list[Line], tests: list[str]) -> Iterator[Line]:
    """Outside an effect, a modifier carries its own test."""
    for previous, line in pairwise([*lines[:1], *lines]):
        if line.word in ("if", "else"):
            test = line.rest if line.word == "if" else f"not ({previous.rest})"
            yield from _standing(line.body, [*tests, test])
        elif line.word == "for":
            yield Line(line.text, line.sentence, [*_standing(line.body, tests)])
        else:
            yield Line(with_tests(line.text, tests), line.sentence)


def _give_duration(lines: list[Line]) -> None:
    for top, line in ((each, inner) for each in lines for inner in walk([each])):
        is_fleeing = top.text.startswith("after failed_escape") and _ROLL.match(line.text)
        if _is_modifier(line) and not _LASTING.search(line.text) and _IN_A_FIGHT.search(line.text):
            text, joint, test = line.text.partition(" if ")
            line.text = f"{text} this {'roll' if is_fleeing else 'combat'}{joint}{test}"


def _simplify(lines: list[Line], role: Role, is_suffered: bool = False) -> None:
    """Outside a `for`, it goes without saying whose things they are."""
    for line, after in pairwise(lines):  # `else` may follow the loss itself
        lost = line.body[0] if len(line.body) == 1 and after.word == "else" else line
        if lost.word == "lose" and line.text == f"if {having(lost.rest, True)}":
            line.text, line.sentence, line.body = lost.text, lost.sentence, []
    for line in walk(inner for each in lines if each.word == "for" for inner in each.body):
        line.text = re.sub(r"^your (?=\w+ [+-])", "", line.text)
    for line in (each for each in lines if each.word not in ("for", "manual")):
        text = re.sub(r" of you\b(?! \w+ of)|(?<= in) your(?= hand)", "", line.text)
        text = re.sub(r"\bthey\b", "you", text).replace("their ", "your ")
        text = re.sub(r"^your (?=(?:escape|rolls) )", "", text)
        if is_suffered:
            line.text = re.sub(r"^strength (?!of)", "your strength ", text)
        elif role in (Role.MONSTER, Role.ENHANCER):
            line.text = re.sub(r"^(\w+) of this monster (?=[+-])", r"\1 ", text)
        else:
            line.text = re.sub(r"^your (?=\w+ [+-])", "", text)
        _simplify(line.body, role, is_suffered or line.text == "bad stuff")


def add_manual(block: list[Line], text: str, sentences: Sequence[Sentence], number: int) -> None:
    """Neighbouring sentences make one `manual`, word for word."""
    first = block.pop().sentence if block and block[-1].word == "manual" else number
    start, end = min(each.start for each in sentences[first : number + 1]), sentences[number].end
    end += text.count("(", start, end) > text.count(")", start, end) and text[end : end + 1] == ")"
    is_unread = any(each.status == Status.UNREAD for each in sentences[first : number + 1])
    block.append(Line(f"manual {quoted(text[start:end])}", first, is_unread=is_unread))
