"""Tells the story from what was not read, and finds the rules that the latter may qualify."""

import re
from itertools import pairwise

from kickdoor.reading import story
from kickdoor.reading.sentences import Sentence, Status

_GOES_ON = re.compile(r"«?[A-Z]{4}")  # a command
# A trigger, a field or a standing modifier, which refers back to nothing.
_ALONE = re.compile(
    r"(?!.*(?:[A-Z]{4}|\$(?!monster)))(?:$|after |before |ability |\w+: |"
    r"(?:if [^\[]*\[)?(?:your )?(?:\w+(?: of \$monster)? [+-]|cannot |can )"
    r"(?!.*\b(?:this|next) (?:combat|turn)))"
)


def judge(sentences: list[Sentence]) -> None:
    """Find the story in what was not read."""
    for sentence in sentences:
        is_loose = sentence.status == Status.UNREAD and not sentence.was_parsed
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
        if (is_idle and not unread) or each.whole in unread or (is_loss and not is_told):
            each.status = Status.UNREAD
    doubt(sentences)


def stranded(sentences: list[Sentence]) -> list[Sentence]:
    """Rules that go on from something unread, so that they do not mean what they would alone."""
    told, found = [each for each in sentences if each.status != Status.STORY], list[Sentence]()
    for before, rule in pairwise(told):
        if rule.status == Status.RULE and before.in_bad_stuff == rule.in_bad_stuff:
            is_tied = before.whole == rule.whole or before.is_question
            is_adrift = before.status == Status.UNREAD or before in found[-1:]
            found += [rule] if is_adrift and (is_tied or _GOES_ON.match(rule.meanings[0])) else []
    return found


def doubt(sentences: list[Sentence]) -> None:
    """Mark the rules that an unread sentence could qualify."""
    told = [each for each in sentences if each.status != Status.STORY or each.is_heading]
    opened = None  # the unread sentence that may have begun a test, an offer or a roll
    for before, sentence in zip([None, *told], told, strict=False):
        if sentence.is_heading or (before and before.in_bad_stuff != sentence.in_bad_stuff):
            opened = before = None
        if sentence.status == Status.RULE:
            stands_alone = not sentence.in_bad_stuff and _ALONE.match(sentence.meanings[0])
            sentence.is_doubtful = opened is not None and not stands_alone
        elif not sentence.is_heading:
            is_open = sentence.has("opens") or sentence.is_question or "{row}" in sentence.chart[0]
            opened = sentence if is_open else opened
            if before and before.status == Status.RULE and sentence.status == Status.UNREAD:
                before.is_doubtful |= before.whole == sentence.whole or sentence.has("refers")
                is_apart = sentence.has("adds") or _ALONE.match(before.meanings[0])
                shared = {*before.found("kind", "slot")} & {*sentence.found("kind", "slot")}
                is_exception = sentence.has("trait", "asks", "cue_not") or bool(shared and is_open)
                before.is_doubtful |= is_exception and not is_apart
