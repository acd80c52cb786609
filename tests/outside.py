"""Test sets that are not part of the project, in a folder that an environment variable names."""

import os
from pathlib import Path

import pytest


def cases(variable):
    """A pytest parameter for each JSON file there."""
    if not os.environ.get(variable):
        return [pytest.param(None, marks=pytest.mark.skip(reason=f"{variable} is not set"))]
    files = sorted(Path(os.environ[variable]).glob("*.json"))
    assert files, f"{variable} names a folder with no JSON files"
    return [pytest.param(file, id=file.stem) for file in files if file.name != "expected.json"]
