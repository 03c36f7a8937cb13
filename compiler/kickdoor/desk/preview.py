"""Keeps a page of the cards up with their files: pictures first, and then what the checks say."""

import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kickdoor import collector
from kickdoor.desk.drawings import Drawings, Order
from kickdoor.desk.watch import Stamps, Watch, stamps
from kickdoor.diagnostics import Diagnostic, Span
from kickdoor.errors import KickdoorError
from kickdoor.export import review
from kickdoor.model.library import CardSet
from kickdoor.project import pipeline, shelf
from kickdoor.project.build import Build, InvalidCards
from kickdoor.project.memory import Memory
from kickdoor.project.readings import Readings
from kickdoor.syntax.pieces import Pieces

_BATCH = 8  # pictures, between two looks at the files
_PAUSE = 0.03  # seconds
_REST = 10  # times as long as a look at the files takes, so that a big folder keeps no core busy


@dataclass(frozen=True)
class Page:
    version: str
    html: str


@dataclass
class _Cards:
    """The sets as of one save. All but `orders` is by the id of a row."""

    title: str
    homes: dict[CardSet, str] = field(default_factory=dict)
    rows: dict[str, review.Row] = field(default_factory=dict)
    pictures: dict[str, list[str]] = field(default_factory=dict)
    places: dict[str, Span] = field(default_factory=dict)
    orders: dict[str, Order] = field(default_factory=dict)  # by the name of a picture


class Preview:
    """One thread runs `follow`. Any other may ask for a `page` or a `picture`."""

    def __init__(
        self,
        specs: Sequence[str],
        languages: Sequence[str] = (),
        template: Path | None = None,
        fonts: Sequence[Path] = (),
    ) -> None:
        self._specs, self._languages = specs, languages
        self._drawings = Drawings(template, fonts)
        self._watch = Watch(specs, self._drawings.named)
        self._memory, self._readings = Memory(Pieces(pipeline.parser())), Readings()
        self._art: set[Path] = set()
        self._cards, self._remarks = _Cards(" + ".join(specs)), review.Remarks()
        self._page: Page | None = None
        self._news, self._stopped = threading.Condition(), threading.Event()

    def page(self, after: str | None, seconds: float) -> Page | None:
        """The first whose version is not `after`, if one comes in time."""

        def newer() -> Page | None:
            return self._page if self._page and self._page.version != after else None

        with self._news:
            self._news.wait_for(lambda: newer() or self._stopped.is_set(), seconds)
            return newer()

    def picture(self, name: str) -> bytes | None:
        """One that the page asks for does not wait for its turn."""
        if name not in self._drawings.done and (order := self._cards.orders.get(name)):
            try:
                self._drawings.draw({name: order})
            except KickdoorError:  # `follow` meets it too, and shows it
                return None
        drawing = self._drawings.done.get(name)
        return drawing.picture if drawing else None

    def follow(self) -> None:
        """Until `stop`. A save cuts short the work on the one before."""
        seen: Stamps | None = None
        steps: Iterator[float] = iter(())
        while True:
            start = time.thread_time()
            now = self._files()
            rest = max(_PAUSE, _REST * (time.thread_time() - start))
            if now != seen:
                seen, steps = now, self._steps(now)
            try:
                pause = next(steps, rest)
            except KickdoorError as error:
                self._publish(str(error))
                pause = rest
            if self._stopped.wait(pause):
                return

    def stop(self) -> None:
        self._stopped.set()
        with self._news:
            self._news.notify_all()

    def _files(self) -> Stamps:
        found = self._watch.now()
        return found | stamps(self._art.difference(found))

    def _steps(self, files: Stamps) -> Iterator[float]:
        """Each gives the pause after it, in which the browser is served."""
        checked, cards = self._read()
        new = [each for each in cards.orders.items() if each[0] not in self._drawings.done]
        self._drawings.draw(dict(new[:_BATCH]))
        if self._files() != files:  # what was read may be half of a save
            return
        self._drawings.keep_only([*self._cards.orders, *cards.orders])
        self._cards = cards
        self._art = {path for each in cards.orders.values() for path in each.face.files}
        self._publish()
        yield 2 * _PAUSE
        for start in range(_BATCH, len(new), _BATCH):
            self._drawings.draw(dict(new[start : start + _BATCH]))
            yield _PAUSE / 10
        self._remarks = self._remarks_on(checked, cards)
        self._publish()

    @collector.paused()
    def _read(self) -> tuple[pipeline.Checked, _Cards]:
        bundles = [shelf.find(spec).without_scenarios() for spec in self._specs]
        checked = pipeline.check(bundles, together=False, memory=self._memory)
        try:
            return checked, self._laid_out(checked)
        except InvalidCards:
            raise
        except KickdoorError:
            # Its message may have a card's line, which only a check without memory knows.
            checked = pipeline.check(bundles, together=False)
            return checked, self._laid_out(checked)

    def _laid_out(self, checked: pipeline.Checked) -> _Cards:
        """Each set with only what it stands on, since they need not make one game."""
        cards = _Cards(review.title(checked))
        for cardset, library in zip(checked.given, checked.alone, strict=True):
            built = Build(replace(checked, library=library, given=(cardset,), alone=(library,)))
            wordings = [built.wording(each) for each in self._languages] or [built.wording()]
            rows = review.rows(built, list({each.language: each for each in wordings}.values()))
            # Two drafts of one set have the same id.
            twins = "'" * sum(each.id == cardset.id for each in cards.homes)
            cards.homes[cardset] = twins + cardset.id
            for column in zip(*rows.values(), strict=True):
                deck = {face.key: face for face in column}
                for face, name in zip(column, self._drawings.names(column), strict=True):
                    if twins + face.key not in cards.rows:
                        cards.orders[name] = Order(face, deck)
                        cards.pictures.setdefault(twins + face.key, []).append(name)
            for key, row in rows.items():
                cards.rows.setdefault(twins + key, row)
                cards.places.setdefault(twins + key, _place(built, key))
        if not cards.rows:
            raise KickdoorError("there are no cards to draw; write one first")
        return cards

    def _remarks_on(self, checked: pipeline.Checked, cards: _Cards) -> review.Remarks:
        first = next(iter(cards.rows.values()))
        tags = [face.language for face in first] if self._languages else []
        found = review.remarks(checked, review.findings(checked, tags, self._readings), cards.homes)
        for id, flaw in self._flaws(cards):
            known = found.findings.setdefault(id, [])
            if not any(each.code != "print" and each.help == flaw.help for each in known):
                known.append(flaw)  # `check` finds some flaws too
        for some in found.findings.values():
            some[:] = map(self._memory.pieces.all_placed, some)
        return found

    def _flaws(self, cards: _Cards) -> Iterator[tuple[str, Diagnostic]]:
        for id, row in cards.rows.items():
            for face, name in zip(row, cards.pictures[id], strict=True):
                for flaw in self._drawings.done[name].flaws:
                    what, _, help = flaw.rpartition("; ")
                    what = f"in {face.language}, {what}" if row[1:] else what
                    yield id, Diagnostic("warning", "print", cards.places[id], what, help)

    def _publish(self, trouble: str = "") -> None:
        cards, version = self._cards, secrets.token_hex(8)
        more = {"pictures": cards.pictures, "trouble": trouble, "version": version}
        html = review.render("preview.html.j2", cards.title, cards.rows, self._remarks, **more)
        with self._news:
            self._page = Page(version, html)
            self._news.notify_all()


def _place(built: Build, key: str) -> Span:
    card = built.models[key]
    origins = [built.checked.origins[each] for each in built.library.sets if each.id == card.set]
    nodes = filter(None, (origin.declaration(card) for origin in origins))
    return next((node.span for node in nodes), origins[0].header)
