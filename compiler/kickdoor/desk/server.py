"""The language server. It only translates between the protocol and the compiler."""

import asyncio
import re
from pathlib import Path

from kickdoor import collector, files
from kickdoor.desk import hints, workspace
from kickdoor.desk.documents import Document, Position
from kickdoor.desk.workspace import Analysis, Analyst
from kickdoor.diagnostics import Diagnostic, Report, Source, Span, render
from kickdoor.errors import KickdoorError, needing
from kickdoor.folders import Folder
from kickdoor.project import formatting
from kickdoor.syntax import excerpts
from kickdoor.syntax import tree as t

with needing("editor", "the language server"):
    from lsprotocol import types as lsp
    from pygls import uris
    from pygls.lsp.server import LanguageServer
    from pygls.protocol import LanguageServerProtocol

_QUIET_SECONDS = 0.03  # after a keystroke, so that a burst of them is checked once
_GUESS = re.compile(r"did you mean `([^`]+)`\?")
_SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Hint,
}


class _Protocol(LanguageServerProtocol):
    # pygls would apply each edit to its own copy first, and alter the edit to fit its own lines.
    lsp_text_document__did_change = None  # type: ignore[assignment]


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("kickdoor", "1", protocol_cls=_Protocol)
        self.documents: dict[Path, Document] = {}  # those that are open
        self._analyses: dict[Path, Analysis] = {}
        self._analysts: dict[Path, Analyst] = {}  # by the set's home
        self._homes: dict[Path, Path] = {}  # of files; like the next, until something changes
        self._holders: dict[Source, Document] = {}
        self._marked: set[str] = set()  # the files that show diagnostics
        self._pending: asyncio.TimerHandle | None = None

    def hold(self, uri: str, typed: str) -> Document:
        return Document(uri, typed, self.workspace.position_codec.client_num_units)

    def document(self, uri: str) -> Document:
        path = _path(uri)
        return self.documents.get(path) or self.hold(uri, Folder.of(path).read_text(path))

    def analysis(self, uri: str) -> Analysis:
        opened = {path: each.text for path, each in self.documents.items()}
        if (path := _path(uri)) not in self._homes:
            self._homes[path] = workspace.home_of(path, opened)
        if (home := self._homes[path]) not in self._analyses:
            is_new = home not in self._analysts
            self._analyses[home] = self._analysts.setdefault(home, Analyst(home)).analyse(opened)
            if is_new:
                collector.settle()
        return self._analyses[home]

    def changed(self) -> None:
        for known in (self._analyses, self._homes, self._holders):
            known.clear()
        if self._pending:
            self._pending.cancel()
        self._pending = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._publish)

    def _publish(self) -> None:
        found: dict[str, dict[Diagnostic, None]] = {}
        for uri in (each.uri for each in self.documents.values()):
            found.setdefault(uri, {})
            try:
                for each in self.analysis(uri).diagnostics:
                    found.setdefault(self.holder(each.span.source).uri, {})[each] = None
            except KickdoorError as error:
                self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, str(error)))
        # Clearing comes first: a file that was just opened may have had another spelling.
        for uri in (*self._marked.difference(found), *found):
            shown = [self.diagnostic(each) for each in found.get(uri, ())]
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, shown))
        self._marked = set(found)
        self._analysts = {home: self._analysts[home] for home in self._analyses}

    def diagnostic(self, found: Diagnostic) -> lsp.Diagnostic:
        related = [
            lsp.DiagnosticRelatedInformation(self.location(span), note)
            for span, note in found.related
        ]
        recipe = [render.how_to_see(found.recipe)] if found.recipe else []
        return lsp.Diagnostic(
            self.range(found.span),
            "\n".join([found.message, found.help, *recipe]),
            _SEVERITIES[found.severity],
            found.code,
            source="kickdoor",
            related_information=related or None,
        )

    def holder(self, source: Source) -> Document:
        """A bundled file's path is given from Kickdoor's own root."""
        if source not in self._holders:
            path = files.bundled() / source.path
            opened = self.documents.get(path)
            self._holders[source] = opened or self.hold(path.as_uri(), source.text)
        return self._holders[source]

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.holder(span.source).uri, self.range(span))

    def range(self, span: Span) -> lsp.Range:
        document = self.holder(span.source)
        ends = (Span(span.source, at, at) for at in (span.start, span.end))
        return lsp.Range(
            *(lsp.Position(*document.position(e.line - 1, e.column - 1)) for e in ends)
        )

    def around(
        self, params: lsp.CompletionParams | lsp.HoverParams | lsp.DefinitionParams
    ) -> tuple[str, str, str]:
        return self.document(params.text_document.uri).around(_position(params.position))

    def source(self, uri: str) -> Source:
        return Source(str(_path(uri)), self.document(uri).text)


def _path(uri: str) -> Path:
    return Path(uris.to_fs_path(uri) or f"/{uri}").absolute()


def _position(position: lsp.Position) -> Position:
    return position.line, position.character


server = Server()

for _method in (lsp.TEXT_DOCUMENT_DID_SAVE, lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES):
    server.feature(_method)(lambda _params: server.changed())


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def open_file(params: lsp.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    server.documents[_path(item.uri)] = server.hold(item.uri, item.text)
    server.changed()


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def edit_file(params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    document = server.document(uri)
    for change in params.content_changes:
        if isinstance(change, lsp.TextDocumentContentChangePartial):
            start, end = _position(change.range.start), _position(change.range.end)
            document = document.edited(start, end, change.text)
        else:
            document = server.hold(uri, change.text)
    server.documents[_path(uri)] = document
    server.changed()


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def close_file(params: lsp.DidCloseTextDocumentParams) -> None:
    server.documents.pop(_path(params.text_document.uri), None)
    server.changed()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions([" "]))
def complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    before, _, _ = server.around(params)
    words = hints.completions(server.analysis(params.text_document.uri).origin.names, before)
    return [lsp.CompletionItem(word) for word in dict.fromkeys(words)]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    _, word, line = server.around(params)
    text = word and hints.meaning(server.analysis(params.text_document.uri), word, line)
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text)) if text else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    _, word, _ = server.around(params)
    analysis = server.analysis(params.text_document.uri)
    span = hints.definition(analysis, word)
    return server.location(analysis.pieces.placed(span)) if span else None


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    pieces = server.analysis(params.text_document.uri).pieces
    file = pieces.parse(server.source(params.text_document.uri), Report())
    named: list[tuple[t.Declaration | t.Scenario, str, str]] = [
        *((n, n.name.value if n.name else n.id.text, n.kind.text) for n in file.declarations),
        *((node, node.title.value, "scenario") for node in file.scenarios),
    ]
    return [
        lsp.DocumentSymbol(
            name.strip() or kind,
            lsp.SymbolKind.Event if kind == "scenario" else lsp.SymbolKind.Class,
            server.range(pieces.placed(excerpts.extent(node))),
            server.range(pieces.placed(node.span)),
            kind,
        )
        for node, name, kind in sorted(named, key=lambda each: pieces.placed(each[0].span).start)
    ]


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri, lines = params.text_document.uri, range(params.range.start.line, params.range.end.line + 1)
    actions: dict[tuple[Span, str], lsp.CodeAction] = {}
    for found in server.analysis(uri).diagnostics:
        guess = _GUESS.fullmatch(found.help)
        fix = (found.span, guess[1]) if guess else found.fix
        if fix and found.span.line - 1 in lines and Path(found.span.source.path) == _path(uri):
            text = fix[1].replace("\n", server.document(uri).line_end)
            actions[fix] = lsp.CodeAction(
                f"Change to {text}" if guess else "Make the card do what its text says",
                lsp.CodeActionKind.QuickFix,
                [server.diagnostic(found)],
                is_preferred=bool(guess),
                edit=lsp.WorkspaceEdit({uri: [lsp.TextEdit(server.range(fix[0]), text)]}),
            )
    return list(actions.values())


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def format_file(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    source = server.source(params.text_document.uri)
    text = formatting.formatted(source, Report())
    if text is None or text == source.text:
        return []
    document = server.document(params.text_document.uri)
    whole = lsp.Range(lsp.Position(0, 0), lsp.Position(*document.end))
    return [lsp.TextEdit(whole, text.replace("\n", document.line_end))]
