"""Which method answers a tap: `on_pass` answers "pass", on the page or on one of its parts."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cache

from ui.kit.tap import Tap

Handler = Callable[[Tap], Awaitable[None] | None]

_PREFIX = "on_"


def handler_for(do: str, owners: Sequence[object]) -> Handler:
    """Raises `LookupError` if a control was drawn that nothing answers."""
    handler: Handler = getattr(owners[handlers_of(owners)[do]], _PREFIX + do)
    return handler


def handlers_of(owners: Sequence[object]) -> dict[str, int]:
    """Which of these answers each tap. Raises `ValueError` if two would."""
    classes: list[type] = [type(owner) for owner in owners]
    return _index(*classes)


@cache
def _index(*classes: type) -> dict[str, int]:
    index: dict[str, int] = {}
    for position, owner in enumerate(classes):
        for name in (name for name in dir(owner) if name.startswith(_PREFIX)):
            first = index.setdefault(name.removeprefix(_PREFIX), position)
            if first != position:
                raise ValueError(f"{classes[first].__name__} and {owner.__name__} both have {name}")
    return index
