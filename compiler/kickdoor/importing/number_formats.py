"""A number or a date, as a workbook's number format shows it in English."""

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from kickdoor.importing.tables import Value

_MAX_FORMAT_CHARACTERS = 255  # as in Excel
_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+'
    r"|(?:[#0?]+ +)?[#0?]+/[0-9#?]+|[#0?][#0?,]*(?:\.[#0?]*)?(?:e[+-]0+)?|\.[#0?]+|.",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"general|@|\.?[#0?].*", re.IGNORECASE)
_DATE_PART = re.compile(r"[ymdhs]+|\[(h+|m+|s+)\]", re.IGNORECASE)
_NAMED = {"yy": "%y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}


def shown(number: float, code: str, epoch: datetime) -> Value:
    sections: list[list[str]] = [[]]  # for numbers above, below and at zero
    for token in _TOKEN.findall(code[:_MAX_FORMAT_CHARACTERS]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    chosen = 1 if number < 0 else 2 if number == 0 else 0
    chosen = chosen if chosen < len(sections) else 0
    tokens = sections[chosen]
    if any(map(_DATE_PART.fullmatch, tokens)):
        try:
            return Value(_date(number, tokens, epoch), math.nan)
        except (OverflowError, ValueError):  # no date has this number
            tokens, chosen = ["General"], 0
    size = abs(number) * 100 ** ("%" in tokens)
    at = next((n for n, token in enumerate(tokens) if _DIGITS.fullmatch(token)), None)
    texts = [_literal(token) for token in tokens]
    if at is not None:
        texts[at], size = _digits(size, tokens[at])
    text = "-" * (number < 0 and chosen == 0) + "".join(texts).strip()
    return Value(
        text or f"{number:.15g}", math.nan if "%" in tokens else math.copysign(size, number)
    )


def _literal(token: str) -> str:
    match token[0]:
        case '"':
            return token[1:-1]
        case "\\":
            return token[1:]
        case "[":  # a currency, or else a colour or a locale
            return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
        case "_" | "*":  # padding
            return ""
    return token


def _digits(size: float, pattern: str) -> tuple[str, float]:
    """The digits, and the number that they stand for."""
    general = f"{size:.15g}"
    if "/" in pattern:
        below = pattern.partition("/")[2]
        nearest = Fraction(size).limit_denominator(10 ** len(below) - 1)
        whole, part = divmod(nearest, 1) if " " in pattern else (0, nearest)
        return " ".join(str(each) for each in (whole, part) if each) or "0", size
    if re.search("[a-z@]", pattern, re.IGNORECASE):
        return general, float(general)
    before, _, after = pattern.partition(".")
    step = Decimal(1).scaleb(-len(after))
    rounded = Decimal(general).quantize(step, ROUND_HALF_UP, Context(prec=600))
    digits, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return digits.zfill(before.count("0")) + f".{decimals}" * bool(decimals), float(rounded)


def _date(days: float, tokens: list[str], epoch: datetime) -> str:
    # Excel counts a 29 February 1900 that never was.
    is_early = epoch.year < 1900 and 1 <= days < 60
    moment = epoch + timedelta(days=is_early, seconds=round(days * 86_400))
    codes = [token.lower() for token in tokens]
    units = {n: code.strip("[]")[0] for n, code in enumerate(codes) if _DATE_PART.fullmatch(code)}
    order = ["", *units.values(), ""]
    hour = (moment.hour % 12 or 12) if "am/pm" in codes else moment.hour
    numbers = {"y": moment.year, "m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    texts = [
        moment.strftime(_NAMED[code]) if code in _NAMED else _literal(token)
        for code, token in zip(codes, tokens, strict=True)
    ]
    for (n, unit), before, after in zip(units.items(), order, order[2:], strict=False):
        if codes[n].startswith("["):  # a duration
            texts[n] = str(round(days * 86_400) // {"h": 3600, "m": 60, "s": 1}[unit])
        elif codes[n] not in _NAMED:
            is_minute = unit == "m" and (before == "h" or after == "s")
            texts[n] = str(moment.minute if is_minute else numbers[unit]).zfill(len(codes[n]))
    return "".join(texts).strip()
