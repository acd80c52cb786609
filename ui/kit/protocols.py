"""What a page needs to know of whoever asked for it, and of the game that it shows."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol

from markupsafe import Markup

from core.people.visitor import Visitor


class NewAddress(NamedTuple):
    url: str
    run: str
    """Ours, since another Pi may have the same name."""
    stays: bool
    """Whether the browser moves there."""


class VisitLike(Protocol):
    """`ui.site.visit.Visit` is the real one."""

    visitor: Visitor
    language: str
    prefix: str
    large_print: bool

    @property
    def shared_url(self) -> str: ...

    @property
    def cookie_trial(self) -> str | None: ...

    @property
    def mark(self) -> str: ...

    @property
    def new_address(self) -> NewAddress | None: ...

    def href(self, path: str) -> str: ...

    def static(self, name: str) -> str: ...

    def url(self, path: str) -> str: ...

    def language_href(self, language: str) -> str: ...

    def print_href(self, size: str) -> str: ...

    def may_tap(self) -> bool: ...


class FaceLike(Protocol):
    """What a page is about may bring its own words for refusals, and its own CSS."""

    @property
    def fouls(self) -> Mapping[StrEnum, str]: ...

    @property
    def setting_names(self) -> Mapping[str, str]: ...

    @property
    def styles(self) -> Markup: ...
