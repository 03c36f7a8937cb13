"""The language server, through pygls's client over standard input and output."""

import asyncio
import sys
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

from kickdoor.desk.hints import completions
from sources import check

HEADER = 'set swamp "Swamp":\n    expands: classic\n\ntag slimy "slimy"\n'
CARDS = """\
monster leech "Leech 🐛":
    level: 5
    treasures: 1
    tags: slimy
    text: "🐛 Cafe\u0301: +4 against Elves. Bad Stuff: Lose 1 level."
    strength +3 against elf
    bad stuff: lose 1 level
item hat "Hat":
    only:   halfing
curse half "Half":
    effect: lose (
"""


async def session(folder):
    client, published = LanguageClient("test", "1"), asyncio.Queue()
    uri = (folder / "more" / "cards.cards").as_uri()
    document = lsp.TextDocumentIdentifier(uri)

    @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def _(params):
        if params.uri == uri:
            published.put_nowait({each.code: each for each in params.diagnostics})

    @client.feature(lsp.WINDOW_SHOW_MESSAGE)
    def _(params):
        published.put_nowait({params.message})

    def at(line, character):
        return {"text_document": document, "position": lsp.Position(line, character)}

    await client.start_io(sys.executable, "-m", "kickdoor", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    client.initialized(lsp.InitializedParams())
    item = lsp.TextDocumentItem(uri, "cards", 1, CARDS.replace("\n", "\r\n"))
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    found = await published.get()
    assert set(found) == {"text-mismatch", "unknown-trait", "syntax"}
    line = CARDS.split("\n")[4]
    assert found["text-mismatch"].range.start == lsp.Position(4, line.index("+4") + 1)

    hover = await client.text_document_hover_async(lsp.HoverParams(**at(0, 10)))
    assert "+3 against Elves." in hover.contents.value
    hover = await client.text_document_hover_async(lsp.HoverParams(**at(6, 16)))
    assert "lose N levels" in hover.contents.value
    own = await client.text_document_definition_async(lsp.DefinitionParams(**at(3, 12)))
    assert (own.uri, own.range.start.line) == ((folder / "set.cards").as_uri(), 3)
    bundled = await client.text_document_definition_async(lsp.DefinitionParams(**at(5, 25)))
    assert Path(to_fs_path(bundled.uri)).is_file()
    offered = await client.text_document_completion_async(lsp.CompletionParams(**at(3, 10)))
    assert {"slimy", "undead"} <= {each.label for each in offered}
    outline = await client.text_document_document_symbol_async(lsp.DocumentSymbolParams(document))
    assert [each.name for each in outline] == ["Leech 🐛", "Hat", "half"]

    place = found["unknown-trait"].range
    asked = lsp.CodeActionParams(document, place, lsp.CodeActionContext([]))
    (fix,) = await client.text_document_code_action_async(asked)
    (edit,) = fix.edit.changes[uri]
    style = lsp.DocumentFormattingParams(document, lsp.FormattingOptions(4, True))
    assert not await client.text_document_formatting_async(style)
    ending = lsp.Range(lsp.Position(10, 17), lsp.Position(10, 18))
    changes = [
        lsp.TextDocumentContentChangePartial(edit.range, edit.new_text),
        lsp.TextDocumentContentChangePartial(ending, "armor"),
    ]
    version = lsp.VersionedTextDocumentIdentifier(2, uri)
    client.text_document_did_change(lsp.DidChangeTextDocumentParams(version, changes))
    assert set(await published.get()) == {"text-mismatch"}
    (tidy,) = await client.text_document_formatting_async(style)
    assert "\n    only: halfling\n\ncurse" in tidy.new_text

    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


def test_an_editors_session(tmp_path):
    (tmp_path / "set.cards").write_text(HEADER)
    asyncio.run(asyncio.wait_for(session(tmp_path), 30))


@pytest.mark.parametrize(
    ("before", "fits", "misfit"),
    [
        ("", "monster", "lose"),
        ('monster m "M":\n    ', "bad stuff:", "gold:"),
        ('item i "I":\n    ', "gold:", "level:"),
        ('item i "I":\n    can ', "win_ties", "cross"),
        ('item i "I":\n    after ', "kill", "elf"),
        ('item i "I":\n    slot: ', "headgear", "elf"),
        ('item i "I":\n    strength +1 against ', "undead", "elf"),
        ('monster m "M":\n    strength +1 against ', "elf", "undead"),
        ('curse c "C":\n    effect: ', "lose", "spawn"),
        ('curse c "C":\n    effect:\n        if you are elf:\n            ', "discard", "copies:"),
        ('curse c "C":\n    effect: lose 1 ', "item", "discard"),
        ('class c "C":\n    ability a "A":\n        when: ', "your turn", "lose"),
        ('scenario "S":\n    steps:\n        ana ', "kicks", "lose"),
        ('scenario "S":\n    player ana:\n        hand: ', "chainsaw", "kicks"),
    ],
)
def test_completion_knows_what_fits(before, fits, misfit):
    checked = check(HEADER)
    offered = completions(checked.origins[checked.given[0]].names, before)
    assert fits in offered and misfit not in offered
