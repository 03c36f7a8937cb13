"""Plants one mistake at a time in the classic cards, and sees on which line it is reported."""

import re
from random import Random
from string import ascii_lowercase

import pytest

from sources import ROOT, check

SAMPLE = 100
FIELDS = {
    "level: 3": {"monster"},
    "treasures: 2": {"monster"},
    "kill_levels: 2": {"monster"},
    "gold: 300": {"item", "oneshot"},
    "only: elf": {"item", "oneshot"},
    "slot: armor": {"item"},
    "hands: 1": {"item"},
    "bad stuff: lose 1 level": {"monster"},
}


def classic_declarations():
    paths = sorted((ROOT / "cardsets" / "classic").glob("*.cards"))
    text = re.sub(r"(?m)^ *#.*\n", "", "\n".join(path.read_text("utf-8") for path in paths))
    found = re.findall(r"(?m)^\w.*(?:\n .*)*", text)
    return {each.split()[1]: each for each in found if not each.startswith(("set ", "scenario "))}


DECLARATIONS = classic_declarations()


def with_what_it_names(id):
    needed = [id]
    for each in needed:
        named = dict.fromkeys(re.findall(r"\w+", DECLARATIONS[each]))
        needed += [word for word in named if word in DECLARATIONS and word not in needed]
    return needed


def misspelt(line, random):
    for word in re.finditer(r'"[^"]*"|#.*|([a-z_]{2,})', line):
        if word[1]:
            at, letter = random.randrange(*word.span()), random.choice(ascii_lowercase)
            swap = min(at, word.end() - 2)
            yield random.choice(
                [
                    line[:at] + line[at + 1 :],
                    line[:at] + letter + line[at:],
                    line[:at] + letter + line[at + 1 :],
                    line[:swap] + line[swap + 1] + line[swap] + line[swap + 2 :],
                ]
            )


def cut_short(line, _random):
    ends = [found.end() for found in re.finditer(r"\w+|\S", line)]
    return [line[:end] for end in ends[:-1]]


def misplaced(line, _random):
    if line[0] == " " or not line.endswith(":"):
        return []
    kind = line.split()[0]
    return [f"{line}\n    {field}" for field, kinds in FIELDS.items() if kind not in kinds]


def planted(mistake, seed=0):
    """Each source with one mistake, and the line that holds it."""
    random = Random(seed)
    for id, card in DECLARATIONS.items():
        lines = card.split("\n")
        others = [DECLARATIONS[other] for other in with_what_it_names(id)[1:]]
        for n, line in enumerate(lines):
            for wrong in mistake(line, random):
                text = "\n".join([*lines[:n], wrong, *lines[n + 1 :], *others, ""])
                yield text, n + 1 + wrong.count("\n")


def verdict(text, line):
    lines = {found.span.line for found in check(text).errors}
    if not lines:
        return "valid"
    return "missed" if line not in lines else "exact" if len(lines) == 1 else "echoed"


@pytest.mark.parametrize("mistake", [misspelt, cut_short, misplaced])
def test_mistakes_are_reported_on_their_own_line(mistake):
    sample = Random(0).sample(list(planted(mistake)), SAMPLE)
    verdicts = [verdict(text, line) for text, line in sample]
    assert verdicts.count("missed") <= SAMPLE * 0.01
    assert verdicts.count("echoed") <= SAMPLE * 0.02
    assert verdicts.count("exact") >= SAMPLE * (1 if mistake is misplaced else 0.8)


def test_each_card_is_sound_before_a_mistake_is_planted():
    assert len(DECLARATIONS) > 140
    for id in DECLARATIONS:
        text = "\n".join(DECLARATIONS[each] for each in with_what_it_names(id))
        assert not check(text).errors, text
