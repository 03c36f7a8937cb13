"""Learns to tell story from rules, and writes `dsl/reading/LANGUAGE.weights.tsv`.

Usage: python tools/story_weights.py LANGUAGE. It needs the `learning` extra.
Each line of `tools/stories/LANGUAGE.txt` is a card's text, with its story in braces.
"""

import re
import sys
from pathlib import Path

from kickdoor.model.cards import Role
from kickdoor.project import build
from kickdoor.project.proofreader import Proofreader
from kickdoor.reading import printed
from kickdoor.reading.story import SCALE
from kickdoor.text.rules import generated_text

ROOT = Path(__file__).parents[1]
SMALLEST = 0.05  # a lesser weight is dropped


def lexicon_of(language):
    classic = build.load(["classic"], scenarios=False)
    names = classic.checked.origins[classic.checked.given[0]].names
    return Proofreader(classic.wording(language), names).reader.lexicon


def marked(lexicon, line):
    """The sentences of a line, and the positions in it that are story."""
    text, story = "", set()
    for number, piece in enumerate(re.split("[{}]", line)):
        story.update(range(len(text), len(text) + len(piece) * (number % 2)))
        text += piece
    return printed.sentences(lexicon, lexicon.tokens(text), Role.MONSTER), story


def clues_of(lexicon, sentences):
    """Those of each word."""
    for clauses in printed.clauses(lexicon, sentences):
        yield from (shared + own for shared, words in clauses for own in words)


def lines_of(language):
    lines = (ROOT / "tools" / "stories" / f"{language}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def generated(language):
    """These have no story, and teach the words of every edition."""
    for spec in ("classic", "western", "shadowrun", "quest", "quest2"):
        built = build.load([spec], scenarios=False)
        wording = built.wording(language)
        yield from sorted({generated_text(wording, x) for x in built.checked.given[0].cards})


def learn(language):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    lexicon, clues, answers = lexicon_of(language), [], []
    for line in (*lines_of(language), *generated(language)):
        found, story = marked(lexicon, line)
        clues += clues_of(lexicon, found)
        answers += (token.start in story for each in found for token in each.tokens)
    counter = CountVectorizer(analyzer=list, min_df=3)
    model = LogisticRegression(
        C=0.1, solver="liblinear", tol=0.01, fit_intercept=False, random_state=0
    )
    model.fit(counter.fit_transform(clues), answers)
    weights = zip(counter.get_feature_names_out(), model.coef_[0], strict=True)
    rows = [
        f"{round(weight * SCALE)}\t{clue}\n" for clue, weight in weights if abs(weight) >= SMALLEST
    ]
    header = "# Written by tools/story_weights.py. A weight above 0 speaks for story.\n"
    path = ROOT / "dsl" / "reading" / f"{language}.weights.tsv"
    path.write_text("".join([header, *rows]), "utf-8")


if __name__ == "__main__":
    learn(sys.argv[1])
