"""Euros as people type them, in any of our languages, whichever one the page is in."""

import re
import unicodedata
from contextlib import suppress

from babel.numbers import NumberFormatError, parse_decimal

from core.refusal import Refusal, Why
from ui.kit.language import LANGUAGES

_EUROS, _CENTS = r"(?:€|eur(?:os?)?)", r"(?:c[eéè]nt(?:im)?o?s?|cts?|c|¢)\.?"
_AND = rf"(?:{_EUROS} ?(?:con|amb|y|i|and)?|con|amb)"
_IN_WORDS = re.compile(rf"(\d+) ?{_AND} ?(\d\d?)(?: ?{_CENTS})?|(\d+) ?{_CENTS}")
_IN_FIGURES = re.compile(rf"{_EUROS}? ?([\d.,' ]*\d)[.,]? ?{_EUROS}?\.?")
_LONGEST = 40


def signed(typed: str) -> tuple[int, str]:
    """-1, 1, or 0 if it has no sign, and then the rest."""
    text = typed.strip()
    sign = {"-": -1, "−": -1, "+": 1}.get(text[:1], 0)
    return sign, text[abs(sign) :]


def cents_of(typed: str, field: str, allowed: range) -> int:
    readings = readings_of(typed)
    if len(readings) > 1:
        raise Refusal(Why.TWO_AMOUNTS, setting=field, least=readings[0], most=readings[-1])
    if not (readings and readings[0] in allowed):
        raise Refusal(Why.BAD_AMOUNT, setting=field, least=allowed[0], most=allowed[-1])
    return readings[0]


def readings_of(typed: str) -> list[int]:
    """In cents. 1.250 has two, and what is no amount has none."""
    if len(typed) > _LONGEST:
        return []
    text = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if said := _IN_WORDS.fullmatch(text):
        return [100 * int(said[1] or 0) + int(said[2] or said[3])]
    if not (figures := _IN_FIGURES.fullmatch(text.replace("’", "'"))):
        return []
    # An apostrophe is a decimal mark in Spain, and a space parts thousands.
    number = re.sub(r" (?=\d{3}\b)", "", figures[1].replace("'", ","))
    found = set()
    for language in LANGUAGES:
        with suppress(NumberFormatError):
            found.add(100 * parse_decimal(number, language, strict=True))
    return sorted(int(cents) for cents in found if cents == int(cents))
