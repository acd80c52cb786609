"""The record of a stored match."""

from datetime import UTC, datetime

from core.matches.match import Match
from core.matches.record import write_record


def export(match: Match) -> str:
    """It holds no link, browser or chat, so a player can pass it on."""
    return write_record(
        match.record,
        opened=datetime.fromtimestamp(match.opened, UTC).isoformat(),
        clock=match.terms.clock,
        computers=[chair.computer for chair in match.chairs],
    )


def file_name(match: Match) -> str:
    """Nothing that a player typed is in it, and too little of the link to find the table."""
    day = datetime.fromtimestamp(match.opened, UTC).date()
    return f"{match.game.family}-{day}-{match.id:.6}.json"
