"""Each reader's language: words, plurals, money and dates.

The source is written in English. `locales/` holds a gettext catalogue for each other language.
"""

import gettext
import io
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_currency, format_decimal

P = ParamSpec("P")
T = TypeVar("T")

LANGUAGES = {"es": "Español", "ca": "Català", "en": "English"}
SOURCE = "en"
LOCALES = Path(__file__).parents[1] / "locales"

# Spanish writes "Ana e Inés", which Babel does not know.
_Y_BEFORE_I = re.compile(r" y (?=(?i:h?[ií](?![aeoáéó])))")

_current = ContextVar("language", default=SOURCE)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def preferred(accept_language: str, default: str) -> str:
    """Browsers list their languages best first."""
    codes = (
        item.strip().lower().split(";")[0].split("-")[0] for item in accept_language.split(",")
    )
    return next((code for code in codes if code in LANGUAGES), default)


def _(message: str, **values: object) -> str:
    return _catalogue(_current.get()).gettext(message).format(**values)


def ngettext(one: str, many: str, count: int, **values: object) -> str:
    return _catalogue(_current.get()).ngettext(one, many, count).format(count=count, **values)


def N_(message: str) -> str:  # noqa: N802 - gettext's own name for it
    """Mark a message that is translated later, once its reader is known."""
    return message


def cached(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for a function whose result depends on the language."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        untyped: Callable[..., T] = function

        @lru_cache(size)
        def by_language(language: str, /, *args: Hashable, **kwargs: Hashable) -> T:
            return untyped(*args, **kwargs)

        lookup: Callable[..., T] = by_language

        @wraps(function)
        def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
            return lookup(_current.get(), *args, **kwargs)

        return wrapper

    return decorate


@cached(1024)
def euros(cents: int) -> str:
    return format_currency(Decimal(cents) / 100, "EUR", locale=_current.get()).replace("-", "−")


def signed_euros(cents: int) -> str:
    return f"+{euros(cents)}" if cents > 0 else euros(cents)


def decimal(number: float, pattern: str = "0.#") -> str:
    return format_decimal(number, pattern, locale=_current.get())


def day(timestamp: int) -> str:
    return format_date(datetime.fromtimestamp(timestamp), locale=_current.get())


def listing(items: Iterable[str]) -> str:
    listed = format_list(list(items), locale=_current.get())
    return _Y_BEFORE_I.sub(" e ", listed) if _current.get() == "es" else listed


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory when first needed, so that there is no build step."""
    if language == SOURCE:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
