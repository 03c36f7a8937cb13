"""Opens a spreadsheet by what it holds, whatever its name says."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from kickdoor import files
from kickdoor.errors import KickdoorError, needing
from kickdoor.importing import delimited
from kickdoor.importing.tables import Table

MAX_WORKBOOK_BYTES = 50_000_000
MAX_TEXT_BYTES = 20_000_000

_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old (xls) or a locked workbook",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis": "an OpenDocument (ods) file",
    rb"(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML",
    rb"%PDF": "a PDF",
}


def read(path: Path, headings_in: Callable[[Iterable[str]], int]) -> list[Table]:
    """`headings_in` counts the column names in a row, which shows the separator."""
    data = files.read_bytes(path, MAX_WORKBOOK_BYTES)
    for start, what in _OTHER_FORMATS.items():
        if re.match(start, data, re.DOTALL | re.IGNORECASE):
            raise KickdoorError(f"{path} is {what}; open it, and save it as xlsx or CSV")
    if data.startswith(b"PK\x03\x04"):
        with needing("sheets", "reading xlsx"):
            from kickdoor.importing import workbooks
        return workbooks.read(path, data)
    if len(data) > MAX_TEXT_BYTES:
        limit = f"{MAX_TEXT_BYTES // 1_000_000} MB for CSV"
        raise KickdoorError(f"{path} is over the limit of {limit}; split the file")
    return [delimited.read(path, files.decode(data, path), headings_in)]
