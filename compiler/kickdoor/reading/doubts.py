"""Tells the story from what was not read, and finds the rules that the latter may qualify."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from kickdoor.reading import story
from kickdoor.reading.lexicon import is_plain
from kickdoor.reading.sentences import Sentence, Status

_BARE_BONUS = re.compile(r"(?:your )?strength [+-]\d+")
_GOES_ON = re.compile(r"«?[A-Z]{4}")  # a command
# A trigger, a field or a standing modifier, which refers back to nothing.
_ALONE = re.compile(
    r"(?!.*(?:[A-Z]{4}|\$(?!monster)))(?:$|after |before |ability |(?:\w+: [^;]*(?:; |$))+$|"
    r"(?:if [^\[]*\[)?(?:your )?(?:\w+(?: of \$monster)? [+-]|cannot |can )"
    r"(?!.*\b(?:this|next) (?:combat|turn)))"
)


def ambiguous(sentences: list[Sentence]) -> Iterator[Sentence]:
    """Those that are clear by themselves, but not beside the next or the last."""
    for one, other in pairwise(sentences):
        is_twice = one.words == other.words and one.status == Status.RULE  # or only said twice?
        is_bare = one.whole == other.whole and len(other.tokens) == 1 and other.has("signed")
        if is_twice or is_bare:  # "Power: -5" of what?
            yield from (one, other)
        is_bonus = any(map(_BARE_BONUS.fullmatch, one.meanings))
        if is_bonus and other.is_aside and other.has("signed") and not other.has("cue_more"):
            yield other  # "+2 (+4 against Undead)" may be 4 in all, or 6


def judge(sentences: list[Sentence]) -> None:
    """Find the story in what was not read."""
    ruled = {each.whole for each in sentences if each.status == Status.RULE and each.meanings[0]}
    for sentence in sentences:
        is_loose = sentence.status == Status.UNREAD and not sentence.was_parsed
        is_loose &= not (sentence.whole in ruled and sentence.has("trait"))  # whom that rule is for
        is_loose &= not (sentence.is_question and sentence.has("asks"))  # that is a test
        is_order = {"{qualifier}", "{command}", "{row}"} & sentence.chart[0].keys()
        if is_loose and sentence.story >= (story.SURE if is_order else story.LIKELY):
            sentence.status = Status.STORY
    for before, rest in pairwise(sentences):  # the rest of an unread sentence is no story
        if (before.whole, before.status, rest.status) == (rest.whole, Status.UNREAD, Status.STORY):
            rest.status = Status.UNREAD
    suffered = [each for each in sentences if each.in_bad_stuff]
    if all(each.status == Status.STORY or each.meanings == [""] for each in suffered):
        for each in suffered:  # but something must happen
            each.status = Status.UNREAD
    doubt(sentences)


def suspect(sentences: list[Sentence], is_idle: bool) -> None:
    """Where story is to be dropped, what could be a rule is none: nobody would miss it."""
    rules = [each for each in sentences if each.status == Status.RULE]
    unread = {each.whole for each in sentences if each.status == Status.UNREAD}
    for each in (s for s in sentences if s.status == Status.STORY and not s.is_heading):
        # A tale of a loss leads up to the rule for it.
        is_told = any(r.start > each.start and r.in_bad_stuff == each.in_bad_stuff for r in rules)
        is_loss = each.has("cue_your") and each.has("cue_lose", "cue_steal")
        has_terms = each.has("cue_pursue") or not all(map(is_plain, each.chart))
        may_be_rule = has_terms and each.story < story.SURE and not (is_told and each.in_bad_stuff)
        may_be_rule |= is_loss and not is_told
        if may_be_rule or (is_idle and not unread) or each.whole in unread:
            each.status = Status.UNREAD
    doubt(sentences)


def stranded(sentences: list[Sentence]) -> list[Sentence]:
    """Rules that go on from something unread, so that they do not mean what they would alone."""
    found: list[Sentence] = []
    for before, rule in (pair for passage in _passages(sentences) for pair in pairwise(passage)):
        if rule.status == Status.RULE and (before.status == Status.UNREAD or before in found[-1:]):
            is_tied = before.whole == rule.whole or before.is_question
            found += [rule] if is_tied or _GOES_ON.match(rule.meanings[0]) else []
    return found


def doubt(sentences: list[Sentence]) -> None:
    """Mark the rules that an unread sentence could qualify."""
    for passage in _passages(sentences):
        for n, rule in ((n, x) for n, x in enumerate(passage) if x.status == Status.RULE):
            if not rule.in_bad_stuff and _ALONE.match(rule.meanings[0]):
                near = [x for x in passage[n : n + 2] if x.whole == rule.whole or x.has("refers")]
            else:  # a step of an effect, which whatever follows may end, limit or replace
                near = [*filter(_opens, passage[:n]), *passage[n:]]
                near = [x for x in near if x.whole <= rule.whole or not x.has("adds")]
            rule.is_doubtful = any(each.status == Status.UNREAD for each in near)


def _passages(sentences: list[Sentence]) -> list[list[Sentence]]:
    """All but the story, parted at each heading and at the Bad Stuff."""
    passages: dict[tuple[int, bool], list[Sentence]] = {}
    for headings, each in zip(accumulate(x.is_heading for x in sentences), sentences, strict=True):
        if each.status != Status.STORY:
            passages.setdefault((headings, each.in_bad_stuff), []).append(each)
    return [*passages.values()]


def _opens(sentence: Sentence) -> bool:
    """Whether it may begin a test, an exception, an offer or a roll."""
    return sentence.has("opens", "trait") or sentence.is_question or "{row}" in sentence.chart[0]
