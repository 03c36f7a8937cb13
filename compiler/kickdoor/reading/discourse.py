"""Joins the meanings of sentences, where one refers back to another: "otherwise", "it", "both".

A meaning does that with a command in capitals or a name with `$`. docs/reading.md lists them.
"""

import re
from copy import deepcopy
from itertools import takewhile

from kickdoor.model.words import VERBS
from kickdoor.reading.outline import Line, walk

_LOSS = re.compile(r"(?:lose|discard|give) (.+?)(?: to .*| as \w+)?$")
_NAMEABLE = re.compile(
    r"(?!add|subtract|\w+ (?:\S+ (?:winning )?level|this |\$|(?:\S+ (?:random )?of )?it\d))\w+ \S"
)
_UNCOUNTED = re.compile(r"\b(?:random|topmost) | with (?:highest|lowest) \w+| of you$")
_HAVING = re.compile(r"if (?:you have|(any (?:other )?player) has) ((?:(?! and | or ).)*)")
_LACKING = re.compile(r"if not you have (?:1 )?(.*)")
_OF_YOU = re.compile(r"if (?:not )?you (?:are|have)")
_NO_RULE = re.compile(r"(?:else|then|or)$|\w+: ")
_OUTCOME = re.compile(r"after (kill|won_combat|combat|escape|help)\b")
_SOMEONE = re.compile("player|helper")
_LOST = re.compile(r"lose (?:(?:all|\d+) )?([^(]*)")
_NUMBER = re.compile(r"[+-]?\b\d+\b")


class Unclear(Exception):
    """A sentence, whose number is the argument, has no one meaning where it stands."""


def require(line: Line, condition: object) -> None:
    if not condition:
        raise Unclear(line.sentence)


def join(block: list[Line], new: list[Line]) -> list[Line]:
    """Add the lines of a sentence to a block, and carry out its commands."""
    for line in new:
        last, body = block[-1] if block else Line("", -1), line.body
        if last.text.startswith("for each"):
            test = body[0] if body and line.word in ("INSTEAD", "ALSO") else line
            require(line, not _OF_YOU.match(test.text))  # "Elves are immune": you, or any player?
        if line.text == "for you":
            join(block, body)
        elif line.text.startswith("if they ") and last.word == "for":
            join(last.body, [line])
        elif line.is_trigger and body and body[0].word in ("ELSE", "OTHERS"):
            join(block, [body[0].around(line.text).under(body[0].text)])
        elif line.word == "AGAIN":
            block.append(_again(block, line))
        else:
            body[:1] = [_again(block, x) if x.word == "AGAIN" else x for x in body[:1]]
            line.body = body if line.word in _COMMANDS else join([], body)
            _COMMANDS.get(line.word, _statement)(block, line)
    return block


def _statement(block: list[Line], line: Line) -> None:
    if (line.word == "if" or line.is_trigger) and [x.is_trigger for x in line.body] == [True]:
        # A trigger is outermost, and takes along the test that was around it.
        (inner,) = line.body
        is_same = inner.text.split()[:2] == line.text.split()[:2]
        require(line, is_same or not _OUTCOME.match(line.text))  # the first of two is a lead-up
        block.append(inner.around(with_tests(inner.text, f" {line.text}".split(" if ")[1:])))
    elif line.is_trigger:
        block.append(line.around(with_tests(line.text, [])))
    elif block and line.word == "if":
        _test(block, line)
    elif not (block and _is_said_again(block[-1], line)):
        block.append(line)


def _test(block: list[Line], line: Line) -> None:
    """An `if` may be about the loss or the roll before it."""
    last = block[-1]
    tested = block[-2] if last.word == "else" and block[1:] else last
    lacking, loss = _LACKING.fullmatch(line.text), _LOSS.match(last.text)
    if lacking and last.word == "else" and _LOSS.match(last.body[-1].text):
        _test(last.body, line)  # "If you have no Class, lose your Race. If you have no Race, …"
    elif loss and not line.is_further and _is_other_amount(last, line.body):
        # "Lose a level. Elves lose two." Were it one, that might be one more.
        require(line, int(_NUMBER.findall(line.body[0].text)[0]) > 1)
        _instead(block, line.under("INSTEAD"))
    elif lacking and loss and (lacking[1] in ("$it", "$enough") or lacking[1] in loss[1]):
        # "Lose your Armor. If you have none, …" asks about the time before the loss.
        require(line, lacking[1][0] != "$" or not _ends_with_several(block))  # none of which?
        had = having(loss[1], lacking[1] in ("$enough", loss[1]))
        block[-1:] = [last.under(f"if {had}"), line.around("else")]
    elif "$roll" in line.text and tested.word == "if" and "$roll" in tested.text:
        block.append(line.under("else"))
    else:  # it is too late now to ask for what was lost
        options = (x for each in block if each.word in ("either", "or") for x in each.body)
        lost = (each.text.split()[-1] for each in (*block, *options) if each.word == "lose")
        require(line, "not you" not in line.text or not any(each in line.text for each in lost))
        block.append(line)


def _is_other_amount(usual: Line, body: list[Line]) -> bool:
    pattern, numbers = _NUMBER.subn("", usual.text)
    return bool(numbers) and [_NUMBER.sub("", each.text) for each in body] == [pattern]


def _ends_with_several(block: list[Line]) -> bool:
    return len(block) > 1 and block[-2].sentence == block[-1].sentence


def _is_said_again(last: Line, line: Line) -> bool:
    """As in "It eats two cards from your hand. Discard two cards"."""
    is_more = line.is_further or (line.sentence == last.sentence and _NUMBER.search(line.text))
    if line.body or (is_more and (line.word in VERBS or line.sentence == last.sentence)):
        return False
    is_same = last.text == line.text or last.text.startswith(f"{line.text} in ")
    is_same |= last.word == "lose" and line.text in ("lose $it", "lose $it_all")
    last = last.body[-1] if last.text == "for each player" else last
    if not is_same and (one := _LOST.match(last.text)) and (other := _LOST.match(line.text)):
        require(line, not {*one[1].split()} <= {*other[1].split()})  # more, or more exactly?
    return is_same


def with_tests(text: str, tests: list[str]) -> str:
    """A moment or a modifier, with these tests beside any that it has."""
    text, *own = text.split(" if ")
    given = [*own, *tests]
    joined = " and ".join(map(bracketed, given) if len(given) > 1 else given)
    return f"{text} if {joined}" if given else text


def bracketed(test: str) -> str:
    return f"({test})" if " or " in test and test[0] != "(" else test


def having(lost: str, enough: bool) -> str:
    lost = _UNCOUNTED.sub("", lost)
    if total := re.fullmatch(r"(.*) totalling (\S+) gold", lost):
        return f"gold of all {total[1]} >= {total[2] if enough else 1}"
    count, _, rest = (lost if re.match(r"(?:all|\d+) ", lost) else f"1 {lost}").partition(" ")
    return f"you have {count if enough and count != 'all' else 1} {rest}"


def _open_block(block: list[Line], words: tuple[str, ...]) -> list[Line]:
    """The outermost block that ends with one of these headings."""
    while block and block[-1].word not in words:
        block = block[-1].body
    return block


def _otherwise(block: list[Line], line: Line) -> None:
    tests = [f"not ({x.rest})" for x in takewhile(lambda x: x.word == "if", reversed(block))]
    if block and _LOSS.match(block[-1].text):
        join(block, [line.around("if not you have $enough")])
    elif tests and (any(x.is_trigger for x in line.body) or (tests[1:] and line.word == "OTHERS")):
        join(block, [line.around(f"if {' and '.join(reversed(tests))}")])
    else:
        require(line, inner := _open_block(block, ("if", "may", "then")))
        inner.append(Line("else", line.sentence, join([], line.body)))


def _then(block: list[Line], line: Line) -> None:
    """What follows from the offer or the test before."""
    inner = _open_block(block, ("may", "then", "if", "else"))
    if inner and inner[-1].word == "may":
        inner.append(Line("then", line.sentence))
    join(inner[-1].body if inner else block, line.body)


def _they(block: list[Line], line: Line) -> None:
    """What the players who were last spoken of do next."""
    if block and re.match(r"choose 1 [\w ]*player", block[-1].text):
        block.append(Line("for $it_player", line.sentence))
    if block and block[-1].word == "for":
        join(block[-1].body, line.body)
    else:  # after a gift, it could be the giver or the one who was named
        require(line, not any(x.word in VERBS and _SOMEONE.search(x.text) for x in block[-1:]))
        _then(block, line)


def _others(block: list[Line], line: Line) -> None:
    """Those who fail the test before, or else all but you."""
    if any(each.word == "if" for each in walk(block[-2:])):
        _otherwise(block, line)
    else:
        join(block, [line.around("for each other player")])


def _instead(block: list[Line], line: Line) -> None:
    """`INSTEAD [if a [b]]` puts what came before under the `else`."""
    require(line, block and line.body and line.body[0].word == "if")
    test, usual = line.body[0], block[-1]
    require(line, not _NO_RULE.match(usual.text))
    is_again = any(each.word == "AGAIN" for each in test.body)
    is_one_of_several = usual.sentence != line.sentence and _ends_with_several(block)
    require(line, usual.word != "for" if is_again else not is_one_of_several)  # whose, or which?
    if loss := _LOSS.match(usual.text):
        test.text = re.sub(r"you have (?:1 )?\$it\b", lambda _: having(loss[1], False), test.text)
        test.text = test.text.replace("you have $enough", having(loss[1], True))
    body = [_again(block, each) if each.word == "AGAIN" else each for each in test.body]
    block[-1:] = [Line(test.text, line.sentence, join([], body)), usual.under("else")]


def _again(block: list[Line], line: Line) -> Line:
    """The last line that had a number, with another. A verb after that must be the line's own."""
    number, *verb = line.rest.split()
    numbered = [each for each in walk(block) if not each.body and _NUMBER.search(each.text)]
    require(line, numbered and verb in ([], [numbered[-1].word.replace("discard", "lose")]))
    text = _NUMBER.sub(number, numbered[-1].text, count=1)
    return Line(text.partition(" against ")[0], line.sentence, is_further=line.is_further)


def _chooser(block: list[Line], line: Line) -> None:
    require(line, losses := [x for x in walk(block) if not x.body and _LOSS.match(x.text)])
    last = losses[-1]
    lost = last.text if " of you" in last.text else f"{last.text} of you"
    last.text, last.body = f"for {line.rest}", [Line(lost, last.sentence)]


def _likewise(block: list[Line], line: Line) -> None:
    """What another player has just done, this one does too."""
    require(line, block and block[-1].word == "for")
    block.append(Line(f"for {line.rest}", line.sentence, deepcopy(block[-1].body)))


def _spoils(block: list[Line], line: Line) -> None:
    """The monster that has just left has left its treasure."""
    lines = list(walk(block))
    require(line, lines and lines[-1].word in ("cancel", "remove", "defeat"))
    lines[-1].text = f"defeat {lines[-1].rest or '$monster'}"
    for each in lines:
        each.text = each.text.replace("before combat", "after arrival")


def _both(block: list[Line], line: Line) -> None:
    """A bonus against either of two counts twice against both."""
    pairs = [re.fullmatch(r"(.* ([+-]\d+) against )(.*)", each.text) for each in block[-2:]]
    found = [pair for pair in pairs if pair]
    found = found[-1:] if found and " or " in found[-1][3] else found
    foes = [(pair, foe) for pair in found for foe in pair[3].split(" or ")]
    require(line, len(foes) > 1 and line.rest in ("", f"{sum(int(x[2]) for x, _ in foes):+}"))
    block[-len(found) :] = [Line(pair[1] + foe, block[-1].sentence) for pair, foe in foes]


def _cost(block: list[Line], line: Line) -> None:
    """The card can be played only if the sentence before can be carried out."""
    require(line, paid := [each for each in block if each.sentence == block[-1].sentence])
    block[:] = [*(each for each in block if each not in paid), Line("cost", line.sentence, paid)]


_COMMANDS = {
    "COST": _cost,
    "ELSE": _otherwise,
    "THEN": _then,
    "THEY": _they,
    "OTHERS": _others,
    "ALSO": lambda block, line: block.extend(join([], line.body)),
    "INSTEAD": _instead,
    "CHOOSER": _chooser,
    "LIKEWISE": _likewise,
    "BOTH": _both,
    "SPOILS": _spoils,
}


def resolve(block: list[Line], monster: str | None) -> None:
    """Replace the names with `$`. `monster` is what the card calls its monster, if it has one."""
    picked, subject = list[Line](), ""
    rolled: Line | None = None
    counted: Line | None = None
    for number, line in enumerate(walk(block), 1):
        for name in dict.fromkeys(re.findall(r"\$\w+", line.text)):
            noun = "monster" if name == "$monster" else name[4:]  # as in `$it_item`
            fitting = [each for each in picked if noun in each.text] or picked
            latest = fitting[-1] if fitting else None
            source = {"$roll": rolled, "$number": counted}.get(name, latest)
            is_monster = source is not None and "monster" in source.text
            if name == "$monster" and (monster or not is_monster):
                word = monster or ("subject" if subject == "subject" else "target")
                if word == "target" and not any(each.word == "target:" for each in block):
                    block.append(Line("target: 1 monster", line.sentence))
            elif source:
                word = _name_of(source, number)
            else:
                require(line, name.startswith("$it") and subject)
                require(line, (line.word, subject) != ("lose", "subject"))
                word = re.sub("^1 ", "all ", subject) if name == "$it_all" else subject
            line.text = re.sub(rf"\{name}\b", word, line.text)
        if line.is_trigger:
            picked, rolled, counted, subject = [], None, None, monster or "subject"
        elif had := _HAVING.fullmatch(line.text):
            picked, subject = [], had[2] + f" of {had[1]}" * bool(had[1])
        elif line.word == "roll":
            rolled = counted = line
        elif line.word in VERBS and _NAMEABLE.match(line.text):
            picked, counted = [*picked, line], line
        elif line.text.startswith("for 1 "):
            picked.append(line)


def _name_of(line: Line, number: int) -> str:
    if " as " not in line.text:
        line.text += " as pips" if line.word == "roll" else f" as it{number}"
    return line.text.rpartition(" as ")[2]
