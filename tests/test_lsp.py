"""The language server, through pygls's client over standard input and output."""

import asyncio
import sys
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from urllib.parse import quote

import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

from kickdoor.desk import workspace
from kickdoor.desk.hints import completions
from kickdoor.errors import KickdoorError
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


@asynccontextmanager
async def editor():
    """A client, and a queue for each URI of what is published under it."""
    client, queues = LanguageClient("test", "1"), defaultdict(asyncio.Queue)

    @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def _(params):
        queues[params.uri].put_nowait({each.code: each for each in params.diagnostics})

    await client.start_io(sys.executable, "-m", "kickdoor", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    client.initialized(lsp.InitializedParams())
    try:
        yield client, queues
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()


@pytest.fixture(scope="module")
def in_an_editor():
    """Runs each session against one server, as an editor would."""
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        client, queues = runner.run(stack.enter_async_context(editor()))
        yield lambda session, folder: runner.run(
            asyncio.wait_for(session(client, queues, folder), 30)
        )
        runner.run(stack.aclose())


async def session(client, queues, folder):
    uri = (folder / "more" / "cards.cards").as_uri()
    document, published = lsp.TextDocumentIdentifier(uri), queues[uri]

    def at(line, character):
        return {"text_document": document, "position": lsp.Position(line, character)}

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
    assert "\r\n    only: halfling\r\n\r\ncurse" in tidy.new_text


def test_an_editors_session(in_an_editor, tmp_path):
    (tmp_path / "set.cards").write_text(HEADER)
    in_an_editor(session, tmp_path)


def open_file(client, uri, text):
    item = lsp.TextDocumentItem(uri, "cards", 1, text)
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))


async def mend(client, published, uri, text):
    """Opens a file with one misspelt word, takes the quick fix, and says where it was."""
    open_file(client, uri, text)
    (found,) = (await published.get()).values()
    document = lsp.TextDocumentIdentifier(uri)
    asked = lsp.CodeActionParams(document, found.range, lsp.CodeActionContext([]))
    (fix,) = await client.text_document_code_action_async(asked)
    (edit,) = fix.edit.changes[uri]
    change = lsp.TextDocumentContentChangePartial(edit.range, edit.new_text)
    version = lsp.VersionedTextDocumentIdentifier(2, uri)
    client.text_document_did_change(lsp.DidChangeTextDocumentParams(version, [change]))
    assert await published.get() == {}
    client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))
    assert await published.get() == {}
    return edit.range.start.line, edit.range.start.character, edit.range.end.character


MISSPELT = 'item hat "Hat":\n    tags: slimy\n    only: halfing\n'


def test_a_folder_may_have_any_name(in_an_editor, tmp_path):
    async def session(client, queues, folder):
        names = ["my set", "Kröte", "Kro\u0308te 2", "set#2", "100%20"]
        for name in names + ["c:"] * (sys.platform != "win32"):
            (folder / name).mkdir()
            (folder / name / "set.cards").write_text(HEADER)
            (folder / name / "._set.cards").write_text(HEADER)  # hidden, so no second header
            uri = f"{folder.as_uri()}/{quote(name)}/hat.cards"
            assert await mend(client, queues[uri], uri, MISSPELT) == (2, 10, 17)

    in_an_editor(session, tmp_path)


def test_the_effects_that_a_text_says_are_offered_as_a_fix(in_an_editor, tmp_path):
    async def session(client, queues, folder):
        uri = (folder / "hex.cards").as_uri()
        text = 'curse hex "Hex":\r\n\ttext: "Lose 2 levels."\r\n\teffect: lose 1 level\r\n'
        assert await mend(client, queues[uri], uri, text) == (0, 0, 21)

    in_an_editor(session, tmp_path)


def test_lines_and_columns_are_the_editors(in_an_editor, tmp_path):
    async def session(client, queues, folder):
        uri = (folder / "hat.cards").as_uri()
        tagged = 'tag kröte "k"\ntag 𠮷 "y"\nitem hat "Hat":\n    tags: kro\u0308te, 𠮷, slimey'
        for text, place in [
            ("# a\u2028b\x85c\fd\ve\n" + MISSPELT, (3, 10, 17)),
            (MISSPELT.replace("\n", "\r"), (2, 10, 17)),
            (MISSPELT.replace("\n", "\r\r\n"), (4, 10, 17)),
            (tagged, (3, 22, 28)),
            ('\ufeffitme hat "Hat"', (0, 1, 5)),
        ]:
            assert await mend(client, queues[uri], uri, text) == place

    (tmp_path / "set.cards").write_text(HEADER)
    in_an_editor(session, tmp_path)


def test_a_link_out_of_the_set_is_not_read(tmp_path):
    (tmp_path / "private.txt").write_text("set secret\n")
    (swamp := tmp_path / "swamp").mkdir()
    (swamp / "set.cards").write_text(HEADER)
    (swamp / "more.cards").symlink_to(tmp_path / "private.txt")
    assert workspace.home_of(swamp / "set.cards", {}) == swamp
    with pytest.raises(KickdoorError, match=r"more\.cards is a link"):
        workspace.analyse(swamp, {})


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
