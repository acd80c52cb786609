"""Each reader's language: words, plurals, money and dates.

The source is written in English. `locales/` holds a gettext catalogue for each other language.
"""

import gettext
import io
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_currency, format_decimal
from webob.acceptparse import create_accept_language_header

P = ParamSpec("P")
T = TypeVar("T")

LANGUAGES = {"es": "Español", "ca": "Català", "en": "English"}
SOURCE = "en"
LOCALES = Path(__file__).parents[1] / "locales"

# Spanish writes "Ana e Inés", which Babel does not know.
_Y_BEFORE_I = re.compile(r" y (?=\u2068?(?i:h?[ií](?![aeoáéó])))")

_current = ContextVar("language", default=SOURCE)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def preferred(accept_language: str, default: str) -> str:
    """The one of ours that a browser weighs most. `ca-ES` counts as `ca`."""
    # No browser sends this much, and the lookup is quadratic in the length of a tag.
    asked = create_accept_language_header(accept_language[:1000])
    return asked.lookup(list(LANGUAGES), default=default) or default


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

        @lru_cache(size, typed=True)  # a name is not the word that it equals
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


def day_of(timestamp: int) -> str:
    return format_date(date.fromtimestamp(timestamp), "long", locale=_current.get())


def decimal(number: float, pattern: str = "0.#") -> str:
    return format_decimal(number, pattern, locale=_current.get())


def ordinal(number: int) -> str:
    """Each language's own rules say which ending a number takes."""
    match Locale.parse(_current.get()).ordinal_form(number):
        case "one":
            return _("{number}st", number=number)
        case "two":
            return _("{number}nd", number=number)
        case "few":
            return _("{number}rd", number=number)
    return _("{number}th", number=number)


def listing(items: Iterable[str]) -> str:
    listed = format_list([f"{item}" for item in items], locale=_current.get())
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
