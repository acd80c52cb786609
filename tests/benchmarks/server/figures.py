"""A measured figure, its floor and its target."""

from dataclasses import dataclass
from math import ceil

UNITS = {"ms": 1e-3, "s": 1, "KB": 1e3, "MB": 1e6, "%": 1e-2, "": 1}


def _row(*cells):
    return "| {:<62} | {:>8} | {:<16} | {:<9} | {:<6} |".format(*cells)


HEADING = _row("Figure", "Measured", "Against", "Target", "") + "\n" + _row(*["---"] * 5)


@dataclass(frozen=True)
class Figure:
    """Amounts are in seconds and bytes; `unit` is only how they are shown."""

    name: str
    value: float
    unit: str
    floor: float | None = None
    times: float | None = None
    """The most that it may be, as a multiple of the floor."""
    most: float | None = None

    @property
    def missed(self):
        too_many_times = self.times is not None and self.value > self.times * self.floor
        return too_many_times or (self.most is not None and self.value > self.most)

    @property
    def target(self):
        bounds = (self.times and f"≤ {self.times} ×", self.most and f"≤ {self._show(self.most)}")
        return ", ".join(filter(None, bounds))

    def __str__(self):
        ratio = f"{self.value / self.floor:.2f} × {self._show(self.floor)}" if self.floor else ""
        verdict = "MISSED" if self.missed else "met"
        return _row(self.name, self._show(self.value), ratio, self.target, verdict)

    def _show(self, amount):
        amount /= UNITS[self.unit]
        digits = f"{amount:,.0f}" if amount >= 100 else f"{amount:.3g}"
        return f"{digits} {self.unit}".rstrip()


def p99(samples):
    """By nearest rank, so it is always a time that somebody waited."""
    return sorted(samples)[ceil(0.99 * len(samples)) - 1]
