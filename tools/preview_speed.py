"""Times `kickdoor preview`, from a save until a client has the picture of the changed card.

Usage: python tools/preview_speed.py [SET [OPTION...]]. It edits a copy of SET, or else of classic.
"""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from http.client import HTTPConnection
from pathlib import Path

from kickdoor import files

WARMING = 8  # seconds, in which the other cards are drawn
BETWEEN_SAVES = 1.5


def save_to_card(source, options=(), saves=9):
    """The seconds that each save took. Each renames another card."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(source, Path(scratch, "mine")))
        command = [sys.executable, "-m", "kickdoor", "preview", folder, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"//(\S+)/", server.stdout.readline())[1]
                time.sleep(WARMING)
                path = max(folder.glob("*.cards"), key=lambda each: each.stat().st_size)
                return [one_save(address, path, number) for number in range(saves)]
            finally:
                server.terminate()


def one_save(address, path, number):
    def get(target):
        connection = HTTPConnection(address)
        connection.request("GET", target)
        return connection.getresponse().read()

    def pictures(page):
        return set(re.findall(r'src="(/\w+\.png)"', page))

    time.sleep(BETWEEN_SAVES)
    old = page = get("/").decode()
    text = path.read_text("utf-8")
    at = list(re.finditer(r'^(?!scenario)\w+ \w+ "', text, re.MULTILINE))[-1 - number].end()
    start = time.perf_counter()
    path.write_text(f"{text[:at]}New {text[at:]}", "utf-8")
    while not (new := pictures(page) - pictures(old)):
        assert time.perf_counter() - start < 60, "the save changed no card"
        page = get("/?after=" + re.search(r'data-version="(\w+)"', page)[1]).decode() or page
    assert all(get(each).startswith(b"\x89PNG") for each in new)
    return time.perf_counter() - start


if __name__ == "__main__":
    source, *options = sys.argv[1:] or [files.bundled("cardsets", "classic")]
    times = save_to_card(source, options)
    print(f"Save to card: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
