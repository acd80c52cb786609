"""Checking what was read from a file against the type that the code will take it for."""

import re
from collections.abc import Callable
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

Check = Callable[[Any], bool]

# JSON can spell half of a surrogate pair, which no page or file could then be encoded with.
_SURROGATE = re.compile("[\ud800-\udfff]")


def shape_of(kind: Any) -> Check:
    """A test of whether a value is this type in its JSON form. Built once, as it is run often."""
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind) or is_dataclass(kind):
        return _with_fields({name: shape_of(hint) for name, hint in get_type_hints(kind).items()})
    if origin is UnionType:
        options = [shape_of(part) for part in parts]
        return lambda value: any(fits(value) for fits in options)
    if origin in (list, tuple):
        item = shape_of(parts[0])
        return lambda value: type(value) is list and all(map(item, value))
    if kind is str:
        return lambda value: isinstance(value, str) and not _SURROGATE.search(value)
    return lambda value: type(value) is (origin or kind)


def _with_fields(fields: dict[str, Check]) -> Check:
    return lambda value: (
        type(value) is dict
        and all(name in value and fits(value[name]) for name, fits in fields.items())
    )
