"""The `explain` command: a diagnostic's code, a word, a sort of word or a recipe."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

import click

from kickdoor.cli.output import paint
from kickdoor.diagnostics import did_you_mean
from kickdoor.errors import KickdoorError

if TYPE_CHECKING:
    from kickdoor.project.explanations import Explanation
    from kickdoor.project.glossary import Entry
    from kickdoor.project.recipes import Recipe

_MOST_OTHERS = 5


@click.command()
@click.argument("words", metavar="[CODE | WORD | TASK]", nargs=-1)
def explain(words: tuple[str, ...]) -> None:
    """Explain a diagnostic's code, a word of the language, or how to do a task.

    A sort of word, such as `verbs`, lists those words. With nothing, it lists the codes.
    """
    from kickdoor.project import glossary, recipes
    from kickdoor.project.explanations import explanations

    asked, codes = " ".join(words).lower().strip("`: "), explanations()
    sorts = dict.fromkeys(f"{entry.sort}s" for entry in glossary.entries())
    found: list[str] = []
    if not asked:
        found.append("\n".join(f"{name:20} {each.summary}" for name, each in codes.items()))
        found.append(_filled(f"It also explains any word or task, and lists {', '.join(sorts)}."))
    if asked in codes:
        found.append(_code(asked, codes[asked]))
    if asked in sorts:
        listed = (each for each in glossary.entries() if f"{each.sort}s" == asked)
        found.append("\n".join(f"{each.spelling:28} {each.meaning}" for each in listed))
    entries = glossary.look_up(asked) or glossary.look_up(asked.replace(" ", "_"))
    found += [_entry(each) for each in entries if asked not in sorts or each.word == asked]
    if not found and (near := recipes.search(asked)):
        others = "".join(f"\n    {each.task}" for each in near[1 : 1 + _MOST_OTHERS])
        found += [_recipe(near[0]), *[f"Other recipes:{others}"] * bool(others)]
    if not found:
        known = [*codes, *sorts, *(entry.word for entry in glossary.entries())]
        help = did_you_mean(asked, known, "`kickdoor explain` says what it can explain")
        raise KickdoorError(f"`{asked}` is no code, word or task that I know; {help}")
    click.echo("\n\n".join(found))


def _filled(text: str) -> str:
    return textwrap.fill(text, 80, break_on_hyphens=False)


def _indented(source: str) -> str:
    return textwrap.indent(source.rstrip(), "    ")


def _code(code: str, found: Explanation) -> str:
    return "\n\n".join(
        (
            f"{paint(code, 'help')}: {found.summary}",
            _filled(found.detail),
            f"{paint('Wrong', 'error')}:\n\n{_indented(found.wrong)}",
            f"{paint('Right', 'good')}:\n\n{_indented(found.right)}",
        )
    )


def _entry(entry: Entry) -> str:
    from kickdoor.project import glossary

    said = f"{paint(entry.spelling, 'help')} ({entry.sort})\n{_filled(entry.meaning)}"
    if example := glossary.example(entry):
        said += f"\n\n{_indented(f'# {example.path}:{example.line}')}\n{_indented(example.lines)}"
    return said


def _recipe(recipe: Recipe) -> str:
    heading = f"{paint(recipe.task, 'help')} (recipe)"
    return f"{heading}\n{_filled(recipe.explanation)}\n\n{_indented(recipe.cards)}"
