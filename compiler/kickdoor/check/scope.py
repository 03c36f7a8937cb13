"""What is known at one point of a card: who acts, which names exist, what event is under way."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from kickdoor.check.names import Names
from kickdoor.diagnostics import Problem, Report, Span
from kickdoor.model import effects as e
from kickdoor.model.cards import Role
from kickdoor.model.nodes import node as frozen
from kickdoor.model.words import RESERVED
from kickdoor.syntax import tree as t


@dataclass(slots=True)
class Binding:
    name: e.Name | None  # None if the line that bound it was wrong
    span: Span
    used: bool = False


@frozen
class Scope:
    names: Names
    report: Report
    role: Role | None  # None in a scenario, which has no `you`
    actor: e.Things | None = e.YOU
    each: e.Name | None = None  # the member of the innermost `for`
    bindings: dict[str, Binding] = field(default_factory=dict)
    moments: tuple[tuple[str, str], ...] = ()  # the events that this code may be answering
    dead: e.Things | None = None  # who is known to be dead here
    still: str | None = None  # why no die may be rolled and no choice made here
    stance: e.Stance = e.Stance.PLAIN
    depth: int = 0

    @property
    def on_monster(self) -> bool:
        return self.role in (Role.MONSTER, Role.ENHANCER)

    def block(self) -> Scope:
        """The scope of an inner block, whose names end with it."""
        return replace(self, bindings=dict(self.bindings))

    def standing(self, why: str) -> Scope:
        return self if self.still else replace(self, still=why)

    def negated(self) -> Scope:
        opposite = {e.Stance.BENEFIT: e.Stance.DRAWBACK, e.Stance.DRAWBACK: e.Stance.BENEFIT}
        return replace(self, stance=opposite[self.stance]) if self.stance in opposite else self

    def with_pronoun(
        self, word: str, type: e.Type, noun: e.Term | None, span: Span
    ) -> tuple[Scope, e.Name]:
        """An inner scope in which `it` or `they` is a new name, told from outer ones by depth."""
        name = e.Name(f"{word} {self.depth + 1}", type, True, noun)
        bindings = {**self.bindings, word: Binding(name, span, used=True)}
        return replace(self, bindings=bindings, depth=self.depth + 1), name

    def bind(
        self, word: t.Word, type: e.Type | None, noun: e.Term | None = None, plural: bool = False
    ) -> e.Name | None:
        if word.text in RESERVED:
            raise reserved(word)
        if earlier := self.bindings.get(word.text):
            raise Problem(
                "duplicate-id",
                word.span,
                f"the name `{word.text}` is already in use here",
                "give one of the two another name",
                ((earlier.span, "first named here"),),
            )
        name = e.Name(word.text, type, True, noun, plural) if type else None
        self.bindings[word.text] = Binding(name, word.span)
        return name

    def you(self, span: Span) -> e.Things:
        if self.actor is None:
            raise Problem(
                "out-of-scope",
                span,
                f"whose is `{span.text}`? A scenario has no `you`",
                "name a player or a card with `of`, as in `level of ana`",
            )
        return self.actor

    def forbid_chance(self, span: Span, what: str) -> None:
        if self.still:
            raise Problem(
                "chance-not-allowed",
                span,
                f"{self.still} cannot hold {what}",
                "roll in an effect, name the result with `as`, and use that name"
                if what == "dice"
                else "write `all` or `any` for the number, or `choose` in an effect",
            )


def place(node: t.Node) -> e.Place:
    return e.Place(node.span.source.path, node.span.line)


def reserved(word: t.Word) -> Problem:
    return Problem(
        "reserved-word",
        word.span,
        f"`{word.text}` is a reserved word, so it cannot be an id",
        f"pick another id, such as `my_{word.text}`; the printed name can stay as it is",
    )
