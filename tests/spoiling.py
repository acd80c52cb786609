"""Hypothesis strategies that damage a sound file a little, which reaches further than noise."""

from copy import deepcopy
from functools import reduce
from operator import getitem

from hypothesis import strategies as st

_GONE = object()
_SCALARS = st.one_of(
    st.sampled_from([None, True, -1, 0, 1, 2, 10**30, 1.0, float("nan"), "", "\ud800", "Ñ"]),
    st.integers(),
    st.text(max_size=4),
)
ANY_JSON = st.recursive(
    _SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def spoilt_bytes(data):
    def splice(at, length, patch):
        return data[:at] + patch + data[at + length :]

    return st.builds(splice, st.integers(0, len(data)), st.integers(0, 99), st.binary(max_size=4))


def spoilt_json(document):
    """One value, at any depth, replaced or left out."""

    def change(path, value):
        changed = deepcopy(document)
        parent = reduce(getitem, path[:-1], changed)
        if value is _GONE:
            del parent[path[-1]]
        else:
            parent[path[-1]] = value
        return changed

    return st.builds(change, st.sampled_from(list(_paths(document))), ANY_JSON | st.just(_GONE))


def _paths(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *path) for path in _paths(value[key]))
