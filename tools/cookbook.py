"""Makes docs/cookbook.md from the recipes of the cookbook sets."""

import re
from itertools import groupby

from kickdoor.project.recipes import recipes

INTRO = """\
# Cookbook

A card or two for each task, ready to copy. Find the task below, or search for it in a few words:
`kickdoor explain swap hands` prints the nearest recipe.

The cards are our own, and `kickdoor test cookbook` runs a scenario for each. They expand `classic`,
with the modules `sidekicks`, `steeds` and `matrix`. Those for the dungeon are the set
`cookbook_quest`, which expands `quest`. `tools/reference.py` generates this page from them."""


def _link(heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{heading}](#{anchor})"


def cookbook_page() -> str:
    contents, sections = [], []
    for topic, of_topic in groupby(recipes(), lambda recipe: recipe.topic):
        contents.append(f"- {_link(topic)}")
        sections.append(f"## {topic}")
        for each in of_topic:
            contents.append(f"  - {_link(each.task)}")
            sections.append(f"### {each.task}\n\n{each.explanation}\n\n```text\n{each.cards}\n```")
    return "\n\n".join([INTRO, "\n".join(contents), *sections]) + "\n"
