"""What a table's croupier may ask of it."""

from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec, Protocol

from core.live.services import Services
from core.matches.entries import Entry
from core.matches.match import Chair, Match

P = ParamSpec("P")


class TableLike(Protocol):
    services: Services
    match: Match

    async def do(
        self,
        decide: Callable[Concatenate[Match, P], Sequence[Entry]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None: ...

    def tell(self) -> None: ...

    def refresh(self, chair: Chair) -> None: ...

    def is_connected(self, browser: str) -> bool: ...

    def is_present(self, chair: Chair) -> bool: ...
