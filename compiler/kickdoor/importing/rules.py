"""Gives a row the effects that its wording is sure to mean."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kickdoor.importing.drafts import Draft
from kickdoor.model.cards import Card, Role
from kickdoor.reading.grammar import Chart, Match
from kickdoor.reading.lexicon import is_plain
from kickdoor.reading.reader import Reader, Reading
from kickdoor.reading.sentences import Status
from kickdoor.reading.tokens import Tokens
from kickdoor.syntax.builder import quoted
from kickdoor.text.phrase import say
from kickdoor.text.spelling import identifier

_NEW_WORD = re.compile(r"new_(trait|tag)_(\d+)_(\d+)(!?)")
_NEW_WORD_COST = 20  # more than a typo, less than a story
_FIELD = re.compile(r"(bonus|hands|kill_levels|slot|gold): \+?(.*)")


class NewWord(NamedTuple):
    sort: str
    name: str
    written: str

    def declaration(self, id: str) -> str:
        is_regular = self.written in (self.name, f"{self.name}s")
        plural = "" if is_regular else f":\n    plural: {quoted(self.written)}"
        return f"{self.sort} {id} {quoted(self.name)}{plural}"


def read(reader: Reader, draft: Draft, card: Card) -> None:
    restriction, is_understood = _restriction(reader, draft, card)
    text = "\n".join(filter(None, (restriction, draft.printed)))
    reading = _reading(reader, card, text)
    lines = reading.certain().lines
    clashing = {n for line, n in lines if _agrees(draft, line) is False}
    unclear = (n for n, each in enumerate(reading.sentences) if each.start < len(restriction))
    clashing.update(() if is_understood else unclear)
    lines = reading.certain(clashing).lines if clashing else lines
    draft.printed, draft.only, draft.keeps_text = text, "", bool(text)
    draft.rules = [line for line, _ in lines if not _agrees(draft, line)]
    for tags in [line for line in draft.rules if line.startswith("tags: ")]:
        draft.rules.remove(tags)
        draft.add_tags(tags.removeprefix("tags: ").split(", "))
    draft.has_effects = any(each.status == Status.RULE for each in reading.sentences)
    draft.stops = _stops(reading, clashing)


def _reading(reader: Reader, card: Card, text: str) -> Reading:
    """The name of a curse may be its rule, where the text has nothing happen."""
    plain = reader.read(card, text)
    if card.role != Role.CURSE or not all(fact.is_modifier for fact in plain.draft.facts):
        return plain
    named = reader.read(card, f"{reader.wording.card_name(card.key)}\n{text}")
    has_action = not all(fact.is_modifier for fact in named.certain().facts)
    is_read = all(each.status != Status.UNREAD for each in named.sentences)
    return named if has_action and is_read else plain


def _restriction(reader: Reader, draft: Draft, card: Card) -> tuple[str, bool]:
    """The column `only` as a sentence, unless the text has it already, and whether it is read."""
    if not draft.only:
        return "", True
    wrapped = reader.wording.text(say("text.only_for", who=draft.only))
    for text in (draft.only.rstrip(".") + ".", wrapped):
        lines = [line for line, _ in reader.read(card, text).certain().lines]
        if len(lines) == 1 and lines[0].startswith("only: "):
            said = (line for line, _ in reader.read(card, draft.printed).certain().lines)
            return "" if lines[0] in said else text, True
    return f"{draft.record.all('only')[0].heading}: {draft.only}", False


def _agrees(draft: Draft, line: str) -> bool | None:
    """A text may repeat what a column says, as `+3 Bonus` does. None if no column says it."""
    stat, _, amount = line.replace("level", "strength").partition(" ")
    changes = dict(each.split() for each in draft.source.splitlines())  # an enhancer's columns
    if (field := _FIELD.fullmatch(line)) and field[1] in draft.fields:
        return draft.fields[field[1]] == field[2]
    if stat in changes and " " not in amount:
        return changes[stat] == amount
    if stat == "strength" and amount.lstrip("+").split()[0] == draft.fields.get("bonus"):
        return " " not in amount  # on a condition, it is the bonus itself, or as much again
    return None


def _stops(reading: Reading, clashing: set[int]) -> list[str]:
    """For each unread sentence the word at fault, or if there is none, why it was left."""
    found, unclear = [], []
    for number, each in enumerate(reading.sentences):
        said = " ".join(reading.text[each.start : each.end].split())
        if each.status == Status.UNREAD and not each.was_parsed:
            word = each.stumbling_block()
            found.append(f"`{reading.text[word.start : word.end]}`")
        elif number in clashing:
            found.append(f"`{said}`, which does not go with the other cells")
        elif each.status == Status.UNREAD:
            unclear.append(f"`{said}`, which is not clear on this card")
    return found or unclear[:1]


def new_words(reader: Reader, rows: Iterable[tuple[Draft, Card]]) -> dict[str, NewWord]:
    """By id, each unknown word that can only be a trait or a tag."""
    uses: dict[str, list[NewWord]] = defaultdict(list)
    sure: set[str] = set()
    for draft, card in (row for row in rows if row[0].stops):
        for sentence in reader.read(card, draft.printed, _unknown).sentences:
            meant = " ".join(sentence.meanings)
            for sort, start, end, is_sure in dict.fromkeys(_NEW_WORD.findall(meant)):
                word = re.sub(r"\(\w+\)", "", draft.printed[int(start) : int(end)])
                word = word[0].upper() + word[1:]
                name = _singular(reader, word)
                uses[id := identifier(name, sort)].append(NewWord(sort, name, word))
                # Once, and in the singular, it is as likely a joke: "Lose your Dignity".
                if is_sure or name != word or len(uses[id]) > 1 or " against new_" in meant:
                    sure.add(id)
    agreed = (id for id, found in uses.items() if len({each.sort for each in found}) == 1)
    return {id: max(uses[id], key=lambda each: len(each.written)) for id in agreed if id in sure}


def _unknown(sentence: Tokens, marks: Chart, start: int) -> Iterator[Match]:
    """Words that mean nothing yet. Each means its place in the text, with `!` if it is no joke."""
    first = sentence[start].start
    for end, cost, _ in marks[start].get("{absent}", ()):  # from another edition
        yield from [Match(end, _NEW_WORD_COST, f"{first}_{sentence[end - 1].end}!")] * (not cost)
    if not sentence[start].is_capital or (start == 0 and "{modal}" not in [*marks, {}][1]):
        return
    is_sure = start > 0 and any(
        table in marks[start - 1] for table in ("{indefinite}", "{cue_number}")
    )
    for end, token in enumerate(sentence[start : start + 2], start + 1):
        if not (token.is_capital and is_plain(marks[end - 1])) or "{card}" in marks[end - 1]:
            return
        yield Match(end, _NEW_WORD_COST + 1, f"{first}_{token.end}{'!' * is_sure}")


def _singular(reader: Reader, word: str) -> str:
    for each in reader.lexicon.language.lists.get("plural", "").split(","):
        plural, _, one = each.strip().partition(">")
        if plural and word.endswith(plural):
            return word.removesuffix(plural) + one
    return word
