"""The value of one cell."""

import html
import re

from kickdoor.importing import glossary
from kickdoor.text.reading.lexicon import fold

_NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:[.,' ]\d{3})+|\d+)(?:[.,]0{1,2})?")
_BREAK = re.compile(r"\s*<\s*/?\s*br\s*/?\s*>\s*", re.IGNORECASE)
_STYLE = re.compile(r"</?(?:b|i|u|em|strong)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:nbsp|amp|quot|#\d+);")


def prose(text: str) -> str:
    """Line breaks and emphasis in HTML are how other tools' sheets lay text out."""
    text = _STYLE.sub("", _BREAK.sub("\n", text))
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).strip()


def number(text: str) -> int | None:
    """`1.000`, `+3`, `4.0`, `Level 4` and `400 GP` are whole numbers, and `2.5` is not."""
    text = fold(text).strip('="$€ ')
    if re.fullmatch(r"-?\d(\.\d+)?e\+?\d\d?", text):
        return int(value) if (value := float(text)).is_integer() else None
    text = re.sub(r"^(\d+)-$", r"-\1", text)
    if not (found := _NUMBER.search(text)):
        return 0 if glossary.answer(text) == "zero" else None
    rest = (glossary.plain(part) for part in (text[: found.start()], text[found.end() :]))
    is_odd = re.search(r"[%*/?<>~]|\d\)|\d ?[+-]", text) or any(
        word not in ("", "x")
        and glossary.answer(word) != "unit"
        and word not in glossary.meanings("columns")
        for word in rest
    )
    return None if is_odd else int(found[1] + re.sub(r"\D", "", found[2])[:12])
