"""What a croupier remembers of the people at its table. It is kept as a note."""

from dataclasses import dataclass, field
from typing import Any

from core.matches.match import Match


@dataclass(frozen=True, slots=True)
class Attendance:
    seen: dict[int, int] = field(default_factory=dict)
    """By seat, the latest deal that its screen has shown."""
    called: dict[int, int] = field(default_factory=dict)
    """By seat, the latest deal that the table went on with, and so brought its screens to."""
    stand_ins: tuple[int, ...] = ()
    overdue_on: int | None = None
    """The turn whose player has been away for too long, as `Match.turn_began` numbers it."""

    @classmethod
    def revive(cls, stored: Any) -> "Attendance":
        seen, called, stand_ins, overdue_on = stored
        return cls(_by_seat(seen), _by_seat(called), tuple(map(int, stand_ins)), overdue_on)

    @classmethod
    def guess(cls, match: Match) -> "Attendance":
        """From the log alone, since a kill loses the note."""
        under_way = match.turn_number > match.dealt_at
        deal = match.deals if under_way else max(0, match.deals - 1)
        chosen = (event for event in match.events if "seat" in event and event.get("by") != "table")
        last_by = {event["seat"]: event.get("by") for event in chosen}
        return cls(
            called=dict.fromkeys(range(len(match.chairs)), deal),
            stand_ins=tuple(seat for seat, by in last_by.items() if by == "stand_in"),
        )

    def deal_of(self, seat: int) -> int:
        return max(self.seen.get(seat, 0), self.called.get(seat, 0))


def _by_seat(stored: Any) -> dict[int, int]:
    return {int(seat): int(deal) for seat, deal in dict(stored).items()}
