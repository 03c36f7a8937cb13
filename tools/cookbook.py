"""Makes docs/cookbook.md from the comments and cards of the cookbook sets."""

import re
from pathlib import Path
from typing import NamedTuple

SETS = Path(__file__).parents[1] / "cardsets"
SCENARIO = re.compile(r"^scenario .*\n(?:(?: .*)?\n)*", re.MULTILINE)
INTRO = """\
# Cookbook

A card or two for each task, ready to copy. The cards are our own, and `kickdoor test cookbook` runs
a scenario for each. They expand `classic`, with the modules `sidekicks`, `steeds` and `matrix`.
Those for the dungeon are the set `cookbook_quest`, which expands `quest`. `tools/reference.py`
generates this page from the two sets."""


class Recipe(NamedTuple):
    task: str
    explanation: str
    cards: str


def _recipe(source: str) -> Recipe:
    """The comment runs to the first blank line, and opens with the task."""
    comment, _, code = source.partition("\n\n")
    task, *lines = comment.splitlines()
    explanation = "\n".join(line.removeprefix("# ") for line in lines)
    return Recipe(task, explanation, SCENARIO.sub("", code).strip())


def _topics() -> dict[str, list[Recipe]]:
    topics = {}
    for path in SETS.glob("cookbook*/*.cards"):
        head, *recipes = re.split(r"(?m)^# ## ", path.read_text(encoding="utf-8"))
        if recipes:
            topics[head.splitlines()[0].removeprefix("# # ")] = [_recipe(each) for each in recipes]
    return dict(sorted(topics.items()))


def _link(heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{heading}](#{anchor})"


def cookbook_page() -> str:
    contents, sections = [], []
    for topic, recipes in _topics().items():
        contents.append(f"- {_link(topic)}")
        sections.append(f"## {topic}")
        for task, explanation, cards in recipes:
            contents.append(f"  - {_link(task)}")
            sections.append(f"### {task}\n\n{explanation}\n\n```text\n{cards}\n```")
    return "\n\n".join([INTRO, "\n".join(contents), *sections]) + "\n"
