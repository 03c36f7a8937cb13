"""Learns what the clues to a wrong card weigh, and writes `dsl/reading/slips.weights.tsv`.

Usage: python tools/slip_weights.py. It needs the `learning` extra, and some minutes.
Each card of `tools/corpus` is compared with its text as it is, and then with slips planted in it.
"""

import gc
from collections import Counter
from functools import cache
from itertools import product
from multiprocessing import Pool
from random import Random

import labelled
from slips import slips

from kickdoor.check import cards
from kickdoor.diagnostics import Report, Source
from kickdoor.model.effects import Sort
from kickdoor.reading.leftovers import leftovers
from kickdoor.reading.story import SCALE
from kickdoor.reading.suspects import Inquiry


def slipped(reader, card, source, chance):
    """The facts of each wrong card that compiles."""
    traits = [x.id for x in reader.wording.library.nouns if x.sort == Sort.TRAIT and x.kind]
    kind = reader.names.noun(Sort.KIND, card.kind)
    for text in slips(source, traits, chance):
        report = Report()
        for node in reader.parser.parse(Source("", text), report).declarations:
            wrong = cards.card(reader.names, report, node, kind, card.set, None)
            if all(each.severity != "error" for each in report.diagnostics):
                yield reader.facts(wrong)


def examples(proofreader, card, text, source, others, chance):
    """No suspect of a right card is guilty. Of a wrong card's, only the guilty ones teach."""
    reader, cues = proofreader.reader, proofreader.cues
    reading, right = reader.read(card, text), reader.facts(card)

    def suspects(facts):
        parts = leftovers(reading, facts, cues).parts
        return [each for part in parts for each in Inquiry(part, cues).suspects()]

    innocent = suspects(right)
    yield from ((each, False) for each in innocent)
    misread = [each.sentence for each in innocent if not each.word]
    has_enough = not innocent and chance.random() > 0.15  # of texts that are read whole
    # The effects of another card, as when one was copied to start this one.
    copied = [reader.facts(x) for x in chance.sample(others, 1) if x.kind == card.kind]
    copied *= chance.random() < 0.5
    for wrong in () if has_enough else (*slipped(reader, card, source, chance), *copied):
        surplus = Counter(word for fact in wrong for word in fact.words)
        surplus.subtract(word for fact in right for word in fact.words)
        for each in suspects(wrong):
            if not each.word:
                is_guilty = each.sentence not in misread
            elif each.fact:
                is_guilty = surplus[each.word] > 0 and _meaning(each.fact) not in map(
                    _meaning, right
                )
            else:
                is_guilty = surplus[each.word] < 0
            yield from [(each, True)] * is_guilty


def _meaning(fact):
    return fact.aspects, fact.guard, fact.amount


def examples_of(spec, language, kept):
    """Each as the numbers of its clues and its answer, and the clues by their numbers."""
    gc.disable()
    proofreader, some = labelled.load(spec, language, kept)
    proofreader.cues.shown = cache(proofreader.cues.shown)
    chance, numbers, rows = Random(f"{some[0][1]} {kept}"), {}, []
    others = [card for card, _, _ in some]
    for each in some[:: 4 if kept == labelled.NONE else 1]:
        for suspect, is_guilty in examples(proofreader, *each, others, chance):
            clues = ((name, clue) for name, some in suspect.clues.items() for clue in some)
            rows.append(([numbers.setdefault(each, len(numbers)) for each in clues], is_guilty))
    return rows, list(numbers)


def sources():
    """The bundled sets add the rarer words, and the dungeon's."""
    for number, path in enumerate(labelled.FILES):
        thinned = [2 + number % 4, *[labelled.NONE] * (number % 3 == 0)]
        yield from ((path, path.name[:2], kept) for kept in (labelled.ALL, *thinned))
    yield from product(("western", "shadowrun", "quest"), ("en", "de", "es"), [2])


def learn():
    import numpy
    from scipy.sparse import csr_matrix
    from sklearn.linear_model import LogisticRegression

    numbers, rows, answers = {}, [], []
    with Pool(maxtasksperchild=1) as pool:
        for found, clues in pool.starmap(examples_of, sources(), 1):
            renumbered = numpy.array([numbers.setdefault(each, len(numbers)) for each in clues])
            rows += (renumbered[row] for row, _ in found)
            answers += (answer for _, answer in found)
    columns, ends = numpy.concatenate(rows), numpy.cumsum([0, *map(len, rows)])
    common = numpy.flatnonzero(numpy.bincount(columns) >= 5)
    counts = csr_matrix((numpy.ones(len(columns), "float32"), columns, ends))[:, common]
    counts.sum_duplicates()
    model = LogisticRegression(
        C=0.4, l1_ratio=1, solver="liblinear", tol=0.01, fit_intercept=False, random_state=0
    )
    weights = (model.fit(counts, answers).coef_[0] * SCALE).round().astype(int)
    names = list(numbers)
    learnt = sorted((*names[n], x) for n, x in zip(common, weights, strict=True) if abs(x) > 1)
    header = "# Written by tools/slip_weights.py. A weight above 0 speaks for a wrong card.\n"
    lines = (f"{weight}\t{heading}\t{clue}\n" for heading, clue, weight in learnt)
    path = labelled.ROOT / "dsl" / "reading" / "slips.weights.tsv"
    path.write_text("".join([header, *lines]), "utf-8")


if __name__ == "__main__":
    learn()
