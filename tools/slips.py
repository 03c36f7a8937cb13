"""Slips that an author might make in a card's effects. Some of them do not compile."""

import re

# Any of a group may be written for another. A `-` stands for leaving the words out.
RIVALS = """
lose|gain|draw|unequip|reveal; take|discard|play; kill|defeat|remove; escape|vanish|die
male|female; race|class; races|classes
armor|headgear|footgear; level|item|card in hand; levels|items|cards in hand|cards
treasure|door; treasures|doors|levels; item|oneshot|curse|monster; items|oneshots|curses|monsters
big|small|-; equipped|unequipped|-; random|topmost|-; in hand|in play|-; handheld|-; faceup|-
left|right; highest|lowest; <=|>=|=; <|>|<=; odd|even; all|1; up to|-; not|-; other|-; any|-
each player|each other player|left player|1 other player; fighter|helper|you; before|after
munchkins|monsters; strength|escape|treasures|kill_levels; strength|your strength; gold|bonus
pursue|escape; get_help|give_help|refuse_help; trade|sell|equip; increase|decrease; deck|bottom
can|cannot; any combat|your combat|your turn|any time
arrival|kill|flight|escape|failed_escape|won_combat|lost_combat|turn|curse|level_gain|death
this combat|next combat|next turn|this turn|this game; per turn|per combat|per game; and|or
"""
ACTION = r"(?:lose|discard|gain|draw|give|take|die|set|cancel|defeat|kill|copy|cannot|escape)\b.*"
# A line, or what follows the colon of its heading.
STEP = rf"^( +)(?:((?!may|then|either|or:|cost)[^:\n]*:) )?({ACTION})$"
OTHERS = ("each player", "each other player", "left player", "right player")
_PRINTED = re.compile(r"    (?:text|level|treasures|gold|kill_levels|tags|bonus|hands|slot): ")


def _under(*headings):
    def edit(found, chance):
        margin, before, step = found.groups()
        start = f"{margin}{before}\n{margin}    " if before else margin
        return f"{start}{chance.choice(headings)}: {step}"

    return edit


def _swap(group):
    words = sorted(group.strip().split("|"), key=len, reverse=True)
    pattern = "|".join(re.escape(word) for word in words if word != "-")

    def edit(found, chance):
        return chance.choice([word.strip("-") for word in words if word != found[0]])

    return rf"(?<![\w<>=])(?:{pattern})(?![\w<>=])", edit


def _renumbered(found, chance):
    step = 100 if int(found[0]) > 99 else 1
    return str(max(int(found[0]) + chance.choice((-step, step, step, 2 * step)), 1))


# Each sort of slip is as likely as another, however many places a card has for it.
SORTS = [
    *[[_swap(group) for group in re.split("[;\n]", RIVALS.strip())]] * 5,
    [(r"(?<![\w])\d+\b", _renumbered)],
    [(r" \+(?=[\d ])", " -"), (r" -(?=[\d ])", " +"), (r"\b(are|is) (?!not)", r"\1 not ")],
    [(STEP, _under("may"))],
    [(r"\bmay[\w ]*:(?: |\n +)(.*)(?:\n( +)then: (.*))?(?:\n +else: .*)?$", r"\1\n\2\3")],
    [
        (STEP, _under(*(f"for {each}" for each in OTHERS))),
        (r"for [\w ]*(?:player|helper): ", ""),
        (r"\b(after|before) (?!any|arrival|combat)", r"\1 any "),
    ],
    [
        (r"\b((?:lose|discard|give|take) \d) (?!level|random|topmost)", r"\1 random "),
        (r"^( +)either: (.*)\n +or: (.*)$", r"\1\2\n\1\3"),
        (r"^( +)(?:lose|discard) (\d [\w ]*)$", r"\1for left player: discard \2 of you"),
        (r"for (?:left|right) player: (discard .*) of you", r"\1"),
        (r"(?:lose|discard) (\d (?:item|card)[\w ]*)$", r"give \1 to left player"),
        (r"give (.*) to .*$", r"lose \1"),
    ],
    [(rf"\b{ACTION}$", "nothing")],
    [(r"^ +[^\n]*[^:\n]\n", ""), (r"^( +)[^\n]*:\n(?:\1 .*\n)+", "")],
    [(r"(?<=\S) (?:if|against) [^:\n]*", "")],
    [
        (r" (?:where \([^()]*\)|(?:and|or|per|with) [^:()\n]*)", ""),
        (r"\belse: ", ""),
        (r"^( +)if [^:]*: (.*)(?:\n +else: .*)?$", r"\1\2"),
    ],
]


def slips(card, traits, chance):
    """The source of a card several times over, each with one slip."""
    heading, *lines = card.splitlines(keepends=True)
    printed = heading + "".join(filter(_PRINTED.match, lines))
    effects = "".join(line for line in lines if not _PRINTED.match(line))
    quoted = [found.span() for found in re.finditer(r'"[^\n]*"', effects)]
    found = []
    for sort in (*SORTS, [_swap("|".join(traits))]):
        places = [
            (place, edit)
            for pattern, edit in sort
            for place in re.finditer(pattern, effects, re.MULTILINE)
            if "manual" not in place[0] and not any(a <= place.start() < b for a, b in quoted)
        ]
        if places:
            place, edit = chance.choice(places)
            words = edit(place, chance) if callable(edit) else place.expand(edit)
            found.append(printed + effects[: place.start()] + words + effects[place.end() :])
    return sorted({*found} - {printed + effects})
