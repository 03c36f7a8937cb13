"""Text as it compares, whatever its typist left out."""

import re
import unicodedata

from kickdoor.model.words import RESERVED

SAME_MARKS = str.maketrans("‐‑‒–−’‘`´\u00a0\u202f", "-----''''  ")


def fold(text: str) -> str:
    """Without case and accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.casefold().translate(SAME_MARKS))
    return "".join(c for c in letters if not unicodedata.combining(c))


def identifier(name: str, fallback: str) -> str:
    letters = "".join(
        c if c.isalpha() or c in "0123456789" else " " * (c != "'") for c in fold(name)
    )
    id = "_".join(letters.split())[:48].strip("_")
    is_taken = not id or id[0].isdecimal() or id in RESERVED or re.fullmatch(r"d\d+", id)
    return f"{fallback}_{id}".rstrip("_") if is_taken else id
