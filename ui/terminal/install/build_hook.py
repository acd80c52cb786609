"""Run when the wheel is built, which is before pip fetches or compiles any dependency."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SixtyFourBits(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sys.maxsize < 2**32:
            sys.exit("Sobremesa needs a 64-bit system, such as Raspberry Pi OS (64-bit).")
