import os

import pytest


@pytest.fixture
def quick_disk(monkeypatch):
    """For tests of hundreds of writes. Only a power cut would know the difference."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
