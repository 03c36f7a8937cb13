"""The log on the screen: line by line, or summed up turn by turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from kickdoor.cli.cardface import plain
from kickdoor.runtime.data.state import Card, Player, Record
from kickdoor.runtime.view import glimpse
from kickdoor.text.narration import Narrator

_MOST_LINES = 12  # more are summed up, even if there is room
_FEW_LINES = 5  # are never summed up
_LATEST = 2  # so many are always told, since a prompt is about them
_LEVELS = ("level_gain", "level_loss")
_OUTCOMES = (
    *_LEVELS,
    *("killed", "defeated", "escape", "capture", "help", "boss", "death", "skip", "reminder"),
    *("turn", "victory", "all_dead", "unfinished"),
)
_MERGED = ("play", "draw")
_EMPHASIS = {
    "victory": "bold green",
    "death": "bold red",
    "level_gain": "green",
    "level_loss": "red",
    "capture": "red",
    "hit": "red",
    "all_dead": "bold red",
    "exploration": "bold",
    "boss": "bold red",
    "kick": "bold",
    "reminder": "bold yellow",
}


@dataclass(frozen=True)
class News:
    narrator: Narrator
    records: Sequence[Record]
    readers: list[Player]  # whose hidden cards may be named
    concerned: Sequence[Player] = ()  # nothing that befalls them is left out

    def lines(self) -> Iterator[RenderableType]:
        for record in self.records:
            said = self._said(record)
            if record.kind == "turn":
                yield Rule(plain(said.plain, "bold"), align="left", style="dim")
            else:
                yield Text("  ") + said

    def forms(self) -> Iterator[RenderableType]:
        """Each is shorter than the one before."""
        yield Group(*self.lines()) if len(self.records) <= _MOST_LINES else self._summary(True)
        if len(self.records) > _FEW_LINES:
            yield self._summary(True)
            yield self._summary(False)

    def _said(self, record: Record) -> Text:
        line = self.narrator.line(glimpse(record, self.readers))
        return plain(line, _EMPHASIS.get(record.kind, ""))

    def _summary(self, with_plays: bool) -> RenderableType:
        """A paragraph for each turn."""
        turns: list[list[Record]] = [[]]
        has_rolled = False  # the dice and strengths of one's own fight are worth reading
        for at, record in enumerate(self.records):
            is_roll = record.kind == "roll"
            if record.kind == "turn":
                turns.append([])
            if record.kind == "turn" or (is_roll and not record.cards):
                has_rolled = is_roll and record.player in self.concerned
            is_dice = is_roll or record.kind == "strength"
            if (
                record.kind in _OUTCOMES
                or (with_plays and record.kind == "play")
                or (has_rolled if is_dice else self._is_personal(record))
                or at >= len(self.records) - _LATEST
            ):
                turns[-1].append(record)
        paragraphs = Table.grid(padding=(0, 1))
        for turn in filter(None, turns):
            said = [self._said(record) for record in self._merged(turn)]
            if turn[0].kind == "turn":
                said[0] = plain(said[0].plain + " —" * (len(said) > 1), "bold")
            paragraphs.add_row(" •", Text(" ").join(said))
        return Group(plain(self.narrator.label("in_short"), "dim"), paragraphs)

    def _is_personal(self, record: Record) -> bool:
        aim = record.other.owner if isinstance(record.other, Card) else record.other
        return record.player in self.concerned or aim in self.concerned

    def _merged(self, records: list[Record]) -> list[Record]:
        """One sentence for a player's plays, one for their draws, and their last level alone."""
        merged: dict[object, Record] = {}
        for at, record in enumerate(records):
            key: object = at
            is_about_me = record.other in self.concerned and record.other is not record.player
            if record.kind in _LEVELS and record.player not in self.concerned:
                key = record.player
                merged.pop(key, None)
            elif record.kind in _MERGED and not is_about_me and at < len(records) - _LATEST:
                key = (
                    record.kind,
                    record.player,
                    record.seen_by,
                    record.word * (record.kind == "draw"),
                )
                if earlier := merged.get(key):
                    record = replace(earlier, cards=earlier.cards + record.cards, other=None)
            merged[key] = record
        return list(merged.values())
