import sys
import tomllib
from importlib.metadata import requires, version

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.server import ROOT
from ui.terminal.install.build_hook import SixtyFourBits

DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


def needed(texts, extras=()):
    for each in map(Requirement, texts or ()):
        if not each.marker or any(each.marker.evaluate({"extra": x}) for x in ("", *extras)):
            yield each


def test_an_installation_gets_exactly_the_versions_that_are_tested():
    tested, waiting, seen = {}, list(needed(DEPENDENCIES)), set()
    while waiting:
        each = waiting.pop()
        if (key := (each.name, *each.extras)) not in seen:
            seen.add(key)
            tested[canonicalize_name(each.name)] = f"=={version(each.name)}"
            waiting += needed(requires(each.name), each.extras)
    assert {each.name: str(each.specifier) for each in needed(DEPENDENCIES)} == tested


def test_a_32_bit_system_is_told_before_anything_is_compiled(monkeypatch):
    SixtyFourBits.initialize(None, "standard", {})
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    with pytest.raises(SystemExit, match="needs a 64-bit system"):
        SixtyFourBits.initialize(None, "standard", {})
