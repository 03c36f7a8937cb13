"""The language server. It only translates between the protocol and the compiler."""

import asyncio
import re
import unicodedata
from pathlib import Path

from kickdoor import files
from kickdoor.desk import hints, workspace
from kickdoor.desk.workspace import Analysis
from kickdoor.diagnostics import Diagnostic, Report, Source, Span
from kickdoor.errors import KickdoorError, needing
from kickdoor.project import formatting, pipeline
from kickdoor.syntax import excerpts
from kickdoor.syntax import tree as t

with needing("editor", "the language server"):
    from lsprotocol import types as lsp
    from pygls import uris
    from pygls.lsp.server import LanguageServer

_QUIET_SECONDS = 0.2  # after a keystroke, before the set is checked
_GUESS = re.compile(r"did you mean `([^`]+)`\?")
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("kickdoor", "1")
        self._analyses: dict[Path, Analysis] = {}
        self._marked: set[str] = set()  # the files that show diagnostics
        self._pending: asyncio.TimerHandle | None = None

    @property
    def opened(self) -> dict[Path, str]:
        return {_path(uri): each.source for uri, each in self.workspace.text_documents.items()}

    def analysis(self, uri: str) -> Analysis:
        home = workspace.home_of(_path(uri), opened := self.opened)
        if home not in self._analyses:
            self._analyses[home] = workspace.analyse(home, opened)
        return self._analyses[home]

    def changed(self) -> None:
        self._analyses.clear()
        if self._pending:
            self._pending.cancel()
        self._pending = asyncio.get_running_loop().call_later(_QUIET_SECONDS, self._publish)

    def _publish(self) -> None:
        found: dict[str, dict[Diagnostic, None]] = {}
        for uri in self.workspace.text_documents:
            found.setdefault(uri, {})
            try:
                for each in self.analysis(uri).diagnostics:
                    found.setdefault(self.uri(each.span.source), {})[each] = None
            except KickdoorError as error:
                self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, str(error)))
        for uri in {*self._marked, *found}:
            shown = [self.diagnostic(each) for each in found.get(uri, ())]
            self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, shown))
        self._marked = set(found)

    def diagnostic(self, found: Diagnostic) -> lsp.Diagnostic:
        related = [
            lsp.DiagnosticRelatedInformation(self.location(span), note)
            for span, note in found.related
        ]
        return lsp.Diagnostic(
            self.range(found.span),
            f"{found.message}\n{found.help}",
            _SEVERITIES[found.severity],
            found.code,
            source="kickdoor",
            related_information=related or None,
        )

    def uri(self, source: Source) -> str:
        """As the editor spells it. A bundled file's path is given from Kickdoor's own root."""
        path = files.bundled() / source.path
        known = (uri for uri in self.workspace.text_documents if _path(uri) == path)
        return next(known, path.as_uri())

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(span.source), self.range(span))

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(*(self._position(Span(span.source, at, at)) for at in span[1:]))

    def _position(self, at: Span) -> lsp.Position:
        """The compiler counts composed letters, and the editor the code units that it holds."""
        document = self.workspace.text_documents.get(self.uri(at.source))
        typed = at.source.line_text(at.line)
        if document and not document.source.isascii():
            typed = ["", *_lines(document.source), ""][
                min(at.line, document.source.count("\n") + 2)
            ]
        length = at.column - 1
        while length < len(typed) and _composed(typed[: length + 1]) < at.column:
            length += 1
        return lsp.Position(
            at.line - 1, self.workspace.position_codec.client_num_units(typed[:length])
        )

    def around(self, place: lsp.TextDocumentPositionParams) -> tuple[str, str, str]:
        """All before the word at the cursor, that word, and its line."""
        document = self.workspace.get_text_document(place.text_document.uri)
        *above, line = [*_lines(document.source), ""][: place.position.line + 1]
        units = self.workspace.position_codec.client_num_units
        column = sum(units(line[: n + 1]) <= place.position.character for n in range(len(line)))
        words = re.finditer(r"[\w\u0300-\u036f]+", line)
        word = next((each for each in words if each.start() <= column <= each.end()), None)
        before = "\n".join([*above, line[: word.start() if word else column]])
        return files.tidy(before), files.tidy(word[0]) if word else "", line

    def source(self, uri: str) -> Source:
        return Source(str(_path(uri)), files.tidy(self.workspace.get_text_document(uri).source))


def _path(uri: str) -> Path:
    return Path(uris.to_fs_path(uri) or f"/{uri}").absolute()


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def _composed(text: str) -> int:
    return len(unicodedata.normalize("NFC", text))


server = Server()

for _method in (
    lsp.TEXT_DOCUMENT_DID_OPEN,
    lsp.TEXT_DOCUMENT_DID_CHANGE,
    lsp.TEXT_DOCUMENT_DID_SAVE,
    lsp.TEXT_DOCUMENT_DID_CLOSE,
    lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES,
):
    server.feature(_method)(lambda _params: server.changed())


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions([" "]))
def complete(params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
    before, _, _ = server.around(_place(params))
    words = hints.completions(server.analysis(params.text_document.uri).origin.names, before)
    return [lsp.CompletionItem(word) for word in dict.fromkeys(words)]


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    _, word, line = server.around(_place(params))
    text = word and hints.meaning(server.analysis(params.text_document.uri), word, line)
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text)) if text else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    _, word, _ = server.around(_place(params))
    span = hints.definition(server.analysis(params.text_document.uri), word)
    return server.location(span) if span else None


def _place(
    params: lsp.CompletionParams | lsp.HoverParams | lsp.DefinitionParams,
) -> lsp.TextDocumentPositionParams:
    return lsp.TextDocumentPositionParams(params.text_document, params.position)


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    file = pipeline.parser().parse(server.source(params.text_document.uri), Report())
    named: list[tuple[t.Declaration | t.Scenario, str, str]] = [
        *((n, n.name.value if n.name else n.id.text, n.kind.text) for n in file.declarations),
        *((node, node.title.value, "scenario") for node in file.scenarios),
    ]
    return [
        lsp.DocumentSymbol(
            name.strip() or kind,
            lsp.SymbolKind.Event if kind == "scenario" else lsp.SymbolKind.Class,
            server.range(excerpts.extent(node)),
            server.range(node.span),
            kind,
        )
        for node, name, kind in sorted(named, key=lambda each: each[0].span.start)
    ]


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri, lines = params.text_document.uri, range(params.range.start.line, params.range.end.line + 1)
    return [
        lsp.CodeAction(
            f"Change to {guess[1]}",
            lsp.CodeActionKind.QuickFix,
            [server.diagnostic(found)],
            is_preferred=True,
            edit=lsp.WorkspaceEdit({uri: [lsp.TextEdit(server.range(found.span), guess[1])]}),
        )
        for found in server.analysis(uri).diagnostics
        if found.span.line - 1 in lines and server.uri(found.span.source) == uri
        if (guess := _GUESS.fullmatch(found.help))
    ]


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def format_file(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    source = server.source(params.text_document.uri)
    text = formatting.formatted(source, Report())
    whole = server.range(Span(source, 0, len(source.text)))
    return [] if text in (None, source.text) else [lsp.TextEdit(whole, text or "")]
