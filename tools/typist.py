"""Types into the language server as an editor does, and times the diagnostics."""

import json
import random
import re
import statistics
import subprocess
import sys
import time
from itertools import cycle, islice

from kickdoor.project import build
from kickdoor.syntax import excerpts
from kickdoor.syntax.builder import quoted
from kickdoor.text.rules import generated_text

# Where to type, and what. Each is typed key by key, and so passes through many errors.
TYPING = {
    "an effect": (r'monster \w+ ".*":\n()', "    strength +2 against dwarf\n"),
    "a text": (r'text: "()', "It never sleeps. "),
    "a name": (r'monster \w+ "()', "Grumpy "),
    "a new card": (r"\n()item ", 'monster newt "Newt":\n    level: 3\n'),
}


def write_set(folder, number):
    """Classic cards under new ids and names, each with a text and its scenarios."""
    built, chance = build.load(["classic"]), random.Random(1)
    wording, classic = built.wording("en"), built.checked.given[0]
    origin = built.checked.origins[classic]
    tests = [excerpts.extent(node).text for file in origin.files for node in file.scenarios]
    models = [card for card in classic.cards if card.role != "trait"]
    chance.shuffle(models)
    cards, scenarios = [], {}
    for n, card in enumerate(islice(cycle(models), number)):
        body = excerpts.extent(origin.declaration(card)).text.partition("\n")[2]
        name = "".join(chance.choice("bdgklmz") + chance.choice("aou") for _ in range(4)).title()
        text = quoted(f"It has had a long day. {generated_text(wording, card)}")
        head = f"{card.kind} {card.id}_{n} {quoted(f'{name} {card.name}')}:"
        cards.append(f"{head}\n    text: {text}\n{body}\n")
        own = [each for each in tests if re.search(rf"\b{card.id}\b", each)][:3]
        file = scenarios.setdefault(n // 20, [])
        file += [re.sub(rf"(?<=[:,] ){card.id}\b", f"{card.id}_{n}", each) for each in own]
    (folder / "scenarios").mkdir(parents=True)
    for n, texts in scenarios.items():
        (folder / "scenarios" / f"{n}.cards").write_text("\n\n".join(texts), "utf-8")
    path = folder / "set.cards"
    path.write_text("\n".join(['set many "Many":\n    expands: classic\n', *cards]), "utf-8")
    return path


class Editor:
    def __init__(self, path):
        command, pipe = (sys.executable, "-m", "kickdoor", "lsp"), subprocess.PIPE
        self.server = subprocess.Popen(command, stdin=pipe, stdout=pipe)
        self.text, self.document = path.read_text("utf-8"), {"uri": path.as_uri(), "version": 1}
        self.send("initialize", {"capabilities": {}}, id=1)
        opened = {**self.document, "languageId": "cards", "text": self.text}
        self.opening = self.wait_for("textDocument/didOpen", {"textDocument": opened})

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def wait_for(self, method, params):
        """The seconds until the file's diagnostics come."""
        start, out = time.perf_counter(), self.server.stdout
        self.send(method, params)
        while True:
            length = int(out.readline().split(b":")[1])
            while out.readline().strip():
                pass
            if json.loads(out.read(length)).get("params", {}).get("uri") == self.document["uri"]:
                return time.perf_counter() - start

    def type(self, place, keys):
        """In the middle of the file, if it has such a place there."""
        found = re.compile(place).search(self.text, len(self.text) // 2)
        start, times = (found or re.search(place, self.text)).start(1), []
        for at, key in enumerate(keys, start):
            above = self.text[:at]
            here = {"line": above.count("\n"), "character": len(above.rpartition("\n")[2])}
            self.text = above + key + self.text[at:]
            changes = [{"range": {"start": here, "end": here}, "text": key}]
            params = {"textDocument": self.document, "contentChanges": changes}
            times.append(self.wait_for("textDocument/didChange", params))
        return statistics.median(times), max(times)


def keystrokes(path):
    """The seconds to open a set, and for each kind of typing the median and the slowest key."""
    editor = Editor(path)
    with editor.server:
        try:
            return editor.opening, {what: editor.type(*how) for what, how in TYPING.items()}
        finally:
            editor.server.terminate()
