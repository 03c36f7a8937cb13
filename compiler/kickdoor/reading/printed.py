"""The sentences of a text as they are printed, with the chance that each word is story."""

from collections.abc import Iterator
from itertools import zip_longest

from kickdoor.model.cards import Role
from kickdoor.reading import story
from kickdoor.reading.lexicon import Lexicon, is_plain
from kickdoor.reading.sentences import Sentence
from kickdoor.reading.tokens import DASH, STOP, Token, Tokens, split

MAX_WORDS = 60  # of a sentence that is parsed; the time for that grows faster than its length


def sentences(lexicon: Lexicon, tokens: Tokens, role: Role) -> list[Sentence]:
    found, in_bad_stuff = list[Sentence](), role == Role.HAZARD
    runs, may_start = list(split(tokens, STOP)), role in (Role.MONSTER, Role.HAZARD)
    parts = [at_bad_stuff(lexicon, run) if may_start else (run, None) for run in runs]
    if may_start and all(after is None for _, after in parts):  # so the colon was forgotten
        parts = [at_bad_stuff(lexicon, run, needs_mark=False) for run in runs]
    for whole, (before, after) in enumerate(parts):
        for part, is_bad in ((before, in_bad_stuff), (after or (), True)):
            found += (Sentence(each, whole, is_bad, []) for each in split(part, ()))
        in_bad_stuff |= after is not None
    return found


def at_bad_stuff(
    lexicon: Lexicon, run: Tokens, needs_mark: bool = True
) -> tuple[Tokens, Tokens | None]:
    """What stands before "Bad Stuff:", and what after it."""
    reach = max((n for n, token in enumerate(run) if token.text in (":", DASH)), default=3)
    for position, here in enumerate(lexicon.marks(run[:reach])):
        for end, _, _ in here.get("{bad_stuff}", ()):
            if end < len(run) and run[end].text in (":", DASH):
                return run[:position], run[end + 1 :]
            is_heading = end == len(run) or run[end].is_capital
            is_heading = is_heading or not (needs_mark or "{being}" in lexicon.marks(run[end:])[0])
            if position == 0 and is_heading:
                return (), run[end:]
    return run, None


def clauses(lexicon: Lexicon, found: list[Sentence]) -> Iterator[Iterator[story.Clause]]:
    """Those of each sentence, with their clues to story."""
    for one, other in zip_longest(found, found[1:]):
        part = "bad stuff" if one.in_bad_stuff else "text"
        goes_on = other and other.in_bad_stuff == one.in_bad_stuff
        around = [part, f"{part} goes on {other.tokens[0].sort if goes_on else '$'}"]
        yield story.clauses(one.tokens, around, lexicon.joints)


def with_story(lexicon: Lexicon, found: list[Sentence]) -> Iterator[Sentence]:
    for sentence, clues in zip(found, clauses(lexicon, found), strict=True):
        if len(tokens := sentence.tokens) <= MAX_WORDS:
            plain = (is_plain(x) and "{qualifier}" not in x for x in lexicon.marks(tokens))
            chances = story.chances(lexicon.language.weights, clues, plain)
            sentence.tokens = [Token(*x[:-1], n) for x, n in zip(tokens, chances, strict=True)]
        yield sentence
