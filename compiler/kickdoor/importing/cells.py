"""The value of one cell."""

import html
import re

from kickdoor.importing import glossary
from kickdoor.text.spelling import fold

_LONGEST_NUMBER = 100
_NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:[.,' ]\d{3})+|\d+)(?:[.,]0{1,2})?")
_BREAK = re.compile(r"<\s*+/?\s*+(?i:br)\s*+/?\s*+>|(?<!\\)(?:\\++r)?\\++n")
_STYLE = re.compile(r"</?(?:b|i|u|em|strong)>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:nbsp|amp|quot|#\d+);")


def prose(text: str) -> str:
    r"""A typed `\n`, and line breaks and emphasis in HTML, are how other tools lay text out."""
    text = _STYLE.sub("", "\n".join(map(str.strip, _BREAK.split(text))))
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text).strip()


def number(text: str) -> int | None:
    """`1.000`, `+3`, `4.0`, `Level 4` and `400 GP` are whole numbers, and `2.5` is not."""
    if len(text) > _LONGEST_NUMBER:
        return None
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
