"""What a browser sends when someone acts. Nothing in it can be trusted."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from core.fields import of_type, read
from core.refusal import Refusal, Why, require
from ui.kit.amounts import cents_of

_WHOLE = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True, slots=True)
class Tap:
    serial: int
    """Counts this page's taps, so that none is done twice and a lost one is noticed."""
    do: str
    value: str
    form: Mapping[str, str]
    turn_number: int
    """The turn that was on the screen."""

    @classmethod
    def read(cls, message: object) -> "Tap":
        fields = of_type(message, dict, "tap")
        form = {name: of_type(text, str, name) for name, text in read(fields, "form", dict).items()}
        serial, turn = read(fields, "serial", int), read(fields, "turn", int)
        require(0 < serial < 2**31, Why.MALFORMED, field="serial")
        return cls(serial, read(fields, "do", str), read(fields, "value", str), form, turn)

    @property
    def follows(self) -> int:
        """The tap that should have come before. A sync names it: a lost sync is nobody's loss."""
        names_it = self.do == "sync" and _WHOLE.fullmatch(self.value)
        return int(self.value) if names_it else self.serial - 1

    @property
    def number(self) -> int:
        return self.numbers(1)[0]

    def numbers(self, count: int) -> list[int]:
        parts = self.value.split(" ")
        require(len(parts) == count and all(map(_WHOLE.fullmatch, parts)), Why.MALFORMED)
        return [int(part) for part in parts]

    def text(self, name: str) -> str:
        return self.form.get(name, "")

    def whole(self, name: str, allowed: range) -> int:
        typed = self.text(name).strip()
        if not _WHOLE.fullmatch(typed):
            raise Refusal(Why.OUT_OF_RANGE, setting=name, least=allowed[0], most=allowed[-1])
        return int(typed)

    def cents(self, name: str, allowed: range) -> int:
        return cents_of(self.text(name), name, allowed)
