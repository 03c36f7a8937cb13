"""Clauses that start with one subject, which is then said once."""

from collections.abc import Sequence

from kickdoor.text.phrase import Filling, Phrase, say, series
from kickdoor.text.voice import Voice

_MARK = "\0"  # stands in a gap, to show where a language says it


def whole(rule: Phrase, terms: Filling = None) -> Phrase:
    return rule if rule.key == "fluent.bans" else say("rule.whole", rule=rule, terms=terms)


def _text(voice: Voice, clause: Phrase) -> str:
    is_rule = clause.key.startswith(("rule.", "permission.", "fluent.shifted", "fluent.follows"))
    return voice.wording.text(whole(clause) if is_rule else clause)


def _with(clause: Phrase, subject: Filling, other: Phrase) -> Phrase:
    return clause.filled(**{name: other for name, gap in clause.gaps.items() if gap is subject})


def leads(voice: Voice, clause: Phrase, subject: Filling, *features: str) -> bool:
    """Whether the language starts a clause with this subject, and names it nowhere else."""
    if subject is None or not voice.can_say("same"):
        return False
    marked = _with(clause, subject, say("fluent.same", *features, noun=subject, mark=_MARK))
    return _text(voice, marked).rfind(_MARK) == 0


def without(clause: Phrase, subject: Filling, said: Filling) -> Phrase:
    """The clause with no subject. Its verb agrees with the one that was `said`."""
    return _with(clause, subject, say("fluent.same", noun=said))


def is_closed(voice: Voice, clause: Phrase) -> bool:
    """Whether it has no aside, of which a further verb could be taken to be a part."""
    return not any(mark in _text(voice, clause) for mark in ",(")


def bans(voice: Voice, subject: Phrase, rules: Sequence[Phrase]) -> Phrase | None:
    """ "You cannot A, B or C", if the language starts each of them alike."""
    if len(rules) < 2 or not voice.can_say("bans"):
        return None
    opening = _text(voice, say("fluent.bans", "opening", who=subject, first=_MARK))
    opening = opening.partition(_MARK)[0]
    texts = [_text(voice, rule) for rule in rules]
    if not all(text.startswith(opening) for text in texts):
        return None
    *first, last = (text.removeprefix(opening) for text in texts)
    return say("fluent.bans", who=subject, first=series("comma", first), last=last)
