"""A sentence of a printed text, and what became of it."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from kickdoor.reading.grammar import Chart
from kickdoor.reading.lexicon import STORY_COST
from kickdoor.reading.tokens import Token, Tokens

_MERE_WORD = re.compile(r"[^{]|.(cue_|story|tale|plain|order|opens|refers|setting|qualifier)")


class Status(StrEnum):
    RULE = "rule"
    STORY = "story"  # it orders nothing, and moves nothing of the game
    MANUAL = "manual"  # it is the wording of a `manual` rule
    UNREAD = "unread"


@dataclass(eq=False)
class Sentence:
    """Or a part of one that could not be read whole."""

    tokens: Tokens
    whole: int  # the number of the printed sentence that it is, or is part of
    in_bad_stuff: bool
    chart: Chart
    status: Status = Status.UNREAD
    meanings: list[str] = field(default_factory=list)
    end: int = 0  # in the text, with its full stop
    is_heading: bool = False
    is_doubtful: bool = False  # a rule that an unread sentence may qualify
    was_parsed: bool = False
    is_question: bool = False
    is_aside: bool = False  # in brackets
    has_manual: bool = False  # it has most words of a `manual` rule, and more besides

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def story(self) -> float:
        """The chance that it is nothing else."""
        return min(token.story for token in self.tokens)

    @property
    def words(self) -> set[str]:
        return {token.text for token in self.tokens}

    def give_up(self) -> None:
        self.status, self.is_doubtful, self.was_parsed = Status.UNREAD, False, True

    def has(self, *tables: str) -> bool:
        return bool(self.found(*tables))

    def found(self, *tables: str) -> list[str]:
        """What the words of these tables mean here. A guess at a typo does not count."""
        symbols = [f"{{{table}}}" for table in tables]
        matches = (match for here in self.chart for s in symbols for match in here.get(s, ()))
        return [match.meaning for match in matches if match.cost == 0]

    def stumbling_block(self) -> Token:
        """The first word that no wording has, or else the last that no phrase takes up."""
        reached, loose = 0, self.tokens[0]
        for position, (token, here) in enumerate(zip(self.tokens, self.chart, strict=False)):
            phrases = (found for symbol, found in here.items() if not _MERE_WORD.match(symbol))
            reached = max([reached, *(m.end for x in phrases for m in x if m.cost < STORY_COST)])
            loose = token if reached <= position and token.text.isalnum() else loose
            own = (m.end for symbol, found in here.items() if symbol[0] != "{" for m in found)
            if loose is token and reached <= position and position + 1 not in own:
                break
        return loose
