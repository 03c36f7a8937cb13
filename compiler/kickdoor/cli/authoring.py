"""The commands for working on cards: check, test, compile and show."""

from __future__ import annotations

import textwrap
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kickdoor import files
from kickdoor.cli import output, seal
from kickdoor.cli.explaining import explain
from kickdoor.cli.output import counted, paint
from kickdoor.diagnostics import Report, did_you_mean, render
from kickdoor.errors import KickdoorError, notify

if TYPE_CHECKING:
    from kickdoor.model.cards import Card
    from kickdoor.text.wording import Wording


@click.command()
@output.sets_argument
@output.language_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--unread", is_flag=True, help="List the sentences that could not be read.")
@output.format_option("github")
def check(sets: tuple[str, ...], lang: str | None, strict: bool, unread: bool, form: str) -> None:
    """Report every problem in the cards."""
    from kickdoor.project import omissions, pipeline, recipes

    checked = pipeline.check_all(sets)
    for origin in (checked.origins[cardset] for cardset in checked.given):
        # No user can have changed the scenarios that come with Kickdoor.
        if origin.bundle.left_out and not origin.bundle.is_bundled:
            from kickdoor.project import scenario_files

            checked.diagnostics.extend(scenario_files.check(origin))
    report = Report([*checked.diagnostics, *omissions.omissions(checked)])
    totals, texts, unchecked, unfinished = Counter[str](), [], [], []
    compared = {
        tag for each in checked.given for tag in checked.origins[each].bundle.languages_with_rules
    }
    if lang or compared or any(map(checked.has_wording, checked.given)):  # slow to import
        from kickdoor.project import languages, proofing, verdicts

        proof = proofing.proofread(checked, lang := lang and languages.tag_of(lang))
        if lang:
            from kickdoor.export import coverage

            unfinished = coverage.audit(checked, lang, proof.report)
        else:
            proofing.compare_catalogs(checked, proof)
        report.diagnostics[:0], texts = proof.report.diagnostics, proof.texts
        unchecked = sorted(proof.unchecked)
        totals = proof.totals
    found = [recipes.with_recipe(each, checked.library.edition.id) for each in report.in_order()]
    cards, tiles = output.counts(checked.given)
    errors = sum(each.severity == "error" for each in found)
    warnings = sum(each.severity == "warning" for each in found)
    shown = [*found, *(note for text in texts for note in text.notes if unread)]
    if form == "json":
        result = {
            "cards": cards,
            "tiles": tiles,
            "diagnostics": [render.as_json(each) for each in shown],
            "texts": [text.as_json() for text in texts],
        }
        if lang:
            counts = {name: totals[name] for name in ("translated", "stale", "generated")}
            missing = totals["missing"] + totals["generated"]
            result["translation"] = {"language": lang, **counts, "missing": missing}
            result["unfinished"] = [card.id for card in unfinished]
        if unchecked:
            result["unchecked"] = unchecked
        output.print_json(result)
    else:
        as_texts = (f"{text}\n" for text in render.as_texts(shown, paint))
        for text in map(render.as_github, shown) if form == "github" else as_texts:
            click.echo(text)
        problems = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
        amount = output.amount_of(checked.given)
        click.echo(f"{amount}: {problems if errors or warnings else paint('no problems', 'good')}.")
        if lang:
            click.echo(f"{lang}: {output.progress(totals, 'stale')}")
            if unfinished:
                output.say(output.unfinished(unfinished, lang))
        elif compared:
            tags = ", ".join(sorted(compared))
            click.echo(f"The rules in {tags} were checked too. `--lang` says what is untranslated.")
        for language in unchecked:
            click.echo(f"There is no reader for {language}, so its texts are unchecked.")
        if texts := [text for text in texts if text.language not in unchecked]:
            hint = " `--unread` lists what was not read." * any(t.unread for t in texts)
            click.echo(verdicts.account(texts) + hint * (not unread))
        if found and form == "text":
            click.echo(f"For more on a code, run `kickdoor explain {found[0].code}`.")
    raise SystemExit(bool(errors or (strict and (warnings or unfinished))))


@click.command()
@output.sets_argument
@click.option("--only", metavar="TEXT", default="", help="Run those whose title or file has this.")
@output.format_option()
def test(sets: tuple[str, ...], only: str, form: str) -> None:
    """Run the scenarios."""
    from kickdoor.playtest.scenarios import Outcome, run_all
    from kickdoor.project import build
    from kickdoor.text.narration import Narrator

    outcomes: list[Outcome] = []
    for built, cardset in build.load_each(sets):
        chosen = [s for s in cardset.scenarios if only.lower() in f"{s.title}\n{s.at.file}".lower()]
        outcomes += run_all(built, chosen, Narrator(built.wording()))
    if only and not outcomes:
        raise KickdoorError(f"no scenario has `{only}` in its title or its file's name")
    if not outcomes:
        notify("there is no scenario here, so nothing was tested")
    failed = [outcome for outcome in outcomes if outcome.message]
    passed = len(outcomes) - len(failed)
    if form == "json":
        scenarios = [
            {
                "title": outcome.scenario.title,
                "passed": outcome.message is None,
                "covers": outcome.scenario.covers,
                "message": outcome.message,
                "warnings": outcome.warnings,
            }
            for outcome in outcomes
        ]
        output.print_json({"passed": passed, "failed": len(failed), "scenarios": scenarios})
    else:
        for outcome in outcomes:
            label = paint("failed", "error") if outcome.message else paint("warning", "warning")
            if said := outcome.message or "\n".join(outcome.warnings):
                click.echo(f"{label}: {render.printable(outcome.scenario.title)}")
                click.echo(textwrap.indent(render.printable(said), "  ") + "\n")
        warnings = sum(len(outcome.warnings) for outcome in outcomes)
        doubts = f", {counted(warnings, 'warning')}" if warnings else ""
        click.echo(f"{passed} passed, {len(failed)} failed{doubts}")
    raise SystemExit(bool(failed))


@click.command("compile")
@click.argument("spec", metavar="SET")
@output.path_option("The file to write, or - to print it.")
@output.force_option
def compile_set(spec: str, path: Path, force: bool) -> None:
    """Write the cards as a Python module."""
    from kickdoor.project import build

    built = build.load([spec], scenarios=False)
    if str(path) == "-":
        _print_python(built.source.rstrip())
        return
    output.guard(path, '"""Cards compiled by Kickdoor', force)
    with output.keeping(path, force):
        files.write_text(path, seal.sealed(built.source, "python"))
    output.say(
        f"Wrote {counted(sum(card.copies for card in built.library.cards), 'card')} to {path}."
    )


@click.command()
@click.argument("spec", metavar="SET")
@click.argument("names", metavar="[CARD]...", nargs=-1)
@output.languages_option
@click.option("--python", is_flag=True, help="Show the cards' code.")
@output.format_option()
def show(
    spec: str, names: tuple[str, ...], langs: tuple[str, ...], python: bool, form: str
) -> None:
    """Show cards as printed. A CARD is an id or a name."""
    from kickdoor.codegen.module import card_source
    from kickdoor.export import json_format
    from kickdoor.project import build

    built = build.load([spec], scenarios=False)
    wordings = [built.wording(lang) for lang in langs]
    wording, *others = wordings or [built.wording()]
    given = built.checked.given[0]
    own = given.cards if python or form == "json" else (*given.cards, *given.rules)
    cards = [card_called(wording, [*own, *built.library.cards], name) for name in names] or own
    if form == "json":
        entries = json_format.document(wording, cards, abilities=False)
        for card, entry in zip(cards, entries["cards"], strict=True) if python else ():
            entry["python"] = card_source(built.library, card)
        if others:
            entries["beside"] = [json_format.document(each, cards, False) for each in others]
        output.print_json(entries)
    elif python:
        _print_python("\n\n\n".join(card_source(built.library, card) for card in cards))
    else:
        from kickdoor.cli import cardface

        cardface.show([wording, *others], cards)


def _print_python(code: str) -> None:
    """Its literals escape all that could steer a terminal or a log, but for this."""
    click.echo(code.replace("##[", "##\\x5b"))


def card_called(wording: Wording, cards: list[Card], name: str) -> Card:
    known: dict[str, Card] = {}
    for card in cards:
        for spelling in (card.id, card.key, card.name, wording.card_name(card.key)):
            known.setdefault(spelling.casefold(), card)
    wanted = files.tidy(name).casefold()
    if wanted not in known:
        near = [card.id for card in cards if wanted in card.id or wanted in card.name.casefold()]
        advice = did_you_mean(name, near) if near else "leave out CARD to see them all"
        raise KickdoorError(f"unknown card `{name}`; {did_you_mean(wanted, known, advice)}")
    return known[wanted]


COMMANDS = (check, explain, test, compile_set, show)
