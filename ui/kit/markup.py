"""HTML from Python values. A `str` is always text; only `Markup` is ever markup."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import TypeAlias

from markupsafe import Markup

Child: TypeAlias = "str | int | Iterable[Child] | None"
"""None and booleans draw nothing, so that `condition and tag(...)` can be a child."""

NOTHING = Markup()
_VOID = frozenset({"input", "img", "link", "meta"})


def tag(selector: str, *children: Child, **attributes: str | float | None) -> Markup:
    """`tag("p.hint", "Hello", data_for=3)` is `<p class="hint" data-for="3">Hello</p>`."""
    opening, closing = _ends(selector)
    parts = [opening]
    for name, value in attributes.items():
        if value is True:
            parts.append(_attribute(name))
        elif value is not None and value is not False:
            parts.append(f'{_attribute(name)}="{escape(str(value))}"')
    parts.append(">")
    _write(children, parts)
    parts.append(closing)
    return Markup("".join(parts))


def join(*children: Child) -> Markup:
    parts: list[str] = []
    _write(children, parts)
    return Markup("".join(parts))


def flags(**classes: object) -> str:
    """The rest of a selector: `flags(mine=True, away=False)` is `.mine`."""
    return "".join(f".{name}" for name, wanted in classes.items() if wanted)


def _write(children: Iterable[Child], parts: list[str]) -> None:
    for child in children:
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(escape(child))
        elif child is None or isinstance(child, bool):
            continue
        elif isinstance(child, int):
            parts.append(str(child))
        else:
            _write(child, parts)


@cache
def _ends(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    opening = f'<{name} class="{" ".join(classes)}"' if classes else f"<{name}"
    return opening, "" if name in _VOID else f"</{name}>"


@cache
def _attribute(name: str) -> str:
    return " " + name.rstrip("_").replace("_", "-")
