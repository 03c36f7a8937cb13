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
_NO_RULE = re.compile(r"(?:else|then|or)$|\w+: ")
_OUTCOME = re.compile(r"after (kill|won_combat|combat|escape|help)\b")
_SOMEONE = re.compile("player|helper")
_AMOUNT = re.compile(r"^lose (?:all|\d+)")
_NUMBER = re.compile(r"[+-]?\b\d+\b")


class Unclear(Exception):
    """A sentence, whose number is the argument, refers back to something that is not there."""


def join(block: list[Line], new: list[Line]) -> list[Line]:
    """Add the lines of a sentence to a block, and carry out its commands."""
    for line in new:
        body = line.body
        if line.word in ("INSTEAD", "ALSO") and block and _is_about_each(block[-1], body):
            raise Unclear(line.sentence)
        if line.text == "for you":
            join(block, body)
        elif line.text.startswith("if they ") and block and block[-1].word == "for":
            join(block[-1].body, [Line(line.text, line.sentence, body)])
        elif is_trigger(line) and body and body[0].word in ("ELSE", "OTHERS"):
            join(block, [Line(line.text, line.sentence, body[0].body).under(body[0].text)])
        elif line.word == "AGAIN":
            block.append(_again(block, line))
        else:
            if body and body[0].word == "AGAIN":
                body[0] = _again(block, body[0])
            line.body = body if line.word.isupper() else join([], body)
            _COMMANDS.get(line.word, _plain)(block, line)
    return block


def _is_about_each(last: Line, body: list[Line]) -> bool:
    """As in "Everyone loses a level. Elves are immune", where the test is not of `you`."""
    return last.text.startswith("for each") and any(x.text.startswith("if you are") for x in body)


def _plain(block: list[Line], line: Line) -> None:
    test, last = line.rest, block[-1] if block else None
    lacking = re.fullmatch(r"not you have (?:1 )?(.*)", test) if line.word == "if" else None
    loss = last and _LOSS.match(last.text)
    inner = line.body[0] if len(line.body) == 1 and is_trigger(line.body[0]) else None
    if inner and _OUTCOME.match(line.text) and inner.text.split()[:2] != line.text.split()[:2]:
        raise Unclear(line.sentence)  # two moments, and the first is not just a lead-up
    if inner and (line.word == "if" or is_trigger(line)):
        # A trigger is outermost, and takes along the test that was around it.
        tests = [test if line.word == "if" else line.text.partition(" if ")[2]]
        block.append(Line(with_tests(inner.text, tests), inner.sentence, inner.body))
    elif is_trigger(line) and line.text.count(" if ") > 1:
        block.append(Line(with_tests(line.text, []), line.sentence, line.body))
    elif last and _is_said_again(last, line):
        pass
    elif lacking and last and last.word == "else" and _LOSS.match(last.body[-1].text):
        _plain(last.body, line)  # "If you have no Class, lose your Race. If you have no Race, …"
    elif last and line.word == "if" and _is_other_amount(last, line.body):
        # "Lose a level. Elves lose two." Were it one, that might be one more.
        if int(_NUMBER.findall(line.body[0].text)[0]) < 2:
            raise Unclear(line.sentence)
        _instead(block, line.under("INSTEAD"))
    elif lacking and loss and (lacking[1] in ("$it", "$enough") or lacking[1] in loss[1]):
        # "Lose your Armor. If you have none, …" asks about the time before the loss.
        if lacking[1][0] == "$" and block[1:] and block[-2].sentence == block[-1].sentence:
            raise Unclear(line.sentence)  # none of which?
        block[-1] = block[-1].under(f"if {having(loss[1], lacking[1] in ('$enough', loss[1]))}")
        block.append(Line("else", line.sentence, line.body))
    elif line.word == "if" and "$roll" in test and "$roll" in _last_test(block):
        block.append(line.under("else"))
    elif "not you" in test and any(each in test for each in _lost(block)):
        raise Unclear(line.sentence)  # it asks about the time before the loss, and about more
    else:
        block.append(line)


def _lost(block: list[Line]) -> list[str]:
    """What the block loses for sure, or as one of some options."""
    options = (inner for each in block if each.word in ("either", "or") for inner in each.body)
    return [each.text.split()[-1] for each in (*block, *options) if each.word == "lose"]


def _is_said_again(last: Line, line: Line) -> bool:
    """As in "It eats two cards from your hand. Discard two cards"."""
    is_more = line.is_further or (line.sentence == last.sentence and _NUMBER.search(line.text))
    if line.body or (is_more and (line.word in VERBS or line.sentence == last.sentence)):
        return False
    is_same = last.text == line.text or last.text.startswith(f"{line.text} in ")
    is_same |= last.word == "lose" and line.text in ("lose $it", "lose $it_all")
    last = last.body[-1] if last.text == "for each player" else last
    if not is_same and len({_AMOUNT.sub("lose", each.text) for each in (last, line)}) == 1:
        raise Unclear(line.sentence)  # the same things, in another number
    return is_same


def is_trigger(line: Line) -> bool:
    return line.word in ("after", "before")


def bracketed(test: str) -> str:
    return f"({test})" if " or " in test and test[0] != "(" else test


def with_tests(text: str, tests: list[str]) -> str:
    """A moment or a modifier, with these tests beside any that it has."""
    text, *own = text.split(" if ")
    given = [test for test in (*own, *tests) if test]
    joined = " and ".join(map(bracketed, given)) if len(given) > 1 else "".join(given)
    return f"{text} if {joined}" if given else text


def _is_other_amount(usual: Line, body: list[Line]) -> bool:
    is_alike = [_NUMBER.sub("", each.text) for each in body] == [_NUMBER.sub("", usual.text)]
    return bool(is_alike and _LOSS.match(usual.text) and _NUMBER.search(usual.text))


def having(lost: str, enough: bool) -> str:
    lost = _UNCOUNTED.sub("", lost)
    if total := re.fullmatch(r"(.*) totalling (\S+) gold", lost):
        return f"gold of all {total[1]} >= {total[2] if enough else 1}"
    count, rest = re.fullmatch(r"(?:(all|\d+) )?(.*)", lost).groups()  # type: ignore[union-attr]
    return f"you have {count if enough and count and count.isdecimal() else 1} {rest}"


def _last_test(block: list[Line]) -> str:
    """The `if` that the block ends with, if any."""
    ending = block[-2:-1] if block and block[-1].word == "else" else block[-1:]
    return "".join(line.text for line in ending if line.word == "if")


def _open_block(block: list[Line], words: tuple[str, ...]) -> list[Line]:
    """The outermost block that ends with one of these headings."""
    while block and block[-1].word not in words:
        block = block[-1].body
    return block


def _otherwise(block: list[Line], line: Line) -> None:
    tests = [f"not ({x.rest})" for x in takewhile(lambda x: x.word == "if", reversed(block))]
    if block and _LOSS.match(block[-1].text):
        join(block, [Line("if not you have $enough", line.sentence, line.body)])
    elif tests and (any(map(is_trigger, line.body)) or (tests[1:] and line.word == "OTHERS")):
        join(block, [Line(f"if {' and '.join(reversed(tests))}", line.sentence, line.body)])
    elif inner := _open_block(block, ("if", "may", "then")):
        inner.append(Line("else", line.sentence, join([], line.body)))
    else:
        raise Unclear(line.sentence)


def _then(block: list[Line], line: Line) -> None:
    """What follows from the offer or the test before. `THEY` may go on in a `for`, too."""
    if line.word == "THEY" and block and re.match(r"choose 1 [\w ]*player", block[-1].text):
        block.append(Line("for $it_player", line.sentence))
    elif (
        line.word == "THEY"
        and block
        and block[-1].word in VERBS
        and _SOMEONE.search(block[-1].text)
    ):
        raise Unclear(line.sentence)  # the one who acted, or the one who was named?
    is_loop = line.word == "THEY" and block and block[-1].word == "for"
    inner = block if is_loop else _open_block(block, ("may", "then", "if", "else"))
    if inner and inner[-1].word == "may":
        inner.append(Line("then", line.sentence))
    join(inner[-1].body if inner else block, line.body)


def _others(block: list[Line], line: Line) -> None:
    """Those who fail the test before, or else all but you."""
    if any(each.word == "if" for each in walk(block[-2:])):
        _otherwise(block, line)
    else:
        join(block, [Line("for each other player", line.sentence, line.body)])


def _instead(block: list[Line], line: Line) -> None:
    """`INSTEAD [if a [b]]` puts what came before under the `else`."""
    if not (block and line.body and line.body[0].word == "if") or _NO_RULE.match(block[-1].text):
        raise Unclear(line.sentence)
    test, usual = line.body[0], block[-1]
    is_one_of_several = block[1:] and block[-2].sentence == usual.sentence != line.sentence
    is_again = any(each.word == "AGAIN" for each in test.body)
    if (usual.word == "for") if is_again else is_one_of_several:
        raise Unclear(line.sentence)  # for whom, and instead of which?
    if loss := _LOSS.match(usual.text):
        test.text = re.sub(r"you have (?:1 )?\$it\b", lambda _: having(loss[1], False), test.text)
        test.text = test.text.replace("you have $enough", having(loss[1], True))
    body = [_again(block, each) if each.word == "AGAIN" else each for each in test.body]
    block[-1:] = [Line(test.text, line.sentence, join([], body)), usual.under("else")]


def _again(block: list[Line], line: Line) -> Line:
    """The last line that had a number, with another. A verb after that must be the line's own."""
    number, *verb = line.rest.split()
    numbered = [each for each in walk(block) if not each.body and _NUMBER.search(each.text)]
    if not numbered or verb not in ([], [numbered[-1].word.replace("discard", "lose")]):
        raise Unclear(line.sentence)
    text = _NUMBER.sub(number, numbered[-1].text, count=1)
    return Line(text.partition(" against ")[0], line.sentence)


def _chooser(block: list[Line], line: Line) -> None:
    losses = [each for each in walk(block) if not each.body and _LOSS.match(each.text)]
    if not losses:
        raise Unclear(line.sentence)
    last = losses[-1]
    lost = last.text if " of you" in last.text else f"{last.text} of you"
    last.text, last.body = f"for {line.rest}", [Line(lost, last.sentence)]


def _likewise(block: list[Line], line: Line) -> None:
    """What another player has just done, this one does too."""
    if not block or block[-1].word != "for":
        raise Unclear(line.sentence)
    block.append(Line(f"for {line.rest}", line.sentence, deepcopy(block[-1].body)))


def _spoils(block: list[Line], line: Line) -> None:
    """The monster that has just left has left its treasure."""
    lines = list(walk(block))
    if not lines or lines[-1].word not in ("cancel", "remove", "defeat"):
        raise Unclear(line.sentence)
    lines[-1].text = f"defeat {lines[-1].rest or '$monster'}"
    for each in lines:
        each.text = each.text.replace("before combat", "after arrival")


def _both(block: list[Line], line: Line) -> None:
    """A bonus against either of two counts twice against both."""
    pairs = [re.fullmatch(r"(.* ([+-]\d+) against )(.*)", each.text) for each in block[-2:]]
    found = [pair for pair in pairs if pair]
    found = found[-1:] if found and " or " in found[-1][3] else found
    foes = [(pair, foe) for pair in found for foe in pair[3].split(" or ")]
    if len(foes) < 2 or line.rest not in ("", f"{sum(int(pair[2]) for pair, _ in foes):+}"):
        raise Unclear(line.sentence)
    block[-len(found) :] = [Line(pair[1] + foe, block[-1].sentence) for pair, foe in foes]


def _cost(block: list[Line], line: Line) -> None:
    """The card can be played only if the sentence before can be carried out."""
    if not block:
        raise Unclear(line.sentence)
    paid = [each for each in block if each.sentence == block[-1].sentence]
    block[:] = [*(each for each in block if each not in paid), Line("cost", line.sentence, paid)]


_COMMANDS = {
    "COST": _cost,
    "ELSE": _otherwise,
    "THEN": _then,
    "THEY": _then,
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
    picked: list[Line] = []
    rolled: Line | None = None
    counted: Line | None = None
    subject = None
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
            elif name.startswith("$it") and subject and (line.word, subject) != ("lose", "subject"):
                word = re.sub("^1 ", "all ", subject) if name == "$it_all" else subject
            else:
                raise Unclear(line.sentence)
            line.text = re.sub(rf"\{name}\b", word, line.text)
        if line.word in ("after", "before"):
            picked, rolled, counted, subject = [], None, None, monster or "subject"
        elif had := _HAVING.fullmatch(line.text):
            picked, subject = [], had[2] + f" of {had[1]}" * bool(had[1])
        elif line.word == "roll":
            rolled = counted = line
        elif line.word in VERBS and _NAMEABLE.match(line.text):
            picked, counted = [*picked, line], line
        elif line.word == "for" and line.rest.startswith("1 "):
            picked.append(line)


def _name_of(line: Line, number: int) -> str:
    if " as " not in line.text:
        line.text += " as pips" if line.word == "roll" else f" as it{number}"
    return line.text.rpartition(" as ")[2]
