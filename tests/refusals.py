"""Saying in a test that something is refused, and why."""

from contextlib import contextmanager

import pytest

from core.refusal import Refusal


@contextmanager
def refused(code, **details):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code is code
    assert details.items() <= caught.value.details.items()
