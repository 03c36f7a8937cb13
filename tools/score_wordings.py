"""Scores the text check on files of wordings: `python tools/score_wordings.py FILE.toml…`.

Each case is one wording in three languages, the card that it describes, and cards that it does not.
"""

import json
import sys
import textwrap
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from kickdoor.diagnostics import Source
from kickdoor.project import pipeline, proofing
from kickdoor.project.shelf import Bundle

LANGUAGES = ("en", "de", "es")
NUMBERS = {"monster": "level: 7\ntreasures: 2\n", "item": "gold: 300\n", "oneshot": "gold: 300\n"}


@dataclass
class Score:
    wrong: int = 0
    caught: int = 0
    right: int = 0
    alarms: int = 0
    mistakes: list[str] = field(default_factory=list)


def _card(id: str, kind: str, text: str, body: str) -> str:
    lines = f"{NUMBERS.get(kind, '')}text: {json.dumps(text, ensure_ascii=False)}\n{body.strip()}\n"
    return f'{kind} {id} "{id}":\n{textwrap.indent(lines, "    ")}'


def score(file: Path) -> Score:
    cases, total = tomllib.loads(file.read_text(encoding="utf-8"))["case"], Score()
    for language in LANGUAGES:
        cards = {
            f"case_{number}_{fault}": (case["kind"], case[language], body)
            for number, case in enumerate(cases)
            for fault, body in enumerate([case["right"], *case["wrong"]])
        }
        source = f'set cases "Cases":\n    language: {language}\n'
        source += "".join(_card(id, *parts) for id, parts in cards.items())
        checked = pipeline.check([Bundle("cases", (Source(file.name, source),))])
        if checked.errors:
            sys.exit(f"a case does not compile: {checked.errors[0].message}")
        flagged = {found.card for found in proofing.proofread(checked).report.diagnostics}
        for id, (_, text, body) in cards.items():
            is_wrong, is_flagged = not id.endswith("_0"), id in flagged
            total.wrong += is_wrong
            total.right += not is_wrong
            total.caught += is_wrong and is_flagged
            total.alarms += is_flagged and not is_wrong
            if is_wrong != is_flagged:
                total.mistakes.append(f"{'missed' if is_wrong else 'alarm'}: {text} <> {body!r}")
    return total


if __name__ == "__main__":
    for name in sys.argv[1:]:
        s = score(Path(name))
        print(*s.mistakes, sep="\n")
        print(f"{name}: caught {s.caught} of {s.wrong}; false alarms {s.alarms} of {s.right}")
